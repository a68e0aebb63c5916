"""The pinned fits beside the present one."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from qtpy.QtCore import QSignalBlocker, Qt
from qtpy.QtGui import QFont, QKeyEvent, QKeySequence, QResizeEvent
from qtpy.QtWidgets import QFrame, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from hatmatrix.errors import quoted
from hatmatrix.export.results_csv import as_decimal
from hatmatrix.regression import Fit
from hatmatrix.regression.comparison import nesting
from hatmatrix.summary.comparison import (
    Comparison,
    ComparisonRow,
    RowKind,
    f_test_sentence,
    measures_of,
    side_by_side,
)
from hatmatrix.summary.tabulation import Entry
from hatmatrix.ui.core.commands import Command
from hatmatrix.ui.core.keys import spelled
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.text import tooltip
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.buttons import FlatButton
from hatmatrix.ui.widgets.copying import copy_cells

_ADVICE = "Pin this fit, and then change the model, a value or a row."
_MOST_LINES = 5
"""Of a formula, in its cell."""


class _Item(QTableWidgetItem):
    """A cell of the table. Its tooltip is made on demand, since a whole fraction may be slow."""

    entry = Entry("")

    def data(self, role: int) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.entry.explained)
        return super().data(role)


class _ComparisonTable(QTableWidget):
    """A column for each fit. It copies the values behind its cells, and not their rounded text."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.setAccessibleName("The fits")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setCornerButtonEnabled(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerItem)
        self.setTabKeyNavigation(False)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight)
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().setMinimumSectionSize(0)
        self._reach = 0
        self.horizontalScrollBar().rangeChanged.connect(
            self._keep_now_in_view, Qt.ConnectionType.QueuedConnection
        )

    def show_comparison(self, comparison: Comparison) -> None:
        if len(comparison.headings) != self.columnCount():
            self.setCurrentCell(-1, -1)
        self.setColumnCount(len(comparison.headings))
        self.setRowCount(len(comparison.rows))
        self.setHorizontalHeaderLabels(comparison.headings)
        self.setVerticalHeaderLabels([row.title for row in comparison.rows])
        for place, row in enumerate(comparison.rows):
            self._fill(place, row, comparison.apart)
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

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
        if len(self.selectedItems()) == self.rowCount() * self.columnCount():
            rows = {k: [self.verticalHeaderItem(k).text().strip(), *row] for k, row in rows.items()}
        if rows:
            copy_cells(list(rows.values()))

    def _fill(self, place: int, row: ComparisonRow, apart: frozenset[int]) -> None:
        theme = self._workspace.theme
        ink = faded(theme.muted if row.kind is RowKind.ERROR else theme.ink)
        is_measure = row.kind in (RowKind.SQUARES, RowKind.MEASURE)
        is_shaded = row.kind in (RowKind.COEFFICIENT, RowKind.ERROR)
        self.verticalHeaderItem(place).setToolTip(tooltip(row.meaning or row.title))
        self.verticalHeaderItem(place).setForeground(ink)
        for column, entry in enumerate(row.entries):
            item = self.item(place, column)
            if not isinstance(item, _Item):
                self.setItem(place, column, item := _Item())
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            font = QFont(self.font())
            font.setBold(column in row.best)
            item.entry = entry
            item.setText(entry.shown)
            item.setFont(font)
            item.setForeground(faded(theme.muted) if is_measure and column in apart else ink)
            item.setBackground(faded(theme.panel if is_shaded else theme.paper))

    def _lay_out(self) -> None:
        """Numbers are never cut short: the table scrolls sideways. A formula wraps."""
        metrics, rows, count = self.fontMetrics(), range(1, self.rowCount()), self.columnCount()
        if not rows or not self.item(rows[-1], count - 1):
            return
        line = metrics.height()
        self.verticalHeader().setMaximumWidth(self.width() // 3)
        columns = (filter(None, (self.item(k, j) for k in rows)) for j in range(count))
        widths = [
            max(metrics.horizontalAdvance(i.text()) for i in items) + line for items in columns
        ]
        # The last columns fill the view exactly, so that none shows without its first digits.
        room = self.viewport().width()
        first = next((j for j in range(count) if sum(widths[j:]) <= room), count - 1)
        spare, rest = divmod(max(0, room - sum(widths[first:])), count - first)
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width + spare + (rest if column == first else 0))
        for place in rows:
            self.setRowHeight(place, line + 4)
        self.setRowHeight(0, max(line + 4, min(self.sizeHintForRow(0), _MOST_LINES * line + 6)))
        self.updateGeometries()

    def _keep_now_in_view(self, _: int, reach: int) -> None:
        """Unless the user has scrolled away from it."""
        bar = self.horizontalScrollBar()
        if bar.value() >= self._reach:
            bar.setValue(reach)
        self._reach = reach


class ComparePane(Pane):
    """The coefficients and measures of up to seven fits, and an F test between two of them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "compare")
        self.pin_button = FlatButton(workspace, "Pin this fit", self)
        self.pin_button.setToolTip(
            spelled("Keep it in the table while you change the model (Ctrl+B)")
        )
        self.pin_button.clicked.connect(workspace.pin)
        self.unpin_button = FlatButton(workspace, "Unpin", self)
        self.unpin_button.offer(self.unpin_choices)
        self.add_header_controls(self.pin_button, self.unpin_button)
        self.table = _ComparisonTable(workspace, self)
        self.table.currentCellChanged.connect(self.refresh)
        self.column.addWidget(self.table, 1)
        self.setFocusProxy(self.table)
        self.verdict = plain_label(self, wrap=True)
        self.add_controls(self.verdict)

    def unpin_choices(self) -> Iterator[Command | None]:
        workspace = self.workspace
        for number, pin in enumerate(workspace.view.pins, 1):
            title = f"Fit {number}: {quoted(str(pin.document.model))}"
            yield Command(title, partial(workspace.unpin, pin))
        yield from (None, Command("All of them", workspace.unpin))

    def redraw(self) -> None:
        workspace, now = self.workspace, self.workspace.fit
        pinned = [pin.fit for pin in workspace.view.pins if pin.fit]
        comparison, lines = Comparison(), [self.obstacle or _ADVICE]
        if now and not self.obstacle:
            fits = (*pinned, now)
            measures = tuple(self.result(measures_of, fit) for fit in fits)
            comparison = self.result(
                side_by_side, fits, measures, workspace.notation, workspace.style
            )
            lines = [*comparison.warnings, *self._test(pinned, now)] or lines
            if any(row.best for row in comparison.rows):
                lines.append("Bold marks the best by each measure.")
        self.pin_button.setEnabled(not self.obstacle)
        self.unpin_button.setVisible(bool(pinned))
        with QSignalBlocker(self.table):
            self.table.show_comparison(comparison)
        self.verdict.setText("\n".join(lines))

    def _test(self, pinned: list[Fit], now: Fit) -> list[str]:
        """Against the fit whose column is chosen, or else the last that is not the present one."""
        others = [k for k, fit in enumerate(pinned) if fit is not now]
        if not others:
            return []
        chosen = self.table.currentColumn() if self.table.currentColumn() in others else others[-1]
        found = self.result(nesting, now, pinned[chosen])
        hint = " Click another fit's column to test that one." if len(others) > 1 else ""
        return [self.result(f_test_sentence, chosen + 1, found) + hint]
