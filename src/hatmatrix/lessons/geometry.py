"""The normal equations without calculus: the shortest residual is the perpendicular one."""

from collections.abc import Sequence
from functools import cache, lru_cache

from hatmatrix.algebra import Expression, T, chain, dot, entry, equation, minus, plus, then, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, alias, entries, value
from hatmatrix.algebra.symbols import X, beta, betahat, e, y, yhat
from hatmatrix.lessons.fitted import projection_section, projector_section
from hatmatrix.lessons.phrases import (
    NORMAL_EQUATIONS,
    SIZES,
    Xbeta,
    XtX,
    Xty,
    column,
    either,
    elided_sum,
    measured,
    say,
)
from hatmatrix.lessons.solution import solution_section
from hatmatrix.lessons.step import Step, in_both_courses, section
from hatmatrix.notation import Course
from hatmatrix.regression import Fit

_MOST_COLUMNS_CHECKED = 3

_residual = minus(y, times(X, betahat))
_residual_here = minus(value(y), times(value(X), entries(betahat)))
"""With β̂ in letters, since it has not been found yet."""


def _steps(course: Course, fit: Fit) -> Sequence[Step]:
    return [
        *_perpendicular(course, fit.p),
        *_normal_equations(),
        *solution_section(fit),
        *projection_section(course, fit),
        *_closest(course),
        *projector_section(course, fit),
    ]


@lru_cache(maxsize=8)
def _perpendicular(course: Course, p: int) -> tuple[Step, ...]:
    def combination(write: bool) -> Expression:
        def term(j: int) -> Expression:
            return times(entry(beta, j), value(column(j)) if write else column(j))

        return elided_sum(p, term, Xbeta, most=4)

    spans = SIZES + " Every {Xbeta} is a combination of the columns. Together they fill {col}."
    solvable = " So {Xbeta} = {y} has a solution exactly when {y} lies in {col}."
    foot, rest = equation(yhat, times(X, betahat)), equation(e, minus(y, yhat), _residual)
    square_on = equation(times(T(X), e), s.zero_p)
    steps = (
        Step(
            say(either(course, spans, spans + solvable)),
            [equation(Xbeta, combination(write=False))],
            [then(Xbeta, combination(write=True))],
            focus=("X",),
        ),
        Step(
            say(
                "Let {yhat} be the foot of the perpendicular from {y} to {col}, and {e} the rest."
                " The weights {betahat} that give {yhat} are still to be found."
            ),
            [foot, rest],
            [then(e, _residual_here)],
            focus=("y", "yhat", "e"),
        ),
        Step(
            say(
                "Being perpendicular to {col}, {e} has a dot product of 0 with every column {x}.",
                x=column(s.j),
            ),
            [equation(dot(column(s.j), e), 0)],
            [
                equation(dot(column(j), e), times(value(T(column(j))), e), 0)
                for j in range(min(p, _MOST_COLUMNS_CHECKED))
            ],
            focus=("X", "e"),
        ),
        Step(
            say("The columns are the rows of {Xt}, so that is one matrix equation.", Xt=T(X)),
            [square_on],
            [equation(times(value(T(X)), e), value(s.zero_p))],
            focus=("X", "e"),
        ),
    )
    return section("Drop a perpendicular", [foot, equation(e, minus(y, yhat)), square_on], steps)


@cache
def _normal_equations() -> tuple[Step, ...]:
    steps = (
        Step(
            say("Put in what {e} is, and multiply out."),
            [equation(times(T(X), _residual), minus(Xty, times(XtX, betahat)), s.zero_p)],
            [
                equation(XtX, times(value(T(X)), value(X)), value(XtX)),
                equation(Xty, times(value(T(X)), value(y)), value(Xty)),
            ],
            focus=("X", "y"),
        ),
        Step(
            say("These are the normal equations. “Normal” means perpendicular."),
            [equation(times(XtX, betahat), Xty)],
            [equation(times(value(XtX), entries(betahat)), value(Xty))],
            focus=("X", "y"),
        ),
    )
    return section("The normal equations", NORMAL_EQUATIONS, steps)


@cache
def _closest(course: Course) -> tuple[Step, ...]:
    other, move = minus(y, Xbeta), times(X, minus(betahat, beta))
    square = SquaredLength
    cross = times(2, T(minus(betahat, beta)), T(X), e)
    longer = chain(square(other), "=", plus(square(e), square(move)), "≥", square(e))
    lengths = either(course, [], [measured(y), measured(yhat), measured(e)])
    steps = (
        Step(
            say("For any other {beta}, what is left of {y} is {e} plus a vector in {col}."),
            [equation(other, plus(e, move))],
            focus=("yhat", "e"),
        ),
        Step(
            say(
                "The two are perpendicular, so Pythagoras applies. With {zero}, it splits {y}.",
                zero=equation(alias(s.zero_p, beta), s.zero_p),
            ),
            [equation(square(other), plus(square(e), cross, square(move))), longer],
            [
                chain(
                    *(square(y), "=", plus(value(square(e)), value(square(yhat)))),
                    *("=", value(square(y)), "≥", square(e)),
                ),
                *lengths,
            ],
            focus=("y", "yhat", "e"),
        ),
    )
    return section("Why nothing is closer", [longer], steps)


LESSON = in_both_courses(
    "geometry", ("Least squares without calculus", "Least squares by projection"), _steps
)
