"""A whole column of doubles, each as the shortest decimal that rounds to it, as `repr` has it."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hatmatrix.exact.limbs import BITS, Limbs, Whole, write_products
from hatmatrix.progress import paced
from hatmatrix.syntax.decimal_arrays import POWERS_OF_TEN, Decimals, Flags, shifted

Floats = NDArray[np.float64]

_SURE_DIGITS = 15
"""No two decimals of so few digits are the same double."""

_AT_ONCE = 8192
"""Doubles, so that the work on them stays in the processor's cache."""

_FRACTION_BITS = 52
_FINEST_BITS = 81
"""With a last bit below 2⁻⁸¹, the gaps of `_Scales` would not be whole numbers."""

_SMALLEST, _LARGEST = 2.0 ** (_FRACTION_BITS - _FINEST_BITS), 2.0 ** (_FRACTION_BITS - 1)
_QUICK_SHIFT = 9
_POINT = 58
_UNIT = 1 << _POINT - 32


class _Scales(NamedTuple):
    """By the first 12 bits of a double. Those that are too small or too large come out as 0."""

    places: Whole
    gaps: Whole
    """The gap between two doubles, with their sign, in units of 10^-places times 2⁵⁸."""

    reaches: NDArray[np.int32]
    """Half of that gap, in the same units times `_UNIT`."""

    tenths: Floats
    """10^(places − 1)."""


def read_doubles(numbers: Floats) -> Decimals:
    """A NaN is odd. So may be a number below about 10⁻⁹ or above 10¹⁵, and a rare other."""
    sizes, plain = np.abs(numbers), np.ones(len(numbers), bool)
    if not math.isfinite(largest := float(sizes.max())):
        plain = np.isfinite(numbers)
        numbers = np.where(plain, numbers, 0)
        largest = float(np.abs(numbers, out=sizes).max())
    pointed, smallest = sizes != np.rint(sizes), float(sizes.min())
    tiny = np.flatnonzero((sizes < 1e-4) & pointed if smallest < 1e-4 else [])
    pointed[tiny] = [size not in _one_digit_doubles() for size in sizes[tiny].tolist()]
    if not (found := _with_few_digits(numbers, largest)):
        # A power of 2 is nearer to the double below it, which matters if it has many digits.
        plain[tiny] = (np.frexp(sizes[tiny])[0] != 0.5) & (sizes[tiny] >= _SMALLEST)
        if largest >= _LARGEST:
            plain &= sizes < _LARGEST
        ends = np.clip([smallest or sizes[sizes > 0].min(), largest], _SMALLEST, 0.99 * _LARGEST)
        found = _with_all_digits(numbers if plain.all() else numbers * plain, plain, ends)
    return Decimals(*found, (~plain).tobytes(), (pointed & plain).tobytes())


def _with_few_digits(numbers: Floats, largest: float) -> tuple[Limbs, int] | None:
    """The numerators and the places, if 15 digits with the point in one place do for all."""
    units = POWERS_OF_TEN[10**_SURE_DIGITS / max(largest, 1e-9) > POWERS_OF_TEN, None]
    trial, places = numbers[:32], -1
    while len(trial):
        enough = np.flatnonzero((np.rint(trial * units) / units == trial).all(axis=1))
        if not len(enough := enough[enough > places]):
            return None
        places = int(enough[0])
        whole = np.rint(numbers * 10.0**places)
        trial = numbers[whole / 10.0**places != numbers][:32]
    return Limbs.carried([whole.astype(np.int64)]), places


def _with_all_digits(numbers: Floats, plain: Flags, ends: Floats) -> tuple[Limbs, int]:
    """The numerators and the places, of numbers whose sizes lie between two ends, or are 0.

    One that is a close call between two decimals stops being `plain`.
    """
    places = _scales().places
    most, fewest = places[ends.view(np.int64) >> _FRACTION_BITS].tolist()
    shifts = (most - places).clip(0, most - fewest)
    factors = POWERS_OF_TEN.take(np.minimum(shifts, _QUICK_SHIFT))
    bits = int(ends[1] * 1.02 * float(10**most)).bit_length()
    lines = np.empty((min(-(-bits // BITS), 6), len(numbers)), np.int32)
    for start in paced(range(0, len(numbers), _AT_ONCE)):
        part = slice(start, start + _AT_ONCE)
        exponents = numbers[part].view(np.int64) >> _FRACTION_BITS & 0xFFF
        digits, is_close = _shortest(numbers[part], exponents)
        if is_close.any():
            plain[part][is_close], digits[is_close] = False, 0
        write_products(digits, factors.take(exponents), lines[:, part])
    if most - fewest <= _QUICK_SHIFT:
        return Limbs(lines), most
    left_over = (shifts - _QUICK_SHIFT).clip(0).take(numbers.view(np.int64) >> _FRACTION_BITS)
    return shifted(Limbs(lines), left_over), most


def _shortest(numbers: Floats, exponents: Whole) -> tuple[Whole, Flags]:
    """The digits, and where it is too close to call. The idea is Giulietti's Schubfach.

    In units of 10^-places, the numbers that round to a double span between 1 and 10. If a multiple
    of 10 is among them, it is the shortest. Otherwise the nearest whole number is.
    """
    scales = _scales()
    rough = (numbers * scales.tenths.take(exponents)).astype(np.int64)
    rough *= 10
    # The product overflows, but what is left after taking off the rough value is small, and right.
    product = numbers.view(np.int64) & (1 << _FRACTION_BITS) - 1
    product |= 1 << _FRACTION_BITS
    product *= scales.gaps.take(exponents)
    product -= rough << _POINT
    product >>= 32
    rest = product.astype(np.int32)
    tens = (rest + 5 * _UNIT) // (10 * _UNIT) * 10
    beyond = np.abs(rest - tens * _UNIT) - scales.reaches.take(exponents)
    is_long, rest = beyond > 0, rest + _UNIT // 2
    rough += tens + (rest // _UNIT - tens) * is_long
    return rough, (np.abs(beyond) <= 1) | (is_long & (rest & _UNIT - 1 == 0))


@cache
def _scales() -> _Scales:
    places, gaps = np.zeros((2, 2, 0x800), np.int64)
    reaches = np.full((2, 0x800), _UNIT, np.int32)
    for bits in range(2, _FINEST_BITS + 1):
        own, k = len(str(2**bits)), 1023 + _FRACTION_BITS - bits
        gap = 10**own << _POINT >> bits
        places[:, k], gaps[:, k], reaches[:, k] = own, (gap, -gap), gap >> 33
    tenths = 10.0 ** (places - 1) * (gaps != 0)
    return _Scales(places.ravel(), gaps.ravel(), reaches.ravel(), tenths.ravel())


@cache
def _one_digit_doubles() -> frozenset[float]:
    """Those that are written with no point, as 2e-05 is."""
    return frozenset(float(f"{digit}e-{k}") for digit in range(1, 10) for k in range(5, 20))
