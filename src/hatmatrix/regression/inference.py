"""Standard errors, intervals and tests: the numbers in R's summary(lm) and confint."""

from dataclasses import replace
from functools import cached_property

from flint import fmpq

from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.roots import long_root, root
from hatmatrix.records import record
from hatmatrix.regression import undefined
from hatmatrix.regression.distributions import f_tail, t_quantile
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.undefined import Undefined
from hatmatrix.syntax.arithmetic import fraction


@record
class Interval:
    """centre ± margin. The centre stays exact, so a narrow interval far from 0 keeps its width."""

    centre: Rational
    margin: Rational

    @property
    def ends(self) -> tuple[Rational, Rational]:
        return self.centre - self.margin, self.centre + self.margin


class Inference:
    """The tests and intervals of one fit, under errors that are independent and normal."""

    def __init__(self, fit: Fit) -> None:
        self.fit = fit

    @property
    def covariance(self) -> Matrix | Undefined:
        """s²(XᵀX)⁻¹, with 0 in the places of dependent columns."""
        fit, s2 = self.fit, self.fit.sigma_squared
        return s2 if isinstance(s2, Undefined) else replace(fit.inverse * s2, exact=fit.exact)

    @cached_property
    def variances(self) -> list[Rational | Undefined]:
        """The diagonal of s²(XᵀX)⁻¹."""
        fit, s2 = self.fit, self.fit.sigma_squared
        scaled = (s2 if isinstance(s2, Undefined) else s2 * fit.inverse[j, j] for j in range(fit.p))
        solved = fit.space.span.chosen
        return [value if j in solved else undefined.DEPENDENT for j, value in enumerate(scaled)]

    @cached_property
    def std_errors(self) -> list[float | Undefined]:
        return [v if isinstance(v, Undefined) else root(v) for v in self.variances]

    @cached_property
    def t(self) -> list[float | Undefined]:
        return [
            square if isinstance(square, Undefined) else root(square, self.fit.beta[j, 0])
            for j, square in enumerate(self._t_squared)
        ]

    @cached_property
    def p_values(self) -> list[float | Undefined]:
        df = self.fit.df_residual
        return [t2 if isinstance(t2, Undefined) else f_tail(t2, 1, df) for t2 in self._t_squared]

    @property
    def sigma(self) -> float | Undefined:
        s2 = self.fit.sigma_squared
        return s2 if isinstance(s2, Undefined) else root(s2)

    @property
    def adjusted_r_squared(self) -> Rational | Undefined:
        fit, r2 = self.fit, self.fit.r_squared
        if isinstance(fit.sigma_squared, Undefined):
            return fit.sigma_squared
        if isinstance(r2, Undefined):
            return r2
        adjusted = 1 - (1 - r2) * (fit.n - fit.centred) / fit.df_residual
        return adjusted if fit.fitted.exact or adjusted**2 > NOISE else fmpq(0)

    @property
    def f_statistic(self) -> Rational | Undefined:
        fit = self.fit
        return self.f_ratio(fit.sst - fit.sse, fit.df_model)

    @property
    def f_p_value(self) -> float | Undefined:
        f = self.f_statistic
        return f if isinstance(f, Undefined) else f_tail(f, self.fit.df_model, self.fit.df_residual)

    def confidence_intervals(self, level: float) -> list[Interval | Undefined]:
        return [self.interval(self.fit.beta[j, 0], v, level) for j, v in enumerate(self.variances)]

    def interval(
        self, estimate: Rational, variance: Rational | Undefined, level: float
    ) -> Interval | Undefined:
        """estimate ± t·√variance, with t on the residual degrees of freedom."""
        if isinstance(variance, Undefined):
            return variance
        t = fraction(t_quantile(level, self.fit.df_residual))
        return Interval(estimate, t * long_root(variance))

    def f_ratio(self, sum_of_squares: Rational, df: int) -> Rational | Undefined:
        """A mean square over s²."""
        s2 = self.fit.sigma_squared
        if not df:
            return undefined.NO_PREDICTOR
        if isinstance(s2, Undefined):
            return s2
        return sum_of_squares / df / s2 if s2 else undefined.PERFECT_FIT

    @cached_property
    def _t_squared(self) -> list[Rational | Undefined]:
        def square(j: int, variance: Rational | Undefined) -> Rational | Undefined:
            if isinstance(variance, Undefined):
                return variance
            return self.fit.beta[j, 0] ** 2 / variance if variance else undefined.PERFECT_FIT

        return [square(j, variance) for j, variance in enumerate(self.variances)]
