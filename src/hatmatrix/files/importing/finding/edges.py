"""Where the data ends, which rows within it are gaps, and which columns are its own."""

from collections.abc import Sequence
from itertools import takewhile

from hatmatrix import limits
from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.finding.heading import TableShape, is_comment, is_rule
from hatmatrix.files.importing.finding.statistics import are_results, naming
from hatmatrix.files.importing.number_formats import is_value
from hatmatrix.files.importing.rows import Rows, columns_of, row_lengths, rows_at, without_numbers
from hatmatrix.files.importing.source import (
    MARGIN,
    Row,
    Source,
    collect,
    filled_cells,
    picked,
)
from hatmatrix.lazy import regex

_NOTE = regex(r"(?i)(?:sources?|notes?|quelle|fuente)\b.*[: ]|[*†©#%]+ ?[^\W\d]{2}|# |\[\d+ rows")
_ERROR = regex(r"#[A-Z/0]+[!?]?|\*+")
"""A spreadsheet's error or a mark for a missing value, which is no mark of a footnote."""

_ROW_NAMES = regex(r"|_|row[._]?names?|Unnamed: \d(?:\.\d)?|\.\.\.1|__index_level_\d__")
_THOUSANDS = regex(r"\d{3}(?:\.\d+)?")
_ELLIPSES = {"..", "...", "…", "⋮", "⋯"}


def end_of_data(rows: Rows, start: int, shape: TableShape, context: ImportContext) -> int:
    """Where the notes begin. A lone word in the last row is none: it stays, to be pointed at."""
    end = len(rows)
    while end > start and not "".join(rows[end - 1]).strip():
        end -= 1
    last = end
    for i in range(end - 1, max(start, end - MARGIN), -1) if shape.numeric else ():
        if is_rule(rows[i]):
            continue
        cells, (values, words) = filled_cells(rows[i]), shape.census(rows[i])
        is_marked = _NOTE.match(cells[0]) and not _ERROR.fullmatch(cells[0])
        if is_value(cells[0]) or (values and not words and not is_marked):
            break
        if _is_note(rows, i, shape, context):
            end = i
        elif values:
            break
    gaps = (i for i in range(end - 1, max(start, end - MARGIN), -1) if is_rule(rows[i - 1]))
    block = next((i for i in gaps if not is_rule(rows[i])), end)
    if (
        _are_remarks(rows[block:end], shape)
        and not context.is_range
        and context.options.totals != "no"
    ):
        end, context.has_summaries = block, True
    context.tell_left_out("below the data", rows[end:last])
    return len(rows) if context.is_range and end == last and len(shape.filled) < 2 else end


def _is_note(rows: Rows, i: int, shape: TableShape, context: ImportContext) -> bool:
    row, cells = rows[i], filled_cells(rows[i])
    values = shape.census(row).values
    is_sentence = " " in cells[0] and len(cells) < len(shape.filled) and not values
    is_misfit = (
        context.source.delimiter == " "
        and len(row) != len(shape.filled)
        and 2 * values < len(row)
        and not any(map(is_value, row[1:2]))
    )
    is_apart = is_rule(rows[i - 1]) and not values and not context.is_range
    is_marked = bool(_NOTE.match(" ".join(cells))) and not _ERROR.fullmatch(cells[0])
    return is_marked or is_sentence or is_misfit or is_apart


def _are_remarks(block: Rows, shape: TableShape) -> bool:
    """Rows set apart below the data, such as “Slope, 1.67”, none of which is an observation."""
    used = [row for row in block if not is_rule(row)]
    if not used or any(map(shape.is_complete, used)):
        return False
    labels = [filled_cells(row)[0] for row in used]
    has_words = all(shape.census(row).words for row in used) and not any(map(is_value, labels))
    return are_results(labels) or (has_words and len(used) > 1)


def gap_rows(
    rows: Rows, body: Sequence[int], header: Row | None, context: ImportContext
) -> set[int]:
    """Empty rows, rules, comments, and the header and titles at the top of each page."""
    # No cell of a gap starts with a number, unless one of the header does.
    is_numbered = any(cell.strip().lstrip("-")[:1].isdigit() for cell in header or ())
    columns = [0] if is_numbered else range(len(header or ()) or 1)
    odd = [body[k] for k in without_numbers(rows_at(rows, body), columns)]
    odd = [i for i in odd if not (rows[i] and rows[i][0].lstrip("-")[:1].isdigit())]
    gaps = set(picked(odd, lambda i: is_rule(rows[i]) or is_comment(rows[i])))
    if context.is_range or not header:
        return gaps
    first, names = header[0], filled_cells(header)
    for i in picked(
        odd, lambda i: rows[i] and rows[i][0] == first and filled_cells(rows[i]) == names
    ):
        gaps.add(i)
        while i - 1 in body and len(filled_cells(rows[i - 1])) < min(2, len(names)):
            gaps.add(i := i - 1)
    return gaps


