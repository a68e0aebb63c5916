"""Tasks as JSON, in a document or in a file of their own."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from hatmatrix import limits
from hatmatrix.document.tasks import AnswerForm, Choice, Task, WrongFormula
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.saved_notation import is_notation
from hatmatrix.notation import Notation, listed

_EXAMPLE = '{"name": "slope", "ask": "Find the coefficients.", "answer": "betahat", "points": 3}'


class _TaskField(NamedTuple):
    """A key of a task: what it must hold, the check of that, and what makes its value."""

    wanted: str
    is_valid: Callable[[Any], bool]
    read: Callable[[Any], Any] = str


def _is_text(value: object) -> bool:
    return isinstance(value, str) and len(value) <= limits.LINE_CHARACTERS


def _is_filled(value: object) -> bool:
    return _is_text(value) and bool(str(value).strip())


def _are_texts(value: object) -> bool:
    return isinstance(value, list) and len(value) <= limits.TASKS and all(map(_is_text, value))


def _records(kind: Callable[..., object], least: int, most: int) -> _TaskField:
    def is_valid(value: object) -> bool:
        if not isinstance(value, list) or len(value) > limits.TASKS:
            return False
        return all(_are_texts(each) and least <= len(each) <= most for each in value)

    return _TaskField("lists of texts", is_valid, lambda lists: tuple(kind(*v) for v in lists))


def _are_points(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= limits.POINTS


_TEXT, _TEXTS = _TaskField("text", _is_text), _TaskField("a list of texts", _are_texts, tuple)
_FIELDS = {
    "name": _TaskField("text", _is_filled, str.strip),
    "ask": _TEXT,
    "answer": _TaskField("an expression in quotes", _is_text),
    "points": _TaskField(f"a number from 0 to {limits.POINTS:,}", _are_points, lambda n: n),
    "form": _TaskField(
        f"one of {listed(list(AnswerForm), len(AnswerForm))}",
        lambda value: value in tuple(AnswerForm),
        AnswerForm,
    ),
    "label": _TEXT,
    "idea": _TEXT,
    "routes": _TEXTS,
    "mistakes": _records(WrongFormula, 2, 2),
    "choices": _records(Choice, 2, 3),
    "conditions": _TEXTS,
    "row": _TaskField("a row’s number", lambda row: type(row) is int and row >= 0, int),
    "edit": _TEXT,
    "notation": _TaskField("a notation", is_notation, lambda choices: Notation(**choices)),
}
_ALWAYS = ("name", "ask", "answer", "points")


def tasks_to_json(tasks: Sequence[Task], notation: Notation) -> list[dict[str, object]]:
    """Without what is as usual, and so without the notation where it is the one given."""
    usual = asdict(Task("", "", "", notation=notation))
    return [
        {key: value for key, value in asdict(task).items() if key in _ALWAYS or value != usual[key]}
        for task in tasks
    ]


def tasks_from_json(value: object, notation: Notation) -> tuple[Task, ...]:
    """A task that names no notation is in the one given. Raises UserError."""
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise UserError(f"Tasks are a list such as [{_EXAMPLE}].")
    if len(value) > limits.TASKS:
        raise UserError(f"A problem can have at most {limits.TASKS} tasks.")
    tasks = tuple(_task(number, each, notation) for number, each in enumerate(value, 1))
    for name, count in Counter(task.name for task in tasks).items():
        if count > 1:
            raise UserError(f"Two tasks are named {quoted(name)}.")
    return tasks


def _task(number: int, given: dict[str, Any], notation: Notation) -> Task:
    for key in given:
        if key not in _FIELDS:
            keys = listed(list(_FIELDS), len(_FIELDS))
            raise UserError(f"Task {number} has {quoted(key)}. A task can have {keys}.")
        if not _FIELDS[key].is_valid(given[key]):
            raise UserError(f"In task {number}, “{key}” must be {_FIELDS[key].wanted}.")
    for key in ("name", "ask", "answer"):
        if key not in given:
            raise UserError(f"Task {number} has no “{key}”.")
    fields: dict[str, Any] = {key: _FIELDS[key].read(value) for key, value in given.items()}
    fields.setdefault("notation", notation)
    return Task(**fields)
