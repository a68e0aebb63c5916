"""Very many rows ranked in floating point, so that only close calls are worked out exactly."""

from collections.abc import Callable
from heapq import nlargest

import numpy as np

from hatmatrix.exact.doubles import doubles
from hatmatrix.exact.roots import root
from hatmatrix.regression.fit import Fit

_ACCURACY = 1e-8
"""Of a typical residual."""

_MARGIN = 100
_LEVERAGE_SLACK = 1e-9
_MOST_TIED = 0.02
"""The share of the rows up to which they are sooner worked out one by one than all together."""


def highest_leverages(fit: Fit, count: int) -> list[int]:
    """The positions of those rows, the highest first, and the earlier first among equals."""
    basis = fit.space.orthonormal_basis
    rough = np.einsum("ij,ij->i", basis, basis)
    least = np.partition(rough, -count)[-count] - _LEVERAGE_SLACK
    positions: list[int] = np.flatnonzero(rough >= least).tolist()
    is_few = len(positions) <= max(count, fit.n * _MOST_TIED)
    return nlargest(count, positions, key=fit.leverage if is_few else fit.leverages.__getitem__)


def neighbours(fit: Fit) -> Callable[[int], tuple[int, list[int]]] | None:
    """For k, the positions whose √w·e may be the k-th smallest, and its rank among those.

    None if the residuals are beyond what doubles hold.
    """
    roots = fit.space.root_weights
    slack = _ACCURACY * root(fit.sse / fit.n)
    if not 1e-100 < slack < 1e100 or not 1e-100 < roots.max() < 1e100:
        return None
    rough = doubles(fit.residuals, slack / _MARGIN / float(roots.max()))[0] * roots
    ordered = np.sort(rough)

    def near(k: int) -> tuple[int, list[int]]:
        low, high = ordered[k] - slack, ordered[k] + slack
        positions: list[int] = np.flatnonzero((low <= rough) & (rough <= high)).tolist()
        return k - int(ordered.searchsorted(low)), positions

    return near
