"""Tables and paragraphs as text that can be selected and copied."""

from collections.abc import Container, Iterator
from html import escape

from qtpy.QtCore import QEvent, Qt
from qtpy.QtGui import QHelpEvent, QResizeEvent
from qtpy.QtWidgets import QFrame, QTextEdit, QToolTip, QWidget

from hatmatrix.summary.tabulation import Entry, Section, StatisticsTable
from hatmatrix.ui.core.text import legible, tooltip
from hatmatrix.ui.core.workspace import Workspace

_MARGIN = 6
_GAP = 9
"""Pixels between columns."""

_SMALLEST, _EASILY_READ = 0.8, 0.88
"""Of the usual size of type."""


class SectionView(QTextEdit):
    """A section of statistics. As in R, the columns that do not fit carry on underneath.

    A table that must stay whole is set a little smaller instead, or turned on its side. If it is
    too large for either, it scrolls sideways.
    """

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._section: Section = []
        self._entries: list[Entry] = []
        self._markup, self._theme = "", workspace.theme
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAcceptDrops(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(_MARGIN)

    def show_section(self, section: Section) -> None:
        if section is not self._section or self._theme is not self._workspace.theme:
            self._section = section
            self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._write()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._write()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            anchor = self.anchorAt(event.pos())
            entry = self._entries[int(anchor)] if anchor else Entry("")
            QToolTip.showText(event.globalPos(), tooltip(entry.explained), self)
            return True
        return super().viewportEvent(event)

    def _write(self) -> None:
        self._entries = []
        self._theme = theme = self._workspace.theme
        markup = (
            f"<style>a {{color: {theme.ink}; text-decoration: none}}"
            f"p {{color: {theme.ink}; margin: 0 0 7px 0; white-space: pre-wrap}}"
            "table {margin: 4px 0 7px 0}"
            f"td, th {{white-space: pre; padding: 1px 0 1px {_GAP}px; text-align: right}}"
            f"th {{color: {theme.muted}; background: {theme.panel}; font-weight: normal}}"
            ".name {padding-left: 0; text-align: left}</style>"
        )
        for part in self._section:
            markup += f"<p>{escape(part)}</p>" if isinstance(part, str) else self._table(part)
        if markup != self._markup:
            self._markup, bar = markup, self.verticalScrollBar()
            place = bar.value()
            self.setHtml(legible(markup))
            bar.setValue(place)

    @property
    def _room(self) -> int:
        return self.viewport().width() - 2 * _MARGIN

    def _shortened(self, text: str) -> str:
        line, most = " ".join(text.split()), self._room * 2 // 5
        return self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, most)

    def _widths(self, table: StatisticsTable) -> list[int]:
        columns = [[self._shortened(row[0].text) for row in table.rows]]
        for k, title in enumerate(table.header[1:], 1):
            columns.append([self._shortened(title), *(row[k].shown for row in table.rows)])
        advance = self.fontMetrics().horizontalAdvance
        return [max(map(advance, texts), default=0) for texts in columns]

    def _is_in_one_piece(self, table: StatisticsTable) -> bool:
        return len(list(_groups(self._widths(table), self._room, table.pairs))) == 1

    def _table(self, table: StatisticsTable) -> str:
        widths, room = self._widths(table), self._room
        names = [self._shortened(row[0].text) for row in table.rows]
        header = list(map(self._shortened, table.header))
        markup, size = "", ""
        groups = list(_groups(widths, room, table.pairs))
        if table.is_whole and len(groups) > 1:
            groups = [list(range(1, len(widths)))]
            # Glyphs are whole pixels wide, so a smaller font saves a little less than its share.
            share = 0.97 * (room - (_GAP + 1) * (len(widths) - 1)) / sum(widths)
            if share < _EASILY_READ and table.rows and self._is_in_one_piece(table.transposed()):
                return self._table(table.transposed())
            size = f"font-size: {int(self.fontInfo().pixelSize() * max(share, _SMALLEST))}px"
        for group in groups:
            titles = "".join(f"<th>{escape(header[k])}</th>" for k in group)
            markup += f"<table cellspacing=0 style='{size}'><tr><th class=name></th>{titles}</tr>"
            for name, row in zip(names, table.rows, strict=True):
                if not any(row[k].text for k in group):
                    continue
                cells = "".join(f"<td>{self._anchored(row[k], row[k].shown)}</td>" for k in group)
                markup += f"<tr><td class=name>{self._anchored(row[0], name)}</td>{cells}</tr>"
            markup += "</table>"
        return markup

    def _anchored(self, entry: Entry, text: str) -> str:
        """An anchor is how the mouse finds the entry behind the text."""
        self._entries.append(entry)
        return f"<a href={len(self._entries) - 1}>{escape(text)}</a>"


def _groups(widths: list[int], room: int, pairs: Container[int]) -> Iterator[list[int]]:
    """The columns after the first, in runs that fit beside it."""
    group: list[int] = []
    for k in range(1, len(widths)):
        wanted = [*group, k, k + 1] if k in pairs else [*group, k]
        if group and widths[0] + sum(widths[j] + _GAP + 1 for j in wanted) > room:
            yield group
            group = []
        group.append(k)
    if group:
        yield group
