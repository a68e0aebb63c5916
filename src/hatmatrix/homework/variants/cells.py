"""A column of plainly written numbers, as whole multiples of one step."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from flint import fmpq

from hatmatrix.syntax import read_number
from hatmatrix.syntax.units import split_unit

_PLAIN = re.compile(r"[-−+]?(?:[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]{1,2})?|(?:[0-9]+ )?[0-9]+/[0-9]+)")


@dataclass(frozen=True)
class CellScale:
    """How a column is written: in tens, in halves or to two places, and with what unit."""

    step: fmpq
    places: int | None
    """None for fractions."""

    unit: str = ""

    def write(self, count: int) -> str:
        value = count * self.step
        if not self.places:
            return f"{value}{self.unit}"
        whole, part = divmod(abs(int((value * 10**self.places).p)), 10**self.places)
        return f"{'-' if count < 0 else ''}{whole}.{part:0{self.places}}{self.unit}"


def on_a_scale(cells: Sequence[str]) -> tuple[CellScale, list[int | None]]:
    """Each cell as a count of steps, or None for one such as √2 or a + 1."""
    numbers, unit = [], ""
    for cell in map(str.strip, cells):
        parts = None if _PLAIN.fullmatch(cell) else split_unit(cell)
        number = parts[0].strip() if parts else cell
        numbers.append(number if _PLAIN.fullmatch(number) else None)
        unit = cell.removeprefix(number) if parts and cell.startswith(number) else unit
    values = [None if number is None else read_number(number).number for number in numbers]
    known = [value for value in values if value is not None]
    denominator = math.lcm(*(int(value.q) for value in known))
    step = fmpq(1, denominator)
    common = math.gcd(*(int(value.p) for value in known)) if denominator == 1 else 0
    while common and common % 10 == 0:
        step, common = step * 10, common // 10
    if common and common % 5 == 0 and len(set(known)) > 2:
        step *= 5
    places = None
    if not any("/" in number for number in numbers if number):
        places = next(k for k in range(denominator.bit_length() + 1) if 10**k % denominator == 0)
    counts = [None if value is None else int((value / step).p) for value in values]
    return CellScale(step, places, unit), counts
