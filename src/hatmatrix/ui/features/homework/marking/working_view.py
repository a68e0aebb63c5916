"""One student's working, beside the table of marks."""

from collections.abc import Mapping
from pathlib import Path

from qtpy.QtCore import Qt, Signal
from qtpy.QtGui import QPalette
from qtpy.QtWidgets import QFrame, QVBoxLayout, QWidget

from hatmatrix.document import Document
from hatmatrix.document.problems import turn_to
from hatmatrix.errors import UserError
from hatmatrix.files import load
from hatmatrix.homework import TOTAL, ClassResults, StudentResult
from hatmatrix.homework.drafts import answer_in_a_line
from hatmatrix.practice import AnswerMark, Exercise
from hatmatrix.practice.classwork import MarkedDocument
from hatmatrix.practice.exercise import VALUE_FORMS
from hatmatrix.ui.answering.detached import DetachedProblem
from hatmatrix.ui.core.pane import chooser, offer, plain_label
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.homework.controls import PointsBox, push_button, row_of, say

_INVITATION = "Click a row to see that student’s working."
_LONGEST_NOTES = 600


class WorkingView(QFrame):
    """It shows a copy, so neither the student's file nor the instructor's own work is touched."""

    part_chosen = Signal(str)
    overridden = Signal(object)
    """The points for the part on show, or None to give the mark back to the program."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._keys: list[str] = []
        self._shown: object = None
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.heading, self.notes = plain_label(self, wrap=True), plain_label(self, wrap=True)
        font = self.heading.font()
        font.setBold(True)
        self.heading.setFont(font)
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.problem = DetachedProblem(workspace, self)
        self._gap = QWidget(self)
        self._overriding = bar = QWidget(self)
        self.part = chooser(bar, "The part whose mark is set")
        self.part.activated.connect(self._choose_part)
        self.points, self._out_of = PointsBox("Points", bar), plain_label(bar)
        self.points.lineEdit().returnPressed.connect(self._set)
        self.set_button = push_button(bar, "Set the mark", self._set)
        self.reset_button = push_button(bar, "Undo", self._reset)
        self.reset_button.setToolTip("Go back to the mark that was worked out")
        controls = (self.part, self.points, self._out_of, self.set_button, self.reset_button)
        self.right = plain_label(bar, wrap=True)
        rows = QVBoxLayout(bar)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addWidget(self.right)
        rows.addLayout(row_of(*controls, stretching=self.part))
        column = QVBoxLayout(self)
        for part, stretch in (
            *((self.heading, 0), (self.notes, 0)),
            *((self.problem, 1), (self._gap, 1), (bar, 0)),
        ):
            column.addWidget(part, stretch)
        self.clear()

    def clear(self) -> None:
        self._show("", _INVITATION, None, {})
        self._overriding.hide()

    def show_student(self, results: ClassResults, result: StudentResult, key: str) -> None:
        """With the problem that has this part. For the total, it is the first."""
        part = next((part for part in results.parts if part.key == key), None)
        position = part.problem if part else 0
        marks = {
            each.task.name: result.marks[each.key]
            for each in results.parts
            if each.problem == position and each.key in result.marks
        }
        score = f": {result.score:g} of {result.out_of:g}" if result.has_score else ""
        notes, document, right = list(result.notes), None, ""
        try:
            problem = turn_to(results.working(result), position)
            document = problem if result.file else None
            if part and part.task.form in VALUE_FORMS:
                exercise = Exercise.of(problem)
                task = next(each for each in exercise.tasks if each.name == part.task.name)
                right = f"The answer on their numbers: {answer_in_a_line(exercise, task)}"
        except UserError as error:
            notes.append(str(error))
        self._show(f"{result.student}{score}", " ".join(notes), document, marks)
        say(self.right, right, self._workspace.theme.muted)
        self.right.setVisible(bool(right))
        self._keys = [TOTAL, *(each.key for each in results.parts)]
        offer(self.part, ["The total", *(legible(each.label) for each in results.parts)])
        self.part.setCurrentIndex(self._keys.index(key))
        most = part.task.points if part else result.out_of
        self.points.setMaximum(most)
        self.points.show_points(result.points[key] if part else result.score)
        self._out_of.setText(f"of {most:g}")
        self.reset_button.setEnabled(key in result.overrides)
        self._overriding.show()

    def show_file(self, folder: Path, marked: MarkedDocument) -> None:
        try:
            self._show(marked.file, "", load(folder / marked.file).document, marked.marks)
        except UserError as error:
            self._show(marked.file, str(error), None, {})
        self._overriding.hide()

    def edit_points(self, typed: str) -> None:
        """Of the part on show. What was typed takes the place of its mark."""
        if self.points.isVisible() and self.points.isEnabled():
            self.points.setFocus()
            self.points.selectAll()
            if typed:
                self.points.lineEdit().insert(typed)

    def _show(
        self, heading: str, notes: str, document: Document | None, marks: Mapping[str, AnswerMark]
    ) -> None:
        self.heading.setText(heading)
        self.heading.setVisible(bool(heading))
        theme = self._workspace.theme
        short = notes if len(notes) <= _LONGEST_NOTES else notes[:_LONGEST_NOTES] + "…"
        say(self.notes, short, theme.residual if heading else theme.muted)
        self.notes.setVisible(bool(notes))
        if document and (document, marks) != self._shown:
            self.problem.show_document(document, marks)
        self._shown = document, marks
        self.problem.setVisible(document is not None)
        self._gap.setVisible(document is None)

    def _choose_part(self, index: int) -> None:
        self.part_chosen.emit(self._keys[index])

    def _set(self) -> None:
        self.points.interpretText()
        self.overridden.emit(self.points.points)

    def _reset(self) -> None:
        self.overridden.emit(None)
