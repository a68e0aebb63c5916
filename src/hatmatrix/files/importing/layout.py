"""From rows of cells to named columns, leaving out what surrounds the data and saying so."""

import re
from itertools import zip_longest

from hatmatrix import limits
from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.context import MARGIN, Reading, Row, filled_cells
from hatmatrix.files.importing.heading import Shape, find_top, is_rule
from hatmatrix.files.importing.names import default_names, distinct_names
from hatmatrix.files.importing.number_formats import is_figure, is_missing, normalise
from hatmatrix.files.importing.totals import count_summaries
from hatmatrix.progress import checkpoint

_NOTE = re.compile(
    r"(?i)(?:sources?|notes?|quelle|fuente)\b.*[: ]|[*†©#%]+ ?[^\W\d]{2}|# |\[\d+ rows"
)
_ROW_NAMES = ("", "rownames", "row.names", "Unnamed: 0", "...1")
_ELLIPSES = {"..", "...", "…", "⋮"}


def arrange(rows: list[Row], reading: Reading) -> tuple[list[str] | None, list[list[str]]]:
    """The names, or None if there is no header, and the columns."""
    rows = _upright(rows, reading)
    check_size(0, max((len(filled_cells(row)) for row in rows[:MARGIN]), default=0) - 1)
    shape = Shape(rows)
    top = find_top(rows, shape, reading)
    header = None if top.header is None else rows[top.header]
    if reading.is_range and header is None:
        body = rows
    else:
        above = [row for i, row in enumerate(rows[: top.data]) if i != top.header]
        _tell("Left out above the data", above, reading)
        body = _without_notes(rows[top.data :], shape, reading)
    if not reading.is_range:
        body = _without_gaps(body, header, reading)
    if count := count_summaries(body, shape.numeric, reading):
        _tell("Left out as totals", body[-count:], reading)
        body = body[:-count]
        while body and is_rule(body[-1]):
            body.pop()
    check_size(len(body), 0)
    headings, columns = _columns(header, body, reading)
    check_size(0, len(columns))
    names = default_names(len(columns)) if headings is None else distinct_names(headings)
    columns = normalise(names[: len(columns)], columns, reading)
    return (None if headings is None else names), columns


def _upright(rows: list[Row], reading: Reading) -> list[Row]:
    """A single row is a vector, and textbooks often print each variable along a row."""
    if len(rows) > 2 * limits.MODEL_COLUMNS or reading.options.header:
        return rows
    used = [row for row in rows if not is_rule(row)]
    if reading.delimiter == "|":
        used = [row[1:-1] if len(row) > 2 and not row[0] + row[-1] else row for row in used]
    if not used or len(set(map(len, used))) > 1 or len(used[0]) < 2:
        return rows
    if not all(is_figure(cell) or is_missing(cell) for row in used for cell in row[1:MARGIN]):
        return rows
    labels = {
        row[0].strip().lower() for row in used if not is_figure(row[0]) and not is_missing(row[0])
    }
    is_labelled = len(labels) == len(used) < len(filled_cells(used[0])) - 1
    if reading.is_range:
        turn = is_labelled and {"x", "y"} <= labels
    else:
        turn = is_labelled or (len(used) == 1 and not labels)
    return list(zip(*used, strict=True)) if turn else rows


def _tell(what: str, rows: list[Row], reading: Reading) -> None:
    lines = [quoted(" ".join(row)) for row in rows if not is_rule(row)]
    if lines:
        more = f" and {len(lines) - 2:,} more lines" if len(lines) > 3 else ""
        reading.notices.append(f"{what}: {', '.join(lines[: 2 if more else 3])}{more}.")


def _without_notes(body: list[Row], shape: Shape, reading: Reading) -> list[Row]:
    """A lone word in the last row of data is no note: it stays, to be pointed at."""
    end = len(body)
    while end and not filled_cells(body[end - 1]):
        end -= 1
    last = end
    for i in range(end - 1, max(0, end - MARGIN), -1) if shape.numeric else ():
        row, cells = body[i], filled_cells(body[i])
        if is_rule(row):
            continue
        figures, words = shape.census(row)
        if is_figure(cells[0]) or (figures and not words and not _NOTE.match(cells[0])):
            break
        is_sentence = " " in cells[0] and len(cells) < len(shape.filled)
        is_misfit = (
            reading.delimiter == " "
            and len(row) != len(shape.filled)
            and 2 * figures < len(row)
            and not any(map(is_figure, row[1:2]))
        )
        is_apart = is_rule(body[i - 1]) and not figures and not reading.is_range
        if _NOTE.match(" ".join(cells)) or (is_sentence and not figures) or is_misfit or is_apart:
            end = i
        elif figures:
            break
    _tell("Left out below the data", body[end:last], reading)
    return body if reading.is_range and end == last and len(shape.filled) < 2 else body[:end]


