"""The editors for sizes, inverses, general solutions and bases."""

from collections.abc import Sequence

from qtpy.QtCore import Qt
from qtpy.QtGui import QPainter, QPaintEvent
from qtpy.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from hatmatrix.document.document import MOST_ANSWER_CELLS, Answer
from hatmatrix.document.tasks import AnswerForm
from hatmatrix.practice.answers import NONE, ParsedAnswer
from hatmatrix.practice.arranging import spread_out, without_blank_vectors
from hatmatrix.practice.parameters import is_in_one_cell
from hatmatrix.practice.typed_matrices import columns_of
from hatmatrix.practice.written import as_written
from hatmatrix.ui.answering.cells import AnswerCell, CellGrid, CellVerdicts
from hatmatrix.ui.answering.editor import ProblemPart
from hatmatrix.ui.answering.feedback import flat_button
from hatmatrix.ui.answering.matrix_editor import MatrixEditor, is_denied, resized
from hatmatrix.ui.answering.picture_link import PictureLink
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block

_MOST_VECTORS = 8


class _SizeGrid(CellGrid):
    """Two cells with × between them, and no brackets."""

    def show_rows(
        self, rows: Sequence[Sequence[str]], verdicts: CellVerdicts | None = None, bar: int = 0
    ) -> None:
        super().show_rows(rows, verdicts, bar)
        if layout := self.layout():
            layout.setSpacing(3 * self.fontMetrics().horizontalAdvance("×"))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "×")


class SizeEditor(MatrixEditor):
    """Rows × columns, as the answer itself."""

    def prompt(self, part: ProblemPart) -> str:
        return "Type its number of rows, Enter, its number of columns, Enter."

    @classmethod
    def summary(cls, part: ProblemPart) -> Sequence[Block]:
        rows = part.answer.rows if part.answer else ()
        size = " × ".join(cell.strip() or "?" for row in rows for cell in row)
        return [Block("answer", as_written(Answer(((size,),))))] if size else []

    def _make_grid(self, parent: QWidget) -> CellGrid:
        return _SizeGrid(self.workspace, parent)

    def _shown(self, part: ProblemPart) -> Answer:
        cells = [cell for row in part.answer.rows for cell in row] if part.answer else []
        return resized(Answer((tuple(cells),)), (1, 2))

    def _has_factor(self, part: ProblemPart, answer: Answer) -> bool:
        return False

    def _asks_size(self, part: ProblemPart) -> bool:
        return False


class _DeniableEditor(MatrixEditor):
    """A matrix, or a tick to say that there is none."""

    denial = ""

    def __init__(self, workspace: Workspace, picture: PictureLink, parent: QWidget) -> None:
        super().__init__(workspace, picture, parent)
        self.none = QCheckBox(self.denial, self)
        self.none.clicked.connect(self._deny)
        self._top.insertWidget(1, self.none)

    def show_part(self, part: ProblemPart) -> None:
        super().show_part(part)
        self.none.setChecked(is_denied(part))

    def enter(self) -> None:
        if self.none.isChecked():
            self.none.setFocus()
        else:
            super().enter()

    def submit(self) -> None:
        if self.none.isChecked():
            self.submitted.emit()
        else:
            super().submit()

    def prompt(self, part: ProblemPart) -> str:
        return "" if is_denied(part) else super().prompt(part)

    @classmethod
    def summary(cls, part: ProblemPart) -> Sequence[Block]:
        if is_denied(part):
            return [Block("answer", prose=(f"{cls.denial}.",))]
        return super().summary(part)

    def _shown(self, part: ProblemPart) -> Answer | None:
        return None if is_denied(part) else super()._shown(part)

    def _deny(self, denied: bool) -> None:
        self.edited.emit(NONE if denied else None)
        if denied:
            self.submitted.emit()
        else:
            self.enter()


class InverseEditor(_DeniableEditor):
    """An inverse, or a tick for a matrix that has none."""

    denial = "It has no inverse"


class GeneralSolutionEditor(MatrixEditor):
    """A column of entries in letters of the student's choice."""

    def prompt(self, part: ProblemPart) -> str:
        return "Use a letter for each free variable, as in 4 + t or 1 - 2t."

    def _make_grid(self, parent: QWidget) -> CellGrid:
        grid = CellGrid(self.workspace, parent)
        grid.digits = 14
        return grid

    def _spread_out(self) -> bool:
        return is_in_one_cell(Answer(self.grid.rows))

    @classmethod
    def summary(cls, part: ProblemPart) -> Sequence[Block]:
        if part.answer and is_in_one_cell(part.answer):
            return [Block("answer", prose=(part.answer.rows[0][0].replace("-", "−"),))]
        return super().summary(part)

    def _has_factor(self, part: ProblemPart, answer: Answer) -> bool:
        return False

    def _asks_size(self, part: ProblemPart) -> bool:
        return False


