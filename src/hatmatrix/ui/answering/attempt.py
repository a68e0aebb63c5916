"""A student's go at the problem on show: what has been checked, and which part is open."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from qtpy.QtCore import QObject, Signal

from hatmatrix import practice
from hatmatrix.document import Document
from hatmatrix.document.assignment import Feedback
from hatmatrix.document.document import Answer
from hatmatrix.document.problems import turn_to
from hatmatrix.document.tasks import REVEALED, Task
from hatmatrix.practice import Exercise, Hint
from hatmatrix.practice.exercise import VALUE_FORMS
from hatmatrix.practice.hints import hints
from hatmatrix.practice.working_through import (
    first_to_do,
    next_to_do,
    obstacles,
    with_answer,
    with_hints,
    with_only_answers,
)
from hatmatrix.ui.answering.checked_answers import CheckedAnswers, Marks
from hatmatrix.ui.answering.editor import ProblemPart
from hatmatrix.ui.answering.picture_link import PictureLink
from hatmatrix.ui.core.workspace import Workspace


class ProblemAttempt(CheckedAnswers):
    """The work on a workspace's document: the open part, its hints, and what a check leads to."""

    changed = Signal()
    moved = Signal()
    """The cursor belongs in the open part."""

    turned = Signal()
    """A redraw has opened another part."""

    hinted = Signal()
    slipped = Signal(object)
    """A wrong answer was checked. It comes with the name of its mistake, or None."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(workspace, parent)
        self.picture = PictureLink(self)
        self.serial = 0
        """Counts the problems that have been on show."""

        self._expected: tuple[Sequence[str], Marks | None] = (), None
        self._begin()
        workspace.opened.connect(self._begin)
        workspace.changing.connect(self._follow_position)

    def _begin(self) -> None:
        (given, self._final_marks), self._expected = self._expected, ((), None)
        document = self._workspace.document
        self.serial += 1
        self.given = frozenset(given)
        self.current: str | None = None
        self.explained: str | None = None
        """The part that was last checked, if its verdict says more than a tick does."""

        self._unread = set(given[1:]) if len(given) == len(practice.tasks_of(document)) else set()
        self._opened_with, self._position = document.answers, _position(document)
        self._checked = None
        self._just_checked: str | None = None
        self._drawn_for: str | None = None
        self._fresh: list[str] = []
        self._is_new = True
        self.picture.clear()

    def expect(self, given: Sequence[str] = (), marks: Marks | None = None) -> None:
        """Say of the next document which parts are done for the student, or how it was marked."""
        self._expected = given, marks

    @property
    def is_example(self) -> bool:
        return len(self.given) == len(self.tasks)

    def hints_shown(self, name: str) -> int:
        return self._workspace.document.hints_used.get(name, 0)

    def hints(self, task: Task) -> tuple[Sequence[Hint], str]:
        """Those that are on show, and what the next is called, if there is one."""
        if not (count := self.hints_shown(task.name)):
            return (), "Hint"
        *rungs, answer = every = self._all_hints(task)
        if count >= REVEALED:
            return every, ""
        return rungs[:count], [*rungs[count:], answer][0].title

    def parts(self, result: Callable[..., Any]) -> list[ProblemPart]:
        """For a redraw, whose `Pane.result` marks them. A check takes effect here."""
        if not (exercise := self.exercise):
            return []
        result(obstacles, exercise)
        latest = self._latest(result)
        before = self.current
        self._move_on(exercise)
        if self.current != before:
            self.turned.emit()
        answers, checked, feedback = self._workspace.document.answers, self.checked, self.feedback
        return [
            ProblemPart(
                exercise,
                task,
                None if task.name in self._unread else answers.get(task.name),
                answers.get(task.name) if self.is_read_only else checked.get(task.name),
                latest.get(task.name),
                tells=feedback is not Feedback.NONE,
                helps=feedback is Feedback.HINTS,
            )
            for task in exercise.tasks
        ]

    def open(self, name: str) -> None:
        if name != self.current:
            names = [task.name for task in self.tasks]
            self._unread -= set(names[: names.index(name) + 1])
            self.current, self.explained, self._is_new = name, None, False
            self.picture.clear()
            self.changed.emit()
        self.moved.emit()

    def turn(self, way: int) -> None:
        """To the next part, or with −1 to the one before. It wraps round."""
        names = [task.name for task in self.tasks]
        at = names.index(self.current) if self.current in names else min(0, -way)
        self.open(names[(at + way) % len(names)])

    def open_problem(self, position: int) -> None:
        """One of an assignment's."""
        self._workspace.edit(turn_to, position)
        self._workspace.finish_refit()
        self.moved.emit()

    def store(self, name: str, answer: Answer | None) -> None:
        if self._drawn_for != name:
            self._drawn_for = name
            if self.picture.movable_row is None:
                self.picture.clear()
        self._workspace.edit(with_answer, name, answer)

    def check(self, name: str) -> None:
        """This answer, and with it every other that is filled in."""
        answers = self._workspace.document.answers
        if name in answers and (exercise := self.exercise):
            before = self.checked
            self._checked = self._complete(exercise, answers) | {name: answers[name]}
            self._fresh = [key for key, new in self._checked.items() if before.get(key) != new]
            self._just_checked = name
            self.changed.emit()
            self.moved.emit()

    def hint(self) -> None:
        """One more for the open part. It stays on record, whatever is undone."""
        task, exercise = self._task, self.exercise
        if (
            not (task and exercise)
            or task.name in self.given
            or ProblemPart(exercise, task).obstacle
        ):
            return
        if self.feedback is Feedback.HINTS:
            count = self.hints_shown(task.name) + 1
            count = REVEALED if count >= len(self._all_hints(task)) else min(count, REVEALED)
            self._workspace.record(
                partial(with_hints, position=self._position, name=task.name, count=count)
            )
            self.hinted.emit()

    def take_answer(self) -> None:
        """Fill in the open part's answer, which has been revealed."""
        task = self._task
        assert task
        self.store(task.name, practice.right_answer(self._exercise(), task))
        self.check(task.name)

    def clear(self) -> None:
        self._workspace.edit(with_only_answers, self.given)
        self._checked, self._opened_with = None, self._workspace.document.answers
        self._is_new, self.explained = True, None
        self.picture.clear()
        self.changed.emit()
        self.moved.emit()

    @property
    def _task(self) -> Task | None:
        return next((task for task in self.tasks if task.name == self.current), None)

    def _all_hints(self, task: Task) -> Sequence[Hint]:
        """A value's hints do not depend on what is typed. Others go on from where it stands."""
        answers = {} if task.form in VALUE_FORMS else self._workspace.document.answers
        return self._workspace.snapshot.result(hints, self._exercise(), task, answers)

    def _move_on(self, exercise: Exercise) -> None:
        names, marks = [task.name for task in exercise.tasks], self.marks
        answers, name = self._workspace.document.answers, self._just_checked
        answered = [key for key, answer in self.checked.items() if answers.get(key) == answer]
        fresh, self._fresh, self._just_checked = self._fresh, [], None
        if self.is_read_only:
            self.current = None
        elif self._is_new and self.is_example:
            self.current = names[0]
        elif self._is_new or (self.current and self.current not in names):
            self.current = first_to_do(names, answered, marks)
        elif name in names:
            self.current = next_to_do(names, answered, marks, name)
            task, mark = exercise.tasks[names.index(name)], marks.get(name)
            is_plain = mark and mark.verdict is practice.AnswerVerdict.CORRECT
            self.explained = None if is_plain and not (task.choices or task.conditions) else name
        elif self.current is None:
            self.current = first_to_do(names, answered, marks)
        self._is_new = False
        for mark in (marks[key] for key in fresh if key in marks):
            if not mark.earned and not mark.unreadable:
                self.slipped.emit(mark.mistake)

    def _follow_position(self) -> None:
        if _position(self._workspace.document) != self._position:
            self._begin()
            self.changed.emit()


def _position(document: Document) -> int:
    return document.cover.position if document.cover else 0
