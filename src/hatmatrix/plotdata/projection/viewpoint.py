"""Where to stand to see a scene."""

import math
from dataclasses import replace

import numpy as np

from hatmatrix.plotdata.camera import FROM_ABOVE, Camera
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.projection.coordinates import ORIGIN, Point
from hatmatrix.plotdata.projection.scene import Scene

_READABLE = math.radians(45)
"""How far ŷ may point out of the screen before the right angle at its tip is hard to see."""

_TEXTBOOK = -115
"""Degrees. The first axis comes out of the page, and the second points right."""

_AROUND_AXES = [
    (abs(turn) / 50, Camera(math.radians(_TEXTBOOK + turn), math.radians(elevation)))
    for turn in (0, -12, 12, -35, -47, 45, 60)
    for elevation in (16, 28)
]
"""Views of ℝ³, each with a cost for how unfamiliar it is."""

_MOST_WEIGHED = 10
_WORTH_A_TURN = 2.5
"""How much clearer another view of ℝ³ must be, for an edit to move the camera."""


def best_camera(scene: Scene) -> Camera:
    """The one that spreads the arrows furthest apart. A flat figure is seen face on."""
    if scene.axes == 2:
        return FROM_ABOVE
    if scene.axes == 3:
        options = _AROUND_AXES
    elif scene.plane:
        options = [
            (abs(turn - 10) / 60, Camera(math.radians(turn) - _bearing(scene), math.radians(up)))
            for turn in range(-10, 41, 10)
            for up in (22, 28)
        ]
    else:
        return Camera()
    costs, cameras = zip(*options, strict=True)
    best: Camera = cameras[int((_clarities(scene, list(cameras)) - costs).argmax())]
    return best


def following(camera: Camera, scene: Scene) -> Camera:
    """Stays still through an edit, or else turns as little as keeps the picture readable."""
    if scene.axes == 3:
        best = best_camera(scene)
        new, old = _clarities(scene, [best, camera])
        return best if new > old + _WORTH_A_TURN else camera
    if scene.axes or not scene.plane or not any(_foot(scene)):
        return camera
    angle = math.remainder(_bearing(scene) + camera.azimuth, math.pi)
    return replace(camera, azimuth=camera.azimuth + max(-_READABLE, min(_READABLE, angle)) - angle)


def _clarities(scene: Scene, cameras: list[Camera]) -> Floats:
    """How well each camera shows the scene. Only the differences mean anything."""
    arrows = [vector for vector in scene.vectors if vector.tip != vector.tail][:_MOST_WEIGHED]
    if not arrows:
        return np.zeros(len(cameras))
    tips = np.array([vector.tip for vector in arrows]) / scene.size
    spans = tips - np.array([vector.tail for vector in arrows]) / scene.size
    right, up, towards = np.array([camera.directions for camera in cameras]).transpose(1, 0, 2)
    seen = (right + 1j * up) @ spans.T
    angles = np.angle(seen[:, [not vector.is_error for vector in arrows]])
    shortest = (np.abs(seen) / (np.linalg.norm(spans, axis=1) + 1e-100)).min(axis=1)
    clarities: Floats = _apartness(angles, angles, 0.3) / 2 + 2 * shortest
    if scene.axes and scene.plane:
        # Seen edge on, a plane is a line. Seen face on, the error is a point.
        facing = np.abs(towards @ np.cross(scene.plane.basis[0], scene.plane.basis[1]))
        clarities += 2 * np.log(0.02 + np.minimum(facing, 0.35)) - 6 * np.maximum(0, facing - 0.6)
    if scene.axes:
        # An arrow that covers an axis seems to lie along it.
        clarities += _apartness(angles, np.angle(right + 1j * up), 0.1)
        # A pane is wider than it is high, so a tall picture is a small one.
        heights = up @ tips.T
        clarities -= 3 * (heights.max(axis=1, initial=0) - heights.min(axis=1, initial=0))
    return clarities


def _apartness(angles: Floats, others: Floats, enough: float) -> Floats:
    """For each camera's row of angles. A gap counts for no more once it is wide enough."""
    gaps = np.abs((angles[:, :, None] - others[:, None] + math.pi) % math.tau - math.pi)
    total: Floats = np.log(0.02 + np.minimum(gaps, enough)).sum(axis=(1, 2))
    return total


def _foot(scene: Scene) -> Point:
    """The point of the plane that lies under y."""
    a, b, _ = next((vector.tip for vector in scene.vectors if vector.quantity == "y"), ORIGIN)
    return a, b, 0


def _bearing(scene: Scene) -> float:
    a, b, _ = _foot(scene)
    return math.atan2(b, a)
