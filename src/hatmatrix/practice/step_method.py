"""A step of the hand calculation, on one fit."""

from collections.abc import Callable, Sequence
from functools import cached_property

from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.notation import Notation
from hatmatrix.practice.hand_step import HandStep
from hatmatrix.practice.method import Method
from hatmatrix.practice.mistakes import MISTAKES, Mistake
from hatmatrix.practice.replays import Replay
from hatmatrix.practice.working import Route
from hatmatrix.regression import Fit, Matrix


class StepMethod(Method):
    """The method of one of the nine steps, with whatever the task that asks for it adds."""

    def __init__(self, step: HandStep, fit: Fit, notation: Notation, task: Task | None) -> None:
        form = task.form if task and task.form is not AnswerForm.MATRIX else step.form
        super().__init__(step.name, (task and task.label) or step.label.say(notation), form)
        self.step = step
        self.task = task
        self.one_scale = step.one_scale
        self.may_be_plain = step.may_be_plain
        self.more_routes: Callable[[], Sequence[Route]] = tuple
        self.more_replays: Callable[[], Sequence[tuple[Mistake, Replay]]] = tuple
        self._fit = fit

    @cached_property
    def right(self) -> Matrix | None:
        if self.step.form is AnswerForm.INVERSE and not self._fit.full_rank:
            return None
        return self.step.right(self._fit)

    @cached_property
    def routes(self) -> Sequence[Route]:
        return (*self.step.routes, *self.more_routes())

    @cached_property
    def replays(self) -> Sequence[tuple[Mistake, Replay]]:
        known = [(m, m.replays[self.key]) for m in MISTAKES.values() if self.key in m.replays]
        return [*self.more_replays(), *known]
