"""The Help menu: the manual that ships in the package, and the list of shortcuts."""

from importlib.resources import files

from qtpy.QtCore import QObject, Qt, QUrl
from qtpy.QtGui import QTextCursor, QTextTable
from qtpy.QtWidgets import QDialog, QHBoxLayout, QListWidget, QTextBrowser, QWidget

from hatmatrix import __version__
from hatmatrix.ui.core.commands import Command, MenuBar, MenuName, text_of
from hatmatrix.ui.core.keys import spelled
from hatmatrix.ui.core.text import legible

PAGES = (
    *(
        "tour",
        "teaching",
        "data",
        "formulas",
        "lessons",
        "calculator",
        "proofs",
        "plots",
        "diagnostics",
        "sampling",
        "practice",
        "exports",
    ),
    *("mathematics", "commands", "plugins", "deployment", "document-format"),
    *("performance", "architecture"),
)
_SHORTCUTS = "shortcuts"
_OTHER_KEYS = (
    ("In the grid: move on, or edit a cell's text", "Tab, Enter and arrows, or F2"),
    ("In the grid: go to the edge of the data", "Ctrl+arrows, Ctrl+Home or Ctrl+End"),
    ("In the grid: select cells, rows or columns", "Shift+arrows, Shift+Space or Ctrl+Space"),
    ("In a plot: zoom, pan, or reset the view", "+ and −, Shift+arrows, or Home"),
    ("In a plot: choose the next point or vector, or the one before", "Space, or Shift+Space"),
    ("In the fit plot: move, delete or add a point", "Arrows, Delete or Shift+Enter"),
    ("In the fit plot: cancel a drag, or put away your own line", "Esc"),
    ("In the projection: turn it, or move the chosen vector", "Arrows, Page Up and Page Down"),
    (
        "In the calculator: go to another line, or move this one",
        "Up and Down, or Alt+Up and Alt+Down",
    ),
    (
        "In the calculator: complete a word, insert a line, or unfold its steps",
        "Tab, Shift+Enter or Ctrl+Enter",
    ),
    ("In the derivation: next or previous step", "Right or Left"),
    ("When presenting: bring a pane in or out, or leave", "1 to 5, or Esc"),
)


class Manual(QDialog):
    """The manual's pages beside a list of them."""

    def __init__(self, shortcuts: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Hat Matrix {__version__}: manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        folder = files("hatmatrix.manual")
        pages = {name: folder.joinpath(f"{name}.md").read_text(encoding="utf-8") for name in PAGES}
        self._pages = {PAGES[0]: "", _SHORTCUTS: shortcuts} | pages
        self.contents = QListWidget(self)
        self.contents.setAccessibleName("Contents")
        self.contents.addItems(
            [text.partition("\n")[0].lstrip("# ") for text in self._pages.values()]
        )
        self.contents.setWordWrap(True)
        self.contents.currentRowChanged.connect(self._show_row)
        self.text = QTextBrowser(self)
        self.text.zoomIn()
        self.text.setOpenLinks(False)
        self.text.anchorClicked.connect(self._follow)
        self.text.document().setDocumentMargin(14)
        row = QHBoxLayout(self)
        row.addWidget(self.contents, 1)
        row.addWidget(self.text, 3)
        self.resize(parent.size().boundedTo(parent.screen().availableSize()) * 0.8)

    def turn_to(self, name: str) -> None:
        if name in self._pages:
            self.contents.setCurrentRow(list(self._pages).index(name))

    def _show_row(self, row: int) -> None:
        self.text.setMarkdown(legible(spelled(list(self._pages.values())[row])))
        for frame in self.text.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                layout = frame.format()
                layout.setCellPadding(4)
                frame.setFormat(layout)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _follow(self, link: QUrl) -> None:
        self.turn_to(link.fileName().removesuffix(".md"))


class Help(QObject):
    """The Help menu's commands."""

    def __init__(self, menus: MenuBar, tutor: QWidget) -> None:
        super().__init__(tutor)
        self._tutor, self._menus = tutor, menus
        menus.add(
            MenuName.HELP,
            Command("Manual", lambda: self.open(PAGES[0]), shortcut="F1"),
            Command("Keyboard shortcuts", lambda: self.open(_SHORTCUTS), shortcut="Ctrl+/"),
        )

    def open(self, page: str) -> None:
        manual = self._tutor.findChild(Manual) or Manual(self._shortcuts(), self._tutor)
        manual.turn_to(page)
        manual.show()
        manual.raise_()

    def _shortcuts(self) -> str:
        rows = [
            (
                text_of(action.command.title).rstrip("…"),
                action.command.shortcut.replace("; ", " or "),
            )
            for action in self._menus.with_shortcuts
        ]
        lines = (f"| {purpose} | {keys} |" for purpose, keys in (*_OTHER_KEYS, *rows))
        return "\n".join(["# Keyboard shortcuts", "", "| To | Press |", "|---|---|", *lines])
