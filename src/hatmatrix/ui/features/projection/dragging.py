"""Moving a vector of ℝ² or ℝ³ by its tip."""

from collections.abc import Mapping

import numpy as np
from flint import fmpq
from qtpy.QtCore import QPointF

from hatmatrix.calculator.typed_vectors import with_entries
from hatmatrix.document import Document, edits
from hatmatrix.document.calculator import write_lines
from hatmatrix.notation import plain_text
from hatmatrix.plotdata.camera import Camera
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.projection.scene import Scene, Vector
from hatmatrix.plotdata.rounding import snapped
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.plotting.plot import Drag, Plot

_SHORTEST_SEEN = 0.15
"""An axis that is foreshortened more than this points at the viewer, and cannot be followed."""


class VectorDrag(Drag):
    """Follows the mouse along the two axes that face the viewer, or with Shift along the third.

    It previews each move, and commits one edit at the end.
    """

    def __init__(
        self,
        workspace: Workspace,
        plot: Plot,
        scene: Scene,
        vector: Vector,
        camera: Camera,
        grip: QPointF,
    ) -> None:
        assert vector.handle
        self._workspace, self._plot, self._canvas = workspace, plot, plot.canvas
        self._handle, self._scale, self._tip = vector.handle, scene.scale, vector.tip
        self._step = scene.step(plot.framing.magnification)
        self._last = np.array(plot.canvas.place(grip))
        self._moved: Floats = np.zeros(3)
        self._seen = camera.see(np.eye(3))
        depth = int(np.abs(camera.directions[2]).argmax())
        across, up = sorted({0, 1, 2} - {depth}, key=lambda k: -abs(self._seen[k, 0]))
        self._axes = across, up, depth
        self._signs = np.sign([camera.directions[k, axis] for k, axis in enumerate(self._axes)])

    def move(self, pixel: QPointF) -> None:
        place, (*facing, depth) = np.array(self._canvas.place(pixel)), self._axes
        moved, self._last, along = place - self._last, place, self._seen[depth]
        if len(self._handle.rows) == 2 or not self._plot.is_shifted:
            self._moved[facing] += np.linalg.solve(self._seen[facing].T, moved)
        elif np.hypot(*along) > _SHORTEST_SEEN:
            self._moved[depth] += moved @ along / (along @ along)
        else:
            self._moved[depth] -= moved[1] * self._signs[2]
        self._workspace.preview(_set_entries, self._handle.source, self._texts())

    def nudge(self, *steps: int) -> None:
        """To the right, upwards, and towards the viewer."""
        self._moved[list(self._axes)] = self._signs * steps * float(self._step)
        self.finish()

    def finish(self) -> None:
        if self._moved.any():
            self._workspace.edit(_set_entries, self._handle.source, self._texts())

    def cancel(self) -> None:
        self._workspace.revert()

    def _texts(self) -> dict[int, str]:
        """A cell keeps its text unless the tip has really moved that way."""
        step: fmpq = self._step * self._scale.unit
        return {
            row: plain_text(snapped(self._scale.value(start + moved), step))
            for row, start, moved in zip(
                self._handle.rows, self._tip, self._moved.tolist(), strict=False
            )
            if abs(moved) > float(self._step) / 2
        }


def _set_entries(document: Document, source: str | int, texts: Mapping[int, str]) -> Document:
    if isinstance(source, int):
        lines = (with_entries(line, texts) for line in document.calculator[source : source + 1])
        return write_lines(document, source, source + 1, lines)
    for row, text in texts.items():
        document = edits.set_row(document, row, {source: text})
    return document
