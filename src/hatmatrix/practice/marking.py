"""The marks for an exercise's answers, whatever their forms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hatmatrix.document import Document
from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import Task
from hatmatrix.practice.answers import says_none
from hatmatrix.practice.compared_answer import allows_blanks
from hatmatrix.practice.exercise import VALUE_FORMS, Exercise
from hatmatrix.practice.marker import Marker
from hatmatrix.practice.verdicts import AnswerMark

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
