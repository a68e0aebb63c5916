"""The k-th smallest of very many residuals, with only those near it worked out exactly."""

from collections.abc import Callable

import numpy as np

from hatmatrix.exact.doubles import doubles
from hatmatrix.exact.roots import root
from hatmatrix.regression.fit import Fit

_ACCURACY = 1e-8
"""Of a typical residual."""

_MARGIN = 100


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
