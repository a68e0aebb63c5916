"""Arithmetic on matrices of fractions that counts its cost, and never writes out a large one.

`Matrix` goes dense when two operands are not in the same frame. Here only the side that must does.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from flint import fmpq, fmpq_mat

from hatmatrix.exact.frame import Frame
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational, exactly, nearly
from hatmatrix.exact.tables import identity
from hatmatrix.language.effort import check_entries, spend

_FEW = 64
"""Up to this many entries, a matrix's numbers are all measured, and beyond it a sample."""


def bits(matrix: Matrix) -> int:
    """About how long its longest number is. One that is held in a ball counts as that ball."""
    core = matrix.stored
    if not isinstance(core, fmpq_mat):
        return core.bits
    rows, columns = core.nrows(), core.ncols()
    if rows * columns <= _FEW:
        sample = core.entries()
    else:
        step = rows * columns // _FEW | 1
        sample = [core[divmod(place, columns)] for place in range(0, rows * columns, step)]
    return max(map(fmpq.height_bits, [matrix.shift, *sample]))


def plain(matrix: Matrix) -> fmpq_mat | None:
    """Its fractions, if they are simply stored."""
    core = matrix.stored
    is_plain = not matrix.left and not matrix.right and not matrix.is_noise
    return core if is_plain and isinstance(core, fmpq_mat) else None


def reducing_cost(count: float, length: float) -> float:
    """Of bringing `count` fractions, each of `length` bits, to lowest terms."""
    return count * (0.15 + math.pow(length / 900, 1.6))


def scaled(matrix: Matrix, factor: fmpq) -> Matrix:
    spend(4 + reducing_cost(matrix.stored.nrows() * matrix.stored.ncols(), factor.height_bits()))
    core = plain(matrix)
    return matrix * factor if core is None else Matrix(core * factor, exact=matrix.exact)


def added(a: Matrix, b: Matrix) -> Matrix:
    if a.left is not b.left or a.right is not b.right:
        a, b = dense(a), dense(b)
    count = a.stored.nrows() * a.stored.ncols()
    spend(4 + (reducing_cost(count, bits(a)) if count > _FEW else 0))
    return a + b


def multiplied(a: Matrix, b: Matrix) -> Matrix:
    if a.right is not b.left:
        return _multiplied_across(a, b)
    rows, inner, columns = a.stored.nrows(), a.stored.ncols(), b.stored.ncols()
    if rows * inner * columns > 8 * _FEW or rows * columns > _FEW:
        check_entries(rows, columns)
        length = bits(a) + bits(b)
        spend(rows * inner * columns * (1 + length / 64) / 300)
        spend(reducing_cost(rows * columns + inner * (rows + columns) / 2, length))
    spend(10)
    left, right = plain(a), plain(b)
    if left is None or right is None:
        return a @ b
    return Matrix(left * right, exact=a.exact and b.exact)


def _multiplied_across(a: Matrix, b: Matrix) -> Matrix:
    if not a.right:
        return _multiplied_across(b.T, a.T).T
    product = multiplied(Matrix(a.core * _columns(a.right).transpose(), a.left, exact=a.exact), b)
    return added(product, scaled(b, a.shift)) if a.shift else product


def _columns(frame: Frame) -> fmpq_mat:
    """Z itself."""
    spend(frame.n * (3 + frame.width))
    return frame.rows_at(range(frame.n))


def dense(matrix: Matrix) -> Matrix:
    if not matrix.left and not matrix.right:
        return matrix
    rows, columns = matrix.shape
    flat = [entry for row in entries(matrix, range(rows), range(columns)) for entry in row]
    return Matrix(fmpq_mat(rows, columns, flat), exact=matrix.exact)


def entries(matrix: Matrix, rows: Sequence[int], columns: Sequence[int]) -> list[list[fmpq]]:
    count = len(rows) * len(columns)
    if not count:
        return [[] for _ in rows]
    check_entries(len(rows), len(columns))
    is_whole = (rows, columns) == tuple(map(range, matrix.shape))
    if (core := plain(matrix)) is not None:
        spend(count / 2)
        return core.tolist() if is_whole else [[core[i, j] for j in columns] for i in rows]
    if is_whole and count > _FEW and bool(matrix.left) != bool(matrix.right):
        tall = matrix if matrix.left else matrix.T
        spend(count * 2)
        vectors = [tall.column(j).values() for j in range(tall.shape[1])]
        return list(map(list, zip(*vectors, strict=True))) if matrix.left else vectors
    spend(5 + count * (2 if matrix.exact else 10) + 3 * matrix.stored.nrows() * len(rows) ** 0.9)
    return [[_fraction(matrix, entry) for entry in row] for row in matrix.entries(rows, columns)]


def _fraction(matrix: Matrix, number: Rational) -> fmpq:
    return exactly(number) if matrix.exact or isinstance(number, fmpq) else nearly(number)


def trace(matrix: Matrix) -> fmpq:
    return _fraction(matrix, (matrix if matrix.left is matrix.right else dense(matrix)).trace())


def diagonal(matrix: Matrix) -> Matrix:
    """As a column."""
    if matrix.left and matrix.right:
        spend(matrix.left.n * (2.5 + matrix.left.width / 2))
        flat = replace(matrix, shift=fmpq(0)).values()
        flat = [entry + matrix.shift for entry in flat] if matrix.shift else flat
    else:
        core = dense(matrix).core
        flat = [core[k, k] for k in range(min(matrix.shape))]
    return Matrix(fmpq_mat(len(flat), 1, flat), exact=matrix.exact)


def on_frame(matrix: Matrix) -> fmpq_mat:
    """For M = cI + Z·C·Zᵀ, the small K = cI + C·ZᵀZ for which MZ = ZK."""
    assert matrix.left
    return identity(matrix.left.width) * matrix.shift + matrix.core * matrix.left.gram
