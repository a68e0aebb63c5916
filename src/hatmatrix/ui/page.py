"""A scrolling page of typeset blocks. Those in view are typeset, and only when they change."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from qtpy.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from qtpy.QtGui import (
    QColor,
    QContextMenuEvent,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from qtpy.QtWidgets import QAbstractScrollArea, QFrame, QToolTip, QWidget

from hatmatrix.algebra import Line
from hatmatrix.lessons import Prose
from hatmatrix.typeset import Look, Printer, Spot, Typst
from hatmatrix.ui.glossary import Glossed
from hatmatrix.ui.pane import tooltip
from hatmatrix.ui.pointing import explain
from hatmatrix.ui.theme import faded
from hatmatrix.ui.workspace import Workspace

_MARGIN = 8
_UNSEEN_HEIGHT = 60


@dataclass(frozen=True)
class Block:
    key: Hashable
    """Names the block across edits, which is what keeps the scroll position."""

    lines: Sequence[Line] = ()
    prose: Prose = ()
    heading: str = ""
    number: int | None = None
    indented: bool = False
    boxed: bool = False
    shapes: bool = False
    source: object = None
    """What the block shows, for whoever handles its context menu."""

    def markup(self, printer: Printer) -> str:
        parts = [f"#section[{Typst().words(self.heading)}]"] if self.heading else []
        if self.prose:
            opening = "#remark" if self.number is None else f"#reason({self.number})"
            parts.append(f"{opening}[{printer.prose(self.prose)}]")
        return "".join([*parts, *map(printer.line, self.lines)])


@dataclass
class _Picture:
    markup: str
    look: Look
    image: QImage
    spots: list[Spot] = field(default_factory=list)
    places: dict[int, QRectF] | None = None
    glosses: list[tuple[str, QRectF]] | None = None

    @property
    def height(self) -> float:
        return self.image.height() / self.image.devicePixelRatio()


class Page(QAbstractScrollArea):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.blocks: Sequence[Block] = ()
        self._pictures: dict[Hashable, _Picture] = {}
        self._fresh: set[Hashable] = set()
        self._in_view: list[tuple[Block, float]] = []
        self._anchor: tuple[int, float] = (0, 0)
        self._lit: tuple[Hashable, Callable[[Spot], bool]] | None = None
        self._scrolling = False
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(24)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self._fresh.clear()
        self._lit = None
        self._lay_out()

    def show_message(self, text: str) -> None:
        """The reader's place is kept for when the blocks come back."""
        anchor = self._anchor
        self.show_blocks([Block("message", prose=(text,))])
        self._anchor = anchor

    def scroll_to_top(self) -> None:
        self._anchor = (0, 0)
        self._pictures.clear()

    def scroll_to_end(self) -> None:
        self._anchor = (len(self.blocks), 0)
        self._lay_out()

    def block_at(self, point: QPoint) -> Block | None:
        """`point` is in the viewport's coordinates."""
        return next((block for block, top in reversed(self._in_view) if top <= point.y()), None)

    def spot_at(self, point: QPoint) -> Spot | None:
        block = self.block_at(point)
        found = self._placed(block) if block else ()
        return next((spot for spot, place in found if place.contains(QPointF(point))), None)

    def meaning_at(self, point: QPoint) -> str:
        """Of the symbol there, if there is one."""
        block = self.block_at(point)
        if block is None:
            return ""
        picture, workspace = self._pictures[block.key], self._workspace
        if picture.glosses is None:
            dialect = Glossed(workspace.notation)
            markup = block.markup(Printer(dialect, workspace.context, block.shapes))
            found = workspace.engine.spots(markup, picture.look).items()
            picture.glosses = [(dialect.meanings[k], QRectF(*box)) for k, box in found]
        within = QPointF(point) - self._origin_in_view(block)
        near = (
            text for text, box in picture.glosses if box.adjusted(-1, -3, 1, 3).contains(within)
        )
        return next(near, "")

    def visible_spots(self) -> Iterator[tuple[Spot, QRectF]]:
        for block, _ in self._in_view:
            yield from self._placed(block)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self._scrolling:
            return
        index, offset = self._anchor
        if abs(dy) < self.viewport().height():
            self._anchor = (index, offset - dy)
        else:
            # After a long jump, the blocks in between are passed over at their known heights.
            index, offset = 0, self.verticalScrollBar().value()
            while index < len(self.blocks) - 1 and offset >= self._known_height(index):
                index, offset = index + 1, offset - self._known_height(index)
            self._anchor = (index, offset)
        bar = self.verticalScrollBar()
        if bar.value() in (0, bar.maximum()):
            self._anchor = (len(self.blocks) if bar.value() else 0, 0)
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fresh.clear()
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, position = self._workspace.theme, self._workspace.position
        if any(
            self._pictures[b.key].image.devicePixelRatio() != self.devicePixelRatioF()
            for b, _ in self._in_view
        ):
            self.show_blocks(self.blocks)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.paper))
            for block, top in self._in_view:
                picture, origin = self._pictures[block.key], self._origin(block, top)
                if block.boxed:
                    left = origin.x() - 8
                    box = QRectF(
                        left, top + 1, self.viewport().width() - left - _MARGIN, picture.height + 4
                    )
                    painter.fillRect(box, QColor(theme.panel))
                if position is not None and any(s.observation == position for s in picture.spots):
                    for spot, place in self._placed(block):
                        if spot.observation == position:
                            painter.fillRect(place, QColor(theme.selection))
                if self._lit and self._lit[0] == block.key:
                    for spot, place in self._placed(block):
                        if self._lit[1](spot):
                            painter.fillRect(place, faded(theme.X, 0.28))
                painter.drawImage(origin, picture.image)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        block, spot = self.block_at(point), self.spot_at(point)
        was_lit, self._lit = self._lit, None
        if block and spot:
            text, involved = explain(spot, block.lines, self._workspace.context)
            self._lit = block.key, involved
            QToolTip.showText(self.viewport().mapToGlobal(point), tooltip(text), self)
        else:
            meaning = tooltip(self.meaning_at(point))
            QToolTip.showText(self.viewport().mapToGlobal(point), meaning, self)
        if was_lit or self._lit:
            self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position().toPoint())
        if spot and spot.observation is not None and event.button() == Qt.MouseButton.LeftButton:
            self._workspace.select_position(spot.observation)

    def leaveEvent(self, event: QEvent) -> None:
        self._lit = None
        self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._workspace.context_menu_wanted.emit(self, event.globalPos())

    def _origin(self, block: Block, top: float) -> QPointF:
        indent = 22 * self._workspace.theme.zoom if block.indented else 0
        return QPointF(
            round(_MARGIN + indent + 8 * block.boxed), round(top + self._space_above(block))
        )

    def _origin_in_view(self, block: Block) -> QPointF:
        return self._origin(block, next(top for shown, top in self._in_view if shown is block))

    def _space_above(self, block: Block) -> int:
        return 8 if block.heading else 3 if block.boxed or block.prose else 0

    def _known_height(self, index: int) -> int:
        block = self.blocks[index]
        picture = self._pictures.get(block.key)
        padding = self._space_above(block) + 5 * block.boxed
        return round(picture.height) + padding if picture else _UNSEEN_HEIGHT

    def _height(self, index: int) -> int:
        block = self.blocks[index]
        if block.key not in self._fresh:
            self._typeset(block)
            self._fresh.add(block.key)
        return self._known_height(index)

    def _typeset(self, block: Block) -> None:
        workspace, ratio = self._workspace, self.devicePixelRatioF()
        room = self.viewport().width() - self._origin(block, 0).x() - _MARGIN - 6 * block.boxed
        look = workspace.theme.look(max(room, 80))
        printer = Printer(Typst(), workspace.context, block.shapes)
        markup, old = block.markup(printer), self._pictures.get(block.key)
        if not old or (old.markup, old.look, old.image.devicePixelRatio()) != (markup, look, ratio):
            image = QImage.fromData(workspace.engine.png(markup, look, ratio))
            image.setDevicePixelRatio(ratio)
            # All digits are equally wide, so an edit that changes only digits moves nothing.
            same = old and old.look == look and _skeleton(old.markup) == _skeleton(markup)
            self._pictures[block.key] = _Picture(
                markup, look, image, places=old.places if old and same else None
            )
        self._pictures[block.key].spots = printer.spots

    def _placed(self, block: Block) -> Iterator[tuple[Spot, QRectF]]:
        picture = self._pictures[block.key]
        if picture.places is None:
            found = (
                self._workspace.engine.spots(picture.markup, picture.look) if picture.spots else {}
            )
            picture.places = {k: QRectF(*box).adjusted(-3, -3, 3, 3) for k, box in found.items()}
        origin = self._origin_in_view(block)
        for index, place in picture.places.items():
            yield picture.spots[index], place.translated(origin)

    def _lay_out(self) -> None:
        if not self.blocks or not self.isVisible():
            self._in_view = []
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
        self._in_view, top = [], -offset
        for k in range(index, end):
            self._in_view.append((self.blocks[k], top))
            top += self._height(k)
        heights = list(map(self._known_height, range(count)))
        bar, self._scrolling = self.verticalScrollBar(), True
        bar.setPageStep(room)
        bar.setRange(0, max(0, sum(heights) + _MARGIN - room))
        bar.setValue(round(sum(heights[:index]) + offset))
        self._scrolling = False
        self.viewport().update()

    def showEvent(self, event: QEvent) -> None:
        self._lay_out()


def _skeleton(markup: str) -> str:
    return re.sub(r"[1-9]", "0", markup)
