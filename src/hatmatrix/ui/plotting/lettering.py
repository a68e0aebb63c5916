"""Measuring and writing text. Shaping is most of what a label costs, so shaped texts are kept."""

from typing import NamedTuple

from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QFont, QFontMetricsF, QPainter, QStaticText, QTransform

from hatmatrix.ui.core.text import legible

_MOST_KEPT = 500


class _Shaped(NamedTuple):
    text: str
    width: float
    glyphs: QStaticText | None


class Lettering:
    """A font, and what it does to texts. For paper they stay text, and are not kept as glyphs."""

    def __init__(self, font: QFont, for_paper: bool, bold: bool = False, size: float = 1) -> None:
        self._font, self._for_paper = QFont(font), for_paper
        self._font.setBold(bold)
        if font.pointSizeF() > 0:
            self._font.setPointSizeF(font.pointSizeF() * size)
        self._metrics = QFontMetricsF(self._font)
        self.height = self._metrics.height()
        self._kept: dict[str, _Shaped] = {}

    def width(self, text: str) -> float:
        return self._shaped(text).width

    def fitted(self, text: str, room: float) -> str:
        """As it is drawn, and shortened if need be."""
        drawn, width, _ = self._shaped(text)
        if width <= room:
            return drawn
        return self._metrics.elidedText(drawn, Qt.TextElideMode.ElideRight, room)

    def write(self, painter: QPainter, left: float, top: float, text: str) -> None:
        shaped = self._shaped(text)
        painter.setFont(self._font)
        if shaped.glyphs is None:
            painter.drawText(QPointF(left, top + self._metrics.ascent()), shaped.text)
        else:
            painter.drawStaticText(QPointF(left, top), shaped.glyphs)

    def _shaped(self, text: str) -> _Shaped:
        if text not in self._kept:
            if len(self._kept) > _MOST_KEPT:
                self._kept.clear()
            drawn = legible(text)
            if self._for_paper:
                shaped = _Shaped(drawn, self._metrics.horizontalAdvance(drawn), None)
            else:
                glyphs = QStaticText(drawn)
                glyphs.setTextFormat(Qt.TextFormat.PlainText)
                glyphs.prepare(QTransform(), self._font)
                shaped = _Shaped(drawn, glyphs.size().width(), glyphs)
            self._kept[text] = self._kept[drawn] = shaped
        return self._kept[text]


class Fonts:
    """The three letterings of a plot."""

    def __init__(self, font: QFont, for_paper: bool) -> None:
        self.base = QFont(font)
        self.plain = Lettering(font, for_paper)
        self.bold = Lettering(font, for_paper, bold=True, size=1.15)
        self.small = Lettering(font, for_paper, size=0.85)
