"""One part of a problem that is being set."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from qtpy.QtWidgets import QGridLayout, QLineEdit, QWidget

from hatmatrix import limits
from hatmatrix.document import Document, setting
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.homework.drafts import DraftAnswer
from hatmatrix.language import Scope
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.text import tooltip
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.homework.controls import PointsBox, say
from hatmatrix.ui.features.homework.setting.typed_text import TypedText
from hatmatrix.ui.mathview.line_field import LineField
from hatmatrix.ui.widgets.buttons import FlatButton

_ACCEPTED = {
    AnswerForm.MATRIX: "Accept this value",
    AnswerForm.LIST: "Accept its entries down or across",
    AnswerForm.DIRECTION: "Accept any multiple but 0",
    AnswerForm.BASIS: "Accept any basis of its columns’ span",
}


class PartRow(QWidget):
    """What is asked, its points, and its answer on the instructor's numbers."""

    def __init__(self, workspace: Workspace, task: Task, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._task = workspace, task
        self._is_own = False
        self.number = plain_label(self)
        self.ask = QLineEdit(self)
        self.ask.setMaxLength(limits.LINE_CHARACTERS)
        self.ask.setPlaceholderText("What the student is asked to find")
        self.expression = LineField("The answer, as an expression", self)
        self.expression.setMaxLength(limits.LINE_CHARACTERS)
        self.expression.setPlaceholderText("Its answer")
        self.points = PointsBox("Points", self)
        self.points.valueChanged.connect(self._give_points)
        self.menu_button = FlatButton(workspace, "", self)
        self.menu_button.offer(self._entries)
        self.value = plain_label(self, wrap=True)
        self._ask = TypedText(workspace, self.ask, self._with_ask)
        self._expression = TypedText(workspace, self.expression, self._with_answer)
        self.expression.paused.connect(self._show_answer)
        self._answer = DraftAnswer("")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 4)
        grid.setVerticalSpacing(2)
        for part, row, column in (
            *((self.number, 0, 0), (self.ask, 0, 1), (self.expression, 1, 1)),
            *((self.points, 0, 2), (self.menu_button, 0, 3)),
        ):
            grid.addWidget(part, row, column)
        grid.addWidget(self.value, 2, 1, 1, 3)
        grid.setColumnStretch(1, 1)

    def show_task(self, number: int, task: Task, answer: DraftAnswer, is_own: bool) -> None:
        """A ticked task's expression is not offered, since its hints and mistakes go with it."""
        self._task, self._answer, self._is_own = task, answer, is_own
        self.number.setText(f"{number}.")
        self.ask.setAccessibleName(f"Part {number}: what is asked")
        self.points.setAccessibleName(f"Part {number}: points")
        self.menu_button.setAccessibleName(f"Part {number}: move or remove")
        self._ask.show(task.ask)
        self.ask.setToolTip(tooltip(task.ask))
        self._expression.show(task.answer)
        self.expression.setVisible(is_own)
        self.expression.scope = Scope.of(self._workspace.snapshot, task.notation)
        self.expression.setToolTip(tooltip(f"Later parts can use this answer as {task.name}"))
        self.points.show_points(task.points)
        self._show_answer()

    def _show_answer(self) -> None:
        """Half a line is no fault, so one is in red only once the typing has rested."""
        answer, theme, field = self._answer, self._workspace.theme, self.expression
        is_fault = answer.is_fault and not (field.hasFocus() and not field.is_resting)
        say(self.value, answer.text, theme.error if is_fault else theme.muted)
        field.point_at(answer.place if is_fault else None, theme.error)

    def _changed(self, document: Document, **changes: Any) -> Document:
        name = self._task.name
        tasks = [replace(t, **changes) if t.name == name else t for t in document.tasks]
        return setting.set_tasks(document, tasks)

    def _with_ask(self, document: Document, text: str) -> Document:
        return self._changed(document, ask=text)

    def _with_answer(self, document: Document, text: str) -> Document:
        return self._changed(document, answer=text)

    def _give_points(self) -> None:
        self._edit(partial(self._changed, points=self.points.points))

    def _edit(self, change: Callable[[Document], Document]) -> None:
        self._workspace.finish_typing()
        self._workspace.edit(change)

    def _entries(self) -> Iterator[Entry]:
        names = [task.name for task in self._workspace.document.tasks]
        place = names.index(self._task.name)
        for title, step in (("Move up", -1), ("Move down", 1)):
            move = partial(self._edit, partial(setting.move_task, place=place, places=step))
            yield Command(title, move, enabled=partial(bool, 0 <= place + step < len(names)))
        remove = partial(setting.remove_task, name=self._task.name)
        yield Command("Remove", partial(self._edit, remove))
        if self._is_own and self._task.form in _ACCEPTED:
            yield None
            for form, title in _ACCEPTED.items():
                choose = partial(self._edit, partial(self._changed, form=form))
                yield Command(title, choose, checked=partial(bool, form is self._task.form))
