"""A viewpoint on three dimensions. It is orthographic, so parallel lines stay parallel."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.marks import Place


@dataclass(frozen=True)
class Camera:
    """Two angles. With both 0, the first axis points right, the second away and the third up."""

    azimuth: float = 0
    elevation: float = 0

    @cached_property
    def directions(self) -> Floats:
        """Three unit rows: to the right, upwards, and towards the viewer."""
        cos, sin = math.cos(self.azimuth), math.sin(self.azimuth)
        level, tilt = math.cos(self.elevation), math.sin(self.elevation)
        return np.array(
            [[cos, -sin, 0], [sin * tilt, cos * tilt, level], [-sin * level, -cos * level, tilt]]
        )

    def see(self, points: ArrayLike) -> Floats:
        """Where the points fall on the screen. The last dimension goes from 3 to 2."""
        seen: Floats = np.asarray(points, float) @ self.directions[:2].T
        return seen

    def trace(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """The x and the y of a mark through these points."""
        across, up = self.see(points).T
        return across, up

    def place(self, point: Iterable[float]) -> Place:
        (a, b, c), ((ra, rb, _), (ua, ub, uc)) = point, self._screen
        return a * ra + b * rb, a * ua + b * ub + c * uc

    @cached_property
    def _screen(self) -> list[list[float]]:
        rows: list[list[float]] = self.directions[:2].tolist()
        return rows

    def turned(self, across: float, up: float) -> "Camera":
        elevation = max(-math.pi / 2, min(math.pi / 2, self.elevation + up))
        return Camera(self.azimuth + across, elevation)


FROM_ABOVE = Camera(0, math.pi / 2)
"""Sees the first two coordinates as they are."""
