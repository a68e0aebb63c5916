"""The file of answers that `hatmatrix check` marks."""

import json
from pathlib import Path

from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import read_bytes
from hatmatrix.notation import listed
from hatmatrix.practice.answers import NONE, ParsedAnswer, says_none
from hatmatrix.practice.arranging import arranged
from hatmatrix.practice.exercise import VALUE_FORMS, Exercise

_MAY_BE_NONE = (AnswerForm.INVERSE, AnswerForm.BASIS)
_ANY_SHAPES = ((2, 1), (9, 1))
"""A pair may be written a ± b, and a longer vector along its axes."""


def read_answers(path: Path, exercise: Exercise) -> dict[str, Answer]:
    """A JSON object of numbers, lists of numbers, lists of rows, or {"factor": …, "rows": …}."""
    name = quoted(path.name)
    try:
        fields = json.loads(read_bytes(path), parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise UserError(f"{name} is not JSON. Line {error.lineno} cannot be read.") from None
    except (UnicodeError, RecursionError):
        raise UserError(f"{name} is not JSON.") from None
    tasks = {task.name: task for task in exercise.tasks}
    keys = f"The keys are {listed(list(tasks), most=len(tasks))}."
    if not isinstance(fields, dict) or not fields:
        raise UserError(f'{name} must hold answers such as {{"beta": ["1", "1/2"]}}. {keys}')
    answers = {}
    for key, value in fields.items():
        if key not in tasks:
            raise UserError(f"{name} has an answer for {quoted(key)}. {keys}")
        try:
            answers[key] = _answer(exercise.form(tasks[key]), value)
        except UserError as error:
            raise UserError(f"In {name}, “{key}” cannot be read. {error}") from None
    return answers


def _answer(form: AnswerForm, value: object) -> Answer:
    factor = ""
    if isinstance(value, dict) and set(value) == {"factor", "rows"}:
        factor, value = value["factor"], value["rows"]
    if form in _MAY_BE_NONE and value in (None, []):
        return NONE
    items = value if isinstance(value, list) else [value]
    rows = [item if isinstance(item, list) else [item] for item in items]
    if form is AnswerForm.SOLUTION:
        rows = [["NA" if cell is None else cell for cell in row] for row in rows]
    if not isinstance(factor, str) or {type(cell) for row in rows for cell in row} != {str}:
        raise UserError("Give a number, a list of numbers or a list of rows.")
    if len(set(map(len, rows))) > 1:
        raise UserError("Its rows are not equally long.")
    answer = Answer(tuple(tuple(map(str, row)) for row in rows), factor)
    is_numbers = form in VALUE_FORMS and form is not AnswerForm.GENERAL_SOLUTION
    if is_numbers and not (form in _MAY_BE_NONE and says_none(answer)):
        # A vector may be written in one text, so a fault counts only if that reading has it too.
        faults = [
            ParsedAnswer(each, blank_is_zero=form is AnswerForm.SOLUTION).fault
            for each in (answer, *(arranged(answer, form, shape) for shape in _ANY_SHAPES))
        ]
        if all(faults):
            raise UserError(faults[0])
    return answer
