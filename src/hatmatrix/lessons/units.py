"""Changing units, centring and standardising: the same column space, with other coefficients."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sympy import Identity, Symbol

from hatmatrix.algebra import (
    Expression,
    Line,
    T,
    dot,
    entry,
    equation,
    inv,
    minus,
    over,
    plus,
    power,
    root,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, alias, bracket, column_of, decimals, named, value
from hatmatrix.algebra.symbols import X, betahat, n, ones, y, yhat
from hatmatrix.lessons.partition import centred, correlation, deviation, mean
from hatmatrix.lessons.phrases import SIZES, XtX_inverse, column, say, worked, ybar
from hatmatrix.lessons.squares import sums_of_squares
from hatmatrix.lessons.step import Obstacle, Step, section
from hatmatrix.regression import Fit

_MOST_SHOWN = 4
_unit = Identity(s.p)
_x, _slope = column(1), entry(betahat, 1)


def obstacle(fit: Fit) -> Obstacle | None:
    if not fit.leading_ones or fit.p < 2:
        reason = "This takes an intercept, to absorb a shift, and then a predictor to change."
    elif not fit.full_rank:
        reason = "This follows each coefficient, so it takes columns that are independent."
    elif not fit.sst:
        reason = "The response does not vary, so it cannot be standardised."
    else:
        return None
    return Obstacle(reason, "first-line")


def steps(fit: Fit) -> Sequence[Step]:
    name = fit.design.columns[1].label
    return [*_any_change(), *_scaling(name), *_centring(), *_standardising(name, fit.p)]


def refitted(design: Expression, M: Expression) -> Expression:
    """The least squares coefficients for the columns design·M."""
    mixed = bracket(times(design, M))
    return times(inv(times(T(mixed), mixed)), T(mixed), y)


def _moved(M: Expression) -> list[Line]:
    moved = times(inv(M), betahat)
    return [
        equation(M, value(M)),
        equation(moved, times(value(inv(M)), value(betahat)), value(moved)),
    ]


@cache
def _any_change() -> tuple[Step, ...]:
    M, moved = s.M, times(inv(s.M), betahat)
    same = equation(times(bracket(times(X, M)), bracket(moved)), times(X, betahat), yhat)
    return section(
        "New columns, the same fit",
        [equation(refitted(X, M), moved)],
        [
            Step(
                say(
                    SIZES + " A change of units replaces it by {XM}, for some invertible {M}. Put"
                    " that into the formula for the coefficients.",
                    XM=times(X, M),
                ),
                [equation(refitted(X, M), times(inv(M), XtX_inverse, T(X), y), moved)],
                [equation(betahat, value(betahat))],
                focus=("X",),
            ),
            Step(
                say(
                    "The coefficients undo the change. The columns span the same space, so {yhat},"
                    " {e}, {s_squared} and {r2} all stay as they are.",
                    r2=power(Symbol("R"), 2),
                ),
                [same],
                focus=("yhat", "e"),
            ),
        ],
        say("Replacing {X} by {XM} changes the coefficients, but not {yhat}.", XM=times(X, M)),
    )


@lru_cache(maxsize=8)
def _scaling(name: str) -> tuple[Step, ...]:
    M = named(plus(_unit, times(9, column_of(_unit, 1), T(column_of(_unit, 1)))), "M")
    return section(
        "Other units",
        [worked(over(_slope, 10))],
        [
            Step(
                say(
                    "Multiply {name} by 10, as a change from centimetres to millimetres would. Its"
                    " coefficient is divided by 10. So is its standard error, and its test is"
                    " unchanged.",
                    name=name,
                ),
                [equation(times(over(_slope, 10), bracket(times(10, _x))), times(_slope, _x))],
                _moved(M),
                focus=("X",),
            ),
            Step(
                say(
                    "Multiply the response by 10 instead, and every coefficient and residual is"
                    " multiplied by 10. So the size of a coefficient alone says nothing of its"
                    " importance."
                ),
                [equation(times(XtX_inverse, T(X), bracket(times(10, y))), times(10, betahat))],
                [equation(times(10, betahat), value(times(10, betahat)))],
                focus=("y",),
            ),
        ],
        say("Multiply {name} by 10, and its coefficient is divided by 10.", name=name),
    )


@cache
def _centring() -> tuple[Step, ...]:
    first = column_of(_unit, 0)
    M = named(minus(_unit, times(first, minus(times(over(1, n), T(ones), X), T(first)))), "M")
    return section(
        "Centring",
        [equation(dot(ones, centred(_x)), 0), worked(ybar)],
        [
            Step(
                say(
                    "Take from each predictor its mean. That subtracts a multiple of the ones, and"
                    " leaves a column that is perpendicular to them."
                ),
                [equation(dot(ones, centred(_x)), 0)],
                [worked(mean(_x)), equation(centred(_x), value(centred(_x)))],
                focus=("X",),
            ),
            Step(
                say(
                    "No slope changes. The intercept becomes the prediction where every column is"
                    " at its mean, and that is {ybar}.",
                    ybar=ybar,
                ),
                [equation(times(over(1, n), T(ones), X, betahat), ybar)],
                _moved(M),
                focus=("yhat",),
            ),
        ],
        say("With centred columns the slopes stay, and the intercept is {ybar}.", ybar=ybar),
    )


@lru_cache(maxsize=8)
def _standardising(name: str, count: int) -> tuple[Step, ...]:
    def standardised(j: int) -> Expression:
        return times(entry(betahat, j), over(deviation(column(j)), deviation(y)))

    def working(j: int) -> Line:
        spreads = over(value(deviation(column(j))), value(deviation(y)))
        return equation(
            standardised(j), times(value(entry(betahat, j)), spreads), value(standardised(j))
        )

    r, u, v = correlation(_x, y), centred(_x), centred(y)
    squares = times(value(SquaredLength(u)), value(SquaredLength(v)))
    shown = range(1, min(count, _MOST_SHOWN + 1))
    scaled = [
        Step(
            say("Divide each centred column, and the centred response, by its standard deviation."),
            [equation(deviation(_x), deviation(_x).args[0])],
            [
                equation(
                    deviation(vector),
                    root(over(value(SquaredLength(centred(vector))), value(minus(n, 1)))),
                    value(deviation(vector)),
                )
                for vector in (_x, y)
            ],
            focus=("X", "y"),
        ),
        Step(
            say(
                "By the two rules for units, each slope is multiplied by its column's deviation and"
                " divided by the response's. It now has no units, and the intercept is 0."
            ),
            numbers=list(map(working, shown)),
            focus=("yhat",),
        ),
    ]
    cosine = Step(
        say(
            "The correlation of {name} with the response is the cosine of the angle between their"
            " centred columns. So it lies between −1 and 1, in any units.",
            name=name,
        ),
        [equation(r, r.args[0])],
        [equation(r, over(value(dot(u, v)), root(squares)), value(r))],
        focus=("X", "y"),
    )
    if count == 2:
        total, model = sums_of_squares(centred=True)
        r_squared = alias(over(model, total), power(Symbol("R"), 2))
        remark = say("With one predictor, the standardised slope is the correlation.")
        lines = [equation(standardised(1), r), equation(power(r, 2), r_squared)]
        checks = [equation(r_squared, power(value(r), 2), decimals(r_squared))]
    else:
        remark = say(
            "A standardised slope holds the other predictors fixed, and a correlation does not. So"
            " the two can differ, even in sign."
        )
        lines = []
        checks = [equation(standardised(1), value(standardised(1))), equation(r, value(r))]
    return (
        *section(
            "Standardising",
            [equation(standardised(1), value(standardised(1)))],
            scaled,
            say("The slope of {name}, with both variables in standard deviations.", name=name),
        ),
        *section(
            "The correlation",
            [equation(r, value(r))],
            [cosine, Step(remark, lines, checks, focus=("X", "y"))],
            remark,
        ),
    )
