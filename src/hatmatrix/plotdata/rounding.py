"""Round numbers, for ticks and for whatever the mouse sets."""

import math

from flint import fmpq

from hatmatrix.exact.rationals import Rational


def tidy_step(size: float) -> fmpq:
    """The largest of 1, 2, 5, 10, 20, … or 0.5, 0.2, 0.1, … that is at most `size`."""
    power = math.floor(math.log10(size) + 1e-9)
    leading = size / 10.0**power + 1e-9
    return fmpq(10) ** power * (5 if leading >= 5 else 2 if leading >= 2 else 1)


def snapped(value: Rational, step: fmpq) -> fmpq:
    """The nearest multiple of `step`."""
    return (value / step + fmpq(1, 2)).floor() * step
