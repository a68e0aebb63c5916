"""Verdicts in words, signs and colours, and a button that answers to Enter."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QColor, QPainter, QPaintEvent
from qtpy.QtWidgets import QLabel, QPushButton, QTabBar, QWidget

from hatmatrix.notation import Notation
from hatmatrix.practice import TASKS, AnswerMark, AnswerVerdict
from hatmatrix.ui.core.pane import legible
from hatmatrix.ui.core.theme import Theme

SIGNS = {
    None: "",
    AnswerVerdict.CORRECT: "✓",
    AnswerVerdict.ROUNDED: "✓",
    AnswerVerdict.FOLLOWS: "→",
    AnswerVerdict.WRONG: "✗",
}


class Remark(NamedTuple):
    """A line of plain text, with the verdict that gives it a sign and a colour."""

    text: str
    verdict: AnswerVerdict | None = None


def shown_verdict(found: AnswerMark) -> AnswerVerdict:
    """What follows from rounding alone gets a tick, since there is no error to go back to."""
    return AnswerVerdict.ROUNDED if found.from_rounding else found.verdict


def colour_of(verdict: AnswerVerdict | None, theme: Theme) -> str:
    others = {None: theme.ink, AnswerVerdict.FOLLOWS: theme.X, AnswerVerdict.WRONG: theme.error}
    return others.get(verdict, theme.fitted)


class Feedback(QLabel):
    """Remarks on what the student has just done."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setAccessibleName("Feedback")
        self.setMinimumHeight(2 * self.fontMetrics().lineSpacing())

    def tell(self, remarks: Sequence[Remark], theme: Theme) -> None:
        lines = [(verdict, f"{SIGNS[verdict]} {text}".strip()) for text, verdict in remarks]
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
        for _ in TASKS:
            self.addTab("")

    def show_marks(self, marks: Mapping[str, AnswerMark], notation: Notation, theme: Theme) -> None:
        self._theme = theme
        for index, task in enumerate(TASKS.values()):
            verdict = shown_verdict(marks[task.name]) if task.name in marks else None
            text = f"{task.label.say(notation)} {SIGNS[verdict]}"
            self.setTabText(index, legible(text.strip()))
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
