"""Verdicts in words, signs and colours, and the buttons that go with them."""

import html
from collections.abc import Callable, Sequence
from typing import NamedTuple

from qtpy.QtCore import Qt
from qtpy.QtGui import QColor, QPalette
from qtpy.QtWidgets import QLabel, QWidget

from hatmatrix.practice import AnswerMark, AnswerVerdict
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.core.theme import Theme
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.buttons import FlatButton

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


def remark_on(found: AnswerMark) -> Remark:
    return Remark(found.message, shown_verdict(found))


def colour_of(verdict: AnswerVerdict | None, theme: Theme) -> str:
    others = {None: theme.muted, AnswerVerdict.FOLLOWS: theme.X, AnswerVerdict.WRONG: theme.error}
    return others.get(verdict, theme.fitted)


class FeedbackLabel(QLabel):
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


def mute(label: QLabel, theme: Theme) -> None:
    palette = label.palette()
    palette.setColor(QPalette.ColorRole.WindowText, QColor(theme.muted))
    label.setPalette(palette)


def points_text(points: float) -> str:
    return f"{points:g} {'point' if points == 1 else 'points'}"


def flat_button(
    workspace: Workspace, parent: QWidget, text: str, slot: Callable[[], object]
) -> FlatButton:
    button = FlatButton(workspace, text, parent)
    button.clicked.connect(slot)
    return button
