"""What stands in the picture of the projection, before any viewpoint is chosen."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from flint import fmpq

from hatmatrix.plotdata.floats import Floats, Scale
from hatmatrix.plotdata.marks import Colour, Phrase, Place
from hatmatrix.plotdata.projection.coordinates import ORIGIN, Point
from hatmatrix.plotdata.rounding import tidy_step


class Handle(NamedTuple):
    """The cells or the line that hold a vector, by which it can be dragged."""

    source: str | int
    """The name of a column, or the place of a line in the calculator."""

    rows: tuple[int, ...]
    entries: tuple[fmpq, ...]


@dataclass(frozen=True)
class Vector:
    """An arrow with its name. One that does not start at the origin is an error."""

    name: str
    tip: Point
    colour: Colour
    quantity: str = ""
    """As a lesson's focus names it."""

    tail: Point = ORIGIN
    towards: Place | None = None
    """Where its label would rather be. None is straight on."""

    is_error: bool = False
    handle: Handle | None = None


@dataclass(frozen=True, eq=False)
class Subspace:
    """A line or a plane through the origin, as one or two orthonormal rows."""

    name: str
    basis: Floats
    colour: Colour


class RightAngle(NamedTuple):
    """A corner, and a point along each of its arms."""

    corner: Point
    first: Point
    second: Point


@dataclass(eq=False)
class Scene:
    """Arrows and subspaces in three dimensions, and what the caption says of them."""

    vectors: list[Vector] = field(default_factory=list)
    subspaces: list[Subspace] = field(default_factory=list)
    right_angles: list[RightAngle] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    axes: int = 0
    """2 or 3 if the coordinates are the vectors' own entries, and otherwise 0."""

    scale: Scale = field(default_factory=Scale)
    is_centred: bool = False
    is_sliced: bool = False

    @property
    def kind(self) -> tuple[object, ...]:
        """Scenes of one kind are seen from one viewpoint."""
        if self.axes:
            return self.axes, self.scale
        return self.is_centred, self.is_sliced, self.plane is None

    @property
    def plane(self) -> Subspace | None:
        return next((space for space in self.subspaces if len(space.basis) == 2), None)

    @property
    def size(self) -> float:
        """The longest arrow's length."""
        return max((math.hypot(*vector.tip) for vector in self.vectors), default=0) or 1

    @property
    def handles(self) -> list[Vector]:
        return [vector for vector in self.vectors if vector.handle]

    def step(self, magnification: float = 1) -> fmpq:
        """What a dragged entry moves by, as plotted. Whole numbers stay whole, until zoomed in."""
        step = tidy_step(self.size / 6)
        entries = (entry for v in self.vectors if v.handle for entry in v.handle.entries)
        if not self.scale.power and all(entry.q == 1 for entry in entries):
            step = max(step, fmpq(1))
        return tidy_step(1.5 * float(step) / magnification) if magnification > 1 else step
