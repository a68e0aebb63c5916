"""Long runs of whole numbers of any size, as arrays.

Each number is split into limbs of 16 bits. A sum of two million products of limbs is still a whole
number that a double holds, so BLAS multiplies such runs exactly.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, repeat
from typing import overload

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

from hatmatrix.progress import paced

Whole = NDArray[np.int64]

BITS = 16
_BASE = 1 << BITS
_MASK = _BASE - 1
_IN_A_WORD = 3
"""The limbs that are sure to fit in 64 bits, with their sign."""


class Limbs(Sequence[int]):
    """Whole numbers. `lines[k, i]` counts 65536ᵏ in number i, and only the last line has signs."""

    __slots__ = ("lines",)

    def __init__(self, lines: NDArray[np.int32] | NDArray[np.uint8]) -> None:
        self.lines = lines

    @classmethod
    def of(cls, numbers: Sequence[int]) -> "Limbs":
        if isinstance(numbers, Limbs):
            return numbers
        if isinstance(numbers, bytes):
            return cls(np.frombuffer(numbers, np.uint8)[None])
        count = max(max(numbers), -min(numbers)).bit_length() // BITS + 1
        if count <= _IN_A_WORD + 1:
            return cls.carried([np.array(numbers, np.int64)])
        data = b"".join([number.to_bytes(2 * count, "little", signed=True) for number in numbers])
        lines = np.frombuffer(data, "<u2").reshape(-1, count).T.astype(np.int32, order="C")
        lines[-1] = lines[-1].astype(np.int16)
        return cls(lines)

    @classmethod
    def carried(cls, lines: Iterable[Whole]) -> "Limbs":
        """From lines whose entries may be as large as 2⁶², of either sign."""
        rest = iter(lines)
        top, found = next(rest), []
        while (line := next(rest, None)) is not None or top.max() > _MASK or top.min() < -_MASK:
            found.append(top.astype(np.uint16))
            top = top >> BITS
            if line is not None:
                top += line
        return cls(np.array([*found, top], np.int32))

    def __len__(self) -> int:
        return int(self.lines.shape[1])

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> "Limbs": ...
    def __getitem__(self, index: int | slice) -> "int | Limbs":
        if isinstance(index, slice):
            return Limbs(self.lines[:, index])
        number = 0
        for limb in self.lines[::-1, index].tolist():
            number = (number << BITS) + limb
        return number

    def __iter__(self) -> Iterator[int]:
        count = len(self.lines)
        if count <= _IN_A_WORD:
            words: list[int] = (_BASE ** np.arange(count) @ self.lines).tolist()
            return iter(words)
        # The numbers are raised until none is negative, since `from_bytes` is slow with a keyword.
        raised = np.empty((len(self), count + 1), ">u2")
        raised[:, 1:] = self.lines[::-1].T
        raised[:, 0] = self.lines[-1] >= 0
        numbers = map(int.from_bytes, raised.view(f"V{2 * count + 2}").ravel().tolist())
        return map(int.__sub__, numbers, repeat(_BASE**count))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Limbs) and len(self.lines) == len(other.lines):
            return np.array_equal(self.lines, other.lines)
        return isinstance(other, Sequence) and list(self) == list(other)

    def __mul__(self, other: "Limbs") -> "Limbs":
        """Entry by entry."""
        return sum_of_products([(self, other)])

    @property
    def bits(self) -> int:
        """No number has more."""
        return BITS * len(self.lines)

    def at(self, places: Sequence[int]) -> "Limbs":
        chosen = np.asarray(places)
        return Limbs(np.array([line.take(chosen) for line in self.lines]))

    def times(self, factors: Whole) -> "Limbs":
        """Entry by entry, for factors below 2⁴⁶."""
        return Limbs.carried(line.astype(np.int64) * factors for line in self.lines)

    def rounded(self) -> NDArray[np.float64]:
        """To within a few units of a double's last place."""
        return _rounded(self.lines.astype(float))

    def offsets(self) -> NDArray[np.float64]:
        """Each number less the first, and only then rounded."""
        return _rounded(self.lines - self.lines[:, :1].astype(float))


def write_products(numbers: Whole, factors: Whole, lines: NDArray[np.int32]) -> None:
    """Fills three to six lines of limbs, which must be enough. The factors are below 2³⁰."""
    low = (numbers & 0xFFFF_FFFF) * factors
    high = (numbers >> 2 * BITS) * factors + (low >> 2 * BITS)
    for line, word, k in zip(
        lines[:-1], (low, low, high, high, high), (0, 1, 0, 1, 2), strict=False
    ):
        line[:] = word.astype("<i8", copy=False).view("<u2")[k::4]
    lines[-1] = high >> BITS * (len(lines) - 3)


def sum_of_products(pairs: Sequence[tuple[Limbs, Limbs]]) -> Limbs:
    """Σ a·b, entry by entry."""
    count = max(len(a.lines) + len(b.lines) for a, b in pairs) - 1
    total = np.zeros((count, len(pairs[0][0])), np.int64)
    for pair in pairs:
        short, long = sorted((factor.lines.astype(np.int64) for factor in pair), key=len)
        for k, line in enumerate(short):
            total[k : k + len(long)] += line * long
    return Limbs.carried(total)


def combination(columns: Sequence[Limbs], weights: Sequence[int]) -> Limbs:
    """Σ weight·column."""
    factors = Limbs.of(weights).lines
    counts = [len(column.lines) for column in columns]
    mixing = np.zeros((len(factors) + max(counts) - 1, sum(counts)))
    for place, (j, k) in enumerate((j, k) for j, count in enumerate(counts) for k in range(count)):
        mixing[k : k + len(factors), place] = factors[:, j]
    return Limbs.carried((mixing @ _stacked(columns)).astype(np.int64))


def products(blocks: Sequence[Sequence[Limbs]]) -> fmpz_mat:
    """ZᵀZ, from Z's columns in each block of rows. A column has as many limbs in every block."""
    counts = [len(column.lines) for column in blocks[0]]
    of_limbs = np.zeros((sum(counts), sum(counts)))
    for block in paced(blocks):
        lines = _stacked(block)
        of_limbs += lines @ lines.T
    # Limbs k and l of two columns add to limb k + l of their product.
    column = np.repeat(np.arange(len(counts)), counts)
    power = np.arange(sum(counts)) - np.repeat([0, *accumulate(counts[:-1])], counts)
    total = np.zeros((2 * max(counts) - 1, len(counts), len(counts)), np.int64)
    np.add.at(total, (power[:, None] + power, column[:, None], column), of_limbs.astype(np.int64))
    return fmpz_mat(len(counts), len(counts), list(Limbs.carried(total.reshape(len(total), -1))))


def _rounded(lines: NDArray[np.float64]) -> NDArray[np.float64]:
    total: NDArray[np.float64] = lines[-1]
    for line in lines[-2::-1]:
        total = total * _BASE + line
    return total


def _stacked(columns: Sequence[Limbs]) -> NDArray[np.float64]:
    return np.concatenate([column.lines for column in columns], dtype=float)
