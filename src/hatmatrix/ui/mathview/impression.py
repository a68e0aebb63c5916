"""A block as it stands in a page's view. Two of them tell which pixels an edit has changed."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from qtpy.QtCore import QRect, QRectF
from qtpy.QtGui import QColor, QPainter, QRegion

from hatmatrix.typeset import Spot
from hatmatrix.ui.core.atoms import OVERHANG, Box
from hatmatrix.ui.core.theme import Theme, faded
from hatmatrix.ui.mathview.pictures import Compiled, Composed, Stamp

_FAR = 100_000
_SOFT_EDGE = 3
"""Pixels above and below a box that its ink may tint."""


class Impression(NamedTuple):
    """A picture, the place of its corner in the view, and the tints behind it."""

    picture: Compiled | Composed
    left: int
    top: int
    tints: Sequence[tuple[QRectF, QColor]] = ()

    @property
    def area(self) -> QRect:
        return _around([*map(self._area_of, self.picture.stamps), self._tinted])

    def changes_since(self, before: "Impression") -> QRect:
        """A rectangle around all that is different."""
        if (self.left, self.top) != (before.left, before.top):
            return self.area | before.area
        changed = [] if self.tints == before.tints else [self._tinted, before._tinted]
        if self.picture is not before.picture:
            changed += map(self._area_of, {*self.picture.stamps} ^ {*before.picture.stamps})
        return _around(changed)

    def paint(self, painter: QPainter, region: QRegion, ink: QColor) -> None:
        """The parts that reach into `region`."""
        for place, colour in self.tints:
            painter.fillRect(place, colour)
        ratio = self.picture.ratio
        if not region.intersects(
            QRect(0, self.top - _SOFT_EDGE, _FAR, self.picture.height + 2 * _SOFT_EDGE)
        ):
            return
        left, top = round(self.left * ratio), round(self.top * ratio)
        painter.save()
        painter.scale(1 / ratio, 1 / ratio)
        for stamp in self.picture.stamps:
            if region.intersects(self._area_of(stamp)):
                box, x, y = stamp
                _draw(painter, box, left + x, top + y, ratio, ink)
        painter.restore()

    @property
    def _tinted(self) -> QRect:
        return reduce(QRectF.united, [place for place, _ in self.tints], QRectF()).toAlignedRect()

    def _area_of(self, stamp: Stamp) -> QRect:
        (box, x, y), ratio = stamp, self.picture.ratio
        return QRect(
            self.left + int(x / ratio) - OVERHANG - 1,
            self.top + int(y / ratio - box.up) - _SOFT_EDGE + 1,
            math.ceil(box.width) + 2 * OVERHANG + 3,
            math.ceil(box.up + box.down) + 2 * _SOFT_EDGE - 1,
        )


def marked_spots(
    spots: Sequence[Spot],
    theme: Theme,
    selected: int | None,
    lit: Callable[[Spot], bool] | None,
    diagonal: bool,
) -> list[tuple[int, QColor]]:
    """Tints for the selected observation, for what the mouse points out, and for a diagonal."""
    marks, numbered = [], list(enumerate(spots))
    if selected is not None:
        marks += [(k, faded(theme.selection)) for k, s in numbered if s.observation == selected]
    if lit:
        marks += [(k, faded(theme.X, 0.28)) for k, s in numbered if lit(s)]
    if diagonal:
        marks += [(k, faded(theme.ink, 0.13)) for k, s in numbered if s.row == s.column]
    return marks


def padded(place: QRectF, left: float, top: float) -> QRectF:
    """A number's place in a picture whose corner is there, with a little room around it."""
    return place.adjusted(left - 3, top - 3, left + 3, top + 3)


def _around(areas: Iterable[QRect]) -> QRect:
    return reduce(QRect.united, areas, QRect())


def _draw(painter: QPainter, box: Box, x: int, y: int, ratio: float, ink: QColor) -> None:
    """At a pixel of the device. Whole pixels keep a bracket's strokes equally thick."""
    for left, top, width, height in box.rules:
        x0, y0 = x + round(left * ratio), y + round(top * ratio)
        painter.fillRect(x0, y0, round(width * ratio), round(height * ratio), ink)
    for across, down, child in box.children:
        _draw(painter, child, x + round(across * ratio), y + round(down * ratio), ratio, ink)
    for image, across, down, advance in box.sorts:
        painter.drawImage(x + across, y + down, image)
        x += advance
