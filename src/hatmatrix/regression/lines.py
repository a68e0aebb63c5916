"""The line through each column of X, and the projection of y onto each by itself."""

import math
from functools import cached_property
from itertools import combinations

from flint import fmpq

from hatmatrix.exact.matrix import NOISE
from hatmatrix.exact.rationals import Rational, nearly
from hatmatrix.exact.roots import root
from hatmatrix.notation import decimal
from hatmatrix.regression.fit import Fit

_WHOLE_DEGREES = {fmpq(0): 90, fmpq(1, 4): 60, fmpq(1, 2): 45, fmpq(3, 4): 30, fmpq(1): 0}
"""By the squared cosine."""


class ColumnLines:
    """The columns that are not zero, one at a time."""

    def __init__(self, fit: Fit) -> None:
        self.fit = fit
        self.places = tuple(j for j in range(fit.p) if fit.xtx[j, j])

    @cached_property
    def slanted(self) -> tuple[int, int] | None:
        """The first two that are not perpendicular, if any."""
        return next((pair for pair in combinations(self.places, 2) if self.fit.xtx[pair]), None)

    def weight(self, j: int) -> Rational:
        """aᵀy / aᵀa, for column j."""
        return self.fit.xty[j, 0] / self.fit.xtx[j, j]

    @cached_property
    def missed(self) -> int | None:
        """A column that is not perpendicular to y less the separate projections.

        If there is none, they add up to ŷ.
        """
        fit = self.fit
        for j in self.places:
            parts = [self.weight(k) * fit.xtx[j, k] for k in self.places if k != j]
            noise = fmpq(0) if fit.exact else NOISE * sum(part**2 for part in parts)
            if sum(parts, fmpq(0)) ** 2 > noise:
                return j
        return None

    @cached_property
    def angle(self) -> str:
        """Between the first of them and y, such as "45°" or "about 54.7°". Empty if y is 0."""
        fit, j = self.fit, self.places[0]
        if not (square := fit.y.dot(fit.y)):
            return ""
        product = fit.xty[j, 0]
        cosine_squared = nearly(self.weight(j) * product / square)
        if (whole := _WHOLE_DEGREES.get(cosine_squared)) is not None:
            return f"{whole if product >= 0 else 180 - whole}°"
        radians = math.atan2(root(abs(1 - cosine_squared)), root(cosine_squared, product))
        return f"about {decimal(math.degrees(radians), places=1, digits=3).bare}°"
