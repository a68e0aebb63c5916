"""The projection of y onto col(X)."""

from functools import partial

from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.features.projection.pane import ProjectionPane, VectorsPane
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    stage.places.add(
        Place(
            name="projection_plot",
            title="Projection",
            area=Area.GEOMETRY,
            activities=[Activity.EXPLORE, Activity.ANALYSE],
            make=partial(ProjectionPane, stage.workspace),
        )
    )
    stage.places.add(
        Place(
            name="vectors_plot",
            title="Vectors",
            area=Area.GEOMETRY,
            activities=[Activity.CALCULATE],
            make=partial(VectorsPane, stage.workspace),
        )
    )
