"""What the R and the numpy script share: the data as code, and the reasons in their comments."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from hatmatrix.document import Document
from hatmatrix.export.results_csv import as_decimal
from hatmatrix.export.scripts.script_model import ScriptModel
from hatmatrix.export.scripts.solver_choice import SolverChoice, Solving
from hatmatrix.notation import NumberStyle, listed
from hatmatrix.progress import checkpoint
from hatmatrix.regression import Fit, Snapshot
from hatmatrix.regression.categories import layers
from hatmatrix.summary.text import left_out_note, method_lines
from hatmatrix.syntax import Name, Node, names_in, write
from hatmatrix.syntax.cells import PLAIN_DECIMAL, read_tree
from hatmatrix.syntax.column_types import ColumnType
from hatmatrix.syntax.tree import Parameter, walk

LARGEST_HAT = 2000
"""Rows. Past this, a script finds the leverages without storing H."""

MOST_PRINTED = 12
_SCALES = {ColumnType.DATE: "days since 1970-01-01", ColumnType.TIME: "hours: 8:30 is 8.5"}
_WIDTH = 76
_OWN_NAMES = frozenset(
    [*"XyHeQUZwD", "beta", "y_hat", "terms", "rows", "kept", "model", "data", "leverage"]
) | {"penalty", "solver", "stacked"}
_NO_LITERAL = re.compile(r"-?(?:0[0-9]|[0-9]{16})")
"""Python refuses 007, and numpy takes a very long whole number for an object."""

_REASONS = {
    Solving.QR: "The textbook formula cannot be trusted here: forming X'X in floating point "
    "loses too many digits. This script uses the QR decomposition instead.",
    Solving.ORTHOGONAL: "Neither the textbook formula nor QR on X can be trusted here: floating "
    "point loses too many digits. This script uses Z = XU, whose columns Hat Matrix made "
    "orthogonal in exact arithmetic. Export it again if the predictors change. The built-in "
    "solver, printed beside it, may lose digits or drop a column.",
}


class Script:
    """A subclass writes one language."""

    RESERVED: frozenset[str]
    """Words that cannot name a column or a symbol."""

    def __init__(self, snapshot: Snapshot) -> None:
        assert snapshot.fit
        self.document: Document = snapshot.document
        self.fit: Fit = snapshot.fit
        self.design = self.fit.design
        self.solver = SolverChoice(self.fit)
        self.terms = [column.name for column in self.design.columns]
        self._snapshot = snapshot
        self._taken = set(self.RESERVED)

    def __str__(self) -> str:
        return "\n".join(self.lines()) + "\n"

    def lines(self) -> Iterable[str]:
        raise NotImplementedError

    def arithmetic(self, node: Node, spell: Callable[[str], str]) -> str:
        return write(node, spell)

    def identifier(self, name: str) -> str:
        """A plain word like `name`, which nothing else in the script has."""
        word = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")[:40]
        word = word if word[:1].isalpha() else f"v{word}"
        while word in self._taken:
            word += "_"
        self._taken.add(word)
        return word

    @cached_property
    def symbols(self) -> Mapping[str, str]:
        """A symbol of the formula is still needed once the script has names of its own."""
        parts = walk(self.weights) if self.weights else ()
        in_weights = (part.name for part in parts if isinstance(part, Parameter))
        clashing = _OWN_NAMES.intersection([*self.design.model.symbols, *in_weights])
        return {
            name: self.identifier(f"{name}_value" if name in clashing else name)
            for name in self.document.symbols
        }

    @cached_property
    def rows(self) -> list[int]:
        return list(self.fit.frame.table_rows())

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        """The table's columns that the model uses as numbers."""
        used = set(self.design.inputs.typed).difference(self.design.inputs.choices)
        used.update(names_in(self.weights) if self.weights else ())
        return tuple(name for name in self.document.table.names if name in used)

    @cached_property
    def weights(self) -> Node | None:
        """Their arithmetic, if it is on numeric columns. Otherwise the script lists them."""
        node, design = self.document.read_weights(), self.design
        if node is None or design.variables.compared(node):
            return None
        return node if design.inputs.choices.keys().isdisjoint(names_in(node)) else None

    @property
    def listed_weights(self) -> list[str]:
        return list(map(as_decimal, self.fit.ones.weighted.values()))

    @property
    def penalised(self) -> list[str]:
        """The diagonal of D."""
        return ["1" if column.parts else "0" for column in self.design.columns]

    @property
    def drops_columns(self) -> bool:
        return not self.fit.full_rank and not self.fit.ridge

    @property
    def warnings(self) -> list[str]:
        """What the script prints before its results."""
        style = NumberStyle(typed_decimals=self.design.has_decimals)
        said = [
            f"The columns are dependent ({dependency.text(style, r_names=True)}), "
            "so X'X has no inverse. "
            f"As in lm, {dependency.column.name} is left out and gets no coefficient."
            for dependency in self.fit.dependencies
            if self.drops_columns
        ]
        if self.solver.method in _REASONS and self.fit.rank:
            said.append(_REASONS[self.solver.method])
        if not self.solver.reliable or self.solver.falls_short:
            exact = [as_decimal(self.fit.beta[j, 0]) for j in self.fit.space.span.chosen]
            cause = "Floating point" if self.solver.reliable else "Even rounding y to a double"
            said.append(
                f"{cause} may change the first seven digits. "
                f"In exact arithmetic the coefficients are {listed(exact, len(exact))}."
            )
        return said

    @property
    def without_hat(self) -> str:
        return comment(f"H would have {self.fit.n**2:,} entries, so only its diagonal is found.")

    def opening(self, needs: str) -> Iterator[str]:
        # Python reads an encoding from the first two lines, so no user's text stands in them.
        yield from ("# Least squares in matrix form, from Hat Matrix.", f"# It needs {needs}.")
        paragraphs = [self.document.title, *self.document.note.splitlines()]
        for paragraph in filter(str.strip, paragraphs):
            yield "#"
            yield from map(comment, textwrap.wrap(paragraph, _WIDTH - 2))
        yield from ("#", comment(f"Model: {self.design.model}"))
        yield from map(comment, method_lines(self.fit))
        for name in self.numeric:
            if scale := _SCALES.get(self.design.cell_format(name).type):
                yield comment(f"{name} is in {scale}.")
        if note := left_out_note(self.design):
            yield comment(note)
        yield ""

    def number(self, text: str, symbols: Mapping[str, str]) -> str:
        """A cell as it was typed, so that 2/3 and sqrt(2) lose nothing."""
        if PLAIN_DECIMAL.fullmatch(text) and not _NO_LITERAL.match(text):
            return text
        return self.arithmetic(read_tree(text.strip(), symbols), symbols.__getitem__)

    def cells(self, name: str) -> list[str]:
        checkpoint(self.numeric.index(name), len(self.numeric))
        table = self.document.table
        column = table.column(table.names.index(name))
        plain = self._snapshot.columns.cell_format(name).plain
        return [self.number(plain(column[row]), self.symbols) for row in self.rows]

    @cached_property
    def model(self) -> ScriptModel:
        return ScriptModel(self.design, self.document.table, self.symbols, self.identifier)

    @property
    def offset_note(self) -> list[str]:
        note = "The offset is taken from y first. Add it to y_hat for the fitted response."
        return [comment(note)] if self.design.offset else []

    def orthogonal_columns(self) -> Iterator[list[str]]:
        columns = self.solver.orthogonal
        for j in range(self.fit.rank):
            checkpoint(j, self.fit.rank)
            yield list(map(as_decimal, columns.column(j).values()))

    def mixing_rows(self) -> list[list[str]]:
        return [list(map(as_decimal, row)) for row in self.solver.mixing.tolist()]


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)


def comment(text: str) -> str:
    return f"# {printable(text)}"


def wrapped(opening: str, items: Iterable[str], closing: str, indent: str) -> str:
    """Items between commas, on the opening's line if they fit, and else filling lines below."""
    items = list(items)
    line = f"{opening}{', '.join(items[:_WIDTH])}{closing}"
    if len(line) <= _WIDTH:
        return line
    margin = opening[: len(opening) - len(opening.lstrip())]
    lines = [margin + indent + items[0]]
    for item in items[1:]:
        if len(lines[-1]) + len(item) + 3 > _WIDTH:
            lines[-1] += ","
            lines.append(margin + indent + item)
        else:
            lines[-1] += f", {item}"
    return "\n".join([opening, *lines, margin + closing])


def source_of(variable: Node) -> str:
    """The name by which a categorical variable is best known."""
    core, _ = layers(variable)
    return core.name if isinstance(core, Name) else write(variable, str)
