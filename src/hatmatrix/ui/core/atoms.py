"""Digits, letters and signs, each typeset once by Typst and then kept."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from pyqtgraph.functions import ndarray_from_qimage
from qtpy.QtGui import QImage

from hatmatrix.typeset import Engine, Look

_MOST_KEPT = 2000
_MOST_CASES = 200
_ADVANCE = attrgetter("advance")
_LEAST_GROUPED = 6
_GROUP_GAP = 0.16
"""Ems between groups of three digits. A comma would read as a gap between a matrix's entries."""

OVERHANG = 4
"""Pixels at each side, for an italic letter's ink beyond its width."""


class Sort(NamedTuple):
    """A piece of type: its picture, where that stands, and its width, in pixels of the device."""

    image: QImage
    left: int
    top: int
    advance: int


class FilledBar(NamedTuple):
    """A filled rectangle. y is measured down from the baseline."""

    x: float
    y: float
    width: float
    height: float


@dataclass(slots=True, eq=False)
class Box:
    """Set mathematics: sorts one after another, rules, and boxes inside. It is never changed."""

    width: float
    up: float
    down: float
    sorts: Sequence[Sort] = ()
    children: Sequence[tuple[float, float, "Box"]] = ()
    rules: Sequence[FilledBar] = ()
    spot: int | None = None
    markup: str = ""
    """Of an atom, for explaining it."""


class Atoms:
    """A `Case` for each size and colour scheme that is in use."""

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
        self._atoms: dict[str, Box] = {}
        self._figures: dict[str, Sort] = {}
        self.em = look.size

    def atom(self, markup: str, reach: float = 0) -> Box:
        """`reach` bounds its height in pixels, for one that is taller than a line."""
        if markup not in self._atoms:
            if len(self._atoms) > _MOST_KEPT:
                self._atoms.clear()
            self._atoms[markup] = self._typeset(markup, round(max(3 * self.em, reach)))
        return self._atoms[markup]

    def digits(self, text: str, negative: bool = False, spot: int | None = None) -> Box:
        """A whole number or a decimal."""
        if not self._figures:
            self._figures = {figure: self.atom(figure).sorts[0] for figure in "0123456789.−"}
        sorts = list(map(self._figures.__getitem__, text))
        if (whole := len(text.partition(".")[0])) >= _LEAST_GROUPED:
            gap = round(_GROUP_GAP * self.em * self.ratio)
            for place in range(whole - 4, -1, -3):
                image, left, top, advance = sorts[place]
                sorts[place] = Sort(image, left, top, advance + gap)
        if negative:
            sorts.insert(0, self._figures["−"])
        width = sum(map(_ADVANCE, sorts)) / self.ratio
        return Box(width, 0.68 * self.em, 0, sorts, (), (), spot)

    def _typeset(self, markup: str, reach: int) -> Box:
        # The strut puts the baseline at a known height, `reach` pixels down.
        page = f"#set page(width: auto, height: {2 * reach}pt, margin: (x: {OVERHANG}pt, y: 0pt))"
        source = f"{page};#box(height: {reach}pt)$display({markup})$"
        whole = QImage.fromData(self._engine.png(source, self._look, self.ratio))
        whole = whole.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        inked = np.flatnonzero(ndarray_from_qimage(whole).any(axis=(1, 2)))
        top, bottom = (int(inked[0]), int(inked[-1]) + 1) if len(inked) else (0, 1)
        image, ratio = whole.copy(0, top, whole.width(), bottom - top), self.ratio
        up, down = (reach - top / ratio, bottom / ratio - reach) if len(inked) else (0, 0)
        width = whole.width() / ratio - 2 * OVERHANG
        sort = Sort(image, round(-OVERHANG * ratio), round(-up * ratio), round(width * ratio))
        return Box(width, up, down, [sort], markup=markup)
