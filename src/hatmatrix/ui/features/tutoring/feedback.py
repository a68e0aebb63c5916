"""Verdicts in words, signs and colours, and a button that answers to Enter."""

import html
from collections.abc import Callable, Mapping, Sequence

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QColor, QPainter, QPaintEvent
from qtpy.QtWidgets import QLabel, QPushButton, QTabBar, QWidget

from hatmatrix.document.document import ANSWER_KEYS
from hatmatrix.notation import Notation
from hatmatrix.practice import Mark, label
from hatmatrix.ui.core.pane import legible
from hatmatrix.ui.core.theme import Theme

SIGNS = {"": "", "correct": "✓", "rounded": "✓", "done": "✓", "follows": "→", "wrong": "✗"}


def colour_of(verdict: str, theme: Theme) -> str:
    return {"": theme.ink, "follows": theme.X, "wrong": theme.error}.get(verdict, theme.fitted)


class Feedback(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setAccessibleName("Feedback")
        self.setMinimumHeight(2 * self.fontMetrics().lineSpacing())

    def tell(self, messages: Sequence[tuple[str, str]], theme: Theme) -> None:
        """Each is a verdict, or nothing, and plain text."""
        lines = [(verdict, f"{SIGNS[verdict]} {text}".strip()) for verdict, text in messages]
        self.setAccessibleDescription("\n".join(text for _, text in lines))
        markup = (
            f"<div style='color: {colour_of(verdict, theme)}'>{html.escape(text)}</div>"
            for verdict, text in lines
        )
        self.setText(legible("".join(markup)))


class StepBar(QTabBar):
    """A tab for each step of the hand calculation, which shows its verdict.

    It is painted here, since a style sheet would cut the pane off from the zoom and the palette.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Step of the calculation")
        self.setToolTip("Page Up and Page Down move between the steps")
        self._theme = Theme()
        for _ in ANSWER_KEYS:
            self.addTab("")

    def show_marks(self, marks: Mapping[str, Mark], notation: Notation, theme: Theme) -> None:
        self._theme = theme
        for index, key in enumerate(ANSWER_KEYS):
            verdict = marks[key].verdict if key in marks else ""
            self.setTabText(index, legible(f"{label(key, notation)} {SIGNS[verdict]}".strip()))
            self.setTabTextColor(index, QColor(colour_of(verdict, theme)))
        self.update()

    def tabSizeHint(self, index: int) -> QSize:
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(self.tabText(index)) + 6
        return QSize(max(width, 2 * metrics.height()), metrics.height() + 17)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        with QPainter(self) as painter:
            for index in range(self.count()):
                rect, current = self.tabRect(index), index == self.currentIndex()
                face = rect.adjusted(0, 0, 0, -3)
                painter.fillRect(rect, QColor(theme.X if current else theme.rule))
                painter.fillRect(face, QColor(theme.paper if current else theme.panel))
                painter.setPen(self.tabTextColor(index))
                painter.drawText(face, Qt.AlignmentFlag.AlignCenter, self.tabText(index))
                if current and self.hasFocus():
                    painter.setPen(QColor(theme.X))
                    painter.drawRect(face.adjusted(0, 0, -1, 0))


def push_button(parent: QWidget, text: str, slot: Callable[[], None]) -> QPushButton:
    button = QPushButton(text, parent)
    button.setAutoDefault(True)
    button.clicked.connect(slot)
    return button
