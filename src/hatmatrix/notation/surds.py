"""Square roots in lowest terms."""

import math
from typing import NamedTuple

from flint import fmpq

_LONGEST_FACTORED = 60
"""Bits in a number whose square factors are looked for."""

_LONGEST = 14
"""Digits in all."""


class Surd(NamedTuple):
    """top·√top_root / (bottom·√bottom_root). At least one of the roots is 1."""

    top: int
    top_root: int
    bottom: int
    bottom_root: int


def surd(top: fmpq, square: fmpq) -> Surd | None:
    """top / √square, or None if that is too long to read."""
    if not top:
        return Surd(0, 1, 1, 1)
    whole = square.p * square.q
    if max(whole.bit_length(), top.height_bits()) > _LONGEST_FACTORED:
        return None
    free = math.prod(int(prime) for prime, count in whole.factor() if count % 2)
    ratio = top * square.q / (whole // free).isqrt()
    above, below = int(ratio.p), int(ratio.q)
    number = Surd(above, 1, below, free) if above % free else Surd(above // free, free, below, 1)
    return number if sum(len(str(abs(k))) for k in number if k != 1) <= _LONGEST else None
