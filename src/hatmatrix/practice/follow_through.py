"""What a task comes to when it is worked from the student's own earlier answers."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.method import Method
from hatmatrix.practice.working import (
    BY_HAND,
    IMPOSSIBLE,
    Rounding,
    Route,
    Working,
    to_digits,
    to_multiple,
)
from hatmatrix.progress import checkpoint
from hatmatrix.regression import Matrix

_MOST_MIXTURES = 24
"""Of earlier values, for one route. Those that are most the student's own come first."""


class Continuation(NamedTuple):
    """A value that the student may have reached, and the answers of theirs that it draws on."""

    value: Matrix
    used: frozenset[str] = frozenset()


class FollowThrough:
    """Every route to a task, from every mixture of the values that the student had in hand.

    `own` has, for each answer that is not exactly right, the numbers written down and any
    unrounded values behind them. A calculator may also have kept a value that was never written,
    provided that it agrees with whatever is in `parsed` for that task.
    """

    def __init__(
        self,
        start: Working,
        parsed: Mapping[str, ParsedAnswer],
        own: Mapping[str, Sequence[Matrix]],
    ) -> None:
        self._parsed = parsed
        self._start = start
        self._own = own
        self._in_hand: dict[str, list[Continuation]] = {}

    def exact(self, method: Method, parsed: ParsedAnswer) -> Iterator[Continuation]:
        """By the routes that round nothing on the way."""
        start = replace(self._start, written=parsed.matrix)
        for route in method.routes:
            if not route.rounds:
                yield from self._along(route, start, method.key)

    def longhand(self, method: Method, parsed: ParsedAnswer) -> Iterator[Continuation]:
        """By the routes that round on the way, to as many digits as the answer shows."""
        if parsed.shape[0] > BY_HAND:
            return
        for rounding in _roundings(parsed):
            start = replace(self._start, written=parsed.matrix, rounding=rounding)
            for route in (route for route in method.routes if route.rounds):
                for value, used in self._along(route, start, method.key):
                    yield Continuation(
                        value, used or frozenset(self._parsed.keys() & {route.needs[0]})
                    )

    def _along(self, route: Route, start: Working, name: str) -> Iterator[Continuation]:
        itself = frozenset([name] if route.reads_itself else [])
        for inputs in islice(product(*map(self._values, route.needs)), _MOST_MIXTURES):
            checkpoint()
            changes = {need: found.value for need, found in zip(route.needs, inputs, strict=True)}
            with suppress(*IMPOSSIBLE):
                value = route.compute(start.where(changes))
                yield Continuation(value, itself.union(*(found.used for found in inputs)))

    def _values(self, name: str) -> list[Continuation]:
        """The distinct values of an earlier task, written or not."""
        if name not in self._in_hand:
            found = [Continuation(value, frozenset([name])) for value in self._own.get(name, ())]
            start = replace(self._start, written=found[0].value if found else None)
            order = list(start.methods)
            earlier = order[: order.index(name)]
            for route in start.methods[name].routes:
                if not route.rounds and all(need in earlier for need in route.needs):
                    found += filter(partial(self._fits, name), self._along(route, start, name))
            if all(each.used for each in found):
                with suppress(*IMPOSSIBLE):
                    found.append(Continuation(start[name]))
            distinct: list[Continuation] = []
            # Of two equal values, the one that owes nothing to the student is kept.
            for candidate in sorted(found, key=lambda candidate: bool(candidate.used)):
                if not any(_is_same(candidate.value, other.value) for other in distinct):
                    distinct.append(candidate)
            self._in_hand[name] = sorted(distinct, key=lambda candidate: not candidate.used)
        return self._in_hand[name]

    def _fits(self, name: str, found: Continuation) -> bool:
        written = self._parsed.get(name)
        return not written or not found.used or written.matches(found.value)


def _is_same(a: Matrix, b: Matrix) -> bool:
    return a.left is b.left and a.right is b.right and a.core == b.core


def _roundings(parsed: ParsedAnswer) -> Iterator[Rounding]:
    """To the answer's decimal places, and to its significant digits."""
    if parsed.decimals and abs(parsed.factor.value) == 1:
        yield partial(to_multiple, unit=min(cell.unit for cell in parsed.decimals))
        yield partial(to_digits, digits=max(2, *(cell.digits for cell in parsed.decimals)))
