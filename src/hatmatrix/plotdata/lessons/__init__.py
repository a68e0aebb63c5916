"""The pictures that belong to single lessons. `drawing` makes them."""

from enum import Enum


class LessonPicture(Enum):
    """One picture: the name of its pane, the name of its lesson, and its title."""

    LINE = "line_plot", "onto-a-line", "Onto a line"
    ADDING = "adding_plot", "onto-a-line", "Adding two projections"
    EQUATIONS = "equations_plot", "no-solution", "The equations as lines"
    SUBSPACES = "subspaces_plot", "subspaces", "The four subspaces"
    ELLIPSE = "ellipse_plot", "svd", "The circle and its ellipse"
    DIGITS = "digits_plot", "why-qr", "Digits that are right"

    def __init__(self, key: str, lesson: str, title: str) -> None:
        self.key, self.lesson, self.title = key, lesson, title
