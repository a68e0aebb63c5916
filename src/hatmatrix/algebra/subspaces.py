"""Expressions for the bases of subspaces."""

from dataclasses import replace

from flint import fmpq, fmpq_mat

from hatmatrix.algebra.blocks import scalar
from hatmatrix.algebra.nodes import Derived
from hatmatrix.exact.gram_schmidt import gram_schmidt
from hatmatrix.exact.matrix import NOISE, Matrix


class Rank(Derived):
    """(1, 1, matrix)."""

    def of(self, *operands: Matrix) -> Matrix:
        return scalar((operands[0].T @ operands[0]).core.rank())


class NullBasis(Derived):
    """(rows, columns, matrix): the special solutions, each with a 1 for one free variable."""

    def of(self, *operands: Matrix) -> Matrix:
        from hatmatrix.language import MatrixValue, linear

        matrix = operands[0].dense()
        # With approximate data, what is left of a cancellation must not become a pivot.
        first = list(linear.pivot_columns(MatrixValue.of(matrix)))
        order = first + [j for j in range(matrix.shape[1]) if j not in first]
        mixed = linear.null_space(MatrixValue.of(matrix.columns(order).core)).terms[1].tolist()
        core = fmpq_mat([mixed[order.index(j)] for j in range(len(order))])
        if matrix.exact:
            return Matrix(core)
        return Matrix(core, exact=False, is_noise=lambda i, j: core[i, j] ** 2 < NOISE)


class OrthogonalBasis(Derived):
    """(rows, columns, matrix): its columns after Gram–Schmidt, without their lengths."""

    def of(self, *operands: Matrix) -> Matrix:
        return gram_schmidt(operands[0]).columns


class Padded(Derived):
    """(rows, columns, matrix, rows, columns, fill): with zeros, and `fill` down the diagonal."""

    def of(self, *operands: Matrix) -> Matrix:
        matrix, *numbers = operands
        rows, columns, fill = (int(number.scalar) for number in numbers)
        height, width = matrix.shape
        padded = Matrix.of(
            [
                [
                    matrix[i, j] if i < height and j < width else fmpq(fill if i == j else 0)
                    for j in range(columns)
                ]
                for i in range(rows)
            ]
        )
        return replace(padded, exact=matrix.exact)
