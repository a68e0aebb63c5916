"""Exact values, against SymPy's explicit matrices."""

import random

import pytest
import sympy
from lessons.models import exact, explicit, model, number
from sympy import Determinant, Rational, Sum, Trace

from hatmatrix.algebra import (
    T,
    Values,
    chain,
    entry,
    equation,
    inv,
    minus,
    nodes,
    over,
    power,
    root,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.symbols import H, X, beta, betahat, e, y


def hat(X):
    return X * (X.T * X).inv() * X.T


def gradient(X, y, b):
    unknowns = sympy.Matrix(sympy.symbols(f"b:{X.cols}"))
    derivatives = ((y - X * unknowns).T * (y - X * unknowns)).jacobian(unknowns).T
    return derivatives.subs(dict(zip(unknowns, b, strict=True)))


XtX, miss = times(T(X), X), minus(y, times(X, beta))
CASES = [
    (betahat, lambda X, y, b: X.solve_least_squares(y)),
    (H, lambda X, y, b: hat(X)),
    (minus(s.I, H), lambda X, y, b: sympy.eye(X.rows) - hat(X)),
    (times(Rational(-2, 3), T(e), y), lambda X, y, b: Rational(-2, 3) * (y - hat(X) * y).T * y),
    (inv(XtX), lambda X, y, b: (X.T * X).inv()),
    (Trace(times(H, H)), lambda X, y, b: [X.cols]),
    (Determinant(XtX), lambda X, y, b: [(X.T * X).det()]),
    (over(entry(H, 0, 1), power(entry(y, 2), 2)), lambda X, y, b: [hat(X)[0, 1] / y[2] ** 2]),
    (Sum(power(entry(y, s.i), 3), (s.i, 0, s.n - 1)), lambda X, y, b: [sum(k**3 for k in y)]),
    (nodes.row_of(H, 1), lambda X, y, b: hat(X)[1, :]),
    (nodes.columns_of(X, [1, 0], 2), lambda X, y, b: X[:, [1, 0]]),
    (nodes.Beside(s.p + 1, X, y), lambda X, y, b: X.row_join(y)),
    (nodes.Without(X, 0), lambda X, y, b: X[1:, :]),
    (nodes.Gradient(times(T(miss), miss)), gradient),
    (nodes.Hessian(times(T(miss), miss)), lambda X, y, b: 2 * X.T * X),
    (nodes.Expectation(times(y, T(y))), lambda X, y, b: X * b * (X * b).T + 9 * sympy.eye(X.rows)),
    (nodes.Variance(times(T(X), y)), lambda X, y, b: 9 * X.T * X),
]


@pytest.mark.parametrize("kind", ["line", "plane", "no intercept"])
def test_values_agree_with_explicit_matrices(kind):
    fit, chance = model(kind, 1), random.Random(kind)
    Xs, ys = explicit(fit.X), explicit(fit.y)
    b = sympy.Matrix([chance.randint(-9, 9) for _ in range(fit.p)])
    free = {beta: exact(b), s.sigma: number(3)}
    sizes = {s.n: number(fit.n), s.p: number(fit.p)}
    dense = Values({X: exact(Xs), y: exact(ys), **sizes, **free})
    for values in (dense, Values.of_fit(fit).where(free)):
        for expression, expected in CASES:
            assert explicit(values.of(expression)) == sympy.Matrix(expected(Xs, ys, b)), expression


def test_a_square_root_is_exact_only_for_a_square():
    values = Values({})
    assert values.of(root(Rational(9, 4))).exact
    assert explicit(values.of(root(Rational(9, 4))))[0] == Rational(3, 2)
    assert not values.of(root(2)).exact
    assert equation(power(root(2), 2), 2).holds(values)
    assert not equation(root(2), Rational(14142135623730950488, 10**19)).holds(values)


@pytest.mark.parametrize(
    "line",
    [
        equation(H, s.I),
        equation(X, y),
        chain(H, "≠", T(H)),
        chain(1, "<", 1),
        chain(0, "≤", 2, "≤", 1),
        chain(XtX, "∼", times(0, XtX)),
    ],
)
def test_a_false_line_does_not_hold(line):
    assert not line.holds(Values.of_fit(model("line")))


def test_a_singular_matrix_has_no_inverse():
    with pytest.raises(ZeroDivisionError):
        Values.of_fit(model("dependent")).of(inv(XtX))
