"""Edits that write many cells at once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hatmatrix.document import edits
from hatmatrix.document.default_model import default_formula
from hatmatrix.document.document import Document
from hatmatrix.document.stated_types import set_type
from hatmatrix.document.table import Table, check_size
from hatmatrix.syntax import Formula, Name
from hatmatrix.syntax.column_types import ColumnType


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
    types: Mapping[int, ColumnType] | None = None,
) -> Document:
    """Write a rectangle of cells, growing the table to hold it. The intercept stays as it is.

    A whole table with a header, pasted at the first cell, takes the place of the old one: rows
    left over from other data would silently join the fit. `types` goes by place in `columns`.
    """
    table, types = document.table, types or {}
    check_size(top + max(map(len, columns)), left + len(columns))
    if (top, left) == (0, 0) and len(columns) > 1:
        if names:
            new = Table.of(dict(zip(names, columns, strict=True)))
            return _replaced(document, new, {names[k]: stated for k, stated in types.items()})
        empty = not any(any(cells) for block in table.blocks for cells in block.columns)
        if empty and len(columns) > len(table.names):
            wider = edits.blank(0, len(columns) - 1, document.model.intercept)
            document = replace(document, table=wider.table, formula=wider.formula, weights="")
    covered = table.names[left : left + len(columns)]
    order: Sequence[int] = range(len(columns))
    if names and sorted(names) == sorted(covered):
        # More rows of the same variables go under their own names, in whatever order they come.
        order = [names.index(name) for name in covered]
    for j, k in enumerate(order, left):
        if j == len(document.table.names):
            document = edits.insert_column(document, j)
        document = replace(document, table=document.table.write(top, j, columns[k]))
        if names and names[k] not in document.table.names:
            document = edits.rename_column(document, j, names[k])
        if k in types and top == 0:
            document = set_type(document, document.table.names[j], types[k])
    return document


def paste_system(
    document: Document, columns: Sequence[Sequence[str]], names: Sequence[str]
) -> Document:
    """A and b, with b last, take the table's place wherever the cursor is. No ones are added."""
    table = Table.of(dict(zip(names, columns, strict=True)))
    model = Formula(Name(names[-1]), tuple((Name(name),) for name in names[:-1]), intercept=False)
    new = Document(table, str(model), symbols=document.symbols, notation=document.notation)
    return replace(new, calculator=document.calculator, proofs=document.proofs)


def _replaced(document: Document, table: Table, types: dict[str, ColumnType]) -> Document:
    if table.names == document.table.names:
        return replace(document, table=table, title="", note="", types={**document.types, **types})
    new = Document(table, default_formula(table, types), notation=document.notation, types=types)
    new = replace(new, calculator=document.calculator, proofs=document.proofs)
    return edits.switch_intercept(new, document.model.intercept)
