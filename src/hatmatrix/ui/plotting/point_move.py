"""Moving one point of a scatter, by the mouse or the arrow keys."""

from qtpy.QtCore import QPointF

from hatmatrix.plotdata.fit.cells import directions
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.ui.plotting.plot import Drag, Plot


class PointMove(Drag):
    """Turns a move into new text for a row's cells. A subclass writes `preview` and `finish`."""

    def __init__(self, plot: Plot, scatter: Scatter, position: int, grip: QPointF) -> None:
        self._canvas = plot.canvas
        self.row = scatter.fit.frame.table_row(position)
        self.texts: dict[str, str] | None = None
        """By column, or None until it has been moved."""

        self.ways = directions(scatter, plot.picture.x, plot.picture.y)
        self._grip = plot.canvas.place(grip)
        self._start = float(scatter.x[position]), float(scatter.y[position])
        self._steps = [float(way.axis.step / way.axis.scale.unit) for way in self.ways]

    def preview(self) -> None:
        raise NotImplementedError

    def move(self, pixel: QPointF) -> None:
        x, y = self._canvas.place(pixel)
        self._shift(x - self._grip[0], y - self._grip[1])
        self.preview()

    def nudge(self, across: int, up: int) -> None:
        self._shift(across * self._steps[0], up * self._steps[1])
        self.finish()

    def _shift(self, *distances: float) -> None:
        """A cell keeps its text unless the point has really moved that way."""
        self.texts = {}
        for way, start, step, far in zip(
            self.ways, self._start, self._steps, distances, strict=True
        ):
            if abs(far) > step / 2:
                self.texts |= way.cell(start + far, self.row)
