"""The phrases above and below a plot, wrapped to its width."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from qtpy.QtCore import QLineF, QPointF, Qt
from qtpy.QtGui import QFontMetricsF, QPainter

from hatmatrix.plotdata.marks import Colour, Phrase, Sample
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.plotting.canvas import Canvas
from hatmatrix.ui.plotting.painting import ink_points, paint_shape

_GAP = 14
_ELIDE = Qt.TextElideMode.ElideRight


class Run(NamedTuple):
    """A phrase or a part of one, and where it starts."""

    phrase: Phrase
    left: float
    line: int


def wrapped(
    phrases: Iterable[Phrase], metrics: QFontMetricsF, width: float, most: int
) -> list[Run]:
    """In at most so many lines. A phrase is split only if no line could hold it."""
    runs: list[Run] = []
    left, line = 0.0, 0
    for phrase in phrases:
        text, sample = legible(phrase.text), phrase.sample
        while text:
            key = _sample_width(sample, metrics)
            if left and left + key + metrics.horizontalAdvance(text) > width:
                left, line = 0, line + 1
            if line >= most:
                return runs
            part, rest = metrics.elidedText(text, _ELIDE, width - left - key), ""
            if part != text and line < most - 1 and " " in part:
                part = part[: part.rindex(" ")]
                rest = text[len(part) + 1 :]
            runs.append(Run(Phrase(part, phrase.colour, sample), left, line))
            left = width if rest else left + key + metrics.horizontalAdvance(part) + _GAP
            text, sample = rest, None
    return runs


def paint_runs(painter: QPainter, canvas: Canvas, runs: Sequence[Run], corner: QPointF) -> None:
    metrics = QFontMetricsF(painter.font())
    for (text, colour, sample), left, line in runs:
        start, key = corner + QPointF(left, line * metrics.height()), _sample_width(sample, metrics)
        middle = start + QPointF(0, metrics.height() / 2)
        if sample and sample.dash is not None:
            # A group's line is a fit, whatever the colour of its points.
            painter.setPen(
                canvas.pen(Colour.FITTED if colour is Colour.INK else colour, 2, 1, sample.dash)
            )
            painter.drawLine(QLineF(middle, middle + QPointF(1.9 * metrics.height(), 0)))
        if sample and sample.shape is not None:
            ink_points(painter, canvas, colour, 1, sample.hollow)
            centre = middle + QPointF(key - 0.55 * metrics.height(), 0)
            paint_shape(painter, sample.shape, centre, metrics.height() / 4.2)
        painter.setPen(canvas.colour(colour))
        painter.drawText(start + QPointF(key, metrics.ascent()), text)


def _sample_width(sample: Sample | None, metrics: QFontMetricsF) -> float:
    if sample is None:
        return 0
    line = 0 if sample.dash is None else 2.1
    return (line + (0 if sample.shape is None else 0.9)) * metrics.height()
