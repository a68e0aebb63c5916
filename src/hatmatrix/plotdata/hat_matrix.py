"""The checks on H, and a large H as colours. Only the entries in view are worked out."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hatmatrix.notation import Notation, decimal
from hatmatrix.notation.numerals import readable_fraction
from hatmatrix.plotdata.axis import Axes, Axis
from hatmatrix.plotdata.marks import (
    Caption,
    Colour,
    Curve,
    Mark,
    Phrase,
    Place,
    Region,
    Sample,
    Shades,
    Shape,
    strokes,
)
from hatmatrix.plotdata.picture import Picture
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.space import Space

_BARS = 0.12
"""The share of the width, at the left, in which each row's leverage is a bar."""

_MOST_CELLS = 300
_MOST_OUTLINED = 60


def is_projection(space: Space) -> bool:
    """Hᵀ = H, HH = H and tr H = rank, from which the same follow for I − H."""
    return space.is_projection


def is_orthogonal(fit: Fit) -> bool:
    """Xᵀe = 0."""
    return fit.is_orthogonal


@dataclass(frozen=True, eq=False)
class HeatMap:
    """What every view of H needs. Entry (i, j), counted from 1, stands at (j, −i)."""

    space: Space
    leverages: NDArray[np.float64]
    axes: Axes

    @classmethod
    def of(cls, space: Space) -> "HeatMap":
        basis, n, frame = space.orthonormal_basis, space.n, space.frame
        rows = range(n) if frame.table_row(n - 1) == n - 1 else tuple(frame.table_rows())
        across = Axis("", 0.5 - n * _BARS / (1 - _BARS), n + 0.5, rows=rows, whole=True)
        down = Axis("", -n - 0.5, -0.5, rows=rows, whole=True)
        return cls(space, np.einsum("ij,ij->i", basis, basis), (across, down))

    def entry_at(self, place: Place, across: Axis) -> tuple[int, int] | None:
        """Counted from 0. A leverage bar stands for its row's diagonal entry."""
        i, j = round(-place[1]) - 1, round(place[0]) - 1
        j = i if place[0] < across.low + _BARS * across.span else j
        return (i, j) if min(i, j) >= 0 and max(i, j) < self.space.n else None

    def describe(self, i: int, j: int, complement: bool, notation: Notation) -> str:
        space, entry = self.space, self.space.hat[i, j]
        value = int(i == j) - entry if complement else entry
        place = f"Row {space.frame.table_row(i) + 1}, column {space.frame.table_row(j) + 1}"
        kind = notation.either(" (the leverage)", "") if i == j and not complement else ""
        fraction = readable_fraction(value) if space.exact else None
        whole = f"= {fraction}\n" if fraction and "/" in fraction else ""
        return f"{place}{kind}\n{whole}{decimal(value, digits=6).equated}"


def heat_picture(
    heat: HeatMap, axes: Axes, complement: bool, position: int | None, notation: Notation
) -> Picture:
    """`position` is the selected row's."""
    (x, y), basis = axes, heat.space.orthonormal_basis
    edge, largest = x.low + _BARS * x.span, float(heat.leverages.max()) or 1
    rows, top, bottom = _in_view(heat, -y.high, -y.low)
    columns, left, right = _in_view(heat, edge, x.high)
    block = basis[rows] @ basis[columns].T
    if heat.space.is_weighted:
        block *= heat.space.root_weights[columns] / heat.space.root_weights[rows, None]
    if complement:
        block = np.equal.outer(rows, columns) - block
    # The square root lets small weights show beside one large leverage.
    strengths = np.abs(block)
    strengths *= 1 / largest
    np.sqrt(np.minimum(strengths, 1, out=strengths), out=strengths)
    np.copysign(strengths, block, out=strengths)
    marks: list[Mark] = [Shades(strengths, (left, -top), (right, -bottom))]
    if len(rows) <= _MOST_OUTLINED:
        cell = np.array([(0.5, -0.5), (1.5, -0.5), (1.5, -1.5), (0.5, -1.5), (0.5, -0.5)])
        marks.append(Curve(*strokes(cell + rows[:, None, None] * [1, -1]), Colour.INK, 1))
    marks.append(
        Region([x.low, edge, edge, x.low], [y.low, y.low, y.high, y.high], Colour.PAPER, 1)
    )
    start, width = edge - 0.01 * x.span, (_BARS - 0.02) * x.span
    tips = np.repeat(start - width * heat.leverages[rows] / largest, 2)
    levels = np.repeat(-np.linspace(top, bottom, len(rows) + 1), 2)
    marks.append(Region(np.r_[start, tips, start], levels, Colour.MUTED, 0.8))
    if position is not None:
        reach = max(0.5, y.span / 120)
        band = -position - 1 + reach * np.array([1, 1, -1, -1])
        ends = [x.low, x.high, x.high, x.low]
        marks += [Region(ends, band, Colour.SELECTED, 0.3), Curve(ends, band, Colour.INK, 1)]
    key = [
        Phrase(
            notation.either("leverage", "diagonal of {H}"), Colour.MUTED, Sample(shape=Shape.BAR)
        ),
        Phrase("positive", Colour.X, Sample(shape=Shape.SQUARE)),
        Phrase("negative", Colour.RESIDUAL, Sample(shape=Shape.SQUARE)),
    ]
    if (stride := round((bottom - top) / len(rows))) > 1:
        key.append(Phrase(f"1 row in {stride:,}: zoom in for all"))
    return Picture(marks, x, y, header=Caption(key, 1))


def _in_view(heat: HeatMap, low: float, high: float) -> tuple[NDArray[np.intp], float, float]:
    """The positions that are drawn, and the two ends of the stretch that they fill.

    Where there are more than can be seen, each run is shown by its row of greatest leverage, so
    that every colour is a true entry and no unusual row is lost.
    """
    n = heat.space.n
    first = min(n - 1, max(0, math.floor(low - 0.5 + 1e-6)))
    stop = max(first + 1, min(n, math.ceil(high - 0.5 - 1e-6)))
    stride = math.ceil((stop - first) / _MOST_CELLS)
    first -= first % stride
    runs = math.ceil((stop - first) / stride)
    members = np.minimum(first + np.arange(runs * stride), n - 1).reshape(runs, stride)
    chosen = members[np.arange(runs), heat.leverages[members].argmax(axis=1)]
    return chosen, first + 0.5, first + runs * stride + 0.5
