"""Repeated sampling, which shows that β̂ is random."""

from functools import partial
from typing import TYPE_CHECKING

from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.stage import Stage

if TYPE_CHECKING:
    from hatmatrix.ui.features.sampling.pane import SamplingPane


def install(stage: Stage) -> None:
    workspace = stage.workspace
    place = stage.places.add(
        Place(
            name="sampling",
            title="Sampling",
            area=Area.WORK,
            activities=[Activity.ANALYSE],
            make=partial(_pane, stage),
        )
    )
    stage.menus.add(
        MenuName.MODEL,
        Command(
            "Draw a simulated sample",
            lambda: stage.places.show_pane(place).draw_one(),
            shortcut="Ctrl+Shift+D",
            enabled=lambda: not workspace.obstacle,
        ),
    )


def _pane(stage: Stage) -> "SamplingPane":
    from hatmatrix.ui.features.sampling.pane import SamplingPane

    def show_projection() -> None:
        """It shows the sample, where the residual plot would go on showing the data."""
        residuals = stage.widget.findChild(Pane, "residual_plot")
        if residuals and residuals.isVisible():
            stage.places.bring_forward("projection_plot")

    pane = SamplingPane(stage.workspace)
    pane.stepping_began.connect(show_projection)
    return pane
