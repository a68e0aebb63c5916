"""Turning the letters in a cell into symbols, which happens only when the user asks."""

import re
from dataclasses import replace

from hatmatrix.document.document import Document
from hatmatrix.syntax import NotANumber, read_number

_LETTER = re.compile(r"(?<![\w.])([^\W\d_])_?([0-9₀-₉]*)(?![\w(])")
_MOST_ROWS = 50


def offered(document: Document, row: int, name: str) -> dict[str, str]:
    """The symbols that would make this cell a number, with starting values.

    For one of y1, y2, …, that is all of them in its column.
    """
    table, column = document.table, document.table.names.index(name)
    text = table.cell(row, column)
    found = {match[0]: row for match in _LETTER.finditer(text) if match[0] != "π"}
    if numbered := _LETTER.fullmatch(text.strip()):
        for other in range(min(table.row_count, _MOST_ROWS)) if numbered[2] else ():
            match = _LETTER.fullmatch(table.cell(other, column).strip())
            if match and match[2] and match[1] == numbered[1]:
                found.setdefault(match[0], other)
    # A zigzag keeps a column of symbols from starting as a perfect fit.
    values = {
        letter: str(at + 1 + (2 * (at % 2) + k % 2 if len(found) > 1 else 0))
        for k, (letter, at) in enumerate(sorted(found.items(), key=lambda item: item[1]))
        if letter not in document.symbols
    }
    known = {letter: read_number(value) for letter, value in {**document.symbols, **values}.items()}
    try:
        read_number(text, known)
    except NotANumber:
        return {}
    return values


def make_symbols(document: Document, row: int, name: str) -> Document:
    return replace(document, symbols={**document.symbols, **offered(document, row, name)})
