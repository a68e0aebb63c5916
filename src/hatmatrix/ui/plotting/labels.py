"""Labels in a plot, which keep out of the way of the marks and of each other."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from pyqtgraph.functions import ndarray_from_qimage
from qtpy.QtCore import QLineF, QPointF, QRectF, Qt
from qtpy.QtGui import QImage, QPainter, QPen

from hatmatrix.plotdata.marks import Arrow, Colour, Curve, Label, Mark, Place, Points, Region
from hatmatrix.ui.plotting.canvas import Canvas
from hatmatrix.ui.plotting.lettering import Fonts, Lettering

_CHOICES = [
    (awkwardness, gap, cmath.rect(1, turn))
    for awkwardness, gap, turn in sorted(
        (0.6 * abs(turn) + gap / 9, gap, turn)
        for gap in (7, 16, 30, 48)
        for turn in map(math.radians, range(-150, 181, 30))
    )
]
"""A place's awkwardness, its gap from the point, and its turn from the side preferred."""

_BESIDE = [(0.0, 7, 1 + 0j), (1.0, 7, -1 + 0j)]
"""The same, for a label that is left out sooner than moved away."""

_CROWDED = 4
"""The awkwardness of lying on a line."""

_MISLEADING = 3
"""That of standing nearer to what another label names."""

_Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_Grid = list[bytes]
"""Rows of cells, which are 255 where there is ink."""

_HAIRLINE = QPen(Qt.GlobalColor.black, 0)
_CELL = 6
_MOST_AVOIDED = 200


class PlacedLabel(NamedTuple):
    """A label, as much of its text as fits, and where that stands in pixels."""

    label: Label
    text: str
    place: QRectF


def paint_labels(
    painter: QPainter, canvas: Canvas, placed: Iterable[PlacedLabel], fonts: Fonts
) -> None:
    for label, text, place in placed:
        if not label.optional and (leader := _leader_line(label, place, canvas)):
            painter.setPen(canvas.pen(label.colour, 1, 0.5))
            painter.drawLine(leader)
        if label.backed:
            painter.fillRect(place, canvas.colour(Colour.PAPER, 0.85))
        lettering = _lettering(label, fonts)
        painter.setPen(canvas.colour(label.colour))
        lettering.write(painter, place.left() + 1, place.center().y() - lettering.height / 2, text)


def place_labels(
    labels: Sequence[Label], marks: Iterable[Mark], canvas: Canvas, fonts: Fonts
) -> list[PlacedLabel]:
    """Each label takes the nearest free place around its point, avoiding lines where it can."""
    labels = [label for label in labels if canvas.holds(*label.at)]
    if not labels:
        return []
    inked, placed = _inked(marks, canvas), list[PlacedLabel]()
    taken: list[_Box] = []
    bounds = _edges(canvas.rect)
    centres = [canvas.pixel(*label.at) for label in labels]
    tips = [centre for label, centre in zip(labels, centres, strict=True) if label.bold]
    for label, centre in zip(labels, centres, strict=True):
        lettering = _lettering(label, fonts)
        text = lettering.fitted(label.text, canvas.rect.width() / 1.8)
        width, height = lettering.width(text) + 2, lettering.height * (0.8 if label.optional else 1)
        best, least = None, _CROWDED if label.optional else math.inf
        for awkwardness, x, y in _places(label, width, height, centre, bounds):
            if awkwardness >= least:
                break
            box = x, y, x + width, y + height
            covered = _covered(inked, box)
            cost = awkwardness + (_CROWDED + 0.15 * covered if covered else 0)
            if cost < least and label.bold and _nearest(box, tips) != centre:
                cost += _MISLEADING
            if cost < least and not _meets(box, taken):
                best, least = box, cost
        if best:
            taken.append(best)
            placed.append(PlacedLabel(label, text, QRectF(best[0], best[1], width, height)))
    return placed


