"""Derivations as data. To add one, write a module with a LESSON and list it here."""

from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType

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
    ridge,
    squares,
    uncertainty,
    weighted,
)
from hatmatrix.lessons.inference_lessons import INFERENCE_LESSONS
from hatmatrix.lessons.matrix_lessons import MATRIX_LESSONS
from hatmatrix.lessons.ordinary import ordinary_only
from hatmatrix.lessons.outline import Derivation, LessonSection, derivation
from hatmatrix.lessons.step import Finding, Focus, Lesson, Obstacle, Prose, Step, TypedHypothesis
from hatmatrix.notation import Course
from hatmatrix.regression import Fit

_CHAPTER = (
    *(calculus, geometry, formulas, by_hand, hat, dependent),
    *(squares, uncertainty, leave_one_out, qr, frisch_waugh),
)

LESSONS: dict[str, Lesson] = {
    **{module.LESSON.name: ordinary_only(module.LESSON) for module in _CHAPTER},
    **{lesson.name: ordinary_only(lesson) for lesson in (*INFERENCE_LESSONS, *MATRIX_LESSONS)},
    **{module.LESSON.name: module.LESSON for module in (weighted, ridge)},
}

_TESTS = ("likelihood", "distributions", "intervals", "hypothesis")
_MODELS = ("units", "anova", "controlling", "collinearity", "omitted")
_SYLLABUS = {
    Course.STATISTICS: {
        "Finding the fit": ("calculus", "geometry", "formulas", "by-hand"),
        "What the fit is like": ("hat", "squares", "uncertainty", "gauss-markov"),
        "Tests and intervals": _TESTS,
        "Building a model": _MODELS,
        "Rows and columns that matter": ("leave-one-out", "dependent", "qr"),
        "Weights and penalties": ("weighted", "ridge"),
        "The linear algebra behind it": (
            "onto-a-line",
            "no-solution",
            "subspaces",
            "svd",
            "why-qr",
        ),
    },
    Course.LINEAR_ALGEBRA: {
        "Projection and least squares": (
            "geometry",
            "onto-a-line",
            "no-solution",
            "by-hand",
            "hat",
        ),
        "Bases": ("subspaces", "qr", "dependent"),
        "Singular values": ("svd", "why-qr"),
        "Other routes": ("calculus", "formulas"),
        "Weights and penalties": ("weighted", "ridge"),
        "In statistics": (
            "squares",
            "uncertainty",
            "gauss-markov",
            *_TESTS,
            *_MODELS,
            "leave-one-out",
        ),
    },
}

CHECKS = "Each step is followed by a check with this example's numbers."


@cache
def syllabus(course: Course) -> Mapping[str, Sequence[Lesson]]:
    """Every lesson in the course's words and order, by group. One that has no place comes last."""
    groups = {group: list(names) for group, names in _SYLLABUS[course].items()}
    placed = {name for names in groups.values() for name in names}
    groups["More lessons"] = [name for name in LESSONS if name not in placed]
    found = {
        group: [LESSONS[name].in_course(course) for name in names]
        for group, names in groups.items()
        if names
    }
    return MappingProxyType(found)


def lessons_of(course: Course) -> list[Lesson]:
    return [lesson for lessons in syllabus(course).values() for lesson in lessons]


def lesson_in(course: Course, name: str = "") -> Lesson:
    """In the course's words. With no name, the one that the course opens on."""
    first_group, *_ = _SYLLABUS[course].values()
    return LESSONS[name or first_group[0]].in_course(course)


def lesson_for(fit: Fit, course: Course) -> Lesson:
    """The one that derives this kind of fit."""
    own = ridge.LESSON.name if fit.ridge else weighted.LESSON.name if fit.is_weighted else ""
    return lesson_in(course, own)


__all__ = [
    "CHECKS",
    "LESSONS",
    "Derivation",
    "Finding",
    "Focus",
    "Lesson",
    "LessonSection",
    "Obstacle",
    "Prose",
    "Step",
    "TypedHypothesis",
    "derivation",
    "lesson_for",
    "lesson_in",
    "lessons_of",
    "syllabus",
]
