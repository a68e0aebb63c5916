"""The one type that a column has, and how a cell is read in a column of that type."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import filterfalse, islice

from flint import fmpq

from hatmatrix.errors import quoted
from hatmatrix.lazy import regex
from hatmatrix.records import record
from hatmatrix.syntax import dates
from hatmatrix.syntax.arithmetic import Value
from hatmatrix.syntax.cells import PLAIN_DECIMAL, NotANumber, is_missing, read_number
from hatmatrix.syntax.dates import DateOrder
from hatmatrix.syntax.packed import PackedCells, odd_texts
from hatmatrix.syntax.units import MULTIPLIER, split_unit, unit_key

SAMPLE = 200
"""A column's type is judged by this many of its filled cells."""

_TRUTHS = {
    spelling: truth
    for word, truth in (("TRUE", 1), ("FALSE", 0))
    for spelling in (word, word.title(), word.lower(), word[0])
}
_PAIR = regex(r"([0-9]{1,4})([-–/])([0-9]{1,4})")


class ColumnType(StrEnum):
    NUMBER = "number"
    DATE = "date"
    TIME = "time"
    LOGICAL = "logical"
    CATEGORY = "category"


@record
class CellFormat:
    """How the cells of one column stand for numbers."""

    type: ColumnType = ColumnType.NUMBER
    unit: str = ""
    """What follows the numbers, as in 2 kg."""

    order: DateOrder | None = None
    """None if the column cannot tell, and then a date such as 03/01/2024 has no value."""

    def read(self, text: str, symbols: Mapping[str, Value] | None = None) -> Value:
        """Days for a date, hours for a time, and 1 for TRUE. Raises NotANumber."""
        text = text.strip()
        match self.type:
            case ColumnType.DATE:
                return Value(self._days(text))
            case ColumnType.TIME:
                hours = dates.read_time(text)
                if hours is None:
                    raise NotANumber(f"{quoted(text)} is not a time, such as 8:30 or 1:05:20.")
                return Value(hours)
            case ColumnType.LOGICAL:
                truth = {**_TRUTHS, "1": 1, "0": 0}.get(text)
                if truth is None:
                    raise NotANumber(f"{quoted(text)} is neither TRUE nor FALSE.")
                return Value(fmpq(truth))
            case ColumnType.CATEGORY:
                raise NotANumber(f"{quoted(text)} is a category, and not a number.")
        return read_number(self.without_unit(text), symbols)

    def write(self, value: fmpq) -> str | None:
        """A value as a cell of this column. None if it is simply written as a number."""
        match self.type:
            case ColumnType.DATE:
                try:
                    return dates.write_date(value)
                except OverflowError:
                    return None
            case ColumnType.TIME:
                return dates.write_time(value)
            case ColumnType.LOGICAL:
                return "TRUE" if 2 * value >= 1 else "FALSE"
        return None

    def plain(self, text: str) -> str:
        """A cell as arithmetic that needs no column to be understood. Raises NotANumber."""
        if self.type is ColumnType.NUMBER:
            return self.without_unit(text.strip())
        return str(self.read(text).number)

    def without_unit(self, text: str) -> str:
        """Raises NotANumber if the text has another unit than the column's."""
        quantity = split_unit(text) if self.unit else None
        if quantity is None:
            return text
        if unit_key(quantity[1]) != unit_key(self.unit):
            raise NotANumber(f"{quoted(text)} is not in {self.unit}, as its column is.")
        return quantity[0]

    def _days(self, text: str) -> fmpq:
        meanings = dates.date_meanings(text)
        if self.order in meanings:
            return meanings[self.order]
        possible = [days for order, days in meanings.items() if order is not DateOrder.YEAR]
        if not possible:
            raise NotANumber(f"{quoted(text)} is not a date, such as 2024-05-17.")
        if self.order is None and len(set(meanings.values())) == 1:
            return possible[0]
        could_be = " or ".join(dict.fromkeys(map(dates.spell_date, meanings.values())))
        raise NotANumber(
            f"{quoted(text)} could be {could_be}, and its column does not settle it. "
            f"Write the year first, as in {dates.write_date(possible[0])}."
        )


def sample_of(cells: Iterable[str]) -> list[str]:
    """The first filled cells."""
    filled = (
        cell.strip() for cell in filter(None, cells) if cell[-1].isdigit() or not is_missing(cell)
    )
    return list(islice(filled, SAMPLE))


