"""The phrases above and below a plot, wrapped to its width."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from qtpy.QtCore import QLineF, QPointF
from qtpy.QtGui import QPainter

from hatmatrix.plotdata.marks import Colour, Phrase, Sample
from hatmatrix.ui.plotting.canvas import Canvas
from hatmatrix.ui.plotting.lettering import Lettering
from hatmatrix.ui.plotting.painting import ink_points, paint_shape

_GAP = 14


class Run(NamedTuple):
    """A phrase or a part of one, and where it stands."""

    phrase: Phrase
    left: float
    right: float
    line: int


def wrapped(phrases: Iterable[Phrase], lettering: Lettering, width: float, most: int) -> list[Run]:
    """In at most so many lines. A phrase is split only if no line could hold it."""
    runs: list[Run] = []
    left, line = 0.0, 0
    for phrase in phrases:
        text, sample = lettering.fitted(phrase.text, math.inf), phrase.sample
        while text:
            key = _sample_width(sample, lettering)
            if left and left + key + lettering.width(text) > width:
                left, line = 0, line + 1
            if line >= most:
                return runs
            part, rest = lettering.fitted(text, width - left - key), ""
            if part != text and line < most - 1 and " " in part:
                part = part[: part.rindex(" ")]
                rest = text[len(part) + 1 :]
            right = left + key + lettering.width(part)
            runs.append(Run(Phrase(part, phrase.colour, sample), left, right, line))
            left = width if rest else right + _GAP
            text, sample = rest, None
    return runs


def paint_runs(
    painter: QPainter, canvas: Canvas, runs: Sequence[Run], corner: QPointF, lettering: Lettering
) -> None:
    for (text, colour, sample), left, _, line in runs:
        start, key = (
            corner + QPointF(left, line * lettering.height),
            _sample_width(sample, lettering),
        )
        middle = start + QPointF(0, lettering.height / 2)
        if sample and sample.dash is not None:
            # A group's line is a fit, whatever the colour of its points.
            painter.setPen(
                canvas.pen(Colour.FITTED if colour is Colour.INK else colour, 2, 1, sample.dash)
            )
            painter.drawLine(QLineF(middle, middle + QPointF(1.9 * lettering.height, 0)))
        if sample and sample.shape is not None:
            ink_points(painter, canvas, colour, 1, sample.hollow)
            centre = middle + QPointF(key - 0.55 * lettering.height, 0)
            paint_shape(painter, sample.shape, centre, lettering.height / 4.2)
        painter.setPen(canvas.colour(colour))
        lettering.write(painter, start.x() + key, start.y(), text)


def _sample_width(sample: Sample | None, lettering: Lettering) -> float:
    if sample is None:
        return 0
    line = 0 if sample.dash is None else 2.1
    return (line + (0 if sample.shape is None else 0.9)) * lettering.height
