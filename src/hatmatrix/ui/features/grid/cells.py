"""Edits the grid's cells, so that every pane follows each keystroke."""

from qtpy.QtCore import QAbstractItemModel, QEvent, QObject, Qt, Signal
from qtpy.QtGui import QKeyEvent, QKeySequence
from qtpy.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hatmatrix.ui.core.commands import Draft
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid.model import GridModel, Typing
from hatmatrix.ui.features.grid.painting import RIGHT, entry_rect
from hatmatrix.ui.widgets.table_model import Index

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
        self.setAlignment(RIGHT)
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
    """Opens an editor in a cell."""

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

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, _: Index) -> None:
        editor.setGeometry(entry_rect(self._model.sheet, option.rect))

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

    def _drop_preview(self) -> None:
        self._workspace.revert()
