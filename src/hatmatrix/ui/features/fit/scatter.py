"""The data as points: what goes across, the scales, the axes, and the model's paths."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hatmatrix.notation import Notation
from hatmatrix.plotdata.fitted_curve import Path, Profile, varying_predictors
from hatmatrix.plotdata.floats import Floats, Scale, floats, scale_for
from hatmatrix.regression import Fit, Matrix
from hatmatrix.regression.columns import label_of
from hatmatrix.ui.plotting.picture import Axis

_SAMPLES = 61


class Across(NamedTuple):
    """A column, or else ŷ if `by_fitted`, or else the categories or the row numbers."""

    predictor: str | None = None
    values: Matrix | None = None
    by_fitted: bool = False


class Scatter:
    """With `hold`, the previous scales and axes are kept whatever the data, as in a drag."""

    def __init__(
        self, fit: Fit, notation: Notation, across: Across, previous: "Scatter | None", hold: bool
    ) -> None:
        self.fit, self.predictor, self.by_fitted = fit, across.predictor, across.by_fitted
        self.profile = Profile(fit, across.predictor)
        held = previous if hold else None
        self.y_scale: Scale = held.y_scale if held else scale_for(fit.y)
        self.y, self.fitted = self.heights(fit.y), self.heights(fit.fitted)
        self.x_scale: Scale = self.y_scale if across.by_fitted else Scale()
        names: tuple[str, ...] = ()
        if across.predictor and across.values:
            self.x_scale = held.x_scale if held else scale_for(across.values)
            self.x, title = floats(across.values, self.x_scale), across.predictor
        elif across.by_fitted:
            self.x, title = self.fitted, notation.say("fitted value {yhat}")
        elif self.profile.factor:
            self.x, title = self.group_of + 1.0, label_of(self.profile.factor)
            names = tuple(map(str, self.profile.groups))
        else:
            self.x, title = np.fromiter(fit.frame.table_rows(), float) + 1, "row"
        old_x, old_y = (previous.x_axis, previous.y_axis) if previous else (None, None)
        response = self.y_scale.title(fit.design.response.name)
        self.x_axis: Axis = (
            held.x_axis if held else Axis.around(self.x_scale.title(title), self.x, previous=old_x)
        )
        self.y_axis: Axis = (
            held.y_axis if held else Axis.around(response, self.y, self.fitted, previous=old_y)
        )
        if names:
            self.x_axis = Axis(title, 0.4, len(names) + 0.6, names)
        elif across == Across():
            self.x_axis = replace(self.x_axis, whole=True)

    @cached_property
    def group_of(self) -> Floats:
        """Each point's index among the profile's groups."""
        if not self.profile.factor:
            return np.zeros(self.fit.n)
        index = {group: k for k, group in enumerate(self.profile.groups)}
        return np.array(
            [index[label] for label in self.fit.design.labels(self.profile.factor)], float
        )

    @property
    def on_the_curve(self) -> bool:
        """Whether each fitted value lies on a curve that is drawn."""
        design = self.fit.design
        others = set(varying_predictors(self.fit)) - {self.predictor}
        return self.by_fitted or (not others and len(design.categorical) <= 1)

    @cached_property
    def paths(self) -> list[Path]:
        return self.paths_of(self.profile)

    def heights(self, vector: Matrix) -> Floats:
        return floats(vector, self.y_scale)

    def paths_of(self, profile: Profile, smooth: bool = False) -> list[Path]:
        """One for each group. `smooth` samples even a straight line, for its bands."""
        if self.by_fitted:
            return []
        axis = self.x_axis
        xs = np.linspace(axis.low, axis.high, 2 if profile.straight and not smooth else _SAMPLES)

        def places(group: str | None) -> Floats:
            return axis.names.index(group) + np.array([0.65, 1.35]) if group in axis.names else xs

        return [profile.along(places(group), self.x_scale, group) for group in profile.groups]
