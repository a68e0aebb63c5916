"""Lays out and paints one picture, with pyqtgraph's view box and axes."""

from dataclasses import replace
from functools import lru_cache

import pyqtgraph as pg
from flint import fmpq
from qtpy.QtCore import QLineF, QPointF, QRect, QRectF, QSizeF, Qt
from qtpy.QtGui import QPainter, QPainterPath, QPaintEvent, QRegion, QResizeEvent
from qtpy.QtWidgets import QGraphicsView, QWidget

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
from hatmatrix.ui.plotting.painting import SMOOTH, paint_marks
from hatmatrix.ui.plotting.rulers import Rulers

_CENTRE = Qt.AlignmentFlag.AlignCenter
_CAPTION_SHARE = 0.4
"""The most that a caption takes of the height."""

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
        self._is_made = False
        self._laid_out_for: object = None
        super().__init__(parent, useOpenGL=False, background=None)
        self._fonts = Fonts(self.font(), self._for_paper)
        # `arrange` knows what has changed, and the scene does not.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._view_box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.addItem(self._view_box)
        self._rulers = Rulers(self.scene())
        self._is_made = True

    def show_picture(self, picture: Picture, theme: Theme) -> None:
        if (picture.x.name, picture.framed) != (self.picture.x.name, self.picture.framed):
            self.forget_layout()
        self.picture = picture
        self.setAccessibleDescription(picture.description)
        if theme is not self.canvas.theme:
            self.canvas = replace(self.canvas, theme=theme)
        self.arrange()

    def forget_layout(self) -> None:
        """Until this is called, a caption keeps the most lines that it has needed."""
        self._lines = [0, 0]

    def arrange(self) -> None:
        """Lay the picture out, and have what has changed painted again."""
        if self.font() != self._fonts.base:
            self._fonts = Fonts(self.font(), self._for_paper)
        picture, before, viewport = self.picture, self.captions, self.viewport()
        self.captions = [self._wrap(0, picture.header), self._wrap(1, picture.footer, picture.hint)]
        axes = (picture.x, picture.y, picture.to_scale) if picture.framed else None
        setting = axes, picture.message, *self._lines, self.size(), self._fonts, self.canvas.theme
        is_moved, self._laid_out_for = setting != self._laid_out_for, setting
        rect = self._room() if is_moved else self.canvas.rect
        x, y = self._filling(rect)
        self.canvas = Canvas(
            rect, (x.low, x.high), (y.low, y.high), self.canvas.theme, self._for_paper
        )
        if is_moved:
            self._footer_lines = self._lines[1]
            self.ticks = self._ticks_in(rect) if picture.framed else ([], [])
        if is_moved and picture.framed:
            titles = picture.x.title, picture.y.title
            self._rulers.lay_out(self.canvas, self.ticks, titles, self._fonts, self.size())
        self.placed_labels = place_labels(picture.labels, picture.marks, self.canvas, self._fonts)
        # At a scale such as 125%, the edge of the marks' rectangle is inside a pixel.
        if is_moved or self.devicePixelRatioF() % 1:
            viewport.update()
            return
        viewport.update(rect.toRect())
        for old, new, band in zip(before, self.captions, self._bands, strict=True):
            if old != new:
                viewport.update(band)

    def aligned_view_box(self) -> pg.ViewBox:
        """Brought in line with the canvas, which only a move of the view needs."""
        box, canvas = self._view_box, self.canvas
        box.setGeometry(canvas.rect)
        if box.viewRange() != [list(canvas.x_range), list(canvas.y_range)]:
            box.setRange(xRange=canvas.x_range, yRange=canvas.y_range, padding=0)
        return box

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._is_made:
            self.forget_layout()
            self.arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            self.paint_picture(painter, event.region())

    def paint_picture(self, painter: QPainter, region: QRegion) -> None:
        """The parts that reach into `region`."""
        picture, canvas = self.picture, self.canvas
        painter.fillRect(self.rect(), canvas.colour(Colour.PAPER))
        painter.setFont(self.font())
        if picture.framed and picture.to_scale:
            (left, right), (bottom, top), at = canvas.x_range, canvas.y_range, canvas.point
            painter.setPen(canvas.pen(Colour.RULE, 1, 0.6))
            painter.drawLines([QLineF(at(x, bottom), at(x, top)) for x, _ in self.ticks[0]])
            painter.drawLines([QLineF(at(left, y), at(right, y)) for y, _ in self.ticks[1]])
        self._paint_marks(painter)
        if picture.framed:
            self._rulers.paint(painter, region)
        painter.setRenderHint(SMOOTH)
        tops = 4, self.height() - 4 - self._footer_lines * self._fonts.plain.height
        for runs, top, band in zip(self.captions, tops, self._bands, strict=True):
            if runs and region.intersects(band):
                paint_runs(painter, canvas, runs, QPointF(8, top), self._fonts.plain)
        if picture.message:
            painter.setFont(self.font())
            painter.setPen(canvas.colour(Colour.MUTED))
            middle = canvas.rect.adjusted(16, 0, -16, 0)
            painter.drawText(middle, _CENTRE | Qt.TextFlag.TextWordWrap, legible(picture.message))
        if self.placed_labels:
            painter.setClipRect(canvas.rect)
            paint_labels(painter, canvas, self.placed_labels, self._fonts)
            painter.setClipping(False)

    @property
    def _bands(self) -> tuple[QRect, QRect]:
        """The strips that hold the header and the footer."""
        line, width, height = self._fonts.plain.height, self.width(), self.height()
        above, below = int(6 + self._lines[0] * line), int(6 + self._footer_lines * line)
        return QRect(0, 0, width, above), QRect(0, height - below, width, below)

    def _room(self) -> QRectF:
        """What the captions and the axes leave for the marks."""
        picture, lettering, (above, below) = self.picture, self._fonts.plain, self._lines
        line = lettering.height
        rect = QRectF(self.rect()).adjusted(4, 6 + above * line, -4, -6 - below * line)
        if picture.framed:
            rect.adjust(
                0, 4, -10, -line - (line + 6 if picture.x.name else 0) - (3 if below else 0)
            )
            numbers = [lettering.width(text) for _, text in self._ticks_in(_roomy(rect))[1]]
            widest = max([2 * round(lettering.width("0")), *numbers])
            rect.setLeft(rect.left() + (line + 12 if picture.y.name else 8) + widest)
        return _roomy(QRectF(rect.toRect()))

    def _paint_marks(self, painter: QPainter) -> None:
        picture, canvas = self.picture, self.canvas
        painter.save()
        painter.setClipRect(canvas.rect)
        paint_marks(painter, canvas, picture.marks)
        painter.restore()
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

    def _ticks_in(self, rect: QRectF) -> tuple[list[Tick], list[Tick]]:
        (x, y), digit = self._filling(rect), round(self._fonts.plain.width("0"))
        if not self.picture.to_scale:
            return _ticks(x, rect.width(), digit, False), _ticks(y, rect.height(), digit, True)
        for digits in (9, 14, 22, 40):
            step: fmpq = tidy_step(digits * digit * x.span / rect.width())
            across = x.ticks_every(step)
            widest = max((len(text) for _, text in across), default=0)
            if (widest + 1.5) * digit * x.span < float(step) * rect.width():
                break
        return across, y.ticks_every(step)


def _roomy(rect: QRectF) -> QRectF:
    return QRectF(rect.topLeft(), rect.size().expandedTo(QSizeF(20, 20)))


def _widened(axis: Axis, span: float) -> Axis:
    middle = (axis.low + axis.high) / 2
    return axis.between(middle - span / 2, middle + span / 2)
