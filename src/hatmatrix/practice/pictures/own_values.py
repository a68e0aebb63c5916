"""What a student has found so far, as numbers to draw."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hatmatrix.document.document import MOST_ANSWER_CELLS, Answer
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import UserError
from hatmatrix.notation import subscript
from hatmatrix.plotdata.floats import Floats, Scale
from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.verdicts import AnswerMark
from hatmatrix.regression import Matrix

FIT_STEPS = ("beta", "fitted", "residuals")
"""The steps of the hand calculation that say where the fit is."""

_DRAWN_FORMS = (
    AnswerForm.MATRIX,
    AnswerForm.LIST,
    AnswerForm.SOLUTION,
    AnswerForm.DIRECTION,
    AnswerForm.BASIS,
)


@dataclass(frozen=True)
class OwnValue:
    """A checked answer that is made of numbers, right or wrong."""

    task: Task
    step: str | None
    """The step of the hand calculation that it is, if it is one."""

    value: Matrix
    is_right: bool


def own_values(
    exercise: Exercise, answers: Mapping[str, Answer], marks: Mapping[str, AnswerMark]
) -> list[OwnValue]:
    """Those of the right size. One that follows from an error is drawn as wrong, as it is."""
    found = []
    for task in exercise.tasks:
        if task.name not in marks or task.form not in _DRAWN_FORMS:
            continue
        try:
            form, shape = exercise.form(task), exercise.shape(task)
        except UserError:
            continue
        parsed = ParsedAnswer(answers[task.name], blank_is_zero=form is AnswerForm.SOLUTION)
        is_turned = form is AnswerForm.LIST and parsed.shape[::-1] == shape
        fits = parsed.shape == shape or is_turned or form is AnswerForm.BASIS
        if form not in _DRAWN_FORMS or parsed.fault or not fits:
            continue
        step = _step_of(exercise, task)
        if step or not (form is AnswerForm.LIST or task.answer == task.notation.say("{X}")):
            value = parsed.matrix.T if is_turned else parsed.matrix
            found.append(OwnValue(task, step, value, marks[task.name].settled))
    return [*found, *_gathered(exercise, found)]


def _gathered(exercise: Exercise, values: list[OwnValue]) -> list[OwnValue]:
    """β̂, once each coefficient has been given as a number of its own."""
    fit = exercise.snapshot.fit
    if not fit or "beta" in by_step(values):
        return []
    first, say = exercise.notation.first_coefficient(fit.leading_ones), exercise.notation.say
    labels = {say("{betahat}") + subscript(first + j): j for j in range(fit.p)}
    given = {}
    for own in (own for own in values if own.value.shape == (1, 1)):
        place = exercise.method(own.task).coefficient
        given[labels.get(own.task.label) if place is None else place] = own
    if not given.keys() >= {*range(fit.p)}:
        return []
    parts = [given[j] for j in range(fit.p)]
    beta = Matrix.of([[part.value.scalar] for part in parts])
    return [OwnValue(parts[-1].task, "beta", beta, all(part.is_right for part in parts))]


def _step_of(exercise: Exercise, task: Task) -> str | None:
    """A task that reaches ŷ or e by a formula of its own is drawn as that step too."""
    if task.name in exercise.steps:
        return exercise.steps[task.name].name
    fit, right = exercise.snapshot.fit, exercise.method(task).right
    if not (fit and right) or task.form is AnswerForm.BASIS or fit.n > MOST_ANSWER_CELLS:
        return None
    for step, value in (("fitted", fit.fitted), ("residuals", fit.residuals), ("beta", fit.beta)):
        if right.shape == value.shape and right.tolist() == value.tolist():
            return step
    return None


def entries(vector: Matrix, scale: Scale | None = None) -> Floats:
    """A short column that need not lie in the data's span, as it is plotted."""
    return np.array([(scale or Scale()).plotted(vector[i, 0]) for i in range(vector.shape[0])])


def by_step(values: list[OwnValue]) -> dict[str, OwnValue]:
    return {value.step: value for value in values if value.step}
