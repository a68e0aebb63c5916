"""Draws the grid's cells, and edits them so that every pane follows each keystroke."""

from qtpy.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt, Signal
from qtpy.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPen
from qtpy.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hatmatrix.ui.core.commands import Draft
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid import brackets
from hatmatrix.ui.features.grid.fields import Field, FieldKind
from hatmatrix.ui.features.grid.model import GridModel, Typing
from hatmatrix.ui.features.grid.sheet import GridCell
from hatmatrix.ui.widgets.table_model import Index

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
    """The line in which a cell is typed."""

    def __init__(self, workspace: Workspace, typing: Typing, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.typing = typing
        self.loaded = False
        self.setFrame(False)
        self.setAlignment(_RIGHT)
        snapshot = workspace.snapshot
        self._numeric = not (
            name in snapshot.document.table.names and snapshot.holds_categories(name)
        )
        self.textEdited.connect(self._preview)

    def _preview(self, text: str) -> None:
        # Halfway through "2/3" the panes keep the last number instead of dropping the row.
        workspace = self._workspace
        ready = self._numeric and workspace.snapshot.columns.is_number(text)
        (workspace.preview if ready else workspace.keep_draft)(self.typing, text)


class CellDelegate(QStyledItemDelegate):
    """Paints a cell, and opens an editor in it."""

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
        row, theme, rect = index.row(), view.theme, self._entry_rect(option.rect)
        cell, field = sheet.cell(row, index.column()), sheet.fields[index.column()]
        is_inside = row < sheet.table.row_count and field.kind is not FieldKind.NEW_COLUMN
        is_selected = is_inside and row == view.selected
        shaded = is_inside and not (field.takes_typing or is_selected or sheet.in_brackets)
        painter.fillRect(option.rect, faded(theme.panel if shaded else theme.paper))
        if is_selected:
            painter.fillRect(rect, faded(theme.selection, 0.7))
        if option.state & _SELECTED:
            painter.fillRect(rect, faded(theme.X, 0.14))
        if cell.problem:
            painter.fillRect(rect, faded(theme.error, 0.16))
        if cell.text:
            self._paint_text(painter, option, cell, field, struck=not sheet.table.is_on(row))
        is_current = bool(option.state & _FOCUSED)
        if not sheet.in_brackets:
            if is_current:
                painter.setPen(QPen(QColor(theme.X), 2))
                painter.drawRect(rect.adjusted(1, 1, -1, -1))
        elif is_current or (is_inside and field.takes_typing):
            brackets.paint_box(painter, rect, theme, is_current)
        elif field.takes_typing and 0 in (row, index.column()):
            painter.setPen(faded(theme.muted, 0.6))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, "+")

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, _: Index) -> None:
        editor.setGeometry(self._entry_rect(option.rect))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        name = self._model.sheet.fields[index.column()].name
        editor = CellEditor(self._workspace, self._model.typing_at(index), name, parent)
        editor.setAccessibleName(f"{name}, row {index.row() + 1}")
        editor.interrupted.connect(self.interrupted)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # A preview changes the model, which must not write back over what is being typed.
        if isinstance(editor, CellEditor) and not editor.loaded:
            editor.setText(index.data(Qt.ItemDataRole.EditRole))
            editor.loaded = True

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, CellEditor)
        self._workspace.edit(editor.typing, editor.text())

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

    def _entry_rect(self, rect: QRect) -> QRect:
        inset = brackets.INSET
        return rect.adjusted(inset, 3, -inset, -3) if self._model.sheet.in_brackets else rect

    def _paint_text(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        cell: GridCell,
        field: Field,
        struck: bool,
    ) -> None:
        theme, metrics = self._workspace.theme, option.fontMetrics
        dim = cell.left_out or not (cell.content or cell.text == "?")
        colour = theme.muted if dim else theme.hues[field.colour]
        painter.setPen(faded(theme.error if cell.problem else colour))
        inner, text = self._entry_rect(option.rect).adjusted(3, 0, -5, 0), cell.shown[:200]
        if metrics.horizontalAdvance(text) > inner.width():
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, inner.width())
        painter.drawText(inner, _ONE_LINE, text)
        if cell.left_out and struck:
            y, left = inner.center().y() + 1, inner.right() - metrics.horizontalAdvance(text)
            painter.drawLine(left - 2, y, inner.right() + 2, y)

    def _drop_preview(self) -> None:
        self._workspace.revert()
