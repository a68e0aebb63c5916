"""From a plot's own coordinates to pixels, and the pens of the present theme."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from qtpy.QtCore import QPointF, QRectF, Qt
from qtpy.QtGui import QColor, QImage, QPainter, QPen, QTransform

from hatmatrix.plotdata.floats import Floats
from hatmatrix.ui.core.theme import Theme, faded

_FAR = 1e5
"""Pixels. Qt is slow or wrong with coordinates far outside the picture."""


@dataclass(frozen=True)
class Canvas:
    rect: QRectF
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    theme: Theme

    def pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        mapping = self._to_pixels
        across = np.multiply(x, mapping.m11()) + mapping.dx()
        down = np.multiply(y, mapping.m22()) + mapping.dy()
        return across.clip(-_FAR, _FAR), down.clip(-_FAR, _FAR)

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
        squares = (across - pixel.x()) ** 2 + (down - pixel.y()) ** 2
        index = int(np.nanargmin(squares)) if np.isfinite(squares).any() else None
        return index if index is not None and squares[index] < (11 * self.theme.zoom) ** 2 else None

    def colour(self, role: str, opacity: float = 1) -> QColor:
        """`role` is an attribute of Theme."""
        return faded(getattr(self.theme, role), opacity)

    def pen(self, role: str, width: float, opacity: float = 1, dashed: bool = False) -> QPen:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        return QPen(
            self.colour(role, opacity), width * self.theme.weight, style, Qt.PenCapStyle.FlatCap
        )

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
