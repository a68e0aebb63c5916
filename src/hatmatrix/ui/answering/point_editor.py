"""The editor for a point that is moved until some conditions hold."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from qtpy.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from hatmatrix.document import Document
from hatmatrix.document.document import Answer
from hatmatrix.errors import UserError
from hatmatrix.notation import plain_text
from hatmatrix.practice import AnswerVerdict
from hatmatrix.practice.forms.point import conditions_on, place_text, point_in, with_point
from hatmatrix.syntax import read_number
from hatmatrix.ui.answering.cells import AnswerCell
from hatmatrix.ui.answering.editor import AnswerEditor, ProblemPart
from hatmatrix.ui.answering.feedback import FeedbackLabel, Remark
from hatmatrix.ui.answering.picture_link import PictureLink
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block


class PointEditor(AnswerEditor):
    """The point's coordinates, which follow a drag, and how each condition stands."""

    def __init__(self, workspace: Workspace, picture: PictureLink, parent: QWidget) -> None:
        super().__init__(workspace, picture, parent)
        self._part: ProblemPart | None = None
        self._is_met = False
        self.cells: list[AnswerCell] = []
        self._names: list[QLabel] = []
        self.conditions = FeedbackLabel(self)
        self.conditions.setAccessibleName("The conditions")
        self._row = QHBoxLayout()
        self._row.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(self._row)
        column.addWidget(self.conditions)
        picture.moved.connect(self._follow)
        picture.dropped.connect(self._drop)
        picture.confirmed.connect(self._confirm)

    def show_part(self, part: ProblemPart) -> None:
        self._part, document = part, part.exercise.document
        names = document.table.names
        while len(self.cells) < len(names):
            self._add_cell()
        is_usable = part.answer is not None and part.answer.shape == (1, len(names))
        answer = part.answer if part.answer and is_usable else point_in(document, part.task)
        for k, (label, cell) in enumerate(zip(self._names, self.cells, strict=True)):
            for widget in (label, cell):
                widget.setVisible(k < len(names))
            if k < len(names):
                label.setText(f"{names[k]} =")
                cell.setAccessibleName(f"{names[k]} of the point")
                cell.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 9))
                cell.show_text(answer.rows[0][k])
        # While a cell is half typed, the point stays where it last was.
        with suppress(UserError):
            moved = with_point(document, part.task, answer)
            self.picture.show(moved, part.task.row - 1)
            self._show_conditions(moved)

    def demonstrate(self, part: ProblemPart) -> None:
        if part.answer:
            self.picture.show(with_point(part.exercise.document, part.task, part.answer))

    def enter(self) -> None:
        self.cells[0].enter()

    def submit(self) -> None:
        """A condition that is seen to be unmet is no slip."""
        assert self._part
        part = self._part
        try:
            moved = with_point(part.exercise.document, part.task, self._typed)
        except UserError as error:
            self.remarked.emit(Remark(str(error)))
            return
        if part.tells and not all(each.is_met for each in conditions_on(moved, part.task)):
            self.remarked.emit(Remark("Not yet. Keep moving it until every condition is ticked."))
        else:
            self._announce()
            self.submitted.emit()

    def prompt(self, part: ProblemPart) -> str:
        if self._is_met and part.tells:
            return "Every condition is met. Press Enter, or Check."
        return "Drag the marked point in the picture, or type its place, or use ↑ and ↓."

    @classmethod
    def is_complete(cls, part: ProblemPart) -> bool:
        return part.answer is not None and not part.answer.is_blank

    @classmethod
    def summary(cls, part: ProblemPart) -> Sequence[Block]:
        names = part.exercise.document.table.names
        if part.answer is None or part.answer.shape != (1, len(names)):
            return []
        return [Block("answer", prose=(place_text(names, part.answer.rows[0]),))]

    @property
    def _typed(self) -> Answer:
        return Answer((tuple(cell.text() for cell in self.cells if not cell.isHidden()),))

    def _add_cell(self) -> None:
        label, cell = plain_label(self), AnswerCell("", self)
        cell.textEdited.connect(self._announce)
        cell.returnPressed.connect(self._go_on)
        cell.left.connect(self._step)
        for widget in (label, cell):
            self._row.insertWidget(self._row.count() - 1, widget)
        self._names.append(label)
        self.cells.append(cell)

    def _show_conditions(self, document: Document) -> None:
        assert self._part
        remarks, conditions = [], conditions_on(document, self._part.task)
        self._is_met = all(condition.is_met for condition in conditions)
        for condition in conditions:
            words = condition.words[:1].upper() + condition.words[1:]
            text = f"{words}: now {condition.reading}" if condition.reading else words
            is_ticked = condition.is_met and self._part.tells
            remarks.append(
                Remark(text, AnswerVerdict.CORRECT) if is_ticked else Remark(f"○ {text}")
            )
        self.conditions.tell(remarks, self.workspace.theme)

    def _announce(self) -> None:
        self.edited.emit(self._typed)

    def _go_on(self) -> None:
        shown = [cell for cell in self.cells if not cell.isHidden()]
        if self.sender() is shown[-1]:
            self.submit()
        else:
            next(b for a, b in pairwise(shown) if a is self.sender()).enter()

    def _step(self, cell: AnswerCell, down: int, across: int) -> None:
        if across:
            self.cells[(self.cells.index(cell) + across) % len(self._typed.rows[0])].enter()
            return
        with suppress(UserError):
            cell.setText(plain_text((2 * read_number(cell.text()).number - down) / 2))
            cell.selectAll()
            self._announce()

    def _follow(self, document: Document) -> None:
        if self._part and self.isVisible():
            for cell, text in zip(
                self.cells, point_in(document, self._part.task).rows[0], strict=False
            ):
                cell.show_text(text)
            self._show_conditions(document)

    def _confirm(self) -> None:
        if self._part and self.isVisible():
            self.enter()
            self.submit()

    def _drop(self, document: Document) -> None:
        if self._part and self.isVisible():
            self.edited.emit(point_in(document, self._part.task))
