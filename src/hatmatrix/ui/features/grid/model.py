"""The sheet as a Qt item model. It stores no data of its own."""

from collections.abc import Callable
from typing import Any

from qtpy.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from hatmatrix.document import Document, edits
from hatmatrix.document.systems import set_in_new_column
from hatmatrix.lessons import Finding
from hatmatrix.ui.core.pane import tooltip
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid.sheet import Sheet

Index = QModelIndex | QPersistentModelIndex
Typing = Callable[[Document, str], Document]
"""The edit that puts a text in one cell."""

_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_DISPLAY, _EDIT, _TIP, _SPOKEN = map(
    int, (_Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole, _Role.AccessibleTextRole)
)


class GridModel(QAbstractTableModel):
    """The sheet for Qt's table view, with one row more than the table: typing there adds a row."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.sheet = self._sheet()
        self._rows, self._columns = self.sheet.table.row_count + 1, len(self.sheet.fields)

    def follow(self) -> bool:
        """Catch up with the workspace, without a reset, which would lose the cursor."""
        sheet = self._sheet()
        if sheet is self.sheet:
            return False
        rows, columns = sheet.table.row_count + 1, len(sheet.fields)
        if rows < self._rows:
            self.beginRemoveRows(_ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        if columns < self._columns:
            self.beginRemoveColumns(_ROOT, columns, self._columns - 1)
            self._columns = columns
            self.endRemoveColumns()
        before, self.sheet = self.sheet, sheet
        if rows > self._rows:
            self.beginInsertRows(_ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        if columns > self._columns:
            self.beginInsertColumns(_ROOT, self._columns, columns - 1)
            self._columns = columns
            self.endInsertColumns()
        if before.fields != sheet.fields:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)
        if before.table.row_count != sheet.table.row_count:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, rows - 1)
        self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))
        return True

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._columns

    def flags(self, index: Index) -> Qt.ItemFlag:
        column = index.column()
        if column < 0:
            return Qt.ItemFlag.NoItemFlags
        return _EDITABLE if self.sheet.fields[column].takes_typing else _READ_ONLY

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _EDIT, _TIP, _SPOKEN) or not index.isValid():
            return None
        cell = self.sheet.cell(index.row(), index.column())
        if role == _TIP:
            return tooltip(cell.tip) or None
        return cell.whole if role == _EDIT else cell.text

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if role != _EDIT or not (
            index.isValid() and self.sheet.fields[index.column()].takes_typing
        ):
            return False
        return self._workspace.edit(self.typing_at(index), str(value))

    def typing_at(self, index: Index) -> Typing:
        """Tied to a cell of the table, since the grid's columns may shift while it is typed."""
        row, column = index.row(), self.sheet.fields[index.column()].index
        if column is None:
            return lambda document, text: set_in_new_column(document, row, text)
        return lambda document, text: edits.set_cell(document, row, column, text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP) or section < 0:
            return None
        if orientation == Qt.Orientation.Horizontal:
            if section >= self._columns:
                return None
            field = self.sheet.fields[section]
            return field.name if role == _DISPLAY else tooltip(f"{field.name}\n{field.about}")
        if section >= self.sheet.table.row_count:
            return "+" if role == _DISPLAY else "Type in this row to add one"
        if role == _DISPLAY:
            return str(section + 1)
        return tooltip(
            self.sheet.why_left_out(section) or "Untick to leave this row out of the fit"
        )

    def _sheet(self) -> Sheet:
        workspace, view = self._workspace, self._workspace.view
        hidden = frozenset(Finding) if view.concealed else view.withheld
        inputs = workspace.snapshot, workspace.document, workspace.style
        return workspace.snapshot.result(Sheet, *inputs, hidden, workspace.in_brackets)
