"""Each penalised coefficient against λ."""

from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.ridge_path import Paths, paths_picture
from hatmatrix.regression.ridge import NormalEquations
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.plot_pane import PlotPane


class PathsPane(PlotPane):
    """The coefficients' paths, with the present λ marked on them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "ridge_paths", "The coefficients against λ")
        self.column.addWidget(self.plot, 1)

    def redraw(self) -> None:
        fit, notation = self.workspace.fit, self.workspace.notation
        if self.obstacle or fit is None:
            self.show_picture(Picture.saying(self.obstacle))
            return
        paths = self.result(Paths.of, self.result(NormalEquations.of, fit))
        axes = self.plot.framing.axes(*paths.axes(notation))
        self.show_picture(self.result(paths_picture, paths, fit, axes, notation))
