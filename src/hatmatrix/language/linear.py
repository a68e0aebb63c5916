"""Elimination and what follows from it: rank, inverse, determinant, bases and projections.

Fractions go to FLINT. Roots, rounded numbers and letters share one Gauss–Jordan elimination.
A matrix with a row for each observation is first made small, so its rows are never visited.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from hatmatrix.exact.gram_schmidt import eliminate, lower_triangle
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.tables import identity, submatrix
from hatmatrix.language import framed, scalars
from hatmatrix.language.effort import check_bits, check_entries, spend
from hatmatrix.language.faults import DoesNotExist
from hatmatrix.language.scalars import ROUNDED, Entry
from hatmatrix.language.values import MatrixValue

_SINGULAR = "This matrix has no inverse, because its columns are dependent."


class Echelon(NamedTuple):
    """A reduced row echelon form."""

    reduced: MatrixValue
    pivots: Sequence[int]
    scale: Entry = fmpq(1)
    """The product of the pivots, with the sign of the swaps. FLINT does not give it."""


def unit(size: int) -> MatrixValue:
    """The identity."""
    check_entries(size, size)
    spend(size * size / 3)
    return MatrixValue.of(identity(size))


def zeros(rows: int, columns: int) -> MatrixValue:
    check_entries(rows, columns)
    return MatrixValue.of(fmpq_mat(rows, columns))


def diagonal_matrix(entries: Sequence[Entry], digits: int = scalars.DIGITS) -> MatrixValue:
    size, zero = len(entries), fmpq(0)
    check_entries(size, size)
    rows = [[entry if i == j else zero for j in range(size)] for i, entry in enumerate(entries)]
    return MatrixValue.from_rows(rows, digits)


def diagonal(value: MatrixValue) -> MatrixValue:
    if value.lettered:
        return MatrixValue.from_rows([[value.lettered[k][k]] for k in range(min(value.shape))])
    return value.mapped(framed.diagonal)


def columns(value: MatrixValue, chosen: Sequence[int]) -> MatrixValue:
    if not chosen:
        return zeros(value.shape[0], 0)
    if value.lettered or any(matrix.shift for matrix in value.terms.values()):
        return MatrixValue.from_rows(value.block(range(value.shape[0]), chosen), value.digits)
    spend(sum(len(chosen) * matrix.stored.nrows() for matrix in value.terms.values()))
    return value.mapped(lambda matrix: matrix.columns(chosen))


def beside(parts: Sequence[MatrixValue]) -> MatrixValue:
    """Side by side. They have the same number of rows."""
    if len(parts) == 1:
        return parts[0]
    frame, width = parts[0].frames[0], sum(part.shape[1] for part in parts)
    if frame and all(part.frames == (frame, None) for part in parts):
        places, start, spread = identity(width), 0, []
        for part in parts:
            own = range(start, start := start + part.shape[1])
            spread.append(part @ MatrixValue.of(submatrix(places, own, range(width))))
        return reduce(MatrixValue.__add__, spread)
    check_entries(parts[0].shape[0], width)
    lines = zip(*(part.rows() for part in parts), strict=True)
    rows = [[entry for piece in line for entry in piece] for line in lines]
    return MatrixValue.from_rows(rows, min(part.digits for part in parts))


def _plain(value: MatrixValue) -> fmpq_mat | None:
    """Its fractions, for FLINT to eliminate, with that work paid for."""
    if not value.fractions:
        return None
    matrix = framed.dense(value.fractions)
    small, large = sorted(matrix.shape)
    length = small * (framed.bits(matrix) + 4)
    check_bits(length / 2)
    spend(10 + small**2 * large * (1 + length / 64) / 400)
    spend(framed.reducing_cost(small * large, length))
    return matrix.core


def _small(value: MatrixValue) -> MatrixValue:
    """A matrix with the same null space and few rows."""
    return value.T @ value if value.frames[0] and not value.frames[1] else value


def echelon(value: MatrixValue) -> Echelon:
    if (core := _plain(value)) is not None:
        reduced, count = core.rref()
        pivots: list[int] = []
        for i in range(count):
            start = pivots[-1] + 1 if pivots else 0
            pivots.append(next(j for j in range(start, core.ncols()) if reduced[i, j]))
        return Echelon(MatrixValue.of(reduced), pivots)
    return _eliminated(value)


def _eliminated(value: MatrixValue) -> Echelon:
    rows, pivots = value.rows(), list[int]()
    scale: Entry = fmpq(1)
    for column in range(value.shape[1]):
        top = len(pivots)
        usable = [i for i in range(top, len(rows)) if rows[i][column]]
        if not usable:
            continue
        best = min(usable, key=lambda i: _awkwardness(rows[i][column]))
        rows[top], rows[best] = rows[best], rows[top]
        scale = scale * rows[top][column] * (1 if best == top else -1)
        factor = fmpq(1) / rows[top][column]
        rows[top] = [entry * factor for entry in rows[top]]
        for i, row in enumerate(rows):
            if i != top and (ratio := row[column]):
                spend(len(row) * 8)
                rows[i] = [a - ratio * b if b else a for a, b in zip(row, rows[top], strict=True)]
        for i, row in enumerate(rows):
            row[column] = fmpq(int(i == top))
        pivots.append(column)
    return Echelon(MatrixValue.from_rows(rows, value.digits), pivots, scale)


def _awkwardness(pivot: Entry) -> tuple[int, fmpq | int]:
    if isinstance(pivot, fmpq | scalars.RootSum):
        return 0, -abs(scalars.approximate(pivot))
    return 1, pivot.weight


def pivot_columns(value: MatrixValue) -> Sequence[int]:
    return echelon(_small(value)).pivots


def rank(value: MatrixValue) -> int:
    left, right = value.frames
    if not (left and right):
        return len(pivot_columns(value.T if right else value))
    # It maps the span of the frame Z to itself, and multiplies what is orthogonal to Z by c.
    frame = MatrixValue.of(Matrix(identity(left.width), left))
    has_shift = any(matrix.shift for matrix in value.terms.values())
    return rank(value @ frame) + (left.n - rank(frame) if has_shift else 0)


def _framed_square(value: MatrixValue) -> Matrix | None:
    """cI + Z·C·Zᵀ, where that is smaller than the matrix written out."""
    matrix = value.fractions or (value.terms[ROUNDED] if value.terms.keys() == {ROUNDED} else None)
    is_framed = matrix and matrix.left and matrix.right and matrix.left.n > matrix.left.width
    return matrix if is_framed else None


def inverse(value: MatrixValue) -> MatrixValue:
    """Raises DoesNotExist."""
    if value.is_number:
        if not value.entry:
            raise DoesNotExist("This divides by zero.")
        return MatrixValue.number(fmpq(1) / value.entry, value.digits)
    try:
        if matrix := _framed_square(value):
            core = framed.on_frame(matrix).solve(matrix.core) * (-1 / matrix.shift)
            return MatrixValue.of(replace(matrix, stored=core, shift=1 / matrix.shift))
        if (plain := _plain(value)) is not None:
            return MatrixValue.of(plain.inv())
    except ZeroDivisionError:
        raise DoesNotExist(_SINGULAR) from None
    size = value.shape[0]
    if value.terms.keys() == {ROUNDED} and rank(value) == size:
        # Inverting the rounded numbers exactly keeps identities such as AA⁻¹ = I exact.
        exactly = inverse(MatrixValue.of(framed.dense(value.terms[ROUNDED]).core))
        return replace(exactly.rounded(), digits=value.digits)
    both = _eliminated(beside([value, unit(size)]))
    if both.pivots[-1] >= size:
        raise DoesNotExist(_SINGULAR)
    return columns(both.reduced, range(size, 2 * size))


def determinant(value: MatrixValue) -> Entry:
    if matrix := _framed_square(value):
        spare = matrix.shape[0] - matrix.core.nrows()
        check_bits(spare * (matrix.shift.height_bits() - 1))
        result = framed.on_frame(matrix).det() * matrix.shift**spare
        return result if matrix.exact else scalars.rounded(result)
    if (plain := _plain(value)) is not None:
        return plain.det()
    found = _eliminated(value)
    return found.scale if len(found.pivots) == value.shape[0] else fmpq(0)


def null_space(value: MatrixValue) -> MatrixValue:
    """The special solutions, as columns: each has a 1 for one free variable."""
    reduced, pivots, _ = echelon(_small(value))
    size, rows = value.shape[1], reduced.rows()
    free = sorted({*range(size)} - {*pivots})
    check_entries(size, len(free))
    basis: list[list[Entry]] = [[fmpq(int(i == j)) for j in free] for i in range(size)]
    for row, pivot in zip(rows, pivots, strict=False):
        basis[pivot] = [-row[j] for j in free]
    return MatrixValue.from_rows(basis, value.digits)


def column_space(value: MatrixValue) -> MatrixValue:
    """The pivot columns."""
    return columns(value, pivot_columns(value))


def solver(value: MatrixValue) -> MatrixValue:
    """The L for which Lb is the least squares solution with 0 for each dependent column."""
    kept = pivot_columns(value)
    if not kept:
        return value.T.times(0)
    basis = value if len(kept) == value.shape[1] else columns(value, kept)
    weights = inverse(basis.T @ basis)
    return (weights if basis is value else columns(unit(value.shape[1]), kept) @ weights) @ basis.T


def pseudoinverse(value: MatrixValue) -> MatrixValue:
    """From A = CF, where C holds the pivot columns and F the rows of the echelon form."""
    if value.frames[1] and not value.frames[0]:
        return pseudoinverse(value.T).T
    reduced, pivots, _ = echelon(_small(value))
    if not pivots:
        return value.T.times(0)
    if value.shape == (len(pivots), len(pivots)):
        return inverse(value)
    if len(pivots) == value.shape[1]:
        return inverse(value.T @ value) @ value.T
    if len(pivots) == value.shape[0]:
        return value.T @ inverse(value @ value.T)
    tall, wide = columns(value, pivots), columns(reduced.T, range(len(pivots)))
    return wide @ inverse(tall.T @ value @ wide) @ tall.T


def orthogonalised(value: MatrixValue) -> MatrixValue:
    """Gram–Schmidt without the lengths. A column that depends on earlier ones is dropped."""
    kept = columns(value, pivot_columns(value))
    size = kept.shape[1]
    if not size:
        return kept
    gram = kept.T @ kept
    length = size * max(map(framed.bits, gram.terms.values()), default=0)
    check_bits(length)
    spend(size**3 + framed.reducing_cost(size**3, length / 2))
    rows = lower_triangle(gram.rows())
    eliminate(rows)
    weights = [[*row[:j], fmpq(1), *[fmpq(0)] * (size - 1 - j)] for j, row in enumerate(rows)]
    return kept @ MatrixValue.from_rows(weights, value.digits).T


def normalised(value: MatrixValue) -> MatrixValue:
    """Each column over its length."""
    squares = diagonal(value.T @ value).flat()
    if not all(squares):
        raise DoesNotExist("The zero vector has no direction.")
    scales = [fmpq(1) / scalars.square_root(square) for square in squares]
    return value @ diagonal_matrix(scales, value.digits) if scales else value
