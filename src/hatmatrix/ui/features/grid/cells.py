"""Draws the grid's cells, and edits them so that every pane follows each keystroke."""

from qtpy.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt, Signal
from qtpy.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPen
from qtpy.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hatmatrix.document import edits
from hatmatrix.ui.core.commands import Draft
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid.model import GridModel, Index

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ONE_LINE = _RIGHT | Qt.TextFlag.TextSingleLine
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_Key = Qt.Key
_LEAVING = (
    _Key.Key_Return,
    _Key.Key_Enter,
    _Key.Key_Tab,
    _Key.Key_Backtab,
    _Key.Key_Up,
    _Key.Key_Down,
    _Key.Key_PageUp,
    _Key.Key_PageDown,
)


class CellEditor(Draft):
    """Tied to a cell of the table, since the grid's columns may shift while it is open."""

    def __init__(self, workspace: Workspace, row: int, column: int, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.place = row, column
        self.loaded = False
        self.setFrame(False)
        self.setAlignment(_RIGHT)
        name = workspace.document.table.names[column]
        is_known = name in workspace.snapshot.document.table.names
        self._numeric = is_known and not workspace.snapshot.holds_categories(name)
        self.textEdited.connect(self._preview)

    def _preview(self, text: str) -> None:
        # Halfway through "2/3" the panes keep the last number instead of dropping the row.
        workspace = self._workspace
        ready = self._numeric and workspace.snapshot.columns.is_number(text)
        (workspace.preview if ready else workspace.keep_draft)(edits.set_cell, *self.place, text)


class CellDelegate(QStyledItemDelegate):
    left_by = Signal(object)
    """The key press that ended an edit, for the grid to move by."""

    interrupted = Signal()

    def __init__(self, workspace: Workspace, model: GridModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._model = model
        self.typed_over = False
        """As in a spreadsheet, Left and Right leave a cell that was entered by typing."""

        self.closeEditor.connect(self._drop_preview)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        sheet, view = self._model.sheet, self._workspace.view
        row, column, theme = index.row(), index.column(), view.theme
        cell, field = sheet.cell(row, column), sheet.fields[column]
        rect: QRect = option.rect
        state = option.state
        shaded = field.index is None and row < sheet.table.row_count and row != view.selected
        painter.fillRect(rect, faded(theme.panel if shaded else theme.paper))
        if row == view.selected:
            painter.fillRect(rect, faded(theme.selection, 0.7))
        if state & _SELECTED:
            painter.fillRect(rect, faded(theme.X, 0.14))
        if cell.problem:
            painter.fillRect(rect, faded(theme.error, 0.16))
        if cell.text:
            dim = cell.left_out or not (cell.content or cell.text == "?")
            colour = (
                theme.error
                if cell.problem
                else theme.muted
                if dim
                else getattr(theme, field.colour)
            )
            painter.setPen(faded(colour))
            inner, text = rect.adjusted(3, 0, -5, 0), "⚠ " * cell.problem + cell.text[:200]
            metrics = option.fontMetrics
            if metrics.horizontalAdvance(text) > inner.width():
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, inner.width())
            painter.drawText(inner, _ONE_LINE, text)
            if cell.left_out and not sheet.table.is_on(row):
                y = inner.center().y() + 1
                painter.drawLine(
                    inner.right() - metrics.horizontalAdvance(text) - 2, y, inner.right() + 2, y
                )
        if state & _FOCUSED:
            painter.setPen(QPen(QColor(theme.X), 2))
            painter.drawRect(rect.adjusted(1, 1, -1, -1))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._model.sheet.fields[index.column()].index
        assert column is not None
        editor = CellEditor(self._workspace, index.row(), column, parent)
        editor.setAccessibleName(f"{self._model.sheet.table.names[column]}, row {index.row() + 1}")
        editor.interrupted.connect(self.interrupted)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # A preview changes the model, which must not write back over what is being typed.
        if isinstance(editor, CellEditor) and not editor.loaded:
            editor.setText(index.data(Qt.ItemDataRole.EditRole))
            editor.loaded = True

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, CellEditor)
        self._workspace.edit(edits.set_cell, *editor.place, editor.text())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.matches(QKeySequence.StandardKey.Undo):
                self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)
                return True
            sideways = self.typed_over and event.key() in (_Key.Key_Left, _Key.Key_Right)
            if event.key() in _LEAVING or sideways:
                self.commitData.emit(editor)
                self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)
                self.left_by.emit(event)
                return True
        return super().eventFilter(editor, event)

    def _drop_preview(self) -> None:
        self._workspace.revert()
