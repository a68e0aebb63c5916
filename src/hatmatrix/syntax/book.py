"""A variable as a book writes it, for equations, plots and headings: t², log x, 1/p, x·g."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from hatmatrix.syntax.calls import FACTORS, flag, items_of, options_of
from hatmatrix.syntax.tree import (
    COMPARISONS,
    SUPERSCRIPTS,
    Binary,
    Call,
    Constant,
    Function,
    Node,
    Number,
    Operator,
    PolyColumn,
    Quotation,
    Unary,
    children,
    is_condition,
    unwrapped,
    write,
)

_RAISED = str.maketrans("-−0123456789", f"⁻⁻{SUPERSCRIPTS}")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SIGNS = {
    Operator.MINUS: "−",
    Operator.AT_MOST: "≤",
    Operator.AT_LEAST: "≥",
    Operator.EQUAL: "=",
    Operator.UNEQUAL: "≠",
    Operator.AND: "and",
    Operator.OR: "or",
}
_PREFIXES = {
    Function.LOG: "log",
    Function.LOG10: "log₁₀",
    Function.LOG2: "log₂",
    Function.SIN: "sin",
    Function.COS: "cos",
}
_OTHER_NAMES = {Function.PMAX: "max", Function.PMIN: "min"}


class _Hold(IntEnum):
    """How tightly a label holds together, which decides where it needs brackets."""

    SUM = 0
    APPLIED = 1
    PRODUCT = 2
    POWER = 3
    ATOM = 4


class _Phrase(NamedTuple):
    text: str
    hold: _Hold = _Hold.ATOM

    def within(self, needed: _Hold) -> str:
        return self.text if self.hold >= needed else f"({self.text})"


def book_label(node: Node) -> str:
    """A variable that stands alone, as on an axis. Categories go by their column's name."""
    return _phrase(node).text


def product_label(parts: Sequence[tuple[Node, str | None]]) -> str:
    """Variables multiplied together, fit to follow a coefficient. A level stands for its dummy."""
    phrases = [_phrase(node) if level is None else _dummy(node, level) for node, level in parts]
    return _product(phrases).within(_Hold.APPLIED)


def _dummy(node: Node, level: str) -> _Phrase:
    """Square brackets give 1 where what is inside them holds, and 0 elsewhere."""
    node = unwrapped(node)
    while isinstance(node, Call) and node.function in FACTORS:
        node = unwrapped(node.operand)
    if is_condition(node) and level in ("TRUE", "FALSE"):
        return _phrase(node if level == "TRUE" else Unary(Operator.NOT, node))
    if isinstance(node, Call) and node.function is Function.IFELSE and not level.isdigit():
        return _Phrase(f"[{level}]")
    return _Phrase(f"[{book_label(node)} = {level}]")


def _product(phrases: Sequence[_Phrase]) -> _Phrase:
    if len(phrases) == 1:
        return phrases[0]
    *first, last = phrases
    texts = [*(phrase.within(_Hold.PRODUCT) for phrase in first), last.within(_Hold.APPLIED)]
    return _Phrase("·".join(texts), _Hold.APPLIED if last.hold is _Hold.APPLIED else _Hold.PRODUCT)


def _phrase(tree: Node) -> _Phrase:
    match node := unwrapped(tree):
        case Unary() | Binary() if is_condition(node):
            return _Phrase(f"[{_statement(node)}]")
        case Number(value) if value and abs(value.adjusted()) < 10:
            return _Phrase(f"{value.normalize():f}".replace("-", "−"))
        case Constant():
            return _Phrase("π")
        case Quotation(text):
            return _Phrase(text)
        case Unary(operator, operand):
            sign = _SIGNS.get(operator, "")
            return _Phrase(sign + _phrase(operand).within(_Hold.APPLIED), _Hold.SUM)
        case Binary(Operator.PLUS | Operator.MINUS as operator, left, right):
            after = _phrase(right).within(_Hold.APPLIED)
            return _Phrase(f"{book_label(left)} {_SIGNS.get(operator, '+')} {after}", _Hold.SUM)
        case Binary(Operator.TIMES, left, right):
            return _product([_phrase(left), _phrase(right)])
        case Binary(Operator.OVER, left, right):
            top, bottom = _phrase(left).within(_Hold.PRODUCT), _phrase(right).within(_Hold.POWER)
            return _Phrase(f"{top}/{bottom}", _Hold.APPLIED)
        case Binary(Operator.POWER, base, exponent):
            return _power(_phrase(base), _phrase(exponent))
        case PolyColumn(call, degree) if flag(call, "raw"):
            inner = _phrase(call.operand)
            return inner if degree == 1 else _power(inner, _Phrase(str(degree)))
        case PolyColumn(call, degree):
            return _Phrase(f"poly{str(degree).translate(_LOWERED)}({book_label(call.operand)})")
        case Call():
            return _applied(node)
    return _Phrase(write(node, spell=str))


def _power(base: _Phrase, exponent: _Phrase) -> _Phrase:
    if exponent.text.removeprefix("−").isdecimal():
        return _Phrase(base.within(_Hold.ATOM) + exponent.text.translate(_RAISED), _Hold.POWER)
    return _Phrase(f"{base.within(_Hold.ATOM)}^{exponent.within(_Hold.ATOM)}", _Hold.POWER)


def _applied(call: Call) -> _Phrase:
    function, inner = call.function, _phrase(call.operand)
    prefix = None if call.options else _PREFIXES.get(function)
    if function is Function.LOG and (base := options_of(call).get("base")):
        digits = book_label(base)
        prefix = f"log{digits.translate(_LOWERED)}" if digits.isdecimal() else None
    if prefix:
        if inner.hold is _Hold.ATOM:
            return _Phrase(f"{prefix} {inner.text}", _Hold.APPLIED)
        return _Phrase(f"{prefix}({inner.text})", _Hold.APPLIED)
    match function:
        case Function.SQRT:
            return _Phrase(f"√{inner.within(_Hold.ATOM)}", _Hold.POWER)
        case Function.ABS:
            return _Phrase(f"|{inner.text}|")
        case Function.LOG1P:
            return _Phrase(f"log(1 + {inner.text})", _Hold.APPLIED)
        case Function.MEAN if len(inner.text) == 1:
            return _Phrase(f"{inner.text}\N{COMBINING MACRON}")
        case _ if function in FACTORS or function is Function.AS_NUMERIC:
            return inner
    shown = [book_label(option.value) for option in call.options if option.name != "na.rm"]
    first = _statement(call.operand) if function is Function.IFELSE else inner.text
    return _Phrase(f"{_OTHER_NAMES.get(function, function)}({', '.join([first, *shown])})")


def _statement(tree: Node) -> str:
    def clause(node: Node) -> str:
        inner = unwrapped(node)
        joined = isinstance(inner, Binary) and inner.operator in (Operator.AND, Operator.OR)
        return f"({_statement(inner)})" if joined else _statement(inner)

    match node := unwrapped(tree):
        case Unary(Operator.NOT, operand):
            return f"not {clause(operand)}"
        case Binary(Operator.AND | Operator.OR as operator):
            return f" {_SIGNS[operator]} ".join(map(clause, children(node)))
        case Binary(Operator.IN, left, right):
            return f"{book_label(left)} in {', '.join(map(book_label, items_of(right)))}"
        case Binary(operator) if operator in COMPARISONS:
            return f" {_SIGNS.get(operator, operator)} ".join(map(book_label, children(node)))
    return book_label(node)
