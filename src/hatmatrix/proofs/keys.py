"""A proof of a goal for a key: the one that is given, the course's own, or one that is found."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from hatmatrix.document.document import Proof
from hatmatrix.proofs.checking import LinkVerdict, Side, check_chain, sides_in, sides_of
from hatmatrix.proofs.goals import goals_for
from hatmatrix.proofs.search import route
from hatmatrix.proofs.spelling import CannotSpell, spelled
from hatmatrix.proofs.written import WrittenProof, check_written


@lru_cache(maxsize=64)
def key_for(goal: Proof, between: tuple[str, ...] = ()) -> WrittenProof | None:
    """`between` has lines to try first. Whatever is returned has been checked, and is proved."""
    ends = check_written(goal).ends
    if not ends:
        return None
    last = goal.goal.rpartition("=")[2].strip()
    for lines in _candidates(goal, ends, between):
        written = check_written(replace(goal, lines=(*lines, last)))
        if written.checked.proved:
            return written
    return None


def _candidates(
    goal: Proof, ends: tuple[Side, Side], between: tuple[str, ...]
) -> Iterator[Sequence[str]]:
    if between:
        yield between
    sides = [end.parsed for end in ends]
    for known in goals_for(goal.notation):
        own = [side.parsed for side in sides_in(known.claim, goal.notation)]
        if sides in (own, own[::-1]):
            yield known.between.split(" = ")[:: 1 if sides == own else -1]
    (link,) = check_chain(ends, ends, goal.notation)
    if link.verdict is not LinkVerdict.LEAP or not link.aim:
        return
    stages = route(*sides_of(link.judgement), link.aim.rules)
    try:
        yield [spelled(stage, goal.notation) for _, stage in stages[:-1]]
    except CannotSpell:
        return
