"""Judges a chain of equal expressions, one link at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hatmatrix import limits
from hatmatrix.errors import TextError, UserError
from hatmatrix.language import (
    Judgement,
    Message,
    Relation,
    Scope,
    Statement,
    Tree,
    Truth,
    judge,
    parse,
    unreadable,
)
from hatmatrix.language import operators as op
from hatmatrix.language.tree import equated
from hatmatrix.notation import Notation
from hatmatrix.progress import checkpoint
from hatmatrix.proofs.aim import Aim
from hatmatrix.proofs.polynomials import Polynomial, TooManyTerms
from hatmatrix.proofs.remarks import without_remark
from hatmatrix.proofs.rule import ProofRule
from hatmatrix.proofs.rules import LENGTH
from hatmatrix.proofs.search import Search, next_rule
from hatmatrix.proofs.translating import polynomial_of

TIDYING = "tidying"

_GOAL = "This is true, but it is the goal itself. Write a line between its two sides."
_LEAP = "This is true, but it takes more than two rules. Write a line between."
_TOO_MANY = f"A proof can have at most {limits.PROOF_LINKS} equals signs."
_TOO_LONG = "This is true, but it is too long to follow. Take a smaller step."


class LinkVerdict(StrEnum):
    """What one equals sign of a proof is."""

    STEP = auto()
    LEAP = auto()
    FALSE = auto()
    SHAPE = auto()
    UNREADABLE = auto()


@dataclass(frozen=True)
class Link:
    """The verdict on one equals sign, and why."""

    verdict: LinkVerdict
    message: Message
    judgement: Judgement
    """Whether it is true, with the two sides as they were read, and any counterexample."""

    rules: tuple[ProofRule, ...] = ()
    """Those of a step. One that only tidies has none."""

    aim: Aim | None = None

    @property
    def reasons(self) -> tuple[Message, ...]:
        """The names of a step's rules."""
        if self.verdict is not LinkVerdict.STEP:
            return ()
        return tuple(rule.name for rule in self.rules) or ((TIDYING,),)

    @property
    def explanation(self) -> Message:
        """The message with any counterexample, as one passage."""
        is_wrong = self.verdict not in (LinkVerdict.STEP, LinkVerdict.LEAP)
        return self.judgement.explanation if is_wrong else self.message


@dataclass(frozen=True)
class CheckedProof:
    """A goal, and the links of a chain that sets out to prove it."""

    goal: Judgement
    links: tuple[Link, ...]
    arrives: bool = True
    """Whether the chain runs from one side of the goal to the other."""

    @property
    def proved(self) -> bool:
        is_sound = all(link.verdict is LinkVerdict.STEP for link in self.links)
        return bool(self.links) and self.arrives and is_sound

    def conclusion(self, notation: Notation) -> Message:
        if not self.proved:
            return ("Not proved yet.",)
        if not self.goal.holds_if:
            return ("Proved.",)
        proved = "Proved, where the ones vector is in the column space of {X}"
        return (notation.either(proved + ", as it is with an intercept.", proved + "."),)


def is_provable(goal: Judgement) -> bool:
    """Whether it is true, in general or with an intercept."""
    return goal.verdict is Truth.TRUE or goal.holds_if is not None


class Side(NamedTuple):
    """One expression of a chain, as parsed, or why it could not be."""

    parsed: Tree | UserError
    source: tuple[str, int]
    """Its text and its place there. Equal trees can differ in meaning, as u·v and uv do."""


def chain_in(text: str, notation: Notation) -> Statement:
    """As parsed. Raises UserError if it is too long, or has a relation other than =."""
    if len(text) > limits.PROOF_LINE_CHARACTERS:
        reason = f"A line of a proof can have at most {limits.PROOF_LINE_CHARACTERS:,} characters."
        raise TextError(reason, limits.PROOF_LINE_CHARACTERS)
    line = parse(text, Scope.general(notation))
    for relation, side in zip(line.relations, line.sides[not line.continues :], strict=True):
        if relation is not Relation.EQUAL:
            reason = f"A proof here is a chain of equal expressions, so it cannot use {relation}."
            raise TextError(reason, side.span.start)
    return line


def sides_in(text: str, notation: Notation) -> list[Side]:
    """One for each expression, even if some cannot be read. An opening = is passed over.

    So is a reason or a closing word at the end, such as (since P² = P) or QED.
    """
    text = without_remark(text)
    try:
        parsed: list[Tree | UserError] = [*chain_in(text, notation).sides]
    except UserError:
        parsed = [_alone(text[a + 1 : b], a + 1, notation) for a, b in pairwise(_cuts(text))]
    return [Side(each, (text, place)) for place, each in enumerate(parsed)]


def _cuts(text: str) -> list[int]:
    """Before, between and after the sides. The = of a sum's {i=1} is inside brackets."""
    cuts, depth = [-1], 0
    is_balanced = sum(map(text.count, "({")) == sum(map(text.count, ")}"))
    for place, character in enumerate(text):
        depth += (character in "({") - (character in ")}") if is_balanced else 0
        if character == "=" and depth <= 0:
            cuts.append(place)
    if len(cuts) > limits.PROOF_LINKS + 2:
        raise UserError(_TOO_MANY)
    return [*cuts[text.lstrip().startswith("=") :], len(text)]


