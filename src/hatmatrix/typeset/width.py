"""A bound on the width of Typst mathematics, by counting. Measuring it would take far longer."""

import math
import re
from itertools import zip_longest

_NO_WIDTH = re.compile(
    r"spot\(#\d+,|(?:attach|bold|upright|ink\w+|hat|frac|display)\(|\b[bt]:|[()\s]"
    r"|(?:augment|row-gap): #[\w.]+,"
)
_FRACTION = re.compile(r"frac\((\d+), (\d+)\)")
_NUMBER_TABLE = re.compile("(?<=mat)[0-9.,;−⋮⋯⋱]+")
_EMS = (
    dict.fromkeys("0123456789.", 0.5)
    | dict.fromkeys(",;abcdefghijklnopqrstuvxyz", 0.7)
    | dict.fromkeys("ABCDEFGHIJKLNOPQRSTUVXYZβεσλ", 1.0)
)
_OTHER_EMS = 1.6
"""An arrow, with the space on each side."""


def most_ems(markup: str) -> int:
    if "name(" in markup:
        return len(markup) * 3
    markup = _FRACTION.sub(lambda parts: max(parts.groups(), key=len) + ".", markup)
    return math.ceil(_ems(_NUMBER_TABLE.sub(_widest_row, _NO_WIDTH.sub("", markup))))


def _widest_row(table: re.Match[str]) -> str:
    rows = (row.split(",") for row in table[0].split(";"))
    return ",".join(max(cells, key=_ems) for cells in zip_longest(*rows, fillvalue=""))


def _ems(visible: str) -> float:
    return sum(_EMS.get(character, _OTHER_EMS) for character in visible)
