"""The plots. A pane describes a `Picture` made of marks, and a `Plot` draws it."""

from hatmatrix.ui.plots.bowl import BowlPane
from hatmatrix.ui.plots.fit_pane import FitPane
from hatmatrix.ui.plots.projection import ProjectionPane

__all__ = ["BowlPane", "FitPane", "ProjectionPane"]
