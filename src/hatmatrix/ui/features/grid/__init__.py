"""The formula line and the spreadsheet of X, y and the results."""

from hatmatrix.ui.features.grid.data_pane import DataPane

__all__ = ["DataPane"]
