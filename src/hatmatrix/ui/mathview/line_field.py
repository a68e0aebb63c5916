"""A field for a line of the language, which completes words and points at a fault."""

from qtpy.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from qtpy.QtGui import (
    QFont,
    QFontDatabase,
    QKeyEvent,
    QKeySequence,
    QMoveEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
)
from qtpy.QtWidgets import QListWidget, QWidget

from hatmatrix import limits
from hatmatrix.calculator.drafts import glimpse, is_unfinished
from hatmatrix.calculator.words import Suggestion, completions, word_before
from hatmatrix.language import Scope, Statement
from hatmatrix.language.tree import TextRange
from hatmatrix.ui.core.commands import Draft
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.core.theme import Theme, faded

PAUSE = 600
"""Milliseconds without a key, after which a verdict or a complaint no longer interrupts."""

_LONGEST_MEANING = 60
_MOST_IN_VIEW = 7


def typing_font(like: QFont) -> QFont:
    """A fixed-width font of the same size, in which ' and ; are easy to see."""
    font = QFont(like)
    font.setFamily(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family())
    font.setStyleHint(QFont.StyleHint.Monospace)
    return font


def draw_wave(painter: QPainter, left: float, right: float, y: float, colour: str) -> None:
    """The line under a fault."""
    count = max(4, min(round((right - left) / 2), 2000))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(faded(colour), 1.3))
    painter.drawPolyline(
        QPolygonF([QPointF(left + 2 * k, y + k % 2 * 2) for k in range(count + 1)])
    )
    painter.restore()


