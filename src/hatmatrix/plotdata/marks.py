"""What a picture is made of. Places are in the plot's coordinates, and sizes in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hatmatrix.plotdata.floats import Floats

MANY = 500
"""Past this count, points and stems are drawn as one image, in which every one still shows."""

FEW = 30
"""Up to this count, they are drawn large."""

Place = tuple[float, float]


class Colour(Enum):
    """What a mark stands for. The theme chooses the hue."""

    PAPER = auto()
    INK = auto()
    MUTED = auto()
    RULE = auto()
    X = auto()
    FITTED = auto()
    RESIDUAL = auto()
    TRIAL = auto()
    PINNED = auto()
    SELECTED = auto()
    WARNING = auto()

    # Every mark looks its hue up, and an enum's own hash is a call in Python.
    __hash__ = object.__hash__


class Shape(Enum):
    """A point's outline, as its corners. A disc has none."""

    DISC = ()
    SQUARE = ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9))
    TRIANGLE = ((0, 1.35), (-1.2, -0.85), (1.2, -0.85))
    DIAMOND = ((1.25, 0), (0, 1.25), (-1.25, 0), (0, -1.25))
    WEDGE = ((0, -1.35), (-1.2, 0.85), (1.2, 0.85))
    HOURGLASS = ((-1.1, 1.1), (1.1, 1.1), (-1.1, -1.1), (1.1, -1.1))
    BOW_TIE = ((-1.1, 1.1), (-1.1, -1.1), (1.1, 1.1), (1.1, -1.1))
    BAR = ((-0.5, -1.4), (0.5, -1.4), (0.5, 1.4), (-0.5, 1.4))


class Dash(Enum):
    """A line's pattern: lengths of ink and of gap in turn, in widths of the line."""

    SOLID = ()
    DASHED = (4, 2)
    DOTTED = (1, 1.5)
    DASH_DOT = (5, 1.5, 1, 1.5)
    LONG = (10, 2.5)
    DASH_DOT_DOT = (5, 1.5, 1, 1.5, 1, 1.5)
    PAIRED_DOTS = (1, 1, 1, 4)
    SPARSE = (2.5, 4.5)


@dataclass(frozen=True, eq=False)
class Points:
    """Markers. One with a NaN coordinate is not drawn."""

    x: Floats
    y: Floats
    colour: Colour = Colour.INK
    radius: float | Floats | None = None
    """None suits the size to the number of points."""

    opacity: float = 1
    shape: Shape = Shape.DISC
    hollow: bool = False


@dataclass(frozen=True, eq=False)
class Stems:
    """Vertical segments, such as residuals."""

    x: Floats
    start: Floats
    end: Floats
    colour: Colour = Colour.RESIDUAL
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Squares:
    """A square on each vertical segment, so that its area is the squared length."""

    x: Floats
    start: Floats
    end: Floats
    colour: Colour = Colour.TRIAL


@dataclass(frozen=True, eq=False)
class Curve:
    """A line through places in turn. It lifts the pen at each NaN."""

    x: ArrayLike
    y: ArrayLike
    colour: Colour = Colour.FITTED
    width: float = 2
    dash: Dash = Dash.SOLID
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Region:
    """Tinted polygons, with a NaN between one and the next."""

    x: ArrayLike
    y: ArrayLike
    colour: Colour = Colour.X
    opacity: float = 0.12
    outlined: bool = False

    @classmethod
    def between(
        cls, x: Floats, top: Floats, bottom: Floats, colour: Colour, opacity: float
    ) -> "Region":
        """The band between two curves, broken wherever they are."""
        gaps = [-1, *np.flatnonzero(np.isnan(top) | np.isnan(bottom)).tolist(), len(x)]
        runs = [slice(a + 1, b) for a, b in pairwise(gaps) if b - a > 2]
        across = [np.r_[x[run], x[run][::-1], np.nan] for run in runs]
        up = [np.r_[top[run], bottom[run][::-1], np.nan] for run in runs]
        return cls(np.hstack([[], *across])[:-1], np.hstack([[], *up])[:-1], colour, opacity)


@dataclass(frozen=True, eq=False)
class Arrow:
    """A vector, from its tail to its tip."""

    tail: Place
    tip: Place
    colour: Colour = Colour.INK
    opacity: float = 1
    dash: Dash = Dash.SOLID


@dataclass(frozen=True, eq=False)
class Shades:
    """A table of strengths from −1 to 1, as cells of two colours that fill a rectangle."""

    strengths: Floats
    top_left: Place
    bottom_right: Place
    colour: Colour = Colour.X
    negative: Colour = Colour.RESIDUAL


Mark = Points | Stems | Squares | Curve | Region | Arrow | Shades


@dataclass(frozen=True)
class Label:
    """Words beside a place. The plot finds them room."""

    text: str
    at: Place
    colour: Colour = Colour.INK
    towards: Place = (1, 1)
    """The side on which it would rather be."""

    bold: bool = True
    backed: bool = False
    """On a patch of paper, where it cannot keep clear of the lines."""

    optional: bool = False
    """Set small, and left out where it is crowded, as a tick's number may be."""


class Sample(NamedTuple):
    """A piece of line, a point or both, by which a phrase serves as a key."""

    dash: Dash | None = None
    shape: Shape | None = None
    hollow: bool = False


class Phrase(NamedTuple):
    """A part of a caption, kept on one line if it can be."""

    text: str
    colour: Colour = Colour.MUTED
    sample: Sample | None = None


@dataclass(frozen=True)
class Caption:
    """Phrases above or below a plot, which wrap."""

    phrases: Sequence[Phrase] = ()
    lines: int = 0
    """Kept free even if they are not needed, so that the plot seldom has to move."""

    def __str__(self) -> str:
        return "\n".join(phrase.text for phrase in self.phrases)


def halo(x: float, y: float) -> Points:
    """The mark of whatever is selected."""
    return Points(np.array([x]), np.array([y]), Colour.SELECTED, 10, 0.6)


def strokes(corners: ArrayLike) -> tuple[Floats, Floats]:
    """x and y for one `Curve` or `Region` of many pieces, from a pieces × corners × 2 array."""
    pieces = np.asarray(corners, float)
    if not pieces.size:
        return np.empty(0), np.empty(0)
    x, y = np.concatenate([pieces, np.full((len(pieces), 1, 2), np.nan)], axis=1).reshape(-1, 2).T
    return x, y


def next_along(x: Floats, y: Floats, index: int | None, way: int) -> int:
    """The point after this one from left to right, or with `way` −1 before it. It wraps round."""
    order = np.argsort(x, kind="stable")
    order = order[~np.isnan(x + y)[order]][::way]
    found = np.flatnonzero(order == index)
    return int(order[(found[0] + 1) % len(order) if len(found) else 0])
