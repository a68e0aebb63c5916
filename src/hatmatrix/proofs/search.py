"""Looks for the rules that join two expressions, by rewriting both until they meet.

Rewrites go one way, and apply everywhere. Working from both ends is what lets a link use a rule
backwards, or at only some of its places.
"""

import heapq
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count

from flint import fmpq

from hatmatrix.progress import checkpoint
from hatmatrix.proofs.polynomials import Monomial, Polynomial, TooManyTerms, total
from hatmatrix.proofs.rewriting import Rewrite, Rewriter
from hatmatrix.proofs.rule import ProofRule, Standing

Rules = frozenset[ProofRule]
Stage = tuple[ProofRule, Polynomial]
"""A rule, and what it leads to."""

_DEPTH = 4
"""The most rewrites from each end."""

_LINK_EFFORT = 5_000
_HINT_EFFORT = 30_000
"""In letters that are written. It is counted and not timed, so every machine agrees."""


class Search:
    """Rewriting by some rules. It remembers its results, and stops when its effort is spent."""

    def __init__(self, rules: Sequence[ProofRule], effort: int = _LINK_EFFORT) -> None:
        self._rules = rules
        self._effort = effort
        self._done: dict[tuple[str, ProofRule], list[Polynomial]] = {}
        self._terms: dict[tuple[Monomial, Rewrite], Polynomial | None] = {}
        self._rewriter = cache(Rewriter)

    def moves(self, start: Polynomial, rule: ProofRule) -> list[Polynomial]:
        """What one use of the rule can make of it."""
        if (found := self._done.get((start.key, rule))) is None:
            found = self._done[start.key, rule] = []
            for rewrite in rule.rewrites:
                if rewrite.needs in start.key and self._effort > 0:
                    try:
                        result = self._rewritten(start, rewrite)
                    except TooManyTerms:
                        self._effort -= 500
                        continue
                    if result.key != start.key:
                        self._effort -= 4 + len(result.terms)
                        found.append(result)
        return found

    def _rewritten(self, start: Polynomial, rewrite: Rewrite) -> Polynomial:
        """A term at a time, since the sums in one search share most of their terms."""
        parts, kept = [], {}
        for monomial, coefficient in start.terms.items():
            key = monomial, rewrite
            if key not in self._terms:
                term = Polynomial({monomial: fmpq(1)}, start.shape)
                new = self._rewriter(rewrite)(term)
                self._terms[key] = None if new is term else new
                self._effort -= 2 if new is term else term.size + new.size
            if made := self._terms[key]:
                parts.append(made.scaled(coefficient))
            else:
                kept[monomial] = coefficient
        return total([Polynomial(kept, start.shape), *parts], start.shape) if parts else start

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
        if at_zero:
            shared = Polynomial(dict(left.terms.items() & right.terms.items()), left.shape)
            left, right = left.minus(shared), right.minus(shared)
        relevant = _relevant(self._rules, left, right)
        laws = [rule for rule in relevant if rule.standing is Standing.LAW]
        given: set[Rules] = set()
        # Pairs of laws are few and common, so they are tried before the effort runs out.
        for most, among in ((1, relevant), (2, laws), (2, relevant)):
            for found in self._meetings((left, right), among, most, at_zero):
                new = [rules for rules in found if not any(old <= rules for old in given)]
                for places in sorted(sorted(map(self._rules.index, rules)) for rules in new):
                    yield tuple(self._rules[place] for place in places)
                given.update(new)

    def _meetings(
        self, ends: Sequence[Polynomial], among: Sequence[ProofRule], most: int, at_zero: bool
    ) -> Iterator[set[Rules]]:
        """The sets of rules that join the ends, after each round from the cheaper end."""
        nothing: Rules = frozenset()
        seen = [{end.key: [nothing]} for end in ends]
        newest = [[(end, nothing)] for end in ends]
        turns = [0, 1] * _DEPTH
        while turns:
            checkpoint()
            side = min(turns, key=lambda k: sum(each.size for each, _ in newest[k]))
            turns.remove(side)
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


def _relevant(rules: Sequence[ProofRule], left: Polynomial, right: Polynomial) -> list[ProofRule]:
    """A detour through QR or the errors is no reason for a link that mentions neither."""
    marks = left.marks | right.marks
    marks |= {"Q", "R"} if marks & {"Q", "R"} else set()
    return [rule for rule in rules if not rule.asides or not rule.asides.isdisjoint(marks)]


def route(left: Polynomial, right: Polynomial, rules: Sequence[ProofRule]) -> list[Stage]:
    """Some way from left to right, however many rules it takes. It is empty if none is found."""
    rules = _relevant(rules, left, right)
    search, order = Search(rules, _HINT_EFFORT), count()
    routes: list[dict[str, tuple[Stage, ...]]] = [{left.key: ()}, {right.key: ()}]
    waiting = [(0, next(order), side, end) for side, end in enumerate((left, right))]
    while waiting:
        checkpoint()
        *_, side, old = heapq.heappop(waiting)
        for rule in rules:
            for new in search.moves(old, rule):
                if new.key not in routes[side]:
                    # From the right end, a rule is read backwards, and leads to the old form.
                    way = routes[side][new.key] = (*routes[side][old.key], (rule, (new, old)[side]))
                    if new.key in routes[1 - side]:
                        return [*routes[0][new.key], *reversed(routes[1][new.key])]
                    heapq.heappush(waiting, (new.size + 4 * len(way), next(order), side, new))
    return []


def next_rule(left: Polynomial, right: Polynomial, rules: Sequence[ProofRule]) -> ProofRule | None:
    """The first on some route, or without one, a definition that opens the left side up."""
    if stages := route(left, right, rules):
        return stages[0][0]
    rules = _relevant(rules, left, right)
    definitions = (rule for rule in rules if rule.standing is Standing.DEFINITION)
    afresh = Search(rules)
    return next((rule for rule in definitions if afresh.moves(left, rule)), None)
