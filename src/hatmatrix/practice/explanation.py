"""Hints and worked solutions, as data for a page or for paper."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from hatmatrix.algebra import Line
    from hatmatrix.language import Message, Statement
    from hatmatrix.lessons import Prose


class WorkedStep(NamedTuple):
    """A sentence and then lines of mathematics, either of which may be absent."""

    prose: "Prose | Message" = ()
    lines: "Sequence[Line | Statement]" = ()


class Hint(NamedTuple):
    """One rung of a task's hints. `title` is for the button that asks for it."""

    title: str
    steps: Sequence[WorkedStep]
