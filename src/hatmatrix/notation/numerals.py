"""Exact numbers to the digits that are shown. Nothing other than 0 is ever shown as 0."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from flint import fmpq, fmpz

from hatmatrix.notation.symbols import superscript

_LONGEST_FRACTION = 9
"""Digits above and below the line together."""

_LONGEST_DECIMAL = 10
_LONGEST_INTEGER = 15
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


def decimal(value: fmpq | float, places: int = 0, digits: int = 4) -> Numeral:
    """`value` to at least `places` decimal places and at least `digits` significant digits."""
    if isinstance(value, float):
        if math.isinf(value):
            return Numeral("∞", negative=value < 0)
        value = fmpq(*value.as_integer_ratio())
    if not value:
        return Numeral("0")
    top, bottom = abs(int(value.p)), int(value.q)
    exponent = _exponent(top, bottom)
    scientific = not -5 < exponent < max(12, digits)
    places = digits - 1 - exponent if scientific else max(places, digits - 1 - exponent)
    top, bottom = (top * 10**places, bottom) if places >= 0 else (top, bottom * 10**-places)
    whole, rest = divmod(top, bottom)
    text, rounded = str(fmpz(whole + (2 * rest >= bottom))), rest != 0
    if scientific:
        exponent, places, text = len(text) - 1 - places, digits - 1, text[:digits]
    if places:
        text = text.rjust(places + 1, "0")
        text = f"{text[:-places]}.{text[-places:]}"
        text = text if rounded else text.rstrip("0").rstrip(".")
    return Numeral(text, value < 0, None, exponent if scientific else None, rounded)


def decimal_string(value: fmpq) -> str:
    """An approximate value, with every digit that can be trusted."""
    numeral = decimal(value, digits=_APPROXIMATE_DIGITS)
    digits = numeral.digits.rstrip("0").rstrip(".") if "." in numeral.digits else numeral.digits
    return numeral._replace(digits=digits).ascii


def exact_text(value: fmpq, exact: bool = True) -> str:
    """The whole value, for a tooltip, the clipboard or JSON."""
    return str(value) if exact else decimal_string(value)


def plain_text(value: fmpq) -> str:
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

    def numeral(self, value: fmpq, exact: bool = True) -> Numeral:
        if not exact:
            return decimal(value, self.places)._replace(rounded=True)
        if value.q == 1 and abs(whole := int(value)) < 10**_LONGEST_INTEGER:
            return Numeral(str(abs(whole)), whole < 0)
        short = _short_decimal(value)
        if short and (self.decimals or self.typed_decimals):
            return short
        if not self.decimals and _fits_as_fraction(value.p, value.q):
            return Numeral(str(abs(value.p)), value < 0, str(value.q))
        return short or decimal(value, self.places)

    def text(self, value: fmpq, exact: bool = True) -> str:
        return str(self.numeral(value, exact))

    def factored(self, values: Sequence[fmpq], exact: bool = True) -> tuple[int, list[Numeral]]:
        """The common denominator that stands in front of a matrix (or 1), and its entries."""
        if exact and self.typed_decimals:
            short = list(takewhile(bool, map(_short_decimal, values)))
            if len(short) == len(values):
                return 1, list(filter(None, short))
        if exact and not self.decimals:
            common = fmpz(1)
            for value in values:
                common = common.lcm(value.q)
            if common < 10**_LONGEST_FRACTION:
                whole = [(value * common).p for value in values]
                if common == 1 or _fits_as_fraction(max(map(abs, whole)), common):
                    return int(common), [self.numeral(fmpq(entry)) for entry in whole]
        style = replace(self, decimals=True)
        return 1, [style.numeral(value, exact) for value in values]


def _exponent(top: int, bottom: int) -> int:
    """⌊log₁₀(top / bottom)⌋."""
    nearest = round(math.log10(top) - math.log10(bottom))
    reached = top >= bottom * 10**nearest if nearest >= 0 else top * 10**-nearest >= bottom
    return nearest if reached else nearest - 1


def _short_decimal(value: fmpq) -> Numeral | None:
    if value.q.bit_length() > 50 or 10**_LONGEST_INTEGER % int(value.q):
        return None
    numeral = decimal(value, places=3, digits=_LONGEST_DECIMAL)
    return None if numeral.rounded else numeral


def _fits_as_fraction(numerator: fmpz, denominator: fmpz) -> bool:
    if max(abs(numerator), denominator) >= 10**_LONGEST_FRACTION:
        return False
    return len(str(abs(numerator))) + len(str(denominator)) <= _LONGEST_FRACTION
