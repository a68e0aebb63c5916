"""Sets the path's problems, and notes how each one goes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from qtpy.QtCore import QObject, Signal

from hatmatrix.document import Document
from hatmatrix.practice.path.fading import faded_problem
from hatmatrix.practice.path.planning import next_step, step_in
from hatmatrix.practice.path.progress import PathProgress, PathStep
from hatmatrix.practice.skills import Skill, path_of
from hatmatrix.ui.answering.attempt import ProblemAttempt
from hatmatrix.ui.features.practise.kept_progress import KeptProgress
from hatmatrix.ui.features.practise.seeds import any_seed
from hatmatrix.ui.stage import Stage


class _ProblemSetter(Protocol):
    @property
    def is_as_set(self) -> bool: ...

    def show(self, document: Document, given: Sequence[str] = ()) -> bool: ...


@dataclass
class PathProblem:
    """A problem of the path, and what has happened in it."""

    step: PathStep
    document: Document
    given: tuple[str, ...]
    is_unaided: bool = True
    mistakes: set[str] = field(default_factory=set)
    is_finished: bool = False
    has_taught: bool = False
    """Whether finishing it made the skill learned."""


class PathWalk(QObject):
    """The student's way along the course's path."""

    changed = Signal()

    def __init__(self, stage: Stage, attempt: ProblemAttempt, setter: _ProblemSetter) -> None:
        super().__init__(stage.widget)
        self._workspace, self._filing = stage.workspace, stage.filing
        self._attempt, self._setter = attempt, setter
        self.kept = KeptProgress(stage)
        self._problem: PathProblem | None = None
        self._generation = -1
        self._put_by: dict[str, PathProblem] = {}
        """By skill, the problems that were left unfinished."""

        self.kept.changed.connect(self.changed)
        self.kept.replaced.connect(self._forget)
        attempt.slipped.connect(self._note_slip)
        attempt.hinted.connect(self.note_help)
        attempt.changed.connect(self._note_finish)
        self._workspace.settled.connect(self._note_finish)

    @property
    def progress(self) -> PathProgress:
        return self.kept.progress

    @property
    def skills(self) -> Sequence[Skill]:
        return path_of(self._workspace.notation.course)

    @property
    def problem(self) -> PathProblem | None:
        """The one on show, if it is of the path."""
        return self._problem if self._generation == self._workspace.generation else None

    @property
    def step(self) -> PathStep | None:
        return self.problem.step if self.problem else None

    @property
    def next(self) -> PathStep:
        return next_step(self.progress, [skill.name for skill in self.skills], self.step)

    def go_on(self) -> None:
        self._resume(self.next)

    def go_to(self, skill: str) -> None:
        """An unfinished problem of that skill is taken up where it was left."""
        if self.problem and self.problem.step.skill == skill and not self.problem.is_finished:
            self._attempt.moved.emit()
        else:
            self._resume(step_in(self.progress, skill))

    def start(self, step: PathStep) -> None:
        self._show(PathProblem(step, *faded_problem(step, any_seed(), self._workspace.notation)))

    def put_by(self) -> bool:
        """Whether the problem on show is of the path, which remembers it if it was begun."""
        if problem := self.problem:
            now = self._workspace.history.current
            if not problem.is_finished and now.answers.keys() - set(problem.given):
                problem.document = now
                self._put_by[problem.step.skill] = problem
        return problem is not None

    def note_help(self) -> None:
        if (problem := self.problem) and not problem.is_finished:
            problem.is_unaided = False
            self.kept.update(self.progress.after_slip(problem.step.skill))

    def _resume(self, step: PathStep) -> None:
        left = self._put_by.get(step.skill)
        if left and left.document.notation == self._workspace.notation:
            self._show(left)
        else:
            self.start(step)

    def _show(self, problem: PathProblem) -> None:
        if self._setter.show(problem.document, problem.given):
            self._put_by.pop(problem.step.skill, None)
            self._problem, self._generation = problem, self._workspace.generation
            self._note_finish()
            self.changed.emit()

    def _note_slip(self, mistake: str | None) -> None:
        """A mistake that is made off the path also comes back, in a skill that can show it."""
        self.note_help()
        problem = self.problem
        if mistake is None or self._workspace.document.cover:
            return
        if problem:
            problem.mistakes.add(mistake)
        able = (skill.name for skill in self.skills if mistake in skill.mistakes)
        if skill := problem.step.skill if problem else next(able, None):
            self.kept.update(self.progress.after_mistake(skill, mistake))

    def _note_finish(self) -> None:
        problem = self.problem
        if not problem or problem.is_finished or not self._attempt.is_done:
            return
        if not self._setter.is_as_set:
            return
        before, step, problem.is_finished = self.progress, problem.step, True
        after = before.after_problem(step, problem.is_unaided, problem.mistakes)
        problem.has_taught = after.of(step.skill).learned and not before.of(step.skill).learned
        self._filing.let_go_unasked()
        self.kept.update(after)

    def _forget(self) -> None:
        """Another student's progress takes over, so the last one's problems earn them nothing."""
        self._put_by.clear()
        self._problem = None
        self.changed.emit()
