"""The pinned fit beside the present one."""

from typing import Any

from qtpy.QtCore import Qt
from qtpy.QtGui import QKeyEvent, QKeySequence
from qtpy.QtWidgets import QHeaderView, QPushButton, QTableWidget, QTableWidgetItem

from hatmatrix.export.results_csv import as_decimal
from hatmatrix.summary.comparison import f_test_sentence, side_by_side
from hatmatrix.summary.tabulation import Entry
from hatmatrix.ui.core.pane import Pane, plain_label, tooltip
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.copying import copy_cells

_ADVICE = "Pin this fit, and then change a value, a row, a column or the intercept."


class _Item(QTableWidgetItem):
    """A cell of the table. Its tooltip is made on demand, since a whole fraction may be slow."""

    entry = Entry("")

    def data(self, role: int) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.entry.explained)
        return super().data(role)


class _ComparisonTable(QTableWidget):
    """Copies the values behind its selected cells, and not their rounded text."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
            return
        rows: dict[int, list[str]] = {}
        for item in sorted(self.selectedItems(), key=lambda item: (item.row(), item.column())):
            assert isinstance(item, _Item)
            value = item.entry.value
            text = item.entry.text if value is None else as_decimal(value)
            rows.setdefault(item.row(), []).append(text)
        if rows:
            copy_cells(list(rows.values()))


class ComparePane(Pane):
    """The coefficients and sums of squares of two fits, and the F test between them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "compare")
        self.pin_button, self.unpin_button = (
            QPushButton("Pin this fit", self),
            QPushButton("Unpin", self),
        )
        self.pin_button.clicked.connect(workspace.pin)
        self.unpin_button.clicked.connect(workspace.unpin)
        self.add_controls(self.pin_button, self.unpin_button, None)
        self.table = table = _ComparisonTable(0, 3, self)
        table.setAccessibleName("The two fits")
        table.setHorizontalHeaderLabels(["", "Pinned", "Now"])
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.verticalHeader().hide()
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setTabKeyNavigation(False)
        table.setWordWrap(False)
        self.column.addWidget(table, 1)
        self.verdict = plain_label(self, wrap=True)
        self.add_controls(self.verdict)

    def redraw(self) -> None:
        workspace, pinned = self.workspace, self.workspace.view.pinned
        self.pin_button.setEnabled(not workspace.obstacle)
        self.unpin_button.setEnabled(pinned is not None)
        fits = () if workspace.obstacle else (pinned.fit if pinned else None, workspace.fit)
        rows = self.result(side_by_side, fits, workspace.notation, workspace.style)
        nesting = workspace.nesting
        verdict = self.result(f_test_sentence, nesting) if nesting else _ADVICE
        self.table.setRowCount(len(rows))
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        for row, entries in enumerate(rows):
            for column, entry in enumerate(entries):
                item = self._item(row, column)
                item.entry = entry
                item.setText(entry.shown)
        self.verdict.setText(workspace.obstacle or verdict)

    def _item(self, row: int, column: int) -> _Item:
        item = self.table.item(row, column)
        if not isinstance(item, _Item):
            self.table.setItem(row, column, item := _Item())
            side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
            item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
        return item
