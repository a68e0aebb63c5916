"""What the mouse does in the fit plot: move a point, add one, or pull the line."""

from contextlib import suppress

import numpy as np
from flint import fmpq
from qtpy.QtCore import QPointF

from hatmatrix.document import Table, edits
from hatmatrix.notation import decimal, plain_text
from hatmatrix.regression import Matrix
from hatmatrix.regression.profile import snapped, tidy_step
from hatmatrix.regression.series import Scale
from hatmatrix.regression.trial import pulled
from hatmatrix.syntax import NoValue, names_in
from hatmatrix.ui.plots.canvas import Canvas
from hatmatrix.ui.plots.picture import Axis, Picture
from hatmatrix.ui.plots.scatter import Scatter
from hatmatrix.ui.workspace import Workspace

Place = tuple[float, float]


def _step(axis: Axis) -> fmpq:
    return tidy_step(axis.span / 14)


def _tidy_text(plotted: float, axis: Axis, scale: Scale) -> str:
    return plain_text(snapped(scale.value(plotted), _step(axis) * scale.unit))


class PointDrag:
    """Previews each move, and commits one edit at the end."""

    def __init__(self, workspace: Workspace, scatter: Scatter, position: int, grip: Place) -> None:
        self._workspace = workspace
        self._row = scatter.fit.frame.table_row(position)
        self._grip = grip
        self._texts: dict[str, str] | None = None
        self._directions = (
            (scatter.predictor, float(scatter.x[position]), scatter.x_axis, scatter.x_scale),
            (
                scatter.fit.design.response.typed,
                float(scatter.y[position]),
                scatter.y_axis,
                scatter.y_scale,
            ),
        )

    def move(self, place: Place) -> None:
        self._shift(place[0] - self._grip[0], place[1] - self._grip[1])
        self._workspace.preview(edits.set_row, self._row, self._texts or {})

    def nudge(self, across: int, up: int) -> None:
        x_axis, y_axis = (direction[2] for direction in self._directions)
        self._shift(across * float(_step(x_axis)), up * float(_step(y_axis)))
        self.finish()

    def finish(self) -> None:
        if self._texts is not None:
            self._workspace.edit(edits.set_row, self._row, self._texts)

    def _shift(self, *distances: float) -> None:
        """A cell keeps its text unless the point has really moved that way."""
        self._texts = {
            name: _tidy_text(start + distance, axis, scale)
            for (name, start, axis, scale), distance in zip(
                self._directions, distances, strict=True
            )
            if name and abs(distance) > float(_step(axis)) / 2
        }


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
            self._workspace.look(trial=pulled(scatter.fit, self._beta, row, height, tolerance))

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
    if not design.response.typed or (scatter and scatter.by_fitted):
        cause = (
            "against a predictor" if design.response.typed else "whose response is a plain column"
        )
        workspace.noticed.emit(f"Points can be added in the grid, or in a plot {cause}.")
        return
    x_scale, y_scale = (scatter.x_scale, scatter.y_scale) if scatter else (Scale(), Scale())
    texts = {design.response.typed: _tidy_text(place[1], picture.y, y_scale)}
    if predictor := scatter.predictor if scatter else design.numeric_predictors[0]:
        texts[predictor] = _tidy_text(place[0], picture.x, x_scale)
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
        workspace.look(selected=row)


def _first_spare_row(table: Table) -> int:
    row = table.row_count
    while row and not any(table.cell(row - 1, j) for j in range(len(table.names))):
        row -= 1
    return row
