"""One titled place in the window, which shows one of its panes at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from qtpy.QtCore import QRectF, Qt, QTimer, Signal
from qtpy.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from qtpy.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from hatmatrix.ui.core.commands import Command, Entry, text_of
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Place
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.buttons import ButtonLook, FillButton, FlatButton

VEIL_DELAY = 150
"""Milliseconds for which a pane may be behind before it says so."""


class Card(QWidget):
    """A rounded sheet with a title, which is also the way to the other panes that it offers."""

    fill_switched = Signal()

    def __init__(
        self, workspace: Workspace, choose: Callable[[Place[Any]], object], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._workspace, self._choose = workspace, choose
        self.place: Place[Any] | None = None
        self._offered: Sequence[Place[Any]] = ()
        self._strips: Sequence[Place[Any]] = ()
        self._titled: tuple[Pane, str] | None = None
        self.title = FlatButton(workspace, "", self, ButtonLook.TITLE)
        self.fill_button = FillButton(workspace, self)
        self.fill_button.setToolTip("Fill the window with this pane, or go back (F4)")
        self.fill_button.clicked.connect(self.fill_switched)
        self.veil = _Veil(workspace, self)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(4, 3, 4, 4)
        self._column.setSpacing(0)
        self.setMinimumSize(220, 110)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def pane(self) -> Pane | None:
        return self.place.pane if self.place else None

    def hold(
        self, place: Place[Any] | None, offered: Sequence[Place[Any]], strips: Sequence[Place[Any]]
    ) -> None:
        """Show `place` with the strips under it, and list `offered` under the title."""
        self._offered = offered
        if place is not self.place:
            self._let_go()
            self.place = place
            if place:
                self._take(place.pane)
        for strip in self._strips:
            if strip not in strips:
                self._column.removeWidget(strip.pane)
                strip.pane.hide()
        for strip in strips:
            if strip not in self._strips:
                self._column.addWidget(strip.pane)
                strip.pane.show()
        self._strips = strips
        self._follow_pane()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._workspace.theme
        with QPainter(self) as painter:
            if self.rect().adjusted(4, 4, -4, -4).contains(event.rect()):
                painter.fillRect(event.rect(), faded(theme.paper))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(faded(theme.rule))
            painter.setBrush(faded(theme.paper))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.veil.cover()

    def _let_go(self) -> None:
        if pane := self.pane:
            pane.refreshed.disconnect(self._follow_pane)
            pane.header.removeWidget(self.title)
            pane.header.takeAt(0)
            pane.header.removeWidget(self.fill_button)
            for button in (self.title, self.fill_button):
                button.setParent(self)
            self._column.removeWidget(pane)
            pane.hide()

    def _take(self, pane: Pane) -> None:
        self._column.insertWidget(0, pane, 1)
        pane.header.setContentsMargins(2, 2, 0, 3)
        pane.header.insertStretch(0)
        pane.header.insertWidget(0, self.title)
        pane.header.addWidget(self.fill_button)
        pane.refreshed.connect(self._follow_pane)
        for widget in (self.title, self.fill_button, pane):
            widget.show()

    def _follow_pane(self) -> None:
        if self.place is None:
            return
        pane: Pane = self.place.pane
        title = pane.heading() or text_of(self.place.title)
        if self._titled != (pane, title):
            self._titled = pane, title
            self.title.setText(title)
            self.fill_button.setAccessibleName(f"Fill the window with {title}")
            for widget in (self, pane):
                widget.setAccessibleName(title)
        has_choices = len(self._offered) > 1 or any(True for _ in pane.alternatives())
        self.title.offer(self._entries if has_choices else None)
        self.veil.follow(pane)

    def _entries(self) -> Iterator[Entry]:
        for place in self._offered:
            own = list(place.pane.alternatives()) if place is self.place else []
            if own:
                yield from (None, *own, None)
            else:
                chosen = partial(bool, place is self.place)
                yield Command(text_of(place.title), partial(self._choose, place), checked=chosen)


class _Veil(QWidget):
    """Fades a pane whose content is old, and keeps the mouse from acting on that content."""

    def __init__(self, workspace: Workspace, card: Card) -> None:
        super().__init__(card)
        self._workspace, self._card = workspace, card
        self._is_due = False
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._appear)
        self.hide()

    @property
    def text(self) -> str:
        return "Updating…" if self._workspace.jobs.running else "Out of date. Click to update."

    def follow(self, pane: Pane) -> None:
        was_due, self._is_due = self._is_due, pane.is_behind and pane.isVisible()
        if not self._is_due:
            if was_due:
                self._timer.stop()
                self.hide()
        elif self.isVisible():
            self.update()
        elif not self._timer.isActive():
            self._timer.start(VEIL_DELAY)

    def cover(self) -> None:
        self.setGeometry(self._card.rect().adjusted(2, self._card.title.height() + 8, -2, -2))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._workspace.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), faded(theme.paper, 0.7))
            label = painter.boundingRect(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text)
            painter.setPen(faded(theme.rule))
            painter.setBrush(faded(theme.panel))
            painter.drawRoundedRect(label.adjusted(-10, -5, 10, 5), 5, 5)
            painter.setPen(faded(theme.ink))
            painter.drawText(label, Qt.AlignmentFlag.AlignCenter, self.text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if pane := self._card.pane:
            pane.refresh()

    def _appear(self) -> None:
        self.setAccessibleName(self.text)
        self.cover()
        self.show()
        self.raise_()
