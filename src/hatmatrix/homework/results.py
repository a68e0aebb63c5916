"""The marks of a class, as the table, the gradebook and the feedback all show them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from hatmatrix.document import Document
from hatmatrix.document.assignment import Student
from hatmatrix.document.document import Answer
from hatmatrix.document.problems import bound, problems_of
from hatmatrix.document.tasks import REVEALED
from hatmatrix.homework.assignment import AssignmentPart, total
from hatmatrix.homework.record import IssueRecord
from hatmatrix.notation import Notation
from hatmatrix.practice import AnswerMark
from hatmatrix.practice.classwork import closing_remarks, commonest_mistakes

TOTAL = "*"
"""In the place of a part's key, for an override of the whole score."""


class Flag(StrEnum):
    """What an instructor should look at. None of them changes a score."""

    MISSING = "missing"
    CHANGED = "changed"
    DUPLICATE = "duplicate"
    REVEALED = "revealed"
    OVERRIDDEN = "overridden"


@dataclass(frozen=True)
class StudentResult:
    """One student's marks. Every mapping is by the keys of the parts."""

    student: Student
    parts: tuple[AssignmentPart, ...]
    file: str | None = None
    answers: Mapping[str, Answer] = field(default_factory=dict)
    marks: Mapping[str, AnswerMark] = field(default_factory=dict)
    """Of the parts that were answered."""

    hints: Mapping[str, int] = field(default_factory=dict)
    overrides: Mapping[str, float] = field(default_factory=dict)
    findings: tuple[tuple[Flag | None, str], ...] = ()
    """What was noticed about the files, each in a sentence, with the flag that it raises."""

    @property
    def points(self) -> dict[str, float]:
        earned = {key for key, found in self.marks.items() if found.earned}
        return {
            part.key: self.overrides.get(part.key, part.task.points if part.key in earned else 0)
            for part in self.parts
        }

    @property
    def score(self) -> float:
        return total(self.overrides.get(TOTAL, sum(self.points.values())))

    @property
    def out_of(self) -> float:
        return total(*(part.task.points for part in self.parts))

    @property
    def has_score(self) -> bool:
        """Whether the gradebook gets a mark. What missing work costs is the course's own rule."""
        return self.file is not None or bool(self.overrides)

    @property
    def flags(self) -> tuple[Flag, ...]:
        raised = {flag for flag, _ in self._noticed}
        return tuple(flag for flag in Flag if flag in raised)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(sentence for _, sentence in self._noticed)

    def with_finding(self, flag: Flag | None, sentence: str) -> "StudentResult":
        return replace(self, findings=(*self.findings, (flag, sentence)))

    def to_json(self) -> dict[str, object]:
        return {
            "id": self.student.id,
            "name": self.student.name,
            "file": self.file,
            "score": self.score,
            "out_of": self.out_of,
            "flags": list(self.flags),
            "notes": list(self.notes),
            "points": self.points,
            "hints": dict(self.hints),
            "marks": {key: found.to_json() for key, found in self.marks.items()},
        }

    @property
    def _noticed(self) -> list[tuple[Flag | None, str]]:
        noticed = list(self.findings)
        if shown := [part.label for part in self.parts if self.hints.get(part.key, 0) >= REVEALED]:
            noticed.append((Flag.REVEALED, f"The answer was shown for: {', '.join(shown)}."))
        labels = {part.key: part.label for part in self.parts} | {TOTAL: "the total"}
        if by_hand := [label for key, label in labels.items() if key in self.overrides]:
            noticed.append((Flag.OVERRIDDEN, f"The instructor set: {', '.join(by_hand)}."))
        return noticed


@dataclass(frozen=True)
class ClassResults:
    """Everyone that the assignment was issued to, in the roster's order."""

    record: IssueRecord
    students: tuple[StudentResult, ...]
    unread: Mapping[str, str]
    """Every file that is not a student's `file`, with the reason."""

    @property
    def parts(self) -> tuple[AssignmentPart, ...]:
        return self.record.assignment.parts

    @property
    def notation(self) -> Notation:
        return self.record.assignment.problems[0].notation

    @property
    def success_rates(self) -> dict[str, float | None]:
        """The share of each part's points that those who handed in earned."""
        present = [result for result in self.students if result.file is not None]
        return {
            part.key: sum(_share(each, part) for each in present) / len(present)
            if present
            else None
            for part in self.parts
        }

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        return commonest_mistakes(result.marks for result in self.students)

    def working(self, result: StudentResult) -> Document:
        """The student's answers and hints on the data that was issued to them."""
        issued = self.record.document(result.student.id)
        assert issued.cover
        problems = []
        for k, problem in enumerate(problems_of(issued)):
            names = {part.key: part.task.name for part in self.parts if part.problem == k}
            answers = {names[key]: each for key, each in result.answers.items() if key in names}
            hints = {names[key]: count for key, count in result.hints.items() if key in names}
            problems.append(replace(problem, answers=answers, hints_used=hints))
        return bound(issued.cover, problems)

    def remarks(self, notation: Notation | None = None) -> list[str]:
        """The lines that go under the table."""
        made_in: dict[str, list[str]] = {}
        for part in self.parts:
            marks = (each.marks[part.key] for each in self.students if part.key in each.marks)
            for mistake in {found.mistake for found in marks if found.mistake}:
                made_in.setdefault(mistake, []).append(part.label)
        return closing_remarks(self.mistakes, self.unread, notation or self.notation, made_in)

    def to_json(self) -> dict[str, object]:
        rates = self.success_rates
        return {
            "students": [result.to_json() for result in self.students],
            "unread": list(self.unread),
            "reasons": dict(self.unread),
            "parts": [
                {"name": part.key, "points": part.task.points, "success_rate": rates[part.key]}
                for part in self.parts
            ],
            "mistakes": dict(self.mistakes),
        }


def _share(result: StudentResult, part: AssignmentPart) -> float:
    if part.key in result.overrides and part.task.points:
        return result.overrides[part.key] / part.task.points
    return float(part.key in result.marks and result.marks[part.key].earned)
