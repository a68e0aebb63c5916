"""How each kind of mark is painted."""

import numpy as np
from qtpy.QtCore import QLineF, QPointF, QRectF, Qt
from qtpy.QtGui import QImage, QPainter, QPolygonF

from hatmatrix.plotdata.marks import (
    FEW,
    MANY,
    Arrow,
    Colour,
    Curve,
    Mark,
    Points,
    Region,
    Shades,
    Shape,
    Squares,
    Stems,
)
from hatmatrix.ui.plotting.canvas import Canvas

_SMOOTH = QPainter.RenderHint.Antialiasing
_LEVELS = 16
"""Of each of the two colours of a heat map."""

_MOST_SMOOTHED = 400
"""Corners of a curve. Smoothing a thick, jagged one of more takes many frames."""


def paint_mark(painter: QPainter, canvas: Canvas, mark: Mark) -> None:
    painter.setRenderHint(_SMOOTH)
    match mark:
        case Points() if len(mark.x) > MANY:
            _crowd(painter, canvas, mark)
        case Points():
            _points(painter, canvas, mark)
        case Stems() if len(mark.x) > MANY:
            _thicket(painter, canvas, mark)
        case Stems():
            few = len(mark.x) <= FEW
            painter.setPen(canvas.pen(mark.colour, 2 if few else 1, mark.opacity))
            painter.setRenderHint(_SMOOTH, few)
            ends = canvas.points(mark.x, mark.start), canvas.points(mark.x, mark.end)
            painter.drawLines(list(map(QLineF, *ends)))
        case Squares():
            _squares(painter, canvas, mark)
        case Curve():
            painter.setPen(canvas.pen(mark.colour, mark.width, mark.opacity, mark.dash))
            painter.setRenderHint(_SMOOTH, mark.width <= 1 or np.size(mark.x) <= _MOST_SMOOTHED)
            for corners in canvas.pieces(mark.x, mark.y):
                painter.drawPolyline(QPolygonF(corners))
        case Region():
            _region(painter, canvas, mark)
        case Arrow():
            _arrow(painter, canvas, mark)
        case Shades():
            _shades(painter, canvas, mark)
    painter.setRenderHint(_SMOOTH)


def paint_shape(painter: QPainter, shape: Shape, centre: QPointF, radius: float) -> None:
    if shape is Shape.DISC:
        painter.drawEllipse(centre, radius, radius)
    else:
        painter.drawPolygon(QPolygonF([centre + QPointF(x, -y) * radius for x, y in shape.value]))


def ink_points(
    painter: QPainter, canvas: Canvas, colour: Colour, opacity: float, hollow: bool
) -> None:
    painter.setPen(canvas.pen(colour, 1.5, opacity) if hollow else Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush if hollow else canvas.colour(colour, opacity))


def _points(painter: QPainter, canvas: Canvas, mark: Points) -> None:
    suited = 4.5 if len(mark.x) <= FEW else 3
    radii = np.full(len(mark.x), suited if mark.radius is None else mark.radius)
    drawn = ~(np.isnan(mark.x) | np.isnan(mark.y))
    ink_points(painter, canvas, mark.colour, mark.opacity, mark.hollow)
    sizes = (radii[drawn] * canvas.theme.zoom).tolist()
    # Smoothing is most of the cost, and cannot be seen on many faint discs.
    painter.setRenderHint(_SMOOTH, mark.opacity > 0.2 or len(sizes) <= FEW)
    for centre, radius in zip(canvas.points(mark.x[drawn], mark.y[drawn]), sizes, strict=True):
        paint_shape(painter, mark.shape, centre, radius)


def _crowd(painter: QPainter, canvas: Canvas, mark: Points) -> None:
    across, down = canvas.grid(mark.x, mark.y)
    hit = np.zeros(canvas.grid_shape, bool)
    hit[down, across] = True
    hit[[0, -1], :] = hit[:, [0, -1]] = False
    wide = hit | np.roll(hit, 1, 1) | np.roll(hit, -1, 1)
    mask = wide | np.roll(wide, 1, 0) | np.roll(wide, -1, 0)
    canvas.stamp(painter, mask, canvas.colour(mark.colour, 0.6 * mark.opacity))


