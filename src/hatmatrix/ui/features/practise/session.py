"""Puts problems in the window, and keeps the student's own data to go back to."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from qtpy.QtCore import QObject

from hatmatrix import practice
from hatmatrix.document import Document
from hatmatrix.files import Loaded
from hatmatrix.ui.features.practise.seeds import any_seed
from hatmatrix.ui.stage import Stage

if TYPE_CHECKING:
    from hatmatrix.ui.answering.attempt import ProblemAttempt
    from hatmatrix.ui.features.practise.path_walk import PathWalk


class Session(QObject):
    """The problem or short question that has been set."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.widget)
        self.kind = "line"
        self._stage = stage
        self._filing = stage.filing
        self._workspace = stage.workspace
        self._set: Document | None = None
        self._generation = -1
        self._is_question = False

    @cached_property
    def attempt(self) -> ProblemAttempt:
        from hatmatrix.ui.answering.attempt import ProblemAttempt

        return ProblemAttempt(self._workspace, self)

    @cached_property
    def walk(self) -> PathWalk:
        from hatmatrix.ui.features.practise.path_walk import PathWalk

        return PathWalk(self._stage, self.attempt, self)

    @property
    def can_go_back(self) -> bool:
        return self._filing.has_work_aside

    @property
    def is_practising(self) -> bool:
        """Whether the document on show is one that was set here."""
        return self._generation == self._workspace.generation

    @property
    def is_question(self) -> bool:
        return self._is_question and self.is_practising

    @property
    def is_as_set(self) -> bool:
        """Whether it differs from what was set only in its working and its notation."""
        from hatmatrix.practice.working_through import without_working

        if self._set is None or not self.is_practising:
            return False
        now, then = without_working(self._workspace.history.current), without_working(self._set)
        result = self._workspace.snapshot.result
        return now == then or now == result(practice.in_notation, then, now.notation)

    def start_problem(self, seed: int | None = None) -> bool:
        seed = any_seed() if seed is None else seed
        return self.show(practice.make_problem(self.kind, seed, self._workspace.notation).document)

    def start_question(self, seed: int | None = None) -> None:
        seed = any_seed() if seed is None else seed
        if self.show(practice.short_question(seed, self._workspace.notation).document):
            self._is_question = True
            self.attempt.changed.emit()

    def another(self) -> None:
        """Of the same skill, or else of the same kind."""
        if step := self.walk.step:
            self.walk.start(step)
        else:
            self.start_problem()

    def go_back(self) -> None:
        if self.can_go_back and self._may_leave():
            self._filing.bring_back()

    def show(self, document: Document, given: Sequence[str] = ()) -> bool:
        """False if the student would rather stay. `given` names the parts that are done."""
        if not self.is_practising:
            self._filing.set_aside()
        elif not self._may_leave():
            return False
        self._set, self._is_question = document, False
        self._generation = self._workspace.generation + 1
        self.attempt.expect(given)
        self._filing.adopt(Loaded(document))
        return True

    def _may_leave(self) -> bool:
        """Nobody is asked about a problem that is finished, not begun or on the path."""
        self._workspace.finish_typing()
        if self._filing.path is None and self.is_as_set:
            is_spent = self.attempt.is_done or self._is_question
            if self.walk.put_by() or is_spent or not self._workspace.document.answers:
                return True
        return self._filing.may_let_go()
