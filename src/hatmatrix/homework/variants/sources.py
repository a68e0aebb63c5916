"""Where a problem's other numbers come from: its generator, a variant by hand, or a sample."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from hatmatrix.document import Document
from hatmatrix.homework.variants.by_hand import HandVariants
from hatmatrix.homework.variants.sample import Samples
from hatmatrix.practice import Exercise, tasks_of
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.origins import has_generated_numbers, remake
from hatmatrix.practice.problems import LARGEST_SEED

Draw = Callable[[Dice, int], Document]
"""Draws a problem. The number says how far from the instructor's its numbers may go, from 0."""

MOST_FREEDOM = 4
_ALWAYS_BY_HAND, _MOST_BY_HAND = 12, 20
"""Rows. Between the two, it depends on whether the numbers are short."""

_SHORT_CELL = 2
_SEEDS_TRIED = 200


class OwnNumbers(Enum):
    """How each student gets their own."""

    GENERATED = auto()
    VARIANT = auto()
    SAMPLE = auto()


def numbers_of(problem: Document) -> OwnNumbers:
    """Raises UserError if the problem has no fit."""
    return _numbers(Exercise.of(problem))


def source_of(problem: Document, dice: Dice, sample_rows: int | None, is_hasty: bool) -> Draw:
    """A hasty one is for a preview: it is quick to make, and has fewer different matrices."""
    exercise = Exercise.of(problem)
    match _numbers(exercise):
        case OwnNumbers.GENERATED:
            return partial(_generated, problem)
        case OwnNumbers.SAMPLE:
            return Samples(problem, exercise.fit, sample_rows).draw
        case OwnNumbers.VARIANT:
            return HandVariants(exercise.snapshot, exercise.fit, dice, is_hasty).draw


def _numbers(exercise: Exercise) -> OwnNumbers:
    problem, fit = exercise.document, exercise.fit
    if has_generated_numbers(problem):
        return OwnNumbers.GENERATED
    if fit.n > _MOST_BY_HAND:
        return OwnNumbers.SAMPLE
    cells = (cell for block in problem.table.blocks for column in block.columns for cell in column)
    is_short = all(sum(map(str.isdigit, cell)) <= _SHORT_CELL for cell in cells)
    is_by_hand = is_short or fit.n <= max(_ALWAYS_BY_HAND, 2 * fit.rank)
    return OwnNumbers.VARIANT if is_by_hand else OwnNumbers.SAMPLE


def _generated(problem: Document, dice: Dice, freedom: int) -> Document:
    """Another of its kind and size, with the instructor's choice of parts, points and words."""
    origin = problem.problem
    assert origin
    model = remake(origin, problem.notation)
    assert model
    generated = {task.name: task for task in tasks_of(model.document)}
    wanted = generated.keys() & {task.name for task in tasks_of(problem)}
    for _ in range(_SEEDS_TRIED):
        made = remake(replace(origin, seed=dice.roll(0, LARGEST_SEED)), problem.notation)
        assert made
        new = made.document
        fresh = {task.name: task for task in tasks_of(new)}
        if _size(new) == _size(problem) and wanted <= fresh.keys():
            break
    else:
        return problem
    tasks = []
    for task in tasks_of(problem):
        old = generated.get(task.name)
        if old and old.answer == task.answer:
            ask = fresh[task.name].ask if task.ask == old.ask else task.ask
            task = replace(fresh[task.name], ask=ask, points=task.points)
        tasks.append(task)
    return replace(
        new,
        tasks=tuple(tasks) if problem.tasks else new.tasks,
        title=new.title if problem.title == model.document.title else problem.title,
        note=new.note if problem.note == model.document.note else problem.note,
    )


def _size(problem: Document) -> tuple[int, int]:
    return problem.table.row_count, len(problem.table.names)
