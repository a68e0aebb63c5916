"""Picking from and multiplying FLINT's matrices, whether they hold fractions or balls."""

from collections.abc import Sequence
from typing import TypeVar

from flint import arb_mat, fmpq_mat

Places = Sequence[int | None]
"""Indices of rows or columns, where None stands for a line of zeros."""

_Table = TypeVar("_Table", fmpq_mat, arb_mat)

_WORTH_PICKING = 1500
"""Multiplications in a product, past which it pays to look for a factor that only picks."""


def identity(size: int) -> fmpq_mat:
    result = fmpq_mat(size, size)
    for k in range(size):
        result[k, k] = 1
    return result


def submatrix(matrix: _Table, rows: Places, columns: Places) -> _Table:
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
    size = left.ncols()
    if left.nrows() * size * width < _WORTH_PICKING or left[0, 0] not in (0, 1):
        return None
    if sum(bool(left[0, j]) for j in range(size)) > 1:
        return None
    places: list[int | None] = [None] * left.nrows()
    for k, entry in enumerate(left.entries()):
        if entry:
            i, j = divmod(k, size)
            if entry != 1 or places[i] is not None:
                return None
            places[i] = j
    return places


def picked_columns(right: fmpq_mat, height: int) -> Places | None:
    if right.nrows() * right.ncols() * height < _WORTH_PICKING:
        return None
    return picked_rows(right.transpose(), height)


def multiplied(left: fmpq_mat, right: fmpq_mat) -> fmpq_mat:
    if (rows := picked_rows(left, right.ncols())) is not None:
        return submatrix(right, rows, range(right.ncols()))
    if (columns := picked_columns(right, left.nrows())) is not None:
        return submatrix(left, range(left.nrows()), columns)
    return left * right


def pivots(matrix: fmpq_mat) -> tuple[int, ...]:
    """The columns that are not combinations of earlier ones."""
    echelon, rank = matrix.rref()
    return tuple(next(j for j in range(i, matrix.ncols()) if echelon[i, j]) for i in range(rank))
