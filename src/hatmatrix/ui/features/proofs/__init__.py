"""Proofs: a goal, and a chain that is checked a line at a time."""

from functools import partial

from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    place = stage.places.add(
        Place(
            name="proofs",
            title="Proofs",
            area=Area.WORK,
            activities=[Activity.CALCULATE],
            make=partial(_pane, stage),
        )
    )
    show = Command("Proofs", lambda: stage.places.show_pane(place).enter(), shortcut="Ctrl+Shift+P")
    stage.menus.add(MenuName.VIEW, show)


def _pane(stage: Stage) -> Pane:
    from hatmatrix.ui.features.proofs.pane import ProofsPane

    return ProofsPane(stage.workspace)
