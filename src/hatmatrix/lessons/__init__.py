"""Derivations as data. To add one, write a module with a LESSON and list it here."""

from hatmatrix.lessons import (
    by_hand,
    calculus,
    dependent,
    formulas,
    frisch_waugh,
    geometry,
    hat,
    leave_one_out,
    qr,
    squares,
    uncertainty,
)
from hatmatrix.lessons.step import Finding, Lesson, Obstacle, Prose, Step

_CHAPTER = (
    *(calculus, geometry, formulas, by_hand, hat, dependent),
    *(squares, uncertainty, leave_one_out, qr, frisch_waugh),
)

LESSONS: dict[str, Lesson] = {module.LESSON.name: module.LESSON for module in _CHAPTER}

CHECKS = "Each step is followed by a check with this example's numbers."

__all__ = ["CHECKS", "LESSONS", "Finding", "Lesson", "Obstacle", "Prose", "Step"]
