"""Ridge: least squares with a penalty on the coefficients, which is least squares once more."""

from collections.abc import Sequence
from functools import cache

from sympy import Trace

from hatmatrix.algebra import Expression, T, chain, equation, inv, minus, plus, times
from hatmatrix.algebra.nodes import SquaredLength, decimals, value
from hatmatrix.algebra.symbols import H, X, beta, betahat, v, y, yhat
from hatmatrix.algebra.weighting import D, W, X_stacked, inner, penalised, penalty, y_stacked
from hatmatrix.lessons.phrases import SIZES, Xbeta, either, is_short, say
from hatmatrix.lessons.step import Finding, Obstacle, Step, in_both_courses, section
from hatmatrix.notation import Course
from hatmatrix.regression import Fit


def _obstacle(fit: Fit) -> Obstacle | None:
    if fit.ridge:
        return None
    reason = "There is no penalty, or λ is 0. “Ridge penalty”, in the menus, adds one."
    return Obstacle(reason, "ridge")


def _steps(course: Course, fit: Fit) -> Sequence[Step]:
    is_weighted, is_small = fit.is_weighted, is_short(fit)
    shrinks = fit.space.effective_df != fit.rank
    return [
        *_stacking(course, is_weighted, is_small, fit.design.model.intercept),
        *_solution(is_weighted, fit.full_rank),
        *_smoother(course, is_weighted, shrinks),
    ]


def _penalty_on(vector: Expression) -> Expression:
    return times(penalty, T(vector), D, vector)


@cache
def _stacking(
    course: Course, is_weighted: bool, is_small: bool, intercept: bool
) -> tuple[Step, ...]:
    miss = minus(y, Xbeta)
    aim = plus(inner(miss, miss, is_weighted), _penalty_on(beta))
    stacked = equation(aim, SquaredLength(minus(y_stacked, times(X_stacked, beta))))
    spared = either(course, "the intercept", "the column of ones")
    about_D = (
        f"{{D}} is the identity with a 0 for {spared}, which goes free."
        if intercept
        else "{D} is the identity here, so every entry is penalised."
    )
    rooted = " Multiply each of the first rows by the root of its weight." if is_weighted else ""
    matrices = [equation(part, value(part)) for part in (X_stacked, y_stacked)]
    steps = (
        Step(
            say(
                SIZES + " To the squared misses, add {penalty} times the squares of {beta}'s"
                " entries. " + about_D,
                D=D,
                penalty=penalty,
            ),
            numbers=[equation(penalty, value(penalty)), equation(D, value(D))],
            focus=("X",),
        ),
        Step(
            say(
                "Write the root of {penalty} times {D} under {X}, and zeros under {y}."
                + rooted
                + " The new rows miss by just the penalty, so this is an ordinary problem.",
                D=D,
                penalty=penalty,
            ),
            [stacked],
            matrices if is_small else [],
            focus=("X", "y"),
        ),
    )
    return section(
        "An ordinary problem, stacked", [stacked, equation(penalty, value(penalty))], steps
    )


@cache
def _solution(is_weighted: bool, full_rank: bool) -> tuple[Step, ...]:
    gram, right = penalised(is_weighted), inner(X, y, is_weighted)
    formula = equation(betahat, times(inv(gram), right), value(betahat))
    Xv = times(X, v)
    even = "" if full_rank else " So the solution is unique here, though the columns are dependent."
    steps = (
        Step(
            say(
                "Its normal equations are the usual ones, with {penalty} on the diagonal.",
                penalty=penalty,
            ),
            [
                equation(times(T(X_stacked), X_stacked), gram),
                equation(times(T(X_stacked), y_stacked), right),
                equation(times(gram, betahat), right),
            ],
            [equation(times(value(gram), betahat), value(right))],
            focus=("X", "y"),
        ),
        Step(
            say(
                "That matrix has an inverse whatever the columns are. Take any {v} other than 0."
                " If a penalised entry is not 0 the second term is positive, and if not,"
                " the first is." + even
            ),
            [
                chain(
                    times(T(v), gram, v),
                    "=",
                    plus(inner(Xv, Xv, is_weighted), _penalty_on(v)),
                    ">",
                    0,
                ),
                equation(betahat, times(inv(gram), right)),
            ],
            [equation(betahat, value(betahat))],
            finds=Finding.SOLUTION,
            focus=("yhat",),
        ),
    )
    return section("Always a unique answer", [formula], steps)


@cache
def _smoother(course: Course, is_weighted: bool, shrinks: bool) -> tuple[Step, ...]:
    smoother = times(X, inv(penalised(is_weighted)), T(X), *([W] if is_weighted else []))
    twice = chain(times(H, H), "≠" if shrinks else "=", H)
    trace = equation(Trace(H), value(Trace(H)), decimals(Trace(H)))
    verdict = (
        "It is no projection: applying it again shrinks {yhat} again."
        if shrinks
        else "Here the penalty has nothing to shrink, so for once it is a projection."
    )
    meaning = either(course, "the effective degrees of freedom", "the dimensions that it keeps")
    steps = (
        Step(
            say("{yhat} is still a matrix times {y}. That matrix is called the smoother."),
            [equation(yhat, times(H, y)), equation(H, smoother)],
            [equation(H, value(H))],
            finds=Finding.HAT,
            focus=("yhat",),
        ),
        Step(
            say(
                verdict
                + f" Its trace counts {meaning}, and falls from the rank as {{penalty}} grows.",
                penalty=penalty,
            ),
            numbers=[twice, trace],
            focus=("yhat", "e"),
        ),
    )
    return section("The smoother", [equation(H, smoother), twice, trace], steps)


LESSON = in_both_courses(
    "ridge", ("Ridge regression", "Least squares with a penalty"), _steps, _obstacle
)
