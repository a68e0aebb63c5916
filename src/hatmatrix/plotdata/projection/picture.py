"""The arrows, the planes and the right angles, as one camera sees them."""

import math
from dataclasses import dataclass

import numpy as np

from hatmatrix.notation import NumberStyle
from hatmatrix.plotdata.axis import Axis
from hatmatrix.plotdata.camera import Camera
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.marks import (
    Arrow,
    Caption,
    Colour,
    Curve,
    Dash,
    Label,
    Mark,
    Points,
    Region,
    halo,
    strokes,
)
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.projection.coordinates import ORIGIN, unit
from hatmatrix.plotdata.projection.scene import RightAngle, Scene, Subspace, Vector
from hatmatrix.plotdata.projection.solid_axes import solid_axes

_SHORT_NAME = 10
_ENDLESS = 1000
"""Times the scene's size: further than the view can be zoomed out."""


@dataclass(frozen=True)
class SceneLook:
    """How a scene is seen."""

    camera: Camera
    home: Camera
    """A plane's patch is cut square to this view, so that it does not change while it is turned."""

    focus: tuple[str, ...] = ()
    chosen: str | int | None = None
    """The source of the vector that is in hand."""

    magnification: float = 1


def projection_picture(scene: Scene, look: SceneLook) -> Picture:
    return _Drawing(scene, look).picture()


