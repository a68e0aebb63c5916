"""The pictures that belong to single lessons, and the slider for the digits that are kept."""

from collections.abc import Callable
from functools import partial

from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.stage import Stage

_PICTURES = {
    "line_plot": ("onto-a-line", "Onto a line", Area.PLOTS),
    "adding_plot": ("onto-a-line", "Adding two projections", Area.GEOMETRY),
    "equations_plot": ("no-solution", "The equations as lines", Area.PLOTS),
    "subspaces_plot": ("subspaces", "The four subspaces", Area.PLOTS),
    "ellipse_plot": ("svd", "The circle and its ellipse", Area.PLOTS),
    "digits_plot": ("why-qr", "Digits that are right", Area.PLOTS),
}
"""For each pane: its lesson, its title and its place."""


def install(stage: Stage) -> None:
    workspace = stage.workspace

    def place(
        name: str, lesson: str, title: str, area: Area, make: Callable[[], Pane]
    ) -> Place[Pane]:
        return Place(
            name=name,
            title=title,
            area=area,
            activities=[Activity.EXPLORE],
            make=make,
            applies=partial(_applies, workspace, name, lesson),
            comes_forward=True,
        )

    for name, (lesson, title, area) in _PICTURES.items():
        stage.places.add(place(name, lesson, title, area, partial(_pane, workspace, name, title)))
    slider = partial(_slider, workspace)
    stage.places.add_strip(place("digits_slider", "why-qr", "Digits kept", Area.WORK, slider))


def _applies(workspace: Workspace, name: str, lesson: str) -> bool:
    if workspace.view.lesson != lesson or not (fit := workspace.columns_fit):
        return False
    from hatmatrix.ui.features.lesson_pictures.panes import can_show

    return can_show(name, workspace, fit)


def _pane(workspace: Workspace, name: str, title: str) -> Pane:
    from hatmatrix.ui.features.lesson_pictures.panes import PANES

    return PANES[name](workspace, name, title)


def _slider(workspace: Workspace) -> Pane:
    from hatmatrix.ui.features.lesson_pictures.slider import DigitsSlider

    return DigitsSlider(workspace)
