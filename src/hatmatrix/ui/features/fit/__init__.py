"""The scatter plot with its fit."""

from functools import partial

from hatmatrix.notation import Course
from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.features.fit.pane import FitPane
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    workspace = stage.workspace

    def has_a_line() -> bool:
        """A bare system is a picture of vectors, unless it is a line's: ones, and one more."""
        fit = workspace.fit
        return not workspace.in_brackets or bool(
            fit and fit.n >= 3 and fit.p <= 2 and fit.leading_ones
        )

    stage.places.add(
        Place(
            name="fit_plot",
            title="Fit",
            area=Area.PLOTS,
            activities=[Activity.EXPLORE, Activity.ANALYSE],
            make=partial(FitPane, workspace),
            applies=has_a_line,
        )
    )
    stage.menus.add(
        MenuName.VIEW,
        Command(
            "Weights and pull of the selected row",
            lambda: workspace.set_view(overlays=not workspace.view.overlays),
            checked=lambda: workspace.view.overlays,
            applies=has_a_line,
        ),
        Command(
            "Confidence and prediction bands",
            lambda: workspace.set_view(bands=not workspace.view.bands),
            checked=lambda: workspace.view.bands,
            applies=lambda: workspace.notation.course is Course.STATISTICS,
        ),
    )
