"""Seeded problems whose every step comes out in small fractions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul
from random import Random
from typing import TypeVar

from flint import fmpq_mat

from hatmatrix.document import Document, Table
from hatmatrix.errors import UserError, quoted
from hatmatrix.notation import listed

MIXED = "mixed"
LARGEST_SEED = 999_999_999
LARGEST_BATCH = 5000
LARGEST_DENOMINATOR = 60

_T = TypeVar("_T")
_Columns = list[list[int]]


class Dice:
    """Built on `Random.random` alone, the one method that Python promises never to change."""

    def __init__(self, purpose: str, seed: int) -> None:
        self._random = Random(int.from_bytes(f"{purpose} {seed}".encode(), "big")).random

    def roll(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def rolls(self, count: int, low: int, high: int) -> list[int]:
        return [self.roll(low, high) for _ in range(count)]

    def pick(self, items: Sequence[_T]) -> _T:
        return items[self.roll(0, len(items) - 1)]


@dataclass(frozen=True)
class _Layout:
    table: dict[str, Sequence[object]]
    """The predictors, as the student is given them."""

    basis: _Columns
    """The independent columns of X."""


@dataclass(frozen=True)
class Kind:
    title: str
    task: str
    formula: str
    rows: tuple[int, int]
    layout: Callable[[Dice, int], _Layout | None]
    """One try at the predictors for so many rows."""


@dataclass(frozen=True)
class Problem:
    kind: str
    seed: int
    """With `kind`, this gives the same problem again by itself."""

    columns: dict[str, list[str]]

    @property
    def statement(self) -> str:
        return (
            f"{KINDS[self.kind].task} Find XᵀX, Xᵀy, the inverse of XᵀX, the coefficients, the "
            "fitted values, the residuals, their sum of squares, the hat matrix and the leverages."
        )

    @cached_property
    def document(self) -> Document:
        kind = KINDS[self.kind]
        title = f"{kind.title}, seed {self.seed}"
        table = Table.of(self.columns)
        return Document(table, kind.formula, title=title, note=self.statement, exercise=True)

    def to_json(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "seed": self.seed,
            "statement": self.statement,
            "columns": self.columns,
            "formula": KINDS[self.kind].formula,
        }


def _xs(dice: Dice, n: int, lowest: int, highest: int, span: int) -> list[int]:
    start = dice.roll(lowest, highest)
    return sorted(dice.rolls(n, start, start + span))


def _line(dice: Dice, n: int) -> _Layout | None:
    x = _xs(dice, n, -3, 2, 6)
    return _Layout({"x": x}, [[1] * n, x]) if len(set(x)) >= max(3, n - 2) else None


def _origin(dice: Dice, n: int) -> _Layout | None:
    x = _xs(dice, n, -3, 1, 5)
    return _Layout({"x": x}, [x]) if len(set(x)) >= 3 else None


def _parabola(dice: Dice, n: int) -> _Layout | None:
    x = _xs(dice, n, -2, 0, 3)
    return _Layout({"x": x}, [[1] * n, x, [v * v for v in x]])


def _two_predictors(dice: Dice, n: int) -> _Layout | None:
    first, second = _xs(dice, n, -1, 0, 2), dice.rolls(n, -1, 2)
    return _Layout({"x1": first, "x2": second}, [[1] * n, first, second])


def _bare_matrix(dice: Dice, n: int) -> _Layout | None:
    first, second = dice.rolls(n, -1, 3), dice.rolls(n, -2, 2)
    varied = len(set(first)) > 1 and len(set(second)) > 1
    return _Layout({"x1": first, "x2": second}, [first, second]) if varied else None


def _groups(dice: Dice, n: int) -> _Layout | None:
    count = dice.roll(2, 3)
    group = sorted(dice.rolls(n, 0, count - 1))
    if min(map(group.count, range(count))) < 2:
        return None
    dummies = [[int(k == level) for k in group] for level in range(1, count)]
    return _Layout({"group": ["ABC"[k] for k in group]}, [[1] * n, *dummies])


def _far_point(dice: Dice, n: int) -> _Layout | None:
    near = _xs(dice, n - 1, -3, 1, 2)
    x = [*near, near[-1] + dice.roll(3, 7)]
    return _Layout({"x": x}, [[1] * n, x]) if len(set(near)) > 1 else None


def _dependent(dice: Dice, n: int) -> _Layout | None:
    x, shift, slope = _xs(dice, n, -2, 1, 4), dice.roll(-2, 3), dice.pick([-1, 1, 2])
    if len(set(x)) < 3 or (shift, slope) == (0, 1):
        return None
    return _Layout({"x1": x, "x2": [shift + slope * v for v in x]}, [[1] * n, x])


KINDS = {
    "line": Kind(
        "A straight line", "Fit a straight line, with an intercept.", "y ~ x", (3, 6), _line
    ),
    "origin": Kind(
        "Through the origin", "Fit a line through the origin.", "y ~ 0 + x", (3, 5), _origin
    ),
    "parabola": Kind(
        "A parabola",
        "Fit a parabola: the columns of X are 1, x and x².",
        "y ~ x + I(x^2)",
        (4, 5),
        _parabola,
    ),
    "two-predictors": Kind(
        "Two predictors",
        "Fit y to x1 and x2, with an intercept.",
        "y ~ x1 + x2",
        (4, 5),
        _two_predictors,
    ),
    "matrix": Kind(
        "A bare matrix",
        "X has just the columns x1 and x2. Find the combination of them that is closest to y.",
        "y ~ 0 + x1 + x2",
        (3, 4),
        _bare_matrix,
    ),
    "groups": Kind(
        "Groups",
        "Compare the groups: X has a column of ones, and a 0/1 column for each group but A.",
        "y ~ group",
        (5, 6),
        _groups,
    ),
    "leverage": Kind(
        "A high-leverage point",
        "Fit a straight line, with an intercept. One point lies far from the others.",
        "y ~ x",
        (4, 5),
        _far_point,
    ),
    "dependent": Kind(
        "Dependent columns",
        "Fit y to x1 and x2, with an intercept. If there is no inverse, say so, and give any one "
        "solution of the normal equations.",
        "y ~ x1 + x2",
        (3, 5),
        _dependent,
    ),
}


def make_problem(kind: str, seed: int) -> Problem:
    if kind != MIXED and kind not in KINDS:
        kinds = listed([*KINDS, MIXED], most=len(KINDS) + 1)
        raise UserError(f"There is no kind of problem called {quoted(kind)}. There are {kinds}.")
    if not 0 <= seed <= LARGEST_SEED:
        raise UserError(f"A seed is a whole number from 0 to {LARGEST_SEED:,}.")
    if kind == MIXED:
        kind = Dice(MIXED, seed).pick(list(KINDS))
    dice = Dice(kind, seed)
    while True:
        n = dice.roll(*KINDS[kind].rows)
        # Clean layouts are rarer with more rows, so each size gets several tries.
        for _ in range(30):
            layout = KINDS[kind].layout(dice, n)
            if layout and (y := _clean_response(dice, layout.basis)):
                columns = {**layout.table, "y": y}
                return Problem(kind, seed, {k: list(map(str, v)) for k, v in columns.items()})


def generate(kind: str, seed: int, count: int) -> list[Problem]:
    """Problems that all differ. The first has `seed` itself, and the rest draw their own."""
    if not 1 <= count <= LARGEST_BATCH:
        raise UserError(f"The count must be from 1 to {LARGEST_BATCH:,}.")
    seeds = Dice("batch", seed)
    problems: dict[object, Problem] = {}
    for _ in range(20 * count):
        problem = make_problem(kind, seed)
        rows = tuple(sorted(zip(*problem.columns.values(), strict=True)))
        problems.setdefault((KINDS[problem.kind].formula, rows), problem)
        if len(problems) == count:
            return list(problems.values())
        seed = seeds.roll(1, 999_999)
    raise UserError(f"Only {len(problems):,} different problems of this kind could be found.")


def _clean_response(dice: Dice, basis: _Columns) -> list[int] | None:
    """Small whole numbers near col(X), but not in it, whose coefficients are in halves."""
    Xt = fmpq_mat(basis)
    gram = Xt * Xt.transpose()
    if not gram.det():
        return None
    solver = gram.inv() * Xt
    if max(m.numer_denom()[1] for m in (gram.inv(), Xt.transpose() * solver)) > LARGEST_DENOMINATOR:
        return None
    numerators, denominator = (solver * 2).numer_denom()
    weights, divisor = [list(map(int, row)) for row in numerators.tolist()], int(denominator)
    rows = list(zip(*basis, strict=True))
    for _ in range(40):
        aim = [dice.roll(0, 9), *dice.rolls(len(basis) - 1, -4, 5)]
        y = [sum(map(mul, row, aim)) // 2 + dice.roll(-2, 2) for row in rows]
        scaled = [sum(map(mul, line, y)) for line in weights]
        if min(y) < -6 or max(y) > 12 or any(value % divisor for value in scaled):
            continue
        halves = [value // divisor for value in scaled]
        if all(halves) and [sum(map(mul, row, halves)) for row in rows] != [2 * v for v in y]:
            return y
    return None
