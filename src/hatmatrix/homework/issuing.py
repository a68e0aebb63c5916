"""From an assignment and a roster to a folder for the students and one for the instructor."""

import hashlib
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from hatmatrix import limits
from hatmatrix.document import Document
from hatmatrix.document.assignment import Student
from hatmatrix.document.document import MOST_ANSWER_CELLS
from hatmatrix.document.problems import problems_of
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError, quoted
from hatmatrix.files import SUFFIX
from hatmatrix.files.disk import StrPath, write_bytes
from hatmatrix.files.saved import encode
from hatmatrix.homework.assignment import Assignment
from hatmatrix.homework.dealing import Dealer, student_document
from hatmatrix.homework.file_names import file_stems, is_stem
from hatmatrix.homework.new_files import adding_files
from hatmatrix.homework.record import (
    ASSIGNMENT,
    INSTRUCTOR,
    RECORD,
    STUDENTS,
    IssueRecord,
    KeptRoster,
    issued_copy,
)
from hatmatrix.homework.roster import Roster
from hatmatrix.notation import counted
from hatmatrix.practice import Exercise, tasks_of
from hatmatrix.practice.problem import check_seed
from hatmatrix.progress import holding, stretch

Papers = Callable[[Mapping[str, Document]], Iterable[tuple[str, bytes]]]
"""From the students' documents, by the names of their files, to printable files by their paths."""


@dataclass(frozen=True)
class Issued:
    """What issuing did."""

    record: IssueRecord
    added: tuple[Student, ...]
    """Those who got their files this time."""

    notices: tuple[str, ...] = ()


def issue(
    assignment: Assignment,
    roster: Roster,
    folder: StrPath,
    seed: int | None = None,
    papers: Papers | None = None,
) -> Issued:
    """Writes every file or none, and replaces nothing.

    In the folder of an earlier issue of the same assignment, it adds the students who are new.
    """
    check_seed(seed or 0)
    assignment = _ready(assignment)
    earlier = _earlier_issue(Path(folder).absolute(), assignment, seed)
    added = tuple(student for student in roster.students if student.id not in earlier.stems)
    if not added:
        return Issued(earlier, (), roster.notices)
    if len(earlier.students) + len(added) > limits.STUDENTS:
        raise UserError(f"An assignment can be issued to at most {limits.STUDENTS:,} students.")
    stems = file_stems((student.id for student in added), earlier.stems)
    with stretch(0, 15):
        documents, notices = _dealt(assignment, earlier, added)
    by_stem = {stems[student.id]: each for student, each in zip(added, documents, strict=True)}
    kept = _kept(roster, len(earlier.rosters) + 1)
    files = {f"{INSTRUCTOR}/{kept.file}": roster.content}
    if not earlier.students:
        files[ASSIGNMENT] = encode(assignment.document)
    with stretch(15, 97):
        made = papers(by_stem) if papers else ()
        printed = {_free(earlier.folder, name): data for name, data in made}
    record = replace(
        earlier,
        students=earlier.students + added,
        stems=stems,
        rosters=(*earlier.rosters, kept),
        sheets=earlier.sheets | {PurePosixPath(n).name for n in printed if n.startswith(STUDENTS)},
    )
    with adding_files(record.folder) as add:
        for name, data in (files | printed).items():
            add(name, data)
        for stem, document in by_stem.items():
            add(f"{STUDENTS}/{stem}{SUFFIX}", data := encode(document))
            add(issued_copy(stem), data)
        write_bytes(record.folder / RECORD, record.encode())
    return Issued(record, added, (*roster.notices, *notices))


def _ready(assignment: Assignment) -> Assignment:
    """With its parts spelled out: the nine steps, as far as they can be typed, if it has none."""
    problems = []
    for problem in assignment.without_working().problems:
        tasks = tasks_of(problem)
        if not problem.tasks:
            exercise = Exercise.of(problem)
            tasks = tuple(task for task in tasks if _can_be_typed(exercise, task))
        problems.append(replace(problem, tasks=tasks))
    return replace(assignment, title=assignment.title or "Homework", problems=tuple(problems))


def _can_be_typed(exercise: Exercise, task: Task) -> bool:
    """Where H is too large, so is anything else with an entry for each row."""
    rows, columns = exercise.shape(task) or (1, 1)
    n = exercise.fit.n
    return rows * (n if rows == n else columns) <= MOST_ANSWER_CELLS


def _earlier_issue(folder: Path, assignment: Assignment, seed: int | None) -> IssueRecord:
    """Where there is none, a record with no students yet."""
    name = quoted(folder.name)
    try:
        if folder.is_file():
            raise NotADirectoryError
        has_record = (folder / RECORD).is_file()
        is_taken = any(any((folder / part).glob("*")) for part in (STUDENTS, INSTRUCTOR))
    except (OSError, ValueError):
        raise UserError(f"{name} cannot be used as a folder.") from None
    if has_record:
        record = IssueRecord.read(folder)
        if record.assignment != assignment or seed not in (None, record.seed):
            what = "another seed" if record.assignment == assignment else "another assignment"
            raise UserError(
                f"{name} holds an earlier issue, of {what}, and work is marked against that. "
                "Nothing was written. Choose a new folder."
            )
        return record
    if is_taken:
        raise UserError(
            f"{name} already has files in “{STUDENTS}” or “{INSTRUCTOR}”. Nothing was written. "
            "Choose a new folder."
        )
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    digest = hashlib.sha256(b"%d %b" % (seed, encode(assignment.document))).hexdigest()
    return IssueRecord(folder, digest[:16], seed, (), {}, ())


def _dealt(
    assignment: Assignment, earlier: IssueRecord, added: Sequence[Student]
) -> tuple[list[Document], list[str]]:
    dealers = [Dealer(assignment, k, earlier.seed) for k in range(len(assignment.problems))]
    everyone = len(earlier.students) + len(added)
    for done, student in enumerate(earlier.students if assignment.own_numbers else ()):
        with holding(done, everyone):
            given = problems_of(earlier.document(student.id))
            for dealer, problem in zip(dealers, given, strict=False):
                dealer.note_dealt(problem)
    documents = []
    for done, student in enumerate(added, len(earlier.students)):
        with holding(done, everyone):
            problems = [dealer.deal(student) for dealer in dealers]
        _check_size(problems, everyone)
        documents.append(student_document(assignment, problems, student, earlier.issue))
    return documents, [notice for dealer in dealers for notice in dealer.notices()]


def _check_size(problems: Sequence[Document], students: int) -> None:
    cells = sum(problem.table.row_count * len(problem.table.names) for problem in problems)
    if cells * students > limits.ISSUED_CELLS:
        raise UserError(
            f"The students’ documents can have at most {limits.ISSUED_CELLS:,} cells of data in "
            f"all, but {counted(students, 'student')} would get {cells:,} each. Give each a "
            "smaller sample, or delete the columns that are not used."
        )


def _kept(roster: Roster, number: int) -> KeptRoster:
    name, options = f"roster-{number}{roster.path.suffix}", roster.options
    return KeptRoster(
        name if is_stem(name) else f"roster-{number}",
        str(roster.path.absolute()),
        roster.id_heading,
        options.sheet,
        options.encoding,
        options.delimiter,
    )


def _free(folder: Path, name: str) -> str:
    """Late students' keys go beside the earlier ones."""
    path, number = PurePosixPath(name), 1
    while (folder / name).exists():
        number += 1
        name = str(path.with_stem(f"{path.stem}-{number}"))
    return name
