"""Marks what was handed in against what was issued, never against the data in the file."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from hatmatrix import limits
from hatmatrix.document import Document
from hatmatrix.document.document import Answer
from hatmatrix.document.problems import problems_of
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import StrPath
from hatmatrix.files.saved import decode
from hatmatrix.homework.assignment import AssignmentPart, numbers_key
from hatmatrix.homework.copied_work import with_copies_flagged
from hatmatrix.homework.handed_in import Collector, HandedIn
from hatmatrix.homework.overrides import with_overrides
from hatmatrix.homework.record import INSTRUCTOR, BrokenRecord, IssueRecord, issued_copy
from hatmatrix.homework.results import ClassResults, Flag, StudentResult
from hatmatrix.notation import Notation, counted, listed
from hatmatrix.practice import AnswerMark, Exercise, mark_exercise
from hatmatrix.practice.origins import terms_of
from hatmatrix.progress import holding, paced

_TELLING_ID = 4
"""A shorter word in a file's name, such as the 1 of “work (1)”, may be an id by chance."""


@dataclass(frozen=True)
class _Submission:
    """One marked document. Its data is not kept, so a class takes little memory."""

    result: StudentResult
    file: str
    modified: float
    other_numbers: tuple[int, ...] | None
    """The keys of its data, if that is not what was issued."""


def mark_class(
    source: StrPath, record: IssueRecord, notation: Notation | None = None
) -> ClassResults:
    """`source` is a folder or a zip. Messages are in `notation`, or the assignment's."""
    students, parts = {student.id: student for student in record.students}, record.assignment.parts
    found, unread = _submissions(Path(source), record, notation)
    owners = {stem.casefold(): student_id for student_id, stem in record.stems.items()}
    chosen = {key: _chosen(each, owners, unread) for key, each in found.items()}
    results = {
        key: chosen.get(key) or _missing(StudentResult(student, parts))
        for key, student in students.items()
    }
    reasons = unread | {
        each.file: f"It was issued to {each.student}." for each in chosen.values() if each.file
    }
    for name, reason in reasons.items():
        for key in _named_in(name, owners) - chosen.keys():
            results[key] = results[key].with_finding(None, f"See {name}. {reason}")
    flagged = with_copies_flagged(results, record.assignment, _borrowed_numbers(found, record))
    return with_overrides(ClassResults(record, tuple(flagged.values()), unread))


def _submissions(
    source: Path, record: IssueRecord, notation: Notation | None
) -> tuple[dict[str, list[_Submission]], dict[str, str]]:
    """By id, each student's documents, and by name, why each other file is not one."""
    found: dict[str, list[_Submission]] = defaultdict(list)
    unread: dict[str, str] = {}
    seen: set[str] = set()
    count = len(record.students)
    files = Collector(_most_bytes(record), record.folder / INSTRUCTOR).files_in(source)
    while True:
        with holding(min(len(found), count - 1), count):
            if (file := next(files, None)) is None:
                return found, unread
            file = replace(file, name=_distinct(file.name, seen))
            try:
                student_id, document = _issued_document(file, record)
                issued = record.document(student_id)
                marked = _marked(file, document, issued, record.assignment.parts, notation)
                found[student_id].append(marked)
            except BrokenRecord:
                raise
            except UserError as error:
                if PurePosixPath(file.name).name not in record.sheets:
                    unread[file.name] = str(error)


def _most_bytes(record: IssueRecord) -> int:
    """Room for any working, and for the data to be saved again with more spaces."""
    try:
        size = (record.folder / issued_copy(record.stems[record.students[0].id])).stat().st_size
    except OSError:
        size = 0
    return min(limits.WORKING_BYTES + 4 * size, limits.FILE_BYTES)


def _distinct(name: str, seen: set[str]) -> str:
    """A zip can hold two files of one name."""
    if name in seen:
        name = f"{name} ({len(seen) + 1})"
    seen.add(name)
    return name


def _issued_document(file: HandedIn, record: IssueRecord) -> tuple[str, Document]:
    """With the id that it was issued to."""
    if file.fault:
        raise UserError(file.fault)
    document = decode(file.content, PurePosixPath(file.name).name)
    if document.cover is None or document.student is None:
        raise UserError("It is a Hat Matrix document, but not one that was issued to a student.")
    if document.cover.issue != record.issue:
        whose = f"{quoted(document.cover.title)}, for {quoted(document.student.id)}"
        raise UserError(f"It is from another issue: {whose}.")
    if document.student.id not in record.stems:
        raise UserError(f"Nothing was issued to its id, {quoted(document.student.id)}.")
    return document.student.id, document


