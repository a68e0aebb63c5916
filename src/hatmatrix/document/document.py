"""Everything that undo restores and a file saves."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from itertools import filterfalse, islice

from hatmatrix import limits
from hatmatrix.document.table import Table
from hatmatrix.errors import UserError
from hatmatrix.notation import Notation
from hatmatrix.syntax import Formula, Name, is_blank, looks_numeric, read_formula, read_numbers

_SAMPLE = 1000

ANSWER_KEYS = (
    "xtx",
    "xty",
    "xtx_inv",
    "beta",
    "fitted",
    "residuals",
    "sse",
    "hat",
    "leverage",
)
"""The steps of the hand calculation, in the order that they are usually worked."""

MOST_ANSWER_CELLS = 400


@dataclass(frozen=True)
class Answer:
    """One matrix of a hand calculation, as typed: `factor` times at least one row of cells."""

    rows: tuple[tuple[str, ...], ...]
    factor: str = ""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def is_blank(self) -> bool:
        return not any(cell.strip() for row in self.rows for cell in row)


@dataclass(frozen=True)
class Document:
    table: Table
    formula: str
    baselines: Mapping[str, str] = field(default_factory=dict)
    """For a column of categories, the one that gets no dummy column. Otherwise it is the first."""

    symbols: Mapping[str, str] = field(default_factory=dict)
    """The letters that cells may use, each with its present value as typed."""

    title: str = ""
    note: str = ""
    notation: Notation = field(default_factory=Notation)
    answers: Mapping[str, Answer] = field(default_factory=dict)
    """The student's hand calculation, under any of ANSWER_KEYS."""

    exercise: bool = False
    """Whether it opens in Check my work, with the results hidden."""

    @property
    def model(self) -> Formula:
        """Raises TextError if the formula does not fit the table."""
        return read_formula(self.formula, self.table.names)

    def has_same_fit(self, other: "Document") -> bool:
        """Whether the two differ only in what no fit depends on."""
        names = (field.name for field in fields(self) if field.name not in _BESIDE_THE_FIT)
        return all(_same(getattr(self, name), getattr(other, name)) for name in names)


_BESIDE_THE_FIT = {"title", "note", "notation", "answers", "exercise"}


def _same(one: object, other: object) -> bool:
    return one is other or one == other


def new_document(table: Table, formula: str | None = None) -> Document:
    document = Document(table, default_formula(table) if formula is None else formula)
    read_formula(document.formula, table.names)
    return document


def default_formula(table: Table) -> str:
    """The column named y, else the last numeric one, against the other numeric columns."""
    numeric = [name for j, name in enumerate(table.names) if _is_numeric(table, j)]
    named_y = [name for name in ("y", "Y") if name in table.names]
    response = (named_y or numeric[-1:] or table.names[-1:])[0]
    terms = tuple((Name(name),) for name in numeric if name != response)
    if len(terms) > limits.OPERATORS:
        raise UserError(
            f"X can have at most {limits.MODEL_COLUMNS} columns, but there are {len(terms)} "
            "numeric predictors. Give a formula that picks some."
        )
    return str(Formula(Name(response), terms))


def _is_numeric(table: Table, column: int) -> bool:
    """A third is enough, so that stray words are pointed at instead of hiding a predictor."""
    cells = (cell for block in table.blocks for cell in block.columns[column])
    filled = list(islice(filterfalse(is_blank, cells), _SAMPLE))
    if not filled:
        return False
    words = [i for i in read_numbers(filled).problems if not looks_numeric(filled[i])]
    return 3 * len(words) <= 2 * len(filled)
