"""The symbols of weighted least squares and of ridge, and their values for a fit."""

from collections.abc import Callable

from sympy import MatrixSymbol, Symbol

from hatmatrix.algebra.blocks import scalar
from hatmatrix.algebra.build import Expression, T, inv, plus, times
from hatmatrix.algebra.symbols import X, X_kept, e, n, p, y
from hatmatrix.exact.matrix import Matrix
from hatmatrix.regression import Fit
from hatmatrix.regression.ridge import penalty_matrix, stacked

W, w = MatrixSymbol("W", n, n), MatrixSymbol("w_", n, 1)
"""The weights, as a diagonal matrix and as a vector."""

penalty = Symbol("λ", positive=True)
D = MatrixSymbol("D", p, p)
"""The identity, with 0 in the place of an intercept."""

_stacked_rows = Symbol("m", integer=True, positive=True)
X_stacked, y_stacked = (
    MatrixSymbol("X_aug", _stacked_rows, p),
    MatrixSymbol("y_aug", _stacked_rows, 1),
)
"""X above √λ·D, and y above zeros. With weights, each row of X and y is times its √w."""


def inner(left: Expression, right: Expression, is_weighted: bool = True) -> Expression:
    """leftᵀW·right, or without the W."""
    return times(T(left), W, right) if is_weighted else times(T(left), right)


def penalised(is_weighted: bool) -> Expression:
    return plus(inner(X, X, is_weighted), times(penalty, D))


def weighting_values(fit: Fit) -> dict[Expression, Callable[[], Matrix]]:
    """Products with W are given whole, since W itself is n × n."""
    if fit.is_ordinary:
        return {}
    kept = fit.X.columns(fit.kept)
    return {
        W: lambda: fit.space.weight_matrix,
        w: lambda: fit.ones.weighted,
        penalty: lambda: scalar(fit.ridge),
        D: lambda: penalty_matrix(fit),
        inner(X, X): lambda: fit.xtx,
        inner(X, y): lambda: fit.xty,
        inner(X, e): lambda: fit.X.T @ fit.residuals.weighted,
        inner(e, e): lambda: scalar(fit.sse, fit.residuals.exact),
        inner(X_kept, X_kept): lambda: kept.T @ kept.weighted,
        inner(X_kept, y): lambda: kept.T @ fit.y.weighted,
        inv(inner(X, X, is_weighted=False)): lambda: (fit.X.T @ fit.X).inverse(),
        X_stacked: lambda: stacked(fit)[0],
        y_stacked: lambda: stacked(fit)[1],
    }
