"""Columns of dates, rewritten with the year first."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.options import Ambiguous, ImportChoice
from hatmatrix.files.importing.source import collect
from hatmatrix.lazy import regex
from hatmatrix.syntax import dates
from hatmatrix.syntax.arithmetic import fraction
from hatmatrix.syntax.dates import DateOrder

_NUMERIC_DATE = regex(r"(?<![0-9])[0-9]{1,2}([-/.])[0-9]{1,2}\1(?:[0-9]{2}){1,2}(?![0-9])")
_DATE_HEADING = regex(r"(?i)(?:.*[ _.])?(?:date|day|datum|fecha)")
_SERIAL = regex(r"[34][0-9]{4}(?:\.[0-9]{1,12})?")
"""A spreadsheet's count of days, for 1982 to 2036."""

_SERIAL_OF_1970 = 25_569
_UNSEPARATED = regex(r"((?:19|20)[0-9]{2})(0[1-9]|1[0-2])([0-3][0-9])")
_SHORT_MONTH = regex(r"([A-Za-z]{3,9})(?:-| ?['’])([0-9]{2})")


def are_unformatted_dates(name: str, sample: Sequence[str]) -> bool:
    """Whether a column has dates that a cell would not know, such as 45429 under “date”."""
    if sample and _DATE_HEADING.fullmatch(name) and all(map(_SERIAL.fullmatch, sample)):
        return True
    return all(map(_month, sample)) and _are_months(sample)


def _month(cell: str) -> str | None:
    """2024-01 for Jan-24, which is how a spreadsheet writes a month."""
    parts = _SHORT_MONTH.fullmatch(cell)
    meanings = dates.date_meanings(f"1 {parts[1]} {parts[2]}") if parts else {}
    return next((dates.write_date(days)[:7] for days in meanings.values()), None)


def _are_months(sample: Sequence[str]) -> bool:
    """Jan-24, Feb-24 are months, but Jan-24, Jan-25 may be days."""
    changes = [(a[:-2] != b[:-2]) - (a[-2:] != b[-2:]) for a, b in pairwise(sample)]
    return sum(changes) > 0 or any(not 1 <= int(cell[-2:]) <= 31 for cell in sample)


def with_dates_formatted(name: str, cells: Sequence[str], context: ImportContext) -> list[str]:
    def formatted(cell: str) -> str:
        if _SERIAL.fullmatch(cell):
            seconds = round((float(cell) - _SERIAL_OF_1970) * 86_400)
            return dates.write_date(fraction(seconds) / 86_400)
        parts = _UNSEPARATED.fullmatch(cell)
        return "-".join(parts.groups()) if parts else _month(cell) or cell

    new = collect(map(formatted, cells))
    if change := next((pair for pair in zip(cells, new, strict=True) if pair[0] != pair[1]), None):
        context.notices.append(f"In column {quoted(name)}, {change[0]} is read as {change[1]}.")
    return new


def put_years_first(
    names: list[str], cells: dict[str, Sequence[str]], context: ImportContext
) -> None:
    """A column's own dates decide their order, and failing that, the other columns'."""
    days = {name: _numeric_dates(cells[name]) for name in names}
    stated = context.options.dates
    if stated and stated not in [order.value for order in DateOrder]:
        raise UserError(f"Dates are day-first, month-first or year-first, not {quoted(stated)}.")
    orders = {name: dates.date_orders(found) for name, found in days.items() if found}
    context.has_short_dates = bool(orders)
    is_open = any(len(possible) > 1 for possible in orders.values())
    told = dates.date_orders([day for found in days.values() for day in found[:2000] if is_open])
    for name, possible in orders.items():
        if stated and (len(possible) > 1 or _all_suit(days[name], DateOrder(stated))):
            possible = [DateOrder(stated)]
        elif len(possible) > 1 and len(told) == 1 and told[0] in possible:
            possible = told
        if len(possible) > 1:
            context.doubts[name] = _which_order(name, days[name], possible)
            continue
        meanings = zip(days[name], collect(map(dates.date_meanings, days[name])), strict=True)
        new = {day: dates.write_date(m[possible[0]]) for day, m in meanings if possible[0] in m}
        cells[name] = collect(new.get(c) or _with_date_from(new, c) for c in cells[name])
        for day in list(new)[:1]:
            spelled = dates.spell_date(dates.date_meanings(day)[possible[0]])
            context.notices.append(f"In column {quoted(name)}, {day} is read as {spelled}.")


def _numeric_dates(cells: Sequence[str]) -> list[str]:
    """The different dates that end with the year, without any time of day."""
    found = collect(map(_NUMERIC_DATE.search, dict.fromkeys(cells)), 5000)
    return list(dict.fromkeys(m[0] for m in found if m))


def _with_date_from(new: Mapping[str, str], cell: str) -> str:
    return _NUMERIC_DATE.sub(lambda found: new.get(found[0], found[0]), cell, count=1)


def _all_suit(days: list[str], order: DateOrder) -> bool:
    return all(order in dates.date_meanings(day) for day in days[:2000])


def _which_order(name: str, days: list[str], orders: list[DateOrder]) -> Ambiguous:
    meanings = ((day, dates.date_meanings(day)) for day in days)
    day, found = next((d, m) for d, m in meanings if len({m.get(o) for o in orders}) > 1)
    choices = [
        ImportChoice(
            order.value,
            order.value.replace("-", " ").capitalize()
            + (f": {day} is {dates.spell_date(found[order])}" if order in found else ""),
        )
        for order in orders
    ]
    could_be = " or ".join(dates.spell_date(found[order]) for order in orders if order in found)
    cause = f"In column {quoted(name)}, the order of day and month is not clear: {day} could be"
    return Ambiguous(f"{cause} {could_be}.", "dates", choices)
