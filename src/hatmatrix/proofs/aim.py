"""What is being proved: which rules it allows, and whether a link only says it again."""

from collections.abc import Sequence
from functools import cache, cached_property

from hatmatrix.language import Statement, Tree
from hatmatrix.language import operators as op
from hatmatrix.proofs.laws import MULTIPLYING_OUT
from hatmatrix.proofs.polynomials import Head, Polynomial, TooManyTerms
from hatmatrix.proofs.rule import ProofRule, Standing
from hatmatrix.proofs.rules import RULES
from hatmatrix.proofs.search import Search
from hatmatrix.proofs.translating import polynomial_of

_DEFINITIONS = [rule for rule in reversed(RULES) if rule.standing is Standing.DEFINITION]


class Aim:
    """The two sides of a true goal, or no goal at all. Making one raises TooManyTerms."""

    def __init__(self, goal: Statement | None, has_ones: bool) -> None:
        self._goal = goal
        self._sides = tuple(map(polynomial_of, goal.sides)) if goal else ()
        essence = _essence(*self._sides) if goal else None
        own = [rule for rule in RULES if essence in _essences(rule)]
        usable = [rule for rule in RULES if has_ones or not rule.needs_ones]
        self.barred = [rule for rule in usable if any(map(rule.follows_from, own))]
        """The goal itself as a result, and what follows from it."""

        self.rules = [rule for rule in usable if rule not in self.barred]

    @cached_property
    def direct(self) -> tuple[ProofRule, ...] | None:
        """The one rule that the goal is, or none if it is only tidying. Otherwise it is None."""
        search, (left, right) = Search(self.rules), self._sides
        singles = [(), *((rule,) for rule in self.rules)]
        return next((rules for rules in singles if search.joins(left, right, rules)), None)

    def is_restated(self, link: Statement, left: Polynomial, right: Polynomial) -> bool:
        """Whether the link is the goal, but for tidying and terms that both sides share."""
        if not self._goal or gap_key(left, right) != gap_key(*self._sides):
            return False
        if self.direct is None:
            return True
        # The only proofs of so short a goal are made of tidying, so how it is written counts.
        first, second = link.sides
        if set(link.sides) == set(self._goal.sides):
            return True
        if second == _reversed(first) or first == _reversed(second):
            return False
        if _spells_out(first, second) or _spells_out(second, first):
            return False
        keeps_lengths = lengths_in(link) >= lengths_in(self._goal)
        return keeps_lengths and _divisors(link) == _divisors(self._goal)

    def is_disguised(self, left: Polynomial, right: Polynomial, rules: Sequence[ProofRule]) -> bool:
        """Whether the rules do all the goal's work, between sides that only add to its own."""
        search = Search(self.rules)
        if not self._goal or not rules or gap_key(left, right) == gap_key(*self._sides):
            return False
        return search.joins(self._sides[0], self._sides[1], rules) and any(
            all(self._pads(search, *pair) for pair in zip(ends, self._sides, strict=True))
            for ends in ((left, right), (right, left))
        )

    def _pads(self, search: Search, side: Polynomial, plain: Polynomial) -> bool:
        if side.key == plain.key:
            return True
        if side.size <= max(each.size for each in self._sides):
            return False
        if plain.terms and plain.terms.items() <= side.terms.items():
            return True
        if plain.word and f" {' '.join(plain.word)} " in f" {' '.join(side.word)} ":
            return True
        return any(plain.key in search.reach(side, (rule,)) for rule in self.rules)


def gap_key(left: Polynomial, right: Polynomial) -> str:
    """The same for an equation with its terms moved across, or both sides scaled."""
    gap = left.minus(right)
    return gap.factored(keeping=Head.LETTER)[1].key if gap.terms else ""


def _unfolded(side: Polynomial) -> Polynomial:
    for rule in _DEFINITIONS:
        side = rule.rewrites[0](side)
    return side


def _essence(left: Polynomial, right: Polynomial) -> str:
    """The same for equations that differ by definitions."""
    try:
        left, right = _unfolded(left), _unfolded(right)
        return gap_key(left, right) or left.key
    except TooManyTerms:
        return ""


@cache
def _essences(rule: ProofRule) -> frozenset[str]:
    if rule.standing is Standing.LAW or rule.standing is Standing.DEFINITION:
        return frozenset()
    return frozenset(_essence(*form) for form in rule.forms)


def _reversed(tree: Tree) -> Tree | None:
    """BᵀAᵀ for (AB)ᵀ, with any double transposes that this makes."""
    factors = (tree.parts_of(op.TRANSPOSE) or (op.BLANK(),))[0].parts_of(op.PRODUCT)
    return op.PRODUCT(*map(op.TRANSPOSE, reversed(factors))) if factors else None


def _spells_out(compact: Tree, spelt: Tree) -> bool:
    """Whether `spelt` has terms that cancel, all of which come from multiplying `compact` out."""
    made, written = (
        [polynomial_of(term) for term in side.parts_of(op.SUM) or (side,)]
        for side in (compact, spelt)
    )
    cancelled = {m for term in written for m in term.terms} - polynomial_of(spelt).terms.keys()
    before = {m for term in made for m in term.terms}
    after = {m for term in made for m in MULTIPLYING_OUT(term).terms}
    return bool(cancelled) and cancelled <= after - before


def lengths_in(line: Statement | Tree) -> set[Tree]:
    return {part for part in line.walk() if part.applies(op.SQUARED_NORM)}


def _divisors(line: Statement) -> set[Tree]:
    """Those such as aᵀa, since gathering two of them into (aᵀa)² is work in a short proof."""
    divisors = (part for part in line.walk() if part.applies(op.RECIPROCAL))
    return {divisor for divisor in divisors if Head.INNER in polynomial_of(divisor).marks}
