"""Typst markup to pictures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

import typst

from hatmatrix.typeset.dialect import Ink

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_BEYOND_EMBEDDED_FONTS = re.compile("[\u0590-\u1cff\u2e80-\U0001d3ff\U0001d800-\U0010ffff]")
_NUMBERS = re.compile(r"-?[\d.]+(?:e-?\d+)?")

Rectangle = tuple[float, float, float, float]
"""Left, top, width and height, in points."""


@cache
def template(name: str) -> str:
    return files("hatmatrix.resources").joinpath(f"typst/{name}.typ").read_text(encoding="utf-8")


def needs_system_fonts(source: str) -> bool:
    """Finding the system's fonts is slow, so it waits for a name in a script that needs them."""
    return _BEYOND_EMBEDDED_FONTS.search(source) is not None


@dataclass(frozen=True)
class Look:
    """The size and colours of type. Lengths are in points, which on screen are logical pixels."""

    width: float = 480
    size: float = 16
    ink: str = "#1f1f1f"
    muted: str = "#595959"
    X: str = "#0072b2"
    fitted: str = "#007a5a"
    residual: str = "#c44e00"

    @property
    def quantities(self) -> dict[Ink, str]:
        return {"X": self.X, "fitted": self.fitted, "residual": self.residual}

    def preamble(self, spots: bool = False) -> str:
        """Defines what the Typst dialect calls. With `spots`, each number becomes a link."""
        inks = [("ink", self.ink), ("muted", self.muted), *self.quantities.items()]
        colours = ", ".join(f'{name}: rgb("{colour}")' for name, colour in inks)
        look = f"width: {self.width}pt, size: {self.size}pt, spots: {str(spots).lower()}, {colours}"
        return f"#let look = ({look})\n{template('mathematics')}"


class Engine:
    """Typst's compiler, kept between pictures."""

    def __init__(self) -> None:
        self._compilers: dict[bool, typst.Compiler] = {}

    def png(self, markup: str, look: Look, pixel_ratio: float = 1) -> bytes:
        return self.compile(look.preamble() + template("snippet") + markup, "png", 72 * pixel_ratio)

    def spots(self, markup: str, look: Look) -> dict[int, Rectangle]:
        """Where each of the printer's spots lies in the picture."""
        from xml.etree import ElementTree

        svg = self.compile(look.preamble(spots=True) + template("snippet") + markup, "svg")
        return dict(_links(ElementTree.fromstring(svg), 0, 0, 1))

    def compile(self, source: str, format: "typst.OutputFormat", ppi: float = 72) -> bytes:
        system = needs_system_fonts(source)
        if system not in self._compilers:
            self._compilers[system] = typst.Compiler(ignore_system_fonts=not system)
        result = self._compilers[system].compile(source.encode(), format=format, ppi=ppi)
        assert isinstance(result, bytes)
        return result


def _links(element: "Element", x: float, y: float, scale: float) -> Iterator[tuple[int, Rectangle]]:
    if transform := element.get("transform"):
        numbers = list(map(float, _NUMBERS.findall(transform)))
        if transform.startswith("translate"):
            numbers = [1, 0, 0, 1, *numbers, 0]
        elif transform.startswith("scale"):
            numbers = [numbers[0], 0, 0, 0, 0, 0]
        x, y, scale = x + scale * numbers[4], y + scale * numbers[5], scale * numbers[0]
    if element.tag.endswith("}a"):
        target = next(text for key, text in element.items() if key.endswith("href"))
        width, height = (scale * float(element[0].attrib[key]) for key in ("width", "height"))
        yield int(target.removeprefix("spot:")), (x, y, width, height)
    for child in element:
        if child.tag.endswith(("}g", "}a")):
            yield from _links(child, x, y, scale)
