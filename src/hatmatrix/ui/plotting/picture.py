"""A plot's content, as data."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from flint import fmpq

from hatmatrix.notation import decimal
from hatmatrix.plotdata.fitted_curve import tidy_step
from hatmatrix.plotdata.floats import Floats
from hatmatrix.ui.plotting.lettering import Caption, Label
from hatmatrix.ui.plotting.marks import Mark

_READABLE_NAME = 6


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    names: tuple[str, ...] = ()
    """For categories, which stand at 1, 2, 3, …"""

    whole: bool = False
    """Whether only whole numbers make sense along it."""

    @classmethod
    def around(cls, title: str, *values: Floats, previous: "Axis | None" = None) -> "Axis":
        """A tidy range for the values, skipping NaN. `previous` stays while it suits them."""
        lows, highs = (
            [float(pick.reduce(v)) for v in values if len(v)] for pick in (np.fmin, np.fmax)
        )
        low = min(filter(math.isfinite, lows), default=0.0)
        high = max(filter(math.isfinite, highs), default=1.0)
        if high - low <= 1e-12 * abs(high):
            low, high = low - max(1.0, abs(low) / 10), high + max(1.0, abs(high) / 10)
        span = high - low
        if previous and previous.title == title:
            inside = previous.low <= low - span / 50 and high + span / 50 <= previous.high
            if inside and span > 0.45 * previous.span:
                return previous
        low, high = (0 if 0 < low < span / 2.5 else low), (0 if -span / 2.5 < high < 0 else high)
        step = float(tidy_step(span / 10))
        return cls(
            title, (math.floor(low / step - 0.7)) * step, (math.ceil(high / step + 0.7)) * step
        )

    @property
    def span(self) -> float:
        return self.high - self.low

    def ticks(self, room: float, letter_width: float, upright: bool) -> list[tuple[float, str]]:
        """As many round values as can be read in `room` pixels."""
        if self.names:
            return self._named_ticks(room / self.span / letter_width)
        for count in (3.5, 2.4, 1.6, 1):
            step = tidy_step(self.span / count / (1.3 if room > 250 else 1))
            step = max(step, fmpq(self.whole))
            multiples = range(
                math.ceil(self.low / float(step)), math.floor(self.high / float(step)) + 1
            )
            ticks = [(float(step * k), _tick(step * k)) for k in multiples]
            needed = 3.5 if upright else 2 + max((len(text) for _, text in ticks), default=0)
            if needed * letter_width * len(ticks) < room:
                break
        return ticks

    def _named_ticks(self, letters: float) -> list[tuple[float, str]]:
        """`letters` is the room for each. Some are passed over, so that the rest can be read."""
        needed = 1 + min(_READABLE_NAME, max(map(len, self.names)))
        stride = math.ceil(needed / letters)
        most = int(stride * letters) - 1
        head, tail = (most - 1) // 2, most // 2
        return [
            (k + 1, name if len(name) <= most else f"{name[:head]}…{name[-tail:]}")
            for k, name in enumerate(self.names)
            if k % stride == 0
        ]


@dataclass(frozen=True)
class Picture:
    marks: Sequence[Mark] = ()
    x: Axis = field(default_factory=lambda: Axis("", 0, 1))
    y: Axis = field(default_factory=lambda: Axis("", 0, 1))
    labels: Sequence[Label] = ()
    header: Caption = field(default_factory=Caption)
    footer: Caption = field(default_factory=Caption)
    to_scale: bool = False
    """No axes are drawn, and a unit is as long across as it is up."""

    message: str = ""
    """Written across the middle."""

    @classmethod
    def saying(cls, message: str) -> "Picture":
        return cls(to_scale=True, message=message)

    @property
    def description(self) -> str:
        axes = "" if self.to_scale else f"{self.y.title} against {self.x.title}"
        return "\n".join(filter(None, [self.message, axes, str(self.header), str(self.footer)]))


def _tick(value: fmpq) -> str:
    return decimal(value, digits=12).bare
