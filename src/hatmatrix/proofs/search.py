"""Looks for the rules that join two expressions, by rewriting both until they meet.

Rewrites go one way, and apply everywhere. Working from both ends is what lets a link use a rule
backwards, or at only some of its places.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count

from hatmatrix.progress import checkpoint
from hatmatrix.proofs.polynomials import Polynomial, TooManyTerms
from hatmatrix.proofs.rule import ProofRule, Standing

Rules = frozenset[ProofRule]

_DEPTH = 4
"""The most rewrites from each end."""

_LINK_EFFORT = 9_000
_HINT_EFFORT = 60_000
"""In letters that are written. It is counted and not timed, so every machine agrees."""


class Search:
    """Rewriting by some rules. It remembers its results, and stops when its effort is spent."""

    def __init__(self, rules: Sequence[ProofRule], effort: int = _LINK_EFFORT) -> None:
        self._rules = rules
        self._effort = effort
        self._done: dict[tuple[str, ProofRule], list[Polynomial]] = {}

    def moves(self, start: Polynomial, rule: ProofRule) -> list[Polynomial]:
        if (found := self._done.get((start.key, rule))) is None:
            found = self._done[start.key, rule] = []
            for rewrite in rule.rewrites:
                if rewrite.needs in start.key and self._effort > 0:
                    try:
                        result = rewrite(start)
                    except TooManyTerms:
                        self._effort -= 500
                        continue
                    if result is not start:
                        self._effort -= start.size + result.size
                        found += [result] if result.key != start.key else []
        return found

    def reach(self, start: Polynomial, rules: Sequence[ProofRule]) -> dict[str, Polynomial]:
        """All that the rules make of it, by key."""
        seen, newest = {start.key: start}, [start]
        for _ in range(_DEPTH):
            made = {new.key: new for old in newest for r in rules for new in self.moves(old, r)}
            newest = [new for key, new in made.items() if key not in seen]
            seen |= made
        return seen

    def joins(self, left: Polynomial, right: Polynomial, rules: Sequence[ProofRule]) -> bool:
        return not self.reach(left, rules).keys().isdisjoint(self.reach(right, rules))

    def reasons(
        self, left: Polynomial, right: Polynomial, at_zero: bool = True
    ) -> Iterator[tuple[ProofRule, ...]]:
        """No rule, then each that is enough alone, and then pairs, the most direct first.

        Without `at_zero`, it does not count that both can be shown to be 0.
        """
        if left.key == right.key:
            yield ()
            return
        laws = [rule for rule in self._rules if rule.standing is Standing.LAW]
        given: set[Rules] = set()
        # Pairs of laws are few and common, so they are tried before the effort runs out.
        for most, among in ((1, self._rules), (2, laws), (2, self._rules)):
            for found in self._meetings((left, right), among, most, at_zero):
                new = [rules for rules in found if not any(old <= rules for old in given)]
                for places in sorted(sorted(map(self._rules.index, rules)) for rules in new):
                    yield tuple(self._rules[place] for place in places)
                given.update(new)

    def _meetings(
        self, ends: Sequence[Polynomial], among: Sequence[ProofRule], most: int, at_zero: bool
    ) -> Iterator[set[Rules]]:
        """The sets of rules that join the ends, after each further rewrite from either."""
        nothing: Rules = frozenset()
        seen = [{end.key: [nothing]} for end in ends]
        newest = [[(end, nothing)] for end in ends]
        for side in (0, 1) * _DEPTH:
            checkpoint()
            mine, theirs, made = seen[side], seen[1 - side], []
            found: set[Rules] = set()
            for old, used in newest[side]:
                for rule in among if len(used) < most else sorted(used, key=self._rules.index):
                    for new in self.moves(old, rule):
                        now, ways = used | {rule}, mine.setdefault(new.key, [])
                        if (at_zero or new.terms) and not any(way <= now for way in ways):
                            ways.append(now)
                            made.append((new, now))
                            found.update(now | way for way in theirs.get(new.key, ()))
            newest[side] = made
            yield {rules for rules in found if len(rules) <= most}


def next_rule(left: Polynomial, right: Polynomial, rules: Sequence[ProofRule]) -> ProofRule | None:
    """The first on some route from left to right, however many rules the route takes."""
    search, order = Search(rules, _HINT_EFFORT), count()
    routes: list[dict[str, tuple[ProofRule, ...]]] = [{left.key: ()}, {right.key: ()}]
    waiting = [(0, next(order), side, end) for side, end in enumerate((left, right))]
    while waiting:
        checkpoint()
        *_, side, old = heapq.heappop(waiting)
        for rule in rules:
            for new in search.moves(old, rule):
                if new.key not in routes[side]:
                    route = routes[side][new.key] = (*routes[side][old.key], rule)
                    if new.key in routes[1 - side]:
                        return (*routes[0][new.key], *reversed(routes[1][new.key]))[0]
                    heapq.heappush(waiting, (new.size + 4 * len(route), next(order), side, new))
    return None
