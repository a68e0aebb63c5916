"""One part of a problem: folded to a line, or open with its editor."""

import html
from textwrap import shorten

from qtpy.QtCore import QRectF, Qt, Signal
from qtpy.QtGui import QMouseEvent, QPainter, QPaintEvent
from qtpy.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from hatmatrix.document.tasks import REVEALED
from hatmatrix.notation import counted
from hatmatrix.ui.answering.attempt import ProblemAttempt
from hatmatrix.ui.answering.editor import ProblemPart
from hatmatrix.ui.answering.editors import editor_for
from hatmatrix.ui.answering.feedback import (
    FeedbackLabel,
    colour_of,
    mute,
    points_text,
    remark_on,
    shown_verdict,
)
from hatmatrix.ui.answering.open_part import OpenPart
from hatmatrix.ui.answering.typeset_view import TypesetView
from hatmatrix.ui.answering.working_blocks import working_blocks
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.text import legible, tooltip
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace

_SHORT_ASK = 44
"""Characters of a question that still leave room for its answer on the same line."""


class PartView(QWidget):
    """A number and a question, with the answer beside them or the means to give it below."""

    chosen = Signal(str)

    def __init__(
        self, workspace: Workspace, attempt: ProblemAttempt, name: str, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._workspace, self._attempt, self.name = workspace, attempt, name
        self.is_open = False
        self.work: OpenPart | None = None
        """It is made when the part is first opened."""

        self.sign, self.question = QLabel(self), QLabel(self)
        for label in (self.sign, self.question):
            label.setTextFormat(Qt.TextFormat.RichText)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.summary = TypesetView(workspace, self)
        self.aside = plain_label(self)
        self.working = TypesetView(workspace, self)
        self.outcome = FeedbackLabel(self)
        self._line, self._below = QHBoxLayout(), QVBoxLayout()
        self._line.setSpacing(8)
        for widget in (self.sign, self.question, self.aside):
            self._line.addWidget(widget)
        if attempt.is_read_only:
            self._below.addWidget(self.summary)
        else:
            self._line.insertWidget(2, self.summary, 1)
        self._below.setSpacing(4)
        self._below.addWidget(self.working)
        self._below.addWidget(self.outcome)
        column = QVBoxLayout(self)
        column.setSpacing(4)
        column.addLayout(self._line)
        column.addLayout(self._below)
        self._column = column
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_part(self, number: int, part: ProblemPart) -> None:
        attempt, theme = self._attempt, self._workspace.theme
        was_open, self.is_open = self.is_open, attempt.current == self.name
        is_given = self.name in attempt.given and part.answer is not None
        is_worked = is_given and (self.is_open or attempt.is_example) and not part.obstacle
        has_answer = part.answer is not None and not part.answer.is_blank
        is_summed_up = has_answer and not (self.is_open or is_worked or part.obstacle)
        self.summary.show_blocks(editor_for(part).summary(part) if is_summed_up else ())
        self._write_line(number, part, is_given)
        self.working.show_blocks(working_blocks(self._workspace, part) if is_worked else ())
        is_explained = attempt.is_read_only or self.name == attempt.explained
        remarks = [remark_on(part.standing)] if part.standing and is_explained else []
        self.outcome.tell(remarks, theme)
        self.outcome.setVisible(bool(remarks) and not self.is_open)
        margin = 8 if self.is_open else 3
        self._column.setContentsMargins(8, margin, 8, margin)
        self._below.setContentsMargins(self.sign.width() + 8, 0, 0, 0)
        is_clickable = not (self.is_open or attempt.is_read_only)
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if is_clickable else Qt.CursorShape.ArrowCursor
        )
        if self.is_open:
            if self.work is None:
                self.work = OpenPart(self._workspace, attempt, part, self)
                self._below.addWidget(self.work)
            self.work.show()
            self.work.show_part(part)
        if was_open != self.is_open:
            self.update()

    def put_away(self) -> None:
        """Hide the editor of a folded part, once the cursor has somewhere else to be."""
        if self.work and not self.is_open:
            self.work.hide()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self._attempt.is_read_only:
            self.chosen.emit(self.name)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.is_open:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(faded(self._workspace.theme.panel))
                painter.drawRoundedRect(QRectF(self.rect()), 6, 6)

    def _write_line(self, number: int, part: ProblemPart, is_given: bool) -> None:
        attempt, theme, task = self._attempt, self._workspace.theme, part.task
        verdict = shown_verdict(part.standing) if part.standing and not is_given else None
        sign = "" if is_given else part.sign
        is_beside = bool(self.summary.blocks) and not attempt.is_read_only
        text = task.ask or f"Find {task.title}."
        # Later parts may speak of what a choice was about.
        wraps = not is_beside or bool(task.choices)
        if not wraps:
            text = editor_for(part).lead_in(part) or shorten(text, _SHORT_ASK, placeholder="…")
        ink = theme.ink if self.is_open or part.answer else theme.muted
        self.sign.setText(
            f"<span style='color: {colour_of(verdict, theme)}'>{sign}</span> "
            f"<b style='color: {ink}'>{number}</b>"
        )
        self.sign.setFixedWidth(self.fontMetrics().horizontalAdvance("→ 00") + 2)
        level = Qt.AlignmentFlag.AlignVCenter if is_beside else Qt.AlignmentFlag.AlignTop
        self.sign.setAlignment(level | Qt.AlignmentFlag.AlignRight)
        mute(self.aside, theme)
        self.aside.setAlignment(level)
        self.question.setText(f"<span style='color: {ink}'>{html.escape(legible(text))}</span>")
        self.question.setWordWrap(wraps)
        self.question.setToolTip(tooltip(task.ask) if is_beside else "")
        self._line.setStretchFactor(self.question, 2 if wraps else 0)
        self.aside.setText(self._aside(part, is_given))
        self.setAccessibleName(f"{sign} {number} {text}".strip())

    def _aside(self, part: ProblemPart, is_given: bool) -> str:
        attempt, points = self._attempt, part.task.points
        if self.name in attempt.given:
            return "done for you" if is_given and not attempt.is_example else ""
        if self._workspace.document.cover is None:
            return ""
        count = attempt.hints_shown(self.name)
        help_taken = (
            "answer shown" if count >= REVEALED else counted(count, "hint") if count else ""
        )
        return " · ".join(filter(None, [help_taken, points_text(points)]))
