"""A task that the tutor knows well enough to follow every usual route to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.notation import Notation
from hatmatrix.practice.wording import CourseTemplate
from hatmatrix.practice.working import Route
from hatmatrix.regression import Fit, Matrix

if TYPE_CHECKING:
    from hatmatrix.practice.step_guidance import Guidance, Guide


@dataclass(frozen=True, eq=False, kw_only=True)
class HandStep:
    """One step of least squares by hand: its task in each course's words, and how it is done."""

    name: str
    answer: str
    """A template of its task's expression."""

    meanings: tuple[str, ...]
    """Expressions in the language's own keys. Any task whose answer is one of them is this step."""

    label: CourseTemplate
    asked: CourseTemplate
    """Its part of the one sentence that asks for all nine."""

    alone: CourseTemplate | None = None
    """In place of `asked`, where that leans on the step before."""

    right: Callable[[Fit], Matrix]
    routes: tuple[Route, ...]
    """The answer as a function of earlier answers, the usual way first."""

    idea: CourseTemplate
    guidance: Callable[["Guide"], "Guidance"]
    """The hints after the idea. They need SymPy, which marking does not wait to load."""

    form: AnswerForm = AnswerForm.MATRIX
    one_scale: bool = False
    may_be_plain: bool = False

    def task(self, notation: Notation) -> Task:
        return Task(
            self.name,
            f"Find {(self.alone or self.asked).say(notation)}.",
            notation.say(self.answer),
            form=self.form,
            label=self.label.say(notation),
            idea=self.idea.say(notation),
            notation=notation,
        )

    def suits(self, form: AnswerForm) -> bool:
        return form in (self.form, AnswerForm.MATRIX, AnswerForm.LIST)

    def is_spelt_by(self, task: Task) -> bool:
        """Whether the task is plainly this step, without its expression being read."""
        return task.answer == task.notation.say(self.answer)
