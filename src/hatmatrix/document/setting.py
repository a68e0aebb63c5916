"""The edits with which an instructor sets an assignment. They act on the problem on show."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from hatmatrix import limits
from hatmatrix.document.assignment import Cover
from hatmatrix.document.document import Document
from hatmatrix.document.problems import bound, problems_of
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError


def cover_of(document: Document) -> Cover:
    return document.cover or Cover()


def set_cover(document: Document, cover: Cover) -> Document:
    return replace(document, cover=cover)


def add_problems(document: Document, problems: Sequence[Document]) -> Document:
    """At the end, with the first of them on show."""
    earlier = problems_of(document)
    return bound(replace(cover_of(document), position=len(earlier)), [*earlier, *problems])


def remove_problem(document: Document) -> Document:
    cover, problems = cover_of(document), list(problems_of(document))
    del problems[cover.position]
    return bound(replace(cover, position=max(0, cover.position - 1)), problems)


def move_problem(document: Document, places: int) -> Document:
    cover, problems = cover_of(document), list(problems_of(document))
    problems.insert(cover.position + places, problems.pop(cover.position))
    return bound(replace(cover, position=cover.position + places), problems)


def set_tasks(document: Document, tasks: Sequence[Task]) -> Document:
    """The answers and hints of any task that is gone go with it."""
    if len(tasks) > limits.TASKS:
        raise UserError(f"A problem can have at most {limits.TASKS} parts.")
    names = {task.name for task in tasks}
    return replace(
        document,
        tasks=tuple(tasks),
        answers={name: answer for name, answer in document.answers.items() if name in names},
        hints_used={name: used for name, used in document.hints_used.items() if name in names},
    )


def tick_task(document: Document, task: Task, library: Sequence[Task]) -> Document:
    """It goes before any that the library lists after it, which is the order of working."""
    names = [each.name for each in library]
    later, tasks = names[names.index(task.name) + 1 :], list(document.tasks)
    place = next((k for k, each in enumerate(tasks) if each.name in later), len(tasks))
    return set_tasks(document, [*tasks[:place], task, *tasks[place:]])


def add_own_task(document: Document) -> Document:
    """A blank one, at the end."""
    taken = {task.name for task in document.tasks}
    names = (f"part{number}" for number in count(len(taken) + 1))
    blank = Task(next(n for n in names if n not in taken), "", "", notation=document.notation)
    return set_tasks(document, [*document.tasks, blank])


def remove_task(document: Document, name: str) -> Document:
    return set_tasks(document, [task for task in document.tasks if task.name != name])


def move_task(document: Document, place: int, places: int) -> Document:
    tasks = list(document.tasks)
    tasks.insert(place + places, tasks.pop(place))
    return set_tasks(document, tasks)
