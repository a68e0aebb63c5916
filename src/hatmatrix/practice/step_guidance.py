"""The mathematics in the hints for each of the nine steps, for any number of rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from sympy import Determinant

from hatmatrix.algebra import Expression, Line, T, entry, equation, inv, minus, over, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.build import negative, power
from hatmatrix.algebra.nodes import DOTS, Words, alias, array, row_of, total, value
from hatmatrix.algebra.symbols import H, X, betahat, e, y, yhat
from hatmatrix.lessons import Prose
from hatmatrix.lessons.phrases import XtX, XtX_inverse, Xty, elided_sum, say
from hatmatrix.notation import Notation
from hatmatrix.practice.answers import place
from hatmatrix.practice.wording import is_linear_algebra
from hatmatrix.regression import Fit

_TERMS = 6
_MOST_SHOWN = 8


@dataclass(frozen=True)
class Guidance:
    """The mathematics in one task's hints."""

    quantity: Expression
    formula: Line
    worked: Sequence[Line]
    result: Expression | None
    """None for an inverse that does not exist."""

    aside: Prose = ()
    working_title: str = "One entry, worked."


def names_of_squares(notation: Notation) -> list[Expression]:
    """What the course calls eᵀe, the usual name first."""
    return [times(T(e), e)] if is_linear_algebra(notation) else [s.SSE, times(T(e), e)]


class Guide:
    """Writes the guidance for each quantity of one fit."""

    def __init__(self, fit: Fit, notation: Notation) -> None:
        self._fit = fit
        self.notation = notation
        self._columns = X if fit.full_rank else s.X_kept
        self._inverse = inv(times(T(self._columns), self._columns))

    def gram(self) -> Guidance:
        fit, formula = self._fit, equation(XtX, times(value(T(X)), value(X)))
        worked = _one_product(XtX, T(X), X, (fit.p, fit.n, fit.p), fit.p - 1, fit.p - 1)
        return Guidance(XtX, formula, [worked], value(XtX))

    def right_side(self) -> Guidance:
        fit, formula = self._fit, equation(Xty, times(value(T(X)), value(y)))
        worked = _one_product(Xty, T(X), y, (fit.p, fit.n, 1), fit.p - 1)
        return Guidance(Xty, formula, [worked], value(Xty))

    def inverse(self) -> Guidance:
        fit, determinant, steps = self._fit, Determinant(XtX), []
        if fit.p == 2:
            a, b, c, d = map(Words, "abcd")
            factor = over(1, minus(times(a, d), times(b, c)))
            adjugate = array([[d, negative(b)], [negative(c), a]])
            formula = equation(inv(array([[a, b], [c, d]])), times(factor, adjugate))
            a, b, c, d = (value(entry(XtX, i, j)) for i in range(2) for j in range(2))
            steps.append(minus(times(a, d), times(b, c)))
        else:
            cofactors = alias(XtX, Words("(the matrix of signed cofactors)"))
            formula = equation(XtX_inverse, times(over(1, determinant), cofactors))
        worked = [equation(determinant, *steps, value(determinant))]
        if not fit.full_rank:
            return Guidance(XtX_inverse, formula, worked, None)
        first = entry(XtX_inverse, 0, 0)
        fraction = over(value(times(determinant, first)), value(determinant))
        worked.append(equation(alias(first, Words(place(0, 0, (fit.p, fit.p)))), fraction))
        return Guidance(XtX_inverse, formula, worked, value(XtX_inverse))

    def solution(self) -> Guidance:
        fit, columns = self._fit, self._columns
        solved = betahat if fit.full_rank else s.betahat_kept
        formula = equation(solved, times(self._inverse, T(columns), y))
        worked = _one_product(solved, self._inverse, times(T(columns), y), (fit.p, fit.rank, 1))
        return self._on_kept_columns(betahat, formula, worked, value(betahat))

    def fitted(self) -> Guidance:
        worked = _one_product(yhat, X, betahat, (self._fit.n, self._fit.p, 1))
        return Guidance(yhat, equation(yhat, times(X, betahat)), [worked], value(yhat))

    def residuals(self) -> Guidance:
        gap = minus(value(entry(y, 0)), value(entry(yhat, 0)))
        worked = equation(entry(e, 0), gap, value(entry(e, 0)))
        return Guidance(e, equation(e, minus(y, yhat)), [worked], value(e))

    def squares(self) -> Guidance:
        names = names_of_squares(self.notation)
        formula = equation(*names, total(power(entry(e, s.i), 2)))
        terms = elided_sum(self._fit.n, lambda k: power(value(entry(e, k)), 2), s.SSE, _TERMS)
        worked = [equation(names[0], terms)]
        return Guidance(names[0], formula, worked, value(s.SSE), (), "The sum, written out.")

    def hat(self) -> Guidance:
        formula = equation(H, times(self._columns, self._inverse, T(self._columns)))
        return self._on_kept_columns(H, formula, self._first_of_diagonal(), value(H))

    def diagonal(self) -> Guidance:
        n, quantity = self._fit.n, entry(H, s.i, s.i)
        row = alias(row_of(self._columns, s.i), Words("(row i)"))
        formula = equation(quantity, times(row, self._inverse, T(row)))
        rows = [[value(entry(H, i, i))] for i in range(min(n, _MOST_SHOWN))]
        if n > len(rows):
            rows.append([DOTS])
        return self._on_kept_columns(quantity, formula, self._first_of_diagonal(), array(rows))

    def _first_of_diagonal(self) -> Line:
        row = row_of(self._columns, 0)
        written = times(value(row), value(self._inverse), value(T(row)))
        return equation(entry(H, 0, 0), written, value(entry(H, 0, 0)))

    def _on_kept_columns(
        self, quantity: Expression, formula: Line, worked: Line, result: Expression
    ) -> Guidance:
        aside = () if self._fit.full_rank else say(" {X_kept} has just the independent columns.")
        lines = [worked if self._fit.rank else equation(X, value(X))]
        return Guidance(quantity, formula, lines, result, aside)


def _one_product(
    whole: Expression,
    left: Expression,
    right: Expression,
    sizes: tuple[int, int, int],
    row: int = 0,
    column: int = 0,
) -> Line:
    """One entry of a product. `sizes` has its rows, the terms in each entry, and its columns."""

    def term(k: int) -> Expression:
        return times(value(entry(left, row, k)), value(entry(right, k, column)))

    rows, terms, columns = sizes
    target = entry(whole, row, column)
    # In words, since a subscript would count from 0 wherever the coefficients do.
    name = alias(target, Words(place(row, column, (rows, columns))))
    return equation(name, elided_sum(max(1, terms), term, target, _TERMS), value(target))
