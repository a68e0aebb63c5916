"""Undo and redo."""

from collections import deque
from collections.abc import Callable

from hatmatrix import limits
from hatmatrix.document.document import Document


class History:
    def __init__(self, document: Document) -> None:
        self.current = document
        self._past: deque[Document] = deque(maxlen=limits.UNDO_STEPS)
        self._future: list[Document] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def previous(self) -> Document:
        """What `undo` leads to."""
        return self._past[-1] if self._past else self.current

    @property
    def next(self) -> Document:
        return self._future[-1] if self._future else self.current

    def commit(self, document: Document) -> None:
        """An edit that changes nothing is not a step."""
        if document != self.current:
            self._past.append(self.current)
            self._future.clear()
            self.current = document

    def rewrite(self, change: Callable[[Document], Document]) -> None:
        """Make a change in every step, so that neither undo nor redo takes it back."""
        self._past = deque(map(change, self._past), maxlen=limits.UNDO_STEPS)
        self._future = list(map(change, self._future))
        self.current = change(self.current)

    def undo(self) -> None:
        if self._past:
            self._future.append(self.current)
            self.current = self._past.pop()

    def redo(self) -> None:
        if self._future:
            self._past.append(self.current)
            self.current = self._future.pop()
