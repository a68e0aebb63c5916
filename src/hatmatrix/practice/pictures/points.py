"""The data as points, with the student's own line, fitted values and residuals."""

from dataclasses import replace

import numpy as np

from hatmatrix.plotdata.axis import Axes, Axis
from hatmatrix.plotdata.fit.axis_choice import AxisChoice
from hatmatrix.plotdata.fit.overlays import Overlays
from hatmatrix.plotdata.fit.picture import fit_picture
from hatmatrix.plotdata.fit.predictors import Predictors
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.marks import Caption, Colour, Curve, Dash, Mark, Phrase, Points, Stems
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.wording import Wording
from hatmatrix.practice.pictures.own_values import OwnValue, by_step, entries
from hatmatrix.regression import Snapshot


def scatter_of(snapshot: Snapshot) -> Scatter | None:
    """None unless one axis holds all that the fit depends on."""
    if snapshot.fit is None:
        return None
    predictors, document = snapshot.result(Predictors, snapshot.fit), snapshot.document
    across = AxisChoice().across(predictors, document.table.names, None, concealed=True)
    scatter = snapshot.result(Scatter, predictors, across, document.notation)
    return None if len(scatter.axes) != 1 or scatter.held or across.by_fitted else scatter


def fitted_points(scatter: Scatter, axes: Axes, overlays: Overlays, wording: Wording) -> Picture:
    paths = scatter.profile.paths(scatter.stretches(axes[0]))
    return fit_picture(scatter, paths, axes, overlays, wording)


def points_picture(scatter: Scatter, values: list[OwnValue], wording: Wording) -> Picture:
    own, say = by_step(values), wording.notation.say
    marks: list[Mark] = []
    phrases: list[Phrase] = []
    heights = [scatter.y]
    if beta := own.get("beta"):
        colour, dash = (Colour.FITTED, Dash.SOLID) if beta.is_right else (Colour.TRIAL, Dash.DASHED)
        on_line = scatter.heights(scatter.fit.X @ beta.value)
        heights.append(on_line)
        for path in scatter.profile.paths(scatter.stretches(scatter.axes[0])):
            marks.append(Curve(path.x, scatter.curve(path, beta.value), colour, 2, dash))
        name = say("{yhat}" if beta.is_right else "Yours: {yhat}")
        phrases.append(Phrase(wording.for_trials.equation(scatter.fit, beta.value, name), colour))
        if not beta.is_right:
            marks.append(Stems(scatter.x, scatter.y, on_line, colour, 0.5))
            phrases.append(Phrase("That is not the best fit.", colour))
    if residuals := own.get("residuals"):
        heights.append(feet := entries(scatter.fit.y.dense() - residuals.value, scatter.y_scale))
        colour = Colour.RESIDUAL if residuals.is_right else Colour.TRIAL
        marks.append(Stems(scatter.x, scatter.y, feet, colour))
        wrong = "Each {y} less your {e} should land on the fit."
        phrases.append(Phrase(say("{e}: the gaps" if residuals.is_right else wrong), colour))
    if fitted := own.get("fitted"):
        heights.append(dots := entries(fitted.value, scatter.y_scale))
        colour = Colour.FITTED if fitted.is_right else Colour.TRIAL
        marks.append(Points(scatter.x, dots, colour, 4, hollow=not fitted.is_right))
        if not fitted.is_right:
            phrases.append(Phrase(say("The rings are your {yhat}."), colour))
    axes = scatter.axes[0], _holding(scatter, heights)
    data = fitted_points(scatter, axes, Overlays(concealed=True), wording)
    header = Caption([*phrases, *data.header.phrases], data.header.lines)
    return replace(data, marks=[*marks, *data.marks], header=header)


def _holding(scatter: Scatter, heights: list[np.ndarray]) -> Axis:
    """The range owes nothing to the right fit, and a wild answer does not squash the data."""
    usual = Axis.around("", scatter.y)
    reach = usual.low - 2 * usual.span, usual.high + 2 * usual.span
    wanted = Axis.around("", *(np.clip(values, *reach) for values in heights))
    return scatter.y_axis.between(wanted.low, wanted.high)
