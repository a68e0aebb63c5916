"""Finding the header among the titles, notes and units at the top of a table."""

import re
from collections import Counter
from typing import NamedTuple

from hatmatrix.errors import quoted
from hatmatrix.files.importing.context import MARGIN, Reading, Row, filled_cells
from hatmatrix.files.importing.number_formats import is_figure, is_missing
from hatmatrix.files.importing.options import Ambiguous, Choice

_UNIT = re.compile(
    r"[(\[<].*[)\]>]|in .+|[-–%$€£#]|°.?"
    r"|(?:[kcmµμnMG]?(?:m|g|s|[lL]|V|A|W|J|N|K|Hz|Pa|mol|Ω|Wh|cal)"
    r"|h|hrs?|min|sec|yrs?|ft|in|mi|lbs?|oz|mph|mpg|ppm|USD|EUR|GBP|deg|rad|pcs|pts|mmHg|bpm"
    r"|(?i:units?|years|months|weeks|days|hours|minutes|seconds|dollars|euros|pounds|inches|feet"
    r"|miles|met(?:re|er)s|grams|points|percent|count|text|number))(?:[/^²³23·].{0,8})?"
)


class Census(NamedTuple):
    """What one row has in the columns that hold numbers."""

    figures: int
    words: int


class Top(NamedTuple):
    header: int | None
    data: int
    """The first row of data. The other rows before it are titles or units."""


class Shape:
    """The columns of a table, judged by its first rows."""

    def __init__(self, rows: list[Row]) -> None:
        marked = [
            (row, [j for j, c in enumerate(row) if is_figure(c)]) for row in rows[: 2 * MARGIN]
        ]
        data = [(row, found) for row, found in marked if found]
        figures = Counter(j for _, found in data for j in found)
        filled = Counter(j for row, _ in data for j, c in enumerate(row) if not is_missing(c))
        self.numeric = sorted(
            j for j, count in figures.items() if 2 * count >= filled[j] and 3 * count >= len(data)
        )
        self.filled = sorted(j for j, count in filled.items() if 3 * count >= len(data))

    def census(self, row: Row) -> Census:
        cells = [row[j] for j in self.numeric if j < len(row) and not is_missing(row[j])]
        figures = sum(map(is_figure, cells))
        return Census(figures, len(cells) - figures)

    def is_complete(self, row: Row) -> bool:
        return self.census(row).figures == len(self.numeric)


def is_rule(row: Row) -> bool:
    """Also true of an empty row."""
    return re.fullmatch(r"[-–—=_*+|:~.\s─-╿]*", "".join(row)) is not None


def find_top(rows: list[Row], shape: Shape, reading: Reading) -> Top:
    """Raises Ambiguous if the first row could be either names or data."""
    head = rows[:MARGIN]
    used = [i for i, row in enumerate(head) if not is_rule(row)]
    stated = reading.options.header
    if not used:
        return Top(None, 0)
    if not shape.numeric:
        has_header = stated == "yes" if stated else not reading.pasted
        widest = max(used, key=lambda i: len(filled_cells(head[i])))
        return Top(widest, widest + 1) if has_header else Top(None, 0)
    used = _after_details(head, used, shape)
    numbers = [i for i in used if shape.census(head[i]).figures] or used
    first = next((i for i in numbers if shape.is_complete(head[i])), numbers[0])
    candidates = [i for i in used if i < first and _may_be_header(head[i], shape)]
    if stated == "no":
        wide = [i for i in candidates if len(filled_cells(head[i])) >= len(shape.filled)]
        return Top(None, min([numbers[0], *wide]))
    if candidates:
        header = _best_header(head, candidates, spaced=reading.delimiter == " ")
        below = [i for i in used if i > header]
        return Top(header, next((i for i in below if not _is_units(head[i], shape)), header + 1))
    top = next((i for i in numbers if len(filled_cells(head[i])) >= len(shape.filled)), first)
    if stated == "yes" or _has_numbered_header(rows[top : top + 3], shape, reading):
        return Top(top, top + 1)
    starts = (i for i in used if i >= numbers[0] or all(map(is_missing, head[i])))
    return Top(None, next(starts))


