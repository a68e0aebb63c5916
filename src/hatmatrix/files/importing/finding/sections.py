"""Tables that stand one below another, and the choice among them."""

from itertools import groupby, pairwise
from typing import NamedTuple

from hatmatrix.errors import quoted
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.finding.heading import (
    TableShape,
    are_column_numbers,
    is_comment,
    is_rule,
)
from hatmatrix.files.importing.finding.statistics import are_results
from hatmatrix.files.importing.number_formats import is_measurement, is_value
from hatmatrix.files.importing.options import Ambiguous, ImportChoice
from hatmatrix.files.importing.rows import Rows, without_numbers
from hatmatrix.files.importing.source import MARGIN, CellRange, Row, cell_at, filled_cells, picked
from hatmatrix.notation import counted
from hatmatrix.syntax.cells import is_missing


class _Section(NamedTuple):
    rows: range
    header: list[str] | None
    size: int
    """How many of its rows have values."""

    is_apart: bool
    """Whether an empty row comes between it and the section above."""


def choose_section(rows: Rows, area: CellRange, context: ImportContext) -> range:
    """The rows of the main table, with its titles and notes. `area` is where `rows` lie."""
    sections = _sections(rows, context.source.delimiter == " ")
    tables = [section for section in sections if _is_table(section, rows, sections)] or sections
    if len(tables) == 1:
        return tables[0].rows
    largest, second = sorted(tables, key=lambda table: -table.size)[:2]
    are_alike = all(table.header == tables[0].header for table in tables)
    stands_out = largest.size > (second.size if largest is tables[0] else 2 * second.size)
    if stands_out and not are_alike and all(table.is_apart for table in tables[1:]):
        return largest.rows

    def choice(span: range, label: str) -> ImportChoice:
        used = [i for i in span if filled_cells(rows[i])]
        cells = CellRange(range(used[0], used[-1] + 1), range(max(len(rows[i]) for i in used)))
        return ImportChoice(
            context.source.name_of(cells.moved(area.rows.start, area.columns.start)), label
        )

    choices = [
        choice(t.rows, f"Table {k}: {counted(t.size, 'row')} {_described(t)}".rstrip())
        for k, t in enumerate(tables[:20], 1)
    ]
    if are_alike:
        choices.append(choice(range(tables[0].rows.start, tables[-1].rows.stop), "All, as one"))
    raise Ambiguous(f"There are {len(tables)} tables, one below another.", "range", choices)


def _described(table: _Section) -> str:
    return f"under {quoted(', '.join(table.header))}" if table.header else ""


def _sections(rows: Rows, spaced: bool) -> list[_Section]:
    """A new section starts where rows without values hold a header for the row after them."""
    keys = TableShape(rows).numeric[-3:]
    odd = without_numbers(rows, keys)
    for key in keys:
        odd = [i for i in odd if len(rows[i]) <= key or not rows[i][key][:1].isdigit()]
    valueless = picked(odd, lambda i: not _has_values(rows[i]))
    runs = [list(run) for _, run in groupby(enumerate(valueless), lambda pair: pair[1] - pair[0])]
    starts: list[tuple[int, int, list[str] | None, bool]] = [(0, 0, None, True)]
    passed = 0
    for run in (range(run[0][1], run[-1][1] + 1) for run in runs):
        seen, passed = run.start - passed, passed + len(run)
        if run.stop == len(rows):
            break
        heads = [i for i in run[-MARGIN:] if _is_header(rows[i], rows[run.stop], spaced)]
        if not heads:
            continue
        names = [filled_cells(rows[i]) for i in heads]
        header = starts[-1][2] if starts[-1][2] in names else names[-1]
        gap = next((i for i in run if i < heads[-1] and not filled_cells(rows[i])), None)
        is_new = header != starts[-1][2] and len(_value_places(rows[run.stop])) > 1
        if not seen:
            starts = [(0, 0, header, True)]
        elif gap is not None or is_new:
            starts.append((heads[0] if gap is None else gap, seen, header, gap is not None))
    starts.append((len(rows), len(rows) - len(valueless), None, True))
    return [
        _Section(range(start, end), header, after - before, is_apart)
        for (start, before, header, is_apart), (end, after, _, _) in pairwise(starts)
    ]


def _is_table(section: _Section, rows: Rows, sections: list[_Section]) -> bool:
    """Not so for details such as “Rows, 5” above the table, or for results below it."""
    if len(sections) == 1 or section.size > MARGIN:
        return True
    filled = [filled_cells(rows[i]) for i in section.rows if _has_values(rows[i])]
    if section.header is None and all(map(are_column_numbers, filled)):
        return False
    if section.header is None and not any(is_value(cells[0]) for cells in filled):
        return section.size > sections[1].size and min(map(len, filled)) > 2
    are_details = all(len(cells) <= 2 and not is_value(cells[0]) for cells in filled)
    if are_details and section is sections[0] and section.size <= sections[1].size:
        return False
    return not are_results([cells[0] for cells in filled])


def _value_places(row: Row) -> list[int]:
    return [j for j, cell in enumerate(row) if is_value(cell) or is_measurement(cell)]


def _has_values(row: Row) -> bool:
    return (
        any(row)
        and not is_comment(row)
        and (any(map(is_value, reversed(row))) or any(map(is_measurement, row)))
    )


def _is_header(row: Row, below: Row, spaced: bool) -> bool:
    """Whether it has different words above most of the values."""
    if is_rule(row) or is_comment(row):
        return False
    # R gives its row names no heading.
    shift = int(spaced and len(row) == len(below) - 1 > 1)
    places = [j - shift for j in _value_places(below) if j >= shift]
    words = {cell_at(row, j) for j in places if not is_missing(cell_at(row, j))}
    return 2 * len(words) > len(places) and len(filled_cells(row)) >= min(
        2, len(filled_cells(below))
    )
