"""The fit as formulas in the letters that the cells hold."""

import keyword
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import sympy

from hatmatrix.algebra.build import Expression, root, times
from hatmatrix.algebra.lettered_columns import LetteredColumns
from hatmatrix.algebra.nodes import Letter
from hatmatrix.algebra.polynomial_ratios import Arithmetic, NoFormula, Polynomial, Ratio
from hatmatrix.algebra.rank_drop import Drop, rank_drops
from hatmatrix.document import Document
from hatmatrix.regression import Design, Snapshot, derive
from hatmatrix.syntax import Operator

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
        if design.weights or design.ridge:
            raise NoFormula("Formulas are worked out only without weights or a penalty.")
        _check_size(document, design)
        self._arithmetic = a = Arithmetic(list(document.symbols))
        read = LetteredColumns(snapshot, a).column
        given, squares = zip(*map(read, (*design.columns, design.response)), strict=True)
        if squares[-1] != a.constant(1):
            raise NoFormula("Formulas need exact numbers, and the response has a root in it.")
        self.roots = [
            None if square.top == square.bottom else Ratio(square.bottom, square.top)
            for square in squares[:-1]
        ]
        """For a column such as scale(x): its coefficient is `beta` times the root of this."""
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
        self.fitted_response = self.fitted
        """With any offset given back, as R's fitted values have it."""
        if design.offset:
            pairs = zip(self.fitted, read(design.offset).entries, strict=True)
            self.fitted_response = [a.combine(Operator.PLUS, *pair) for pair in pairs]
        self.leverage = [
            a.lowest(a.dot(row, weights), self._determinant)
            for row, weights in zip(self._rows, self._weights, strict=True)
        ]
        self.drops = self._drops(gram, scales)

    def coefficient(self, j: int) -> Expression | None:
        ratio, square = self.beta[j], self.roots[j]
        if ratio is None or square is None or ratio.top.is_zero():
            return ratio and ratio.expression()
        return times(ratio.expression(), root(square.expression()))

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
    beta = map(formulas.coefficient, range(len(formulas.beta)))
    return {
        "beta": [None if formula is None else _text(formula) for formula in beta],
        "leverage": [_text(ratio.expression()) for ratio in formulas.leverage],
        "fitted": [_text(ratio.expression()) for ratio in formulas.fitted_response],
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
