"""The projection of y onto col(X), in three dimensions with true lengths and angles.

The first two axes lie in col(X) and the third is along e. Where col(X) has more than two
dimensions, the first two span the slice through a smaller model's fit and ŷ.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from flint import fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.plotdata.floats import power_of_ten
from hatmatrix.regression.distributions import root
from hatmatrix.regression.fit import Fit

Point = tuple[float, float, float]

_MOST_ARROWS = 5


@dataclass(frozen=True)
class ColumnArrow:
    label: str
    multiple: fmpq
    """A column far longer or shorter than y is drawn as a tidy multiple of itself."""

    tip: Point


class Geometry:
    """Lengths are in units of ‖y‖. `through` is a vector in col(X) that must be in the picture."""

    def __init__(self, fit: Fit, centred: bool = False, through: Matrix | None = None) -> None:
        self._fit = fit
        self.centred = centred and fit.centred
        y, fitted = self._shifted(fit.y), self._shifted(fit.fitted)
        self.squares = y.dot(y), fitted.dot(fitted), fit.sse
        """‖y‖², ‖ŷ‖² and ‖e‖²."""
        self.sliced = fit.rank - self.centred > 2
        columns = [
            (c.label, self._shifted(fit.X.column(j))) for j, c in enumerate(fit.design.columns)
        ]
        columns = [(label, vector) for label, vector in columns if not vector.is_zero()]
        self.via = ""
        """For a slice, the one column whose fit it passes through, or nothing for `through`."""
        spanning = [vector for _, vector in columns]
        if self.sliced and through is not None and not self._shifted(through).is_zero():
            columns, spanning = [], [fitted, self._shifted(through)]
        elif self.sliced:
            columns = [("1", fit.ones)] if fit.centred and not self.centred else columns[:1]
            self.via, spanning = columns[0][0], [columns[0][1], fitted]
        self._axes = _orthogonal(spanning)
        self.dimension = len(self._axes)
        self._unit = self.squares[0] or (self._axes[0][1] if self._axes else fmpq(1))
        self.fitted = self.place(fit.fitted)
        self.response = (*self.fitted[:2], root(fit.sse / self._unit))
        self.columns = [self._arrow(label, vector) for label, vector in columns[:_MOST_ARROWS]]

    def place(self, vector: Matrix) -> Point:
        """Of a vector in the part of col(X) that is drawn."""
        products = [(axis.dot(vector), square) for axis, square in self._axes]
        a, b, *_ = [
            *(root(dot * dot / (square * self._unit), dot) for dot, square in products),
            0.0,
            0.0,
        ]
        return a, b, 0.0

    def _shifted(self, vector: Matrix) -> Matrix:
        ones = self._fit.ones
        return vector - ones * (ones.dot(vector) / ones.dot(ones)) if self.centred else vector

    def _arrow(self, label: str, vector: Matrix) -> ColumnArrow:
        ratio, multiple = vector.dot(vector) / self._unit, fmpq(1)
        if not fmpq(1, 50) < ratio < 2:
            decade = fmpq(10) ** (-(power_of_ten(ratio) // 2) - 2)
            candidates = (decade * k for k in (500, 200, 100, 50, 20, 10, 5, 2, 1))
            multiple = next(m for m in candidates if m * m * ratio < fmpq(1, 2))
        return ColumnArrow(label, multiple, self.place(vector * multiple))


def lies_along_ones(fit: Fit) -> float:
    """‖y − ȳ‖ / ‖y‖, or 1 where centring would not help."""
    return root(fit.sst / fit.y.dot(fit.y)) if fit.centred and fit.sst else 1.0


def _orthogonal(vectors: Iterable[Matrix]) -> list[tuple[Matrix, fmpq]]:
    """Up to two axes with their squared lengths. Gram–Schmidt keeps them steady under edits."""
    axes: list[tuple[Matrix, fmpq]] = []
    for vector in vectors:
        for axis, square in axes:
            vector -= axis * (axis.dot(vector) / square)
        if length := vector.dot(vector):
            axes.append((vector, length))
        if len(axes) == 2:
            break
    return axes
