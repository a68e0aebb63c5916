"""The rows that a model can use, why it cannot use the others, and their columns of the frame."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import mul

from hatmatrix.document import RowBlock, Table
from hatmatrix.exact.frame import Frame, Scaled, Slab
from hatmatrix.regression.block_cache import BlockCache
from hatmatrix.regression.coding import Column
from hatmatrix.regression.columns import CellProblem, Labels
from hatmatrix.regression.left_out import Cause, LeftOut
from hatmatrix.syntax import Name, Node, Numbers, names_in


@dataclass(frozen=True)
class _VariableBlock:
    """Every variable of the model, in one block of the table."""

    numbers: Mapping[Node, Numbers]
    labels: Mapping[Node, Labels]

    @property
    def runs(self) -> tuple[tuple[Node, Numbers | Labels], ...]:
        return (*self.numbers.items(), *self.labels.items())


@dataclass(frozen=True, eq=False)
class _Usable:
    """What one block contributes, before its numbers are multiplied."""

    rows: Sequence[int]
    levels: Mapping[Node, set[str]]
    approximate: set[Node]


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
        self._blocks = [
            _VariableBlock(
                {n: r[k] for n, r in numbers.items()}, {n: r[k] for n, r in labels.items()}
            )
            for k in range(len(table.blocks))
        ]
        self._usable = [
            memo.get(cells, block.runs, _usable, cells, block)
            for cells, block in zip(table.blocks, self._blocks, strict=True)
        ]
        self.count = sum(len(usable.rows) for usable in self._usable)
        self.approximate = set[Node]().union(*(usable.approximate for usable in self._usable))
        """The variables that are rounded in some row that is used."""

    def frame(self, layout: tuple[Column, ...]) -> Frame:
        blocks = zip(self._usable, self._blocks, self._table.starts, strict=False)
        pieces = [
            (self._memo.get(usable, layout, _slab, usable.rows, layout, block), start)
            for usable, block, start in blocks
            if usable.rows
        ]
        return Frame([slab for slab, _ in pieces], [start for _, start in pieces])

    def present(self, variable: Node) -> set[str]:
        return set[str]().union(*(usable.levels[variable] for usable in self._usable))

    def labels(self, variable: Node) -> list[str]:
        runs = (block.labels[variable].labels for block in self._blocks)
        return [run[i] for run, usable in zip(runs, self._usable, strict=True) for i in usable.rows]

    def problems(self) -> Iterator[CellProblem]:
        table = self._table
        for start, cells, block in zip(table.starts, table.blocks, self._blocks, strict=False):
            for i in sorted(
                {i for _, run in block.runs for i in run.problems} - cells.switched_off
            ):
                yield from self.problems_in(start + i)

    def problems_in(self, row: int) -> list[CellProblem]:
        """A value such as log 0 is no problem in a row that a blank leaves out anyway."""
        block, i = self._table.locate(row)
        runs = self._blocks[block].runs
        is_needed = not any(i in run.blank for _, run in runs)
        found: dict[str, CellProblem] = {}
        for node, run in runs:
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
        for node, run in self._blocks[block].runs:
            if i in run.blank:
                unlisted = isinstance(run, Labels) and i in run.unlisted
                return LeftOut(Cause.UNLISTED if unlisted else Cause.BLANK, names_in(node)[0])
        return None

    def left_out(self) -> Iterator[int]:
        table = self._table
        for start, cells, usable in zip(table.starts, table.blocks, self._usable, strict=False):
            if len(usable.rows) < len(cells):
                yield from (start + i for i in sorted(set(range(len(cells))) - set(usable.rows)))


def _usable(cells: RowBlock, block: _VariableBlock) -> _Usable:
    runs = [run for _, run in block.runs]
    out = cells.switched_off.union(*(run.blank for run in runs), *(run.problems for run in runs))
    rows = [i for i in range(len(cells)) if i not in out] if out else range(len(cells))
    return _Usable(
        rows,
        {node: {run.labels[i] for i in rows} for node, run in block.labels.items()},
        {node for node, run in block.numbers.items() if not run.approximate <= out},
    )


def _slab(rows: Sequence[int], layout: Sequence[Column], block: _VariableBlock) -> Slab:
    def scaled(column: Column) -> Scaled:
        product, denominator = [1] * len(rows), 1
        for k, (variable, level) in enumerate(column.parts):
            if level is None:
                run = block.numbers[variable]
                whole = len(rows) == len(run.numerators)
                factor = run.numerators if whole else [run.numerators[i] for i in rows]
                denominator *= run.denominator
            else:
                labels = block.labels[variable].labels
                factor = [int(labels[i] == level) for i in rows]
            product = list(map(mul, product, factor)) if k else factor
        return product, denominator

    return Slab(rows, [scaled(column) for column in layout])