class LineField(Draft):
    """A one-line editor. Its owner sets `scope`, and shows `preview()` on a page."""

    submitted = Signal(str)
    paused = Signal()
    """Typing has rested."""

    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setFont(typing_font(self.font()))
        # One more than the limit, so that a line which is too long is refused and not cut short.
        self.setMaxLength(limits.LINE_CHARACTERS + 1)
        self.scope = Scope.free()
        self._span: TextRange | None = None
        self._colour = Theme().error
        self._last: Statement | None = None
        self._offers: list[Suggestion] = []
        self.offers = QListWidget(self)
        """The completions. As a tooltip's window, it leaves the keyboard and the mouse alone."""

        self.offers.setWindowFlags(Qt.WindowType.ToolTip)
        self.offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.offers.setAccessibleName("Completions. Tab takes the first")
        self.offers.itemClicked.connect(self._complete)
        self._resting = QTimer(self)
        self._resting.setSingleShot(True)
        self._resting.timeout.connect(self.paused)
        self.textEdited.connect(self._edited)

    @property
    def is_resting(self) -> bool:
        """Whether typing has paused, at a place where the line could be whole."""
        return not self._resting.isActive() and not is_unfinished(
            self.text(), self.cursorPosition(), self.scope
        )

    def preview(self) -> Statement | None:
        """While the line cannot be read, this stays at the last that could be."""
        text = self.text()
        self._last = (self._glimpse(text) or self._last) if text.strip() else None
        return self._last

    def load(self, text: str) -> None:
        """Start on another line."""
        self._resting.stop()
        self._last = self._span = None
        self._offer([])
        self.setText(text)

    def point_at(self, span: TextRange | None, colour: str = "") -> None:
        self._span, self._colour = span, colour or self._colour
        self.update()

    def call(self, function: str) -> None:
        """Type a function around the selection, or with the cursor between its brackets."""
        inside = self.selectedText()
        self.insert(f"{function}({inside})")
        self.cursorBackward(False, 0 if inside else 1)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._offer([])
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.KeyPress and self._is_for_offers(event):
                return True
            is_override = event.type() == QEvent.Type.ShortcutOverride
            if is_override and self._offers and event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
            # With nothing typed to take back, these keys belong to the document.
            is_idle = (
                event.matches(QKeySequence.StandardKey.Undo) and not self.isUndoAvailable()
            ) or (event.matches(QKeySequence.StandardKey.Redo) and not self.isRedoAvailable())
            if is_override and is_idle:
                event.ignore()
                return False
        return bool(super().event(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._resting.stop()
            self.submitted.emit(self.text())
            return
        if event.text() == ")" and self._has_spare_bracket():
            self.cursorForward(False)
            return
        super().keyPressEvent(event)
        if event.text().isalnum() or (self._offers and event.key() == Qt.Key.Key_Backspace):
            self._offer(completions(word_before(self.text(), self.cursorPosition()), self.scope))
        elif event.key() != Qt.Key.Key_Shift:
            self._offer([])

    def moveEvent(self, event: QMoveEvent) -> None:
        super().moveEvent(event)
        if self._offers:
            self._place_offers()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._span and self._span.end:
            text, metrics, cursor = self.text(), self.fontMetrics(), self.cursorRect()
            zero = (
                cursor.center().x() + 1 - metrics.horizontalAdvance(text[: self.cursorPosition()])
            )
            left, right = (zero + metrics.horizontalAdvance(text[:k]) for k in self._span)
            with QPainter(self) as painter:
                draw_wave(painter, max(0, left), right, cursor.bottom() - 1, self._colour)

    def _glimpse(self, text: str) -> Statement | None:
        return glimpse(text, self.scope)

    def _has_spare_bracket(self) -> bool:
        """Whether the ) that is being typed is there already, as a completion leaves it."""
        text = self.text()
        is_next = text[self.cursorPosition() :].startswith(")") and not self.hasSelectedText()
        return is_next and text.count("(") <= text.count(")")

    def _edited(self) -> None:
        self._span = None
        self._resting.start(PAUSE)

    def _offer(self, offers: list[Suggestion]) -> None:
        if not offers and not self._offers:
            return
        self._offers = offers
        if not offers:
            self.offers.hide()
            return
        self.offers.clear()
        self.offers.addItems([legible(f"{each.text}   {_brief(each.meaning)}") for each in offers])
        self.offers.setCurrentRow(-1)
        self.offers.resize(
            self.offers.sizeHintForColumn(0) + 24,
            self.offers.sizeHintForRow(0) * min(len(offers), _MOST_IN_VIEW) + 4,
        )
        self._place_offers()
        self.offers.show()

    def _place_offers(self) -> None:
        """Under the cursor, or above it at the bottom of the screen."""
        screen, size = self.screen().availableGeometry(), self.offers.size()
        corner = self.mapToGlobal(QPoint(self.cursorRect().left(), self.height()))
        if corner.y() + size.height() > screen.bottom():
            corner.setY(corner.y() - self.height() - size.height())
        self.offers.move(
            max(screen.left(), min(corner.x(), screen.right() - size.width())), corner.y()
        )

    def _is_for_offers(self, event: QKeyEvent) -> bool:
        """Enter takes a completion only if the arrow keys have chosen one."""
        if not self._offers:
            return False
        key, chosen = event.key(), self.offers.currentRow()
        is_enter = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if key == Qt.Key.Key_Tab or (is_enter and chosen >= 0):
            self._complete()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            following = chosen + 1 if key == Qt.Key.Key_Down else max(chosen, 0) - 1
            self.offers.setCurrentRow(following % len(self._offers))
        elif key == Qt.Key.Key_Escape or is_enter:
            self._offer([])
            return not is_enter
        else:
            return False
        return True

    def _complete(self) -> None:
        offer = self._offers[max(0, self.offers.currentRow())]
        self._offer([])
        self.cursorBackward(True, len(word_before(self.text(), self.cursorPosition())))
        self.del_()
        if offer.function and not self.text()[self.cursorPosition() :].startswith("("):
            self.call(offer.function)
        else:
            self.insert(offer.function or offer.text)


class ChainField(LineField):
    """A field for the next link of a chain, whose opening = may be left out."""

    def _glimpse(self, text: str) -> Statement | None:
        body = text.strip().removeprefix("=")
        # A 0 takes any shape, and makes the line a claim, in which free letters are matrices.
        line = glimpse(f"0 = {body}", self.scope)
        if not line:
            return None
        if len(line.sides) > 2 and body == text.strip():
            return Statement(line.sides[1:], line.relations[1:])
        return Statement(line.sides[1:], line.relations, continues=True)


def _brief(meaning: str) -> str:
    first = meaning.partition(". ")[0]
    return first if len(first) <= _LONGEST_MEANING else first[:_LONGEST_MEANING] + "…"
