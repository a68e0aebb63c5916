"""Who is in the class, from the gradebook's own export."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from hatmatrix import limits
from hatmatrix.document.assignment import Student
from hatmatrix.errors import UserError, quoted
from hatmatrix.files import Ambiguous, ImportChoice, Options
from hatmatrix.files.disk import StrPath, read_bytes
from hatmatrix.files.importing.source import MARGIN, Row, cell_at, filled_cells
from hatmatrix.homework.gradebook import Gradebook, read_gradebook, too_many_students
from hatmatrix.notation import listed

_ID_HEADINGS = (
    *("id", "studentid", "idnumber", "orgdefinedid", "sisuserid", "studentnumber", "userid"),
    *("username", "emailaddress", "email", "identifier"),
)
"""As `heading_key` spells them. The first that every student has is taken."""

_WHOLE_NAMES = ("name", "studentname", "fullname", "student")
_GIVEN_NAMES = ("firstname", "givenname", "forename", "first")
_FAMILY_NAMES = ("lastname", "surname", "familyname", "last")
POINTS_POSSIBLE = "pointspossible"
_SUMMARIES = (POINTS_POSSIBLE, "total", "totals", "average", "mean", "median", "classaverage")
_TEST_STUDENTS = ("studenttest", "teststudent")
_PREVIEW_USER = "_previewuser"


@dataclass(frozen=True)
class Roster:
    """The students of a gradebook, and where each stands in it. Places count from 0."""

    path: Path
    content: bytes
    options: Options
    gradebook: Gradebook
    header: int
    id_column: int
    students: tuple[Student, ...] = ()
    places: tuple[int, ...] = ()
    """Each student's row."""

    notices: tuple[str, ...] = ()

    @property
    def rows(self) -> Sequence[Row]:
        return self.gradebook.source.rows

    @cached_property
    def headings(self) -> list[str]:
        return [cell.strip() for cell in self.rows[self.header]]

    @property
    def id_heading(self) -> str:
        return self.headings[self.id_column]

    @cached_property
    def name_columns(self) -> list[int]:
        keys = [heading_key(heading) for heading in self.headings]
        given, family, whole = (
            [keys.index(name) for name in names if name in keys][:1]
            for names in (_GIVEN_NAMES, _FAMILY_NAMES, _WHOLE_NAMES)
        )
        columns = given + family if given and family else (given or whole) + family
        return [column for column in columns if column != self.id_column]

    @property
    def is_brightspace(self) -> bool:
        return heading_key(self.headings[-1]) == "endoflineindicator"

    @property
    def own_marks_heading(self) -> str | None:
        """Moodle's grading worksheet is for one assignment, and is read only under this."""
        keys = list(map(heading_key, self.headings))
        is_worksheet = {"identifier", "grade", "maximumgrade"} <= set(keys)
        return self.headings[keys.index("grade")] if is_worksheet else None

    def name_in(self, row: Row) -> str:
        return " ".join(" ".join(cell_at(row, column) for column in self.name_columns).split())

    def id_in(self, row: Row) -> str:
        """Without the # of Brightspace or the ="…" that keep a spreadsheet from dropping zeros."""
        cell = cell_at(row, self.id_column)
        if self.is_brightspace:
            return cell.removeprefix("#")
        return re.sub(r'^="(.*)"$', r"\1", cell)


def heading_key(heading: str) -> str:
    return "".join(filter(str.isalnum, heading[:200].casefold()))


def read_roster(
    path: StrPath, id_column: str | None = None, options: Options | None = None
) -> Roster:
    """Raises Ambiguous if the column of ids, or the sheet, has to be chosen."""
    file, options = Path(path), options or Options()
    content = read_bytes(file)
    wanted = _ID_HEADINGS if id_column is None else (heading_key(id_column) or id_column,)

    def is_id_heading(cell: str) -> bool:
        return (heading_key(cell) or cell.strip()) in wanted

    try:
        gradebook = read_gradebook(content, file, options, is_id_heading)
        rows = gradebook.source.rows
        # A line such as “ID: STAT 210” may stand above the table, but is narrower.
        header = max(
            (i for i, row in enumerate(rows[:MARGIN]) if any(map(is_id_heading, row))),
            key=lambda i: len(filled_cells(rows[i])),
            default=None,
        )
        if header is None:
            raise _no_ids(rows, id_column)
        keys = [heading_key(cell) or cell.strip() for cell in rows[header]]
        columns = [j for key in wanted for j in range(len(keys)) if keys[j] == key]
        columns.sort(key=lambda j: rows[header][j].strip() != (id_column or "id"))
        options = replace(options, sheet=gradebook.sheet)
        return _first_usable(
            [Roster(file, content, options, gradebook, header, j) for j in columns]
        )
    except Ambiguous:
        raise
    except UserError as error:
        raise UserError(f"{quoted(file.name)} cannot be used as a roster. {error}") from None


