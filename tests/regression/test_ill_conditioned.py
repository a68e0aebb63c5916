"""Problems that defeat floating point, built so that their answers are known exactly."""

import math
from fractions import Fraction

import pytest

import hatmatrix


def differences(order, rows):
    """The weights of a finite difference, which are perpendicular to every lower power."""
    return [(-1) ** k * math.comb(order, k) if k <= order else 0 for k in range(rows)]


def polynomial(degree):
    return "y ~ x" + "".join(f" + I(x^{k})" for k in range(2, degree + 1))


def cells(**columns):
    return {name: list(map(str, values)) for name, values in columns.items()}


@pytest.mark.parametrize(
    ("start", "step", "degree", "noise"),
    [
        (0, 1, 5, 10**9),
        (1990, 1, 6, 1),
        (1_760_000_000, 60, 4, Fraction(1, 1000)),
        (Fraction("-8.123456789"), Fraction("0.217391304"), 10, Fraction(1, 10**6)),
        (1, Fraction(1, 10**6), 3, 1),
        (Fraction("0.1234567890123"), Fraction("0.0312345678901"), 9, 7),
    ],
)
def test_a_polynomial_with_residuals_of_our_choosing(start, step, degree, noise):
    xs = [start + step * k for k in range(degree + 6)]
    beta = [Fraction((-1) ** k * (k + 2), 5) for k in range(degree + 1)]
    e = [noise * weight for weight in differences(degree + 1, len(xs))]
    ys = [sum(b * x**k for k, b in enumerate(beta)) + r for x, r in zip(xs, e, strict=True)]
    data = cells(x=xs, top=[y.numerator for y in ys], bottom=[y.denominator for y in ys])
    result = hatmatrix.fit(data, polynomial(degree).replace("y", "I(top/bottom)"))
    assert (result.rank, result.exact) == (degree + 1, True)
    assert (result.beta, result.residuals) == (beta, e)
    assert result.sse == noise**2 * math.comb(2 * degree + 2, degree + 1)
    assert sum(result.leverage) == degree + 1


def test_the_standard_error_of_a_cubic_in_the_year():
    """On n equally spaced points, the monic orthogonal cubic has a known squared length."""
    n, years = 21, range(2000, 2021)
    result = hatmatrix.fit(cells(x=years, y=differences(4, n)), polynomial(3))
    square = Fraction(n * (n**2 - 1) * (n**2 - 4) * (n**2 - 9), 2800)
    assert result.sigma_squared == Fraction(70, n - 4)
    assert result.std_errors[3] == pytest.approx(math.sqrt(70 / (n - 4) / square), rel=1e-15)


@pytest.mark.parametrize("size", [6, 12, 20])
def test_a_hilbert_matrix(size):
    """Its inverse has whole entries with a closed form, and y picks out the first column."""
    columns = {f"a{j}": [f"1/{i + j + 1}" for i in range(size)] for j in range(size)}
    result = hatmatrix.fit(columns | cells(y=[1] + [0] * (size - 1)), "y ~ 0 + .")
    assert result.beta == [
        (-1) ** i * (i + 1) * math.comb(size + i, i + 1) * math.comb(size, i + 1)
        for i in range(size)
    ]
    assert result.leverage == [1] * size


@pytest.mark.parametrize("power", [8, 20, 150])
def test_a_lauchli_matrix(power):
    """In doubles its XᵀX is all ones."""
    size, small = 4, Fraction(1, 10**power)
    columns = {
        f"a{j}": ["1", *(f"1e-{power}" if i == j else "0" for i in range(size))]
        for j in range(size)
    }
    result = hatmatrix.fit(columns | cells(y=[1] + [0] * size), "y ~ 0 + .")
    assert result.beta == [1 / (size + small**2)] * size
    assert result.sse == small**2 / (size + small**2)


def test_columns_on_scales_far_apart():
    x, z = [1, 2, 3, 4, 5, 6], [1, -1, -1, 1, 0, 0]
    e = [0, 1, -1, 0, -1, 1]
    data = cells(
        huge=[f"{v}e120" for v in x],
        tiny=[f"{v}e-120" for v in z],
        y=[2 + 3 * a + 5 * b + r for a, b, r in zip(x, z, e, strict=True)],
    )
    result = hatmatrix.fit(data)
    assert result.beta == [2, Fraction(3, 10**120), 5 * 10**120]
    assert result.residuals == e
