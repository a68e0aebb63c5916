"""Numbers that are read together are written alike."""

from collections.abc import Sequence
from dataclasses import replace

from hatmatrix.exact.rationals import Rational
from hatmatrix.notation.numerals import NumberStyle, Numeral


def alike(values: Sequence[Rational], exact: bool, style: NumberStyle) -> list[Numeral]:
    """If one is too long for a fraction, all are decimals."""
    numerals = [style.numeral(value, exact) for value in values]
    if any(n.rounded for n in numerals) and any(n.denominator for n in numerals):
        return alike(values, exact, replace(style, decimals=True))
    return numerals
