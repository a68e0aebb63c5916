"""The list of functions, each with an example that a click types."""

from qtpy.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPoint, QSize, Qt, Signal
from qtpy.QtGui import QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter
from qtpy.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from hatmatrix.calculator.words import Suggestion, examples
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.line_field import typing_font

_Index = QModelIndex | QPersistentModelIndex
_WIDTH = 24
"""In heights of a line of text."""

_INSET = 8


class FunctionList(QListWidget):
    """A list that drops down from a button, and closes when something is chosen."""

    chosen = Signal(object)

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.suggestions: list[Suggestion | None] = []
        """For each item. A heading has none."""

        self.setWindowFlags(Qt.WindowType.Popup)
        self.setAccessibleName("Functions, with examples")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        self.setItemDelegate(_ExampleDelegate(workspace, self))
        self.itemClicked.connect(self._choose)

    def drop_from(self, button: QWidget) -> None:
        self.clear()
        self.setFont(button.font())
        self.suggestions = []
        for heading, suggestions in examples(self._workspace.notation).items():
            self.addItem(heading)
            self.item(self.count() - 1).setFlags(Qt.ItemFlag.NoItemFlags)
            self.addItems([f"{each.text}\n{each.meaning}" for each in suggestions])
            self.suggestions += [None, *suggestions]
        em, screen = self.fontMetrics().height(), button.screen().availableGeometry()
        corner = button.mapToGlobal(button.rect().bottomRight())
        self.resize((_WIDTH + 2) * em, max(8 * em, min(32 * em, screen.bottom() - corner.y() - 8)))
        self.move(QPoint(max(screen.left(), corner.x() - self.width()), corner.y() + 2))
        self.setCurrentRow(1)
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentItem())
        elif event.key() == Qt.Key.Key_Escape:
            self.hide()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        is_press = isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress
        if is_press and not self.rect().contains(event.position().toPoint()):  # type: ignore[attr-defined]
            self.hide()
            return True
        return bool(super().event(event))

    def _choose(self, item: QListWidgetItem) -> None:
        if suggestion := self.suggestions[self.row(item)]:
            self.hide()
            self.chosen.emit(suggestion)


class _ExampleDelegate(QStyledItemDelegate):
    """Draws an example as it is typed, above its meaning in grey."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        metrics, meaning = QFontMetrics(option.font), index.data().partition("\n")[2]
        width = _WIDTH * metrics.height() - 2 * _INSET
        below = metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, meaning).height()
        return QSize(width, metrics.height() + _INSET + (below if meaning else 2))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        theme, em = self._workspace.theme, QFontMetrics(option.font).height()
        first, _, meaning = index.data().partition("\n")
        lit = QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver
        painter.save()
        painter.fillRect(option.rect, faded(theme.panel if option.state & lit else theme.paper))
        box = option.rect.adjusted(_INSET, _INSET // 2, 0, 0)
        box.setWidth(_WIDTH * em - 2 * _INSET)
        font = typing_font(option.font) if meaning else QFont(option.font)
        font.setBold(not meaning)
        painter.setFont(font)
        painter.setPen(faded(theme.X if meaning else theme.ink))
        painter.drawText(box, Qt.AlignmentFlag.AlignTop, first)
        painter.setFont(option.font)
        painter.setPen(faded(theme.muted))
        painter.drawText(box.adjusted(0, em, 0, 0), Qt.TextFlag.TextWordWrap, legible(meaning))
        painter.restore()
