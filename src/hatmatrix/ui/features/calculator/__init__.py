"""The calculator: a page of lines that follows the grid."""

from functools import partial

from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    place = stage.places.add(
        Place(
            name="calculator",
            title="Calculator",
            area=Area.WORK,
            activities=[Activity.CALCULATE],
            make=partial(_pane, stage),
        )
    )
    stage.menus.add(
        MenuName.VIEW,
        Command(
            "Calculator", lambda: stage.places.show_pane(place).enter(), shortcut="Ctrl+Shift+L"
        ),
    )


def _pane(stage: Stage) -> Pane:
    from hatmatrix.ui.features.calculator.pane import CalculatorPane

    return CalculatorPane(stage.workspace, stage.places)
