"""Z: the columns that every n-row quantity is a combination of, over the rows that are used."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, repeat
from typing import TYPE_CHECKING, NamedTuple

from flint import fmpq, fmpq_mat

from hatmatrix.exact.cores import Core, LongMatrix
from hatmatrix.exact.runs import is_packed
from hatmatrix.exact.slab import Slab, total_gram
from hatmatrix.exact.tables import Places
from hatmatrix.progress import checkpoint, paced

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

_MOST_ROWS_KEPT = 100


class Weighting(NamedTuple):
    """A diagonal W. It takes column sources[k] of a frame to `factor` times its column k."""

    sources: Places
    factor: fmpq
    exact: bool

    @property
    def place(self) -> int:
        """Of the column that is, but for `factor`, the weights themselves."""
        return self.sources.index(0)


class Frame:
    """Z, whose first column is all ones. A position counts the rows used; a row, the table's."""

    def __init__(self, slabs: Sequence[Slab], first_rows: Sequence[int]) -> None:
        self.slabs = slabs
        self._first_rows = first_rows
        self._positions = [0, *accumulate(len(slab.rows) for slab in slabs)]
        self.n = self._positions[-1]
        self.width = len(slabs[0].columns)
        self.weighting: Weighting | None = None
        self._long_grams: dict[int, LongMatrix] = {}
        self._rows: dict[tuple[int, ...], fmpq_mat] = {}
        self._earlier_offsets: tuple[NDArray[float64], Sequence[Slab]] | None = None
        self.numbering = first_rows, [slab.rows for slab in slabs]
        """Equal for two frames over the same rows of the table."""

    @property
    def is_packed(self) -> bool:
        """Whether it is long enough for some of its numbers to be in arrays."""
        return any(is_packed(top) for slab in self.slabs for top, _ in slab.columns)

    @cached_property
    def gram(self) -> fmpq_mat:
        """ZᵀZ."""
        return total_gram(self.slabs)

    def gram_beside(self, core: Core) -> Core:
        """ZᵀZ, in the form that is quickest to multiply by `core`."""
        if isinstance(core, fmpq_mat):
            return self.gram
        if core.bits not in self._long_grams:
            self._long_grams[core.bits] = LongMatrix.of(self.gram, core.bits)
        return self._long_grams[core.bits]

    def reuse(self, earlier: "Frame") -> None:
        """Saves the work on those rows that an edit has left as they were."""
        shared = set(self.slabs).intersection(earlier.slabs)
        new, gone = ([s for s in frame.slabs if s not in shared] for frame in (self, earlier))
        if len(gone) > max(len(shared), 1):
            return
        for slab, before in paced(list(zip(new, gone, strict=False))):
            slab.follow(before)
        if "offsets" in vars(earlier) and self._is_aligned_with(earlier):
            self._earlier_offsets = earlier.offsets, earlier.slabs
        if shared:
            gram = earlier.gram + total_gram(new) if new else earlier.gram
            self.gram = gram - total_gram(gone) if gone else gram

    def shares(self, places: Sequence[int], other: "Frame", other_places: Sequence[int]) -> bool:
        """Whether some columns of two frames hold the same numbers in the same rows."""
        return self.numbering == other.numbering and all(
            ours.columns[i] is theirs.columns[j] or ours.columns[i] == theirs.columns[j]
            for ours, theirs in zip(self.slabs, other.slabs, strict=True)
            for i, j in zip(places, other_places, strict=True)
        )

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

        known, slabs = self._earlier_offsets or (None, ())
        result = np.empty((self.width, self.n)) if known is None else known.copy()
        for slab, start, before in zip(
            self.slabs, self._positions, chain(slabs, repeat(None)), strict=False
        ):
            if slab is before:
                continue
            checkpoint()
            shift = np.array(list(map(float, (slab.first - self.slabs[0].first).entries())))
            np.add(slab.offsets, shift[:, None], out=result[:, start : start + len(slab.rows)])
        self._earlier_offsets = None
        return result

    @cached_property
    def reach(self) -> "NDArray[float64]":
        """The range of each column."""
        reach: NDArray[float64] = self.offsets.max(axis=1) - self.offsets.min(axis=1)
        return reach

    def _is_aligned_with(self, other: "Frame") -> bool:
        """Whether their blocks start at the same positions, and they have the same first row."""
        return self._positions == other._positions and self.slabs[0].first == other.slabs[0].first

    def _locate(self, position: int) -> tuple[int, int]:
        s = bisect_right(self._positions, position) - 1
        return s, position - self._positions[s]
