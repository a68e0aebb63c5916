"""Small whole numbers, built so that the working comes out in whole numbers too."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import gcd
from operator import mul
from typing import NamedTuple, TypeVar

from flint import fmpq_mat, fmpz_mat

from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Column, Layout, ProblemData
from hatmatrix.practice.stories import Story, Trend, line_story, story_for

_T = TypeVar("_T")

KIND_SPREADS = (10, 16, 20, 40)
"""Values of Sxx that divide out in a few decimals."""


class WholeData(NamedTuple):
    """Data whose least squares coefficients and residuals are whole numbers."""

    data: ProblemData
    coefficients: list[int]
    residuals: list[int]
    story: Story | None = None

    @property
    def sse(self) -> int:
        return dot(self.residuals, self.residuals)


def until(attempt: Callable[[], _T | None]) -> _T:
    """The first try that gives something."""
    while (found := attempt()) is None:
        pass
    return found


def dot(u: Column, v: Column) -> int:
    return sum(map(mul, u, v))


def combination(columns: Sequence[Column], coefficients: Column) -> list[int]:
    return [dot(row, coefficients) for row in zip(*columns, strict=True)]


def primitive(vector: Column) -> list[int]:
    """Without the entries' common factor."""
    common = gcd(*vector) or 1
    return [value // common for value in vector]


def gram_determinant(columns: Sequence[Column]) -> int:
    return int(fmpz_mat([[dot(u, v) for v in columns] for u in columns]).det())


def are_slanted(columns: Sequence[Column]) -> bool:
    """Whether no two are at right angles, so that no shortcut works."""
    return all(dot(u, v) for u, v in combinations(columns, 2))


def vector(dice: Dice, n: int, low: int, high: int) -> list[int]:
    """With entries that vary, and at most one zero in three."""
    while True:
        entries = dice.rolls(n, low, high)
        if len(set(entries)) > 1 and 3 * entries.count(0) <= max(n, 3):
            return entries


def slanted_columns(dice: Dice, n: int, count: int, least: int, most: int) -> list[list[int]]:
    """With det(XᵀX) from `least` to `most`."""
    while True:
        columns = [vector(dice, n, -1 if j != 1 else -2, 2) for j in range(count)]
        if least <= gram_determinant(columns) <= most and are_slanted(columns):
            return columns


def perpendicular(dice: Dice, columns: Sequence[Column], largest: int) -> list[int] | None:
    """A vector at right angles to the columns, most of whose entries are not 0, if one is found."""
    reduced, rank = fmpq_mat([list(column) for column in columns]).rref()
    numerators, denominator = reduced.numer_denom()
    rows = [list(map(int, row)) for row in numerators.tolist()[:rank]]
    pivots = [row.index(int(denominator)) for row in rows]
    n = len(columns[0])
    for _ in range(12):
        free = [0 if i in pivots else dice.roll(-largest, largest) for i in range(n)]
        found = [value * int(denominator) for value in free]
        for pivot, row in zip(pivots, rows, strict=True):
            found[pivot] = -dot(row, free)
        common = gcd(*found, int(denominator))
        found = [value // common for value in found]
        if max(map(abs, found)) <= largest and 2 * found.count(0) < n:
            return found
    return None


def sample_on(
    dice: Dice, layout: Layout, largest: int = 3, weights: Column = ()
) -> WholeData | None:
    """A response for these columns, from −12 to 15, with coefficients that differ and are not 0."""
    columns = layout.columns
    weighted = [list(map(mul, column, weights)) for column in columns] if weights else columns
    residuals = perpendicular(dice, weighted, largest)
    for _ in range(8 if residuals else 0):
        coefficients = [dice.roll(-3, 5), *dice.rolls(len(columns) - 1, -3, 3)]
        y = combination([*columns, residuals or ()], [*coefficients, 1])
        if len({0, *coefficients}) > len(columns) and -12 <= min(y) < max(y) <= 15:
            return WholeData(ProblemData(layout, y, weights), coefficients, residuals or [])
    return None


def matrix_sample(dice: Dice, n: int, count: int, least: int = 3, most: int = 30) -> WholeData:
    """A bare matrix whose columns are not at right angles, and a y that is outside their span."""
    return until(
        lambda: sample_on(dice, Layout.matrix(*slanted_columns(dice, n, count, least, most)))
    )


def small_line(dice: Dice, n: int, weights: Column = ()) -> WholeData:
    """A straight line on the smallest numbers, for working in matrices."""

    def attempt() -> WholeData | None:
        start = dice.roll(-2, 1)
        x = sorted(dice.rolls(n, start, start + 4))
        layout = Layout.line(x)
        if len(set(x)) < max(3, n - 1) or not sum(x) or gram_determinant(layout.columns) > 40:
            return None
        sample = sample_on(dice, layout, weights=weights)
        return sample and sample._replace(story=line_story(dice, x, sample.data.response))

    return until(attempt)


@cache
def deviations(n: int, spreads: tuple[int, ...], different: int) -> list[tuple[int, ...]]:
    """Every sorted x − x̄ in whole numbers with such an Sxx, and at least so many values."""
    widest = min(6, int(max(spreads) ** 0.5))
    heads = combinations_with_replacement(range(-widest, widest), n - 1)
    sets = ((*head, -sum(head)) for head in heads if -sum(head) >= head[-1])
    return [d for d in sets if dot(d, d) in spreads and len(set(d)) >= different]


def measured_line(dice: Dice, n: int, shapes: Sequence[Column] = ()) -> WholeData:
    """A line with a story, whose means are whole, and whose s² is in halves and above 1."""

    def attempt() -> WholeData | None:
        centred = dice.pick(shapes or deviations(n, KIND_SPREADS, 4))
        start = dice.roll(1, 2) - centred[0]
        x = [start + value for value in centred]
        layout, slope = Layout.line(x), dice.nonzero(3)
        level = dice.roll(5, 12) - min(slope * x[0], slope * x[-1])
        sample = _measured(dice, layout, [level, slope])
        story = sample and line_story(dice, x, sample.data.response)
        return sample._replace(story=story) if sample and story else None

    return until(attempt)


def measured_plane(dice: Dice) -> WholeData:
    """Six rows with a story. The second predictor's own line on the first is in whole numbers."""

    def attempt() -> WholeData | None:
        centred = dice.pick(deviations(6, (4, 6, 8, 10), 3))
        first = [value - centred[0] + 1 for value in centred]
        own = perpendicular(dice, Layout.line(first).columns, 2)
        if not own:
            return None
        tilted = combination([centred, own], [dice.nonzero(2), 1])
        second = [value - min(tilted) + 1 for value in tilted]
        layout = Layout.predictors(first, second)
        sample = _measured(dice, layout, [dice.roll(1, 6), *dice.shuffled([1, 2, 3])[:2]])
        story = sample and story_for(dice, Trend.RISES, [first, second], sample.data.response)
        return sample._replace(story=story) if sample and story else None

    return until(attempt)


def measured_groups(dice: Dice) -> WholeData:
    """Seven rows in three groups, with a story. The groups' means and the grand mean are whole."""

    def attempt() -> WholeData | None:
        layout = Layout.groups(sorted([0, 0, 1, 1, 2, 2, dice.roll(0, 2)]))
        shifts = dice.shuffled([k for k in range(-6, 9) if k])[:2]
        if sum(combination(layout.columns[1:], shifts)) % 7:
            return None
        sample = _measured(dice, layout, [dice.roll(9, 16), *shifts])
        story = sample and story_for(dice, Trend.RISES, [], sample.data.response)
        return sample._replace(story=story) if sample and story else None

    return until(attempt)


def _measured(dice: Dice, layout: Layout, coefficients: list[int]) -> WholeData | None:
    residuals = perpendicular(dice, layout.columns, 3)
    if not residuals or not all(coefficients):
        return None
    sse, df = dot(residuals, residuals), len(residuals) - len(coefficients)
    y = combination([*layout.columns, residuals], [*coefficients, 1])
    is_kind = sse > df and not 2 * sse % df
    return WholeData(ProblemData(layout, y), coefficients, residuals) if is_kind else None
