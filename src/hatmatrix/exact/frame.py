"""Z: the columns that every n-row quantity is a combination of, over the rows that are used."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from operator import mul
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mat, fmpz_mat

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

_MOST_ROWS_KEPT = 100

Scaled = tuple[list[int], int]
"""Numerators over one denominator."""


class Slab:
    """The rows of Z that come from one block of the table."""

    def __init__(self, rows: Sequence[int], columns: Sequence[Scaled]) -> None:
        self.rows = rows
        self._columns = columns
        size = len(columns)
        self._integers = fmpz_mat(size, len(rows), list(chain(*(top for top, _ in columns))))
        self._scale = fmpq_mat(size, size)
        for j, (_, denominator) in enumerate(columns):
            self._scale[j, j] = fmpq(1, denominator)
        self.gram = self.cross(self)

    def cross(self, other: "Slab") -> fmpq_mat:
        return self._scale * (self._integers * other._integers.transpose()) * other._scale

    def row(self, i: int) -> list[fmpq]:
        return [fmpq(numerators[i], denominator) for numerators, denominator in self._columns]

    def combine(self, weights: fmpq_mat) -> Scaled:
        """Z·weights, for a column of weights."""
        numerators, denominator = (weights.transpose() * self._scale).numer_denom()
        return list(map(int, (numerators * self._integers).entries())), int(denominator)

    def quadratic(self, core: fmpq_mat) -> Scaled:
        """z·core·zᵀ for each row z."""
        numerators, denominator = (self._scale * core * self._scale).numer_denom()
        left = (numerators * self._integers).transpose().tolist()
        rows = zip(*(top for top, _ in self._columns), strict=True)
        totals = [int(sum(map(mul, a, b))) for a, b in zip(left, rows, strict=True)]
        return totals, int(denominator)

    @cached_property
    def first(self) -> fmpq_mat:
        return fmpq_mat([self.row(0)])

    @cached_property
    def offsets(self) -> "NDArray[float64]":
        """Each column less its first entry. Subtracting before rounding keeps timestamps apart."""
        import numpy as np

        def offsets(top: list[int], denominator: int) -> "NDArray[float64]":
            if max(max(top), -min(top), denominator) < 2**52:
                return np.asarray((np.array(top, dtype=float) - top[0]) / denominator)
            return np.array([(numerator - top[0]) / denominator for numerator in top])

        return np.array([offsets(*column) for column in self._columns])


class Frame:
    """Its first column is all ones. A position counts the rows used; a row counts the table's."""

    def __init__(self, slabs: Sequence[Slab], first_rows: Sequence[int]) -> None:
        self.slabs = slabs
        self._first_rows = first_rows
        self._positions = [0, *accumulate(len(slab.rows) for slab in slabs)]
        self.n = self._positions[-1]
        self.gram = sum((slab.gram for slab in slabs[1:]), slabs[0].gram)
        self.width = self.gram.nrows()
        self._rows: dict[tuple[int, ...], fmpq_mat] = {}
        self.numbering = first_rows, [slab.rows for slab in slabs]
        """Equal for two frames over the same rows of the table."""

    def cross(self, other: "Frame") -> fmpq_mat | None:
        """ZᵀZ′ with another frame's Z′, or None if they are not over the same rows."""
        if self.numbering != other.numbering:
            return None
        pairs = zip(self.slabs, other.slabs, strict=True)
        return sum((a.cross(b) for a, b in pairs), fmpq_mat(self.width, other.width))

    def rows_at(self, positions: Sequence[int]) -> fmpq_mat:
        """The same few rows are asked for again and again, by every pane that shows them."""
        key = tuple(positions)
        if key not in self._rows:
            if len(self._rows) > _MOST_ROWS_KEPT:
                self._rows.clear()
            entries = (self.slabs[s].row(i) for s, i in map(self._locate, key))
            self._rows[key] = fmpq_mat(len(key), self.width, list(chain(*entries)))
        return self._rows[key]

    def table_row(self, position: int) -> int:
        s, i = self._locate(position)
        return self._first_rows[s] + self.slabs[s].rows[i]

    def table_rows(self) -> Iterator[int]:
        for first, slab in zip(self._first_rows, self.slabs, strict=True):
            yield from (first + i for i in slab.rows)

    def position(self, table_row: int | None) -> int | None:
        """None for a row that is left out."""
        if table_row is None or table_row < self._first_rows[0]:
            return None
        s = bisect_right(self._first_rows, table_row) - 1
        rows, wanted = self.slabs[s].rows, table_row - self._first_rows[s]
        i = bisect_left(rows, wanted)
        return self._positions[s] + i if i < len(rows) and rows[i] == wanted else None

    @cached_property
    def offsets(self) -> "NDArray[float64]":
        """Zᵀ less its first observation, in floating point."""
        import numpy as np

        result = np.empty((self.width, self.n))
        for slab, start in zip(self.slabs, self._positions, strict=False):
            shift = np.array(list(map(float, (slab.first - self.slabs[0].first).entries())))
            np.add(slab.offsets, shift[:, None], out=result[:, start : start + len(slab.rows)])
        return result

    @cached_property
    def reach(self) -> "NDArray[float64]":
        """The range of each column."""
        reach: NDArray[float64] = self.offsets.max(axis=1) - self.offsets.min(axis=1)
        return reach

    def _locate(self, position: int) -> tuple[int, int]:
        s = bisect_right(self._positions, position) - 1
        return s, position - self._positions[s]
