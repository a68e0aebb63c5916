"""Statistics as the entries of a table, for the terminal, the window and reports."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from flint import fmpq

from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import decimal
from hatmatrix.notation.alike import grouped
from hatmatrix.notation.numerals import readable_fraction
from hatmatrix.records import record
from hatmatrix.regression import Undefined
from hatmatrix.regression.inference import Interval

Statistic = Rational | float | Undefined

_SMALLEST_P = 1e-300
_MOST_DIGITS = 20


class Entry(NamedTuple):
    """One cell of a table of statistics."""

    text: str
    """As R would print it, for the terminal."""

    value: Statistic | None = None
    """What the text stands for, where it is a number."""

    exact: bool = False
    """Whether the value is the very fraction, and not one close to it."""

    @property
    def shown(self) -> str:
        """For the window and reports, where long numbers are grouped."""
        return self.text if self.value is None else grouped(self.text)

    @property
    def explained(self) -> str:
        """For a tooltip."""
        return self.text if self.value is None else whole_value(self.value, self.exact)


@record
class StatisticsTable:
    """A table of statistics in plain text. The first entry of each row is its name."""

    header: Sequence[str]
    rows: Sequence[Sequence[Entry]]
    pairs: Container[int] = ()
    """Columns that should stay beside the next one, such as the lower end of an interval."""

    is_whole: bool = False
    """Whether it is read across, so that its columns must never carry on underneath."""

    def transposed(self) -> "StatisticsTable":
        names, *columns = zip(*self.rows, strict=True)
        rows = [[Entry(title), *row] for title, row in zip(self.header[1:], columns, strict=True)]
        return StatisticsTable([self.header[0], *(name.text for name in names)], rows)

    def texts(self) -> list[list[str]]:
        return [list(self.header), *([entry.shown for entry in row] for row in self.rows)]

    def lines(self) -> list[str]:
        """Aligned, for a typewriter font."""
        rows = [self.header, *([entry.text for entry in row] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
            for row in rows
        ]


Section = list[StatisticsTable | str]
"""Tables and paragraphs, in the order of reading."""


def whole_value(value: Statistic, exact: bool) -> str:
    """What lies behind a rounded number, for a tooltip."""
    if isinstance(value, Undefined):
        return f"Undefined: {value.reason}."
    digits = decimal(value, digits=15).ascii
    if isinstance(value, float) or not exact or not (fraction := readable_fraction(value)):
        return digits
    return f"{digits}\nExactly {fraction}" if "/" in fraction else fraction


def figure(value: Statistic, places: int = 0) -> str:
    """A statistic as it stands in a table, where everything is understood to be rounded."""
    return "undefined" if isinstance(value, Undefined) else decimal(value, places).ascii


def probability(value: float | Undefined) -> str:
    return f"< {_SMALLEST_P}" if isinstance(value, float) and value < _SMALLEST_P else figure(value)


def entry(value: Statistic, places: int = 0, exact: bool = False) -> Entry:
    return Entry(figure(value, places), value, exact)


def square_entry(value: Rational | Undefined, exact: bool) -> Entry:
    """Sums of squares run to twice the digits of the data, so long ones take a power of ten."""
    if isinstance(value, Undefined) or not 10**8 <= value < 10**12:
        return entry(value, 2, exact)
    # `decimal` would write these out in full, so they are moved to where it does not.
    numeral = decimal(value * 10**12)
    assert numeral.exponent
    return Entry(numeral._replace(exponent=numeral.exponent - 12).ascii, value, exact)


def probability_entry(value: float | Undefined) -> Entry:
    return Entry(probability(value), value or None)


def interval_entries(interval: Interval | Undefined) -> list[Entry]:
    """Its two ends, with enough digits to show how far apart they are."""
    if isinstance(interval, Undefined):
        return [entry(interval)] * 2
    ratio = abs(interval.centre) / interval.margin if interval.margin else fmpq(0)
    digits = 3 + len(str(min(ratio, fmpq(10) ** _MOST_DIGITS).floor()))
    return [Entry(decimal(end, 3, digits).ascii, end) for end in interval.ends]
