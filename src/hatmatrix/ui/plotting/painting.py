"""How each kind of mark is painted."""

import math
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import arrayToQPath
from qtpy.QtCore import QPointF, QRectF, Qt
from qtpy.QtGui import QImage, QPainter, QPen, QPolygonF

from hatmatrix.plotdata.floats import Floats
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
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.plotting.canvas import Canvas, polygon

_SMOOTH = QPainter.RenderHint.Antialiasing
_LEVELS = 16
"""Of each of the two colours of a heat map."""

_MOST_SMOOTHED = 400
"""Corners of a curve. Smoothing a thick, jagged one of more takes many frames."""


def paint_mark(painter: QPainter, canvas: Canvas, mark: Mark) -> None:
    """The painter smooths, before and after."""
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
            ends = canvas.pixels(np.repeat(mark.x, 2), np.array([mark.start, mark.end]).T.ravel())
            painter.strokePath(arrayToQPath(*ends, "pairs", finiteCheck=False), painter.pen())
        case Squares():
            _squares(painter, canvas, mark)
        case Curve():
            painter.setPen(canvas.pen(mark.colour, mark.width, mark.opacity, mark.dash))
            painter.setRenderHint(_SMOOTH, mark.width <= 1 or np.size(mark.x) <= _MOST_SMOOTHED)
            for corners in canvas.pieces(mark):
                painter.drawPolyline(corners)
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
    pixels, zoom = canvas.pixels(mark.x, mark.y), canvas.theme.zoom
    drawn = ~np.isnan(pixels[0] + pixels[1])
    # Smoothing is most of the cost, and cannot be seen on many faint shapes.
    painter.setRenderHint(_SMOOTH, mark.opacity > 0.2 or len(mark.x) <= FEW)
    if isinstance(mark.radius, np.ndarray):
        radii = np.rint(2 * mark.radius) / 2
        sizes = {radius: drawn & (radii == radius) for radius in set(radii.tolist())}
    else:
        sizes = {mark.radius or (4.5 if len(mark.x) <= FEW else 3): drawn}
    for radius, chosen in sizes.items():
        is_dot = mark.shape is Shape.DISC and not mark.hollow
        if is_dot and len(mark.x) > FEW and not canvas.for_paper:
            hue = canvas.theme.hues[mark.colour]
            _stamp_dots(painter, pixels[:, chosen], hue, mark.opacity, radius * zoom)
        elif is_dot:
            pen = QPen(canvas.colour(mark.colour, mark.opacity), 2 * radius * zoom)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawPoints(polygon(pixels[:, chosen]))
        else:
            ink_points(painter, canvas, mark.colour, mark.opacity, mark.hollow)
            for centre in map(QPointF, *pixels[:, chosen].tolist()):
                paint_shape(painter, mark.shape, centre, radius * zoom)


def _stamp_dots(
    painter: QPainter, centres: Floats, hue: str, opacity: float, radius: float
) -> None:
    """Copying a picture of a dot takes a tenth of the time of drawing one."""
    ratio = painter.deviceTransform().m11()
    dot = _dot(hue, opacity, radius * ratio)
    across, down = np.rint(centres * ratio - dot.width() / 2).astype(int).tolist()
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    for x, y in zip(across, down, strict=True):
        painter.drawImage(x, y, dot)
    painter.restore()


@lru_cache(maxsize=128)
def _dot(hue: str, opacity: float, radius: float) -> QImage:
    side = 2 * math.ceil(radius) + 1
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(_SMOOTH)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(hue, opacity))
        painter.drawEllipse(QPointF(side / 2, side / 2), radius, radius)
    return image


def _crowd(painter: QPainter, canvas: Canvas, mark: Points) -> None:
    across, down = canvas.grid(mark.x, mark.y)
    hit = np.zeros(canvas.grid_shape, bool)
    hit[down, across] = True
    hit[[0, -1], :] = hit[:, [0, -1]] = False
    hit[:, 1:-1] |= hit[:, :-2] | hit[:, 2:]
    hit[1:-1] |= hit[:-2] | hit[2:]
    canvas.stamp(painter, hit, canvas.colour(mark.colour, 0.6 * mark.opacity))


