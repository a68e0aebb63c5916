"""The fit plot, where points and the line can be moved by hand."""

from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QToolTip

from hatmatrix.document import edits
from hatmatrix.plotdata.fallback_axis import spare_column
from hatmatrix.plotdata.fitted_curve import varying_predictors
from hatmatrix.regression import Fit
from hatmatrix.syntax import names_in
from hatmatrix.ui.core.pane import Pane, chooser, offer, plain_label, tooltip
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.fit.dragging import LineDrag, PointDrag, line_under, new_point
from hatmatrix.ui.features.fit.picture import FitPicture
from hatmatrix.ui.features.fit.scatter import Across, Scatter
from hatmatrix.ui.plotting.picture import Axis, Picture
from hatmatrix.ui.plotting.plot import Plot

_NUDGES = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class FitPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "fit_plot")
        self.against = chooser(self, "Horizontal axis")
        self.against.activated.connect(self._choose)
        self._controls = self.add_controls(plain_label(self, "Plot against"), self.against, None)
        self.against.setMinimumContentsLength(16)
        self.plot = plot = Plot(workspace, self)
        plot.setAccessibleName("The data and the fit")
        self.column.addWidget(plot, 1)
        self.setFocusProxy(plot)
        self.scatter: Scatter | None = None
        self._names: list[str] = []
        self._choice: str | None = None
        """The predictor that the user chose to plot against, or "" for the fitted values."""
        self._drawn: tuple[object, ...] = ()
        self._generation = workspace.generation
        self._drag: PointDrag | LineDrag | None = None
        plot.pressed.connect(self._press)
        plot.dragged.connect(self._move)
        plot.released.connect(self._release)
        plot.hovered.connect(self._hover)
        plot.double_clicked.connect(self._add_point)
        plot.key_pressed.connect(self._key)

    def redraw(self) -> None:
        workspace, fit = self.workspace, self.workspace.fit
        if self._generation != workspace.generation:
            self._generation, self.scatter, self._drag = workspace.generation, None, None
            self._choice = None
        if (
            self._drag
            and self.scatter
            and workspace.document.model != self.scatter.fit.design.model
        ):
            self._drag = None
        if fit is None:
            if not self._drag:
                self.scatter = None
                self._controls.hide()
                self.plot.show_picture(self._empty_picture())
            return
        inputs = (
            fit,
            workspace.view.pinned,
            workspace.view.concealed,
            self._choice,
            self.plot.dragging,
        )
        if self.scatter is None or inputs != self._drawn:
            hold = self._drag is not None and self.plot.dragging
            self.scatter = Scatter(fit, workspace.notation, self._across(fit), self.scatter, hold)
            self._drawn = inputs
        builder = FitPicture(self.scatter, workspace.view, workspace.notation, workspace.style)
        self.plot.show_picture(builder.build(workspace.view.overlays))

    def _choose(self, index: int) -> None:
        self._choice = self.against.itemText(index) if index else ""
        self.refresh()

    def _across(self, fit: Fit) -> Across:
        view, design = self.workspace.view, fit.design
        pinned = view.pinned.document.model.predictors if view.pinned else ()
        if not design.model.variables:
            self._controls.hide()
            return Across(*spare_column(self.workspace.snapshot, pinned) or ())
        # A drag may pass through a column of ones, and must keep its axis.
        if not (self._drag and self.plot.dragging):
            self._names = varying_predictors(fit)
        names = self._names
        several = len(names) > 1 or len(design.categorical) > 1
        self._controls.setVisible(several)
        # Until the user chooses, a pinned fit keeps its own axis, on which both lines can show.
        liked = [self._choice] if self._choice is not None else pinned
        fallback = names if view.concealed or not several else []
        name = next((name for name in (*liked, *fallback) if name in names), None)
        offer(self.against, ["the fitted values", *names])
        self.against.setCurrentIndex(names.index(name) + 1 if name else 0)
        return (
            Across(name, design.typed(name))
            if name
            else Across(by_fitted=several and not view.concealed)
        )

    def _empty_picture(self) -> Picture:
        design = self.workspace.snapshot.design
        if (
            not design
            or design.n
            or len(design.numeric_predictors) != 1
            or not design.response.typed
        ):
            return Picture.saying(self.workspace.obstacle)
        names = *design.numeric_predictors, design.response.name
        x, y = (Axis(name, -0.5, 10.5) for name in names)
        return Picture(x=x, y=y, message="Type in the grid, or double-click here to add a point.")

    def _point_at(self, pixel: QPointF) -> int | None:
        return (
            self.plot.canvas.nearest(pixel, self.scatter.x, self.scatter.y)
            if self.scatter
            else None
        )

    def _line_at(self, pixel: QPointF) -> int | None:
        view = self.workspace.view
        if self.scatter is None or view.concealed:
            return None
        return line_under(
            pixel, self.scatter, view.trial or self.scatter.fit.beta, self.plot.canvas
        )

    def _hover(self, pixel: QPointF) -> None:
        position = self._point_at(pixel)
        on_point, place = position is not None, self.plot.mapToGlobal(pixel.toPoint())
        QToolTip.showText(place, "" if position is None else tooltip(self._about(position)), self)
        if on_point or self._line_at(pixel) is not None:
            self.plot.viewport().setCursor(
                Qt.CursorShape.OpenHandCursor if on_point else Qt.CursorShape.SizeVerCursor
            )
        else:
            self.plot.viewport().unsetCursor()

    def _about(self, position: int) -> str:
        """The point's row, with its cells as they were typed."""
        assert self.scatter
        row, document = self.scatter.fit.frame.table_row(position), self.workspace.document
        names = dict.fromkeys([*names_in(document.model.response), *document.model.predictors])
        table = document.table
        cells = [f"{name} = {table.cell(row, table.names.index(name))}" for name in names]
        return "\n".join([f"Row {row + 1}", *cells[:8]])

    def _press(self, pixel: QPointF) -> None:
        position, group = self._point_at(pixel), self._line_at(pixel)
        if self.scatter and position is not None:
            self._drag = PointDrag(
                self.workspace, self.scatter, position, self.plot.canvas.place(pixel)
            )
            self.workspace.select_position(position)
        elif self.scatter and group is not None:
            self._drag = LineDrag(
                self.workspace, self.scatter, group, self.plot.canvas.place(pixel)
            )
        else:
            self.workspace.set_view(selected=None)

    def _move(self, pixel: QPointF) -> None:
        if self._drag:
            self._drag.move(self.plot.canvas.place(pixel))

    def _release(self) -> None:
        drag, self._drag = self._drag, None
        if drag:
            drag.finish()

    def _add_point(self, pixel: QPointF) -> None:
        picture, canvas = self.plot.picture, self.plot.canvas
        if not picture.to_scale and canvas.rect.contains(pixel) and self._point_at(pixel) is None:
            new_point(self.workspace, self.scatter, picture, canvas.place(pixel))

    def _key(self, event: QKeyEvent) -> None:
        workspace, position, key = self.workspace, self.workspace.position, Qt.Key(event.key())
        event.accept()
        if key == Qt.Key.Key_Escape:
            dragging, self._drag = self._drag, None
            workspace.revert() if dragging else workspace.set_view(trial=None, selected=None)
        elif self._drag or position is None or self.scatter is None:
            event.ignore()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            row = self.scatter.fit.frame.table_row(position)
            workspace.set_view(selected=None)
            workspace.edit(edits.delete_rows, [row])
        elif key in _NUDGES:
            PointDrag(workspace, self.scatter, position, (0, 0)).nudge(*_NUDGES[key])
        else:
            event.ignore()
