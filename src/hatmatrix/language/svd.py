"""The compact SVD, A = UΣVᵀ, with one column of U and of V for each singular value above 0."""

from collections.abc import Sequence

from flint import fmpq

from hatmatrix.exact.eigen import Eigenpair, eigenpairs
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.roots import long_root, rational_root
from hatmatrix.language import framed, linear, scalars
from hatmatrix.language.effort import check_entries, spend
from hatmatrix.language.faults import DoesNotExist, Refusal
from hatmatrix.language.scalars import ROUNDED, Entry
from hatmatrix.language.values import MatrixValue

_CANCELLED = fmpq(1, 10**50)
_LONGEST_QUADRATIC = 48
"""Bits in a coefficient. Past them, a − b√d could cancel beyond the digits that a root carries."""


def eigenvalue(pair: Eigenpair) -> Entry:
    """Exact if its degree is 2 or less."""
    if pair.degree == 1:
        return pair.value
    if not (parts := _quadratic(pair)):
        return scalars.rounded(pair.value)
    middle, square = parts
    return middle + scalars.square_root(square) * (1 if pair.value > middle else -1)


def singular_value(pair: Eigenpair) -> Entry:
    """The eigenvalue's root: exact unless that takes one root inside another."""
    if pair.degree == 1:
        return scalars.square_root(pair.value)
    if parts := _quadratic(pair):
        middle, square = parts
        if (gap := rational_root(middle**2 - square)) is not None:
            larger, smaller = (scalars.square_root((middle + way * gap) / 2) for way in (1, -1))
            return larger + smaller * (1 if pair.value > middle else -1)
    return scalars.rounded(long_root(pair.value, scalars.BITS))


def squares(value: MatrixValue) -> MatrixValue:
    """The eigenvalues of AᵀA above 0, as a column."""
    return _like(value, [[eigenvalue(pair)] for pair in _pairs(value)])


def stretches(value: MatrixValue) -> MatrixValue:
    """Σ."""
    return _like(value, linear.diagonal_matrix(list(map(singular_value, _pairs(value)))).rows())


def right_vectors(value: MatrixValue) -> MatrixValue:
    """V. The first entry other than 0 in each column is positive."""
    return linear.normalised(_eigenvectors(value))


def left_vectors(value: MatrixValue) -> MatrixValue:
    """U = AVΣ⁻¹."""
    vectors = linear.normalised(value @ _eigenvectors(value))
    if vectors.exact or any(vectors.frames):
        return vectors
    return vectors.entrywise(lambda u: u if abs(scalars.approximate(u)) > _CANCELLED else u * 0)


def all_left_vectors(value: MatrixValue) -> MatrixValue:
    """The square U of the full SVD."""
    return _completed(left_vectors(value), value.T)


def all_right_vectors(value: MatrixValue) -> MatrixValue:
    """The square V of the full SVD."""
    return _completed(right_vectors(value), value)


def padded_stretches(value: MatrixValue) -> MatrixValue:
    """The Σ of the full SVD, which has the shape of A."""
    check_entries(*value.shape)
    rows, (height, width) = stretches(value).rows(), value.shape
    wide = [[*row, *[fmpq(0)] * (width - len(row))] for row in rows]
    return MatrixValue.from_rows([*wide, *[[fmpq(0)] * width] * (height - len(rows))], value.digits)


def _completed(vectors: MatrixValue, matrix: MatrixValue) -> MatrixValue:
    """With an orthonormal basis of the matrix's null space."""
    size, rank = vectors.shape
    if size == rank:
        return vectors
    check_entries(size, size)
    rest = linear.normalised(linear.orthogonalised(linear.null_space(matrix)))
    return linear.beside([vectors, rest])


def _quadratic(pair: Eigenpair) -> tuple[fmpq, fmpq] | None:
    """m and s, for an eigenvalue m ± √s."""
    coefficients = pair.polynomial.coeffs()
    if pair.degree != 2 or max(c.height_bits() for c in coefficients) > _LONGEST_QUADRATIC:
        return None
    middle = -coefficients[1] / coefficients[2] / 2
    return middle, middle**2 - coefficients[0] / coefficients[2]


def _pairs(value: MatrixValue) -> Sequence[Eigenpair]:
    if value.lettered:
        raise Refusal("This needs plain numbers. With letters, try svdvals(A).")
    products = value.T @ value
    gram = framed.dense(products.fractions or products.rounded().terms[ROUNDED])
    size = gram.shape[0]
    spend(200 * size + size**4 * (1 + framed.bits(gram) / 64))
    if not (rank := linear.rank(value)):
        raise DoesNotExist("This matrix is all zeros, so it has no singular vectors.")
    return eigenpairs(gram)[:rank]


def _has_exact_gram(value: MatrixValue) -> bool:
    return (value.T @ value).fractions is not None


def _like(value: MatrixValue, rows: Sequence[Sequence[Entry]]) -> MatrixValue:
    found = MatrixValue.from_rows(rows, value.digits)
    return found if _has_exact_gram(value) else found.rounded()


def _eigenvectors(value: MatrixValue) -> MatrixValue:
    pairs = _pairs(value)
    exact = _has_exact_gram(value) and all(pair.degree == 1 for pair in pairs)
    vectors = Matrix.of([pair.vector.entries() for pair in pairs], exact).T
    return MatrixValue({1 if exact else ROUNDED: vectors}, (), value.digits)
