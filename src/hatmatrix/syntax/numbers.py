"""A run of cells as integers over one denominator, which is the form that is quick to multiply."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import mul

from flint import fmpq

from hatmatrix import limits
from hatmatrix.syntax.arithmetic import Value, rounded
from hatmatrix.syntax.cells import PLAIN_DECIMAL, NotANumber, is_missing
from hatmatrix.syntax.column_types import CellFormat, ColumnType
from hatmatrix.syntax.packed import PackedCells

_DIGITS_TO_ZERO = str.maketrans("123456789", "000000000")
_PLAIN = CellFormat()
_LARGEST_DENOMINATOR: int = 10**limits.DENOMINATOR_DIGITS

Reading = Value | str | None
"""A value, or the reason that there is none, or None for a blank."""


@dataclass(frozen=True, eq=False)
class Numbers:
    """Entry i is numerators[i] / denominator, unless i is blank or has a problem."""

    numerators: Sequence[int]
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
    numbers, odd = _read_plain(cells)
    if not odd:
        return numbers
    readings = {cell: _read(cell, symbols, cell_format) for cell in set(odd.values())}
    has_decimals = any("." in cell for cell in readings) or numbers.has_decimals
    others = {i: readings[cell] for i, cell in odd.items()}
    return _merge(replace(numbers, has_decimals=has_decimals), others)


def _read_plain(cells: Sequence[str]) -> tuple[Numbers, dict[int, str]]:
    """The plain decimals, with 0 for each other cell, and those other cells by their places."""
    if isinstance(cells, PackedCells):
        return Numbers(*cells.numbers, has_decimals=cells.has_point), cells.odd_cells()
    lines = "\n".join(cells)
    shapes = lines.translate(_DIGITS_TO_ZERO).split("\n")
    if len(shapes) != len(cells):
        shapes = [cell.translate(_DIGITS_TO_ZERO) for cell in cells]
    distinct = set(shapes)
    plain = set(filter(PLAIN_DECIMAL.fullmatch, distinct))
    if plain == distinct:
        return _read_decimals(lines, shapes, plain), {}
    odd = {i: cells[i] for i, shape in enumerate(shapes) if shape not in plain}
    texts = list(cells)
    for i in odd:
        texts[i] = shapes[i] = "0"
    return _read_decimals("\n".join(texts), shapes, {"0", *plain}), odd


def _read_decimals(lines: str, shapes: Sequence[str], distinct: set[str]) -> Numbers:
    """A cell's shape has 0 for each digit, as in -00.0. A column has few, whatever its length."""
    places = {shape: len(shape.partition(".")[2]) for shape in distinct}
    most = max(places.values(), default=0)
    numerators = map(int, lines.replace(".", "").split())
    if len(set(places.values())) > 1:
        scales = {shape: 10 ** (most - own) for shape, own in places.items()}
        numerators = map(mul, numerators, map(scales.__getitem__, shapes))
    return Numbers(list(numerators), 10**most, has_decimals="." in lines)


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
    numerators = plain.numerators
    if values:
        numerators = merged = list(map((denominator // plain.denominator).__mul__, numerators))
        for i, (number, _) in values.items():
            merged[i] = int((number * denominator).p)
    return replace(
        plain,
        numerators=numerators,
        denominator=denominator,
        blank=frozenset(i for i, reading in others.items() if reading is None),
        problems={i: reading for i, reading in others.items() if isinstance(reading, str)},
        approximate=frozenset(i for i, value in values.items() if not value.exact),
    )
