"""The edits that state what type a column has."""

from dataclasses import replace

from hatmatrix.document.document import Document
from hatmatrix.progress import paced
from hatmatrix.syntax.column_types import ColumnType
from hatmatrix.syntax.dates import DateOrder, date_meanings, write_date


def set_type(document: Document, name: str, stated: ColumnType | None) -> Document:
    """None leaves it to the cells."""
    others = {key: found for key, found in document.types.items() if key != name}
    return replace(document, types={**others, name: stated} if stated else others)


def set_date_order(document: Document, name: str, order: DateOrder) -> Document:
    """Dates are rewritten with the year first, so that no later edit can change their meaning."""
    column = document.table.names.index(name)
    cells = document.table.column(column)
    meanings = {cell: date_meanings(cell.strip()) for cell in paced(list(set(cells)))}
    new = {cell: write_date(days[order]) for cell, days in meanings.items() if order in days}
    table = document.table.write(0, column, [new.get(cell, cell) for cell in cells])
    return set_type(replace(document, table=table), name, ColumnType.DATE)
