"""Derivations as data. To add one, write a module with a LESSON and list it here."""

from hatmatrix.lessons import calculus
from hatmatrix.lessons.step import Lesson, Obstacle, Prose, Step

LESSONS = {lesson.name: lesson for lesson in [calculus.LESSON]}

__all__ = ["LESSONS", "Lesson", "Obstacle", "Prose", "Step"]
