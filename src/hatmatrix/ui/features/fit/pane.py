"""The fit plot, where points and the line can be moved by hand."""

import numpy as np
from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QKeyEvent

from hatmatrix.document import edits
from hatmatrix.lessons import Finding
from hatmatrix.notation import Course
from hatmatrix.plotdata.axis import Axis
from hatmatrix.plotdata.fit.axis_choice import AxisChoice
from hatmatrix.plotdata.fit.curves import Path, Profile
from hatmatrix.plotdata.fit.overlays import Overlays
from hatmatrix.plotdata.fit.picture import fit_picture
from hatmatrix.plotdata.fit.predictors import Predictors
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.fit.surface import SurfaceBox, box_camera, surface_picture
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.marks import next_along
from hatmatrix.plotdata.picture import Picture
from hatmatrix.syntax import names_in
from hatmatrix.ui.core.keys import pressed, sequences
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.fit.axis_controls import AxisControls
from hatmatrix.ui.features.fit.dragging import LineDrag, PointDrag, add_point, line_under
from hatmatrix.ui.plotting.plot import ARROWS, Drag
from hatmatrix.ui.plotting.turning import Turntable
from hatmatrix.ui.widgets.plot_pane import PlotPane

_MOST_CELLS_TOLD = 8
_BACK = "Click for your data."