def check_not_shortened(gaps: Rows, header: Row | None, context: ImportContext) -> None:
    """In a CSV file, two dots are the World Bank's mark for a missing value."""
    marks = _ELLIPSES - {".."} if context.source.delimiter != " " else _ELLIPSES
    if any(any(row) and marks >= set(filled_cells(row)) > set() for row in gaps):
        raise UserError("This printout is shortened with “...”, so some rows are missing.")
    if marks.intersection(filled_cells(header or ())):
        raise UserError("This printout is shortened with “...”, so some columns are missing.")


def data_columns(
    header: Row | None, body: Rows, context: ImportContext
) -> tuple[list[str] | None, list[Sequence[str]], list[int]]:
    """The headings, the cells and the places of the columns that hold data."""
    lengths = row_lengths(body)
    columns = _transposed(body, lengths)
    if header is None:
        if context.is_range:
            return None, columns or [[""] * len(body)], list(range(len(columns)))
        _check_widths(body, lengths, columns, None)
        places = [j for j, cells in enumerate(columns) if any(map(str.strip, cells))]
        return None, [columns[j] for j in places], places
    headings = [cell.strip() for cell in header]
    while len(columns) > len(headings) and not any(map(str.strip, columns[-1])):
        columns.pop()
    if context.source.delimiter is None:
        headings += [""] * (len(columns) - len(headings))
    elif min(lengths, default=0) > len(headings) == len(columns) - 1 and _lacks_corner(
        columns, context.source
    ):
        headings.insert(0, "")
    _check_widths(body, lengths, columns, len(headings))
    columns += [[""] * len(body) for _ in headings[len(columns) :]]
    places = [j for j, name in enumerate(headings) if _is_worth_keeping(name, columns[j], context)]
    for j in list(takewhile(lambda j: _ROW_NAMES.fullmatch(headings[j]), places[:-1])):
        # After a column of groups, only counting is taken for row names.
        is_first = j == places[0]
        may_name = is_first or (len(places) > 3 and all(map(str.isdigit, columns[j][:MARGIN])))
        if may_name and _are_row_names(headings[j], columns[j], len(places)):
            places.remove(j)
            which, first = "the first" if is_first else "a", ", ".join(filled_cells(columns[j][:4]))
            context.notices.append(
                f"Left out {which} column, which holds row names: {quoted(first)}."
            )
    return [headings[j] for j in places], [columns[j] for j in places], places


def _transposed(body: Rows, lengths: set[int]) -> list[Sequence[str]]:
    width = max(lengths, default=0)
    if width > limits.TABLE_COLUMNS + 3:
        width = max(
            len(row) - next((k for k, c in enumerate(reversed(row)) if c), len(row)) for row in body
        )
        check_size(0, width - 3)
    return columns_of(body, width)


def _check_widths(
    body: Rows, lengths: set[int], columns: list[Sequence[str]], named: int | None
) -> None:
    """An extra cell may be half of a number, and then the cells after it are in the wrong place."""
    width = min(lengths, default=0) if named is None else named
    if named is None and len(lengths) > 1:
        width = sorted(collect(len(filled_cells(row)) for row in body))[len(body) // 2]
        width = max(width, min(lengths))
    if any(any(map(str.strip, cells)) for cells in columns[width:]):
        i = next(i for i, row in enumerate(body) if filled_cells(row[width:]))
        others = "the other rows have" if named is None else "the header has"
        raise UserError(
            f"Row {i + 1}, {quoted(' '.join(body[i]))}, has more cells than the {width} that "
            f"{others}. A cell with a comma in it needs quotes around it."
        )


def _is_worth_keeping(heading: str, cells: Sequence[str], context: ImportContext) -> bool:
    """A few entries with no heading are remarks, and one under “slope” is a result."""
    is_alone = len(cells) > 3 and cells[0] and not (cells[1] or any(cells[2:]))
    if heading and not (is_alone and naming(heading)):
        return True
    filled = filled_cells(cells)
    if 2 * len(filled) > len(cells):
        return True
    context.tell_left_out("beside the data", [[heading, cell] for cell in filled])
    return False


def _lacks_corner(columns: list[Sequence[str]], source: Source) -> bool:
    """Whether a header that is one cell short leaves out R's row names.

    Between commas, the extra cell may as well be half of 1,200.
    """
    names = [cell.strip() for cell in columns[0]]
    if len(set(names) - {""}) < len(names):
        return False
    if source.delimiter != "," or source.starts_quoted:
        return True
    return not any(all(map(_THOUSANDS.fullmatch, cells)) for cells in columns[2:])


def _are_row_names(heading: str, cells: Sequence[str], width: int) -> bool:
    """Labels that keep coming again are groups. Beside one other column, decimals are an x."""
    if not _ROW_NAMES.fullmatch(heading) or not cells:
        return False
    names = set(filled_cells(cells))
    values = [name for name in map(str.strip, cells[:MARGIN]) if is_value(name)]
    if width == 2 and not heading and not all(map(str.isdigit, values)):
        return False
    return bool(heading) or 2 * len(values) > len(cells[:MARGIN]) or 2 * len(names) > len(cells)
