"""Verdicts in words, signs and colours, and a button that answers to Enter."""

import html
from collections.abc import Callable, Mapping, Sequence

from qtpy.QtCore import Qt
from qtpy.QtGui import QColor
from qtpy.QtWidgets import QLabel, QPushButton, QTabBar, QWidget

from hatmatrix.document.document import ANSWER_KEYS
from hatmatrix.notation import Notation
from hatmatrix.practice import Mark, label
from hatmatrix.ui.pane import legible
from hatmatrix.ui.theme import Theme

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
    """A tab for each step of the hand calculation, which shows its verdict."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Step of the calculation")
        self.setToolTip("Page Up and Page Down move between the steps")
        self.setDrawBase(False)
        for _ in ANSWER_KEYS:
            self.addTab("")

    def show_marks(self, marks: Mapping[str, Mark], notation: Notation, theme: Theme) -> None:
        style = (
            f"QTabBar::tab {{ padding: 7px 0; min-width: 30px; border: none; "
            f"border-bottom: 3px solid {theme.rule}; background: {theme.panel} }}"
            f"QTabBar::tab:selected {{ border-color: {theme.X}; background: {theme.paper} }}"
        )
        if style != self.styleSheet():
            self.setStyleSheet(style)
        for index, key in enumerate(ANSWER_KEYS):
            verdict = marks[key].verdict if key in marks else ""
            self.setTabText(index, legible(f"{label(key, notation)} {SIGNS[verdict]}".strip()))
            self.setTabTextColor(index, QColor(colour_of(verdict, theme)))


def push_button(parent: QWidget, text: str, slot: Callable[[], None]) -> QPushButton:
    button = QPushButton(text, parent)
    button.setAutoDefault(True)
    button.clicked.connect(slot)
    return button
