"""The table among a source's rows, without what surrounds it. All that is left out is told."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress, count

from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError
from hatmatrix.files.importing.context import ImportContext, Selection
from hatmatrix.files.importing.finding.edges import (
    check_not_shortened,
    data_columns,
    end_of_data,
    gap_rows,
)
from hatmatrix.files.importing.finding.heading import TableShape, find_top, is_rule
from hatmatrix.files.importing.finding.missing_codes import blank_declared_codes
from hatmatrix.files.importing.finding.sections import choose_section
from hatmatrix.files.importing.finding.sides import check_not_repeated, choose_columns
from hatmatrix.files.importing.finding.summaries import summary_rows
from hatmatrix.files.importing.finding.turning import upright
from hatmatrix.files.importing.number_formats import is_value
from hatmatrix.files.importing.options import Ambiguous, ImportChoice
from hatmatrix.files.importing.rows import Rows, columns_of, rows_at, width_of
from hatmatrix.files.importing.source import (
    MARGIN,
    CellRange,
    Source,
    cell_at,
    cell_name,
    collect,
    filled_cells,
)
from hatmatrix.notation import counted
from hatmatrix.progress import checkpoint, paced


@dataclass(eq=False, repr=False)
class FoundTable:
    """Columns of cells, still as the source wrote them."""

    headings: list[str] | None
    columns: list[Sequence[str]]
    places: Sequence[int] = ()
    """Each column's place in the source. Empty if the table was turned."""

    switched_off: list[int] = field(default_factory=list)


def find_table(context: ImportContext) -> FoundTable:
    """Also sets `context.selection`. Raises Ambiguous."""
    source, stated = context.source, context.options.range
    if source.merged:
        _fill_merged_down(source)
    area = CellRange(range(len(source.rows)), range(width_of(source.rows)))
    rows = source.rows
    if stated:
        rows, area = _cut(rows, area, source.range_named(stated))
    elif not source.is_one_table and not _keeps_its_shape(rows, context):
        rows, area = _main_area(rows, area, context)
    if source.is_one_table and rows:
        has_header = area.rows.start == 0
        header = source.rows[0][area.columns.start : area.columns.stop]
        body = rows[has_header:]
        context.selection = Selection(0, area.rows[has_header:], area.columns)
        return FoundTable(list(header), columns_of(body, len(header)), area.columns)
    if turned := upright(rows, context):
        context.selection = Selection(None, area.rows, area.columns)
        context.is_turned = True
        if len(turned[0]) > 1:
            context.notices.append("Each row was read as a variable.")
        return _table_in(turned, context)[0]
    table, found = _table_in(rows, context)
    checkpoint()
    top, left = area.rows.start, area.columns.start
    context.selection = selection = Selection(
        None if found.header is None else top + found.header,
        _moved(found.rows, top),
        [left + j for j in found.columns],
    )
    table.places = selection.columns
    _check_calculated(source, selection)
    if table.headings and not stated and not context.is_range:
        check_not_repeated(table.headings, selection, source)
    _drop_bands(selection, table, context)
    _fill_merged_across(source, selection, table)
    if bounds := selection.bounds:
        notes = [*source.rows[: bounds.rows.start], *source.rows[bounds.rows.stop :][:MARGIN]]
        blank_declared_codes(table.columns, notes, context)
    table.switched_off = _skipped_rows(selection, context)
    return table


def _moved(places: Sequence[int], by: int) -> Sequence[int]:
    if isinstance(places, range):
        return range(places.start + by, places.stop + by)
    return [by + i for i in places]


def _keeps_its_shape(rows: Rows, context: ImportContext) -> bool:
    """So do cells from a grid, unless a header or a title shows them to be a whole table."""
    if not context.is_range:
        return False
    first = next(filter(filled_cells, rows), ())
    return any(map(is_value, first)) or not any(any(map(is_value, row)) for row in rows[:MARGIN])


def _main_area(rows: Rows, area: CellRange, context: ImportContext) -> tuple[Rows, CellRange]:
    """Without what stands beside the table, and without other tables above or below it."""
    start = next((i for i in range(context.source.comments, len(rows)) if any(rows[i])), 0)
    above = rows[:start]
    end = len(rows)
    while end > start and not any(rows[end - 1]) and not context.is_range:
        end -= 1
    rows, area = _cut(rows, area, CellRange(range(start, end), area.columns))
    rows, area = _without_sides(rows, area, context)
    section = choose_section(rows, area, context)
    context.tell_left_out("above the data", [*above, *rows[: section.start]])
    context.tell_left_out("below the data", rows[section.stop :])
    if len(section) == len(rows):
        return rows, area
    rows, area = _cut(rows, area, CellRange(section, range(len(area.columns))))
    return _without_sides(rows, area, context)


def _without_sides(rows: Rows, area: CellRange, context: ImportContext) -> tuple[Rows, CellRange]:
    columns = choose_columns(rows, area, context)
    if len(columns) == width_of(rows):
        return rows, area
    beside = collect((*row[: columns.start], *row[columns.stop :]) for row in rows)
    context.tell_left_out("beside the data", beside)
    return _cut(rows, area, CellRange(range(len(rows)), columns))


def _cut(rows: Rows, area: CellRange, part: CellRange) -> tuple[Rows, CellRange]:
    """A part of the rows, and where that lies in the source."""
    down, across = (slice(span.start, span.stop) for span in part)
    smaller = CellRange(area.rows[down], area.columns[across])
    if smaller.columns == area.columns:
        return rows[down], smaller
    return collect(row[across] for row in rows[down]), smaller


