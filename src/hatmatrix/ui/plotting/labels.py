"""Labels in a plot, which keep out of the way of the marks and of each other."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from qtpy.QtCore import QLineF, QPointF, QRectF
from qtpy.QtGui import QPainter

from hatmatrix.plotdata.marks import Arrow, Colour, Curve, Label, Mark, Points, Region
from hatmatrix.ui.plotting.canvas import Canvas
from hatmatrix.ui.plotting.lettering import Fonts, Lettering

_CHOICES = sorted(
    (0.6 * abs(turn) + gap / 9, gap, turn)
    for gap in (7, 16, 30, 48)
    for turn in map(math.radians, range(-150, 181, 30))
)
"""A place's awkwardness, its gap from the point, and its angle from the side preferred."""

_BESIDE = [(0.0, 7, 0.0), (1.0, 7, math.pi)]
"""The same, for a label that is left out sooner than moved away."""

_CROWDED = 4
"""The awkwardness of lying on a line."""

_Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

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
        painter.setFont(lettering.font)
        painter.setPen(canvas.colour(label.colour))
        baseline = place.center().y() - lettering.height / 2 + lettering.ascent
        painter.drawText(QPointF(place.left() + 1, baseline), text)
    painter.setFont(fonts.base)


def place_labels(
    labels: Sequence[Label], marks: Iterable[Mark], canvas: Canvas, fonts: Fonts
) -> list[PlacedLabel]:
    """Each label takes the nearest free place around its point, avoiding lines where it can."""
    labels = [label for label in labels if canvas.holds(*label.at)]
    if not labels:
        return []
    inked, placed = _inked(marks, canvas), list[PlacedLabel]()
    taken: list[_Box] = []
    for label in labels:
        lettering = _lettering(label, fonts)
        text = lettering.fitted(label.text, canvas.rect.width() / 1.8)
        width, height = lettering.width(text) + 2, lettering.height * (0.8 if label.optional else 1)
        best, least = None, _CROWDED if label.optional else math.inf
        for awkwardness, x, y in _places(label, width, height, canvas):
            if awkwardness >= least:
                break
            box = x, y, x + width, y + height
            covered = _covered(inked, box)
            cost = awkwardness + (_CROWDED + 0.15 * covered if covered else 0)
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
    point = canvas.point(*label.at)
    x = max(place.left(), min(point.x(), place.right()))
    line = QLineF(QPointF(x, max(place.top(), min(point.y(), place.bottom()))), point)
    return line if line.length() > 13 else None


def _places(
    label: Label, width: float, height: float, canvas: Canvas
) -> Iterator[tuple[float, float, float]]:
    """Top left corners around its point and inside the plot, the least awkward first."""
    centre, bounds = canvas.point(*label.at), canvas.rect
    x0, y0, side = centre.x(), centre.y(), math.atan2(label.towards[1], label.towards[0])
    left, top = bounds.left(), bounds.top()
    right, bottom = bounds.right() - width, bounds.bottom() - height
    for awkwardness, gap, turn in _BESIDE if label.optional else _CHOICES:
        across, down = math.cos(side + turn), -math.sin(side + turn)
        x = x0 + gap * across + width / 2 * (max(-1, min(1, 1.5 * across)) - 1)
        y = y0 + gap * down + height / 2 * (max(-1, min(1, 1.5 * down)) - 1)
        yield awkwardness, max(left, min(x, right)), max(top, min(y, bottom))


def _meets(box: _Box, others: Iterable[_Box]) -> bool:
    left, top, right, bottom = box
    return any(a < right + 3 and left - 3 < c and b < bottom and top < d for a, b, c, d in others)


def _covered(inked: NDArray[np.bool_], box: _Box) -> int:
    left, top, right, bottom = box
    rows = inked[round(top / _CELL) : round(bottom / _CELL)]
    return int(np.count_nonzero(rows[:, round(left / _CELL) : round(right / _CELL)]))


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
