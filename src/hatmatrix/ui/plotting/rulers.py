"""The two axes along a plot's edges, which pyqtgraph draws, and their titles."""

import math

import pyqtgraph as pg
from qtpy.QtCore import QRect, QRectF, QSize
from qtpy.QtGui import QPainter, QRegion
from qtpy.QtWidgets import QGraphicsScene

from hatmatrix.plotdata.axis import Tick
from hatmatrix.plotdata.marks import Colour
from hatmatrix.ui.plotting.canvas import Canvas
from hatmatrix.ui.plotting.lettering import Fonts

_OVERHANG = 50
"""Pixels by which a tick's text may run past the end of its axis."""


class Rulers:
    """A plot's axes. Most edits leave them as they were, and then they are not painted."""

    def __init__(self, scene: QGraphicsScene) -> None:
        self._axes = [pg.AxisItem(side, maxTickLength=4) for side in ("bottom", "left")]
        self._styled: dict[pg.AxisItem, object] = {}
        self._area = self._outside = QRegion()
        for axis in self._axes:
            axis.setStyle(
                autoExpandTextSpace=False,
                tickTextOffset=3,
                textFillLimits=[(0, 2)],
                hideOverlappingLabels=_OVERHANG,
            )
            scene.addItem(axis)

    def lay_out(
        self,
        canvas: Canvas,
        ticks: tuple[list[Tick], list[Tick]],
        titles: tuple[str, str],
        fonts: Fonts,
        size: QSize,
    ) -> None:
        """Each pair is across, and then up. `size` is the whole plot's."""
        self._canvas, self._titles, self._lettering = canvas, titles, fonts.plain
        rect, line, measure = canvas.rect, fonts.plain.height, fonts.plain.width
        across = [
            (x, text if canvas.point(x, 0).x() + measure(text) / 2 <= size.width() else "")
            for x, text in ticks[0]
        ]
        areas = (
            QRectF(rect.left(), rect.bottom(), rect.width(), size.height() - rect.bottom()),
            QRectF(0, rect.top(), rect.left(), rect.height()),
        )
        for axis, area, marked, ends in zip(
            self._axes, areas, (across, ticks[1]), (canvas.x_range, canvas.y_range), strict=True
        ):
            if self._styled.get(axis) != (area, marked, ends, canvas.theme, fonts):
                self._styled[axis] = area, marked, ends, canvas.theme, fonts
                self._style(axis, fonts, area, marked, ends)
        self._outside = QRegion(0, 0, size.width(), size.height()) - QRegion(rect.toRect())
        top = min([rect.top() - 2, *(canvas.point(0, y).y() - line / 2 for y, _ in ticks[1])])
        depth = math.ceil(7 + line + (line if titles[0] else 0))
        self._area = QRegion(QRect(0, int(rect.bottom()), size.width(), depth))
        self._area += QRect(0, int(top), int(rect.left()), int(rect.bottom() - top) + 1)

    def paint(self, painter: QPainter, region: QRegion) -> None:
        """If they reach into `region`."""
        if not region.intersects(self._area):
            return
        for axis in self._axes:
            painter.save()
            painter.setClipRegion(self._outside)
            painter.translate(axis.pos())
            axis.paint(painter, None, None)
            painter.restore()
        rect, lettering = self._canvas.rect, self._lettering

        def write(title: str, middle: float, top: float, room: float) -> None:
            text = lettering.fitted(title, room)
            lettering.write(painter, middle - lettering.width(text) / 2, top, text)

        line = lettering.height
        painter.setPen(self._canvas.colour(Colour.INK))
        write(self._titles[0], rect.center().x(), rect.bottom() + line + 7, rect.width())
        painter.save()
        painter.rotate(-90)
        write(self._titles[1], -rect.center().y() - line / 2, 4, rect.height() + line)
        painter.restore()

    def _style(
        self,
        axis: pg.AxisItem,
        fonts: Fonts,
        area: QRectF,
        ticks: list[Tick],
        ends: tuple[float, float],
    ) -> None:
        """Each of these calls makes pyqtgraph lay the axis out again."""
        muted = self._canvas.colour(Colour.MUTED)
        if (axis.textPen().color(), axis.style["tickFont"]) != (muted, fonts.base):
            axis.setPen(muted)
            axis.setTextPen(muted)
            axis.setTickFont(fonts.base)
        if axis.geometry() != area:
            if axis.orientation == "left":
                axis.setWidth(area.width())
            else:
                axis.setHeight(area.height())
            axis.setGeometry(area)
        axis.setRange(*ends)
        axis.setTicks([ticks])
