"""The arrows, the plane and the right angle, as one camera sees them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hatmatrix.notation import Notation, decimal
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.geometry import Geometry, Point
from hatmatrix.ui.features.projection.camera import Camera
from hatmatrix.ui.plotting.lettering import Caption, Label
from hatmatrix.ui.plotting.marks import Arrow, Curve, Mark, Points, Region
from hatmatrix.ui.plotting.picture import Axis, Picture

_ORIGIN = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Foot:
    """A point of col(X), and the error that leads from it to y. Names are for `Notation.say`."""

    point: Point
    name: str = "{yhat}"
    colour: str = "fitted"
    error_name: str = "{e}"
    error_colour: str = "residual"


class ProjectionPicture:
    def __init__(
        self, geometry: Geometry, camera: Camera, notation: Notation, focus: tuple[str, ...]
    ) -> None:
        self._geometry, self._focus = geometry, focus
        self._see, self._say = camera.project, notation.say
        self._marks: list[Mark] = []
        self._labels: list[Label] = []
        self._extent: list[tuple[float, float]] = [(0, 0)]

    def build(self, bearing: float, feet: Sequence[Foot], footer: Caption) -> Picture:
        """The first foot is the projection itself. The plane's patch lies along `bearing`."""
        geometry, say, y = self._geometry, self._say, self._geometry.response
        inside = [_ORIGIN, *(foot.point for foot in feet), *(c.tip for c in geometry.columns)]
        space = self._add_space(np.array(inside), bearing)
        bar = say(" − {ybar}") * geometry.centred
        if y[2]:
            self._add_arrow(_ORIGIN, y, say("{y}") + bar, "ink", "y", (0.4, 1))
            self._add_right_angle()
        for foot in feet:
            name = say(foot.name) + bar + " = 0" * (not any(foot.point))
            if foot is feet[0] and not y[2]:
                name = f"{say('{y}')}{bar} = {name}"
            self._add_arrow(_ORIGIN, foot.point, name, foot.colour, "yhat", (1, -1))
            if foot is not feet[0] or y[2]:
                error = say(foot.error_name), foot.error_colour, "e", (1, 0)
                self._add_arrow(foot.point, y, *error, midway=True)
        for column in geometry.columns:
            times = "" if column.multiple == 1 else f"{decimal(column.multiple).bare} × "
            name = f"centred {column.label}" if geometry.centred else column.label
            self._add_arrow(_ORIGIN, column.tip, times + name, "X", "X")
        self._marks.append(Points(np.zeros(1), np.zeros(1), "ink", 2.5))
        self._labels += space
        across, up = np.array(self._extent).T
        margin = 0.09 * max(np.ptp(across), np.ptp(up), 0.1)
        x_axis, y_axis = (Axis("", v.min() - margin, v.max() + 0.8 * margin) for v in (across, up))
        return Picture(self._marks, x_axis, y_axis, self._labels, footer=footer, to_scale=True)

    def _add_space(self, points: Floats, bearing: float) -> list[Label]:
        geometry = self._geometry
        kind = "slice of " if geometry.sliced else "centred " * geometry.centred
        name = kind + self._say("col({X})")
        if not geometry.dimension:
            return []
        bearing = bearing if geometry.dimension == 2 else 0
        along = np.array([math.cos(bearing), math.sin(bearing), 0])
        aside = np.array([-along[1], along[0], 0])
        a, b = points @ along, points @ aside
        a0, a1 = a.min() - 0.1, max(a.max(), a.min() + 0.6) + 0.14
        b0, b1 = (b.min() - 0.24, b.max() + 0.24) if geometry.dimension == 2 else (0, 0)
        corners = [
            self._see(tuple(u * along + v * aside))
            for u, v in ((a0, b0), (a1, b0), (a1, b1), (a0, b1))
        ]
        self._extent += corners
        across, up = np.array(corners).T
        if geometry.dimension == 2:
            self._marks.append(
                Region(across, up, "X", 0.22 if "X" in self._focus else 0.11, outlined=True)
            )
        else:
            self._marks.append(Curve(across[:2], up[:2], "X", 7, opacity=0.2))
        return [
            Label(
                name, corners[1], "X", (-1, 0.6) if geometry.dimension == 2 else (0, 1), bold=False
            )
        ]

    def _add_arrow(
        self,
        tail: Point,
        tip: Point,
        name: str,
        colour: str,
        quantity: str,
        towards: tuple[float, float] | None = None,
        midway: bool = False,
    ) -> None:
        start, end = self._see(tail), self._see(tip)
        dimmed = bool(self._focus) and quantity not in self._focus
        arrow = Arrow(start, end, colour, 0.25 if dimmed else 1, midway and colour != "residual")
        # The columns go beneath the others, which often lie almost along them.
        self._marks.insert(1 if quantity == "X" else len(self._marks), arrow)
        self._extent.append(end)
        at = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2) if midway else end
        if name:
            onward = end[0] - start[0], end[1] - start[1]
            self._labels.append(Label(name, at, colour, towards or onward))

    def _add_right_angle(self) -> None:
        geometry = self._geometry
        foot, length = np.array(geometry.fitted), math.hypot(*geometry.fitted)
        if geometry.dimension:
            side = min(0.05, 0.45 * geometry.response[2], 0.45 * length or 1)
            back, up = (
                -foot * side / length if length else np.array([side, 0, 0]),
                np.array([0, 0, side]),
            )
            corner = np.array([self._see(tuple(foot + step)) for step in (back, back + up, up)])
            self._marks.append(Curve(corner[:, 0], corner[:, 1], "muted", 1.2))