class BasisEditor(_DeniableEditor):
    """As many vectors as the student wants, since their number is part of the answer."""

    denial = "The space has only the zero vector"

    def __init__(self, workspace: Workspace, picture: PictureLink, parent: QWidget) -> None:
        super().__init__(workspace, picture, parent)
        self.add_button = flat_button(workspace, self, "Add a vector", self._add)
        self.remove_button = flat_button(workspace, self, "Remove the last", self._remove)
        column = self.layout()
        assert isinstance(column, QVBoxLayout)
        column.insertWidget(0, self._matrix)

    def show_part(self, part: ProblemPart) -> None:
        super().show_part(part)
        count = 0 if is_denied(part) else self.grid.shape[1]
        self.add_button.setEnabled(self._has_room(count))
        self.remove_button.setEnabled(count > 1)

    def submit(self) -> None:
        answer = self._part.answer if self._part else None
        if answer and not answer.is_blank:
            self.edited.emit(without_blank_vectors(answer))
        super().submit()

    def buttons(self) -> Sequence[QWidget]:
        return self.add_button, self.remove_button

    def prompt(self, part: ProblemPart) -> str:
        if is_denied(part):
            return ""
        return "Enter moves down, then adds a vector. On a blank one, it checks."

    @classmethod
    def summary(cls, part: ProblemPart) -> Sequence[Block]:
        if part.answer and not is_denied(part):
            return [
                Block("answer", as_written(part.answer, as_vectors=True, across=True), abreast=True)
            ]
        return super().summary(part)

    def _make_grid(self, parent: QWidget) -> CellGrid:
        return CellGrid(self.workspace, parent, as_vectors=True)

    def _name(self, part: ProblemPart) -> str:
        return ""

    def _has_factor(self, part: ProblemPart, answer: Answer) -> bool:
        return False

    def _shape(self, part: ProblemPart) -> tuple[int, int]:
        return min(part.exercise.right(part.task).shape[0], MOST_ANSWER_CELLS), 1

    def _asks_size(self, part: ProblemPart) -> bool:
        return False

    def _take_entry(self, cell: AnswerCell) -> None:
        """The last entry opens another vector, since only the student knows if there are more."""
        last = [row[-1] for row in self.grid.cells]
        before = self.grid.shape[1]
        is_vector = self._spread_out()
        is_ended = cell is last[-1] and all(each.text().strip() for each in last)
        length, count = self.grid.shape
        if is_vector and count > before:
            self.submit()
        elif (is_vector or is_ended) and count < length and self._has_room(count):
            self._add()
        elif cell in last and not any(each.text().strip() for each in last):
            self.submit()
        else:
            self.grid.advance(cell)

    def _spread_out(self) -> bool:
        """Each column may hold whole vectors in one cell."""
        length, vectors = self.grid.shape[0], []
        typed = list(zip(*self.grid.rows, strict=True))
        for column in typed:
            spread = spread_out(Answer((column,)), AnswerForm.BASIS, (length, 1))
            if spread and spread.shape[0] == length and not ParsedAnswer(spread).fault:
                vectors += columns_of(spread)
            else:
                vectors.append(column)
        if vectors == typed or len(vectors) > _MOST_VECTORS:
            return False
        self.edited.emit(Answer(tuple(zip(*vectors, strict=True))))
        return True

    def _leave_grid(self, down: int, across: int) -> None:
        if across > 0 and any(row[-1].strip() for row in self.grid.rows):
            self._add()

    def _has_room(self, count: int) -> bool:
        return 0 < count < _MOST_VECTORS and (count + 1) * self.grid.shape[0] <= MOST_ANSWER_CELLS

    def _add(self) -> None:
        if self._has_room(self.grid.shape[1]):
            self._count_vectors(self.grid.shape[1] + 1)

    def _remove(self) -> None:
        self._count_vectors(self.grid.shape[1] - 1)

    def _count_vectors(self, count: int) -> None:
        self.grid.enter()
        self.edited.emit(resized(Answer(self.grid.rows), (self.grid.shape[0], count)))
        self.grid.cells[0][-1].enter()
