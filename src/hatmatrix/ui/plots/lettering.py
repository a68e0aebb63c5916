"""Text in a plot: labels that keep out of each other's way, and captions that wrap."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from qtpy.QtCore import QPointF, QRectF, Qt
from qtpy.QtGui import QFont, QFontMetricsF, QPainter

from hatmatrix.regression.series import Floats
from hatmatrix.ui.pane import legible
from hatmatrix.ui.plots.canvas import Canvas
from hatmatrix.ui.plots.marks import MANY, Arrow, Curve, Mark, Points

_TURNS = np.tile(np.radians([0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180]), 4)
_GAPS = np.repeat([7.0, 16, 30, 48], 12)
_AWKWARDNESS = np.abs(_TURNS) * 0.6 + _GAPS / 9
_SHARES = np.linspace(0, 1, 40)


@dataclass(frozen=True)
class Label:
    text: str
    at: tuple[float, float]
    colour: str = "ink"
    towards: tuple[float, float] = (1, 1)
    """The side on which it would rather be."""

    bold: bool = True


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


def place_labels(
    labels: Sequence[Label], marks: Iterable[Mark], canvas: Canvas, font: QFont
) -> list[tuple[Label, str, QRectF]]:
    """Each label takes the nearest free place around its point, avoiding lines where it can."""
    if not labels:
        return []
    ink_x, ink_y = _ink(marks, canvas)
    placed: list[tuple[Label, str, QRectF]] = []
    bounds = canvas.rect
    for label in labels:
        metrics = QFontMetricsF(label_font(font, label))
        text = metrics.elidedText(
            legible(label.text), Qt.TextElideMode.ElideRight, bounds.width() / 2.5
        )
        w, h = metrics.horizontalAdvance(text) / 2 + 1, metrics.height() / 2
        centre = canvas.point(*label.at)
        angles = np.arctan2(label.towards[1], label.towards[0]) + _TURNS
        x = centre.x() + _GAPS * np.cos(angles) + w * np.clip(1.5 * np.cos(angles), -1, 1)
        y = centre.y() - _GAPS * np.sin(angles) - h * np.clip(1.5 * np.sin(angles), -1, 1)
        x = x.clip(bounds.left() + w, max(bounds.left() + w, bounds.right() - w))
        y = y.clip(bounds.top() + h, max(bounds.top() + h, bounds.bottom() - h))
        covered = (np.abs(x[:, None] - ink_x) < w + 2) & (np.abs(y[:, None] - ink_y) < h)
        cost = _AWKWARDNESS + 4 * covered.any(axis=1) + 0.1 * covered.sum(axis=1)
        for _, _, other in placed:
            near_x = np.abs(x - other.center().x()) < w + other.width() / 2 + 3
            cost += 1000 * (near_x & (np.abs(y - other.center().y()) < h + other.height() / 2))
        best = int(cost.argmin())
        if cost[best] < 1000:
            placed.append((label, text, QRectF(x[best] - w, y[best] - h, 2 * w, 2 * h)))
    return placed


def _ink(marks: Iterable[Mark], canvas: Canvas) -> tuple[Floats, Floats]:
    """Sample pixels of what is drawn."""
    xs, ys = [np.empty(0)], [np.empty(0)]
    for mark in marks:
        if isinstance(mark, Points) and len(mark.x) <= MANY:
            xs.append(mark.x)
            ys.append(mark.y)
        elif isinstance(mark, Arrow | Curve):
            ends = (
                zip(mark.tail, mark.tip, strict=True)
                if isinstance(mark, Arrow)
                else (mark.x, mark.y)
            )
            for samples, values in zip((xs, ys), map(np.asarray, ends), strict=True):
                if len(values):
                    samples.append(np.interp(_SHARES, np.linspace(0, 1, len(values)), values))
    return canvas.pixels(np.concatenate(xs), np.concatenate(ys))