def _marked(
    file: HandedIn,
    document: Document,
    issued: Document,
    parts: tuple[AssignmentPart, ...],
    notation: Notation | None,
) -> _Submission:
    assert issued.student
    given, theirs = problems_of(issued), problems_of(document)
    answers: dict[str, Answer] = {}
    marks: dict[str, AnswerMark] = {}
    hints: dict[str, int] = {}
    for k, (problem, work) in enumerate(zip(given, theirs, strict=False)):
        keys = {part.task.name: part.key for part in parts if part.problem == k}
        written = {n: each for n, each in work.answers.items() if n in keys and not each.is_blank}
        worded = replace(problem, notation=notation or problem.notation)
        found = mark_exercise(Exercise.of(worded), written) if written else {}
        answers |= {keys[name]: each for name, each in written.items()}
        marks |= {keys[name]: each for name, each in found.items()}
        hints |= {keys[name]: each for name, each in work.hints_used.items() if name in keys}
    result = StudentResult(issued.student, parts, file.name, answers, marks, hints)
    if changes := _changes(issued, document):
        note = f"Changed since it was issued: {listed(changes)}. It is marked as it was issued."
        result = result.with_finding(Flag.CHANGED, note)
    if not answers:
        result = result.with_finding(None, "The file has no answers in it.")
    numbers = tuple(map(numbers_key, theirs))
    is_own = numbers == tuple(map(numbers_key, given))
    return _Submission(result, file.name, file.modified, None if is_own else numbers)


def _changes(issued: Document, document: Document) -> list[str]:
    assert issued.cover
    assert document.cover
    given, theirs = problems_of(issued), problems_of(document)
    pairs = list(zip(given, theirs, strict=False))
    checks = {
        "the number of problems": len(given) == len(theirs),
        "the data": all(old.table == new.table for old, new in pairs),
        "the model": all(old.has_same_fit(new) or old.table != new.table for old, new in pairs),
        "the parts": all(terms_of(old) == terms_of(new) for old, new in pairs),
        "the feedback": issued.cover.feedback is document.cover.feedback,
    }
    return [what for what, is_same in checks.items() if not is_same]


def _chosen(
    submissions: Sequence[_Submission], owners: Mapping[str, str], unread: dict[str, str]
) -> StudentResult:
    """The newest with answers, but not a classmate's copy. The others are added to `unread`."""
    student = submissions[0].result.student

    def is_theirs(each: _Submission) -> bool:
        return student.id in _named_in(each.file, owners)

    def standing(each: _Submission) -> tuple[bool, bool, bool, float]:
        is_a_classmates = bool(_named_in(each.file, owners)) and not is_theirs(each)
        is_intact = Flag.CHANGED not in each.result.flags
        return bool(each.result.answers), not is_a_classmates, is_intact, each.modified

    newest = max(submissions, key=standing)
    alike = (
        each
        for each in submissions
        if (each.result.answers, each.result.flags) == (newest.result.answers, newest.result.flags)
    )
    best = max(alike, key=lambda each: (is_theirs(each), standing(each)))
    others = [each for each in submissions if each is not best]
    for each in others:
        unread[each.file] = f"It is another copy of the document issued to {student}."
    if not others:
        return best.result
    scores = listed([f"{each.file} (which would score {each.result.score})" for each in others])
    note = f"It came in {counted(len(submissions), 'file')}. Not marked: {scores}."
    return best.result.with_finding(Flag.DUPLICATE, note)


def _missing(result: StudentResult) -> StudentResult:
    return result.with_finding(Flag.MISSING, "No document that was issued to them was found.")


def _named_in(file: str, owners: Mapping[str, str]) -> set[str]:
    """The ids that a file's path speaks of. That only helps to explain, and never owns a file."""
    path = PurePosixPath(file.casefold())
    words = (word for word in re.split(r"[\W_]+", str(path)) if len(word) >= _TELLING_ID)
    names = (path.stem,) if path.stem in owners else (*path.parent.parts, *words)
    return {owners[name] for name in names if name in owners}


def _borrowed_numbers(
    found: Mapping[str, Sequence[_Submission]], record: IssueRecord
) -> list[tuple[str, str]]:
    """The id of each student whose file has a classmate's data, with that classmate's."""
    altered = [(key, e.other_numbers) for key in found for e in found[key] if e.other_numbers]
    if not altered or not record.assignment.own_numbers:
        return []
    owners = {
        tuple(map(numbers_key, problems_of(record.document(student.id)))): student.id
        for student in paced(record.students)
    }
    return [(key, owners[numbers]) for key, numbers in altered if numbers in owners]