def _table_in(rows: Rows, context: ImportContext) -> tuple[FoundTable, Selection]:
    check_size(0, max((len(filled_cells(row)) for row in rows[:MARGIN]), default=0) - 1)
    shape = TableShape(rows)
    top = find_top(rows, shape, context)
    header = None if top.header is None else rows[top.header]
    context.has_header = header is not None
    kept: Sequence[int] = range(len(rows))
    if header is not None or not context.is_range:
        above = [row for i, row in enumerate(rows[: top.data]) if i != top.header]
        context.tell_left_out("above the data", above)
        kept = range(top.data, end_of_data(rows, top.data, shape, context))
    gaps = gap_rows(rows, kept, header, context)
    check_not_shortened([rows[i] for i in gaps], header, context)
    solid = [i for i in kept if i not in gaps] if gaps else kept
    after_gap = {bisect_left(solid, i) for i in gaps if is_rule(rows[i])} - {0, len(solid)}
    body = rows_at(rows, solid)
    summaries = {solid[k] for k in summary_rows(body, shape, after_gap, context)}
    context.tell_left_out("as totals", [rows[i] for i in sorted(summaries)])
    if not context.is_range:
        context.tell_left_out(
            "among the data", [rows[i] for i in sorted(gaps) if rows[i] != header]
        )
        kept = solid
    if summaries:
        context.has_summaries = True
        kept = [i for i in kept if i not in summaries]
        while kept and kept[-1] in gaps:
            kept.pop()
    check_size(len(kept), 0)
    headings, columns, places = data_columns(header, rows_at(rows, kept), context)
    check_size(0, len(columns))
    return FoundTable(headings, columns), Selection(top.header, kept, places)


def _fill_merged_down(source: Source) -> None:
    """Except in rows that have nothing of their own, where the merging is only for height."""
    height, width = len(source.rows), width_of(source.rows)
    spans = (len(down[:height]) * len(across[:width]) for down, across in source.merged)
    if sum(spans) > 2 * height * width + len(source.merged):
        raise UserError("Its merged cells overlap, so it is damaged.")
    filled: dict[int, list[str]] = {}
    for down, across in paced(source.merged):
        text = cell_at(source.rows[down.start], across.start) if _is_in(down, source) else ""
        below = down[1 : len(source.rows) - down.start] if text and across else ()
        for i in below:
            if any(source.rows[i]):
                row = filled.setdefault(i, list(source.rows[i]))
                row += [""] * (across.start + 1 - len(row))
                row[across.start] = text
    source.rows = [filled.get(i, row) for i, row in enumerate(source.rows)]


def _is_in(rows: range, source: Source) -> bool:
    return bool(rows) and rows.start < len(source.rows)


def _drop_bands(selection: Selection, table: FoundTable, context: ImportContext) -> None:
    """One cell that is merged across the whole table is a subheading, such as Day 2 or 2024."""
    source, places = context.source, selection.columns
    if len(places) < 2 or not source.merged:
        return
    spanning = (
        rows for rows, across in source.merged if places[0] in across and places[-1] in across
    )
    if bands := {down.start for down in spanning}.intersection(selection.rows):
        context.tell_left_out("among the data", [source.rows[i] for i in sorted(bands)])
        is_kept = [i not in bands for i in selection.rows]
        selection.rows = list(compress(selection.rows, is_kept))
        table.columns = [list(compress(cells, is_kept)) for cells in table.columns]


def _fill_merged_across(source: Source, selection: Selection, table: FoundTable) -> None:
    """This waits until the table is known, or a merged title would look like a header."""
    wide = [cells for cells in source.merged if len(cells.columns) > 1]
    if not wide:
        return
    positions = {i: k for k, i in enumerate(selection.rows)}
    every = list(map(list, table.columns))
    for down, across in paced(wide):
        columns = [c for j, c in zip(selection.columns, every, strict=True) if j in across]
        for i in down[: max(0, len(source.rows) - down.start)]:
            for cells in columns if i in positions else ():
                cells[positions[i]] = cell_at(source.rows[i], across.start)
    table.columns = list(every)


def _check_calculated(source: Source, selection: Selection) -> None:
    """A row of nothing but such formulas counts too, up to just below the data."""
    bounds = selection.bounds
    if not source.uncalculated or bounds is None:
        return
    rows = set(selection.rows)
    for i, j in source.uncalculated:
        is_empty_row = not (0 <= i < len(source.rows) and any(source.rows[i]))
        is_within = bounds.rows.start <= i <= bounds.rows.stop and is_empty_row
        if (i in rows or is_within) and j in bounds.columns:
            raise UserError(
                f"Cell {cell_name(i + source.origin[0], j + source.origin[1])} has a formula, but "
                "the file does not store its value. Open the file in a spreadsheet, and save it."
            )


def _skipped_rows(selection: Selection, context: ImportContext) -> list[int]:
    if not context.source.hidden_rows:
        return []
    hidden = list(compress(count(), map(context.source.hidden_rows.__contains__, selection.rows)))
    if not hidden:
        return []
    rows = counted(len(hidden), "row")
    if context.options.hidden_rows is None:
        raise Ambiguous(
            f"The sheet has {rows} hidden or filtered out.",
            "hidden_rows",
            [
                ImportChoice("skip", "Use only the rows that show"),
                ImportChoice("use", "Use every row"),
            ],
        )
    if context.options.hidden_rows == "use":
        return []
    context.notices.append(f"Switched off the {rows} that the sheet hides.")
    return hidden
