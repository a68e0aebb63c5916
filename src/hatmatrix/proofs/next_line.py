"""Whether a typed line is the next step of a lesson, in any fair way of writing it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from hatmatrix.algebra import Line
from hatmatrix.errors import UserError
from hatmatrix.language import (
    Identifier,
    Judgement,
    Message,
    Scope,
    Statement,
    Tree,
    Truth,
    judge,
    unreadable,
)
from hatmatrix.language import operators as op
from hatmatrix.language.tree import equated
from hatmatrix.lessons import Step
from hatmatrix.notation import Notation
from hatmatrix.proofs.aim import gap_key
from hatmatrix.proofs.checking import chain_in
from hatmatrix.proofs.laws import flipped
from hatmatrix.proofs.polynomials import Head, Polynomial, TooManyTerms
from hatmatrix.proofs.rule import ProofRule, Standing
from hatmatrix.proofs.rules import RULES
from hatmatrix.proofs.search import Search
from hatmatrix.proofs.translating import polynomial_of
from hatmatrix.typeset import Context, Plain, Printer

_LAWS = [rule for rule in RULES if rule.standing is Standing.LAW]
_REWORDINGS = [rule for rule in RULES if rule.standing is not Standing.RESULT]

_Sides = Sequence[Polynomial]


class Progress(Enum):
    """What a typed line does for a lesson."""

    ACCEPTED = auto()
    REPEAT = auto()
    UNRELATED = auto()
    WRONG = auto()
    """It is false, its shapes do not fit, or it cannot be read."""


_MESSAGES = {
    Progress.ACCEPTED: "Yes, that is this step.",
    Progress.REPEAT: "True, but it says no more than you already had. Take it a step further.",
    Progress.UNRELATED: "That is true, but it is not this step.",
}


class LineReply(NamedTuple):
    """The verdict on a typed line."""

    progress: Progress
    judgement: Judgement

    @property
    def is_accepted(self) -> bool:
        return self.progress is Progress.ACCEPTED

    @property
    def is_wrong(self) -> bool:
        return self.progress is Progress.WRONG

    @property
    def message(self) -> Message:
        return self.judgement.message if self.is_wrong else (_MESSAGES[self.progress],)


class _LessonLine(NamedTuple):
    parsed: Statement
    fitted: Statement
    sides: _Sides


@dataclass(frozen=True)
class Challenge:
    """A step that can be typed."""

    lines: tuple[str, ...]
    """The step's equations as text, with the one that is asked for first."""

    earlier: tuple[str, ...]
    notation: Notation

    @property
    def start(self) -> Tree:
        """The left side, which the student may leave out."""
        return self._read(self.lines)[0].fitted.sides[0]

    def judge(self, text: str) -> LineReply:
        try:
            typed = chain_in(text, self.notation)
        except UserError as error:
            return LineReply(Progress.WRONG, unreadable(error))
        scope, wrong = Scope.general(self.notation), []
        for line in self._readings(typed):
            judgement = judge(line, scope)
            if judgement.verdict is Truth.TRUE and judgement.statement:
                with suppress(TooManyTerms):
                    sides = list(map(polynomial_of, judgement.statement.sides))
                    return LineReply(self._progress(sides), judgement)
                return LineReply(Progress.UNRELATED, judgement)
            wrong.append(judgement)
        return LineReply(Progress.WRONG, wrong[0])

    def _read(self, texts: Sequence[str]) -> list[_LessonLine]:
        return list(filter(None, (_lesson_line(text, self.notation) for text in texts)))

    def _readings(self, typed: Statement) -> Iterator[Statement]:
        """After each of the step's left sides if it has none. Until β̂ is found, e may be e(β)."""
        lines = self._read(self.lines)
        marks = {mark for line in lines for side in line.sides for mark in side.marks}
        is_at_any_beta = "beta" in marks and marks.isdisjoint({"e", "betahat"})
        for each in [_at_any_beta(typed), typed] if is_at_any_beta else [typed]:
            if each.relations and not each.continues:
                yield each
            else:
                yield from (equated(line.parsed.sides[0], *each.sides) for line in lines)

    def _progress(self, typed: _Sides) -> Progress:
        lines, earlier = self._read(self.lines), self._read(self.earlier)
        pairs = [pair for line in lines for pair in combinations(line.sides, 2) if gap_key(*pair)]
        gaps = {gap_key(*pair) for pair in combinations(typed, 2)} - {""}
        if gaps & {gap_key(*pair) for pair in pairs}:
            return Progress.ACCEPTED
        had = {gap_key(*pair) for line in earlier for pair in combinations(line.sides, 2)}
        seen = {side.key for line in earlier for side in line.sides}
        seen |= {line.sides[0].key for line in lines}
        is_reached = typed[-1].key in {line.sides[-1].key for line in lines}
        if gaps <= had or ({side.key for side in typed} <= seen and not is_reached):
            return Progress.REPEAT
        is_fair = any(_rewords(typed[0], typed[-1], *pair) for pair in pairs)
        return Progress.ACCEPTED if is_fair else Progress.UNRELATED


