"""Flat buttons in the theme's colours, which look the same under any host's style."""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from qtpy.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt
from qtpy.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen, QPolygonF
from qtpy.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from hatmatrix.ui.core.commands import Entry, pop_up
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace


class ButtonLook(Enum):
    """How much a button stands out."""

    OUTLINED = auto()
    SEGMENT = auto()
    """One of a row of alternatives, of which the chosen one is filled."""

    TITLE = auto()
    """Bold text with no frame."""


class FlatButton(QAbstractButton):
    """A button of text. With `entries`, it opens a menu of them."""

    def __init__(
        self,
        workspace: Workspace,
        text: str,
        parent: QWidget,
        look: ButtonLook = ButtonLook.OUTLINED,
    ) -> None:
        super().__init__(parent)
        self._workspace, self._look = workspace, look
        self._entries: Callable[[], Iterable[Entry]] | None = None
        self._is_leading = False
        self.setText(text)
        self._set_focus_policy()
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        shrinks = look is ButtonLook.TITLE
        across = QSizePolicy.Policy.Maximum if shrinks else QSizePolicy.Policy.Fixed
        self.setSizePolicy(across, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._open_menu)

    def offer(self, entries: Callable[[], Iterable[Entry]] | None) -> None:
        if entries != self._entries:
            self._entries = entries
            self._set_focus_policy()
            self.updateGeometry()
            self.update()

    def set_leading(self, leading: bool) -> None:
        """Fill it, as the one thing to do next."""
        self._is_leading = leading
        self.update()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(
            self._bold_font() if self._look is not ButtonLook.OUTLINED else self.font()
        )
        width = metrics.horizontalAdvance(legible(self.text())) + 2 * self._padding + self._arrow
        return QSize(width + 2, metrics.height() + (12 if self._look is ButtonLook.SEGMENT else 8))

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        return hint.boundedTo(QSize(4 * hint.height() - 20, hint.height()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = self._workspace.theme, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        lit = self.isEnabled() and not self._is_inert and (self.underMouse() or self.isDown())
        is_filled = self.isChecked() or self._is_leading
        fill = theme.X if is_filled else theme.panel if lit else theme.paper
        ink = theme.paper if is_filled else theme.ink
        outline = theme.rule if self._look is ButtonLook.OUTLINED else fill
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(faded(theme.ink if self.hasFocus() else outline))
            painter.setBrush(faded(fill))
            painter.drawRoundedRect(box, 5, 5)
            painter.setPen(faded(ink, 1 if self.isEnabled() else 0.4))
            self.paint_label(painter, box)

    def paint_label(self, painter: QPainter, box: QRectF) -> None:
        if self.isChecked() or self._look is ButtonLook.TITLE:
            painter.setFont(self._bold_font())
        room = box.adjusted(self._padding, 0, -self._padding - self._arrow, 0)
        text = painter.fontMetrics().elidedText(
            legible(self.text()), Qt.TextElideMode.ElideRight, round(room.width()) + 1
        )
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
        if self._entries:
            size, x, y = self._arrow / 4, room.right() + self._arrow * 0.65, box.center().y()
            corners = (x - size, y - size / 2), (x + size, y - size / 2), (x, y + size * 0.8)
            painter.setBrush(painter.pen().color())
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))

    @property
    def _padding(self) -> int:
        ems = {ButtonLook.OUTLINED: 0.55, ButtonLook.SEGMENT: 0.6, ButtonLook.TITLE: 0.25}
        return round(self.fontMetrics().height() * ems[self._look])

    @property
    def _arrow(self) -> int:
        return round(0.85 * self.fontMetrics().height()) if self._entries else 0

    @property
    def _is_inert(self) -> bool:
        return self._look is ButtonLook.TITLE and not self._entries

    def _set_focus_policy(self) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if self._is_inert else Qt.FocusPolicy.TabFocus)

    def _bold_font(self) -> QFont:
        font = QFont(self.font())
        font.setBold(True)
        return font

    def _open_menu(self) -> None:
        if self._entries:
            pop_up(self, self.mapToGlobal(self.rect().bottomLeft()), self._entries())


class FillButton(FlatButton):
    """A diagonal arrow, which points outwards until its pane fills the window."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, "", parent, ButtonLook.SEGMENT)
        self.setCheckable(True)

    def sizeHint(self) -> QSize:
        side = self.fontMetrics().height() + 6
        return QSize(side, side)

    def paint_label(self, painter: QPainter, box: QRectF) -> None:
        colour = painter.pen().color() if self.isChecked() else faded(self._workspace.theme.muted)
        painter.setPen(QPen(colour, 1.1))
        painter.translate(box.center())
        reach = box.width() / 4.6
        for way in (reach, -reach):
            tip, barb = (way / 4, way * 0.7) if self.isChecked() else (way, -way * 0.7)
            painter.drawLine(QLineF(way / 4, -way / 4, way, -way))
            painter.drawLine(QLineF(tip, -tip, tip + barb, -tip))
            painter.drawLine(QLineF(tip, -tip, tip, -tip - barb))
