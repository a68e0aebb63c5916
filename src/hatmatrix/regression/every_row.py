"""The measures of influence as columns, with an entry for every row that a fit uses."""

from collections.abc import Iterator
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, NamedTuple

from hatmatrix.exact.rationals import Rational, exactly
from hatmatrix.exact.runs import Scaled
from hatmatrix.regression import criteria
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.influence import Influence, cooks_scale, without_variance
from hatmatrix.regression.undefined import Undefined

if TYPE_CHECKING:
    from hatmatrix.regression.row_arrays import RowArrays

Doubles = list[float | None]
"""None for a value that is undefined."""


class RowMeasures(NamedTuple):
    """Those that take a root or a high power. `dfbetas` has a list for each row."""

    rstandard: Doubles
    rstudent: Doubles
    dffits: Doubles
    covratio: Doubles
    dfbetas: list[Doubles]


class EveryRow:
    """A fit's rows. Packed ones are worked out in arrays, and `Influence` settles any in doubt."""

    def __init__(self, fit: Fit) -> None:
        self._fit = fit

    @cached_property
    def influences(self) -> list[Influence]:
        return Influence.of_all(self._fit)

    @cached_property
    def residuals(self) -> list[Scaled]:
        return list(self._fit.residuals.runs())

    @cached_property
    def leverages(self) -> list[Scaled]:
        return list(self._fit.hat.runs())

    @cached_property
    def measures(self) -> RowMeasures:
        fit = self._fit
        if without_variance(fit) or not self._arrays:
            blank: Doubles = [None] * fit.n
            found = RowMeasures(
                blank[:], blank[:], blank[:], blank, [[None] * fit.p for _ in blank]
            )
        else:
            found = RowMeasures(*(column.tolist() for column in self._arrays.measures()))
            for dependency in fit.dependencies:
                for line in found.dfbetas:
                    line[dependency.index] = None
        for row in () if without_variance(fit) else self._one_by_one:
            values = row.rstandard, row.rstudent, row.dffits, row.covratio
            for column, value in zip(found[:4], values, strict=True):
                column[row.position] = _defined(value)
            found.dfbetas[row.position] = list(map(_defined, row.dfbetas))
        return found

    @property
    def press(self) -> Rational | Undefined:
        total = criteria.press(self._one_by_one)
        if isinstance(total, Undefined) or not self._arrays:
            return total
        return total + self._arrays.press()

    def cooks_fractions(self) -> Iterator[tuple[list[int], list[int]]]:
        """For an exact fit, numerators and denominators a block at a time. Undefined is over 0."""
        fit = self._fit
        if without_variance(fit) or not fit.rank:
            yield [0] * fit.n, [0] * fit.n
            return
        scale = exactly(cooks_scale(fit, fit.sse))
        weights = fit.space.weights.runs() if fit.is_weighted else repeat((None, 1))
        blocks = zip(self.residuals, self.leverages, weights, strict=False)
        for (residuals, e_unit), (leverages, h_unit), (own_weights, w_unit) in blocks:
            constant, hs = scale * h_unit / (e_unit**2 * w_unit), list(leverages)
            above, below = int(constant.p), int(constant.q)
            tops = [e * e * (h * above) for e, h in zip(residuals, hs, strict=True)]
            if own_weights:
                tops = [top * w for top, w in zip(tops, own_weights, strict=True)]
            yield tops, [(spare := h_unit - h) * spare * below for h in hs]

    @cached_property
    def _arrays(self) -> "RowArrays | None":
        if not self._fit.frame.is_packed or not self._fit.sse or self._fit.df_residual < 2:
            return None
        from hatmatrix.regression.row_arrays import RowArrays

        return RowArrays(self._fit, self.residuals, self.leverages)

    @cached_property
    def _one_by_one(self) -> list[Influence]:
        return (
            Influence.of_all(self._fit, self._arrays.doubtful) if self._arrays else self.influences
        )


def _defined(value: float | Undefined) -> float | None:
    return None if isinstance(value, Undefined) else value
