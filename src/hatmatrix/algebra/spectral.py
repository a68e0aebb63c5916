"""Expressions for the eigenvalues and eigenvectors of a Gram matrix, counted from the largest."""

from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mat

from hatmatrix.algebra.blocks import scalar, square_root
from hatmatrix.algebra.nodes import Derived
from hatmatrix.exact.eigen import Eigenpair, eigenpairs
from hatmatrix.exact.matrix import Matrix

if TYPE_CHECKING:
    from hatmatrix.language import MatrixValue


def _pair(gram: Matrix, place: Matrix) -> tuple[Eigenpair, bool]:
    """With whether it is exact."""
    pair = eigenpairs(gram)[int(place.scalar)]
    return pair, gram.exact and pair.degree == 1


class Eigenvalue(Derived):
    """(1, 1, gram, place)."""

    def of(self, *operands: Matrix) -> Matrix:
        pair, exact = _pair(*operands)
        return scalar(pair.value, exact)

    def in_roots(self, *operands: Matrix) -> "MatrixValue":
        from hatmatrix.language import MatrixValue, svd

        return MatrixValue.number(svd.eigenvalue(_pair(*operands)[0]))


class SingularValue(Derived):
    """(1, 1, gram, place)."""

    def of(self, *operands: Matrix) -> Matrix:
        pair, exact = _pair(*operands)
        return square_root(scalar(pair.value, exact))

    def in_roots(self, *operands: Matrix) -> "MatrixValue":
        from hatmatrix.language import MatrixValue, svd

        return MatrixValue.number(svd.singular_value(_pair(*operands)[0]))


class Eigenvector(Derived):
    """(rows, 1, gram, place): not yet of length 1."""

    def of(self, *operands: Matrix) -> Matrix:
        pair, exact = _pair(*operands)
        return Matrix(pair.vector, exact=exact)

    def in_roots(self, *operands: Matrix) -> "MatrixValue":
        """For an eigenvalue of degree 2 that is not repeated."""
        from hatmatrix.language import MatrixValue, linear, svd

        gram, value = MatrixValue.of(operands[0].core), svd.eigenvalue(_pair(*operands)[0])
        vector = linear.null_space(gram - linear.unit(gram.shape[0]).times(value))
        return vector.times(fmpq(1) / next(filter(None, vector.flat())))


class Eigenvalues(Derived):
    """(rank, rank, gram): those above 0, down a diagonal."""

    def of(self, *operands: Matrix) -> Matrix:
        pairs = eigenpairs(operands[0])
        core = fmpq_mat(len(pairs), len(pairs))
        for k, pair in enumerate(pairs):
            core[k, k] = pair.value
        return Matrix(core, exact=operands[0].exact and all(pair.degree == 1 for pair in pairs))


class Characteristic(Derived):
    """(rows, 1, gram): the coefficients of det(gram − λI), from the constant upwards."""

    def of(self, *operands: Matrix) -> Matrix:
        gram = operands[0]
        coefficients = gram.core.charpoly().coeffs()
        return Matrix.of([[c * (-1) ** gram.shape[0]] for c in coefficients], gram.exact)
