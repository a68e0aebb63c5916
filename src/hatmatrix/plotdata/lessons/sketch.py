"""A drawing to scale in a plane, made of labelled vectors and lines through the origin."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from hatmatrix.plotdata.axis import Axis
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.marks import (
    Arrow,
    Caption,
    Colour,
    Curve,
    Dash,
    Label,
    Mark,
    Phrase,
    Place,
    Points,
)
from hatmatrix.plotdata.picture import Picture

ORIGIN = np.zeros(2)

_MARGIN = 0.16
_INVISIBLE = 1e-9


def place(point: ArrayLike) -> Place:
    across, up = np.asarray(point, float).tolist()
    return across, up


def direction(vector: Floats) -> Floats:
    """Of length 1, or zero."""
    unit: Floats = vector / (np.hypot(*vector) or 1)
    return unit


class Sketch:
    """Marks of about unit size. The frame holds every place that is `kept`."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self.labels: list[Label] = []
        self._kept: list[Floats] = []

    def keep(self, *points: Floats) -> None:
        self._kept += points

    def path(
        self, points: ArrayLike, colour: Colour, dash: Dash = Dash.SOLID, width: float = 1.2
    ) -> None:
        x, y = np.asarray(points, float).T
        self.marks.append(Curve(x, y, colour, width, dash))

    def line(self, along: Floats, colour: Colour = Colour.X) -> None:
        """Through the origin, and beyond the frame."""
        self.path([-50 * direction(along), 50 * direction(along)], colour, width=1)

    def dot(self, point: Floats, colour: Colour = Colour.INK, radius: float = 3.5) -> None:
        self.marks.append(Points(point[:1], point[1:], colour, radius))
        self.keep(point)

    def name(self, text: str, at: Floats, colour: Colour, towards: ArrayLike = (1, 1)) -> None:
        self.labels.append(Label(text, place(at), colour, place(towards)))

    def arrow(
        self,
        tail: Floats,
        tip: Floats,
        colour: Colour,
        text: str = "",
        towards: ArrayLike | None = None,
    ) -> None:
        """Named at its tip. One of no length is a dot."""
        self.keep(tail, tip)
        if np.hypot(*(tip - tail)) < _INVISIBLE:
            self.dot(tip, colour)
        else:
            self.marks.append(Arrow(place(tail), place(tip), colour))
        if text:
            self.name(text, tip, colour, direction(tip - tail) if towards is None else towards)

    def bring_forward(self, colour: Colour) -> None:
        """Its arrows go over any longer ones that lie along them."""
        self.marks.sort(key=lambda mark: isinstance(mark, Arrow) and mark.colour is colour)

    def right_angle(self, corner: Floats, one: Floats, other: Floats, size: float = 0.06) -> None:
        """Between two vectors from a corner, if they are long enough to hold it."""
        if min(np.hypot(*one), np.hypot(*other)) > size:
            a, b = size * direction(one), size * direction(other)
            self.path([corner + a, corner + a + b, corner + b], Colour.MUTED, width=1)

    def picture(self, phrases: Sequence[Phrase], margin: float = _MARGIN) -> Picture:
        low, high = np.min(self._kept, axis=0), np.max(self._kept, axis=0)
        room = margin * (max(high - low) or 1)
        x, y = (Axis("", a - room, b + room) for a, b in zip(low, high, strict=True))
        footer = Caption(phrases, 2)
        return Picture(self.marks, x, y, self.labels, footer=footer, framed=False, to_scale=True)
