"""The sizes of text in a font. Shaping is most of what a label costs, so widths are kept."""

from qtpy.QtCore import Qt
from qtpy.QtGui import QFont, QFontMetricsF

from hatmatrix.ui.core.text import legible

_MOST_KEPT = 500


class Lettering:
    """A font, and what it does to texts."""

    def __init__(self, font: QFont, bold: bool = False, size: float = 1) -> None:
        self.font = QFont(font)
        self.font.setBold(bold)
        if font.pointSizeF() > 0:
            self.font.setPointSizeF(font.pointSizeF() * size)
        self._metrics = QFontMetricsF(self.font)
        self.height, self.ascent = self._metrics.height(), self._metrics.ascent()
        self._kept: dict[str, tuple[str, float]] = {}

    def width(self, text: str) -> float:
        return self._measured(text)[1]

    def fitted(self, text: str, room: float) -> str:
        """As it is drawn, and shortened if need be."""
        drawn, width = self._measured(text)
        if width <= room:
            return drawn
        return self._metrics.elidedText(drawn, Qt.TextElideMode.ElideRight, room)

    def _measured(self, text: str) -> tuple[str, float]:
        if text not in self._kept:
            if len(self._kept) > _MOST_KEPT:
                self._kept.clear()
            drawn = legible(text)
            self._kept[text] = drawn, self._metrics.horizontalAdvance(drawn)
        return self._kept[text]


class Fonts:
    """The three letterings of a plot."""

    def __init__(self, font: QFont) -> None:
        self.base = QFont(font)
        self.plain = Lettering(font)
        self.bold = Lettering(font, bold=True, size=1.15)
        self.small = Lettering(font, size=0.85)
