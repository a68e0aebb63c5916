"""The usual tools, doing the work that Hat Matrix is measured against."""

import numpy as np
import statsmodels.api as sm
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure


class Notebook:
    """A statsmodels fit with Cook's distances, and an Agg redraw of a scatter and a 3-D axes."""

    def __init__(self, columns):
        *predictors, self.y = (np.array(cells, dtype=float) for cells in columns.values())
        self.design = sm.add_constant(np.column_stack(predictors))
        self.x = predictors[0]
        self.canvas = FigureCanvasAgg(Figure(figsize=(13.66, 4.4), dpi=100))
        flat = self.canvas.figure.add_subplot(1, 2, 1)
        space = self.canvas.figure.add_subplot(1, 2, 2, projection="3d")
        (self.points,) = flat.plot(self.x, self.y, "o" if len(self.y) <= 100 else ".")
        (self.line,) = flat.plot([], [])
        self.arrows = [space.plot([0, 1], [0, 1], [0, 1])[0] for _ in range(3)]
        self.canvas.draw()

    def edit(self, row, value):
        self.y[row] = value
        result = sm.OLS(self.y, self.design).fit()
        _ = result.get_influence().cooks_distance
        ends = [self.x.argmin(), self.x.argmax()]
        self.points.set_ydata(self.y)
        self.line.set_data(self.x[ends], result.fittedvalues[ends])
        for arrow, vector in zip(
            self.arrows, (self.y, result.fittedvalues, result.resid), strict=True
        ):
            arrow.set_data_3d(*([0, v] for v in vector[:3] / np.abs(self.y[:3]).max()))
        self.canvas.draw()


R_SCRIPT = "summary(lm(y ~ ., read.csv(commandArgs(TRUE)[1])))"
BARE_IMPORTS = "import PySide6.QtWidgets, pyqtgraph, sympy"
