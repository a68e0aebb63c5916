"""One direction of a plot: what it measures, how far it runs, and its ticks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from flint import fmpq

from hatmatrix.notation import decimal, plain_text
from hatmatrix.notation.alike import grouped
from hatmatrix.plotdata.date_ticks import date_ticks
from hatmatrix.plotdata.floats import Floats, Scale
from hatmatrix.plotdata.rounding import tidy_step
from hatmatrix.syntax.column_types import CellFormat, ColumnType

Tick = tuple[float, str]

_READABLE_NAME = 6
_FARTHEST = 1e100
"""No axis reaches for a value beyond this. The scale has brought the data far inside it."""


@dataclass(frozen=True)
class Axis:
    """A range of plotted values, and their meaning."""

    name: str = ""
    low: float = 0
    high: float = 1
    scale: Scale = field(default_factory=Scale)
    content: tuple[float, float] | None = field(default=None, compare=False)
    """The least and the greatest value that it was made to hold."""

    categories: tuple[str, ...] = ()
    """They stand at 1, 2, 3, …"""

    rows: Sequence[int] = field(default=(), hash=False)
    """A matrix's rows, as the table counts them from 0. They stand at ±1, ±2, ±3, …"""

    whole: bool = False
    """Whether only whole numbers make sense along it."""

    cells: CellFormat = field(default_factory=CellFormat)
    """Whether its values stand for dates, times or truths, and their unit."""

    @classmethod
    def around(cls, name: str, *values: Floats, scale: Scale | None = None) -> "Axis":
        """A tidy range for the values, skipping NaN."""
        extremes = [end for each in values for end in _extremes(each)] or [0.0, 1.0]
        low, high = min(extremes), max(extremes)
        if high - low <= 1e-12 * abs(high):
            low, high = low - max(1.0, abs(low) / 10), high + max(1.0, abs(high) / 10)
        span, content = high - low, (low, high)
        low, high = (0 if 0 < low < span / 2.5 else low), (0 if -span / 2.5 < high < 0 else high)
        step = float(tidy_step(span / 10))
        ends = math.floor(low / step - 0.7) * step, math.ceil(high / step + 0.7) * step
        return cls(name, *ends, scale or Scale(), content)

    @property
    def title(self) -> str:
        name = f"{self.name} ({self.cells.unit})" if self.cells.unit else self.name
        return self.scale.title(name) if self.cells.type is ColumnType.NUMBER else name

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def step(self) -> fmpq:
        """What a value that is set by hand moves by, in the data's own units."""
        step = tidy_step(self.span / 14) * self.scale.unit
        return max(step, fmpq(1)) if self.whole else step

    def cell(self, value: fmpq) -> str:
        """A value as it is typed in this axis's column."""
        return self.cells.write(value) or plain_text(value)

    def between(self, low: float, high: float) -> "Axis":
        return replace(self, low=low, high=high)

    def suits(self, other: "Axis") -> bool:
        """Whether this range could stay, after an edit that would call for `other`."""
        if not other.content or (self.name, self.scale) != (other.name, other.scale):
            return False
        low, high = other.content
        margin = (high - low) / 50
        inside = self.low <= low - margin and high + margin <= self.high
        return inside and high - low > 0.45 * self.span

    def ticks(self, room: float, letter_width: float, upright: bool) -> list[Tick]:
        """As many round values as can be read in `room` pixels."""
        if self.categories:
            return self._named_ticks(room / self.span / letter_width)
        if self.cells.type is ColumnType.DATE:
            return self._dated_ticks(room / letter_width * (2 if upright else 1))
        ticks: list[Tick] = []
        for count in (3.5, 2.4, 1.6, 1):
            step = max(tidy_step(self.span / count / (1.3 if room > 250 else 1)), fmpq(self.whole))
            coarser = self.ticks_every(step)
            # One number alone gives no scale, so some of a finer set are passed over instead.
            if ticks and len(coarser) < 2:
                return [ticks[0], ticks[-1]] if len(ticks) > 2 else ticks[:1]
            ticks, widest = coarser, max((len(text) for _, text in coarser), default=0)
            if (2.6 if upright else 1.5 + widest) * letter_width < room * float(step) / self.span:
                break
        return ticks

    def ticks_every(self, step: fmpq) -> list[Tick]:
        first, last = math.ceil(self.low / float(step)), math.floor(self.high / float(step))
        values = [step * k for k in range(first, last + 1)]
        if self.rows:
            counts = [(float(value), abs(int(value))) for value in values]
            return [(at, str(self.rows[k - 1] + 1)) for at, k in counts if 0 < k <= len(self.rows)]
        if self.cells.type is ColumnType.LOGICAL:
            values = [value for value in values if value in (0, 1)]
        texts = (
            self.cells.write(self.scale.value(v)) or grouped(decimal(v, digits=12).bare)
            for v in values
        )
        return list(zip(map(float, values), texts, strict=True))

    def _dated_ticks(self, letters: float) -> list[Tick]:
        origin, unit = float(self.scale.origin), float(self.scale.unit)
        ticks = date_ticks(origin + self.low * unit, origin + self.high * unit, letters)
        return [((day - origin) / unit, text) for day, text in ticks]

    def _named_ticks(self, letters: float) -> list[Tick]:
        """`letters` is the room for each. Some are passed over, so that the rest can be read."""
        needed = 1 + min(_READABLE_NAME, max(map(len, self.categories)))
        stride = math.ceil(needed / letters)
        most = int(stride * letters) - 1
        head, tail = (most - 1) // 2, most // 2
        return [
            (k + 1, name if len(name) <= most else f"{name[:head]}…{name[-tail:]}")
            for k, name in enumerate(self.categories)
            if k % stride == 0 and self.low <= k + 1 <= self.high
        ]


Axes = tuple[Axis, Axis]


def _extremes(values: Floats) -> list[float]:
    """The least and the greatest of those that an axis can reach, if there are any."""
    if not values.size:
        return []
    low, high = float(values.min()), float(values.max())
    if low > -_FARTHEST and high < _FARTHEST:
        return [low, high]
    return _extremes(values[np.abs(values) < _FARTHEST])
