"""Numbers as people format them, such as 1.234,5 or $1,200, and what else counts as a value."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from hatmatrix import limits
from hatmatrix.files.importing.source import collect
from hatmatrix.lazy import regex
from hatmatrix.syntax import dates
from hatmatrix.syntax.arithmetic import FUNCTIONS
from hatmatrix.syntax.cells import MIXED_NUMBER, PLAIN_DECIMAL, is_missing
from hatmatrix.syntax.units import split_unit

PLAIN_NUMBER = regex(rf"{PLAIN_DECIMAL.pattern}(?:[eE][-+]?[0-9]++)?+")
_PLAIN_ROW = regex(rf"(?:{PLAIN_NUMBER.pattern}\0)++")

_ASCII = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | {"’": "'"}
)
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪¢]|USD|EUR|GBP|CHF|kr\.?|zł|Kč)"
_FORMATTED = regex(
    rf"(?P<before>[-+( ]*(?:{_CURRENCY}[-+( ]*)?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)"
    r"(?P<exponent>[eE][-+]?[0-9]{1,9})?"
    rf"(?P<after>[-) ]*(?:(?:%|{_CURRENCY})[-) ]*)?)"
)
_AS_TEXT = regex(r"""="(.+)"|'([^']+)|=([-0-9.,]+)""")
"""How programs keep a spreadsheet from reformatting a number: ="1" or '1."""

_POWER_OF_TEN = regex(r"(?<=[0-9])(?: ?[xX] ?10\^|[dD](?=[-+]))")
_POWERS = {"k": 3, "m": 6, "mn": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_MUCH_MONEY = regex(rf"(-?{_CURRENCY} ?[0-9.,]+) ?((?i:{'|'.join(_POWERS)}))")
_NO_MONEY = regex(rf" *(?:{_CURRENCY} *-+|-+ *{_CURRENCY}) *")
"""How a spreadsheet's accounting format shows zero."""

_SIGNS = {"|": "", "+|": "", "-|": "-", "|-": "-", "(|)": "-"}
"""What stands before and after the digits, and the sign that it means."""

_GROUPED = r"[1-9][0-9]{{0,2}}([{0} '])[0-9]{{3}}(?:\2[0-9]{{3}})*"
_THOUSANDS = regex(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}")
_LAKHS = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
_DIGITS = {
    "point": regex(rf"([0-9]*|{_GROUPED.format(',')}|{_LAKHS})(?:\.([0-9]*))?"),
    "comma": regex(rf"([0-9]*|{_GROUPED.format('.')})(?:,([0-9]*))?"),
}
_ARITHMETIC = regex(
    rf"(?:[-+*/^().0-9 π×·√²³]|pi(?![0-9])|sqrt ?[0-9]|(?:{'|'.join(FUNCTIONS)}) *\()++"
)
_SEPARATED = regex(r"[0-9](?:[-/: ]|\.[ 0-9]+\.|[^\W\d]{2})|[-/ ][0-9]")
_MIXED = regex(rf"-?(?:{MIXED_NUMBER}|[0-9]* ?[¼½¾⅐-⅞])")


class FormattedNumber(NamedTuple):
    """A number with its separators, sign and currency understood."""

    plain: dict[str, str]
    """For each decimal mark, "point" or "comma", with which the text is well formed."""

    unit: str = ""
    """A currency, or %."""

    in_brackets: bool = False


def read_formatted(cell: str) -> FormattedNumber | None:
    if len(cell) > limits.CELL_CHARACTERS:
        return None
    text = cell if cell.isascii() else cell.translate(_ASCII)
    if text.startswith(("=", "'")) and (guarded := _AS_TEXT.fullmatch(text)):
        text = "".join(guarded.groups(""))
    match = _FORMATTED.fullmatch(text) or _FORMATTED.fullmatch(_with_exponent(text))
    if not match:
        return FormattedNumber(dict.fromkeys(_DIGITS, "0")) if _NO_MONEY.fullmatch(text) else None
    before, digits, exponent, after = match.groups("")
    signs, unit = _signs_and_unit(before, after)
    if signs not in _SIGNS:
        return None
    plain = {}
    for mark, pattern in _DIGITS.items():
        if parts := pattern.fullmatch(digits):
            whole = parts[1].replace(parts[2] or ",", "") or "0"
            number = f"{whole}.{parts[3]}" if parts[3] else whole
            plain[mark] = _SIGNS[signs] + number + exponent
    return FormattedNumber(plain, unit, "(" in signs) if plain else None


def _with_exponent(text: str) -> str:
    """2.5e-3 for 2.5 x 10^-3 and for Fortran's 2.5D-3, and $1.2e6 for $1.2M."""
    if money := _MUCH_MONEY.fullmatch(text):
        return f"{money[1]}e{_POWERS[money[2].lower()]}"
    return _POWER_OF_TEN.sub("e", text)


@lru_cache(maxsize=64)
def _signs_and_unit(before: str, after: str) -> tuple[str, str]:
    around = f"{before}|{after}".replace(" ", "")
    return re.sub(r"[^-+()|]", "", around), re.sub(r"[-+()|]", "", around)


def is_value(cell: str) -> bool:
    """Whether a cell is made of digits, as numbers, sums and dates are, and so is no heading."""
    if PLAIN_NUMBER.fullmatch(cell):
        return True
    if not cell or len(cell) > limits.CELL_CHARACTERS or cell.isalpha():
        return False
    text = cell.strip() if cell.isascii() else cell.strip().translate(_ASCII)
    is_arithmetic = _ARITHMETIC.fullmatch(text) and not re.search(r"[0-9.] +[0-9.]", text)
    if is_arithmetic and re.search("[0-9]|pi|π", text) and text not in ("pi", "π"):
        return True
    return _MIXED.fullmatch(text) is not None or read_formatted(text) is not None


def are_plain(cells: Sequence[str]) -> bool:
    """Whether there are some, and all are plain numbers. It spares a wide table a test of each."""
    return _PLAIN_ROW.fullmatch("\0".join(cells) + "\0") is not None


def is_moment(cell: str) -> bool:
    """Whether a cell is a date or a time."""
    text = cell.strip() if len(cell) < 60 else ""
    if not _SEPARATED.search(text):
        return False
    return (":" in text and dates.read_time(text) is not None) or bool(dates.date_meanings(text))


def is_measurement(cell: str) -> bool:
    """A date, a time or a number with its unit. Unlike a value, it could also be a heading."""
    return len(cell) < 60 and (split_unit(cell.strip()) is not None or is_moment(cell))


def rough_values(cells: Sequence[str]) -> tuple[list[float], list[float]]:
    """The numbers among the cells, with a decimal point and with a decimal comma."""
    cells = [cell for cell in cells if cell[-1:].isdigit() or not is_missing(cell)]
    with suppress(ValueError):
        values = list(map(float, cells))
        if math.isfinite(sum(values)):
            if not any(cell[-4:-3] == "." for cell in cells[:50]):
                return values, values
            # One point in 1.250 may also group the thousands.
            grouped = (c.replace(".", "") if _THOUSANDS.fullmatch(c) else c for c in cells)
            return values, collect(map(float, grouped), 10_000)
    numbers = collect(read_formatted((split_unit(cell) or (cell,))[0]) for cell in cells)
    point, comma = (
        [float(n.plain.get(mark) or next(iter(n.plain.values()))) for n in numbers if n]
        for mark in _DIGITS
    )
    return point, comma
