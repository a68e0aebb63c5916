"""The page: each line as typed, with what it comes to beside it or, if that is tight, below."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from qtpy.QtCore import QEvent, QPoint, QPointF, QRect, Qt, Signal
from qtpy.QtGui import (
    QContextMenuEvent,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from qtpy.QtWidgets import QWidget

from hatmatrix.calculator.display import LineDisplay, Passage, Tone
from hatmatrix.language import ShapeError
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.calculator import shapes
from hatmatrix.ui.features.calculator.editor import LineEditor
from hatmatrix.ui.features.calculator.links import LineAction, LinkButton, link_width
from hatmatrix.ui.mathview.line_field import draw_wave, typing_font
from hatmatrix.ui.mathview.page import Block, Page

_PROMPT = "Type an expression"
_WELCOME = (
    "Try {X}'{X}, a name such as u = [1; -2; 1], or a claim such as {H}^2 = {H}."
    " Every line follows the grid."
)
_EDGE = 8
_GAP = 4
_NARROWEST = 27
"""In heights of a line of text. A narrower page has no room for two columns."""

_MARKS = {Tone.TRUE: "✓ ", Tone.TRUE_HERE: "✓ ", Tone.FALSE: "✗ "}


@dataclass(frozen=True, kw_only=True)
class SheetRow:
    """One line of the page."""

    index: int
    """In the document. A new line has that of the line that it would go before."""

    text: str = ""
    is_current: bool = False
    display: LineDisplay = field(default_factory=LineDisplay)
    steps: Sequence[Passage] = ()
    links: Mapping[LineAction, bool] = field(default_factory=dict)
    """Those that it has, and whether each is on."""


class CalculatorSheet(Page):
    """A page of rows. Each block's key is its row's place, and then its own place in the row."""

    linked = Signal(int, object)
    """A line's index, and the LineAction that was clicked."""

    menu_wanted = Signal(QPoint)
    """For the current line, at this place on the screen."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        self.rows: Sequence[SheetRow] = ()
        self._beside: set[int] = set()
        super().__init__(workspace, parent)
        self.setAccessibleName("The calculator's page")
        self.editor = LineEditor(workspace, self.viewport())
        self.editor.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.editor.setPlaceholderText(_PROMPT)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.buttons: dict[tuple[int, LineAction], LinkButton] = {}
        self._tops: list[int] = []
        """Where each row starts in the view, and last where the page ends."""

        self._drops: dict[int, int] = {}
        """How far down a row's text stands, to be level with its formula."""

        self._editor_drop = 0
        """It does not grow during typing, so that the text stays under the eye."""

        self.laid_out.connect(self._place_widgets)

    def show_rows(self, rows: Sequence[SheetRow]) -> None:
        self.rows = rows
        self._beside = {place for place, row in enumerate(rows) if self._fits_beside(row)}
        self.show_blocks([block for pair in enumerate(rows) for block in self._blocks(*pair)])

    def reveal(self) -> None:
        """Scroll no further than it takes to see the current line and what it comes to."""
        place = next((k for k, row in enumerate(self.rows) if row.is_current), 0)
        self.scroll_to((place, "end"))
        self.scroll_to((place, "start"))

    def reveal_steps(self, index: int) -> None:
        """As many of them as there is room for under their line."""
        for place, row in enumerate(self.rows):
            if row.index == index and row.steps:
                self.scroll_to((place, "after"))
                self.scroll_to((place, "start"))

    def margins(self, block: Block) -> tuple[int, int]:
        row, place = block.source, self._place_of(block)
        if not isinstance(row, SheetRow) or place not in self._beside:
            return _EDGE + 12, _EDGE
        links = max((link_width(link, self) for link in row.links), default=0)
        return _EDGE + self._column, _EDGE + links

    def row_at(self, point: QPoint) -> SheetRow:
        """`point` is in the viewport's coordinates."""
        above = [row for row, top in zip(self.rows, self._tops, strict=False) if top <= point.y()]
        return above[-1] if above else self.rows[0]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_rows(self.rows)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.rows:
            self.editor.setFont(typing_font(self.font()))
            self.show_rows(self.rows)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not self.rows:
            return
        row = self.row_at(point)
        if not row.is_current:
            self.editor.go_to(row.index)
            if self.editor.geometry().contains(point):
                inside = point - self.editor.pos()
                self.editor.setCursorPosition(self.editor.cursorPositionAt(inside))
        self.editor.setFocus()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme, width = self._workspace.theme, self.viewport().width()
        with QPainter(self.viewport()) as painter:
            for block, top in self.tops():
                if isinstance(block.source, ShapeError) and -block.blank < top < self.height():
                    is_beside = self._place_of(block) in self._beside
                    corner = QPointF(_EDGE + (self._column if is_beside else 12), top)
                    painter.setFont(self.font())
                    shapes.draw_shapes(
                        painter, corner, block.source, self._workspace.notation, theme
                    )
            painter.setFont(self.editor.font())
            for place in self._places_in_view:
                row, top, bottom = self.rows[place], *self._tops[place : place + 2]
                painter.fillRect(_EDGE, bottom - 1, width - 2 * _EDGE, 1, faded(theme.rule, 0.7))
                if row.is_current:
                    painter.fillRect(1, top + 2, 3, bottom - top - 5, faded(theme.X))
                else:
                    self._draw_text(painter, row, self._text_box(place).adjusted(2, 0, 0, 0))

    @property
    def _em(self) -> int:
        return self.fontMetrics().height()

    @property
    def _column(self) -> int:
        """The width for what is typed."""
        return round(min(0.31 * self.viewport().width(), 16 * self._em))

    @property
    def _places_in_view(self) -> list[int]:
        spans = enumerate(zip(self._tops, self._tops[1 : len(self.rows) + 1], strict=False))
        return [k for k, (top, end) in spans if end > 0 and top < self.viewport().height()]

    @staticmethod
    def _place_of(block: Block) -> int:
        assert isinstance(block.key, tuple)
        return int(block.key[0])

    def _fits_beside(self, row: SheetRow) -> bool:
        if self.viewport().width() < _NARROWEST * self._em or not row.display.passages:
            return False
        width = QFontMetrics(self.editor.font()).horizontalAdvance(row.text[:200])
        return width + self._em < self._column

    def _blocks(self, place: int, row: SheetRow) -> Iterator[Block]:
        theme, is_beside = self._workspace.theme, place in self._beside
        colours = {
            Tone.TRUE: theme.fitted,
            Tone.TRUE_HERE: theme.pinned,
            Tone.FALSE: theme.residual,
            Tone.FAULT: theme.error,
        }
        yield Block((place, "start"), blank=_GAP + (1 if is_beside else self._em + 6))
        for k, passage in enumerate(row.display.passages):
            if passage.prose:
                prose = (_MARKS.get(passage.tone, ""), *passage.prose)
                colour = colours.get(passage.tone, "")
                yield Block((place, "says", k), prose=prose, colour=colour, source=row)
            if passage.lines:
                yield Block((place, "lines", k), passage.lines, abreast=True, source=row)
        if misfit := row.display.misfit:
            yield Block((place, "shapes"), blank=shapes.height_of(misfit, self._em), source=misfit)
        yield Block((place, "end"), blank=_GAP + 1)
        for k, step in enumerate(row.steps):
            yield Block((place, "reason", k), prose=step.prose, number=k + 1)
            if step.lines:
                yield Block((place, "step", k), step.lines, indented=True, abreast=True)
        is_welcome = len(self.rows) == 1 and not row.text
        if is_welcome:
            yield Block((place, "welcome"), prose=(self._workspace.notation.say(_WELCOME),))
        if row.steps or is_welcome:
            yield Block((place, "after"), blank=2 * _GAP)

    def _text_box(self, place: int) -> QRect:
        links = sum(link_width(link, self) for link in self.rows[place].links)
        width = self.viewport().width() - 2 * _EDGE - links
        width = self._column - 6 if place in self._beside else width
        drop = self._drops.get(place, 0)
        if self.rows[place].is_current:
            drop = self._editor_drop = (
                min(drop, self._editor_drop) if self.editor.is_changed else drop
            )
        return QRect(_EDGE, self._tops[place] + _GAP + drop, width, self._em + 6)

    def _draw_text(self, painter: QPainter, row: SheetRow, box: QRect) -> None:
        theme, metrics = self._workspace.theme, painter.fontMetrics()
        text = metrics.elidedText(
            row.text[:400] or _PROMPT, Qt.TextElideMode.ElideRight, box.width()
        )
        painter.setPen(faded(theme.ink if row.display.passages else theme.muted))
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, legible(text))
        if (span := row.display.span) and span.end:
            left, right = (box.left() + metrics.horizontalAdvance(text[:k]) for k in span)
            draw_wave(painter, left, right, box.bottom() - 3, theme.error)

    def _place_widgets(self) -> None:
        """The editor stays shown when it is beyond the edge, so that it keeps the keyboard."""
        tops = self.tops()
        self._tops = [round(top) for b, top in tops if b.key == (self._place_of(b), "start")]
        self._tops.append(round(tops[-1][1]) + tops[-1][0].blank)
        self._drops = {
            place: max(0, min(round(end - top - self._em) // 2 - 2, 3 * self._em))
            for (block, top), (_, end) in pairwise(tops)
            if (place := self._place_of(block)) in self._beside and block.key == (place, "lines", 0)
        }
        shown, in_view = set(), self._places_in_view
        for place, row in enumerate(self.rows):
            if row.is_current:
                self.editor.setGeometry(self._text_box(place))
            if row.is_current or place in in_view:
                self._place_links(place, row)
                shown |= {(row.index, link) for link in row.links}
        for key, button in self.buttons.items():
            if key not in shown and button.hasFocus():
                self.editor.setFocus()
            button.setVisible(key in shown)

    def _place_links(self, place: int, row: SheetRow) -> None:
        """Tab reaches only those of the current line."""
        x, y = self.viewport().width() - _EDGE, self._tops[place] + _GAP + 1
        y += max(0, self._drops.get(place, 0) - (len(row.links) - 1) * (self._em + 4) // 2)
        if place not in self._beside:
            x -= sum(link_width(link, self) for link in row.links)
        for link, is_on in row.links.items():
            button = self._button(row.index, link)
            button.setChecked(is_on)
            button.resize(button.sizeHint())
            if place in self._beside:
                button.move(x - button.width(), y)
                y += button.height()
            else:
                button.move(x, y)
                x += button.width()
            policy = Qt.FocusPolicy.TabFocus if row.is_current else Qt.FocusPolicy.NoFocus
            button.setFocusPolicy(policy)

    def _button(self, index: int, link: LineAction) -> LinkButton:
        if (index, link) not in self.buttons:
            button = LinkButton(self._workspace, link, index, self.viewport())
            button.clicked.connect(partial(self._tell, index, link))
            self.buttons[index, link] = button
        return self.buttons[index, link]

    def _tell(self, index: int, link: LineAction, *_: object) -> None:
        self.linked.emit(index, link)