def _after_details(head: list[Row], used: list[int], shape: Shape) -> list[int]:
    """Lines such as “Rows, 5” may look like data, but a gap and then a header come after them."""
    for i in used:
        if shape.census(head[i]) == (0, len(shape.numeric)):
            before, after = (sum(map(shape.is_complete, part)) for part in (head[:i], head[i:]))
            if i > 0 and not filled_cells(head[i - 1]) and after > before:
                return used[used.index(i) :]
            break
    return used


def _may_be_header(row: Row, shape: Shape) -> bool:
    figures, words = shape.census(row)
    named = len(filled_cells(row))
    is_short = len(row) == shape.filled[-1] and named == len(row)
    is_title = 2 * named <= len(shape.filled) and not (is_short and " " not in row[0].strip())
    has_corner = named == 1 and len(shape.filled) == 2 and not any(row[: shape.filled[0] + 1])
    return (words > figures or (is_short and not figures)) and (not is_title or has_corner)


def _best_header(head: list[Row], candidates: list[int], spaced: bool) -> int:
    """The row with the most different names. Of two such rows, the lower is usually units.

    Between spaces, though, a title of two words looks like two names.
    """
    best = candidates[0]
    for i in candidates[1:]:
        upper, lower = filled_cells(head[best]), filled_cells(head[i])
        adjacent = all(filled_cells(row) for row in head[best:i])
        if (
            adjacent
            and _are_units(lower)
            and len(set(upper)) + 1 >= len(lower)
            and not _is_title(upper, lower)
        ):
            continue
        more = len(set(lower)) - len(set(upper))
        if (
            more > 0
            or not adjacent
            or _is_title(upper, lower)
            or (more == 0 and (spaced or _is_prose(upper, lower)))
        ):
            best = i
    return best


def _is_title(upper: list[str], lower: list[str]) -> bool:
    names = {name.lower() for name in lower}
    return (
        bool(names & {"x", "y"})
        or upper[0].endswith(":")
        or ": " in upper[0]
        or upper[0][0] in "%#"
    )


def _is_prose(upper: list[str], lower: list[str]) -> bool:
    return any(" " in cell for cell in upper) and not any(" " in cell for cell in lower)


def _are_units(cells: list[str]) -> bool:
    return 2 * sum(bool(_UNIT.fullmatch(cell[:50])) for cell in cells) >= len(cells)


def _is_units(row: Row, shape: Shape) -> bool:
    """Not so for a row of data with a stray word, which is pointed at instead."""
    if any(map(is_figure, row)):
        return False
    cells = [row[j].strip() for j in shape.numeric if j < len(row) and not is_missing(row[j])]
    are_words = len(cells) > 1 and all(cell.isalpha() for cell in cells)
    return bool(cells) and (_are_units(cells) or (are_words and max(map(len, cells)) > 2))


def _has_numbered_header(rows: list[Row], shape: Shape, reading: Reading) -> bool:
    """Names can be numbers: pandas counts its columns from 0, and people use years."""
    row = rows[0]
    cells = [row[j].strip() for j in shape.numeric if j < len(row)]
    if reading.is_range or len(rows) < 2:
        return False
    if len(row) > 2 and list(row) == ["", *map(str, range(len(row) - 1))]:
        return True
    years = [[bool(re.fullmatch(r"(19|20)\d\d", cell.strip())) for cell in r] for r in rows]
    are_years = sum(years[0]) >= max(2, len(cells)) and not any(map(any, years[1:]))
    if are_years or shape.census(row).words:
        raise Ambiguous(
            f"The first row, {quoted(' '.join(row))}, could be names or data.",
            "header",
            [Choice("yes", "It names the columns"), Choice("no", "It is data")],
        )
    return False
