"""Check my work: the hand calculation, one step at a time and in any order."""

from collections import Counter
from collections.abc import Callable, Iterator

from qtpy.QtCore import QEvent, QObject, QRegularExpression, Qt, Signal
from qtpy.QtGui import QKeyEvent, QRegularExpressionValidator
from qtpy.QtWidgets import QCheckBox, QFrame, QScrollArea

from hatmatrix.algebra import equation
from hatmatrix.document.document import ANSWER_KEYS, MOST_ANSWER_CELLS, Answer
from hatmatrix.practice import first_error, label
from hatmatrix.practice.answers import NO_INVERSE, denies_inverse
from hatmatrix.practice.hints import HINTS, NEEDS, QUANTITIES, as_written, hints
from hatmatrix.practice.working import has_shape
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.tutoring.answer_editor import AnswerEditor, Cell
from hatmatrix.ui.features.tutoring.feedback import Feedback, StepBar, push_button
from hatmatrix.ui.features.tutoring.progress import Progress, is_full, set_answer
from hatmatrix.ui.mathview.page import Block, Page

_HINT_TITLES = ("Hint: the idea", "Hint: the formula", "Hint: one entry", "Show the answer")
_TURNS: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}
_KEYS = (
    "Fractions such as 9/7 and decimals are both welcome. Page Up and Page Down move between "
    "the steps, and you may skip any."
)


