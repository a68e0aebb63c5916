"""A problem: its story, its data, and its parts in order."""

from qtpy.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from qtpy.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from qtpy.QtWidgets import QApplication, QScrollArea, QVBoxLayout, QWidget

from hatmatrix.ui.answering.attempt import ProblemAttempt
from hatmatrix.ui.answering.data_blocks import data_blocks, data_caption
from hatmatrix.ui.answering.open_part import OpenPart
from hatmatrix.ui.answering.part_view import PartView
from hatmatrix.ui.answering.typeset_view import TypesetView
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.scroller import scroller_for

_TURNS: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}
_SCROLLS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_LONGEST_STORY = 4000
_NESTED_LAYOUTS = 8
_CLEARANCE = 8
_LEAST_POINTS = 10.5
_HEAD_SHARE = 0.36
_HEAD_SLACK = 0.04


class ProblemView(Pane):
    """The workspace's document as a problem. One part is open, and the others are folded."""

    def __init__(
        self,
        workspace: Workspace,
        attempt: ProblemAttempt,
        name: str,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(workspace, name, parent)
        self.attempt = attempt
        self.parts: dict[str, PartView] = {}
        self._made_for: object = None
        self._takes_cursor = self._shows_part = False
        self._sheet = QWidget(self)
        self._head = QWidget(self._sheet)
        self.story = plain_label(self._head, wrap=True)
        self.data = TypesetView(workspace, self._head, centred=True)
        self.caption = plain_label(self._head, wrap=True)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._parts = QVBoxLayout()
        self._parts.setSpacing(2)
        self._parts.setContentsMargins(4, 0, 0, 8)
        head = QVBoxLayout(self._head)
        head.setContentsMargins(8, 6, 8, 6)
        for widget in (self.story, self.data, self.caption):
            head.addWidget(widget)
        self._sheet_column = sheet = QVBoxLayout(self._sheet)
        sheet.setContentsMargins(0, 0, 0, 0)
        sheet.addWidget(self._head)
        sheet.addLayout(self._parts)
        sheet.addStretch(1)
        self.scroller = self._make_scroller()
        self.column.addWidget(self.scroller, 1)
        self._revealing = QTimer(self)
        self._revealing.setSingleShot(True)
        self._revealing.timeout.connect(self._reveal)
        attempt.changed.connect(self.refresh)
        attempt.moved.connect(self.enter)
        attempt.hinted.connect(self._reveal_hint)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_cursor)

    @property
    def work(self) -> OpenPart | None:
        """That of the open part."""
        view = self.parts.get(self.attempt.current or "")
        return view.work if view else None

    def enter(self) -> None:
        """Put the cursor where there is something to do."""
        self._takes_cursor = True
        self.refresh()

    def redraw(self) -> None:
        workspace, attempt = self.workspace, self.attempt
        parts = attempt.parts(self.result)
        self._size_type()
        self.story.setText(self.statement()[:_LONGEST_STORY])
        self.story.setVisible(bool(self.story.text()))
        self.data.show_blocks(data_blocks(workspace, attempt.tasks) if parts else ())
        self.caption.setText(self.about_data() if parts else attempt.obstacle)
        self.caption.setVisible(bool(self.caption.text()))
        self._place_head()
        had_cursor = self._sheet.isAncestorOf(QApplication.focusWidget() or self)
        outdated = self._make_parts([(part.task.name, part.form) for part in parts])
        for number, part in enumerate(parts, 1):
            self.parts[part.task.name].show_part(number, part)
        self.show_outcome()
        focused, work = QApplication.focusWidget(), self.work
        if work:
            work.onward_button.installEventFilter(self)
        is_stranded = had_cursor and not (work and focused and work.isAncestorOf(focused))
        if self._takes_cursor or is_stranded:
            self._takes_cursor, self._shows_part = False, not outdated or bool(attempt.checked)
            if not (work and work.enter()):
                self.rest_cursor()
            self._revealing.start(0)
        for view in self.parts.values():
            view.put_away()
        for view in outdated:
            view.hide()
            view.deleteLater()

    def statement(self) -> str:
        return self.workspace.document.note

    def about_data(self) -> str:
        return data_caption(self.workspace, self.attempt.tasks)

    def show_outcome(self) -> None:
        """The place in a redraw for whatever a subclass adds."""

    def rest_cursor(self) -> None:
        """No part has any use for it."""
        self.scroller.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        return self._turn(event) if watched is self.scroller else self._read_further(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._turn(event))

    def paintEvent(self, event: QPaintEvent) -> None:
        """A rule marks the edge under which the parts scroll."""
        if self._head.parent() is self:
            edge = QRect(_CLEARANCE, self.scroller.y() - 3, self.width() - 2 * _CLEARANCE, 1)
            with QPainter(self) as painter:
                painter.fillRect(edge, faded(self.workspace.theme.rule, 0.6))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_head()

    def _size_type(self) -> None:
        """A size up, so that the hat on β̂ and a superscript T can be read."""
        font = self.font()
        if font.pointSizeF() > 0:
            font.setPointSizeF(max(font.pointSizeF(), _LEAST_POINTS * self.workspace.theme.zoom))
        for widget in (self._head, self._sheet):
            widget.setFont(font)

    def _place_head(self) -> None:
        """The data stay in view while the parts scroll, if that leaves the parts enough room."""
        needed = max(self._head.heightForWidth(self.width()), self._head.minimumSizeHint().height())
        is_pinned = self._head.parent() is self
        if is_pinned != (needed < self.height() * (_HEAD_SHARE + _HEAD_SLACK * is_pinned)):
            if is_pinned:
                self._sheet_column.insertWidget(0, self._head)
            else:
                self.column.insertWidget(self.column.indexOf(self.scroller), self._head)
            self._head.show()

    def _turn(self, event: QKeyEvent) -> bool:
        if event.key() not in _TURNS or self.attempt.is_read_only:
            return False
        self.attempt.turn(_TURNS[event.key()])
        return True

    def _read_further(self, event: QKeyEvent) -> bool:
        """On a button that leads on, ↑ and ↓ scroll, and Enter first shows any unseen working."""
        bar, view = self.scroller.verticalScrollBar(), self.parts.get(self.attempt.current or "")
        before, room = bar.value(), self.scroller.viewport().height()
        if event.key() in _SCROLLS:
            bar.setValue(before + _SCROLLS[event.key()] * 2 * bar.singleStep())
            return True
        if event.key() in _ENTER and view and view.working.blocks:
            unseen = view.working.mapTo(self._sheet, QPoint()).y() + view.working.height() - room
            if unseen > before:
                bar.setValue(
                    min(view.geometry().bottom() - room + _CLEARANCE, before + room * 3 // 4)
                )
        return bar.value() != before

    def _make_scroller(self) -> QScrollArea:
        scroller = scroller_for(self._sheet, self)
        scroller.setAccessibleName("The problem and your working")
        scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroller.installEventFilter(self)
        return scroller

    def _make_parts(self, forms: list[tuple[str, object]]) -> list[PartView]:
        """Gives the views that are no longer needed. They go once the cursor has left them."""
        if self._made_for == (self.attempt.serial, forms):
            return []
        outdated, self._made_for = list(self.parts.values()), (self.attempt.serial, forms)
        for view in outdated:
            self._parts.removeWidget(view)
        self.parts = {
            name: PartView(self.workspace, self.attempt, name, self._sheet) for name, _ in forms
        }
        for view in self.parts.values():
            view.chosen.connect(self.attempt.open)
            self._parts.addWidget(view)
            view.show()
        self.scroller.verticalScrollBar().setValue(0)
        return outdated

    def _follow_cursor(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused is not None and self._sheet.isAncestorOf(focused):
            self._revealing.start(0)

    def _reveal_hint(self) -> None:
        self._settle_layout()
        if self.work:
            self._bring_into_view(self.work.hints, from_top=False)

    def _reveal(self) -> None:
        """Scroll no further than it takes to see a part that has just opened, and the cursor."""
        self._settle_layout()
        view, focused = self.parts.get(self.attempt.current or ""), QApplication.focusWidget()
        shows_part, self._shows_part = self._shows_part, False
        if view and shows_part:
            self._bring_into_view(view, from_top=True)
        is_being_read = view and view.working.blocks
        if focused is not None and self._sheet.isAncestorOf(focused) and not is_being_read:
            self._bring_into_view(focused, from_top=True)
            middle = focused.mapTo(self._sheet, focused.rect().center())
            self.scroller.ensureVisible(middle.x(), middle.y(), focused.width() // 2, 0)

    def _settle_layout(self) -> None:
        """Each layout tells the one around it of its new size by an event."""
        for _ in range(_NESTED_LAYOUTS):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _bring_into_view(self, widget: QWidget, from_top: bool) -> None:
        """If it is too tall, `from_top` says which end is seen."""
        bar, top = self.scroller.verticalScrollBar(), widget.mapTo(self._sheet, QPoint()).y()
        most = top - _CLEARANCE
        least = top + widget.height() + _CLEARANCE - self.scroller.viewport().height()
        now = bar.value()
        bar.setValue(min(max(now, least), most) if from_top else max(min(now, most), least))
