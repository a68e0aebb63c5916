"""From matrices to the formulas of a first course, for a straight line and any n."""

from collections.abc import Sequence
from functools import cache

from sympy import Determinant, Integer

from hatmatrix.algebra import (
    Expression,
    entry,
    equation,
    inv,
    minus,
    negative,
    over,
    plus,
    power,
    then,
    times,
)
from hatmatrix.algebra.nodes import array, bracket, column_of, entries, partial, total, value
from hatmatrix.algebra.symbols import H, beta, betahat, i, n
from hatmatrix.lessons.calculus import polynomial
from hatmatrix.lessons.gradient import partial_derivative
from hatmatrix.lessons.origin import Sums, origin_steps
from hatmatrix.lessons.phrases import (
    SIZES,
    XtX,
    Xty,
    either,
    linear_form,
    say,
    squares,
    worked,
    ybar,
)
from hatmatrix.lessons.step import Finding, Obstacle, Step, in_both_courses
from hatmatrix.notation import Course
from hatmatrix.regression import Fit


def _place_of_ones(fit: Fit) -> int | None:
    return next((k for k in range(fit.p) if fit.X.column(k).equals(fit.ones)), None)


def _obstacle(fit: Fit) -> Obstacle | None:
    if fit.p > 2 or (fit.p == 2 and _place_of_ones(fit) is None):
        reason = "These formulas are for a line: one column, with or without ones beside it."
    elif not fit.full_rank:
        reason = "Every row of the matrix is the same, so no one slope is best."
    else:
        return None
    return Obstacle(reason, "first-line")


def _steps(course: Course, fit: Fit) -> Sequence[Step]:
    place = _place_of_ones(fit)
    if fit.p == 1:
        return origin_steps(course, 0, alone=True, constant=place is not None)
    assert place is not None
    return [*_line(course, place), *origin_steps(course, 1 - place, alone=False, constant=False)]


@cache
def _line(course: Course, a: int) -> tuple[Step, ...]:
    """Column a is the ones."""
    return *_by_partials(a), *_by_matrices(course, a), *_leverage(course, a)


def _ordered(a: int, *pair: Expression) -> list[Expression]:
    """What belongs to the ones and what belongs to x, in the order of X's columns."""
    return [pair[a], pair[1 - a]]


def _vector(a: int, *pair: Expression) -> Expression:
    return array([[item] for item in _ordered(a, *pair)])


def _symmetric(a: int, first: Expression, off: Expression, second: Expression) -> Expression:
    top, bottom = _ordered(a, first, second)
    return array([[top, off], [off, bottom]])


def _by_partials(a: int) -> tuple[Step, ...]:
    S, b = Sums(1 - a), 1 - a
    miss = minus(S.yi, entry(beta, a), times(entry(beta, b), S.xi))
    b0, b1 = entry(betahat, a), entry(betahat, b)

    equations = [
        equation(linear_form(column_of(XtX, k), betahat, 2), value(entry(Xty, k))) for k in (a, b)
    ]
    return (
        Step(
            say(
                SIZES + " One is all ones and the other holds the {xi}, so for any line {beta} the"
                " squared vertical distances add up to this.",
                xi=S.xi,
            ),
            [equation(squares, total(power(miss, 2)))],
            [then(squares, polynomial(2))],
            heading="The sum of squares, without matrices",
            headline=[equation(squares, total(power(miss, 2))), *equations],
            focus=("e",),
        ),
        Step(
            say("Differentiate with respect to each entry of {beta}, by the chain rule."),
            [
                equation(partial(squares, a), times(-2, total(miss))),
                equation(partial(squares, b), times(-2, total(times(S.xi, miss)))),
            ],
            [equation(partial(squares, k), partial_derivative(k, 2)) for k in (a, b)],
            focus=("e",),
        ),
        Step(
            say("At the best line both are 0, which gives two equations."),
            [
                equation(plus(times(n, b0), times(b1, S.x)), S.y),
                equation(plus(times(b0, S.x), times(b1, S.xx)), S.xy),
            ],
            equations,
            focus=("yhat", "e"),
        ),
    )


