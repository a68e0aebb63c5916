"""The second stage: each column gets one type, and its cells are rewritten to suit that type."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.date_columns import (
    are_unformatted_dates,
    put_years_first,
    with_dates_formatted,
)
from hatmatrix.files.importing.finding.table import FoundTable
from hatmatrix.files.importing.names import place_named
from hatmatrix.files.importing.number_columns import NumberColumn, tidied
from hatmatrix.files.importing.options import Ambiguous, ImportChoice, Options
from hatmatrix.files.importing.source import picked
from hatmatrix.files.importing.spelled_numbers import tell_near_numbers, with_spellings_read
from hatmatrix.lazy import regex
from hatmatrix.notation import listed
from hatmatrix.syntax import dates
from hatmatrix.syntax.cells import is_blank, is_missing
from hatmatrix.syntax.column_types import CellFormat, ColumnType, find_format, sample_of
from hatmatrix.syntax.packed import odd_texts

_SLASHED = regex(r"([0-9]{1,3})/([0-9]{1,3})")
_SIGNS = frozenset(["+", "++", "+++", "+/-", "±"])
_ANSWERS = {"yes": "TRUE", "y": "TRUE", "1": "TRUE", "no": "FALSE", "n": "FALSE", "0": "FALSE"}
_MEANINGS = {
    ColumnType.DATE: "dates, which count in days",
    ColumnType.TIME: "times, which count in their first part: 8:30 is 8.5",
}


@dataclass(eq=False, repr=False)
class TypedColumns:
    """Columns whose cells a document reads as they were meant."""

    cells: dict[str, Sequence[str]]
    types: dict[str, ColumnType] = field(default_factory=dict)
    """Only the types that the cells would not show by themselves."""

    level_orders: dict[str, tuple[str, ...]] = field(default_factory=dict)


def type_columns(
    names: Sequence[str],
    table: FoundTable,
    context: ImportContext,
    as_numbers: Collection[str] = (),
    symbols: Collection[str] = (),
) -> TypedColumns:
    """Codes with value labels become categories, except in the columns `as_numbers`."""
    cells = dict(zip(names, table.columns, strict=True))
    typed = TypedColumns(cells, stated_types(names, context.options))
    for name, place in zip(names, table.places, strict=False):
        if place in context.source.value_labels and name not in as_numbers:
            _apply_labels(name, context.source.value_labels[place], typed, context)
    numbers: dict[str, NumberColumn] = {}
    calendars: list[str] = []
    for name in names:
        sample = sample_of(typed.cells[name])
        stated = typed.types.get(name)
        if stated is ColumnType.DATE or (not stated and are_unformatted_dates(name, sample)):
            typed.cells[name] = with_dates_formatted(name, tidied(typed.cells[name]), context)
            sample = sample_of(typed.cells[name])
        cell_format = find_format(sample, stated)
        if cell_format == CellFormat():
            old = typed.cells[name]
            typed.cells[name] = with_spellings_read(name, old, sample, symbols, context)
            if typed.cells[name] is not old:
                sample = sample_of(typed.cells[name])
            elif not stated:
                tell_near_numbers(name, sample, context)
        if cell_format.type is ColumnType.NUMBER and not _holds_labels(
            name, sample, typed, context
        ):
            numbers[name] = NumberColumn(name, typed.cells[name], cell_format, context)
            continue
        found = typed.types.get(name, cell_format.type)
        typed.cells[name] = _rewritten(name, tidied(typed.cells[name]), found, context)
        calendars += [name] if found is ColumnType.DATE else []
        if name not in typed.types and found is ColumnType.CATEGORY:
            _tell_labels(name, sample, context)
    marks = {column.mark for column in numbers.values() if column.mark}
    shared = marks.pop() if len(marks) == 1 else None
    typed.cells |= {name: column.rewritten(shared) for name, column in numbers.items()}
    put_years_first(calendars, typed.cells, context)
    return typed


def stated_types(names: Sequence[str], options: Options) -> dict[str, ColumnType]:
    for text in set(options.types.values()).difference(ColumnType):
        raise UserError(f"{quoted(text)} is no type. The types are {listed(list(ColumnType), 9)}.")
    return {names[place_named(key, names)]: ColumnType(text) for key, text in options.types.items()}


def _apply_labels(
    name: str, labels: Mapping[str, str], typed: TypedColumns, context: ImportContext
) -> None:
    """A scale with only some values labelled, such as its two ends, stays numbers."""
    cells = typed.cells[name]
    present = set(cells) - {""}
    if not present or typed.types.get(name, ColumnType.CATEGORY) is not ColumnType.CATEGORY:
        return
    if not present <= labels.keys() and name not in typed.types:
        used = [f"{code} for {quoted(label)}" for code, label in labels.items() if code in present]
        if used:
            context.notices.append(f"Column {quoted(name)} stays numbers, with {listed(used)}.")
        return
    levels = {code: " ".join(labels[code].split()) for code in labels if code in present}
    shared = len(set(levels.values())) < len(levels)
    levels = {
        c: f"{c} {text}".strip() if shared or is_blank(text) else text for c, text in levels.items()
    }
    typed.cells[name] = [levels.get(cell, cell) for cell in cells]
    typed.types[name] = ColumnType.CATEGORY
    typed.level_orders[name] = tuple(levels.values())
    context.notices.append(f"Column {quoted(name)} holds categories, named by its value labels.")


def _rewritten(
    name: str, cells: Sequence[str], found: ColumnType, context: ImportContext
) -> Sequence[str]:
    if found is ColumnType.CATEGORY:
        return cells
    if found in _MEANINGS:
        context.notices.append(f"Column {quoted(name)} holds {_MEANINGS[found]}.")
    new = dict.fromkeys(picked([*set(cells)], lambda c: is_missing(c) and not is_blank(c)), "")
    if found is ColumnType.LOGICAL:
        new |= {cell: _ANSWERS[cell.lower()] for cell in set(cells) if cell.lower() in _ANSWERS}
    return [new.get(cell, cell) for cell in cells] if new else cells


def _tell_labels(name: str, sample: Sequence[str], context: ImportContext) -> None:
    context.notices.append(
        f"In column {quoted(name)}, {quoted(sample[0])} is read as a label, and is not worked out."
    )


def _holds_labels(
    name: str, sample: Sequence[str], typed: TypedColumns, context: ImportContext
) -> bool:
    """Labels that a cell would take for numbers: − beside +, or 9/1 and 9/8 for days."""
    if name in typed.types or not sample:
        return False
    first = set(map(str.strip, odd_texts(typed.cells[name][:1000])))
    if first & _SIGNS and first & {"-", "−", "–"}:
        typed.types[name] = ColumnType.CATEGORY
        return True
    closed_up = [cell.replace(" / ", "/") for cell in sample if " / " in cell]
    if len(closed_up) == len(sample) and find_format(closed_up).type is ColumnType.CATEGORY:
        typed.types[name] = ColumnType.CATEGORY
        _tell_labels(name, sample, context)
        return True
    if all(
        cell[-1].isalpha() and cell[0].isdigit() and dates.date_meanings(f"{cell}-2000")
        for cell in sample
    ):
        context.notices.append(
            f"In column {quoted(name)}, {quoted(sample[0])} has no year, so it is read as a label."
        )
    pairs = [(int(found[1]), int(found[2])) for found in map(_SLASHED.fullmatch, sample) if found]
    if len(pairs) < max(3, len(sample)) or _are_surely_fractions(pairs):
        return False
    are_days = _are_days(pairs)
    key = name if context.has_header else f"V{list(typed.cells).index(name) + 1}"
    if are_days or 2 * sum(math.gcd(*pair) > 1 for pair in pairs) > len(pairs):
        context.doubts[name] = Ambiguous(
            f"In column {quoted(name)}, {listed(list(sample[:3]))} could be fractions, or labels "
            "such as days. To fit dates, give them their years.",
            "type",
            [
                ImportChoice(f"{key}=category", "They are labels"),
                ImportChoice(f"{key}=number", "They are fractions"),
            ],
        )
    if are_days:
        typed.types[name] = ColumnType.CATEGORY
        _tell_labels(name, sample, context)
    return are_days


def _are_surely_fractions(pairs: list[tuple[int, int]]) -> bool:
    """Inches, small fractions in lowest terms, shares of one whole, and 1/10, 1/20, 1/30."""
    tops, bottoms = ({pair[k] for pair in pairs} for k in (0, 1))
    return (
        bottoms <= {2, 4, 8, 16, 32, 64}
        or all(math.gcd(a, b) == 1 and 1 < b <= 12 and a <= 12 for a, b in pairs)
        or (len(bottoms) == 1 and (max(tops) <= max(bottoms) <= 12 or max(bottoms) % 10 == 0))
        or (tops == {1} and all(b % 5 == 0 for b in bottoms))
    )


def _are_days(pairs: list[tuple[int, int]]) -> bool:
    """Whether they suit a calendar, and either follow it or are no fractions that one writes."""
    month_day, day_month = pairs, [(b, a) for a, b in pairs]
    for order, longest in ((month_day, 31), (day_month, 31), (day_month, 0)):
        if longest:
            fits = all(1 <= month <= 12 and 1 <= day <= longest for month, day in order)
        else:
            fits = all(year >= 10 and 1 <= month <= 12 for year, month in order)
        steps_back = sum(later < earlier for earlier, later in pairwise(order))
        is_in_order = steps_back <= (len(pairs) > 5) and len(set(pairs)) > 2
        is_odd = longest and any(b == 1 or math.gcd(a, b) > 1 for a, b in pairs)
        if fits and (is_in_order or is_odd):
            return True
    return False
