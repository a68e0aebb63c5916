"""Two coefficients of every draw, in the ellipse that σ²(XᵀX)⁻¹ predicts for them."""

import math

import numpy as np

from hatmatrix.plotdata.axis import Axes
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.marks import (
    FEW,
    Caption,
    Colour,
    Curve,
    Dash,
    Mark,
    Phrase,
    Points,
    Sample,
    Shape,
    halo,
)
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.sampling.chart import BEFORE, RIVAL, TRUTH, Chart, Focus, placed
from hatmatrix.simulation.drawing import Simulation

_MOST_POINTS = 10_000
_ANGLES = np.linspace(0, 2 * math.pi, 91)


class EstimateCloud(Chart):
    """The chosen coefficient runs upwards."""

    def __init__(self, simulation: Simulation, focus: Focus) -> None:
        super().__init__(simulation, focus)
        self._pair = [focus.partner, focus.coefficient]
        self._square = -2 * math.log1p(-simulation.experiment.level)
        """The quantile of χ² with 2 degrees of freedom."""
        self.axes = self.coefficient_axis(focus.partner), self.coefficient_axis(self.k)

    def drawn(self, axes: Axes) -> Picture:
        simulation, verdicts, ours = self.simulation, self.verdicts, self.simulation.least_squares
        draws, before, rival = simulation.experiment.draws, self.focus.before, simulation.rival
        marks: list[Mark] = []
        for estimates, colour in self.estimators:
            x, y = self._placed(axes, estimates.errors[-_MOST_POINTS:, self._pair].T)
            shape = Shape.DISC if estimates is ours else Shape.TRIANGLE
            if draws <= FEW and estimates is ours:
                marks.append(halo(x[-1], y[-1]))
            marks.append(Points(x, y, colour, opacity=0.8, shape=shape))
        if rival:
            values, vectors = np.linalg.eigh(rival.spread)
            factor = rival.to_errors @ vectors * np.sqrt(values.clip(0))
            rim = self._rim(factor) + rival.bias[self._pair, None]
            marks.append(Curve(*self._placed(axes, rim), RIVAL, 2, Dash.DASH_DOT))
        if before:
            rim = self._rim(before.least_squares.to_errors)
            marks.append(Curve(*self._placed(axes, rim), Colour.MUTED, 2, Dash.DOTTED))
        marks.append(Curve(*self._placed(axes, self._rim(ours.to_errors)), Colour.X, 2))
        x, y = self._placed(axes, np.zeros((2, 1)))
        marks.append(Points(x, y, Colour.PAPER, 8, shape=Shape.DIAMOND))
        marks.append(Points(x, y, TRUTH, 6, shape=Shape.DIAMOND))

        say = self.focus.notation.say
        shown = f" (the last {_MOST_POINTS:,})" if draws > _MOST_POINTS else ""
        key = [
            Phrase(say("true {beta}"), TRUTH, Sample(shape=Shape.DIAMOND)),
            Phrase(say("{betahat}") + shown, Colour.FITTED, Sample(shape=Shape.DISC)),
            Phrase(f"{verdicts.level} ellipse of {verdicts.formula}", Colour.X, Sample(Dash.SOLID)),
            *self.rival_key(Sample(Dash.DASH_DOT)),
            *([BEFORE] if before else []),
        ]
        *_, plane = self._decomposed(ours.to_errors)
        inside = int((((ours.coordinates @ plane.T) ** 2).sum(axis=1) <= self._square).sum())
        counted = f"Inside the ellipse: {inside:,} of {draws:,} ({inside / draws:.1%})."
        hint = say("Drag a point sideways in the Fit plot: the errors stay, and only {X} changes.")
        footer = Caption([Phrase(counted, Colour.INK), Phrase(hint)])
        return Picture(marks, *axes, header=Caption(key), footer=footer)

    def _placed(self, axes: Axes, errors: Floats) -> tuple[Floats, Floats]:
        truths = (self.simulation.truth[k] for k in self._pair)
        x, y = map(placed, axes, truths, errors)
        return x, y

    def _decomposed(self, factor: Floats) -> tuple[Floats, Floats]:
        """The pair's rows as a 2 × 2 matrix times two orthonormal rows."""
        basis, triangle = np.linalg.qr(factor[self._pair].T)
        return triangle.T, basis.T

    def _rim(self, factor: Floats) -> Floats:
        """Of the ellipse around 0 for the covariance factor·factorᵀ."""
        circle = math.sqrt(self._square) * np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
        rim: Floats = self._decomposed(factor)[0] @ circle
        return rim
