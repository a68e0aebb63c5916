"""What leaving out one row would change, from the closed forms and never from a refit."""

import math
from collections.abc import Sequence
from functools import cached_property

from flint import fmpq

from hatmatrix.regression import undefined
from hatmatrix.regression.distributions import root, to_float
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.matrix import NOISE, Matrix
from hatmatrix.regression.undefined import Undefined
from hatmatrix.syntax.arithmetic import rounded


class Influence:
    """The measures for the row at one position. e is its residual and h its leverage."""

    def __init__(self, fit: Fit, position: int, residual: fmpq, leverage: fmpq) -> None:
        self.fit = fit
        self.position = position
        self.residual = residual
        self.leverage = leverage

    @classmethod
    def at(cls, fit: Fit, position: int) -> "Influence":
        return cls(fit, position, fit.residuals[position, 0], fit.leverage(position))

    @classmethod
    def of_all(cls, fit: Fit) -> list["Influence"]:
        pairs = zip(fit.residuals.values(), fit.leverages, strict=True)
        return [cls(fit, position, e, h) for position, (e, h) in enumerate(pairs)]

    @property
    def loo_residual(self) -> fmpq | Undefined:
        """e / (1 − h): y less its prediction from the other rows."""
        return undefined.LEVERAGE_ONE if self.leverage == 1 else self.residual / (1 - self.leverage)

    @property
    def beta_without(self) -> Matrix | Undefined:
        """β̂ − (XᵀX)⁻¹x·e / (1 − h)."""
        loo = self.loo_residual
        return loo if isinstance(loo, Undefined) else self.fit.beta - self._pull * loo

    @property
    def rstandard(self) -> float | Undefined:
        """e / (s√(1 − h))."""
        square = self._standardised_squared
        return square if isinstance(square, Undefined) else root(square, self.residual)

    @property
    def cooks_distance(self) -> fmpq | Undefined:
        """rstandard² · h / (rank · (1 − h))."""
        square, h = self._standardised_squared, self.leverage
        if isinstance(square, Undefined):
            return square
        return square * h / (self.fit.rank * (1 - h)) if self.fit.rank else undefined.NO_PREDICTOR

    @property
    def rstudent(self) -> float | Undefined:
        """e / (s₍ᵢ₎√(1 − h)), where s₍ᵢ₎ comes from the fit without this row."""
        return self._studentised(fmpq(1), 1 - self.leverage)

    @property
    def dffits(self) -> float | Undefined:
        """e√h / (s₍ᵢ₎(1 − h))."""
        return self._studentised(self.leverage, (1 - self.leverage) ** 2)

    @property
    def dfbetas(self) -> Sequence[float | Undefined]:
        """(β̂ⱼ − β̂ⱼ₍ᵢ₎) / (s₍ᵢ₎√(XᵀX)⁻¹ⱼⱼ), for each column j."""
        fit, spare = self.fit, (1 - self.leverage) ** 2
        return [
            self._studentised(pull * pull, spare * fit.inverse.core[j, j], pull)
            if j in fit.kept
            else undefined.DEPENDENT
            for j, pull in enumerate(self._pull.core.entries())
        ]

    @property
    def covratio(self) -> float | Undefined:
        """(s₍ᵢ₎² / s²)^rank / (1 − h)."""
        fit, without = self.fit, self._variance_without
        if isinstance(without, Undefined):
            return without
        # Rounding first keeps the power small, however many digits the fractions have.
        return to_float(
            rounded(without * fit.df_residual / fit.sse) ** fit.rank / (1 - self.leverage)
        )

    @property
    def _pull(self) -> Matrix:
        return self.fit.inverse @ self.fit.X.row(self.position).T

    @cached_property
    def _standardised_squared(self) -> fmpq | Undefined:
        fit = self.fit
        if not fit.df_residual:
            return undefined.NO_DEGREES
        if not fit.sse:
            return undefined.PERFECT_FIT
        if self.leverage == 1:
            return undefined.LEVERAGE_ONE
        return self.residual**2 * fit.df_residual / (fit.sse * (1 - self.leverage))

    @cached_property
    def _variance_without(self) -> fmpq | Undefined:
        fit, square = self.fit, self._standardised_squared
        if isinstance(square, Undefined):
            return square
        if fit.df_residual == 1:
            return undefined.NO_SPARE_DEGREE
        sse = fit.sse * (1 - square / fit.df_residual)
        if not fit.exact and sse < NOISE * fit.y.dot(fit.y):
            return fmpq(0)
        return sse / (fit.df_residual - 1)

    def _studentised(self, top: fmpq, bottom: fmpq, sign: fmpq | int = 1) -> float | Undefined:
        """±(e / s₍ᵢ₎)·√(top / bottom)."""
        variance, direction = self._variance_without, self.residual * sign
        if isinstance(variance, Undefined):
            return variance
        if not self.fit.X.exact and top < NOISE * bottom:
            top = fmpq(0)
        if variance:
            return root(self.residual**2 * top / (variance * bottom), direction)
        if not top:
            return undefined.ZERO_OVER_ZERO
        return math.inf if direction > 0 else -math.inf