def challenge(steps: Sequence[Step], index: int, context: Context) -> Challenge | None:
    """None unless the step has an equation that holds for any X and y, and is more than tidying."""
    printer, notation = Printer(Plain(), context), context.notation

    def texts(some: Sequence[Step]) -> list[str]:
        lines = (line for step in some for line in step.general if set(line.relations) == {"="})
        return [printer.line(Line(line.sides, line.relations)) for line in lines]

    own = [text for text in reversed(texts([steps[index]])) if _lesson_line(text, notation)]
    return Challenge(tuple(own), tuple(texts(steps[:index])), notation) if own else None


@lru_cache(maxsize=256)
def _lesson_line(text: str, notation: Notation) -> _LessonLine | None:
    with suppress(UserError, TooManyTerms):
        parsed = chain_in(text, notation)
        judgement = judge(parsed, Scope.general(notation))
        if judgement.verdict is Truth.TRUE and judgement.statement:
            sides = list(map(polynomial_of, judgement.statement.sides))
            if len({side.key for side in sides}) > 1:
                return _LessonLine(parsed, judgement.statement, sides)
    return None


def _at_any_beta(line: Statement) -> Statement:
    """With ε for e, unless the line itself writes e(β)."""
    e = Identifier("e")
    for factors in (tree.parts_of(op.PRODUCT) for tree in line.walk()):
        if e in factors[:-1] and any(
            part.bracketed for part in factors[factors.index(e) + 1].walk()
        ):
            return line
    return line.rewritten(lambda tree: tree.changed(key="ε") if tree == e else tree)


def _is_joined(a: Polynomial, b: Polynomial, rules: Sequence[ProofRule], at_zero: bool) -> bool:
    return a.shape == b.shape and next(Search(rules).reasons(a, b, at_zero), None) is not None


def _rewords(left: Polynomial, right: Polynomial, first: Polynomial, last: Polynomial) -> bool:
    """Whether left = right is first = last, a step away on each side or with terms moved across."""
    if not gap_key(left, right):
        return False
    # What the laws of algebra show alone cannot say what takes more than them.
    if _is_joined(left, right, _LAWS, True) and not _is_joined(first, last, _LAWS, True):
        return False
    # A step that is a definition is not said by a line that only uses it, as HH = H uses H's.
    stated = gap_key(first, last)
    rules = [rule for rule in _REWORDINGS if all(gap_key(*form) != stated for form in rule.forms)]
    for a, b in ((left, right), (right, left)) if first.terms and last.terms else ():
        if _is_joined(a, first, rules, False) and _is_joined(b, last, rules, False):
            return True
    gap, aim = (
        a.minus(b).factored(keeping=Head.INNER)[1] for a, b in ((left, right), (first, last))
    )
    scales = {
        sign * c / d for c in aim.terms.values() for d in gap.terms.values() for sign in (1, -1)
    }
    return any(
        _is_joined(form.scaled(scale), aim, rules, False)
        for form in (gap, flipped(gap))
        for scale in sorted(scales)
    )
