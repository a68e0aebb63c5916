"""Sentences in the words of each course, kept as data until the notation is known."""

from typing import NamedTuple

from hatmatrix.notation import Course, Notation


class CourseTemplate(NamedTuple):
    """A template such as "{X}{T}{y}", and another if linear algebra needs other words."""

    usual: str
    linear_algebra: str | None = None

    def template(self, notation: Notation) -> str:
        if is_linear_algebra(notation) and self.linear_algebra is not None:
            return self.linear_algebra
        return self.usual

    def say(self, notation: Notation, **values: object) -> str:
        return notation.say(self.template(notation), **values)


def is_linear_algebra(notation: Notation) -> bool:
    return notation.course is Course.LINEAR_ALGEBRA
