"""Four hints for each task: the idea, the formula, some of the working, and the answer."""

from collections.abc import Mapping, Sequence

from hatmatrix.algebra import equation
from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.practice.exercise import VALUE_FORMS, Exercise
from hatmatrix.practice.explanation import Hint, WorkedStep
from hatmatrix.practice.forms import FORMS
from hatmatrix.practice.forms.reading_off import reading_off
from hatmatrix.practice.hand_step import HandStep
from hatmatrix.practice.size_working import size_steps
from hatmatrix.practice.solutions import Solution
from hatmatrix.practice.step_guidance import Guide

_SHOW = "Show the answer"


def hints(exercise: Exercise, task: Task, answers: Mapping[str, Answer]) -> Sequence[Hint]:
    if task.form not in VALUE_FORMS:
        return FORMS[task.form].hints(exercise, task, answers)
    if task.form is AnswerForm.SIZE:
        titles = ("Hint: the idea", "Hint: in letters", "Hint: the numbers", _SHOW)
        return [Hint(t, [s]) for t, s in zip(titles, size_steps(exercise, task), strict=True)]
    rule = exercise.notation.either("the formula", "the rule")
    step = exercise.steps.get(task.name)
    if step and not (task.idea and Solution(exercise, task).uses_the_hat):
        first, *rest = _of_step(exercise, task, step, rule)
        read = reading_off(exercise, task)
        return [first._replace(steps=[WorkedStep(read[0].prose)]) if read else first, *rest]
    solution = Solution(exercise, task)
    if not task.idea and (step := exercise.expressions.step_read_from(task)):
        return [*_of_step(exercise, task, step, rule)[:-1], Hint(_SHOW, [solution.result()])]
    return [
        Hint("Hint: the idea", [solution.idea()]),
        Hint(f"Hint: {rule}", [solution.rule(f"{rule.capitalize()}.")]),
        Hint("Hint: the numbers", solution.beginning()),
        Hint(_SHOW, [solution.result()]),
    ]


def worked(exercise: Exercise, task: Task, brief: bool = False) -> Sequence[WorkedStep]:
    """All the working for one task, going on from the answers to those before it.

    `brief` is for a key: a product is one line, and nothing is said twice.
    """
    if task.form not in VALUE_FORMS:
        return FORMS[task.form].worked(exercise, task)
    if task.form is AnswerForm.SIZE:
        return size_steps(exercise, task)[brief:]
    if task.name in exercise.steps and (read := reading_off(exercise, task)):
        return read
    solution = Solution(exercise, task)
    return solution.for_a_key() if brief else solution.whole()


def _of_step(exercise: Exercise, task: Task, step: HandStep, rule: str) -> list[Hint]:
    guidance = step.guidance(Guide(exercise.fit, exercise.notation))
    if guidance.result is None:
        answer = WorkedStep(("The answer: the determinant is 0, so there is no inverse.",))
    else:
        answer = WorkedStep(("The answer.",), [equation(guidance.quantity, guidance.result)])
    formula = WorkedStep((f"{rule.capitalize()}.", *guidance.aside), [guidance.formula])
    return [
        Hint("Hint: the idea", [WorkedStep((task.idea or step.idea.say(exercise.notation),))]),
        Hint(f"Hint: {rule}", [formula]),
        Hint("Hint: one entry", [WorkedStep((guidance.working_title,), guidance.worked)]),
        Hint(_SHOW, [answer]),
    ]
