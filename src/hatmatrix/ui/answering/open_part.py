"""The present part's editor, feedback, buttons and hints."""

from qtpy.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import REVEALED
from hatmatrix.practice import AnswerMark
from hatmatrix.ui.answering.attempt import ProblemAttempt
from hatmatrix.ui.answering.editor import ProblemPart
from hatmatrix.ui.answering.editors import editor_for
from hatmatrix.ui.answering.feedback import FeedbackLabel, Remark, flat_button, remark_on
from hatmatrix.ui.answering.typeset_view import TypesetView
from hatmatrix.ui.answering.working_blocks import step_blocks
from hatmatrix.ui.core.keys import spelled
from hatmatrix.ui.core.workspace import Workspace


def _is_being_mended(mark: AnswerMark) -> bool:
    """That an entry is blank is no longer so once the student has typed in it."""
    return not (mark.earned or mark.unreadable)


class OpenPart(QWidget):
    """Where one task is worked. A task that is done for the student has only a way onward."""

    def __init__(
        self, workspace: Workspace, attempt: ProblemAttempt, part: ProblemPart, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._workspace, self._attempt, self._name = workspace, attempt, part.task.name
        self._part: ProblemPart | None = None
        self._remark: Remark | None = None
        self.editor = editor_for(part)(workspace, attempt.picture, self)
        self.editor.edited.connect(self._store)
        self.editor.submitted.connect(self._check)
        self.editor.remarked.connect(self._tell)
        self.feedback = FeedbackLabel(self)
        self.check_button = flat_button(workspace, self, "Check", self._submit)
        self.hint_button = flat_button(workspace, self, "Hint", self._hint)
        self.hint_button.setToolTip(spelled("Ctrl+G"))
        self.onward_button = flat_button(workspace, self, "Next step", self._read_on)
        self.hints = TypesetView(workspace, self)
        self._buttons = QWidget(self)
        row = QHBoxLayout(self._buttons)
        row.setContentsMargins(0, 0, 0, 0)
        for button in (self.check_button, self.hint_button, *self.editor.buttons()):
            row.addWidget(button)
        row.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 0)
        for widget in (self.editor, self.feedback, self._buttons, self.onward_button, self.hints):
            column.addWidget(widget)

    def show_part(self, part: ProblemPart) -> None:
        attempt, before, self._part = self._attempt, self._part, part
        if before and before.answer != part.answer:
            self._remark = None
        is_given, obstacle = self._name in attempt.given, part.obstacle
        is_live = not (is_given or obstacle)
        self.editor.setVisible(is_live)
        self._buttons.setVisible(is_live)
        self.feedback.setVisible(not is_given)
        self.onward_button.setVisible(is_given and not attempt.is_done)
        shown, to_come = attempt.hints(part.task) if is_live and part.helps else ((), "")
        self.hints.show_blocks(list(step_blocks(step for hint in shown for step in hint.steps)))
        if is_live:
            self.editor.show_part(part)
            self.check_button.setText("Check" if part.tells else "Next part")
            self.hint_button.setVisible(part.helps)
            self.hint_button.setText(to_come or "Fill it in for me")
        elif is_given and not obstacle:
            self.editor.demonstrate(part)
        if not is_given:
            self._show_feedback(obstacle)

    def enter(self) -> bool:
        """Whether there was anywhere for the cursor to go."""
        if not self.editor.isHidden():
            self.editor.enter()
        elif not self.onward_button.isHidden():
            self.onward_button.setFocus()
        return not (self.editor.isHidden() and self.onward_button.isHidden())

    def _show_feedback(self, obstacle: str = "") -> None:
        """A wrong answer's verdict stays while it is being mended."""
        assert self._part
        part, mark = self._part, self._part.mark
        if obstacle:
            remark = Remark(obstacle)
        elif self._remark:
            remark = self._remark
        elif mark and (part.is_checked or (_is_being_mended(mark) and self.editor.keeps_verdict)):
            remark = remark_on(mark)
        else:
            remark = Remark(self.editor.prompt(part))
        self.feedback.tell([remark], self._workspace.theme)

    def _store(self, answer: Answer | None) -> None:
        self._remark = None
        self._attempt.store(self._name, answer)

    def _submit(self) -> None:
        self.editor.submit()

    def _check(self) -> None:
        self._remark = None
        self._attempt.check(self._name)

    def _read_on(self) -> None:
        self._attempt.turn(1)

    def _hint(self) -> None:
        if self._attempt.hints_shown(self._name) < REVEALED:
            self._attempt.hint()
        else:
            self._attempt.take_answer()

    def _tell(self, remark: Remark) -> None:
        self._remark = remark
        self._show_feedback()