def _without_gaps(body: list[Row], header: Row | None, reading: Reading) -> list[Row]:
    """Without empty rows, rules, comments, subtotals, and the header at the top of each page."""
    odd = [i for i, row in enumerate(body) if not (row and row[0].lstrip("-")[:1].isdigit())]

    def is_aside(row: Row) -> bool:
        first = row[0].strip().lower()
        return first.startswith(("# ", "subtotal")) or (first == "#" and reading.delimiter == " ")

    def is_gap(row: Row) -> bool:
        if not is_rule(row):
            return row == header or is_aside(row)
        if (cells := set(filled_cells(row))) and cells <= _ELLIPSES:
            raise UserError("This printout is shortened with “...”, so some rows are missing.")
        return True

    gaps = {
        i for i, gap in zip(odd, reading.collect(is_gap(body[i]) for i in odd), strict=True) if gap
    }
    _tell("Left out", [body[i] for i in sorted(gaps) if body[i] != header], reading)
    return [row for i, row in enumerate(body) if i not in gaps] if gaps else body


def _columns(
    header: Row | None, body: list[Row], reading: Reading
) -> tuple[list[str] | None, list[list[str]]]:
    lengths = set(map(len, body))
    width = max(lengths, default=0)
    if width > limits.TABLE_COLUMNS + 3:
        width = max(
            len(row) - next((k for k, c in enumerate(reversed(row)) if c), len(row)) for row in body
        )
        check_size(0, width - 3)
    if len(lengths) > 1:
        body = [(*row, *[""] * (width - len(row))) if len(row) < width else row for row in body]
    columns = []
    for j in range(width):
        columns.append([row[j] for row in body])
        checkpoint()
    if header is None:
        if reading.is_range:
            return None, columns or [[""] * len(body)]
        _check_widths(body, lengths, columns, None)
        return None, [cells for cells in columns if any(map(str.strip, cells))]
    headings = [cell.strip() for cell in header]
    while len(columns) > len(headings) and not any(map(str.strip, columns[-1])):
        columns.pop()
    is_short = len(columns) == len(headings) + 1 and reading.bare_row_names
    if is_short and min(lengths) > len(headings) and _are_row_names(columns[0]):
        headings.insert(0, "")
    _check_widths(body, lengths, columns, len(headings))
    blank = [""] * len(body)
    pairs = [(name or "", cells or blank) for name, cells in zip_longest(headings, columns)]
    pairs = [(name, cells) for name, cells in pairs if name or _is_worth_keeping(cells, reading)]
    if len(pairs) > 1 and pairs[0][0] in _ROW_NAMES and _are_row_names(pairs[0][1]):
        reading.notices.append("Left out the first column, which holds row names.")
        del pairs[0]
    return [name for name, _ in pairs], [cells for _, cells in pairs]


def _check_widths(
    body: list[Row], lengths: set[int], columns: list[list[str]], named: int | None
) -> None:
    """An extra cell may be half of a number, and then the cells after it are in the wrong place."""
    width = min(lengths, default=0) if named is None else named
    if named is None and len(lengths) > 1:
        width = sorted(len(filled_cells(row)) for row in body)[len(body) // 2]
        width = max(width, min(lengths))
    if any(any(map(str.strip, cells)) for cells in columns[width:]):
        i = next(i for i, row in enumerate(body) if filled_cells(row[width:]))
        others = "the other rows have" if named is None else "the header has"
        raise UserError(
            f"Row {i + 1}, {quoted(' '.join(body[i]))}, has more cells than the {width} that "
            f"{others}. A cell with a comma in it needs quotes around it."
        )


def _is_worth_keeping(cells: list[str], reading: Reading) -> bool:
    """A column with no heading and a few entries is a remark in the margin."""
    filled = filled_cells(cells)
    if 2 * len(filled) > len(cells):
        return True
    _tell("Left out beside the data", [[cell] for cell in filled], reading)
    return False


def _are_row_names(cells: list[str]) -> bool:
    names = set(filled_cells(cells))
    numbers = (name for name in map(str.strip, cells[:MARGIN]) if is_figure(name))
    return len(names) == len(cells) > 0 and all(name.isdigit() for name in numbers)
