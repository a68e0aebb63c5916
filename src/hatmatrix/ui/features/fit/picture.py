"""What the fit plot shows: points, the fit, residuals, and whatever is laid over them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from flint import fmpq

from hatmatrix.notation import Notation, NumberStyle, decimal, linear_combination, listed, subscript
from hatmatrix.notation.alike import alike
from hatmatrix.notation.numerals import Numeral
from hatmatrix.plotdata.fitted_curve import Path, Profile, varying_predictors
from hatmatrix.plotdata.floats import floats
from hatmatrix.plotdata.trial_beta import Split
from hatmatrix.regression import Fit, Influence, Matrix, Undefined
from hatmatrix.regression.columns import label_of
from hatmatrix.ui.core.view import View
from hatmatrix.ui.features.fit.scatter import Scatter
from hatmatrix.ui.plotting.lettering import Caption, Label
from hatmatrix.ui.plotting.marks import MANY, Curve, Mark, Points, Region, Squares, Stems, halo
from hatmatrix.ui.plotting.picture import Picture

_LABELLED = 10
_GROUPS = 12
_MOST_TERMS = 8
_LONGEST_EQUATION = 60
"""Characters: about one line of a caption."""


def equation_text(fit: Fit, beta: Matrix, name: str, style: NumberStyle) -> str:
    """Such as "ŷ = 9/7 + (15/14) x"."""
    terms: list[tuple[Numeral, str]] = []
    room = _LONGEST_EQUATION
    numerals = alike([beta[j, 0] for j in range(min(fit.p, _MOST_TERMS))], beta.exact, style)
    for numeral, column in zip(numerals, fit.design.columns, strict=False):
        room -= len(numeral.bare) + len(column.label) + 4
        if terms and room < 0:
            break
        terms.append((numeral, column.name if column.parts else ""))
    sign = "≈" if any(numeral.rounded for numeral, _ in terms) else "="
    return f"{name} {sign} {linear_combination(terms)}{' + ⋯' * (len(terms) < fit.p)}"


def sum_text(squares: Sequence[fmpq], exact: bool, style: NumberStyle) -> str:
    """The first of three numbers as the sum of the others. If one is rounded, all are decimals."""
    numerals = [style.numeral(square, exact) for square in squares]
    if any(numeral.rounded for numeral in numerals):
        return "{} ≈ {} + {}".format(*(decimal(square, digits=6).bare for square in squares))
    return "{} = {} + {}".format(*numerals)


def split_text(fit: Fit, beta: Matrix, notation: Notation, style: NumberStyle) -> tuple[str, str]:
    """SSE(β) = SSE(β̂) + ‖X(β − β̂)‖², and the same in numbers."""
    general = notation.say("{SSE}({beta}) = {SSE}({betahat}) + ‖{X}({beta} − {betahat})‖²")
    return general, sum_text(Split.at(fit, beta), fit.exact and beta.exact, _for_trials(style))


def _for_trials(style: NumberStyle) -> NumberStyle:
    """A dragged β is made of short decimals, and reads best that way."""
    return replace(style, typed_decimals=True)


class FitPicture:
    def __init__(
        self, scatter: Scatter, view: View, notation: Notation, style: NumberStyle
    ) -> None:
        self._scatter, self._fit, self._view = scatter, scatter.fit, view
        self._notation, self._style = notation, style
        self._marks: list[Mark] = []
        self._labels: list[Label] = []
        self._phrases: list[tuple[str, str]] = []

    def build(self, overlays: bool = True) -> Picture:
        """`overlays` are the selected row's weights, and the fit without it."""
        scatter, view = self._scatter, self._view
        position = self._fit.frame.position(view.selected)
        if not view.concealed:
            self._add_fit()
            if view.trial:
                self._add_trial(view.trial)
            if view.pinned and view.pinned.fit:
                self._add_pinned(view.pinned.fit)
            if view.bands:
                self._add_bands()
            if overlays and position is not None and not view.trial:
                self._add_without(position)
                self._add_weights(position)
        behind = len(self._marks)
        self._add_points()
        if position is not None:
            # Behind a dense cloud, it would not be seen.
            layer = len(self._marks) if self._fit.n > MANY else behind
            self._marks.insert(layer, halo(scatter.x[position], scatter.y[position]))
        header = Caption(self._phrases, 3 if view.pinned or view.bands else 2)
        return Picture(self._marks, scatter.x_axis, scatter.y_axis, self._labels, header)

    def _opacity(self, quantity: str) -> float:
        return 0.25 if self._view.focus and quantity not in self._view.focus else 1

    def _add_curves(
        self,
        paths: list[Path],
        beta: Matrix,
        colour: str,
        width: float = 2,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        for path in paths:
            heights = path.heights(beta, self._scatter.y_scale)
            self._marks.append(Curve(path.x, heights, colour, width, dashed, opacity))

    def _add_points(self) -> None:
        scatter, opacity = self._scatter, max(self._opacity("y"), self._opacity("X"), 0.5)
        groups = len(scatter.profile.groups)
        if groups == 1 or self._fit.n > MANY:
            self._marks.append(Points(scatter.x, scatter.y, opacity=opacity))
            return
        for k in range(groups):
            x = np.where(scatter.group_of == k, scatter.x, np.nan)
            self._marks.append(Points(x, scatter.y, opacity=opacity, shape=k))

    def _add_fit(self) -> None:
        scatter, fit, profile = self._scatter, self._fit, self._scatter.profile
        text = equation_text(fit, fit.beta, self._notation.say("{yhat}"), self._style)
        if scatter.by_fitted:
            ends = [scatter.x_axis.low, scatter.x_axis.high]
            self._marks.append(Curve(ends, ends, opacity=self._opacity("yhat")))
            self._phrases.append(("Observed against fitted.", "muted"))
        elif not scatter.on_the_curve:
            held = [
                f"{name} at its mean"
                for name in varying_predictors(fit)
                if name != scatter.predictor
            ]
            held = ["the other predictors at their means"] if len(held) > 1 else held
            held += [f"{label_of(v)} = {level}" for v, level in list(profile.baselines.items())[1:]]
            self._phrases.append((f"The line has {listed(held, 3)}.", "muted"))
            self._marks.append(
                Points(scatter.x, scatter.fitted, "fitted", 2.5, self._opacity("yhat"))
            )
        self._phrases.append((text, "fitted"))
        if not self._view.trial:
            self._marks.append(
                Stems(scatter.x, scatter.y, scatter.fitted, opacity=self._opacity("e"))
            )
        self._add_curves(scatter.paths, fit.beta, "fitted", opacity=self._opacity("yhat"))
        if scatter.predictor and 1 < len(profile.groups) <= _GROUPS:
            for k, (group, path) in enumerate(zip(profile.groups, scatter.paths, strict=True)):
                self._name_group(f"{'●○■□◆◇'[k % 6]} {group}", path)

    def _name_group(self, name: str, path: Path) -> None:
        scatter = self._scatter
        if len(path.x):
            xs = np.linspace(path.x[0], path.x[-1], 24)[:-1]
            ys = np.interp(xs, path.x, path.heights(self._fit.beta, scatter.y_scale))
            inside = np.flatnonzero((scatter.y_axis.low < ys) & (ys < scatter.y_axis.high))
            if len(inside):
                self._labels.append(
                    Label(
                        name,
                        (xs[inside[-1]], ys[inside[-1]]),
                        "fitted",
                        (-1, 1),
                        bold=False,
                        backed=True,
                    )
                )

    def _add_trial(self, beta: Matrix) -> None:
        scatter, fit = self._scatter, self._fit
        heights = scatter.heights(fit.X @ beta)
        if fit.n <= MANY:
            self._marks.append(Squares(scatter.x, scatter.y, heights))
        self._marks.append(Stems(scatter.x, scatter.y, heights, "trial"))
        self._add_curves(scatter.paths, beta, "trial")
        style = _for_trials(self._style)
        total = style.numeral(Split.at(fit, beta).total, fit.exact and beta.exact)
        text = equation_text(fit, beta, self._notation.say("Yours: {y}"), style)
        self._phrases += [
            (text, "trial"),
            (f"{self._notation.say('{SSE}({beta})')} {total.equated}", "trial"),
        ]

    def _add_pinned(self, pinned: Fit) -> None:
        scatter = self._scatter
        has_axis = scatter.predictor or not varying_predictors(pinned)
        if pinned.design.response == self._fit.design.response and has_axis:
            paths = scatter.paths_of(Profile(pinned, scatter.predictor))
            self._add_curves(paths, pinned.beta, "pinned", dashed=True)
            name = self._notation.say("╌ Pinned: {yhat}")
            self._phrases.append((equation_text(pinned, pinned.beta, name, self._style), "pinned"))

    def _add_bands(self) -> None:
        scatter, fit, drawn = self._scatter, self._fit, False
        for path in scatter.paths_of(scatter.profile, smooth=True):
            if margins := path.margins(fit, self._view.confidence, scatter.y_scale):
                middle, around, drawn = (
                    path.heights(fit.beta, scatter.y_scale),
                    np.r_[path.x, path.x[::-1]],
                    True,
                )
                for margin, opacity in zip(margins, (0.18, 0.08), strict=True):
                    outline = np.r_[middle + margin, (middle - margin)[::-1]]
                    self._marks.insert(0, Region(around, outline, "fitted", opacity))
        text = f"{self._view.confidence * 100:g}% bands: confidence (dark), prediction (light)"
        excuse = (
            "Choose a predictor to see the bands."
            if scatter.by_fitted
            else "The bands are undefined here."
        )
        self._phrases.append((text if drawn else excuse, "muted"))

    def _add_without(self, position: int) -> None:
        beta = Influence.at(self._fit, position).beta_without
        row = self._fit.frame.table_row(position) + 1
        if isinstance(beta, Undefined):
            self._phrases.append((f"Row {row} has leverage 1.", "muted"))
        elif self._scatter.paths:
            self._add_curves(self._scatter.paths, beta, "muted", 1, dashed=True)
            self._phrases.append((f"╌ without row {row}", "muted"))

    def _add_weights(self, position: int) -> None:
        """Row i of H: a disc at each point, whose area is its weight in ŷᵢ."""
        scatter, fit = self._scatter, self._fit
        if fit.n > MANY:
            return
        row = fit.hat.row(position).T
        weights = floats(row)
        radii = (13 if fit.n <= 30 else 8) * np.sqrt(np.abs(weights) / (np.abs(weights).max() or 1))
        # Among many points, a disc no larger than the point itself would not be seen.
        seen = radii > (0 if fit.n <= 30 else 3)
        for colour, chosen in (("X", seen & (weights > 0)), ("residual", seen & (weights < 0))):
            self._marks.append(
                Points(scatter.x[chosen], scatter.y[chosen], colour, radii[chosen] + 3, 0.2)
            )
        if fit.n <= _LABELLED:
            style = replace(self._style, places=0)
            values = list(row.values())
            for k, numeral in enumerate(alike(values, row.exact, style)):
                weight = values[k]
                text = decimal(weight, digits=2).bare if numeral.rounded else numeral.bare
                above = 1 if scatter.y[k] >= scatter.fitted[k] else -1
                colour = "residual" if weight < 0 else "X"
                self._labels.append(
                    Label(text, (scatter.x[k], scatter.y[k]), colour, (-above, above), bold=False)
                )
        number = subscript(fit.frame.table_row(position) + 1)
        self._phrases.append((self._notation.say("● weights in {yhat}{i}", i=number), "X"))
