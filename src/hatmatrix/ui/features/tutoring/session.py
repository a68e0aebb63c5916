"""Puts problems and questions in the window, and keeps the student's own data to go back to."""

import secrets
from dataclasses import replace

from qtpy.QtCore import QObject, Signal

from hatmatrix.document import Document
from hatmatrix.files import Loaded
from hatmatrix.practice import Question, ask, make_problem
from hatmatrix.ui.features.tutoring.progress import Progress
from hatmatrix.ui.stage import Stage


class Session(QObject):
    changed = Signal()
    asked = Signal()

    def __init__(self, stage: Stage, progress: Progress) -> None:
        super().__init__(stage.widget)
        self.kind = "line"
        self._filing = stage.filing
        self._workspace = stage.workspace
        self._progress = progress
        self._set: Document | None = None
        self._generation = -1
        self._question: Question | None = None
        self._chosen: int | None = None

    @property
    def question(self) -> Question | None:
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
        problem = make_problem(self.kind, _any_seed() if seed is None else seed)
        return self._show(replace(problem.document, notation=self._workspace.notation), None)

    def start_question(self) -> None:
        question = ask(_any_seed(), self._workspace.notation)
        if self._show(question.document, question):
            self.asked.emit()

    def go_on(self) -> None:
        """A short question comes between one finished problem and the next."""
        self.start_question() if self._progress.done else self.start_problem()

    def choose(self, choice: int) -> None:
        self._chosen = choice
        self.changed.emit()

    def go_back(self) -> None:
        if self.can_go_back and self._may_leave():
            self._filing.bring_back()

    @property
    def _is_practising(self) -> bool:
        return self._generation == self._workspace.generation

    def _may_leave(self) -> bool:
        """A finished problem or a played question is let go. Any other change is asked about."""
        self._workspace.finish_typing()
        document, question = self._workspace.document, self.question
        if self._is_practising and self._filing.path is None:
            if question and self._workspace.history.current in (self._set, question.played(1)):
                return True
            if replace(document, answers={}) == self._set and self._progress.done:
                return True
        return self._filing.may_let_go()

    def _show(self, document: Document, question: Question | None) -> bool:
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
