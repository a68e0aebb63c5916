"""The sheet as a Qt item model. It stores no data of its own."""

from collections.abc import Callable
from typing import Any

from qtpy.QtCore import QObject, Qt

from hatmatrix.document import Document, edits
from hatmatrix.document.systems import set_in_new_column
from hatmatrix.lessons import Finding
from hatmatrix.notation import with_column_subscripts
from hatmatrix.ui.core.text import tooltip
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid.sheet import Sheet, SheetData
from hatmatrix.ui.widgets.table_model import Index, TableModel

Typing = Callable[[Document, str], Document]
"""The edit that puts a text in one cell."""

_Role = Qt.ItemDataRole
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_DISPLAY, _EDIT, _TIP, _SPOKEN = map(
    int, (_Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole, _Role.AccessibleTextRole)
)


class GridModel(TableModel):
    """The sheet for Qt's table view, with one row more than the table: typing there adds a row."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        sheet = _sheet_of(workspace)
        super().__init__(parent, sheet.table.row_count + 1, len(sheet.fields))
        self._workspace, self.sheet = workspace, sheet

    def follow(self) -> bool:
        """Catch up with the workspace, without a reset, which would lose the cursor."""
        sheet = _sheet_of(self._workspace)
        if sheet is self.sheet:
            return False
        before, rows = self.sheet, sheet.table.row_count
        headings = (before.fields, before.table.row_count) != (sheet.fields, rows)
        with self.replacing(rows + 1, len(sheet.fields), headings):
            self.sheet = sheet
        return True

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
            name = with_column_subscripts(field.name) if self.sheet.in_brackets else field.name
            return field.name if role == _DISPLAY else tooltip(f"{name}\n{field.about}")
        if section >= self.sheet.table.row_count:
            return "+" if role == _DISPLAY else "Type in this row to add one"
        if role == _DISPLAY:
            return str(section + 1)
        return tooltip(
            self.sheet.why_left_out(section) or "Untick to leave this row out of the fit"
        )


def _sheet_of(workspace: Workspace) -> Sheet:
    view = workspace.view
    hidden = frozenset(Finding) if view.concealed else view.withheld
    data = SheetData(workspace.snapshot, workspace.document)
    return workspace.snapshot.result(Sheet, data, workspace.style, hidden, workspace.in_brackets)
