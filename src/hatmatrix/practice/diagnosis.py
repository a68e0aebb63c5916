"""Replays the known mistakes, to find one that gives a student's numbers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.hand_calculation import MARKING_ORDER
from hatmatrix.practice.mistakes import DROPPED_SIGN, MISTAKES, Mistake
from hatmatrix.practice.replays import with_signs_of
from hatmatrix.practice.task import AnswerForm, Task
from hatmatrix.practice.working import IMPOSSIBLE, Changes, Working
from hatmatrix.progress import checkpoint
from hatmatrix.regression import Matrix


class Diagnosis:
    """The results of known mistakes on one set of data."""

    def __init__(self, right: Working) -> None:
        self._right = right
        self._replayed: dict[str | None, list[tuple[Mistake, Working]]] = {}

    def slips(
        self,
        task: Task,
        parsed: ParsedAnswer,
        aims: Sequence[Matrix],
        own: Mapping[str, Sequence[Matrix]],
        worthless: set[str],
    ) -> Iterator[tuple[Mistake, Matrix]]:
        """Every known mistake with its result: made at this task, and then on the way to it."""
        name, starts = task.name, [self._right]
        before = [earlier.name for earlier in MARKING_ORDER[: MARKING_ORDER.index(task)]]
        for version in (1, 0) if own else ():
            # First from the values behind the earlier answers, and then from them as written.
            chosen = {k: own[k][: version + 1][-1] for k in before if k in own}
            starts.append(self._right.where(chosen))
        for mistake in MISTAKES.values():
            for start in starts if name in mistake.replays else ():
                for value in _possible(partial(mistake.replays[name], start)):
                    if not start.used & worthless:
                        yield mistake, value
        if task.form is not AnswerForm.NUMBER:
            for aim in aims:
                checkpoint()
                yield from ((DROPPED_SIGN, value) for value in with_signs_of(parsed.matrix, aim))
        elif len(str(parsed.matrix.scalar)) < 5:
            # One short number would match one of so many replays by chance.
            return
        for earlier in (None, *before):
            for mistake, working in self._replays(earlier):
                checkpoint()
                with suppress(*IMPOSSIBLE):
                    yield mistake, working[name]

    def _replays(self, name: str | None) -> list[tuple[Mistake, Working]]:
        """The calculation with each mistake that is made at a task or (for None) in setting up."""
        if name not in self._replayed:
            self._replayed[name] = [
                (mistake, self._right.where(changes))
                for mistake in MISTAKES.values()
                for changes in self._changes(mistake, name)
            ]
        return self._replayed[name]

    def _changes(self, mistake: Mistake, name: str | None) -> Iterator[Changes]:
        if name is None:
            yield from mistake.misreadings(self._right)
        elif replay := mistake.replays.get(name):
            yield from ({name: value} for value in _possible(partial(replay, self._right)))


def _possible(replay: Callable[[], Iterable[Matrix]]) -> Iterator[Matrix]:
    with suppress(*IMPOSSIBLE):
        for value in replay():
            checkpoint()
            yield value
