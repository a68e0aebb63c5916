"""Turning a solid picture by the mouse or the arrow keys."""

from collections.abc import Callable

from qtpy.QtCore import QPointF, Qt

from hatmatrix.plotdata.camera import Camera
from hatmatrix.ui.plotting.plot import ARROWS, Drag, Plot

_RADIANS_PER_PIXEL = 0.01
_PIXELS_PER_KEY = 10


class Turntable:
    """A plot's camera: `home`, until the user turns it, and again once the view is reset."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self.home = self._turned = Camera()

    @property
    def camera(self) -> Camera:
        return self._turned if self._plot.is_turned else self.home

    def grip(self, pixel: QPointF, clicked: Callable[[], None]) -> None:
        """After a press on nothing. With Shift it is left to the plot, which pans."""
        if not self._plot.is_shifted:
            self._plot.begin(_Turn(self, pixel, clicked))

    def press(self, key: Qt.Key) -> bool:
        """Whether the key was one that turns."""
        if key in ARROWS:
            across, up = ARROWS[key]
            self.turn(QPointF(across, -up) * _PIXELS_PER_KEY)
        return key in ARROWS

    def turn(self, pixels: QPointF) -> None:
        angles = pixels * _RADIANS_PER_PIXEL
        self._turned, self._plot.is_turned = self.camera.turned(angles.x(), angles.y()), True
        self._plot.reframed.emit()


class _Turn(Drag):
    holds_axes = False

    def __init__(self, table: Turntable, pixel: QPointF, clicked: Callable[[], None]) -> None:
        self._table, self._last, self._clicked = table, pixel, clicked
        self._has_moved = False

    def move(self, pixel: QPointF) -> None:
        moved, self._last, self._has_moved = pixel - self._last, pixel, True
        self._table.turn(moved)

    def finish(self) -> None:
        if not self._has_moved:
            self._clicked()
