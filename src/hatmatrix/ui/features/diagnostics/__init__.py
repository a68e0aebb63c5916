"""The summary, the influence table and the residual plots."""

from collections.abc import Callable
from functools import partial

from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.diagnostics.parts import SummaryPart
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    workspace = stage.workspace

    def add(name: str, title: str, area: Area, make: Callable[[], Pane]) -> None:
        activities = [Activity.ANALYSE]
        stage.places.add(Place(name=name, title=title, area=area, activities=activities, make=make))

    for part in SummaryPart:
        add(part.name.lower(), part.value, Area.WORK, partial(_summary, workspace, part))
    add("influence", "Influence", Area.WORK, partial(_influence, workspace))
    add("residual_plot", "Residuals", Area.GEOMETRY, partial(_residuals, workspace))


def _summary(workspace: Workspace, part: SummaryPart) -> Pane:
    from hatmatrix.ui.features.diagnostics.summary import SummaryPane

    return SummaryPane(workspace, part)


def _influence(workspace: Workspace) -> Pane:
    from hatmatrix.ui.features.diagnostics.influence import InfluencePane

    return InfluencePane(workspace)


def _residuals(workspace: Workspace) -> Pane:
    from hatmatrix.ui.features.diagnostics.residuals import ResidualsPane

    return ResidualsPane(workspace)
