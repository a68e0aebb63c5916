"""The table view, made to move and select as a spreadsheet does."""

from collections.abc import Iterable
from typing import Any, cast

from qtpy.QtCore import QEvent, QItemSelectionModel, QItemSelectionRange, QModelIndex, Qt
from qtpy.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from qtpy.QtWidgets import QAbstractItemView, QTableView, QWidget

from hatmatrix.document.locking import LOCKED
from hatmatrix.ui.core.keys import pressed, sequences
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid import brackets
from hatmatrix.ui.features.grid.cells import CellDelegate, CellEditor
from hatmatrix.ui.features.grid.fields import Field
from hatmatrix.ui.features.grid.headers import ColumnHeader, RowHeader
from hatmatrix.ui.features.grid.model import GridModel
from hatmatrix.ui.features.grid.painting import CellPainter, changed_areas
from hatmatrix.ui.features.grid.sheet import Sheet
from hatmatrix.ui.features.grid.widths import Widths
from hatmatrix.ui.widgets.table_model import Index

_Key = Qt.Key
_Trigger = QAbstractItemView.EditTrigger
_Move = QAbstractItemView.CursorAction
_Select = QItemSelectionModel.SelectionFlag
_CONTROL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
_MOVES = (_Key.Key_Up, _Key.Key_Down, _Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End)


