"""Another response for a hand problem: of the same size and shape, and as tidy to solve for."""

import math
from collections.abc import Sequence

from flint import fmpq, fmpq_mat

from hatmatrix.homework.variants.arithmetic import CALCULATOR_WORK, PencilWork, denominator
from hatmatrix.homework.variants.cells import on_a_scale
from hatmatrix.homework.variants.lattice import Lattice
from hatmatrix.practice.dice import Dice

_WIDENING = (1, 2, 3, 5, 8)
_TRIES = 25


class Response:
    """The instructor's y, and what a variant of it must keep."""

    def __init__(
        self, cells: Sequence[str], original: PencilWork, is_linear: bool, is_system: bool
    ) -> None:
        """`is_linear` says that the column is y itself, and not the y of log y."""
        self._cells, self._is_system = cells, is_system
        self._scale, self._counts = on_a_scale(cells)
        known = [count for count in self._counts if count is not None] or [0]
        self._low, self._high = min(known), max(known)
        self._y = [known[0] if count is None else count for count in self._counts]
        self._fitted = [float(count) for count in self._y]
        self._beta: fmpq_mat | None = None
        self._is_perfect = False
        self._lattices: dict[tuple[int, bool], Lattice] = {}
        if is_linear and original.is_exact and None not in self._counts:
            y = _column(self._y)
            self._beta = original.solver * y * self._scale.step
            self._is_perfect = original.hat * y == y
            self._fitted = list(map(float, (original.hat * y).entries()))

    def draw(self, dice: Dice, layout: PencilWork, freedom: int) -> list[str] | None:
        """None if nothing suitable was found for this X."""
        room = max(3, (self._high - self._low) // 2) * _WIDENING[freedom]
        low, high = self._low - room, self._high + room
        if self._is_system and freedom:
            high = max(-self._low, self._high) + room // 2
            low = -high
        else:
            low = max(low, min(1, self._low)) if self._low >= 0 else low
            high = min(high, -1) if self._high < 0 else high
        for _ in range(_TRIES):
            y = self._lattice(layout, freedom).near(self._target(dice, low, high, freedom))
            if low <= min(y) and max(y) <= high and self._is_alike(y, layout):
                return [
                    cell if old is None else self._scale.write(new)
                    for cell, old, new in zip(self._cells, self._counts, y, strict=True)
                ]
        return None

    def _target(self, dice: Dice, low: int, high: int, freedom: int) -> list[float]:
        """The instructor's trend and scatter, each stretched, so an outlier stays one."""
        n = len(self._y)
        if self._is_system:
            return [float(count) for count in dice.rolls(n, low, high)]
        mean = math.fsum(self._fitted) / n
        errors = [y - fitted for y, fitted in zip(self._y, self._fitted, strict=True)]
        jitter = 1.5 + freedom + math.sqrt(math.fsum(e * e for e in errors) / n) / 2
        jitter += (self._high - self._low) / 10 if self._beta is None else 0
        centre = mean + _between(dice, low - self._low - 1, high - self._high + 1)
        trend, scatter = _between(dice, 0.5, 1.6 + freedom), _between(dice, 0.5, 1.4)
        return [
            centre + trend * (fitted - mean) + scatter * error + _between(dice, -jitter, jitter)
            for fitted, error in zip(self._fitted, errors, strict=True)
        ]

    def _lattice(self, layout: PencilWork, freedom: int) -> Lattice:
        key = (id(layout), freedom < 2)
        if key not in self._lattices:
            whole, zero = None, []
            if self._beta is not None:
                solver = layout.solver * self._scale.step
                most, natural = denominator(self._beta), denominator(solver)
                if most <= CALCULATOR_WORK:
                    whole = solver * max(k for k in range(1, most + 1) if natural % k == 0)
                beta = self._beta.entries()
                if freedom < 2 or not any(beta):
                    zero = [row for row, b in zip(solver.tolist(), beta, strict=True) if not b]
                for i, row in enumerate(layout.hat.tolist() if self._is_perfect else ()):
                    zero.append([entry - int(i == j) for j, entry in enumerate(row)])
            self._lattices[key] = Lattice(len(self._y), whole, fmpq_mat(zero) if zero else None)
        return self._lattices[key]

    def _is_alike(self, counts: list[int], layout: PencilWork) -> bool:
        """No easier by luck, and with slopes of the signs that the question may speak of."""
        if len(set(counts)) == 1 and self._low != self._high:
            return False
        if self._beta is None:
            return True
        y = _column(counts)
        pairs = list(zip((layout.solver * y).entries(), self._beta.entries(), strict=True))
        slopes = [] if self._is_system else pairs[1 if layout.fit.leading_ones else 0 :]
        return (
            (layout.hat * y == y) == self._is_perfect
            and all(new or not old for new, old in pairs)
            and all(new * old >= 0 for new, old in slopes)
        )


def _column(counts: Sequence[int]) -> fmpq_mat:
    return fmpq_mat([[fmpq(count)] for count in counts])


def _between(dice: Dice, low: float, high: float) -> float:
    return low + (high - low) * dice.roll(0, 1000) / 1000
