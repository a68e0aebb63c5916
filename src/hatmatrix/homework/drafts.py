"""What an instructor is shown while an assignment is being set."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from flint import fmpq

from hatmatrix.document import Document
from hatmatrix.document.assignment import Cover
from hatmatrix.document.problems import bound, problems_of
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import TextError, UserError
from hatmatrix.files.examples import is_remark
from hatmatrix.homework.assignment import Assignment
from hatmatrix.homework.dealing import preview
from hatmatrix.homework.variants.sample import Samples
from hatmatrix.homework.variants.sources import OwnNumbers, numbers_of
from hatmatrix.language.tree import TextRange
from hatmatrix.notation import Notation, counted, decimal
from hatmatrix.practice import Exercise, in_notation, task_library, tasks_of
from hatmatrix.practice.exercise import VALUE_FORMS
from hatmatrix.practice.origins import generated_original
from hatmatrix.practice.right_answers import right_answer
from hatmatrix.progress import paced
from hatmatrix.regression import Snapshot

_LONGEST_VALUE = 90
_LONGEST_FRACTION = 8
_DIGITS = 6
_NO_EXPRESSION = "Type the answer as the calculator would take it, such as {example}."


class DraftAnswer(NamedTuple):
    """A part's answer on the instructor's own numbers, or why it has none."""

    text: str
    is_fault: bool = False
    place: TextRange | None = None


class OwnNumbersPlan(NamedTuple):
    """How each student would get their own numbers, if the problem has a fit."""

    how: OwnNumbers | None = None
    usual_rows: int = 0


@dataclass(frozen=True)
class DraftData:
    """A problem's numbers. Two are equal while only its words and parts change."""

    snapshot: Snapshot = field(compare=False)
    key: object

    @classmethod
    def of(cls, snapshot: Snapshot) -> "DraftData":
        return cls(
            snapshot, (snapshot.columns, snapshot.document.problem, snapshot.document.notation)
        )


def tasks_to_tick(data: DraftData) -> tuple[Task, ...]:
    """A generated problem's own, and then those that suit any data."""
    return _library(data.snapshot.document)


def _library(problem: Document) -> tuple[Task, ...]:
    own = _generated_tasks(problem)
    names, answers = {task.name for task in own}, {task.answer for task in own}
    others = task_library(problem.notation)
    return (*own, *(t for t in others if t.name not in names and t.answer not in answers))


def _generated_tasks(problem: Document) -> tuple[Task, ...]:
    made = generated_original(problem)
    return made.tasks if made else ()


def reworded(document: Document, notation: Notation) -> Document:
    """Every problem in other letters, and its ticked parts too. The instructor's words stay."""
    problems = [_reworded(problem, notation) for problem in problems_of(document)]
    return bound(document.cover, problems) if document.cover else problems[0]


def _reworded(problem: Document, notation: Notation) -> Document:
    changed = in_notation(replace(problem, tasks=_generated_tasks(problem)), notation)
    old, new = ({task.name: task for task in _library(each)} for each in (problem, changed))
    tasks = []
    for task in problem.tasks:
        before, after = old.get(task.name), new.get(task.name)
        if before and after and before.answer == task.answer:
            ask = after.ask if task.ask == before.ask else task.ask
            task = replace(after, ask=ask, points=task.points)
        tasks.append(task)
    return replace(changed, tasks=tuple(tasks))


def as_problem(document: Document) -> Document:
    """A document as it enters an assignment. A generated one keeps its parts.

    An example's remark is no question: it may give an answer away, or be false of other numbers.
    """
    note = "" if is_remark(document.note) else document.note
    tasks = tasks_of(document) if document.problem else document.tasks
    return replace(document, tasks=tasks, note=note, exercise=False)


def as_assignment(document: Document) -> Document:
    return replace(as_problem(document), cover=Cover())


def own_numbers_plan(data: DraftData) -> OwnNumbersPlan:
    """Whatever its parts are. With none it would be taken for the nine steps, which need more."""
    document = data.snapshot.document
    problem = replace(document, tasks=task_library(document.notation))
    try:
        how = numbers_of(problem)
    except UserError:
        return OwnNumbersPlan()
    fit = data.snapshot.fit or data.snapshot.without_response
    rows = Samples(problem, fit, None).size if fit and how is OwnNumbers.SAMPLE else 0
    return OwnNumbersPlan(how, rows)


def draft_answers(data: DraftData, tasks: tuple[Task, ...]) -> tuple[DraftAnswer, ...]:
    """Each is worked out by itself, so that one fault does not hide the other answers."""
    return tuple(_draft_answer(data.snapshot, tasks[: k + 1]) for k in paced(range(len(tasks))))


def student_view(document: Document, tasks: tuple[Task, ...], seed: int) -> Document:
    """The problem on show with these tasks, as a made-up student would get it."""
    assignment = Assignment.of(document)
    problem = replace(document, tasks=tasks, cover=None, other_problems=())
    return preview(replace(assignment, problems=(problem,)), seed)


def unfinished(document: Document) -> tuple[int, str] | None:
    """The first problem that lacks something which students need, and what it lacks."""
    for position, problem in enumerate(problems_of(document)):
        if not problem.tasks:
            return position, "Tick at least one part, or add one of your own."
        for number, task in enumerate(problem.tasks, 1):
            if not task.ask.strip():
                return position, f"Say what part {number} asks."
            if not task.answer.strip():
                return position, f"Give part {number} its answer."
    return None


def _draft_answer(snapshot: Snapshot, tasks: tuple[Task, ...]) -> DraftAnswer:
    *earlier, task = tasks
    if not task.answer.strip():
        example = task.notation.either("betahat[2] or norm(e)", "xhat[2] or norm(b - p)")
        return DraftAnswer(_NO_EXPRESSION.format(example=example))
    needed = (*(each for each in earlier if each.name in task.answer), task)
    try:
        exercise = Exercise.of(replace(snapshot.document, tasks=needed), snapshot)
        return DraftAnswer(answer_in_a_line(exercise, task))
    except TextError as error:
        return DraftAnswer(error.reason, True, TextRange(error.position, error.position + 1))
    except UserError as error:
        return DraftAnswer(str(error), True)


def answer_in_a_line(exercise: Exercise, task: Task) -> str:
    """Raises UserError if the task has no right answer."""
    answer = right_answer(exercise, task)
    if task.form is AnswerForm.CHOICE:
        return task.choices[int(answer.rows[0][0]) - 1].text
    if task.form not in (*VALUE_FORMS, AnswerForm.EXAMPLE, AnswerForm.POINT):
        return f"It can be done in {counted(len(answer.rows), 'line')}."
    rows, columns = answer.shape
    cells = [list(map(_readable, row)) for row in answer.rows]
    text = ("; " if columns > 1 else ", ").join(map(", ".join, cells)).replace("-", "−")
    if len(text) > _LONGEST_VALUE:
        return f"{rows} × {columns}: {text[:_LONGEST_VALUE].rpartition(' ')[0]} …"
    return f"[{text}]" if columns > 1 else f"({text})" if rows > 1 else text


def _readable(cell: str) -> str:
    """A long fraction says less than its decimal."""
    is_long = len(cell) > _LONGEST_FRACTION and re.fullmatch("-?[0-9]+/[0-9]+", cell)
    return decimal(fmpq(cell), digits=_DIGITS).bare if is_long else cell
