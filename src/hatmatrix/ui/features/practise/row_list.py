"""The plain list that the panes at the left of Practise are made of."""

from collections.abc import Collection, Sequence

from qtpy.QtCore import QSize, Qt, Signal
from qtpy.QtGui import QColor, QKeyEvent, QPalette
from qtpy.QtWidgets import QFrame, QListWidget, QWidget

from hatmatrix.ui.core.text import legible, tooltip
from hatmatrix.ui.core.theme import Theme, faded

_CHOOSABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class RowList(QListWidget):
    """Rows of text, of which a click or Enter chooses one."""

    chosen = Signal(int)

    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._marked = -1
        self._rows: object = None
        self.clicked.connect(self._choose)

    def show_rows(
        self, texts: Sequence[str], theme: Theme, marked: int = -1, headings: Collection[int] = ()
    ) -> None:
        """The cursor goes to the `marked` row only when that changes, to allow browsing."""
        rows = list(texts), theme, list(headings)
        if rows != self._rows:
            self._rows = rows
            self._write(*rows)
        if marked != self._marked:
            # A row that was just clicked stays under the pointer.
            self._marked, was_chosen = marked, marked == self.currentRow()
            self.setCurrentRow(marked)
            if marked >= 0 and not (was_chosen or self.hasFocus()):
                self.scrollToItem(self.item(marked), self.ScrollHint.PositionAtCenter)

    def _write(self, texts: Sequence[str], theme: Theme, headings: Collection[int]) -> None:
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.Base, QColor(theme.paper))
        palette.setColor(QPalette.ColorRole.Highlight, faded(theme.X, 0.14))
        palette.setColor(QPalette.ColorRole.HighlightedText, QColor(theme.ink))
        self.setPalette(palette)
        while self.count() > len(texts):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(texts) - self.count()))
        for row, text in enumerate(texts):
            item, font = self.item(row), self.font()
            font.setBold(row in headings)
            item.setFont(font)
            item.setFlags(Qt.ItemFlag.NoItemFlags if row in headings else _CHOOSABLE)
            item.setForeground(QColor(theme.muted if row in headings else theme.ink))
            item.setText(legible(text))
            item.setToolTip(tooltip(text))
            item.setSizeHint(QSize(0, self.fontMetrics().height() + 8))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose()
        else:
            super().keyPressEvent(event)

    def _choose(self) -> None:
        if self.currentRow() >= 0:
            self.chosen.emit(self.currentRow())
