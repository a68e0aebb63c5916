"""Which of the student's answers have been checked, and with what result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from qtpy.QtCore import QObject

from hatmatrix import practice
from hatmatrix.document import Document
from hatmatrix.document.assignment import Feedback
from hatmatrix.document.document import MOST_ANSWER_CELLS, Answer
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError
from hatmatrix.practice import AnswerMark, Exercise
from hatmatrix.practice.working_through import (
    told,
    without_working,
)
from hatmatrix.regression import Snapshot
from hatmatrix.ui.answering.editor import ProblemPart
from hatmatrix.ui.answering.editors import editor_for
from hatmatrix.ui.core.workspace import Workspace

Marks = Mapping[str, AnswerMark]


@dataclass(frozen=True)
class _SetProblem:
    """A document without its working, which is all that an exercise depends on."""

    document: Document
    snapshot: Snapshot = field(compare=False)

    def exercise(self) -> Exercise:
        """Raises UserError."""
        exercise = Exercise.of(self.document, self.snapshot)
        practice.mark_exercise(exercise, {})
        return exercise


class CheckedAnswers(QObject):
    """A workspace's answers as they were when last checked. Nothing is marked as it is typed."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._checked: dict[str, Answer] | None = None
        self._opened_with: Mapping[str, Answer] = {}
        self._final_marks: Marks | None = None
        self._unread: set[str] = set()
        """The steps of a worked example that have not been reached."""

    @property
    def tasks(self) -> tuple[Task, ...]:
        return practice.tasks_of(self._workspace.snapshot.document)

    @property
    def exercise(self) -> Exercise | None:
        return None if self.obstacle else self._exercise()

    @property
    def obstacle(self) -> str:
        """Why there is nothing to work on, or nothing if there is."""
        try:
            self._exercise()
        except UserError as error:
            workspace = self._workspace
            fit = workspace.columns_fit if workspace.document.tasks else workspace.fit
            return str(error) if fit else workspace.obstacle
        return ""

    @property
    def feedback(self) -> Feedback:
        cover = self._workspace.document.cover
        return cover.feedback if cover and not self.is_read_only else Feedback.HINTS

    @property
    def is_read_only(self) -> bool:
        return self._final_marks is not None

    @property
    def checked(self) -> dict[str, Answer]:
        """The answers as they were when last checked. A document opens with all of its own."""
        if self._workspace.refitting or not (exercise := self.exercise):
            return {}
        if self._checked is None:
            self._checked = self._complete(exercise, self._opened_with)
        tasks = (task for task in exercise.tasks if task.name in self._checked)
        names = (task.name for task in tasks if not ProblemPart(exercise, task).obstacle)
        return {name: self._checked[name] for name in names if name not in self._unread}

    @property
    def marks(self) -> dict[str, AnswerMark]:
        """Of the answers that have not changed since, as far as the student may be told."""
        now, then = self._workspace.document.answers, self.checked
        latest = self._latest(self._workspace.snapshot.result)
        return {name: mark for name, mark in latest.items() if now.get(name) == then.get(name)}

    @property
    def is_done(self) -> bool:
        """Data too long for the nine steps is never done, and does not wait to be marked."""
        fit, count = self._workspace.fit, len(self.tasks)
        if fit and fit.n > MOST_ANSWER_CELLS and not self._workspace.document.tasks:
            return False
        return len(self.checked) == count == sum(mark.earned for mark in self.marks.values())

    def drawn_marks(self, result: Callable[..., Any]) -> Marks:
        """Of `checked`, for the picture. It shows an error only where errors are explained."""
        is_frank = self.feedback is Feedback.HINTS
        return {name: m for name, m in self._latest(result).items() if is_frank or m.settled}

    def _exercise(self) -> Exercise:
        snapshot = self._workspace.snapshot
        return snapshot.result(
            _SetProblem.exercise, _SetProblem(without_working(snapshot.document), snapshot)
        )

    def _latest(self, result: Callable[..., Any]) -> Marks:
        """The last mark of each task, which is still worth reading while it is being mended."""
        if self._final_marks is not None:
            return self._final_marks
        if not (checked := self.checked):
            return {}
        marks: Marks = result(told, self._exercise(), checked, self.feedback)
        return marks

    def _complete(self, exercise: Exercise, answers: Mapping[str, Answer]) -> dict[str, Answer]:
        parts = (
            ProblemPart(exercise, t, answers[t.name]) for t in exercise.tasks if t.name in answers
        )
        return {
            part.task.name: answers[part.task.name]
            for part in parts
            if not part.obstacle and editor_for(part).is_complete(part)
        }
