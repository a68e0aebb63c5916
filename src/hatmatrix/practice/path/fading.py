"""A problem of the path, with as much of it done as the student still needs."""

import math
from dataclasses import replace

from hatmatrix.document import Document
from hatmatrix.document.tasks import REVEALED, Task
from hatmatrix.notation import Notation
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.form_mistakes import mistakes_of
from hatmatrix.practice.mistakes import MISTAKES
from hatmatrix.practice.path.progress import PathStep, Support
from hatmatrix.practice.right_answers import right_answer
from hatmatrix.practice.skills import make_skill_problem

_FREE_HINTS = {Support.MOST_STEPS: REVEALED - 1, Support.SOME_STEPS: REVEALED - 2}


def faded_problem(
    step: PathStep, seed: int, notation: Notation
) -> tuple[Document, tuple[str, ...]]:
    """The document, and the names of the parts that are done in it.

    The last parts are the first to be left out. Where no whole part can be done for the student,
    the first part has its hints on show instead.
    """
    document = make_skill_problem(step.skill, seed, notation, showing=step.showing).document
    exercise = Exercise.of(document)
    tasks, count = exercise.tasks, len(exercise.tasks)
    done = {
        Support.EXAMPLE: count,
        Support.MOST_STEPS: count - math.ceil(count / 3),
        Support.SOME_STEPS: count // 3,
        Support.NONE: 0,
    }[step.support]
    for place, task in enumerate(tasks[:done]):
        if step.showing and _can_show(exercise, task, step.showing):
            done = min(done, place)
    hints = {task.name: REVEALED for task in tasks[:done]}
    if not done and step.support in _FREE_HINTS:
        hints[tasks[0].name] = _FREE_HINTS[step.support]
    answers = {task.name: right_answer(exercise, task) for task in tasks[:done]}
    return replace(document, answers=answers, hints_used=hints), tuple(answers)


def _can_show(exercise: Exercise, task: Task, mistake: str) -> bool:
    step = exercise.steps.get(task.name)
    is_replayed = step and mistake in MISTAKES and step.name in MISTAKES[mistake].replays
    return bool(is_replayed) or mistake in mistakes_of(task)
