"""The rows that a model can use, why it cannot use the others, and their columns of the frame."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import repeat, starmap
from typing import NamedTuple

from hatmatrix.document import RowBlock, Table
from hatmatrix.exact import runs
from hatmatrix.exact.frame import Frame
from hatmatrix.exact.runs import Scaled
from hatmatrix.exact.slab import Slab
from hatmatrix.regression.block_cache import BlockCache
from hatmatrix.regression.coding import Column
from hatmatrix.regression.columns import CellProblem, Labels
from hatmatrix.regression.left_out import Cause, LeftOut
from hatmatrix.syntax import Name, Node, Numbers, names_in

Nodes = tuple[Node, ...]
_Block = tuple[Numbers | Labels, ...]
"""Every variable of the model in one block of the table: the numbers, and then the labels."""


class _Layout:
    """The columns of a frame, as places in a block. There is one object for each layout."""

    def __init__(self, columns: Sequence[Column], numbers: Nodes, labels: Nodes) -> None:
        self.levels: dict[int, dict[str, int]] = {}
        """For each variable with dummy columns, a code above 0 for each of their levels."""

        def place(variable: Node, level: str | None) -> tuple[int, int]:
            if level is None:
                return numbers.index(variable), 0
            k = len(numbers) + labels.index(variable)
            codes = self.levels.setdefault(k, {})
            return k, codes.setdefault(level, len(codes) + 1)

        self.columns = [[place(*part) for part in column.parts] for column in columns]


class _Usable(NamedTuple):
    """What one block contributes, before its numbers are multiplied."""

    rows: Sequence[int]
    left_out: frozenset[int]
    levels: Mapping[int, set[str]]
    approximate: set[int]
    """Both are by places in the block."""


class Rows:
    """A table's rows, for a model. One is used if it is on and every variable has a value."""

    def __init__(
        self,
        table: Table,
        numbers: Mapping[Node, Sequence[Numbers]],
        labels: Mapping[Node, Sequence[Labels]],
        memo: BlockCache,
    ) -> None:
        self._table = table
        self._memo = memo
        self._numeric, self._labelled = tuple(numbers), tuple(labels)
        self._variables = (*numbers, *labels)
        self._blocks: list[_Block] = list(zip(*numbers.values(), *labels.values(), strict=True))
        self._usable = [
            memo.get(cells, block, _usable, cells, block)
            for cells, block in zip(table.blocks, self._blocks, strict=True)
        ]
        self.count = sum(len(usable.rows) for usable in self._usable)
        rounded = set[int]().union(*(usable.approximate for usable in self._usable))
        self.approximate = {self._variables[k] for k in rounded}
        """The variables that are rounded in some row that is used."""

    def frame(self, columns: tuple[Column, ...]) -> Frame:
        parts = columns, self._numeric, self._labelled
        layout = self._memo.get(_Layout, parts, _Layout, *parts)
        blocks = zip(self._usable, self._blocks, self._table.starts, strict=False)
        pieces = [
            (self._memo.get(usable, layout, _slab, usable.rows, layout, block), start)
            for usable, block, start in blocks
            if usable.rows
        ]
        return Frame([slab for slab, _ in pieces], [start for _, start in pieces])

    def present(self, variable: Node) -> set[str]:
        place = self._place(variable)
        return set[str]().union(*(usable.levels[place] for usable in self._usable))

    def labels(self, variable: Node) -> list[str]:
        place = self._place(variable)
        pairs = zip(self._blocks, self._usable, strict=True)
        return [label for block, usable in pairs for label in _labels(block[place], usable.rows)]

    def problems(self) -> Iterator[CellProblem]:
        table = self._table
        for start, cells, block in zip(table.starts, table.blocks, self._blocks, strict=False):
            for i in sorted({i for run in block for i in run.problems} - cells.switched_off):
                yield from self.problems_in(start + i)

    def problems_in(self, row: int) -> list[CellProblem]:
        """A value such as log 0 is no problem in a row that a blank leaves out anyway."""
        block, i = self._table.locate(row)
        is_needed = not any(i in run.blank for run in self._blocks[block])
        found: dict[str, CellProblem] = {}
        for node, run in zip(self._variables, self._blocks[block], strict=True):
            if i in run.problems and (is_needed or isinstance(node, Name)):
                name = names_in(node)[0]
                found.setdefault(name, CellProblem(row, name, run.problems[i]))
        return list(found.values())

    def why_left_out(self, row: int) -> LeftOut | None:
        if not self._table.is_on(row):
            return LeftOut(Cause.SWITCHED_OFF)
        if problems := self.problems_in(row):
            return LeftOut(Cause.NO_VALUE, problems[0].column, problems[0].reason)
        block, i = self._table.locate(row)
        for node, run in zip(self._variables, self._blocks[block], strict=True):
            if i in run.blank:
                unlisted = isinstance(run, Labels) and i in run.unlisted
                return LeftOut(Cause.UNLISTED if unlisted else Cause.BLANK, names_in(node)[0])
        return None

    def left_out(self) -> Iterator[int]:
        for start, usable in zip(self._table.starts, self._usable, strict=False):
            yield from (start + i for i in sorted(usable.left_out))

    def _place(self, labelled: Node) -> int:
        return len(self._numeric) + self._labelled.index(labelled)


def _usable(cells: RowBlock, block: _Block) -> _Usable:
    out = cells.switched_off.union(*[run.blank for run in block], *[run.problems for run in block])
    rows = runs.places_but(len(cells), out)
    return _Usable(
        rows,
        out,
        {k: set(_labels(run, rows)) for k, run in enumerate(block) if isinstance(run, Labels)},
        {
            k
            for k, run in enumerate(block)
            if isinstance(run, Numbers) and not run.approximate <= out
        },
    )


def _labels(run: Numbers | Labels, rows: Sequence[int]) -> Sequence[str]:
    assert isinstance(run, Labels)
    return run.labels if len(rows) == len(run.labels) else [run.labels[i] for i in rows]


def _slab(rows: Sequence[int], layout: _Layout, block: _Block) -> Slab:
    codes = {
        k: bytes(map(levels.get, _labels(block[k], rows), repeat(0)))
        for k, levels in layout.levels.items()
    }

    def factor(k: int, code: int) -> Scaled:
        if isinstance(run := block[k], Numbers):
            return runs.picked(run.numerators, rows), run.denominator
        return codes[k].translate(bytes(code) + b"\1" + bytes(255 - code)), 1

    ones: Scaled = b"\1" * len(rows), 1
    columns = (starmap(factor, parts) if parts else [ones] for parts in layout.columns)
    return Slab(rows, [reduce(runs.product, factors) for factors in columns])
