"""The three axes of ℝ³: through the origin, with ticks, above a ruled floor."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from flint import fmpq

from hatmatrix.notation import decimal
from hatmatrix.plotdata.camera import Camera
from hatmatrix.plotdata.marks import Colour, Curve, Label, Mark, strokes
from hatmatrix.plotdata.projection.coordinates import Point
from hatmatrix.plotdata.projection.scene import Scene
from hatmatrix.plotdata.rounding import tidy_step

_MOST_PARTS = 10
"""Into which zooming in divides the distance between two ticks."""

_OVERHANG = 0.4
"""Of an axis past its last tick, in ticks."""


class SolidAxes(NamedTuple):
    """What draws the axes, and the points that a picture must hold to show them."""

    marks: list[Mark]
    labels: list[Label]
    ends: list[Point]


def solid_axes(scene: Scene, camera: Camera, magnification: float) -> SolidAxes:
    whole = max(scene.step(), tidy_step(scene.size / 3))
    tips = np.array([vector.tip for vector in scene.vectors]).reshape(-1, 3) / float(whole)
    low, high = np.floor(tips.min(axis=0, initial=0)), np.ceil(tips.max(axis=0, initial=1))
    step = tidy_step(1.5 * float(whole) / min(max(1, magnification), _MOST_PARTS))
    return _axes(tuple(low), tuple(high), whole, min(step, whole), camera)


@lru_cache(maxsize=4)
def _axes(
    least: tuple[float, ...], most: tuple[float, ...], whole: fmpq, step: fmpq, camera: Camera
) -> SolidAxes:
    """The ends are in multiples of `whole`, and the ticks at those of `step`."""
    (low, high), overhang = np.array([least, most]) * float(whole), _OVERHANG * float(whole)
    floor, lines, names, numbers, ends = [], [], [], [], []
    for k, along in enumerate(np.eye(3)):
        seen = camera.see(along)
        across, up = seen.tolist()
        length = math.hypot(across, up) or 1
        side = -1 / length if 0.3 * up > across else 1 / length
        aside = up * side, -across * side
        first, last = (round(end / float(step), 6) for end in (low[k], high[k]))
        notch = 0.05 * float(step) * np.array(aside)
        for count in range(math.ceil(first), math.floor(last) + 1):
            value = float(step * count)
            if k < 2:
                floor.append([np.where(along, value, end * [1, 1, 0]) for end in (low, high)])
            if count and length > 0.2:
                lines.append([value * seen - notch, value * seen + notch])
                text, at = decimal(step * count, digits=12).bare, (value * across, value * up)
                numbers.append(Label(text, at, Colour.MUTED, aside, bold=False, optional=True))
        start, end = np.outer([low[k] - overhang, high[k] + overhang], along).tolist()
        lines.append(list(camera.see([start, end])))
        ends += [tuple(start), tuple(end)]
        at = camera.place(end)
        names.append(Label(f"entry {k + 1}", at, Colour.MUTED, (across, up), bold=False))
    marks: list[Mark] = [
        Curve(*strokes(camera.see(floor)), Colour.RULE, 1, opacity=0.6),
        Curve(*strokes(lines), Colour.MUTED, 1),
    ]
    return SolidAxes(marks, names + numbers, ends)
