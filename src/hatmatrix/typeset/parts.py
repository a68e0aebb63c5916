"""Written mathematics as a tree. A dialect renders it as text, and the window sets it in glyphs."""

from collections.abc import Iterable
from dataclasses import dataclass

from hatmatrix.notation import Glyph, Numeral
from hatmatrix.typeset.dialect import Bracket, Dialect, Ink


class MarkedPart:
    """Any part that the formats write differently. It is never changed."""

    __slots__ = ()

    def render(self, d: Dialect) -> str:
        raise NotImplementedError


Part = str | MarkedPart
"""A string is the same in every format: digits, or the T of a transpose. An empty one is absent."""


def render(part: Part, dialect: Dialect) -> str:
    return part if isinstance(part, str) else part.render(dialect)


def beside(*parts: Part) -> Part:
    """One after another, without those that are absent."""
    flat: list[Part] = []
    for part in filter(None, parts):
        flat += part.parts if isinstance(part, Sequenced) else [part]
    return Sequenced(tuple(flat)) if len(flat) > 1 else flat[0] if flat else ""


# These are not frozen, because that makes them twice as slow to build and an edit builds hundreds.


@dataclass(slots=True, unsafe_hash=True)
class Lettered(MarkedPart):
    """A symbol, in the colour of its quantity."""

    glyph: Glyph
    bold: bool = False
    ink: Ink | None = None

    def render(self, d: Dialect) -> str:
        return d.letter(self.glyph, self.bold, self.ink)


@dataclass(slots=True, unsafe_hash=True)
class Quoted(MarkedPart):
    """A user's text."""

    text: str

    def render(self, d: Dialect) -> str:
        return d.name(self.text)


@dataclass(slots=True, unsafe_hash=True)
class Sign(MarkedPart):
    """An operator or a relation, in Unicode."""

    sign: str

    def render(self, d: Dialect) -> str:
        return d.sign(self.sign)


@dataclass(slots=True, unsafe_hash=True)
class OperatorName(MarkedPart):
    """A word such as tr or det."""

    word: str

    def render(self, d: Dialect) -> str:
        return d.operator(self.word)


@dataclass(slots=True, unsafe_hash=True)
class Spotted(MarkedPart):
    """One of the student's numbers, with its place among the printer's spots."""

    index: int
    numeral: Numeral
    slashed: bool = False
    """Whether a fraction is written on one level, as 9/7."""

    def render(self, d: Dialect) -> str:
        if self.slashed and self.numeral.denominator:
            top = d.number(self.numeral._replace(denominator=None))
            return d.spot(self.index, d.beside(top, d.sign("/"), self.numeral.denominator))
        return d.spot(self.index, d.number(self.numeral))


@dataclass(slots=True, unsafe_hash=True)
class Numbered(MarkedPart):
    """A number that has no spot."""

    numeral: Numeral

    def render(self, d: Dialect) -> str:
        return d.number(self.numeral)


@dataclass(slots=True, unsafe_hash=True)
class Sequenced(MarkedPart):
    """Parts side by side. `beside` makes it."""

    parts: tuple[Part, ...]

    def render(self, d: Dialect) -> str:
        return d.beside(*(render(part, d) for part in self.parts))


@dataclass(slots=True, unsafe_hash=True)
class Stacked(MarkedPart):
    """A fraction."""

    top: Part
    bottom: Part

    def render(self, d: Dialect) -> str:
        return d.fraction(render(self.top, d), render(self.bottom, d))


@dataclass(slots=True, unsafe_hash=True)
class Radical(MarkedPart):
    """A square root."""

    body: Part

    def render(self, d: Dialect) -> str:
        return d.root(render(self.body, d))


@dataclass(slots=True, unsafe_hash=True)
class Scripted(MarkedPart):
    """A part with a subscript, a superscript or both."""

    base: Part
    below: Part = ""
    above: Part = ""

    def render(self, d: Dialect) -> str:
        return d.scripts(render(self.base, d), render(self.below, d), render(self.above, d))


@dataclass(slots=True, unsafe_hash=True)
class Primed(MarkedPart):
    """A part with the prime that marks a transpose."""

    base: Part

    def render(self, d: Dialect) -> str:
        return d.prime(render(self.base, d))


@dataclass(slots=True, unsafe_hash=True)
class Bracketed(MarkedPart):
    """A part between brackets that grow with it."""

    body: Part
    kind: Bracket = "("

    def render(self, d: Dialect) -> str:
        return d.brackets(render(self.body, d), self.kind)


@dataclass(slots=True, unsafe_hash=True)
class Tabled(MarkedPart):
    """A matrix written out, with a bar after `bar` columns."""

    rows: tuple[tuple[Part, ...], ...]
    bar: int = 0

    def render(self, d: Dialect) -> str:
        return d.matrix([[render(cell, d) for cell in row] for row in self.rows], self.bar)


@dataclass(slots=True, unsafe_hash=True)
class Dimensioned(MarkedPart):
    """A part with its dimensions underneath."""

    body: Part
    shape: Part

    def render(self, d: Dialect) -> str:
        return d.shaped(render(self.body, d), render(self.shape, d))


def table(rows: Iterable[Iterable[Part]], bar: int = 0) -> Tabled:
    return Tabled(tuple(map(tuple, rows)), bar)
