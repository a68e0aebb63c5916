"""Long columns of cells that are kept in arrays, and make their texts only when asked.

They read as any other cells do. This module does not load numpy, and nor do short columns.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain, compress, count, pairwise
from typing import TYPE_CHECKING, Protocol, overload

from hatmatrix.syntax.cells import PLAIN_DECIMAL

if TYPE_CHECKING:
    from hatmatrix.exact.limbs import Limbs
    from hatmatrix.syntax.decimal_arrays import Decimals

_FEWEST_ROWS = 250
_CELLS_THAT_PAY_FOR_NUMPY = 60_000
_TEXTS_AT_ONCE = 256
_JUDGED = 20


class PackedColumn(Protocol):
    """What holds the cells of one whole column."""

    @property
    def decimals(self) -> "Decimals": ...

    def text(self, row: int) -> str: ...

    def texts(self, start: int, stop: int) -> list[str]: ...


class PackedCells(Sequence[str]):
    """Neighbouring cells of a packed column. A slice shares the column, and its numbers."""

    __slots__ = ("_column", "_hash", "_rows")

    def __init__(self, column: PackedColumn, rows: range) -> None:
        self._column, self._rows = column, rows
        self._hash: int | None = None

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> Sequence[str]:
        if not isinstance(index, slice):
            return self._column.text(self._rows[index])
        rows = self._rows[index]
        return PackedCells(self._column, rows) if rows.step == 1 else tuple(self)[index]

    def __iter__(self) -> Iterator[str]:
        starts = self._rows[::_TEXTS_AT_ONCE]
        return chain.from_iterable(map(self._column.texts, starts, [*starts[1:], self._rows.stop]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | PackedCells) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(tuple(self))
        return self._hash

    @property
    def numbers(self) -> tuple["Limbs", int]:
        """The numerators and their denominator. A cell that is not a plain decimal has 0."""
        decimals = self._column.decimals
        return decimals.numerators[self._rows.start : self._rows.stop], 10**decimals.places

    @property
    def has_point(self) -> bool:
        """Whether a plain decimal is written with one."""
        return self._column.decimals.pointed.find(1, self._rows.start, self._rows.stop) >= 0

    @property
    def odd(self) -> bytes:
        """1 for each cell that is not a plain decimal."""
        return self._column.decimals.odd[self._rows.start : self._rows.stop]

    @staticmethod
    def joined(parts: Sequence[Sequence[str]]) -> Sequence[str]:
        """The parts one after another. Neighbours in one packed column stay packed."""
        views = [part for part in parts if type(part) is PackedCells]
        if len(views) == len(parts) and all(
            a._column is b._column and a._rows.stop == b._rows.start for a, b in pairwise(views)
        ):
            return PackedCells(views[0]._column, range(views[0]._rows.start, views[-1]._rows.stop))
        return tuple(chain.from_iterable(parts))

    def odd_cells(self) -> dict[int, str]:
        """Those that are not plain decimals, by their places."""
        odd = self.odd
        if 1 not in odd:
            return {}
        if 8 * odd.count(1) > len(odd):
            return dict(compress(enumerate(self), odd))
        return {i: self[i] for i in places_of_ones(odd)}


def places_of_ones(flags: bytes) -> Iterator[int]:
    if 8 * flags.count(1) > len(flags):
        yield from compress(count(), flags)
        return
    place = -1
    while (place := flags.find(1, place + 1)) >= 0:
        yield place


def odd_texts(cells: Sequence[str]) -> Sequence[str]:
    """The cells, less any that are already known to be plain decimals."""
    return list(cells.odd_cells().values()) if isinstance(cells, PackedCells) else cells


def is_worth_packing(rows: int, cells: int) -> bool:
    """Whether arrays save a table of that size more time than they cost."""
    return rows >= _FEWEST_ROWS and ("numpy" in sys.modules or cells >= _CELLS_THAT_PAY_FOR_NUMPY)


def packed(cells: Sequence[str]) -> Sequence[str]:
    """The same cells, packed if many of them seem to be numbers."""
    if isinstance(cells, PackedCells):
        return cells
    sample = cells[:: len(cells) // _JUDGED + 1]
    if 3 * sum(bool(PLAIN_DECIMAL.match(cell) and cell[-1].isdigit()) for cell in sample) < _JUDGED:
        return cells
    from hatmatrix.syntax.packed_columns import TextColumn

    return PackedCells(TextColumn.of(cells), range(len(cells)))
