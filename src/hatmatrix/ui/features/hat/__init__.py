"""The hat matrix."""

from functools import partial

from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.features.hat.pane import HatPane
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    def title() -> str:
        fit, notation = stage.workspace.fit, stage.workspace.notation
        return (
            "Smoother" if fit and fit.ridge else notation.either("Hat matrix", "Projection matrix")
        )

    stage.places.add(
        Place(
            name="hat_matrix",
            title=title,
            area=Area.RESULTS,
            activities=[Activity.EXPLORE],
            make=partial(HatPane, stage.workspace),
        )
    )
