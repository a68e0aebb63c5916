"""A column that is a square root times fractions leaves the projection exact."""

from fractions import Fraction

import pytest
import sympy
from fitting import explicit, fit_of

from hatmatrix.export.result import FitResult
from hatmatrix.notation import NumberStyle

ORTHONORMAL = {"q1": "1/√2 1/sqrt(2) 0", "q2": "1/√3 -√3/3 1/√3", "b": "1 2 4"}


def test_orthonormal_columns():
    fit = fit_of("b ~ 0 + q1 + q2", **ORTHONORMAL)
    Q = sympy.Matrix([[1, 1], [1, -1], [0, 1]]) * sympy.diag(2, 3) ** sympy.Rational(-1, 2)
    b = sympy.Matrix([1, 2, 4])
    assert (fit.hat.exact, fit.fitted.exact, fit.residuals.exact) == (True, True, True)
    assert explicit(fit.hat) == Q * Q.T
    assert explicit(fit.residuals) == b - Q * Q.T * b
    assert not fit.beta.exact
    assert max(map(abs, explicit(fit.beta - fit.xty))) < 1e-40
    assert (fit.X @ fit.beta).equals(fit.fitted)
    assert (fit.X @ fit.inverse @ fit.X.T).equals(fit.hat)
    result = FitResult(fit)
    assert result.to_json()["leverage"] == ["5/6", "5/6", "1/3"]
    assert result.fitted == [Fraction(5, 2), Fraction(1, 2), 1]
    assert result.beta == pytest.approx([3 / 2**0.5, 3**0.5], rel=1e-15)


@pytest.mark.parametrize(
    ("other", "relation"), [("√2 √2 0", "v = 2 q1"), ("1 1 0", "v ≈ 1.4142 q1")]
)
def test_dependence_between_roots(other, relation):
    fit = fit_of("b ~ 0 + q1 + v", v=other, **ORTHONORMAL)
    assert [d.text(NumberStyle()) for d in fit.dependencies] == [relation]
    assert fit.residuals.exact
    assert fit.residuals.tolist()[2] == [4]


def test_a_response_with_a_root_is_a_perfect_fit_where_it_should_be():
    fit = fit_of("q1 ~ 0 + v + q2", v="3 3 0", **ORTHONORMAL)
    assert (fit.sse, fit.beta[1, 0]) == (0, 0)
    assert float(fit.beta[0, 0]) == pytest.approx(1 / (3 * 2**0.5), rel=1e-15)
