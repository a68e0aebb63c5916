"""Tail probabilities and quantiles, against mpmath."""

import math

import mpmath
import pytest
from flint import fmpq

from hatmatrix.exact.roots import long_root, root
from hatmatrix.regression.distributions import f_tail, t_quantile

DEGREES = [1, 2, 3, 5, 10, 31, 100, 999, 10_000, 65_537, 199_999, 200_000]


def exactly(number):
    return fmpq(*float(number).as_integer_ratio())


def true_tail(statistic, top, bottom):
    """From the power series of Iₓ(a, b), in x or in 1 − x, with digits to spare for cancelling."""
    with mpmath.workdps(360):
        x = bottom / (bottom + top * mpmath.mpf(int(statistic.p)) / int(statistic.q))
        a, b = mpmath.mpf(bottom) / 2, mpmath.mpf(top) / 2
        if flipped := x > 0.5:
            x, a, b = 1 - x, b, a
        series = mpmath.hyp2f1(a + b, 1, a + 1, x, maxterms=10**5)
        part = x**a * (1 - x) ** b / (a * mpmath.beta(a, b)) * series
        return float(1 - part if flipped else part)


def statistic_with_tail(power, top, bottom):
    """Roughly where the tail is 10^-power. With 1 degree of freedom, that is past any double."""
    low, high = 0, 2400 * 256
    while high - low > 1:
        middle = (low + high) // 2
        statistic = fmpq(2) ** (middle // 256) * fmpq(256 + middle % 256, 256)
        low, high = (middle, high) if f_tail(statistic, top, bottom) > 10**-power else (low, middle)
    return statistic


@pytest.mark.parametrize("bottom", DEGREES)
@pytest.mark.parametrize("top", [1, 2, 7, 50])
def test_tails_from_near_1_down_to_1e_300(top, bottom):
    central = [fmpq(1, 10**12), fmpq(1, 3), fmpq(1), fmpq(1001, 1000), fmpq(3, 2), fmpq(4)]
    far = [statistic_with_tail(power, top, bottom) for power in (5, 40, 150, 300)]
    for statistic in central + far:
        expected = true_tail(statistic, top, bottom)
        assert f_tail(statistic, top, bottom) == pytest.approx(expected, rel=1e-14, abs=0)
    assert 1e-305 < expected < 1e-295


def test_the_ends_of_the_range():
    assert f_tail(fmpq(0), 3, 10) == 1
    assert f_tail(fmpq(10) ** 5000, 1, 200_000) == 0


@pytest.mark.parametrize("df", DEGREES)
@pytest.mark.parametrize("level", [0.5, 0.8, 0.95, 0.99, 0.999])
def test_a_quantile_has_its_tail(level, df):
    t = exactly(t_quantile(level, df))
    assert true_tail(t * t, 1, df) == pytest.approx(1 - level, rel=1e-13, abs=0)


def test_quantiles_with_a_closed_form():
    assert t_quantile(0.95, 1) == pytest.approx(math.tan(0.475 * math.pi), rel=1e-13)
    assert t_quantile(0.9, 2) == pytest.approx(0.9 * math.sqrt(2 / 0.19), rel=1e-13)


def test_roots_of_squares_beyond_a_double():
    assert root(fmpq(9) * fmpq(10) ** 600, -1) == -3e300
    assert root(fmpq(1, 10**600)) == 1e-300
    assert long_root(fmpq(9, 4)) == fmpq(3, 2)
    assert abs(long_root(fmpq(10) ** 2000) / fmpq(10) ** 1000 - 1) < fmpq(1, 10**22)
