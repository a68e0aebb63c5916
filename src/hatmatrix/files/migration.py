"""Brings a document of an older format up to date, with the results that it had."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hatmatrix.document import Document
from hatmatrix.errors import TextError
from hatmatrix.lazy import regex
from hatmatrix.syntax import (
    Call,
    NotANumber,
    Value,
    is_blank,
    looks_numeric,
    names_in,
    read_formula,
    read_number,
    read_numbers,
)
from hatmatrix.syntax.cells import MIXED_NUMBER
from hatmatrix.syntax.column_types import CellFormat, ColumnType, find_format, sample_of
from hatmatrix.syntax.lettered import is_algebra
from hatmatrix.syntax.tree import Function
from hatmatrix.syntax.units import split_unit

_NEW_SIGN = regex(r"[¼½¾⅐-⅞√⁰¹²³⁴-⁹]|(?i:log(?:10|2|1p) *\(|log *\(.*,)")
"""In version 1, ½, √2, 3² and log(8, 2) were words."""

_NEW_SPELLING = regex(rf"{_NEW_SIGN.pattern}|{MIXED_NUMBER}")


def from_version_1(document: Document) -> Document:
    """Version 1 knew only numbers and categories, so any other column is told which it was.

    There, 2024-05-17, TRUE and 2 kg were categories, and 9/15 and 2018/19 were arithmetic.
    """
    symbols = {name: read_number(text) for name, text in document.symbols.items()}
    types = {}
    for j, name in enumerate(document.table.names):
        cells = document.table.column(j)
        sample = sample_of(cells)
        filled = {cell.strip() for cell in set(cells) if not is_blank(cell)}
        is_read_anew = find_format(sample) != CellFormat() or any(map(_NEW_SPELLING.search, filled))
        if is_read_anew or _was_categories(set(sample), symbols):
            is_text = all(_was_word(cell, symbols) for cell in filled)
            types[name] = ColumnType.CATEGORY if is_text else ColumnType.NUMBER
    document = replace(document, types=types, formula=_formula(document))
    return replace(document, table=document.table.switch_rows(_refused_rows(document), on=False))


def _was_word(cell: str, symbols: Mapping[str, Value]) -> bool:
    if _NEW_SIGN.search(cell):
        return True
    try:
        read_number(cell, symbols)
    except NotANumber:
        return not looks_numeric(cell)
    return False


def _refused_rows(document: Document) -> Iterator[int]:
    """Version 1 left out a row with 1 1/2 or 4 kg among numbers, so that is switched off."""
    model, table = document.model, document.table
    is_factor = (
        node
        for node in model.variables
        if isinstance(node, Call) and node.function is Function.FACTOR
    )
    numeric = {model.response, *model.variables}.difference(is_factor)
    for name in {name for node in numeric for name in names_in(node)}:
        if document.types.get(name) is ColumnType.NUMBER:
            cells = table.column(table.names.index(name))
            new = {c for c in set(cells) if _NEW_SPELLING.search(c) or split_unit(c.strip())}
            # A column with no other number gave no fit, so it has no results to keep.
            if not all(cell in new or is_blank(cell) for cell in cells):
                yield from (row for row, cell in enumerate(cells) if cell in new)


def _was_categories(words: set[str], symbols: Mapping[str, Value]) -> bool:
    """Whether it is like c, a+c, 3*a+c, with no letter made a symbol."""
    return len(words) > 1 and is_algebra(words) and not read_numbers(list(words), symbols).count


def _formula(document: Document) -> str:
    """Version 1 took 1*x and y ~ y*g, which are now refused. Their terms are written out."""
    try:
        document.read(document.formula)
    except TextError:
        return str(read_formula(document.formula, document.table.names, lenient=True))
    return document.formula
