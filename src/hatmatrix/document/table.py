"""Cells as they were typed.

Rows are kept in blocks, and an edit copies only the block that it touches. So a thousand undo
steps of a large table cost little memory, and a refit can reuse its work on every other block.
A long column of numbers is packed, and only a block that is edited gets texts of its own.
"""

import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, chain
from typing import TypeVar

from hatmatrix import limits
from hatmatrix.errors import UserError, quoted
from hatmatrix.progress import paced
from hatmatrix.records import record
from hatmatrix.syntax.packed import PackedCells, is_worth_packing, packed

BLOCK_ROWS = 1024
_JOINED = 4

Cells = Sequence[str]
"""A tuple, or packed cells, which are equal to the tuple of their texts."""

_T = TypeVar("_T")


@record
class RowBlock:
    columns: tuple[Cells, ...]
    switched_off: frozenset[int] = frozenset()

    def __len__(self) -> int:
        return len(self.columns[0])

    def pick(self, rows: Sequence[int | None]) -> "RowBlock":
        """A block of these rows, with an empty row for each None."""
        columns = map(tuple, self.columns)
        return RowBlock(
            tuple(tuple("" if i is None else cells[i] for i in rows) for cells in columns),
            frozenset(new for new, old in enumerate(rows) if old in self.switched_off),
        )


def check_size(rows: int, columns: int) -> None:
    if rows > limits.ROWS:
        raise UserError(f"A table can have at most {limits.ROWS:,} rows.")
    if columns > limits.TABLE_COLUMNS:
        raise UserError(f"A table can have at most {limits.TABLE_COLUMNS} columns.")


