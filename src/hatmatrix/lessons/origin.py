"""The sums of simple regression, and the line through the origin."""

from functools import cache

from hatmatrix.algebra import T, dot, entry, equation, inv, minus, over, power, then, times
from hatmatrix.algebra.nodes import alias, column_of, named, partial, total, value
from hatmatrix.algebra.symbols import H, X, beta, betahat, i, j, n, ones, y
from hatmatrix.lessons.calculus import polynomial
from hatmatrix.lessons.gradient import partial_derivative
from hatmatrix.lessons.phrases import SIZES, column, either, say, squares, worked, ybar
from hatmatrix.lessons.step import Finding, Step, section
from hatmatrix.notation import Course


class Sums:
    """The sums, when x is column `slope` of X. Each has the value of a matrix product."""

    def __init__(self, slope: int) -> None:
        self.vector = x = named(column_of(X, slope), "x")
        self.xi, self.yi = xi, yi = entry(x, i), entry(y, i)
        self.x = alias(dot(ones, x), total(xi))
        self.y = alias(dot(ones, y), total(yi))
        self.xx = alias(dot(x, x), total(power(xi, 2)))
        self.xx_over_j = alias(dot(x, x), total(power(entry(x, j), 2), j))
        self.xy = alias(dot(x, y), total(times(xi, yi)))
        self.xbar = named(over(self.x, n), "xbar")
        across, up = minus(x, times(self.xbar, ones)), minus(y, times(ybar, ones))
        self.Sxx, self.Sxy = named(dot(across, across), "S_x,x"), named(dot(across, up), "S_x,y")


@cache
def origin_steps(course: Course, place: int, alone: bool, constant: bool) -> tuple[Step, ...]:
    """x is column `place`. It may be X's only column, and may be all ones."""
    S = Sums(place)
    x = X if alone else column(place)
    solved = times(inv(times(T(x), x)), T(x), y)
    slope = entry(betahat, 0) if alone else named(entry(solved), "betahat_origin")
    hat = H if alone else times(x, inv(times(T(x), x)), T(x))
    reason = (
        "Set it to 0. That is the normal equation, and each product in it is a single sum."
        if alone
        else "Without the ones, only the column {x} is left, and each product is a single sum."
    )
    diagonal = equation(entry(hat, i, i), over(power(S.xi, 2), S.xx_over_j))
    steps = [
        *(_derivative(S) if alone else ()),
        Step(
            say(reason, x=x),
            [
                equation(times(T(x), x), S.xx),
                equation(times(T(x), y), S.xy),
                equation(slope, solved, over(S.xy, S.xx)),
            ],
            [worked(slope, over(value(S.xy), value(S.xx)))],
            finds=Finding.SOLUTION if alone else None,
            focus=("yhat",) if alone else ("X", "y"),
        ),
        Step(
            say(
                "With this one column, {entry} depends on how far {xi} is from 0.",
                entry=either(course, "leverage", "a diagonal entry of the projection matrix"),
                xi=S.xi,
            ),
            [diagonal],
            finds=Finding.HAT if alone else None,
            numbers=[
                worked(entry(hat, 0, 0), over(power(value(entry(S.vector, 0)), 2), value(S.xx)))
            ],
            focus=("X",),
        ),
    ]
    headline = [worked(slope, over(S.xy, S.xx)), diagonal]
    steps = [*section("One column" if constant else "Through the origin", headline, steps)]
    if constant:
        steps.append(
            Step(
                say(
                    "Here every {xi} is 1. So the answer is the mean, and all rows weigh the same.",
                    xi=S.xi,
                ),
                [equation(slope, over(S.y, n), ybar), equation(entry(H, i, i), over(1, n))],
                [worked(ybar, over(value(S.y), value(n)))],
                heading="The mean",
                headline=[equation(slope, ybar, value(ybar))],
                focus=("y", "yhat"),
            )
        )
    return tuple(steps)


def _derivative(S: Sums) -> tuple[Step, ...]:
    coefficient = entry(beta, 0)
    miss = minus(S.yi, times(coefficient, S.xi))
    return (
        Step(
            say(
                SIZES + " Here there is just one, which holds the {xi}.",
                xi=S.xi,
            ),
            [equation(squares, total(power(miss, 2)))],
            [then(squares, polynomial(1))],
            focus=("e",),
        ),
        Step(
            say("Differentiate, by the chain rule."),
            [equation(partial(squares, 0), times(-2, total(times(S.xi, miss))))],
            [then(partial(squares, 0), partial_derivative(0, 1))],
            focus=("e",),
        ),
    )
