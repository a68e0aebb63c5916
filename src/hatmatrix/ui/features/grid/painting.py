"""Paints the grid's cells in one pass. A delegate's call for each cell took twice as long."""

from collections.abc import Iterable, Iterator
from typing import cast

from qtpy.QtCore import QItemSelectionRange, QRect, Qt
from qtpy.QtGui import QPainter, QPen, QRegion
from qtpy.QtWidgets import QTableView

from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.view import View
from hatmatrix.ui.features.grid import brackets
from hatmatrix.ui.features.grid.fields import FieldKind
from hatmatrix.ui.features.grid.sheet import Sheet
from hatmatrix.ui.widgets.sections import in_view, sections

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_FAR = 100_000


def entry_rect(sheet: Sheet, cell: QRect) -> QRect:
    """The part of a cell that holds its entry."""
    return cell.adjusted(brackets.INSET, 3, -brackets.INSET, -3) if sheet.in_brackets else cell


def changed_areas(grid: QTableView, before: Sheet, sheet: Sheet) -> Iterator[QRect]:
    """Where two sheets with the same rows and columns look different."""
    viewport = grid.viewport()
    rows = in_view(grid.verticalHeader(), viewport.height())
    for column in in_view(grid.horizontalHeader(), viewport.width()):
        pairs = zip(rows, before.cells(rows, column), sheet.cells(rows, column), strict=True)
        if changed := [row for row, old, new in pairs if old.look != new.look]:
            top, last = map(grid.rowViewportPosition, (changed[0], changed[-1]))
            height = last + grid.rowHeight(changed[-1]) - top
            yield QRect(grid.columnViewportPosition(column), top, grid.columnWidth(column), height)


class CellPainter:
    """One painting of the cells that are in view."""

    def __init__(self, grid: QTableView, sheet: Sheet, view: View, painter: QPainter) -> None:
        self._grid, self._sheet, self._view, self._painter = grid, sheet, view, painter
        self._theme, self._metrics = view.theme, grid.fontMetrics()
        self._rows = dict(sections(grid.verticalHeader(), grid.viewport().height()))
        self._columns = dict(sections(grid.horizontalHeader(), grid.viewport().width()))

    def paint(self, region: QRegion) -> None:
        """Only the texts that reach into `region` are written."""
        sheet, theme, painter = self._sheet, self._theme, self._painter
        painter.fillRect(self._grid.viewport().rect(), faded(theme.paper))
        if not (self._rows and self._columns):
            return
        if not sheet.in_brackets:
            self._paint_table()
        if self._view.selected in self._rows:
            used = [k for k in self._columns if sheet.fields[k].kind is not FieldKind.NEW_COLUMN]
            for column in used:
                place = self._entry(self._view.selected, column)
                painter.fillRect(place, faded(theme.paper))
                painter.fillRect(place, faded(theme.selection, 0.7))
        for area in cast(Iterable[QItemSelectionRange], self._grid.selectionModel().selection()):
            for row in (row for row in self._rows if area.top() <= row <= area.bottom()):
                for column in (k for k in self._columns if area.left() <= k <= area.right()):
                    painter.fillRect(self._entry(row, column), faded(theme.X, 0.14))
        for column, (left, width) in self._columns.items():
            if not (part := region.intersected(QRect(left, 0, width, _FAR))).isEmpty():
                self._paint_texts(column, part.boundingRect())
        current = self._grid.currentIndex()
        cursor = (current.row(), current.column()) if self._grid.hasFocus() else None
        if sheet.in_brackets:
            self._paint_matrices(cursor)
        elif cursor and cursor[0] in self._rows and cursor[1] in self._columns:
            painter.setPen(QPen(faded(theme.X), 2))
            painter.drawRect(self._entry(*cursor).adjusted(1, 1, -1, -1))

    def _entry(self, row: int, column: int) -> QRect:
        (top, height), (left, width) = self._rows[row], self._columns[column]
        line = 0 if self._sheet.in_brackets else 1
        return entry_rect(self._sheet, QRect(left, top, width - line, height - line))

    def _paint_table(self) -> None:
        """The rules, and a shade behind what is worked out."""
        fill, rule = self._painter.fillRect, faded(self._theme.rule)
        right, bottom = (sum(max(s.values())) for s in (self._columns, self._rows))
        end = self._rows.get(self._sheet.table.row_count, (bottom, 0))[0]
        for column, (left, width) in self._columns.items():
            if not self._sheet.fields[column].takes_typing:
                fill(left, 0, width, end, faded(self._theme.panel))
            fill(left + width - 1, 0, 1, bottom, rule)
        for top, height in self._rows.values():
            fill(0, top + height - 1, right, 1, rule)

    def _paint_texts(self, column: int, part: QRect) -> None:
        sheet, theme, painter, metrics = self._sheet, self._theme, self._painter, self._metrics
        usual, pen = theme.hues[sheet.fields[column].colour], ""
        box = self._entry(first := min(self._rows), column).adjusted(3, 0, -5, 0)
        room, right = box.width(), box.right() + 1
        drop = box.top() - self._rows[first][0] + (box.height() - metrics.height()) // 2
        baseline = drop + metrics.ascent()
        start, end = part.top(), part.bottom()
        cells = sheet.cells(range(first, first + len(self._rows)), column)
        for (row, (top, height)), cell in zip(self._rows.items(), cells, strict=True):
            if not (cell.text and start - height < top <= end):
                continue
            if cell.problem:
                painter.fillRect(self._entry(row, column), faded(theme.error, 0.16))
            dim = cell.left_out or not (cell.content or cell.text == "?")
            colour = theme.error if cell.problem else theme.muted if dim else usual
            if colour != pen:
                painter.setPen(faded(pen := colour))
            text = cell.shown[:200].replace("\n", " ")
            if (width := metrics.horizontalAdvance(text)) > room:
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
                width = metrics.horizontalAdvance(text)
            painter.drawText(right - width, top + baseline, text)
            if cell.left_out and not sheet.table.is_on(row):
                y = self._entry(row, column).center().y() + 1
                painter.drawLine(right - width - 3, y, right + 1, y)

    def _paint_matrices(self, cursor: tuple[int, int] | None) -> None:
        sheet, theme, painter, grid = self._sheet, self._theme, self._painter, self._grid
        for row in self._rows:
            for column in self._columns:
                field, place = sheet.fields[column], self._entry(row, column)
                is_inside = row < sheet.table.row_count and field.kind is not FieldKind.NEW_COLUMN
                if (row, column) == cursor or (is_inside and field.takes_typing):
                    brackets.paint_box(painter, place, theme, (row, column) == cursor)
                elif field.takes_typing and 0 in (row, column):
                    painter.setPen(faded(theme.muted, 0.6))
                    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, "+")
        top, bottom = map(grid.rowViewportPosition, (0, sheet.table.row_count))
        for span in brackets.spans(sheet, grid.horizontalHeader()):
            brackets.paint_brackets(painter, span, top, bottom, theme)
