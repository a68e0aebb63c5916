"""The scene, with the vectors that the user has named standing in it too."""

import math
from dataclasses import replace
from fractions import Fraction

from flint import fmpq

from hatmatrix.notation import listed, superscript
from hatmatrix.plotdata.marks import Colour, Phrase
from hatmatrix.plotdata.projection.captions import units_phrase
from hatmatrix.plotdata.projection.coordinates import Coordinates, Entries
from hatmatrix.plotdata.projection.scene import Handle, Scene, Vector
from hatmatrix.plotdata.projection.staging import FARTHEST, Staging
from hatmatrix.plotdata.vectors import NamedVector


def scene_with(staging: Staging | None, vectors: tuple[NamedVector, ...]) -> Scene | None:
    """If none of them has as many entries as the data has rows, those in ℝ² or ℝ³ stand alone."""
    vectors = tuple(v for v in vectors if math.isfinite(math.hypot(*v.entries)))
    sizes = [len(vector.entries) for vector in vectors]
    alone = next((size for size in reversed(sizes) if size in (2, 3)), None)
    if staging and (staging.rows in sizes or not alone):
        return _joined(staging.scene, staging.coordinates, staging.rows, vectors)
    if not alone:
        return None
    longest = max(math.hypot(*v.entries) for v in vectors if len(v.entries) == alone)
    entries = Entries(fmpq(*longest.as_integer_ratio()) ** 2)
    scene = Scene(axes=alone, scale=entries.scale)
    if scene.scale.power:
        scene.phrases.append(units_phrase(scene))
    return _joined(scene, entries, alone, vectors)


def _joined(
    scene: Scene, coordinates: Coordinates, rows: int, vectors: tuple[NamedVector, ...]
) -> Scene:
    if not vectors:
        return scene
    arrows: list[Vector] = []
    absent: dict[str, list[str]] = {}
    for name, entries, line in vectors:
        if len(entries) != rows:
            reason = f"in ℝ{superscript(len(entries))}"
        elif (tip := coordinates.place_entries(entries)) is None:
            reason = "outside the three dimensions shown"
        elif scene.vectors and math.hypot(*tip) > FARTHEST * scene.size:
            reason = "too long to fit"
        else:
            handle = _handle(line, entries) if scene.axes and line is not None else None
            arrows.append(Vector(name, tip, Colour.TRIAL, handle=handle))
            continue
        absent.setdefault(reason, []).append(name)
    notes = [
        Phrase(f"Not drawn: {listed(names, 3)}, {reason}.", Colour.TRIAL)
        for reason, names in absent.items()
    ]
    return replace(scene, vectors=scene.vectors + arrows, phrases=notes + scene.phrases)


def _handle(line: int, entries: tuple[float, ...]) -> Handle:
    typed = (Fraction(entry).limit_denominator().as_integer_ratio() for entry in entries)
    return Handle(line, tuple(range(len(entries))), tuple(fmpq(*ratio) for ratio in typed))
