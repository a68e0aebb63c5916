"""An example to construct: any value that meets the task's conditions.

For "true or false?", the example is a counterexample, and the task's one choice is "True".
"""

from collections.abc import Iterator, Sequence
from functools import partial

from hatmatrix.calculator.working.pieces import known, name
from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import UserError
from hatmatrix.language import MatrixValue, Scope, read
from hatmatrix.language.tree import equated
from hatmatrix.notation import listed
from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.arranging import arranged
from hatmatrix.practice.book_names import as_books_have_it
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.explanation import Hint, WorkedStep
from hatmatrix.practice.forms.choice import is_right, mark_choice
from hatmatrix.practice.forms.conditions import (
    EXAMPLE_NAME,
    check_conditions,
    mark_for,
    words_of,
)
from hatmatrix.practice.forms.form import Answers, FormRules
from hatmatrix.practice.verdicts import AnswerMark, AnswerVerdict

ALWAYS_TRUE = Answer((("true",),))


def says_true(task: Task, answer: Answer | None) -> bool:
    if not task.choices or answer is None or answer.shape != (1, 1):
        return False
    return answer.rows[0][0].strip(" .").casefold() in ("true", "t", "yes", "none", "a")


def _is_true(exercise: Exercise, task: Task) -> bool:
    return bool(task.choices) and is_right(exercise, task, task.choices[0])


def _scope(exercise: Exercise, task: Task, value: MatrixValue) -> Scope:
    return exercise.expressions.scope_with(task.notation, {EXAMPLE_NAME: value})


def _mark(exercise: Exercise, task: Task, answers: Answers) -> AnswerMark:
    answer = answers[task.name]
    if says_true(task, answer):
        return mark_choice(exercise, task, task.choices[0])
    rows, columns = shape = exercise.right(task).shape
    form = AnswerForm.LIST if columns == 1 else AnswerForm.MATRIX
    parsed = ParsedAnswer(arranged(answer, form, shape))
    if parsed.shape != shape:
        size = f"{rows} entries" if columns == 1 else f"{rows} rows and {columns} columns"
        return AnswerMark(AnswerVerdict.WRONG, f"Give an example, with {size}.", [])
    if parsed.fault:
        return AnswerMark(AnswerVerdict.WRONG, parsed.fault, [], unreadable=True)
    found = mark_for(check_conditions(task, _scope(exercise, task, MatrixValue.of(parsed.matrix))))
    if not task.choices:
        return found
    opening = "Correct: it is false." if found.earned else "That is no counterexample."
    return AnswerMark(found.verdict, f"{opening} {found.message}", [])


def _right_answer(exercise: Exercise, task: Task) -> Answer:
    if _is_true(exercise, task):
        return ALWAYS_TRUE
    value = exercise.right(task)
    if not mark_for(check_conditions(task, _scope(exercise, task, value))).earned:
        raise UserError("Its own answer does not meet its conditions.")
    return Answer(tuple(map(tuple, value.strings())))


def _hints(exercise: Exercise, task: Task, answers: Answers) -> Sequence[Hint]:
    needs = listed(list(map(words_of, task.conditions)), len(task.conditions))
    what = "A counterexample" if task.choices else "An example"
    if _is_true(exercise, task):
        start = "Try to build one, and see what stops you."
    else:
        first = exercise.right(task).strings()[0][0].replace("-", "−")
        start = f"There is one whose first entry is {first}."
    texts = (
        task.idea or "Write each condition as an equation in the entries.",
        f"{what} needs {needs}.",
        start,
    )
    early = [Hint("Hint", [WorkedStep((text,))]) for text in texts]
    return [*early, Hint("Show the answer", _worked(exercise, task))]


def _worked(exercise: Exercise, task: Task) -> Sequence[WorkedStep]:
    if _is_true(exercise, task):
        return [WorkedStep((f"It is true. {task.choices[0].why}".strip(),))]
    return list(_example_steps(exercise, task))


def _example_steps(exercise: Exercise, task: Task) -> Iterator[WorkedStep]:
    value = exercise.right(task)
    scope = _scope(exercise, task, value)
    opening = f"It is false. {task.choices[0].why}" if task.choices else task.idea
    line = equated(name(EXAMPLE_NAME, value), known(value))
    yield WorkedStep((f"{opening} This is one example of many.".strip(),), (line,))
    for text, condition in zip(task.conditions, check_conditions(task, scope), strict=True):
        left = read(text.partition("#")[0], scope).sides[-2]
        printed = left.rewritten(partial(as_books_have_it, exercise))
        shown = [equated(printed, known(condition.left))] if condition.left else []
        yield WorkedStep(
            (f"It has {condition.words}.",), [s for s in shown if left != line.sides[0]]
        )


EXAMPLE = FormRules(mark=_mark, right_answer=_right_answer, hints=_hints, worked=_worked)
