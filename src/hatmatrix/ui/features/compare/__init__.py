"""Several fits side by side."""

from functools import partial

from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    workspace = stage.workspace

    def is_pinned() -> bool:
        return bool(workspace.view.pins)

    def pin() -> None:
        workspace.pin()
        stage.places.show_pane(place)

    place = stage.places.add(
        Place(
            name="compare",
            title="Compare",
            area=Area.WORK,
            activities=[Activity.ANALYSE],
            make=partial(_pane, workspace),
        )
    )
    stage.menus.add(
        MenuName.MODEL,
        Command(
            "Pin this fit, to compare",
            pin,
            shortcut="Ctrl+B",
            enabled=lambda: not workspace.obstacle,
        ),
        Command("Unpin all", workspace.unpin, enabled=is_pinned),
    )


def _pane(workspace: Workspace) -> Pane:
    from hatmatrix.ui.features.compare.pane import ComparePane

    return ComparePane(workspace)
