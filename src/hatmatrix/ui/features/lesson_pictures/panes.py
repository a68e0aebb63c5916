"""A pane for each lesson's picture."""

from collections.abc import Callable
from functools import partial

from hatmatrix.lessons import LESSONS
from hatmatrix.plotdata.lessons.digits import accuracies, digits_picture
from hatmatrix.plotdata.lessons.ellipse import ellipse_picture
from hatmatrix.plotdata.lessons.equations import equations_picture
from hatmatrix.plotdata.lessons.onto_line import adding_picture, line_picture
from hatmatrix.plotdata.lessons.subspaces import subspaces_picture
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression import Fit
from hatmatrix.regression.lines import ColumnLines
from hatmatrix.regression.rounded_routes import MOST_ROWS
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.plot_pane import PlotPane

_Drawing = Callable[[Fit, Wording, bool, bool], Picture]
"""From a fit, the wording, whether y has been typed, and whether the solution may be shown."""


def can_show(name: str, workspace: Workspace, fit: Fit) -> bool:
    """Whether the lesson on show applies, and this pane has something to add to it."""
    if not fit.is_ordinary or LESSONS[workspace.view.lesson].obstacle(fit):
        return False
    if name in ("digits_plot", "digits_slider"):
        return fit is workspace.fit and fit.n <= MOST_ROWS
    return name != "adding_plot" or len(ColumnLines(fit).places) > 1


class LessonPlotPane(PlotPane):
    """A picture of the data as they are now. A subclass writes `picture_of`."""

    def __init__(self, workspace: Workspace, name: str, title: str) -> None:
        super().__init__(workspace, name, title)
        self.column.addWidget(self.plot, 1)

    def picture_of(self, fit: Fit) -> Picture:
        raise NotImplementedError

    def redraw(self) -> None:
        workspace, fit = self.workspace, self.workspace.columns_fit
        is_on_show = workspace.view.lesson in LESSONS and not workspace.view.concealed
        if fit and is_on_show and can_show(self.objectName(), workspace, fit):
            self.show_picture(self.picture_of(fit))
        else:
            self.show_picture(Picture.saying(workspace.obstacle))


class VectorsPlotPane(LessonPlotPane):
    """One that shows y and its solution, as far as they are known."""

    def __init__(self, drawing: _Drawing, workspace: Workspace, name: str, title: str) -> None:
        super().__init__(workspace, name, title)
        self._drawing = drawing

    def picture_of(self, fit: Fit) -> Picture:
        has_y = fit is self.workspace.fit
        return self.result(self._drawing, fit, self.wording, has_y, not self.withholds_solution)


class EllipsePane(LessonPlotPane):
    """What X does to the unit circle."""

    def picture_of(self, fit: Fit) -> Picture:
        return self.result(ellipse_picture, fit, self.wording)


class DigitsPane(LessonPlotPane):
    """The accuracy of both routes, with the slider's k marked."""

    def picture_of(self, fit: Fit) -> Picture:
        return digits_picture(self.result(accuracies, fit), self.workspace.view.digits)


PANES: dict[str, Callable[[Workspace, str, str], LessonPlotPane]] = {
    "line_plot": partial(VectorsPlotPane, line_picture),
    "adding_plot": partial(VectorsPlotPane, adding_picture),
    "equations_plot": partial(VectorsPlotPane, equations_picture),
    "subspaces_plot": partial(VectorsPlotPane, subspaces_picture),
    "ellipse_plot": EllipsePane,
    "digits_plot": DigitsPane,
}
