"""Exact numbers to the digits that are shown. Nothing other than 0 is ever shown as 0."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap, takewhile
from typing import NamedTuple

from flint import fmpz

from hatmatrix.exact.rationals import LongRational, Rational, decided, if_short
from hatmatrix.notation.symbols import superscript
from hatmatrix.records import record

_LONGEST_FRACTION = 9
"""Digits above and below the line together."""

_USUAL_DIGITS = 4
_LONGEST_DECIMAL = 10
_LONGEST_INTEGER = 15
_PAST_INTEGERS = 10**_LONGEST_INTEGER
_PAST_FRACTIONS = 10**_LONGEST_FRACTION
_LONGEST_FOR_PYTHON = 10_000
"""Bits. Python refuses to write much longer whole numbers."""

_LONGEST_IN_A_TOOLTIP = 1500
_APPROXIMATE_DIGITS = 30
"""Of the 43 digits that an approximate value carries, those that are written out in full."""


class Numeral(NamedTuple):
    """±digits, over a denominator or times a power of ten."""

    digits: str
    negative: bool = False
    denominator: str | None = None
    exponent: int | None = None
    rounded: bool = False

    @property
    def bare(self) -> str:
        """The number without its ≈."""
        text = f"−{self.digits}" if self.negative else self.digits
        if self.denominator:
            return f"{text}/{self.denominator}"
        return text if self.exponent is None else f"{text}×10{superscript(self.exponent)}"

    @property
    def ascii(self) -> str:
        """The number as a program or a cell would read it."""
        text = f"-{self.digits}" if self.negative else self.digits
        if self.denominator:
            return f"{text}/{self.denominator}"
        return text if self.exponent is None else f"{text}e{self.exponent:+03d}"

    @property
    def equated(self) -> str:
        """The number with the sign that introduces it: "= 9/7" or "≈ 1.286"."""
        return f"{'≈' if self.rounded else '='} {self.bare}"

    def __str__(self) -> str:
        return f"≈{self.bare}" if self.rounded else self.bare


def decimal(value: Rational | float, places: int = 0, digits: int = _USUAL_DIGITS) -> Numeral:
    """`value` to at least `places` decimal places and at least `digits` significant digits."""
    if isinstance(value, LongRational):
        return decided(lambda end: _rounded(int(end.p), int(end.q), places, digits), value)[0]
    if isinstance(value, float):
        if math.isinf(value):
            return Numeral("∞", negative=value < 0)
        return _rounded(*value.as_integer_ratio(), places, digits)[0]
    return _rounded(int(value.p), int(value.q), places, digits)[0]


def _rounded(top: int, bottom: int, places: int, digits: int) -> tuple[Numeral, bool]:
    """With whether it was rounded away from 0, which tells apart the two sides of its own value."""
    if not top:
        return Numeral("0"), False
    negative, top = top < 0, abs(top)
    exponent = _exponent(top, bottom)
    scientific = not -5 < exponent < max(12, digits)
    places = digits - 1 - exponent if scientific else max(places, digits - 1 - exponent)
    top, bottom = (top * 10**places, bottom) if places >= 0 else (top, bottom * 10**-places)
    whole, rest = divmod(top, bottom)
    rounded, away = rest != 0, 2 * rest >= bottom
    whole += away
    text = str(whole if whole.bit_length() < _LONGEST_FOR_PYTHON else fmpz(whole))
    if scientific:
        exponent, places, text = len(text) - 1 - places, digits - 1, text[:digits]
    if places:
        text = text.rjust(places + 1, "0")
        text = f"{text[:-places]}.{text[-places:]}"
        text = text if rounded else text.rstrip("0").rstrip(".")
    return Numeral(text, negative, None, exponent if scientific else None, rounded), away


def decimal_string(value: Rational) -> str:
    """An approximate value, with every digit that can be trusted."""
    numeral = decimal(value, digits=_APPROXIMATE_DIGITS)
    digits = numeral.digits.rstrip("0").rstrip(".") if "." in numeral.digits else numeral.digits
    return numeral._replace(digits=digits).ascii


def exact_text(value: Rational, exact: bool = True) -> str:
    """The whole value, for a tooltip, the clipboard or JSON."""
    return str(value) if exact else decimal_string(value)


def readable_fraction(value: Rational) -> str | None:
    """The whole value for a tooltip, or None if it would not fit in one.

    The long fractions of a wide model have hundreds of digits at least, and are slow to make.
    """
    if (short := if_short(value)) is None:
        return None
    text = str(short)
    return text if len(text) <= _LONGEST_IN_A_TOOLTIP else None


def plain_text(value: Rational) -> str:
    """The value as one would type it into a cell: 2.5 where that is exact, otherwise 1/3."""
    numeral = decimal(value, digits=_APPROXIMATE_DIGITS)
    return str(value) if numeral.rounded else numeral.ascii


@record
class NumberStyle:
    decimals: bool = False
    """The Fractions or Decimals switch."""

    typed_decimals: bool = False
    """Someone who typed 7.8 expects 9.94 back, not 497/50."""

    places: int = 4

    def numeral(self, number: Rational, exact: bool = True) -> Numeral:
        if not exact:
            return decimal(number, self.places)._replace(rounded=True)
        if (value := if_short(number)) is None:
            numeral = decimal(number, self.places)
            # A long whole number may be a short one followed by zeros.
            if (numeral.exponent or 0) > 0 and not (whole := _ten_digits(number)).rounded:
                return whole
            return numeral
        top, bottom = int(value.p), int(value.q)
        if bottom == 1 and abs(top) < _PAST_INTEGERS:
            return _whole(top)
        prefers_decimals = self.decimals or self.typed_decimals
        if prefers_decimals and (short := _short_decimal(top, bottom)):
            return short
        if not self.decimals and _fits_as_fraction(top, bottom):
            return Numeral(str(abs(top)), top < 0, str(bottom))
        short = None if prefers_decimals else _short_decimal(top, bottom)
        return short or _rounded(top, bottom, self.places, _USUAL_DIGITS)[0]

    def text(self, value: Rational, exact: bool = True) -> str:
        return str(self.numeral(value, exact))

    def factored(
        self, numbers: Sequence[Rational], exact: bool = True
    ) -> tuple[int, list[Numeral]]:
        """The common denominator that stands in front of a matrix (or 1), and its entries."""
        values = _all_short(numbers) if exact else None
        if values is not None and self.typed_decimals:
            short = list(takewhile(bool, starmap(_short_decimal, values)))
            if len(short) == len(values):
                return 1, list(filter(None, short))
        if values is not None and not self.decimals:
            common = math.lcm(*[min(bottom, _PAST_FRACTIONS) for _, bottom in values])
            if common < _PAST_FRACTIONS:
                whole = [top * (common // bottom) for top, bottom in values]
                if common == 1 and max(map(abs, whole), default=0) >= _PAST_INTEGERS:
                    return 1, list(map(self.numeral, numbers))
                if common == 1 or _fits_as_fraction(max(map(abs, whole)), common):
                    return common, list(map(_whole, whole))
        style = replace(self, decimals=True)
        return 1, [style.numeral(number, exact) for number in numbers]


def _whole(number: int) -> Numeral:
    return Numeral(str(abs(number)), number < 0)


def _all_short(numbers: Sequence[Rational]) -> list[tuple[int, int]] | None:
    """Each as its numerator and its denominator."""
    values = []
    for number in numbers:
        if (value := if_short(number)) is None:
            return None
        values.append((int(value.p), int(value.q)))
    return values


def _exponent(top: int, bottom: int) -> int:
    """⌊log₁₀(top / bottom)⌋."""
    nearest = round(math.log10(top) - math.log10(bottom))
    reached = top >= bottom * 10**nearest if nearest >= 0 else top * 10**-nearest >= bottom
    return nearest if reached else nearest - 1


def _short_decimal(top: int, bottom: int) -> Numeral | None:
    if _PAST_INTEGERS % bottom:
        return None
    numeral = _rounded(top, bottom, 3, _LONGEST_DECIMAL)[0]
    return None if numeral.rounded else numeral


def _ten_digits(value: Rational) -> Numeral:
    return decimal(value, places=3, digits=_LONGEST_DECIMAL)


def _fits_as_fraction(numerator: int, denominator: int) -> bool:
    if max(abs(numerator), denominator) >= _PAST_FRACTIONS:
        return False
    return len(str(abs(numerator))) + len(str(denominator)) <= _LONGEST_FRACTION
