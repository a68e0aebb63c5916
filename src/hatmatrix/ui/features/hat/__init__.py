"""The hat matrix."""

from functools import partial

from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.features.hat.pane import HatPane
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    stage.places.add(
        Place(
            name="hat_matrix",
            title=lambda: stage.workspace.notation.either("Hat matrix", "Projection matrix"),
            area=Area.RESULTS,
            activities=[Activity.EXPLORE],
            make=partial(HatPane, stage.workspace),
        )
    )
