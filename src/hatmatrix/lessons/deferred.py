"""A lesson that is listed by its title, and whose steps are not loaded until it is opened."""

from collections.abc import Sequence
from importlib import import_module

from hatmatrix.lessons.step import Lesson, Obstacle, Step
from hatmatrix.regression import Fit


def deferred(name: str, title: str, module: str) -> Lesson:
    """For a module of this package about statistics, which has `steps` and `obstacle`."""
    path = f"hatmatrix.lessons.{module}"

    def steps(fit: Fit) -> Sequence[Step]:
        found: Sequence[Step] = import_module(path).steps(fit)
        return found

    def obstacle(fit: Fit) -> Obstacle | None:
        found: Obstacle | None = import_module(path).obstacle(fit)
        return found

    return Lesson(name, title, steps, obstacle, needs_y=True)
