"""Square roots of exact numbers: as surds where they are short, and otherwise rounded once."""

import math
from typing import NamedTuple

from flint import fmpq

from hatmatrix.exact.rationals import Rational, decided, if_short

_LONG_ROOT_BITS = 80
_LONGEST_FACTORED = 60
"""Bits in a number whose square factors are looked for."""

_LONGEST_SURD = 14
"""Digits in all."""


class Surd(NamedTuple):
    """top·√top_root / (bottom·√bottom_root). At least one of the roots is 1."""

    top: int
    top_root: int
    bottom: int
    bottom_root: int


def surd(top: Rational, square: Rational) -> Surd | None:
    """top / √square in lowest terms, or None if that is too long to read."""
    above, below = if_short(top), if_short(square)
    if above == 0:
        return Surd(0, 1, 1, 1)
    if above is None or below is None:
        return None
    whole = below.p * below.q
    if max(whole.bit_length(), above.height_bits()) > _LONGEST_FACTORED:
        return None
    free = math.prod(int(prime) for prime, count in whole.factor() if count % 2)
    ratio = above * below.q / (whole // free).isqrt()
    p, q = int(ratio.p), int(ratio.q)
    number = Surd(p, 1, q, free) if p % free else Surd(p // free, free, q, 1)
    return number if sum(len(str(abs(k))) for k in number if k != 1) <= _LONGEST_SURD else None


def rational_root(square: Rational) -> fmpq | None:
    """√square if that is a fraction. A long one is not looked for."""
    if (short := if_short(square)) is None:
        return None
    candidate = fmpq(short.p.isqrt(), short.q.isqrt())
    return candidate if candidate * candidate == short else None


def root(square: Rational, sign: Rational | int = 1) -> float:
    """√square, with the sign of `sign`. The square itself may be far outside a double's range."""
    size = decided(_double_root, square)
    return -size if size and sign < 0 else size


def long_root(square: Rational, bits: int = _LONG_ROOT_BITS) -> fmpq:
    """√square cut off after `bits` bits, as a fraction, which has no range to overflow."""
    whole, shift = decided(lambda value: _shifted_root(value, bits), square)
    return whole / fmpq(2) ** shift


def _double_root(square: fmpq) -> float:
    whole, shift = _shifted_root(square, _LONG_ROOT_BITS)
    try:
        return math.ldexp(whole, -shift)
    except OverflowError:
        return math.inf


def _shifted_root(square: fmpq, bits: int) -> tuple[int, int]:
    """⌊2^shift · √square⌋, and the shift that gives it exactly `bits` bits."""
    if not square:
        return 0, 0
    top, bottom = square.p, square.q
    shift = bits + 1 - (top.bit_length() - bottom.bit_length()) // 2
    scaled = (top << 2 * shift) // bottom if shift > 0 else top // (bottom << -2 * shift)
    whole = math.isqrt(int(scaled))
    extra = whole.bit_length() - bits
    return whole >> extra, shift - extra
