"""A pane with a plot in it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from qtpy.QtCore import QPoint, QPointF, Qt
from qtpy.QtWidgets import QToolTip

from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.wording import Wording
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.text import tooltip
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.plotting.plot import Plot

if TYPE_CHECKING:
    from hatmatrix.plotdata.sampling.shown_sample import ShownSample


class PlotPane(Pane):
    """Joins a `Plot` to the workspace. A subclass puts `plot` in its layout."""

    def __init__(self, workspace: Workspace, name: str, plot_name: str) -> None:
        super().__init__(workspace, name)
        self.plot = Plot(self)
        self.plot.setAccessibleName(plot_name)
        self.setFocusProxy(self.plot)
        self.plot.reframed.connect(self.refresh)
        self.plot.menu_wanted.connect(self._ask_for_menu)
        workspace.opened.connect(self.start_afresh)

    @property
    def wording(self) -> Wording:
        style = self.workspace.style
        return Wording(
            self.workspace.notation, replace(style, decimals=True) if self.sample else style
        )

    @property
    def sample(self) -> "ShownSample | None":
        """The simulated draw that stands in for the data, until they are next edited."""
        sample = self.workspace.view.sample
        return sample if sample and sample.source is self.workspace.fit else None

    def start_afresh(self) -> None:
        """Forget whatever the user chose for the last document."""
        self.plot.start_afresh()

    def show_picture(self, picture: Picture) -> None:
        self.plot.show_picture(picture, self.workspace.theme)

    def point_out(self, pixel: QPointF, tip: str, cursor: Qt.CursorShape | None) -> None:
        """Tell of what is under the mouse."""
        QToolTip.showText(self.plot.mapToGlobal(pixel.toPoint()), tooltip(tip), self)
        if cursor is None:
            self.plot.viewport().unsetCursor()
        else:
            self.plot.viewport().setCursor(cursor)

    def _ask_for_menu(self, place: QPoint) -> None:
        self.workspace.context_menu_wanted.emit(self.plot, place)
