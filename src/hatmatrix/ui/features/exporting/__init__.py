"""Reports, worksheets, scripts and Copy as. What does the work is imported on first use."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from qtpy.QtCore import QObject, QPoint
from qtpy.QtWidgets import QWidget

from hatmatrix.ui.core.commands import Command, Entry, Submenu, pop_up
from hatmatrix.ui.shell.arrangement import Area

if TYPE_CHECKING:
    from hatmatrix.ui.features.exporting.copier import Copier
    from hatmatrix.ui.features.exporting.saver import Saver
    from hatmatrix.ui.shell.tutor import TutorWidget


class Exporting(QObject):
    def __init__(self, tutor: "TutorWidget") -> None:
        super().__init__(tutor)
        self._tutor = tutor
        tutor.menu_bar.add(
            "File",
            Command("Export a report…", self._choose_report, "Ctrl+P", self._has_results),
            Submenu("Export as", self._formats),
            Submenu("Copy a matrix", self._matrices),
            Command("Make worksheets…", self._choose_worksheets),
        )
        tutor.arrangement.add_tab(Area.WORK, "Code", self._code_pane)
        tutor.workspace.context_menu_wanted.connect(self._show_menu)

    @cached_property
    def saver(self) -> "Saver":
        from hatmatrix.ui.features.exporting.saver import Saver

        return Saver(self._tutor)

    @cached_property
    def copier(self) -> "Copier":
        from hatmatrix.ui.features.exporting.copier import Copier

        return Copier(self._tutor, self.saver)

    def _has_results(self) -> bool:
        return not self._tutor.workspace.obstacle

    def _choose_report(self) -> None:
        self.saver.choose_report()

    def _choose_worksheets(self) -> None:
        self.saver.choose_worksheets()

    def _formats(self) -> Iterator[Entry]:
        return self.saver.commands()

    def _matrices(self) -> Iterator[Entry]:
        return self.copier.matrices()

    def _code_pane(self) -> QWidget:
        from hatmatrix.ui.features.exporting.code import CodePane

        return CodePane(self._tutor.workspace, self.saver)

    def _show_menu(self, widget: QWidget, place: QPoint) -> None:
        pop_up(self._tutor, place, self.copier.entries(widget, place))
