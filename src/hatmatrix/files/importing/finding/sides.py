"""Notes, results and other tables that stand beside the table."""

from collections.abc import Sequence
from itertools import compress, count, groupby
from typing import NamedTuple

from hatmatrix import limits
from hatmatrix.files.importing.context import ImportContext, Selection
from hatmatrix.files.importing.finding.heading import is_comment
from hatmatrix.files.importing.finding.statistics import are_results
from hatmatrix.files.importing.number_formats import are_plain, is_measurement, is_value
from hatmatrix.files.importing.options import Ambiguous, ImportChoice
from hatmatrix.files.importing.rows import Rows, width_of
from hatmatrix.files.importing.source import MARGIN, CellRange, Row, Source, cell_at, filled_cells
from hatmatrix.progress import checkpoint

_MOSTLY = 0.8


class _Block(NamedTuple):
    """Neighbouring columns, as the first rows show them."""

    columns: range
    valued: list[int]
    """The rows that have a value in these columns."""

    used: list[int]
    """The rows that have anything in them."""

    size: int
    holds_results: bool


def choose_columns(rows: Rows, area: CellRange, context: ImportContext) -> range:
    """The columns of the main table. `area` is where `rows` lie."""
    head = [() if is_comment(row) else row for row in rows[: 2 * MARGIN]]
    width = width_of(rows)
    if context.source.delimiter == " " or len(head) < 3:
        return range(width)
    used = {j for row in head for j in compress(count(), row) if row[j].strip()}
    spans = [list(span) for is_used, span in groupby(range(width), used.__contains__) if is_used]
    if not 0 < len(spans) <= limits.TABLE_COLUMNS:
        return range(width)
    blocks = [_block(head, range(span[0], span[-1] + 1)) for span in spans]
    main = max(blocks, key=lambda block: (not block.holds_results, block.size))
    if not main.valued:
        return range(width)
    top = _header_row(head, main)
    parts = [block for block in blocks if block is main or _belongs(head, block, main, top)]
    tables = [block for block in blocks if block is main or _is_rival(head, block, main, parts)]
    if len(tables) > 1:
        raise _which(tables, rows, area, context)
    start = 0 if parts[0] is blocks[0] else parts[0].columns.start
    # Further down, a line of text may have more cells, which must not pass unseen.
    spare = width if context.source.delimiter else 1
    stop = min(width, parts[-1].columns.stop + (spare if parts[-1] is blocks[-1] else 0))
    return range(start, _without_margin(head, top, main, range(start, stop)))


def check_not_repeated(headings: list[str], selection: Selection, source: Source) -> None:
    """Under x, y, x, y are several tables with no gap between them. Raises Ambiguous."""
    size, places, bounds = len(set(headings)), selection.columns, selection.bounds
    is_repeated = 1 < size < len(headings) and headings == headings[:size] * (len(headings) // size)
    if bounds and is_repeated and all(headings):
        starts = range(0, len(places), size)
        spans = (range(places[k], places[k + size - 1] + 1) for k in starts)
        raise _side_by_side([CellRange(bounds.rows, span) for span in spans], bounds, source)


def _block(head: list[Row], columns: range) -> _Block:
    checkpoint()
    cut = [filled_cells(row[columns.start : columns.stop]) for row in head]
    counts = [len(cells) if are_plain(cells) else sum(map(_has_value, cells)) for cells in cut]
    valued = [i for i, found in enumerate(counts) if found]
    used = [i for i, cells in enumerate(cut) if cells]
    return _Block(columns, valued, used, sum(counts), are_results([cut[i][0] for i in valued]))


def _has_value(cell: str) -> bool:
    return is_value(cell) or is_measurement(cell)


def _header_row(head: list[Row], main: _Block) -> int | None:
    """The last row of several words that comes before most of the values."""
    middle = main.valued[len(main.valued) // 2]
    wordy = [i for i in main.used if i < middle and i not in main.valued]
    return max(reversed(wordy), key=lambda i: len(_cells(head[i], main)), default=None)


def _cells(row: Row, block: _Block) -> list[str]:
    return filled_cells(row[block.columns.start : block.columns.stop])


def _belongs(head: list[Row], block: _Block, main: _Block, top: int | None) -> bool:
    """Whether the empty column between the two is only there for looks."""
    if block.holds_results:
        return False
    shared = len(set(block.used) & set(main.valued))
    is_full = shared >= _MOSTLY * len(main.valued) or (
        2 * shared > len(main.valued) and block.used[-1] >= main.valued[-1]
    )
    if top is None:
        return is_full
    names = _cells(head[top], block)
    is_named = len(names) == len(block.columns) and top not in block.valued
    return (is_full and top in block.used) or (is_named and not block.valued)


def _is_rival(head: list[Row], block: _Block, main: _Block, parts: list[_Block]) -> bool:
    """A second table has the same names, or is nearly as large."""
    if len(block.columns) < 2 or len(main.columns) < 2 or block.holds_results or not block.valued:
        return False
    own, other = _header_row(head, block), _header_row(head, main)
    if own is not None and other is not None:
        if _cells(head[own], block) == _cells(head[other], main):
            return True
        return block not in parts and 2 * block.size > main.size and len(block.valued) > 2
    return False


def _without_margin(head: list[Row], top: int | None, main: _Block, columns: range) -> int:
    """Where the table ends, if notes with no heading follow it directly."""
    if top is None or len(head[top]) < columns.stop:
        return columns.stop
    named = [j for j in columns if cell_at(head[top], j)]
    if len(named) < 2 or named[-1] + 1 == columns.stop:
        return columns.stop
    margin = _block(head, range(named[-1] + 1, columns.stop))
    is_short = len(margin.used) < _MOSTLY * len(main.valued)
    is_note = margin.used and (margin.holds_results or is_short)
    return margin.columns.start if is_note else columns.stop


def _which(tables: list[_Block], rows: Rows, area: CellRange, context: ImportContext) -> Ambiguous:
    corner, parts = (area.rows.start, area.columns.start), []
    for block in tables:
        last = next(i for i in reversed(range(len(rows))) if _cells(rows[i], block))
        parts.append(CellRange(range(block.used[0], last + 1), block.columns).moved(*corner))
    whole = CellRange(range(len(rows)), range(tables[0].columns.start, tables[-1].columns.stop))
    return _side_by_side(parts, whole.moved(*corner), context.source)


def _side_by_side(tables: Sequence[CellRange], whole: CellRange, source: Source) -> Ambiguous:
    names = map(source.name_of, tables[:20])
    choices = [ImportChoice(name, f"Table {k}, in {name}") for k, name in enumerate(names, 1)]
    choices.append(ImportChoice(source.name_of(whole), "All, as one"))
    return Ambiguous(f"There are {len(tables)} tables, side by side.", "range", choices)
