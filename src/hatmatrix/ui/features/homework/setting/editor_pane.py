"""The form in which an assignment is written."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from qtpy.QtCore import Qt, QTimer
from qtpy.QtWidgets import (
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from hatmatrix import limits
from hatmatrix.document import Document, setting
from hatmatrix.document.assignment import Feedback
from hatmatrix.document.problems import problems_of
from hatmatrix.homework import OwnNumbers
from hatmatrix.homework.assignment import total
from hatmatrix.homework.drafts import DraftData, draft_answers, own_numbers_plan, tasks_to_tick
from hatmatrix.ui.core.pane import Pane, chooser, plain_label
from hatmatrix.ui.features.homework.controls import row_of, say
from hatmatrix.ui.features.homework.setting.part_row import PartRow
from hatmatrix.ui.features.homework.setting.problem_bar import ProblemBar
from hatmatrix.ui.features.homework.setting.typed_text import TypedText
from hatmatrix.ui.mathview.scroller import scroller_for
from hatmatrix.ui.stage import Stage
from hatmatrix.ui.widgets.buttons import FlatButton

_FEEDBACK = {
    Feedback.HINTS: "All hints, and what went wrong",
    Feedback.VERDICTS: "Right or wrong only",
    Feedback.NONE: "None until it is marked",
}
_OWN_NUMBERS = {
    None: "Each gets their own",
    OwnNumbers.GENERATED: "Each gets a new problem of this kind",
    OwnNumbers.VARIANT: "Each gets a variant of these",
    OwnNumbers.SAMPLE: "Each gets a sample of the rows",
}
_LONGEST_TITLE = 200


class EditorPane(Pane):
    """The title, the question and parts of the problem on show, and how students will get it."""

    def __init__(self, stage: Stage, issue: Callable[[], None]) -> None:
        super().__init__(stage.workspace, "set_homework")
        workspace = self.workspace
        self.rows: dict[str, PartRow] = {}
        self._rows_of: object = None
        self.problems = ProblemBar(stage, self)
        self.add_header_controls(self.problems)
        self._sheet = QWidget(self)
        self.title, self.topic = QLineEdit(self._sheet), QLineEdit(self._sheet)
        self.title.setPlaceholderText("Such as Homework 3. It heads the column of marks.")
        for line in (self.title, self.topic):
            line.setMaxLength(_LONGEST_TITLE)
        self.question = QPlainTextEdit(self._sheet)
        self.question.setTabChangesFocus(True)
        self.question.setPlaceholderText("What the student reads above the data")
        self.question.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 12)
        self._title = TypedText(workspace, self.title, _with_title)
        self._topic = TypedText(workspace, self.topic, _with_topic)
        self._question = TypedText(workspace, self.question, _with_question)
        self._parts_heading = plain_label(self._sheet, wrap=True)
        self._points_heading = plain_label(self._sheet)
        self._parts = QVBoxLayout()
        self.own_button = FlatButton(workspace, "Add a part of my own", self._sheet)
        self.own_button.clicked.connect(self._add_own)
        self.scroller = self._make_scroller()
        self.column.addWidget(self.scroller, 1)
        self.column.addLayout(self._make_terms(issue))
        self.setFocusProxy(self.scroller)
        self._revealing = QTimer(self)
        self._revealing.setSingleShot(True)
        self._revealing.timeout.connect(self._reveal_last_part)

    def enter(self) -> None:
        self.title.setFocus()

    def redraw(self) -> None:
        document, data = self.workspace.document, DraftData.of(self.workspace.snapshot)
        cover, theme = setting.cover_of(document), self.workspace.theme
        answers = self.result(draft_answers, data, document.tasks)
        plan = self.result(own_numbers_plan, data)
        ticked = {task.name for task in self.result(tasks_to_tick, data)}
        self.problems.follow()
        self._title.show(cover.title)
        self._topic.show(document.title)
        self._question.show(document.note)
        self._make_rows(document)
        for number, (task, answer) in enumerate(zip(document.tasks, answers, strict=True), 1):
            self.rows[task.name].show_task(number, task, answer, task.name not in ticked)
        if document.tasks:
            say(self._parts_heading, "Parts, with their answers on your numbers", theme.ink)
        else:
            say(self._parts_heading, "Tick parts in the list, or add your own.", theme.muted)
        self._points_heading.setText("Points" if document.tasks else "")
        self.feedback.setCurrentIndex(list(_FEEDBACK).index(cover.feedback))
        self.numbers.setItemText(0, _OWN_NUMBERS[plan.how])
        self.numbers.setCurrentIndex(0 if cover.own_numbers else 1)
        self.sample.setVisible(cover.own_numbers and plan.how is OwnNumbers.SAMPLE)
        if not self.sample.hasFocus():
            self.sample.blockSignals(True)
            self.sample.setValue(cover.sample_rows or plan.usual_rows)
            self.sample.blockSignals(False)
        points = total(*(task.points for each in problems_of(document) for task in each.tasks))
        self.total.setText(f"{points:g} point{'' if points == 1 else 's'} in all")

    def _make_scroller(self) -> QScrollArea:
        form = QFormLayout()
        form.addRow("Title", self.title)
        form.addRow("Heading", self.topic)
        form.addRow("Question", self.question)
        sheet = QVBoxLayout(self._sheet)
        sheet.setContentsMargins(8, 4, 0, 4)
        sheet.addLayout(form)
        sheet.addSpacing(6)
        headings = row_of(self._parts_heading, self._points_heading, stretching=self._parts_heading)
        headings.setContentsMargins(0, 0, 3 * self.fontMetrics().height(), 0)
        sheet.addLayout(headings)
        sheet.addLayout(self._parts)
        sheet.addLayout(row_of(self.own_button, None))
        sheet.addStretch(1)
        scroller = scroller_for(self._sheet, self)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return scroller

    def _make_terms(self, issue: Callable[[], None]) -> QFormLayout:
        self.feedback, self.numbers = chooser(self, "Feedback"), chooser(self, "Numbers")
        self.feedback.addItems(list(_FEEDBACK.values()))
        self.feedback.activated.connect(self._choose_feedback)
        self.numbers.addItems(["", "Everyone gets the same"])
        self.numbers.activated.connect(self._choose_numbers)
        self.sample = QSpinBox(self)
        self.sample.setAccessibleName("Rows in each sample")
        self.sample.setRange(1, limits.ROWS)
        self.sample.setSuffix(" rows")
        self.sample.setKeyboardTracking(False)
        self.sample.valueChanged.connect(self._choose_sample)
        self.total = plain_label(self)
        self.issue_button = QPushButton("Issue to a class…", self)
        self.issue_button.clicked.connect(issue)
        form = QFormLayout()
        form.setContentsMargins(8, 8, 8, 6)
        form.setSpacing(6)
        form.addRow("Feedback", self.feedback)
        form.addRow("Numbers", row_of(self.numbers, self.sample, stretching=self.numbers))
        form.addRow(row_of(self.total, None, self.issue_button))
        return form

    def _make_rows(self, document: Document) -> None:
        """A row stays while its part does, so that it keeps the cursor."""
        problem = self.workspace.generation, setting.cover_of(document).position
        names = [task.name for task in document.tasks]
        if (problem, names) == (self._rows_of, list(self.rows)):
            return
        kept = {name: row for name, row in self.rows.items() if problem == self._rows_of}
        for name, row in self.rows.items():
            self._parts.removeWidget(row)
            if name not in kept or name not in names:
                row.hide()
                row.deleteLater()
        self._rows_of = problem
        self.rows = {
            task.name: kept.get(task.name) or PartRow(self.workspace, task, self._sheet)
            for task in document.tasks
        }
        for row in self.rows.values():
            self._parts.addWidget(row)
            row.show()

    def _add_own(self) -> None:
        self.workspace.finish_typing()
        if self.workspace.edit(setting.add_own_task):
            self._revealing.start(0)

    def _reveal_last_part(self) -> None:
        if self.is_behind and self.isVisible():
            self._revealing.start(10)
        elif self.rows:
            next(reversed(self.rows.values())).ask.setFocus()
            self.scroller.ensureWidgetVisible(self.own_button)

    def _choose_feedback(self, index: int) -> None:
        self._set_terms(feedback=list(_FEEDBACK)[index])

    def _choose_numbers(self, index: int) -> None:
        self._set_terms(own_numbers=index == 0)

    def _choose_sample(self, rows: int) -> None:
        self._set_terms(sample_rows=rows)

    def _set_terms(self, **changes: Any) -> None:
        self.workspace.finish_typing()
        cover = replace(setting.cover_of(self.workspace.document), **changes)
        self.workspace.edit(setting.set_cover, cover)


def _with_title(document: Document, text: str) -> Document:
    return setting.set_cover(document, replace(setting.cover_of(document), title=text))


def _with_topic(document: Document, text: str) -> Document:
    return replace(document, title=text)


def _with_question(document: Document, text: str) -> Document:
    return replace(document, note=text)
