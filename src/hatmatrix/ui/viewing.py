"""The View menu."""

from typing import TYPE_CHECKING

from qtpy.QtCore import QObject

from hatmatrix.ui.commands import Command

if TYPE_CHECKING:
    from hatmatrix.ui.tutor import TutorWidget


class Viewing(QObject):
    def __init__(self, tutor: "TutorWidget") -> None:
        super().__init__(tutor)
        workspace = tutor.workspace
        tutor.menu_bar.add(
            "View",
            Command(
                "Decimals instead of fractions",
                lambda: workspace.look(decimals=not workspace.view.decimals),
                "Ctrl+D",
                checked=lambda: workspace.view.decimals,
            ),
        )
