"""A block's picture, with where its numbers and symbols are."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from qtpy.QtCore import QRectF
from qtpy.QtGui import QImage

from hatmatrix.typeset import Dialect, Engine, Look
from hatmatrix.typeset.parts import Part
from hatmatrix.typeset.printer import Sides
from hatmatrix.ui.core.atoms import Atoms, Box, Sort
from hatmatrix.ui.mathview.glossary import Glossed
from hatmatrix.ui.mathview.setter import Setter

_SMALLEST = 0.3

Stamp = tuple[Box, int, int]
"""A box, and the pixel of the device at which its baseline starts."""

_Row = list[Box]


class _SetLine(NamedTuple):
    """A line's parts, a box for each of them, and those boxes broken into rows."""

    sides: Sides
    boxes: list[list[Box]]
    rows: list[_Row]


class Compiled:
    """A picture that Typst has typeset whole."""

    def __init__(self, engine: Engine, markup: str, look: Look, ratio: float) -> None:
        self._engine, self.markup, self._look, self.ratio = engine, markup, look, ratio
        image = QImage.fromData(engine.png(markup, look, ratio))
        image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        self.height = round(image.height() / ratio)
        whole = Box(image.width() / ratio, 0, self.height, [Sort(image, 0, 0, 0)])
        self.stamps: list[Stamp] = [(whole, 0, 0)]

    def place(self, spot: int) -> QRectF | None:
        return self._spots.get(spot)

    @cached_property
    def _spots(self) -> dict[int, QRectF]:
        return self._find(self.markup) if "spot(" in self.markup else {}

    def symbols(
        self, write: Callable[[Dialect], str], glossed: Glossed
    ) -> list[tuple[str, QRectF]]:
        return [(glossed.meanings[k][1], box) for k, box in self._find(write(glossed)).items()]

    def _find(self, markup: str) -> dict[int, QRectF]:
        return {k: QRectF(*box) for k, box in self._engine.spots(markup, self._look).items()}


class Composed:
    """A picture put together from kept atoms. It breaks and shrinks as mathematics.typ does."""

    def __init__(
        self,
        atoms: Atoms,
        lines: Sequence[Sides],
        look: Look,
        ratio: float,
        abreast: bool = False,
        previous: "Composed | None" = None,
    ) -> None:
        """The pieces that `previous` has in the same places keep their very boxes."""
        self._atoms, self._look, self.ratio = atoms, look, ratio
        self._setter = Setter(atoms.case(look, ratio))
        is_alike = previous and (previous._look, previous.ratio) == (look, ratio)
        before = dict(enumerate(previous._lines)) if previous and is_alike else {}
        self._lines: list[_SetLine] = [self._set(s, before.get(k)) for k, s in enumerate(lines)]
        broken = [line.rows for line in self._lines]
        rows = self._abreast(broken) if abreast else [row for line in broken for row in line]
        self.stamps: list[Stamp] = []
        leading, y = 0.55 * look.size, look.size / 4
        for row in rows:
            x, y = 1.0, y + _up(row)
            for box in row:
                if box.up or box.down:
                    self.stamps.append((box, round(x * ratio), round(y * ratio)))
                x += box.width
            y += max([box.down for box in row]) + leading
        self.height = round(math.ceil((y - leading + look.size / 4) * ratio) / ratio)

    def place(self, spot: int) -> QRectF | None:
        return _bounds(*self._spots[spot]) if spot in self._spots else None

    def symbols(
        self, write: Callable[[Dialect], str], glossed: Glossed
    ) -> list[tuple[str, QRectF]]:
        """An atom such as β̂₀ is explained by the first symbol in it."""
        write(glossed)
        found = []
        atoms = [(atom.markup, _bounds(atom, x, y)) for atom, x, y in self._leaves if atom.markup]
        for markup, box in atoms:
            starts = (
                (re.search(rf"(?<![^\W\d]){re.escape(own)}(?![^\W\d])", markup), own, text)
                for own, text in glossed.meanings
            )
            within = [(match.start(), -len(own), text) for match, own, text in starts if match]
            found += (
                [(min(within)[2], box)]
                if within and not markup.startswith(("name(", "script("))
                else []
            )
        return found

    @cached_property
    def _leaves(self) -> list[tuple[Box, float, float]]:
        """The numbers and the atoms, and where each is drawn."""
        leaves, pending, ratio = [], self.stamps[::-1], self.ratio
        while pending:
            box, x, y = pending.pop()
            if box.markup or box.spot is not None:
                leaves.append((box, x / ratio, y / ratio))
            else:
                for across, down, child in reversed(box.children):
                    pending.append((child, x + round(across * ratio), y + round(down * ratio)))
        return leaves

    @cached_property
    def _spots(self) -> dict[int | None, tuple[Box, float, float]]:
        return {leaf[0].spot: leaf for leaf in self._leaves}

    def _set(self, sides: Sides, before: _SetLine | None) -> _SetLine:
        if before and list(map(len, before.sides)) != list(map(len, sides)):
            before = None
        boxes = [
            [
                before.boxes[k][j]
                if before and before.sides[k][j] == piece
                else self._fitted(piece, j + k == 0, self._look.width - self._indent)
                for j, piece in enumerate(side)
            ]
            for k, side in enumerate(sides)
        ]
        if before and before.boxes == boxes:
            return before
        return _SetLine(sides, boxes, list(self._broken(boxes)))

    @property
    def _indent(self) -> float:
        return 1.2 * self._look.size

    def _abreast(self, lines: list[list[_Row]]) -> list[_Row]:
        """An unbroken line joins the one before, if it fits and is not lost beside a matrix."""
        gap = Box(1.8 * self._look.size, 0, 0)
        rows: list[_Row] = []
        is_open = False
        for first, *rest in lines:
            both = [*rows[-1], gap, *first] if is_open and not rest else None
            if both and _width(both) <= self._look.width and _up(both) <= 2.5 * _up(first):
                rows[-1] = both
            else:
                rows += [first, *rest]
            is_open = not rest
        return rows

    def _broken(self, sides: list[list[Box]]) -> Iterator[_Row]:
        width, indent = self._look.width, self._indent
        current: _Row = []
        used = 0.0
        for pieces in sides:
            # A side stays whole if it can, unless that would strand a lone symbol above it.
            stays_whole = _width(pieces) + indent <= width and not 0 < used < width / 5
            for run in [pieces] if stays_whole else [[piece] for piece in pieces]:
                length = _width(run)
                if current and used + length > width:
                    yield current
                    current, used = [Box(indent, 0, 0)], indent
                current += run
                used += length
        yield current

    def _fitted(self, piece: Part, opens: bool, room: float) -> Box:
        box, look = self._setter.piece(piece, opens), self._look
        while box.width > room and look.size > _SMALLEST * self._look.size:
            look = replace(look, size=max(1, math.floor(look.size * room / box.width)))
            box = Setter(self._atoms.case(look, self.ratio)).piece(piece, opens)
        return box


def _width(row: _Row) -> float:
    return sum([box.width for box in row])


def _up(row: _Row) -> float:
    return max([box.up for box in row])


def _bounds(box: Box, x: float, y: float) -> QRectF:
    return QRectF(x, y - box.up, box.width, box.up + box.down)
