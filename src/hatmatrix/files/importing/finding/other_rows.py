"""How one row compares with the rows that it may sum up."""

import math
import re
from collections.abc import Sequence

from hatmatrix.files.importing.finding.statistics import TOTAL, ColumnNumbers, Statistic
from hatmatrix.files.importing.number_formats import rough_values
from hatmatrix.files.importing.rows import Rows, column_of
from hatmatrix.files.importing.source import cell_at
from hatmatrix.progress import checkpoint

LONG = 1000
"""Rows. Of a longer table, a part is enough to show what its cells look like."""

Cells = Sequence[tuple[str, int]]
"""The numbers of one row as they are written, each with its column."""


class OtherRows:
    """The rows that a summary would be worked out from."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self._samples: dict[int, list[ColumnNumbers | None]] = {}

    def matches(self, cell: str, column: int, statistic: Statistic, slack: float) -> bool:
        """Whether the cell is that statistic, to within `slack` units of its last digit."""
        if statistic.values is None:
            return False
        places = _places(cell)
        within = slack * 10.0**-places if places else 0 if statistic is TOTAL else 0.5
        return any(
            math.isclose(stated[0], value, abs_tol=within * 1.001)
            for stated, sample in zip(rough_values([cell]), self._samples_of(column), strict=True)
            if stated and sample
            for value in statistic.values(sample)
        )

    def is_finer(self, cell: str, column: int) -> bool:
        """Whether the cell has more decimals than the others, as a mean usually has."""
        return _places(cell) > max(_places(cell_at(row, column)) for row in self.rows[:LONG])

    def are_dwarfed_by(self, cells: Cells) -> bool:
        """As they are by a total, even one that takes in rows which are not shown."""
        pairs = [(rough_values([cell])[0][0], self._samples_of(j)[0]) for cell, j in cells]
        return bool(pairs) and all(
            rest and rest.n > 2 and own >= 0.9 * sum(map(abs, rest.values)) > 0
            for own, rest in pairs
        )

    def are_topped_by(self, cells: Cells) -> bool:
        """As marks are by what the test was out of."""
        pairs = [(rough_values([cell])[0][0], self._samples_of(j)[0]) for cell, j in cells]
        return bool(pairs) and all(rest and own >= rest.ordered[-1] for own, rest in pairs)

    def are_in_proportion_to(self, cells: Cells) -> bool:
        """If y is a multiple of x, then x = 1, 2, 3, 4, 10 makes every column look summed."""
        own = rough_values([cell for cell, _ in cells])[0]
        rest = (rough_values([cell_at(row, j) for _, j in cells])[0] for row in self.rows[:LONG])
        return len(own) > 1 and all(
            math.isclose(value * own[0], row[0] * total)
            for row in rest
            for value, total in zip(row, own, strict=False)
        )

    def _samples_of(self, column: int) -> list[ColumnNumbers | None]:
        """With a decimal point, and with a decimal comma."""
        if column not in self._samples:
            checkpoint()
            columns = rough_values(list(map(str.strip, column_of(self.rows, column))))
            self._samples[column] = [
                ColumnNumbers(values) if values else None for values in columns
            ]
        return self._samples[column]


def _places(cell: str) -> int:
    decimals = re.search(r"[.,]([0-9]+)[^.,]*$", cell)
    return min(len(decimals[1]), 20) if decimals else 0
