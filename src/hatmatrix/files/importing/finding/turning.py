"""Textbooks often print each variable along a row. Such a table is turned upright."""

from itertools import chain, pairwise, takewhile

from hatmatrix import limits
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.finding.heading import is_rule
from hatmatrix.files.importing.number_formats import is_measurement, is_value
from hatmatrix.files.importing.options import Ambiguous, ImportChoice
from hatmatrix.files.importing.rows import Rows
from hatmatrix.files.importing.source import MARGIN, Row, cell_at, check_extent, filled_cells
from hatmatrix.syntax.cells import is_missing

MOST_ROWS = 2 * limits.MODEL_COLUMNS


def upright(rows: Rows, context: ImportContext) -> list[Row] | None:
    """The rows turned, or None if the variables are in columns already."""
    stated = context.options.variables
    if stated == "columns" or (not stated and (len(rows) > MOST_ROWS or context.options.header)):
        return None
    start = count_titles(rows)
    used = [row for row in rows[start:] if not is_rule(row)]
    if context.source.delimiter == "|":
        used = [row[1:-1] if len(row) > 2 and not row[0] + row[-1] else row for row in used]
    if context.source.delimiter == " ":
        used = list(map(with_one_label, used))
    variables = _unwrapped(used)
    if not used or (start and len(used) == 1 and not stated):
        return None
    if not (stated or _run_across(used, variables, context)):
        return None
    context.tell_left_out("above the data", rows[:start])
    width = max(map(len, variables))
    check_extent(width, len(variables))
    return [[cell_at(row, j) for row in variables] for j in range(width)]


def count_titles(rows: Rows) -> int:
    """A title is much shorter than the rows below it, or has an empty row after it."""
    widths = [len(filled_cells(row)) for row in rows[:MARGIN]]
    widest, start = max(widths, default=0), 0
    for i, (width, below) in enumerate(pairwise(widths)):
        is_apart = not below and sum(map(is_value, rows[i])) < 2 and abs(widest - width) > 1
        if width and not is_apart and not (width <= 2 and widest > 3):
            break
        start = i + 1
    return start


def with_one_label(row: Row) -> Row:
    """Between spaces, a label such as Hours studied has come apart into its words."""
    words = list(takewhile(lambda cell: not is_value(cell) and not is_missing(cell), row))
    return [" ".join(words), *row[len(words) :]] if len(words) > 1 else row


def look_like_variables(rows: list[Row]) -> bool:
    """Whether each row is a label and more values than there are labels."""
    variables = _unwrapped(rows)
    return (
        len(set(map(len, variables))) == 1
        and all(row and _is_label(row[0]) and _are_values(row[1:MARGIN]) for row in rows)
        and len({row[0] for row in variables}) == len(variables) < len(filled_cells(rows[0])) - 1
    )


def _run_across(rows: list[Row], variables: list[Row], context: ImportContext) -> bool:
    if len(rows) == 1 and len(rows[0]) > 1 and _are_values(rows[0][:MARGIN]):
        return not context.is_range
    if not look_like_variables(rows):
        return False
    if {"x", "y"} <= {row[0].strip().lower() for row in rows}:
        return True
    if len(variables) < len(rows) and not context.is_range:
        raise Ambiguous(
            "The labels at the left come again, so they could name variables or groups.",
            "variables",
            [
                ImportChoice("rows", "Each label names a variable"),
                ImportChoice("columns", "They are groups"),
            ],
        )
    return not context.is_range


def _unwrapped(rows: list[Row]) -> list[Row]:
    """A long table goes on below, with the same labels in the same order."""
    labels = [cell_at(row, 0) for row in rows]
    size = len(set(labels))
    if size < 2 or labels != labels[:size] * (len(rows) // size) or not all(map(_is_label, labels)):
        return rows
    return [
        [labels[k], *chain.from_iterable(row[1:] for row in rows[k::size])] for k in range(size)
    ]


def _is_label(cell: str) -> bool:
    return not is_value(cell) and not is_missing(cell) and not is_measurement(cell)


def _are_values(cells: Row) -> bool:
    return all(is_value(cell) or is_missing(cell) for cell in cells)
