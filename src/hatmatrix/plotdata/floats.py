"""Exact vectors as floats for plotting, right to 1e-11 of their range however they are scaled."""

import math
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from flint import fmpq, fmpq_mat
from numpy.typing import NDArray

from hatmatrix.exact.matrix import Matrix
from hatmatrix.notation import plain_text, superscript
from hatmatrix.regression.distributions import root, to_float
from hatmatrix.regression.fit import Fit
from hatmatrix.syntax.arithmetic import fraction

Floats = NDArray[np.float64]

_ACCURACY = 1e-11
_WELL_CONDITIONED = 1e4
_ILL_CONDITIONED = 1e9


@dataclass(frozen=True)
class Scale:
    """A value is plotted as (value − origin) / 10^power. For ordinary data both are 0."""

    origin: fmpq = field(default_factory=fmpq)
    power: int = 0

    @property
    def unit(self) -> fmpq:
        return fmpq(10) ** self.power

    def plotted(self, value: fmpq) -> float:
        return to_float((value - self.origin) / self.unit)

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


def power_of_ten(size: fmpq) -> int:
    """Roughly log₁₀ of a positive number of any size."""
    return round((size.p.bit_length() - size.q.bit_length()) * math.log10(2))


def scale_for(vector: Matrix) -> Scale:
    return scale_around(*_moments(vector))


def scale_around(mean: fmpq, variance: fmpq) -> Scale:
    if not variance and not mean:
        return Scale()
    spread = power_of_ten(variance or mean * mean) // 2
    origin = fmpq(0)
    if variance and mean * mean > variance * 10**10:
        step = fmpq(10) ** (spread + 2)
        origin = (mean / step).floor() * step
    return Scale(origin, 0 if -5 <= spread <= 7 else spread)


def floats(vector: Matrix, scale: Scale | None = None) -> Floats:
    """Uses floating point where its error bound allows, and exact arithmetic where not."""
    scale, frame = scale or Scale(), vector.left
    assert frame
    first = vector[0, 0]
    vector = vector * (1 / scale.unit)
    spread = root(_moments(vector)[1])
    if not spread:
        return np.full(frame.n, scale.plotted(first))
    weights = np.array(list(map(to_float, vector.core.entries())))
    try:
        with np.errstate(all="raise"):
            error = np.abs(weights) @ frame.reach * frame.width * np.finfo(float).eps
            if error < _ACCURACY * spread < math.inf and weights.any():
                result: Floats = weights @ frame.offsets + scale.plotted(first)
                return result
    except (OverflowError, FloatingPointError):
        pass
    top, bottom = map(int, ((scale.origin / scale.unit).p, (scale.origin / scale.unit).q))
    return np.array(
        [
            _quotient(numerator * bottom - top * denominator, denominator * bottom)
            for run, denominator in vector.runs()
            for numerator in run
        ]
    )


def _quotient(top: int, bottom: int) -> float:
    """Infinite past a double's range, which a trial β can reach."""
    try:
        return top / bottom
    except OverflowError:
        return math.inf if top > 0 else -math.inf


def unit_floats(vector: Matrix) -> Floats:
    """The vector divided by its length, which must not be 0."""
    square = vector.dot(vector)
    scale = Scale(power=power_of_ten(square) // 2)
    return floats(vector, scale) / math.sqrt(to_float(square / scale.unit**2))


def orthogonal_columns(fit: Fit) -> list[Matrix]:
    """Gram–Schmidt on the independent columns of X, without the square roots."""
    result = []
    for k, j in enumerate(fit.kept):
        column = fit.X.column(j)
        if k:
            earlier = fit.X.columns(fit.kept[:k])
            weights = (earlier.T @ earlier).core.solve((earlier.T @ column).core)
            column -= earlier @ Matrix(weights)
        result.append(column)
    return result


def orthonormal_basis(fit: Fit) -> Floats:
    """Q, n × rank, for which H = QQᵀ."""
    if fit.rank > 2:
        with suppress(OverflowError, FloatingPointError), np.errstate(all="raise"):
            X = fit.X.columns(fit.kept)
            if (mixing := _orthonormalising((X.T @ X).core)) is not None:
                weights = mixing @ np.array(X.core.tolist(), float).T
                first = mixing @ np.array(X.row(0).core.entries(), float)
                basis: Floats = (weights @ fit.frame.offsets).T + first
                return basis
    columns = [unit_floats(column) for column in orthogonal_columns(fit)]
    return np.array(columns).reshape(fit.rank, fit.n).T


def _orthonormalising(gram: fmpq_mat) -> Floats | None:
    """M for which XMᵀ is orthonormal, or None if X is too near dependent for floating point."""
    rough = np.array(gram.tolist(), float)
    lengths = np.sqrt(rough.diagonal())
    cosines = rough / lengths / lengths[:, None]
    condition = np.linalg.cond(cosines)
    if condition > _ILL_CONDITIONED:
        return None
    mixing: Floats = np.linalg.inv(np.linalg.cholesky(cosines)) / lengths
    if condition > _WELL_CONDITIONED:
        # A second pass, on the exact result of the first, removes the first one's error.
        exact = fmpq_mat([list(map(fraction, row)) for row in mixing.tolist()])
        left_over = np.array((exact * gram * exact.transpose()).tolist(), float)
        mixing = np.linalg.inv(np.linalg.cholesky(left_over)) @ mixing
    return mixing


def _moments(vector: Matrix) -> tuple[fmpq, fmpq]:
    """The mean and the variance of the entries."""
    frame = vector.left
    assert frame
    sums = frame.gram * vector.core
    mean = sums[0, 0] / frame.n
    return mean, (vector.core.transpose() * sums)[0, 0] / frame.n - mean * mean
