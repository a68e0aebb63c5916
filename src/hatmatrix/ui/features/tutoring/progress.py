"""Which of the student's answers have been checked, and with what result."""

from collections.abc import Mapping
from dataclasses import replace

from hatmatrix.document import Document
from hatmatrix.document.document import ANSWER_KEYS, Answer
from hatmatrix.practice import Mark, mark
from hatmatrix.ui.core.workspace import Workspace


def set_answer(document: Document, key: str, answer: Answer | None) -> Document:
    others = {name: old for name, old in document.answers.items() if name != key}
    return replace(document, answers=others if answer is None else {**others, key: answer})


def is_full(answer: Answer) -> bool:
    return all(cell.strip() for row in answer.rows for cell in row)


class Progress:
    """Nothing is marked while it is being typed. A document opens with its full answers checked."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._generation = -1
        self._checked: Mapping[str, Answer] = {}
        self._marked: tuple[object, dict[str, Mark]] = (None, {})

    def check(self, key: str | None = None) -> None:
        """Every answer that is filled in, and this one even if it is not."""
        self._generation = self._workspace.generation
        answers = self._workspace.document.answers
        self._checked = {k: answer for k, answer in answers.items() if k == key or is_full(answer)}

    @property
    def marks(self) -> dict[str, Mark]:
        """Of the answers that have not changed since they were checked."""
        answers = self._workspace.document.answers
        return {k: found for k, found in self._all().items() if answers.get(k) == self._checked[k]}

    @property
    def done(self) -> bool:
        right = [m for m in self.marks.values() if m.verdict in ("correct", "rounded")]
        return len(right) == len(ANSWER_KEYS)

    def latest(self, key: str) -> Mark | None:
        """The last mark for this step, which is still worth reading while it is being mended."""
        return self._all().get(key)

    def cell_verdicts(self, key: str) -> list[list[str]] | None:
        """With nothing for a cell that has changed since."""
        found, now = self.latest(key), self._workspace.document.answers.get(key)
        if not found or not now:
            return None
        then = self._checked[key]
        if (now.shape, now.factor) != (then.shape, then.factor):
            return None
        return [
            [verdict if new == old else "" for verdict, new, old in zip(*row, strict=True)]
            for row in zip(found.cells, now.rows, then.rows, strict=True)
        ]

    def _all(self) -> dict[str, Mark]:
        workspace = self._workspace
        if self._generation != workspace.generation:
            self.check()
        inputs = replace(workspace.document, answers=self._checked)
        if inputs != self._marked[0]:
            fit = workspace.fit
            self._marked = inputs, mark(fit, self._checked, workspace.notation) if fit else {}
        return self._marked[1]
