"""The marks for an exercise's answers, whatever their forms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from hatmatrix.document import Document
from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import Task
from hatmatrix.practice.answers import says_none
from hatmatrix.practice.attempt import allows_blanks
from hatmatrix.practice.exercise import VALUE_FORMS, Exercise
from hatmatrix.practice.marker import Marker
from hatmatrix.practice.verdicts import AnswerMark

if TYPE_CHECKING:
    from hatmatrix.language import MatrixValue

Marks = Mapping[str, AnswerMark]


def mark_exercise(exercise: Exercise, answers: Mapping[str, Answer]) -> dict[str, AnswerMark]:
    """A mark for each answer that is not blank, in the order of the tasks. Raises UserError."""
    names = {key: name for name, key in exercise.keys.items()}
    values = _marker(exercise, answers).marks
    marks = {}
    for task in exercise.tasks:
        if task.name not in answers or answers[task.name].is_blank:
            continue
        if task.form in VALUE_FORMS:
            found = values[exercise.method(task).key]
            marks[task.name] = replace(found, source=found.source and names[found.source])
        else:
            from hatmatrix.practice.forms import FORMS

            marks[task.name] = FORMS[task.form].mark(exercise, task, answers)
    return marks


def mark_document(document: Document) -> dict[str, AnswerMark]:
    return mark_exercise(Exercise.of(document), document.answers)


def own_value(
    exercise: Exercise, task: Task, expression: str, answers: Mapping[str, Answer]
) -> "MatrixValue":
    """An expression's value on the student's answers to the tasks before this one.

    Where those do not give it a value, it has the right one. Raises UserError.
    """
    from hatmatrix.practice.expression_method import Formulas

    before = exercise.tasks[: exercise.tasks.index(task)]
    earlier = {each.name: answers[each.name] for each in before if each.name in answers}
    own = {key: values[0] for key, values in _marker(exercise, earlier).own.items()}
    formulas = Formulas.after(exercise, before)
    tree = exercise.expressions.tree(expression, task)
    return formulas.value_or_right(formulas.linked(tree), exercise.working.where(own))


def score(tasks: Sequence[Task], marks: Marks) -> float:
    return sum(task.points for task in tasks if task.name in marks and marks[task.name].earned)


def first_error(marks: Marks) -> str | None:
    return next((name for name, found in marks.items() if not found.earned), None)


def is_complete(exercise: Exercise, task: Task, answer: Answer) -> bool:
    """Whether every cell that needs an entry has one."""
    if task.form not in VALUE_FORMS or allows_blanks(exercise.form(task), exercise.fit):
        return not answer.is_blank
    return says_none(answer) or all(cell.strip() for row in answer.rows for cell in row)


def _marker(exercise: Exercise, answers: Mapping[str, Answer]) -> Marker:
    given = {name: answer for name, answer in answers.items() if not answer.is_blank}
    return Marker(exercise, {key: given[n] for n, key in exercise.keys.items() if n in given})
