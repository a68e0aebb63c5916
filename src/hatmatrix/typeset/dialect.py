"""What the printer asks of an output format. Arguments that are strings are already written."""

from collections.abc import Sequence
from typing import Literal, Protocol

from hatmatrix.notation import Glyph, Numeral

Ink = Literal["X", "fitted", "residual"]
INKS: dict[str, Ink] = {
    "X": "X",
    "column": "X",
    "x": "X",
    "predictor": "X",
    "yhat": "fitted",
    "e": "residual",
}
"""The colour of each quantity that has one."""

"""A quantity that has a colour of its own."""

Bracket = Literal["(", "[", "‖", "|"]


class Dialect(Protocol):
    """An output format."""

    def letter(self, glyph: Glyph, bold: bool = False, role: Ink | None = None) -> str:
        """A symbol. `role` is the quantity whose colour it takes."""

    def name(self, text: str) -> str:
        """A user's text inside mathematics. It must never be read as markup."""

    def sign(self, sign: str) -> str:
        """An operator or a relation, given in Unicode: + − · × = ≈ ≥ ∇ ⋯ ⋮ ⋱ and the like.

        A hyphen is the minus that negates.
        """

    def operator(self, word: str) -> str:
        """Such as tr and det."""

    def number(self, numeral: Numeral) -> str: ...

    def beside(self, *parts: str) -> str: ...

    def fraction(self, top: str, bottom: str) -> str: ...

    def root(self, body: str) -> str: ...

    def scripts(self, base: str, below: str = "", above: str = "") -> str: ...

    def prime(self, base: str) -> str: ...

    def brackets(self, body: str, kind: Bracket = "(") -> str: ...

    def matrix(self, rows: Sequence[Sequence[str]], bar: int = 0) -> str: ...

    def shaped(self, body: str, shape: str) -> str:
        """With its dimensions underneath."""

    def spot(self, index: int, body: str) -> str:
        """A number that can be pointed at."""

    def inline(self, body: str) -> str:
        """Mathematics within a sentence."""

    def words(self, text: str) -> str:
        """Text within a sentence. It must never be read as markup."""

    def line(self, sides: Sequence[Sequence[str]]) -> str:
        """A displayed line. It breaks between sides if it can, and else between their pieces."""
