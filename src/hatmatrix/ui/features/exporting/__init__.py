"""Reports, worksheets, scripts and Copy as. What does the work is imported on first use."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from qtpy.QtCore import QObject, QPoint
from qtpy.QtWidgets import QWidget

from hatmatrix.export.formats import PDF, has_only_calculations
from hatmatrix.ui.core.commands import Command, Entry, MenuName, Submenu, pop_up
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.stage import Stage

if TYPE_CHECKING:
    from hatmatrix.ui.features.exporting.copier import Copier
    from hatmatrix.ui.features.exporting.saver import Saver


def install(stage: Stage) -> None:
    Exporting(stage)


class Exporting(QObject):
    """The export commands and the Copy menus."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.widget)
        self._stage = stage
        stage.menus.add(
            MenuName.FILE,
            Command(
                "Export a report…",
                self._choose_report,
                shortcut="Ctrl+P",
                enabled=self._has_results,
            ),
            Submenu("Export as", self._formats),
            Submenu("Copy a matrix", self._matrices),
        )
        stage.menus.add(MenuName.TEACH, Command("Make worksheets…", self._choose_worksheets))
        stage.places.add(
            Place(
                name="code",
                title="Code in R or Python",
                area=Area.WORK,
                activities=[Activity.ANALYSE],
                make=self._code_pane,
            )
        )
        stage.workspace.context_menu_wanted.connect(self._show_menu)

    @cached_property
    def saver(self) -> "Saver":
        from hatmatrix.ui.features.exporting.saver import Saver

        return Saver(self._stage)

    @cached_property
    def copier(self) -> "Copier":
        from hatmatrix.ui.features.exporting.copier import Copier

        return Copier(self._stage, self.saver)

    def _has_results(self) -> bool:
        workspace = self._stage.workspace
        is_page_alone = not workspace.view.concealed and has_only_calculations(workspace.snapshot)
        return is_page_alone or not workspace.obstacle

    def _choose_report(self) -> None:
        self.saver.export(PDF)

    def _choose_worksheets(self) -> None:
        self.saver.choose_worksheets()

    def _formats(self) -> Iterator[Entry]:
        return self.saver.commands()

    def _matrices(self) -> Iterator[Entry]:
        return self.copier.matrices()

    def _code_pane(self) -> Pane:
        from hatmatrix.ui.features.exporting.code import CodePane

        return CodePane(self._stage.workspace, self.saver)

    def _show_menu(self, widget: QWidget, place: QPoint) -> None:
        pop_up(self._stage.widget, place, self.copier.entries(widget, place))
