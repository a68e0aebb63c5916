"""What is asked of all the rows of a source at once, whether they are a list or packed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeGuard

from hatmatrix.files.importing.source import Row, collect
from hatmatrix.progress import paced
from hatmatrix.syntax.cells import PLAIN_DECIMAL

if TYPE_CHECKING:
    from hatmatrix.files.importing.packed_rows import PackedRows

Rows = Sequence[Row]


def row_lengths(rows: Rows) -> set[int]:
    return rows.lengths if _are_packed(rows) else set(map(len, rows))


def width_of(rows: Rows) -> int:
    return max(row_lengths(rows), default=0)


def rows_at(rows: Rows, places: Sequence[int]) -> Rows:
    """Those at places that are in order."""
    if isinstance(places, range):
        return rows[places.start : places.stop]
    return rows.at(places) if _are_packed(rows) else [rows[i] for i in places]


def column_of(rows: Rows, j: int) -> Sequence[str]:
    """A row that is too short has an empty cell."""
    return rows.column(j) if _are_packed(rows) else [row[j] if j < len(row) else "" for row in rows]


def columns_of(rows: Rows, width: int) -> list[Sequence[str]]:
    """The first `width` columns."""
    if _are_packed(rows):
        return list(map(rows.column, paced(range(width))))
    if min(row_lengths(rows), default=width) < width:
        rows = collect((*row, *[""] * (width - len(row))) for row in rows)
    columns: list[list[str]] = [[] for _ in range(width)]
    for start in paced(range(0, len(rows), 500)):
        for column, cells in zip(
            columns, zip(*rows[start : start + 500], strict=False), strict=False
        ):
            column += cells
    return list(columns)


def without_numbers(rows: Rows, columns: Sequence[int]) -> Sequence[int]:
    """The places of the rows worth a closer look.

    In one of `columns`, every other row has a number, or a cell that starts with a digit.
    """
    if _are_packed(rows):
        return rows.without_numbers(columns)
    found: Sequence[int] = range(len(rows))
    is_number = PLAIN_DECIMAL.fullmatch
    for j in columns:
        found = [i for i in found if len(rows[i]) <= j or not rows[i][j][:1].isdigit()]
        found = [i for i in found if len(rows[i]) <= j or not is_number(rows[i][j])]
    return found


def _are_packed(rows: Rows) -> "TypeGuard[PackedRows]":
    """This does not load numpy."""
    return not isinstance(rows, list)
