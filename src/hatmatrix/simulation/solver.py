"""Least squares for any y at once: Q and R⁻¹ are worked out precisely, and only then rounded."""

from functools import cached_property

import numpy as np
from flint import fmpq, fmpq_mat

from hatmatrix.errors import UserError
from hatmatrix.exact.doubles import Floats
from hatmatrix.exact.gram_schmidt import orthogonalise
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import nearly
from hatmatrix.exact.roots import long_root
from hatmatrix.exact.tables import submatrix
from hatmatrix.progress import paced
from hatmatrix.regression import Fit
from hatmatrix.regression.distributions import to_float
from hatmatrix.regression.orthonormal import smoother_factor

_RANGE = 1e70


def check_range(*sizes: float | Floats) -> None:
    """Their products, and the squares of those, must stay within the range of a double."""
    if not all(1 / _RANGE < np.min(size) <= np.max(size) < _RANGE for size in sizes):
        raise UserError(
            "These numbers are too large or too small to simulate, since that is done in floating "
            "point. Change σ, or the units of the columns."
        )


class FloatSolver:
    """The QR factors of some independent columns of X, so that β̂ − β = R⁻¹Qᵀε.

    With weights, each row is first multiplied by √w, which gives the errors equal variance.
    """

    def __init__(self, fit: Fit, columns: tuple[int, ...]) -> None:
        self.fit, self.columns, self.rank = fit, columns, len(columns)
        self.df = fit.n - self.rank
        X, gram = fit.X.columns(columns), submatrix(fit.xtx.core, columns, columns)
        orthogonal = orthogonalise(X, gram)
        self.directions: list[Matrix] = []
        """The columns of R⁻¹, with a 0 for each column of X that is not fitted."""
        for k, square in enumerate(paced(orthogonal.squares)):
            direction, length = fmpq_mat(fit.p, 1), long_root(square)
            for i, j in enumerate(columns[: k + 1]):
                direction[j, 0] = nearly(orthogonal.mixing[i, k]) / length
            self.directions.append(Matrix(direction))
        self.r_inverse: Floats = np.array(
            [[to_float(direction[j, 0]) for direction in self.directions] for j in columns]
        )
        check_range(np.abs(self.r_inverse).max(axis=1))
        self.spreads: Floats = np.linalg.norm(self.r_inverse, axis=1)
        """√(XᵀX)⁻¹ⱼⱼ: each coefficient's standard deviation for σ = 1."""
        self.root_weights = fit.space.root_weights
        self.Q: Floats = (
            fit.space.orthonormal_basis
            if columns == fit.kept
            else smoother_factor(X, gram, self.root_weights)
        )

    @cached_property
    def starts_constant(self) -> bool:
        first = self.fit.X.column(self.columns[0])
        return bool(self.fit.ones.dot(first) ** 2 == first.dot(first) * fmpq(self.fit.n))

    @property
    def is_line(self) -> bool:
        return self.starts_constant and self.rank == 2

    @property
    def first_predictor(self) -> int | None:
        """The first of the columns that is not constant."""
        return next(iter(self.columns[self.starts_constant :]), None)

    @cached_property
    def positions(self) -> Floats:
        """Where each row lies along the first predictor, or else in the table, from 0 to 1."""
        if self.first_predictor is None:
            return np.linspace(0, 1, self.fit.n)
        # This column of Q is the predictor itself, shifted and scaled.
        values = self.Q[:, int(self.starts_constant)] / self.root_weights
        positions: Floats = (values - values.min()) / (np.ptp(values) or 1)
        return positions
