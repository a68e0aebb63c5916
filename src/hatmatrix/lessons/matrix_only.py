"""A lesson for a matrix with no right-hand side: the whole argument, and the numbers of X alone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from hatmatrix.algebra import Expression, Line, T, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import Manner, ShownMatrix, ShownScalar, manner_of, value
from hatmatrix.lessons.step import Step

_FROM_Y = (s.y, s.betahat, s.betahat_kept, s.yhat, s.e, s.SSE)
_NUMERIC = (
    *(Manner.VALUE, Manner.DECIMALS, Manner.UNFACTORED, Manner.AUGMENTED),
    *(Manner.ROOTS, Manner.IN_ROOTS, Manner.DIGITS),
)
_IN_LETTERS = {value(right): right for right in (times(T(s.X), s.y), times(T(s.X_kept), s.y))}
"""So that the normal equations keep the numbers of XᵀX."""


def without_y(steps: Sequence[Step]) -> list[Step]:
    """A step that was nothing but arithmetic on y goes altogether."""
    kept = ((step, _step_without_y(step)) for step in steps if not step.needs_y)
    return [
        new for old, new in kept if new.general or new.numbers or new.heading or not old.numbers
    ]


def numbers_in(side: Expression) -> list[Expression]:
    """The parts that are written as the student's numbers."""
    return [part for part in side.atoms(ShownMatrix, ShownScalar) if manner_of(part) in _NUMERIC]


@lru_cache(maxsize=256)
def _step_without_y(step: Step) -> Step:
    numbers = filter(None, map(_line_without_y, step.numbers))
    return replace(
        step,
        numbers=[line for line in numbers if any(map(numbers_in, line.sides))],
        headline=list(filter(None, map(_line_without_y, step.headline))),
    )


@lru_cache(maxsize=256)
def _line_without_y(line: Line) -> Line | None:
    sides = [side.xreplace(_IN_LETTERS) for side in line.sides]
    kept = [side for side in sides if not any(part.has(*_FROM_Y) for part in numbers_in(side))]
    if len(kept) == len(sides):
        return replace(line, sides=tuple(kept))
    if len(kept) < 2 or set(line.relations) != {"="}:
        return None
    return Line(tuple(kept), line.relations[: len(kept) - 1], line.continues)


@lru_cache(maxsize=256)
def shows_only_x(line: Line) -> bool:
    """Whether every number in it follows from X, so that a new y leaves it as it was."""
    of_x = {s.X, s.X_kept, s.H, s.ones, s.n, s.p, s.rank}
    return all(
        part.args[0].free_symbols <= of_x for side in line.sides for part in numbers_in(side)
    )
