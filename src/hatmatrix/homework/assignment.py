"""An instructor's problems with their parts and points, as one file that can be used again."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from hatmatrix.document import Document
from hatmatrix.document.assignment import Cover, Feedback
from hatmatrix.document.problems import bound, problems_of, without_work
from hatmatrix.document.tasks import Task
from hatmatrix.practice import tasks_of


@dataclass(frozen=True)
class AssignmentPart:
    """One task of one problem: a column of the marks."""

    key: str
    """The task's name, after its problem's number if there are several: 2.slope."""

    problem: int
    task: Task
    label: str


@dataclass(frozen=True)
class Assignment:
    """Each problem is a document, whose note is the question and whose tasks are its parts."""

    title: str
    problems: tuple[Document, ...]
    feedback: Feedback = Feedback.HINTS
    own_numbers: bool = True
    sample_rows: int | None = None

    @classmethod
    def of(cls, document: Document) -> "Assignment":
        """A document with no cover is an assignment of one problem."""
        cover = document.cover or Cover(document.title)
        problems = problems_of(document)
        return cls(cover.title, problems, cover.feedback, cover.own_numbers, cover.sample_rows)

    @property
    def cover(self) -> Cover:
        return Cover(self.title, self.feedback, self.own_numbers, self.sample_rows)

    @property
    def document(self) -> Document:
        """What is saved."""
        return bound(self.cover, self.problems)

    @cached_property
    def parts(self) -> tuple[AssignmentPart, ...]:
        return tuple(
            AssignmentPart(f"{k + 1}.{task.name}", k, task, f"{k + 1}. {_label(task, number)}")
            if len(self.problems) > 1
            else AssignmentPart(task.name, k, task, _label(task, number))
            for k, problem in enumerate(self.problems)
            for number, task in enumerate(tasks_of(problem), 1)
        )

    @property
    def out_of(self) -> float:
        return total(*(part.task.points for part in self.parts))

    def without_working(self) -> "Assignment":
        """Less whatever the instructor tried out while setting it."""
        return replace(self, problems=tuple(map(without_work, self.problems)))


def _label(task: Task, number: int) -> str:
    """A name that the window made up says nothing, and stays when its part is moved."""
    return f"Part {number}" if re.fullmatch("part[0-9]+", task.title) else task.title


def total(*points: float) -> float:
    """As it would be written: 0.1 and 0.2 make 0.3, and 1.5 twice makes 3."""
    added = round(sum(points), 6)
    return int(added) if added == int(added) else added


def numbers_key(problem: Document) -> int:
    """Equal for the same cells and the same questions about them."""
    blocks = tuple(block.columns for block in problem.table.blocks)
    return hash((blocks, tuple(task.answer for task in problem.tasks)))
