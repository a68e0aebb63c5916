"""Typeset blocks as an ordinary widget, which is as tall as they are."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from qtpy.QtCore import QSize
from qtpy.QtGui import QPainter, QPaintEvent
from qtpy.QtWidgets import QSizePolicy, QWidget

from hatmatrix.typeset import Plain, Printer
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block
from hatmatrix.ui.mathview.impression import Impression
from hatmatrix.ui.mathview.rendered_block import RenderedBlock

_WIDTH_STEP = 20
"""Lines are broken at a multiple of this, so that resizing seldom typesets them again."""

_NARROWEST = 80


class TypesetView(QWidget):
    """A few blocks that do not scroll. It hides while it has none."""

    def __init__(self, workspace: Workspace, parent: QWidget, centred: bool = False) -> None:
        super().__init__(parent)
        self._workspace, self._is_centred = workspace, centred
        self.blocks: list[Block] = []
        self._context = workspace.context
        self._theme = workspace.theme
        self._rendered: dict[tuple[Hashable, int], RenderedBlock] = {}
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        """Their numbers come from the workspace's fit as it is now."""
        workspace = self._workspace
        is_same = list(blocks) == self.blocks and workspace.context is self._context
        if not (is_same and workspace.theme is self._theme):
            self.blocks, self._context, self._theme = (
                list(blocks),
                workspace.context,
                workspace.theme,
            )
            self.setVisible(bool(blocks))
            self.setAccessibleDescription(self.text())
            self._take_height()
            self.update()

    def text(self) -> str:
        return "\n".join(b.text(Printer(Plain(), b.context or self._context)) for b in self.blocks)

    def sizeHint(self) -> QSize:
        return QSize(_NARROWEST, self.minimumHeight())

    def resizeEvent(self, event: object) -> None:
        self._take_height()

    def showEvent(self, event: object) -> None:
        self._take_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            top, ink = 0, faded(self._workspace.theme.ink)
            for rendered in self._render():
                picture, top = rendered.picture, top + rendered.block.space_above
                spare = self.width() - Impression(picture, 0, 0).area.right()
                left = max(0, spare // 2) if self._is_centred else self._indent(rendered.block)
                Impression(picture, left, top).paint(painter, event.region(), ink)
                top += picture.height

    def _take_height(self) -> None:
        if self.isVisible():
            self.setFixedHeight(sum(r.picture.height + r.block.space_above for r in self._render()))

    def _indent(self, block: Block) -> int:
        return round(22 * self._theme.zoom) if block.indented else 0

    def _render(self) -> list[RenderedBlock]:
        workspace, before, self._rendered = self._workspace, self._rendered, {}
        room = self.width() // _WIDTH_STEP * _WIDTH_STEP
        for place, block in enumerate(self.blocks):
            look = workspace.theme.look(max(room - self._indent(block) - 8, _NARROWEST))
            look = replace(look, muted=block.colour) if block.colour else look
            setting = block, block.context or self._context, look, self.devicePixelRatioF()
            rendered = before.get((block.key, place))
            if not (rendered and rendered.serves(*setting)):
                rendered = RenderedBlock(*setting, workspace.atoms, rendered)
            self._rendered[block.key, place] = rendered
        return list(self._rendered.values())
