"""The editor for an example, or for "true, or here is a counterexample"."""

from collections.abc import Sequence

from qtpy.QtCore import QEvent, QObject, Qt
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QHBoxLayout, QWidget

from hatmatrix.document.document import Answer
from hatmatrix.practice.forms.conditions import EXAMPLE_NAME
from hatmatrix.practice.forms.example import ALWAYS_TRUE, says_true
from hatmatrix.practice.written import as_written
from hatmatrix.ui.answering.cells import CellGrid
from hatmatrix.ui.answering.editor import AnswerEditor, ProblemPart
from hatmatrix.ui.answering.feedback import Remark, flat_button
from hatmatrix.ui.answering.picture_link import PictureLink
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block


class ExampleEditor(AnswerEditor):
    """Cells for the example. Beside a statement to judge, there is also a button for "true"."""

    keeps_verdict = True

    def __init__(self, workspace: Workspace, picture: PictureLink, parent: QWidget) -> None:
        super().__init__(workspace, picture, parent)
        self._part: ProblemPart | None = None
        self.true_button = flat_button(workspace, self, "It is true", self._affirm)
        self.true_button.setCheckable(True)
        self.true_button.installEventFilter(self)
        self.name = plain_label(self)
        self.grid = CellGrid(workspace, self)
        self.grid.edited.connect(self._announce)
        self.grid.finished.connect(self.submit)
        self.grid.left.connect(self._leave_grid)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(8)
        for widget in (self.true_button, self.name, self.grid):
            row.addWidget(widget)
        row.addStretch()

    def show_part(self, part: ProblemPart) -> None:
        self._part, task, answer = part, part.task, part.answer
        rows, columns = shape = part.exercise.right(task).shape
        self.true_button.setVisible(bool(task.choices))
        self.true_button.setChecked(says_true(task, answer))
        opening = "or it is false, and fails for " if task.choices else ""
        self.name.setText(f"{opening}{EXAMPLE_NAME} =")
        is_example = answer is not None and answer.shape == shape and not says_true(task, answer)
        self.grid.show_rows(answer.rows if answer and is_example else [[""] * columns] * rows)

    def enter(self) -> None:
        if self.true_button.isChecked():
            self.true_button.setFocus()
        else:
            self.grid.enter()

    def submit(self) -> None:
        assert self._part
        if self._part.answer is None or self._part.answer.is_blank:
            self.remarked.emit(Remark("Give your answer first."))
            self.enter()
        else:
            self.submitted.emit()

    def prompt(self, part: ProblemPart) -> str:
        typing = "with Enter after each entry"
        if part.task.choices:
            return f"Type a counterexample, {typing}. ← reaches “It is true”."
        return f"Type any example that will do, {typing}."

    @classmethod
    def is_complete(cls, part: ProblemPart) -> bool:
        return part.answer is not None and all(c.strip() for row in part.answer.rows for c in row)

    @classmethod
    def summary(cls, part: ProblemPart) -> Sequence[Block]:
        if part.answer is None:
            return []
        if says_true(part.task, part.answer):
            return [Block("answer", prose=("True",))]
        return [Block("answer", as_written(part.answer))]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if isinstance(event, QKeyEvent) and is_key and event.key() == Qt.Key.Key_Right:
            self.grid.enter()
            return True
        return False

    def _announce(self) -> None:
        self.edited.emit(Answer(self.grid.rows))

    def _affirm(self) -> None:
        self.edited.emit(ALWAYS_TRUE)
        self.true_button.setChecked(True)
        self.submitted.emit()

    def _leave_grid(self, down: int, across: int) -> None:
        if across < 0 and self.true_button.isVisible():
            self.true_button.setFocus()
