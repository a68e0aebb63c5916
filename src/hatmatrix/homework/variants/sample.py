"""A different sample of a real data set's rows for each student."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from hatmatrix.document import Document, Table
from hatmatrix.errors import UserError
from hatmatrix.practice.dice import Dice
from hatmatrix.progress import paced
from hatmatrix.regression import Fit, derive

_SHARE = 0.8
_MOST_ROWS = 200
_MOST_CELLS = 10_000
_ENOUGH_SAMPLES = 2_000


class Samples:
    """Samples without replacement, which keep the rows' order, the rank and every category."""

    def __init__(self, problem: Document, fit: Fit, size: int | None) -> None:
        self._problem, self._fit = problem, fit
        table, design = problem.table, fit.design
        self._columns = {name: table.column(j) for j, name in enumerate(table.names)}
        left_out = set(design.left_out())
        self._used = [row for row in range(table.row_count) if row not in left_out]
        groups: dict[object, list[int]] = defaultdict(list)
        for variable in design.factor_levels:
            for position, level in enumerate(design.labels(variable)):
                groups[variable, level].append(position)
        self._groups = list(groups.values())
        least = min(max(fit.rank + 2, len(groups)), fit.n - 1)
        if size is not None and not least <= size < fit.n:
            raise UserError(f"A sample of these data can have from {least} to {fit.n - 1:,} rows.")
        self.size = size or max(least, self._usual_size(len(table.names)))

    def draw(self, dice: Dice, freedom: int) -> Document:
        """`freedom` is for a hand problem's sake: one sample is as good as another."""
        for _ in range(3):
            needed: set[int] = set()
            for group in self._groups:
                if needed.isdisjoint(group):
                    needed.add(dice.pick(group))
            sample = self._sample(dice, needed)
            fit = derive(sample).fit
            if fit and (fit.p, fit.kept) == (self._fit.p, self._fit.kept):
                return sample
        return self._sample(dice, needed | self._spanning_rows)

    def _usual_size(self, width: int) -> int:
        n, rank = self._fit.n, self._fit.rank
        size = min(int(_SHARE * n), max(min(_MOST_ROWS, _MOST_CELLS // width), 4 * rank))
        while size > n // 2 + 1 and math.comb(n, size) < _ENOUGH_SAMPLES:
            size -= 1
        return size

    def _sample(self, dice: Dice, needed: set[int]) -> Document:
        chosen = set(needed)
        while len(chosen) < self.size:
            chosen.add(dice.roll(0, len(self._used) - 1))
        rows = [self._used[position] for position in sorted(chosen)]
        columns = {name: [cells[row] for row in rows] for name, cells in self._columns.items()}
        return replace(self._problem, table=Table.of(columns))

    @cached_property
    def _spanning_rows(self) -> set[int]:
        """As many rows as the rank, which have that rank. A rare 0/1 column needs them."""
        rest = self._fit.space.orthonormal_basis.copy()
        rows = set()
        for _ in paced(range(self._fit.rank)):
            row = int((rest * rest).sum(axis=1).argmax())
            rows.add(row)
            rest -= (rest @ rest[row])[:, None] * (rest[row] / (rest[row] @ rest[row]))
        return rows
