"""Whole columns of plain decimals as exact numbers in arrays.

Whatever is not plain is only marked, and `read_number` has the last word on it.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from hatmatrix.exact.limbs import Limbs, Whole
from hatmatrix.progress import checkpoint

Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

LONGEST = 30
"""Characters in a plain decimal. Also the largest exponent."""

_MOST_SHIFT = 13
POWERS_OF_TEN = 10 ** np.arange(19, dtype=np.int64)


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
    most = int(found.places.max(initial=0, where=found.plain))
    numerators = shifted(found.digits, (most - found.places) * found.plain)
    return Decimals(numerators, most, (~found.plain).tobytes(), found.pointed.tobytes())


def read_integers(numbers: Whole) -> Decimals:
    return Decimals(Limbs.carried([numbers]), 0, bytes(len(numbers)), bytes(len(numbers)))


def shifted(digits: Limbs, shifts: Whole) -> Limbs:
    """Each times its own power of 10."""
    while shifts.any():
        step = np.minimum(shifts, _MOST_SHIFT)
        digits, shifts = digits.times(POWERS_OF_TEN.take(step)), shifts - step
    return digits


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
