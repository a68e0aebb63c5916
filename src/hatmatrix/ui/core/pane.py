"""What every pane has in common: it redraws from the workspace, and only while it can be seen."""

import html

from qtpy.QtCore import Qt
from qtpy.QtGui import QFontInfo, QPainter, QPaintEvent, QShowEvent
from qtpy.QtWidgets import QApplication, QComboBox, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from hatmatrix.ui.core.workspace import Workspace


class Pane(QWidget):
    def __init__(self, workspace: Workspace, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self.workspace = workspace
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self._stale = True
        workspace.changed.connect(self.refresh)

    def redraw(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.redraw()

    def add_controls(self, *controls: QWidget | None) -> QWidget:
        """A row of controls. None is a gap that takes up the spare width."""
        bar = QWidget(self)
        row = QHBoxLayout(bar)
        row.setContentsMargins(6, 4, 6, 4)
        for control in controls:
            # In PyQt5 a list with no entries yet counts as false.
            row.addStretch() if control is None else row.addWidget(control)
        self.column.addWidget(bar)
        return bar

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self.refresh()


def legible(text: str) -> str:
    """For drawing. Qt puts DejaVu's combining circumflex out of sight, which turns β̂ into β.

    The inverted breve is placed rightly, and looks the same at the size of a label.
    """
    if "\u0302" in text and QFontInfo(QApplication.font()).family().startswith("DejaVu"):
        return text.replace("\u0302", "\u0311")
    return text


class _Label(QLabel):
    def paintEvent(self, event: QPaintEvent) -> None:
        text = legible(self.text())
        if text == self.text():
            super().paintEvent(event)
            return
        flags = self.alignment() | (
            Qt.TextFlag.TextWordWrap if self.wordWrap() else Qt.TextFlag.TextDontClip
        )
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), flags, text)


def plain_label(parent: QWidget, text: str = "", wrap: bool = False) -> QLabel:
    """A label that never reads its text as markup."""
    label = _Label(text, parent)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    return label


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so plain text is always given as escaped markup."""
    text = legible(text)
    lines = (
        line[k : k + 400] for line in text[:2000].split("\n") for k in range(0, len(line), 400)
    )
    short = max(map(len, text.split("\n"))) < 60
    style = "white-space: pre" if short else "white-space: pre-wrap"
    return f"<p style='{style}'>{'<br>'.join(map(html.escape, lines))}</p>" if text else ""


def chooser(parent: QWidget, accessible_name: str) -> QComboBox:
    """A drop-down list that long entries cannot force wide."""
    box = QComboBox(parent)
    box.setAccessibleName(accessible_name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    return box


def offer(box: QComboBox, entries: list[str], default: int = 0) -> None:
    """Set a list's entries, keeping the choice if it is still among them."""
    if entries != [box.itemText(k) for k in range(box.count())]:
        chosen = box.currentText()
        box.clear()
        box.addItems(entries)
        box.setCurrentIndex(entries.index(chosen) if chosen in entries else default)
