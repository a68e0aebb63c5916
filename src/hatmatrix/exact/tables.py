"""Picking from and multiplying FLINT's matrices, whether they hold fractions or balls."""

from collections.abc import Sequence
from itertools import compress, count
from typing import TypeVar

from flint import arb_mat, fmpq_mat

Places = Sequence[int | None]
"""Indices of rows or columns, where None stands for a line of zeros."""

_Table = TypeVar("_Table", fmpq_mat, arb_mat)

_WORTH_PICKING = 200
"""Multiplications in a product, past which it pays to look for a factor that only picks."""

_WORTH_SKIPPING = 10
"""Entries in a vector, from which it pays to skip those that are 0."""


def identity(size: int) -> fmpq_mat:
    result = fmpq_mat(size, size)
    for k in range(size):
        result[k, k] = 1
    return result


def submatrix(matrix: _Table, rows: Places, columns: Places) -> _Table:
    if [*rows] == [*range(matrix.nrows())] and [*columns] == [*range(matrix.ncols())]:
        return type(matrix)(matrix)
    result = type(matrix)(len(rows), len(columns))
    wanted = [(b, j) for b, j in enumerate(columns) if j is not None]
    for a, i in enumerate(rows):
        if i is not None:
            for b, j in wanted:
                result[a, b] = matrix[i, j]
    return result


def spread(places: Sequence[int], size: int) -> Places:
    """What to pick so that line k goes to places[k], among `size` lines that are otherwise 0."""
    sources = {place: k for k, place in enumerate(places)}
    return [sources.get(place) for place in range(size)]


def picked_rows(left: fmpq_mat, width: int) -> Places | None:
    """The rows that `left` picks from a factor with `width` columns, if it does nothing else.

    X is such a matrix of 0s and 1s on the frame, and multiplying by it would reduce every fraction.
    """
    if not _may_pick(left, width):
        return None
    # Such a matrix picks its own places from 1, 2, 3, …, and they then give it back.
    size = left.ncols()
    numbers = (left * fmpq_mat(size, 1, [*range(1, size + 1)])).entries()
    if not all(number.q == 1 and 0 <= number <= size for number in numbers):
        return None
    places = [int(number) - 1 if number else None for number in numbers]
    picking = fmpq_mat(len(places), size)
    for i, j in enumerate(places):
        if j is not None:
            picking[i, j] = 1
    return places if picking == left else None


def picked_columns(right: fmpq_mat, height: int) -> Places | None:
    return picked_rows(right.transpose(), height) if _may_pick(right, height) else None


def _may_pick(matrix: fmpq_mat, other: int) -> bool:
    """A quick look at its corners, if a product with it is large enough to matter."""
    rows, columns = matrix.nrows(), matrix.ncols()
    if rows * columns * other < _WORTH_PICKING:
        return False
    return all(matrix[i, j] in (0, 1) for i in (0, rows - 1) for j in (0, columns - 1))


def multiplied(left: fmpq_mat, right: fmpq_mat) -> fmpq_mat:
    """left·right. It may be one of the two, so it must not be changed."""
    height, inner, width = left.nrows(), left.ncols(), right.ncols()
    if inner < _WORTH_SKIPPING or inner != right.nrows():
        return left * right
    if (rows := picked_rows(left, width)) is not None:
        return right if rows == [*range(inner)] else submatrix(right, rows, range(width))
    if (columns := picked_columns(right, height)) is not None:
        return left if columns == [*range(inner)] else submatrix(left, range(height), columns)
    if min(height, width) == 1:
        used = list(compress(count(), (left if height == 1 else right).entries()))
        if 4 * len(used) < inner:
            return submatrix(left, range(height), used) * submatrix(right, used, range(width))
    return left * right


def pivots(matrix: fmpq_mat) -> tuple[int, ...]:
    """The columns that are not combinations of earlier ones."""
    echelon, rank = matrix.rref()
    return tuple(next(j for j in range(i, matrix.ncols()) if echelon[i, j]) for i in range(rank))
