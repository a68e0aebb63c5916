"""One colour for each quantity, in light and dark, and the size of type and lines."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from qtpy.QtGui import QColor, QPalette

from hatmatrix.plotdata.marks import Colour

if TYPE_CHECKING:
    from hatmatrix.typeset import Look


@dataclass(frozen=True)
class Theme:
    """The colours and sizes. The hues are from Okabe and Ito's palette, darkened for text."""

    paper: str = "#ffffff"
    ink: str = "#1f1f1f"
    muted: str = "#595959"
    panel: str = "#f3f4f6"
    rule: str = "#d0d3d8"
    X: str = "#0072b2"
    fitted: str = "#007a5a"
    residual: str = "#c44e00"
    trial: str = "#9c3f87"
    pinned: str = "#7d6608"
    selection: str = "#ffe699"
    marker: str = "#ffc800"
    """The selection in a plot, where it has to show among other marks."""

    error: str = "#b3261e"
    zoom: float = 1
    weight: float = 1
    """Multiplies the thickness of lines."""

    @cached_property
    def hues(self) -> dict[Colour, str]:
        return {
            Colour.PAPER: self.paper,
            Colour.INK: self.ink,
            Colour.MUTED: self.muted,
            Colour.RULE: self.rule,
            Colour.X: self.X,
            Colour.FITTED: self.fitted,
            Colour.RESIDUAL: self.residual,
            Colour.TRIAL: self.trial,
            Colour.PINNED: self.pinned,
            Colour.SELECTED: self.marker,
            Colour.WARNING: self.error,
        }

    def matching(self, palette: QPalette) -> "Theme":
        paper = palette.color(QPalette.ColorRole.Base)
        colours = Theme()
        if paper.lightness() < 128:
            # Dark papers have a tint, such as Spyder's blue, and a plain grey would clash with it.
            colours = replace(_DARK, panel=_lightened(paper, 14), rule=_lightened(paper, 48))
        return replace(colours, paper=paper.name(), zoom=self.zoom, weight=self.weight)

    def look(self, width: float) -> "Look":
        return _look(
            width, 16 * self.zoom, self.ink, self.muted, self.X, self.fitted, self.residual
        )


_DARK = Theme(
    ink="#ececec",
    muted="#b0b3b8",
    X="#62b8ee",
    fitted="#3fd0a4",
    residual="#ff9d55",
    trial="#e79ad0",
    pinned="#dcc55e",
    selection="#66551c",
    error="#ff8a80",
)


def _lightened(colour: QColor, steps: int) -> str:
    parts = colour.red(), colour.green(), colour.blue()
    return QColor(*(min(part + steps, 255) for part in parts)).name()


@lru_cache(maxsize=32)
def _look(width: float, size: float, *colours: str) -> "Look":
    # It loads Typst, which drawing a plot does not need.
    from hatmatrix.typeset import Look

    return Look(width, size, *colours)


@lru_cache(maxsize=256)
def faded(colour: str, opacity: float = 1) -> QColor:
    """Shared between callers, so it must not be changed."""
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
