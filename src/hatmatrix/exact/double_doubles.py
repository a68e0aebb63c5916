"""Arrays of numbers to about 31 digits, each the sum of two doubles, by Dekker's method.

That is enough for the first of the two to be the double nearest to the true value.
"""

import math
from collections.abc import Iterable

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from hatmatrix.exact.doubles import Floats
from hatmatrix.exact.limbs import BITS
from hatmatrix.exact.runs import Scaled, in_limbs

_SPLITTER = 2.0**27 + 1
_LIMBS_IN_A_DOUBLE = 3


class DoubleDoubles:
    """high + low. The sizes must stay between about 1e-290 and 1e290, or be 0."""

    def __init__(self, high: Floats, low: Floats) -> None:
        self.high, self.low = high, low

    @classmethod
    def constant(cls, value: fmpq | int) -> "DoubleDoubles":
        high = float(value)
        return cls(np.array([high]), np.array([float(value - fmpq(*high.as_integer_ratio()))]))

    @classmethod
    def of(cls, runs: Iterable[Scaled], factor: fmpq) -> "DoubleDoubles":
        """The entries of all the runs, times `factor`."""
        parts = [_converted(run, factor) for run in runs]
        return cls(np.concatenate([p.high for p in parts]), np.concatenate([p.low for p in parts]))

    def __rsub__(self, other: int) -> "DoubleDoubles":
        high, low = _sum(np.array([float(other)]), -self.high)
        return _tidied(high, low - self.low)

    def __mul__(self, other: "DoubleDoubles | int") -> "DoubleDoubles":
        other = DoubleDoubles.constant(other) if isinstance(other, int) else other
        high, low = _product(self.high, other.high)
        return _tidied(high, low + (self.high * other.low + self.low * other.high))

    def __truediv__(self, other: "DoubleDoubles | int") -> "DoubleDoubles":
        other = DoubleDoubles.constant(other) if isinstance(other, int) else other
        rough = self.high / other.high
        high, low = _product(rough, other.high)
        return _tidied(rough, (self.high - high - low + self.low - rough * other.low) / other.high)

    def __pow__(self, exponent: int) -> "DoubleDoubles":
        if exponent < 2:
            return self if exponent else DoubleDoubles.constant(1)
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def sqrt(self) -> "DoubleDoubles":
        rough = np.sqrt(self.high)
        high, low = _product(rough, rough)
        return _tidied(rough, (self.high - high - low + self.low) / np.where(rough, 2 * rough, 1))

    def total(self, where: NDArray[np.bool_]) -> fmpq:
        """The sum of those entries at which `where` is true."""
        terms = self.high[where].tolist()
        high = math.fsum(terms)
        low = math.fsum([*terms, -high, float(self.low[where].sum())])
        return fmpq(*high.as_integer_ratio()) + fmpq(*low.as_integer_ratio())


def _converted(run: Scaled, factor: fmpq) -> DoubleDoubles:
    """From the highest limbs down, so that whatever cancels among them does so exactly."""
    lines, scale = in_limbs(run[0]).lines, factor / run[1]
    shift = scale.p.bit_length() - scale.q.bit_length()
    high, low = np.zeros((2, lines.shape[1]))
    for k in reversed(range(0, len(lines), _LIMBS_IN_A_DOUBLE)):
        part = lines[k : k + _LIMBS_IN_A_DOUBLE]
        term = np.ldexp(2.0 ** (BITS * np.arange(len(part))) @ part, BITS * k + shift)
        high, error = _sum(high, term)
        low += error
    return _tidied(high, low) * DoubleDoubles.constant(scale / fmpq(2) ** shift)


def _tidied(high: Floats, low: Floats) -> DoubleDoubles:
    total = high + low
    return DoubleDoubles(total, low - (total - high))


def _sum(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The rounded sum, and exactly what it lacks."""
    total = a + b
    taken = total - a
    return total, (a - (total - taken)) + (b - taken)


def _product(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The rounded product, and exactly what it lacks."""
    (a1, a2), (b1, b2), product = _halves(a), _halves(b), a * b
    return product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2


def _halves(a: Floats) -> tuple[Floats, Floats]:
    spread = _SPLITTER * a
    upper = spread - (spread - a)
    return upper, a - upper
