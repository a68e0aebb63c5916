"""Working through a problem's parts: edits, what a student is told, and where they go next."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from hatmatrix import practice
from hatmatrix.document import Document
from hatmatrix.document.assignment import Feedback
from hatmatrix.document.document import Answer
from hatmatrix.document.problems import turn_to, without_work
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError
from hatmatrix.practice.exercise import VALUE_FORMS, Exercise
from hatmatrix.practice.hand_calculation import hand_tasks
from hatmatrix.practice.verdicts import AnswerMark, AnswerVerdict
from hatmatrix.progress import paced

_BARE_MESSAGES = {
    AnswerVerdict.CORRECT: "Right.",
    AnswerVerdict.ROUNDED: "Right.",
    AnswerVerdict.FOLLOWS: "Right, given your earlier answers.",
    AnswerVerdict.WRONG: "That is not right.",
}


def with_answer(document: Document, name: str, answer: Answer | None) -> Document:
    others = {key: old for key, old in document.answers.items() if key != name}
    return replace(document, answers=others if answer is None else {**others, name: answer})


def with_only_answers(document: Document, names: Collection[str]) -> Document:
    kept = {name: answer for name, answer in document.answers.items() if name in names}
    return replace(document, answers=kept)


def with_tasks(document: Document, tasks: tuple[Task, ...]) -> Document:
    """The working of any other task goes with it. Raises UserError if there are none."""
    if not tasks:
        raise UserError("Keep at least one part to work.")
    names = [task.name for task in tasks]
    return replace(
        with_only_answers(document, names),
        tasks=() if tasks == hand_tasks(document.notation) else tasks,
        hints_used={name: count for name, count in document.hints_used.items() if name in names},
    )


def with_hints(document: Document, position: int, name: str, count: int) -> Document:
    """`position` is that of the task's problem in an assignment, which need not be on show."""
    problem = turn_to(document, position)
    noted = replace(problem, hints_used={**problem.hints_used, name: count})
    return turn_to(noted, document.cover.position) if document.cover else noted


def without_working(document: Document) -> Document:
    """The problem on show, as it was set."""
    return without_work(replace(document, cover=None, other_problems=()))


def obstacles(exercise: Exercise) -> dict[str, str]:
    """By name, why each task that has no answer on these numbers has none."""
    found = {}
    for task in paced(exercise.tasks):
        try:
            if task.form not in VALUE_FORMS:
                practice.right_answer(exercise, task)
            elif task.name in exercise.steps:
                # A step of the hand calculation always has one, and every leverage is slow to make.
                exercise.method(task)
            else:
                exercise.shape(task)
        except UserError as error:
            found[task.name] = f"This cannot be worked for these numbers. {error}"
    return found


def told(
    exercise: Exercise, answers: Mapping[str, Answer], feedback: Feedback
) -> dict[str, AnswerMark]:
    """The marks, as far as a student may know them. They are always told what cannot be read."""
    marks = practice.mark_exercise(exercise, answers)
    if feedback is Feedback.HINTS:
        return marks
    found = {}
    for task in (task for task in exercise.tasks if task.name in marks):
        mark = replace(marks[task.name], cells=[], mistake=None)
        if mark.unreadable and task.form in VALUE_FORMS:
            found[task.name] = mark
        elif feedback is Feedback.VERDICTS:
            message = "That is not finished." if mark.unreadable else _BARE_MESSAGES[mark.verdict]
            found[task.name] = replace(mark, message=message)
    return found


def first_to_do(
    names: Sequence[str], answered: Collection[str], marks: Mapping[str, AnswerMark]
) -> str | None:
    """The first error, or else the first part that has no answer."""
    errors = (name for name in names if name in marks and not marks[name].earned)
    return next(errors, None) or next((name for name in names if name not in answered), None)


def next_to_do(
    names: Sequence[str], answered: Collection[str], marks: Mapping[str, AnswerMark], last: str
) -> str | None:
    """After `last` was checked: itself if it is wrong, then any other error, then what is left."""
    if last in marks and not marks[last].earned:
        return last
    at = names.index(last) + 1
    errors = [name for name in names if name in marks and not marks[name].earned]
    return next(iter(errors), None) or first_to_do([*names[at:], *names[:at]], answered, marks)
