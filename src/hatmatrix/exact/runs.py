"""Runs of whole numbers, however they are held: in a list, in bytes, or packed in `Limbs`."""

from array import array
from collections.abc import Collection, Sequence
from functools import lru_cache
from operator import mul
from typing import TYPE_CHECKING, TypeGuard

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

    from hatmatrix.exact.limbs import Limbs

Scaled = tuple[Sequence[int], int]
"""Numerators over one denominator."""

_MOST_LIMBS = 32
"""In a product that stays packed. With many more, it would not fit in a double."""


def is_packed(run: Sequence[int]) -> "TypeGuard[Limbs]":
    """This does not load numpy."""
    return not isinstance(run, (list, bytes))


def in_limbs(run: Sequence[int]) -> "Limbs":
    if is_packed(run):
        return run
    from hatmatrix.exact.limbs import Limbs

    return Limbs.of(run)


def longest(run: Sequence[int]) -> int:
    """The bits in its largest entry. For a packed run, a few too many."""
    return run.bits if is_packed(run) else max(max(run), -min(run)).bit_length()


def places_but(size: int, left_out: Collection[int]) -> Sequence[int]:
    """The places below `size` that are not left out, in a form that numpy takes at once."""
    if not left_out:
        return range(size)
    places = _places(size)[:]
    for place in sorted(left_out, reverse=True):
        del places[place]
    return places


@lru_cache(maxsize=4)
def _places(size: int) -> "array[int]":
    return array("q", range(size))


def picked(run: Sequence[int], places: Sequence[int]) -> Sequence[int]:
    """The entries at places that are in order."""
    if len(places) == len(run):
        return run
    return run.at(places) if is_packed(run) else [run[i] for i in places]


def product(left: Scaled, right: Scaled) -> Scaled:
    """Entry by entry."""
    (a, s), (b, t) = left, right
    if is_packed(a) or is_packed(b):
        pair = in_limbs(a), in_limbs(b)
        if sum(len(factor.lines) for factor in pair) <= _MOST_LIMBS:
            return mul(*pair), s * t
    return list(map(mul, a, b)), s * t


def offsets(tops: Sequence[int], denominator: int) -> "NDArray[float64]":
    """Each entry less the first. Subtracting before rounding keeps timestamps apart."""
    import numpy as np

    if not isinstance(tops, list) and denominator < 10**300:
        return in_limbs(tops).offsets() / float(denominator)
    first = tops[0]
    if max(max(tops), -min(tops), denominator) < 2**52:
        return np.asarray((np.array(tops, dtype=float) - first) / denominator)
    return np.array([(top - first) / denominator for top in tops])