def _alone(piece: str, start: int, notation: Notation) -> Tree | UserError:
    try:
        return chain_in(piece, notation).sides[0]
    except TextError as error:
        return TextError(error.reason, start + error.position)
    except UserError as error:
        return error


def check_chain(sides: Sequence[Side], goal: tuple[Side, Side], notation: Notation) -> list[Link]:
    """A link for each side after the first. Raises UserError if there are too many."""
    if len(sides) > limits.PROOF_LINKS + 1:
        raise UserError(_TOO_MANY)
    links: list[Link] = []
    for left, right in pairwise(sides):
        checkpoint()
        link = _link(left, right, goal, notation)
        if all(each.aim for each in (*links, link)) and not is_provable(judged(*goal, notation)):
            # A bare I or a free letter can have been read one way here and another way before.
            whole = judged(sides[0], right, notation)
            link = link if is_provable(whole) else _wrong(whole)
        links.append(link)
    return links


@lru_cache(maxsize=512)
def judged(left: Side, right: Side, notation: Notation) -> Judgement:
    """Whether the two are equal."""
    if isinstance(left.parsed, UserError):
        return unreadable(left.parsed)
    if isinstance(right.parsed, UserError):
        return unreadable(right.parsed)
    return judge(equated(left.parsed, right.parsed), Scope.general(notation))


@lru_cache(maxsize=64)
def _aim(goal: tuple[Side, Side], notation: Notation) -> Aim:
    """A goal that is false bars no rule, and no true link can restate it."""
    stated = judged(*goal, notation)
    return Aim(stated.statement if is_provable(stated) else None, stated.holds_if is not None)


def _wrong(judgement: Judgement) -> Link:
    return Link(LinkVerdict(judgement.verdict.value), judgement.message, judgement)


@lru_cache(maxsize=512)
def _link(left: Side, right: Side, goal: tuple[Side, Side], notation: Notation) -> Link:
    judgement = judged(left, right, notation)
    is_assumed = judgement.holds_if and judged(*goal, notation).holds_if
    if judgement.verdict is not Truth.TRUE and not is_assumed:
        return _wrong(judgement)
    try:
        return _true_link(judgement, _aim(goal, notation))
    except TooManyTerms:
        return Link(LinkVerdict.LEAP, (_TOO_LONG,), judgement)


def sides_of(judgement: Judgement) -> tuple[Polynomial, Polynomial]:
    """The two ends of a true line. Raises TooManyTerms."""
    assert judgement.statement
    sides = judgement.statement.sides
    return polynomial_of(sides[0]), polynomial_of(sides[-1])


def _true_link(judgement: Judgement, aim: Aim) -> Link:
    assert judgement.statement
    left, right = sides_of(judgement)
    leap = Link(LinkVerdict.LEAP, (_LEAP,), judgement, aim=aim)
    if aim.is_restated(judgement.statement, left, right):
        return replace(leap, message=_about_the_goal(aim))
    search = Search(aim.rules)
    for rules in search.reasons(left, right):
        if aim.is_disguised(left, right, rules):
            leap = replace(leap, message=_about_the_goal(aim))
        else:
            rules = _narrowed(search, left, right, rules)
            before, after = (
                {part for part in side.walk() if part.applies(op.SQUARED_NORM)}
                for side in judgement.statement.sides
            )
            rules = (*rules, LENGTH)[:2] if len(before) != len(after) else rules
            return Link(LinkVerdict.STEP, _by(rules), judgement, rules, aim)
    for rule in aim.barred if leap.message == (_LEAP,) else ():
        if Search(aim.barred).joins(left, right, (rule,)):
            circle = ", which is the goal or follows from it. Find another way."
            return replace(leap, message=("This is true, but it uses ", *rule.name, circle))
    return leap


def _narrowed(
    search: Search, left: Polynomial, right: Polynomial, rules: tuple[ProofRule, ...]
) -> tuple[ProofRule, ...]:
    for place, rule in enumerate(rules):
        for case in rule.cases:
            narrower = (*rules[:place], case, *rules[place + 1 :])
            if search.joins(left, right, narrower):
                return narrower
    return rules


def _by(rules: Sequence[ProofRule]) -> Message:
    names = [part for rule in rules for part in (", and ", *rule.name)][1:]
    return "By ", *(names or [TIDYING]), "."


def _about_the_goal(aim: Aim) -> Message:
    if aim.direct is None:
        return (_GOAL,)
    reason = aim.direct[0].name if aim.direct else (TIDYING,)
    return "This is true, but it is the goal itself, which needs no more than ", *reason, "."


def hint(link: Link) -> Message:
    """The next rule to try, for a leap."""
    rule = next_rule(*sides_of(link.judgement), link.aim.rules) if link.aim else None
    if not rule:
        return ("No rule in sight leads there. Try a line that changes just one thing.",)
    return "Try ", *rule.name, " next."


def prove(text: str, notation: Notation | None = None) -> CheckedProof:
    """A whole chain, "A = B = C", whose goal is that its first expression equals its last."""
    notation = notation or Notation()
    sides = sides_in(text, notation)
    if len(sides) < 2:
        raise UserError("A proof is a chain of equal expressions, such as “A = B = C”.")
    goal = sides[0], sides[-1]
    links = check_chain(sides, goal, notation)
    return CheckedProof(judged(*goal, notation), tuple(links))
