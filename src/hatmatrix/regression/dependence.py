"""Which columns of X are combinations of earlier ones, exactly or but for rounding."""

from collections.abc import Sequence
from fractions import Fraction

from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

from hatmatrix.exact import cores
from hatmatrix.exact.gram_schmidt import eliminate, lower_triangle
from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.exact.rationals import Rational, nearly
from hatmatrix.exact.roots import long_root
from hatmatrix.exact.tables import pivots, submatrix
from hatmatrix.notation import NumberStyle, linear_combination, with_column_subscripts
from hatmatrix.records import record
from hatmatrix.regression.coding import Column
from hatmatrix.regression.design import Design
from hatmatrix.regression.rounding import ROUNDED_DIGITS, SavedDigits, approximation
from hatmatrix.regression.span import Span
from hatmatrix.syntax.arithmetic import square_root

_LEAST_GAIN = 10**4
"""In squared length, how much nearer other columns must bring one to be what it depends on."""

_MOST_DIGITS = 20


@record
class Dependency:
    """A column of X, as a combination of earlier ones."""

    index: int
    column: Column
    weights: tuple[tuple[Rational, Column], ...]
    exact: bool
    """Whether the weights are."""

    slack: fmpq
    """For data that a computer rounded, the squared length by which the relation may miss."""

    def text(self, style: NumberStyle, r_names: bool = False) -> str:
        """Such as "total = quiz + exam", or "F ≈ 32 + 1.8 C"."""

        def name(column: Column) -> str:
            return column.name if r_names and column.parts else with_column_subscripts(column.label)

        terms = [(style.numeral(weight, self.exact), other) for weight, other in self.weights]
        right = linear_combination((n, name(other) if other.parts else "") for n, other in terms)
        rounded = self.slack or any(numeral.rounded for numeral, _ in terms)
        return f"{name(self.column)} {'≈' if rounded else '='} {right}"


def dependence(design: Design, gram: fmpq_mat) -> tuple[Span, tuple[Dependency, ...]]:
    """The independent columns, and how each other follows. `gram` is of the unscaled columns."""
    return _Search(design, gram).run()


