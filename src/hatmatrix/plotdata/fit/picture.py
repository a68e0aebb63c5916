"""The flat plot of the fit: points, curves, residuals, and whatever is laid over them."""

from dataclasses import replace

import numpy as np

from hatmatrix.exact.matrix import Matrix
from hatmatrix.notation import decimal, subscript
from hatmatrix.notation.alike import alike
from hatmatrix.plotdata.axis import Axes, Axis
from hatmatrix.plotdata.fit import overlays as shared
from hatmatrix.plotdata.fit.curves import Path
from hatmatrix.plotdata.fit.overlays import Overlays
from hatmatrix.plotdata.fit.predictors import Predictors
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.floats import floats
from hatmatrix.plotdata.marks import (
    FEW,
    MANY,
    Caption,
    Colour,
    Curve,
    Dash,
    Label,
    Mark,
    Phrase,
    Points,
    Region,
    Sample,
    Shape,
    Squares,
    Stems,
    halo,
)
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression.influence import Influence
from hatmatrix.regression.undefined import Undefined

_LABELLED = 10


def fit_picture(
    scatter: Scatter, paths: list[Path], axes: Axes, overlays: Overlays, wording: Wording
) -> Picture:
    """`paths` are the scatter's, along the first axis."""
    return _Layers(scatter, paths, axes[0], overlays, wording).picture(axes[1])


