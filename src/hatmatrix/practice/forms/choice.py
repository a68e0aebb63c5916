"""A choice among sentences. The right one is the one whose claim holds on the data.

An answer is the number of the choice, from 1. Its letter, or its text, will also do.
"""

from collections.abc import Sequence
from string import ascii_lowercase

from flint import fmpq

from hatmatrix.document import Document
from hatmatrix.document.document import Answer
from hatmatrix.document.edits import set_cell
from hatmatrix.document.tasks import Choice, Task
from hatmatrix.errors import UserError
from hatmatrix.language import Scope, scalars
from hatmatrix.notation import plain_text
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.explanation import Hint, WorkedStep
from hatmatrix.practice.forms.conditions import check_condition
from hatmatrix.practice.forms.form import Answers, FormRules
from hatmatrix.practice.verdicts import AnswerMark, AnswerVerdict
from hatmatrix.syntax import read_number


def chosen(task: Task, answer: Answer | None) -> int | None:
    """The place of the choice that the answer names, from 0."""
    if answer is None or answer.shape != (1, 1):
        return None
    text = _plain(answer.rows[0][0])
    spellings = (
        [str(k + 1) for k in range(len(task.choices))],
        [_plain(choice.text) for choice in task.choices],
        list(ascii_lowercase[: len(task.choices)]),
    )
    return next((names.index(text) for names in spellings if text in names), None)


def answer_for(place: int) -> Answer:
    return Answer(((str(place + 1),),))


def is_right(exercise: Exercise, task: Task, choice: Choice) -> bool:
    return check_condition(choice.claim, Scope.of(exercise.snapshot, task.notation)).is_met


def mark_choice(exercise: Exercise, task: Task, choice: Choice) -> AnswerMark:
    """A choice is a known mistake if its claim is among the task's."""
    if is_right(exercise, task, choice):
        return AnswerMark(AnswerVerdict.CORRECT, f"Correct. {choice.why}".strip(), [])
    mistake = next((name for name, claim in task.mistakes if claim == choice.claim), None)
    return AnswerMark(AnswerVerdict.WRONG, f"No. {choice.why or 'Try another.'}", [], mistake)


def played(exercise: Exercise, task: Task, part: fmpq) -> Document:
    """The data when this part of the task's edit, from 0 to 1, has been made."""
    document, change = exercise.document, exercise.value(task.edit, task)
    table = document.table
    if change.lettered or change.shape != (table.row_count, len(table.names)):
        raise UserError("Its edit must have a number for each cell of the table.")
    for row, entries in enumerate(change.rows()):
        for column, step in enumerate(map(scalars.approximate, entries)):
            if step:
                value = read_number(table.cell(row, column)).number + step * part
                document = set_cell(document, row, column, plain_text(value))
    return document


def _plain(text: str) -> str:
    return " ".join(text.casefold().strip(" .()").split())


def _mark(exercise: Exercise, task: Task, answers: Answers) -> AnswerMark:
    place = chosen(task, answers[task.name])
    if place is None:
        message = f"Give the number of one choice, from 1 to {len(task.choices)}."
        return AnswerMark(AnswerVerdict.WRONG, message, [])
    return mark_choice(exercise, task, task.choices[place])


def _right_place(exercise: Exercise, task: Task) -> int:
    for place, choice in enumerate(task.choices):
        if is_right(exercise, task, choice):
            return place
    raise UserError("None of its choices is true on these numbers.")


def _right_answer(exercise: Exercise, task: Task) -> Answer:
    if task.edit:
        played(exercise, task, fmpq(1))
    return answer_for(_right_place(exercise, task))


def _hints(exercise: Exercise, task: Task, answers: Answers) -> Sequence[Hint]:
    """After the idea, wrong choices are ruled out one at a time, while two are left."""
    wrong = [choice for choice in task.choices if not is_right(exercise, task, choice)]
    ruled_out = [f"It is not “{choice.text}”. {choice.why}".strip() for choice in wrong[:-1]]
    trying = "Try each of the others on the numbers.", "Only one of them fits these numbers."
    texts = [task.idea or "Read each choice as a claim about these numbers.", *ruled_out, *trying]
    early = [Hint("Hint", [WorkedStep((text,))]) for text in texts[:3]]
    return [*early, Hint("Show the answer", _worked(exercise, task))]


def _worked(exercise: Exercise, task: Task) -> Sequence[WorkedStep]:
    choice = task.choices[_right_place(exercise, task)]
    return [WorkedStep((f"{choice.text.rstrip('.')}. {choice.why}".strip(),))]


CHOICE = FormRules(mark=_mark, right_answer=_right_answer, hints=_hints, worked=_worked)
