"""The editor for a row reduction: a move, and then the rows that it gives."""

from collections.abc import Iterator, Sequence
from functools import partial

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from hatmatrix import limits
from hatmatrix.algebra.elimination import Rows
from hatmatrix.calculator.working.pieces import table
from hatmatrix.language import Statement
from hatmatrix.practice import AnswerVerdict
from hatmatrix.practice.forms.row_reduction import awaited, reduction_of, unmoved
from hatmatrix.practice.reduction.moves import RowSwap, changed_rows, moves_on, moves_text, row_name
from hatmatrix.practice.reduction.progress import ReductionProgress
from hatmatrix.practice.reduction.working import CheckedLine, answer_from, cells_of, check_line
from hatmatrix.ui.answering.cells import AnswerCell, CellGrid
from hatmatrix.ui.answering.editor import AnswerEditor, ProblemPart
from hatmatrix.ui.answering.feedback import Remark, flat_button
from hatmatrix.ui.answering.picture_link import PictureLink
from hatmatrix.ui.answering.reduction_history import ReductionHistory
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block
from hatmatrix.ui.widgets.buttons import FlatButton

_WIDEST_MOVE = "R₂ ← 10R₂ − (1/10)R₁"


class ReductionEditor(AnswerEditor):
    """The moves so far, and under them the next. A line is stored when Enter finishes it."""

    def __init__(self, workspace: Workspace, picture: PictureLink, parent: QWidget) -> None:
        super().__init__(workspace, picture, parent)
        self._part: ProblemPart | None = None
        self._progress: ReductionProgress | None = None
        self._open: CheckedLine | None = None
        """The line whose cells are on show."""

        self._move_width = 0
        self._awaited = plain_label(self, wrap=True)
        self.history = ReductionHistory(workspace, self)
        self._line = QWidget(self)
        self.move_field = AnswerCell("The next move", self._line)
        self.move_field.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.move_field.setPlaceholderText("The next move")
        self.grid = CellGrid(workspace, self._line)
        self.grid.digits = 5
        self.row_buttons: list[FlatButton] = []
        self._rows = QHBoxLayout()
        self.undo_button = flat_button(workspace, self, "Undo this move", self._undo)
        self.arithmetic = QCheckBox("Do the arithmetic for me", self)
        self._lay_out()
        self.move_field.returnPressed.connect(self._take_move)
        self.move_field.textEdited.connect(self._close_cells)
        self.move_field.left.connect(self._leave_move)
        self.grid.edited.connect(self._show_cells)
        self.grid.finished.connect(self._take_cells)
        self.grid.left.connect(self._leave_cells)
        self.arithmetic.clicked.connect(self._switch_arithmetic)

    def show_part(self, part: ProblemPart) -> None:
        """In a set problem it waits for the earlier answers, which its matrix gives away."""
        self._part, answers = part, self.workspace.document.answers
        is_set = self.workspace.document.exercise or not part.helps
        missing = awaited(part.exercise, part.task, answers) if is_set else None
        if missing:
            self._awaited.setText(f"This starts from your {missing.title}. Find that first.")
        self._awaited.setVisible(bool(missing))
        for widget in (self.history, self._line):
            widget.setVisible(not missing)
        self.arithmetic.setVisible(part.helps and not missing)
        reduction = reduction_of(part.exercise, part.task, answers)
        progress = ReductionProgress(reduction, part.answer, part.tells)
        if progress != self._progress:
            self._progress = progress
            self._load(progress.faulty)
        width = self.fontMetrics().horizontalAdvance(_WIDEST_MOVE) + 16
        self._move_width = width
        self.history.show_progress(progress, width)
        self._make_row_buttons(len(reduction.start))
        self._show_cells()

    def enter(self) -> None:
        if self._line.isHidden():
            self._awaited.setFocus()
        else:
            (self.grid if self._open else self.move_field).enter()

    def submit(self) -> None:
        """Asking whether it is finished is no slip."""
        assert self._part and self._progress
        progress = self._progress
        if self._line.isHidden():
            return
        if self._open:
            self._take_cells()
        elif self.move_field.text().strip():
            self._take_move()
        elif self._part.helps and progress.shortfall:
            self.remarked.emit(Remark(f"It is not finished yet. {progress.shortfall}"))
            self.enter()
        elif progress.lines or not progress.shortfall:
            if not progress.lines:
                self.edited.emit(unmoved(progress.reduction))
            self.submitted.emit()
        else:
            self.remarked.emit(Remark("Type a move first."))

    def buttons(self) -> Sequence[QWidget]:
        return self.undo_button, self.arithmetic

    def prompt(self, part: ProblemPart) -> str:
        if self._line.isHidden():
            return ""
        return "Type a move, such as R2 - 3R1, R2/3 or swap 1 2, or click the row to change."

    @classmethod
    def is_complete(cls, part: ProblemPart) -> bool:
        """Unfinished work is not marked. Marking tells whose matrix the moves start from."""
        progress = ReductionProgress(reduction_of(part.exercise, part.task), part.answer, False)
        return part.answer is not None and progress.may_be_finished

    @classmethod
    def summary(cls, part: ProblemPart) -> Sequence[Block]:
        reduction = reduction_of(part.exercise, part.task)
        progress = ReductionProgress(reduction, part.answer, False)
        if not progress.done:
            return []
        return [Block("answer", [Statement((table(progress.rows, reduction.bar),))])]

    def _lay_out(self) -> None:
        line = QHBoxLayout(self._line)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(8)
        line.addWidget(self.move_field)
        line.addLayout(self._rows)
        line.addWidget(self.grid)
        line.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self._awaited, self.history, self._line):
            column.addWidget(widget)

    def _make_row_buttons(self, count: int) -> None:
        while len(self.row_buttons) < count:
            button = FlatButton(self.workspace, row_name(len(self.row_buttons)), self._line)
            button.setAccessibleName(f"Change row {len(self.row_buttons) + 1}")
            button.offer(partial(self._moves_for, len(self.row_buttons)))
            self._rows.addWidget(button)
            self.row_buttons.append(button)

    def _moves_for(self, row: int) -> Iterator[Entry]:
        assert self._part and self._progress
        rows, own = self._progress.rows, row_name(row)
        others = [k for k in range(len(rows)) if k != row]
        ready = moves_on(row, rows, self._progress.reduction.width) if self._part.helps else []
        for move in (*ready, *(RowSwap(row, other) for other in others)):
            yield Command(str(move), partial(self._pick, str(move)))
        for other in map(row_name, others):
            yield Command(
                f"Subtract a multiple of {other}…", partial(self._begin, f"{own} − ", other)
            )
        yield Command("Multiply by…", partial(self._begin, f"{own} × ", ""))
        yield Command("Divide by…", partial(self._begin, f"{own} ÷ ", ""))

    def _pick(self, move: str) -> None:
        self.move_field.setText(move)
        self._take_move()

    def _begin(self, before: str, after: str) -> None:
        """Leaves the cursor where the number goes."""
        self.move_field.setText(before + after)
        self.move_field.setFocus()
        self.move_field.setCursorPosition(len(before))
        self.remarked.emit(Remark("Type the number, and press Enter."))

    def _load(self, line: CheckedLine | None) -> None:
        had_cursor = self.isAncestorOf(self.window().focusWidget() or self.window())
        self._open = line if line and line.moves else None
        self.move_field.setText((moves_text(line.moves) or line.typed[0]) if line else "")
        if self._open:
            self._show_cells(cells_of(self._open))
        if had_cursor:
            self.grid.setVisible(bool(self._open))
            self.enter()

    def _show_cells(self, cells: Sequence[Sequence[str]] = ()) -> None:
        """A wrong cell is marked until it is changed."""
        assert self._part and self._progress
        line, progress = self._open, self._progress
        if line:
            cells, typed = cells or self.grid.rows, cells_of(line)
            wrong = line.wrong if self._part.helps else ()
            verdicts = [
                [
                    AnswerVerdict.WRONG if (i, j) in wrong and text == typed[i][j] else None
                    for j, text in enumerate(row)
                ]
                for i, row in enumerate(cells)
            ]
            self.grid.show_rows(cells, verdicts, progress.reduction.bar)
        needed = self.fontMetrics().horizontalAdvance(self.move_field.text()) + 16
        self.move_field.setFixedWidth(min(max(needed, self._move_width), 2 * self._move_width))
        self.grid.setVisible(bool(line))
        for k, button in enumerate(self.row_buttons):
            button.setVisible(not line and k < len(progress.rows))
        self.undo_button.setEnabled(bool(line or progress.lines))

    def _close_cells(self) -> None:
        self._open = None
        self._show_cells()

    def _take_move(self) -> None:
        assert self._part and self._progress
        text, progress = self.move_field.text().strip(), self._progress
        if not text:
            self.submit()
            return
        line = check_line((text,), progress.rows, progress.reduction.bar)
        if len(progress.done) >= limits.ROW_MOVES:
            fault = f"A row reduction can have at most {limits.ROW_MOVES} moves."
        else:
            fault = line.fault
        if fault:
            self.remarked.emit(Remark(fault, AnswerVerdict.WRONG))
        elif self._part.helps and self.arithmetic.isChecked():
            self._store((moves_text(line.moves),))
        elif all(isinstance(move, RowSwap) for move in line.moves):
            self._store((moves_text(line.moves), *(c for row in _texts(line.rows) for c in row)))
        elif self._open:
            self.grid.enter()
        else:
            self._ask_for_cells(line)

    def _ask_for_cells(self, line: CheckedLine) -> None:
        changed = changed_rows(line.moves)
        cells = [[""] * len(r) if k in changed else r for k, r in enumerate(_texts(line.before))]
        self._open = line
        self.move_field.setText(moves_text(line.moves))
        self._show_cells(cells)
        self.grid.enter()
        what = f"the new row {changed[0] + 1}" if len(changed) == 1 else "the new rows"
        self.remarked.emit(Remark(f"Now type {what}, with Enter after each entry."))

    def _take_cells(self) -> None:
        assert self._open and self._progress
        typed = (moves_text(self._open.moves), *(cell for row in self.grid.rows for cell in row))
        if unread := self._progress.unread_in(typed):
            self.remarked.emit(Remark(unread))
            self.grid.enter()
        else:
            self._store(typed)

    def _store(self, typed: tuple[str, ...]) -> None:
        assert self._part and self._progress
        before, part = self._progress, self._part
        answer = answer_from([*(line.typed for line in before.done), typed])
        self._progress = now = ReductionProgress(before.reduction, answer, part.tells)
        self._load(now.faulty)
        self.edited.emit(answer)
        if part.tells and (now.faulty or not now.shortfall):
            self.submitted.emit()
        elif part.helps:
            self.remarked.emit(Remark(now.comment_after(before), AnswerVerdict.CORRECT))

    def _undo(self) -> None:
        """The move that is being worked, or else the last that was made."""
        assert self._progress
        done, is_stored = self._progress.done, self._progress.faulty is not None
        is_draft = self._open is not None and not is_stored
        self._load(None)
        self._show_cells()
        if not is_draft:
            self.edited.emit(
                answer_from([line.typed for line in (done if is_stored else done[:-1])])
            )
        self.remarked.emit(Remark("That move is taken back."))
        self.move_field.enter()

    def _switch_arithmetic(self) -> None:
        if self._open and self.arithmetic.isChecked():
            self._take_move()
        else:
            self.enter()

    def _leave_move(self, _: AnswerCell, down: int, across: int) -> None:
        if self._open and (across > 0 or down > 0):
            self.grid.enter()

    def _leave_cells(self, down: int, across: int) -> None:
        if across < 0:
            self.move_field.enter()


def _texts(rows: Rows) -> list[list[str]]:
    return [list(map(str, row)) for row in rows]
