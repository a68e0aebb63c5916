"""Whole columns of plain decimals, from text or from doubles, as exact numbers in arrays.

Whatever is not plain is only marked, and `read_number` has the last word on it.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from hatmatrix.exact.limbs import Limbs, Whole
from hatmatrix.progress import checkpoint, paced

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Bytes = NDArray[np.uint8]

LONGEST = 30
"""Characters in a plain decimal. Also the largest exponent."""

_MOST_SHIFT = 13
_POWERS_OF_TEN = 10 ** np.arange(19, dtype=np.int64)
_SURE_DIGITS = 15
"""No two decimals of so few digits are the same double."""

_AT_ONCE = 8192
"""Doubles, so that the work on them stays in the processor's cache."""

_FRACTION_BITS = 52
_FINEST_BITS = 82
"""Past a last bit of 2⁻⁸², the remainder in `_shortest` would overflow."""


class Decimals(NamedTuple):
    """Entry i is numerators[i] / 10^places, unless it is odd, and then its numerator is 0."""

    numerators: Limbs
    places: int
    odd: bytes
    """1 for each entry that is not a plain decimal, and 0 for the others."""

    pointed: bytes
    """1 for each plain entry that is written with a decimal point."""


class _Digits(NamedTuple):
    """Each entry as digits / 10^places, with places of its own."""

    digits: Limbs
    places: Whole
    plain: Flags
    pointed: Flags

    def aligned(self) -> Decimals:
        most = int(self.places.max(initial=0, where=self.plain))
        numerators, shifts = self.digits, (most - self.places) * self.plain
        while shifts.any():
            step = np.minimum(shifts, _MOST_SHIFT)
            numerators, shifts = numerators.times(_POWERS_OF_TEN.take(step)), shifts - step
        return Decimals(numerators, most, (~self.plain).tobytes(), self.pointed.tobytes())


def read_spans(data: Bytes, starts: Whole, ends: Whole) -> Decimals:
    """The cells that lie between those places of a text, such as -12, 0.25 and 1.5e-07.

    The text must go on for more than `LONGEST` characters after the last cell.
    """
    found = _spelled(data, starts, ends)
    others = np.flatnonzero(~found.plain)
    marks, exponents = _exponents(data, starts[others], ends[others])
    if len(scientific := others[marks > 0]):
        ends = ends.copy()
        ends[scientific] = marks[marks > 0]
        found = _spelled(data, starts, ends)
        found.places[scientific] -= exponents[marks > 0]
    return found.aligned()


def read_integers(numbers: Whole) -> Decimals:
    return Decimals(Limbs.carried([numbers]), 0, bytes(len(numbers)), bytes(len(numbers)))


def read_doubles(numbers: Floats) -> Decimals:
    """Each as the shortest decimal that rounds to it, which is what `repr` writes."""
    plain = np.isfinite(numbers)
    tiny = np.flatnonzero((numbers < 1e-4) & (numbers > -1e-4) & (numbers != 0))
    sizes = np.abs(numbers[tiny])
    # A power of 2 is nearer to the double below it, which matters once its own digits are too many.
    plain[tiny] = np.frexp(sizes)[0] != 0.5
    numbers = numbers if plain.all() else np.where(plain, numbers, 0)
    pointed = numbers != np.rint(numbers)
    if len(tiny):
        pointed[tiny] &= ~np.isin(sizes, _one_digit_doubles())
    if short := _with_few_digits(numbers):
        return Decimals(*short, (~plain).tobytes(), pointed.tobytes())
    digits, places = np.empty((2, len(numbers)), np.int64)
    for start in paced(range(0, len(numbers), _AT_ONCE)):
        part = slice(start, start + _AT_ONCE)
        digits[part], places[part], is_sure = _shortest(numbers[part])
        plain[part] &= is_sure
    return _Digits(Limbs.carried([digits]), places, plain, pointed & plain).aligned()


