"""Lays out and paints one picture, with pyqtgraph's view box and axes."""

import sys
from dataclasses import replace
from functools import lru_cache

import pyqtgraph as pg
from flint import fmpq
from qtpy.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from qtpy.QtGui import QPainter, QPainterPath, QResizeEvent
from qtpy.QtWidgets import QGraphicsItem, QGraphicsView, QWidget

from hatmatrix.plotdata.axis import Axes, Axis, Tick
from hatmatrix.plotdata.marks import Caption, Colour, Phrase
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.rounding import tidy_step
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.core.theme import Theme
from hatmatrix.ui.plotting.canvas import Canvas
from hatmatrix.ui.plotting.captions import Run, paint_runs, wrapped
from hatmatrix.ui.plotting.labels import PlacedLabel, paint_labels, place_labels
from hatmatrix.ui.plotting.lettering import Fonts
from hatmatrix.ui.plotting.painting import paint_mark

_CENTRE = Qt.AlignmentFlag.AlignCenter
_CAPTION_SHARE = 0.4
"""The most that a caption takes of the height."""

_OVERHANG = 50
"""Pixels by which a tick's text may run past the end of its axis."""

_ticks = lru_cache(maxsize=32)(Axis.ticks)


class PictureView(pg.GraphicsView):
    """Shows a picture, and takes no notice of the mouse."""

    def __init__(self, parent: QWidget | None = None, for_paper: bool = False) -> None:
        self._for_paper = for_paper
        self.picture = Picture.saying("")
        self.canvas = Canvas(QRectF(0, 0, 1, 1), (0, 1), (0, 1), Theme(), for_paper)
        self.placed_labels: list[PlacedLabel] = []
        self.ticks: tuple[list[Tick], list[Tick]] = [], []
        """Across, and up."""
        self.captions: list[list[Run]] = [[], []]
        self.keeps_layout = False
        """Whether the captions must make do with the room that they have."""
        self._lines = [0, 0]
        self._footer_lines = 0
        self._axes: dict[str, pg.AxisItem] = {}
        self._styled: dict[str, object] = {}
        super().__init__(parent, useOpenGL=False, background=None)
        self._fonts = Fonts(self.font(), self._for_paper)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._view_box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.addItem(self._view_box)
        for side in ("bottom", "left"):
            axis = self._axes[side] = pg.AxisItem(side, linkView=self._view_box, maxTickLength=4)
            axis.setStyle(
                autoExpandTextSpace=False,
                tickTextOffset=3,
                textFillLimits=[(0, 2)],
                hideOverlappingLabels=_OVERHANG,
            )
            self.addItem(axis)

    def show_picture(self, picture: Picture, theme: Theme) -> None:
        if (picture.x.name, picture.framed) != (self.picture.x.name, self.picture.framed):
            self.forget_layout()
        self.picture = picture
        self.setAccessibleDescription(picture.description)
        self.canvas = replace(self.canvas, theme=theme)
        self.arrange()

    def forget_layout(self) -> None:
        """Until this is called, a caption keeps the most lines that it has needed."""
        self._lines = [0, 0]

    def arrange(self) -> None:
        if self.font() != self._fonts.base:
            self._fonts = Fonts(self.font(), self._for_paper)
        picture, lettering = self.picture, self._fonts.plain
        line, digit = lettering.height, round(lettering.width("0"))
        self.captions = [self._wrap(0, picture.header), self._wrap(1, picture.footer, picture.hint)]
        above, below = self._lines
        self._footer_lines = below
        rect = QRectF(self.rect()).adjusted(4, 6 + above * line, -4, -6 - below * line)
        if picture.framed:
            rect.adjust(
                0, 4, -10, -line - (line + 6 if picture.x.name else 0) - (3 if below else 0)
            )
            up = self._ticks_in(_roomy(rect), digit)[1]
            widest = max((lettering.width(text) for _, text in up), default=0)
            rect.setLeft(
                rect.left() + (line + 12 if picture.y.name else 8) + max(widest, 2 * digit)
            )
        rect = _roomy(QRectF(rect.toRect()))
        x, y = self._filling(rect)
        self.canvas = replace(
            self.canvas, rect=rect, x_range=(x.low, x.high), y_range=(y.low, y.high)
        )
        for axis in self._axes.values():
            axis.setVisible(picture.framed)
        self.ticks = self._ticks_in(rect, digit) if picture.framed else ([], [])
        if picture.framed:
            self._place_axes(rect)
        else:
            self._styled.clear()
        self.placed_labels = place_labels(picture.labels, picture.marks, self.canvas, self._fonts)
        self.viewport().update()

    def aligned_view_box(self) -> pg.ViewBox:
        """Brought in line with the canvas, which only drawn axes and a move of the view need."""
        box, canvas = self._view_box, self.canvas
        box.setGeometry(canvas.rect)
        if box.viewRange() != [list(canvas.x_range), list(canvas.y_range)]:
            box.setRange(xRange=canvas.x_range, yRange=canvas.y_range, padding=0)
        return box

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._axes:
            self.forget_layout()
            self.arrange()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        canvas = self.canvas
        painter.fillRect(rect, canvas.colour(Colour.PAPER))
        if self.picture.framed and self.picture.to_scale:
            (left, right), (bottom, top), at = canvas.x_range, canvas.y_range, canvas.point
            painter.setPen(canvas.pen(Colour.RULE, 1, 0.6))
            painter.drawLines([QLineF(at(x, bottom), at(x, top)) for x, _ in self.ticks[0]])
            painter.drawLines([QLineF(at(left, y), at(right, y)) for y, _ in self.ticks[1]])
        self._paint_marks(painter)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        picture, canvas, line = self.picture, self.canvas, self._fonts.plain.height
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.font())
        for runs, top in zip(
            self.captions, (4, self.height() - 4 - self._footer_lines * line), strict=True
        ):
            paint_runs(painter, canvas, runs, QPointF(8, top), self._fonts.plain)
        if picture.message:
            painter.setPen(canvas.colour(Colour.MUTED))
            middle = canvas.rect.adjusted(16, 0, -16, 0)
            painter.drawText(middle, _CENTRE | Qt.TextFlag.TextWordWrap, legible(picture.message))
        if picture.framed:
            self._paint_titles(painter)
        paint_labels(painter, canvas, self.placed_labels, self._fonts)

    def _paint_marks(self, painter: QPainter) -> None:
        picture, canvas = self.picture, self.canvas
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.save()
        painter.setClipRect(canvas.rect)
        try:
            for mark in picture.marks:
                paint_mark(painter, canvas, mark)
        except Exception:
            # Left to pass through the graphics view, it would crash the process under PySide.
            sys.excepthook(*sys.exc_info())
        painter.restore()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if self._for_paper:
            # Qt's SVG has no clipping, so whatever strays outside is covered up.
            margins = QPainterPath()
            for edge in (QRectF(self.rect()).adjusted(-2, -2, 2, 2), canvas.rect):
                margins.addRect(edge)
            painter.fillPath(margins, canvas.colour(Colour.PAPER))

    def _wrap(self, k: int, caption: Caption, hint: str = "") -> list[Run]:
        lettering, width = self._fonts.plain, self.width() - 14
        most = max(caption.lines, int(_CAPTION_SHARE * self.height() / lettering.height))
        if self.keeps_layout and self._lines[k]:
            most = self._lines[k]
        runs = wrapped(caption.phrases, lettering, width, most)
        lines = max(self._lines[k], caption.lines, runs[-1].line + 1 if runs else 0)
        # A hint earns a line of its own only where there is height to spare.
        room = most if self.keeps_layout else max(lines, most // 2)
        if hint:
            hinted = wrapped([*caption.phrases, Phrase(hint)], lettering, width, room)
            if hinted and hinted[-1].phrase.text == legible(hint):
                runs, lines = hinted, max(lines, hinted[-1].line + 1)
        self._lines[k] = lines
        return runs

    def _filling(self, rect: QRectF) -> Axes:
        x, y = self.picture.x, self.picture.y
        if not self.picture.to_scale:
            return x, y
        unit = max(x.span / rect.width(), y.span / rect.height())
        return _widened(x, unit * rect.width()), _widened(y, unit * rect.height())

    def _ticks_in(self, rect: QRectF, digit: int) -> tuple[list[Tick], list[Tick]]:
        x, y = self._filling(rect)
        if not self.picture.to_scale:
            return _ticks(x, rect.width(), digit, False), _ticks(y, rect.height(), digit, True)
        for digits in (9, 14, 22, 40):
            step: fmpq = tidy_step(digits * digit * x.span / rect.width())
            across = x.ticks_every(step)
            widest = max((len(text) for _, text in across), default=0)
            if (widest + 1.5) * digit * x.span < float(step) * rect.width():
                break
        return across, y.ticks_every(step)

    def _place_axes(self, rect: QRectF) -> None:
        theme = self.canvas.theme
        self.aligned_view_box()
        areas = (
            QRectF(rect.left(), rect.bottom(), rect.width(), self.height() - rect.bottom()),
            QRectF(0, rect.top(), rect.left(), rect.height()),
        )
        for (side, axis), area, ticks in zip(self._axes.items(), areas, self.ticks, strict=True):
            # Each of these makes pyqtgraph lay the axis out again, so they wait for a change.
            if self._styled.get(side) != (area, ticks, theme, self.font()):
                self._styled[side] = area, ticks, theme, self.font()
                axis.setPen(theme.muted)
                axis.setTextPen(theme.muted)
                axis.setTickFont(self.font())
                axis.setTicks([ticks if side == "left" else self._unclipped(ticks)])
                if side == "left":
                    axis.setWidth(area.width())
                else:
                    axis.setHeight(area.height())
                axis.setGeometry(area)
                # Qt may stretch an item's cached picture when it grows, and so keep old numbers.
                mode = axis.cacheMode()
                axis.setCacheMode(QGraphicsItem.CacheMode.NoCache)
                axis.setCacheMode(mode)

    def _unclipped(self, ticks: list[Tick]) -> list[Tick]:
        """Without any text that would run past the right edge."""
        measure, at = self._fonts.plain.width, self.canvas.point
        return [
            (x, text if at(x, 0).x() + measure(text) / 2 <= self.width() else "")
            for x, text in ticks
        ]

    def _paint_titles(self, painter: QPainter) -> None:
        rect, lettering = self.canvas.rect, self._fonts.plain

        def write(title: str, middle: float, top: float, room: float) -> None:
            text = lettering.fitted(title, room)
            lettering.write(painter, middle - lettering.width(text) / 2, top, text)

        line = lettering.height
        painter.setPen(self.canvas.colour(Colour.INK))
        write(self.picture.x.title, rect.center().x(), rect.bottom() + line + 7, rect.width())
        painter.save()
        painter.rotate(-90)
        write(self.picture.y.title, -rect.center().y() - line / 2, 4, rect.height() + line)
        painter.restore()


def _roomy(rect: QRectF) -> QRectF:
    return QRectF(rect.topLeft(), rect.size().expandedTo(QSizeF(20, 20)))


def _widened(axis: Axis, span: float) -> Axis:
    middle = (axis.low + axis.high) / 2
    return axis.between(middle - span / 2, middle + span / 2)
