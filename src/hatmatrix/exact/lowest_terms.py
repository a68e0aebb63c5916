"""Very many fractions as text, without making an object for each."""

import math
from collections.abc import Iterable, Sequence
from itertools import repeat

from flint import fmpq, fmpz

_MOST_BITS = 1500
"""With longer numbers FLINT is quicker, although it is slow to take them in."""


def over_one_denominator(tops: Iterable[int], bottom: int) -> list[str]:
    """As `str` writes each `fmpq`."""
    tops = list(tops)
    if _is_long(tops, [bottom]):
        return list(map(str, map(fmpq, tops, repeat(fmpz(bottom)))))
    shared = list(map(math.gcd, tops, repeat(bottom)))
    ends = {factor: "" if factor == bottom else f"/{bottom // factor}" for factor in set(shared)}
    return [f"{top // factor}{ends[factor]}" for top, factor in zip(tops, shared, strict=True)]


def over_own_denominators(tops: Sequence[int], bottoms: Sequence[int]) -> list[str | None]:
    """None where the denominator is 0. No denominator is negative."""
    if _is_long(tops, bottoms):
        return [str(fmpq(p, q)) if q else None for p, q in zip(tops, bottoms, strict=True)]
    return [
        None if not q else str(p // q) if q == factor else f"{p // factor}/{q // factor}"
        for p, q, factor in zip(tops, bottoms, map(math.gcd, tops, bottoms), strict=True)
    ]


def _is_long(tops: Sequence[int], bottoms: Sequence[int]) -> bool:
    return max(max(tops), -min(tops), max(bottoms)).bit_length() > _MOST_BITS
