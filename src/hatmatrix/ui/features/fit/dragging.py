"""What the mouse does in the fit plot: move a point, add one, or pull the line."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from flint import fmpq
from qtpy.QtCore import QPointF

from hatmatrix.document import Table, edits
from hatmatrix.notation import decimal, plain_text
from hatmatrix.plotdata.fitted_curve import snapped, tidy_step
from hatmatrix.plotdata.floats import Scale
from hatmatrix.plotdata.trial_beta import pulled
from hatmatrix.regression import Matrix
from hatmatrix.regression.design import Design
from hatmatrix.syntax import Call, Name, NoValue, names_in
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.fit.scatter import Scatter
from hatmatrix.ui.plotting.canvas import Canvas
from hatmatrix.ui.plotting.picture import Axis, Picture

Place = tuple[float, float]
_Function = Callable[[float], float]
_WITH_INVERSES: dict[str, tuple[_Function, _Function]] = {
    "log": (math.log, math.exp),
    "exp": (math.exp, math.log),
    "sqrt": (math.sqrt, lambda height: max(0, height) ** 2),
}
_BUILT = "The formula builds this response, so change its cells in the grid."


def _step(axis: Axis) -> fmpq:
    return tidy_step(axis.span / 14)


class _Direction(NamedTuple):
    """An axis, the column that a move along it changes, and any function between the two."""

    name: str | None
    axis: Axis
    scale: Scale
    function: str = ""

    def cell(self, plotted: float) -> dict[str, str]:
        """The tidy number that puts a point about there, if there is one."""
        if self.name is None:
            return {}
        value, step = self.scale.value(plotted), _step(self.axis) * self.scale.unit
        if not self.function:
            return {self.name: plain_text(snapped(value, step))}
        function, inverse = _WITH_INVERSES[self.function]
        with suppress(ValueError, OverflowError):
            for digits in range(1, 16):
                text = decimal(inverse(float(value)), digits=digits).ascii
                if abs(function(float(text)) - float(value)) <= float(step) / 2:
                    return {self.name: text}
        return {}


def _upwards(design: Design, axis: Axis, scale: Scale) -> _Direction:
    match design.model.response:
        case Call(function, Name(name)) if function in _WITH_INVERSES:
            return _Direction(name, axis, scale, function)
    return _Direction(design.response.typed, axis, scale)


class PointDrag:
    """Previews each move, and commits one edit at the end."""

    def __init__(self, workspace: Workspace, scatter: Scatter, position: int, grip: Place) -> None:
        self._workspace = workspace
        self._row = scatter.fit.frame.table_row(position)
        self._grip = grip
        self._start = float(scatter.x[position]), float(scatter.y[position])
        self._texts: dict[str, str] | None = None
        self._across = _Direction(scatter.predictor, scatter.x_axis, scatter.x_scale)
        self._up = _upwards(scatter.fit.design, scatter.y_axis, scatter.y_scale)

    def move(self, place: Place) -> None:
        self._shift(place[0] - self._grip[0], place[1] - self._grip[1])
        self._workspace.preview(edits.set_row, self._row, self._texts or {})

    def nudge(self, across: int, up: int) -> None:
        self._shift(across * float(_step(self._across.axis)), up * float(_step(self._up.axis)))
        self.finish()

    def finish(self) -> None:
        if self._texts is not None:
            self._workspace.edit(edits.set_row, self._row, self._texts)
            if not self._texts and self._up.name is None:
                self._workspace.noticed.emit(_BUILT)

    def _shift(self, *distances: float) -> None:
        """A cell keeps its text unless the point has really moved that way."""
        self._texts = {}
        for way, start, far in zip((self._across, self._up), self._start, distances, strict=True):
            if abs(far) > float(_step(way.axis)) / 2:
                self._texts |= way.cell(start + far)


class LineDrag:
    """Moves the trial β. The data do not change."""

    def __init__(self, workspace: Workspace, scatter: Scatter, group: int, grip: Place) -> None:
        self._workspace, self._scatter, self._grip = workspace, scatter, grip
        self._beta = workspace.view.trial or scatter.fit.beta
        self._group = scatter.profile.groups[group]

    def move(self, place: Place) -> None:
        scatter = self._scatter
        with suppress(NoValue):
            row = scatter.profile.row(scatter.x_scale.value(self._grip[0]), self._group)
            tolerance = _step(scatter.y_axis) * scatter.y_scale.unit / 8
            height = scatter.y_scale.value(place[1])
            self._workspace.set_view(trial=pulled(scatter.fit, self._beta, row, height, tolerance))

    def finish(self) -> None:
        pass


def line_under(pixel: QPointF, scatter: Scatter, beta: Matrix, canvas: Canvas) -> int | None:
    """The index of the group whose curve is under the mouse."""
    for k, path in enumerate(scatter.paths):
        across, down = canvas.pixels(path.x, path.heights(beta, scatter.y_scale))
        if len(across) and across[0] <= pixel.x() <= across[-1]:
            near = np.interp([pixel.x() - 5, pixel.x() + 5], across, down)
            if near.min() - 5 <= pixel.y() <= near.max() + 5:
                return k
    return None


def new_point(
    workspace: Workspace, scatter: Scatter | None, picture: Picture, place: Place
) -> None:
    """Columns that the plot does not show take the values at which its line is drawn."""
    design = workspace.snapshot.design
    assert design
    x_scale, y_scale = (scatter.x_scale, scatter.y_scale) if scatter else (Scale(), Scale())
    texts = _upwards(design, picture.y, y_scale).cell(place[1])
    if not texts or (scatter and scatter.by_fitted):
        elsewhere = "Points can be added in the grid, or in a plot against a predictor."
        workspace.noticed.emit(elsewhere if texts else _BUILT)
        return
    predictor = scatter.predictor if scatter else design.numeric_predictors[0]
    texts |= _Direction(predictor, picture.x, x_scale).cell(place[0])
    if scatter:
        profile, levels = scatter.profile, dict(scatter.profile.baselines)
        if profile.factor:
            # The new point joins the group of the point that is nearest to it.
            across = (scatter.x - place[0]) / picture.x.span
            nearest = np.hypot(across, (scatter.y - place[1]) / picture.y.span).argmin()
            levels[profile.factor] = str(profile.groups[int(scatter.group_of[nearest])])
        typical = {name: decimal(mean.number).ascii for name, mean in profile.means.items()}
        texts = {names_in(node)[0]: level for node, level in levels.items()} | typical | texts
    row = _first_spare_row(workspace.document.table)
    if workspace.edit(edits.set_row, row, texts):
        workspace.set_view(selected=row)


def _first_spare_row(table: Table) -> int:
    row = table.row_count
    while row and not any(table.cell(row - 1, j) for j in range(len(table.names))):
        row -= 1
    return row
