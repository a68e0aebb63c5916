"""The viewpoint on the projection. It is orthographic, so parallel lines stay parallel."""

import math
from dataclasses import dataclass, replace
from itertools import combinations

from hatmatrix.plotdata.geometry import Geometry, Point

_READABLE = math.radians(45)
"""How far ŷ may point out of the screen before the right angle at its tip is hard to see."""


@dataclass(frozen=True)
class Camera:
    azimuth: float = 0
    elevation: float = 0

    def project(self, point: Point) -> tuple[float, float]:
        a, b, height = point
        cos, sin = math.cos(self.azimuth), math.sin(self.azimuth)
        depth = sin * a + cos * b
        return cos * a - sin * b, height * math.cos(self.elevation) + depth * math.sin(
            self.elevation
        )

    def turned(self, across: float, up: float) -> "Camera":
        elevation = max(-math.pi / 2, min(math.pi / 2, self.elevation + up))
        return Camera(self.azimuth + across, elevation)

    def following(self, geometry: Geometry) -> "Camera":
        """Stays still through an edit, or else turns as little as keeps ŷ side-on."""
        if geometry.dimension < 2 or not any(geometry.fitted):
            return self
        angle = math.remainder(_bearing(geometry.fitted) + self.azimuth, math.pi)
        return replace(self, azimuth=self.azimuth + max(-_READABLE, min(_READABLE, angle)) - angle)


def best_camera(geometry: Geometry) -> Camera:
    """The one that spreads the arrows furthest apart. A flat figure is seen face on."""
    if geometry.dimension < 2:
        return Camera()
    tips = [
        tip
        for tip in (geometry.fitted, geometry.response, *(c.tip for c in geometry.columns))
        if any(tip)
    ]

    def clarity(turn: int, camera: Camera) -> float:
        seen = [camera.project(tip) for tip in tips]
        angles = [_bearing((*place, 0)) for place in seen]
        gaps = (abs(math.remainder(a - b, math.tau)) for a, b in combinations(angles, 2))
        shortest = min(
            math.hypot(*place) / math.hypot(*tip) for place, tip in zip(seen, tips, strict=True)
        )
        return (
            sum(math.log(0.02 + min(gap, 0.3)) for gap in gaps) + 2 * shortest - abs(turn - 10) / 60
        )

    options = [
        (turn, Camera(math.radians(turn) - _bearing(geometry.fitted), math.radians(elevation)))
        for turn in range(-10, 41, 10)
        for elevation in (22, 28)
    ]
    return max(options, key=lambda option: clarity(*option))[1]


def _bearing(point: Point) -> float:
    return math.atan2(point[1], point[0])
