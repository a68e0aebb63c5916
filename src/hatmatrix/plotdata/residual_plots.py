"""The numbers behind the residual plots."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.plotdata.floats import Floats, floats, scale_for
from hatmatrix.regression import undefined
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.undefined import Undefined

_FEWEST_FOR_A_TREND = 10
_GROUPS = 100


@dataclass(frozen=True)
class AddedVariable:
    """What is left of one column, and of y, after regressing each on the other columns.

    The line through the origin that fits these has the column's coefficient as its slope, and
    the whole model's residuals as its own.
    """

    column: Matrix
    response: Matrix
    slope: Rational


def added_variable(fit: Fit, j: int) -> AddedVariable | Undefined:
    if fit.ridge:
        return undefined.RIDGE
    if j not in fit.kept:
        return undefined.DEPENDENT
    column = fit.X @ fit.inverse.column(j) * (1 / fit.inverse[j, j])
    return AddedVariable(column, fit.residuals + column * fit.beta[j, 0], fit.beta[j, 0])


def normal_scores(values: Floats) -> Floats:
    """For each value, the normal quantile of its rank, as in R's qqnorm. NaN stays NaN."""
    count = int(np.count_nonzero(~np.isnan(values)))
    scores = np.full(len(values), np.nan)
    scores[np.argsort(values)[:count]] = _normal_quantiles(count)
    return scores


def quartile_line(values: Floats, scores: Floats) -> Floats:
    """At these scores, the line through the quartiles that R's qqline draws."""
    low, high = np.quantile(values[~np.isnan(values)], [0.25, 0.75])
    line: Floats = (low + high) / 2 + scores * (high - low) / (2 * NormalDist().inv_cdf(0.75))
    return line


def cooks_contour(distance: float, rank: int, leverages: Floats) -> Floats:
    """At each leverage, the standardised residual that has this Cook's distance."""
    return np.sqrt(distance * rank * (1 - leverages) / leverages)


def trend(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A local average: lines fitted to the nearest two thirds of the points, by tricube weights.

    Neighbours are averaged into at most 100 groups first. With too few points, it is empty.
    """
    drawn = np.flatnonzero(~np.isnan(y))
    order = drawn[np.argsort(x[drawn])]
    if len(order) < _FEWEST_FOR_A_TREND or x[order[0]] == x[order[-1]]:
        return np.empty(0), np.empty(0)
    edges = np.linspace(0, len(order), min(len(order), _GROUPS) + 1).astype(np.intp)
    x, y = (np.add.reduceat(v[order], edges[:-1]) / np.diff(edges) for v in (x, y))
    gaps = (x - x[:, None]) / (x[-1] - x[0])
    reach = np.sort(np.abs(gaps), axis=1)[:, [2 * len(x) // 3]] + 1e-6
    weights = (1 - np.minimum(1, np.abs(gaps) / reach) ** 3) ** 3
    weights /= weights.sum(axis=1, keepdims=True)
    middle = (weights * gaps).sum(axis=1)
    gaps -= middle[:, None]
    slope = (weights * gaps) @ y / ((weights * gaps**2).sum(axis=1) + 1e-9)
    return x, weights @ y - slope * middle


def residual_order(fit: Fit) -> list[int]:
    """The positions from the least residual to the greatest, found without exact arithmetic."""
    order: list[int] = np.argsort(floats(fit.residuals, scale_for(fit.residuals))).tolist()
    return order


@lru_cache(maxsize=2)
def _normal_quantiles(count: int) -> Floats:
    offset = 3 / 8 if count <= 10 else 1 / 2
    shares = (np.arange(1, count + 1) - offset) / (count + 1 - 2 * offset)
    return np.fromiter(map(NormalDist().inv_cdf, shares.tolist()), float, count)
