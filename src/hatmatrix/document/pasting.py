"""Edits that write many cells at once."""

from collections.abc import Sequence
from dataclasses import replace

from hatmatrix.document import edits
from hatmatrix.document.default_model import default_formula
from hatmatrix.document.document import Document
from hatmatrix.document.table import Table, check_size


def fill(document: Document, rows: range, columns: Sequence[int], text: str) -> Document:
    table = document.table
    for column in columns:
        table = table.write(rows.start, column, [text] * len(rows))
    return replace(document, table=table)


def paste(
    document: Document,
    top: int,
    left: int,
    columns: Sequence[Sequence[str]],
    names: Sequence[str] | None = None,
) -> Document:
    """Write a rectangle of cells, growing the table to hold it.

    A whole table with a header, pasted at the first cell, takes the place of the old one: rows
    left over from other data would silently join the fit.
    """
    table = document.table
    check_size(top + max(map(len, columns)), left + len(columns))
    if (top, left) == (0, 0) and len(columns) > 1:
        if names:
            return _replaced(document, Table.of(dict(zip(names, columns, strict=True))))
        empty = not any(any(cells) for block in table.blocks for cells in block.columns)
        if empty and len(columns) > len(table.names):
            wider = edits.blank(0, len(columns) - 1, document.model.intercept)
            document = replace(document, table=wider.table, formula=wider.formula)
    covered = table.names[left : left + len(columns)]
    if names and sorted(names) == sorted(covered):
        # More rows of the same variables go under their own names, in whatever order they come.
        columns = [columns[names.index(name)] for name in covered]
    for j, cells in enumerate(columns, left):
        if j == len(document.table.names):
            document = edits.insert_column(document, j)
        document = replace(document, table=document.table.write(top, j, cells))
        if names and names[j - left] not in document.table.names:
            document = edits.rename_column(document, j, names[j - left])
    return document


def _replaced(document: Document, table: Table) -> Document:
    if table.names == document.table.names:
        return replace(document, table=table, title="", note="")
    return Document(table, default_formula(table), notation=document.notation)
