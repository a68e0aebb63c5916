"""The table view, made to move and select as a spreadsheet does."""

from collections.abc import Iterable
from typing import cast

from qtpy.QtCore import QEvent, QItemSelectionModel, QItemSelectionRange, Qt
from qtpy.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from qtpy.QtWidgets import QAbstractItemView, QTableView, QWidget

from hatmatrix.ui.grid.cells import CellDelegate, CellEditor
from hatmatrix.ui.grid.headers import ColumnHeader, RowHeader
from hatmatrix.ui.grid.model import GridModel, Index
from hatmatrix.ui.grid.sheet import Field, Sheet
from hatmatrix.ui.workspace import Workspace

_Key = Qt.Key
_Trigger = QAbstractItemView.EditTrigger


class Grid(QTableView):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("data_grid")
        self.setAccessibleName("Data")
        self._workspace = workspace
        self._generation = -1
        self._needed: dict[tuple[object, str], int] = {}
        self._tabbed_from: int | None = None
        self._following = True
        self._marked: object = None
        self._model = model = GridModel(workspace, self)
        self.column_header = ColumnHeader(workspace, model, self)
        self.row_header = RowHeader(workspace, model, self)
        self.setHorizontalHeader(self.column_header)
        self.setVerticalHeader(self.row_header)
        self.setModel(model)
        self._delegate = CellDelegate(workspace, model, self)
        self._delegate.left_by.connect(self.keyPressEvent)
        self.setItemDelegate(self._delegate)
        self.setEditTriggers(
            _Trigger.AnyKeyPressed | _Trigger.DoubleClicked | _Trigger.EditKeyPressed
        )
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().valueChanged.connect(self._fit_columns)

    @property
    def sheet(self) -> Sheet:
        return self._model.sheet

    @property
    def field(self) -> Field:
        return self.sheet.fields[max(0, self.currentIndex().column())]

    @property
    def selection(self) -> tuple[range, range]:
        """The selected rows of the table, and the selected columns of the grid."""
        current = self.currentIndex()
        selected = self.selectionModel().selection()
        areas = list(cast(Iterable[QItemSelectionRange], selected))
        top = min((area.top() for area in areas), default=max(0, current.row()))
        bottom = max((area.bottom() for area in areas), default=top)
        left = min((area.left() for area in areas), default=max(0, current.column()))
        right = max((area.right() for area in areas), default=left)
        return range(top, min(bottom + 1, self.sheet.table.row_count)), range(left, right + 1)

    def go_to(self, row: int, column: int) -> None:
        index = self._model.index(max(0, min(row, self._model.rowCount() - 1)), column)
        self.selectionModel().setCurrentIndex(
            index, QItemSelectionModel.SelectionFlag.ClearAndSelect
        )

    def go_to_typed(self, row: int, table_column: int) -> None:
        self.go_to(row, [field.index for field in self.sheet.fields].index(table_column))

    def finish_editing(self) -> None:
        """Commit a cell that is still being typed."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, CellDelegate.EndEditHint.NoHint)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._following:
            self._tabbed_from = None
            inside = 0 <= current.row() < self.sheet.table.row_count
            self._workspace.look(selected=current.row() if inside else None)

    def event(self, event: QEvent) -> bool:
        # Tab walks the cells. Ctrl+Tab and F6 leave the grid.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            tab = event.key() in (_Key.Key_Tab, _Key.Key_Backtab)
            if tab and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                self.keyPressEvent(event)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, row, column = event.key(), self.currentIndex().row(), self.currentIndex().column()
        back = key == _Key.Key_Backtab or bool(
            event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        )
        if key in (_Key.Key_Tab, _Key.Key_Backtab):
            self._tab(row, column, back)
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            start = self._tabbed_from
            self.go_to(row - 1 if back else row + 1, column if start is None else start)
        else:
            typing = event.text().isprintable() and bool(event.text())
            if typing and self.field.index is None:
                self._workspace.noticed.emit(
                    "This column is worked out for you. Type in a white one."
                )
                return
            super().keyPressEvent(event)
            self._delegate.typed_over = typing

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._delegate.typed_over = False
        super().mouseDoubleClickEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._needed.clear()
            self._fit_columns()

    def _tab(self, row: int, column: int, back: bool) -> None:
        """Along the cells that can be typed in, and from the last of them on to the next row."""
        typed = [k for k, field in enumerate(self.sheet.fields) if field.index is not None]
        onward = (
            [k for k in typed if k < column][::-1] if back else [k for k in typed if k > column]
        )
        start = column if self._tabbed_from is None and column in typed else self._tabbed_from
        if onward:
            self.go_to(row, onward[0])
            self._tabbed_from = None if back else start
        else:
            self.go_to(row - 1 if back else row + 1, typed[-1 if back else 0])

    def follow(self) -> None:
        """Catch up with the workspace, keeping the cursor on its column and the selected row."""
        workspace, self._following = self._workspace, True
        fresh, self._generation = self._generation != workspace.generation, workspace.generation
        editor = self.indexWidget(self.currentIndex())
        if fresh and isinstance(editor, CellEditor):
            self.closeEditor(editor, CellDelegate.EndEditHint.NoHint)
        row, field = self.currentIndex().row(), self.field
        changed = self._model.follow()
        if fresh:
            self._needed.clear()
            self.go_to_typed(0, 0)
            self.horizontalScrollBar().setValue(0)
            if workspace.fit is None and self.isVisible():
                self.setFocus()
        elif not editor:
            same = (
                k
                for k, new in enumerate(self.sheet.fields)
                if (new.kind, new.name) == (field.kind, field.name)
            )
            column = next(same, max(0, self.currentIndex().column()))
            row = row if workspace.view.selected is None else workspace.view.selected
            if (row, column) != (self.currentIndex().row(), self.currentIndex().column()):
                self.go_to(row, column)
        self._following = False
        if changed or fresh:
            self._fit_columns()
        self.viewport().update()
        marked = (
            [block.switched_off for block in self.sheet.table.blocks],
            workspace.view.selected,
            workspace.theme,
        )
        if marked != self._marked:
            self._marked = marked
            self.row_header.viewport().update()
            self.column_header.viewport().update()

    def _fit_columns(self) -> None:
        """Wide enough for the rows in view. They never narrow again, so typing moves nothing."""
        metrics, sheet = self.fontMetrics(), self.sheet
        height = metrics.height() + 9
        if self.row_header.defaultSectionSize() != height:
            self.row_header.setMinimumSectionSize(height)
            self.row_header.setDefaultSectionSize(height)
        top = max(0, self.rowAt(0))
        rows = range(top, min(sheet.table.row_count, top + self.viewport().height() // height + 1))
        widths = []
        for k, field in enumerate(sheet.fields):
            key = field.kind, field.name
            cells = [sheet.cell(row, k) for row in rows] if k < 60 else []
            longest = max(
                ("⚠ " * cell.problem + cell.text[:40] for cell in cells), key=len, default=""
            )
            least = "0" if field.column and not field.column.parts else "0000"
            needed = (
                max(metrics.horizontalAdvance(text) for text in (longest + " ", field.name, least))
                + 9
            )
            self._needed[key] = max(self._needed.get(key, 0), min(needed, 12 * metrics.height()))
            widths.append(self._needed[key])
        spare = max(0, self.viewport().width() - sum(widths)) // len(widths)
        for k, width in enumerate(widths):
            self.setColumnWidth(k, width + min(spare, 40))
