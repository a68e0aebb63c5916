"""Exact vectors as floats for plotting, right to 1e-11 of their range however they are scaled."""

import math
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from flint import fmpq, fmpq_mat
from numpy.typing import NDArray

from hatmatrix.exact import cores
from hatmatrix.exact.doubles import doubles
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational, nearly
from hatmatrix.exact.roots import root
from hatmatrix.notation import plain_text, superscript
from hatmatrix.regression.distributions import to_float
from hatmatrix.syntax.arithmetic import fraction

Floats = NDArray[np.float64]

_ACCURACY = 1e-11
_FEW_ROWS = 12
"""Up to this many, rounding each entry is quicker than bounding the error of floating point."""


@dataclass(frozen=True)
class Scale:
    """A value is plotted as (value − origin) / 10^power. For ordinary data both are 0."""

    origin: fmpq = field(default_factory=fmpq)
    power: int = 0

    @property
    def unit(self) -> fmpq:
        return fmpq(10) ** self.power

    def plotted(self, value: Rational) -> float:
        shifted = value - self.origin if self.origin else value
        return to_float(shifted / self.unit if self.power else shifted)

    def value(self, plotted: fmpq | float) -> fmpq:
        exact = fraction(plotted) if isinstance(plotted, float) else plotted
        return self.origin + exact * self.unit

    def title(self, name: str) -> str:
        """Such as "t − 1760000000"."""
        if self.origin:
            name = f"{name} {'−' if self.origin > 0 else '+'} {plain_text(abs(self.origin))}"
        if self.power:
            name = f"{name}, in units of 10{superscript(self.power)}"
        return name


def power_of_ten(size: Rational) -> int:
    """Roughly log₁₀ of a positive number of any size."""
    size = nearly(size)
    return round((size.p.bit_length() - size.q.bit_length()) * math.log10(2))


def scale_for(vector: Matrix) -> Scale:
    return scale_around(*_moments(vector))


def scale_around(mean: Rational, variance: Rational) -> Scale:
    if not variance and not mean:
        return Scale()
    spread = power_of_ten(variance or mean * mean) // 2
    origin = fmpq(0)
    if variance and mean * mean > variance * 10**10:
        step = fmpq(10) ** (spread + 2)
        origin = (mean / step).floor() * step
    return Scale(origin, 0 if -5 <= spread <= 7 else spread)


def floats(vector: Matrix, scale: Scale | None = None) -> Floats:
    scale, frame = scale or Scale(), vector.left
    assert frame
    if frame.n <= _FEW_ROWS and vector.exact and isinstance(vector.stored, fmpq_mat):
        return np.array([scale.plotted(v) for (v,) in vector.entries(range(frame.n), [0])])
    if (j := _only_column(vector)) is not None and not scale.power:
        with suppress(OverflowError, FloatingPointError), np.errstate(all="raise"):
            typed: Floats = frame.offsets[j] + scale.plotted(frame.slabs[0].first[0, j])
            return typed
    spread = root(_moments(vector)[1] / scale.unit**2)
    if not spread:
        return np.full(frame.n, scale.plotted(vector[0, 0]))
    if scale.origin:
        origin = fmpq_mat(frame.width, 1)
        origin[0, 0] = scale.origin
        vector -= Matrix(origin, frame)
    if scale.power:
        vector *= 1 / scale.unit
    result: Floats = doubles(vector, max(_ACCURACY * spread, math.ulp(0)))[0]
    return result


def unit_floats(vector: Matrix) -> Floats:
    """The vector divided by its length, which must not be 0."""
    square = vector.dot(vector)
    scale = Scale(power=power_of_ten(square) // 2)
    return floats(vector, scale) / root(square / scale.unit**2)


def _only_column(vector: Matrix) -> int | None:
    """Which column of the frame it is, if it is simply one of those. Then nothing can cancel."""
    if not isinstance(vector.stored, fmpq_mat):
        return None
    used = [(j, weight) for j, weight in enumerate(vector.stored.entries()) if weight]
    return used[0][0] if len(used) == 1 and used[0][1] == 1 else None


def _moments(vector: Matrix) -> tuple[Rational, Rational]:
    """The mean and the variance of the entries."""
    frame, core = vector.left, vector.stored
    assert frame
    sums = cores.product(frame.gram_beside(core), core)
    mean = sums[0, 0] / frame.n
    return mean, cores.product(core.transpose(), sums)[0, 0] / frame.n - mean * mean
