"""Operations on exact matrices that only the lessons need."""

from collections.abc import Sequence

from flint import fmpq_mat

from hatmatrix.exact.cores import from_rows
from hatmatrix.exact.matrix import Matrix, Scalar
from hatmatrix.exact.rationals import LongRational, exactly
from hatmatrix.exact.roots import long_root, rational_root

_ROOT_BITS = 144


def scalar(number: Scalar, exact: bool = True) -> Matrix:
    is_long = isinstance(number, LongRational)
    core = from_rows([[number]]) if is_long else fmpq_mat(1, 1, [exactly(number)])
    return Matrix(core, exact=exact)


def square_root(square: Matrix) -> Matrix:
    """Of a scalar: exact where it is a fraction, and otherwise to 43 digits or more."""
    number = square.scalar
    if (whole := rational_root(number)) is not None:
        return scalar(whole, square.exact)
    return scalar(long_root(number, _ROOT_BITS), exact=False)


def inverse_root(diagonal: Matrix) -> Matrix:
    """D^(−1/2)."""
    size = diagonal.shape[0]
    roots = [square_root(scalar(diagonal[j, j], diagonal.exact)) for j in range(size)]
    core = fmpq_mat(size, size)
    for j, root in enumerate(roots):
        core[j, j] = 1 / exactly(root.scalar)
    return Matrix(core, exact=all(root.exact for root in roots))


def side_by_side(parts: Sequence[Matrix]) -> Matrix:
    if any(part.left is not parts[0].left or part.right for part in parts):
        parts = [part.dense() for part in parts]
    columns = [column for part in parts for column in part.stored.transpose().tolist()]
    exact = all(part.exact for part in parts)
    return Matrix(from_rows(columns).transpose(), parts[0].left, exact=exact)


def without_row(matrix: Matrix, row: int) -> Matrix:
    """For small n only."""
    return matrix.dense().T.columns([k for k in range(matrix.shape[0]) if k != row]).T
