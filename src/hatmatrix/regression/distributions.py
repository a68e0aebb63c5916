"""Tail probabilities of exact numbers, as doubles right to the last digits."""

import math
from functools import lru_cache

from flint import arb, ctx, fmpq

from hatmatrix.exact.rationals import Rational, decided, nearly
from hatmatrix.syntax.arithmetic import fraction


def to_float(value: Rational) -> float:
    return decided(_nearest_double, value)


def _nearest_double(value: fmpq) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def f_tail(statistic: Rational, df_top: int, df_bottom: int) -> float:
    """P(F > statistic). With t² and 1 degree on top, it is the two-sided tail of t.

    That is the regularised incomplete beta Iₓ(a, b), with a = df_bottom/2 and b = df_top/2.
    """
    statistic = nearly(statistic)
    x = df_bottom / (df_bottom + df_top * statistic)
    with ctx.workprec(128):
        a, b, rest = arb(df_bottom) / 2, arb(df_top) / 2, arb(1 - x)
        if statistic <= 1:
            return float(1 - rest.beta_lower(b, a, regularized=True))
        # Far out in the tail Arb's own function takes milliseconds, where this takes fewest steps.
        log_beta = a.lgamma() + b.lgamma() - (a + b).lgamma()
        front = (a * arb(x).log() + (b - 1) * rest.log() - log_beta).exp() / a
        return float(front * _continued_fraction(float(a), float(b), float(x / (1 - x))))


def _continued_fraction(a: float, b: float, odds: float) -> float:
    """Gauss's continued fraction for ₂F₁(1, 1 − b; a + 1; −odds), deepened until it settles."""
    depth, previous = 8, 0.0
    while True:
        value = 1.0
        for m in reversed(range(depth)):
            k = a + 2 * m
            value = 1 + odds * (m + 1) * (a + b + m) / ((k + 1) * (k + 2) * value)
            value = 1 + odds * (m + 1 - b) * (a + m) / (k * (k + 1) * value)
        if math.isclose(value, previous, rel_tol=1e-13):
            return 1 / value
        depth, previous = 2 * depth, value


@lru_cache(maxsize=32)
def t_quantile(level: float, df: int) -> float:
    """The t for which P(−t < T < t) is `level`."""
    wanted = math.log1p(-level)
    log_height = math.lgamma((df + 1) / 2) - math.lgamma(df / 2) - math.log(df * math.pi) / 2
    t = 2.0
    # Newton's method on log(tail) against log(t), which is concave, so it cannot run away.
    for _ in range(100):
        tail = f_tail(fraction(t * t), 1, df)
        density = math.exp(log_height - (df + 1) / 2 * math.log1p(t * t / df))
        step = min(1.0, (math.log(tail) - wanted) * tail / (2 * density * t))
        t *= math.exp(step)
        if abs(step) < 1e-14:
            break
    return t
