"""Z: the columns that every n-row quantity is a combination of, over the rows that are used."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, compress, count, product
from operator import mul, ne, truediv
from typing import TYPE_CHECKING, NamedTuple

from flint import arb_mat, fmpq, fmpq_mat, fmpz, fmpz_mat

from hatmatrix.exact.cores import Core, LongMatrix
from hatmatrix.exact.digits import Digits, count_digits
from hatmatrix.exact.tables import Places
from hatmatrix.progress import checkpoint, paced

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

_MOST_ROWS_KEPT = 100
_BATCH = 4_000_000
"""Products of machine words between two checkpoints."""

Scaled = tuple[list[int], int]
"""Numerators over one denominator."""


class Slab:
    """The rows of Z that come from one block of the table."""

    def __init__(self, rows: Sequence[int], columns: Sequence[Scaled]) -> None:
        self.rows = rows
        self.columns = columns
        self._gram: fmpq_mat | None = None
        self._made: fmpz_mat | None = None
        self._nearly_made: tuple[fmpz_mat, list[tuple[int, int]]] | None = None
        self._offsets: dict[int, NDArray[float64]] = {}
        self._decimals: dict[int, Counter[Digits]] = {}

    def gram(self, earlier: "Slab | None" = None) -> fmpq_mat:
        """ZᵀZ. If `earlier` differs in only a few rows, its products are corrected for those."""
        if self._gram is None:
            size = len(self.columns)
            if earlier and earlier._gram is not None and (edit := self._edit_since(earlier)):
                gram, changed = fmpq_mat(earlier._gram), edit[0]
                self._take_over(earlier, *edit)
            else:
                gram, changed = fmpq_mat(size, size), list(range(size))
            waiting, products, bottoms = set(range(size)), self._products, self._bottoms
            for i in changed:
                checkpoint()
                for j in waiting:
                    gram[i, j] = gram[j, i] = fmpq(products[i, j], bottoms[i] * bottoms[j])
                waiting.remove(i)
            self._gram = gram
        return self._gram

    def _edit_since(self, earlier: "Slab") -> tuple[list[int], list[int]] | None:
        """The columns and the rows that differ, unless those are a large share of the rows."""
        if (len(self.columns), len(self.rows)) != (len(earlier.columns), len(earlier.rows)):
            return None
        columns = [j for j, column in enumerate(self.columns) if column != earlier.columns[j]]
        rows: set[int] = set()
        for j in columns:
            rows.update(compress(count(), map(ne, self.columns[j][0], earlier.columns[j][0])))
        return (columns, sorted(rows)) if 8 * len(rows) < len(self.rows) else None

    def _take_over(self, earlier: "Slab", columns: Sequence[int], rows: Sequence[int]) -> None:
        if earlier._made is not None:
            self._nearly_made = earlier._made, list(product(columns, rows))
        new, old = (
            fmpz_mat(
                len(self.columns), len(rows), [top[i] for top, _ in slab.columns for i in rows]
            )
            for slab in (self, earlier)
        )
        self._products = earlier._products + new * new.transpose() - old * old.transpose()
        self._offsets = {j: line for j, line in earlier._offsets.items() if j not in columns}

    @cached_property
    def _products(self) -> fmpz_mat:
        """Of the columns' numerators with each other, summed over some rows at a time."""
        size, bits = len(self.columns), max(top[-1].bit_length() for top, _ in self.columns)
        step = max(1, int(_BATCH / (size**2 * (1 + bits // 64) ** 1.3)))
        if step >= len(self.rows):
            return self._integers * self._integers.transpose()
        total = fmpz_mat(size, size)
        for start in paced(range(0, len(self.rows), step)):
            part = fmpz_mat([top[start : start + step] for top, _ in self.columns])
            total += part * part.transpose()
        return total

    @property
    def _integers(self) -> fmpz_mat:
        """The numerators, a column to a row."""
        if self._made is None and self._nearly_made:
            (earlier, edited), self._nearly_made = self._nearly_made, None
            self._made = fmpz_mat(earlier)
            for j, i in edited:
                self._made[j, i] = self.columns[j][0][i]
        if self._made is None:
            tops = chain.from_iterable(top for top, _ in self.columns)
            self._made = fmpz_mat(len(self.columns), len(self.rows), list(tops))
        return self._made

    @cached_property
    def _bottoms(self) -> list[fmpz]:
        return [fmpz(denominator) for _, denominator in self.columns]

    @cached_property
    def _scale(self) -> fmpq_mat:
        scale = fmpq_mat(len(self.columns), len(self.columns))
        for j, bottom in enumerate(self._bottoms):
            scale[j, j] = fmpq(1, bottom)
        return scale

    def cross(self, other: "Slab") -> fmpq_mat:
        return self._scale * (self._integers * other._integers.transpose()) * other._scale

    def row(self, i: int) -> list[fmpq]:
        return [fmpq(numerators[i], denominator) for numerators, denominator in self.columns]

    def combine(self, weights: fmpq_mat) -> Scaled:
        """Z·weights, for a column of weights."""
        shares = list(map(truediv, weights.entries(), self._bottoms))
        numerators, denominator = fmpq_mat([shares]).numer_denom()
        return list(map(int, (numerators * self._integers).entries())), int(denominator)

    def quadratic(self, core: fmpq_mat) -> Scaled:
        """z·core·zᵀ for each row z."""
        numerators, denominator = (self._scale * core * self._scale).numer_denom()
        left = (numerators * self._integers).transpose().tolist()
        rows = zip(*(top for top, _ in self.columns), strict=True)
        totals = [int(sum(map(mul, a, b))) for a, b in zip(left, rows, strict=True)]
        return totals, int(denominator)

    def enclose(self, weights: arb_mat) -> arb_mat:
        """(Z·weights)ᵀ, at the present precision."""
        return weights.transpose() * arb_mat(self._scale) * self._balls

    @cached_property
    def _balls(self) -> arb_mat:
        return arb_mat(self._integers)

    def decimals(self, place: int) -> Counter[Digits]:
        """How many of a column's entries are written with each number of digits."""
        if place not in self._decimals:
            self._decimals[place] = count_digits(*self.columns[place])
        return self._decimals[place]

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

        for j, column in enumerate(self.columns):
            if j not in self._offsets:
                self._offsets[j] = offsets(*column)
        result = np.array([self._offsets[j] for j in range(len(self.columns))])
        self._offsets = dict(enumerate(result))
        return result


class Weighting(NamedTuple):
    """A diagonal W. It takes column sources[k] of a frame to `factor` times its column k."""

    sources: Places
    factor: fmpq
    exact: bool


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
        self.numbering = first_rows, [slab.rows for slab in slabs]
        """Equal for two frames over the same rows of the table."""

    @cached_property
    def gram(self) -> fmpq_mat:
        """ZᵀZ."""
        grams = [slab.gram() for slab in paced(self.slabs)]
        return sum(grams[1:], grams[0])

    def gram_beside(self, core: Core) -> Core:
        """ZᵀZ, in the form that is quickest to multiply by `core`."""
        if isinstance(core, fmpq_mat):
            return self.gram
        if core.bits not in self._long_grams:
            self._long_grams[core.bits] = LongMatrix.of(self.gram, core.bits)
        return self._long_grams[core.bits]

    def reuse(self, earlier: "Frame") -> None:
        """Saves the work on those rows that an edit has left as they were."""
        for slab, before in paced(list(zip(self.slabs, earlier.slabs, strict=False))):
            slab.gram(before)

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

        result = np.empty((self.width, self.n))
        for slab, start in zip(paced(self.slabs), self._positions, strict=False):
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
