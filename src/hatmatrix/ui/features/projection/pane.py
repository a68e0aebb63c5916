"""The projection of y onto col(X), which can be turned, and in ℝ² and ℝ³ edited, by hand."""

from dataclasses import replace

import numpy as np
from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QCheckBox

from hatmatrix.notation import Course, superscript
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.projection.named import scene_with
from hatmatrix.plotdata.projection.picture import SceneLook, projection_picture
from hatmatrix.plotdata.projection.scene import Scene, Vector
from hatmatrix.plotdata.projection.staging import (
    Reveal,
    Setting,
    Staging,
    can_centre,
    needs_centring,
)
from hatmatrix.plotdata.projection.viewpoint import best_camera, following
from hatmatrix.plotdata.vectors import NamedVector
from hatmatrix.regression.comparison import Nesting, nesting
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.projection.dragging import VectorDrag
from hatmatrix.ui.plotting.plot import ARROWS
from hatmatrix.ui.plotting.turning import Turntable
from hatmatrix.ui.widgets.plot_pane import PlotPane

_NUDGES = {
    **{key: (*steps, 0) for key, steps in ARROWS.items()},
    Qt.Key.Key_PageDown: (0, 0, 1),
    Qt.Key.Key_PageUp: (0, 0, -1),
}


class ProjectionPane(PlotPane):
    """y, its projection and the columns, as arrows with true lengths and angles."""

    def __init__(self, workspace: Workspace, name: str = "projection_plot") -> None:
        super().__init__(workspace, name, "The projection onto the column space")
        self.centre = QCheckBox("Centre", self)
        self.centre.setToolTip("Subtract the mean from every vector, to see past the ones vector")
        self.centre.clicked.connect(self._choose_centring)
        self.add_header_controls(self.centre)
        self.column.addWidget(self.plot, 1)
        self.turntable = Turntable(self.plot)
        self.scene: Scene | None = None
        self.chosen: str | int | None = None
        """The column whose vector is in hand."""
        self._centring: bool | None = None
        """The user's choice, once there is one."""
        self.plot.pressed.connect(self._press)
        self.plot.clicked.connect(self._let_go)
        self.plot.hovered.connect(self._hover)
        self.plot.key_pressed.connect(self._key)
        self.plot.was_reset.connect(self._aim_afresh)

    @property
    def named_vectors(self) -> tuple[NamedVector, ...]:
        return ()

    def start_afresh(self) -> None:
        super().start_afresh()
        self.scene = self.chosen = self._centring = None
        self.centre.setChecked(False)

    def redraw(self) -> None:
        # Only the staging can take long enough to need a job.
        known = self.workspace.snapshot.result
        scene = known(scene_with, self._staging(), self.named_vectors)
        if scene is None:
            self.scene = None
            self.centre.hide()
            self.show_picture(Picture.saying(self.workspace.obstacle))
            return
        plot, table = self.plot, self.turntable
        if self.scene is None or scene.kind != self.scene.kind:
            table.home, plot.is_turned = best_camera(scene), False
        elif not (plot.is_turned or plot.framing.is_chosen or plot.drag):
            table.home = following(table.home, scene)
        self.scene = scene
        if self._chosen_vector is None and not plot.drag:
            self.chosen = None
        focus, closeness = self.workspace.view.focus, plot.framing.magnification
        look = SceneLook(table.camera, table.home, focus, self.chosen, closeness)
        picture = known(projection_picture, scene, look)
        if self.sample:
            picture = self.sample.over_projection(picture, self.workspace.notation)
        self.show_picture(picture)

    def _staging(self) -> Staging | None:
        workspace, view = self.workspace, self.workspace.view
        fit, reveal = workspace.columns_fit, Reveal.RESPONSE if self.obstacle else Reveal.PROJECTION
        if workspace.fit is None:
            reveal = Reveal.COLUMNS
        if fit is None:
            self.centre.hide()
            return None
        if sample := self.sample:
            # The true β takes the place of the student's, so that ε = e + X(β̂ − β) is seen.
            fit, view = sample.fit, replace(view, trial=sample.beta, pins=())
        pinned = view.pinned.fit if view.pinned and reveal is Reveal.PROJECTION else None
        found = self.result(nesting, fit, pinned) if pinned and not view.trial else None
        nested = found if isinstance(found, Nesting) else None
        is_statistics = workspace.notation.course is Course.STATISTICS
        is_offered = is_statistics and not view.concealed and can_centre(fit, nested)
        centred = self.centre.isChecked() if self._centring is None else self._centring
        # Never in mid-drag, nor while a number is half typed.
        if self._centring is None and workspace.document == workspace.history.current:
            centred = workspace.snapshot.result(needs_centring, fit, workspace.notation, centred)
        is_movable = not (view.concealed or sample)
        setting = Setting(centred and is_offered, reveal, view.trial, nested, is_movable)
        staging = self.result(Staging, fit, setting, self.wording)
        self.centre.setChecked(centred)
        self.centre.setVisible(is_offered)
        return staging

    @property
    def _chosen_vector(self) -> Vector | None:
        handles = self.scene.handles if self.scene else []
        return next((v for v in handles if v.handle and v.handle.source == self.chosen), None)

    def _vector_at(self, pixel: QPointF) -> Vector | None:
        if not (self.scene and (handles := self.scene.handles)):
            return None
        # Where tips meet, the one that is in hand comes first.
        handles.sort(key=lambda vector: vector is not self._chosen_vector)
        tips = self.turntable.camera.see(np.array([vector.tip for vector in handles]))
        index = self.plot.canvas.nearest(pixel, *tips.T)
        return None if index is None else handles[index]

    def _choose(self, vector: Vector | None) -> None:
        self.chosen = vector.handle.source if vector and vector.handle else None
        self.refresh()

    def _let_go(self) -> None:
        self._choose(None)

    def _choose_centring(self, centred: bool) -> None:
        self._centring = centred
        self.refresh()

    def _aim_afresh(self) -> None:
        self.scene = None

    def _drag_of(self, vector: Vector, grip: QPointF) -> VectorDrag:
        assert self.scene
        return VectorDrag(
            self.workspace, self.plot, self.scene, vector, self.turntable.camera, grip
        )

    def _press(self, pixel: QPointF) -> None:
        if (vector := self._vector_at(pixel)) and not self.is_behind:
            self.plot.begin(self._drag_of(vector, pixel))
            self._choose(vector)
        elif self.scene and self.scene.axes != 2:
            self.turntable.grip(pixel, self._let_go)

    def _hover(self, pixel: QPointF) -> None:
        self.point_out(pixel, "", Qt.CursorShape.OpenHandCursor if self._vector_at(pixel) else None)

    def _key(self, event: QKeyEvent) -> None:
        key, scene, vector = Qt.Key(event.key()), self.scene, self._chosen_vector
        if scene is None or self.is_behind:
            event.setAccepted(self.is_behind and key in ARROWS)
            return
        event.accept()
        if key == Qt.Key.Key_Space and scene.handles:
            ring = [*scene.handles, None]
            way = -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._choose(ring[(ring.index(vector) + way) % len(ring)])
        elif vector and key == Qt.Key.Key_Escape:
            self._let_go()
        elif vector and key in _NUDGES:
            self._drag_of(vector, QPointF()).nudge(*_NUDGES[key])
        else:
            event.setAccepted(scene.axes != 2 and self.turntable.press(key))


class VectorsPane(ProjectionPane):
    """The same picture, with the vectors that the calculator draws."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "vectors_plot")
        self.plot.setAccessibleName("The data's vectors, and those of the calculator")

    @property
    def named_vectors(self) -> tuple[NamedVector, ...]:
        return self.workspace.view.vectors

    def heading(self) -> str | None:
        axes = self.scene.axes if self.scene else 0
        return f"Vectors in ℝ{superscript(axes)}" if axes else None
