"""A number as a student wrote it: its value, and the values that it could be a rounding of."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from flint import fmpq

from hatmatrix.exact.rationals import Rational

_ZERO = fmpq(0)
_ROUNDING_NOISE = fmpq(1, 10**30)
_FLOAT_DIGITS, _FLOAT_NOISE = 13, fmpq(1, 10**11)
"""A number with so many digits came from a computer, whose last few digits are noise."""

_NOISE_AT_ZERO = fmpq(1, 10**7)
"""Of the largest entry. A residual of 0 is a difference of numbers that may be far larger."""

_NEVER_ROUNDED = 1000
"""Nobody rounds a whole number below this, so 140 for 144 is a slip."""


class Agreement(Enum):
    """How a typed number compares with a value."""

    EXACT = auto()
    ROUNDED = auto()
    COARSE = auto()
    """A rounding that keeps too few digits."""

    DIFFERENT = auto()

    @property
    def accepted(self) -> bool:
        return self is Agreement.EXACT or self is Agreement.ROUNDED


class Precision(NamedTuple):
    """The last place, and the number of significant digits, that a student keeps."""

    unit: fmpq
    digits: int


@dataclass(frozen=True)
class TypedNumber:
    """A typed number, which stands for every size from `least` up to, but not, `beyond`."""

    value: fmpq
    least: fmpq
    beyond: fmpq
    unit: fmpq = _ZERO
    """The place of the last digit written, or 0 for a form that is exact, such as 9/7."""

    digits: int = 0
    """How many significant digits are written."""

    bare: bool = False
    """Whether it is a whole number with nothing, such as ≈, to say that it was rounded."""

    is_fraction: bool = True
    """Otherwise it is a root or the like, and `value` is its first forty digits."""

    @classmethod
    def exactly(cls, value: fmpq, is_fraction: bool = True) -> "TypedNumber":
        return cls(value, abs(value), abs(value), is_fraction=is_fraction)

    @classmethod
    def of_digits(cls, whole: str, places: str | None) -> "TypedNumber":
        """`places` has the digits after the decimal mark, and is None if there is no mark."""
        written = (whole + (places or "")).lstrip("0")
        unit = fmpq(1, 10 ** len(places or ""))
        size, step = int(written or 0) * unit, unit
        if places is None and len(written) > 2:
            # The zeros of 116700 may only hold the place.
            step = fmpq(10 ** (len(written) - max(2, len(written.rstrip("0")))))
        least = max(_ZERO, size - step / 2)
        return cls(size, least, size + step, unit, len(written), bare=places is None)

    @property
    def is_short_whole(self) -> bool:
        return self.bare and self.digits < 3

    def __neg__(self) -> "TypedNumber":
        return replace(self, value=-self.value)

    def shifted(self, power: fmpq) -> "TypedNumber":
        """Times a power of ten. The zeros of 130 × 0.01 are significant, as in 1.30."""
        size, unit = abs(self.value) * power, self.unit * power
        least, beyond = self.least * power, self.beyond * power
        if power < 1:
            least, beyond = max(_ZERO, size - unit / 2), size + unit
        return TypedNumber(self.value * power, least, beyond, unit, self.digits)

    def over(self, other: "TypedNumber") -> "TypedNumber":
        """A fraction is exact, unless a part is a decimal or is long and ends in zeros."""
        top, bottom = (part._inside_fraction() for part in (self, other))
        value = top.value / bottom.value
        digits = [part.digits for part in (top, bottom) if part.unit]
        if not digits or min(digits) < 2:
            return TypedNumber.exactly(value)
        least, beyond = top.least / bottom.beyond, top.beyond / bottom.least
        return TypedNumber(value, least, beyond, (beyond - least) / 2, min(digits))

    def span(self, padded: bool = False) -> tuple[fmpq, fmpq]:
        """The lowest and highest values that it may stand for.

        With `padded`, 0.5 is read as 0.50, and 0.00 or a short whole number as exact.
        """
        if not self.is_fraction and not self.unit:
            noise = abs(self.value) * _ROUNDING_NOISE / 2
            return self.value - noise, self.value + noise
        if not self.unit or (padded and (self.is_short_whole or not self.value)):
            return self.value, self.value
        if padded and self._is_coarse:
            return self.value - self.unit / 20, self.value + self.unit / 20
        most = self.beyond - self.unit * _ROUNDING_NOISE
        if not self.value:
            return -most, most
        return (self.least, most) if self.value > 0 else (-most, -self.least)

    def could_be(self, right: Rational, exact: bool, largest: fmpq) -> bool:
        """Whether it is equal, or is a rounding of any quality."""
        if self._stands_for(right) or self._equals(right, exact):
            return True
        return self._is_float_of(right, largest)

    def agreement(
        self, right: Rational, exact: bool, largest: fmpq, others: Precision | None
    ) -> Agreement:
        """`largest` is the size of the largest entry in the same units, if there are such entries.

        `others` is how the answer's other entries were seen to be rounded.
        """
        if self._equals(right, exact):
            return Agreement.EXACT
        if self._is_float_of(right, largest):
            return Agreement.ROUNDED
        if not self._stands_for(right):
            return Agreement.DIFFERENT
        gap = abs(self.value - right)
        if self.is_short_whole:
            if others and self._is_rounded_like(others, right, largest):
                return Agreement.ROUNDED
            return Agreement.COARSE if 2 * gap < 1 else Agreement.DIFFERENT
        if not self._is_coarse or 10 * self.unit <= largest:
            return Agreement.ROUNDED
        # A calculator shows 0.50 as 0.5.
        return Agreement.ROUNDED if self.value and 20 * gap <= self.unit else Agreement.COARSE

    def _equals(self, right: Rational, exact: bool) -> bool:
        if exact and self.is_fraction:
            return self.value == right
        return abs(self.value - right) <= abs(right) * _ROUNDING_NOISE

    def _is_float_of(self, right: Rational, largest: fmpq) -> bool:
        """Such as 4.999999999999998 for 5, or 2e-16 for a 0 among larger entries."""
        if self.bare or (self.digits < _FLOAT_DIGITS and right):
            return False
        return abs(self.value - right) <= (_FLOAT_NOISE * abs(right) or _NOISE_AT_ZERO * largest)

    def _stands_for(self, right: Rational) -> bool:
        size = abs(right)
        if self.value * right < 0 or not self.least <= size < self.beyond:
            return False
        return not (self.bare and size < _NEVER_ROUNDED and right.q == 1)

    @property
    def _is_coarse(self) -> bool:
        return not self.value or (self.digits < 2 and 100 * self.unit > 1)

    def _is_rounded_like(self, others: Precision, right: Rational, largest: fmpq) -> bool:
        """Whether the 4 beside 0.996 may be 4.00, or the 13 beside 4.3 may be 12.9."""
        unit = min(fmpq(1), max(others.unit, fmpq(10) ** (self.digits - max(2, others.digits))))
        if (not self.value or (unit == 1 and self.digits < 2)) and 10 * unit > largest:
            return False
        return -unit / 2 <= abs(right) - abs(self.value) < unit

    def _inside_fraction(self) -> "TypedNumber":
        is_padded = self.digits > 4 and self.beyond - abs(self.value) > 10
        return TypedNumber.exactly(self.value) if self.bare and not is_padded else self
