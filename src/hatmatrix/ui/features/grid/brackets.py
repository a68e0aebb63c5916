"""A and b between brackets: how they are drawn, and how the cursor moves through them."""

from collections.abc import Iterator
from typing import NamedTuple

from qtpy.QtCore import QPointF, QRect, QRectF
from qtpy.QtGui import QPainter, QPen, QPolygonF
from qtpy.QtWidgets import QHeaderView

from hatmatrix.ui.core.theme import Theme, faded
from hatmatrix.ui.features.grid.fields import Field, FieldKind
from hatmatrix.ui.features.grid.sheet import Sheet

INSET = 7
"""Pixels on each side of an entry, in which a bracket may stand."""

Cursor = tuple[int, int]
"""A row and a column of the grid."""


class Bracketing(NamedTuple):
    """One matrix or vector, and the pixels that it takes across the grid."""

    field: Field
    left: int
    right: int


def spans(sheet: Sheet, header: QHeaderView) -> Iterator[Bracketing]:
    width = len(sheet.typed) - 1
    for first, last in [(0, width - 1), *((k, k) for k in range(width + 1, len(sheet.fields)))]:
        right = header.sectionViewportPosition(last) + header.sectionSize(last)
        yield Bracketing(sheet.fields[first], header.sectionViewportPosition(first), right)


def paint_brackets(
    painter: QPainter, span: Bracketing, top: int, bottom: int, theme: Theme
) -> None:
    painter.setPen(QPen(faded(theme.ink), 1.3 * theme.weight))
    for x, serif in ((span.left + 3.5, 5), (span.right - 3.5, -5)):
        corners = (x + serif, top + 1), (x, top + 1), (x, bottom - 1), (x + serif, bottom - 1)
        painter.drawPolyline(QPolygonF([QPointF(*corner) for corner in corners]))


def paint_box(painter: QPainter, rect: QRect, theme: Theme, is_current: bool) -> None:
    """Around an entry that can be typed."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(faded(theme.X), 2) if is_current else QPen(faded(theme.rule), 1))
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
    painter.restore()


def after_tab(sheet: Sheet, cursor: Cursor, back: bool) -> Cursor | None:
    """A row by row, and then b, as a book prints them. None at either end."""
    *of_a, b = sheet.typed
    rows = range(sheet.table.row_count)
    order = [*((row, k) for row in rows for k in of_a), *((row, b) for row in rows)]
    if cursor not in order:
        is_beside_a = sheet.fields[cursor[1]].kind is FieldKind.NEW_COLUMN
        return (cursor[0], of_a[-1] if back else b) if is_beside_a else first_blank(sheet)
    at = order.index(cursor) + (-1 if back else 1)
    return order[at] if 0 <= at < len(order) else None


def after_enter(sheet: Sheet, cursor: Cursor) -> Cursor:
    """`cursor` is where a spreadsheet would go. Only under A's first column is that a new row."""
    row, column = cursor
    rows = sheet.table.row_count
    if row > rows or (row == rows and column != 0):
        return first_blank(sheet) or (rows - 1, column)
    return cursor


def first_blank(sheet: Sheet) -> Cursor | None:
    columns = ((sheet.table.column(j), k) for j, k in zip(sheet.order, sheet.typed, strict=True))
    return next(((cells.index(""), k) for cells, k in columns if "" in cells), None)
