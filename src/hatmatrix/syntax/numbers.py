"""A run of cells as integers over one denominator, which is the form that is quick to multiply."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from flint import fmpq

from hatmatrix import limits
from hatmatrix.lazy import regex
from hatmatrix.syntax.arithmetic import Value, rounded
from hatmatrix.syntax.cells import PLAIN_DECIMAL, NotANumber, is_missing
from hatmatrix.syntax.column_types import CellFormat, ColumnType

_ALL_DECIMALS = regex(rf"(?:{PLAIN_DECIMAL.pattern}\n)*+")
_PLAIN = CellFormat()
_LARGEST_DENOMINATOR: int = 10**limits.DENOMINATOR_DIGITS

Reading = Value | str | None
"""A value, or the reason that there is none, or None for a blank."""


@dataclass(frozen=True, eq=False)
class Numbers:
    """Entry i is numerators[i] / denominator, unless i is blank or has a problem."""

    numerators: list[int]
    denominator: int = 1
    blank: frozenset[int] = frozenset()
    problems: Mapping[int, str] = field(default_factory=dict)
    approximate: frozenset[int] = frozenset()
    has_decimals: bool = False
    """Whether any entry was typed with a decimal point."""

    @property
    def count(self) -> int:
        """How many of the entries are numbers."""
        return len(self.numerators) - len(self.blank) - len(self.problems)

    def __getitem__(self, index: int) -> Reading:
        if index in self.blank:
            return None
        if index in self.problems:
            return self.problems[index]
        return Value(fmpq(self.numerators[index], self.denominator), index not in self.approximate)

    @cached_property
    def rounded(self) -> "Numbers":
        return gather([_round(self[i]) for i in range(len(self.numerators))])


def too_fine(denominator: int) -> bool:
    """Whether a common denominator has grown past the size at which a column stays exact."""
    if denominator <= _LARGEST_DENOMINATOR:
        return False
    decimal_part = math.gcd(denominator, 10 ** denominator.bit_length())
    return denominator // decimal_part > _LARGEST_DENOMINATOR


def gather(readings: Sequence[Reading]) -> Numbers:
    return _merge(Numbers([0] * len(readings)), dict(enumerate(readings)))


def read_numbers(
    cells: Sequence[str],
    symbols: Mapping[str, Value] | None = None,
    cell_format: CellFormat = _PLAIN,
) -> Numbers:
    """Plain decimals are converted in bulk, and only the other cells one at a time."""
    if cell_format.type is not ColumnType.NUMBER:
        readings = {cell: _read(cell, symbols, cell_format) for cell in set(cells)}
        return gather([readings[cell] for cell in cells])
    if cell_format.unit:
        bare = [cell.removesuffix(cell_format.unit).rstrip() for cell in cells]
        cells = [b if PLAIN_DECIMAL.fullmatch(b) else c for b, c in zip(bare, cells, strict=True)]
    lines = "\n".join(cells) + "\n"
    others: dict[int, Reading] = {}
    if lines.count("\n") != len(cells) or not _ALL_DECIMALS.fullmatch(lines):
        odd = {i: cell for i, cell in enumerate(cells) if not PLAIN_DECIMAL.fullmatch(cell)}
        readings = {cell: _read(cell, symbols, cell_format) for cell in set(odd.values())}
        others = {i: readings[cell] for i, cell in odd.items()}
        cells = ["0" if i in odd else cell for i, cell in enumerate(cells)]
    if "." in lines:
        plain = _read_decimals(cells, "\n".join(cells) if others else lines)
    else:
        plain = Numbers(list(map(int, cells)))
    return _merge(plain, others) if others else plain


def _read_decimals(cells: Sequence[str], lines: str) -> Numbers:
    places = 0
    while longer := re.search(rf"\.[0-9]{{{places + 1},}}", lines):
        places = len(longer[0]) - 1
    scaled = list(map((10.0**places).__mul__, map(float, cells)))
    # Below 10¹⁴ a double is within 0.1 of the whole number meant, so rounding is exact.
    if max(max(scaled), -min(scaled)) < 1e14:
        numerators = list(map(float.__round__, scaled))
    else:
        parts = (cell.partition(".") for cell in cells)
        numerators = [int(whole + decimals.ljust(places, "0")) for whole, _, decimals in parts]
    return Numbers(numerators, 10**places, has_decimals=True)


def _read(cell: str, symbols: Mapping[str, Value] | None, cell_format: CellFormat) -> Reading:
    try:
        return None if is_missing(cell) else cell_format.read(cell, symbols)
    except NotANumber as error:
        return str(error)


def _round(reading: Reading) -> Reading:
    return Value(rounded(reading.number), False) if isinstance(reading, Value) else reading


def _merge(plain: Numbers, others: Mapping[int, Reading]) -> Numbers:
    values = {i: reading for i, reading in others.items() if isinstance(reading, Value)}
    denominator = plain.denominator
    for own in {int(value.number.q) for value in values.values()}:
        if denominator % own:
            denominator = math.lcm(denominator, own)
            if too_fine(denominator):
                return _merge(plain, {i: _round(reading) for i, reading in others.items()})
    widen = denominator // plain.denominator
    numerators = [numerator * widen for numerator in plain.numerators]
    for i, (number, _) in values.items():
        numerators[i] = int((number * denominator).p)
    return replace(
        plain,
        numerators=numerators,
        denominator=denominator,
        blank=frozenset(i for i, reading in others.items() if reading is None),
        problems={i: reading for i, reading in others.items() if isinstance(reading, str)},
        approximate=frozenset(i for i, value in values.items() if not value.exact),
    )
