"""Which of the student's answers have been checked, and with what result."""

from __future__ import annotations

from dataclasses import replace

from hatmatrix import practice
from hatmatrix.document import Document
from hatmatrix.document.document import MOST_ANSWER_CELLS, Answer
from hatmatrix.regression import Fit
from hatmatrix.ui.core.workspace import Workspace

CellVerdicts = list[list["practice.AnswerVerdict | None"]]


def set_answer(document: Document, name: str, answer: Answer | None) -> Document:
    others = {key: old for key, old in document.answers.items() if key != name}
    return replace(document, answers=others if answer is None else {**others, name: answer})


class CheckedAnswers:
    """The answers as they were when last checked. Nothing is marked while it is being typed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.check()
        workspace.opened.connect(self.check)

    def check(self, name: str | None = None) -> None:
        """Every answer that is filled in, and this one even if it is not."""
        self._seen, self._insisted = self._workspace.document.answers, name

    @property
    def fit(self) -> Fit | None:
        """The present fit, if it is one that is worked by hand."""
        fit = self._workspace.fit
        return fit if fit and fit.is_ordinary else None

    @property
    def answers(self) -> dict[str, Answer]:
        fit = self.fit
        return {
            name: answer
            for name, answer in self._seen.items()
            if fit and (name == self._insisted or practice.STEPS[name].is_complete(answer, fit))
        }

    @property
    def latest(self) -> dict[str, practice.AnswerMark]:
        """The last mark of each task, which is still worth reading while it is being mended."""
        workspace = self._workspace
        if not (fit := self.fit):
            return {}
        return workspace.snapshot.result(practice.mark, fit, self.answers, workspace.notation)

    @property
    def marks(self) -> dict[str, practice.AnswerMark]:
        """Of the answers that have not changed since they were checked."""
        now = self._workspace.document.answers
        return {k: found for k, found in self.latest.items() if now.get(k) == self._seen[k]}

    @property
    def done(self) -> bool:
        """Data too long for a hand calculation is never done, and does not wait to be marked."""
        fit, answers = self.fit, self.answers
        if not fit or not answers or fit.n > MOST_ANSWER_CELLS:
            return False
        return len(answers) >= len(practice.STEPS) and practice.all_right(self.marks)

    def cell_verdicts(self, name: str) -> CellVerdicts | None:
        """With None for a cell that has changed since."""
        found, now = self.latest.get(name), self._workspace.document.answers.get(name)
        if not found or not now:
            return None
        then = self._seen[name]
        if (now.shape, now.factor) != (then.shape, then.factor):
            return None
        return [
            [verdict if new == old else None for verdict, new, old in zip(*row, strict=True)]
            for row in zip(found.cells, now.rows, then.rows, strict=True)
        ]
