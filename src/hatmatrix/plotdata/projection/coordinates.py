"""Three coordinates for a vector of ℝⁿ, which keep its length and its angles."""

import math
from collections.abc import Iterable
from typing import Protocol

import numpy as np
from flint import fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.roots import root
from hatmatrix.plotdata.floats import Floats, Scale, power_of_ten, unit_floats
from hatmatrix.regression.fit import Fit

Point = tuple[float, float, float]
ORIGIN: Point = (0.0, 0.0, 0.0)

_NEGLIGIBLE = fmpq(1, 10**40)


class Coordinates(Protocol):
    """A map from the part of ℝⁿ that is drawn."""

    def place(self, vector: Matrix) -> Point: ...

    def place_entries(self, entries: tuple[float, ...]) -> Point | None:
        """None for a vector outside that part."""


class Entries:
    """In ℝ² and ℝ³, the entries themselves."""

    def __init__(self, square: Rational) -> None:
        """`square` is the squared length of a typical vector."""
        power = power_of_ten(square) // 2 if square else 0
        self.scale = Scale(power=0 if -3 <= power <= 5 else power)

    def place(self, vector: Matrix) -> Point:
        return _padded(self.scale.plotted(vector[i, 0]) for i in range(vector.shape[0]))

    def place_entries(self, entries: tuple[float, ...]) -> Point | None:
        return _padded(self.scale.plotted(fmpq(*entry.as_integer_ratio())) for entry in entries)


class Slice:
    """In more dimensions: two axes in col(X) and one along the error, in units of ‖y‖."""

    def __init__(self, spanning: Iterable[Matrix], fit: Fit, square: Rational) -> None:
        self._space, error = fit.space, fit.residuals
        self._axes = orthogonal(spanning, 2)
        self.dimension = len(self._axes)
        self._error = error, error.inner(error)
        self._unit = square or (self._axes[0][1] if self._axes else fmpq(1))

    def place(self, vector: Matrix) -> Point:
        a, b, _ = _padded(self._along(axis, vector) for axis in self._axes)
        return a, b, self._along(self._error, vector)

    def place_entries(self, entries: tuple[float, ...]) -> Point | None:
        space = self._space
        stretch = space.root_weights / space.root_weights.max() if space.is_weighted else 1
        vector = np.array(entries) * stretch
        if not (length := math.hypot(*vector)):
            return ORIGIN

        def cosine(axis: Matrix) -> float:
            return float(unit(unit_floats(axis) * stretch) @ (vector / length))

        cosines = [cosine(axis) for axis, _ in self._axes]
        error = cosine(self._error[0]) if self._error[1] else 0
        if not math.isclose(math.hypot(*cosines, error), 1, rel_tol=1e-10):
            return None
        heaviest = space.weight(int(np.argmax(stretch)))
        size = root(heaviest * fmpq(*length.as_integer_ratio()) ** 2 / self._unit)
        return _padded(size * share for share in (*_padded(cosines)[:2], error))

    def _along(self, axis: tuple[Matrix, Rational], vector: Matrix) -> float:
        if not axis[1]:
            return 0.0
        product = axis[0].inner(vector)
        square = product * product / (axis[1] * self._unit)
        # Proving that a long fraction is exactly 0 is slow, and no pixel would show it.
        return root(square, product) if square > _NEGLIGIBLE else 0.0


def unit(point: Point | Floats) -> Floats:
    """The direction of a point that is not the origin."""
    direction: Floats = np.asarray(point) / math.hypot(*point)
    return direction


def _padded(values: Iterable[float]) -> Point:
    a, b, c, *_ = (*values, *ORIGIN)
    return a, b, c


def orthogonal(vectors: Iterable[Matrix], most: int) -> list[tuple[Matrix, Rational]]:
    """Some axes with their squared lengths. Gram–Schmidt keeps them steady under edits."""
    axes: list[tuple[Matrix, Rational]] = []
    for vector in vectors:
        for axis, square in axes:
            vector -= axis * (axis.inner(vector) / square)
        if length := vector.inner(vector):
            axes.append((vector, length))
        if len(axes) == most:
            break
    return axes
