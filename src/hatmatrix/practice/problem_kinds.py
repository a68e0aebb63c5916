"""The kinds of nine-step problem: what each says, and how its columns are drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Column, Layout
from hatmatrix.practice.stories import Story, Trend, story_for
from hatmatrix.practice.wording import CourseTemplate

Teller = Callable[[Dice, Layout, Column, Column], Story | None]
"""Finds a story for a layout, a response, and numbers with the signs of the coefficients."""


@dataclass(frozen=True)
class ProblemKind:
    """A family of problems with one model."""

    title: CourseTemplate
    """In a list of the kinds."""

    setting: CourseTemplate
    rows: Sequence[int]
    layout: Callable[[Dice, int], Layout | None]
    """One try at the predictors for so many rows."""

    story: Teller | None = None
    is_of_points: bool = False
    """Whether linear algebra too speaks of points (t, b), and so can be told the story."""

    heading: CourseTemplate | None = None
    """Over a problem, where the title would give the answer away."""

    rank: int | None = None
    """How many of the first columns are independent, if not all."""

    edition: int = 1
    """The one since which its seeds have given the same numbers."""


def _xs(dice: Dice, n: int, lowest: int, highest: int, span: int) -> list[int]:
    start = dice.roll(lowest, highest)
    return sorted(dice.rolls(n, start, start + span))


def _line(dice: Dice, n: int) -> Layout | None:
    x = _xs(dice, n, -3, 2, 6)
    return Layout.line(x) if len(set(x)) >= max(3, n - 2) else None


def _origin(dice: Dice, n: int) -> Layout | None:
    x = _xs(dice, n, -3, 1, 5)
    return Layout.origin(x) if len(set(x)) >= 3 else None


def _parabola(dice: Dice, n: int) -> Layout:
    """Four different x, since a parabola passes through the mean of y at each of any three."""
    start = dice.roll(-3, 1) if n == 4 else dice.roll(-2, 0)
    x = [*range(start, start + 4), *dice.rolls(n - 4, start, start + 3)]
    return Layout.parabola(sorted(x))


def _two_predictors(dice: Dice, n: int) -> Layout | None:
    """No two rows are alike, and the predictors are correlated, so neither slope stands alone."""
    first, second = _xs(dice, n, -1, 0, 2), dice.rolls(n, -1, 2)
    points = set(zip(first, second, strict=True))
    correlated = n * sum(u * v for u, v in points) != sum(first) * sum(second)
    return Layout.predictors(first, second) if len(points) == n and correlated else None


def _bare_matrix(dice: Dice, n: int) -> Layout | None:
    first, second = dice.rolls(n, -1, 3), dice.rolls(n, -2, 2)
    return Layout.matrix(first, second) if len(set(first)) > 1 and len(set(second)) > 1 else None


def _groups(dice: Dice, n: int) -> Layout | None:
    count = dice.roll(2, 3)
    group = sorted(dice.rolls(n, 0, count - 1))
    return Layout.groups(group) if min(map(group.count, range(count))) >= 2 else None


def _far_point(dice: Dice, n: int) -> Layout | None:
    """The last row's leverage is above 0.8, which is at least twice the average."""
    near = _xs(dice, n - 1, -3, 2, 3)
    x = [*near, near[-1] + dice.roll(2, 6)]
    total, squares = sum(x), sum(v * v for v in x)
    is_high = 5 * (squares - 2 * total * x[-1] + n * x[-1] ** 2) > 4 * (n * squares - total**2)
    return Layout.line(x) if is_high and len(set(near)) > 1 else None


def _dependent(dice: Dice, n: int) -> Layout | None:
    x, shift, slope = _xs(dice, n, -2, 1, 4), dice.roll(-2, 3), dice.pick([-1, 1, 2])
    if len(set(x)) < 3 or (shift, slope) == (0, 1):
        return None
    return Layout.predictors(x, [shift + slope * v for v in x])


def _of_slopes(dice: Dice, layout: Layout, y: Column, signs: Column) -> Story | None:
    if min(signs[1:]) < 0 < max(signs[1:]):
        return None
    return story_for(dice, Trend.RISES if signs[1] > 0 else Trend.FALLS, layout.columns[1:], y)


def _of_proportion(dice: Dice, layout: Layout, y: Column, signs: Column) -> Story | None:
    return story_for(dice, Trend.PROPORTIONAL, layout.columns, y) if signs[0] > 0 else None


def _of_a_peak(dice: Dice, layout: Layout, y: Column, signs: Column) -> Story | None:
    return story_for(dice, Trend.PEAKS, layout.columns[1:2], y) if signs[2] < 0 else None


def _of_groups(dice: Dice, layout: Layout, y: Column, signs: Column) -> Story | None:
    return story_for(dice, Trend.RISES, [], y)


STRAIGHT_LINE = CourseTemplate(
    "Fit a straight line, with an intercept.",
    "Fit a straight line to the points (t, b): the columns of A are 1 and t.",
)
PARABOLA = CourseTemplate("Fit a parabola: the columns of {X} are 1, {x} and {x}².")
GROUPS = CourseTemplate(
    "Compare the groups: {X} has a column of ones, and a 0/1 column for each group but A.",
    "Project b onto the columns of A, which hold only zeros and ones.",
)
_LINE_TITLE = CourseTemplate("A straight line")
_THREE_COLUMNS = CourseTemplate("Two predictors", "Three columns")
_PERHAPS_DEPENDENT = CourseTemplate(
    "Fit {y} to {x}1 and {x}2, with an intercept. If there is no inverse, say so, and give "
    "any one solution of the normal equations.",
    "Project b onto the columns of A. If there is no inverse, say so, and give any one "
    "solution of the normal equations.",
)

KINDS = {
    "line": ProblemKind(_LINE_TITLE, STRAIGHT_LINE, (3, 4, 5, 6), _line, _of_slopes, True),
    "origin": ProblemKind(
        CourseTemplate("Through the origin", "Onto a line"),
        CourseTemplate(
            "Fit a line through the origin.", "Project b onto the line through A’s one column."
        ),
        (3, 4, 5),
        _origin,
        _of_proportion,
    ),
    "parabola": ProblemKind(
        CourseTemplate("A parabola"), PARABOLA, (4, 4, 6), _parabola, _of_a_peak, True, edition=2
    ),
    "two-predictors": ProblemKind(
        _THREE_COLUMNS, _PERHAPS_DEPENDENT, (4, 5), _two_predictors, _of_slopes, edition=2
    ),
    "matrix": ProblemKind(
        CourseTemplate("A bare matrix", "Onto a plane"),
        CourseTemplate(
            "{X} has just the columns {x}1 and {x}2. Find the combination of them that is closest "
            "to {y}.",
            "Ax = b has no solution, so look for the combination of A’s columns that is closest "
            "to b.",
        ),
        (3, 4),
        _bare_matrix,
    ),
    "groups": ProblemKind(
        CourseTemplate("Groups", "Zeros and ones"), GROUPS, (5, 6), _groups, _of_groups
    ),
    "leverage": ProblemKind(
        CourseTemplate("A high-leverage point", "One far point"),
        STRAIGHT_LINE,
        (5, 6),
        _far_point,
        _of_slopes,
        True,
        heading=_LINE_TITLE,
        edition=2,
    ),
    "dependent": ProblemKind(
        CourseTemplate("Dependent columns"),
        _PERHAPS_DEPENDENT,
        (3, 4, 5),
        _dependent,
        heading=_THREE_COLUMNS,
        rank=2,
    ),
}
