"""The lessons, with the student's numbers."""

from functools import partial

from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.features.derivation.pane import DerivationPane
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    workspace = stage.workspace
    place = Place(
        name="derivation",
        title="Lesson",
        area=Area.WORK,
        activities=[Activity.EXPLORE],
        make=partial(DerivationPane, workspace, stage.filing.open_example),
    )
    pane = partial(stage.places.show_pane, stage.places.add(place))

    def presenting() -> bool:
        return workspace.view.presenting

    forward = Command("Next step", lambda: pane().next(), shortcut="Alt+Right")
    back = Command("Previous step", lambda: pane().back(), shortcut="Alt+Left")
    write = Command("Write the next line", lambda: pane().write(), shortcut="Ctrl+Shift+W")
    stage.menus.add(MenuName.TEACH, forward, back, write)
    # A clicker sends these. At other times they belong to the grid.
    stage.menus.add_keys(
        Command("Next step, when presenting", forward.run, shortcut="PgDown", enabled=presenting),
        Command("Previous step, when presenting", back.run, shortcut="PgUp", enabled=presenting),
    )
