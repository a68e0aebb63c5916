"""Puts problems and questions in the window, and keeps the student's own data to go back to."""

from __future__ import annotations

import secrets
from dataclasses import replace

from qtpy.QtCore import QObject, Signal

from hatmatrix import practice
from hatmatrix.document import Document
from hatmatrix.files import Loaded
from hatmatrix.ui.features.tutoring.checked_answers import CheckedAnswers
from hatmatrix.ui.stage import Stage


class Session(QObject):
    """The problem or short question that has been set."""

    changed = Signal()
    asked = Signal()

    def __init__(self, stage: Stage, checked: CheckedAnswers) -> None:
        super().__init__(stage.widget)
        self.kind = "line"
        self._filing = stage.filing
        self._workspace = stage.workspace
        self._checked = checked
        self._set: Document | None = None
        self._generation = -1
        self._question: practice.Question | None = None
        self._chosen: int | None = None
        self._workspace.settled.connect(self._follow_notation)

    @property
    def question(self) -> practice.Question | None:
        """The question on show. An edit before it is answered would make it another question."""
        if not self._question or not self._is_practising:
            return None
        now, then = self._workspace.document, self._question.document
        intact = (now.table, now.formula) == (then.table, then.formula)
        return self._question if intact or self._chosen is not None else None

    @property
    def chosen(self) -> int | None:
        return self._chosen if self.question else None

    @property
    def can_go_back(self) -> bool:
        return self._filing.has_work_aside

    def start_problem(self, seed: int | None = None) -> bool:
        seed = _any_seed() if seed is None else seed
        return self._show(
            practice.make_problem(self.kind, seed, self._workspace.notation).document, None
        )

    def start_question(self, seed: int | None = None) -> None:
        question = practice.ask(_any_seed() if seed is None else seed, self._workspace.notation)
        if self._show(question.document, question):
            self.asked.emit()

    def go_on(self) -> None:
        """A short question comes between one finished problem and the next."""
        if self._checked.done:
            self.start_question()
        else:
            self.start_problem()

    def choose(self, choice: int) -> None:
        self._chosen = choice
        self.changed.emit()

    def go_back(self) -> None:
        if self.can_go_back and self._may_leave():
            self._filing.bring_back()

    @property
    def _is_practising(self) -> bool:
        return self._generation == self._workspace.generation

    def _follow_notation(self) -> None:
        """A short question is asked afresh in the new letters, unless its data was edited."""
        question = self.question
        if question and question.document.notation != self._workspace.notation:
            document = practice.in_notation(
                self._workspace.history.current, question.document.notation
            )
            if document in (question.document, question.played(1)) and not self._filing.path:
                self.start_question(question.seed)

    def _may_leave(self) -> bool:
        """A finished problem or a played question is let go. Any other change is asked about."""
        self._workspace.finish_typing()
        if self._set and self._is_practising and self._filing.path is None:
            document = practice.in_notation(self._workspace.history.current, self._set.notation)
            if self._question and document in (self._set, self._question.played(1)):
                return True
            if replace(document, answers={}) == self._set and self._checked.done:
                return True
        return self._filing.may_let_go()

    def _show(self, document: Document, question: practice.Question | None) -> bool:
        if not self._is_practising:
            self._filing.set_aside()
        elif not self._may_leave():
            return False
        self._set, self._question, self._chosen = document, question, None
        self._generation = self._workspace.generation + 1
        self._filing.adopt(Loaded(document))
        return True


def _any_seed() -> int:
    return 1 + secrets.randbelow(9999)
