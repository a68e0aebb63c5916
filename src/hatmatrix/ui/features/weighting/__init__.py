"""Weights and ridge: their controls under the data, and the coefficients' paths."""

from functools import partial

from qtpy.QtCore import QObject

from hatmatrix.document.weighting import set_ridge
from hatmatrix.lessons import LESSONS, lesson_for
from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    workspace = stage.workspace

    def has_ridge() -> bool:
        return bool(workspace.document.ridge)

    stage.places.add_strip(
        Place(
            name="weighting",
            title="Weights and penalty",
            area=Area.DATA,
            activities=list(Activity),
            make=partial(_controls, workspace),
            applies=lambda: (
                workspace.view.has_grid and (has_ridge() or bool(workspace.document.weights))
            ),
        )
    )
    paths = stage.places.add(
        Place(
            name="ridge_paths",
            title=lambda: workspace.notation.either("Coefficient paths", "{betahat} against λ"),
            area=Area.GEOMETRY,
            activities=[Activity.EXPLORE, Activity.ANALYSE],
            make=partial(_paths, workspace),
            applies=has_ridge,
        )
    )

    def switch_ridge() -> None:
        workspace.edit(set_ridge, "" if has_ridge() else "1")
        if paths.is_offered_in(workspace.view.activity):
            stage.places.show_pane(paths)

    stage.menus.add(MenuName.MODEL, Command("Ridge penalty", switch_ridge, checked=has_ridge))
    _LessonChooser(stage)


class _LessonChooser(QObject):
    """Turns to the lesson that derives this kind of fit, when the kind changes."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.widget)
        self._workspace = stage.workspace
        self._kind = False, False
        stage.workspace.changing.connect(self._follow)

    def _follow(self) -> None:
        workspace = self._workspace
        if (fit := workspace.fit) is None:
            return
        before, self._kind = self._kind, (fit.is_weighted, bool(fit.ridge))
        if before != self._kind:
            shown = LESSONS.get(workspace.view.lesson)
            if shown is None or shown.obstacle(fit):
                workspace.set_view(lesson=lesson_for(fit, workspace.notation.course).name)


def _controls(workspace: Workspace) -> Pane:
    from hatmatrix.ui.features.weighting.controls import WeightingControls

    return WeightingControls(workspace)


def _paths(workspace: Workspace) -> Pane:
    from hatmatrix.ui.features.weighting.paths import PathsPane

    return PathsPane(workspace)
