"""The right answer to a task, as a student would type it."""

import re

from flint import fmpq

from hatmatrix.document.document import MOST_ANSWER_CELLS, Answer
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import UserError, quoted
from hatmatrix.language import MatrixValue, linear, scalars
from hatmatrix.notation import decimal
from hatmatrix.practice.answers import NONE
from hatmatrix.practice.exercise import VALUE_FORMS, Exercise
from hatmatrix.practice.forms import FORMS

_LONGEST_EXACT = 24
_DIGITS = 6

PARAMETERS = "tuvwrkqz"
"""The letters of a general solution's free variables."""


def right_answer(exercise: Exercise, task: Task) -> Answer:
    """Raises UserError if the task has no answer that can be typed."""
    if task.form not in VALUE_FORMS:
        return FORMS[task.form].right_answer(exercise, task)
    value = right_value(exercise, task)
    if value is None:
        return NONE
    if value.shape[0] * value.shape[1] > MOST_ANSWER_CELLS:
        size = "{:,} × {:,}".format(*value.shape)
        raise UserError(f"It is {size}, and an answer can have {MOST_ANSWER_CELLS} entries.")
    if task.form is AnswerForm.GENERAL_SOLUTION:
        return Answer(tuple((_with_letters(row),) for row in value.rows()))
    return Answer(tuple(tuple(map(_text, row)) for row in value.rows()))


def right_value(exercise: Exercise, task: Task) -> MatrixValue | None:
    """With its roots kept, and for a basis no vector to spare. None if there is none."""
    if exercise.method(task).right is None:
        if exercise.form(task) not in (AnswerForm.INVERSE, AnswerForm.BASIS):
            raise UserError("Its value has no entries.")
        return None
    value = exercise.right(task)
    return linear.column_space(value) if task.form is AnswerForm.BASIS else value


def check_tasks(exercise: Exercise) -> None:
    """Raises UserError, naming the first task that cannot be answered on these numbers."""
    # One expression that cannot be read would stop all of the others from being worked out.
    for check in (_read, right_answer):
        for task in exercise.tasks:
            try:
                check(exercise, task)
            except UserError as error:
                raise UserError(f"The answer to {quoted(task.name)} fails. {error}") from None


def _read(exercise: Exercise, task: Task) -> None:
    if task.form in VALUE_FORMS:
        exercise.expressions.tree(task.answer, task)


def _text(entry: scalars.Entry) -> str:
    if not scalars.has_rounding(entry):
        text = re.sub(r"\*?sqrt\(([0-9]+)\)", r"√\1", scalars.in_sympy_syntax(entry))
        if len(text) <= _LONGEST_EXACT:
            return text
    return decimal(scalars.approximate(entry), digits=_DIGITS).ascii


def _with_letters(row: list[scalars.Entry]) -> str:
    """Such as 4 − 2t."""
    terms = [_text(row[0])] if row[0] else []
    for letter, entry in zip(PARAMETERS, row[1:], strict=False):
        size = entry * scalars.sign_of(entry)
        is_whole = isinstance(size, fmpq) and size.q == 1
        factor = "" if size == 1 else _text(size) if is_whole else f"({_text(size)})"
        if entry:
            terms.append(f"{'-' if scalars.sign_of(entry) < 0 else '+'} {factor}{letter}")
    text = " ".join(terms) or "0"
    return "-" + text[2:] if text.startswith("- ") else text.removeprefix("+ ")
