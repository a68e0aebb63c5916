"""The roster written back with the marks added, so that it can be uploaded where it came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from hatmatrix.errors import UserError, quoted
from hatmatrix.files import SUFFIX
from hatmatrix.files.disk import StrPath, read_bytes, write_bytes
from hatmatrix.files.importing.source import cell_at, filled_cells
from hatmatrix.homework.gradebook import TextLayout
from hatmatrix.homework.record import INSTRUCTOR, IssueRecord
from hatmatrix.homework.results import ClassResults
from hatmatrix.homework.roster import POINTS_POSSIBLE, Roster, heading_key

_DECORATION = re.compile(
    r"^(?:Assignment|Quiz): | \((?:[0-9]+|Real)\)$| \[Total Pts:.*| Points Grade(?: <.*)?$"
)
"""What Moodle, Canvas, Blackboard and Brightspace put round the name of an item."""

_NO_MARK = re.compile(r"-*|N/A|EX|Exempt|Needs (?:Grading|Marking)|In Progress", re.IGNORECASE)
"""What course sites put in a column that nobody has marked yet."""

_FORMULA_START = re.compile(r"\s*[=+@-]")
_NO_FORMULA = re.compile(r"""\s*(?:[-+]?[0-9.,]*%?|-+|="[\w .-]*")\s*""")
_NOT_WRITTEN = (".xls", ".ods", ".zip", ".pdf", SUFFIX)


@dataclass(frozen=True)
class MarkEntries:
    """What is to be written into a roster, by row and column of its own."""

    column: int
    is_new_column: bool
    cells: Mapping[tuple[int, int], str | float]


def marks_suffix(record: IssueRecord, newer: StrPath | None = None) -> str:
    """The one that suits the roster, or a newer export of it."""
    roster = record.roster(newer)
    if roster.gradebook.layout:
        return roster.path.suffix or ".csv"
    return ".xlsx" if roster.gradebook.sheet else ".csv"


def write_marks(
    results: ClassResults, path: StrPath, column: str | None = None, roster: StrPath | None = None
) -> str:
    """Gives the heading that the marks are under. `roster` is a newer export to fill in.

    They go in the column that `column` names, or else the assignment's title, if there is one.
    """
    target, table = Path(path), results.record.roster(roster)
    _check_target(target, results.record, table)
    title = results.record.assignment.title
    column = column or table.own_marks_heading or (title if roster else _unused(title, table))
    entries = _entries(results, table, column)
    if target.suffix.lower() == ".xlsx":
        from hatmatrix.homework.marks_workbook import workbook_with

        write_bytes(target, workbook_with(table, entries))
    else:
        write_bytes(target, _text_with(table, entries, target.suffix.lower()))
    heading = entries.cells.get((table.header, entries.column))
    return str(heading or table.headings[entries.column])


def _check_target(target: Path, record: IssueRecord, roster: Roster) -> None:
    name, suffix = quoted(target.name), target.suffix.lower()
    # Blackboard calls its text files xls.
    is_own_kind = roster.gradebook.layout and suffix == roster.path.suffix.lower()
    if suffix in _NOT_WRITTEN and not is_own_kind:
        raise UserError(f"The marks can be written as CSV, text or xlsx, but not as {name}.")
    if not target.is_file():
        return
    folder = record.folder / INSTRUCTOR
    copies = [folder / kept.file for kept in record.rosters]
    rosters = [roster.path, *copies, *(Path(kept.original) for kept in record.rosters)]
    content = read_bytes(target)
    if any(p.is_file() and (p.samefile(target) or read_bytes(p) == content) for p in rosters):
        raise UserError(f"{name} is the roster, which is never replaced. Choose another name.")
    if content.lstrip().startswith(b"{"):
        raise UserError(f"{name} may hold someone’s work. Choose another name for the marks.")


def _entries(results: ClassResults, roster: Roster, title: str) -> MarkEntries:
    headings = roster.headings
    cells: dict[tuple[int, int], str | float] = {}
    column = _column_named(title, roster)
    is_new = column is None
    if column is None:
        has_end = roster.is_brightspace
        width = max(len(roster.rows[i]) for i in (roster.header, *roster.places))
        column = len(headings) - 1 if has_end else width
        cells[roster.header, column] = f"{title} Points Grade" if has_end else title
    places = {each.id: place for each, place in zip(roster.students, roster.places, strict=True)}
    for i in range(roster.header + 1, roster.places[0]):
        is_points = POINTS_POSSIBLE in map(heading_key, filled_cells(roster.rows[i])[:1])
        if is_points and (is_new or not cell_at(roster.rows[i], column)):
            cells[i, column] = results.record.assignment.out_of
    below = len(roster.rows)
    for result in (result for result in results.students if result.has_score):
        if (row := places.get(result.student.id)) is None:
            # Someone who handed in but is not on this roster must not lose the mark.
            row, below = below, below + 1
            cells |= {(row, j): result.student.name for j in roster.name_columns[:1]}
            cells[row, roster.id_column] = result.student.id
        cells[row, column] = result.score
    return MarkEntries(column, is_new, cells)


def _unused(title: str, roster: Roster) -> str:
    """A column that had marks before the assignment was issued is some other work's."""
    name, number = title, 1
    while (j := _column_named(name, roster)) is not None:
        if all(_NO_MARK.fullmatch(cell_at(roster.rows[i], j)) for i in roster.places):
            break
        number += 1
        name = f"{title} {number}"
    return name


def _column_named(title: str, roster: Roster) -> int | None:
    free = {
        j: heading
        for j, heading in enumerate(roster.headings)
        if j != roster.id_column and j not in roster.name_columns
    }
    wanted = title.strip().casefold()
    exact = [j for j, heading in free.items() if heading.casefold() == wanted]
    named = [j for j, heading in free.items() if _DECORATION.sub("", heading).casefold() == wanted]
    if not exact and len(named) > 1:
        both = " and ".join(quoted(free[j]) for j in named[:2])
        raise UserError(f"The roster has both {both}. Name the column for the marks in full.")
    return next(iter(exact or named), None)


def _text_with(roster: Roster, entries: MarkEntries, suffix: str) -> bytes:
    layout = roster.gradebook.layout or TextLayout()
    if not roster.gradebook.layout and suffix in (".tsv", ".txt"):
        layout = replace(layout, delimiter="\t")
    rows = [list(row) for row in roster.rows]
    width = len(roster.headings)
    rows += (
        [[""] * width for _ in range(len(rows), max(row for row, _ in entries.cells) + 1)]
        if entries.cells
        else []
    )
    for row in rows[roster.header :] if entries.is_new_column else ():
        if len(row) >= min(width, 2):
            row += [""] * (entries.column - len(row))
            row.insert(entries.column, "")
    has_commas = _has_decimal_commas(roster, layout)
    for (i, j), value in entries.cells.items():
        rows[i] += [""] * (j + 1 - len(rows[i]))
        is_comma = has_commas and not isinstance(value, str)
        rows[i][j] = str(value).replace(".", ",") if is_comma else str(value)
    return layout.encode([list(map(_as_text, row)) for row in rows])


def _has_decimal_commas(roster: Roster, layout: TextLayout) -> bool:
    decimals = (re.fullmatch(r"[0-9]+([.,])[0-9]{1,2}", c) for row in roster.rows for c in row)
    marks = {found[1] for found in decimals if found}
    return marks == {","} or (not marks and layout.delimiter == ";")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name such as =1+1. An apostrophe before it keeps it text."""
    return f"'{cell}" if _FORMULA_START.match(cell) and not _NO_FORMULA.fullmatch(cell) else cell
