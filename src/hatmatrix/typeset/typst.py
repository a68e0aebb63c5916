"""Typst markup. The functions that it calls are in resources/typst/mathematics.typ."""

from collections.abc import Sequence

from hatmatrix.notation import Glyph, Numeral
from hatmatrix.typeset.dialect import Bracket, Ink
from hatmatrix.typeset.width import most_ems

_ESCAPES = dict.fromkeys(range(32), " ") | {ord("\\"): "\\\\", ord('"'): '\\"'}
_SIGNS = {"⊥": "perp", "∑": "sum", ",": "\\,", "*": "ast", "/": "slash"}
_ACCENTS = {"hat": "hat", "bar": "macron"}


def string(text: str) -> str:
    """A string literal: the only form in which users' text reaches Typst."""
    return '"' + text.translate(_ESCAPES) + '"'


class Typst:
    """The dialect that the screen and PDF reports are set from."""

    def letter(self, glyph: Glyph, bold: bool = False, role: Ink | None = None) -> str:
        written = glyph.letter if len(glyph.letter) == 1 else string(glyph.letter)
        if bold:
            written = f"bold(upright({written}))" if written.isascii() else f"bold({written})"
        if glyph.accent:
            written = f"{_ACCENTS[glyph.accent]}({written})"
        if glyph.accent == "bar":
            # Two bars that touch would read as the mean of a product.
            written += " #h(0.1em)"
        return f"ink{role}({written})" if role else written

    def name(self, text: str) -> str:
        return (
            text
            if len(text) == 1 and text.isascii() and text.isalpha()
            else f"name({string(text)})"
        )

    def sign(self, sign: str) -> str:
        return _SIGNS.get(sign, sign)

    def operator(self, word: str) -> str:
        return f"op({string(word)})"

    def number(self, numeral: Numeral) -> str:
        written = numeral.digits
        if numeral.denominator:
            written = self.fraction(written, numeral.denominator)
        elif numeral.exponent is not None:
            written += f" times 10^({numeral.exponent})"
        return f"−{written}" if numeral.negative else written

    def beside(self, *parts: str) -> str:
        return " ".join(filter(None, parts))

    def fraction(self, top: str, bottom: str) -> str:
        return f"frac({top}, {bottom})"

    def root(self, body: str) -> str:
        return f"sqrt({body})"

    def scripts(self, base: str, below: str = "", above: str = "") -> str:
        scripts = [f"{place}: {script}" for place, script in (("b", below), ("t", above)) if script]
        return f"attach({base}, {', '.join(scripts)})"

    def prime(self, base: str) -> str:
        return f"attach({base}, tr: primes(#1))"

    def brackets(self, body: str, kind: Bracket = "(") -> str:
        return {"(": "lr(({}))", "[": "lr([{}])", "‖": "norm({})", "|": "abs({})"}[kind].format(
            body
        )

    def matrix(self, rows: Sequence[Sequence[str]], bar: int = 0) -> str:
        augment = f"augment: #{bar}, " if bar else ""
        gap = ""
        if any("frac(" in cell for row in rows for cell in row):
            # Typst would set fractions small, and let those in neighbouring rows touch.
            gap, rows = "row-gap: #0.6em, ", [[f"display({cell})" for cell in row] for row in rows]
        return f"mat({augment}{gap}{'; '.join(map(', '.join, rows))})"

    def shaped(self, body: str, shape: str) -> str:
        return f"shaped({body}, {shape})"

    def spot(self, index: int, body: str) -> str:
        return f"spot(#{index}, {body})"

    def inline(self, body: str) -> str:
        return f"${body}$"

    def words(self, text: str) -> str:
        return f"#{string(text)};"

    def line(self, sides: Sequence[Sequence[str]]) -> str:
        arrays = ("(" + "".join(f"${piece}$, " for piece in side) + ")" for side in sides)
        widest = max(most_ems(piece) for side in sides for piece in side)
        return f"#math-line(widest: {widest}, {', '.join(arrays)});"