class _Search:
    def __init__(self, design: Design, gram: fmpq_mat) -> None:
        self._design = design
        self._gram = gram
        self._columns = design.columns
        self._exact = all(map(design.is_exact, design.columns))
        self._digits = SavedDigits(design)
        self._suspicious = fmpq(design.n * len(design.columns), 100 ** (ROUNDED_DIGITS - 2))
        """No rounding explains a remainder whose square is a larger share of its terms' squares."""

    def run(self) -> tuple[Span, tuple[Dependency, ...]]:
        span = Span(self._gram, self._pivots())
        is_rounded = not self._exact or self._digits.may_matter
        if is_rounded and span.inflation() * self._suspicious > 1:
            found = self._in_turn()
            kept = tuple(j for j in range(len(self._columns)) if j not in found)
            return span if kept == span.chosen else Span(self._gram, kept), tuple(found.values())
        others = (j for j in range(len(self._columns)) if j not in span.chosen)
        return span, tuple(self._combination(j, span) for j in others)

    def _pivots(self) -> tuple[int, ...]:
        """If the first n columns are independent they span everything, which is quicker to see."""
        n = self._design.n
        if n < len(self._columns) and submatrix(self._gram, range(n), range(n)).rank() == n:
            return tuple(range(n))
        return pivots(self._gram)

    def _in_turn(self) -> dict[int, Dependency]:
        """Balls pass over the columns that are clearly new, and the rest are looked at closely."""
        gram = self._gram
        found: dict[int, Dependency] = {}

        def keeps(j: int, row: Sequence[arb]) -> bool:
            terms = sum((row[k] * row[k] * gram[k, k] for k in range(j)), arb(gram[j, j]))
            if row[j] > terms * self._suspicious:
                return True
            earlier = Span(gram, [k for k in range(j) if k not in found])
            if dependency := self._examined(j, earlier):
                found[j] = dependency
            return dependency is None

        with ctx.workprec(512):
            eliminate(lower_triangle(arb_mat(gram).tolist()), keeps)
        return found

    def _examined(self, j: int, earlier: Span) -> Dependency | None:
        weights = self._weights(j, earlier)
        rest = self._rest(j, weights)
        square = rest.dot(rest)
        if square <= approximation(self._design, rest, weighted=False):
            return self._combination(j, earlier)
        if not self._digits.may_matter or not self._rests_on_rounding(j, earlier, square):
            return None
        terms = {self._columns[k]: -weights[k, 0] for k in earlier.chosen}
        doubt = self._digits.doubt(self._columns[j], {**terms, self._columns[j]: fmpq(1)})
        slack = long_root(doubt**2) ** 2
        return self._simplest(j, earlier, slack, square) if square < slack else None

    def _rests_on_rounding(self, j: int, earlier: Span, square: Rational) -> bool:
        """Whether column j is near a combination thanks to other columns, some of them rounded.

        Powers of one column, and columns that were typed, are as near to dependent as they are.
        """
        column = self._columns[j]
        if self._digits.is_constant(column):
            return True
        is_rounded = self._digits.affects(column)
        innocent = [
            k
            for k in earlier.chosen
            if self._columns[k].sources <= column.sources
            or not (is_rounded or self._digits.affects(self._columns[k]))
        ]
        if len(innocent) == len(earlier.chosen):
            return False
        rest = self._rest(j, self._weights(j, Span(self._gram, innocent)))
        return square * _LEAST_GAIN <= rest.dot(rest)

    def _combination(self, j: int, span: Span) -> Dependency:
        """For a column that lies in the span exactly, or but for values such as log 3."""
        weights = self._weights(j, span)
        if self._exact:
            return self._dependency(j, [weights[k, 0] for k in range(weights.shape[0])], fmpq(0))
        rest = self._rest(j, weights)
        noise = approximation(self._design, rest, weighted=False) + NOISE * rest.dot(rest)
        weights = self._weights(j, span.pruned(self._products(j), noise))
        return self._dependency(j, [nearly(w) for (w,) in weights.stored.tolist()], fmpq(0))

    def _simplest(self, j: int, earlier: Span, slack: fmpq, square: Rational) -> Dependency:
        """The fewest columns and digits that are within the rounding: 1.8, not 1.79999999998."""
        span = earlier.pruned(self._products(j), slack - square)
        weights = [nearly(w) for (w,) in self._weights(j, span).stored.tolist()]
        margins = [long_root(slack * span.inverse[k, k]) for k in range(len(weights))]
        for shrinking in range(_MOST_DIGITS):
            tidy = [_shortest(w, m / 4**shrinking) for w, m in zip(weights, margins, strict=True)]
            rest = self._rest(j, Matrix.of([[weight] for weight in tidy]))
            if rest.dot(rest) <= slack:
                return self._dependency(j, tidy, slack)
        return self._dependency(j, weights, slack)

    def _dependency(self, j: int, weights: Sequence[Rational], slack: fmpq) -> Dependency:
        """From weights on the unscaled columns."""
        column, square = self._columns[j], self._design.squared_scale
        terms = [
            (weight, other, square_root(square(column) / square(other)))
            for weight, other in zip(weights, self._columns, strict=True)
            if weight
        ]
        scaled = tuple((weight * ratio.number, other) for weight, other, ratio in terms)
        exact = self._exact and all(ratio.exact for _, _, ratio in terms)
        return Dependency(j, column, scaled, exact, slack * square(column))

    def _products(self, j: int) -> cores.Core:
        return submatrix(self._gram, range(len(self._columns)), [j])

    def _weights(self, j: int, span: Span) -> Matrix:
        return Matrix(span.weights(self._products(j)))

    def _rest(self, j: int, weights: Matrix) -> Matrix:
        unscaled = self._design.unscaled
        rest = unscaled([self._columns[j]]) - unscaled(self._columns) @ weights
        return Matrix(rest.stored, rest.left)


def _shortest(value: fmpq, margin: fmpq) -> fmpq:
    """The decimal within `margin` that has fewest digits, or a fraction that has far fewer."""
    exact = Fraction(int(value.p), int(value.q))
    power = len(str(value.p).lstrip("-")) - len(str(value.q))
    for digits in range(_MOST_DIGITS):
        candidates = [round(exact, digits - power)]
        if digits > 3 + abs(power):
            candidates.append(exact.limit_denominator(10 ** ((digits - 2 - power) // 2)))
        for candidate in candidates:
            if abs((found := fmpq(*candidate.as_integer_ratio())) - value) <= margin:
                return found
    return value
