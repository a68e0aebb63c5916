"""The syntax tree shared by cells and formulas, and the way R would write it back."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

BARE_NAME = r"(?:[^\W\d_]|\.(?![0-9]))[\w.]*"
"""A name that needs no backticks."""


@dataclass(frozen=True)
class _Located:
    at: int = field(default=0, compare=False, kw_only=True)


@dataclass(frozen=True)
class Number(_Located):
    value: Decimal


@dataclass(frozen=True)
class Name(_Located):
    name: str


@dataclass(frozen=True)
class Constant(_Located):
    """π, once it is known not to be the name of a column."""


@dataclass(frozen=True)
class Dot(_Located):
    """The "." of a formula: every other column."""


@dataclass(frozen=True)
class Call(_Located):
    function: str
    operand: "Node"


@dataclass(frozen=True)
class Bracket(_Located):
    operand: "Node"


@dataclass(frozen=True)
class Unary(_Located):
    operator: str
    operand: "Node"


@dataclass(frozen=True)
class Binary(_Located):
    operator: str
    left: "Node"
    right: "Node"


Node = Number | Name | Constant | Dot | Call | Bracket | Unary | Binary


def walk(node: Node) -> Iterator[Node]:
    """The node and everything below it, from left to right."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, Binary):
            pending += [node.right, node.left]
        elif isinstance(node, Call | Bracket | Unary):
            pending.append(node.operand)


def names_in(node: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part.name for part in walk(node) if isinstance(part, Name)))


def rewrite(node: Node, change: Callable[[Node], Node]) -> Node:
    """Apply `change` to every node, from the leaves up."""
    if isinstance(node, Binary):
        node = replace(node, left=rewrite(node.left, change), right=rewrite(node.right, change))
    elif isinstance(node, Call | Bracket | Unary):
        node = replace(node, operand=rewrite(node.operand, change))
    return change(node)


def backticked(name: str) -> str:
    if name != "." and re.fullmatch(BARE_NAME, name):
        return name
    return "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`"


def write(node: Node, spell: Callable[[str], str] = backticked) -> str:
    """The text that R prints for this tree. `spell` writes a column's name."""
    match node:
        case Number(value):
            return write_literal(value)
        case Name(name):
            return spell(name)
        case Constant():
            return "pi"
        case Dot():
            return "."
        case Call(function, operand):
            return f"{function}({write(operand, spell)})"
        case Bracket(operand):
            return f"({write(operand, spell)})"
        case Unary(operator, operand):
            return operator + write(operand, spell)
        case Binary(operator, left, right):
            gap = " " if operator in "+-*" else ""
            return gap.join([write(left, spell), operator, write(right, spell)])


def write_literal(value: Decimal) -> str:
    """The shorter of the fixed and the scientific form, as in R: 0.5, 1e+05, 1e-04."""
    digits = "".join(map(str, value.as_tuple().digits)).rstrip("0")
    if not digits:
        return "0"
    fixed = f"{value:f}"
    if "." in fixed:
        fixed = fixed.rstrip("0").rstrip(".")
    mantissa = f"{digits[0]}.{digits[1:]}".rstrip(".")
    return min(fixed, f"{'-' * value.is_signed()}{mantissa}e{value.adjusted():+03d}", key=len)
