"""Everything that undo restores and a file saves."""

from collections.abc import Mapping
from dataclasses import field, fields

from flint import fmpq

from hatmatrix.document.assignment import Cover, Student
from hatmatrix.document.default_model import default_formula
from hatmatrix.document.table import Table
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError
from hatmatrix.notation import Notation
from hatmatrix.records import record
from hatmatrix.syntax import Formula, Node, read_formula, read_number
from hatmatrix.syntax.column_types import ColumnType
from hatmatrix.syntax.formula import read_weights

MOST_ANSWER_CELLS = 400


@record
class Answer:
    """The answer to one task, as typed: `factor` times at least one row of cells.

    A form that is not a matrix keeps its working in the cells, such as one line of a proof in each.
    """

    rows: tuple[tuple[str, ...], ...]
    factor: str = ""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def is_blank(self) -> bool:
        return not any(cell.strip() for row in self.rows for cell in row)


@record
class ProblemSeed:
    """What makes a generated problem again."""

    kind: str
    """The name of a kind of problem, or of a skill."""

    seed: int
    edition: int = 1
    """Of the generators. In a later one, the same seed may give other numbers."""


@record
class Proof:
    """A goal and the lines that are written towards it, as typed."""

    goal: str
    lines: tuple[str, ...] = ()
    notation: Notation = field(default_factory=Notation)
    """The letters that it was begun in, which it keeps."""


@record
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
    """The student's working, under the names of the tasks."""

    tasks: tuple[Task, ...] = ()
    """What is asked. Without any, it is the nine steps of the hand calculation."""

    hints_used: Mapping[str, int] = field(default_factory=dict)
    """By a task's name, how many of its hints have been shown. REVEALED includes the answer."""

    exercise: bool = False
    """Whether it opens in Check my work, with the results hidden."""

    problem: ProblemSeed | None = None
    """Where a generated problem came from, so that it can be set in another notation."""

    types: Mapping[str, ColumnType] = field(default_factory=dict)
    """The columns whose type is stated. Any other column's cells show what it is."""

    calculator: tuple[str, ...] = ()
    """The lines of the calculator's page, as typed."""

    proofs: tuple[Proof, ...] = ()
    """The last is the one that is being written."""

    weights: str = ""
    """A column, or arithmetic on columns, for weighted least squares."""

    ridge: str = ""
    """λ as typed, for ridge. At 0 the fit is the ordinary one."""

    level_orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a column of value labels, their order. Any other category comes after them."""

    cover: Cover | None = None
    """What makes it an assignment. Every other field belongs to the problem on show."""

    other_problems: tuple["Document", ...] = ()
    """The rest of an assignment, which `document.problems` turns to."""

    @property
    def student(self) -> Student | None:
        """Who it was issued to."""
        return self.cover.student if self.cover else None

    @property
    def is_assignment(self) -> bool:
        """Whether it is the instructor's own copy of one."""
        return self.cover is not None and self.cover.student is None

    @property
    def model(self) -> Formula:
        """Raises TextError if the formula does not fit the table."""
        return self.read(self.formula)

    def read(self, formula: str) -> Formula:
        """What a formula would mean for this table and these symbols. Raises TextError."""
        return read_formula(formula, self.table.names, tuple(self.symbols))

    def read_weights(self) -> Node | None:
        """Raises TextError if they do not fit the table."""
        if not self.weights:
            return None
        return read_weights(self.weights, self.table.names, tuple(self.symbols))

    def read_ridge(self) -> fmpq:
        """λ, which is 0 where there is none. Raises UserError."""
        if not self.ridge:
            return fmpq(0)
        try:
            penalty, exact = read_number(self.ridge)
        except UserError as error:
            raise UserError(f"For λ: {error}") from None
        if penalty < 0:
            raise UserError(f"λ cannot be negative, but it is {self.ridge}.")
        if not exact:
            raise UserError("λ must be a whole number, a decimal or a fraction.")
        return penalty

    def has_same_fit(self, other: "Document") -> bool:
        """Whether the two differ only in what no fit depends on."""
        names = (field.name for field in fields(self) if field.name not in _BESIDE_THE_FIT)
        return all(_same(getattr(self, name), getattr(other, name)) for name in names)


_BESIDE_THE_FIT = {
    "calculator",
    "proofs",
    "title",
    "note",
    "notation",
    "answers",
    "tasks",
    "hints_used",
    "exercise",
    "problem",
    "cover",
    "other_problems",
}


def _same(one: object, other: object) -> bool:
    return one is other or one == other


def new_document(
    table: Table, formula: str | None = None, symbols: Mapping[str, str] | None = None
) -> Document:
    formula = default_formula(table) if formula is None else formula
    document = Document(table, formula, symbols=symbols or {})
    document.read(formula)
    return document
