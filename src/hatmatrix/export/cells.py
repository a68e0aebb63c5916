"""Results as the cells of another program's table."""

import re
from collections.abc import Sequence
from html import escape

from flint import fmpq

from hatmatrix.exact.rationals import Rational, if_short
from hatmatrix.export.results_csv import as_decimal
from hatmatrix.notation import NumberStyle

_FRACTION = re.compile(r"(-?[0-9]{1,200})/([1-9][0-9]{0,200})")
_FRACTION_BITS = 53
"""Above or below the line. Other programs round a longer whole number as they read it."""


def keeps_fraction(value: Rational, exact: bool, style: NumberStyle) -> bool:
    """Whether a copy has the fraction: someone who works in decimals gets decimals."""
    in_fractions = exact and not (style.decimals or style.typed_decimals)
    short = if_short(value) if in_fractions else None
    return short is not None and short.height_bits() <= _FRACTION_BITS


def as_copied(value: Rational, exact: bool, style: NumberStyle) -> str:
    return str(value) if keeps_fraction(value, exact, style) else as_decimal(value)


def table_without_fractions(rows: Sequence[Sequence[str]]) -> str:
    """HTML with decimals, since a spreadsheet reads 9/7 as a date. Empty if there is no need."""
    if not any(_FRACTION.fullmatch(cell) for row in rows for cell in row):
        return ""
    lines = ("".join(f"<td>{_without_fraction(cell)}</td>" for cell in row) for row in rows)
    return (
        '<meta charset="utf-8"><table>' + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"
    )


def _without_fraction(cell: str) -> str:
    fraction = _FRACTION.fullmatch(cell)
    return as_decimal(fmpq(*map(int, fraction.groups()))) if fraction else escape(cell)
