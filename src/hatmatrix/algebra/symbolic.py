"""The fit as formulas in the letters that the cells hold."""

import keyword
from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from typing import Any

import sympy

from hatmatrix.algebra.nodes import Letter
from hatmatrix.algebra.polynomial_ratios import Arithmetic, NoFormula, Polynomial, Ratio
from hatmatrix.algebra.rank_drop import Drop, rank_drops
from hatmatrix.document import Document
from hatmatrix.regression import Design, Snapshot, derive
from hatmatrix.regression.coding import Column
from hatmatrix.syntax import Call, Name, Node, Value, names_in
from hatmatrix.syntax.cells import read_tree
from hatmatrix.syntax.tree import walk

MOST_ROWS = 100
MOST_COLUMNS = 6
MOST_LETTERS = 50

_Table = list[list[Polynomial]]


class Formulas:
    """Of a snapshot that has a fit. Raises NoFormula past the size limit.

    They hold wherever the rank does not drop, and do not depend on the letters' present values.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        assert snapshot.design
        document, design = snapshot.document, snapshot.design
        _check_size(document, design)
        self._arithmetic = a = Arithmetic(list(document.symbols))
        cells = _Cells(snapshot, a)
        given = [cells.column(column) for column in (*design.columns, design.response)]
        self.lettered = [
            i
            for i, row in enumerate(zip(*given, strict=True))
            if not all(part.is_constant() for entry in row for part in entry)
        ]
        """The positions of the rows that have a letter in them."""

        # Scaling a column changes only its own coefficient, so each is cleared of fractions.
        *cleared, (y, y_scale) = map(a.cleared, given)
        X, scales = [column for column, _ in cleared], [scale for _, scale in cleared]
        gram = [[a.dot(left, right) for right in X] for left in X]
        table = [[*row, *column] for row, column in zip(gram, X, strict=True)]
        kept, self._determinant = _eliminate(a, table)
        self.rank = len(kept)
        self._rows = [[X[j][i] for j in kept] for i in range(design.n)]
        self._weights = [[table[j][len(X) + i] for j in kept] for i in range(design.n)]
        tops = {j: a.dot(table[j][len(X) :], y) for j in kept}
        bottom = a.times(self._determinant, y_scale)
        self.beta = [
            a.lowest(a.times(tops[j], scale), bottom) if j in kept else None
            for j, scale in enumerate(scales)
        ]
        self.fitted = [a.lowest(a.dot(row, tops.values()), bottom) for row in self._rows]
        self.leverage = [
            a.lowest(a.dot(row, weights), self._determinant)
            for row, weights in zip(self._rows, self._weights, strict=True)
        ]
        self.drops = self._drops(gram, scales)

    def hat(self, i: int, j: int) -> Ratio:
        """One entry. It is no larger than a leverage, so its work is not counted."""
        pairs = zip(self._rows[i], self._weights[j], strict=True)
        top = sum((x * weight for x, weight in pairs), self._arithmetic.one * 0)
        common = top.gcd(self._determinant)
        return Ratio(top / common, self._determinant / common)

    def _drops(self, gram: _Table, scales: Sequence[Polynomial]) -> list[Drop]:
        """The rank drops where every choice of `rank` columns is dependent."""
        a = self._arithmetic
        total = self._determinant
        if self.rank < len(gram):
            total = a.one * 0
            for chosen in combinations(range(len(gram)), self.rank):
                kept, minor = _eliminate(a, [[gram[i][j] for j in chosen] for i in chosen])
                total += minor * (len(kept) == self.rank)
        return rank_drops(a.lowest(total, a.one).top, scales)


def symbolic_json(document: Document) -> dict[str, Any]:
    """β̂, leverage and ŷ in SymPy's syntax. Past the size limit they are None, with a notice."""
    snapshot = derive(document)
    snapshot.strict_fit()
    try:
        formulas = Formulas(snapshot)
    except NoFormula as error:
        return dict.fromkeys(["beta", "leverage", "fitted", "rank_drops"]) | {"notice": str(error)}
    return {
        "beta": [None if ratio is None else _text(ratio.expression()) for ratio in formulas.beta],
        "leverage": [_text(ratio.expression()) for ratio in formulas.leverage],
        "fitted": [_text(ratio.expression()) for ratio in formulas.fitted],
        "rank_drops": [
            [f"Eq({', '.join(map(_text, line.sides))})" for line in drop.equations]
            for drop in formulas.drops
        ],
        "notice": None,
    }


