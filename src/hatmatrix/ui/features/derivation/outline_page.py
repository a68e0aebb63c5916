"""The page that a lesson is on: typeset blocks, with buttons among them that scroll along."""

from collections.abc import Hashable, Sequence

from qtpy.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from qtpy.QtGui import QFocusEvent, QFont, QKeyEvent, QPainter, QPaintEvent, QPolygonF
from qtpy.QtWidgets import QAbstractButton, QWidget

from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.page import Block, Page
from hatmatrix.ui.widgets.buttons import FlatButton

_EDGE = 4


class SectionButton(QAbstractButton):
    """A section's heading, which folds and unfolds it. It is checked while the section is open."""

    moved = Signal(int)
    """The reader wants the heading above (−1) or below (1)."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._note = ""
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def describe(self, heading: str, note: str, is_open: bool) -> None:
        """`note` stands at the right, such as "4 steps"."""
        self.setChecked(is_open)
        if (heading, note) != (self.text(), self._note):
            self._note = note
            self.setText(heading)
            self.setAccessibleName(f"{heading}, {note}")
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 7)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.moved.emit(1 if key == Qt.Key.Key_Down else -1)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            if self.isChecked() == (key == Qt.Key.Key_Left):
                self.click()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, em = self._workspace.theme, self.fontMetrics().height()
        box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        fill = theme.panel if self.underMouse() and self.isEnabled() else theme.paper
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(faded(theme.ink if self.hasFocus() else fill))
            painter.setBrush(faded(fill))
            painter.drawRoundedRect(box, 4, 4)
            self._draw_arrow(painter, QPointF(0.55 * em, box.center().y()), 0.24 * em)
            room = box.adjusted(1.1 * em, 0, -0.3 * em, 0)
            painter.setPen(faded(theme.muted))
            painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, self._note)
            width = room.width() - self.fontMetrics().horizontalAdvance(self._note) - em / 2
            bold = QFont(self.font())
            bold.setBold(True)
            painter.setFont(bold)
            painter.setPen(faded(theme.ink))
            elide = painter.fontMetrics().elidedText
            painter.drawText(
                room, middle, elide(self.text(), Qt.TextElideMode.ElideRight, int(width))
            )

    def _draw_arrow(self, painter: QPainter, centre: QPointF, size: float) -> None:
        """It points along the heading while the section is folded, and down when it is open."""
        corners = [(-0.6, -1), (-0.6, 1), (1, 0)]
        points = [QPointF(y, x) if self.isChecked() else QPointF(x, y) for x, y in corners]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(self._workspace.theme.muted))
        painter.drawPolygon(QPolygonF([centre + point * size for point in points]))


class OutlinePage(Page):
    """A page on which a block may be the room for a button."""

    folded = Signal(int, bool)
    """A section's place in the lesson, and whether the reader wants it open."""

    stepped = Signal(int)
    """The reader wants the step before (−1) or the next (1)."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        self._buttons: dict[Hashable, QAbstractButton] = {}
        self._labels: dict[QAbstractButton, object] = {}
        self._rooms: dict[QAbstractButton, Block] = {}
        """Both as they were last set. An edit seldom changes a button."""
        self._placed_for: object = None
        super().__init__(workspace, parent)
        self.headings: list[SectionButton] = []
        self.example_button = FlatButton(workspace, "", self.viewport())
        self.next_lesson_button = FlatButton(workspace, "", self.viewport())
        self._adopt("example", self.example_button)
        self._adopt("next lesson", self.next_lesson_button)
        self.laid_out.connect(self._place_buttons)

    def heading_block(self, place: int, text: str, note: str, is_open: bool, fixed: bool) -> Block:
        """Sets up a section's heading, and gives the room for it. A `fixed` one cannot fold."""
        if place == len(self.headings):
            button = SectionButton(self._workspace, self.viewport())
            button.clicked.connect(lambda: self.folded.emit(place, button.isChecked()))
            button.moved.connect(lambda way: self._focus_heading(place, way))
            self.headings.append(button)
            self._adopt(("heading", place), button)
        button = self.headings[place]
        if self._labels.get(button) != (text, note, is_open, fixed):
            self._labels[button] = text, note, is_open, fixed
            button.describe(text, note, is_open)
            if fixed and button.hasFocus():
                self.setFocus()
            button.setEnabled(not fixed)
            room = button.sizeHint().height() + 6
            self._rooms[button] = Block(("heading", place), heading=text, blank=room)
        return self._rooms[button]

    def button_block(self, button: QAbstractButton, text: str) -> Block:
        """Labels one of the page's buttons, and gives the room for it."""
        if self._labels.get(button) != text:
            self._labels[button] = text
            button.setText(text)
            key = next(key for key, own in self._buttons.items() if own is button)
            self._rooms[button] = Block(key, heading=text, blank=button.sizeHint().height() + 8)
        return self._rooms[button]

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        keys = {block.key for block in blocks if block.blank}
        if keys != {block.key for block in self.blocks if block.blank}:
            for key, button in self._buttons.items():
                if key not in keys and button.hasFocus():
                    self.setFocus()
                button.setVisible(key in keys)
        super().show_blocks(blocks)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._labels.clear()
            self._placed_for = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Right, Qt.Key.Key_Space, Qt.Key.Key_PageDown):
            self.stepped.emit(1)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Backspace, Qt.Key.Key_PageUp):
            self.stepped.emit(-1)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._focus_heading(-1, 1)
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.gotFocus():
            for key, button in self._buttons.items():
                if button is watched and event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
                    self.scroll_to(key)
        return bool(super().eventFilter(watched, event))  # type: ignore[arg-type]

    def _adopt(self, key: Hashable, button: QAbstractButton) -> None:
        self._buttons[key] = button
        button.installEventFilter(self)
        button.hide()

    def _focus_heading(self, place: int, way: int) -> None:
        stops = [*self.headings, self.example_button, self.next_lesson_button]
        ahead = stops[place + 1 :] if way > 0 else reversed(stops[:place])
        usable = (button for button in ahead if button.isVisible() and button.isEnabled())
        if button := next(usable, None):
            button.setFocus(Qt.FocusReason.TabFocusReason)

    def _place_buttons(self) -> None:
        """Those out of view stay shown, beyond the edge, so that Tab still reaches them."""
        full = self.viewport().width() - 2 * _EDGE
        rooms = [(b.key, b.heading, round(top) + b.blank) for b, top in self.tops() if b.blank]
        if self._placed_for == (rooms, full):
            return
        self._placed_for = rooms, full
        for key, _, bottom in rooms:
            button = self._buttons[key]
            size = button.sizeHint()
            width = full if isinstance(button, SectionButton) else min(size.width(), full)
            button.setGeometry(_EDGE + full - width, bottom - size.height(), width, size.height())
