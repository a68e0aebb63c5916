"""The five residual plots: where each row's point lies, and the lines that go with them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from hatmatrix.notation import Notation, NumberStyle
from hatmatrix.plotdata import residual_plots
from hatmatrix.plotdata.floats import Floats, Scale, floats, scale_for
from hatmatrix.plotdata.influence_arrays import Measure, Measures
from hatmatrix.regression import Matrix, Undefined
from hatmatrix.ui.features.diagnostics.wording import gap_sentences
from hatmatrix.ui.plotting.lettering import Label
from hatmatrix.ui.plotting.marks import Curve, Mark
from hatmatrix.ui.plotting.picture import Axis

Guides = tuple[Sequence[Mark], Sequence[Label]]

_RSTANDARD, _LEVERAGE, _COOK = map(Measure, ("rstandard", "leverage", "cooks_distance"))
_CONTOURS = (0.5, 1)


@dataclass(frozen=True, eq=False)
class Cloud:
    x: Floats
    y: Floats
    x_title: str
    y_title: str
    extremity: Floats
    """The rows where this is greatest in size are labelled."""

    reading: str
    """What to look for."""

    guides: Callable[[Axis, Axis], Guides]
    gaps: str = ""
    """Which rows have no point, and why."""

    from_zero: bool = False
    """Whether the horizontal axis takes in 0, as the vertical one always does."""


class Clouds:
    def __init__(self, measures: Measures, notation: Notation, style: NumberStyle) -> None:
        self._measures = measures
        self._fit = measures.fit
        self._say = notation.say
        self._style = style

    def against_fitted(self) -> Cloud:
        x, x_title = self._fitted()
        y, y_title, _ = _plotted(self._fit.residuals, self._say("residual {e}"), about_zero=True)
        trend = Curve(*residual_plots.trend(x, y), width=1.5)
        reading = "A curve suggests a missing term, and a funnel unequal variances."
        if not self._fit.sse:
            reading = "The fit is perfect, so every residual is 0."
        return Cloud(x, y, x_title, y_title, y, reading, lambda a, _: ([_level(a), trend], []))

    def normal(self) -> Cloud | Undefined:
        r = self._measures.floats(_RSTANDARD)
        scores = residual_plots.normal_scores(r)

        def guides(across: Axis, _: Axis) -> Guides:
            ends = np.array([across.low, across.high])
            return [Curve(ends, residual_plots.quartile_line(r, ends), "muted", 1, True)], []

        reading = "With normal errors, the points stay near the line through the quartiles."
        titles = "normal quantile", "standardised residual r"
        return self._obstacle or Cloud(scores, r, *titles, r, reading, guides, self._gaps)

    def scale_location(self) -> Cloud | Undefined:
        (x, title), y = self._fitted(), np.sqrt(np.abs(self._measures.floats(_RSTANDARD)))
        trend = Curve(*residual_plots.trend(x, y), width=1.5)
        reading = "With equal variances, the points neither rise nor fall across the plot."
        return self._obstacle or Cloud(
            x, y, title, "√|standardised r|", y, reading, lambda *_: ([trend], []), self._gaps
        )

    def against_leverage(self) -> Cloud | Undefined:
        h, r, distance = map(self._measures.floats, (_LEVERAGE, _RSTANDARD, _COOK))
        titles = self._say("leverage {h}"), "standardised residual r"
        reading = "Influence takes both: beyond a dashed curve, Cook’s distance passes 0.5 or 1."
        return self._obstacle or Cloud(
            h, r, *titles, distance, reading, self._contours, self._gaps, from_zero=True
        )

    def added_variable(self, j: int) -> Cloud | Undefined:
        fit, added = self._fit, residual_plots.added_variable(self._fit, j)
        if isinstance(added, Undefined):
            return added
        name, response = fit.design.columns[j].name, fit.design.response.name
        x, x_title, across = _plotted(added.column, f"{name} | others", about_zero=True)
        y, y_title, up = _plotted(added.response, f"{response} | others", about_zero=True)

        def guides(axis: Axis, _: Axis) -> Guides:
            ends = [axis.low, axis.high]
            heights = [up.plotted(added.slope * across.value(float(end))) for end in ends]
            return [_level(axis), Curve(ends, heights)], []

        slope = self._style.numeral(added.slope, fit.exact).equated
        reading = (
            f"Slope {slope}, the coefficient. "
            "Each axis shows what the other columns leave unexplained."
        )
        return Cloud(x, y, x_title, y_title, floats(fit.residuals, up), reading, guides)

    @property
    def _obstacle(self) -> Undefined | None:
        """Why no row has a standardised residual."""
        gaps = self._measures.gaps(_RSTANDARD).items()
        return next((gap for gap, positions in gaps if len(positions) == self._fit.n), None)

    @property
    def _gaps(self) -> str:
        return " ".join(gap_sentences(self._measures, _RSTANDARD, "No point"))

    def _fitted(self) -> tuple[Floats, str]:
        return _plotted(self._fit.fitted, self._say("fitted value {yhat}"))[:2]

    def _contours(self, across: Axis, up: Axis) -> Guides:
        marks: list[Mark] = [_level(across)]
        labels = []
        h = min(across.high, 1) * np.sin(np.linspace(0.02, np.pi / 2, 48)) ** 2
        for distance in _CONTOURS if self._fit.rank else ():
            r = residual_plots.cooks_contour(distance, self._fit.rank, h)
            inside = r < 2 * max(up.high, -up.low)
            inside[:-1] |= inside[1:]
            marks += [Curve(h[inside], side * r[inside], "error", 1, True) for side in (1, -1)]
            side, edge = max((1, up.high), (-1, -up.low), key=lambda pair: pair[1])
            if (shown := np.flatnonzero(r < 0.85 * edge)).size:
                at = float(h[shown[0]]), side * float(r[shown[0]])
                towards = (1, side) if distance == max(_CONTOURS) else (-1, -side)
                labels.append(Label(f"D = {distance}", at, "error", towards, bold=False))
        return marks, labels


def _plotted(vector: Matrix, name: str, about_zero: bool = False) -> tuple[Floats, str, Scale]:
    scale = Scale(power=scale_for(vector).power) if about_zero else scale_for(vector)
    return floats(vector, scale), scale.title(name), scale


def _level(across: Axis) -> Curve:
    return Curve([across.low, across.high], [0, 0], "muted", 1, opacity=0.6)