class Grid(QTableView):
    """The data, as a spreadsheet or as matrices between brackets."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("data_grid")
        self.setAccessibleName("Data")
        self._workspace = workspace
        self._is_fresh = True
        self._tabbed_from: int | None = None
        self._following = True
        self._laid_out_as: object = None
        self._model = model = GridModel(workspace, self)
        self.column_header = ColumnHeader(workspace, model, self)
        self.row_header = RowHeader(workspace, model, self)
        self.column_header.setMinimumSectionSize(12)
        self.setHorizontalHeader(self.column_header)
        self.setVerticalHeader(self.row_header)
        self._widths = Widths(self, model)
        self.setModel(model)
        self._delegate = CellDelegate(workspace, model, self)
        self._delegate.left_by.connect(self._leave_cell)
        self._delegate.interrupted.connect(self.finish_editing)
        self.setItemDelegate(self._delegate)
        self.setEditTriggers(
            _Trigger.AnyKeyPressed | _Trigger.DoubleClicked | _Trigger.EditKeyPressed
        )
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFrameShape(QTableView.Shape.NoFrame)
        workspace.opened.connect(self._note_opening)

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

    @property
    def table_columns(self) -> list[int]:
        """The selected columns of the table."""
        columns, sheet = self.selection[1], self.sheet
        return [j for j, k in zip(sheet.order, sheet.typed, strict=True) if k in columns]

    def needed_width(self) -> int:
        """With its row numbers and a scroll bar. Columns out of view are measured again."""
        self._widths.forget()
        self._widths.fit()
        beside = self.row_header.sizeHint().width() + self.verticalScrollBar().sizeHint().width()
        return self._widths.total + beside

    def go_to(self, row: int, column: int) -> None:
        index = self._model.index(max(0, min(row, self._model.rowCount() - 1)), column)
        self.selectionModel().setCurrentIndex(index, _Select.ClearAndSelect)

    def go_to_typed(self, row: int, table_column: int) -> None:
        self.go_to(row, self.sheet.place_of(table_column))

    def point_at_row(self, row: int) -> None:
        """For its heading's menu. Only a selection of whole rows that holds this one stays."""
        rows, columns = self.selection
        if row >= 0 and not (row in rows and len(columns) == len(self.sheet.fields)):
            self.go_to(row, self.currentIndex().column())

    def point_at_column(self, column: int) -> None:
        """Likewise, but the cursor always moves, since most commands act on its column."""
        rows, columns = self.selection
        stays = column in columns and len(rows) == self.sheet.table.row_count
        if column >= 0:
            index = self._model.index(self.currentIndex().row(), column)
            how = _Select.NoUpdate if stays else _Select.ClearAndSelect
            self.selectionModel().setCurrentIndex(index, how)

    def finish_editing(self) -> None:
        """Commit a cell that is still being typed."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, CellDelegate.EndEditHint.NoHint)

    def edit(self, index: Index, *how: Any) -> Any:
        """Homework's cells do not open, and the student is told why."""
        is_locked = self._workspace.document.student is not None
        if is_locked and how and how[0] & self.editTriggers():
            self._workspace.noticed.emit(LOCKED)
            return False
        return super().edit(index, *how)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._following:
            self._tabbed_from = None
            inside = 0 <= current.row() < self.sheet.table.row_count
            self._workspace.set_view(selected=current.row() if inside else None)

    def event(self, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if pressed and cast(QKeyEvent, event).key() in (_Key.Key_Tab, _Key.Key_Backtab):
            self.keyPressEvent(cast(QKeyEvent, event))
            return True
        return super().event(event)

    def moveCursor(self, action: _Move, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """With Ctrl, to the edge of the data. Home passes over the ones."""
        row, column = self.currentIndex().row(), self.currentIndex().column()
        first, last, bottom = self.sheet.typed[0], self.sheet.typed[-1], self.sheet.table.row_count
        jumps = {_Move.MoveHome: (row, first)}
        if modifiers & _CONTROL:
            jumps = {
                _Move.MoveUp: (0, column),
                _Move.MoveDown: (max(row, bottom - 1), column),
                _Move.MoveLeft: (row, first if column > first else 0),
                _Move.MoveRight: (row, last if column < last else len(self.sheet.fields) - 1),
                _Move.MoveHome: (0, first),
                _Move.MoveEnd: (max(0, bottom - 1), last),
            }
        if action in jumps:
            return self._model.index(*jumps[action])
        return super().moveCursor(action, modifiers)

    def selectionCommand(self, index: Index, event: QEvent | None = None) -> _Select:
        # Qt itself extends the selection only when Shift is held without Ctrl.
        if isinstance(event, QKeyEvent) and event.key() in _MOVES and event.modifiers() & _SHIFT:
            return _Select.SelectCurrent
        return super().selectionCommand(index, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, row, column = event.key(), self.currentIndex().row(), self.currentIndex().column()
        control = bool(event.modifiers() & _CONTROL)
        back = key == _Key.Key_Backtab or bool(event.modifiers() & _SHIFT)
        if key in (_Key.Key_Tab, _Key.Key_Backtab):
            if control or not self._tab(row, column, back):
                self.focusNextPrevChild(not back)
        elif pressed(event) in sequences("Ctrl+Space; Shift+Space"):
            whole, chosen = _Select.Rows if back else _Select.Columns, self.selectionModel()
            chosen.select(chosen.selection(), _Select.ClearAndSelect | whole)
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            start = self._tabbed_from
            target = row - 1 if back else row + 1, column if start is None else start
            in_brackets = self.sheet.in_brackets
            self.go_to(*(brackets.after_enter(self.sheet, target) if in_brackets else target))
        else:
            # AltGr, which types characters, arrives on Windows as Ctrl and Alt together.
            shortcut = control != bool(event.modifiers() & Qt.KeyboardModifier.AltModifier)
            typing = event.text().isprintable() and bool(event.text()) and not shortcut
            if typing and not self.field.takes_typing:
                self._workspace.noticed.emit(
                    "This column is worked out for you. Type in one to its left."
                )
                return
            super().keyPressEvent(event)
            self._delegate.typed_over = typing

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._delegate.typed_over = False
        super().mouseDoubleClickEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The selected row stays in view when a notice under the grid takes its place."""
        super().resizeEvent(event)
        self._widths.fit()
        row = self._workspace.view.selected
        if row is None:
            return
        top = self.rowViewportPosition(row)
        if event.size().height() - self.rowHeight(row) < top < event.oldSize().height():
            self.scrollTo(self._model.index(row, self.currentIndex().column()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            CellPainter(self, self.sheet, self._workspace.view, painter).paint(event.region())

    def dataChanged(self, *change: Any) -> None:
        """Screen readers are told, but `follow` knows better than Qt what needs painting."""
        viewport, frozen = self.viewport(), Qt.WidgetAttribute.WA_UpdatesDisabled
        was_frozen = not viewport.updatesEnabled()
        viewport.setAttribute(frozen)
        super().dataChanged(*change)
        viewport.setAttribute(frozen, was_frozen)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._widths.forget()
            self._widths.fit()

    def _leave_cell(self, event: QKeyEvent) -> None:
        """After b's last entry the cursor stays, so that one number too many cannot resize A."""
        cursor = self.currentIndex().row(), self.currentIndex().column()
        is_tab = self.sheet.in_brackets and event.key() == _Key.Key_Tab
        if not (is_tab and brackets.after_tab(self.sheet, cursor, back=False) is None):
            self.keyPressEvent(event)

    def _tab(self, row: int, column: int, back: bool) -> bool:
        """Along the cells that can be typed in, row after row. False at either end."""
        if self.sheet.in_brackets:
            return self._tab_in_brackets(row, column, back)
        typed = self.sheet.typed
        onward = (
            [k for k in typed if k < column][::-1] if back else [k for k in typed if k > column]
        )
        start = column if self._tabbed_from is None and column in typed else self._tabbed_from
        if onward:
            self.go_to(row, onward[0])
            self._tabbed_from = None if back else start
        elif row == (0 if back else self.sheet.table.row_count):
            return False
        else:
            self.go_to(row - 1 if back else row + 1, typed[-1 if back else 0])
        return True

    def _tab_in_brackets(self, row: int, column: int, back: bool) -> bool:
        target = brackets.after_tab(self.sheet, (row, column), back)
        if target is None:
            return False
        start = column if self._tabbed_from is None else self._tabbed_from
        self.go_to(*target)
        self._tabbed_from = start if target == (row, column + 1) else None
        return True

    def _show_as(self, in_brackets: bool) -> None:
        self.setShowGrid(not in_brackets)
        self.row_header.setVisible(not in_brackets)
        self.column_header.updateGeometry()
        self.updateGeometries()
        self._widths.forget()

    def follow(self) -> None:
        """Catch up with the workspace, keeping the cursor on its column and the selected row."""
        workspace, self._following = self._workspace, True
        fresh, self._is_fresh = self._is_fresh, False
        editor = self.indexWidget(self.currentIndex())
        if fresh and isinstance(editor, CellEditor):
            self.closeEditor(editor, CellDelegate.EndEditHint.NoHint)
        row, field = self.currentIndex().row(), self.field
        before, changed = self.sheet, self._model.follow()
        if self.showGrid() == self.sheet.in_brackets:
            self._show_as(self.sheet.in_brackets)
        if fresh:
            self._widths.forget()
            self.go_to(0, self.sheet.typed[0])
            self.horizontalScrollBar().setValue(0)
            if workspace.fit is None and self.isVisible():
                self.setFocus()
        elif not editor:
            column = self._place_of(field)
            row = row if workspace.view.selected is None else workspace.view.selected
            if (row, column) != (self.currentIndex().row(), self.currentIndex().column()):
                self.go_to(row, column)
        self._following = False
        if changed or fresh:
            self._widths.fit()
        self._update_changed(before)

    def _update_changed(self, before: Sheet) -> None:
        """Have those pixels painted again that differ from what is on the screen."""
        sheet, view, viewport = self.sheet, self._workspace.view, self.viewport()
        layout = (
            (sheet.fields, sheet.table.row_count, sheet.in_brackets),
            [block.switched_off for block in sheet.table.blocks],
            list(map(self.columnWidth, range(len(sheet.fields)))),
            (view.selected, view.theme),
        )
        if layout != self._laid_out_as:
            self._laid_out_as = layout
            for widget in (self, self.row_header, self.column_header):
                widget.viewport().update()
        elif sheet is not before and self.isVisible():
            for area in changed_areas(self, before, sheet):
                viewport.update(area)

    def _note_opening(self) -> None:
        self._is_fresh = True

    def _place_of(self, field: Field) -> int:
        """Where a column now is. If it has gone, the cursor stays among columns of its sort."""
        for k, new in enumerate(self.sheet.fields):
            if (new.kind, new.name) == (field.kind, field.name):
                return k
        if field.index is None:
            return max(0, self.currentIndex().column())
        return self.sheet.place_of(min(field.index, len(self.sheet.typed) - 1))
