"""A scrolling page of typeset blocks. Those in view are typeset, and only when they change."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from qtpy.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from qtpy.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from qtpy.QtWidgets import QAbstractScrollArea, QFrame, QScrollBar, QToolTip, QWidget

from hatmatrix.algebra import Line
from hatmatrix.typeset import Plain, Printer, Spot
from hatmatrix.ui.core.text import tooltip
from hatmatrix.ui.core.theme import Theme, faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block
from hatmatrix.ui.mathview.hover import explain
from hatmatrix.ui.mathview.impression import Impression, marked_spots, padded
from hatmatrix.ui.mathview.rendered_block import RenderedBlock

__all__ = ["Block", "Page", "QuietScrollBar"]

_MARGIN = 8
_UNSEEN_HEIGHT = 60


class QuietScrollBar(QScrollBar):
    """A scroll bar that is blank while unused. Hiding it would change every line's width."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.maximum():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())


class Page(QAbstractScrollArea):
    """A scrolling view of blocks, whose numbers and symbols explain themselves to the mouse."""

    laid_out = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.blocks: Sequence[Block] = ()
        self._context = workspace.context
        self._printings: dict[Hashable, RenderedBlock] = {}
        self._heights: dict[Hashable, int] = {}
        self._fresh: set[Hashable] = set()
        self._in_view: list[tuple[Block, float]] = []
        self._anchor: tuple[int, float] = (0, 0)
        """The block at the top of the view, and how far into it the view starts."""
        self._lit: tuple[Hashable, Callable[[Spot], bool]] | None = None
        self._impressions: dict[Hashable, Impression] = {}
        self._impressed_in: tuple[Theme, int | None] | None = None
        """The theme and the selected observation that they were made for."""
        self._scrolling = False
        self._ratio = self.devicePixelRatioF()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBar(QuietScrollBar(self))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(24)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        """Their numbers come from the workspace's fit as it is now."""
        index, offset = self._anchor
        if 0 < index < len(self.blocks):
            top = self.blocks[index].key
            self._anchor = next((k for k, b in enumerate(blocks) if b.key == top), index), offset
        self.blocks, self._context = blocks, self._workspace.context
        self._reprint()

    def show_message(self, text: str, *below: Block) -> None:
        """The reader's place is kept for when the blocks come back."""
        anchor = self._anchor
        self.show_blocks([Block("message", prose=(text,)), *below])
        self._anchor = anchor

    def scroll_to_top(self) -> None:
        self._anchor = (0, 0)
        self._heights.clear()
        self._fresh.clear()

    def scroll_to_end(self) -> None:
        self._anchor = (len(self.blocks), 0)
        self._lay_out()

    def scroll_to(self, key: Hashable) -> None:
        """No further than it takes to have that block in view."""
        for index, (block, top) in enumerate(self.tops()):
            if block.key == key:
                spare = self.viewport().height() - self._height(index)
                if not 0 <= top <= spare:
                    self._anchor = (index, 0 if top < 0 else -max(0, spare))
                    self._lay_out()
                return

    def tops(self) -> list[tuple[Block, float]]:
        """Where each block starts, from the top of the view. Out of view, that is an estimate."""
        heights = list(map(self._known_height, range(len(self.blocks))))
        start = -sum(heights[: self._anchor[0]]) - self._anchor[1]
        return list(zip(self.blocks, accumulate(heights, initial=start), strict=False))

    @property
    def content_height(self) -> int:
        """What it takes to show every block, all of which are typeset to find that out."""
        return sum(map(self._height, range(len(self.blocks)))) + _MARGIN

    def text_in_view(self) -> str:
        printer = Printer(Plain(), self._context)
        return "\n".join(block.text(printer) for block, _ in self._in_view)

    def block_at(self, point: QPoint) -> Block | None:
        """`point` is in the viewport's coordinates."""
        found = next((block for block, top in reversed(self._in_view) if top <= point.y()), None)
        return None if found and found.blank else found

    def spot_at(self, point: QPoint) -> Spot | None:
        block = self.block_at(point)
        found = self._placed(block) if block else ()
        return next((spot for spot, place in found if place.contains(QPointF(point))), None)

    def meaning_at(self, point: QPoint) -> str:
        """Of the symbol there, if there is one."""
        block = self.block_at(point)
        return (
            self._printings[block.key].meaning_at(QPointF(point) - self._origin(block))
            if block
            else ""
        )

    def visible_spots(self) -> Iterator[tuple[Spot, QRectF]]:
        for block, _ in self._typeset_in_view:
            yield from self._placed(block)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self._scrolling:
            return
        bar, (index, offset) = self.verticalScrollBar(), self._anchor
        if bar.value() in (0, bar.maximum()):
            self._anchor = (len(self.blocks) if bar.value() else 0, 0)
        elif abs(dy) < self.viewport().height():
            self._anchor = (index, offset - dy)
        else:
            # After a long jump, the blocks in between are passed over at their known heights.
            index, offset = 0, bar.value()
            while index < len(self.blocks) - 1 and offset >= self._known_height(index):
                index, offset = index + 1, offset - self._known_height(index)
            self._anchor = (index, offset)
        self._lay_out()

    def showEvent(self, event: QShowEvent) -> None:
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._reprint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._ratio != self.devicePixelRatioF():
            self._reprint()
        theme, region = self._workspace.theme, event.region()
        if self._impressed_in != (theme, self._workspace.position):
            self._update_changed()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), faded(theme.paper))
            for impression in self._impressions.values():
                impression.paint(painter, region, faded(theme.ink))
            if self.hasFocus() and self.window().testAttribute(
                Qt.WidgetAttribute.WA_KeyboardFocusChange
            ):
                painter.setPen(QColor(theme.X))
                painter.drawRect(self.viewport().rect().adjusted(0, 0, -1, -1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        block, spot = self.block_at(point), self.spot_at(point)
        was_lit, self._lit = self._lit, None
        if block and spot:
            lines = [line for line in block.lines if isinstance(line, Line)]
            text, involved = explain(spot, lines, block.context or self._context)
            self._lit = block.key, involved
        else:
            text = self.meaning_at(point)
        QToolTip.showText(self.viewport().mapToGlobal(point), tooltip(text), self)
        if was_lit or self._lit:
            self._update_changed()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position().toPoint())
        if spot and spot.observation is not None and event.button() == Qt.MouseButton.LeftButton:
            self._workspace.select_position(spot.observation)

    def leaveEvent(self, event: QEvent) -> None:
        self._lit = None
        self._update_changed()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()
        self._lay_out()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._workspace.context_menu_wanted.emit(self, event.globalPos())

    @property
    def _typeset_in_view(self) -> list[tuple[Block, float]]:
        return [(block, top) for block, top in self._in_view if not block.blank]

    def _reprint(self) -> None:
        self._fresh.clear()
        self._lit = None
        self._lay_out()

    def _update_changed(self) -> None:
        """Have those pixels painted again that differ from what is on the screen."""
        workspace, viewport = self._workspace, self.viewport()
        before, was_in = self._impressions, self._impressed_in
        self._impressed_in = theme, position = workspace.theme, workspace.position
        self._impressions = {
            block.key: self._impression(block, top, position)
            for block, top in self._typeset_in_view
        }
        # What a subclass paints around the blocks may have changed anywhere.
        if not was_in or was_in[0] != theme or type(self).paintEvent is not Page.paintEvent:
            viewport.update()
            return
        for key, now in self._impressions.items():
            if (old := before.pop(key, None)) != now:
                viewport.update(now.changes_since(old) if old else now.area)
        for old in before.values():
            viewport.update(old.area)

    def _impression(self, block: Block, top: float, position: int | None) -> Impression:
        theme, printing = self._workspace.theme, self._printings[block.key]
        left, tints = self._left(block), []
        if block.boxed:
            width = self.viewport().width() - _MARGIN - left + 8
            box = QRectF(left - 8, top + 2, width, printing.picture.height + 4)
            tints.append((box, faded(theme.panel)))
        lit = self._lit[1] if self._lit and self._lit[0] == block.key else None
        marks = marked_spots(printing.spots, theme, position, lit, block.diagonal)
        top = round(top + block.space_above)
        for index, colour in marks:
            if (place := printing.picture.place(index)) is not None:
                tints.append((padded(place, left, top), colour))
        return Impression(printing.picture, left, top, tints)

    def margins(self, block: Block) -> tuple[int, int]:
        """The room that is kept clear at its left and at its right."""
        return _MARGIN, _MARGIN

    def _left(self, block: Block) -> int:
        indent = 22 * self._workspace.theme.zoom * block.indented + 8 * block.boxed
        return round(self.margins(block)[0] + indent)

    def _origin(self, block: Block) -> QPointF:
        top = next(y for shown, y in self._in_view if shown is block)
        return QPointF(self._left(block), round(top + block.space_above))

    def _placed(self, block: Block) -> Iterator[tuple[Spot, QRectF]]:
        printing, origin = self._printings[block.key], self._origin(block)
        for index, spot in enumerate(printing.spots):
            if (place := printing.picture.place(index)) is not None:
                yield spot, padded(place, origin.x(), origin.y())

    def _known_height(self, index: int) -> int:
        block = self.blocks[index]
        return block.blank or self._heights.get(block.key, _UNSEEN_HEIGHT)

    def _height(self, index: int) -> int:
        block, workspace = self.blocks[index], self._workspace
        if block.blank:
            return block.blank
        if block.key not in self._fresh:
            right = self.margins(block)[1] + 6 * block.boxed
            look = workspace.theme.look(
                max(self.viewport().width() - self._left(block) - right, 80)
            )
            setting = (
                block,
                block.context or self._context,
                replace(look, muted=block.colour) if block.colour else look,
                self._ratio,
            )
            printing = self._printings.get(block.key)
            if not (printing and printing.serves(*setting)):
                printing = self._printings[block.key] = RenderedBlock(
                    *setting, workspace.atoms, printing
                )
            self._heights[block.key] = printing.picture.height + block.space_above + 5 * block.boxed
            self._fresh.add(block.key)
        return self._heights[block.key]

    def _lay_out(self) -> None:
        self._in_view, self._ratio = [], self.devicePixelRatioF()
        if not self.blocks or not self.isVisible():
            self._update_changed()
            return
        room, count = self.viewport().height(), len(self.blocks)
        index, offset = min(self._anchor[0], count), self._anchor[1]
        while index < count and offset >= self._height(index):
            index, offset = index + 1, offset - self._height(index)
        bottom, end = -offset, index
        while end < count and bottom < room:
            bottom, end = bottom + self._height(end), end + 1
        if end == count:
            offset -= max(0, room - _MARGIN - bottom)
        while offset < 0 and index > 0:
            index, offset = index - 1, offset + self._height(index - 1)
        self._anchor = index, offset = min(index, count - 1), max(0, offset)
        top = -offset
        for k in range(index, end):
            self._in_view.append((self.blocks[k], top))
            top += self._height(k)
        # A printing holds its snapshot, so those out of view are let go.
        self._printings = {key: self._printings[key] for key in self._fresh}
        heights = list(map(self._known_height, range(count)))
        bar, self._scrolling = self.verticalScrollBar(), True
        bar.setPageStep(room)
        bar.setRange(0, max(0, sum(heights) + _MARGIN - room))
        bar.setValue(round(sum(heights[:index]) + offset))
        self._scrolling = False
        self._update_changed()
        self.laid_out.emit()
        if self.hasFocus():
            self.setAccessibleDescription(self.text_in_view())
