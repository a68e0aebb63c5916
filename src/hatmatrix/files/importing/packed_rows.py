"""The rows of a long text, as the places where its cells begin and end."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import overload

import numpy as np
from numpy.typing import NDArray

from hatmatrix.files.importing.source import MARGIN, Row, collect
from hatmatrix.progress import checkpoint
from hatmatrix.syntax.decimal_arrays import Bytes
from hatmatrix.syntax.packed import PackedCells
from hatmatrix.syntax.packed_columns import Places, TextColumn, characters_of

_AT_ONCE = 1 << 18
"""Characters, so that the work on them stays in the processor's cache."""

_LONGEST_CELL = 100_000
_MOST_SPACES = 40

_Lines = range | NDArray[np.intp]


class _Cells:
    """Every cell of a text, line after line."""

    def __init__(self, text: str, characters: Bytes, starts: Places, ends: Places) -> None:
        self._text, self._characters, self._starts, self._ends = text, characters, starts, ends
        lasts = np.flatnonzero(characters.take(ends) == ord("\n"))
        self.firsts = np.concatenate([[0], lasts[:-1] + 1])
        """The place of each line's first cell among all the cells."""
        self.counts = (lasts + 1 - self.firsts) * (starts[self.firsts] < ends[lasts])
        """How many cells each line has. An empty line has none."""
        self._columns: dict[int, TextColumn] = {}
        self._texts: dict[int, list[str]] = {}
        self._head: dict[int, Row] = {}

    def row(self, line: int) -> Row:
        """The first rows are kept, since every stage of an import looks at them."""
        if (row := self._head.get(line)) is None:
            if line % 1000 == 999:
                checkpoint()
            first = self.firsts.item(line)
            places = slice(first, first + self.counts.item(line))
            spans = zip(self._starts[places].tolist(), self._ends[places].tolist(), strict=True)
            row = tuple([self._text[start:end] for start, end in spans])
            if line < 3 * MARGIN:
                self._head[line] = row
        return row

    def column(self, j: int) -> TextColumn:
        if j not in self._columns:
            self._columns[j] = self.picked(j, slice(None))
        return self._columns[j]

    def texts(self, j: int) -> list[str]:
        if j not in self._texts:
            self._texts[j] = collect(PackedCells(self.column(j), range(len(self.counts))), 10_000)
        return self._texts[j]

    def picked(self, j: int, lines: slice | NDArray[np.intp]) -> TextColumn:
        """A line that is too short has an empty cell."""
        places, is_there = self.firsts[lines] + j, self.counts[lines] > j
        spans = (edges.take(places, mode="clip") * is_there for edges in (self._starts, self._ends))
        return TextColumn(self._text, self._characters, *spans)


class PackedRows(Sequence[Row]):
    """Some lines of a text, in order. A row's texts are made only when it is asked for."""

    def __init__(self, cells: _Cells, lines: _Lines) -> None:
        self._cells, self._lines = cells, lines

    def __len__(self) -> int:
        return len(self._lines)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> "PackedRows": ...
    def __getitem__(self, index: int | slice) -> "Row | PackedRows":
        if isinstance(index, slice):
            return PackedRows(self._cells, self._lines[index])
        return self._cells.row(self._lines[index])

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    @cached_property
    def lengths(self) -> set[int]:
        return set(np.flatnonzero(np.bincount(self._cells.counts[self._index])).tolist())

    def at(self, places: Sequence[int]) -> "PackedRows":
        """The rows at places that are in order."""
        if places and places[-1] - places[0] == len(places) - 1:
            return self[places[0] : places[-1] + 1]
        lines = np.arange(len(self._cells.counts))[self._index]
        return PackedRows(self._cells, lines[np.array(places, np.intp)])

    def column(self, j: int) -> Sequence[str]:
        """Packed, unless most of its cells are not numbers."""
        if not len(self):
            return []
        if isinstance(self._lines, range):
            cells = PackedCells(self._cells.column(j), self._lines)
        else:
            cells = PackedCells(self._cells.picked(j, self._lines), range(len(self)))
        if 2 * cells.odd.count(1) <= len(cells):
            return cells
        if isinstance(self._lines, range):
            return self._cells.texts(j)[self._lines.start : self._lines.stop]
        return collect(cells, 10_000)

    def without_numbers(self, columns: Iterable[int]) -> list[int]:
        """Every row at any other place has a cell in those columns that starts as a number does."""
        found = np.ones(len(self), bool)
        for column in map(self._cells.column, columns):
            found &= np.frombuffer(column.decimals.odd, bool)[self._index]
            if np.count_nonzero(found) > MARGIN:
                found &= ~column.starts_with_digit[self._index]
        places: list[int] = np.flatnonzero(found).tolist()
        return places

    @property
    def _index(self) -> slice | NDArray[np.intp]:
        lines = self._lines
        return slice(lines.start, lines.stop) if isinstance(lines, range) else lines


def split_packed(comments: str, lines: str, delimiter: str) -> PackedRows | None:
    """As the csv module splits the lines, below one cell for each comment. Each line has its end.

    None if a quotation mark stands anywhere but around a cell, or a cell is very long.
    """
    text, has_quotes = comments + lines, '"' in lines
    checkpoint()
    characters = characters_of(text)
    ends = _cell_ends(characters, len(comments), ord(delimiter), has_quotes)
    if not len(ends) or ends[-1] != len(text) - 1:
        return None
    starts = np.concatenate([[0], ends[:-1] + 1], dtype=np.int32)
    checkpoint()
    cells = _Cells(text, characters, starts, ends)
    checkpoint()
    # What follows narrows the cells in place.
    starts, ends = starts[comments.count("\n") :], ends[comments.count("\n") :]
    if (ends - starts).max() > _LONGEST_CELL:
        return None
    if " " in lines and not _skip_spaces(characters, starts):
        return None
    if has_quotes and 2 * _take_off_quotes(characters, starts, ends) != lines.count('"'):
        return None
    return PackedRows(cells, range(len(cells.counts)))


def _cell_ends(characters: Bytes, comments: int, delimiter: int, has_quotes: bool) -> Places:
    """`comments` counts the characters in which only the end of a line ends a cell."""
    found = [np.flatnonzero(characters[:comments] == ord("\n")).astype(np.int32)]
    is_open = False
    for start in range(comments, len(characters), _AT_ONCE):
        checkpoint()
        part = characters[start : start + _AT_ONCE]
        is_end = (part == delimiter) | (part == ord("\n"))
        if has_quotes and (is_open or ord('"') in part):
            is_quoted = np.logical_xor.accumulate(part == ord('"')) ^ is_open
            is_end, is_open = is_end & ~is_quoted, bool(is_quoted[-1])
        found.append(np.flatnonzero(is_end).astype(np.int32) + start)
    return np.concatenate(found)


def _skip_spaces(characters: Bytes, starts: Places) -> bool:
    """Moves each start past its spaces, unless there are very many."""
    spaced = np.flatnonzero(characters.take(starts) == ord(" "))
    for _ in range(_MOST_SPACES):
        checkpoint()
        starts[spaced] += 1
        spaced = spaced[characters.take(starts[spaced]) == ord(" ")]
    return not len(spaced)


def _take_off_quotes(characters: Bytes, starts: Places, ends: Places) -> int:
    """Narrows the cells that stand in quotation marks, and counts them."""
    opened = np.flatnonzero(characters.take(starts) == ord('"'))
    lasts = ends[opened] - 1
    quoted = opened[(characters.take(lasts) == ord('"')) & (lasts > starts[opened])]
    starts[quoted] += 1
    ends[quoted] -= 1
    return len(quoted)