def opens_with_numbers(cells: Sequence[str]) -> bool:
    """Whether they are known, without making their texts, to have a sample of plain numbers."""
    is_long = isinstance(cells, PackedCells) and len(cells) >= SAMPLE
    return is_long and not odd_texts(cells[:SAMPLE])


def find_format(sample: Sequence[str], stated: ColumnType | None = None) -> CellFormat:
    """What a column's first cells show, within the type that is stated for it, if any.

    Words give NUMBER: only the whole column can tell categories from numbers with mistakes.
    """
    odd = list(filterfalse(PLAIN_DECIMAL.fullmatch, sample))
    found = stated or (_shown_type(odd, len(sample)) if odd else ColumnType.NUMBER)
    if found is ColumnType.DATE:
        orders = dates.date_orders(odd)
        is_told = len(orders) == 1 and any(map(_needs_order, odd))
        return CellFormat(found, order=orders[0] if is_told else None)
    if found is ColumnType.NUMBER:
        return CellFormat(unit=_shared_unit(odd, len(sample), stated is not None))
    return CellFormat(found)


def _needs_order(text: str) -> bool:
    meanings = dates.date_meanings(text)
    return bool(meanings) and [*meanings.values()] != [*meanings.values()][:1] * len(DateOrder)


def _shown_type(odd: Sequence[str], count: int) -> ColumnType:
    """`odd` has those of the `count` cells that are not plain decimals."""
    if 2 * len(odd) <= count:
        return ColumnType.NUMBER
    if _are_labels(odd):
        return ColumnType.CATEGORY
    if len(odd) == count and _are_truths(set(odd)):
        return ColumnType.LOGICAL
    numbered = [cell for cell in odd if re.search("[0-9]", cell)]
    if 2 * len(numbered) <= count:
        return ColumnType.NUMBER
    if 2 * sum(bool(dates.date_meanings(cell)) for cell in numbered) > count:
        return ColumnType.DATE
    times = [cell for cell in numbered if dates.read_time(cell) is not None]
    # 5 min and 10 min are numbers with a unit, unless 1 h 5 min stands among them.
    if 2 * len(times) > count and not all(map(split_unit, times)):
        return ColumnType.TIME
    return ColumnType.NUMBER


def _are_truths(words: set[str]) -> bool:
    """F alone may be a sex or a grade."""
    return words <= _TRUTHS.keys() and words not in ({"T"}, {"F"})


def _are_labels(cells: Sequence[str]) -> bool:
    """Whether cells that could be worked out, such as 2-1 or 2018/19, are not meant to be."""
    pairs = [found for found in map(_PAIR.fullmatch, cells) if found]
    if len(pairs) < 2 or 2 * len(pairs) <= len(cells):
        return False
    numbers = [(int(found[1]), int(found[3])) for found in pairs]
    if all(a > 1000 and b in (a + 1, (a + 1) % 100) for a, b in numbers):
        return True
    if all(dates.date_meanings(found[0]) for found in pairs):
        return False
    if any(found[2] != "/" for found in pairs):
        return True
    tops, bottoms = ({pair[k] for pair in numbers} for k in (0, 1))
    is_padded = any(re.search(r"\b0[0-9]", found[0]) for found in pairs)
    are_pressures = len(bottoms) > 1 and all(30 <= b < a - 9 <= 260 and a >= 70 for a, b in numbers)
    are_months = max(tops) <= 12 and all(1900 <= b <= 2100 for b in bottoms)
    are_years = all(1900 <= a <= 2100 for a in tops) and max(bottoms) <= 12 < len(pairs) * 6
    are_seasons = all(b == a + 1 > 10 for a, b in numbers) and not bottoms <= {16, 32, 64}
    return is_padded or are_pressures or are_seasons or are_months or are_years


def _shared_unit(odd: Sequence[str], count: int, is_stated: bool) -> str:
    """A word that comes again, as in 5 mg, 10 mg and placebo, makes categories of them all."""
    quantities = list(map(split_unit, odd))
    units = [found[1] for found in quantities if found]
    if not units or (2 * len(units) < count and not is_stated):
        return ""
    keys = Counter(map(unit_key, units))
    key, times = keys.most_common(1)[0]
    unit = next(unit for unit in units if unit_key(unit) == key)
    if len(odd) < count and MULTIPLIER.fullmatch(unit):
        return ""
    words = [cell for cell, found in zip(odd, quantities, strict=True) if not found]
    has_levels = len(set(words)) < len(words) or 4 * len(words) > count
    return unit if is_stated or (not has_levels and 2 * times >= len(units)) else ""
