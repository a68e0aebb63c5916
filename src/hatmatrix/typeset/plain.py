"""Mathematics as Unicode text, for screen readers and tooltips."""

import re
from collections.abc import Sequence

from hatmatrix.notation import Glyph, Numeral, subscript, superscript
from hatmatrix.typeset.dialect import Bracket, Ink


def _grouped(text: str) -> str:
    return f"({text})" if re.search(r"[\s·/]", text) else text


class Plain:
    def letter(self, glyph: Glyph, bold: bool = False, role: Ink | None = None) -> str:
        return str(glyph)

    def name(self, text: str) -> str:
        return text

    def sign(self, sign: str) -> str:
        return f" {sign} " if sign in "+−=≈≠<>≤≥×∼←↔" else sign.replace("-", "−")

    def operator(self, word: str) -> str:
        return f"{word} "

    def number(self, numeral: Numeral) -> str:
        return numeral.bare

    def beside(self, *parts: str) -> str:
        return re.sub(r"\b(tr|det|E|Var|se|col) \(", r"\1(", "".join(parts))

    def fraction(self, top: str, bottom: str) -> str:
        return f"({_grouped(top)}/{_grouped(bottom)})"

    def root(self, body: str) -> str:
        return f"√({body})"

    def scripts(self, base: str, below: str = "", above: str = "") -> str:
        below, above = below.replace(" ", ""), above.replace(" ", "")
        return base + subscript(below).replace("=", "₌") + superscript(above).replace("T", "ᵀ")

    def prime(self, base: str) -> str:
        return f"{base}′"

    def brackets(self, body: str, kind: Bracket = "(") -> str:
        return kind + body + {"(": ")", "[": "]", "‖": "‖"}[kind]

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