def _spelled(data: Bytes, starts: Whole, ends: Whole) -> _Digits:
    """Digits with a minus before them and one point among them, a character of each at a time."""
    sizes = (ends - starts).clip(0, LONGEST + 1).astype(np.uint8)
    lines = sliding_window_view(data, max(int(sizes.max()), 2))[starts].T.copy()
    is_negative = lines[0] == ord("-")
    plain = (sizes > is_negative) & (sizes <= LONGEST)
    plain &= _is_digit(lines[0]) | (is_negative & _is_digit(lines[1]))
    lines[0, is_negative] = ord("0")
    sizes *= plain
    points, places = np.zeros((2, len(starts)), np.uint8)
    pieces: list[tuple[NDArray[np.uint32], NDArray[np.uint32]]] = []
    for k, characters in enumerate(lines[: sizes.max()]):
        if k % 9 == 0:
            checkpoint()
            pieces.append((np.zeros(len(starts), np.uint32), np.ones(len(starts), np.uint32)))
        is_inside = sizes > k
        is_digit, is_point = _is_digit(characters) & is_inside, (characters == ord(".")) & is_inside
        plain &= is_digit | is_point | ~is_inside
        points += is_point
        places += points * is_digit
        (value, scale), factor = pieces[-1], is_digit * np.uint8(9) + 1
        scale *= factor
        value *= factor
        value += (characters - ord("0")) * is_digit
    plain &= points == (places > 0)
    signs = (1 - 2 * is_negative.astype(np.int8)) * plain
    digits = Limbs(np.zeros((1, len(starts)), np.int32))
    for value, scale in pieces:
        limbs = digits.lines * scale.astype(np.int64)
        limbs[0] += value * signs
        digits = Limbs.carried(limbs)
    return _Digits(digits, places.astype(np.int64), plain, plain & (points > 0))


def _exponents(data: Bytes, starts: Whole, ends: Whole) -> tuple[Whole, Whole]:
    """Where the e of an ending such as e-07 stands, or 0 for none, and what it says."""
    mark, sign, tens, units = (data.take(ends - back, mode="clip") for back in (4, 3, 2, 1))
    sizes = (tens.astype(np.int64) - ord("0")) * 10 + units - ord("0")
    found = (ends - starts > 4) & ((mark == ord("e")) | (mark == ord("E"))) & (sizes <= LONGEST)
    found &= ((sign == ord("-")) | (sign == ord("+"))) & _is_digit(tens) & _is_digit(units)
    return (ends - 4) * found, np.where(sign == ord("-"), -sizes, sizes)


def _is_digit(characters: Bytes) -> Flags:
    return characters - ord("0") < 10


def _with_few_digits(numbers: Floats) -> tuple[Limbs, int] | None:
    """The numerators and the places, if 15 digits at one place of the point are enough for all."""
    largest = max(float(numbers.max()), -float(numbers.min()))
    trial = numbers[:32]
    for places in range(len(_POWERS_OF_TEN)):
        unit = 10.0**places
        if largest * unit >= 10**_SURE_DIGITS:
            break
        if (np.rint(trial * unit) / unit == trial).all():
            whole = np.rint(numbers * unit)
            if not len(trial := numbers[whole / unit != numbers][:32]):
                return Limbs.carried([whole.astype(np.int64)]), places
    return None


def _shortest(numbers: Floats) -> tuple[Whole, Whole, Flags]:
    """Digits and places, and where they are sure. The idea is that of Giulietti's Schubfach.

    In units of 10^-places, the numbers that round to a double span between 1 and 10. If a multiple
    of 10 is among them, it is the shortest. Otherwise the nearest whole number is.
    """
    bits = numbers.view(np.int64)
    exponents = bits >> _FRACTION_BITS & 0x7FF
    *tables, tenths = _scales()
    places, shifts, fives = (table.take(exponents) for table in tables)
    # In those units the double is significand·5^places / 2^shift. The product overflows, but what
    # is left after taking off a rough multiple of 10 is small, and so is right.
    significands = bits & (1 << _FRACTION_BITS) - 1 | 1 << _FRACTION_BITS
    rough = (np.abs(numbers) * tenths.take(exponents)).astype(np.int64) * 10
    rest = significands * fives - (rough << shifts)
    halves = rest >> shifts - 1
    tens, nearest = (halves + 10) // 20 * 10, halves + 1 >> 1
    is_short = np.abs(rest - (tens << shifts)) << 1 < fives
    is_tie = (nearest << shifts) - rest == 1 << shifts - 1
    is_sure = (fives > 0) & (is_short | ~is_tie)
    digits = (rough + nearest + (tens - nearest) * is_short) * is_sure * (bits >> 63 | 1)
    return digits, places, is_sure | (numbers == 0)


@cache
def _scales() -> tuple[Whole, Whole, Whole, Floats]:
    """For each exponent of a double: places, shift, 5^places and 10^(places − 1).

    A double below about 10⁻⁹ or above 10¹⁵ has a 0 for its power of 5.
    """
    places, shifts, fives = np.zeros((3, 0x800), np.int64)
    shifts += 1
    for bits in range(2, _FINEST_BITS):
        own, exponent = len(str(2**bits)), 1023 + _FRACTION_BITS - bits
        places[exponent], shifts[exponent], fives[exponent] = own, bits - own, 5**own
    return places, shifts, fives, 10.0 ** (places - 1) * (fives > 0)


@cache
def _one_digit_doubles() -> Floats:
    """Those that are written with no point, as 2e-05 is."""
    return np.array([float(f"{digit}e-{k}") for digit in range(1, 10) for k in range(5, 20)])
