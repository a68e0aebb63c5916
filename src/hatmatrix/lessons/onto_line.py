"""Projection onto the line through one column, and when such projections simply add."""

from collections.abc import Sequence
from functools import lru_cache

from sympy import Symbol, Trace

from hatmatrix.algebra import (
    T,
    chain,
    dot,
    entry,
    equation,
    minus,
    over,
    power,
    root,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import (
    SquaredLength,
    bracket,
    decimals,
    function_of,
    length,
    named,
    value,
)
from hatmatrix.algebra.symbols import H, betahat, y, yhat
from hatmatrix.lessons.adding_projections import (
    adding_steps,
    line_matrix,
    line_projection,
    line_weight,
    overlapping_steps,
)
from hatmatrix.lessons.basis import needs_a_column
from hatmatrix.lessons.phrases import (
    SIZES,
    column,
    is_short,
    measured,
    say,
    worked_dot,
)
from hatmatrix.lessons.step import Finding, Obstacle, Step, section
from hatmatrix.regression import Fit
from hatmatrix.regression.lines import ColumnLines

MOST_COLUMNS = 8


def obstacle(fit: Fit) -> Obstacle | None:
    if fit.p <= MOST_COLUMNS:
        return needs_a_column(fit)
    return Obstacle(
        f"This lesson projects onto each column in turn, for at most {MOST_COLUMNS} columns."
        f" Here there are {fit.p}.",
        "orthogonal-columns",
    )


def steps(fit: Fit) -> Sequence[Step]:
    lines = ColumnLines(fit)
    first, alone, short = lines.places[0], len(lines.places) == 1, is_short(fit)
    opening = [
        *_dot_product(first, fit.n, alone),
        _angle(first, lines.angle, not fit.xty[first, 0]),
        *_nearest(first, alone, short),
    ]
    if alone:
        return opening
    if lines.slanted is None:
        return [*opening, *adding_steps(lines.places, short)]
    return [*opening, *overlapping_steps(lines.places, lines.slanted, lines.missed)]


@lru_cache(maxsize=8)
def _dot_product(j: int, n: int, alone: bool) -> tuple[Step, ...]:
    a = column(j)
    start = "The multiples of {a}" if alone else "Start with {a} alone. Its multiples"
    return (
        Step(
            say(
                f"{SIZES} {start} form a line. For a dot product, multiply entry by entry, and"
                " add.",
                a=a,
            ),
            [equation(dot(a, y), dot(y, a))],
            [equation(a, value(a)), worked_dot(a, y, n)],
            heading="The dot product and the angle",
            headline=[equation(dot(a, y), value(dot(a, y))), measured(a), measured(y)],
            focus=("X", "y"),
        ),
        Step(
            say("The dot product of a vector with itself is its squared length."),
            [equation(dot(a, a), SquaredLength(a))],
            [worked_dot(a, a, n), measured(a), measured(y)],
            focus=("X", "y"),
        ),
    )


@lru_cache(maxsize=8)
def _angle(j: int, angle: str, is_right: bool) -> Step:
    a = column(j)
    bound = chain(power(bracket(dot(a, y)), 2), "≤", times(SquaredLength(a), SquaredLength(y)))
    if not angle:
        reason = say("Here {y} is zero. It points nowhere, so it makes no angle with {a}.", a=a)
        return Step(reason, [bound], focus=("X", "y"), needs_y=True)
    ratio = over(dot(a, y), times(length(a), length(y)))
    theta = named(ratio, "θ_#", j, s.p)
    cosine = function_of(ratio, Symbol("cos"), theta)
    # Under one root, a cosine such as 1 or 3/5 comes out exactly.
    whole = over(dot(a, y), root(times(SquaredLength(a), SquaredLength(y))))
    lengths = times(*(root(value(SquaredLength(vector))) for vector in (a, y)))
    return Step(
        say(
            "Divide by both lengths to get the cosine of the angle {theta} between them. It lies"
            " between −1 and 1, and is 0 for a right angle. Here the angle is {angle}.",
            theta=theta,
            angle=angle,
        ),
        [equation(cosine, ratio), bound],
        [equation(cosine, over(value(dot(a, y)), lengths), 0 if is_right else decimals(whole))],
        focus=("X", "y"),
        needs_y=True,
    )


@lru_cache(maxsize=8)
def _nearest(j: int, alone: bool, short: bool) -> tuple[Step, ...]:
    """With one line, the projection and its matrix are those of the whole problem."""
    a, weight, c = column(j), line_weight(j), named(entry(s.c), "α")
    p, P = (yhat, H) if alone else (line_projection(j), line_matrix(j))
    error = s.e if alone else bracket(minus(y, p))
    unknown = [entry(betahat, j)] if alone else []
    ratio = over(value(dot(a, y)), value(dot(a, a)))
    formula = equation(p, times(weight, a))
    rank_one = equation(P, times(over(1, dot(a, a)), a, T(a)))
    point = (
        Step(
            say(
                "Each point of the line is {ca} for some number {c}. At the nearest one, what is"
                " left of {y} is perpendicular to {a}, so this must be 0.",
                ca=times(c, a),
                c=c,
                a=a,
            ),
            [equation(dot(a, minus(y, times(c, a))), minus(dot(a, y), times(c, dot(a, a))))],
            focus=("y", "yhat", "e"),
        ),
        Step(
            say("Solve for {c}. That multiple of {a} is the projection of {y}.", c=c, a=a),
            [*(equation(x, weight) for x in unknown), formula],
            [
                equation(weight, ratio, value(weight)),
                equation(p, times(value(weight), value(a)), value(p)),
            ],
            focus=("yhat",),
            finds=Finding.SOLUTION if alone else None,
        ),
        Step(
            say("What is left is perpendicular. Its length is the distance from {y} to the line."),
            [equation(dot(a, error), 0)],
            [
                equation(minus(y, p), minus(value(y), value(p)), value(error)),
                measured(s.e if alone else minus(y, p)),
            ],
            focus=("e",),
        ),
    )
    matrix = (
        Step(
            say(
                "Write the number after {a}, and regroup. A column times a row is a square matrix,"
                " and this one projects any {y} onto the line.",
                a=a,
            ),
            [equation(p, times(a, weight), times(P, y)), rank_one],
            [equation(P, times(over(1, value(dot(a, a))), value(a), value(T(a))), value(P))],
            focus=("X",),
            finds=Finding.HAT if alone else None,
        ),
        Step(
            say(
                "Each of its columns is a multiple of {a}, so its rank is 1. Projecting a second"
                " time changes nothing, and its diagonal adds up to 1.",
                a=a,
            ),
            [equation(times(P, P), P), equation(T(P), P), equation(Trace(P), 1)],
            focus=("X",),
        ),
    )
    found = [equation(weight, value(weight)), *([equation(p, value(p))] if short else [])]
    shown = [rank_one, *([equation(P, value(P))] if short else [])]
    return (
        *section("The nearest point of the line", [formula, *found], point),
        *section("A projection matrix of rank one", shown, matrix),
    )
