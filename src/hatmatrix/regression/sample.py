"""The statistics of one numeric variable that a formula can ask for."""

from collections.abc import Sequence
from functools import cached_property
from operator import mul
from typing import NamedTuple

from flint import fmpq, fmpq_poly

from hatmatrix.document import RowBlock
from hatmatrix.exact.matrix import NOISE
from hatmatrix.regression.block_cache import BlockCache
from hatmatrix.syntax import Numbers


class OrthogonalPolynomial(NamedTuple):
    """A monic polynomial that is orthogonal, over a sample, to all of lower degree."""

    polynomial: fmpq_poly
    squared_length: fmpq
    centre: fmpq
    """The mean of x, weighted by the polynomial's square: R's alpha."""


class VariableSample:
    """A variable's numbers in the rows that are on, even those that another blank leaves out."""

    def __init__(
        self, runs: Sequence[Numbers], blocks: Sequence[RowBlock], memo: BlockCache
    ) -> None:
        self._memo = memo
        pairs = list(zip(runs, blocks, strict=True))
        self._kept = [
            (memo.get(run, ("on", block.switched_off), _kept, run, block), run.denominator)
            for run, block in pairs
        ]
        self.count = sum(len(tops) for tops, _ in self._kept)
        self.exact = all(run.approximate <= block.switched_off for run, block in pairs)

    @cached_property
    def mean(self) -> fmpq:
        return self._power_sums(1)[1] / max(self.count, 1)

    def variance(self, about: fmpq) -> fmpq:
        """The sum of squares about a centre, over n − 1. Rounding alone counts as 0."""
        count, total, squares = self._power_sums(2)
        spread = squares - 2 * about * total + count * about**2
        return (
            spread / max(self.count - 1, 1) if self.exact or spread > NOISE * squares else fmpq(0)
        )

    @cached_property
    def ordered(self) -> list[fmpq]:
        values = (fmpq(top, bottom) for tops, bottom in self._kept for top in tops)
        return sorted(values) or [fmpq(0)]

    @property
    def median(self) -> fmpq:
        middle = len(self.ordered) // 2
        return (self.ordered[middle] + self.ordered[~middle]) / 2

    def orthogonal(self, degree: int) -> list[OrthogonalPolynomial]:
        """From degree 0, by the three-term recurrence. They end early if x has too few values."""
        sums = self._power_sums(2 * degree + 1)

        def total(polynomial: fmpq_poly) -> fmpq:
            return sum(map(mul, polynomial.coeffs(), sums), fmpq(0))

        x, current = fmpq_poly([0, 1]), fmpq_poly([1])
        found: list[OrthogonalPolynomial] = []
        while len(found) <= degree:
            square = current * current
            length = total(square)
            floor = NOISE * total((x * found[-1].polynomial) ** 2) if found else 0
            if length <= (0 if self.exact else floor):
                break
            centre = total(x * square) / length
            following = (x - centre) * current
            if found:
                following -= found[-1].polynomial * (length / found[-1].squared_length)
            found.append(OrthogonalPolynomial(current, length, centre))
            current = following
        return found

    def _power_sums(self, highest: int) -> list[fmpq]:
        """Σx⁰, Σx¹, … up to the highest power."""
        totals = [fmpq(0)] * (highest + 1)
        for tops, bottom in self._kept:
            sums = self._memo.get(tops, ("power sums", highest), _power_sums, tops, highest)
            totals = [total + fmpq(sums[k], bottom**k) for k, total in enumerate(totals)]
        return totals


def _kept(run: Numbers, block: RowBlock) -> Sequence[int]:
    out = block.switched_off.union(run.blank, run.problems)
    return [top for i, top in enumerate(run.numerators) if i not in out] if out else run.numerators


def _power_sums(tops: Sequence[int], highest: int) -> list[int]:
    tops = list(tops)
    sums, powers = [len(tops), sum(tops)], tops
    for _ in range(highest - 1):
        powers = list(map(mul, powers, tops))
        sums.append(sum(powers))
    return sums
