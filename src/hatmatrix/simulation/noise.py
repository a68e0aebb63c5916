"""The errors, in units of σ. Whatever the flaw, their mean is 0 and their mean variance is 1."""

import math

import numpy as np

from hatmatrix.exact.doubles import Floats
from hatmatrix.simulation.experiment import Flaw
from hatmatrix.simulation.solver import FloatSolver

TAIL_DEGREES = 5
"""With fewer, a simulated variance would itself have no variance, and would hardly settle."""

SPREAD_RATIO = 10
"""Of the largest standard deviation to the smallest, under unequal variance."""

NEIGHBOUR_CORRELATION = 0.8
HIDDEN_CORRELATION = 0.7
_MEMORY = 256
"""Rows. The correlation across so many is below a double's last digit."""


class Noise:
    """Errors Lz, where the entries of z are independent with variance 1, and L is fixed."""

    def __init__(self, flaw: Flaw, solver: FloatSolver) -> None:
        self._flaw, self._solver = flaw, solver

    def draw(self, generator: np.random.Generator, draws: int) -> Floats:
        """One draw to a row. How the draws are split between calls makes no difference."""
        shape = draws, self._solver.fit.n
        match self._flaw:
            case Flaw.SKEWED:
                return generator.standard_exponential(shape) - 1
            case Flaw.HEAVY_TAILS:
                return generator.standard_t(TAIL_DEGREES, shape) * math.sqrt(1 - 2 / TAIL_DEGREES)
            case Flaw.UNEQUAL_VARIANCE:
                return generator.standard_normal(shape) * growing_spreads(self._solver)
            case Flaw.CORRELATED:
                return _carried_on(generator.standard_normal(shape) * self._innovations)
        return generator.standard_normal(shape)

    def covariance(self, weights: Floats) -> Floats:
        """Of `weights` times the errors: AL(AL)ᵀ."""
        if self._flaw is Flaw.UNEQUAL_VARIANCE:
            weights = weights * growing_spreads(self._solver)
        elif self._flaw is Flaw.CORRELATED:
            weights = _carried_on(weights[:, ::-1].copy())[:, ::-1] * self._innovations
        return weights @ weights.T

    @property
    def _innovations(self) -> Floats:
        """The size of what is new in each row's error, so that every variance is 1."""
        sizes = np.full(self._solver.fit.n, math.sqrt(1 - NEIGHBOUR_CORRELATION**2))
        sizes[0] = 1
        return sizes


def growing_spreads(solver: FloatSolver) -> Floats:
    """Standard deviations that grow geometrically along the first predictor."""
    spreads = SPREAD_RATIO**solver.positions
    scaled: Floats = spreads / np.sqrt(np.mean(spreads**2))
    return scaled


def hidden_column(solver: FloatSolver) -> Floats:
    """A fixed z with mean 0 and variance 1, which is correlated with the first predictor."""
    along = _standardised(solver.positions)
    # The same for every seed, since z is a part of the truth.
    rest = np.random.default_rng(0).standard_normal(solver.fit.n)
    rest = _standardised(rest - along * np.mean(rest * along))
    mixed = HIDDEN_CORRELATION * along + math.sqrt(1 - HIDDEN_CORRELATION**2) * rest
    roots = solver.root_weights
    scaled: Floats = _standardised(mixed) * roots / np.sqrt(np.mean(roots**2))
    return scaled


def _standardised(values: Floats) -> Floats:
    spread = float(values.std())
    return (values - values.mean()) / spread if spread > 1e-12 else np.zeros(len(values))


def _carried_on(values: Floats) -> Floats:
    """εᵢ = ρεᵢ₋₁ + vᵢ along each row, in place. Each pass doubles how far back the sum reaches."""
    reach = 1
    while reach < min(_MEMORY, values.shape[1]):
        values[:, reach:] += NEIGHBOUR_CORRELATION**reach * values[:, :-reach]
        reach *= 2
    return values
