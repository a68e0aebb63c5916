"""Where to stand to see a scene."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from hatmatrix.plotdata.camera import FROM_ABOVE, Camera
from hatmatrix.plotdata.projection.coordinates import ORIGIN, Point, unit
from hatmatrix.plotdata.projection.scene import Scene

_READABLE = math.radians(45)
"""How far ŷ may point out of the screen before the right angle at its tip is hard to see."""

_TEXTBOOK = -115
"""Degrees. The first axis comes out of the page, and the second points right."""

_WORTH_A_TURN = 2.5
"""How much clearer another view of ℝ³ must be, for an edit to move the camera."""


def best_camera(scene: Scene) -> Camera:
    """The one that spreads the arrows furthest apart. A flat figure is seen face on."""
    if scene.axes == 2:
        return FROM_ABOVE
    if scene.axes == 3:
        turns = (0, -15, 15, -35, -50, 45, 60)
        options = [
            (abs(turn) / 50, Camera(math.radians(_TEXTBOOK + turn), math.radians(elevation)))
            for turn in turns
            for elevation in (14, 28)
        ]
    elif scene.plane:
        options = [
            (abs(turn - 10) / 60, Camera(math.radians(turn) - _bearing(scene), math.radians(up)))
            for turn in range(-10, 41, 10)
            for up in (22, 28)
        ]
    else:
        return Camera()
    return max(options, key=lambda option: _clarity(scene, option[1]) - option[0])[1]


def following(camera: Camera, scene: Scene) -> Camera:
    """Stays still through an edit, or else turns as little as keeps the picture readable."""
    if scene.axes == 3:
        best = best_camera(scene)
        return best if _clarity(scene, best) > _clarity(scene, camera) + _WORTH_A_TURN else camera
    if scene.axes or not scene.plane or not any(_foot(scene)):
        return camera
    angle = math.remainder(_bearing(scene) + camera.azimuth, math.pi)
    return replace(camera, azimuth=camera.azimuth + max(-_READABLE, min(_READABLE, angle)) - angle)


def _clarity(scene: Scene, camera: Camera) -> float:
    tips = [unit(v.tip) for v in scene.vectors if any(v.tip) and not v.is_error][:8]
    errors = [unit(np.subtract(v.tip, v.tail)) for v in scene.vectors if v.tip != v.tail]
    if not tips:
        return 0
    across, up = camera.see(tips).T
    pairs = combinations(np.arctan2(up, across).tolist(), 2)
    gaps = [abs(math.remainder(a - b, math.tau)) for a, b in pairs]
    shortest = float(np.hypot(*camera.see(errors).T).min())
    clarity = sum(math.log(0.02 + min(gap, 0.3)) for gap in gaps) + 2 * shortest
    if scene.axes and scene.plane:
        # Seen edge on, a plane is a line. Seen face on, the error is a point.
        facing = abs(float(np.linalg.det([*scene.plane.basis, camera.directions[2]])))
        clarity += 2 * math.log(0.02 + min(facing, 0.35)) - 6 * max(0, facing - 0.6)
    if scene.axes:
        # A pane is wider than it is high, so a tall picture is a small one.
        heights = camera.trace([ORIGIN, *(vector.tip for vector in scene.vectors)])[1]
        clarity -= 3 * float(np.ptp(heights)) / scene.size
    return clarity


def _foot(scene: Scene) -> Point:
    """The point of the plane that lies under y."""
    a, b, _ = next((vector.tip for vector in scene.vectors if vector.quantity == "y"), ORIGIN)
    return a, b, 0


def _bearing(scene: Scene) -> float:
    a, b, _ = _foot(scene)
    return math.atan2(b, a)
