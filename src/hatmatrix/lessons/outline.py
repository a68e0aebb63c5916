"""A lesson as it is read: a few sections, each a headline that unfolds into steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from hatmatrix.algebra import Line
from hatmatrix.lessons.matrix_only import without_y
from hatmatrix.lessons.step import Finding, Lesson, Obstacle, Prose, Step
from hatmatrix.regression import Fit

_NEEDS_Y = Obstacle(
    "This lesson needs the values to be fitted, and there are none yet.", "first-line"
)


@dataclass(frozen=True)
class LessonSection:
    """The steps under one heading."""

    heading: str
    headline: Sequence[Line]
    remark: Prose
    steps: Sequence[Step]
    start: int
    """How many of the lesson's steps come before it."""

    @property
    def end(self) -> int:
        return self.start + len(self.steps)

    @property
    def solves(self) -> bool:
        return any(step.finds is Finding.SOLUTION for step in self.steps)


@dataclass(frozen=True)
class Derivation:
    """One lesson for one fit: its steps, or why it has none."""

    steps: Sequence[Step] = ()
    sections: Sequence[LessonSection] = ()
    obstacle: Obstacle | None = None

    def withheld(self, revealed: int) -> frozenset[Finding]:
        """What is still to be found, after that many steps."""
        return frozenset(step.finds for step in self.steps[revealed:] if step.finds)


def derivation(fit: Fit, lesson: Lesson, has_y: bool = True) -> Derivation:
    """Without `has_y`, the fit's y only stands in for a right-hand side that is still empty."""
    if lesson.needs_y and not has_y:
        return Derivation(obstacle=_NEEDS_Y)
    if obstacle := lesson.obstacle(fit):
        return Derivation(obstacle=obstacle)
    steps = lesson.steps(fit) if has_y else without_y(lesson.steps(fit))
    return Derivation(steps, tuple(_sections(steps, lesson.title)))


def _sections(steps: Sequence[Step], title: str) -> Iterator[LessonSection]:
    starts = [k for k, step in enumerate(steps) if step.heading or k == 0]
    for start, end in pairwise([*starts, len(steps)]):
        first, own = steps[start], tuple(steps[start:end])
        headline = first.headline if first.headline or first.remark else _ending(own)
        yield LessonSection(first.heading or title, headline, first.remark, own, start)


@lru_cache(maxsize=16)
def _ending(steps: tuple[Step, ...]) -> Sequence[Line]:
    """For a section that names no headline: its last general line, and its last whole check."""
    general = [line for step in steps for line in step.general]
    numbers = [line for step in steps for line in step.numbers if not line.continues]
    return [replace(line, continues=False) for line in [*general[-1:], *numbers[-1:]]]
