"""Square roots and tail probabilities of exact numbers, as correctly rounded doubles."""

import math
from functools import lru_cache

from flint import arb, ctx, fmpq


def to_float(value: fmpq) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def root(square: fmpq, sign: fmpq | int = 1) -> float:
    """√square, with the sign of `sign`. The square itself may be far outside a double's range."""
    shift = 80 - (square.p.bit_length() - square.q.bit_length()) // 2
    scaled = (
        (square.p << 2 * shift) // square.q if shift > 0 else square.p // (square.q << -2 * shift)
    )
    try:
        size = math.ldexp(math.isqrt(int(scaled)), -shift)
    except OverflowError:
        size = math.inf
    return -size if sign < 0 and size else size


def f_tail(statistic: fmpq, df_top: int, df_bottom: int) -> float:
    """P(F > statistic). With t² and 1 degree on top, it is the two-sided tail of t."""
    x = df_bottom / (df_bottom + df_top * statistic)
    a, b = fmpq(df_bottom, 2), fmpq(df_top, 2)
    for bits in (128, 512, 2048, 8192):
        with ctx.workprec(bits):
            tail = arb(x).beta_lower(a, b, regularized=True)
            if tail.rel_accuracy_bits() >= 60:
                break
    return float(tail.mid())


@lru_cache(maxsize=32)
def t_quantile(level: float, df: int) -> float:
    """The t for which P(−t < T < t) is `level`."""
    wanted = math.log1p(-level)
    log_height = math.lgamma((df + 1) / 2) - math.lgamma(df / 2) - math.log(df * math.pi) / 2
    t = 2.0
    # Newton's method on log(tail) against log(t), which is concave, so it cannot run away.
    for _ in range(100):
        tail = f_tail(fmpq(*(t * t).as_integer_ratio()), 1, df)
        density = math.exp(log_height - (df + 1) / 2 * math.log1p(t * t / df))
        step = min(1.0, (math.log(tail) - wanted) * tail / (2 * density * t))
        t *= math.exp(step)
        if abs(step) < 1e-14:
            break
    return t
