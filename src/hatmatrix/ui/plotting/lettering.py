"""Text in a plot: labels that keep out of each other's way, and captions that wrap."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from qtpy.QtCore import QLineF, QPointF, QRectF, Qt
from qtpy.QtGui import QFont, QFontMetricsF, QPainter

from hatmatrix.ui.core.pane import legible
from hatmatrix.ui.plotting.canvas import Canvas
from hatmatrix.ui.plotting.marks import Arrow, Curve, Mark, Points, Region

_CHOICES = sorted(
    (0.6 * abs(turn) + gap / 9, gap, turn)
    for gap in (7, 16, 30, 48)
    for turn in map(math.radians, range(-150, 181, 30))
)
"""A place's awkwardness, its gap from the point, and its angle from the side preferred."""

_CELL = 6
_MOST_AVOIDED = 100


@dataclass(frozen=True)
class Label:
    text: str
    at: tuple[float, float]
    colour: str = "ink"
    towards: tuple[float, float] = (1, 1)
    """The side on which it would rather be."""

    bold: bool = True
    backed: bool = False
    """On a patch of paper, where it cannot keep clear of the lines."""


@dataclass(frozen=True)
class Caption:
    """Phrases with their colours. Its height is fixed, so that the plot beside it never moves."""

    phrases: Sequence[tuple[str, str]] = ()
    lines: int = 0

    def __str__(self) -> str:
        return "\n".join(text for text, _ in self.phrases)

    def paint(self, painter: QPainter, canvas: Canvas, rect: QRectF) -> None:
        metrics, x, line = QFontMetricsF(painter.font()), 0.0, 0
        for phrase, colour in self.phrases:
            text = legible(phrase)
            if x and x + metrics.horizontalAdvance(text) > rect.width():
                x, line = 0, line + 1
            painter.setPen(canvas.colour(colour))
            while text and line < self.lines:
                part = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width() - x)
                rest = ""
                if part != text and line < self.lines - 1 and " " in part:
                    part = part[: part.rindex(" ")]
                    rest = text[len(part) + 1 :]
                baseline = rect.top() + line * metrics.height() + metrics.ascent()
                painter.drawText(QPointF(rect.left() + x, baseline), part)
                x, line = (
                    (0, line + 1) if rest else (x + metrics.horizontalAdvance(part) + 16, line)
                )
                text = rest


def label_font(base: QFont, label: Label) -> QFont:
    font = QFont(base)
    font.setBold(label.bold)
    if label.bold and base.pointSizeF() > 0:
        font.setPointSizeF(base.pointSizeF() * 1.15)
    return font


def leader_line(label: Label, place: QRectF, canvas: Canvas) -> QLineF | None:
    """From a label that had to stand far off, to what it names."""
    point = canvas.point(*label.at)
    x = max(place.left(), min(point.x(), place.right()))
    line = QLineF(QPointF(x, max(place.top(), min(point.y(), place.bottom()))), point)
    return line if line.length() > 13 else None


def place_labels(
    labels: Sequence[Label], marks: Iterable[Mark], canvas: Canvas, font: QFont
) -> list[tuple[Label, str, QRectF]]:
    """Each label takes the nearest free place around its point, avoiding lines where it can."""
    if not labels:
        return []
    inked, bounds = _inked(marks, canvas), canvas.rect
    placed: list[tuple[Label, str, QRectF]] = []
    for label in labels:
        metrics = QFontMetricsF(label_font(font, label))
        text = metrics.elidedText(
            legible(label.text), Qt.TextElideMode.ElideRight, bounds.width() / 2.5
        )
        size = metrics.horizontalAdvance(text) + 2, metrics.height()
        best, least = None, math.inf
        for awkwardness, place in _places(label, size, canvas):
            if awkwardness >= least:
                break
            if not any(place.adjusted(-3, 0, 3, 0).intersects(other) for _, _, other in placed):
                covered = _covered(inked, place)
                if (cost := awkwardness + 4 * bool(covered) + 0.15 * covered) < least:
                    best, least = place, cost
        if best is not None:
            placed.append((label, text, best))
    return placed


def _places(
    label: Label, size: tuple[float, float], canvas: Canvas
) -> Iterator[tuple[float, QRectF]]:
    """Around its point and inside the plot, the least awkward first."""
    (width, height), centre, bounds = size, canvas.point(*label.at), canvas.rect
    for awkwardness, gap, turn in _CHOICES:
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
    """The cells of a coarse grid that points and lines pass through."""
    starts: list[tuple[float, float]] = []
    ends: list[tuple[float, float]] = []
    for mark in marks:
        if isinstance(mark, Arrow):
            starts.append(mark.tail)
            ends.append(mark.tip)
        elif isinstance(mark, Curve | Region | Points) and np.size(mark.x) <= _MOST_AVOIDED:
            corners = list(zip(np.ravel(mark.x).tolist(), np.ravel(mark.y).tolist(), strict=True))
            starts += corners
            last = corners[:1] if isinstance(mark, Region) else corners[-1:]
            ends += corners if isinstance(mark, Points) else corners[1:] + last
    width, height = (int(edge / _CELL) + 2 for edge in (canvas.rect.right(), canvas.rect.bottom()))
    inked = np.zeros((height, width), bool)
    if not starts:
        return inked
    shares = np.linspace(0, 1, max(2, min(60, 600 // len(starts))))[:, None, None]
    samples = np.array(starts) * (1 - shares) + np.array(ends) * shares
    across, down = canvas.pixels(*samples[~np.isnan(samples).any(axis=2)].T)
    inked[
        (down / _CELL).clip(0, height - 1).astype(int),
        (across / _CELL).clip(0, width - 1).astype(int),
    ] = True
    return inked
