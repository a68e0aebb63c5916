"""Finding the header among the titles, notes and units at the top of a table."""

import re
from collections import Counter
from itertools import pairwise, starmap
from typing import NamedTuple

from hatmatrix.errors import quoted
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.number_formats import are_plain, is_measurement, is_value
from hatmatrix.files.importing.options import Ambiguous, ImportChoice
from hatmatrix.files.importing.rows import Rows
from hatmatrix.files.importing.source import MARGIN, Row, cell_at, collect, filled_cells
from hatmatrix.lazy import regex
from hatmatrix.progress import paced
from hatmatrix.syntax.cells import is_missing
from hatmatrix.syntax.units import KNOWN_UNIT

_UNIT = regex(
    rf"[(\[<].*[)\]>]|in .+|±.+|[$€£]? ?1,?000s?|[-–%$€£#]|[KA]"
    rf"|(?i:count|text|number)|{KNOWN_UNIT.pattern}"
)
_RULE = regex(r"[-–—=_*+|:~.…⋮⋯\s─-╿]*")
_YEAR = regex(r"(1[89]|20)\d\d")


class Census(NamedTuple):
    """What one row has in the columns that hold numbers."""

    values: int
    words: int


class Top(NamedTuple):
    """How a table begins."""

    header: int | None
    data: int
    """The first row of data. The other rows before it are titles or units."""


class TableShape:
    """The columns of a table, judged by its first rows."""

    def __init__(self, rows: Rows) -> None:
        head = [row for row in rows[: 2 * MARGIN] if not is_comment(row)]
        self._measured = _measured_columns(head)
        values, filled, valued = Counter[int](), Counter[int](), 0
        for row in paced(head):
            every, is_plain = range(len(row)), are_plain(row)
            if found := every if is_plain else [j for j in every if self.is_value(row[j], j)]:
                values.update(found)
                filled.update(every if is_plain else (j for j in every if not is_missing(row[j])))
                valued += 1
        self.numeric = sorted(
            j for j, count in values.items() if 2 * count >= filled[j] and 3 * count >= valued
        )
        self.filled = sorted(j for j, count in filled.items() if 3 * count >= valued)

    def is_value(self, cell: str, column: int) -> bool:
        """“5 mg” is a value among others of its kind, and a heading above plain numbers."""
        return is_value(cell) or (column in self._measured and is_measurement(cell))

    def census(self, row: Row) -> Census:
        cells = [(row[j], j) for j in self.numeric if j < len(row) and not is_missing(row[j])]
        values = sum(starmap(self.is_value, cells))
        return Census(values, len(cells) - values)

    def is_complete(self, row: Row) -> bool:
        return self.census(row).values == len(self.numeric)


def _measured_columns(rows: list[Row]) -> set[int]:
    """Those that mostly hold dates, times or numbers with units."""
    last = [row for row in rows if any(row)][-40:]
    if all(map(are_plain, last)):
        return set()
    odd = ((j, c) for row in last for j, c in enumerate(row) if c and not is_value(c))
    counts = Counter(collect(j for j, cell in odd if is_measurement(cell)))
    filled = Counter(j for row in last for j, cell in enumerate(row) if not is_missing(cell))
    return {j for j, count in counts.items() if count > 1 and 2 * count > filled[j] - 1}


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].startswith("# ") and not any(row[1:])


def is_rule(row: Row) -> bool:
    """Also true of an empty row."""
    return not (row and row[0][:1].isalnum()) and _RULE.fullmatch("".join(row)) is not None


def find_top(rows: Rows, shape: TableShape, context: ImportContext) -> Top:
    """Raises Ambiguous if the first row could be either names or data."""
    head = list(rows[:MARGIN])
    used = [i for i, row in enumerate(head) if not is_rule(row) and not is_comment(row)]
    stated = context.options.header
    used = sorted(set(used).difference(_column_numbers(head, used)))
    if not used:
        return Top(None, 0)
    if not shape.numeric:
        has_header = stated == "yes" if stated else not context.pasted
        widest = max(used, key=lambda i: len(filled_cells(head[i])))
        return Top(widest, widest + 1) if has_header else Top(None, 0)
    numbers = [i for i in used if shape.census(head[i]).values] or used
    first = next((i for i in numbers if shape.is_complete(head[i])), numbers[0])
    candidates = [i for i in used if i < first and _may_be_header(head[i], shape)]
    if stated == "no":
        wide = [i for i in candidates if len(filled_cells(head[i])) >= len(shape.filled)]
        return Top(None, min([numbers[0], *wide]))
    if candidates:
        header = _best_header(head, candidates, spaced=context.source.delimiter == " ")
        below = [i for i in used if i > header]
        return Top(header, next((i for i in below if not _describes(head[i], shape)), header + 1))
    full = (i for i in numbers if len(filled_cells(head[i])) >= len(shape.filled))
    top = min(first, next(full, first))
    sample = [head[i] for i in used if i >= top][:20]
    if stated == "yes" or _has_numbered_header(sample, shape, context):
        return Top(top, top + 1)
    starts = (i for i in used if i >= numbers[0] or all(map(is_missing, head[i])))
    return Top(None, next(starts))