def _text(expression: sympy.Expr) -> str:
    def plain(part: sympy.Expr) -> sympy.Expr:
        if not isinstance(part, Letter):
            return part.func(*map(plain, part.args)) if part.args else part
        # SymPy would read a bare E, I or gamma as one of its own.
        name = part.name
        is_free = name.isidentifier() and not keyword.iskeyword(name) and not hasattr(sympy, name)
        return sympy.Symbol(name if is_free else f"Symbol({name!r})")

    return str(plain(expression))


def _check_size(document: Document, design: Design) -> None:
    for count, most, what in (
        (document.table.row_count, MOST_ROWS, "rows"),
        (len(design.columns), MOST_COLUMNS, "columns in the model"),
        (len(document.symbols), MOST_LETTERS, "letters"),
    ):
        if count > most:
            raise NoFormula(
                f"Formulas are found for at most {most} {what}, and there are {count:,}."
            )


def _eliminate(a: Arithmetic, table: _Table) -> tuple[list[int], Polynomial]:
    """Bareiss's Gauss–Jordan on [XᵀX | B], in place: the independent columns and their determinant.

    Their rows end as the determinant times (XᵀX)⁻¹B. A pivot of XᵀX is 0 only for a dependent
    column, so no rows are swapped.
    """
    kept, previous = [], a.one
    for j, pivot_row in enumerate(table):
        pivot = pivot_row[j]
        if pivot.is_zero():
            continue
        kept.append(j)
        for row in table:
            if row is not pivot_row:
                weight = row[j]
                row[:] = [
                    (a.times(pivot, own) - a.times(weight, other)) / previous
                    for own, other in zip(row, pivot_row, strict=True)
                ]
        previous = pivot
    return kept, previous


class _Cells:
    """The table's cells and the formula's variables as ratios, from their syntax trees."""

    def __init__(self, snapshot: Snapshot, arithmetic: Arithmetic) -> None:
        assert snapshot.design
        self._snapshot, self._design, self._a = snapshot, snapshot.design, arithmetic
        self._rows = list(self._design.frame.table_rows())
        self._read: dict[tuple[int, str], Ratio] = {}

    def column(self, column: Column) -> list[Ratio]:
        a = self._a
        product = [a.constant(1)] * len(self._rows)
        for variable, level in column.parts:
            factor = self._numeric(variable) if level is None else self._dummy(variable, level)
            product = [a.combine("*", *pair) for pair in zip(product, factor, strict=True)]
        return product

    def _dummy(self, variable: Node, level: str) -> list[Ratio]:
        for name in names_in(variable):
            numbers = (self._tree(row, name) for row in self._rows if self._is_number(row, name))
            if any(map(names_in, numbers)):
                raise NoFormula("A letter in a column of categories has no formula.")
        return [self._a.constant(int(label == level)) for label in self._design.labels(variable)]

    def _numeric(self, variable: Node) -> list[Ratio]:
        calls = (node for node in walk(variable) if isinstance(node, Call))
        means: dict[Node, Ratio] = {
            call: self._mean(names_in(call)[0]) for call in calls if call.function == "mean"
        }
        names = names_in(variable)
        return [
            self._a.evaluate(
                variable, means | {Name(name): self._cell(row, name) for name in names}
            )
            for row in self._rows
        ]

    def _mean(self, name: str) -> Ratio:
        a, table = self._a, self._snapshot.document.table
        rows = [k for k in range(table.row_count) if table.is_on(k) and self._is_number(k, name)]
        total = reduce(lambda x, y: a.combine("+", x, y), (self._cell(row, name) for row in rows))
        return a.combine("/", total, a.constant(len(rows)))

    def _is_number(self, row: int, name: str) -> bool:
        block, i = self._snapshot.document.table.locate(row)
        return isinstance(self._snapshot.columns.numbers(name)[block][i], Value)

    def _tree(self, row: int, name: str) -> Node:
        document = self._snapshot.document
        text = document.table.cell(row, document.table.names.index(name))
        return read_tree(text.strip(), document.symbols)

    def _cell(self, row: int, name: str) -> Ratio:
        if (row, name) not in self._read:
            self._read[row, name] = self._a.evaluate(self._tree(row, name), self._a.letters)
        return self._read[row, name]
