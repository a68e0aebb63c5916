"""Numbers that are read together are written alike: if one is a decimal, all are."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from hatmatrix.exact.rationals import Rational
from hatmatrix.lazy import regex
from hatmatrix.notation.numerals import NumberStyle, Numeral

_MOST_ROWS_OF_FRACTIONS = 50
_LARGE = 10**6
"""From here on, a rounded number has digits enough before its point."""

_LONG_WHOLE_PART = regex(r"(?<![0-9./])[0-9]{4,}(?![0-9/])")

Flagged = tuple[Rational, bool]
"""A number, and whether it is exact."""


def shared_style(numbers: Iterable[Flagged], style: NumberStyle) -> NumberStyle:
    """`style`, turned to decimals if one of the numbers is too long for a fraction."""
    if style.decimals or not any(style.numeral(*number).rounded for number in numbers):
        return style
    return replace(style, decimals=True)


def table_style(
    rows: int, numbers_in: Callable[[int], Iterable[Flagged]], style: NumberStyle
) -> NumberStyle:
    """For a table whose rows are worked out as they come into view. A long one has decimals."""
    if rows > _MOST_ROWS_OF_FRACTIONS:
        return replace(style, decimals=True)
    return shared_style((number for row in range(rows) for number in numbers_in(row)), style)


def alike(values: Sequence[Rational], exact: bool, style: NumberStyle) -> list[Numeral]:
    numerals = [style.numeral(value, exact) for value in values]
    if not (any(n.denominator for n in numerals) and any(n.rounded for n in numerals)):
        return numerals
    shared = replace(style, decimals=True)
    return [shared.numeral(value, exact) for value in values]


def trimmed(value: Rational, exact: bool, style: NumberStyle) -> Numeral:
    """For a result that stands by itself: a large one is rounded to a whole number."""
    return (replace(style, places=0) if abs(value) >= _LARGE else style).numeral(value, exact)


def grouped(number: str) -> str:
    """A written number, for a table: 116,652.3251. Fractions are left as they are."""
    return _LONG_WHOLE_PART.sub(lambda whole: f"{int(whole[0]):,}", number)
