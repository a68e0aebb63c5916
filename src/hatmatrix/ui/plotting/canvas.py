"""From a plot's own coordinates to pixels, and the pens of the present theme."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray
from qtpy.QtCore import QPointF, QRectF, Qt
from qtpy.QtGui import QColor, QImage, QPainter, QPen, QTransform

from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.marks import Colour, Dash
from hatmatrix.ui.core.theme import Theme, faded

_FAR = 1e5
"""Pixels. Qt is slow or wrong with coordinates far outside the picture."""

_NEAR = 4000
"""Pixels. A line that stays within this many needs no cutting."""

_HUGE = 1e290
"""A plotted value as large as this may have overflowed, so no line is drawn towards it."""


@dataclass(frozen=True)
class Canvas:
    """The rectangle in which marks are drawn, and the ranges that it shows."""

    rect: QRectF
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    theme: Theme

    def pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        mapping = self._to_pixels
        with np.errstate(over="ignore"):
            across = np.multiply(x, mapping.m11()) + mapping.dx()
            down = np.multiply(y, mapping.m22()) + mapping.dy()
        return np.minimum(np.maximum(across, -_FAR), _FAR), np.minimum(
            np.maximum(down, -_FAR), _FAR
        )

    def point(self, x: float, y: float) -> QPointF:
        return self._to_pixels.map(QPointF(x, y))

    @cached_property
    def _to_pixels(self) -> QTransform:
        (x0, x1), (y0, y1), rect = self.x_range, self.y_range, self.rect
        across, down = rect.width() / (x1 - x0), rect.height() / (y0 - y1)
        return QTransform(across, 0, 0, down, rect.left() - x0 * across, rect.top() - y1 * down)

    def points(self, x: ArrayLike, y: ArrayLike) -> list[QPointF]:
        across, down = self.pixels(x, y)
        return list(map(QPointF, across.tolist(), down.tolist()))

    def place(self, pixel: QPointF) -> tuple[float, float]:
        """The plot's coordinates of a pixel, or of the nearest one inside the plot."""
        (x0, x1), (y0, y1), rect = self.x_range, self.y_range, self.rect
        across = min(1, max(0, (pixel.x() - rect.left()) / rect.width()))
        down = min(1, max(0, (pixel.y() - rect.top()) / rect.height()))
        return x0 + across * (x1 - x0), y1 + down * (y0 - y1)

    def nearest(self, pixel: QPointF, x: Floats, y: Floats) -> int | None:
        """The index of the point under the mouse."""
        across, down = self.pixels(x, y)
        if not self.rect.adjusted(-4, -4, 4, 4).contains(pixel):
            return None
        squares = (across - pixel.x()) ** 2 + (down - pixel.y()) ** 2
        index = int(np.nanargmin(squares)) if np.isfinite(squares).any() else None
        return index if index is not None and squares[index] < (11 * self.theme.zoom) ** 2 else None

    def outline(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        """A line in pixels, with whatever strays far outside laid along a rim.

        The part that can be seen keeps its true slope, however far off its ends are.
        """
        across, up = places = np.array([x, y], float)
        pixels = self.pixels(across, up)
        if not (np.abs(pixels) > _NEAR).any():
            return pixels
        places[:, ~(np.abs(places) < _HUGE).all(axis=0)] = np.nan
        up, across = _within(up, across, self.y_range)
        across, up = _within(across, up, self.x_range)
        return self.pixels(across, up)

    def pieces(self, x: ArrayLike, y: ArrayLike) -> list[list[QPointF]]:
        """The parts of an `outline` between its NaNs."""
        across, down = self.outline(x, y)
        corners = list(map(QPointF, across.tolist(), down.tolist()))
        gaps = [-1, *np.flatnonzero(np.isnan(across)).tolist(), len(across)]
        return [corners[a + 1 : b] for a, b in pairwise(gaps) if b - a > 2]

    def holds(self, x: float, y: float) -> bool:
        return self.x_range[0] <= x <= self.x_range[1] and self.y_range[0] <= y <= self.y_range[1]

    def colour(self, colour: Colour, opacity: float = 1) -> QColor:
        return faded(self.theme.hues[colour], opacity)

    def pen(
        self, colour: Colour, width: float, opacity: float = 1, dash: Dash = Dash.SOLID
    ) -> QPen:
        pen = QPen(self.colour(colour, opacity), width * self.theme.weight)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if dash is not Dash.SOLID:
            pen.setDashPattern(list(dash.value))
        return pen

    def grid(self, x: Floats, y: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Pixels counted from the corner of the plot. Those outside it land on a one-pixel rim."""
        across, down = self.pixels(x, y)
        across = np.nan_to_num(across - (self.rect.left() - 1), copy=False)
        down = np.nan_to_num(down - (self.rect.top() - 1), copy=False)
        height, width = self.grid_shape
        return across.clip(0, width - 1).astype(np.intp), down.clip(0, height - 1).astype(np.intp)

    @property
    def grid_shape(self) -> tuple[int, int]:
        return int(self.rect.height()) + 2, int(self.rect.width()) + 2

    def stamp(self, painter: QPainter, mask: NDArray[np.bool_], colour: QColor) -> None:
        """Paint the pixels of a mask that is laid out as `grid` says."""
        pixels = np.ascontiguousarray(mask).view(np.uint8)
        height, width = pixels.shape
        image = QImage(pixels.data, width, height, width, QImage.Format.Format_Indexed8)
        image.setColorTable([0, colour.rgba()])
        painter.drawImage(self.rect.topLeft() - QPointF(1, 1), image.copy())


def _within(values: Floats, others: Floats, seen: tuple[float, float]) -> tuple[Floats, Floats]:
    """A line with corners added where it leaves a range a little wider than `seen`, and clamped."""
    margin = (seen[1] - seen[0]) / 4
    low, high = seen[0] - margin, seen[1] + margin
    for limit, beyond in ((low, np.less), (high, np.greater)):
        if (outside := beyond(values, limit)).any():
            steps = np.diff(values)
            k = np.flatnonzero((outside[:-1] != outside[1:]) & ~np.isnan(steps))
            # Measured from the end that is inside, so that a far end costs no accuracy.
            near, far = k + outside[k], k + ~outside[k]
            shares = (limit - values[near]) / (values[far] - values[near])
            others = np.insert(others, k + 1, others[near] + shares * (others[far] - others[near]))
            values = np.insert(values, k + 1, limit)
    return values.clip(low, high), others
