"""The formula line and the spreadsheet of X, y and the results."""

from functools import partial

from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.features.grid.data_pane import DataPane
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    pane = DataPane(stage.workspace, stage.filing.read_clipboard, stage.widget)
    place = Place(
        name="data_pane",
        title=lambda: stage.workspace.notation.either("Data", "Matrices"),
        area=Area.DATA,
        activities=list(Activity),
        make=lambda: pane,
    )
    pane.add_commands(stage.menus, partial(stage.places.show_pane, stage.places.add(place)))