@record
class Table:
    """At least one named column, and any number of rows. Indices count from 0."""

    names: tuple[str, ...]
    blocks: tuple[RowBlock, ...] = ()

    def __post_init__(self) -> None:
        if not self.names:
            raise UserError("A table needs at least one column.")
        check_size(self.row_count, len(self.names))
        seen: set[str] = set()
        for name in self.names:
            if not name.strip():
                raise UserError("A column needs a name.")
            if name in seen:
                raise UserError(f"There is already a column named {quoted(name)}.")
            seen.add(name)

    @classmethod
    def of(cls, columns: Mapping[str, Sequence[str]], switched_off: Iterable[int] = ()) -> "Table":
        lengths = {len(cells) for cells in columns.values()}
        if len(lengths) > 1:
            sizes = ", ".join(f"{quoted(name)} has {len(cells)}" for name, cells in columns.items())
            raise UserError(f"The columns must be equally long, but {sizes}.")
        rows = max(lengths, default=0)
        check_size(rows, len(columns))
        stored = list(columns.values())
        if is_worth_packing(rows, rows * len(columns)):
            stored = list(map(packed, paced(stored)))
        blocks = tuple(
            RowBlock(tuple([_fixed(cells[start : start + BLOCK_ROWS]) for cells in stored]))
            for start in paced(range(0, rows, BLOCK_ROWS))
        )
        return cls(tuple(columns), blocks).switch_rows(switched_off, on=False)

    def __eq__(self, other: object) -> bool:
        """Equal content, however it is divided into blocks."""
        if not isinstance(other, Table):
            return NotImplemented
        if (self.names, self.row_count) != (other.names, other.row_count):
            return False
        if self.starts == other.starts:
            return self.blocks == other.blocks
        return self.switched_off == other.switched_off and all(
            self.column(j) == other.column(j) for j in range(len(self.names))
        )

    @cached_property
    def starts(self) -> list[int]:
        """The first row of each block, and then the number of rows."""
        return [0, *accumulate(map(len, self.blocks))]

    @property
    def row_count(self) -> int:
        return self.starts[-1]

    @property
    def switched_off(self) -> list[int]:
        pairs = zip(self.starts, self.blocks, strict=False)
        return [start + i for start, block in pairs for i in sorted(block.switched_off)]

    def locate(self, row: int) -> tuple[int, int]:
        """The block that holds a row, and the row's place in it."""
        block = bisect_right(self.starts, row) - 1
        return block, row - self.starts[block]

    def cell(self, row: int, column: int) -> str:
        block, i = self.locate(row)
        return self.blocks[block].columns[column][i]

    def is_on(self, row: int) -> bool:
        block, i = self.locate(row)
        return i not in self.blocks[block].switched_off

    def column(self, column: int) -> list[str]:
        return list(chain.from_iterable(block.columns[column] for block in self.blocks))

    def in_long_blocks(self) -> "Table":
        """The same content, for work that no edit will follow. Each block costs a little time."""
        blocks = []
        for b in range(0, len(self.blocks), _JOINED):
            parts, first = self.blocks[b : b + _JOINED], self.starts[b]
            columns = zip(*(part.columns for part in parts), strict=True)
            pairs = zip(self.starts[b:], parts, strict=False)
            off = frozenset(start - first + i for start, part in pairs for i in part.switched_off)
            blocks.append(RowBlock(tuple(map(PackedCells.joined, columns)), off))
        return Table(self.names, tuple(blocks))

    def write(self, top: int, column: int, texts: Sequence[str]) -> "Table":
        """Put texts down a column from row `top`, adding rows where needed."""
        missing = top + len(texts) - self.row_count
        table = self.insert_rows(self.row_count, missing) if missing > 0 else self
        blocks = list(table.blocks)
        done = 0
        while done < len(texts):
            b, i = table.locate(top + done)
            old = tuple(blocks[b].columns[column])
            new = tuple(_fixed(texts[done : done + len(old) - i]))
            cells = _spliced(old, i, len(new), new)
            blocks[b] = replace(blocks[b], columns=_spliced(blocks[b].columns, column, 1, (cells,)))
            done += len(new)
        return Table(self.names, tuple(blocks))

    def insert_rows(self, row: int, count: int) -> "Table":
        check_size(self.row_count + count, len(self.names))
        b = max(0, self.locate(min(row, self.row_count - 1))[0])
        block = self.blocks[b] if self.blocks else RowBlock(((),) * len(self.names))
        i = row - self.starts[b]
        rows = [*range(i), *[None] * count, *range(i, len(block))]
        size = BLOCK_ROWS if len(rows) > 2 * BLOCK_ROWS else 2 * BLOCK_ROWS
        pieces = tuple(block.pick(rows[k : k + size]) for k in range(0, len(rows), size))
        return Table(self.names, _spliced(self.blocks, b, 1, pieces))

    def delete_rows(self, rows: Iterable[int]) -> "Table":
        return self._change(
            rows, lambda block, gone: block.pick([i for i in range(len(block)) if i not in gone])
        )

    def switch_rows(self, rows: Iterable[int], on: bool) -> "Table":
        def switch(block: RowBlock, chosen: set[int]) -> RowBlock:
            off = block.switched_off
            return replace(block, switched_off=off - chosen if on else off | chosen)

        return self._change(rows, switch)

    def insert_column(self, column: int, name: str) -> "Table":
        blocks = (
            replace(block, columns=_spliced(block.columns, column, 0, (("",) * len(block),)))
            for block in self.blocks
        )
        return Table(_spliced(self.names, column, 0, (name,)), tuple(blocks))

    def delete_column(self, column: int) -> "Table":
        blocks = (replace(b, columns=_spliced(b.columns, column, 1, ())) for b in self.blocks)
        return Table(_spliced(self.names, column, 1, ()), tuple(blocks))

    def rename_column(self, column: int, name: str) -> "Table":
        return Table(_spliced(self.names, column, 1, (name,)), self.blocks)

    def _change(
        self, rows: Iterable[int], change: Callable[[RowBlock, set[int]], RowBlock]
    ) -> "Table":
        chosen: dict[int, set[int]] = defaultdict(set)
        for b, i in map(self.locate, rows):
            chosen[b].add(i)
        blocks = (
            change(old, chosen[b]) if b in chosen else old for b, old in enumerate(self.blocks)
        )
        return Table(self.names, tuple(filter(len, blocks)))


def _fixed(cells: Sequence[str]) -> Cells:
    """Each accented letter gets one spelling, so that labels which look alike are one category."""
    if type(cells) is PackedCells:
        return cells
    is_composed = unicodedata.is_normalized("NFC", "\n".join(cells))
    return tuple(cells if is_composed else (unicodedata.normalize("NFC", cell) for cell in cells))


def _spliced(items: tuple[_T, ...], at: int, count: int, new: tuple[_T, ...]) -> tuple[_T, ...]:
    return items[:at] + new + items[at + count :]
