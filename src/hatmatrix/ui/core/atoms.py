"""Digits, letters and signs, each typeset once by Typst and then kept."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pyqtgraph.functions import ndarray_from_qimage
from qtpy.QtGui import QImage

from hatmatrix.typeset import Engine, Look

_MOST_KEPT = 2000
_MOST_PIECES = 200
_MOST_CASES = 200
_LEAST_GROUPED = 6
_GROUP_GAP = 0.16
"""Ems between groups of three digits. A comma would read as a gap between a matrix's entries."""

_OVERHANG = 4
"""Pixels at each side, for an italic letter's ink beyond its width."""


class Stroke(NamedTuple):
    """A picture, or with none a filled rectangle. y is measured down from the baseline."""

    x: float
    y: float
    width: float
    height: float
    image: QImage | None = None
    """In pixels of the device."""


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
        self._cases: dict[tuple[Look, float], Case] = {}

    def case(self, look: Look, pixel_ratio: float) -> "Case":
        if (look, pixel_ratio) not in self._cases:
            if len(self._cases) > _MOST_CASES:
                self._cases.clear()
            unbounded = replace(look, width=0), pixel_ratio
            case = self._cases.get(unbounded) or Case(self.engine, *unbounded)
            self._cases[unbounded] = self._cases[look, pixel_ratio] = case
        return self._cases[look, pixel_ratio]


class Case:
    """The atoms of one size and colour scheme, as a printer's case holds one size of type."""

    def __init__(self, engine: Engine, look: Look, ratio: float) -> None:
        self._engine, self._look, self.ratio = engine, look, ratio
        self._atoms: dict[Hashable, Box] = {}
        self._numbers: dict[Hashable, Box] = {}
        self._pieces: dict[Hashable, Box] = {}
        self.em = look.size

    def atom(self, markup: str, reach: float = 0) -> Box:
        """`reach` bounds its height in pixels, for one that is taller than a line."""
        if markup not in self._atoms:
            _keep(self._atoms, markup, self._typeset(markup, round(max(3 * self.em, reach))))
        return self._atoms[markup]

    def digits(self, text: str) -> Box:
        if text not in self._numbers:
            strokes, x = [], 0.0
            whole = len(text.partition(".")[0])
            for place, glyph in enumerate(map(self.atom, text)):
                if whole >= _LEAST_GROUPED and 0 < place < whole and (whole - place) % 3 == 0:
                    x += _GROUP_GAP * self.em
                strokes.append(Stroke(x - _OVERHANG, *glyph.strokes[0][1:]))
                x += glyph.width
            _keep(self._numbers, text, Box(x, 0.68 * self.em, 0, strokes))
        return self._numbers[text]

    def piece(self, key: Hashable, make: Callable[[], Box]) -> Box:
        """Atoms that have been put together. An edit leaves most pieces of a line as they were."""
        box = self._pieces.get(key)
        if box is None:
            _keep(self._pieces, key, box := make(), _MOST_PIECES)
        return box

    def _typeset(self, markup: str, reach: int) -> Box:
        # The strut puts the baseline at a known height, `reach` pixels down.
        page = f"#set page(width: auto, height: {2 * reach}pt, margin: (x: {_OVERHANG}pt, y: 0pt))"
        source = f"{page};#box(height: {reach}pt)$display({markup})$"
        whole = QImage.fromData(self._engine.png(source, self._look, self.ratio))
        whole = whole.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        inked = np.flatnonzero(ndarray_from_qimage(whole).any(axis=(1, 2)))
        top, bottom = (int(inked[0]), int(inked[-1]) + 1) if len(inked) else (0, 1)
        image, ratio = whole.copy(0, top, whole.width(), bottom - top), self.ratio
        up, down = (reach - top / ratio, bottom / ratio - reach) if len(inked) else (0, 0)
        width = whole.width() / ratio
        stroke = Stroke(-_OVERHANG, -up, width, up + down, image)
        return Box(width - 2 * _OVERHANG, up, down, [stroke], markup=markup)


def _keep(boxes: dict[Hashable, Box], key: Hashable, box: Box, most: int = _MOST_KEPT) -> None:
    if len(boxes) > most:
        boxes.clear()
    boxes[key] = box
