"""The instructor's record of what was issued, which is what work is marked against."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from hatmatrix.document import Document
from hatmatrix.document.assignment import Student
from hatmatrix.errors import UserError, quoted
from hatmatrix.files import SUFFIX, Options
from hatmatrix.files.disk import StrPath, read_bytes
from hatmatrix.files.saved import decode
from hatmatrix.homework.assignment import Assignment
from hatmatrix.homework.file_names import is_stem
from hatmatrix.homework.roster import Roster, read_roster

STUDENTS, INSTRUCTOR = "students", "instructor"
RECORD = f"{INSTRUCTOR}/record.json"
ASSIGNMENT = f"{INSTRUCTOR}/assignment{SUFFIX}"
_FORMAT, _VERSION = "hatmatrix-issue", 1


def issued_copy(stem: str) -> str:
    return f"{INSTRUCTOR}/issued/{stem}{SUFFIX}"


def is_in_a_record(path: Path) -> bool:
    """Whether it is the assignment, or a student's copy, that an issue is marked against."""
    names = ASSIGNMENT, issued_copy(path.stem)
    roots = (root for root in path.parents if any(root / name == path for name in names))
    return any((root / RECORD).is_file() for root in roots)


class BrokenRecord(UserError):
    """One of the instructor's own files is lost or damaged, which is no student's fault."""

    def __init__(self, reason: object) -> None:
        super().__init__(f"The record of what was issued is not whole. {reason}")


@dataclass(frozen=True)
class KeptRoster:
    """A copy of the roster among the instructor's files, and how it was read."""

    file: str
    original: str
    """Where it came from, so that the marks are never written over it."""

    id_heading: str
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None


@dataclass(frozen=True)
class IssueRecord:
    """One issue of an assignment, in the folder that it was written to."""

    folder: Path
    issue: str
    seed: int
    students: tuple[Student, ...]
    stems: Mapping[str, str]
    """By id, the name of the student's files."""

    rosters: tuple[KeptRoster, ...]
    """The last is the newest."""

    sheets: frozenset[str] = frozenset()
    """The names of the printable sheets, which are nobody's work if they are found in a folder."""

    @classmethod
    def read(cls, folder: StrPath) -> "IssueRecord":
        """`folder` may also be the instructor's folder inside it."""
        root = Path(folder).absolute()
        if not (root / RECORD).is_file() and root.name == INSTRUCTOR:
            root = root.parent
        if not (root / RECORD).is_file():
            raise UserError(
                f"No assignment was issued to {quoted(root.name)}. Choose the folder that holds "
                f"“{INSTRUCTOR}”, with record.json in it."
            )
        content = read_bytes(root / RECORD)
        try:
            return cls._from_json(root, json.loads(content))
        except UserError:
            raise
        except (ValueError, TypeError, KeyError, RecursionError):
            raise BrokenRecord(f"“{RECORD}” is damaged.") from None

    @cached_property
    def assignment(self) -> Assignment:
        return Assignment.of(self._decoded(ASSIGNMENT))

    def document(self, student_id: str) -> Document:
        """Just as it was issued."""
        name = issued_copy(self.stems[student_id])
        document = self._decoded(name)
        if not document.cover or (document.cover.issue, document.student) != (
            self.issue,
            self._by_id[student_id],
        ):
            raise BrokenRecord(f"{quoted(Path(name).name)} is not the document that was issued.")
        return document

    def roster(self, path: StrPath | None = None) -> Roster:
        """The newest that was kept, or another export of the same gradebook."""
        kept = self.rosters[-1]
        if path is not None:
            return read_roster(path, kept.id_heading, Options(encoding=kept.encoding))
        options = Options(sheet=kept.sheet, encoding=kept.encoding, delimiter=kept.delimiter)
        return read_roster(self.folder / INSTRUCTOR / kept.file, kept.id_heading, options)

    def encode(self) -> bytes:
        fields = {
            "format": _FORMAT,
            "version": _VERSION,
            "issue": self.issue,
            "seed": self.seed,
            "rosters": list(map(vars, self.rosters)),
            "students": [{**vars(each), "file": self.stems[each.id]} for each in self.students],
            "sheets": sorted(self.sheets),
        }
        return json.dumps(fields, ensure_ascii=False, indent=1).encode(errors="backslashreplace")

    @cached_property
    def _by_id(self) -> dict[str, Student]:
        return {student.id: student for student in self.students}

    @classmethod
    def _from_json(cls, folder: Path, fields: Any) -> "IssueRecord":
        if fields["format"] == _FORMAT and fields["version"] > _VERSION:
            raise UserError("That assignment was issued by a newer version of Hat Matrix.")
        students = tuple(Student(each["id"], each["name"]) for each in fields["students"])
        stems = {each["id"]: each["file"] for each in fields["students"]}
        rosters = tuple(KeptRoster(**each) for each in fields["rosters"])
        texts = [
            *(text for each in students for text in (each.id, each.name)),
            *(text or "" for each in rosters for text in vars(each).values()),
        ]
        is_sound = (
            students
            and rosters
            and set(map(type, texts)) == {str}
            and type(fields["seed"]) is int
            and all(map(is_stem, [*stems.values(), *(each.file for each in rosters)]))
        )
        if not is_sound:
            raise ValueError
        sheets = frozenset(fields["sheets"])
        return cls(folder, fields["issue"], fields["seed"], students, stems, rosters, sheets)

    def _decoded(self, name: str) -> Document:
        try:
            return decode(read_bytes(self.folder / name), Path(name).name)
        except UserError as error:
            raise BrokenRecord(error) from None
