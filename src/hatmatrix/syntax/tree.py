"""The syntax tree shared by cells and formulas, and the way R would write it back."""

import re
from collections.abc import Callable, Iterator
from dataclasses import field, replace
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, cast

from flint import fmpq

from hatmatrix.records import record

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
BARE_NAME = rf"(?:[^\W\d_{SUPERSCRIPTS}]|\.(?![0-9]))[\w.]*"
"""A name that needs no backticks."""


class Operator(StrEnum):
    """An operator, with R's spelling as its value."""

    PLUS = "+"
    MINUS = "-"
    TIMES = "*"
    OVER = "/"
    POWER = "^"
    COLON = ":"
    IN = "%in%"
    LESS = "<"
    AT_MOST = "<="
    GREATER = ">"
    AT_LEAST = ">="
    EQUAL = "=="
    UNEQUAL = "!="
    AND = "&"
    OR = "|"
    NOT = "!"


class Function(StrEnum):
    """A function, with R's name as its value."""

    AS_IS = "I"
    LOG = "log"
    LOG10 = "log10"
    LOG2 = "log2"
    LOG1P = "log1p"
    EXP = "exp"
    SQRT = "sqrt"
    ABS = "abs"
    SIN = "sin"
    COS = "cos"
    POLY = "poly"
    SCALE = "scale"
    OFFSET = "offset"
    FACTOR = "factor"
    AS_FACTOR = "as.factor"
    RELEVEL = "relevel"
    AS_NUMERIC = "as.numeric"
    IFELSE = "ifelse"
    PMAX = "pmax"
    PMIN = "pmin"
    MEAN = "mean"
    SD = "sd"
    VAR = "var"
    MEDIAN = "median"
    MIN = "min"
    MAX = "max"
    LIST = "c"


COMPARISONS = frozenset(map(Operator, ["<", "<=", ">", ">=", "==", "!="]))
CONDITIONS = COMPARISONS | {Operator.IN, Operator.AND, Operator.OR, Operator.NOT}
"""The operators whose value is TRUE or FALSE."""


@record
class _Located:
    at: int = field(default=0, compare=False, kw_only=True)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """See `names_in`. It is kept, since every pane asks after each edit."""
        parts = walk(cast("Node", self))
        return tuple(dict.fromkeys(part.name for part in parts if isinstance(part, Name)))


@record
class Number(_Located):
    value: Decimal


@record
class Name(_Located):
    """A column of the table or, in a cell, a symbol."""

    name: str


@record
class Parameter(_Located):
    """A symbol in a formula, such as the a of I(a*x)."""

    name: str


@record
class Constant(_Located):
    """π, once it is known not to be the name of a column."""


@record
class Dot(_Located):
    """The "." of a formula: every other column."""


@record
class Quotation(_Located):
    """Text in quotes, which names a category."""

    text: str


@record
class Logical(_Located):
    """TRUE or FALSE. R's names for columns keep the short spellings T and F."""

    value: bool
    short: bool = field(default=False, compare=False)


class Option(NamedTuple):
    """An argument after the first. Its name is empty if it is known by its place."""

    name: str
    value: "Node"


@record
class Call(_Located):
    function: Function
    operand: "Node"
    options: tuple[Option, ...] = ()


@record
class Bracket(_Located):
    operand: "Node"


@record
class Unary(_Located):
    operator: Operator
    operand: "Node"


@record
class Binary(_Located):
    operator: Operator
    left: "Node"
    right: "Node"
    raised: bool = field(default=False, compare=False, kw_only=True)
    """Whether it is a power that was typed as a superscript."""


@record
class PolyColumn(_Located):
    """One of the columns that poly(…) stands for."""

    operand: Call
    degree: int
    alone: bool = False
    """Whether it is the only one, which R leaves unnumbered."""


@record
class Fixed(_Located):
    """A number that has been worked out, such as a mean, in the place of what was typed."""

    number: fmpq
    exact: bool = True


