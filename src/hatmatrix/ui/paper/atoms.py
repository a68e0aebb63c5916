"""Digits, letters and signs, each typeset once by Typst and then kept."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pyqtgraph.functions import ndarray_from_qimage
from qtpy.QtGui import QImage

from hatmatrix.typeset import Engine, Look

_MOST_KEPT = 3000
_OVERHANG = 4
"""Pixels at each side, for an italic letter's ink beyond its width."""


class Stroke(NamedTuple):
    """A picture, or with none a filled rectangle. y is measured down from the baseline."""

    x: float
    y: float
    width: float
    height: float
    image: QImage | None = None


class Box(NamedTuple):
    width: float
    up: float
    down: float
    strokes: Sequence[Stroke] = ()
    children: Sequence[tuple[float, float, "Box"]] = ()
    spot: int | None = None
    markup: str = ""
    """Of an atom, for explaining it."""


class Atoms:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._kept: dict[tuple[Look, float], dict[str, Box]] = {}

    def case(self, look: Look, pixel_ratio: float) -> "Case":
        key = replace(look, width=0), pixel_ratio
        if sum(map(len, self._kept.values())) > _MOST_KEPT:
            self._kept.clear()
        return Case(self.engine, look, pixel_ratio, self._kept.setdefault(key, {}))


class Case:
    """The atoms of one size and colour scheme, as a printer's case holds one size of type."""

    def __init__(self, engine: Engine, look: Look, ratio: float, kept: dict[str, Box]) -> None:
        self._engine, self._look, self._ratio, self._kept = engine, look, ratio, kept
        self.em = look.size

    def atom(self, markup: str, reach: float = 0) -> Box:
        """`reach` bounds its height in pixels, for one that is taller than a line."""
        if markup not in self._kept:
            self._kept[markup] = self._typeset(markup, round(max(3 * self.em, reach)))
        return self._kept[markup]

    def digits(self, text: str) -> Box:
        if len(text) > 1 and text not in self._kept:
            strokes, x = [], 0.0
            for character in text:
                glyph = self.atom(character)
                strokes += [stroke._replace(x=stroke.x + x) for stroke in glyph.strokes]
                x += glyph.width
            self._kept[text] = Box(x, 0.68 * self.em, 0, strokes)
        return self.atom(text)

    def _typeset(self, markup: str, reach: int) -> Box:
        # The strut puts the baseline at a known height, `reach` pixels down.
        page = f"#set page(width: auto, height: {2 * reach}pt, margin: (x: {_OVERHANG}pt, y: 0pt))"
        source = f"{page};#box(height: {reach}pt)$display({markup})$"
        whole = QImage.fromData(self._engine.png(source, self._look, self._ratio))
        whole = whole.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        inked = np.flatnonzero(ndarray_from_qimage(whole).any(axis=(1, 2)))
        top, bottom = (int(inked[0]), int(inked[-1]) + 1) if len(inked) else (0, 1)
        image, ratio = whole.copy(0, top, whole.width(), bottom - top), self._ratio
        image.setDevicePixelRatio(ratio)
        up, down = (reach - top / ratio, bottom / ratio - reach) if len(inked) else (0, 0)
        width = whole.width() / ratio
        stroke = Stroke(-_OVERHANG, -up, width, up + down, image)
        return Box(width - 2 * _OVERHANG, up, down, [stroke], markup=markup)
