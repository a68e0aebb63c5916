"""What a feature is given when it is installed."""

from dataclasses import dataclass

from qtpy.QtWidgets import QWidget

from hatmatrix.ui.core.commands import MenuBar
from hatmatrix.ui.core.places import Places
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.filing import Filing


@dataclass(frozen=True, kw_only=True)
class Stage:
    """The workspace, a place for panes and for commands, and the way to open and save."""

    workspace: Workspace
    places: Places
    menus: MenuBar
    filing: Filing
    widget: QWidget
    """The parent for dialogs, and for objects that should live as long as the tutor."""
