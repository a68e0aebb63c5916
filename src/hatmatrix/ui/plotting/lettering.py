"""Labels in a plot, which keep out of the way of the marks and of each other."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from qtpy.QtCore import QLineF, QPointF, QRectF, Qt
from qtpy.QtGui import QFont, QFontMetricsF, QPainter

from hatmatrix.plotdata.marks import Arrow, Colour, Curve, Label, Mark, Points, Region
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.plotting.canvas import Canvas

_CHOICES = sorted(
    (0.6 * abs(turn) + gap / 9, gap, turn)
    for gap in (7, 16, 30, 48)
    for turn in map(math.radians, range(-150, 181, 30))
)
"""A place's awkwardness, its gap from the point, and its angle from the side preferred."""

_BESIDE = [(0.0, 7, 0.0), (1.0, 7, math.pi)]
"""The same, for a label that is left out sooner than moved away."""

_CELL = 6
_MOST_AVOIDED = 200


class PlacedLabel(NamedTuple):
    """A label, as much of its text as fits, and where that stands in pixels."""

    label: Label
    text: str
    place: QRectF


def paint_labels(painter: QPainter, canvas: Canvas, placed: Iterable[PlacedLabel]) -> None:
    base = QFont(painter.font())
    for label, text, place in placed:
        if leader := _leader_line(label, place, canvas):
            painter.setPen(canvas.pen(label.colour, 1, 0.5))
            painter.drawLine(leader)
        if label.backed:
            painter.fillRect(place, canvas.colour(Colour.PAPER, 0.85))
        painter.setFont(_font(base, label.bold, label.optional))
        painter.setPen(canvas.colour(label.colour))
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
    painter.setFont(base)


def place_labels(
    labels: Sequence[Label], marks: Iterable[Mark], canvas: Canvas, font: QFont
) -> list[PlacedLabel]:
    """Each label takes the nearest free place around its point, avoiding lines where it can."""
    labels = [label for label in labels if canvas.holds(*label.at)]
    if not labels:
        return []
    inked, placed = _inked(marks, canvas), list[PlacedLabel]()
    styles = {(label.bold, label.optional) for label in labels}
    measures = {style: QFontMetricsF(_font(font, *style)) for style in styles}
    for label in labels:
        metrics, room = measures[label.bold, label.optional], canvas.rect.width() / 1.8
        text = metrics.elidedText(legible(label.text), Qt.TextElideMode.ElideRight, room)
        size = (
            metrics.horizontalAdvance(text) + 2,
            metrics.height() * (0.8 if label.optional else 1),
        )
        best, least = None, math.inf
        for awkwardness, place in _places(label, size, canvas):
            if awkwardness >= least:
                break
            if not any(place.adjusted(-3, 0, 3, 0).intersects(other.place) for other in placed):
                covered = _covered(inked, place)
                if (cost := awkwardness + 4 * bool(covered) + 0.15 * covered) < least:
                    best, least = place, cost
        if best is not None and not (label.optional and least > 4):
            placed.append(PlacedLabel(label, text, best))
    return placed


def _font(base: QFont, bold: bool, small: bool) -> QFont:
    font = QFont(base)
    font.setBold(bold)
    if base.pointSizeF() > 0:
        font.setPointSizeF(base.pointSizeF() * (1.15 if bold else 0.85 if small else 1))
    return font


def _leader_line(label: Label, place: QRectF, canvas: Canvas) -> QLineF | None:
    """From a label that had to stand far off, to what it names."""
    point = canvas.point(*label.at)
    x = max(place.left(), min(point.x(), place.right()))
    line = QLineF(QPointF(x, max(place.top(), min(point.y(), place.bottom()))), point)
    return line if line.length() > 13 else None


def _places(
    label: Label, size: tuple[float, float], canvas: Canvas
) -> Iterator[tuple[float, QRectF]]:
    """Around its point and inside the plot, the least awkward first."""
    (width, height), centre, bounds = size, canvas.point(*label.at), canvas.rect
    for awkwardness, gap, turn in _BESIDE if label.optional else _CHOICES:
        angle = math.atan2(label.towards[1], label.towards[0]) + turn
        across, down = math.cos(angle), -math.sin(angle)
        x = centre.x() + gap * across + width / 2 * (max(-1, min(1, 1.5 * across)) - 1)
        y = centre.y() + gap * down + height / 2 * (max(-1, min(1, 1.5 * down)) - 1)
        x = max(bounds.left(), min(x, bounds.right() - width))
        y = max(bounds.top(), min(y, bounds.bottom() - height))
        yield awkwardness, QRectF(x, y, width, height)


def _covered(inked: NDArray[np.bool_], place: QRectF) -> int:
    edges = place.left(), place.top(), place.right(), place.bottom()
    left, top, right, bottom = (round(edge / _CELL) for edge in edges)
    return int(np.count_nonzero(inked[top:bottom, left:right]))


def _inked(marks: Iterable[Mark], canvas: Canvas) -> NDArray[np.bool_]:
    """The cells of a coarse grid that points and lines pass through. Faint rules do not count."""
    width, height = (int(edge / _CELL) + 2 for edge in (canvas.rect.right(), canvas.rect.bottom()))
    inked, gap = np.zeros((height, width), bool), np.array([[np.nan], [np.nan]])
    lines, spots = [gap], [gap]
    for mark in marks:
        if isinstance(mark, Arrow):
            lines += [np.array([mark.tail, mark.tip]).T, gap]
        elif isinstance(mark, Curve | Region | Points) and np.size(mark.x) <= _MOST_AVOIDED:
            corners = np.array([mark.x, mark.y], float)
            if isinstance(mark, Points):
                spots.append(corners)
            elif isinstance(mark, Region) and mark.outlined:
                lines += [corners, corners[:, :1], gap]
            elif isinstance(mark, Curve) and mark.colour is not Colour.RULE:
                lines += [corners, gap]
    across, down = canvas.outline(*np.hstack(lines))
    lengths = np.nan_to_num(np.hypot(np.diff(across), np.diff(down)))
    counts = np.ceil(lengths / (_CELL / 1.5)).astype(int)
    k = np.repeat(np.arange(len(counts)), counts)
    shares = (np.arange(len(k)) - (np.cumsum(counts) - counts)[k]) / counts[k]
    samples = np.array([v[k] + shares * (v[k + 1] - v[k]) for v in (across, down)])
    across, down = np.hstack([samples, canvas.pixels(*np.hstack(spots))]) / _CELL
    inside = (across >= 0) & (across < width) & (down >= 0) & (down < height)
    inked[down[inside].astype(int), across[inside].astype(int)] = True
    return inked
