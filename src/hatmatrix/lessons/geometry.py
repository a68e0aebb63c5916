"""The normal equations without calculus: the shortest residual is the perpendicular one."""

from collections.abc import Sequence
from functools import lru_cache

from hatmatrix.algebra import Expression, T, chain, entry, equation, minus, plus, then, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, alias, entries, value
from hatmatrix.algebra.symbols import X, beta, betahat, e, y, yhat
from hatmatrix.lessons.phrases import SIZES, Xbeta, XtX, Xty, column, elided_sum, say
from hatmatrix.lessons.solution import solution_steps
from hatmatrix.lessons.step import Lesson, Step
from hatmatrix.regression import Fit

_MOST_COLUMNS_CHECKED = 3


def _steps(fit: Fit) -> Sequence[Step]:
    projection, closest = _argument(fit.p)
    return [*projection, *solution_steps(fit), *closest]


@lru_cache(maxsize=8)
def _argument(p: int) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    return _projection(p), _closest()


def _projection(p: int) -> tuple[Step, ...]:
    def combination(write: bool) -> Expression:
        def term(j: int) -> Expression:
            return times(entry(beta, j), value(column(j)) if write else column(j))

        return elided_sum(p, term, Xbeta, most=4)

    Xte, Xbetahat = times(T(X), e), times(X, betahat)
    residual = minus(y, Xbetahat)
    return (
        Step(
            say(
                SIZES + " Every {Xbeta} is a combination of the columns. Together they fill {col}."
            ),
            [equation(Xbeta, combination(write=False))],
            [then(Xbeta, combination(write=True))],
            heading="Drop a perpendicular",
            focus=("X",),
        ),
        Step(
            say("Let {yhat} be the foot of the perpendicular from {y} to {col}, and {e} the rest."),
            [equation(yhat, Xbetahat), equation(e, minus(y, yhat), residual)],
            [then(e, minus(value(y), value(yhat)), value(e))],
            focus=("y", "yhat", "e"),
        ),
        Step(
            say(
                "Being perpendicular to {col}, {e} has a dot product of 0 with every column {x}."
                + f" The check takes the first {_MOST_COLUMNS_CHECKED}."
                * (p > _MOST_COLUMNS_CHECKED),
                x=column(s.j),
            ),
            [equation(times(T(column(s.j)), e), 0)],
            [
                equation(times(T(column(j)), e), times(value(T(column(j))), value(e)), 0)
                for j in range(min(p, _MOST_COLUMNS_CHECKED))
            ],
            focus=("X", "e"),
        ),
        Step(
            say("The columns are the rows of {Xt}, so that is one matrix equation.", Xt=T(X)),
            [equation(Xte, s.zero_p)],
            [equation(times(value(T(X)), value(e)), value(Xte))],
            focus=("X", "e"),
        ),
        Step(
            say("Put in what {e} is, and multiply out: the same normal equations as by calculus."),
            [equation(times(T(X), residual), s.zero_p), equation(times(XtX, betahat), Xty)],
            [equation(times(value(XtX), entries(betahat)), value(Xty))],
            heading="The normal equations",
            focus=("X", "y"),
        ),
    )


def _closest() -> tuple[Step, ...]:
    other, move = minus(y, Xbeta), times(X, minus(betahat, beta))
    length = SquaredLength
    cross = times(2, T(minus(betahat, beta)), T(X), e)
    return (
        Step(
            say("For any other {beta}, the residual is {e} plus a vector that lies in {col}."),
            [equation(other, plus(e, move))],
            heading="Why nothing is closer",
            focus=("yhat", "e"),
        ),
        Step(
            say(
                "The two are perpendicular, so Pythagoras applies. The check takes {zero}.",
                zero=equation(alias(s.zero_p, beta), s.zero_p),
            ),
            [
                equation(length(other), plus(length(e), cross, length(move))),
                chain(length(other), "=", plus(length(e), length(move)), "≥", length(e)),
            ],
            [
                chain(
                    *(length(y), "=", plus(value(length(e)), value(length(yhat)))),
                    *("=", value(length(y)), "≥", value(length(e))),
                )
            ],
            focus=("y", "yhat", "e"),
        ),
    )


LESSON = Lesson("geometry", "Least squares without calculus", _steps)
