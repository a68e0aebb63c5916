"""The fitted lines of many draws, piled around the true one."""

import numpy as np

from hatmatrix.exact.matrix import Matrix
from hatmatrix.notation import NumberStyle
from hatmatrix.plotdata.axis import Axes, Axis
from hatmatrix.plotdata.fit.curves import Path
from hatmatrix.plotdata.fit.overlays import grouped_points, held_phrase
from hatmatrix.plotdata.fit.predictors import Across, Predictors
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.floats import Floats, Scale, floats, scale_around
from hatmatrix.plotdata.marks import (
    FEW,
    Caption,
    Colour,
    Curve,
    Dash,
    Mark,
    Phrase,
    Sample,
    Shape,
    Stems,
    strokes,
)
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.sampling.chart import TRUTH, Chart, Focus
from hatmatrix.plotdata.wording import Wording
from hatmatrix.progress import paced
from hatmatrix.simulation.drawing import Simulation
from hatmatrix.syntax import names_in
from hatmatrix.syntax.arithmetic import fraction

_MOST_LINES = 100
_MOST_CORNERS = 2400
_MOST_GROUPS = 8


class Lines(Chart):
    """Along the chosen coefficient's predictor, with any others held at their means."""

    def __init__(self, simulation: Simulation, focus: Focus) -> None:
        super().__init__(simulation, focus)
        fit, predictors = simulation.fit, Predictors(simulation.fit)
        sources = fit.design.columns[simulation.solver.columns[self.k]].sources
        own = [node for node in predictors.variables if sources.intersection(names_in(node))]
        across = Across((*own, *predictors.variables)[:1])
        self._scatter = scatter = Scatter(predictors, across, focus.notation)
        self._beta = Matrix.of([[value] for value in simulation.beta])
        self._traced: dict[Axis, list[tuple[Path, Floats, Floats]]] = {}

        spread = simulation.sigma / float(simulation.solver.root_weights.mean())
        mean = fit.ones.dot(fit.X @ self._beta) / fit.n
        self._scale = scale_around(mean, fraction(spread) ** 2)
        edges = []
        for path, truth, moves in self._along(scatter.axes[0]):
            # Beyond the data a curve may run far away, and is not followed.
            near = (scatter.x.min() <= path.x) & (path.x <= scatter.x.max()) | (len(path.x) <= 2)
            near |= not near.any()
            for estimates, _ in self.estimators:
                middle = self._fitted(path) + estimates.centre @ moves
                size = 2.5 * np.sqrt(np.abs((moves * (estimates.spread @ moves)).sum(axis=0)))
                edges += [truth[near], (middle - size)[near], (middle + size)[near]]
        if simulation.experiment.draws <= FEW and not scatter.held:
            means = floats(fit.X @ self._beta, self._scale)
            edges += [means + way * 2.5 * spread / 10.0**self._scale.power for way in (-1, 1)]
        self.axes = scatter.axes[0], Axis.around(scatter.y_axis.name, *edges, scale=self._scale)

    def drawn(self, axes: Axes) -> Picture:
        scatter, draws = self._scatter, self.simulation.experiment.draws
        traced = self._along(axes[0])
        corners = sum(len(path.x) for path, *_ in traced) * len(self.estimators)
        shown = min(draws, _MOST_LINES // len(self.estimators), _MOST_CORNERS // corners + 1)
        opacity = max(0.16, min(0.6, 1.4 / shown**0.5))
        marks: list[Mark] = []
        for path, truth, moves in traced:
            for estimates, colour in self.estimators:
                heights = self._fitted(path) + estimates.coordinates[-shown:] @ moves
                places = np.stack([np.broadcast_to(path.x, heights.shape), heights], axis=2)
                dash = Dash.SOLID if colour is Colour.FITTED else Dash.DASH_DOT
                marks.append(Curve(*strokes(places), colour, 1, dash, opacity))
                if draws <= FEW:
                    marks.append(Curve(path.x, heights[-1], colour, 2, dash))
            marks.append(Curve(path.x, truth, TRUTH, 2.5, Dash.DASHED))
        has_points = draws <= FEW and not scatter.held
        if has_points:
            marks += grouped_points(scatter, scatter.x, self._last_heights())
        elif scatter.choice.variables:
            floor = np.full(len(scatter.x), axes[1].low)
            marks.append(Stems(scatter.x, floor, floor + axes[1].span / 40, Colour.X))
        fits = "least squares" + (f" (the last {shown})" if shown < draws else "")
        key = [
            Phrase("the truth", TRUTH, Sample(Dash.DASHED)),
            Phrase(fits, Colour.FITTED, Sample(Dash.SOLID)),
            *self.rival_key(Sample(Dash.DASH_DOT)),
        ]
        if has_points:
            key.append(Phrase("the last sample", Colour.INK, Sample(shape=Shape.DISC)))
        if scatter.held:
            key.append(held_phrase(scatter, Wording(self.focus.notation, NumberStyle()), "line"))
        if len(scatter.grouping.groups) > _MOST_GROUPS:
            key.append(Phrase(f"The first {_MOST_GROUPS} groups are drawn."))
        about = self.focus.notation.say(
            "Each draw keeps {X}, adds new errors to the true {X}{beta}, and fits again. "
            "So {betahat} is random, though {beta} is not."
        )
        return Picture(marks, *axes, header=Caption(key), footer=Caption([Phrase(about)]))

    def _last_heights(self) -> Floats:
        simulation, scale = self.simulation, self._scale
        errors = simulation.sigma * simulation.last_errors / simulation.solver.root_weights
        return floats(simulation.fit.X @ self._beta, scale) + errors / 10.0**scale.power

    def _fitted(self, path: Path) -> Floats:
        """The part of the truth that the fitted columns make."""
        beta = [
            [0 if j == self.simulation.omitted else b] for j, b in enumerate(self.simulation.beta)
        ]
        return path.heights(Matrix.of(beta), self._scale)

    def _along(self, axis: Axis) -> list[tuple[Path, Floats, Floats]]:
        """Each group's path, its true heights, and how far each coordinate of a draw moves it."""
        if axis not in self._traced:
            scatter, simulation = self._scatter, self.simulation
            directions, unit = simulation.solver.directions, Scale(power=self._scale.power)
            self._traced = {
                axis: [
                    (
                        path,
                        path.heights(self._beta, self._scale),
                        simulation.sigma
                        * np.array([path.heights(d, unit) for d in paced(directions)]),
                    )
                    for path in scatter.profile.paths(scatter.stretches(axis)[:_MOST_GROUPS])
                ]
            }
        return self._traced[axis]
