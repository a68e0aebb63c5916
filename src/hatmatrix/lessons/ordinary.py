"""Lessons that hold only for ordinary least squares decline a weighted or penalised fit."""

from dataclasses import replace

from hatmatrix.lessons.step import Lesson, Obstacle
from hatmatrix.regression import Fit

_EXAMPLES = {
    "dependent": "dependent-columns",
    "controlling": "two-predictors",
    "collinearity": "sign-flip",
    "omitted": "sign-flip",
    "anova": "three-groups",
}
"""For the lessons that the first example does not suit."""


def ordinary_only(lesson: Lesson) -> Lesson:
    def obstacle(fit: Fit) -> Obstacle | None:
        if fit.is_ordinary:
            return lesson.obstacle(fit)
        what, them = ("a penalty", "it") if fit.ridge else ("weights", "them")
        reason = f"This argument holds only without {what}. Remove {them} to follow it here."
        return Obstacle(reason, _EXAMPLES.get(lesson.name, "first-line"))

    other = lesson.linear_algebra and ordinary_only(lesson.linear_algebra)
    return replace(lesson, obstacle=obstacle, linear_algebra=other)
