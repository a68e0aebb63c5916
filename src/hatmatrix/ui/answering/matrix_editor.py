"""The editor for a number, a vector or a matrix."""

from collections.abc import Sequence

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from hatmatrix.document.document import MOST_ANSWER_CELLS, Answer
from hatmatrix.document.tasks import AnswerForm
from hatmatrix.practice import AnswerVerdict
from hatmatrix.practice.answers import ParsedAnswer, says_none
from hatmatrix.practice.arranging import is_plus_or_minus, spread_out
from hatmatrix.practice.written import as_written
from hatmatrix.ui.answering.cells import AnswerCell, CellGrid, CellVerdicts
from hatmatrix.ui.answering.editor import AnswerEditor, ProblemPart
from hatmatrix.ui.answering.feedback import Remark
from hatmatrix.ui.answering.picture_link import PictureLink
from hatmatrix.ui.answering.size_entry import SizeEntry
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block

_MOST_ACROSS = 4


class MatrixEditor(AnswerEditor):
    """A name, a common factor and cells. A number has one cell, and is never asked its size."""

    keeps_verdict = True

    def __init__(self, workspace: Workspace, picture: PictureLink, parent: QWidget) -> None:
        super().__init__(workspace, picture, parent)
        self._part: ProblemPart | None = None
        self._doubted: tuple[int, int] | None = None
        self.size_entry = SizeEntry(self)
        self.size_entry.given.connect(self._take_size)
        self._matrix = QWidget(self)
        self.name = plain_label(self._matrix)
        self.factor = AnswerCell("Common factor", self._matrix)
        self.factor.setPlaceholderText("factor")
        self.factor.setToolTip("A common factor, such as 1/56 or 1/sqrt6. Leave it blank for none.")
        self.grid = self._make_grid(self._matrix)
        self.factor.textEdited.connect(self._announce)
        self.factor.returnPressed.connect(self.grid.advance)
        self.factor.left.connect(self._leave_factor)
        self.grid.edited.connect(self._announce)
        self.grid.finished.connect(self.submit)
        self.grid.left.connect(self._leave_grid)
        self.grid.on_enter = self._take_entry
        self._matrix.setLayout(_row(self.name, self.factor, self.grid))
        self._top = _row(self.size_entry)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(self._top)
        column.addWidget(self._matrix)

    def show_part(self, part: ProblemPart) -> None:
        self._part, answer = part, self._shown(part)
        self.size_entry.setVisible(self._asks_size(part))
        if not self.size_entry.is_being_typed:
            self.size_entry.show_size(answer.shape if answer else None)
        self._matrix.setVisible(answer is not None)
        if answer is None:
            return
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.2)
        self.name.setFont(font)
        self.name.setText(self._name(part))
        self.name.setVisible(bool(self.name.text()))
        self.factor.setVisible(bool(answer.factor) or self._has_factor(part, answer))
        self.factor.show_text(answer.factor)
        advance = self.fontMetrics().horizontalAdvance
        self.factor.setFixedWidth(max(advance("factor"), advance(answer.factor[:16])) + 22)
        self.grid.show_rows(answer.rows, _cell_verdicts(part, answer))

    def enter(self) -> None:
        (self.size_entry.rows if self._matrix.isHidden() else self.grid).enter()

    def submit(self) -> None:
        answer = self._part.answer if self._part else None
        if self._matrix.isHidden() and not self.size_entry.isHidden():
            self.size_entry.submit()
        elif answer is None or answer.is_blank:
            self.remarked.emit(Remark("Type your answer first."))
            self.enter()
        else:
            self.submitted.emit()

    def prompt(self, part: ProblemPart) -> str:
        answer = self._shown(part)
        if answer is None:
            return "What size is it? Type its rows, Enter, its columns, Enter."
        numbers = "Numbers may look like 9/7, 1.29 or sqrt6."
        if answer.shape == (1, 1):
            return f"Enter checks it. {numbers}" if part.tells else numbers
        factor = ", and ← reaches the common factor" if self._has_factor(part, answer) else ""
        return f"Enter moves on{factor}. {numbers}"

    @classmethod
    def lead_in(cls, part: ProblemPart) -> str:
        label = part.task.label
        is_value = part.form is not AnswerForm.BASIS and not is_denied(part)
        return label and (f"{label} =" if is_value else f"{label}:")

    @classmethod
    def summary(cls, part: ProblemPart) -> Sequence[Block]:
        answer = part.answer
        if answer and is_plus_or_minus(answer):
            answer = Answer((("".join(cell for row in answer.rows for cell in row),),))
        if answer and part.mark and part.mark.earned and part.form is AnswerForm.SOLUTION:
            rows = tuple(tuple(cell.strip() or "0" for cell in row) for row in answer.rows)
            answer = Answer(rows, answer.factor)
        if answer and part.form is AnswerForm.LIST and answer.shape[1] == 1:
            answer = Answer(tuple(zip(*answer.rows, strict=True)), answer.factor)
        return [Block("answer", as_written(answer, across=True))] if answer else []

    def _make_grid(self, parent: QWidget) -> CellGrid:
        return CellGrid(self.workspace, parent)

    def _name(self, part: ProblemPart) -> str:
        return f"{part.task.label} =" if part.task.label else ""

    def _has_factor(self, part: ProblemPart, answer: Answer) -> bool:
        """A number has none, and nor has a pair such as an interval."""
        return answer.shape[0] * answer.shape[1] > (2 if part.form is AnswerForm.LIST else 1)

    def _shape(self, part: ProblemPart) -> tuple[int, int]:
        """An inverse that does not exist is still asked for as a matrix would be."""
        return part.exercise.shape(part.task) or (max(2, part.exercise.fit.p),) * 2

    def _fits(self, part: ProblemPart, shape: tuple[int, int]) -> bool:
        right = self._shape(part)
        return shape == right or (part.form is AnswerForm.LIST and shape == right[::-1])

    def _asks_size(self, part: ProblemPart) -> bool:
        """In a set problem a vector's cells are laid out, unless it has too many."""
        rows, columns = shape = self._shape(part)
        if part.answer and not self._fits(part, part.answer.shape) and not says_none(part.answer):
            return True
        document = self.workspace.document
        is_set = document.exercise and bool(document.tasks)
        is_laid_out = is_set and 1 in shape and rows * columns <= MOST_ANSWER_CELLS
        return shape != (1, 1) and not is_laid_out

    def _shown(self, part: ProblemPart) -> Answer | None:
        """What the cells hold, or None while there are none."""
        if part.answer or self._asks_size(part):
            return part.answer
        shape = self._shape(part)
        is_short_list = part.form is AnswerForm.LIST and 1 in shape and max(shape) <= _MOST_ACROSS
        return resized(None, (1, max(shape)) if is_short_list else shape)

    def _announce(self) -> None:
        self.edited.emit(Answer(self.grid.rows, self.factor.text()))

    def _take_entry(self, cell: AnswerCell) -> None:
        if self._spread_out():
            self.submit()
        else:
            self.grid.advance(cell)

    def _spread_out(self) -> bool:
        """Whether a whole answer was typed in one cell. Its entries go to cells of their own."""
        part, typed = self._part, Answer(self.grid.rows, self.factor.text())
        spread = spread_out(typed, part.form, self._shape(part)) if part else None
        if not spread or ParsedAnswer(spread).fault:
            return False
        # Which of a ± b comes first is for the marking to say.
        if not is_plus_or_minus(typed):
            self.edited.emit(spread)
        return True

    def _take_size(self, rows: int, columns: int) -> None:
        assert self._part
        part, shape = self._part, (rows, columns)
        if rows * columns > MOST_ANSWER_CELLS:
            self._doubt(f"By hand, a matrix can have at most {MOST_ANSWER_CELLS} entries.")
        elif part.helps and not self._fits(part, shape) and self._doubted != shape:
            self._doubted = shape
            advice = "Try again, or press Enter twice to keep it."
            self._doubt(f"{part.task.label or 'It'} is not {rows} × {columns}. {advice}")
        else:
            self.edited.emit(resized(self._shown(part), shape))
            self.enter()

    def _doubt(self, text: str) -> None:
        self.remarked.emit(Remark(text, AnswerVerdict.WRONG))
        self.size_entry.rows.enter()

    def _leave_factor(self, _: AnswerCell, down: int, across: int) -> None:
        if across > 0 or down > 0:
            self.grid.cells[0][0].enter()

    def _leave_grid(self, down: int, across: int) -> None:
        if across < 0 and self.factor.isVisible():
            self.factor.enter()
        elif down < 0 and self.size_entry.isVisible():
            self.size_entry.rows.enter()


def is_denied(part: ProblemPart) -> bool:
    return part.answer is not None and says_none(part.answer)


def resized(answer: Answer | None, shape: tuple[int, int]) -> Answer:
    """What is already typed stays where it is."""
    (rows, columns), old = shape, answer or Answer((("",),))
    padded = [*(row + ("",) * columns for row in old.rows), *[("",) * columns] * rows]
    return Answer(tuple(row[:columns] for row in padded[:rows]), old.factor)


def _cell_verdicts(part: ProblemPart, shown: Answer) -> CellVerdicts | None:
    """With None for a cell that has changed since it was checked."""
    now, then, mark = part.answer, part.marked, part.mark
    if not (now and then and mark) or (now.shape, now.factor) != (then.shape, then.factor):
        return None
    # A size may be kept as a column, though it is shown across.
    if shown.shape != now.shape or list(map(len, mark.cells)) != list(map(len, now.rows)):
        return None
    return [
        [verdict if new == old else None for verdict, new, old in zip(*row, strict=True)]
        for row in zip(mark.cells, now.rows, then.rows, strict=True)
    ]


def _row(*controls: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(8)
    for control in controls:
        row.addWidget(control, 0, Qt.AlignmentFlag.AlignVCenter)
    row.addStretch()
    return row
