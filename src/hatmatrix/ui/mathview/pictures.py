"""A block's picture, with where its numbers and symbols are."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from qtpy.QtCore import QRectF, Qt
from qtpy.QtGui import QColor, QImage, QPainter

from hatmatrix.typeset import Dialect, Engine, Look
from hatmatrix.typeset.parts import Part
from hatmatrix.typeset.printer import Sides
from hatmatrix.ui.core.atoms import Atoms, Box
from hatmatrix.ui.mathview.glossary import Glossed
from hatmatrix.ui.mathview.setter import Setter, row

_SMALLEST = 0.3


class Compiled:
    """A picture that Typst has typeset whole."""

    def __init__(self, engine: Engine, markup: str, look: Look, ratio: float) -> None:
        self._engine, self.markup, self._look = engine, markup, look
        self.image = QImage.fromData(engine.png(markup, look, ratio))
        self.image = self.image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        self.image.setDevicePixelRatio(ratio)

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
        self, atoms: Atoms, lines: Sequence[Sides], look: Look, ratio: float, abreast: bool = False
    ) -> None:
        self._atoms, self._look, self._ratio = atoms, look, ratio
        self._setter = Setter(atoms.case(look, ratio))
        self._spots: dict[int, tuple[Box, float, float]] = {}
        self._named: list[tuple[Box, float, float]] = []
        """The atoms, and where each was drawn."""

        broken = [list(self._broken(sides)) for sides in lines]
        rows = self._abreast(broken) if abreast else [box for line in broken for box in line]
        leading = 0.55 * look.size
        height = sum(box.up + box.down + leading for box in rows) - leading + look.size / 2
        width = max(box.width for box in rows) + 8
        size = (math.ceil(length * ratio) for length in (width, height))
        self.image = QImage(next(size), next(size), QImage.Format.Format_ARGB32_Premultiplied)
        self.image.fill(Qt.GlobalColor.transparent)
        self._ink, y = QColor(look.ink), look.size / 4
        with QPainter(self.image) as painter:
            for box in rows:
                self._draw(painter, box, round(ratio), round((y + box.up) * ratio))
                y += box.up + box.down + leading
        self.image.setDevicePixelRatio(ratio)

    def place(self, spot: int) -> QRectF | None:
        return _bounds(*self._spots[spot]) if spot in self._spots else None

    def symbols(
        self, write: Callable[[Dialect], str], glossed: Glossed
    ) -> list[tuple[str, QRectF]]:
        """An atom such as β̂₀ is explained by the first symbol in it."""
        write(glossed)
        found = []
        atoms = [(atom.markup, _bounds(atom, x, y)) for atom, x, y in self._named]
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

    def _abreast(self, lines: list[list[Box]]) -> list[Box]:
        """An unbroken line joins the one before, if it fits and is not lost beside a matrix."""
        gap = Box(1.8 * self._look.size, 0, 0)
        rows: list[Box] = []
        is_open = False
        for first, *rest in lines:
            both = row([rows[-1], gap, first]) if is_open and not rest else None
            if both and both.width <= self._look.width and both.up <= 2.5 * first.up:
                rows[-1] = both
            else:
                rows += [first, *rest]
            is_open = not rest
        return rows

    def _broken(self, sides: Sides) -> Iterator[Box]:
        width, indent = self._look.width, Box(1.2 * self._look.size, 0, 0)
        current: list[Box] = []
        for k, side in enumerate(sides):
            pieces = [
                self._fitted(piece, j + k == 0, width - indent.width)
                for j, piece in enumerate(side)
            ]
            whole = row(pieces)
            # A side stays whole if it can, unless that would strand a lone symbol above it.
            stranded = 0 < sum(part.width for part in current) < width / 5
            for box in [whole] if whole.width + indent.width <= width and not stranded else pieces:
                if current and sum(part.width for part in current) + box.width > width:
                    yield row(current)
                    current = [indent]
                current.append(box)
        yield row(current)

    def _fitted(self, piece: Part, opens: bool, room: float) -> Box:
        box, look = self._setter.piece(piece, opens), self._look
        while box.width > room and look.size > _SMALLEST * self._look.size:
            look = replace(look, size=max(1, math.floor(look.size * room / box.width)))
            box = Setter(self._atoms.case(look, self._ratio)).piece(piece, opens)
        return box

    def _draw(self, painter: QPainter, box: Box, x: int, y: int) -> None:
        """At a pixel of the device. Whole pixels keep a bracket's strokes equally thick."""
        ratio = self._ratio
        _, _, _, strokes, children, spot, markup = box
        if spot is not None:
            self._spots[spot] = box, x / ratio, y / ratio
        if markup:
            self._named.append((box, x / ratio, y / ratio))
        for left, top, width, height, image in strokes:
            x0, y0 = x + round(left * ratio), y + round(top * ratio)
            if image is None:
                painter.fillRect(x0, y0, round(width * ratio), round(height * ratio), self._ink)
            else:
                painter.drawImage(x0, y0, image)
        for across, down, child in children:
            if child.strokes or child.children:
                self._draw(painter, child, x + round(across * ratio), y + round(down * ratio))


def _bounds(box: Box, x: float, y: float) -> QRectF:
    return QRectF(x, y - box.up, box.width, box.up + box.down)
