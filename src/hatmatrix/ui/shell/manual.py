"""The manual that ships in the package, by reader."""

import re
from importlib.resources import files

from qtpy.QtCore import Qt, QUrl
from qtpy.QtGui import QTextCursor, QTextTable
from qtpy.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QWidget,
)

from hatmatrix import __version__
from hatmatrix.ui.core.keys import spelled
from hatmatrix.ui.core.text import legible

SHORTCUTS = "shortcuts"
CONTENTS = {
    "For students": (
        *("tour", "lessons", "plots", "calculator", "proofs", "practice", "skills"),
        *("reasoning", "diagnostics", "sampling", SHORTCUTS),
    ),
    "For instructors": ("teaching", "homework", "exports"),
    "For lab administrators": ("deployment", "plugins"),
    "Reference": ("data", "formulas", "marking", "mathematics", "commands", "document-format"),
}
"""The other pages under docs/ are for developers."""


def anchor_of(heading: str) -> str:
    """As a link names it, here and where the pages are read online."""
    return re.sub(r"[^\w -]", "", heading.lower()).strip().replace(" ", "-")


class Manual(QDialog):
    """The manual's pages beside a list of them."""

    def __init__(self, shortcuts: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Hat Matrix {__version__}: manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.contents = QListWidget(self)
        self.contents.setAccessibleName("Contents")
        self.contents.setWordWrap(True)
        self.rows: dict[str, int] = {}
        """Of each page in the list, by its name."""
        self._texts: dict[int, str] = {}
        folder = files("hatmatrix.manual")
        for reader, names in CONTENTS.items():
            self._add_heading(reader)
            for name in names:
                page = folder / f"{name}.md"
                self._add_page(name, shortcuts if name == SHORTCUTS else page.read_text("utf-8"))
        self.contents.currentRowChanged.connect(self._show_row)
        self.text = QTextBrowser(self)
        self.text.zoomIn()
        self.text.setOpenLinks(False)
        self.text.anchorClicked.connect(self._follow)
        self.text.document().setDocumentMargin(14)
        row = QHBoxLayout(self)
        row.addWidget(self.contents, 1)
        row.addWidget(self.text, 3)
        self.resize(parent.size().boundedTo(parent.screen().availableSize()) * 0.85)

    def turn_to(self, name: str) -> None:
        if name in self.rows:
            self.contents.setCurrentRow(self.rows[name])

    def _add_heading(self, reader: str) -> None:
        heading, font = QListWidgetItem(reader), self.contents.font()
        font.setBold(True)
        heading.setFont(font)
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        heading.setForeground(self.palette().text())
        self.contents.addItem(heading)

    def _add_page(self, name: str, text: str) -> None:
        self.rows[name] = self.contents.count()
        self._texts[self.rows[name]] = text
        self.contents.addItem("   " + text.partition("\n")[0].lstrip("# "))

    def _show_row(self, row: int) -> None:
        self.text.setMarkdown(legible(spelled(self._texts[row])))
        for frame in self.text.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                layout = frame.format()
                layout.setCellPadding(4)
                frame.setFormat(layout)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _follow(self, link: QUrl) -> None:
        self.turn_to(link.fileName().removesuffix(".md"))
        document = self.text.document()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == link.fragment():
                top = document.documentLayout().blockBoundingRect(block).top()
                self.text.verticalScrollBar().setValue(int(top))
