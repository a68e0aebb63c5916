"""The problem's picture, which fills in as its parts are done."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QKeyEvent, QResizeEvent

from hatmatrix.document import Document, edits
from hatmatrix.notation import Course
from hatmatrix.plotdata.axis import Axes, Axis
from hatmatrix.plotdata.fit.overlays import Overlays
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.projection.picture import SceneLook, projection_picture
from hatmatrix.plotdata.projection.scene import Scene
from hatmatrix.practice import Exercise
from hatmatrix.practice.pictures.own_values import FIT_STEPS, OwnValue, own_values
from hatmatrix.practice.pictures.points import fitted_points, points_picture, scatter_of
from hatmatrix.practice.pictures.vectors import camera_for, vectors_scene
from hatmatrix.regression import derive
from hatmatrix.ui.answering.attempt import ProblemAttempt
from hatmatrix.ui.answering.picture_link import PictureLink
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.plotting.plot import ARROWS, Plot
from hatmatrix.ui.plotting.point_move import PointMove
from hatmatrix.ui.plotting.turning import Turntable
from hatmatrix.ui.widgets.plot_pane import PlotPane

_TALLEST = 1.3
_ROOM_TO_DRAG = 2.2, 1.8
"""Times the data's own range, across and up, on each side."""


class ProblemPicturePane(PlotPane):
    """The data as points or as vectors, with the answers that have been checked."""

    def __init__(self, workspace: Workspace, attempt: ProblemAttempt) -> None:
        super().__init__(workspace, "problem_picture", "The problem’s picture")
        self._attempt, self._link = attempt, attempt.picture
        self.column.addWidget(self.plot, 1)
        self.column.addStretch()
        self.turntable = Turntable(self.plot)
        self.scene: Scene | None = None
        self.scatter: Scatter | None = None
        self._wants_vectors: bool | None = None
        self._has_both = False
        attempt.changed.connect(self.refresh)
        self._link.changed.connect(self.refresh)
        self.plot.pressed.connect(self._press)
        self.plot.hovered.connect(self._hover)
        self.plot.key_pressed.connect(self._key)

    def start_afresh(self) -> None:
        super().start_afresh()
        self._wants_vectors = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a tall card, points would be stretched, and a caption far from its figure."""
        self.plot.setMaximumHeight(round(_TALLEST * self.width()))

    def alternatives(self) -> Iterator[Entry]:
        for title, vectors in (("Points", False), ("Vectors", True)) if self._has_both else ():
            chosen = partial(bool, vectors == (self.scene is not None))
            yield Command(title, partial(self._choose, vectors), checked=chosen)

    def redraw(self) -> None:
        exercise, linked = self._attempt.exercise, self._link.document
        scatter = self._scatter_of(linked) if linked else None
        if scatter:
            self.scene, self.scatter, self._has_both = None, scatter, False
            self.show_picture(self._linked_picture(scatter))
        elif exercise is None:
            self.scene, self.scatter, self._has_both = None, None, False
            self.show_picture(Picture.saying(self._attempt.obstacle))
        elif linked:
            self._draw(Exercise.of(linked), [], shows_fit=True)
        else:
            answers, marks = self._attempt.checked, self._attempt.drawn_marks(self.result)
            values = self.result(own_values, exercise, answers, marks)
            self._draw(exercise, values, shows_fit=not self.workspace.view.concealed)

    def _draw(self, exercise: Exercise, values: list[OwnValue], shows_fit: bool) -> None:
        scatter = scatter_of(exercise.snapshot)
        # A finished problem that was never about the projection does not suddenly gain one.
        is_about_fit = not self._attempt.is_done or any(value.step in FIT_STEPS for value in values)
        scene = self.result(vectors_scene, exercise, values, shows_fit and is_about_fit)
        self._has_both = bool(scatter and scene)
        wants_vectors = self._wants_vectors
        if wants_vectors is None:
            # A skill with no intercept is about vectors, in either course.
            is_skill = exercise.document.problem and exercise.document.tasks
            is_bare = bool(is_skill and not exercise.fit.leading_ones)
            wants_vectors = is_bare or exercise.notation.course is Course.LINEAR_ALGEBRA
        self.scene = scene if wants_vectors or not scatter else None
        self.scatter = None if self.scene else scatter
        if self.scene:
            table = self.turntable
            table.home = self.result(camera_for, self.scene)
            look = SceneLook(
                table.camera, table.home, magnification=self.plot.framing.magnification
            )
            self.show_picture(self.result(projection_picture, self.scene, look))
        elif scatter and shows_fit:
            axes = scatter.axes[0], scatter.y_axis
            self.show_picture(self.result(fitted_points, scatter, axes, Overlays(), self.wording))
        elif scatter:
            self.show_picture(self.result(points_picture, scatter, values, self.wording))
        else:
            self.show_picture(Picture.saying("These data have no picture in three dimensions."))

    def _scatter_of(self, document: Document) -> Scatter | None:
        return scatter_of(self.workspace.snapshot.result(derive, document))

    def _linked_picture(self, scatter: Scatter) -> Picture:
        row = self._link.movable_row
        overlays = Overlays(selected=row, influence=False)
        picture = fitted_points(scatter, self._linked_axes(scatter), overlays, self.wording)
        hint = "Drag the marked point, or use the arrow keys here."
        return picture if row is None else replace(picture, hint=hint)

    def _linked_axes(self, scatter: Scatter) -> Axes:
        """They hold the problem's data and the end of any edit, so they stay still meanwhile."""
        end = self._link.destination
        ends = [scatter_of(self.workspace.snapshot), self._scatter_of(end) if end else scatter]
        pairs = [(each.axes[0], each.y_axis) for each in ends if each]
        rooms = (0, 0) if self._link.movable_row is None else _ROOM_TO_DRAG
        across, up = (
            _spanning([pair[k] for pair in pairs], rooms[k], own)
            for k, own in enumerate((scatter.axes[0], scatter.y_axis))
        )
        return across, up

    def _choose(self, vectors: bool) -> None:
        self.plot.start_afresh()
        self._wants_vectors = vectors
        self.refresh()

    def _move(self, grip: QPointF) -> "_LinkedMove | None":
        row, scatter = self._link.movable_row, self.scatter
        position = scatter.fit.frame.position(row) if scatter else None
        if scatter is None or position is None:
            return None
        return _LinkedMove(self._link, self.plot, scatter, position, grip)

    def _is_on_point(self, pixel: QPointF) -> bool:
        scatter = self.scatter
        at = scatter.fit.frame.position(self._link.movable_row) if scatter else None
        if scatter is None or at is None:
            return False
        place = np.array([scatter.x[at]]), np.array([scatter.y[at]])
        return self.plot.canvas.nearest(pixel, *place) is not None

    def _press(self, pixel: QPointF) -> None:
        if self._is_on_point(pixel) and (move := self._move(pixel)):
            self.plot.begin(move)
        elif self.scene and self.scene.axes != 2:
            self.turntable.grip(pixel, self.refresh)

    def _hover(self, pixel: QPointF) -> None:
        self.point_out(
            pixel, "", Qt.CursorShape.OpenHandCursor if self._is_on_point(pixel) else None
        )

    def _key(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS and (move := self._move(QPointF())):
            event.accept()
            move.nudge(*ARROWS[key])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._link.movable_row is not None:
            event.accept()
            self._link.confirmed.emit()
        elif self.scene and self.scene.axes != 2:
            event.setAccepted(self.turntable.press(key))


class _LinkedMove(PointMove):
    def __init__(
        self, link: PictureLink, plot: Plot, scatter: Scatter, position: int, grip: QPointF
    ) -> None:
        super().__init__(plot, scatter, position, grip)
        assert link.document
        self._link, self._before = link, link.document

    def preview(self) -> None:
        moved = edits.set_row(self._before, self.row, self.texts or {})
        self._link.show(moved, self.row)
        self._link.moved.emit(moved)

    def finish(self) -> None:
        if self.texts is not None:
            self.preview()
            self._link.dropped.emit(self._link.document)

    def cancel(self) -> None:
        self.texts = None
        self.preview()


def _spanning(axes: list[Axis], room: float, own: Axis) -> Axis:
    """`own`, over the first range with room on each side, and over all the others."""
    alike = [axis for axis in axes if axis.scale == own.scale] or [own]
    margin = room * alike[0].span
    low = min(alike[0].low - margin, *(axis.low for axis in alike))
    return replace(
        own.between(low, max(alike[0].high + margin, *(a.high for a in alike))), content=None
    )
