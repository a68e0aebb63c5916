"""The four subspaces as two pairs of perpendicular boxes, with β̂ on one side and y on the other."""

import math

import numpy as np
from flint import fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.roots import root
from hatmatrix.notation import superscript
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.lessons.sketch import Sketch, place
from hatmatrix.plotdata.marks import Colour, Dash, Label, Phrase, Region
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression.fit import Fit

_TILT = math.radians(38)
_LONGEST = 0.85
_BREADTH = 0.13


class _Pair:
    """Two orthogonal complements that cross at zero, on the left (side −1) or the right (1)."""

    def __init__(self, sketch: Sketch, side: int) -> None:
        self._sketch, self._side = sketch, side
        self.zero = np.array([side * 0.55, 0])
        cos, sin = math.cos(_TILT), math.sin(_TILT)
        self.upper, self.lower = np.array([[side * sin, cos], [side * cos, -sin]])

    def space(self, name: str, dimension: int, along: Floats, colour: Colour) -> None:
        """A point, a line, or for more dimensions a strip."""
        sketch, end = self._sketch, self.zero + along
        across = _BREADTH * np.array([-along[1], along[0]])
        start = self.zero - 0.2 * along
        if dimension > 1:
            corners = np.array([start - across, start + across, end + across, end - across])
            sketch.marks.append(Region(corners[:, 0], corners[:, 1], colour, outlined=True))
        elif dimension:
            sketch.path([start, end], colour, width=1.5)
        sketch.keep(end + np.array([0, math.copysign(0.2, along[1])]), end + across, end - across)
        text = f"{name}: dim {dimension:,}" if dimension else f"{name}: only 0"
        at = end if dimension else self.zero + 0.35 * along
        towards = (0, math.copysign(1, along[1]))
        sketch.labels.append(Label(text, place(at), colour, towards, bold=False))

    def corners(self, upper: Rational, lower: Rational) -> tuple[Floats, Floats, Floats]:
        """A vector's two parts and itself, from the parts' squared lengths."""
        whole = upper + lower or fmpq(1)
        first = _LONGEST * root(abs(upper / whole)) * self.upper
        second = _LONGEST * root(abs(lower / whole)) * self.lower
        return self.zero + first, self.zero + second, self.zero + first + second

    def split(self, corners: tuple[Floats, Floats, Floats]) -> None:
        self._sketch.path([corners[0], corners[2], corners[1]], Colour.MUTED, Dash.DOTTED)
        self._sketch.keep(corners[2] + np.array([self._side * 0.1, 0]))


def subspaces_picture(fit: Fit, wording: Wording, has_y: bool, solved: bool) -> Picture:
    """On each side, the two parts of the vector are drawn in their true proportion."""
    say, sketch = wording.notation.say, Sketch()
    left, right = _Pair(sketch, -1), _Pair(sketch, 1)
    left.space(say("col({X}{T})"), fit.rank, left.upper, Colour.X)
    left.space(say("null({X})"), fit.p - fit.rank, left.lower, Colour.MUTED)
    right.space(say("col({X})"), fit.rank, right.upper, Colour.X)
    right.space(say("null({X}{T})"), fit.n - fit.rank, right.lower, Colour.RESIDUAL)
    for pair, size in ((left, fit.p), (right, fit.n)):
        if 0 < fit.rank < size:
            sketch.right_angle(pair.zero, pair.upper, pair.lower, 0.1)
        sketch.dot(pair.zero, radius=2.5)
    start, end = (f"ℝ{superscript(size)}" for size in (fit.p, fit.n))
    phrases = [Phrase(say("{X} takes {a}, on the left, to {b}.", a=start, b=end), Colour.INK)]
    if has_y and solved:
        _add_vectors(sketch, left, right, fit, wording)
        phrases.append(Phrase(say("{y} = {yhat} + {e}, and only {yhat} can be reached.")))
    return sketch.picture(phrases, margin=0.1)


def _add_vectors(sketch: Sketch, left: _Pair, right: _Pair, fit: Fit, wording: Wording) -> None:
    say, unseen = wording.notation.say, _null_part(fit)
    solutions = left.corners(fit.beta.dot(fit.beta) - unseen, unseen)
    parts = right.corners(fit.fitted.dot(fit.fitted), fit.sse)
    start, end = solutions[0], parts[0]
    if np.hypot(*(end - right.zero)):
        sketch.arrow(start + 0.04 * (end - start), end - 0.04 * (end - start), Colour.MUTED)
        sketch.name(say("{X}"), (start + end) / 2, Colour.MUTED, (0, 1))
    shortest = say("{betahat}" if fit.full_rank else "shortest")
    sketch.arrow(left.zero, start, Colour.FITTED, shortest, (-1, 0))
    if unseen:
        left.split(solutions)
        sketch.arrow(left.zero, solutions[2], Colour.TRIAL, say("{betahat}"))
    if fit.sse and np.hypot(*(end - right.zero)):
        right.split(parts)
        sketch.arrow(right.zero, parts[1], Colour.RESIDUAL, say("{e}"), (-1, -1))
        sketch.arrow(right.zero, end, Colour.FITTED, say("{yhat}"), (1, 0))
        sketch.arrow(right.zero, parts[2], Colour.INK, say("{y}"))
    else:
        name = say("{y} = {e}" if fit.sse else "{y} = {yhat}")
        sketch.arrow(right.zero, parts[2], Colour.INK, name, (1, 0))


def _null_part(fit: Fit) -> Rational:
    """The squared length of β̂'s projection onto the null space."""
    if fit.full_rank:
        return fmpq(0)
    across = Matrix.of([fit.null_vector(each).T.tolist()[0] for each in fit.dependencies])
    products = across @ fit.beta
    return products.dot((across @ across.T).inverse() @ products)
