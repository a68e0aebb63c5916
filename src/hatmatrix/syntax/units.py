"""Units of measurement, written after a number or in a row below the header."""

import re

from hatmatrix.lazy import regex
from hatmatrix.syntax.cells import MIXED_NUMBER
from hatmatrix.syntax.parser import NUMBER

KNOWN_UNIT = regex(
    r"[°º] ?[CFK]?|[℃℉′″\"”]"
    r"|(?:[kcdmµμunpMG]?(?:m|g|s|[lL]|V|W|J|N|Hz|Pa|mol|Ω|Wh|cal|eV|bar)|[mµμuk][AM]|[kKMGT]B"
    r"|h|hrs?|min|sec|yrs?|ft|in|mi|lbs?|oz|mph|kph|mpg|ppm|USD|EUR|GBP|deg|rad|pcs|pts|mmHg|bpm"
    r"|k|dB|hp|cc|psi|rpm|atm|ha|Nm|IU"
    r"|(?i:kgs?|units?|(?:year|month|week|day|hour|minute|second|dollar|euro|pound|mile|gram"
    r"|point|met(?:re|er))s?|inch(?:es)?|feet|percent))(?:[/^²³23·].{0,8})?"
)
MULTIPLIER = regex(r"[kKMB]|[bm]n|(?i:thousand|[mb]illion|lakh|crore)s?")
"""Beside a bare number, as in 900 and 1.2k, such a word is no unit."""

_QUANTITY = regex(
    rf"([-+−]?(?:{MIXED_NUMBER}|[0-9]+/[0-9]+|(?:[0-9]+[,.' ])*?{NUMBER}|[0-9]+,[0-9]+))"
    r"(\s?)((?:[^\W\d_]|[°℃℉′″\"”])[\w°/^·. ]{0,19})"
)
_ANY_UNIT = regex(r"(?!pi$|or |to |and )[a-zµμ][\w/^·.]+(?: [a-z]+\.?)?|[AKMCFTt]")
"""After a space, a word need not be a known unit: 3 eggs."""


def split_unit(text: str) -> tuple[str, str] | None:
    """The number and the unit of text such as 2 kg or 4°C."""
    found = _QUANTITY.fullmatch(text) if len(text) < 60 else None
    if found is None:
        return None
    number, space, unit = found.groups()
    is_unit = KNOWN_UNIT.fullmatch(unit) or (space and _ANY_UNIT.fullmatch(unit))
    is_feet_and_inches = "'" in number and unit in '″"”'
    return (number, unit) if is_unit and not is_feet_and_inches else None


def unit_key(unit: str) -> str:
    """The same for spellings of one unit, such as 1 year and 2 years, or kg and Kg."""
    unit = unit.replace("º", "°").replace("μ", "µ").replace(" ", "").removesuffix(".")
    if len(unit) > 2 and unit.isalpha():
        unit = re.sub(r"(?<=ch)es$|s$", "", unit)
    return unit.lower() if len(unit) > 3 or unit.lower() in ("kg", "km", "ml", "lb") else unit
