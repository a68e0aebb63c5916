"""How each kind of mark is painted."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from qtpy.QtCore import QLineF, QPointF, QRectF, Qt
from qtpy.QtGui import QBrush, QImage, QPainter, QPen, QPolygonF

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
from hatmatrix.ui.plotting.canvas import Canvas

SMOOTH = QPainter.RenderHint.Antialiasing
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()
_LEVELS = 16
"""Of each of the two colours of a heat map."""

_MOST_SMOOTHED = 400
"""Corners of a curve. Smoothing a thick, jagged one of more takes many frames."""


def paint_marks(painter: QPainter, canvas: Canvas, marks: Iterable[Mark]) -> None:
    """From back to front."""
    was_smooth = None
    for mark in marks:
        if (is_smooth := _is_smooth(mark)) != was_smooth:
            painter.setRenderHint(SMOOTH, was_smooth := is_smooth)
        match mark:
            case Points():
                (_crowd if len(mark.x) > MANY else _points)(painter, canvas, mark)
            case Arrow():
                _arrow(painter, canvas, mark)
            case Curve():
                painter.setPen(canvas.pen(mark.colour, mark.width, mark.opacity, mark.dash))
                for corners in canvas.pieces(mark):
                    painter.drawPolyline(corners)
            case Region():
                _region(painter, canvas, mark)
            case Stems():
                (_thicket if len(mark.x) > MANY else _stems)(painter, canvas, mark)
            case Squares():
                _squares(painter, canvas, mark)
            case Shades():
                _shades(painter, canvas, mark)


def _is_smooth(mark: Mark) -> bool:
    """Smoothing is most of the cost, and cannot be seen on many faint or thin shapes."""
    match mark:
        case Points():
            return mark.opacity > 0.2 or len(mark.x) <= FEW
        case Stems():
            return len(mark.x) <= FEW
        case Curve():
            return mark.width <= 1 or np.size(mark.x) <= _MOST_SMOOTHED
    return not isinstance(mark, Squares)


def paint_shape(painter: QPainter, shape: Shape, centre: QPointF, radius: float) -> None:
    if shape is Shape.DISC:
        painter.drawEllipse(centre, radius, radius)
    else:
        painter.drawPolygon(QPolygonF([centre + QPointF(x, -y) * radius for x, y in shape.value]))


def ink_points(
    painter: QPainter, canvas: Canvas, colour: Colour, opacity: float, hollow: bool
) -> None:
    painter.setPen(canvas.pen(colour, 1.5, opacity) if hollow else _NO_PEN)
    painter.setBrush(_NO_BRUSH if hollow else canvas.colour(colour, opacity))


def _points(painter: QPainter, canvas: Canvas, mark: Points) -> None:
    count, zoom = len(mark.x), canvas.theme.zoom
    if not count:
        return
    if isinstance(mark.radius, np.ndarray):
        radii = [round(2 * radius) / 2 * zoom for radius in mark.radius.tolist()]
    else:
        radii = [(mark.radius or (4.5 if count <= FEW else 3)) * zoom] * count
    spots = zip(*canvas.pixels(mark.x, mark.y).tolist(), radii, strict=True)
    drawn = [spot for spot in spots if not math.isnan(spot[0] + spot[1])]
    if mark.shape is Shape.DISC and not mark.hollow and count > FEW and not canvas.for_paper:
        _stamp_dots(painter, drawn, canvas.theme.hues[mark.colour], mark.opacity)
        return
    ink_points(painter, canvas, mark.colour, mark.opacity, mark.hollow)
    for x, y, radius in drawn:
        paint_shape(painter, mark.shape, QPointF(x, y), radius)


def _stamp_dots(
    painter: QPainter, dots: Sequence[tuple[float, float, float]], hue: str, opacity: float
) -> None:
    """Copying a picture of a dot takes a tenth of the time of drawing one."""
    ratio = painter.deviceTransform().m11()
    pictures = {radius: _dot(hue, opacity, radius * ratio) for radius in {dot[2] for dot in dots}}
    halves = {radius: picture.width() / 2 for radius, picture in pictures.items()}
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    for x, y, radius in dots:
        half = halves[radius]
        painter.drawImage(round(x * ratio - half), round(y * ratio - half), pictures[radius])
    painter.restore()


@lru_cache(maxsize=128)
def _dot(hue: str, opacity: float, radius: float) -> QImage:
    side = 2 * math.ceil(radius) + 1
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(SMOOTH)
        painter.setPen(_NO_PEN)
        painter.setBrush(faded(hue, opacity))
        painter.drawEllipse(QPointF(side / 2, side / 2), radius, radius)
    return image


def _crowd(painter: QPainter, canvas: Canvas, mark: Points) -> None:
    height, width = canvas.grid_shape
    places = canvas.rows(mark.y)
    places *= width
    places += canvas.columns(mark.x)
    line = np.zeros(height * width, bool)
    line[places] = True
    hit = line.reshape(height, width)
    hit[0] = hit[-1] = hit[:, 0] = hit[:, -1] = False
    line[1:-1] |= line[:-2] | line[2:]
    hit[1:-1] |= hit[:-2] | hit[2:]
    canvas.stamp(painter, hit, canvas.colour(mark.colour, 0.6 * mark.opacity))


def _stems(painter: QPainter, canvas: Canvas, mark: Stems) -> None:
    across, starts = canvas.pixels(mark.x, mark.start).tolist()
    ends = canvas.pixels(mark.x, mark.end)[1].tolist()
    stems = zip(across, starts, ends, strict=True)
    lines = [QLineF(x, start, x, end) for x, start, end in stems if not math.isnan(x + start + end)]
    painter.setPen(canvas.pen(mark.colour, 2 if len(across) <= FEW else 1, mark.opacity))
    if lines:
        painter.drawLines(lines)


def _thicket(painter: QPainter, canvas: Canvas, mark: Stems) -> None:
    (height, width), across = canvas.grid_shape, canvas.columns(mark.x)
    highest, lowest = np.full(width, -np.inf), np.full(width, np.inf)
    np.fmax.at(highest, across, np.fmax(mark.start, mark.end))
    np.fmin.at(lowest, across, np.fmin(mark.start, mark.end))
    first, last = (canvas.rows(ends).astype(np.int16) for ends in (highest, lowest))
    rows = np.arange(height, dtype=np.int16)[:, None]
    mask = (first <= rows) & (rows <= last)
    canvas.stamp(painter, mask, canvas.colour(mark.colour, 0.25 * mark.opacity))


def _squares(painter: QPainter, canvas: Canvas, mark: Squares) -> None:
    painter.setPen(canvas.pen(mark.colour, 1, 0.7))
    painter.setBrush(canvas.colour(mark.colour, 0.13 if len(mark.x) <= FEW else 0.04))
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
    painter.setPen(_NO_PEN)
    painter.setBrush(canvas.colour(mark.colour, mark.opacity))
    # Smoothing would leave seams between polygons that touch.
    painter.setRenderHint(SMOOTH, len(polygons) == 1 and mark.opacity < 0.5 and not mark.outlined)
    for corners in polygons:
        painter.drawPolygon(corners)
    painter.setRenderHint(SMOOTH)
    if mark.outlined:
        painter.setPen(canvas.pen(mark.colour, 1, 0.45))
        for corners in polygons:
            painter.drawPolyline(corners)


def _arrow(painter: QPainter, canvas: Canvas, mark: Arrow) -> None:
    tail, tip = complex(*canvas.pixel(*mark.tail)), complex(*canvas.pixel(*mark.tip))
    if (length := abs(tip - tail)) < 1:
        return
    along = (tip - tail) * min(13 * canvas.theme.zoom / length, 0.6)
    base, *head = [tip - along * share for share in (1, 0, 1 + 0.36j, 1 - 0.36j)]
    painter.setPen(canvas.pen(mark.colour, 2.2, mark.opacity, mark.dash))
    painter.drawLine(QLineF(tail.real, tail.imag, base.real, base.imag))
    painter.setPen(_NO_PEN)
    painter.setBrush(canvas.colour(mark.colour, mark.opacity))
    painter.drawConvexPolygon(QPolygonF([QPointF(z.real, z.imag) for z in head]))


@lru_cache(maxsize=2)
def _palette(positive: str, negative: str) -> list[int]:
    strengths = np.linspace(-1, 1, 2 * _LEVELS + 1).tolist()
    return [faded(positive if s > 0 else negative, abs(s)).rgba() for s in strengths]


def _shades(painter: QPainter, canvas: Canvas, mark: Shades) -> None:
    scaled = mark.strengths * _LEVELS
    scaled += _LEVELS + 0.5
    levels = np.ascontiguousarray(scaled, dtype=np.uint8)
    height, width = levels.shape
    image = QImage(levels.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(_palette(*(canvas.theme.hues[c] for c in (mark.colour, mark.negative))))
    area = QRectF(canvas.point(*mark.top_left), canvas.point(*mark.bottom_right))
    painter.drawImage(area, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
