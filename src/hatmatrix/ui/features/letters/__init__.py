"""The course's notation, and letters in cells."""

from functools import partial
from typing import TYPE_CHECKING

from qtpy.QtCore import QObject
from qtpy.QtWidgets import QWidget

from hatmatrix.ui.core.commands import Menu
from hatmatrix.ui.features.letters import notation
from hatmatrix.ui.shell.arrangement import Area

if TYPE_CHECKING:
    from hatmatrix.ui.shell.tutor import TutorWidget


class Course(QObject):
    def __init__(self, tutor: "TutorWidget") -> None:
        super().__init__(tutor)
        self._workspace = workspace = tutor.workspace
        self._arrangement = tutor.arrangement
        self._had_symbols = False
        bar = tutor.menu_bar
        bar.menus["Notation"] = Menu("Notation", bar, partial(notation.entries, workspace))
        bar.insertMenu(bar.menus["View"].menuAction(), bar.menus["Notation"])
        tutor.arrangement.add_tab(Area.WORK, "Letters", self._letters_pane)
        workspace.changed.connect(self._follow_symbols)

    def _letters_pane(self) -> QWidget:
        from hatmatrix.ui.features.letters.letters_pane import LettersPane

        return LettersPane(self._workspace)

    def _follow_symbols(self) -> None:
        """The first symbol brings its slider into view."""
        had, self._had_symbols = self._had_symbols, bool(self._workspace.document.symbols)
        if self._had_symbols and not had:
            self._arrangement.bring_forward("Letters")
