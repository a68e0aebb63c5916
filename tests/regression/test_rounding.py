"""With approximate columns, rounding shows nowhere, and nothing real is taken for rounding."""

import math
from fractions import Fraction

import pytest
from fitting import fit_of

from hatmatrix.export.result import FitResult
from hatmatrix.regression import Inference
from hatmatrix.regression.quartiles import residual_quartiles

TIMES = [1_760_000_000 + k for k in range(9)]
QUINTIC = "t + I(t^2) + I(t^3) + I(t^4) + I(t^5)"


def result_of(formula, **columns):
    return FitResult(fit_of(formula, **columns))


def test_exact_columns_keep_their_rank_beside_a_logarithm():
    others = {"z": "3 1 4 1 5 9 2 6 5", "y": "1 2 4 3 9 3 4 1 8"}
    far, near = (result_of(f"y ~ {QUINTIC} + log(z)", t=t, **others) for t in (TIMES, range(9)))
    assert (far.rank, far.residuals) == (7, near.residuals)


def test_a_short_column_can_depend_on_long_ones():
    x = [f"1.000000000000{k}" for k in (1, 2, 5, 7, 9)]
    assert fit_of("y ~ log(z) + log(x*z) + log(x)", x=x, z="2 3 4 6 9", y="1 2 4 3 9").rank == 3


def test_an_exact_response_far_from_zero_is_no_perfect_fit():
    y = [1, 3, 2, 7, 4]
    far = result_of("y ~ sqrt(x)", x="1 2 3 4 5", y=[10**40 + value for value in y])
    assert far.sse == result_of("y ~ sqrt(x)", x="1 2 3 4 5", y=y).sse > 0


def test_only_the_coefficients_that_can_be_spared_become_zero():
    result = result_of(f"log(y) ~ {QUINTIC}", t=TIMES, y=[2**k for k in range(9)])
    assert result.beta[2:] == [0] * 4
    assert result.beta[:2] == pytest.approx([-TIMES[0] * math.log(2), math.log(2)], rel=1e-15)


def test_tiny_values_are_not_zero():
    result = result_of("y ~ 0 + exp(x)", x="1 2 100", y="1 2 5")
    assert float(result.fitted[0]) == pytest.approx(5 * math.exp(-99), rel=1e-14, abs=0)
    assert float(result.leverage[0]) == pytest.approx(math.exp(-198), rel=1e-14, abs=0)


def test_only_a_perfect_fit_without_the_row_is_infinite():
    assert result_of("log(y) ~ x", x="1 2 3 4 5", y="2 4 7 16 32").rstudent[2] == -math.inf
    assert 1e41 < result_of("exp(y) ~ x", x="1 2 3 4 5", y="1 2 4 3 100").rstudent[4] < 1e42


def test_the_summary_has_no_noise():
    assert residual_quartiles(fit_of("log(y) ~ g", g="a a a b b", y="2 4 8 3 5"))[2] == 0
    # F is exactly 1 here.
    assert Inference(fit_of("log(y) ~ g", g="a a b b", y="3 3 3 27")).adjusted_r_squared == 0


def test_python_gives_the_digits_of_the_json():
    result = result_of("log(y) ~ log(x)", x="2 3 5", y="12 27 75")
    assert result.beta[1] == 2
    assert result.fitted == list(map(Fraction, result.to_json()["fitted"]))