def _column_numbers(head: list[Row], used: list[int]) -> list[int]:
    """A book numbers its columns (1), (2), (3) beside their names. Those are no losses."""
    bracketed = [i for i in used if any(re.fullmatch(r"\([\d.,]+\)", c.strip()) for c in head[i])]
    is_one_at_top = len(bracketed) == 1 and bracketed[0] in used[:3]
    return (
        bracketed if is_one_at_top and are_column_numbers(filled_cells(head[bracketed[0]])) else []
    )


def are_column_numbers(cells: list[str]) -> bool:
    return cells == [f"({k + 1})" for k in range(max(2, len(cells)))]


def _may_be_header(row: Row, shape: TableShape) -> bool:
    values, words = shape.census(row)
    named = len(filled_cells(row))
    is_short = len(row) == shape.filled[-1] and named == len(row)
    is_title = 2 * named <= len(shape.filled) and not (is_short and " " not in row[0].strip())
    has_corner = named == 1 and len(shape.filled) == 2 and not any(row[: shape.filled[0] + 1])
    # pandas leaves a heading out for each level of its row names.
    has_corner = has_corner or (
        named > 1 and all(row[-named:]) and len(row) == shape.filled[-1] + 1
    )
    return (words > values or (is_short and not values)) and (not is_title or has_corner)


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
            and are_units(lower)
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


def are_units(cells: list[str]) -> bool:
    return 2 * sum(bool(_UNIT.fullmatch(cell[:50])) for cell in cells) >= len(cells)


def _describes(row: Row, shape: TableShape) -> bool:
    """Whether a row below the header holds units or descriptions, and not a stray word."""
    if any(shape.is_value(cell, j) for j, cell in enumerate(row)):
        return False
    cells = [row[j].strip() for j in shape.numeric if j < len(row) and not is_missing(row[j])]
    if not cells:
        return False
    are_words = len(cells) > 1 and all(re.search(r"[^\W\d]", cell) for cell in cells)
    is_phrase = " " in cells[0] and len(filled_cells(row)) == len(shape.filled) > len(cells)
    is_remark = len(cells) < len(shape.numeric) > 2 and not cell_at(row, shape.filled[0])
    is_prose = is_phrase or is_remark or (are_words and max(map(len, cells)) > 2)
    return is_prose or are_units(cells)


def _has_numbered_header(rows: list[Row], shape: TableShape, context: ImportContext) -> bool:
    """Names can be numbers: pandas counts its columns from 0, and people use years and doses."""
    row, *below = rows
    cells = [cell_at(row, j) for j in shape.numeric]
    if context.is_range or not below:
        return False
    if len(row) > 2 and list(row) == ["", *map(str, range(len(row) - 1))]:
        return True
    if len(row) > 1 and list(row) == [str(j) for j in range(len(row))] and _are_decimals(below):
        return True
    years = [j for j in shape.numeric if _YEAR.fullmatch(cell_at(row, j))]
    are_years = len(years) >= max(2, len(cells) - 1) and not any(
        all(_YEAR.fullmatch(cell_at(other, j)) for other in below) for j in years
    )
    first = shape.filled[0]
    has_corner = (
        not cell_at(row, first)
        and first not in shape.numeric
        and all(cell_at(other, first) for other in below)
    )
    steps = {int(cell_at(row, b)) - int(cell_at(row, a)) for a, b in pairwise(years)}
    is_series = first not in shape.numeric and (
        steps == {1} or (len(years) > 2 and steps in ({5}, {10}))
    )
    if are_years and (has_corner or is_series):
        return True
    if are_years or (has_corner and len(cells) > 1) or shape.census(row).words:
        raise Ambiguous(
            f"The first row, {quoted(' '.join(row))}, could be names or data.",
            "header",
            [ImportChoice("yes", "It names the columns"), ImportChoice("no", "It is data")],
        )
    return False


def _are_decimals(rows: list[Row]) -> bool:
    """pandas writes every number of a column of floats with a point, so 0, 1, 2 are no data."""
    return len(rows) > 1 and len(rows[0]) > 2 and all("." in cell for row in rows for cell in row)
