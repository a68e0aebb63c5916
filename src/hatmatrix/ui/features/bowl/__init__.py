"""The sum of squares as a bowl over two coefficients."""

from functools import partial

from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    workspace = stage.workspace
    place = stage.places.add(
        Place(
            name="bowl_plot",
            title="Sum of squares",
            area=Area.GEOMETRY,
            activities=[Activity.EXPLORE],
            make=partial(_pane, workspace),
        )
    )
    stage.menus.add(
        MenuName.MODEL,
        Command(
            lambda: workspace.notation.either("Try your own line", "Try your own {beta}"),
            lambda: stage.places.show_pane(place).setFocus(),
            shortcut="Ctrl+T",
            enabled=lambda: not workspace.obstacle,
        ),
    )


def _pane(workspace: Workspace) -> Pane:
    from hatmatrix.ui.features.bowl.pane import BowlPane

    return BowlPane(workspace)
