"""The Help menu: the manual that ships in the package, and the list of shortcuts."""

from qtpy.QtCore import QObject
from qtpy.QtWidgets import QWidget

from hatmatrix.ui.core.commands import Command, MenuBar, MenuName, text_of
from hatmatrix.ui.shell.manual import SHORTCUTS, Manual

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


class Help(QObject):
    """The Help menu's commands."""

    def __init__(self, menus: MenuBar, tutor: QWidget) -> None:
        super().__init__(tutor)
        self._tutor, self._menus = tutor, menus
        menus.add(
            MenuName.HELP,
            Command("Manual", lambda: self.open("tour"), shortcut="F1"),
            Command("Keyboard shortcuts", lambda: self.open(SHORTCUTS), shortcut="Ctrl+/"),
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