def _by_matrices(course: Course, a: int) -> tuple[Step, ...]:
    S = Sums(1 - a)
    b0, b1 = entry(betahat, a), entry(betahat, 1 - a)
    gram, right = _symmetric(a, n, S.x, S.xx), _vector(a, S.y, S.xy)
    across, up = minus(S.xi, S.xbar), minus(S.yi, ybar)
    determinant = minus(times(n, S.xx), power(S.x, 2))
    scale = over(1, times(n, S.Sxx))
    inverse = times(scale, _symmetric(a, S.xx, negative(S.x), n))
    cross = minus(times(n, S.xy), times(bracket(S.x), bracket(S.y)))
    level = minus(times(bracket(S.xx), bracket(S.y)), times(bracket(S.x), bracket(S.xy)))
    return (
        Step(
            say(
                "The same sums are the entries of {XtX} and {Xty}: these are the normal equations."
            ),
            [equation(XtX, gram), equation(Xty, right)],
            [equation(times(value(XtX), entries(betahat)), value(Xty))],
            heading=either(course, "The slope and the intercept", "The best line"),
            headline=[worked(b1, over(S.Sxy, S.Sxx)), worked(b0, minus(ybar, times(b1, S.xbar)))],
            focus=("X", "y"),
        ),
        Step(
            say("Name the means, and the sums of squares and products about them."),
            [
                equation(S.xbar, times(over(1, n), S.x)),
                equation(ybar, times(over(1, n), S.y)),
                equation(S.Sxx, total(power(across, 2)), minus(S.xx, times(n, power(S.xbar, 2)))),
                equation(S.Sxy, total(times(across, up)), minus(S.xy, times(n, S.xbar, ybar))),
            ],
            [
                worked(S.xbar),
                worked(ybar),
                worked(S.Sxx, minus(value(S.xx), times(value(n), power(value(S.xbar), 2)))),
                worked(S.Sxy, minus(value(S.xy), times(value(n), value(S.xbar), value(ybar)))),
            ],
            focus=("X", "y"),
        ),
        Step(
            say("The determinant is not 0 unless all the {xi} are equal. Invert.", xi=S.xi),
            [equation(Determinant(XtX), determinant, times(n, S.Sxx)), equation(inv(XtX), inverse)],
            [
                equation(Determinant(XtX), times(value(n), value(S.Sxx)), value(Determinant(XtX))),
                equation(inv(XtX), value(inv(XtX))),
            ],
            focus=("X",),
        ),
        Step(
            say("Multiply by {Xty}."),
            [equation(betahat, times(inv(XtX), Xty), times(scale, _vector(a, level, cross)))],
            [then(betahat, times(value(inv(XtX)), value(Xty)), value(betahat))],
            finds=Finding.SOLUTION,
            focus=("yhat",),
        ),
        Step(
            say("In the slope's entry, {n} cancels."),
            [
                equation(
                    b1,
                    over(cross, times(n, S.Sxx)),
                    over(times(n, S.Sxy), times(n, S.Sxx)),
                    over(S.Sxy, S.Sxx),
                )
            ],
            [worked(b1, over(value(S.Sxy), value(S.Sxx)))],
            focus=("yhat",),
        ),
        Step(
            say("Divide the equation of the ones by {n}: the line passes through the means."),
            [
                equation(plus(b0, times(b1, S.xbar)), ybar),
                equation(b0, minus(ybar, times(b1, S.xbar))),
            ],
            [worked(b0, minus(value(ybar), times(value(b1), value(S.xbar))))],
            focus=("yhat",),
        ),
    )


def _leverage(course: Course, a: int) -> tuple[Step, ...]:
    S = Sums(1 - a)
    row, one = _ordered(a, Integer(1), S.xi), entry(S.vector, 0)
    sandwich = times(array([row]), inv(XtX), array([[item] for item in row]))
    expanded = plus(S.xx_over_j, negative(times(2, n, S.xbar, S.xi)), times(n, power(S.xi, 2)))
    square = power(minus(S.xi, S.xbar), 2)
    here = over(power(minus(value(one), value(S.xbar)), 2), value(S.Sxx))
    return (
        Step(
            say(
                either(
                    course, "A leverage is a diagonal entry of {H}:", "A diagonal entry of {H} is"
                )
                + " row {i} of {X} on both sides of the inverse."
            ),
            [equation(entry(H, i, i), sandwich, over(expanded, times(n, S.Sxx)))],
            heading=either(course, "Leverage", "The diagonal of the projection matrix"),
            headline=[
                equation(entry(H, i, i), plus(over(1, n), over(square, S.Sxx))),
                equation(entry(H, 0, 0), value(entry(H, 0, 0))),
            ],
            focus=("X",),
        ),
        Step(
            say(
                "Use {sum} and complete the square. {entry} grows with the distance from {xbar}.",
                entry=either(course, "Leverage", "The entry"),
                sum=equation(S.xx_over_j, plus(S.Sxx, times(n, power(S.xbar, 2)))),
                xbar=S.xbar,
            ),
            [
                equation(
                    entry(H, i, i),
                    over(plus(S.Sxx, times(n, square)), times(n, S.Sxx)),
                    plus(over(1, n), over(square, S.Sxx)),
                )
            ],
            [worked(entry(H, 0, 0), plus(over(1, value(n)), here))],
            finds=Finding.HAT,
            focus=("X",),
        ),
    )


LESSON = in_both_courses(
    "formulas",
    ("From matrices to the familiar formulas", "Fitting a line by sums"),
    _steps,
    _obstacle,
)