@record
class Membership(_Located):
    """1 where a column of words holds one of these labels, and 0 elsewhere."""

    column: str
    labels: frozenset[str]


Node = (
    Number
    | Name
    | Parameter
    | Constant
    | Dot
    | Quotation
    | Logical
    | Call
    | Bracket
    | Unary
    | Binary
    | PolyColumn
    | Fixed
    | Membership
)


def children(node: Node) -> list[Node]:
    if isinstance(node, Binary):
        return [node.left, node.right]
    if isinstance(node, Call):
        return [node.operand, *(option.value for option in node.options)]
    return [node.operand] if isinstance(node, Bracket | Unary | PolyColumn) else []


def with_children(node: Node, change: Callable[[Node], Node]) -> Node:
    """The node, with `change` applied to the nodes directly below it."""
    if isinstance(node, Binary):
        return replace(node, left=change(node.left), right=change(node.right))
    if isinstance(node, Call):
        operand = change(node.operand)
        options = tuple(Option(name, change(value)) for name, value in node.options)
        return replace(node, operand=operand, options=options)
    if isinstance(node, PolyColumn):
        call = change(node.operand)
        assert isinstance(call, Call)
        return replace(node, operand=call)
    if isinstance(node, Bracket | Unary):
        return replace(node, operand=change(node.operand))
    return node


def walk(node: Node) -> Iterator[Node]:
    """The node and everything below it, from left to right."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))


def names_in(node: Node) -> tuple[str, ...]:
    """The columns that it uses, each once, from left to right."""
    return node.names


def rewrite(node: Node, change: Callable[[Node], Node]) -> Node:
    """Apply `change` to every node, from the leaves up."""

    def visit(node: Node) -> Node:
        return change(with_children(node, visit))

    return visit(node)


def unwrapped(node: Node) -> Node:
    """Without the brackets and I(…) around it."""
    while isinstance(node, Bracket) or (isinstance(node, Call) and node.function is Function.AS_IS):
        node = node.operand
    return node


def is_condition(node: Node) -> bool:
    """Whether its value is TRUE or FALSE."""
    match unwrapped(node):
        case Unary(operator) | Binary(operator):
            return operator in CONDITIONS
        case Call(Function.IFELSE, _, options):
            return all(is_condition(option.value) for option in options)
        case other:
            return isinstance(other, Logical)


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
        case Parameter(name):
            return name
        case Constant():
            return "pi"
        case Dot():
            return "."
        case Quotation(text):
            return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
        case Logical(value, short):
            return str(value).upper()[: 1 if short else None]
        case Call(function, operand, options):
            arguments = [write(operand, spell)]
            for name, option in options:
                arguments.append(f"{name} = {write(option, spell)}".removeprefix(" = "))
            return f"{function}({', '.join(arguments)})"
        case Bracket(operand):
            return f"({write(operand, spell)})"
        case Unary(operator, operand):
            return operator + write(operand, spell)
        case Binary(operator, left, right):
            tight = operator in (Operator.OVER, Operator.POWER, Operator.COLON)
            return ("" if tight else " ").join([write(left, spell), operator, write(right, spell)])
        case PolyColumn(call, degree):
            return write(call, spell) + ("" if node.alone else str(degree))
        case Fixed(number):
            return f"({number})"
        case Membership(column, labels):
            listed = ", ".join(write(Quotation(label)) for label in sorted(labels))
            return f"({spell(column)} %in% c({listed}))"


def write_literal(value: Decimal) -> str:
    """The shorter of the fixed and the scientific form, as in R: 0.5, 1e+05, 1e-04."""
    digits = "".join(map(str, value.as_tuple().digits)).rstrip("0")
    if not digits:
        return "0"
    fixed = f"{value:f}"
    if "." in fixed:
        fixed = fixed.rstrip("0").rstrip(".")
    sign = "-" if value.is_signed() else ""
    mantissa = f"{digits[0]}.{digits[1:]}".rstrip(".")
    return min(fixed, f"{sign}{mantissa}e{value.adjusted():+03d}", key=len)
