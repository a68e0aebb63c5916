"""The two tables of the review: the source with the chosen cells marked, and the result."""

from bisect import bisect_left
from collections.abc import Sequence

from qtpy.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from qtpy.QtGui import QColor, QFont, QKeyEvent, QMouseEvent
from qtpy.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from hatmatrix.files.attempts import Preview
from hatmatrix.files.importing.context import Selection
from hatmatrix.files.importing.rows import width_of
from hatmatrix.files.importing.source import MARGIN, CellRange, Source, cell_at, column_letters
from hatmatrix.ui.core.text import tooltip
from hatmatrix.ui.core.theme import Theme, faded

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_LONGEST_TEXT = 200
_MOST_FITTED = 30


class SourceModel(QAbstractTableModel):
    """Taken cells are shaded, the header is bold, and what was left out is faint and in italics."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme = theme
        self.source = Source()
        self._selection = Selection(None, (), ())
        self._width = 0

    def show(self, source: Source, selection: Selection | None) -> None:
        width = width_of(source.rows)
        is_resized = (len(source.rows), width) != (len(self.source.rows), self._width)
        if is_resized:
            self.beginResetModel()
        self.source, self._width = source, width
        self._selection = selection or Selection(None, (), ())
        if is_resized:
            self.endResetModel()
        elif width:
            self.dataChanged.emit(self.index(0, 0), self.index(len(source.rows) - 1, width - 1))

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.source.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._width

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        row, selection = index.row(), self._selection
        is_header = row == selection.header
        is_taken = _has(selection.columns, index.column()) and (
            is_header or _has(selection.rows, row)
        )
        text = cell_at(self.source.rows[row], index.column())[:_LONGEST_TEXT]
        match role:
            case _Role.DisplayRole:
                return text
            case _Role.ToolTipRole:
                return tooltip(text) if len(text) > 12 else None
            case _Role.AccessibleDescriptionRole:
                return ("Header" if is_header else "Data") if is_taken else "Left out"
            case _Role.BackgroundRole if is_taken:
                return faded(self._theme.X, 0.3 if is_header else 0.14)
            case _Role.ForegroundRole:
                return QColor(self._theme.ink if is_taken else self._theme.muted)
            case _Role.FontRole:
                font = QFont()
                font.setBold(is_taken and is_header)
                font.setItalic(not is_taken)
                return font
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        if role != _Role.DisplayRole:
            return None
        source = self.source
        if orientation == Qt.Orientation.Horizontal:
            name, hidden = column_letters(section + source.origin[1]), source.hidden_columns
        else:
            name, hidden = str(section + source.origin[0] + 1), source.hidden_rows
        return f"{name} (hidden)" if section in hidden else name


class ResultModel(QAbstractTableModel):
    """The table as it would open, with each column's type under its name."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._preview: Preview | None = None

    def show(self, preview: Preview) -> None:
        self.beginResetModel()
        self._preview = preview
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        table = self._preview and self._preview.table
        return table.row_count if table and not parent.isValid() else 0

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self._preview.types) if self._preview and not parent.isValid() else 0

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        table = self._preview and self._preview.table
        if table and role == _Role.DisplayRole:
            return table.cell(index.row(), index.column())[:_LONGEST_TEXT]
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        preview = self._preview
        if role != _Role.DisplayRole or not preview or not preview.table:
            return None
        if orientation == Qt.Orientation.Vertical:
            return f"{section + 1}{'' if preview.table.is_on(section) else ' (off)'}"
        part = ", response" if section == preview.response else ""
        return f"{preview.table.names[section][:40]}\n{preview.types[section]}{part}"


class CellsView(QTableView):
    """A compact table that cannot be edited."""

    def __init__(self, name: str, model: QAbstractTableModel, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setModel(model)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(30)
        rows = self.verticalHeader()
        rows.setHighlightSections(False)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setMinimumSectionSize(0)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 5)

    def fit_columns(self) -> None:
        """As wide as their first cells, within bounds, so that many columns are in sight."""
        letter = self.fontMetrics().averageCharWidth()
        for j in range(min(self.model().columnCount(), _MOST_FITTED)):
            wanted = max(self.sizeHintForColumn(j), self.horizontalHeader().sectionSizeHint(j))
            self.setColumnWidth(j, min(max(wanted + letter, 8 * letter), 24 * letter))


class SourceView(CellsView):
    """Dragging over cells, or selecting them with Shift and the arrows, chooses the range."""

    chosen = Signal(str)

    def __init__(self, model: SourceModel, parent: QWidget) -> None:
        super().__init__("The source", model, parent)
        self._model = model
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)

    def reveal(self, selection: Selection | None) -> None:
        """Scroll to the table if it starts out of sight, and let lines of prose run across."""
        self.clearSpans()
        rows, width = self._model.source.rows, self._model.columnCount()
        for i, row in enumerate(rows[: 2 * MARGIN]) if width > 1 else ():
            is_taken = selection and (i == selection.header or _has(selection.rows, i))
            if row and len(row[0]) > 15 and not any(row[1:]) and not is_taken:
                self.setSpan(i, 0, 1, width)
        if bounds := selection and selection.bounds:
            top = self._model.index(bounds.rows.start, bounds.columns.start)
            if not self.selectionModel().hasSelection():
                self.selectionModel().setCurrentIndex(
                    top, QItemSelectionModel.SelectionFlag.NoUpdate
                )
            if not self.viewport().rect().intersects(self.visualRect(top)):
                self.scrollTo(top, QAbstractItemView.ScrollHint.PositionAtCenter)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._take_selection()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        super().keyReleaseEvent(event)
        if event.key() == Qt.Key.Key_Shift:
            self._take_selection()

    def _take_selection(self) -> None:
        selection = self.selectionModel().selection()
        if selection.isEmpty() or (part := selection.first()).height() < 2:
            return
        cells = CellRange(
            range(part.top(), part.bottom() + 1), range(part.left(), part.right() + 1)
        )
        self.clearSelection()
        self.chosen.emit(self._model.source.name_of(cells))


def _has(ordered: Sequence[int], item: int) -> bool:
    place = bisect_left(ordered, item)
    return place < len(ordered) and ordered[place] == item