def _thicket(painter: QPainter, canvas: Canvas, mark: Stems) -> None:
    height, width = canvas.grid_shape
    across, top = canvas.grid(mark.x, np.maximum(mark.start, mark.end))
    _, bottom = canvas.grid(mark.x[:1], np.minimum(mark.start, mark.end))
    first, last = np.full(width, height), np.zeros(width, np.intp)
    np.minimum.at(first, across, top)
    np.maximum.at(last, across, bottom)
    rows = np.arange(height)[:, None]
    mask = (first <= rows) & (rows <= last)
    canvas.stamp(painter, mask, canvas.colour(mark.colour, 0.25 * mark.opacity))


def _squares(painter: QPainter, canvas: Canvas, mark: Squares) -> None:
    painter.setPen(canvas.pen(mark.colour, 1, 0.7))
    painter.setBrush(canvas.colour(mark.colour, 0.13 if len(mark.x) <= FEW else 0.04))
    painter.setRenderHint(_SMOOTH, False)
    rim = canvas.rect.adjusted(-4, -4, 4, 4)
    for a, b in zip(
        canvas.points(mark.x, mark.start), canvas.points(mark.x, mark.end), strict=True
    ):
        side = abs(a.y() - b.y())
        left = a.x() if a.x() < canvas.rect.center().x() else a.x() - side
        painter.drawRect(QRectF(left, min(a.y(), b.y()), side, side) & rim)


def _region(painter: QPainter, canvas: Canvas, mark: Region) -> None:
    # A closed outline keeps its last side true when it is cut to the plot.
    x, y = (np.append(v, np.ravel(v)[:1]) if mark.outlined else v for v in (mark.x, mark.y))
    polygons = list(map(QPolygonF, canvas.pieces(x, y)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(canvas.colour(mark.colour, mark.opacity))
    # Smoothing would leave seams between polygons that touch.
    painter.setRenderHint(_SMOOTH, len(polygons) == 1 and mark.opacity < 0.5 and not mark.outlined)
    for polygon in polygons:
        painter.drawPolygon(polygon)
    if mark.outlined:
        painter.setRenderHint(_SMOOTH)
        painter.setPen(canvas.pen(mark.colour, 1, 0.45))
        for polygon in polygons:
            painter.drawPolyline(polygon)


def _arrow(painter: QPainter, canvas: Canvas, mark: Arrow) -> None:
    tail, tip = canvas.point(*mark.tail), canvas.point(*mark.tip)
    length = QLineF(tail, tip).length()
    if length < 1:
        return
    along = (tip - tail) * (min(13 * canvas.theme.zoom, 0.6 * length) / length)
    aside, base = QPointF(-along.y(), along.x()) * 0.36, tip - along
    painter.setPen(canvas.pen(mark.colour, 2.2, mark.opacity, mark.dash))
    painter.drawLine(QLineF(tail, base))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(canvas.colour(mark.colour, mark.opacity))
    painter.drawPolygon(QPolygonF([tip, base + aside, base - aside]))


def _shades(painter: QPainter, canvas: Canvas, mark: Shades) -> None:
    levels = np.ascontiguousarray(np.rint(_LEVELS * (1 + mark.strengths)), dtype=np.uint8)
    height, width = levels.shape
    image = QImage(levels.data, width, height, width, QImage.Format.Format_Indexed8)
    strengths = np.linspace(-1, 1, 2 * _LEVELS + 1).tolist()
    shades = (canvas.colour(mark.colour if s > 0 else mark.negative, abs(s)) for s in strengths)
    image.setColorTable([shade.rgba() for shade in shades])
    area = QRectF(canvas.point(*mark.top_left), canvas.point(*mark.bottom_right))
    painter.drawImage(area, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
