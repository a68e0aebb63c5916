"""A derivation is data: steps without markup."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from hatmatrix.algebra import Line, Symbolic
from hatmatrix.notation import Course, Notation
from hatmatrix.regression import Fit

Prose = tuple[str | Symbolic | Line, ...]
"""A sentence, with expressions among its words."""

Focus = Literal["X", "y", "yhat", "e"]

_SYSTEMS = {
    "first-line": "line-as-a-system",
    "outlier": "line-as-a-system",
    "two-predictors": "parabola-as-a-system",
    "sign-flip": "parabola-as-a-system",
    "dependent-columns": "many-solutions",
}


class Finding(Enum):
    """A result that a lesson works towards, and that other panes hold back until it gets there."""

    SOLUTION = auto()
    """β̂, and with it ŷ, e, the fitted line and R²."""

    HAT = auto()
    """H, and with it the leverages."""


@dataclass(frozen=True, eq=False)
class Step:
    """One move of an argument: why it is made, and what it gives."""

    reason: Prose
    general: Sequence[Line] = ()
    numbers: Sequence[Line] = ()
    """The same step for the student's own data."""

    heading: str = ""
    """Of the section that this step opens."""

    shapes: bool = False
    """Whether the dimensions are the point, and so are shown without being asked for."""

    focus: tuple[Focus, ...] = ()
    """What the plots bring forward at this step."""

    headline: Sequence[Line] = ()
    """The results of the section that this step opens, which stand for it while it is folded."""

    remark: Prose = ()
    """What must be said with the headline, for it not to mislead."""

    finds: Finding | None = None
    needs_y: bool = False
    """Whether its very words depend on y, so that it is left out for a matrix alone."""


def section(
    heading: str,
    headline: Sequence[Line],
    steps: Sequence[Step],
    remark: Prose = (),
    needs_y: bool = False,
) -> tuple[Step, ...]:
    """The steps, with the first of them opening a section. With `needs_y`, they all do."""
    if needs_y:
        steps = [replace(step, needs_y=True) for step in steps]
    return replace(steps[0], heading=heading, headline=headline, remark=remark), *steps[1:]


@dataclass(frozen=True)
class Obstacle:
    """Why a lesson does not apply to a model, and the name of an example where it does."""

    reason: str
    example: str

    def example_in(self, course: Course) -> str:
        """Linear algebra has a system in place of each of the usual examples."""
        is_system = course is Course.LINEAR_ALGEBRA
        return _SYSTEMS.get(self.example, self.example) if is_system else self.example


class TypedHypothesis(NamedTuple):
    """Equations in the coefficients, and the notation that numbers them."""

    text: str
    notation: Notation


def _always_applies(fit: Fit) -> Obstacle | None:
    return None


@dataclass(frozen=True, eq=False)
class Lesson:
    """A named argument, whose steps depend on the form of the fit but hold none of its numbers."""

    name: str
    """As `--lesson` takes it."""

    title: str
    steps: Callable[[Fit], Sequence[Step]]
    obstacle: Callable[[Fit], Obstacle | None] = _always_applies
    needs_y: bool = False
    """Whether it has nothing to show for a matrix alone."""

    linear_algebra: "Lesson | None" = None
    """The same lesson in that course's words, unless it is about statistics."""

    rounding: Callable[[int, Fit], Sequence[Step]] | None = None
    """For a lesson that rounds its arithmetic: its steps when that many digits are kept."""

    testing: Callable[[TypedHypothesis, Fit], Sequence[Step]] | None = None
    """For a lesson that follows a hypothesis: its steps for one that has been typed."""

    def about(self, typed: TypedHypothesis) -> "Lesson":
        return _about(self, typed) if typed.text.strip() else self

    def in_digits(self, digits: int) -> "Lesson":
        return _in_digits(self, digits)

    def in_course(self, course: Course) -> "Lesson":
        return (self.linear_algebra or self) if course is Course.LINEAR_ALGEBRA else self


@lru_cache(maxsize=32)
def _in_digits(lesson: Lesson, digits: int) -> Lesson:
    return replace(lesson, steps=partial(lesson.rounding, digits)) if lesson.rounding else lesson


@lru_cache(maxsize=8)
def _about(lesson: Lesson, typed: TypedHypothesis) -> Lesson:
    """The same object each time, since results are kept under their lesson."""
    return replace(lesson, steps=partial(lesson.testing, typed)) if lesson.testing else lesson


def in_both_courses(
    name: str,
    titles: tuple[str, str],
    steps: Callable[[Course, Fit], Sequence[Step]],
    obstacle: Callable[[Fit], Obstacle | None] = _always_applies,
) -> Lesson:
    """`titles` are for statistics and for linear algebra."""
    other = Lesson(name, titles[1], partial(steps, Course.LINEAR_ALGEBRA), obstacle)
    return Lesson(
        name, titles[0], partial(steps, Course.STATISTICS), obstacle, linear_algebra=other
    )
