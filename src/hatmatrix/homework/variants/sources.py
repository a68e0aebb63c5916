"""Where a problem's other numbers come from: its generator, a variant by hand, or a sample."""

from collections.abc import Callable
from enum import Enum, auto

from hatmatrix.document import Document
from hatmatrix.document.problems import MOST_ROWS_BY_HAND
from hatmatrix.homework.variants.by_hand import HandVariants
from hatmatrix.homework.variants.regenerated import Regenerated
from hatmatrix.homework.variants.sample import Samples
from hatmatrix.practice import Exercise
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.origins import generated_original

Draw = Callable[[Dice, int], Document]
"""Draws a problem. The number says how far from the instructor's its numbers may go, from 0."""

MOST_FREEDOM = 4
_MOST_SHORT_ROWS = 20
"""More rows than usual can be worked by hand, if their numbers are short."""

_SHORT_CELL = 2
_ROWS_TO_SPARE = 5
"""With no more than these beyond the rank, there are too few samples that keep it."""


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
            return Regenerated(problem).draw
        case OwnNumbers.SAMPLE:
            return Samples(problem, exercise.fit, sample_rows).draw
        case OwnNumbers.VARIANT:
            return HandVariants(exercise.snapshot, exercise.fit, dice, is_hasty).draw


def _numbers(exercise: Exercise) -> OwnNumbers:
    problem, fit = exercise.document, exercise.fit
    if generated_original(problem):
        return OwnNumbers.GENERATED
    if fit.n > max(_MOST_SHORT_ROWS, fit.rank + _ROWS_TO_SPARE):
        return OwnNumbers.SAMPLE
    cells = (cell for block in problem.table.blocks for column in block.columns for cell in column)
    is_short = all(sum(map(str.isdigit, cell)) <= _SHORT_CELL for cell in cells)
    is_by_hand = is_short or fit.n <= max(MOST_ROWS_BY_HAND, 2 * fit.rank)
    return OwnNumbers.VARIANT if is_by_hand else OwnNumbers.SAMPLE
