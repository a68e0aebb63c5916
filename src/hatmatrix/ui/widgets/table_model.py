"""What every table's item model needs of Qt."""

from collections.abc import Iterator
from contextlib import contextmanager

from qtpy.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()


class TableModel(QAbstractTableModel):
    """An item model whose content can be replaced without losing the cursor or the scrolling."""

    def __init__(self, parent: QObject, rows: int = 0, columns: int = 0) -> None:
        super().__init__(parent)
        self._rows, self._columns = rows, columns

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._columns

    @contextmanager
    def replacing(self, rows: int, columns: int, headings: bool = True) -> Iterator[None]:
        """Change the content inside this. Qt is never left asking for a cell that is not there."""
        if rows < self._rows:
            self.beginRemoveRows(_ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        if columns < self._columns:
            self.beginRemoveColumns(_ROOT, columns, self._columns - 1)
            self._columns = columns
            self.endRemoveColumns()
        yield
        if columns > self._columns:
            self.beginInsertColumns(_ROOT, self._columns, columns - 1)
            self._columns = columns
            self.endInsertColumns()
        if rows > self._rows:
            self.beginInsertRows(_ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        if rows and columns:
            if headings:
                self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)
                self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, rows - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))
