"""Check my work: the hand calculation, one step at a time and in any order."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from qtpy.QtCore import QEvent, QObject, QRegularExpression, Qt, Signal
from qtpy.QtGui import QKeyEvent, QRegularExpressionValidator
from qtpy.QtWidgets import QCheckBox, QFrame, QScrollArea

from hatmatrix.document.document import MOST_ANSWER_CELLS, Answer
from hatmatrix.practice import TASKS, AnswerForm, AnswerMark, AnswerVerdict, Task, first_error
from hatmatrix.practice.answers import NO_INVERSE, denies_inverse
from hatmatrix.practice.hand_calculation import builds_on
from hatmatrix.practice.hints import HINT_TITLES, as_written, hints
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.tutoring.answer_editor import AnswerCell, AnswerEditor
from hatmatrix.ui.features.tutoring.feedback import (
    Feedback,
    Remark,
    StepBar,
    push_button,
    shown_verdict,
)
from hatmatrix.ui.features.tutoring.progress import Progress, set_answer
from hatmatrix.ui.mathview.page import Block, Page

_NAMES = list(TASKS)
_TURNS: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}
_KEYS = (
    "Fractions such as 9/7 and decimals are both welcome. Page Up and Page Down move between "
    "the steps, and you may skip any."
)


class CheckPane(Pane):
    """The tasks, the answer to one of them, its verdict and its hints."""

    checked = Signal()

    def __init__(self, workspace: Workspace, progress: Progress, go_on: Callable[[], None]) -> None:
        super().__init__(workspace, "check_my_work")
        self._progress = progress
        self._generation = -1
        self._hints: Counter[Task] = Counter()
        self._doubted: tuple[Task, tuple[int, int]] | None = None
        # What has just happened, which is told until the next key is typed.
        self._notice: Remark | None = None
        self._just_checked: str | None = None

        self.statement = plain_label(self, wrap=True)
        self.add_controls(self.statement)
        self.steps = StepBar(self)
        self.steps.currentChanged.connect(self._turn)
        self.steps.tabBarClicked.connect(self._open_step)
        self.column.addWidget(self.steps)
        self.rows, self.columns = self._size_cell("rows"), self._size_cell("columns")
        self.no_inverse = QCheckBox("It has no inverse", self)
        self.no_inverse.clicked.connect(self._deny_inverse)
        size = plain_label(self, "Size"), self.rows, plain_label(self, "×"), self.columns
        self._size_bar = self.add_controls(*size, None, self.no_inverse)
        self._scroller = QScrollArea(self)
        self.editor = AnswerEditor(self._scroller)
        self.editor.edited.connect(self._store)
        self.editor.finished.connect(self.check)
        self.editor.entered.connect(self._scroller.ensureWidgetVisible)
        self._scroller.setWidget(self.editor)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        for part in (self.editor, self._scroller.viewport()):
            part.setAutoFillBackground(False)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setMinimumHeight(30)
        self.column.addWidget(self._scroller, 100)
        self.feedback = Feedback(self)
        self.add_controls(self.feedback)
        self.check_button = push_button(self, "Check", self.check)
        self.hint_button = push_button(self, "", self.hint)
        self.hint_button.setToolTip("Ctrl+G")
        self.next_button = push_button(self, "Another problem", go_on)
        self._buttons = self.add_controls(
            self.check_button, self.hint_button, None, self.next_button
        )
        self.page = Page(workspace, self)
        self.page.setAccessibleName("Hints, and your earlier answers")
        self.column.addWidget(self.page, 1)
        for part in (self, self._scroller):
            part.installEventFilter(self)

    @property
    def task(self) -> Task:
        return TASKS[_NAMES[self.steps.currentIndex()]]

    def go_to(self, name: str) -> None:
        self._select(name)
        self.enter()

    def enter(self) -> None:
        """Put the cursor where there is something to do."""
        self.redraw()
        answer = self._answer
        if self._just_checked and self._progress.done:
            self.next_button.setFocus()
        elif answer is None:
            self.rows.enter()
        elif self._denied:
            self.no_inverse.setFocus()
        else:
            self.editor.enter()

    def check(self) -> None:
        """Then on to the first error if this answer has met one, or else to the next step."""
        name, answer = self.task.name, self._answer
        if answer is None:
            self._take_size()
            return
        if not self.workspace.fit or answer.is_blank:
            self._tell(Remark("Fill in the entries first."))
            self.enter()
            return
        self._progress.check(name)
        marks = self._progress.marks
        if marks[name].earned and not self._progress.done:
            self._select(_next_task(name, marks))
        self._notice, self._just_checked = None, name
        self.checked.emit()
        self.enter()

    def hint(self) -> None:
        self._hints[self.task] = min(len(HINT_TITLES), self._hints[self.task] + 1)
        self.refresh()
        self.page.scroll_to_end()

    def redraw(self) -> None:
        workspace, notation = self.workspace, self.workspace.notation
        if self._generation != workspace.generation:
            self._begin()
        if workspace.fit:
            self.page.show_blocks(list(self._blocks()) or [Block("keys", prose=(_KEYS,))])
        else:
            self.page.show_message(workspace.snapshot.obstacle)
        document, marks, task = workspace.document, self._progress.marks, self.task
        usual = "Work out any of these by hand for the data on the left, in any order."
        self.statement.setText(
            document.note[:400] if document.exercise and document.note else usual
        )
        self.steps.show_marks(marks, notation, workspace.theme)
        answer = self._answer
        for bar in (self._size_bar, self._buttons):
            bar.setEnabled(workspace.fit is not None)
        for cell in (self.rows, self.columns):
            cell.setFixedWidth(self.fontMetrics().horizontalAdvance("columns") + 20)
        self.no_inverse.setVisible(task.form is AnswerForm.INVERSE)
        self.no_inverse.setChecked(self._denied)
        if not (self.rows.hasFocus() or self.columns.hasFocus()):
            self._show_size()
        self._scroller.setVisible(answer is not None and not self._denied)
        if answer:
            self.editor.name.setText(f"{self._label} =")
            self.editor.show_answer(
                answer, self._progress.cell_verdicts(task.name), workspace.theme
            )
            self._fit_editor()
        self.hint_button.setText(
            HINT_TITLES[min(self._hints[task], len(HINT_TITLES) - 1)].say(notation)
        )
        self.feedback.tell(list(self._remarks()), workspace.theme)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if turn := _TURNS.get(event.key()):
                self.go_to(_NAMES[(self.steps.currentIndex() + turn) % len(_NAMES)])
                return True
            if watched is self.columns and event.key() == Qt.Key.Key_Tab and self.columns.text():
                self._take_size()
                return True
            if watched is self.rows and event.text() in ("x", "X", "×", "*", ",", " "):
                self.columns.enter()
                return True
        if watched is self and event.type() == QEvent.Type.Resize:
            self._fit_editor()
        return False

    @property
    def _answer(self) -> Answer | None:
        return self.workspace.document.answers.get(self.task.name)

    @property
    def _label(self) -> str:
        return self.task.label.say(self.workspace.notation)

    @property
    def _denied(self) -> bool:
        answer = self._answer
        return (
            self.task.form is AnswerForm.INVERSE and answer is not None and denies_inverse(answer)
        )

    def _begin(self) -> None:
        """A document opens at its first error, or where its owner left off."""
        self._generation = self.workspace.generation
        self._hints.clear()
        self._notice = self._just_checked = None
        marks = self._progress.marks
        unanswered = (name for name in TASKS if name not in marks)
        self._select(first_error(marks) or next(unanswered, _NAMES[0]))
        self._show_size()

    def _remarks(self) -> Iterator[Remark]:
        """Verdicts are read from the present marks, so none outlives the data that earned it."""
        marks, name, answer = self._progress.marks, self.task.name, self._answer
        done, latest = self._progress.done, self._progress.latest.get(name)
        before = self._just_checked if self._just_checked in marks else None
        if done:
            yield Remark("Done: all nine steps are right.", AnswerVerdict.CORRECT)
        elif self._notice:
            yield self._notice
        elif before and before != name:
            yield self._verdict_on(before, marks[before])
        if answer is None:
            yield Remark(f"What size is {self._label}? Type its rows, Enter, its columns, Enter.")
        elif latest and (latest.from_rounding or not done):
            if not latest.earned or name in marks:
                yield self._verdict_on(name, latest)
        elif not latest and not self._notice and not before:
            filled = self._is_complete(self.task)
            yield Remark("Enter checks it." if filled else "Enter moves on. ← reaches the factor.")

    def _verdict_on(self, name: str, found: AnswerMark) -> Remark:
        label = TASKS[name].label.say(self.workspace.notation)
        return Remark(f"{label}: {found.message}", shown_verdict(found))

    def _is_complete(self, task: Task) -> bool:
        answer, fit = self.workspace.document.answers.get(task.name), self.workspace.fit
        return answer is not None and fit is not None and task.is_complete(answer, fit)

    def _blocks(self) -> Iterator[Block]:
        fit, notation, task = self.workspace.fit, self.workspace.notation, self.task
        assert fit
        answers, needed = (
            self.workspace.document.answers,
            filter(self._is_complete, builds_on(task)),
        )
        if lines := [
            as_written(earlier, answers[earlier.name], fit, notation) for earlier in needed
        ]:
            yield Block("earlier", lines, ("From your working:",))
        if shown := self._hints[task]:
            for number, step in enumerate(hints(task, fit, notation)[:shown], 1):
                yield Block(number, prose=step.reason, number=number)
                if step.general or step.numbers:
                    yield Block(-number, [*step.general, *step.numbers], indented=True)

    def _size_cell(self, name: str) -> AnswerCell:
        cell = AnswerCell(f"Number of {name}", self)
        cell.setPlaceholderText(name)
        cell.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,6}"), cell))
        cell.returnPressed.connect(self._take_size)
        cell.left.connect(self._leave_size)
        cell.installEventFilter(self)
        return cell

    def _leave_size(self, cell: AnswerCell, down: int, across: int) -> None:
        if down > 0:
            self._take_size()
        elif across:
            (self.columns if across > 0 else self.rows).enter()

    def _show_size(self) -> None:
        shape = self._answer.shape if self._answer and not self._denied else ("", "")
        for cell, size in zip((self.rows, self.columns), shape, strict=True):
            cell.show_text(str(size))

    def _take_size(self) -> None:
        rows, columns = (int(cell.text() or 0) for cell in (self.rows, self.columns))
        fit, shape = self.workspace.fit, (rows, columns)
        if not fit or not rows or not columns or self.rows.hasFocus():
            (self.columns if rows else self.rows).enter()
        elif rows * columns > MOST_ANSWER_CELLS:
            limit = f"By hand, a matrix can have at most {MOST_ANSWER_CELLS} entries."
            self._tell(Remark(limit, AnswerVerdict.WRONG))
            self.rows.enter()
        elif not self.task.takes(shape, fit) and self._doubted != (self.task, shape):
            self._doubted = self.task, shape
            doubt = f"is not {rows} × {columns}. Try again, or press Enter twice to keep it."
            self._tell(Remark(f"{self._label} {doubt}", AnswerVerdict.WRONG))
            self.rows.enter()
        else:
            old = Answer((("",),)) if self._denied or not self._answer else self._answer
            padded = [*(row + ("",) * columns for row in old.rows), *[("",) * columns] * rows]
            self._store(Answer(tuple(row[:columns] for row in padded[:rows]), old.factor))
            self.enter()

    def _deny_inverse(self, denied: bool) -> None:
        self._store(NO_INVERSE if denied else None)
        if denied:
            self.check()
        else:
            self.enter()

    def _store(self, answer: Answer | None) -> None:
        self._notice = self._just_checked = None
        self.workspace.edit(set_answer, self.task.name, answer)

    def _tell(self, notice: Remark) -> None:
        self._notice = notice
        self.refresh()

    def _select(self, name: str) -> None:
        self.steps.setCurrentIndex(_NAMES.index(name))

    def _turn(self) -> None:
        self._notice = self._just_checked = None
        self._show_size()
        self.page.scroll_to_top()
        self.refresh()

    def _open_step(self, index: int) -> None:
        if index >= 0:
            self.go_to(_NAMES[index])

    def _fit_editor(self) -> None:
        if layout := self.editor.layout():
            layout.activate()
        self.editor.adjustSize()
        bar = self._scroller.horizontalScrollBar().sizeHint().height()
        height = self.editor.height() + (bar if self.editor.width() > self.width() else 0)
        self._scroller.setMaximumHeight(min(height, max(80, self.height() * 2 // 5)))


def _next_task(name: str, marks: Mapping[str, AnswerMark]) -> str:
    """After an answer that earned its mark: what has to be done again, or else what is left."""
    if not marks[name].settled:
        return first_error(marks) or name
    at = _NAMES.index(name) + 1
    again = [other for other, found in marks.items() if not found.settled]
    ahead = [other for other in (*_NAMES[at:], *_NAMES[:at]) if other not in marks]
    return (*again, *ahead, name)[0]