class _Layers:
    def __init__(
        self, scatter: Scatter, paths: list[Path], x: Axis, overlays: Overlays, wording: Wording
    ) -> None:
        self._scatter, self._fit, self._paths, self._x = scatter, scatter.fit, paths, x
        self._overlays, self._wording, self._notation = overlays, wording, wording.notation
        self._marks: list[Mark] = []
        self._labels: list[Label] = []
        self._phrases: list[Phrase] = []

    def picture(self, y: Axis) -> Picture:
        scatter, overlays = self._scatter, self._overlays
        position = self._fit.frame.position(overlays.selected)
        if not overlays.concealed:
            self._add_fit()
        self._phrases += shared.key(
            scatter, bool(self._paths) and not overlays.concealed, self._wording
        )
        if not overlays.concealed:
            if overlays.trial:
                self._add_trial(overlays.trial)
            if overlays.pinned:
                self._add_pinned(overlays.pinned)
            if overlays.bands:
                self._add_bands(overlays.bands)
            if overlays.influence and position is not None and not overlays.trial:
                self._add_without(position)
                self._add_weights(position)
        self._add_points(position)
        return Picture(self._marks, self._x, y, self._labels, Caption(self._phrases, 2))

    def _add_points(self, position: int | None) -> None:
        scatter, overlays, behind = self._scatter, self._overlays, len(self._marks)
        opacity = max(overlays.opacity("y"), overlays.opacity("X"), 0.5)
        if scatter.left_out_rows:
            self._marks.append(shared.left_out_points(scatter, *scatter.left_out))
        self._marks += shared.grouped_points(scatter, scatter.x, scatter.y, opacity)
        if position is not None:
            # Behind a dense cloud, it would not be seen.
            layer = len(self._marks) if self._fit.n > MANY else behind
            self._marks.insert(layer, halo(scatter.x[position], scatter.y[position]))
        elif overlays.selected in scatter.left_out_rows:
            place = scatter.left_out[:, scatter.left_out_rows.index(overlays.selected)]
            self._marks.insert(behind, halo(*place))

    def _add_curves(self, beta: Matrix, colour: Colour, opacity: float = 1) -> None:
        for path, group in zip(self._paths, self._scatter.grouping.groups, strict=False):
            dash = Dash.SOLID if self._x.categories else group.dash
            heights = self._scatter.curve(path, beta)
            self._marks.append(Curve(path.x, heights, colour, 2, dash, opacity))

    def _add_fit(self) -> None:
        scatter, fit, opacity = self._scatter, self._fit, self._overlays.opacity
        name = self._notation.say("{yhat}")
        if scatter.inverse:
            name = f"{fit.design.response.label}: {name}"
        self._phrases.append(Phrase(self._wording.equation(fit, fit.beta, name), Colour.FITTED))
        if scatter.choice.by_fitted:
            ends = [self._x.low, self._x.high]
            self._marks.append(Curve(ends, ends, opacity=opacity("yhat")))
            about = self._notation.either("Observed against fitted.", "On the line, {y} = {yhat}.")
            self._phrases.append(Phrase(about))
        elif scatter.held:
            self._phrases.append(shared.held_phrase(scatter, self._wording, "line"))
            self._marks.append(
                Points(scatter.x, scatter.fitted, Colour.FITTED, 2.5, opacity("yhat"))
            )
        # On the original scale, the gaps are not the residuals whose squares were minimised.
        if not (self._overlays.trial or scatter.inverse):
            self._marks.append(Stems(scatter.x, scatter.y, scatter.fitted, opacity=opacity("e")))
        self._add_curves(fit.beta, Colour.FITTED, opacity("yhat"))

    def _add_trial(self, beta: Matrix) -> None:
        scatter, fit = self._scatter, self._fit
        heights = scatter.heights(fit.X @ beta)
        if not scatter.inverse:
            if fit.n <= MANY:
                self._marks.append(Squares(scatter.x, scatter.y, heights))
            self._marks.append(Stems(scatter.x, scatter.y, heights, Colour.TRIAL))
        self._add_curves(beta, Colour.TRIAL)
        self._phrases += shared.trial_phrases(scatter, beta, self._wording)

    def _add_pinned(self, pinned: Predictors) -> None:
        scatter, profile = self._scatter, shared.pinned_profile(self._scatter, pinned)
        if profile is None:
            self._phrases.append(Phrase("The pinned fit has no line on these axes.", Colour.PINNED))
            return
        stretches = {
            (stretch.low, *own.values.values()): stretch._replace(group=own)
            for stretch in scatter.stretches(self._x)
            if (own := profile.own(stretch.group))
        }
        for path in profile.paths([*stretches.values()]):
            heights = scatter.curve(path, pinned.fit.beta)
            self._marks.append(Curve(path.x, heights, Colour.PINNED, 2, Dash.DASHED))
        self._phrases.append(shared.pinned_phrase(pinned, self._wording))

    def _add_bands(self, level: float) -> None:
        scatter, fit, drawn = self._scatter, self._fit, False
        for path in scatter.profile.paths(scatter.stretches(self._x, smooth=True)):
            if margins := path.margins(fit, level, scatter.model_scale):
                middle, drawn = path.heights(fit.beta, scatter.model_scale), True
                for margin, opacity in zip(margins, (0.18, 0.08), strict=True):
                    with np.errstate(all="ignore"):
                        edges = middle + margin, middle - margin
                    top, bottom = (scatter.shown(edge, saturate=True) for edge in edges)
                    self._marks.insert(
                        0, Region.between(path.x, top, bottom, Colour.FITTED, opacity)
                    )
        if drawn:
            text = f"{level * 100:g}% bands: confidence (dark), prediction (light)"
        elif scatter.choice.by_fitted:
            text = "Choose a predictor to see the bands."
        else:
            text = "The bands are undefined here."
        self._phrases.append(Phrase(text))

    def _add_without(self, position: int) -> None:
        if not self._paths:
            return
        beta = Influence.at(self._fit, position).beta_without
        row = self._fit.frame.table_row(position) + 1
        if isinstance(beta, Undefined):
            alone = "Row {i} has leverage 1.", "Without row {i}, {X} loses rank."
            if self._fit.leverage(position) == 1:
                self._phrases.append(Phrase(self._notation.either(*alone, i=row)))
            return
        for path in self._paths:
            heights = self._scatter.curve(path, beta)
            self._marks.append(Curve(path.x, heights, Colour.MUTED, 1, Dash.DASHED))
        self._phrases.append(Phrase(f"without row {row}", sample=Sample(Dash.DASHED)))

    def _add_weights(self, position: int) -> None:
        """Row i of H: a disc at each point, whose area is its weight in ŷᵢ."""
        scatter, fit = self._scatter, self._fit
        if fit.n > MANY:
            return
        row = fit.hat.row(position).T
        weights, few = floats(row), fit.n <= FEW
        radii = (13 if few else 8) * np.sqrt(np.abs(weights) / (np.abs(weights).max() or 1))
        # Among many points, a disc no larger than the point itself would not be seen.
        seen = radii > (0 if few else 3)
        for colour, sign in ((Colour.X, weights > 0), (Colour.RESIDUAL, weights < 0)):
            at = seen & sign
            self._marks.append(Points(scatter.x[at], scatter.y[at], colour, radii[at] + 3, 0.2))
        if fit.n <= _LABELLED:
            values = [row[k, 0] for k in range(fit.n)]
            numerals = alike(values, row.exact, replace(self._wording.style, places=0))
            for k, (weight, numeral) in enumerate(zip(values, numerals, strict=True)):
                text = decimal(weight, digits=2).bare if numeral.rounded else numeral.bare
                above = 1 if scatter.y[k] >= scatter.fitted[k] else -1
                colour = Colour.RESIDUAL if weight < 0 else Colour.X
                place = scatter.x[k], scatter.y[k]
                self._labels.append(Label(text, place, colour, (-above, above), bold=False))
        text = self._notation.say(
            "weights in {yhat}{i}", i=subscript(fit.frame.table_row(position) + 1)
        )
        self._phrases.append(Phrase(text, Colour.X, Sample(shape=Shape.DISC)))
