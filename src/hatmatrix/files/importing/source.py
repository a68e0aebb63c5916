"""A file as rows of cells, and the ranges that name parts of it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, islice
from typing import NamedTuple, TypeVar

from hatmatrix import limits
from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError, quoted
from hatmatrix.progress import checkpoint

MARGIN = 100
"""The most rows of titles above a table, or of notes below it."""

Row = Sequence[str]
_T = TypeVar("_T")


class CellRange(NamedTuple):
    """A rectangle of cells, counted from 0."""

    rows: range
    columns: range

    @classmethod
    def parse(cls, text: str) -> "CellRange":
        """From a spreadsheet's spelling: B3:D20, the columns B:D, or the rows 3:20."""
        corner = r"([A-Z]{1,4})?([1-9][0-9]{0,6})?"
        found = re.fullmatch(f"{corner}:{corner}", re.sub(r"[$\s]", "", text.upper()))
        if not found or not (found[1] or found[2]):
            raise UserError(f"A range is written like B3:D20, and not {quoted(text)}.")
        top, bottom = sorted((int(found[2] or 1), int(found[4] or 10**7)))
        left, right = sorted(map(column_number, (found[1] or "A", found[3] or "ZZZZ")))
        return cls(range(top - 1, bottom), range(left, right + 1))

    def moved(self, down: int, across: int) -> "CellRange":
        """What would fall above the first row, or left of the first column, is cut off."""
        pairs = zip(self, (down, across), strict=True)
        return CellRange(*(range(max(0, r.start + by), max(0, r.stop + by)) for r, by in pairs))

    def __str__(self) -> str:
        first = cell_name(self.rows.start, self.columns.start)
        return f"{first}:{cell_name(self.rows.stop - 1, self.columns.stop - 1)}"


@dataclass(eq=False, repr=False)
class Source:
    """Everything in a file, a sheet or a paste. Its indices count from the first of `rows`."""

    rows: Sequence[Row] = field(default_factory=list)
    origin: tuple[int, int] = (0, 0)
    """The row and the column of the sheet at which `rows` starts."""

    delimiter: str | None = None
    """None unless the rows were split from lines of text."""

    starts_quoted: bool = False
    """Whether its lines start with a quotation mark, as R's row names do."""

    comments: int = 0
    """How many of the first rows are comments."""

    is_text: bool = False
    """Whether an encoding applies."""

    texts: set[str] | None = None
    """The cells that a sheet holds as text. The meaning of its other numbers is not in doubt."""

    is_one_table: bool = False
    """Whether the format allows nothing but a header and rows of data."""

    is_bare_system: bool = False
    """Whether it is a matrix and a right-hand side, which is the last column."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[CellRange] = field(default_factory=list)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)
    """The cells that have a formula and no stored value."""

    value_labels: dict[int, Mapping[str, str]] = field(default_factory=dict)
    """For a column of codes, each code's label, in the order of the codes."""

    def name_of(self, cells: CellRange) -> str:
        return str(cells.moved(*self.origin))

    def range_named(self, text: str) -> CellRange:
        return CellRange.parse(text).moved(-self.origin[0], -self.origin[1])


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def column_number(letters: str) -> int:
    return sum((ord(c) - ord("A") + 1) * 26**k for k, c in enumerate(reversed(letters))) - 1


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def cell_at(row: Row, column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def filled_cells(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def collect(items: Iterable[_T], at_once: int = 1000) -> list[_T]:
    """`list(items)`, with a checkpoint now and then."""
    found: list[_T] = []
    items = iter(items)
    while chunk := list(islice(items, at_once)):
        found += chunk
        checkpoint()
    return found


def picked(items: Sequence[_T], is_wanted: Callable[[_T], object]) -> list[_T]:
    """The items that pass a test, with a checkpoint now and then, however few pass."""
    return list(compress(items, collect(map(is_wanted, items))))


def check_long_texts(characters: int) -> None:
    if characters > limits.LONG_TEXT:
        raise UserError(f"Its long texts can have at most {limits.LONG_TEXT:,} characters in all.")


def check_extent(rows: int, columns: int) -> None:
    """Refuse early what cannot fit, even without its titles, notes and row names."""
    # A few long rows may be variables written across the page.
    if rows <= limits.MODEL_COLUMNS and columns <= limits.ROWS + 1:
        return
    check_size(rows - 2 * MARGIN, columns - 3)
