"""A β of the student's own choosing, and the bowl that eᵀe makes over two coefficients."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat

from hatmatrix.exact.matrix import Matrix, identity, submatrix
from hatmatrix.plotdata.fitted_curve import snapped
from hatmatrix.plotdata.floats import Floats, power_of_ten
from hatmatrix.regression.distributions import root
from hatmatrix.regression.fit import Fit


class Split(NamedTuple):
    """SSE(β) = SSE(β̂) + ‖X(β − β̂)‖². Each of the three is worked out on its own."""

    total: fmpq
    least: fmpq
    excess: fmpq

    @classmethod
    def at(cls, fit: Fit, beta: Matrix) -> "Split":
        errors, gap = fit.y - fit.X @ beta, fit.X @ (beta - fit.beta)
        return cls(errors.dot(errors), fit.sse, gap.dot(gap))


def pulled(fit: Fit, beta: Matrix, row: Matrix, height: fmpq, tolerance: fmpq) -> Matrix:
    """The β whose curve passes through `height` at `row`, moving the other fitted values least.

    So a line slides when it is pulled in the middle, and tilts when it is pulled near an end.
    """
    direction = fit.inverse @ row.T
    reach = (row @ direction).scalar
    if not reach:
        return beta
    return tidied(fit, beta + direction * ((height - (row @ beta).scalar) / reach), tolerance)


def tidied(fit: Fit, beta: Matrix, tolerance: fmpq) -> Matrix:
    """Each coefficient with the fewest digits that move the fitted values by about `tolerance`."""

    def tidy(j: int) -> fmpq:
        mean_square = fit.xtx.core[j, j] / fit.n
        power = power_of_ten(tolerance**2 / mean_square) // 2 if mean_square else -1
        return snapped(beta.core[j, 0], fmpq(10) ** power)

    return Matrix.of([[tidy(j)] for j in range(fit.p)])


class Bowl:
    """eᵀe over the chosen coefficients, with the others at their best: SSE + dᵀ·curvature·d."""

    def __init__(self, fit: Fit, chosen: tuple[int, ...]) -> None:
        self.fit = fit
        self.chosen = chosen
        gram = fit.xtx.core
        others = [j for j in range(fit.p) if j not in chosen]
        echelon, rank = submatrix(gram, others, others).rref()
        free = [next(j for k, j in enumerate(others) if echelon[i, k]) for i in range(rank)]
        units = identity(fit.p)
        self._moves = submatrix(units, range(fit.p), chosen)
        if free:
            response = submatrix(gram, free, free).solve(submatrix(gram, free, chosen))
            self._moves -= submatrix(units, range(fit.p), free) * response
        self.curvature = self._moves.transpose() * gram * self._moves
        self.depth = fit.sse + fit.sst / 50 or fit.y.dot(fit.y) / 4 or fmpq(1)
        """Contour k lies k² times this above the bottom, so the contours are evenly spaced."""
        self.flat = not self.curvature.det()
        """With dependent columns the bowl is a trough, along which ŷ does not move."""

    @cached_property
    def reaches(self) -> list[fmpq]:
        """For each chosen coefficient, the square of how far the first contour is from β̂."""
        places = range(len(self.chosen))
        if self.flat:
            return [self.depth / (self.curvature[j, j] or self.depth) for j in places]
        return [self.depth * self.curvature.inv()[j, j] for j in places]

    def contours(self, k: float) -> list[Floats]:
        """Curves as 2 × m arrays of steps from β̂, in units of the root of `reaches`."""
        (a, b), (_, c) = self.curvature.tolist()
        if not self.flat:
            angles = np.linspace(0, 2 * np.pi, 49)
            cos, sin = root(b * b / (a * c), -b), root(1 - b * b / (a * c))
            return [k * np.array([np.cos(angles), cos * np.cos(angles) + sin * np.sin(angles)])]
        across = np.array([float(bool(a)), -1.0 if b < 0 else float(bool(c))])
        if not across.any():
            return []
        along = np.outer([-across[1], across[0]], [-40, 40])
        return [along + (side * k * across / (across @ across))[:, None] for side in (-1, 1)]

    def beta_at(self, values: list[fmpq]) -> Matrix:
        steps = [
            [value - self.fit.beta[j, 0]] for j, value in zip(self.chosen, values, strict=True)
        ]
        moved = self._moves * fmpq_mat(steps)
        return Matrix(self.fit.beta.core + moved, exact=self.fit.exact or self.fit.p == len(steps))
