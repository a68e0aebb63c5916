"""What the mouse does in the fit plot: move a point, add one, or pull the line."""

import numpy as np
from qtpy.QtCore import QPointF

from hatmatrix.document import Table, edits
from hatmatrix.plotdata.fit.cells import Direction, new_cells
from hatmatrix.plotdata.fit.curves import Path
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.marks import Place
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.trial_beta import pulled
from hatmatrix.regression import Matrix
from hatmatrix.syntax import Name
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.plotting.canvas import Canvas
from hatmatrix.ui.plotting.plot import Drag, Plot
from hatmatrix.ui.plotting.point_move import PointMove

_BUILT = "The formula builds this from several columns, so change its cells in the grid."
_NEAR = 5
"""Pixels."""


class PointDrag(PointMove):
    """Previews each move, and commits one edit at the end."""

    def __init__(
        self, workspace: Workspace, plot: Plot, scatter: Scatter, position: int, grip: QPointF
    ) -> None:
        super().__init__(plot, scatter, position, grip)
        self._workspace = workspace

    def preview(self) -> None:
        self._workspace.preview(edits.set_row, self.row, self.texts or {})

    def finish(self) -> None:
        if self.texts is not None:
            self._workspace.edit(edits.set_row, self.row, self.texts)
            if not self.texts and self.ways[1].column is None:
                self._workspace.noticed.emit(_BUILT)

    def cancel(self) -> None:
        self._workspace.revert()


class LineDrag(Drag):
    """Moves the trial β. The data do not change."""

    def __init__(
        self, workspace: Workspace, plot: Plot, scatter: Scatter, group: int, grip: QPointF
    ) -> None:
        self._workspace, self._canvas, self._scatter = workspace, plot.canvas, scatter
        self._before, self._up = workspace.view.trial, plot.picture.y
        across = plot.picture.x.scale.value(plot.canvas.place(grip)[0])
        self._row = scatter.profile.rows(scatter.grouping.groups[group])([across])

    def move(self, pixel: QPointF) -> None:
        fit, up = self._scatter.fit, self._up
        wanted = self._scatter.modelled(up.scale.value(self._canvas.place(pixel)[1]), up.step / 8)
        if self._row and wanted:
            self._workspace.set_view(
                trial=pulled(fit, self._before or fit.beta, self._row, *wanted)
            )

    def cancel(self) -> None:
        self._workspace.set_view(trial=self._before)


def line_under(
    pixel: QPointF, scatter: Scatter, paths: list[Path], beta: Matrix, canvas: Canvas
) -> int | None:
    """The index of the group whose curve is under the mouse."""
    gaps = []
    for path in paths if canvas.rect.contains(pixel) else ():
        across, down = canvas.outline(path.x, scatter.curve(path, beta))
        starts = across[:-1] - pixel.x() + 1j * (down[:-1] - pixel.y())
        steps = np.diff(across) + 1j * np.diff(down)
        shares = np.clip(-(starts * steps.conj()).real / (np.abs(steps) ** 2 + 1e-9), 0, 1)
        gaps.append(np.nan_to_num(np.abs(starts + shares * steps), nan=np.inf).min(initial=np.inf))
    return int(np.argmin(gaps)) if min(gaps, default=np.inf) <= _NEAR else None


def add_point(
    workspace: Workspace, scatter: Scatter | None, picture: Picture, place: Place
) -> None:
    """With no scatter, it is the first point of an empty plot."""
    design, table = workspace.snapshot.design, workspace.document.table
    assert design
    if scatter:
        texts = new_cells(scatter, table, picture.x, picture.y, place)
    else:
        texts = {}
        for axis, plotted in zip((picture.x, picture.y), place, strict=True):
            texts |= Direction(design, Name(axis.name), axis).cell(plotted)
    row = _first_spare_row(table)
    if not texts:
        where = "against a predictor.", "against a column."
        words = "Points can be added in the grid, or in a plot " + workspace.notation.either(*where)
        workspace.noticed.emit(words)
    elif workspace.edit(edits.set_row, row, texts):
        workspace.set_view(selected=row)


def _first_spare_row(table: Table) -> int:
    row = table.row_count
    while row and not any(table.cell(row - 1, j) for j in range(len(table.names))):
        row -= 1
    return row
