"""From the normal equations to β̂, with independent columns or without."""

from dataclasses import replace
from functools import cache, lru_cache

from sympy import Determinant

from hatmatrix.algebra import (
    Expression,
    Line,
    T,
    chain,
    entry,
    equation,
    minus,
    negative,
    over,
    then,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, array, bracket, decimals, unfactored, value
from hatmatrix.algebra.symbols import X, betahat, v, y
from hatmatrix.exact.matrix import NOISE
from hatmatrix.lessons.basis import KEPT, WHOLE, Basis, dependencies
from hatmatrix.lessons.phrases import XtX, say
from hatmatrix.lessons.step import Finding, Step, section
from hatmatrix.regression import Fit

_MOST_COLUMNS_WORKED = 3
"""With more, a headline gives the answer without its working, and no determinant is shown."""


def solution_section(fit: Fit) -> tuple[Step, ...]:
    """Whether XᵀX has an inverse and why, and then β̂."""
    if fit.full_rank:
        return _unique(fit.p, fit.p == 2 and not _has_determinant_1(fit))
    remark = say("The columns are dependent: {named}.", named=dependencies(fit))
    headline = _one_of_many(bool(fit.rank))
    return section("One of infinitely many solutions", headline, solution_steps(fit), remark)


def solution_steps(fit: Fit) -> tuple[Step, ...]:
    """The working alone, as a key gives it."""
    if fit.full_rank:
        return _solved(WHOLE, two_by_two=fit.p == 2)
    singular, *rest = _singular(fit.rank)
    reason = say(
        "The columns are dependent: {named}. So a vector {z} other than zero is sent to zero, and"
        " {XtX} has no inverse.",
        named=dependencies(fit),
    )
    return replace(singular, reason=reason), *rest


def _has_determinant_1(fit: Fit) -> bool:
    """Of a 2 × 2 XᵀX, as with orthonormal columns. A factor of 1/1 is not worth writing."""
    gram = fit.xtx
    return (gram[0, 0] * gram[1, 1] - gram[0, 1] ** 2 - 1) ** 2 < NOISE


@lru_cache(maxsize=8)
def _unique(p: int, through_determinant: bool) -> tuple[Step, ...]:
    Xv, determinant = times(X, v), Determinant(XtX)
    is_small = p <= _MOST_COLUMNS_WORKED
    invertible = Step(
        say(
            "If {XtX} sends {v} to zero, then {Xv} has length 0. The columns are independent, so"
            " {v} itself is zero. A square matrix that sends only zero to zero has an inverse.",
            Xv=Xv,
        ),
        [equation(times(T(v), bracket(XtX), v), times(T(Xv), bracket(Xv)), SquaredLength(Xv))],
        [chain(determinant, "=", value(determinant), "≠", 0)] if is_small else [],
        focus=("X",),
    )
    inverse = value(WHOLE.inverse)
    if through_determinant:
        inverse = times(over(1, value(determinant)), _adjugate(XtX))
    working = [times(inverse, value(times(T(X), y)))] if is_small else []
    headline = equation(betahat, times(WHOLE.inverse, T(X), y), *working, unfactored(betahat))
    return section("The solution", [headline], [invertible, *_solved(WHOLE, two_by_two=p == 2)])


@cache
def _one_of_many(has_basis: bool) -> list[Line]:
    formula = [equation(KEPT.betahat, times(KEPT.inverse, T(KEPT.X), y))] if has_basis else []
    return [*formula, equation(betahat, unfactored(betahat))]


@cache
def _singular(rank: int) -> tuple[Step, ...]:
    sent = times(XtX, s.z)
    singular = Step(
        (),
        [equation(times(X, s.z), s.zero_n), equation(sent, s.zero_p)],
        [equation(sent, times(value(XtX), value(s.z)), value(s.zero_p))],
        focus=("X",),
    )
    if not rank:
        reason = say("Every {beta} does equally well. Take {betahat} to be zero.")
        return singular, Step(reason, focus=("yhat",), finds=Finding.SOLUTION)
    return singular, *_solved(KEPT, two_by_two=rank == 2)


@cache
def _solved(basis: Basis, two_by_two: bool) -> tuple[Step, ...]:
    gram, inverse, solution = basis.gram, basis.inverse, basis.betahat
    right = times(T(basis.X), y)
    worked = [_through_determinant(gram)] if two_by_two else []
    inverted = [equation(inverse, *worked, value(inverse))]
    solve = [equation(solution, times(inverse, T(basis.X), y))]
    result = then(
        solution, times(value(inverse), value(right)), value(solution), decimals(solution)
    )
    if basis == WHOLE:
        return (
            Step(
                say("With independent columns, {XtX} has an inverse, which undoes it."),
                [equation(times(inverse, gram, solution), solution)],
                inverted,
                focus=("X",),
            ),
            Step(
                say("Multiply both sides by that inverse, on the left."),
                solve,
                [result],
                focus=("yhat",),
                finds=Finding.SOLUTION,
            ),
        )
    return (
        Step(
            say(
                "The normal equations have infinitely many solutions. Let {X_kept} be the columns"
                " that do not depend on earlier ones."
            ),
            [equation(times(gram, solution), right)],
            inverted,
            focus=("X",),
        ),
        Step(
            say("Solve for those. With 0 for each of the others, that is one {betahat} of many."),
            solve,
            [result, equation(betahat, value(betahat))],
            focus=("yhat",),
            finds=Finding.SOLUTION,
        ),
    )


def _corners(matrix: Expression) -> list[Expression]:
    return [entry(matrix, row, column) for row in range(2) for column in range(2)]


def _adjugate(matrix: Expression) -> Expression:
    a, b, c, d = _corners(matrix)
    return array([[value(d), value(negative(b))], [value(negative(c)), value(a)]])


def _through_determinant(matrix: Expression) -> Expression:
    a, b, c, d = map(value, _corners(matrix))
    return times(over(1, minus(times(a, d), times(b, c))), _adjugate(matrix))
