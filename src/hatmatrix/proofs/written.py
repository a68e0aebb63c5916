"""A proof as a document holds it: a goal and typed lines, checked and laid out in rows."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from hatmatrix.document.document import Proof
from hatmatrix.errors import UserError
from hatmatrix.language import Judgement, Message, Relation, Statement, Truth, unreadable
from hatmatrix.notation import Notation
from hatmatrix.proofs.checking import (
    CheckedProof,
    Link,
    LinkVerdict,
    Side,
    check_chain,
    hint,
    is_provable,
    judged,
    sides_in,
    sides_of,
)
from hatmatrix.proofs.polynomials import TooManyTerms
from hatmatrix.proofs.remarks import with_sides


class ProofRow(NamedTuple):
    """One link, and where it was typed."""

    line: int
    link: Link
    side: Side

    @property
    def statement(self) -> Statement | None:
        """Its right side, after an equals sign."""
        read = self.link.judgement.statement
        shown = read.sides[-1] if read else self.side.parsed
        return (
            None if isinstance(shown, UserError) else Statement((shown,), (Relation.EQUAL,), True)
        )

    @property
    def is_step(self) -> bool:
        return self.link.verdict is LinkVerdict.STEP


@dataclass(frozen=True)
class WrittenProof:
    """A document's proof, with the verdict on each of its lines."""

    proof: Proof
    checked: CheckedProof
    rows: tuple[ProofRow, ...] = ()
    ends: tuple[Side, Side] | None = None
    """The goal's sides, the one that the chain starts from first. None if it cannot be proved."""

    is_backwards: bool = False

    @property
    def start(self) -> Statement | None:
        goal = self.checked.goal.statement
        return Statement((goal.sides[self.is_backwards],)) if goal and self.ends else None

    def hint_before(self, line: int) -> Message:
        """For a line that would be written there: towards the one after it, or to the end."""
        assert self.ends
        before = [self.ends[0], *(row.side for row in self.rows if row.line < line)][-1]
        later = (row.side for row in self.rows if row.line >= line and row.link.aim)
        for target in (*list(later)[:1], self.ends[1]):
            (link,) = check_chain((before, target), self.ends, self.proof.notation)
            if link.verdict is LinkVerdict.STEP:
                return "One step is enough from here. ", *link.message
            if link.verdict is LinkVerdict.LEAP:
                return hint(link)
        return ("First mend the line that is marked ✗.",)


def goal_in(text: str, notation: Notation) -> tuple[Judgement, tuple[Side, Side] | None]:
    """The verdict on a goal, and its two sides if it can be proved."""
    try:
        sides = sides_in(text, notation)
        if len(sides) != 2 and not any(isinstance(side.parsed, UserError) for side in sides):
            raise UserError("A goal is two expressions with = between them.")
    except UserError as error:
        return unreadable(error), None
    goal = judged(sides[0], sides[-1], notation)
    if len(sides) != 2 and goal.verdict is not Truth.UNREADABLE:
        return unreadable(UserError("A goal has just one equals sign.")), None
    return goal, (sides[0], sides[-1]) if is_provable(goal) else None


def check_written(proof: Proof) -> WrittenProof:
    goal, ends = goal_in(proof.goal, proof.notation)
    if not ends:
        return WrittenProof(proof, CheckedProof(goal, ()))
    try:
        typed = [sides_in(with_sides(line, proof.goal), proof.notation) for line in proof.lines]
        is_backwards = bool(typed) and len(typed[0]) > 1 and typed[0][0].parsed == ends[1].parsed
        ends = (ends[1], ends[0]) if is_backwards else ends
        placed = list(_without_repeats(ends[0], typed))
        links = check_chain([ends[0], *(side for _, side in placed)], ends, proof.notation)
    except UserError as error:
        return WrittenProof(proof, CheckedProof(unreadable(error), ()))
    rows = tuple(ProofRow(n, link, side) for (n, side), link in zip(placed, links, strict=True))
    arrives = bool(rows) and _is_the_same(rows[-1].side, ends[1], proof.notation)
    return WrittenProof(proof, CheckedProof(goal, tuple(links), arrives), rows, ends, is_backwards)


def _without_repeats(start: Side, typed: list[list[Side]]) -> Iterator[tuple[int, Side]]:
    """A line may open with the expression before it, or with the one that the chain starts from."""
    previous = start
    for line, sides in enumerate(typed):
        repeats = len(sides) > 1 and sides[0].parsed in (previous.parsed, start.parsed)
        yield from ((line, side) for side in sides[repeats:])
        previous = sides[-1]


def _is_the_same(one: Side, other: Side, notation: Notation) -> bool:
    """But for tidying."""
    judgement = judged(one, other, notation)
    with suppress(TooManyTerms):
        if judgement.verdict is Truth.TRUE:
            left, right = sides_of(judgement)
            return left.key == right.key
    return False
