"""The projection of y onto col(X), which can be turned by hand."""

from collections.abc import Iterator

from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QCheckBox

from hatmatrix.notation import superscript
from hatmatrix.plotdata.geometry import Geometry, lies_along_ones
from hatmatrix.regression import Fit, Matrix
from hatmatrix.regression.comparison import Nesting
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.fit.picture import split_text, sum_text
from hatmatrix.ui.features.projection.camera import Camera, best_camera
from hatmatrix.ui.features.projection.picture import Foot, ProjectionPicture
from hatmatrix.ui.plotting.lettering import Caption
from hatmatrix.ui.plotting.picture import Picture
from hatmatrix.ui.plotting.plot import Plot

_RADIANS_PER_PIXEL = 0.01
_TURNS = {
    Qt.Key.Key_Left: (-10, 0),
    Qt.Key.Key_Right: (10, 0),
    Qt.Key.Key_Up: (0, -10),
    Qt.Key.Key_Down: (0, 10),
}


class ProjectionPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "projection_plot")
        self.centre = QCheckBox("Centre", self)
        self.centre.setToolTip("Subtract the mean from every vector, to see past the ones vector")
        self.centre.clicked.connect(self._choose_centring)
        self.add_controls(self.centre, None)
        self.plot = plot = Plot(workspace, self)
        plot.setAccessibleName("The projection onto the column space")
        plot.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self.column.addWidget(plot, 1)
        self.setFocusProxy(plot)
        self.camera = self._home = Camera()
        self.geometry_shown: Geometry | None = None
        self._inputs: tuple[object, ...] = ()
        self._kind: tuple[object, ...] = ()
        self._generation = workspace.generation
        self._turned = self._centring_chosen = False
        self._grip = QPointF()
        plot.pressed.connect(self._press)
        plot.dragged.connect(self._turn_to)
        plot.double_clicked.connect(self._reset)
        plot.key_pressed.connect(self._key)

    def redraw(self) -> None:
        workspace, view = self.workspace, self.workspace.view
        if self._generation != workspace.generation:
            self._generation, self._kind, self._centring_chosen = workspace.generation, (), False
            self.centre.setChecked(False)
        fit, nesting = workspace.fit, None if view.trial else workspace.nesting
        self.centre.setEnabled(bool(fit and fit.centred and not workspace.obstacle))
        if fit is None or workspace.obstacle:
            self.plot.show_picture(Picture.saying(workspace.obstacle))
            return
        if not self._centring_chosen and workspace.document == workspace.history.current:
            # Never in mid-drag, and with two thresholds, so that the view does not flicker.
            self.centre.setChecked(
                lies_along_ones(fit) < (0.25 if self.centre.isChecked() else 0.12)
            )
        nested = nesting if isinstance(nesting, Nesting) else None
        through = fit.X @ view.trial if view.trial else nested.smaller_fitted if nested else None
        inputs = fit, self.centre.isChecked(), view.trial, view.pinned
        if self.geometry_shown is None or inputs != self._inputs:
            self._inputs = inputs
            larger = nested.larger if nested else fit
            self.geometry_shown = Geometry(larger, self.centre.isChecked(), through)
            self._aim(self.geometry_shown)
        geometry = self.geometry_shown
        feet = _feet(geometry, through, nested, fit)
        footer = Caption(list(self._phrases(fit, geometry)), lines=3)
        builder = ProjectionPicture(geometry, self.camera, workspace.notation, view.focus)
        self.plot.show_picture(builder.build(-self._home.azimuth - 0.2, feet, footer))

    def _aim(self, geometry: Geometry) -> None:
        kind = geometry.dimension, geometry.centred, geometry.sliced
        if kind != self._kind:
            self._kind, self._turned = kind, False
            self.camera = self._home = best_camera(geometry)
        elif not self._turned:
            self.camera = self._home = self.camera.following(geometry)

    def _phrases(self, fit: Fit, geometry: Geometry) -> Iterator[tuple[str, str]]:
        """They speak of the present fit, also when a larger, pinned one sets the scene."""
        workspace, say, total = self.workspace, self.workspace.notation.say, geometry.squares[0]
        if trial := workspace.view.trial:
            for text in split_text(fit, trial, workspace.notation, workspace.style):
                yield text, "trial"
        elif fit.centred or not geometry.centred:
            bar = say(" − {ybar}") * geometry.centred
            explained = fit.sst - fit.sse if geometry.centred else fit.fitted.dot(fit.fitted)
            yield say("‖{y}{bar}‖² = ‖{yhat}{bar}‖² + ‖{e}‖²", bar=bar), "ink"
            yield sum_text((total, explained, fit.sse), fit.exact, workspace.style), "ink"
        if not fit.sse:
            yield say("{e} = 0: {y} already lies in col({X})."), "residual"
        elif not geometry.squares[1]:
            alone = (
                "The fit is just the mean: {y} − {ybar}" if geometry.centred else "{yhat} = 0: {y}"
            )
            yield say(alone + " is at right angles to every column."), "fitted"
        space = f"ℝ{superscript(fit.n)}"
        if geometry.sliced:
            via = {"1": "the mean", "": "both fits"}.get(geometry.via, f"the fit on {geometry.via}")
            yield f"A slice of {space} through {via} and {say('{y}')}, to scale.", "muted"
        else:
            yield f"Vectors in {space}, to scale. Drag to turn.", "muted"

    def _choose_centring(self) -> None:
        self._centring_chosen = True
        self.refresh()

    def _press(self, pixel: QPointF) -> None:
        self._grip = pixel

    def _turn_to(self, pixel: QPointF) -> None:
        moved, self._grip = pixel - self._grip, pixel
        self._turn(moved.x(), moved.y())

    def _turn(self, across: float, down: float) -> None:
        self.camera = self.camera.turned(across * _RADIANS_PER_PIXEL, down * _RADIANS_PER_PIXEL)
        self._turned = True
        self.refresh()

    def _reset(self) -> None:
        self._kind = self._inputs = ()
        self.refresh()

    def _key(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        event.setAccepted(key in _TURNS or key == Qt.Key.Key_Home)
        if event.isAccepted():
            self._turn(*_TURNS[key]) if key in _TURNS else self._reset()


def _feet(
    geometry: Geometry, through: Matrix | None, nested: Nesting | None, fit: Fit
) -> list[Foot]:
    if through is None:
        plain = not geometry.centred and all(geometry.squares[1:])
        return [Foot(geometry.fitted, "{yhat} = {H}{y}" if plain else "{yhat}")]
    other = geometry.place(through)
    if nested is None:
        return [Foot(geometry.fitted), Foot(other, "{X}{beta}", "trial", "", "trial")]
    pinned = "pinned {yhat}", "pinned", "", "pinned"
    if nested.larger is fit:
        return [Foot(geometry.fitted), Foot(other, *pinned)]
    return [Foot(geometry.fitted, *pinned), Foot(other)]
