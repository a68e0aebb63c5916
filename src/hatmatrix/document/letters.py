"""Making symbols of the letters in a cell or a formula, which happens only when the user asks."""

from collections.abc import Mapping
from dataclasses import replace

from hatmatrix.document.document import Document
from hatmatrix.errors import TextError
from hatmatrix.syntax import NotANumber, names_in, parse_formula, read_formula, read_number
from hatmatrix.syntax.lettered import LETTER, is_algebra, letters_in

_MOST_ROWS = 50


def offered(document: Document, row: int, name: str) -> dict[str, str]:
    """The symbols that would make this cell a number, with starting values.

    In a column such as y1, y2, … or c, a+c, 3*a+c, that is those of the whole column.
    """
    table, column = document.table, document.table.names.index(name)
    text = table.cell(row, column).strip()
    cells = [table.cell(k, column).strip() for k in range(min(table.row_count, _MOST_ROWS))]
    found = dict.fromkeys(letters_in(text), row)
    numbered = LETTER.fullmatch(text)
    whole_column = is_algebra({text, *cells} - {""})
    for other, cell in enumerate(cells):
        match = LETTER.fullmatch(cell)
        alike = numbered and match and numbered[2] and match[2] and match[1] == numbered[1]
        if whole_column or alike:
            found = dict.fromkeys(letters_in(cell), other) | found
    # A zigzag keeps a column of symbols from starting as a perfect fit.
    values = {
        letter: str(at + 1 + (2 * (at % 2) + k % 2 if len(found) > 1 else 0))
        for k, (letter, at) in enumerate(sorted(found.items(), key=lambda item: item[::-1]))
        if letter not in document.symbols
    }
    known = {letter: read_number(value) for letter, value in {**document.symbols, **values}.items()}
    try:
        read_number(text, known)
    except NotANumber:
        return {}
    return values


def offered_in_formula(document: Document, text: str) -> dict[str, str]:
    """The symbols that would make a formula such as y ~ I(a*x + c) readable, with values."""
    taken = {name.casefold() for name in document.table.names}
    try:
        names = [name for side in parse_formula(text) for name in names_in(side)]
        letters = dict.fromkeys(letter for name in names for letter in letters_in(name))
        new = [one for one in letters if one.casefold() not in taken]
        symbols = read_formula(text, document.table.names, (*document.symbols, *new)).symbols
    except TextError:
        return {}
    return {name: str(k + 2) for k, name in enumerate(symbols) if name not in document.symbols}


def add_symbols(document: Document, symbols: Mapping[str, str], formula: str = "") -> Document:
    """With `formula`, that becomes the model in the same step."""
    document = replace(document, symbols={**document.symbols, **symbols})
    document.read(formula or document.formula)
    return replace(document, formula=formula or document.formula)
