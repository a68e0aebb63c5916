"""Histograms of a coefficient, of s² and of t, each under the curve that theory gives it."""

import math
from dataclasses import replace

import numpy as np
from flint import fmpq

from hatmatrix.plotdata.axis import Axes, Axis
from hatmatrix.plotdata.floats import Floats, scale_around
from hatmatrix.plotdata.marks import (
    FEW,
    Caption,
    Colour,
    Curve,
    Dash,
    Mark,
    Phrase,
    Points,
    Region,
    Sample,
    Shape,
    halo,
    strokes,
)
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.sampling.chart import BEFORE, TRUTH, Chart, Focus, placed
from hatmatrix.regression.distributions import to_float
from hatmatrix.simulation.drawing import Simulation
from hatmatrix.simulation.verdicts import short

_PLACES = 241
_HEADROOM = 1.3


class _Histogram(Chart):
    """Bars whose areas are shares of all the draws, so that a density fits over them."""

    def steadied(self, old: Axes, is_dragging: bool) -> Axes:
        """The top gives way even during a drag, since a narrower curve is a taller one."""
        x, y = super().steadied(old, is_dragging)
        return x, y if y.high * _HEADROOM > 1.05 * self.axes[1].high else self.axes[1]

    def _set_axes(self, across: Axis, peak: float) -> None:
        self.axes = across, Axis("density", 0, _HEADROOM * peak, content=(0, peak))

    def _piled(self, values: Floats, axes: Axes, colour: Colour = Colour.FITTED) -> list[Mark]:
        """A few draws are shown one by one, and a rival's bars by their outline."""
        x, y = axes
        is_ours = colour is Colour.FITTED
        if len(values) <= FEW:
            height = y.low + y.span * (0.03 if is_ours else 0.08)
            shape = Shape.DISC if is_ours else Shape.TRIANGLE
            points = Points(values, np.full(len(values), height), colour, opacity=0.8, shape=shape)
            return [halo(values[-1], height), points] if is_ours else [points]
        width = min(x.span, self.axes[0].span) / min(70, 5 * len(values) ** (1 / 3))
        width = max(width, x.span / 200)
        first, last = math.floor(x.low / width), math.ceil(x.high / width)
        counts, edges = np.histogram(values, last - first, (first * width, last * width))
        heights = counts / (len(values) * width)
        if not is_ours:
            return [Curve(edges.repeat(2)[1:-1], heights.repeat(2), colour, 2)]
        bars = [
            [(left, 0), (left, top), (right, top), (right, 0)]
            for left, right, top in zip(edges, edges[1:], heights, strict=False)
            if top
        ]
        return [Region(*strokes(bars), colour, 0.35, outlined=True)]

    def _bar_key(self, name: str, values: Floats, axis: Axis) -> Phrase:
        beyond = int(((values < axis.low) | (values > axis.high)).sum())
        text = f"{name} ({beyond:,} beyond the axis)" if beyond else name
        shape = Shape.DISC if len(values) <= FEW else Shape.SQUARE
        return Phrase(text, Colour.FITTED, Sample(shape=shape))


class CoefficientHistogram(_Histogram):
    """One coefficient, under the normal curve."""

    def __init__(self, simulation: Simulation, focus: Focus) -> None:
        super().__init__(simulation, focus)
        axis, k = self.coefficient_axis(self.k), self.k
        self._unit = to_float(axis.scale.unit)
        usual = simulation.standard_errors[k]
        narrowest = min(usual, *(estimates.deviations[k] for estimates, _ in self.estimators))
        self._set_axes(axis, self._unit / max(narrowest, usual / 4) / math.sqrt(2 * math.pi))

    def drawn(self, axes: Axes) -> Picture:
        simulation, verdicts, k, x = self.simulation, self.verdicts, self.k, axes[0]
        truth, before = x.scale.plotted(simulation.truth[k]), self.focus.before
        marks: list[Mark] = []
        for estimates, colour in reversed(self.estimators):
            marks += self._piled(
                placed(x, simulation.truth[k], estimates.errors[:, k]), axes, colour
            )
        for source, colour, dash in (
            (before, Colour.MUTED, Dash.DOTTED),
            (simulation, Colour.X, Dash.SOLID),
        ):
            if source:
                size, steps = source.standard_errors[k] / self._unit, np.linspace(-5, 5, _PLACES)
                marks.append(Curve(truth + size * steps, _normal(steps) / size, colour, 2, dash))
        marks.append(_upright(truth, axes[1], TRUTH))

        errors, name = simulation.least_squares.errors[:, k], verdicts.estimate_name(k)
        key = [
            Phrase(f"true {verdicts.true_name(k)}", TRUTH, Sample(Dash.DASHED)),
            self._bar_key(name, placed(x, simulation.truth[k], errors), x),
            Phrase(f"normal, from {verdicts.formula}", Colour.X, Sample(Dash.SOLID)),
            *self.rival_key(Sample(Dash.SOLID)),
            *([BEFORE] if before else []),
        ]
        true, usual = to_float(simulation.truth[k]), simulation.standard_errors[k]
        digits = min(15, 3 + max(0, round(math.log10(abs(true) / usual or 1))))
        said = [f"In theory, {name} has mean {short(true, digits)} and SD {short(usual)}."]
        if len(errors) > 1:
            mean, spread = short(true + errors.mean(), digits), short(errors.std(ddof=1))
            said.append(f"These draws have mean {mean} and SD {spread}.")
        return Picture(marks, *axes, header=Caption(key), footer=Caption(list(map(Phrase, said))))


