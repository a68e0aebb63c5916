"""A course's symbols, and numbers as a person would write them. All display rounding is here."""

from hatmatrix.notation.numerals import (
    NumberStyle,
    Numeral,
    decimal,
    decimal_string,
    exact_text,
    plain_text,
)
from hatmatrix.notation.symbols import (
    PRESETS,
    Course,
    Glyph,
    Notation,
    subscript,
    superscript,
    with_column_subscripts,
)
from hatmatrix.notation.words import counted, linear_combination, listed

__all__ = [
    "PRESETS",
    "Course",
    "Glyph",
    "Notation",
    "NumberStyle",
    "Numeral",
    "counted",
    "decimal",
    "decimal_string",
    "exact_text",
    "linear_combination",
    "listed",
    "plain_text",
    "subscript",
    "superscript",
    "with_column_subscripts",
]
