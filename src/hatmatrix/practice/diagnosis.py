"""Replays the known mistakes, to find one that gives a student's numbers."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.hand_calculation import STEPS
from hatmatrix.practice.method import Method
from hatmatrix.practice.mistakes import DROPPED_SIGN, INVERSE_ROUNDED, MISTAKES, Mistake
from hatmatrix.practice.replays import with_signs_of
from hatmatrix.practice.working import IMPOSSIBLE, Changes, Working
from hatmatrix.progress import checkpoint
from hatmatrix.regression import Matrix


class Diagnosis:
    """The results of known mistakes on one set of data."""

    def __init__(self, right: Working, answered: Collection[str]) -> None:
        self._right = right
        self._answered = answered
        self._replayed: dict[str | None, list[tuple[Mistake, Working]]] = {}

    def slips(
        self,
        method: Method,
        parsed: ParsedAnswer,
        aims: Sequence[Matrix],
        own: Mapping[str, Sequence[Matrix]],
        worthless: set[str],
        exact: Changes,
    ) -> Iterator[tuple[Mistake, Matrix]]:
        """Every known mistake with its result: made at this task, and then on the way to it."""
        name, starts, order = method.key, [self._right], list(self._right.methods)
        before = order[: order.index(name)]
        for version in (1, 0) if own else ():
            # First from the values behind the earlier answers, and then from them as written.
            chosen = {k: own[k][: version + 1][-1] for k in before if k in own}
            starts.append(self._right.knowing(exact).where(chosen))
        for mistake, replay in method.replays:
            for start in starts:
                for value in _possible(partial(replay, start)):
                    if not start.used & worthless:
                        yield mistake, value
        for aim in aims:
            checkpoint()
            yield from ((DROPPED_SIGN, value) for value in with_signs_of(parsed.matrix, aim))
        if method.is_number and self._right.fit.p > 1 and _is_short(parsed):
            return
        for earlier in self._where_to_look(name, before):
            for mistake, working in self._replays(earlier):
                checkpoint()
                if mistake is INVERSE_ROUNDED and not self._may_blame_rounding(method, parsed):
                    continue
                with suppress(*IMPOSSIBLE):
                    yield mistake, working[name]

    def _where_to_look(self, name: str, before: Sequence[str]) -> list[str | None]:
        """The earlier values where a mistake may have been made, after None for setting up.

        What is written for a task shows whether one was. A step may still be used wrongly later,
        as an inverse is without its 1/det.
        """
        behind = self.behind(name)
        places = [k for k in before if k in behind and (k in STEPS or k not in self._answered)]
        return [None, *places] if STEPS.keys() & {name, *behind} else [*places]

    def _may_blame_rounding(self, method: Method, parsed: ParsedAnswer) -> bool:
        """An inverse can be rounded in so many ways that one would give any three digits."""
        is_in_hand = method.key in STEPS or "xtx_inv" in self._answered
        return is_in_hand and not (method.is_number and _has_few_digits(parsed))

    def _replays(self, name: str | None) -> list[tuple[Mistake, Working]]:
        """The calculation with each mistake that is made at a task or (for None) in setting up."""
        if name not in self._replayed:
            changed = self._changes(name)
            self._replayed[name] = [(m, self._right.where(changes)) for m, changes in changed]
        return self._replayed[name]

    def _changes(self, name: str | None) -> Iterator[tuple[Mistake, Changes]]:
        if name is None:
            for mistake in MISTAKES.values():
                yield from ((mistake, changes) for changes in mistake.misreadings(self._right))
            return
        for mistake, replay in self._right.methods[name].replays:
            yield from ((mistake, {name: v}) for v in _possible(partial(replay, self._right)))

    def behind(self, name: str) -> set[str]:
        """The values that the usual route to this one passes through."""
        needs = self._right.methods[name].routes[0].needs
        return set(needs).union(*map(self.behind, needs))


def _is_short(parsed: ParsedAnswer) -> bool:
    """One short number would match one of so many replays by chance."""
    return parsed.shape == (1, 1) and len(str(parsed.matrix.scalar)) < 5


def _has_few_digits(parsed: ParsedAnswer) -> bool:
    return all(cell.digits < 4 for cell in parsed.decimals) and bool(parsed.decimals)


def _possible(replay: Callable[[], Iterable[Matrix]]) -> Iterator[Matrix]:
    with suppress(*IMPOSSIBLE):
        for value in replay():
            checkpoint()
            yield value
