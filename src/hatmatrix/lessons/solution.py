"""From the normal equations to β̂, ŷ, e and H, with independent columns or without."""

from dataclasses import replace
from functools import cache

from sympy import Sum

from hatmatrix.algebra import (
    Expression,
    T,
    entry,
    equation,
    inv,
    minus,
    negative,
    over,
    then,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import array, bracket, decimals, row_of, value
from hatmatrix.algebra.symbols import H, X, betahat, e, y, yhat
from hatmatrix.lessons.basis import dependencies
from hatmatrix.lessons.phrases import XtX, say
from hatmatrix.lessons.step import Step
from hatmatrix.regression import Fit


def solution_steps(fit: Fit) -> tuple[Step, ...]:
    if fit.full_rank:
        return _solved(X, betahat, two_by_two=fit.p == 2)
    singular, *rest = _singular(fit.rank)
    reason = say(
        "The columns are dependent: {named}. So a vector {z} other than zero is sent to zero, and"
        " {XtX} has no inverse.",
        named=dependencies(fit),
    )
    return replace(singular, reason=reason), *rest


@cache
def _singular(rank: int) -> tuple[Step, ...]:
    Xz = times(X, s.z)
    singular = Step(
        (),
        [equation(Xz, s.zero_n), equation(times(XtX, s.z), s.zero_p)],
        [equation(times(value(XtX), value(s.z)), value(s.zero_p))],
        focus=("X",),
    )
    if not rank:
        return singular, Step(
            ("Every ", s.beta, " fits equally well. Take ", betahat, " to be zero."),
            focus=("yhat",),
        )
    return singular, *_solved(s.X_kept, s.betahat_kept, two_by_two=rank == 2)


@cache
def _solved(columns: Expression, solution: Expression, two_by_two: bool) -> tuple[Step, ...]:
    gram, right = times(T(columns), columns), times(T(columns), y)
    worked = [_through_determinant(gram)] if two_by_two else []
    numbers = [equation(inv(gram), *worked, value(inv(gram)))]
    solve = equation(solution, times(inv(gram), T(columns), y))
    result = then(
        solution, times(value(inv(gram)), value(right)), value(solution), decimals(solution)
    )
    undone = equation(times(inv(gram), gram, solution), solution)
    if columns == X:
        return (
            Step(
                say(
                    "{XtX} has an inverse exactly when the columns of {X} are independent, as here."
                ),
                [undone],
                numbers,
                focus=("X",),
            ),
            Step(
                ("Multiply both sides by that inverse, on the left.",),
                [solve],
                [result],
                focus=("yhat",),
            ),
        )
    return (
        Step(
            say(
                "The normal equations have many solutions. Let {X_kept} be the independent columns."
            ),
            [equation(times(gram, solution), right)],
            numbers,
            focus=("X",),
        ),
        Step(
            say(
                "Solve for those, as R does. With 0 for each of the others, that is one {betahat}."
            ),
            [solve],
            [result, equation(betahat, value(betahat))],
            focus=("yhat",),
        ),
    )


def _through_determinant(matrix: Expression) -> Expression:
    a, b, c, d = (entry(matrix, row, column) for row in range(2) for column in range(2))
    determinant = minus(times(value(a), value(d)), times(value(b), value(c)))
    adjugate = array([[value(d), value(negative(b))], [value(negative(c)), value(a)]])
    return times(over(1, determinant), adjugate)


def hat_steps(fit: Fit) -> tuple[Step, ...]:
    return _hat(X if fit.full_rank else s.X_kept if fit.rank else None)


@cache
def _hat(columns: Expression | None) -> tuple[Step, ...]:
    Hy, i, j = times(H, y), s.i, s.j
    fitted = [yhat, times(X, betahat)]
    definition = []
    if columns is not None:
        formula = times(columns, inv(times(T(columns), columns)), T(columns))
        fitted.append(times(formula, y))
        definition.append(equation(H, formula))
    unique = "" if columns == X else " Every solution gives the same ones."
    return (
        Step(
            ("Put ", betahat, f" back in, to get the fitted values.{unique}"),
            [equation(*fitted)],
            [then(yhat, times(value(X), value(betahat)), value(yhat))],
            heading="The hat matrix",
            focus=("X", "yhat"),
        ),
        Step(
            say("What multiplies {y} is {H}, the hat matrix: it turns {y} into the fit, {yhat}."),
            [*definition, equation(yhat, Hy)],
            [then(yhat, times(value(H), value(y)), value(yhat))],
            focus=("y", "yhat"),
        ),
        Step(
            ("The residuals are what the fit leaves over.",),
            [equation(e, minus(y, yhat), minus(y, Hy), times(minus(s.I, H), y))],
            [then(e, minus(value(y), value(yhat)), value(e))],
            focus=("e",),
        ),
        Step(
            say(
                "{H} is also the projection matrix: {e} is at right angles to every column of {X}."
            ),
            [
                equation(
                    times(T(X), e),
                    minus(times(T(X), y), times(T(X), bracket(times(X, betahat)))),
                    s.zero_p,
                )
            ],
            [equation(times(value(T(X)), value(e)), value(times(T(X), e)))],
            focus=("X", "e"),
        ),
        Step(
            say(
                "And the influence matrix: {h} is the pull of {source} on {target}.",
                h=entry(H, i, j),
                source=entry(y, j),
                target=entry(yhat, i),
            ),
            [equation(entry(yhat, i), Sum(times(entry(H, i, j), entry(y, j)), (j, 0, s.last)))],
            [equation(entry(yhat, 0), times(value(row_of(H, 0)), value(y)), value(entry(yhat, 0)))],
            focus=("y", "yhat"),
        ),
    )
