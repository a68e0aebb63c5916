"""Asks how an ambiguous file or paste should be read, showing what each choice gives."""

from collections.abc import Callable

from qtpy.QtCore import Qt
from qtpy.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from hatmatrix.errors import UserError
from hatmatrix.files import Ambiguous, Loaded, Options, Pasted
from hatmatrix.notation import counted
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.progress import Cancelled, Progress, watched

_FIRST_ROWS, _LAST_ROWS, _COLUMNS = 5, 2, 30


def settle(
    parent: QWidget,
    ambiguity: Ambiguous,
    options: Options,
    read: Callable[[Options, Progress], Loaded | Pasted],
) -> Options:
    """`options` with the user's answer added. Raises Cancelled."""
    dialog = PreviewDialog(parent, ambiguity, options, read)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise Cancelled
    return dialog.options


class PreviewDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        ambiguity: Ambiguous,
        options: Options,
        read: Callable[[Options, Progress], Loaded | Pasted],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("How should this be read?")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.options = options
        self._ambiguity, self._read = ambiguity, read
        self.choices = QListWidget(self)
        self.choices.setAccessibleName("Ways to read it")
        self.choices.addItems([choice.label for choice in ambiguity.choices])
        lines = min(len(ambiguity.choices), 5)
        self.choices.setFixedHeight(lines * self.choices.sizeHintForRow(0) + 8)
        self.table = QTableWidget(self)
        self.table.setAccessibleName("Preview")
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.outcome = plain_label(self, wrap=True)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel, self
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        column = QVBoxLayout(self)
        for widget in (
            plain_label(self, ambiguity.cause, wrap=True),
            self.choices,
            self.table,
            self.outcome,
            buttons,
        ):
            column.addWidget(widget)
        self.resize(540, 470)
        self.choices.currentRowChanged.connect(self._choose)
        self.choices.setCurrentRow(0)

    def _choose(self, index: int) -> None:
        self.options = _answered(self.options, self._ambiguity, index)
        self.table.clear()
        self.table.setRowCount(0)
        self.table.setColumnCount(0)
        self._ok.setEnabled(True)
        try:
            with watched(self, "Reading…") as progress:
                self._show(self._first_reading(self.options, progress))
        except Cancelled:
            self.outcome.setText("There is no preview.")
        except UserError as error:
            self.outcome.setText(str(error))
            self._ok.setEnabled(False)

    def _first_reading(self, options: Options, progress: Progress) -> Loaded | Pasted:
        """A further question is asked later. Until then, its first answer stands in."""
        try:
            return self._read(options, progress)
        except Ambiguous as further:
            return self._first_reading(_answered(options, further, 0), progress)

    def _show(self, result: Loaded | Pasted) -> None:
        if isinstance(result, Loaded):
            table = result.document.table
            names, width = table.names, len(table.names)
            columns = [table.column(j) for j in range(min(width, _COLUMNS))]
        else:
            names, width = result.names or (), len(result.columns)
            columns = result.columns[:_COLUMNS]
        height = len(columns[0]) if columns else 0
        rows: list[int | None] = list(range(min(height, _FIRST_ROWS + 1 + _LAST_ROWS)))
        if height > len(rows):
            rows[_FIRST_ROWS:] = [None, *range(height - _LAST_ROWS, height)]
        self.table.setRowCount(len(rows))
        self.table.setColumnCount(len(columns))
        self.table.setHorizontalHeaderLabels(list(names[:_COLUMNS]))
        self.table.setVerticalHeaderLabels(["⋮" if i is None else str(i + 1) for i in rows])
        for j, cells in enumerate(columns):
            for place, i in enumerate(rows):
                self.table.setItem(place, j, QTableWidgetItem("" if i is None else cells[i][:80]))
        size = f"{counted(height, 'row')}, {counted(width, 'column')}."
        self.outcome.setText(" ".join([size, *result.notices[:3]]))


def _answered(options: Options, ambiguity: Ambiguous, index: int) -> Options:
    return options.answered(ambiguity.option, ambiguity.choices[index].value)
