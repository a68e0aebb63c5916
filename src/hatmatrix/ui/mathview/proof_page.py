"""A page of a proof's lines, with a mark before each and its rules beside it."""

from collections.abc import Iterator
from typing import NamedTuple

from qtpy.QtCore import QRectF, Qt, Signal
from qtpy.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent

from hatmatrix.typeset import Plain, Printer
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.mathview.page import Block, Page

_SHARE_FOR_RULES = 0.36


class Annotation(NamedTuple):
    """What stands around a line of a proof. It is its block's `source`."""

    line: int | None
    """Which of the typed lines a click opens."""

    mark: str = ""
    colour: str = ""
    rules: str = ""


class ProofPage(Page):
    """Blocks whose source is an Annotation are lines of the chain."""

    line_clicked = Signal(int)

    def margins(self, block: Block) -> tuple[int, int]:
        left, right = super().margins(block)
        if not isinstance(block.source, Annotation):
            return left, right
        room = round(_SHARE_FOR_RULES * self.viewport().width()) if block.source.rules else 0
        return left + self._gutter, right + room

    def text_in_view(self) -> str:
        def said(block: Block) -> str:
            text = block.text(Printer(Plain(), block.context or self._context))
            note = block.source if isinstance(block.source, Annotation) else Annotation(None)
            return " ".join(filter(None, (note.mark, text, note.rules)))

        return "\n".join(said(block) for block, _ in self._in_view)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        middle, small = Qt.AlignmentFlag.AlignVCenter, QFont(self.font())
        small.setPointSizeF(0.92 * small.pointSizeF())
        with QPainter(self.viewport()) as painter:
            for block, note, row in self._annotated():
                painter.setFont(self.font())
                painter.setPen(QColor(note.colour or self._workspace.theme.muted))
                painter.drawText(row.adjusted(10, 0, 0, 0), middle, note.mark)
                painter.setFont(small)
                painter.setPen(QColor(self._workspace.theme.muted))
                beside = row.adjusted(row.width() - self.margins(block)[1] + 10, -6, -4, 6)
                painter.drawText(beside, middle | Qt.TextFlag.TextWordWrap, legible(note.rules))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        block = self.block_at(event.position().toPoint())
        note = block.source if block else None
        is_left = event.button() == Qt.MouseButton.LeftButton
        if is_left and isinstance(note, Annotation) and note.line is not None:
            self.line_clicked.emit(note.line)

    @property
    def _gutter(self) -> int:
        return round(1.3 * self.fontMetrics().height())

    def _annotated(self) -> Iterator[tuple[Block, Annotation, QRectF]]:
        for block, top in self._in_view:
            if isinstance(block.source, Annotation):
                height = self._heights[block.key]
                yield block, block.source, QRectF(0, top, self.viewport().width(), height)
