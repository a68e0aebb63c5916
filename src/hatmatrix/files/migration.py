"""Brings a document of an older format up to date, with the results that it had."""

from dataclasses import replace

from hatmatrix.document import Document
from hatmatrix.syntax import NotANumber, is_blank, looks_numeric, read_number
from hatmatrix.syntax.column_types import CellFormat, ColumnType, find_format, sample_of


def from_version_1(document: Document) -> Document:
    """Version 1 knew only numbers and categories, so any other column is told which it was.

    There, 2024-05-17, TRUE and 2 kg were categories, and 9/15 and 2018/19 were arithmetic.
    """
    symbols = {name: read_number(text) for name, text in document.symbols.items()}

    def is_word(cell: str) -> bool:
        try:
            read_number(cell, symbols)
        except NotANumber:
            return not looks_numeric(cell)
        return False

    types = {}
    for j, name in enumerate(document.table.names):
        cells = document.table.column(j)
        if find_format(sample_of(cells)) != CellFormat():
            filled = {cell.strip() for cell in set(cells) if not is_blank(cell)}
            is_text = all(map(is_word, filled))
            types[name] = ColumnType.CATEGORY if is_text else ColumnType.NUMBER
    return replace(document, types=types)