class FitPane(PlotPane):
    """The data with the fitted line or curve, or with two predictors a plane that can be turned."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "fit_plot", "The data and the fit")
        self.controls = AxisControls(workspace, self)
        self.controls.changed.connect(self.refresh)
        self.add_header_controls(self.controls.original, self.controls.button)
        self.column.addWidget(self.plot, 1)
        self.turntable = Turntable(self.plot)
        self.scatter: Scatter | None = None
        self.box: SurfaceBox | None = None
        self._paths: list[Path] = []
        self._pressed_sample = False
        self.plot.pressed.connect(self._press)
        self.plot.clicked.connect(self._deselect)
        self.plot.hovered.connect(self._hover)
        self.plot.double_clicked.connect(self._double_click)
        self.plot.key_pressed.connect(self._key)

    def start_afresh(self) -> None:
        super().start_afresh()
        self.controls.choice, self.scatter, self.box = AxisChoice(), None, None

    def redraw(self) -> None:
        workspace, sample, old = self.workspace, self.sample, self.scatter
        fit = sample.fit if sample else workspace.fit
        if old and self.plot.drag and workspace.document.model != old.fit.design.model:
            self.plot.abandon()
        if fit is None:
            if not self.plot.drag:
                self.scatter, self.box, self._paths = None, None, []
                self.controls.hide()
                self.show_picture(self._empty_picture())
            return
        predictors, overlays = self.result(Predictors, fit), self._overlays()
        if old and self.plot.drag:
            # A drag may pass through a column of ones, and must keep its axis.
            across = old.choice
        else:
            about = predictors, workspace.document.table.names, overlays.pinned, overlays.concealed
            across = workspace.snapshot.result(AxisChoice.across, self.controls.choice, *about)
        scatter = self.result(Scatter, predictors, across, workspace.notation)
        picture = (
            self._solid(scatter, overlays)
            if len(scatter.axes) == 2
            else self._flat(scatter, overlays)
        )
        if old and old.fit.design.response != fit.design.response:
            self.plot.forget_layout()
        self.scatter = scatter
        if not self.plot.drag:
            self.controls.follow(predictors, across, overlays.concealed)
        self.show_picture(sample.labelled(picture, _BACK) if sample else picture)

    def _overlays(self) -> Overlays:
        view = self.workspace.view
        has_bands = view.bands and self.workspace.notation.course is Course.STATISTICS
        bands = view.confidence if has_bands else None
        if self.sample:
            return Overlays(bands=bands)
        pinned = view.pinned.fit if view.pinned else None
        return Overlays(
            selected=view.selected,
            concealed=view.concealed or self.withholds_solution,
            focus=view.focus,
            trial=view.trial,
            pinned=self.result(Predictors, pinned) if pinned else None,
            influence=view.overlays and Finding.HAT not in view.withheld,
            bands=bands,
        )

    def _flat(self, scatter: Scatter, overlays: Overlays) -> Picture:
        sample = self.sample
        up = sample.y_axis(scatter) if sample else scatter.y_axis
        axes = self.plot.framing.axes(scatter.axes[0], up)
        stretches = [] if overlays.concealed else scatter.stretches(axes[0])
        paths = self.result(Profile.paths, scatter.profile, stretches)
        picture = self.result(fit_picture, scatter, paths, axes, overlays, self.wording)
        self.box, self._paths, self.plot.is_turned = None, paths, False
        return sample.with_truth(picture, scatter, paths) if sample else picture

    def _solid(self, scatter: Scatter, overlays: Overlays) -> Picture:
        box = self.result(SurfaceBox, scatter, overlays, self.wording)
        if self.box is None:
            self.turntable.home = box_camera(box)
        self.box, self._paths = box, []
        return self.result(surface_picture, box, self.turntable.camera)

    def _empty_picture(self) -> Picture:
        design = self.workspace.snapshot.design
        if not design or design.n or len(design.numeric_predictors) != 1:
            return Picture.saying(self.workspace.obstacle)
        names = *design.numeric_predictors, design.response.typed
        if names[1] is None:
            return Picture.saying(self.workspace.obstacle)
        x, y = (Axis(str(name), -0.5, 10.5, cells=design.cell_format(str(name))) for name in names)
        return Picture(x=x, y=y, message="Type in the grid, or double-click here to add a point.")

    def _places(self) -> Floats:
        """Of the points as drawn, in two rows: those that are used, and then those left out."""
        assert self.scatter
        if self.box:
            return self.turntable.camera.see(np.vstack([self.box.points, self.box.left_out])).T
        return np.hstack([[self.scatter.x, self.scatter.y], self.scatter.left_out])

    def _row_at(self, pixel: QPointF) -> int | None:
        index = self.plot.canvas.nearest(pixel, *self._places()) if self.scatter else None
        return None if index is None else self._row_of(index)

    def _row_of(self, index: int) -> int:
        assert self.scatter
        fit = self.scatter.fit
        return (
            fit.frame.table_row(index)
            if index < fit.n
            else self.scatter.left_out_rows[index - fit.n]
        )

    def _movable(self, row: int | None) -> int | None:
        """The row's position, if its point can be moved."""
        is_current = not (self.box or self.is_behind)
        return self.scatter.fit.frame.position(row) if self.scatter and is_current else None

    def _line_at(self, pixel: QPointF) -> int | None:
        if self.scatter is None or self.is_behind:
            return None
        beta = self.workspace.view.trial or self.scatter.fit.beta
        return line_under(pixel, self.scatter, self._paths, beta, self.plot.canvas)

    def _hover(self, pixel: QPointF) -> None:
        row, shapes = None if self.is_behind else self._row_at(pixel), Qt.CursorShape
        if self.sample:
            self.point_out(pixel, "", shapes.PointingHandCursor)
        elif row is None:
            self.point_out(
                pixel, "", None if self._line_at(pixel) is None else shapes.SizeVerCursor
            )
        else:
            is_fixed = self._movable(row) is None
            cursor = shapes.PointingHandCursor if is_fixed else shapes.OpenHandCursor
            self.point_out(pixel, self._about(row), cursor)

    def _about(self, row: int) -> str:
        """The point's row, with its cells as they were typed."""
        assert self.scatter
        design, table = self.scatter.fit.design, self.workspace.document.table
        names = dict.fromkeys([*names_in(design.model.response), *design.model.predictors])
        cells = [f"{name} = {table.cell(row, table.names.index(name))}" for name in names]
        reason = design.why_left_out(row)
        heading = f"Row {row + 1} is left out. {reason}" if reason else f"Row {row + 1}"
        return "\n".join([heading, *cells[:_MOST_CELLS_TOLD]])

    def _press(self, pixel: QPointF) -> None:
        workspace, plot, scatter = self.workspace, self.plot, self.scatter
        self._pressed_sample = self.sample is not None
        if self._pressed_sample:
            workspace.set_view(sample=None)
        elif plot.modifiers & Qt.KeyboardModifier.ControlModifier:
            self._add_point(pixel)
        elif scatter is None or plot.is_shifted or self.is_behind:
            return
        elif (row := self._row_at(pixel)) is not None:
            position = self._movable(row)
            plot.begin(
                Drag() if position is None else PointDrag(workspace, plot, scatter, position, pixel)
            )
            workspace.set_view(selected=row)
        elif self.box:
            self.turntable.grip(pixel, self._deselect)
        elif (group := self._line_at(pixel)) is not None:
            plot.begin(LineDrag(workspace, plot, scatter, group, pixel))

    def _deselect(self) -> None:
        if not self.plot.modifiers & Qt.KeyboardModifier.ControlModifier:
            self.workspace.set_view(selected=None)

    def _double_click(self, pixel: QPointF) -> None:
        """One that resets the view, or that began on a simulated sample, adds nothing."""
        if not (self.plot.is_moved or self._pressed_sample):
            self._add_point(pixel)

    def _add_point(self, pixel: QPointF) -> None:
        picture, canvas = self.plot.picture, self.plot.canvas
        is_open = picture.framed and not self.is_behind and canvas.rect.contains(pixel)
        if is_open and self._row_at(pixel) is None:
            add_point(self.workspace, self.scatter, picture, canvas.place(pixel))

    def _key(self, event: QKeyEvent) -> None:
        workspace, key, row = self.workspace, Qt.Key(event.key()), self.workspace.view.selected
        position = self._movable(row)
        event.accept()
        if self.sample:
            event.setAccepted(key in (Qt.Key.Key_Escape, Qt.Key.Key_Space))
            if event.isAccepted():
                workspace.set_view(sample=None)
        elif key == Qt.Key.Key_Escape and (workspace.view.trial or row is not None):
            workspace.set_view(trial=None, selected=None)
        elif pressed(event) in sequences("Insert; Shift+Return; Shift+Enter"):
            self._add_point(self.plot.canvas.rect.center())
        elif self.scatter is None or self.is_behind:
            # An arrow that was meant for a point must not pan instead.
            event.setAccepted(self.is_behind and key in ARROWS)
        elif key == Qt.Key.Key_Space:
            self._step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self._index(row) is not None:
            workspace.set_view(selected=None)
            workspace.edit(edits.delete_rows, [row or 0])
        elif self.box:
            event.setAccepted(self.turntable.press(key))
        elif key in ARROWS and position is not None:
            PointDrag(workspace, self.plot, self.scatter, position, QPointF()).nudge(*ARROWS[key])
        else:
            event.ignore()

    def _index(self, row: int | None) -> int | None:
        """Among `_places`."""
        assert self.scatter
        fit, left_out = self.scatter.fit, self.scatter.left_out_rows
        return fit.n + left_out.index(row) if row in left_out else fit.frame.position(row)

    def _step(self, way: int) -> None:
        """Select the next point from left to right, or the one before."""
        x, y = self._places()
        index = next_along(x, y, self._index(self.workspace.view.selected), way)
        self.workspace.set_view(selected=self._row_of(index))
        self.plot.bring_into_view(x[index], y[index])
