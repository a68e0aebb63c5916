"""What a picture is made of. Colours are attributes of Theme, and sizes are in pixels."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike
from qtpy.QtCore import QLineF, QPointF, QRectF, Qt
from qtpy.QtGui import QPainter, QPolygonF

from hatmatrix.plotdata.floats import Floats
from hatmatrix.ui.plotting.canvas import Canvas

MANY = 500
"""Past this count, points and stems are drawn as one image, in which every one still shows."""

_SMOOTH = QPainter.RenderHint.Antialiasing


class Mark(Protocol):
    def paint(self, painter: QPainter, canvas: Canvas) -> None: ...


@dataclass(frozen=True, eq=False)
class Points:
    """A point with a NaN coordinate is not drawn."""

    x: Floats
    y: Floats
    colour: str = "ink"
    radius: float | Floats | None = None
    """None suits the size to the number of points."""

    opacity: float = 1
    shape: int = 0
    """0 is a disc, 1 a ring, 2 a square, 3 a hollow square, 4 a diamond and 5 a hollow one."""

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if len(self.x) > MANY:
            return self._paint_image(painter, canvas)
        suited = 4.5 if len(self.x) <= 30 else 3
        radii = np.broadcast_to(suited if self.radius is None else self.radius, len(self.x))
        drawn = ~(np.isnan(self.x) | np.isnan(self.y))
        form, hollow = divmod(self.shape % 6, 2)
        painter.setPen(canvas.pen(self.colour, 1.5, self.opacity) if hollow else Qt.PenStyle.NoPen)
        painter.setBrush(canvas.colour("paper" if hollow else self.colour, self.opacity))
        sizes = (radii[drawn] * canvas.theme.zoom).tolist()
        # Smoothing is most of the cost, and cannot be seen on many faint discs.
        painter.setRenderHint(_SMOOTH, self.opacity > 0.2 or len(sizes) <= 30)
        for centre, r in zip(canvas.points(self.x[drawn], self.y[drawn]), sizes, strict=True):
            if form == 0:
                painter.drawEllipse(centre, r, r)
            elif form == 1:
                painter.drawRect(
                    QRectF(centre.x() - 0.9 * r, centre.y() - 0.9 * r, 1.8 * r, 1.8 * r)
                )
            else:
                corners = ((r, 0), (0, r), (-r, 0), (0, -r))
                painter.drawPolygon(QPolygonF([centre + QPointF(*c) * 1.25 for c in corners]))
        painter.setRenderHint(_SMOOTH)
        return None

    def _paint_image(self, painter: QPainter, canvas: Canvas) -> None:
        across, down = canvas.grid(self.x, self.y)
        hit = np.zeros(canvas.grid_shape, bool)
        hit[down, across] = True
        hit[[0, -1], :] = hit[:, [0, -1]] = False
        wide = hit | np.roll(hit, 1, 1) | np.roll(hit, -1, 1)
        mask = wide | np.roll(wide, 1, 0) | np.roll(wide, -1, 0)
        canvas.stamp(painter, mask, canvas.colour(self.colour, 0.6 * self.opacity))


@dataclass(frozen=True, eq=False)
class Stems:
    """Vertical segments, such as residuals."""

    x: Floats
    start: Floats
    end: Floats
    colour: str = "residual"
    opacity: float = 1

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if len(self.x) <= MANY:
            few = len(self.x) <= 30
            painter.setPen(canvas.pen(self.colour, 2 if few else 1, self.opacity))
            painter.setRenderHint(_SMOOTH, few)
            ends = canvas.points(self.x, self.start), canvas.points(self.x, self.end)
            painter.drawLines(list(map(QLineF, *ends)))
            painter.setRenderHint(_SMOOTH)
            return
        height, width = canvas.grid_shape
        across, top = canvas.grid(self.x, np.maximum(self.start, self.end))
        _, bottom = canvas.grid(self.x[:1], np.minimum(self.start, self.end))
        first, last = np.full(width, height), np.zeros(width, np.intp)
        np.minimum.at(first, across, top)
        np.maximum.at(last, across, bottom)
        rows = np.arange(height)[:, None]
        canvas.stamp(
            painter,
            (first <= rows) & (rows <= last),
            canvas.colour(self.colour, 0.25 * self.opacity),
        )


@dataclass(frozen=True, eq=False)
class Squares:
    """A square on each vertical segment, so that its area is the squared length."""

    x: Floats
    start: Floats
    end: Floats
    colour: str = "trial"

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        painter.setPen(canvas.pen(self.colour, 1, 0.7))
        painter.setBrush(canvas.colour(self.colour, 0.13 if len(self.x) <= 30 else 0.04))
        painter.setRenderHint(_SMOOTH, False)
        for a, b in zip(
            canvas.points(self.x, self.start), canvas.points(self.x, self.end), strict=True
        ):
            side = abs(a.y() - b.y())
            left = a.x() if a.x() < canvas.rect.center().x() else a.x() - side
            painter.drawRect(QRectF(left, min(a.y(), b.y()), side, side))
        painter.setRenderHint(_SMOOTH)


@dataclass(frozen=True, eq=False)
class Curve:
    x: ArrayLike
    y: ArrayLike
    colour: str = "fitted"
    width: float = 2
    dashed: bool = False
    opacity: float = 1

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        painter.setPen(canvas.pen(self.colour, self.width, self.opacity, self.dashed))
        painter.drawPolyline(QPolygonF(canvas.points(self.x, self.y)))


@dataclass(frozen=True, eq=False)
class Region:
    x: ArrayLike
    y: ArrayLike
    colour: str = "X"
    opacity: float = 0.12
    outlined: bool = False

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        corners = canvas.points(self.x, self.y)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(canvas.colour(self.colour, self.opacity))
        painter.setRenderHint(_SMOOTH, not self.outlined)
        painter.drawPolygon(QPolygonF(corners))
        painter.setRenderHint(_SMOOTH)
        if self.outlined:
            painter.setPen(canvas.pen(self.colour, 1, 0.45))
            painter.drawPolyline(QPolygonF(corners + corners[:1]))


@dataclass(frozen=True, eq=False)
class Arrow:
    tail: tuple[float, float]
    tip: tuple[float, float]
    colour: str = "ink"
    opacity: float = 1
    dashed: bool = False

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        tail, tip = canvas.point(*self.tail), canvas.point(*self.tip)
        length = QLineF(tail, tip).length()
        if length < 1:
            return
        along = (tip - tail) * (min(13 * canvas.theme.zoom, 0.6 * length) / length)
        aside, base = QPointF(-along.y(), along.x()) * 0.36, tip - along
        painter.setPen(canvas.pen(self.colour, 2.2, self.opacity, self.dashed))
        painter.drawLine(QLineF(tail, base))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(canvas.colour(self.colour, self.opacity))
        painter.drawPolygon(QPolygonF([tip, base + aside, base - aside]))


def halo(x: float, y: float) -> Points:
    """The selected observation."""
    return Points(np.array([x]), np.array([y]), "marker", 10, 0.6)
