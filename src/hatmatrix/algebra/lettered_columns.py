"""The columns of X and y as fractions of polynomials in the letters."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from typing import NamedTuple

from flint import fmpq

from hatmatrix.algebra.polynomial_ratios import Arithmetic, NoFormula, Ratio, does_more
from hatmatrix.regression import Snapshot
from hatmatrix.regression.coding import Column
from hatmatrix.syntax import Numbers, Value, book_label
from hatmatrix.syntax.calls import STATISTICS, flag, options_of
from hatmatrix.syntax.cells import read_tree
from hatmatrix.syntax.column_types import ColumnType
from hatmatrix.syntax.tree import (
    Binary,
    Call,
    Fixed,
    Function,
    Logical,
    Name,
    Node,
    Operator,
    Parameter,
    PolyColumn,
    names_in,
    unwrapped,
    walk,
    with_children,
)
from hatmatrix.syntax.usage import is_by_row


class LetteredColumn(NamedTuple):
    """A column that is √square times its entries."""

    entries: list[Ratio]
    square: Ratio


class LetteredColumns:
    """Works from the syntax trees of the cells and of the formula. Raises NoFormula."""

    def __init__(self, snapshot: Snapshot, arithmetic: Arithmetic) -> None:
        assert snapshot.design
        self._snapshot, self._design, self._a = snapshot, snapshot.design, arithmetic
        self._table = snapshot.document.table
        self._rows = list(self._design.frame.table_rows())
        self._one = arithmetic.constant(1)
        self._cell = cache(self._read_cell)
        self._column_has_letters = cache(self._find_letters)
        self._statistic = cache(self._work_out_statistic)

    def column(self, column: Column) -> LetteredColumn:
        product, square = [self._one] * len(self._rows), self._one
        for variable, level in column.parts:
            factor = self._numeric(variable) if level is None else self._dummy(variable, level)
            product = [self._times(*pair) for pair in zip(product, factor.entries, strict=True)]
            square = self._times(square, factor.square)
        return LetteredColumn(product, square)

    def _dummy(self, variable: Node, level: str) -> LetteredColumn:
        if self._has_letters(variable):
            raise NoFormula(
                "A letter in a column of categories, or in a comparison, has no formula."
            )
        labels = self._design.labels(variable)
        return LetteredColumn([self._a.constant(int(one == level)) for one in labels], self._one)

    def _numeric(self, variable: Node) -> LetteredColumn:
        variables = self._design.variables
        if not self._has_letters(variable):
            runs = variables.values(variable)
            numbers = [self._a.evaluate(self._fixed(variable, runs, row), {}) for row in self._rows]
            return LetteredColumn(numbers, self._a.constant(variables.square(variable)))
        match node := unwrapped(variable):
            case PolyColumn(call, degree) if not flag(call, "raw"):
                return self._orthogonal(call.operand, degree)
            case PolyColumn(call, degree):
                node = Binary(Operator.POWER, call.operand, Fixed(fmpq(degree)))
            case Call(Function.SCALE, operand) if self._is_standard(node):
                entries, square = self._orthogonal(operand, 1)
                if options_of(node).get("scale") == Logical(False):
                    return LetteredColumn(entries, self._one)
                degrees = self._a.constant(len(self._rows_with(operand)) - 1)
                return LetteredColumn(entries, self._times(square, degrees))
        return LetteredColumn([self._value(node, row) for row in self._rows], self._one)

    def _is_standard(self, scale: Call) -> bool:
        options = options_of(scale)
        centred = options.get("center", Logical(True)) == Logical(True)
        return centred and isinstance(options.get("scale", Logical(True)), Logical)

    def _orthogonal(self, node: Node, degree: int) -> LetteredColumn:
        """A power of the variable, less its projections on the lower ones, with length 1."""
        a, rows = self._a, self._rows_with(node)
        x = [self._value(node, row) for row in rows]
        column = power = [self._one] * len(rows)
        found = [(column, a.constant(len(rows)))]
        for _ in range(degree):
            column = power = list(map(self._times, x, power))
            for earlier, length in found:
                weight = a.combine(Operator.OVER, self._dot(power, earlier), length)
                parts = zip(column, (self._times(weight, entry) for entry in earlier), strict=True)
                column = [a.combine(Operator.MINUS, *pair) for pair in parts]
            found.append((column, self._dot(power, column)))
        by_row = dict(zip(rows, column, strict=True))
        square = a.combine(Operator.OVER, self._one, found[-1][1])
        return LetteredColumn([by_row[row] for row in self._rows], square)

    def _value(self, tree: Node, row: int) -> Ratio:
        known: dict[Node, Ratio] = {}

        def visit(node: Node) -> Node:
            if is_by_row(node) and not self._has_letters(node):
                return self._fixed(node, self._design.variables.true_values(node), row)
            match node:
                case Name(name):
                    known[node] = self._cell(row, name)
                case Parameter(name):
                    known[node] = self._a.letters[Name(name)]
                case Call(function) if function in STATISTICS:
                    if not self._has_letters(node):
                        return self._design.variables.recipes.statistic(node)
                    known[node] = self._statistic(node)
                case Call(Function.IFELSE, test) if isinstance(choice := visit(test), Fixed):
                    return visit(options_of(node)["yes" if choice.number else "no"])
                case Call(function) if function is not Function.AS_IS and self._has_letters(node):
                    raise does_more(node)
                case _:
                    return with_children(node, visit)
            return node

        return self._a.evaluate(visit(tree), known)

    def _work_out_statistic(self, call: Call) -> Ratio:
        if call.function is not Function.MEAN:
            raise does_more(call)
        values = [self._value(call.operand, row) for row in self._rows_with(call.operand)]
        return self._a.combine(Operator.OVER, self._sum(values), self._a.constant(len(values)))

    def _fixed(self, node: Node, runs: Sequence[Numbers], row: int) -> Node:
        block, i = self._table.locate(row)
        value = runs[block][i]
        if not isinstance(value, Value) or not value.exact:
            raise NoFormula(
                f"Formulas need exact numbers, and {book_label(node)} has to be rounded."
            )
        return Fixed(value.number)

    def _rows_with(self, node: Node) -> list[int]:
        """The rows that are on, and where it has a value."""
        rows = filter(self._table.is_on, range(self._table.row_count))
        return [row for row in rows if self._design.value_in(node, row)]

    def _has_letters(self, node: Node) -> bool:
        in_formula = any(isinstance(part, Parameter) for part in walk(node))
        return in_formula or any(map(self._column_has_letters, names_in(node)))

    def _find_letters(self, name: str) -> bool:
        if self._snapshot.columns.type_of(name) is not ColumnType.NUMBER:
            return False
        return any(names_in(self._tree(row, name)) for row in self._rows_with(Name(name)))

    def _tree(self, row: int, name: str) -> Node:
        text = self._table.cell(row, self._table.names.index(name))
        return read_tree(
            self._design.cell_format(name).plain(text), self._snapshot.document.symbols
        )

    def _read_cell(self, row: int, name: str) -> Ratio:
        return self._a.evaluate(self._tree(row, name), self._a.letters)

    def _times(self, a: Ratio, b: Ratio) -> Ratio:
        return self._a.combine(Operator.TIMES, a, b)

    def _sum(self, values: Iterable[Ratio]) -> Ratio:
        return reduce(lambda a, b: self._a.combine(Operator.PLUS, a, b), values)

    def _dot(self, a: Sequence[Ratio], b: Sequence[Ratio]) -> Ratio:
        return self._sum(map(self._times, a, b))
