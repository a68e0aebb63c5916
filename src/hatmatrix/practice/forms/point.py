"""A point to move until the conditions hold. An answer is the new cells of the task's row."""

from collections.abc import Sequence

from hatmatrix.document import Document
from hatmatrix.document.document import Answer
from hatmatrix.document.edits import set_cell
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError
from hatmatrix.language import Scope, scalars
from hatmatrix.notation import listed, plain_text
from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.explanation import Hint, WorkedStep
from hatmatrix.practice.forms.conditions import (
    CheckedCondition,
    check_conditions,
    mark_for,
    words_of,
)
from hatmatrix.practice.forms.form import Answers, FormRules
from hatmatrix.practice.verdicts import AnswerMark, AnswerVerdict
from hatmatrix.regression import derive


def point_in(document: Document, task: Task) -> Answer:
    """Where the task's point is in these data."""
    table = document.table
    if not 1 <= task.row <= table.row_count:
        raise UserError(f"The row to move must be from 1 to {table.row_count:,}.")
    return Answer((tuple(table.cell(task.row - 1, j) for j in range(len(table.names))),))


def with_point(document: Document, task: Task, answer: Answer) -> Document:
    """Raises UserError unless the answer has a number for each column."""
    names, parsed = document.table.names, ParsedAnswer(answer)
    if parsed.fault or sorted(parsed.shape) != [1, len(names)]:
        raise UserError(f"Give a number for each of {listed(list(names))}.")
    for column, value in enumerate(parsed.matrix.core.entries()):
        document = set_cell(document, task.row - 1, column, plain_text(value))
    return document


def conditions_on(document: Document, task: Task) -> list[CheckedCondition]:
    """Where the data leave no fit, or no variation, none is met."""
    snapshot = derive(document)
    if not (snapshot.fit and snapshot.fit.full_rank):
        return [CheckedCondition(words_of(condition), False) for condition in task.conditions]
    return check_conditions(task, Scope.of(snapshot, task.notation))


def _mark(exercise: Exercise, task: Task, answers: Answers) -> AnswerMark:
    try:
        moved = with_point(exercise.document, task, answers[task.name])
    except UserError as error:
        return AnswerMark(AnswerVerdict.WRONG, str(error), [])
    return mark_for(conditions_on(moved, task))


def _right_answer(exercise: Exercise, task: Task) -> Answer:
    point_in(exercise.document, task)
    value = exercise.right(task)
    cells = () if value.lettered else (plain_text(scalars.approximate(e)) for e in value.flat())
    answer = Answer((tuple(cells) or ("",),))
    if not _mark(exercise, task, {task.name: answer}).earned:
        raise UserError("Its own answer does not meet its conditions.")
    return answer


def _hints(exercise: Exercise, task: Task, answers: Answers) -> Sequence[Hint]:
    names, (cells,) = exercise.document.table.names, _right_answer(exercise, task).rows
    texts = (
        task.idea or "Move the point across first, and then up or down.",
        "Meet the conditions one at a time, and watch how each number changes as the point moves.",
        f"It can be done with {place_text(names[:-1], cells[:-1])}.",
    )
    early = [Hint("Hint", [WorkedStep((text,))]) for text in texts]
    return [*early, Hint("Show the answer", _worked(exercise, task)[-2:])]


def _worked(exercise: Exercise, task: Task) -> Sequence[WorkedStep]:
    answer, document = _right_answer(exercise, task), exercise.document
    met = conditions_on(with_point(document, task, answer), task)
    readings = [f"{c.words} ({c.reading})" if c.reading else c.words for c in met]
    texts = (
        task.idea,
        f"One place of many is {place_text(document.table.names, answer.rows[0])}.",
        f"There it has {listed(readings, len(readings))}.",
    )
    return [WorkedStep((text,)) for text in texts if text]


def place_text(names: Sequence[str], cells: Sequence[str]) -> str:
    pairs = zip(names, cells, strict=True)
    return ", ".join(f"{name} = {cell.replace('-', '−')}" for name, cell in pairs)


POINT = FormRules(mark=_mark, right_answer=_right_answer, hints=_hints, worked=_worked)
