"""What is being proved: which rules it allows, and whether a link only says it again."""

from collections.abc import Sequence
from functools import cache, cached_property

from hatmatrix.language import NumberLiteral, Statement, Tree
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
        first, second = link.sides
        if _cancels_its_terms(first, second) or _cancels_its_terms(second, first):
            return False
        if self.direct is None or self.barred:
            return True
        # The only proofs of so short a goal are made of tidying, so how it is written counts.
        if _written_terms(link) == _written_terms(self._goal):
            return True
        for a, b in ((first, second), (second, first)):
            if b == _transposed_by_parts(a) or _spells_out(a, b):
                return False
        return _padding_in(link) > _padding_in(self._goal)

    def is_disguised(self, left: Polynomial, right: Polynomial, rules: Sequence[ProofRule]) -> bool:
        """Whether the rules do all the goal's work, between sides that only add to its own."""
        search = Search(self.rules)
        if not self._goal or not rules or gap_key(left, right) == gap_key(*self._sides):
            return False
        first, last = self._sides
        if not search.joins(first, last, rules):
            return False
        reached = [search.reach(side, rules) for side in self._sides]
        if {left.key, right.key} <= reached[0].keys() | reached[1].keys():
            return False
        return any(
            self._pads(search, a, first, first.key in reached[1])
            and self._pads(search, b, last, last.key in reached[0])
            for a, b in ((left, right), (right, left))
        )

    def _pads(self, search: Search, side: Polynomial, plain: Polynomial, is_end: bool) -> bool:
        """Whether `side` is `plain` and more, and not just on the way to the simpler end."""
        is_longer = side.size > max(each.size for each in self._sides)
        has_terms = bool(plain.terms) and plain.terms.items() <= side.terms.items()
        has_factors = len(plain.terms) == len(side.terms) == 1 and all(
            " ".join(own) in " ".join(other)
            for own, other in zip(*plain.terms, *side.terms, strict=True)
        )
        if side.key == plain.key or (is_longer and (has_terms or has_factors)):
            return True
        if not is_longer and (is_end or self.direct is not None):
            return False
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


def _transposed_by_parts(tree: Tree) -> Tree | None:
    """BᵀAᵀ for (AB)ᵀ and Aᵀ + Bᵀ for (A + B)ᵀ, with any double transposes that this makes."""

    def turned(term: Tree) -> Tree:
        negated = term.parts_of(op.NEGATIVE)
        return op.NEGATIVE(op.TRANSPOSE(*negated)) if negated else op.TRANSPOSE(term)

    inside = (tree.parts_of(op.TRANSPOSE) or (op.BLANK(),))[0]
    if factors := inside.parts_of(op.PRODUCT):
        return op.PRODUCT(*map(op.TRANSPOSE, reversed(factors)))
    return op.SUM(*map(turned, inside.parts_of(op.SUM))) if inside.applies(op.SUM) else None


def _written_terms(line: Statement) -> set[frozenset[Tree]]:
    return {frozenset(side.parts_of(op.SUM) or (side,)) for side in line.sides}


def _padding_in(line: Statement) -> int:
    """How many parts could be padding: numbers, I, double transposes and like terms."""

    def amount(part: Tree) -> int:
        if terms := part.parts_of(op.SUM):
            return max(0, len(terms) - len(polynomial_of(part).terms))
        if (power := part.parts_of(op.POWER)) and isinstance(power[1], NumberLiteral):
            return -1 if power[1].value > 1 else 0
        is_double = any(inner.applies(op.TRANSPOSE) for inner in part.parts_of(op.TRANSPOSE))
        return is_double or isinstance(part, NumberLiteral) or part.applies(op.IDENTITY, op.ZEROS)

    return sum(map(amount, line.walk()))


def _cancels_its_terms(product: Tree, pair: Tree) -> bool:
    """Whether `pair` is the product multiplied out and seen to cancel, as X − X is of (I − H)X."""
    written = pair.parts_of(op.SUM)
    if not product.applies(op.PRODUCT) or len(written) != 2 or polynomial_of(pair).terms:
        return False
    made = MULTIPLYING_OUT(polynomial_of(product)).split()
    return len(made) == 2 and any(polynomial_of(t).key == m.key for t in written for m in made)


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
