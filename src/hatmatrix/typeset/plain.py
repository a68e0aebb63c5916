"""Mathematics as Unicode text, for screen readers and tooltips."""

import re
from collections.abc import Sequence

from hatmatrix.notation import Glyph, Numeral, subscript, superscript
from hatmatrix.typeset.dialect import Bracket, Ink

_HAS_SUBSCRIPT = set("0123456789-+=()ijknmp")
_HAS_SUPERSCRIPT = set("0123456789-−nmT")
_SCRIPTS = r"(?:[₀-₎ᵢⱼₖₙₘₚ⁰¹²³⁴-⁹⁻ᵀ′]|[_^]\{[^{}]*\})*"
_ONE_THING = re.compile(
    rf"(?:√?[0-9.]+|[A-Za-zŶŷȳȲα-ω][\u0302\u0304]?|SS[ERT]|SSTO|[RET]SS){_SCRIPTS}"
)
_CALL = re.compile(r"(E|[A-Za-z][a-z]+) \(")
_OPEN_ENDED = re.compile("[0-9]+/[0-9]+|√[0-9]+")


def _top(text: str) -> str:
    return f"({text})" if re.search(r"[\s·/×]", text) else text


def _bottom(text: str) -> str:
    """After a slash, a product would be read as dividing by its first factor alone."""
    return text if _ONE_THING.fullmatch(text) else f"({text})"


def _before(text: str, following: str) -> str:
    """In 9/2u and √2u, the u could be read as under the line or under the root."""
    is_open = following[:1] not in ("", " ", "·", ",") and _OPEN_ENDED.fullmatch(text)
    return f"({text})" if is_open else text


class Plain:
    """The dialect of plain text. What it writes can be typed back in."""

    def letter(self, glyph: Glyph, bold: bool = False, role: Ink | None = None) -> str:
        return str(glyph)

    def name(self, text: str) -> str:
        return text

    def sign(self, sign: str) -> str:
        return f" {sign} " if sign in "+−=≈≠<>≤≥×∼←↔⊥∈" else sign.replace("-", "−")

    def operator(self, word: str) -> str:
        return f"{word} "

    def number(self, numeral: Numeral) -> str:
        return numeral.bare

    def beside(self, *parts: str) -> str:
        closed = map(_before, parts, [*parts[1:], ""])
        return _CALL.sub(r"\1(", "".join(closed))

    def fraction(self, top: str, bottom: str) -> str:
        return f"({_top(top)}/{_bottom(bottom)})"

    def root(self, body: str) -> str:
        return f"√{body}" if body.isdecimal() else f"√({body})"

    def scripts(self, base: str, below: str = "", above: str = "") -> str:
        below, above = below.replace(" ", ""), above.replace(" ", "")
        low, high = subscript(below).replace("=", "₌"), superscript(above).replace("T", "ᵀ")
        if not set(below) <= _HAS_SUBSCRIPT:
            low = f"_{{{below}}}"
        if not set(above) <= _HAS_SUPERSCRIPT:
            high = f"^{{{above}}}"
        return base + low + high

    def prime(self, base: str) -> str:
        return f"{base}′"

    def brackets(self, body: str, kind: Bracket = "(") -> str:
        return kind + body + {"(": ")", "[": "]", "‖": "‖", "|": "|"}[kind]

    def matrix(self, rows: Sequence[Sequence[str]], bar: int = 0) -> str:
        def written(row: Sequence[str]) -> str:
            return " | ".join(", ".join(part) for part in (row[:bar], row[bar:]) if part)

        return f"[{'; '.join(map(written, rows))}]"

    def shaped(self, body: str, shape: str) -> str:
        return f"{body}({shape})"

    def spot(self, index: int, body: str) -> str:
        return body

    def inline(self, body: str) -> str:
        return body

    def words(self, text: str) -> str:
        return text

    def line(self, sides: Sequence[Sequence[str]]) -> str:
        return self.beside(*(piece for side in sides for piece in side)).strip()