class CheckPane(Pane):
    checked = Signal()

    def __init__(self, workspace: Workspace, progress: Progress, go_on: Callable[[], None]) -> None:
        super().__init__(workspace, "check_my_work")
        self._progress = progress
        self._generation = -1
        self._hints: Counter[str] = Counter()
        self._doubted: tuple[str, tuple[int, int]] | None = None
        self._news = ("", "")
        """A verdict and a message about what has just happened, until the next key is typed."""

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
        self.hint_button = push_button(self, _HINT_TITLES[0], self.hint)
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
    def key(self) -> str:
        return ANSWER_KEYS[self.steps.currentIndex()]

    def go_to(self, key: str) -> None:
        self.steps.setCurrentIndex(ANSWER_KEYS.index(key))
        self.enter()

    def enter(self) -> None:
        """Put the cursor where there is something to do."""
        self.redraw()
        answer = self._answer
        if self._progress.done and self._news[0] == "done":
            self.next_button.setFocus()
        elif answer is None:
            self.rows.enter()
        elif self._denied:
            self.no_inverse.setFocus()
        else:
            self.editor.enter()

    def check(self) -> None:
        """Then on to the first error if this answer has met one, or else to the next step."""
        key, answer = self.key, self._answer
        if answer is None:
            self._take_size()
            return
        if not self.workspace.fit or answer.is_blank:
            self._tell("", "Fill in the entries first.")
            self.enter()
            return
        self._progress.check(key)
        marks = self._progress.marks
        found, name = marks[key], label(key, self.workspace.notation)
        at = ANSWER_KEYS.index(key) + 1
        ahead = [k for k in (*ANSWER_KEYS[at:], *ANSWER_KEYS[:at]) if k not in marks]
        unsettled = [k for k, other in marks.items() if other.verdict in ("wrong", "follows")]
        stale = [k for k in unsettled if k != key]
        if self._progress.done:
            self._tell("done", "Done: all nine steps are right.")
        elif found.verdict == "wrong":
            self._tell("", "")
        else:
            source = found.source and (first_error(marks) or found.source)
            self.steps.setCurrentIndex(ANSWER_KEYS.index(source or (*stale, *ahead, key)[0]))
            self._tell(found.verdict, f"{name}: {found.message}")
        self.checked.emit()
        self.enter()

    def hint(self) -> None:
        self._hints[self.key] = min(HINTS, self._hints[self.key] + 1)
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
        document, marks, key = workspace.document, self._progress.marks, self.key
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
        self.no_inverse.setVisible(key == "xtx_inv")
        self.no_inverse.setChecked(self._denied)
        if not (self.rows.hasFocus() or self.columns.hasFocus()):
            self._show_size()
        self._scroller.setVisible(answer is not None and not self._denied)
        if answer:
            self.editor.name.setText(f"{label(key, notation)} =")
            self.editor.show_answer(answer, self._progress.cell_verdicts(key), workspace.theme)
            self._fit_editor()
        self.hint_button.setText(_HINT_TITLES[min(self._hints[key], HINTS - 1)])
        self.feedback.tell(list(self._messages()), workspace.theme)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if turn := _TURNS.get(event.key()):
                self.go_to(ANSWER_KEYS[(self.steps.currentIndex() + turn) % len(ANSWER_KEYS)])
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
        return self.workspace.document.answers.get(self.key)

    @property
    def _denied(self) -> bool:
        return self.key == "xtx_inv" and self._answer is not None and denies_inverse(self._answer)

    def _begin(self) -> None:
        """A document opens at its first error, or where its owner left off."""
        self._generation = self.workspace.generation
        self._hints.clear()
        self._news = ("", "")
        marks = self._progress.marks
        unanswered = (key for key in ANSWER_KEYS if key not in marks)
        self.steps.setCurrentIndex(ANSWER_KEYS.index(first_error(marks) or next(unanswered, "xtx")))
        self._show_size()

    def _messages(self) -> Iterator[tuple[str, str]]:
        found, answer = self._progress.latest(self.key), self._answer
        name = label(self.key, self.workspace.notation)
        if self._news[1]:
            yield self._news
        if answer is None:
            yield "", f"What size is {name}? Type its rows, Enter, its columns, Enter."
        elif found and self._news[0] != "done" and not self._news[1].startswith(f"{name}:"):
            if not found.earned or self.key in self._progress.marks:
                yield found.verdict, f"{name}: {found.message}"
        elif not found and not self._news[1]:
            filled = is_full(answer)
            yield "", "Enter checks it." if filled else "Enter moves on. ← reaches the factor."

    def _blocks(self) -> Iterator[Block]:
        fit, answers, key = self.workspace.fit, self.workspace.document.answers, self.key
        assert fit
        needed = (k for k in NEEDS.get(key, ()) if k in answers and is_full(answers[k]))
        if lines := [equation(QUANTITIES[k], as_written(answers[k])) for k in needed]:
            yield Block("earlier", lines, ("From your working:",))
        if self._hints[key]:
            for number, step in enumerate(hints(key, fit)[: self._hints[key]], 1):
                yield Block(number, prose=step.reason, number=number)
                if step.general or step.numbers:
                    yield Block(-number, [*step.general, *step.numbers], indented=True)

    def _size_cell(self, name: str) -> Cell:
        cell = Cell(f"Number of {name}", self)
        cell.setPlaceholderText(name)
        cell.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,6}"), cell))
        cell.returnPressed.connect(self._take_size)
        cell.left.connect(self._leave_size)
        cell.installEventFilter(self)
        return cell

    def _leave_size(self, cell: Cell, down: int, across: int) -> None:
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
        fit, name = self.workspace.fit, label(self.key, self.workspace.notation)
        shape = rows, columns
        if not fit or not rows or not columns or self.rows.hasFocus():
            (self.columns if rows else self.rows).enter()
        elif rows * columns > MOST_ANSWER_CELLS:
            self._tell("wrong", f"By hand, a matrix can have at most {MOST_ANSWER_CELLS} entries.")
            self.rows.enter()
        elif not has_shape(self.key, fit, shape) and self._doubted != (self.key, shape):
            self._doubted = self.key, shape
            self._tell(
                "wrong",
                f"{name} is not {rows} × {columns}. Try again, or press Enter twice to keep it.",
            )
            self.rows.enter()
        else:
            old = Answer((("",),)) if self._denied or not self._answer else self._answer
            padded = [*(row + ("",) * columns for row in old.rows), *[("",) * columns] * rows]
            self._store(Answer(tuple(row[:columns] for row in padded[:rows]), old.factor))
            self.enter()

    def _deny_inverse(self, denied: bool) -> None:
        self._store(NO_INVERSE if denied else None)
        self.check() if denied else self.enter()

    def _store(self, answer: Answer | None) -> None:
        self._news = ("", "")
        self.workspace.edit(set_answer, self.key, answer)

    def _tell(self, verdict: str, message: str) -> None:
        self._news = verdict, message
        self.refresh()

    def _turn(self) -> None:
        self._news = ("", "")
        self._show_size()
        self.page.scroll_to_top()
        self.refresh()

    def _open_step(self, index: int) -> None:
        if index >= 0:
            self.go_to(ANSWER_KEYS[index])

    def _fit_editor(self) -> None:
        if layout := self.editor.layout():
            layout.activate()
        self.editor.adjustSize()
        bar = self._scroller.horizontalScrollBar().sizeHint().height()
        height = self.editor.height() + bar * (self.editor.width() > self.width())
        self._scroller.setMaximumHeight(min(height, max(80, self.height() * 2 // 5)))
