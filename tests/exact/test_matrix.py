"""Gram–Schmidt, roots, and the limit on matrices that are written out."""

import pytest
import sympy
from fitting import explicit, fit_of, free_matrices
from flint import fmpq
from hypothesis import given, settings

from hatmatrix.errors import UserError
from hatmatrix.exact.gram_schmidt import gram_schmidt
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.roots import long_root, rational_root


@settings(max_examples=30, derandomize=True, deadline=None)
@given(free_matrices())
def test_gram_schmidt_agrees_with_sympy(columns):
    X = fit_of("y ~ 0 + .", **columns).X
    whole = explicit(X)
    for matrix in (X, X.dense()):
        result = gram_schmidt(matrix)
        assert result.kept == whole.rref()[1]
        expected = sympy.GramSchmidt([whole.col(j) for j in result.kept])
        assert [explicit(result.columns.column(k)) for k in range(len(expected))] == expected
        assert list(map(str, result.squares)) == [str(v.dot(v)) for v in expected]


def test_roots():
    assert (rational_root(fmpq(49, 4)), rational_root(fmpq(2))) == (fmpq(7, 2), None)
    assert 0 < 2 - long_root(fmpq(2), 100) ** 2 < fmpq(1, 2**97)
    assert long_root(fmpq(1, 4**700)) == fmpq(1, 2**700)


def test_a_large_matrix_is_never_written_out_silently():
    fit = fit_of(x=range(600), y=[k % 7 for k in range(600)])
    typed = Matrix.of([[1]] * 600)
    for work in (fit.hat.dense, fit.hat.inverse, lambda: fit.hat @ typed):
        with pytest.raises(UserError, match="600 × 600 matrix, and at most 250,000"):
            work()
    assert fit.hat.column(3).dot(fit.ones) == 1
    assert (fit.identity - fit.hat).row(3)[0, 3] == 1 - fit.leverage(3)
