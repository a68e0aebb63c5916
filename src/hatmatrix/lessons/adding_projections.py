"""The projections onto single columns, which add up only if the columns are perpendicular."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from sympy import Symbol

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
    then,
    times,
)
from hatmatrix.algebra.nodes import (
    function_of,
    tidy,
    value,
)
from hatmatrix.algebra.symbols import H, betahat, y, yhat
from hatmatrix.lessons.phrases import (
    XtX,
    column,
    say,
    worked,
)
from hatmatrix.lessons.step import Finding, Step, section


def line_weight(j: int) -> Expression:
    return over(dot(column(j), y), dot(column(j), column(j)))


def line_projection(j: int) -> Expression:
    return function_of(times(line_weight(j), column(j)), Symbol("proj"), y, column(j))


def line_matrix(j: int) -> Expression:
    a = column(j)
    return function_of(times(over(1, dot(a, a)), a, T(a)), Symbol("proj"), a)


def _sum(places: Sequence[int]) -> Expression:
    return plus(*map(line_projection, places))


def _sum_in_numbers(places: Sequence[int]) -> list[Line]:
    parts = (times(value(line_weight(j)), value(column(j))) for j in places)
    ratios = (over(value(dot(column(j), y)), value(dot(column(j), column(j)))) for j in places)
    return [
        *(
            equation(line_weight(j), r, value(line_weight(j)))
            for j, r in zip(places, ratios, strict=True)
        ),
        equation(_sum(places), tidy(plus(*parts)), value(_sum(places))),
    ]


def _left_over(j: int, places: Sequence[int]) -> Line:
    """A column times what the sum of the projections leaves of y."""
    a = column(j)
    others = (negative(times(line_weight(k), dot(a, column(k)))) for k in places if k != j)
    return equation(dot(a, minus(y, *map(line_projection, places))), plus(*others))


@lru_cache(maxsize=8)
def adding_steps(places: tuple[int, ...], short: bool) -> tuple[Step, ...]:
    total = equation(yhat, _sum(places))
    matrices = equation(H, plus(*map(line_matrix, places)))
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
            [total, *(equation(entry(betahat, j), line_weight(j)) for j in places[:3])],
            [*_sum_in_numbers(places), worked(betahat)],
            focus=("yhat",),
            finds=Finding.SOLUTION,
        ),
        Step(
            say("The matrices of rank one add up in the same way."),
            [matrices],
            [then(H, plus(*(value(line_matrix(j)) for j in places)), value(H))]
            if short and len(places) < 4
            else [equation(H, value(H))],
            focus=("X",),
            finds=Finding.HAT,
        ),
    )
    headline = [total, *([equation(yhat, value(yhat))] if short else []), matrices]
    return section("Orthogonal columns: the projections add", headline, steps)


@lru_cache(maxsize=8)
def overlapping_steps(
    places: tuple[int, ...], pair: tuple[int, int], missed: int | None
) -> tuple[Step, ...]:
    a, other = map(column, pair)
    tested = pair[0] if missed is None else missed
    product, left_over = dot(a, other), _left_over(tested, places)
    differ = chain(H, "≠", plus(*map(line_matrix, places)))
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
                "Projections add for every {y} only when the columns are perpendicular. Otherwise,"
                " solve the normal equations, or first make the columns perpendicular by"
                " Gram–Schmidt."
            ),
            [differ],
            focus=("X",),
        ),
    )
    remark = say("They add for every {y} only when the columns are perpendicular to each other.")
    headline = [equation(product, value(product)), differ]
    return section("Why these projections do not add", headline, steps, remark)
