"""Runs an experiment, and holds what was drawn beside what theory says of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from hatmatrix.exact.doubles import Floats, doubles
from hatmatrix.exact.rationals import nearly
from hatmatrix.exact.roots import root
from hatmatrix.regression import Fit
from hatmatrix.regression.distributions import t_quantile, to_float
from hatmatrix.simulation import estimators
from hatmatrix.simulation.estimators import Estimator
from hatmatrix.simulation.experiment import Experiment, Flaw, Rival, check_draws, check_simulable
from hatmatrix.simulation.noise import Noise, hidden_column
from hatmatrix.simulation.solver import FloatSolver, check_range
from hatmatrix.simulation.summing import SumCache


@dataclass(frozen=True, eq=False)
class Estimates:
    """One estimator's draws. Each is kept as the c for which it is β + σR⁻¹c.

    So a β that is far larger than its standard error costs no digits.
    """

    coordinates: Floats
    """One draw to a row."""

    centre: Floats
    spread: Floats
    """The mean and the covariance of c, by theory."""

    to_errors: Floats
    """σR⁻¹."""

    @cached_property
    def errors(self) -> Floats:
        """Each estimate less the truth."""
        return self.coordinates @ self.to_errors.T

    @cached_property
    def bias(self) -> Floats:
        """By theory, as are `covariance` and `deviations`. What is only rounding is 0."""
        bias = self.to_errors @ self.centre
        noise = 1e-9 * np.linalg.norm(self.to_errors, axis=1) * (1 + np.linalg.norm(self.centre))
        return np.where(np.abs(bias) > noise, bias, 0)

    @cached_property
    def covariance(self) -> Floats:
        return self.to_errors @ self.spread @ self.to_errors.T

    @cached_property
    def deviations(self) -> Floats:
        deviations: Floats = np.sqrt(self.covariance.diagonal().clip(0))
        return deviations


class Simulation:
    """Every draw of an experiment. Its arrays have an entry for each of `solver.columns`."""

    def __init__(self, fit: Fit, experiment: Experiment, cache: SumCache | None = None) -> None:
        check_simulable(fit)
        check_draws(fit, experiment.draws)
        self.fit, self.experiment = fit, experiment
        self.omitted = experiment.omitted if experiment.flaw is Flaw.OMITTED else None
        self.solver = solver = FloatSolver(fit, tuple(j for j in fit.kept if j != self.omitted))
        beta = experiment.beta_column
        if not fit.full_rank:
            beta = fit.solve(fit.X @ beta)
        self.beta = tuple(nearly(beta[j, 0]) for j in range(fit.p))
        """The truth, with each dependent column's part moved to the columns that it depends on."""
        self.truth = [self.beta[j] for j in solver.columns]
        self.sigma = to_float(experiment.sigma)
        check_range(self.sigma, 1 + np.abs([to_float(value) for value in self.beta]))
        self.standard_errors: Floats = self.sigma * solver.spreads
        """By the usual formula, σ√(XᵀX)⁻¹ⱼⱼ, whether or not that holds."""
        self.penalty = fmpq(0)
        if experiment.rival is Rival.RIDGE:
            self.penalty = experiment.penalty or estimators.telling_penalty(solver)

        noise, shift = Noise(experiment.flaw, solver, experiment.seed), self._omitted_part()
        inside = solver.Q.T @ shift
        lack_of_fit = shift - solver.Q @ inside
        chosen = [estimators.least_squares(solver), *filter(None, [self._rival_estimator()])]
        products, squares, last = self._draw(noise, lack_of_fit, chosen, cache or SumCache())
        self.last_errors = last + shift if self.omitted is None else last
        """The last draw's y − Xβ, in units of σ/√w."""
        self.least_squares, *rivals = (
            Estimates(
                drawn + (weights @ (solver.Q @ inside) + offset),
                weights @ shift + offset,
                noise.covariance(weights),
                self.sigma * solver.r_inverse,
            )
            for drawn, (weights, offset) in zip(products, chosen, strict=True)
        )
        self.rival = rivals[0] if rivals else None
        df = solver.df or np.nan
        self.variance_ratios: Floats = (squares - (products[0] ** 2).sum(axis=1)).clip(1e-30) / df
        """s²/σ² in each draw. With no degrees of freedom it is NaN, as is what follows from it."""
        left_over = fit.n - np.trace(self.least_squares.spread) + lack_of_fit @ lack_of_fit
        self.expected_variance_ratio = float(left_over / df)
        self.quantile = t_quantile(experiment.level, solver.df) if solver.df else np.nan

    @cached_property
    def t(self) -> Floats:
        """(β̂ⱼ − βⱼ) / se(β̂ⱼ), for each draw and coefficient."""
        sizes = np.sqrt(self.variance_ratios)[:, None] * self.standard_errors
        return self.least_squares.errors / sizes

    @cached_property
    def covered(self) -> NDArray[np.bool_]:
        """Whether each interval holds the true coefficient."""
        return np.abs(self.t) <= self.quantile

    def coverage(self, k: int) -> float:
        return float(self.covered[:, k].mean())

    def _draw(
        self, noise: Noise, lack_of_fit: Floats, chosen: list[Estimator], cache: SumCache
    ) -> tuple[list[Floats], Floats, Floats]:
        """Each estimator's weights times the errors, their squared lengths, and the last noise."""
        weights = np.vstack([*(estimator.weights for estimator in chosen), lack_of_fit])
        products, squares, last = cache.sums(noise, weights, self.experiment.draws)
        squares += 2 * products[:, -1] + lack_of_fit @ lack_of_fit
        products += weights @ lack_of_fit
        return np.hsplit(products[:, :-1], len(chosen)), squares, last

    def _omitted_part(self) -> Floats:
        """What the mean of y has beyond the fitted columns' part, in units of σ/√w."""
        fit, j = self.fit, self.omitted
        if j is None:
            is_hidden = self.experiment.flaw is Flaw.OMITTED
            return hidden_column(self.solver) if is_hidden else np.zeros(fit.n)
        part = fit.X.column(j) * (self.beta[j] / self.experiment.sigma)
        length = root(part.dot(part))
        check_range(1 + length)
        values: Floats = doubles(part, 1e-12 * (1 + length))[0]
        return values * self.solver.root_weights

    def _rival_estimator(self) -> Estimator | None:
        match self.experiment.rival:
            case Rival.END_POINTS:
                return estimators.end_points(self.solver)
            case Rival.WEIGHTED:
                return estimators.weighted(self.solver)
            case Rival.RIDGE:
                beta = np.array([to_float(value) / self.sigma for value in self.truth])
                return estimators.ridge(self.solver, to_float(self.penalty), beta)
        return None
