"""One question: what it asks, the form of its answer, and the ways to reach that answer."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from hatmatrix.document.document import Answer
from hatmatrix.practice.wording import CourseTemplate
from hatmatrix.practice.working import Route
from hatmatrix.regression import Fit, Matrix

if TYPE_CHECKING:
    from hatmatrix.practice.hints import Guidance, Guide


class AnswerForm(Enum):
    """What counts as an answer."""

    MATRIX = auto()
    NUMBER = auto()
    LIST = auto()
    """Numbers written down or across."""

    INVERSE = auto()
    """A matrix, or the statement that there is none."""

    SOLUTION = auto()
    """Any solution of the normal equations."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Task:
    """One thing that a student is asked to find."""

    name: str
    """Its key in documents and in JSON."""

    label: CourseTemplate
    asked: CourseTemplate
    """Its part of the sentence "Find …"."""

    shape: Callable[[Fit], tuple[int, int]]
    right: Callable[[Fit], Matrix]
    routes: tuple[Route, ...]
    """The answer as a function of earlier answers, the usual way first."""

    idea: CourseTemplate
    """The first hint."""

    guidance: Callable[["Guide"], "Guidance"]
    """The other hints. They need SymPy, which marking does not wait to load."""

    form: AnswerForm = AnswerForm.MATRIX
    one_scale: bool = False
    """Whether its entries are in the same units, and so are rounded at the same place."""

    may_be_plain: bool = False
    """Whether zeros and ones, or one number throughout, can be an honest wrong answer."""

    def takes(self, shape: tuple[int, int], fit: Fit) -> bool:
        """Whether the right answer can be written in this shape."""
        wanted = self.shape(fit)
        return shape == wanted or (self.form is AnswerForm.LIST and shape == wanted[::-1])

    def allows_blanks(self, fit: Fit) -> bool:
        """Whether a blank entry counts as 0."""
        return self.form is AnswerForm.SOLUTION and not fit.full_rank

    def is_complete(self, answer: Answer, fit: Fit) -> bool:
        if self.allows_blanks(fit):
            return not answer.is_blank
        return all(cell.strip() for row in answer.rows for cell in row)
