"""The errors, in units of σ. Whatever the flaw, their mean is 0 and their mean variance is 1."""

import math
from collections.abc import Callable
from functools import cached_property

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
BLOCK = 512
"""Rows whose errors come from one stream of random numbers."""

_MEMORY = 256
"""Rows. The correlation across so many is below a double's last digit."""


class Noise:
    """Errors Lz, where the entries of z are independent with variance 1, and L is fixed."""

    def __init__(self, flaw: Flaw, solver: FloatSolver, seed: int) -> None:
        self.flaw, self.seed, self._n = flaw, seed, solver.fit.n
        self.blocks = math.ceil(self._n / BLOCK)
        is_unequal = flaw is Flaw.UNEQUAL_VARIANCE
        self.spreads = growing_spreads(solver) if is_unequal else np.ones(self._n)
        """Each error's standard deviation."""

    def stream(self, block: int) -> Callable[[int], Floats]:
        """Gives the next so many draws of one block's errors, before `spreads` stretch them.

        One draw to a row. How the draws are split between calls makes no difference.
        """
        own = self._independent(block)
        if self.flaw is not Flaw.CORRELATED:
            return own
        before, start = self._independent(block - 1) if block else None, block * BLOCK
        sizes = self._innovations[max(0, start - _MEMORY) : start + BLOCK]

        def correlated(draws: int) -> Floats:
            if before is None:
                return _carried_on(own(draws) * sizes)
            both = np.hstack([before(draws)[:, -_MEMORY:], own(draws)])
            return _carried_on(both * sizes)[:, _MEMORY:]

        return correlated

    def _independent(self, block: int) -> Callable[[int], Floats]:
        generator = np.random.default_rng([self.seed, block] if block else self.seed)

        def draw(draws: int) -> Floats:
            shape = draws, min(BLOCK, self._n - block * BLOCK)
            if self.flaw is Flaw.SKEWED:
                return generator.standard_exponential(shape) - 1
            if self.flaw is Flaw.HEAVY_TAILS:
                return generator.standard_t(TAIL_DEGREES, shape) * math.sqrt(1 - 2 / TAIL_DEGREES)
            return generator.standard_normal(shape)

        return draw

    def covariance(self, weights: Floats) -> Floats:
        """Of `weights` times the errors: AL(AL)ᵀ."""
        if self.flaw is Flaw.UNEQUAL_VARIANCE:
            weights = weights * self.spreads
        elif self.flaw is Flaw.CORRELATED:
            weights = _carried_on(weights[:, ::-1].copy())[:, ::-1] * self._innovations
        return weights @ weights.T

    @cached_property
    def _innovations(self) -> Floats:
        """The size of what is new in each row's error, so that every variance is 1."""
        sizes = np.full(self._n, math.sqrt(1 - NEIGHBOUR_CORRELATION**2))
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
