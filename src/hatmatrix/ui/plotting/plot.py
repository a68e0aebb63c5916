"""A picture that can be zoomed and panned, and that reports the mouse and the keys."""

from dataclasses import replace

from qtpy.QtCore import QPoint, QPointF, Qt, Signal
from qtpy.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QRegion,
    QWheelEvent,
)
from qtpy.QtWidgets import QToolButton, QWidget

from hatmatrix.plotdata.framing import Framing
from hatmatrix.plotdata.marks import Colour, Place
from hatmatrix.plotdata.picture import Picture
from hatmatrix.ui.core.theme import Theme
from hatmatrix.ui.plotting.view import PictureView

ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}

_ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
_BY_KEYS = Qt.WidgetAttribute.WA_KeyboardFocusChange
_DRAG_PIXELS = 4
_ZOOM = 1.25
"""For one notch of the wheel, or one key."""

_COMMAND = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class Drag:
    """What the mouse does between a press and its release."""

    holds_axes = True

    def move(self, pixel: QPointF) -> None:
        """The mouse has gone far enough for this to be no click."""

    def finish(self) -> None:
        """Also after a click that did not move."""

    def cancel(self) -> None:
        """Esc was pressed."""


class Plot(PictureView):
    """A picture under the mouse. `canvas` turns its signals' pixels into the plot's coordinates."""

    pressed = Signal(QPointF)
    """A listener may answer with `begin`. If none does, a drag pans."""

    clicked = Signal(QPointF)
    """A press that nobody took up has been released where it began."""

    hovered = Signal(QPointF)
    double_clicked = Signal(QPointF)
    """If the view has been moved, it is reset afterwards."""

    key_pressed = Signal(object)
    reframed = Signal()
    """Other axes are in force, so the picture may need making again."""

    was_reset = Signal()
    menu_wanted = Signal(QPoint)

    def __init__(self, parent: QWidget | None = None) -> None:
        self.framing = Framing()
        self.drag: Drag | None = None
        self.dragging = False
        self.modifiers = Qt.KeyboardModifier.NoModifier
        """As they were at the last event of the mouse."""
        self.is_turned = False
        """Whether the user has changed the viewpoint, which a reset also undoes."""
        self._press: QPointF | None = None
        self._given: tuple[object, ...] = ()
        super().__init__(parent)
        self.reset_button = QToolButton(self)
        self.reset_button.setText("Reset view")
        self.reset_button.setToolTip("Show the whole picture again (Home, or a double-click)")
        self.reset_button.setCursor(Qt.CursorShape.ArrowCursor)
        self.reset_button.hide()
        self.reset_button.clicked.connect(self.reset)

    @property
    def is_moved(self) -> bool:
        return self.framing.is_chosen or self.is_turned

    @property
    def is_shifted(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)

    def show_picture(self, picture: Picture, theme: Theme) -> None:
        """One that was made for `framing.axes` keeps them, and any other is given them."""
        axes = picture.x, picture.y
        if picture.message and not picture.framed:
            if not self.dragging:
                self.framing.reset()
        elif axes != self.framing.shown:
            axes = self.framing.axes(*axes)
        given = picture, axes, theme, self.font(), self.is_moved, self.keeps_layout
        if given != self._given:
            self._given = given
            if axes[0] is not picture.x or axes[1] is not picture.y:
                picture = replace(picture, x=axes[0], y=axes[1])
            super().show_picture(picture, theme)

    def begin(self, drag: Drag) -> None:
        self.drag, self.framing.is_held = drag, drag.holds_axes

    def abandon(self) -> None:
        """End any drag, without its finishing."""
        self.drag, self._press, self.dragging = None, None, False
        self.framing.is_held = self.keeps_layout = False

    def start_afresh(self) -> None:
        self.abandon()
        self.framing.reset()
        self.forget_layout()
        self.is_turned = False

    def reset(self) -> None:
        if self.reset_button.hasFocus():
            self.setFocus()
        self.start_afresh()
        self.was_reset.emit()
        self.reframed.emit()

    def zoom(self, notches: float, centre: Place | None = None) -> None:
        self.aligned_view_box().scaleBy([_ZOOM**-notches] * 2, centre and QPointF(*centre))
        self._follow_view_box()

    def pan(self, pixels: QPointF) -> None:
        """Move the picture by so much."""
        (x0, x1), (y0, y1), rect = self.canvas.x_range, self.canvas.y_range, self.canvas.rect
        across, up = pixels.x() / rect.width(), pixels.y() / rect.height()
        self.aligned_view_box().translateBy(x=across * (x0 - x1), y=up * (y1 - y0))
        self._follow_view_box()

    def bring_into_view(self, x: float, y: float) -> None:
        if self.framing.is_chosen and not self.canvas.holds(x, y):
            (x0, x1), (y0, y1) = self.canvas.x_range, self.canvas.y_range
            self.aligned_view_box().translateBy(x=x - (x0 + x1) / 2, y=y - (y0 + y1) / 2)
            self._follow_view_box()

    def arrange(self) -> None:
        super().arrange()
        button, is_wanted = self.reset_button, self.is_moved and bool(self.picture.marks)
        button.setVisible(is_wanted)
        if is_wanted:
            button.adjustSize()
            corner = self.canvas.rect.topRight().toPoint() - QPoint(button.width(), 0)
            # Beside the header it covers no data.
            if all(run.right + 12 < corner.x() for run in self.captions[0]):
                corner.setY(1)
            button.move(corner)

    def paint_picture(self, painter: QPainter, region: QRegion) -> None:
        super().paint_picture(painter, region)
        if self.hasFocus() and self.window().testAttribute(_BY_KEYS):
            painter.setPen(self.canvas.pen(Colour.X, 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self.rect().adjusted(1, 1, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        buttons = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton
        if event.button() in buttons and not self.dragging:
            self.abandon()
            self._press, self.modifiers = QPointF(event.position()), event.modifiers()
            # Selecting a point may lengthen a caption, which must not move the point.
            self.keeps_layout = True
            if event.button() == Qt.MouseButton.LeftButton:
                self.pressed.emit(self._press)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel, self.modifiers = QPointF(event.position()), event.modifiers()
        if self._press is None:
            self.hovered.emit(pixel)
        elif self.dragging or (pixel - self._press).manhattanLength() > _DRAG_PIXELS:
            self.dragging, moved, self._press = True, pixel - self._press, pixel
            if self.drag:
                self.drag.move(pixel)
            else:
                self.pan(moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is None or event.button() == Qt.MouseButton.RightButton:
            return
        drag, is_click = self.drag, not self.dragging
        self.abandon()
        if drag:
            drag.finish()
        elif is_click and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(QPointF(event.position()))
        self.reframed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.modifiers = event.modifiers()
            self.double_clicked.emit(QPointF(event.position()))
            if self.is_moved and not self.modifiers & _COMMAND:
                self.reset()

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = event.angleDelta().y() / 120
        event.setAccepted(bool(notches and self.picture.marks) and not event.modifiers() & _COMMAND)
        if event.isAccepted() and not self.drag:
            self.zoom(notches, self.canvas.place(QPointF(event.position())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, drag = Qt.Key(event.key()), self.drag
        is_panning = key in ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        event.ignore()
        if self._press is not None:
            event.accept()
            if key == Qt.Key.Key_Escape and drag:
                self.abandon()
                drag.cancel()
                self.reframed.emit()
        elif not event.modifiers() & _COMMAND:
            if not is_panning:
                self.key_pressed.emit(event)
            if not event.isAccepted() and self.picture.marks:
                event.setAccepted(self._navigate(key))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.dragging:
            self.menu_wanted.emit(event.globalPos())

    def _navigate(self, key: Qt.Key) -> bool:
        if key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key])
        elif key in ARROWS:
            (across, up), rect = ARROWS[key], self.canvas.rect
            self.pan(QPointF(-across * rect.width(), up * rect.height()) / 10)
        elif key == Qt.Key.Key_Home:
            self.reset()
        else:
            return False
        return True

    def _follow_view_box(self) -> None:
        """The picture that is there moves at once, and its owner then makes a better one."""
        if self.picture.marks:
            across, up = self._view_box.viewRange()
            self.framing.choose(across, up)
        if self.framing.shown:
            self.picture = replace(self.picture, x=self.framing.shown[0], y=self.framing.shown[1])
        self.arrange()
        self.reframed.emit()
