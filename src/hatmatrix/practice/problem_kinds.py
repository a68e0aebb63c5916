"""The kinds of problem: what each says, and how its columns are drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hatmatrix.practice.dice import Dice
from hatmatrix.practice.wording import CourseTemplate


@dataclass(frozen=True)
class Layout:
    """The columns of one problem."""

    table: dict[str, Sequence[object]]
    """The predictors, as a statistics student is given them."""

    basis: list[list[int]]
    """The independent columns of X."""

    dependent: Sequence[list[int]] = ()
    """Its other columns."""


@dataclass(frozen=True)
class ProblemKind:
    """A family of problems with one model."""

    title: CourseTemplate
    setting: CourseTemplate
    formula: str
    """A template, like the wordings."""

    rows: tuple[int, int]
    layout: Callable[[Dice, int], Layout | None]
    """One try at the predictors for so many rows."""


def _xs(dice: Dice, n: int, lowest: int, highest: int, span: int) -> list[int]:
    start = dice.roll(lowest, highest)
    return sorted(dice.rolls(n, start, start + span))


def _line(dice: Dice, n: int) -> Layout | None:
    x = _xs(dice, n, -3, 2, 6)
    return Layout({"x": x}, [[1] * n, x]) if len(set(x)) >= max(3, n - 2) else None


def _origin(dice: Dice, n: int) -> Layout | None:
    x = _xs(dice, n, -3, 1, 5)
    return Layout({"x": x}, [x]) if len(set(x)) >= 3 else None


def _parabola(dice: Dice, n: int) -> Layout | None:
    x = _xs(dice, n, -2, 0, 3)
    return Layout({"x": x}, [[1] * n, x, [v * v for v in x]])


def _two_predictors(dice: Dice, n: int) -> Layout | None:
    first, second = _xs(dice, n, -1, 0, 2), dice.rolls(n, -1, 2)
    return Layout({"x1": first, "x2": second}, [[1] * n, first, second])


def _bare_matrix(dice: Dice, n: int) -> Layout | None:
    first, second = dice.rolls(n, -1, 3), dice.rolls(n, -2, 2)
    varied = len(set(first)) > 1 and len(set(second)) > 1
    return Layout({"x1": first, "x2": second}, [first, second]) if varied else None


def _groups(dice: Dice, n: int) -> Layout | None:
    count = dice.roll(2, 3)
    group = sorted(dice.rolls(n, 0, count - 1))
    if min(map(group.count, range(count))) < 2:
        return None
    dummies = [[int(k == level) for k in group] for level in range(1, count)]
    return Layout({"group": ["ABC"[k] for k in group]}, [[1] * n, *dummies])


def _far_point(dice: Dice, n: int) -> Layout | None:
    near = _xs(dice, n - 1, -3, 1, 2)
    x = [*near, near[-1] + dice.roll(3, 7)]
    return Layout({"x": x}, [[1] * n, x]) if len(set(near)) > 1 else None


def _dependent(dice: Dice, n: int) -> Layout | None:
    x, shift, slope = _xs(dice, n, -2, 1, 4), dice.roll(-2, 3), dice.pick([-1, 1, 2])
    if len(set(x)) < 3 or (shift, slope) == (0, 1):
        return None
    other = [shift + slope * v for v in x]
    return Layout({"x1": x, "x2": other}, [[1] * n, x], [other])


_CLOSEST_LINE = "Fit a straight line to the points (t, b): the columns of A are 1 and t."

KINDS = {
    "line": ProblemKind(
        CourseTemplate("A straight line"),
        CourseTemplate("Fit a straight line, with an intercept.", _CLOSEST_LINE),
        "{y} ~ {x}",
        (3, 6),
        _line,
    ),
    "origin": ProblemKind(
        CourseTemplate("Through the origin", "Onto a line"),
        CourseTemplate(
            "Fit a line through the origin.", "Project b onto the line through A’s one column."
        ),
        "{y} ~ 0 + {x}",
        (3, 5),
        _origin,
    ),
    "parabola": ProblemKind(
        CourseTemplate("A parabola"),
        CourseTemplate("Fit a parabola: the columns of {X} are 1, {x} and {x}²."),
        "{y} ~ {x} + I({x}^2)",
        (4, 5),
        _parabola,
    ),
    "two-predictors": ProblemKind(
        CourseTemplate("Two predictors", "Three columns"),
        CourseTemplate(
            "Fit {y} to {x}1 and {x}2, with an intercept.",
            "Project b onto the space that the three columns of A span.",
        ),
        "{y} ~ {x}1 + {x}2",
        (4, 5),
        _two_predictors,
    ),
    "matrix": ProblemKind(
        CourseTemplate("A bare matrix", "Onto a plane"),
        CourseTemplate(
            "{X} has just the columns {x}1 and {x}2. Find the combination of them that is closest "
            "to {y}.",
            "Ax = b has no solution, so look for the combination of A’s columns that is closest "
            "to b.",
        ),
        "{y} ~ 0 + {x}1 + {x}2",
        (3, 4),
        _bare_matrix,
    ),
    "groups": ProblemKind(
        CourseTemplate("Groups", "Zeros and ones"),
        CourseTemplate(
            "Compare the groups: {X} has a column of ones, and a 0/1 column for each group but A.",
            "Project b onto the columns of A, which hold only zeros and ones.",
        ),
        "{y} ~ group",
        (5, 6),
        _groups,
    ),
    "leverage": ProblemKind(
        CourseTemplate("A high-leverage point", "One far point"),
        CourseTemplate(
            "Fit a straight line, with an intercept. One point lies far from the others.",
            f"{_CLOSEST_LINE} One point lies far from the others.",
        ),
        "{y} ~ {x}",
        (4, 5),
        _far_point,
    ),
    "dependent": ProblemKind(
        CourseTemplate("Dependent columns"),
        CourseTemplate(
            "Fit {y} to {x}1 and {x}2, with an intercept. If there is no inverse, say so, and give "
            "any one solution of the normal equations.",
            "Project b onto the columns of A. If there is no inverse, say so, and give any one "
            "solution of the normal equations.",
        ),
        "{y} ~ {x}1 + {x}2",
        (3, 5),
        _dependent,
    ),
}
