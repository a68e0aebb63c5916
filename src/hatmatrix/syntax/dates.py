"""Dates as days since 1970, as in R, and times of day and durations as hours."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from enum import Enum

from flint import fmpq

from hatmatrix.lazy import regex
from hatmatrix.progress import paced

_EPOCH = date(1970, 1, 1)
_FIRST_MOMENT = datetime(1970, 1, 1)
_ISO = regex(r"[12][0-9]{3}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}(?::[0-9]{2}){1,2})?")
"""The usual spelling, which is read several times faster on its own."""

_FIRST_SHORT_YEAR = 69
"""As in R, 69 is 1969 and 68 is 2068."""

_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES, 1)
    for spelling in (name, name[:3], name[:4])
}
_CLOCK = (
    r"(?P<hours>[0-9]{1,7})(?::(?P<minutes>[0-5][0-9])"
    r"(?::(?P<seconds>[0-5][0-9])(?:[.,](?P<part>[0-9]{1,9}))?)?|(?= ?[ap]\.?m))"
    r"(?: ?(?P<half>[ap])\.?m\.?)?"
)
_TIME = regex(rf"(?P<sign>-)?(?:(?P<days>[0-9]{{1,5}}) days?,? )?{_CLOCK}", re.IGNORECASE)
_LAP = regex(r"([0-9]{1,3}):([0-5][0-9])[.,]([0-9]{1,3})")
_SPELLED_TIME = regex(
    r"(?:([0-9]{1,4}) ?h(?:rs?|ours?)? ?)?(?:([0-9]{1,4}) ?m(?:ins?|inutes?)? ?)?"
    r"(?:([0-9]{1,4}) ?s(?:ecs?|econds?)?)?"
)
_TIME_AFTER_DATE = regex(
    rf"(?:T|,? +){_CLOCK} ?(?:Z|UTC|GMT|(?P<zone>[-+][0-9]{{2}}):?(?P<zone_minutes>[0-9]{{2}})?)?$",
    re.IGNORECASE,
)
_WEEKDAY = regex(r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +", re.IGNORECASE)
_THREE_NUMBERS = regex(r"([0-9]{1,4})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{1,4})")
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>[0-9]{4})"
_SURE_FORMS = [
    regex(form, re.IGNORECASE)
    for form in (
        rf"{_DAY}\.?[-/ ]?{_MONTH},?[-/ ]?(?P<year>[0-9]{{4}}|[0-9]{{2}})",
        rf"{_MONTH}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
        rf"{_YEAR}[-/ ]{_MONTH}(?:[-/ ]{_DAY})?",
        rf"{_MONTH},?[-/ ]{_YEAR}",
        r"(?P<year>(?:1[6-9]|2[01])[0-9]{2})[-M](?P<month>[0-9]{2})",
        r"(?P<month>[0-9]{2})/(?P<year>(?:1[6-9]|2[01])[0-9]{2})",
    )
]
"""A month with no day stands for its first day."""


class DateOrder(Enum):
    """What comes first in a date such as 03/01/24."""

    DAY = "day-first"
    MONTH = "month-first"
    YEAR = "year-first"


_ORDERS = tuple(DateOrder)


def date_meanings(text: str) -> dict[DateOrder, fmpq]:
    """The days since 1970 for each order in which the text is a date. Empty if it is none."""
    if len(text) > 60:
        return {}
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            since = datetime.fromisoformat(text) - _FIRST_MOMENT
            return dict.fromkeys(_ORDERS, since.days + fmpq(since.seconds, 86_400))
    hours = fmpq(0)
    if clock := _TIME_AFTER_DATE.search(text):
        found = _hours(clock)
        if found is None or found > 24:
            return {}
        hours, text = found - _zone(clock), text[: clock.start()]
    if weekday := _WEEKDAY.match(text):
        text = text[weekday.end() :]
    days = {}
    for order, (year, month, day) in _calendar_parts(text).items():
        with suppress(ValueError):
            days[order] = (date(_full_year(year), month, day) - _EPOCH).days + hours / 24
    return days


def date_orders(cells: Sequence[str]) -> list[DateOrder]:
    """The orders that suit the most cells. There is just one if they all give the same dates."""
    meanings = [found for found in map(date_meanings, paced(cells)) if found]
    parts = [found for found in map(_THREE_NUMBERS.match, cells) if found and len(found[1]) < 3]
    orders = [DateOrder.DAY, DateOrder.MONTH]
    # The year changes more slowly than the day, so 24-01-03, 24-01-08 may start with it.
    if len({found[1] for found in parts}) < len({found[4] for found in parts}) and all(
        len(found[1]) == 2 and int(found[1]) > 12 for found in parts
    ):
        orders.append(DateOrder.YEAR)
    suited = {order: sum(order in found for found in meanings) for order in orders}
    best = [order for order in orders if suited[order] == max(suited.values())]
    if DateOrder.DAY in best and all(found[2] == "." for found in parts):
        best = [order for order in best if order is not DateOrder.MONTH]
    agree = all(len({found.get(order) for order in best}) == 1 for found in meanings)
    return best[:1] if agree else best


def read_time(text: str) -> fmpq | None:
    """Hours, counted in the first part: 4:30 is 4.5, be it hours and minutes or a lap time."""
    if clock := _TIME.fullmatch(text):
        hours = _hours(clock)
        if hours is None:
            return None
        hours += 24 * int(clock["days"] or 0)
        return -hours if clock["sign"] else hours
    if lap := _LAP.fullmatch(text):
        return int(lap[1]) + fmpq(int(lap[2] + lap[3]), 60 * 10 ** len(lap[3]))
    spelled = _SPELLED_TIME.fullmatch(text)
    if spelled and text:
        return sum((fmpq(int(n or 0), 60**k) for k, n in enumerate(spelled.groups())), fmpq(0))
    return None


def write_date(days: fmpq) -> str:
    """2024-05-17, with the time of day unless it is midnight. Raises OverflowError."""
    whole, milliseconds = divmod(_nearest(days * 86_400_000), 86_400_000)
    day = (_EPOCH + timedelta(whole)).isoformat()
    return f"{day} {write_time(fmpq(milliseconds, 3_600_000))}" if milliseconds else day


def write_time(hours: fmpq) -> str:
    """08:30, with seconds if there are any."""
    minutes, milliseconds = divmod(_nearest(abs(hours) * 3_600_000), 60_000)
    seconds = f":{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".") if milliseconds else ""
    return f"{'-' if hours < 0 else ''}{minutes // 60:02}:{minutes % 60:02}{seconds}"


def spell_date(days: fmpq) -> str:
    """17 May 2024, which nobody can read in another order."""
    day = _EPOCH + timedelta(int(days.floor()))
    return f"{day.day} {_MONTH_NAMES[day.month - 1].title()} {day.year}"


def _calendar_parts(text: str) -> dict[DateOrder, tuple[str, int, int]]:
    """Year, month and day, for each order."""
    if numbers := _THREE_NUMBERS.fullmatch(text):
        first, _, middle, last = numbers.groups()
        year_first = first, int(middle), int(last)
        if len(first) > 2:
            return dict.fromkeys(_ORDERS, year_first) if len(last) < 3 else {}
        return {
            DateOrder.DAY: (last, int(middle), int(first)),
            DateOrder.MONTH: (last, int(first), int(middle)),
            DateOrder.YEAR: year_first,
        }
    for form in _SURE_FORMS:
        if found := form.fullmatch(text):
            name, day = found["month"].lower(), found.groupdict().get("day") or 1
            month = int(name) if name.isdigit() else _MONTHS.get(name, 0)
            return dict.fromkeys(_ORDERS, (found["year"], month, int(day)))
    return {}


def _full_year(digits: str) -> int:
    """0, which is no year, unless there are two digits or four."""
    year = int(digits)
    if len(digits) == 2:
        return year + (1900 if year >= _FIRST_SHORT_YEAR else 2000)
    return year if year >= 1000 else 0


def _hours(clock: re.Match[str]) -> fmpq | None:
    hours, part = int(clock["hours"]), clock["part"] or ""
    if half := clock["half"]:
        if not 1 <= hours <= 12:
            return None
        hours = hours % 12 + (12 if half.lower() == "p" else 0)
    seconds = fmpq(int((clock["seconds"] or "0") + part), 10 ** len(part))
    return hours + fmpq(int(clock["minutes"] or 0), 60) + seconds / 3600


def _zone(clock: re.Match[str]) -> fmpq:
    """Hours ahead of UTC."""
    zone = clock["zone"] or "0"
    size = abs(int(zone)) + fmpq(int(clock["zone_minutes"] or 0), 60)
    return -size if zone.startswith("-") else size


def _nearest(value: fmpq) -> int:
    return int((value + fmpq(1, 2)).floor())
