"""A derivation is data: steps without markup."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from hatmatrix.algebra import Line, Symbolic
from hatmatrix.regression import Fit

Prose = tuple[str | Symbolic | Line, ...]
"""A sentence, with expressions among its words."""


class Finding(Enum):
    """A result that a lesson works towards, and that other panes hold back until it gets there."""

    SOLUTION = auto()
    """β̂, and with it ŷ, e, the fitted line and R²."""

    HAT = auto()
    """H, and with it the leverages."""


@dataclass(frozen=True, eq=False)
class Step:
    reason: Prose
    general: Sequence[Line] = ()
    numbers: Sequence[Line] = ()
    """The same step for the student's own data."""

    heading: str = ""
    """Of the section that this step opens."""

    shapes: bool = False
    """Whether the dimensions are the point, and so are shown without being asked for."""

    focus: tuple[str, ...] = ()
    """What the plots bring forward at this step: any of "X", "y", "yhat" and "e"."""


@dataclass(frozen=True)
class Obstacle:
    """Why a lesson does not apply to a model, and the name of an example where it does."""

    reason: str
    example: str


@dataclass(frozen=True)
class Lesson:
    name: str
    """As `--lesson` takes it."""

    title: str
    steps: Callable[[Fit], Sequence[Step]]
    obstacle: Callable[[Fit], Obstacle | None] = lambda fit: None
