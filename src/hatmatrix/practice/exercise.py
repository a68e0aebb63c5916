"""A document's data together with what is asked about it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from hatmatrix.document import Document
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import UserError
from hatmatrix.practice.hand_calculation import MARKING_ORDER, hand_tasks
from hatmatrix.practice.hand_step import HandStep
from hatmatrix.practice.method import Method
from hatmatrix.practice.step_method import StepMethod
from hatmatrix.practice.working import Working
from hatmatrix.regression import Fit, Snapshot, derive

if TYPE_CHECKING:
    from hatmatrix.language import MatrixValue
    from hatmatrix.practice.expressions import TaskExpressions

ONLY_ORDINARY = "The steps by hand are those of ordinary least squares, with no weights or penalty."

VALUE_FORMS = frozenset(
    {
        AnswerForm.MATRIX,
        AnswerForm.LIST,
        AnswerForm.SIZE,
        AnswerForm.INVERSE,
        AnswerForm.SOLUTION,
        AnswerForm.GENERAL_SOLUTION,
        AnswerForm.BASIS,
        AnswerForm.DIRECTION,
    }
)
"""Those that are marked by comparing numbers. `practice.forms` has the others."""


def tasks_of(document: Document) -> tuple[Task, ...]:
    return document.tasks or hand_tasks(document.notation)


class Exercise:
    """Tasks on one set of data. Each right value is worked out when it is first needed.

    The nine steps need no expression read, so they are marked without loading the language.
    """

    def __init__(self, document: Document, snapshot: Snapshot) -> None:
        """Raises UserError if there is nothing to work on."""
        self.document = document
        self.snapshot = snapshot
        self.notation = document.notation
        self.fit: Fit = (document.tasks and snapshot.without_response) or snapshot.strict_fit()
        if not document.tasks and not self.fit.is_ordinary:
            raise UserError(ONLY_ORDINARY)

    @classmethod
    def of(cls, document: Document, snapshot: Snapshot | None = None) -> "Exercise":
        """`snapshot` saves fitting again, and may be of any document with the same fit."""
        return cls(document, snapshot or derive(document))

    @cached_property
    def expressions(self) -> "TaskExpressions":
        from hatmatrix.practice.expressions import TaskExpressions

        return TaskExpressions(self.snapshot, tasks_of(self.document))

    @cached_property
    def tasks(self) -> tuple[Task, ...]:
        """One whose answer is a space, such as null(A), takes any basis without being told to."""
        return tuple(
            replace(task, form=AnswerForm.BASIS) if self._asks_for_a_space(task) else task
            for task in tasks_of(self.document)
        )

    def _asks_for_a_space(self, task: Task) -> bool:
        is_step = any(step.is_spelt_by(task) for step in MARKING_ORDER)
        return task.form is AnswerForm.MATRIX and not is_step and self.expressions.is_space(task)

    def value(self, expression: str, task: Task | None = None) -> "MatrixValue":
        """In the task's notation, or else the document's. Raises UserError."""
        task = task or Task("", "", expression, notation=self.notation)
        return self.expressions.value(self.expressions.tree(expression, task))

    def holds(
        self, claim: str, task: Task | None = None, names: "Mapping[str, MatrixValue] | None" = None
    ) -> bool:
        """Whether it is true on these numbers, and these `names`. Raises UserError."""
        return self.expressions.holds(claim, task.notation if task else self.notation, names or {})

    def right(self, task: Task) -> "MatrixValue":
        return self.value(task.answer, task)

    def form(self, task: Task) -> AnswerForm:
        """The task's own, or that of the step that it asks for, such as any solution for β̂."""
        return self.method(task).form if task.form in VALUE_FORMS else task.form

    def shape(self, task: Task) -> tuple[int, int] | None:
        """Of a value's right answer, or None if the answer is that there is none."""
        right = self.method(task).right
        if right is None:
            return None
        return (right.shape[0], 1) if task.form is AnswerForm.GENERAL_SOLUTION else right.shape

    def method(self, task: Task) -> Method:
        """For a task of one of VALUE_FORMS. Raises UserError if it cannot be read."""
        if task.name not in self.keys:
            self.expressions.tree(task.answer, task)
        return self.methods[self.keys[task.name]]

    @cached_property
    def steps(self) -> dict[str, HandStep]:
        """By name, the tasks that ask for a step of the hand calculation. No two share one."""
        found: dict[str, HandStep] = {}
        for task in self.tasks if self._has_steps else ():
            candidates = (step for step in MARKING_ORDER if step.suits(task.form))
            step = next((step for step in candidates if step.is_spelt_by(task)), None)
            if not step and task.form in VALUE_FORMS and self.expressions.is_readable(task):
                step = self.expressions.step_of(task)
            if step and step not in found.values():
                found[task.name] = step
        return found

    @cached_property
    def keys(self) -> dict[str, str]:
        """By a task's name, the key of its value in a Working. One that cannot be read has none."""
        return {
            task.name: self.steps[task.name].name if task.name in self.steps else f"#{task.name}"
            for task in self.tasks
            if task.form in VALUE_FORMS
            and (task.name in self.steps or self.expressions.is_readable(task))
        }

    @cached_property
    def methods(self) -> dict[str, Method]:
        """By key and in the order of marking. The steps are there, asked for or not."""
        asking = {self.steps[t.name]: t for t in self.tasks if t.name in self.steps}
        steps = [
            StepMethod(step, self.fit, self.notation, asking.get(step))
            for step in (MARKING_ORDER if self._has_steps else ())
        ]
        others = [t for t in self.tasks if t.name in self.keys and t.name not in self.steps]
        if not others and not any(task.routes or task.mistakes for task in asking.values()):
            return {method.key: method for method in steps}
        from hatmatrix.practice.expression_method import with_expressions

        return with_expressions(self.expressions, steps, {self.keys[t.name]: t for t in others})

    @cached_property
    def working(self) -> Working:
        """The right calculation."""
        return Working.of(self.fit, self.methods)

    @property
    def _has_steps(self) -> bool:
        return self.snapshot.fit is not None and self.fit.is_ordinary
