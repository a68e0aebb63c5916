"""Typst markup that also remembers how it was put together."""

from collections.abc import Sequence
from typing import Any

from hatmatrix.notation import Numeral
from hatmatrix.typeset import Typst


class Part(str):
    """Markup, with the name of the `Setter` method that sets it and that method's arguments."""

    kind: str
    arguments: tuple[Any, ...]


def _part(markup: str, kind: str, *arguments: Any) -> Part:
    part = Part(markup)
    part.kind, part.arguments = kind, arguments
    return part


class Outline(Typst):
    """Whatever is left as a plain string, such as β₀ or Xᵀ, becomes one atom."""

    def __init__(self) -> None:
        self.lines: list[Sequence[Sequence[str]]] = []

    def sign(self, sign: str) -> str:
        markup = super().sign(sign)
        return _part(markup, "sign", sign, markup)

    def number(self, numeral: Numeral) -> str:
        body: str = numeral.digits
        if numeral.denominator:
            body = self.fraction(body, numeral.denominator)
        elif numeral.exponent is not None:
            body = self.beside(body, self.sign("×"), f"10^({numeral.exponent})")
        return self.beside(self.sign("−"), body) if numeral.negative else body

    def beside(self, *parts: str) -> str:
        flat: list[str] = []
        for part in filter(None, parts):
            flat += part.arguments if isinstance(part, Part) and part.kind == "beside" else [part]
        return flat[0] if len(flat) == 1 else _part(" ".join(flat), "beside", *flat)

    def fraction(self, top: str, bottom: str) -> str:
        return _part(super().fraction(top, bottom), "fraction", top, bottom)

    def scripts(self, base: str, below: str = "", above: str = "") -> str:
        markup = super().scripts(base, below, above)
        holds_numbers = isinstance(base, Part) and base.kind in ("brackets", "matrix", "spot")
        return _part(markup, "raised", base, above) if holds_numbers and not below else markup

    def prime(self, base: str) -> str:
        return self.scripts(base, above="prime") if isinstance(base, Part) else super().prime(base)

    def brackets(self, body: str, kind: str = "(") -> str:
        return _part(super().brackets(body, kind), "brackets", body, kind)

    def matrix(self, rows: Sequence[Sequence[str]], bar: int = 0) -> str:
        return _part(super().matrix(rows, bar), "matrix", rows, bar)

    def shaped(self, body: str, shape: str) -> str:
        return _part(super().shaped(body, shape), "shaped", body, shape)

    def spot(self, index: int, body: str) -> str:
        return _part(super().spot(index, body), "spot", index, body)

    def line(self, sides: Sequence[Sequence[str]]) -> str:
        self.lines.append(sides)
        return ""
