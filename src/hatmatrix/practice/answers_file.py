"""The file of answers that `hatmatrix check` marks."""

import json
from pathlib import Path

from hatmatrix.document.document import Answer
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import read_bytes
from hatmatrix.notation import listed
from hatmatrix.practice.answers import NO_INVERSE, ParsedAnswer, denies_inverse
from hatmatrix.practice.hand_calculation import TASKS
from hatmatrix.practice.task import AnswerForm


def read_answers(path: Path) -> dict[str, Answer]:
    """A JSON object of numbers, lists of numbers, lists of rows, or {"factor": …, "rows": …}."""
    name = quoted(path.name)
    try:
        fields = json.loads(read_bytes(path), parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise UserError(f"{name} is not JSON. Line {error.lineno} cannot be read.") from None
    except (UnicodeError, RecursionError):
        raise UserError(f"{name} is not JSON.") from None
    keys = f"The keys are {listed(list(TASKS), most=len(TASKS))}."
    if not isinstance(fields, dict) or not fields:
        raise UserError(f'{name} must hold answers such as {{"beta": ["1", "1/2"]}}. {keys}')
    answers = {}
    for key, value in fields.items():
        if key not in TASKS:
            raise UserError(f"{name} has an answer for {quoted(key)}. {keys}")
        try:
            answers[key] = _answer(TASKS[key].form, value)
        except UserError as error:
            raise UserError(f"In {name}, “{key}” cannot be read. {error}") from None
    return answers


def _answer(form: AnswerForm, value: object) -> Answer:
    factor = ""
    if isinstance(value, dict) and set(value) == {"factor", "rows"}:
        factor, value = value["factor"], value["rows"]
    if form is AnswerForm.INVERSE and value is None:
        return NO_INVERSE
    items = value if isinstance(value, list) else [value]
    rows = [item if isinstance(item, list) else [item] for item in items]
    if form is AnswerForm.SOLUTION:
        rows = [["NA" if cell is None else cell for cell in row] for row in rows]
    if not isinstance(factor, str) or {type(cell) for row in rows for cell in row} != {str}:
        raise UserError("Give a number, a list of numbers or a list of rows.")
    if len(set(map(len, rows))) > 1:
        raise UserError("Its rows are not equally long.")
    answer = Answer(tuple(tuple(map(str, row)) for row in rows), factor)
    fault = ParsedAnswer(answer, blank_is_zero=form is AnswerForm.SOLUTION).fault
    if fault and not (form is AnswerForm.INVERSE and denies_inverse(answer)):
        raise UserError(fault)
    return answer
