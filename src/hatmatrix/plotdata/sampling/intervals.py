"""Confidence intervals, one above another, and which of them miss the truth."""

import numpy as np

from hatmatrix.plotdata.axis import Axes, Axis
from hatmatrix.plotdata.marks import (
    Caption,
    Colour,
    Curve,
    Dash,
    Mark,
    Phrase,
    Points,
    Sample,
    Shape,
    strokes,
)
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.sampling.chart import TRUTH, Chart, Focus, placed
from hatmatrix.simulation.drawing import Simulation

_MOST = 60
_FEWEST_ROWS = 20


class Intervals(Chart):
    """The last draws' intervals for one coefficient. A miss is thicker, with a mark of its own."""

    tells_of_rival = False

    def __init__(self, simulation: Simulation, focus: Focus) -> None:
        super().__init__(simulation, focus)
        draws = simulation.experiment.draws
        self._shown = np.arange(max(0, draws - _MOST), draws)
        reach = 2 + 1.3 * simulation.quantile * simulation.expected_variance_ratio**0.5
        name = f"{self.verdicts.level} interval for {self.verdicts.true_name(self.k)}"
        rows = Axis("draw", self._shown[0] - 0.5, max(draws, _FEWEST_ROWS) + 1.5, whole=True)
        self.axes = self.coefficient_axis(self.k, name, reach), rows

    def drawn(self, axes: Axes) -> Picture:
        simulation, k, shown, (x, y) = self.simulation, self.k, self._shown, axes
        truth, errors = simulation.truth[k], simulation.least_squares.errors[shown, k]
        sizes = np.sqrt(simulation.variance_ratios[shown]) * simulation.standard_errors[k]
        low, middle, high = (
            placed(x, truth, errors + way * simulation.quantile * sizes) for way in (-1, 0, 1)
        )
        rows, hit = shown + 1.0, simulation.covered[shown, k]
        segments = np.array([[low, rows], [high, rows]]).transpose(2, 0, 1)
        marks: list[Mark] = [
            Curve(*strokes(segments[hit]), Colour.FITTED, 1.3, opacity=0.8),
            Points(middle[hit], rows[hit], Colour.FITTED, 2),
            Curve([x.scale.plotted(truth)] * 2, [y.low, y.high], TRUTH, 2, Dash.DASHED),
            Curve(*strokes(segments[~hit]), Colour.WARNING, 3),
            Points(middle[~hit], rows[~hit], Colour.WARNING, 4.5, shape=Shape.HOURGLASS),
        ]
        name, draws = self.verdicts.true_name(k), simulation.experiment.draws
        key = [
            Phrase(f"true {name}", TRUTH, Sample(Dash.DASHED)),
            Phrase("catches it", Colour.FITTED, Sample(Dash.SOLID)),
            Phrase("misses", Colour.WARNING, Sample(shape=Shape.HOURGLASS)),
        ]
        caught = int(simulation.covered[:, k].sum())
        key.append(Phrase(f"Caught: {caught:,} of {draws:,} ({caught / draws:.1%})", Colour.INK))
        about = (
            f"The interval moves from draw to draw, and {name} does not. "
            f"In the long run, {self.verdicts.level} of the intervals catch it."
        )
        return Picture(marks, *axes, header=Caption(key), footer=Caption([Phrase(about)]))