def _lettering(label: Label, fonts: Fonts) -> Lettering:
    return fonts.small if label.optional else fonts.bold if label.bold else fonts.plain


def _leader_line(label: Label, place: QRectF, canvas: Canvas) -> QLineF | None:
    """From a label that had to stand far off, to what it names."""
    (left, top, right, bottom), (x, y) = _edges(place), canvas.pixel(*label.at)
    near = max(left, min(x, right)), max(top, min(y, bottom))
    return QLineF(*near, x, y) if math.dist(near, (x, y)) > 13 else None


def _places(
    label: Label, width: float, height: float, centre: Place, bounds: _Box
) -> Iterator[tuple[float, float, float]]:
    """Top left corners around its point and inside the plot, the least awkward first."""
    (x0, y0), side = centre, cmath.rect(1, math.atan2(label.towards[1], label.towards[0]))
    left, top, right, bottom = bounds[0], bounds[1], bounds[2] - width, bounds[3] - height
    for awkwardness, gap, turn in _BESIDE if label.optional else _CHOICES:
        way = side * turn
        # Beside its point a label is centred on it, and towards a corner it stands wholly clear.
        across, down = 1.5 * way.real, -1.5 * way.imag
        across = -1 if across < -1 else 1 if across > 1 else across
        down = -1 if down < -1 else 1 if down > 1 else down
        x = x0 + gap * way.real + width / 2 * (across - 1)
        y = y0 - gap * way.imag + height / 2 * (down - 1)
        x, y = (right if x > right else x), (bottom if y > bottom else y)
        yield awkwardness, (left if x < left else x), (top if y < top else y)


def _edges(rect: QRectF) -> _Box:
    return rect.left(), rect.top(), rect.right(), rect.bottom()


def _nearest(box: _Box, points: Iterable[Place]) -> Place | None:
    (left, top, right, bottom), nearest, least = box, None, math.inf
    for x, y in points:
        across = left - x if x < left else x - right if x > right else 0
        down = top - y if y < top else y - bottom if y > bottom else 0
        if (square := across * across + down * down) < least:
            nearest, least = (x, y), square
    return nearest


def _meets(box: _Box, others: Iterable[_Box]) -> bool:
    left, top, right, bottom = box
    return any(a < right + 3 and left - 3 < c and b < bottom and top < d for a, b, c, d in others)


def _covered(inked: _Grid, box: _Box) -> int:
    left, top, right, bottom = box
    first, end, count = round(left / _CELL), round(right / _CELL), 0
    for row in inked[round(top / _CELL) : round(bottom / _CELL)]:
        count += row.count(255, first, end)
    return count


def _inked(marks: Iterable[Mark], canvas: Canvas) -> _Grid:
    """The cells of a coarse grid that points and lines pass through. Faint rules do not count."""
    width, height = (int(edge / _CELL) + 2 for edge in _edges(canvas.rect)[2:])
    image = QImage(width, height, QImage.Format.Format_RGBA8888_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(1 / _CELL, 1 / _CELL)
        painter.setPen(_HAIRLINE)
        for mark in marks:
            match mark:
                case Arrow():
                    painter.drawLine(QLineF(*canvas.pixel(*mark.tail), *canvas.pixel(*mark.tip)))
                case Points() if len(mark.x) <= _MOST_AVOIDED:
                    for x, y in map(canvas.pixel, mark.x.tolist(), mark.y.tolist()):
                        if -_CELL < x < width * _CELL and -_CELL < y < height * _CELL:
                            painter.drawPoint(QPointF(x, y))
                case Curve(colour=Colour.RULE) | Region(outlined=False):
                    pass
                case Curve() | Region() if np.size(mark.x) <= _MOST_AVOIDED:
                    for piece in canvas.pieces(mark):
                        painter.drawPolyline(piece)
    cells = ndarray_from_qimage(image)[:, :, 3].tobytes()
    return [cells[start : start + width] for start in range(0, len(cells), width)]
