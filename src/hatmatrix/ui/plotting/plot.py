"""Draws a picture with pyqtgraph's view box and axes, and reports the mouse."""

from functools import lru_cache

import pyqtgraph as pg
from qtpy.QtCore import QPointF, QRectF, Qt, Signal
from qtpy.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)
from qtpy.QtWidgets import QGraphicsView, QWidget

from hatmatrix.ui.core.pane import legible
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.plotting.canvas import Canvas
from hatmatrix.ui.plotting.lettering import Label, label_font, leader_line, place_labels
from hatmatrix.ui.plotting.picture import Axis, Picture

_DRAG_PIXELS = 4
_CENTRE = Qt.AlignmentFlag.AlignCenter
_ticks = lru_cache(maxsize=32)(Axis.ticks)


class Plot(pg.GraphicsView):
    """Its signals carry a place in pixels, which `canvas` turns into the plot's coordinates."""

    pressed = Signal(QPointF)
    dragged = Signal(QPointF)
    released = Signal()
    hovered = Signal(QPointF)
    double_clicked = Signal(QPointF)
    key_pressed = Signal(object)

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        self.picture = Picture.saying("")
        self._workspace = workspace
        self._axes: dict[str, pg.AxisItem] = {}
        self._styled: dict[str, object] = {}
        self._press: QPointF | None = None
        self.dragging = False
        self.canvas = Canvas(QRectF(0, 0, 1, 1), (0, 1), (0, 1), workspace.theme)
        self.placed_labels: list[tuple[Label, str, QRectF]] = []
        super().__init__(parent, useOpenGL=False, background=None)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.view_box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.addItem(self.view_box)
        for side in ("left", "bottom"):
            axis = self._axes[side] = pg.AxisItem(side, linkView=self.view_box, maxTickLength=4)
            axis.setStyle(
                autoExpandTextSpace=False,
                tickTextOffset=3,
                textFillLimits=[(0, 2)],
                hideOverlappingLabels=False,
            )
            self.addItem(axis)

    def show_picture(self, picture: Picture) -> None:
        self.picture = picture
        self.setAccessibleDescription(picture.description)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._axes:
            self._arrange()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, QColor(self.canvas.theme.paper))

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        picture, canvas, line = self.picture, self.canvas, self.fontMetrics().height()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.font())
        inside = QRectF(8, 4, self.width() - 14, self.height() - 8)
        picture.header.paint(painter, canvas, inside)
        picture.footer.paint(
            painter, canvas, inside.adjusted(0, inside.height() - picture.footer.lines * line, 0, 0)
        )
        painter.setPen(canvas.colour("muted"))
        painter.drawText(
            canvas.rect.adjusted(16, 0, -16, 0), _CENTRE | Qt.TextFlag.TextWordWrap, picture.message
        )
        if not picture.to_scale:
            self._paint_titles(painter)
        painter.save()
        painter.setClipRect(canvas.rect)
        for mark in picture.marks:
            mark.paint(painter, canvas)
        painter.restore()
        for label, text, place in self.placed_labels:
            if leader := leader_line(label, place, canvas):
                painter.setPen(canvas.pen(label.colour, 1, 0.5))
                painter.drawLine(leader)
            if label.backed:
                painter.fillRect(place, canvas.colour("paper", 0.85))
            painter.setFont(label_font(self.font(), label))
            painter.setPen(canvas.colour(label.colour))
            painter.drawText(place, _CENTRE | Qt.TextFlag.TextDontClip, text)
        if self.hasFocus() and self.window().testAttribute(
            Qt.WidgetAttribute.WA_KeyboardFocusChange
        ):
            painter.setPen(canvas.pen("X", 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self.rect().adjusted(1, 1, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press = QPointF(event.position())
            self.pressed.emit(self._press)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = QPointF(event.position())
        if self._press is None:
            self.hovered.emit(place)
        elif self.dragging or (place - self._press).manhattanLength() > _DRAG_PIXELS:
            self.dragging = True
            self.dragged.emit(place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press, self.dragging = None, False
            self.released.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.double_clicked.emit(QPointF(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
        self.key_pressed.emit(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._workspace.context_menu_wanted.emit(self, event.globalPos())

    def _arrange(self) -> None:
        picture, theme, metrics = self.picture, self._workspace.theme, self.fontMetrics()
        line, digit = metrics.height(), metrics.horizontalAdvance("0")
        rect = QRectF(self.rect()).adjusted(
            4, 6 + picture.header.lines * line, -4, -6 - picture.footer.lines * line
        )
        x_range, y_range = (picture.x.low, picture.x.high), (picture.y.low, picture.y.high)
        if not picture.to_scale:
            rect.adjust(0, 4, -10, -2 * line - 6 - 3 * bool(picture.footer.lines))
            ticks = _ticks(picture.y, rect.height(), digit, upright=True)
            widest = max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
            rect.setLeft(rect.left() + line + 12 + max(widest, 2 * digit))
        rect.setSize(rect.size().expandedTo(QRectF(0, 0, 20, 20).size()))
        for axis in self._axes.values():
            axis.setVisible(not picture.to_scale)
        if picture.to_scale:
            self._styled.clear()
            unit = max(picture.x.span / rect.width(), picture.y.span / rect.height())
            x_range, y_range = (
                _widened(picture.x, unit * rect.width()),
                _widened(picture.y, unit * rect.height()),
            )
        else:
            self._place_axes(rect, ticks, _ticks(picture.x, rect.width(), digit, upright=False))
        self.canvas = Canvas(rect, x_range, y_range, theme)
        self.placed_labels = place_labels(picture.labels, picture.marks, self.canvas, self.font())
        self.viewport().update()

    def _place_axes(self, rect: QRectF, *ticks: list[tuple[float, str]]) -> None:
        x, y, theme = self.picture.x, self.picture.y, self._workspace.theme
        areas = (
            QRectF(0, rect.top(), rect.left(), rect.height()),
            QRectF(rect.left(), rect.bottom(), rect.width(), self.height() - rect.bottom()),
        )
        self.view_box.setGeometry(rect)
        if self.view_box.viewRange() != [[x.low, x.high], [y.low, y.high]]:
            self.view_box.setRange(xRange=(x.low, x.high), yRange=(y.low, y.high), padding=0)
        for (side, axis), area, marks in zip(self._axes.items(), areas, ticks, strict=True):
            # Each of these makes pyqtgraph lay the axis out again, so they wait for a change.
            if self._styled.get(side) != (area, marks, theme, self.font()):
                self._styled[side] = area, marks, theme, self.font()
                axis.setPen(theme.muted)
                axis.setTextPen(theme.muted)
                axis.setTickFont(self.font())
                axis.setTicks([marks])
                axis.setWidth(area.width()) if side == "left" else axis.setHeight(area.height())
                axis.setGeometry(area)

    def _paint_titles(self, painter: QPainter) -> None:
        rect, metrics = self.canvas.rect, self.fontMetrics()
        line, elide = metrics.height(), Qt.TextElideMode.ElideRight
        painter.setPen(self.canvas.colour("ink"))
        below = QRectF(rect.left(), rect.bottom() + line + 7, rect.width(), line)
        painter.drawText(
            below,
            _CENTRE,
            metrics.elidedText(legible(self.picture.x.title), elide, int(rect.width())),
        )
        painter.save()
        painter.translate(4, rect.bottom() + line)
        painter.rotate(-90)
        length = int(rect.height() + 2 * line)
        painter.drawText(
            QRectF(0, 0, length, line),
            _CENTRE,
            metrics.elidedText(legible(self.picture.y.title), elide, length),
        )
        painter.restore()


def _widened(axis: Axis, span: float) -> tuple[float, float]:
    middle = (axis.low + axis.high) / 2
    return middle - span / 2, middle + span / 2
