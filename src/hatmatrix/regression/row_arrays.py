"""The measures of influence for all the rows of a long table at once."""

from collections.abc import Sequence

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from hatmatrix.exact.double_doubles import DoubleDoubles
from hatmatrix.exact.doubles import Floats
from hatmatrix.exact.roots import long_root
from hatmatrix.exact.runs import Scaled
from hatmatrix.progress import paced
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.influence import SMALLEST_PULL, pull_of, studentised

_LARGEST_SHARE = 0.8
_LEAST_SPARE = 0.01
_WIDEST = 1e60
_NOISY = 1e-25


class RowArrays:
    """The rows of a fit whose SSE is not 0, from its residuals e and its leverages h.

    No value at a `doubtful` position is to be used.
    """

    @np.errstate(all="ignore")
    def __init__(self, fit: Fit, e: Sequence[Scaled], h: Sequence[Scaled]) -> None:
        self._fit, one = fit, fmpq(1)
        self._length = long_root(fit.sse)
        residuals = DoubleDoubles.of(e, 1 / self._length)
        self._leverages = DoubleDoubles.of(h, one)
        weights = (
            DoubleDoubles.of(fit.space.weights.runs(), one)
            if fit.is_weighted
            else DoubleDoubles.constant(1)
        )
        self._root_weights, self._spare = weights.sqrt(), 1 - self._leverages
        self._share = residuals * self._root_weights / self._spare.sqrt()
        sure = (np.abs(self._share.high) < _LARGEST_SHARE) & (self._spare.high > _LEAST_SPARE)
        sure &= _is_moderate(weights) & _is_moderate(residuals) & _is_moderate(self._leverages)
        if not fit.residuals.exact:
            sure &= np.abs(residuals.high) > _NOISY * np.linalg.norm(residuals.high)
        self._sure = sure
        self.doubtful: list[int] = np.flatnonzero(~sure).tolist()
        """The positions where much cancels, or a number is extreme."""

    @np.errstate(all="ignore")
    def press(self) -> fmpq:
        """Over the rows that are not doubtful."""
        return (self._share * self._share / self._spare).total(self._sure) * self._length**2

    @np.errstate(all="ignore")
    def measures(self) -> tuple[Floats, Floats, Floats, Floats, Floats]:
        """rstandard, rstudent, DFFITS, COVRATIO, and DFBETAS with a line for each row."""
        fit, share = self._fit, self._share
        rstandard = share * DoubleDoubles.constant(fit.df_residual).sqrt()
        rstudent, covratio, lever = studentised(rstandard, 1 - share * share, self._spare, fit)
        pulls = [self._leverages.sqrt().high]
        for j in paced(range(fit.p)):
            direction, size = pull_of(fit, j)
            pulls.append(
                DoubleDoubles.of(direction.runs(), 1 / size).high * self._root_weights.high
            )
        counts = (np.abs(pulls) > (0 if fit.space.exact else SMALLEST_PULL)) & (lever.high != 0)
        changes = np.where(counts, pulls * lever.high, 0)
        return rstandard.high, rstudent.high, changes[0], covratio.high, changes[1:].T


def _is_moderate(numbers: DoubleDoubles) -> NDArray[np.bool_]:
    sizes = np.abs(numbers.high)
    return np.asarray((sizes < _WIDEST) & ((sizes > 1 / _WIDEST) | (sizes == 0)))
