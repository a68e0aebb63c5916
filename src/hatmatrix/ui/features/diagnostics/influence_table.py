"""The table of measures: sorted by a click on a heading, and tied to the one selection."""

from qtpy.QtCore import QModelIndex, QRect, QSize, Qt, Signal
from qtpy.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPen
from qtpy.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QTableView,
    QWidget,
)

from hatmatrix.plotdata.influence_arrays import Measures
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.diagnostics.influence_model import FLAG, InfluenceModel, Sorting
from hatmatrix.ui.widgets.copying import copy_cells
from hatmatrix.ui.widgets.sections import sections

_CENTRE = Qt.AlignmentFlag.AlignCenter
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_PADDING = 10


class InfluenceTable(QTableView):
    """A row for each observation, and a column for each measure."""

    column_chosen = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("influence_table")
        self.setAccessibleName("Leverage and influence")
        self.workspace = workspace
        self.figures = InfluenceModel(workspace, self)
        self.chosen = 0
        """The column whose measure is explained."""
        self._followed: tuple[object, ...] = ()
        workspace.opened.connect(self._start_again)
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(_Header(Qt.Orientation.Vertical, self))
        self.setModel(self.figures)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setToolTip("Click to sort, or press Space in the column")
        self.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.verticalHeader().sectionPressed.connect(self._select_row)
        self.pressed.connect(self._choose)
        for bar in self.verticalScrollBar(), self.horizontalScrollBar():
            bar.valueChanged.connect(self._widen)
            bar.rangeChanged.connect(self._widen)

    def follow(self, measures: Measures) -> None:
        model, position = self.figures, self.workspace.position
        bars = [
            (bar, bar.value()) for bar in (self.horizontalScrollBar(), self.verticalScrollBar())
        ]
        model.follow(measures)
        self.chosen = min(self.chosen, len(model.headings) - 1)
        layout = model.headings, model.rowCount(), self.font()
        if layout != self._followed[:3]:
            self._measure_out()
            for bar, place in bars:
                bar.setValue(place)
        row = -1 if position is None else model.row_of(position)
        if (*layout, position, row, self.chosen) != self._followed:
            self._followed = *layout, position, row, self.chosen
            across = self.horizontalScrollBar().value()
            self.setCurrentIndex(model.index(row, self.chosen))
            self.horizontalScrollBar().setValue(across)
        self._widen()
        for part in self, self.horizontalHeader(), self.verticalHeader():
            part.viewport().update()

    def _start_again(self) -> None:
        self.figures.sorting, self.chosen, self._followed = None, 0, ()
        for bar in self.horizontalScrollBar(), self.verticalScrollBar():
            bar.setValue(0)

    def sort_by(self, column: int) -> None:
        """Largest first, then smallest first, then back to the order of the rows."""
        model, measure = self.figures, self.figures.headings[column].measure
        down, up = Sorting(measure, descending=True), Sorting(measure, descending=False)
        model.sorting = up if model.sorting == down else None if model.sorting == up else down
        self.chosen = column
        self.column_chosen.emit()
        self.scrollToTop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.key() == Qt.Key.Key_Space:
            self.sort_by(self.chosen)
        elif event.key() == Qt.Key.Key_Escape:
            self.workspace.set_view(selected=None)
        elif event.matches(QKeySequence.StandardKey.Copy) and before.isValid():
            copy_cells([[self.figures.whole(before.row(), before.column())]])
        else:
            super().keyPressEvent(event)
            if self.currentIndex() != before:
                self._choose(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one pass. A delegate's call for each cell took four times as long."""
        model, theme, position = self.figures, self.workspace.theme, self.workspace.position
        rows = dict(sections(self.verticalHeader(), self.viewport().height()))
        columns = dict(sections(self.horizontalHeader(), self.viewport().width()))
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), faded(theme.paper))
            if not (rows and columns):
                return
            right, bottom = (sum(max(each.values())) for each in (columns, rows))
            for row, (top, height) in rows.items():
                if model.position(row) == position:
                    painter.fillRect(0, top, right, height, faded(theme.selection))
                painter.fillRect(0, top + height - 1, right, 1, faded(theme.rule))
            for column, (left, width) in columns.items():
                painter.fillRect(left + width - 1, 0, 1, bottom, faded(theme.rule))
                for row, (top, height) in rows.items():
                    text = model.text(row, column)
                    usual = theme.muted if text == "undefined" else theme.ink
                    painter.setPen(faded(theme.error if FLAG in text else usual))
                    painter.drawText(left, top, width - 5, height - 1, _RIGHT, text)
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setPen(QPen(faded(theme.X), 2))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(1, 1, -1, -1))

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would work out every row in looking for a match."""

    def _choose(self, index: QModelIndex) -> None:
        self.chosen = index.column()
        self._select_row(index.row())
        self.column_chosen.emit()

    def _select_row(self, row: int) -> None:
        self.workspace.select_position(self.figures.position(row))

    def _measure_out(self) -> None:
        metrics = self.fontMetrics()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 6)
        for column, heading in enumerate(self.figures.headings):
            lines = heading.definition.title, f"{heading.below[:16]} ▼"
            self.setColumnWidth(column, max(map(metrics.horizontalAdvance, lines)) + _PADDING)
        self.updateGeometries()

    def _widen(self) -> None:
        """Columns grow to fit the cells in view. They do not shrink, so an edit moves little."""
        model, advance = self.figures, self.fontMetrics().horizontalAdvance
        top, column = self.rowAt(0), self.columnAt(0)
        if min(top, column) < 0 or top >= model.rowCount():
            return
        count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 1
        rows = range(top, min(top + count, model.rowCount()))
        while column < model.columnCount() and self.columnViewportPosition(column) < self.width():
            needed = max(advance(model.text(row, column)) for row in rows) + _PADDING
            if needed > self.columnWidth(column):
                self.setColumnWidth(column, needed)
            column += 1


class _Header(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, table: InfluenceTable) -> None:
        super().__init__(orientation, table)
        self._table = table
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        metrics, rows = self.fontMetrics(), self._table.workspace.document.table.row_count
        width = metrics.horizontalAdvance("0" * max(2, len(str(rows)))) + _PADDING
        return QSize(width, 2 * metrics.height() + 6)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        table, model = self._table, self._table.figures
        theme, across = table.workspace.theme, self.orientation() == Qt.Orientation.Horizontal
        selected = not across and model.position(section) == table.workspace.position
        painter.fillRect(rect, QColor(theme.rule))
        inside = rect.adjusted(0, 0, -1, -1)
        painter.fillRect(inside, QColor(theme.selection if selected else theme.panel))
        painter.setFont(self.font())
        painter.setPen(QColor(theme.ink if across else theme.muted))
        if not across:
            painter.drawText(inside, _CENTRE, model.headerData(section, self.orientation()))
            return
        heading, sorting = model.headings[section], model.sorting
        below = " ".join(heading.below.split())
        if sorting and sorting.measure == heading.measure:
            below += " ▼" if sorting.descending else " ▲"
        below = self.fontMetrics().elidedText(below, Qt.TextElideMode.ElideMiddle, inside.width())
        painter.drawText(inside, _CENTRE, f"{heading.definition.title}\n{below}".strip())
        if section == table.chosen:
            painter.fillRect(rect.adjusted(0, rect.height() - 3, -1, 0), QColor(theme.X))