def _no_ids(rows: Sequence[Row], id_column: str | None) -> UserError:
    headings = max(map(filled_cells, rows[:MARGIN]), key=len, default=[])
    if not headings:
        return UserError("It is empty.")
    cause = f"The roster has no column headed {quoted(id_column or 'id')}."
    return Ambiguous(
        cause, "id", [ImportChoice(heading[:200], heading[:200]) for heading in headings]
    )


class _BlankId(UserError):
    """A student has no id in this column, though another column may serve."""


def _first_usable(candidates: Sequence[Roster]) -> Roster:
    """Moodle and Blackboard export a column for ids even where nobody has one."""
    faults = []
    for roster in candidates:
        try:
            return _with_students(roster)
        except _BlankId as fault:
            faults.append(fault)
    raise faults[0]


def _with_students(roster: Roster) -> Roster:
    found: dict[str, int] = {}
    left_out, top = [], roster.gradebook.source.origin[0] + 1
    rows = roster.rows
    last = max(i for i, row in enumerate(rows) if roster.id_in(row) and _is_full(roster, i))
    for i in range(roster.header + 1, len(rows)):
        if not any(map(heading_key, rows[i])) and not roster.id_in(rows[i]).strip("-=:_`~ "):
            continue
        if _is_nobody(roster, i, is_below=i > last > roster.header):
            left_out.append(quoted(roster.name_in(rows[i]) or filled_cells(rows[i])[0]))
            continue
        student_id = roster.id_in(rows[i])
        if not student_id:
            raise _BlankId(f"Row {top + i} has nothing under {quoted(roster.id_heading)}.")
        if len(student_id) > limits.CELL_CHARACTERS:
            raise UserError(f"The id in row {top + i} is over {limits.CELL_CHARACTERS} characters.")
        if found.setdefault(student_id, i) != i:
            both = f"Rows {top + found[student_id]} and {top + i}"
            raise UserError(f"{both} have the same id, {quoted(student_id)}.")
        if len(found) > limits.STUDENTS:
            raise too_many_students()
    if not found:
        raise UserError("It has no students.")
    notices = [f"Left out of the roster: {listed(left_out)}."] if left_out else []
    if heading_key(roster.id_heading) != "id":
        notices.append(f"Took the ids from {quoted(roster.id_heading)}.")
    students = (
        Student(key, roster.name_in(rows[i])[: limits.CELL_CHARACTERS]) for key, i in found.items()
    )
    return replace(
        roster, students=tuple(students), places=tuple(found.values()), notices=tuple(notices)
    )


def _is_full(roster: Roster, i: int) -> bool:
    """Whether a row has more than a note would."""
    return len(filled_cells(roster.rows[i])) >= min(2, len(filled_cells(roster.headings)))


def _is_nobody(roster: Roster, i: int, is_below: bool) -> bool:
    """A repeated header, a row of the gradebook's own, a made-up student or a note."""
    row = roster.rows[i]
    cells, student_id, name = filled_cells(row), roster.id_in(row), roster.name_in(row)
    if cells == filled_cells(roster.headings) or any(c.endswith(_PREVIEW_USER) for c in cells):
        return True
    if heading_key(cells[0]) in _SUMMARIES and not (student_id and name):
        return True
    is_canvas = "sisloginid" in map(heading_key, roster.headings) or roster.headings[0] == "Student"
    if is_canvas and (heading_key(name) in _TEST_STUDENTS or not (student_id or name)):
        return True
    is_one_cell = len(cells) == 1 and (is_below or not _has_width(roster) or cells[0][0] == "#")
    return is_one_cell and _reads_as_note(cells[0])


def _has_width(roster: Roster) -> bool:
    return len(filled_cells(roster.headings)) > 1


def _reads_as_note(cell: str) -> bool:
    """An id or a name is shorter, or has no punctuation of a sentence."""
    return len(cell.split()) > 3 or ": " in cell or cell.startswith("# ")
