"""Rows that sum up the rows above them, and so are not observations."""

import math
import re
from collections.abc import Sequence

from hatmatrix.errors import quoted
from hatmatrix.files.importing.context import Reading, Row
from hatmatrix.files.importing.number_formats import is_figure, is_missing, size_of
from hatmatrix.files.importing.options import Ambiguous, Choice

_TOTAL = re.compile(
    r"(?:(?:grand|column|overall) |sub-?)?"
    r"(?:tota(?:l[es]?|ux|al)|sums?|summe|somme|suma|soma|gesamt|insgesamt|итого|合计|合計|[σ∑])"
    r"(?: ?[:=(].*| \w+)?\.?"
)
_STATISTIC = re.compile(
    r"(?:mean|average|avg|mittelwert|moyenne|media|median|sd|st(?:d|andard)?\.? ?dev(?:iation)?|std"
    r"|var(?:iance)?|min(?:imum)?|max(?:imum)?|count|all)\.?:?"
)


def is_total_label(cell: str) -> bool:
    return _TOTAL.fullmatch(cell.strip().lower()) is not None


def count_summaries(rows: list[Row], numeric: Sequence[int], reading: Reading) -> int:
    """How many of the last rows are totals, means and the like. Raises Ambiguous."""
    if reading.options.totals == "no" or len(rows) < 2:
        return 0
    count = 0
    while count < min(len(rows) - 1, 8) and _is_summary_label(_label(rows[-1 - count])[1]):
        count += 1
    # The last observation may be rated “average”, or be a cereal named Total.
    for size in range(count, 0, -1):
        if _sums_up(rows[-size], rows[:-size], numeric):
            return size
    last, above = rows[-1], rows[:-1]
    if reading.options.totals == "yes":
        return max(count, 1)
    if count:
        column, label = _label(last)
        doubtful = is_total_label(label) and not any(_cell(r, column) == label for r in above)
    elif reading.is_range or len(above) < 3:
        return 0
    else:
        filled = [j for j in numeric if is_figure(_cell(last, j))]
        if not _stands_out(last, above, filled):
            return 0
        if not all(_matches(last, above, j, means=False) for j in filled):
            return 0
        if not _cell(last, 0).strip() and all(_cell(row, 0).strip() for row in above):
            if len(filled) > 1 or 0 not in numeric:
                return 1
            doubtful = len(above) > 3
        else:
            is_bare = len(filled) == sum(map(bool, last)) > 1
            doubtful = is_bare and len(above) > 3 and not _proportional(rows, filled)
    if doubtful:
        raise Ambiguous(
            f"The last row, {quoted(' '.join(last))}, could be totals or an observation.",
            "totals",
            [Choice("yes", "It is totals: leave it out"), Choice("no", "It is an observation")],
        )
    return 0


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _label(row: Row) -> tuple[int, str]:
    words = (
        (j, cell) for j, cell in enumerate(row) if not is_missing(cell) and not is_figure(cell)
    )
    return next(words, (0, ""))


def _is_summary_label(label: str) -> bool:
    return is_total_label(label) or _STATISTIC.fullmatch(label.strip().lower()) is not None


def _sums_up(row: Row, above: list[Row], numeric: Sequence[int]) -> bool:
    column, label = _label(row)
    if column in numeric or not any(map(is_figure, row)):
        return True
    if any(_cell(other, column) == label for other in above):
        return False
    filled = [j for j in numeric if is_figure(_cell(row, j))]
    if is_total_label(label):
        return any(_matches(row, above, j, means=False) for j in filled)
    return bool(filled) and all(_matches(row, above, j, means=True) for j in filled)


def _stands_out(row: Row, above: list[Row], columns: Sequence[int]) -> bool:
    """A quick test that spares a long table the summing: a total dwarfs the rows near it."""
    if len(above) < 1000:
        return bool(columns)
    return any(
        abs(size_of(row[j])[0])
        > sum(abs(size_of(_cell(other, j) or "0")[0]) for other in above[-20:])
        for j in columns
    )


def _matches(row: Row, above: list[Row], column: int, means: bool) -> bool:
    """Whether a cell is the sum or the mean of its column, up to the rounding of its last digit."""
    decimals = re.search(r"[.,]([0-9]+)[^.,]*$", row[column])
    slack = 10.0 ** -len(decimals[1]) if decimals else 0.0
    cells = [_cell(other, column) for other in above]
    for style, stated in enumerate(size_of(row[column])):
        values = [v for cell in cells if not math.isnan(v := size_of(cell)[style])]
        total = sum(values)
        wanted = [total, total / len(values)] if means and values else [total]
        if stated and any(math.isclose(stated, value, abs_tol=slack) for value in wanted):
            return True
    return False


def _proportional(rows: list[Row], columns: Sequence[int]) -> bool:
    """If y is a multiple of x, then x = 1, 2, 3, 4, 10 makes every column look summed."""
    sizes = [[size_of(_cell(row, j))[0] for j in columns] for row in rows]
    return all(
        math.isclose(value * sizes[-1][0], row[0] * total)
        for row in sizes
        for value, total in zip(row, sizes[-1], strict=True)
    )
