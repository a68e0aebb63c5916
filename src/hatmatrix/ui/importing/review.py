"""Shows what was read from a file or a paste, asks any question, and lets the choices change."""

from dataclasses import replace
from functools import partial

from qtpy.QtCore import QModelIndex, Qt, Signal
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from hatmatrix.errors import UserError, quoted
from hatmatrix.files import Ambiguous, Loaded
from hatmatrix.files.attempts import Preview, preview
from hatmatrix.files.loading import Request
from hatmatrix.notation import counted
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.importing.choices import ChoicesForm
from hatmatrix.ui.importing.tables import CellsView, ResultModel, SourceModel, SourceView

_CHANGING_THE_CELLS = ("sheet", "delimiter")
_CHANGING_THE_COLUMNS = (*_CHANGING_THE_CELLS, "range", "header", "variables", "encoding")
_Button = QDialogButtonBox.StandardButton


class ReviewDialog(QDialog):
    """The source beside the reader's options. Every change reads it again, as a job."""

    chosen = Signal(object)
    """The Request, as the user has left it."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, request: Request, question: Ambiguous | None
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        what = "the pasted text" if isinstance(request.source, str) else quoted(request.source.name)
        self.setWindowTitle(f"How to read {what}")
        self._request, self._jobs = request, workspace.jobs
        self._question: Ambiguous | None = None
        self._job: Job[Preview] | None = None
        self._source_model, self._result_model = (
            SourceModel(workspace.theme, self),
            ResultModel(self),
        )
        self.question = plain_label(self, wrap=True)
        self.choices = QListWidget(self)
        self.source = SourceView(self._source_model, self)
        self.result_table = CellsView("The table as read", self._result_model, self)
        self.outcome = plain_label(self)
        self.notices = QPlainTextEdit(self)
        self.form = ChoicesForm(self)
        self.buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel, self)
        self._lay_out()
        self.choices.currentRowChanged.connect(self._answer)
        self.source.chosen.connect(partial(self._change, "range"))
        self.result_table.selectionModel().currentChanged.connect(self._follow_column)
        self.form.changed.connect(self._change)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self._ask(question)
        (self.choices if question else self.source).setFocus()
        if not question:
            self._refresh()

    def done(self, result: int) -> None:
        self._jobs.drop(self._job)
        super().done(result)
        if result:
            self.chosen.emit(self._request)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the range shows what that range gives, and leaves the dialog open."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and self.focusWidget() is self.form.cells):
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        font = self.question.font()
        font.setBold(True)
        self.question.setFont(font)
        self.choices.setAccessibleName("Answers")
        self.notices.setAccessibleName("Notices")
        self.notices.setReadOnly(True)
        self.notices.setTabChangesFocus(True)
        line = self.fontMetrics().height()
        margins = 2 * (round(self.notices.document().documentMargin()) + self.notices.frameWidth())
        self.notices.setFixedHeight(5 * self.fontMetrics().lineSpacing() + margins + 1)
        tables = QVBoxLayout()
        hint = "The shaded cells are read. Drag over others to choose them."
        tables.addWidget(plain_label(self, hint))
        tables.addWidget(self.source, 3)
        tables.addWidget(self.outcome)
        tables.addWidget(self.result_table, 2)
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(14)
        grid.addWidget(self.question, 0, 0, 1, 2)
        grid.addWidget(self.choices, 1, 0, 1, 2)
        grid.addLayout(tables, 2, 0)
        grid.addWidget(self.form, 2, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.notices, 3, 0)
        grid.addWidget(self.buttons, 3, 1, Qt.AlignmentFlag.AlignBottom)
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(2, 1)
        room = self.screen().availableSize()
        self.resize(min(60 * line, room.width() - 40), min(41 * line, room.height() - 80))

    def _ask(self, question: Ambiguous | None) -> None:
        self._question = question
        self.question.setVisible(question is not None)
        self.choices.setVisible(question is not None)
        self.choices.clear()
        if question:
            self.question.setText(question.cause)
            self.choices.addItems([choice.label for choice in question.choices])
            lines = min(len(question.choices), 4)
            self.choices.setFixedHeight(lines * self.choices.sizeHintForRow(0) + 6)
            self.choices.setCurrentRow(question.suggested)

    def _answer(self, index: int) -> None:
        if self._question and index >= 0:
            value = self._question.choices[index].value
            options = self._request.options.answered(self._question.option, value)
            self._request = replace(self._request, options=options)
            self._refresh()

    def _change(self, option: str, value: str) -> None:
        """What was said about the old columns, or asked about them, may not suit the new."""
        options, formula = self._request.options, self._request.formula
        if option in _CHANGING_THE_COLUMNS:
            options, formula = replace(options, types={}, response=None), None
            if self._question and self._question.option != "sheet":
                self._ask(None)
        if option in _CHANGING_THE_CELLS:
            options = replace(options, range=None)
        self._request = replace(
            self._request,
            options=options.answered(option, value or None),
            formula=None if option == "response" else formula,
        )
        self._refresh()

    def _refresh(self) -> None:
        self._jobs.drop(self._job)
        self.outcome.setText("Reading…")
        self._job = Job(title="Reading…", work=partial(preview, self._request), done=self._show)
        self._jobs.start(self._job)

    def _show(self, shown: Preview) -> None:
        self._job = None
        if shown.question and not self._question:
            self._ask(shown.question)
            return
        context, outcome = shown.attempt.context, shown.attempt.outcome
        self._source_model.show(context.source, context.selection)
        self.source.reveal(context.selection)
        self._result_model.show(shown)
        self.source.fit_columns()
        self.result_table.fit_columns()
        self.form.show_preview(shown, self._question.option if self._question else None)
        is_refused = isinstance(outcome, UserError)
        self.buttons.button(_Button.Ok).setEnabled(not is_refused)
        self.notices.setPlainText(str(outcome) if is_refused else "\n".join(context.notices))
        summary = "It cannot be read like this."
        if table := shown.table:
            size = f"{counted(table.row_count, 'row')} and {counted(len(table.names), 'column')}"
            model = (
                f", for {quoted(outcome.document.formula)}" if isinstance(outcome, Loaded) else ""
            )
            summary = f"That gives {size}{model}:"
        self.outcome.setText(summary)

    def _follow_column(self, current: QModelIndex) -> None:
        self.form.choose_column(current.column())
