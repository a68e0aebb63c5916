"""One block of the rows of Z, and its products.

A slab that has packed columns is multiplied in arrays, and any other in FLINT's matrices.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, compress, count, product
from operator import mul, ne, truediv
from typing import TYPE_CHECKING

from flint import arb, arb_mat, ctx, fmpq, fmpq_mat, fmpz, fmpz_mat

from hatmatrix.exact import runs
from hatmatrix.exact.digits import Digits, count_digits
from hatmatrix.exact.runs import Scaled
from hatmatrix.progress import checkpoint, paced

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

    from hatmatrix.exact.limbs import Limbs

_LOGARITHM_BITS = 128

_BATCH = 4_000_000
"""Products of machine words between two checkpoints."""

_MOST_BITS_IN_ARRAYS = 8000
"""In one row. FLINT is quicker with longer numbers."""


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
        self._doubles: dict[int, NDArray[float64]] = {}
        self._logarithms: dict[int, arb] = {}

    def gram(self) -> fmpq_mat:
        """ZᵀZ."""
        if self._gram is None:
            gram = fmpq_mat(len(self.columns), len(self.columns))
            self._fill(gram, self._products, range(len(self.columns)))
            self._gram = gram
        return self._gram

    def follow(self, earlier: "Slab") -> None:
        """If `earlier` differs in only a few rows, corrects its products for those."""
        if self._gram is None and (edit := self._edit_since(earlier)):
            gram = fmpq_mat(earlier.gram())
            self._take_over(earlier, *edit)
            self._fill(gram, self._products, edit[0])
            self._gram = gram

    def _fill(self, gram: fmpq_mat, products: fmpz_mat, columns: Sequence[int]) -> None:
        """Writes those columns and rows of ZᵀZ, from the products of the numerators."""
        waiting, bottoms = set(range(len(self.columns))), self._bottoms
        for i in columns:
            checkpoint()
            for j in waiting:
                gram[i, j] = gram[j, i] = fmpq(products[i, j], bottoms[i] * bottoms[j])
            waiting.remove(i)

    def _limbs(self) -> "list[Limbs] | None":
        """The numerators in arrays, if some are packed and none is very long."""
        loose = [top for top, _ in self.columns if not runs.is_packed(top)]
        if len(loose) == len(self.columns):
            return None
        if sum([top[-1].bit_length() for top in loose]) > _MOST_BITS_IN_ARRAYS:
            return None
        return [runs.in_limbs(top) for top, _ in self.columns]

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
        if columns := self._limbs():
            from hatmatrix.exact.limbs import products

            return products([columns])
        size, bits = len(self.columns), max(top[-1].bit_length() for top, _ in self.columns)
        step = max(1, int(_BATCH / (size**2 * (1 + bits // 64) ** 1.3)))
        if step >= len(self.rows):
            return self._integers * self._integers.transpose()
        total = fmpz_mat(size, size)
        for start in paced(range(0, len(self.rows), step)):
            part = fmpz_mat([list(top[start : start + step]) for top, _ in self.columns])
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
        if columns := self._limbs():
            from hatmatrix.exact.limbs import combination

            return combination(columns, list(map(int, numerators.entries()))), int(denominator)
        return list(map(int, (numerators * self._integers).entries())), int(denominator)

    def quadratic(self, core: fmpq_mat) -> Scaled:
        """z·core·zᵀ for each row z."""
        numerators, denominator = (self._scale * core * self._scale).numer_denom()
        if columns := self._limbs():
            from hatmatrix.exact.limbs import combination, sum_of_products

            lines = (list(map(int, line)) for line in paced(numerators.tolist()))
            pairs = zip((combination(columns, line) for line in lines), columns, strict=True)
            return sum_of_products(list(pairs)), int(denominator)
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

    def doubles(self, place: int) -> "NDArray[float64]":
        """A column, with each entry rounded once. Raises OverflowError."""
        import numpy as np

        if place not in self._doubles:
            tops, bottom = self.columns[place]
            self._doubles[place] = np.array([top / bottom for top in tops])
        return self._doubles[place]

    def logarithm(self, place: int) -> arb:
        """Of the product of a column's entries, which are positive."""
        if place not in self._logarithms:
            tops, bottom = self.columns[place]
            with ctx.workprec(_LOGARITHM_BITS):
                whole = math.prod(map(arb, tops), start=arb(1))
                self._logarithms[place] = (whole / arb(bottom) ** len(tops)).log()
        return self._logarithms[place]

    @cached_property
    def first(self) -> fmpq_mat:
        return fmpq_mat([self.row(0)])

    @cached_property
    def offsets(self) -> "NDArray[float64]":
        """Each column less its first entry, in floating point."""
        import numpy as np

        for j, column in enumerate(self.columns):
            if j not in self._offsets:
                self._offsets[j] = runs.offsets(*column)
        result = np.array([self._offsets[j] for j in range(len(self.columns))])
        self._offsets = dict(enumerate(result))
        return result


def total_gram(slabs: Sequence[Slab]) -> fmpq_mat:
    """The sum of their ZᵀZ. Packed slabs that are alike are summed before any fraction is made."""
    grams: list[fmpq_mat] = []
    alike: dict[tuple[tuple[int, int], ...], list[tuple[Slab, list[Limbs]]]] = defaultdict(list)
    for slab in paced(slabs):
        if slab._gram is None and (columns := slab._limbs()):
            pairs = zip(columns, slab.columns, strict=True)
            alike[tuple([(len(c.lines), bottom) for c, (_, bottom) in pairs])].append(
                (slab, columns)
            )
        else:
            grams.append(slab.gram())
    for group in alike.values():
        from hatmatrix.exact.limbs import products

        gram, first = fmpq_mat(len(slabs[0].columns), len(slabs[0].columns)), group[0][0]
        first._fill(gram, products([columns for _, columns in group]), range(gram.nrows()))
        grams.append(gram)
    return sum(grams[1:], grams[0])
