"""Check my work: the hand calculation, one step at a time and in any order."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import cast

from qtpy.QtCore import QEvent, QObject, Qt, Signal
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from hatmatrix.document.document import MOST_ANSWER_CELLS, Answer
from hatmatrix.practice import TASKS, AnswerForm, AnswerMark, AnswerVerdict, Task, first_error, mark
from hatmatrix.practice.answers import NO_INVERSE, denies_inverse
from hatmatrix.practice.hints import HINT_TITLES
from hatmatrix.practice.marking import ONLY_ORDINARY, next_task
from hatmatrix.ui.core.keys import spelled
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.tutoring.answer_editor import AnswerEditor
from hatmatrix.ui.features.tutoring.checked_answers import CheckedAnswers, set_answer
from hatmatrix.ui.features.tutoring.feedback import Feedback, Remark, flat_button, shown_verdict
from hatmatrix.ui.features.tutoring.hint_blocks import hint_blocks
from hatmatrix.ui.features.tutoring.size_entry import SizeEntry
from hatmatrix.ui.features.tutoring.task_list import TaskList
from hatmatrix.ui.mathview.page import Page

_NAMES = list(TASKS)
_TURNS: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}


class CheckPane(Pane):
    """The tasks, the answer to one of them, its verdict and its hints."""

    checked = Signal()

    def __init__(
        self, workspace: Workspace, checked: CheckedAnswers, go_on: Callable[[], None]
    ) -> None:
        super().__init__(workspace, "check_my_work")
        self._checked = checked
        self._hints: Counter[Task] = Counter()
        self._doubted: tuple[Task, tuple[int, int]] | None = None
        # What has just happened, which is told until the next key is typed.
        self._notice: Remark | None = None
        self._just_checked: str | None = None

        # What the next redraw has to do, once the marks are there.
        self._is_new = True
        self._moves_on = self._takes_cursor = False
        workspace.opened.connect(self._begin)

        self.next_button = flat_button(workspace, self, "Another problem", go_on)
        self.add_header_controls(self.next_button)
        self.statement = plain_label(self, wrap=True)
        self.add_controls(self.statement)
        self.steps = TaskList(self)
        self.steps.currentRowChanged.connect(self._turn)
        self.steps.itemClicked.connect(self.enter)
        self.steps.itemActivated.connect(self.enter)
        self._work = QWidget(self)
        self.size_entry = SizeEntry(self._work)
        self.size_entry.given.connect(self._take_size)
        self.no_inverse = QCheckBox("It has no inverse", self._work)
        self.no_inverse.clicked.connect(self._deny_inverse)
        self._scroller = QScrollArea(self._work)
        self.editor = AnswerEditor(self._scroller)
        self.editor.edited.connect(self._store)
        self.editor.finished.connect(self.check)
        self.editor.entered.connect(self._scroller.ensureWidgetVisible)
        self.feedback = Feedback(self._work)
        self.check_button = flat_button(workspace, self._work, "Check", self.check)
        self.hint_button = flat_button(workspace, self._work, "", self.hint)
        self.hint_button.setToolTip(spelled("Ctrl+G"))
        self.page = Page(workspace, self._work)
        self.page.setAccessibleName("Hints, and your earlier answers")
        self._lay_out()
        for part in (self, self._scroller):
            part.installEventFilter(self)

    @property
    def task(self) -> Task:
        return TASKS[self.steps.current_name]

    def go_to(self, name: str) -> None:
        self._is_new = False
        self.steps.select(name)
        self._turn()
        self.enter()

    def enter(self) -> None:
        """Put the cursor where there is something to do."""
        self._takes_cursor = True
        self.refresh()

    def check(self) -> None:
        """Then on to the first error if this answer has met one, or else to the next step."""
        if self._answer is None:
            self.size_entry.submit()
            return
        if self._answer.is_blank:
            self._notice = Remark("Fill in the entries first.")
        else:
            self._checked.check(self.task.name)
            self._notice, self._just_checked, self._moves_on = None, self.task.name, True
            self.checked.emit()
        self.enter()

    def hint(self) -> None:
        self._hints[self.task] = min(len(HINT_TITLES), self._hints[self.task] + 1)
        self.refresh()
        self.page.scroll_to_end()

    def redraw(self) -> None:
        workspace, notation, document = (
            self.workspace,
            self.workspace.notation,
            self.workspace.document,
        )
        if fit := self._checked.fit:
            self.result(mark, fit, self._checked.answers, notation)
        marks = self._checked.marks
        self._choose_task(marks)
        task, answer = self.task, self._answer
        if fit:
            self.page.show_blocks(hint_blocks(task, self._hints[task], fit, document))
        else:
            self.page.show_message(workspace.snapshot.obstacle or ONLY_ORDINARY)
        usual = "Work out any of these by hand for the numbers on the left, in any order."
        self.statement.setText(
            document.note[:400] if document.exercise and document.note else usual
        )
        self.steps.show_marks(marks, notation, workspace.theme)
        for control in (self.size_entry, self.no_inverse, self.check_button, self.hint_button):
            control.setEnabled(fit is not None)
        self.no_inverse.setVisible(task.form is AnswerForm.INVERSE)
        self.no_inverse.setChecked(self._denied)
        if not self.size_entry.is_being_typed:
            self._show_size()
        self._scroller.setVisible(answer is not None and not self._denied)
        if answer:
            self.editor.name.setText(f"{self._label} =")
            self.editor.show_answer(answer, self._checked.cell_verdicts(task.name), workspace.theme)
            self._fit_editor()
        title = HINT_TITLES[min(self._hints[task], len(HINT_TITLES) - 1)]
        self.hint_button.setText(title.say(notation))
        self.feedback.tell(list(self._remarks()), workspace.theme)
        if self._takes_cursor:
            self._place_cursor()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if is_key and (turn := _TURNS.get(cast(QKeyEvent, event).key())):
            self.go_to(_NAMES[(self.steps.currentRow() + turn) % len(_NAMES)])
            return True
        if watched is self and event.type() == QEvent.Type.Resize:
            self._fit_editor()
        return False

    def _lay_out(self) -> None:
        """The list of steps, and beside it the work on one of them."""
        self._scroller.setWidget(self.editor)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        for part in (self.editor, self._scroller.viewport()):
            part.setAutoFillBackground(False)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setMinimumHeight(30)
        work = QVBoxLayout(self._work)
        work.setContentsMargins(0, 0, 0, 0)
        work.addLayout(_row(self.size_entry, self.no_inverse))
        work.addWidget(self._scroller, 100)
        work.addWidget(self.feedback)
        work.addLayout(_row(self.check_button, self.hint_button))
        work.addWidget(self.page, 1)
        both = QHBoxLayout()
        both.setContentsMargins(6, 6, 6, 0)
        both.setSpacing(12)
        both.addWidget(self.steps)
        both.addWidget(self._work, 1)
        self.column.addLayout(both, 1)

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
        self._hints.clear()
        self._notice = self._just_checked = None
        self._is_new, self._moves_on = True, False

    def _choose_task(self, marks: Mapping[str, AnswerMark]) -> None:
        """A document opens at its first error, or where its owner left off."""
        name = self.task.name
        if self._is_new:
            name = first_error(marks) or next((k for k in TASKS if k not in marks), _NAMES[0])
        elif self._moves_on and name in marks and marks[name].earned and not self._checked.done:
            name = next_task(name, marks)
        if self._is_new or name != self.task.name:
            self.steps.select(name)
            self._show_size()
            self.page.scroll_to_top()
        self._is_new = self._moves_on = False

    def _place_cursor(self) -> None:
        self._takes_cursor = False
        if self._just_checked and self._checked.done:
            self.next_button.setFocus()
        elif self._answer is None:
            self.size_entry.rows.enter()
        elif self._denied:
            self.no_inverse.setFocus()
        else:
            self.editor.enter()

    def _remarks(self) -> Iterator[Remark]:
        """Verdicts are read from the present marks, so none outlives the data that earned it."""
        marks, name, answer = self._checked.marks, self.task.name, self._answer
        done, latest = self._checked.done, self._checked.latest.get(name)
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
            filled = all(cell.strip() for row in answer.rows for cell in row)
            yield Remark("Enter checks it." if filled else "Enter moves on. ← reaches the factor.")

    def _verdict_on(self, name: str, found: AnswerMark) -> Remark:
        label = TASKS[name].label.say(self.workspace.notation)
        return Remark(f"{label}: {found.message}", shown_verdict(found))

    def _show_size(self) -> None:
        self.size_entry.show_size(self._answer.shape if self._answer and not self._denied else None)

    def _take_size(self, rows: int, columns: int) -> None:
        fit, shape = self._checked.fit, (rows, columns)
        if rows * columns > MOST_ANSWER_CELLS:
            self._question_size(f"By hand, a matrix can have at most {MOST_ANSWER_CELLS} entries.")
        elif fit and not self.task.takes(shape, fit) and self._doubted != (self.task, shape):
            self._doubted = self.task, shape
            advice = "Try again, or press Enter twice to keep it."
            self._question_size(f"{self._label} is not {rows} × {columns}. {advice}")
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

    def _question_size(self, doubt: str) -> None:
        self._notice = Remark(doubt, AnswerVerdict.WRONG)
        self.refresh()
        self.size_entry.rows.enter()

    def _turn(self) -> None:
        self._notice = self._just_checked = None
        self._show_size()
        self.page.scroll_to_top()
        self.refresh()

    def _fit_editor(self) -> None:
        if layout := self.editor.layout():
            layout.activate()
        self.editor.adjustSize()
        bar = self._scroller.horizontalScrollBar().sizeHint().height()
        height = self.editor.height() + (bar if self.editor.width() > self._work.width() else 0)
        self._scroller.setMaximumHeight(min(height, max(80, self.height() * 2 // 5)))


def _row(*controls: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(8)
    for control in controls:
        row.addWidget(control)
    row.addStretch()
    return row
