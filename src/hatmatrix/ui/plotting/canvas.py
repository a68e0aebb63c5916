"""From a plot's own coordinates to pixels, and the pens of the present theme."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, starmap

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from qtpy.QtCore import QPointF, QRectF, Qt
from qtpy.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, qRgba

from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.marks import Colour, Curve, Dash, Place, Region
from hatmatrix.ui.core.theme import Theme, faded

_FAR = 1e5
"""Pixels. Qt is slow or wrong with coordinates far outside the picture."""

_NEAR = 4000
"""Pixels. A line that stays within this many needs no cutting."""

_PREMULTIPLIED = QImage.Format.Format_ARGB32_Premultiplied
_FEW_CORNERS = 12
_HUGE = 1e290
"""A plotted value as large as this may have overflowed, so no line is drawn towards it."""


@dataclass(frozen=True)
class Canvas:
    """The rectangle in which marks are drawn, and the ranges that it shows."""

    rect: QRectF
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    theme: Theme
    for_paper: bool = False
    """Whether the picture may be enlarged, so that nothing can be left to the nearest pixel."""

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Two rows: across, and down."""
        places: Floats = np.array([x, y], float)
        low, high, scale, offset = self._arrays
        np.minimum(np.maximum(places, low, out=places), high, out=places)
        return places * scale + offset

    def pixel(self, x: float, y: float) -> Place:
        (across, left), (down, top) = self._mapping
        return float(x) * across + left, float(y) * down + top

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(*self.pixel(x, y))

    @cached_property
    def _mapping(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """For each direction, the pixels in a unit and the pixel of 0."""
        (x0, x1), (y0, y1), rect = self.x_range, self.y_range, self.rect
        across, down = float(rect.width() / (x1 - x0)), float(rect.height() / (y0 - y1))
        return (across, rect.left() - x0 * across), (down, rect.top() - y1 * down)

    @cached_property
    def _arrays(self) -> tuple[Floats, ...]:
        """As columns: the least and the greatest coordinates that are kept, and the mapping."""
        rows = [
            [*sorted((end - offset) / scale for end in (-_FAR, _FAR)), scale, offset]
            for scale, offset in self._mapping
        ]
        return tuple(np.array(rows).T[:, :, None])

    def place(self, pixel: QPointF) -> tuple[float, float]:
        """The plot's coordinates of a pixel, or of the nearest one inside the plot."""
        (x0, x1), (y0, y1), rect = self.x_range, self.y_range, self.rect
        across = min(1, max(0, (pixel.x() - rect.left()) / rect.width()))
        down = min(1, max(0, (pixel.y() - rect.top()) / rect.height()))
        return x0 + across * (x1 - x0), y1 + down * (y0 - y1)

    def nearest(self, pixel: QPointF, x: Floats, y: Floats) -> int | None:
        """The index of the point under the mouse."""
        across, down = self.pixels(x, y)
        if not self.rect.adjusted(-4, -4, 4, 4).contains(pixel):
            return None
        squares = (across - pixel.x()) ** 2 + (down - pixel.y()) ** 2
        index = int(np.nanargmin(squares)) if np.isfinite(squares).any() else None
        return index if index is not None and squares[index] < (11 * self.theme.zoom) ** 2 else None

    def outline(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """A line in pixels, with whatever strays far outside laid along a rim.

        The part that can be seen keeps its true slope, however far off its ends are.
        """
        pixels = self.pixels(x, y)
        if not np.count_nonzero(np.abs(pixels) > _NEAR):
            return pixels
        across, up = places = np.array([x, y], float)
        places[:, ~(np.abs(places) < _HUGE).all(axis=0)] = np.nan
        up, across = _within(up, across, self.y_range)
        return self.pixels(*_within(across, up, self.x_range))

    def pieces(self, mark: Curve | Region) -> list[QPolygonF]:
        """The parts of its `outline` between NaNs. Labels and painting both ask for them."""
        if mark not in self._pieces:
            x, y = mark.x, mark.y
            if isinstance(mark, Region) and mark.outlined:
                # A closed outline keeps its last side true when it is cut to the plot.
                x, y = ([*values, values[0]] for values in np.array([x, y]).tolist())
            self._pieces[mark] = self._cut(np.asarray(x, float), np.asarray(y, float))
        return self._pieces[mark]

    def _cut(self, x: Floats, y: Floats) -> list[QPolygonF]:
        if 1 < len(x) < _FEW_CORNERS:
            corners = list(map(self.pixel, x.tolist(), y.tolist()))
            if all(abs(across) + abs(down) < _NEAR for across, down in corners):
                return [QPolygonF(list(starmap(QPointF, corners)))]
        pixels = self.outline(x, y)
        gaps = [-1, *np.isnan(pixels[0] + pixels[1]).nonzero()[0].tolist(), pixels.shape[1]]
        return [polygon(pixels[:, a + 1 : b]) for a, b in pairwise(gaps) if b - a > 2]

    @cached_property
    def _pieces(self) -> dict[Curve | Region, list[QPolygonF]]:
        return {}

    def holds(self, x: float, y: float) -> bool:
        return self.x_range[0] <= x <= self.x_range[1] and self.y_range[0] <= y <= self.y_range[1]

    def colour(self, colour: Colour, opacity: float = 1) -> QColor:
        return faded(self.theme.hues[colour], opacity)

    def pen(
        self, colour: Colour, width: float, opacity: float = 1, dash: Dash = Dash.SOLID
    ) -> QPen:
        return _pen(self.theme.hues[colour], opacity, width * self.theme.weight, dash)

    def columns(self, x: Floats) -> NDArray[np.intp]:
        """Pixels counted from the plot's left edge. Those outside it land on a one-pixel rim."""
        across, left = self._mapping[0]
        return _counted(x, across, left - self.rect.left() + 1, self.grid_shape[1])

    def rows(self, y: Floats) -> NDArray[np.intp]:
        """Likewise, from its top edge."""
        down, top = self._mapping[1]
        return _counted(y, down, top - self.rect.top() + 1, self.grid_shape[0])

    @property
    def grid_shape(self) -> tuple[int, int]:
        return int(self.rect.height()) + 2, int(self.rect.width()) + 2

    def stamp(self, painter: QPainter, mask: NDArray[np.bool_], colour: QColor) -> None:
        """Paint the pixels of a mask that is laid out as `rows` and `columns` say."""
        pixels = mask.astype(np.uint32)
        *hue, alpha = colour.red(), colour.green(), colour.blue(), colour.alpha()
        red, green, blue = (round(part * alpha / 255) for part in hue)
        pixels *= qRgba(red, green, blue, alpha)
        height, width = pixels.shape
        image = QImage(pixels.data, width, height, 4 * width, _PREMULTIPLIED)
        painter.drawImage(self.rect.topLeft() - QPointF(1, 1), image)


def _counted(values: Floats, scale: float, offset: float, count: int) -> NDArray[np.intp]:
    with np.errstate(over="ignore"):
        places = values * scale
    places += offset
    # Unlike `clip`, this also takes a NaN to the rim.
    return np.fmin(np.fmax(places, 0, out=places), count - 1, out=places).astype(np.intp)


def polygon(pixels: Floats) -> QPolygonF:
    """A long one is filled from the array, since making its points one by one is slow."""
    if pixels.shape[1] < _FEW_CORNERS:
        return QPolygonF(list(map(QPointF, *pixels.tolist())))
    result: QPolygonF = create_qpolygonf(pixels.shape[1])
    ndarray_from_qpolygonf(result)[:] = pixels.T
    return result


@lru_cache(maxsize=128)
def _pen(hue: str, opacity: float, width: float, dash: Dash) -> QPen:
    pen = QPen(faded(hue, opacity), width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dash is not Dash.SOLID:
        pen.setDashPattern(list(dash.value))
    return pen


def _within(values: Floats, others: Floats, seen: tuple[float, float]) -> tuple[Floats, Floats]:
    """A line with corners added where it leaves a range a little wider than `seen`, and clamped."""
    margin = (seen[1] - seen[0]) / 4
    low, high = seen[0] - margin, seen[1] + margin
    for limit, beyond in ((low, np.less), (high, np.greater)):
        if (outside := beyond(values, limit)).any():
            steps = np.diff(values)
            k = np.flatnonzero((outside[:-1] != outside[1:]) & ~np.isnan(steps))
            # Measured from the end that is inside, so that a far end costs no accuracy.
            near, far = k + outside[k], k + ~outside[k]
            shares = (limit - values[near]) / (values[far] - values[near])
            others = np.insert(others, k + 1, others[near] + shares * (others[far] - others[near]))
            values = np.insert(values, k + 1, limit)
    return values.clip(low, high), others