def _thicket(painter: QPainter, canvas: Canvas, mark: Stems) -> None:
    height, width = canvas.grid_shape
    across, top = canvas.grid(mark.x, np.maximum(mark.start, mark.end))
    _, bottom = canvas.grid(mark.x, np.minimum(mark.start, mark.end))
    first, last = np.full(width, height), np.zeros(width, np.intp)
    np.minimum.at(first, across, top)
    np.maximum.at(last, across, bottom)
    rows = np.arange(height, dtype=np.int16)[:, None]
    mask = (first.astype(np.int16) <= rows) & (rows <= last.astype(np.int16))
    canvas.stamp(painter, mask, canvas.colour(mark.colour, 0.25 * mark.opacity))


def _squares(painter: QPainter, canvas: Canvas, mark: Squares) -> None:
    painter.setPen(canvas.pen(mark.colour, 1, 0.7))
    painter.setBrush(canvas.colour(mark.colour, 0.13 if len(mark.x) <= FEW else 0.04))
    painter.setRenderHint(_SMOOTH, False)
    rim = canvas.rect.adjusted(-4, -4, 4, 4)
    (across, starts), (_, ends) = (
        canvas.pixels(mark.x, v).tolist() for v in (mark.start, mark.end)
    )
    for x, start, end in zip(across, starts, ends, strict=True):
        side = abs(end - start)
        left = x if x < rim.center().x() else x - side
        painter.drawRect(QRectF(left, min(start, end), side, side) & rim)


def _region(painter: QPainter, canvas: Canvas, mark: Region) -> None:
    polygons = canvas.pieces(mark)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(canvas.colour(mark.colour, mark.opacity))
    # Smoothing would leave seams between polygons that touch.
    painter.setRenderHint(_SMOOTH, len(polygons) == 1 and mark.opacity < 0.5 and not mark.outlined)
    for corners in polygons:
        painter.drawPolygon(corners)
    if mark.outlined:
        painter.setRenderHint(_SMOOTH)
        painter.setPen(canvas.pen(mark.colour, 1, 0.45))
        for corners in polygons:
            painter.drawPolyline(corners)


def _arrow(painter: QPainter, canvas: Canvas, mark: Arrow) -> None:
    start, end = canvas.point(*mark.tail), canvas.point(*mark.tip)
    tail, tip = complex(start.x(), start.y()), complex(end.x(), end.y())
    if (length := abs(tip - tail)) < 1:
        return
    along = (tip - tail) * min(13 * canvas.theme.zoom / length, 0.6)
    base, *barbs = (tip - along * share for share in (1, 1 + 0.36j, 1 - 0.36j))
    painter.setPen(canvas.pen(mark.colour, 2.2, mark.opacity, mark.dash))
    painter.drawLine(start, QPointF(base.real, base.imag))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(canvas.colour(mark.colour, mark.opacity))
    painter.drawConvexPolygon(QPolygonF([end, *(QPointF(z.real, z.imag) for z in barbs)]))


@lru_cache(maxsize=2)
def _palette(positive: str, negative: str) -> list[int]:
    strengths = np.linspace(-1, 1, 2 * _LEVELS + 1).tolist()
    return [faded(positive if s > 0 else negative, abs(s)).rgba() for s in strengths]


def _shades(painter: QPainter, canvas: Canvas, mark: Shades) -> None:
    levels = np.ascontiguousarray(np.rint(_LEVELS * (1 + mark.strengths)), dtype=np.uint8)
    height, width = levels.shape
    image = QImage(levels.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(_palette(*(canvas.theme.hues[c] for c in (mark.colour, mark.negative))))
    area = QRectF(canvas.point(*mark.top_left), canvas.point(*mark.bottom_right))
    painter.drawImage(area, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
