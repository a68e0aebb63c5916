"""Typed matrix algebra, such as (X'X)^-1 X'y, to a tree that says nothing yet about shapes."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

from hatmatrix.errors import TextError, quoted
from hatmatrix.syntax.parser import check_size

if TYPE_CHECKING:
    from lark import Lark

LONGEST_LINE = 400
LARGEST_POWER = 20

NAMES = {
    **{name: name for name in ("X", "y", "H", "I", "n", "p", "e", "epsilon", "SSE")},
    "β": "beta",
    "β̂": "betahat",
    "ŷ": "yhat",
    "ε": "epsilon",
}
"""What each spelling means, whatever the notation."""

_GRAMMAR = r"""
line: sum ("=" sum)*
sum: [SIGN] product (SIGN product)*
product: factor (TIMES? factor | divisor)*
divisor: ("/" | "÷") factor
?factor: atom
       | factor TRANSPOSE -> transposed
       | factor POWER -> power
?atom: NUMBER -> number
     | NAME -> name
     | FUNCTION "(" sum ")" -> call
     | "(" sum ")"
     | "[" sum "]"
SIGN: /[+\-−–]/
TIMES: /%\*%|[*·×@]/
TRANSPOSE: /['′’ᵀ⊤]|\^\s*([Tt⊤]|\{T\}|\(T\))/
POWER: /\^\s*([\-−–]?\s*[0-9]+|\([\-−–]?[0-9]+\)|\{[\-−–]?[0-9]+\})|⁻?[⁰¹²³⁴-⁹]+/
NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
FUNCTION.2: /trace|tr|grad|∇/
NAME: /(beta|[βyYxb])_?hat|beta|epsilon|SS[ER]|RSS|[A-Za-zŷŶα-ω]\u0302?/
%ignore /\s+/
"""


@dataclass(frozen=True)
class Tree:
    """`kind` is name, number, sum, product, negative, reciprocal, transpose, power, tr or grad.

    Later stages add identity, zero, scalar and alias.
    """

    kind: str
    parts: tuple["Tree", ...] = ()
    value: Any = None
    """A key of a name, a number's Fraction, or a power's exponent."""

    def walk(self) -> Iterator["Tree"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def rewritten(self, change: Callable[["Tree"], "Tree"]) -> "Tree":
        """With `change` applied to every part, from the leaves up."""
        return change(replace(self, parts=tuple(part.rewritten(change) for part in self.parts)))


def name(key: str) -> Tree:
    return Tree("name", value=key)


def number(value: Fraction | int) -> Tree:
    return Tree("number", value=Fraction(value))


def joined(kind: str, *parts: Tree) -> Tree:
    """A sum or a product, in which the grouping of like parts is forgotten."""
    flat = tuple(item for part in parts for item in (part.parts if part.kind == kind else [part]))
    return flat[0] if len(flat) == 1 else Tree(kind, flat)


def parse_algebra(text: str, names: Mapping[str, str] = NAMES) -> tuple[Tree, ...]:
    """The sides of an equation, or one expression. Raises TextError."""
    from lark import UnexpectedCharacters, UnexpectedToken

    if len(text) > LONGEST_LINE:
        raise TextError(f"A line can have at most {LONGEST_LINE} characters.", LONGEST_LINE)
    check_size(text.replace("[", "(").replace("]", ")"))
    try:
        parsed = _parser().parse(text)
    except UnexpectedCharacters as error:
        position = error.pos_in_stream or 0
        reason = f"{quoted(text[position])} cannot be used here."
        if text[position] == "^":
            reason = "After ^ comes T, -1 or a whole number."
        raise TextError(reason, position) from None
    except UnexpectedToken as error:
        if error.expected == {"LPAR"}:
            reason = "A function needs brackets, as in tr(H)."
            raise TextError(reason, error.token.start_pos or 0) from None
        if error.token.type != "$END":
            reason = f"{quoted(error.token)} is out of place."
            raise TextError(reason, error.token.start_pos or 0) from None
        unclosed = len(re.findall(r"[(\[]", text)) > len(re.findall(r"[)\]]", text))
        reason = "A closing bracket is missing." if unclosed else "Something is missing at the end."
        raise TextError(reason, len(text)) from None
    return tuple(_build(side, names) for side in parsed.children)


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="line", parser="lalr", lexer="basic")


def _build(node: Any, names: Mapping[str, str]) -> Tree:
    first, last = node.children[0], node.children[-1]
    match node.data:
        case "sum":
            pairs = zip(node.children[::2], node.children[1::2], strict=True)
            terms = ((sign in (None, "+"), _build(term, names)) for sign, term in pairs)
            return joined("sum", *(t if plus else Tree("negative", (t,)) for plus, t in terms))
        case "product":
            children = (child for child in node.children if not isinstance(child, str))
            first, *others = (_build(child, names) for child in children)
            below = others[0].parts[0] if others and others[0].kind == "reciprocal" else None
            if below and first.kind == below.kind == "number" and below.value:
                first, others = number(first.value / below.value), others[1:]
            return joined("product", first, *others)
        case "divisor":
            return Tree("reciprocal", (_build(first, names),))
        case "transposed":
            return Tree("transpose", (_operand(first, last, names),))
        case "power":
            digits = unicodedata.normalize("NFKC", last)
            exponent = int(re.sub("[^0-9]", "", digits)) * (-1 if re.search("[-−–]", digits) else 1)
            if not 0 < abs(exponent) <= LARGEST_POWER:
                raise TextError(
                    f"A power can be from 1 to {LARGEST_POWER} in size.", last.start_pos
                )
            return Tree("power", (_operand(first, last, names),), exponent)
        case "call":
            return Tree("tr" if first.startswith("tr") else "grad", (_build(last, names),))
        case "number":
            return number(Fraction(str(first)))
    spelling = unicodedata.normalize("NFC", re.sub("_?hat", "\u0302", first.replace("beta", "β")))
    if spelling not in names:
        raise TextError(f"{quoted(first)} is not one of the symbols.", first.start_pos)
    return name(names[spelling])


def _operand(node: Any, mark: Any, names: Mapping[str, str]) -> Tree:
    """What a transpose or a power applies to. Marks nest as brackets do, so they have a limit."""
    inner = node
    for _ in range(4):
        if inner.data not in ("transposed", "power"):
            return _build(node, names)
        inner = inner.children[0]
    raise TextError("There are too many transposes and powers in a row.", mark.start_pos)
