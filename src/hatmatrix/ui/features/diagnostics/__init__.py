"""The summary, the influence table and the residual plots."""

from typing import TYPE_CHECKING

from qtpy.QtCore import QObject
from qtpy.QtWidgets import QWidget

from hatmatrix.plotdata.influence_arrays import Measures
from hatmatrix.ui.shell.arrangement import Area

if TYPE_CHECKING:
    from hatmatrix.ui.shell.tutor import TutorWidget


class Diagnostics(QObject):
    def __init__(self, tutor: "TutorWidget") -> None:
        super().__init__(tutor)
        self._workspace = tutor.workspace
        self._measures: Measures | None = None
        tutor.arrangement.add_tab(Area.RESULTS, "Summary", self._summary)
        tutor.arrangement.add_tab(Area.RESULTS, "Influence", self._influence)
        tutor.arrangement.add_tab(Area.PLOTS, "Residuals", self._residuals)

    def measures(self) -> Measures | None:
        """Of the fit on show, worked out once for both the table and the plots."""
        fit = self._workspace.fit
        if fit is None or self._workspace.obstacle:
            self._measures = None
        elif self._measures is None or self._measures.fit is not fit:
            self._measures = Measures(fit)
        return self._measures

    def _summary(self) -> QWidget:
        from hatmatrix.ui.features.diagnostics.summary import SummaryPane

        return SummaryPane(self._workspace)

    def _influence(self) -> QWidget:
        from hatmatrix.ui.features.diagnostics.influence import InfluencePane

        return InfluencePane(self._workspace, self.measures)

    def _residuals(self) -> QWidget:
        from hatmatrix.ui.features.diagnostics.residuals import ResidualsPane

        return ResidualsPane(self._workspace, self.measures)
