"""Projection onto the line through one column, and when such projections simply add."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from sympy import Symbol, Trace

from hatmatrix.algebra import (
    Expression,
    Line,
    T,
    chain,
    dot,
    entry,
    equation,
    minus,
    negative,
    over,
    plus,
    power,
    root,
    then,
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
    tidy,
    value,
)
from hatmatrix.algebra.symbols import H, betahat, y, yhat
from hatmatrix.lessons.basis import needs_a_column
from hatmatrix.lessons.phrases import (
    SIZES,
    XtX,
    column,
    elided_sum,
    is_short,
    measured,
    say,
    worked,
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
        _angle(first, lines.angle),
        *_nearest(first, alone, short),
    ]
    if alone:
        return opening
    if lines.slanted is None:
        return [*opening, *_adding(lines.places, short)]
    return [*opening, *_overlapping(lines.places, lines.slanted, lines.missed)]


def _weight(j: int) -> Expression:
    return over(dot(column(j), y), dot(column(j), column(j)))


def _projection(j: int) -> Expression:
    return function_of(times(_weight(j), column(j)), Symbol("proj"), y, column(j))


def _matrix(j: int) -> Expression:
    a = column(j)
    return function_of(times(over(1, dot(a, a)), a, T(a)), Symbol("proj"), a)


@lru_cache(maxsize=8)
def _dot_product(j: int, n: int, alone: bool) -> tuple[Step, ...]:
    a = column(j)

    def summed(right: Expression) -> Line:
        def term(row: int) -> Expression:
            return times(value(entry(a, row)), value(entry(right, row)))

        return equation(dot(a, right), elided_sum(n, term, dot(a, right), 6), value(dot(a, right)))

    start = "The multiples of {a}" if alone else "Start with {a} alone. Its multiples"
    return (
        Step(
            say(
                f"{SIZES} {start} form a line. For a dot product, multiply entry by entry, and"
                " add.",
                a=a,
            ),
            [equation(dot(a, y), dot(y, a))],
            [equation(a, value(a)), summed(y)],
            heading="The dot product and the angle",
            headline=[equation(dot(a, y), value(dot(a, y))), measured(a), measured(y)],
            focus=("X", "y"),
        ),
        Step(
            say("The dot product of a vector with itself is its squared length."),
            [equation(dot(a, a), SquaredLength(a))],
            [summed(a), measured(a), measured(y)],
            focus=("X", "y"),
        ),
    )


@lru_cache(maxsize=8)
def _angle(j: int, angle: str) -> Step:
    a = column(j)
    bound = chain(power(bracket(dot(a, y)), 2), "≤", times(SquaredLength(a), SquaredLength(y)))
    if not angle:
        reason = say("Here {y} is zero. It points nowhere, so it makes no angle with {a}.", a=a)
        return Step(reason, [bound], focus=("X", "y"), needs_y=True)
    ratio = over(dot(a, y), times(length(a), length(y)))
    theta = named(ratio, "θ_#", j, s.p)
    cosine = function_of(ratio, Symbol("cos"), theta)
    lengths = times(*(root(value(SquaredLength(vector))) for vector in (a, y)))
    return Step(
        say(
            "Divide by both lengths to get the cosine of the angle {theta} between them. It lies"
            " between −1 and 1, and is 0 for a right angle. Here the angle is {angle}.",
            theta=theta,
            angle=angle,
        ),
        [equation(cosine, ratio), bound],
        [equation(cosine, over(value(dot(a, y)), lengths), decimals(ratio))],
        focus=("X", "y"),
        needs_y=True,
    )


@lru_cache(maxsize=8)
def _nearest(j: int, alone: bool, short: bool) -> tuple[Step, ...]:
    """With one line, the projection and its matrix are those of the whole problem."""
    a, weight, c = column(j), _weight(j), named(entry(s.c), "α")
    p, P = (yhat, H) if alone else (_projection(j), _matrix(j))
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


def _sum(places: Sequence[int]) -> Expression:
    return plus(*map(_projection, places))


def _sum_in_numbers(places: Sequence[int]) -> list[Line]:
    parts = (times(value(_weight(j)), value(column(j))) for j in places)
    ratios = (over(value(dot(column(j), y)), value(dot(column(j), column(j)))) for j in places)
    return [
        *(equation(_weight(j), r, value(_weight(j))) for j, r in zip(places, ratios, strict=True)),
        equation(_sum(places), tidy(plus(*parts)), value(_sum(places))),
    ]


def _left_over(j: int, places: Sequence[int]) -> Line:
    """A column times what the sum of the projections leaves of y."""
    a = column(j)
    others = (negative(times(_weight(k), dot(a, column(k)))) for k in places if k != j)
    return equation(dot(a, minus(y, *map(_projection, places))), plus(*others))


@lru_cache(maxsize=8)
def _adding(places: tuple[int, ...], short: bool) -> tuple[Step, ...]:
    total = equation(yhat, _sum(places))
    matrices = equation(H, plus(*map(_matrix, places)))
    right_angles = [equation(dot(*map(column, pair)), 0) for pair in combinations(places, 2)]
    steps = (
        Step(
            say("Here the columns are perpendicular to each other, so {XtX} is diagonal."),
            right_angles[:3],
            [equation(XtX, value(XtX))],
            focus=("X",),
        ),
        Step(
            say(
                "Take all the separate projections away from {y}. A column meets only its own, so"
                " what is left is perpendicular to every column."
            ),
            [equation(_left_over(places[0], places).sides[0], 0)],
            focus=("y", "e"),
        ),
        Step(
            say("So their sum is the projection onto {col}, and each unknown is found by itself."),
            [total, *(equation(entry(betahat, j), _weight(j)) for j in places[:3])],
            [*_sum_in_numbers(places), worked(betahat)],
            focus=("yhat",),
            finds=Finding.SOLUTION,
        ),
        Step(
            say("The matrices of rank one add up in the same way."),
            [matrices],
            [then(H, plus(*(value(_matrix(j)) for j in places)), value(H))]
            if short and len(places) < 4
            else [equation(H, value(H))],
            focus=("X",),
            finds=Finding.HAT,
        ),
    )
    headline = [total, *([equation(yhat, value(yhat))] if short else []), matrices]
    return section("Orthogonal columns: the projections add", headline, steps)


@lru_cache(maxsize=8)
def _overlapping(
    places: tuple[int, ...], pair: tuple[int, int], missed: int | None
) -> tuple[Step, ...]:
    a, other = map(column, pair)
    tested = pair[0] if missed is None else missed
    product, left_over = dot(a, other), _left_over(tested, places)
    differ = chain(H, "≠", plus(*map(_matrix, places)))
    outcome = (
        "For this particular {y} the extra terms come to 0, so the sum is {yhat} after all."
        if missed is None
        else "So the sum is not {yhat}, the projection onto {col}."
    )
    steps = (
        Step(
            say("Here {a} and {other} are not perpendicular.", a=a, other=other),
            numbers=[equation(product, value(product)), equation(XtX, value(XtX))],
            focus=("X",),
        ),
        Step(
            say(
                "Take all the separate projections away from {y}. What is left should be"
                " perpendicular to {a}, but the other projections have parts along {a} too.",
                a=column(tested),
            ),
            [left_over],
            [equation(left_over.sides[0], value(left_over.sides[0]))],
            focus=("y", "e"),
        ),
        Step(
            say(outcome),
            numbers=[*_sum_in_numbers(places), equation(yhat, value(yhat))],
            focus=("yhat",),
            finds=Finding.SOLUTION,
            needs_y=True,
        ),
        Step(
            say(
                "Projections add only when the columns are perpendicular. Otherwise, solve the"
                " normal equations, or first make the columns perpendicular by Gram–Schmidt."
            ),
            [differ],
            focus=("X",),
        ),
    )
    remark = say("They add only when the columns are perpendicular to each other.")
    headline = [equation(product, value(product)), differ]
    return section("Why these projections do not add", headline, steps, remark)