class _Drawing:
    def __init__(self, scene: Scene, look: SceneLook) -> None:
        self._scene, self._look, self._camera, self._size = scene, look, look.camera, scene.size
        self._marks: list[Mark] = []
        self._labels: list[Label] = []
        self._lesser_labels: list[Label] = []
        self._extent = [ORIGIN, *(vector.tip for vector in scene.vectors)]

    def picture(self) -> Picture:
        scene = self._scene
        for space in scene.subspaces:
            self._add_subspace(space)
        if scene.axes == 3:
            axes = solid_axes(scene, self._camera, self._look.magnification)
            self._marks[:0] = axes.marks
            self._lesser_labels += axes.labels
            self._extent += axes.ends
        elif scene.axes == 2:
            ends = self._size * _ENDLESS * np.stack([-np.eye(2), np.eye(2)], axis=1)
            self._marks.insert(0, Curve(*strokes(ends), Colour.MUTED, 1))
        for angle in scene.right_angles:
            self._add_right_angle(angle)
        # An error's label has the fewest good places, and a long label would push others away.
        for vector in sorted(
            scene.vectors, key=lambda v: (not v.is_error, len(v.name) > _SHORT_NAME)
        ):
            self._add_label(vector)
        # The columns go beneath the others, which often lie almost along them.
        for vector in sorted(scene.vectors, key=lambda vector: vector.quantity != "X"):
            self._add_arrow(vector)
        self._marks.append(Points(np.zeros(1), np.zeros(1), Colour.INK, 2.5))
        ranges = [
            (min(v), max(v)) for v in zip(*map(self._camera.place, self._extent), strict=True)
        ]
        margin = 0.09 * max(0.1 * self._size, *(high - low for low, high in ranges))
        if scene.axes == 2:
            margin = max(2 * margin, float(scene.step()))
        names = ("entry 1", "entry 2") if scene.axes == 2 else (repr(scene.kind),) * 2
        x, y = (
            Axis(name, low - margin, high + margin, scene.scale)
            for name, (low, high) in zip(names, ranges, strict=True)
        )
        return Picture(
            self._marks,
            x,
            y,
            self._labels + self._lesser_labels,
            footer=Caption(scene.phrases, 2),
            framed=scene.axes == 2,
            to_scale=True,
            hint=self._hint(),
        )

    def _hint(self) -> str:
        if self._scene.axes == 3 and self._look.chosen is not None:
            return "Hold Shift to move it in depth."
        if self._scene.handles:
            return (
                "Drag a ringed tip."
                if self._scene.axes == 2
                else "Drag to turn, or drag a ringed tip."
            )
        return "" if self._scene.axes == 2 else "Drag to turn."

    def _add_subspace(self, space: Subspace) -> None:
        basis, size, colour = space.basis, self._size, space.colour
        tips = np.array([ORIGIN, *(vector.tip for vector in self._scene.vectors)])
        if len(basis) == 2:
            right, up, _ = self._look.home.turned(0.2, 0).directions
            a, b = basis @ right if np.hypot(*basis @ right) > 0.1 else basis @ up
            if self._scene.axes:
                # Among axes there is less room, so the patch is cut along the longest arrow in it.
                a, b = max([(a, b) * np.array(1e-9 * size), *(tips @ basis.T)], key=np.linalg.norm)
            basis = np.array([[a, b], [-b, a]]) @ basis / math.hypot(a, b)
        places = tips @ basis.T
        low, high = ([end(line) for line in places.T.tolist()] for end in (min, max))
        a0, a1 = low[0] - 0.1 * size, max(high[0], low[0] + 0.6 * size) + 0.14 * size
        if len(basis) == 2:
            border = (0.1 if self._scene.axes else 0.22) * size
            b0, b1 = low[1] - border, high[1] + border
            corners = np.array([(a0, b0), (a1, b0), (a1, b1), (a0, b1)]) @ basis
            opacity = 0.22 if "X" in self._look.focus else 0.11
            self._marks.append(Region(*self._camera.trace(corners), colour, opacity, True))
        else:
            corners = np.outer([a0, a1], basis[0])
            ends = (
                np.outer([-size, size], basis[0]) * _ENDLESS if self._scene.axes == 2 else corners
            )
            self._marks.append(Curve(*self._camera.trace(ends), colour, 7, opacity=0.2))
        self._extent += map(tuple, corners.tolist())
        towards = (-1, 0.6) if len(basis) == 2 else (0, 1)
        at = self._camera.place(corners[1])
        self._lesser_labels.append(Label(space.name, at, colour, towards, bold=False))

    def _add_right_angle(self, angle: RightAngle) -> None:
        corner = np.array(angle.corner)
        arms = [np.subtract(end, corner) for end in (angle.first, angle.second)]
        side = min(0.05 * self._size, *(0.45 * math.hypot(*arm) for arm in arms))
        if side:
            first, second = (side * unit(arm) for arm in arms)
            seen = self._camera.trace(corner + np.array([first, first + second, second]))
            self._marks.append(Curve(*seen, Colour.MUTED, 1.2))

    def _add_label(self, vector: Vector) -> None:
        (x0, y0), (x1, y1) = self._camera.place(vector.tail), self._camera.place(vector.tip)
        at = ((x0 + x1) / 2, (y0 + y1) / 2) if vector.is_error else (x1, y1)
        name = vector.name
        if vector.handle and vector.handle.source == self._look.chosen:
            entries = (NumberStyle(typed_decimals=True).text(v) for v in vector.handle.entries)
            name = f"{name} = ({', '.join(entries)})"
        if name:
            self._labels.append(
                Label(name, at, vector.colour, vector.towards or (x1 - x0, y1 - y0))
            )

    def _add_arrow(self, vector: Vector) -> None:
        tail, tip = self._camera.place(vector.tail), self._camera.place(vector.tip)
        focus = self._look.focus
        opacity = 0.25 if focus and vector.quantity not in focus else 1
        if vector.handle:
            if vector.handle.source == self._look.chosen:
                self._marks += [self._plumb_lines(np.array(vector.tip)), halo(*tip)]
            self._marks.append(
                Points(*self._camera.trace([vector.tip]), vector.colour, 7, 0.45, hollow=True)
            )
        dash = (
            Dash.DASHED if vector.is_error and vector.colour is not Colour.RESIDUAL else Dash.SOLID
        )
        self._marks.append(Arrow(tail, tip, vector.colour, opacity, dash))

    def _plumb_lines(self, tip: Floats) -> Curve:
        """From a tip to the floor, and from there to two axes, so that its entries can be read."""
        foot = tip * [1, 1, 0]
        lines = [[foot, end] for end in (tip, tip * [1, 0, 0], tip * [0, 1, 0])]
        return Curve(*strokes(self._camera.see(lines)), Colour.MUTED, 1, Dash.DOTTED)