class VarianceHistogram(_Histogram):
    """s², under σ²χ²/df."""

    tells_of_rival = False

    def __init__(self, simulation: Simulation, focus: Focus) -> None:
        super().__init__(simulation, focus)
        df, square = simulation.solver.df, simulation.experiment.sigma**2
        scale = scale_around(fmpq(0), square**2)
        self._size = scale.plotted(square)
        centres = np.array([1, simulation.expected_variance_ratio])
        reach = np.sqrt(2 * centres / df)
        ends = np.r_[(centres - 3.5 * reach).clip(0), centres + 4 * reach] * self._size
        axis = Axis.around("s²", ends, scale=scale)
        # With 1 degree of freedom the curve has no top.
        peak = _scaled_chi_squared(np.array([max(1 - 2 / df, 0.05)]), df)[0] / self._size
        self._set_axes(replace(axis, low=max(axis.low, 0)), peak)

    def drawn(self, axes: Axes) -> Picture:
        simulation, x, df = self.simulation, axes[0], self.simulation.solver.df
        values = simulation.variance_ratios * self._size
        reach = math.sqrt(2 / df)
        ratios = np.linspace(max(1e-3, 1 - 6 * reach), 1 + 9 * reach, _PLACES)
        curve = Curve(ratios * self._size, _scaled_chi_squared(ratios, df) / self._size, Colour.X)
        marks = [*self._piled(values, axes), curve, _upright(self._size, axes[1], TRUTH)]
        key = [
            Phrase("true σ²", TRUTH, Sample(Dash.DASHED)),
            self._bar_key("s²", values, x),
            Phrase(f"σ²χ²/{df}, with {df:,} df", Colour.X, Sample(Dash.SOLID)),
        ]
        square = simulation.sigma**2
        mean = short(square * simulation.variance_ratios.mean())
        said = [
            self.focus.notation.say("s² = {SSE}/{df} estimates σ² = {v}.", df=df, v=short(square)),
            f"In these draws it averages {mean}.",
        ]
        return Picture(marks, *axes, header=Caption(key), footer=Caption(list(map(Phrase, said))))


class THistogram(_Histogram):
    """A coefficient's error over its estimated standard error, under Student's t."""

    tells_of_rival = False

    def __init__(self, simulation: Simulation, focus: Focus) -> None:
        super().__init__(simulation, focus)
        k, names, ours = self.k, self.verdicts, simulation.least_squares
        estimate = names.estimate_name(k)
        name = f"t = ({estimate} − {names.true_name(k)}) / se({estimate})"
        usual = simulation.standard_errors[k] * math.sqrt(simulation.expected_variance_ratio)
        reach = 1.5 + simulation.quantile
        wide = reach * max(1, ours.deviations[k] / usual)
        ends = np.array([-reach, reach, *(ours.bias[k] / usual + way * wide for way in (-1, 1))])
        narrowing = min(4, max(1, usual / ours.deviations[k]))
        self._set_axes(Axis.around(name, ends), narrowing / math.sqrt(2 * math.pi))

    def drawn(self, axes: Axes) -> Picture:
        simulation, (x, y), df = self.simulation, axes, self.simulation.solver.df
        values, cut = simulation.t[:, self.k], simulation.quantile
        steps = np.linspace(max(x.low, -5 * cut), min(x.high, 5 * cut), _PLACES)
        marks = [
            *self._piled(values, axes),
            Curve(steps, _normal(steps), Colour.MUTED, 1.5, Dash.DOTTED),
            Curve(steps, _student(steps, df), Colour.X),
            *(_upright(way * cut, y, Colour.WARNING) for way in (-1, 1)),
        ]
        key = [
            self._bar_key("t", values, x),
            Phrase(f"t with {df:,} df", Colour.X, Sample(Dash.SOLID)),
            Phrase("normal", Colour.MUTED, Sample(Dash.DOTTED)),
            Phrase(f"±{short(cut)}", Colour.WARNING, Sample(Dash.DASHED)),
        ]
        share, expected = 1 - simulation.coverage(self.k), 1 - simulation.experiment.level
        said = [
            f"{share:.1%} fall beyond ±{short(cut)}, where theory expects {100 * expected:.3g}%.",
            "The tails are wider than the normal’s, because se uses s in place of σ.",
        ]
        return Picture(marks, *axes, header=Caption(key), footer=Caption(list(map(Phrase, said))))


def _upright(x: float, axis: Axis, colour: Colour) -> Curve:
    return Curve([x, x], [axis.low, axis.high], colour, 2, Dash.DASHED)


def _normal(z: Floats) -> Floats:
    return np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi)


def _student(t: Floats, df: int) -> Floats:
    height = math.lgamma((df + 1) / 2) - math.lgamma(df / 2) - math.log(df * math.pi) / 2
    return np.exp(height - (df + 1) / 2 * np.log1p(t**2 / df))


def _scaled_chi_squared(ratios: Floats, df: int) -> Floats:
    """The density of χ²/df."""
    half = df / 2
    return np.exp(
        half * math.log(half) - math.lgamma(half) + (half - 1) * np.log(ratios) - half * ratios
    )
