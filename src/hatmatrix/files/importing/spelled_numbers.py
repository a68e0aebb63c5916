"""Spellings that only a whole column can show to be numbers, such as 900K, 3x and 5'4"."""

from collections.abc import Collection, Sequence
from decimal import Decimal

from hatmatrix.errors import quoted
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.number_formats import are_plain, is_value
from hatmatrix.files.importing.source import collect, picked
from hatmatrix.lazy import regex
from hatmatrix.syntax.cells import is_missing

_NUMBER = r"[-−+]?[0-9]{1,15}(?:[.,][0-9]{1,15})*"
_SUFFIXED = regex(rf"({_NUMBER}) ?([kKMBxX×]|[mb]n|(?i:thousand|[mb]illion))?")
_POWERS = {"k": 3, "thousand": 3, "m": 6, "mn": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_INCHES = r"((?:0?[0-9]|1[01])(?:\.[0-9]{1,4})?) ?(?:[\"”″]|''|in\.?)?"
_HEIGHT = regex(rf"([0-9]) ?(?:['’′]|ft\.?)(?:[ -]?{_INCHES})?")
_SHORT_YEAR = regex(r"['’][0-9]{2}")
_NEARLY_A_NUMBER = regex(rf"""[~≈'’]? ?{_NUMBER}(?:\*+|[kKMBxX×]|['’′](?:[0-9]{{1,2}}["”″]?)?)?""")


def with_spellings_read(
    name: str,
    cells: Sequence[str],
    sample: Sequence[str],
    symbols: Collection[str],
    context: ImportContext,
) -> Sequence[str]:
    """The cells as plain numbers, if their `sample` has one such spelling throughout."""
    if not sample or are_plain(sample):
        return cells
    new: dict[str, str] = {}
    meaning = ""
    if all(map(_HEIGHT.fullmatch, sample)):
        new, meaning = _in_inches(_filled(cells)), " inches"
    elif all(map(_SHORT_YEAR.fullmatch, sample)):
        new = _whole_years(_filled(cells))
    elif all(map(_SUFFIXED.fullmatch, sample)) and not all(cell[-1].isdigit() for cell in sample):
        new = _without_suffixes(_filled(cells), symbols)
    if not new:
        return cells
    shown = next(iter(new))
    context.notices.append(
        f"In column {quoted(name)}, {shown.strip()} is read as {new[shown]}{meaning}."
    )
    return collect(new.get(cell, cell) for cell in cells)


def tell_near_numbers(name: str, sample: Sequence[str], context: ImportContext) -> None:
    """For a column of labels that may have been meant as numbers, such as ~5 and ~7."""
    if len(set(sample)) < 2 or any(map(is_value, sample)):
        return
    if all(map(_NEARLY_A_NUMBER.fullmatch, sample)):
        context.notices.append(
            f"In column {quoted(name)}, {quoted(sample[0])} is read as a label. "
            "To use it as a number, leave only the digits."
        )


def _filled(cells: Sequence[str]) -> list[str]:
    return picked(list(dict.fromkeys(cells)), lambda cell: not is_missing(cell))


def _whole_years(cells: list[str]) -> dict[str, str]:
    """In '98, '99, '00 the mark is a century's. Elsewhere it may only say that a cell is text."""
    years = {cell: int(cell.strip()[1:]) for cell in cells if _SHORT_YEAR.fullmatch(cell.strip())}
    found = set(years.values())
    if min(found) >= 10 or max(found) < 90 or not found.isdisjoint(range(35, 50)):
        return {}
    return {cell: str(year + (1900 if year >= 50 else 2000)) for cell, year in years.items()}


def _in_inches(cells: list[str]) -> dict[str, str]:
    found = collect((cell, _HEIGHT.fullmatch(cell.strip())) for cell in cells)
    if not any(parts and parts[2] for _, parts in found):
        return {}
    return {cell: str(12 * int(p[1]) + Decimal(p[2] or 0)) for cell, p in found if p}


def _without_suffixes(cells: list[str], symbols: Collection[str]) -> dict[str, str]:
    """900K beside 1.2M is multiplied out. One suffix throughout is a unit, whatever it means."""
    matches = collect((cell, _SUFFIXED.fullmatch(cell.strip())) for cell in cells)
    found = {cell: (parts[1], parts[2]) for cell, parts in matches if parts and parts[2]}
    if any(suffix in symbols for _, suffix in found.values()):
        return {}
    suffixes = {suffix.lower().replace("×", "x") for _, suffix in found.values()}
    # 1B and 2B are more often classes or pencils than billions.
    if suffixes in ({"b"}, {"b", "m"}) and all(number.isdigit() for number, _ in found.values()):
        return {}
    if suffixes <= _POWERS.keys() and len({_POWERS[suffix] for suffix in suffixes}) > 1:
        return {cell: f"{n}e{_POWERS[suffix.lower()]}" for cell, (n, suffix) in found.items()}
    has_bare = any(parts and not parts[2] for _, parts in matches)
    if suffixes == {"x"} or (len(suffixes) == 1 and not has_bare):
        return {cell: number for cell, (number, _) in found.items()}
    return {}
