"""Exact numbers to the digits that are shown. Nothing other than 0 is ever shown as 0."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from flint import fmpq, fmpz

from hatmatrix.exact.rationals import LongRational, Rational, decided, if_short
from hatmatrix.notation.symbols import superscript

_LONGEST_FRACTION = 9
"""Digits above and below the line together."""

_LONGEST_DECIMAL = 10
_LONGEST_INTEGER = 15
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
        text = "−" * self.negative + self.digits
        if self.denominator:
            return f"{text}/{self.denominator}"
        return text if self.exponent is None else f"{text}×10{superscript(self.exponent)}"

    @property
    def ascii(self) -> str:
        """The number as a program or a cell would read it."""
        text = "-" * self.negative + self.digits
        if self.denominator:
            return f"{text}/{self.denominator}"
        return text if self.exponent is None else f"{text}e{self.exponent:+03d}"

    @property
    def equated(self) -> str:
        """The number with the sign that introduces it: "= 9/7" or "≈ 1.286"."""
        return f"{'≈' if self.rounded else '='} {self.bare}"

    def __str__(self) -> str:
        return "≈" * self.rounded + self.bare


def decimal(value: Rational | float, places: int = 0, digits: int = 4) -> Numeral:
    """`value` to at least `places` decimal places and at least `digits` significant digits."""
    if isinstance(value, LongRational):
        return decided(lambda end: _rounded(end, places, digits), value)[0]
    if isinstance(value, float):
        if math.isinf(value):
            return Numeral("∞", negative=value < 0)
        value = fmpq(*value.as_integer_ratio())
    return _rounded(value, places, digits)[0]


def _rounded(value: fmpq, places: int, digits: int) -> tuple[Numeral, bool]:
    """With whether it was rounded away from 0, which tells apart the two sides of its own value."""
    if not value:
        return Numeral("0"), False
    top, bottom = abs(int(value.p)), int(value.q)
    exponent = _exponent(top, bottom)
    scientific = not -5 < exponent < max(12, digits)
    places = digits - 1 - exponent if scientific else max(places, digits - 1 - exponent)
    top, bottom = (top * 10**places, bottom) if places >= 0 else (top, bottom * 10**-places)
    whole, rest = divmod(top, bottom)
    rounded, away = rest != 0, 2 * rest >= bottom
    text = str(fmpz(whole + away))
    if scientific:
        exponent, places, text = len(text) - 1 - places, digits - 1, text[:digits]
    if places:
        text = text.rjust(places + 1, "0")
        text = f"{text[:-places]}.{text[-places:]}"
        text = text if rounded else text.rstrip("0").rstrip(".")
    return Numeral(text, value < 0, None, exponent if scientific else None, rounded), away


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


@dataclass(frozen=True)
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
        if bottom == 1 and abs(top) < 10**_LONGEST_INTEGER:
            return _whole(top)
        prefers_decimals = self.decimals or self.typed_decimals
        if prefers_decimals and (short := _short_decimal(value)):
            return short
        if not self.decimals and _fits_as_fraction(top, bottom):
            return Numeral(str(abs(top)), top < 0, str(bottom))
        return (None if prefers_decimals else _short_decimal(value)) or decimal(value, self.places)

    def text(self, value: Rational, exact: bool = True) -> str:
        return str(self.numeral(value, exact))

    def factored(
        self, numbers: Sequence[Rational], exact: bool = True
    ) -> tuple[int, list[Numeral]]:
        """The common denominator that stands in front of a matrix (or 1), and its entries."""
        values = _all_short(numbers) if exact else None
        if values is not None and self.typed_decimals:
            short = list(takewhile(bool, map(_short_decimal, values)))
            if len(short) == len(values):
                return 1, list(filter(None, short))
        if values is not None and not self.decimals:
            common = fmpz(1)
            for value in values:
                common = common.lcm(value.q)
            if common < 10**_LONGEST_FRACTION:
                whole = [int((value * common).p) for value in values]
                if common == 1 and max(map(abs, whole), default=0) >= 10**_LONGEST_INTEGER:
                    return 1, list(map(self.numeral, values))
                if common == 1 or _fits_as_fraction(max(map(abs, whole)), int(common)):
                    return int(common), list(map(_whole, whole))
        style = replace(self, decimals=True)
        return 1, [style.numeral(number, exact) for number in numbers]


def _whole(number: int) -> Numeral:
    return Numeral(str(abs(number)), number < 0)


def _all_short(numbers: Sequence[Rational]) -> list[fmpq] | None:
    values = []
    for number in numbers:
        if (value := if_short(number)) is None:
            return None
        values.append(value)
    return values


def _exponent(top: int, bottom: int) -> int:
    """⌊log₁₀(top / bottom)⌋."""
    nearest = round(math.log10(top) - math.log10(bottom))
    reached = top >= bottom * 10**nearest if nearest >= 0 else top * 10**-nearest >= bottom
    return nearest if reached else nearest - 1


def _short_decimal(value: fmpq) -> Numeral | None:
    if value.q.bit_length() > 50 or 10**_LONGEST_INTEGER % int(value.q):
        return None
    numeral = _ten_digits(value)
    return None if numeral.rounded else numeral


def _ten_digits(value: Rational) -> Numeral:
    return decimal(value, places=3, digits=_LONGEST_DECIMAL)


def _fits_as_fraction(numerator: int, denominator: int) -> bool:
    if max(abs(numerator), denominator) >= 10**_LONGEST_FRACTION:
        return False
    return len(str(abs(numerator))) + len(str(denominator)) <= _LONGEST_FRACTION
