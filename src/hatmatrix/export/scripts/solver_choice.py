"""Which way of solving gives this fit's coefficients in floating point, by error bounds."""

import math
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from flint import fmpq, fmpq_mat

from hatmatrix.exact.gram_schmidt import gram_schmidt
from hatmatrix.exact.rationals import Rational, nearly
from hatmatrix.exact.roots import root
from hatmatrix.exact.tables import submatrix
from hatmatrix.regression import Fit, Matrix
from hatmatrix.regression.distributions import to_float

_ROUNDING = 2.0**-52
_WANTED = 5e-8
"""The bound on the relative error that keeps seven digits."""

_EXPLICIT_INVERSE = 10
"""How much more is lost by multiplying by an inverse than by solving the equations."""

_NEARLY_AS_GOOD = 300
_WORST_CONDITION = 10**14
"""R's solve refuses a matrix whose condition number is above 1 / _ROUNDING."""


class Solving(Enum):
    FORMULA = "the textbook formula"
    QR = "QR"
    ORTHOGONAL = "QR, on columns that were made orthogonal exactly"


@dataclass(frozen=True)
class SolverChoice:
    """The method that a script uses for one fit, and whether any method can be trusted.

    Only the independent columns count. C is their (XᵀX)⁻¹, and errors are in units of rounding.
    """

    fit: Fit

    @cached_property
    def method(self) -> Solving:
        if self._gram.nrows() and self._formula_works():
            return Solving.FORMULA
        is_enough = not self.fit.is_ordinary or self._within(self._qr_errors())
        return Solving.QR if is_enough else Solving.ORTHOGONAL

    @property
    def reliable(self) -> bool:
        """False where even the rounding of y to a double may change the first seven digits."""
        pairs = zip(self._unavoidable, self._allowed, strict=True)
        return all(error <= allowed for error, allowed in pairs)

    @property
    def falls_short(self) -> bool:
        """Whether QR may lose digits of a weighted or penalised fit, which has no third route."""
        return self.method is Solving.QR and not self._within(self._qr_errors())

    @cached_property
    def mixing(self) -> fmpq_mat:
        """The unit upper triangular U of Gram–Schmidt, for which Z = XU has orthogonal columns."""
        return gram_schmidt(self.fit.X.columns(self.fit.space.span.chosen)).mixing.core

    @property
    def orthogonal(self) -> Matrix:
        return self.fit.X.columns(self.fit.space.span.chosen) @ Matrix(self.mixing)

    @cached_property
    def _gram(self) -> fmpq_mat:
        return submatrix(self.fit.xtx.core, self.fit.space.span.chosen, self.fit.space.span.chosen)

    @cached_property
    def _lengths(self) -> list[float]:
        return [root(self._gram[j, j]) for j in range(self._gram.nrows())]

    @cached_property
    def _spreads(self) -> list[float]:
        """√Cⱼⱼ: the most that β̂ⱼ moves when y moves by 1."""
        return [root(self.fit.inverse[j, j]) for j in self.fit.space.span.chosen]

    @cached_property
    def _y_length(self) -> float:
        return root(self.fit.y.inner(self.fit.y))

    @cached_property
    def _sizes(self) -> list[float]:
        return [abs(to_float(self.fit.beta[j, 0])) for j in self.fit.space.span.chosen]

    @cached_property
    def _load(self) -> float:
        """‖y‖ + Σ‖xₖ‖·|β̂ₖ|: the size of the numbers that cancel to leave the residuals."""
        return self._y_length + sum(d * b for d, b in zip(self._lengths, self._sizes, strict=True))

    @cached_property
    def _reaches(self) -> list[float]:
        """Σₖ|Cⱼₖ|·‖xₖ‖: how an error in the normal equations reaches β̂ⱼ."""
        inverse, kept = self.fit.inverse, self.fit.space.span.chosen
        return [sum(root(inverse[j, k] ** 2 * self.fit.xtx[k, k]) for k in kept) for j in kept]

    def _formula_works(self) -> bool:
        in_range = all(1e-100 < size < 1e100 for size in (*self._lengths, self._y_length or 1))
        return (
            in_range
            and _norm(Matrix(self._gram)) * _norm(self.fit.inverse) < _WORST_CONDITION
            and self._within([_EXPLICIT_INVERSE * reach * self._load for reach in self._reaches])
        )

    def _qr_errors(self) -> list[float]:
        pairs = zip(self._spreads, self._reaches, strict=True)
        return [spread * self._load + reach * root(self.fit.sse) for spread, reach in pairs]

    @cached_property
    def _unavoidable(self) -> list[float]:
        return [spread * self._y_length / 2 for spread in self._spreads]

    @cached_property
    def _allowed(self) -> list[float]:
        """A coefficient of 0 is judged by its effect on ŷ."""
        unit = _ROUNDING * math.log2(self.fit.n + 1)
        pairs = zip(self._sizes, self._lengths, strict=True)
        return [_WANTED * (size or self._y_length / (length or 1)) / unit for size, length in pairs]

    def _within(self, errors: list[float]) -> bool:
        """A coefficient so near 0 that no route keeps its digits is no reason to change route."""
        return all(
            error <= (allowed if least <= allowed else _NEARLY_AS_GOOD * least)
            for error, allowed, least in zip(errors, self._allowed, self._unavoidable, strict=True)
        )


def _norm(matrix: Matrix) -> Rational:
    rows = matrix.entries(*map(range, matrix.shape))
    return max(nearly(sum(map(abs, row), fmpq(0))) for row in rows)
