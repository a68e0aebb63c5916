"""The logarithms and whole powers among a formula's variables."""

import math
from decimal import Decimal
from typing import NamedTuple

from flint import fmpq

from hatmatrix import limits
from hatmatrix.syntax import Node, NoValue, calculate, names_in
from hatmatrix.syntax.arithmetic import exact_constant
from hatmatrix.syntax.calls import flag, options_of
from hatmatrix.syntax.tree import Binary, Call, Function, Number, Operator, PolyColumn, unwrapped

_BASES = {Function.LOG: math.e, Function.LOG2: 2, Function.LOG10: 10}


class Logarithm(NamedTuple):
    """A variable that is the logarithm of something, to a base above 1."""

    of: Node
    of_base: float
    """The natural logarithm of the base."""


def logarithm_of(variable: Node) -> Logarithm | None:
    match node := unwrapped(variable):
        case Call(Function.LOG1P, inner):
            return Logarithm(Binary(Operator.PLUS, inner, Number(Decimal(1))), 1)
        case Call(function, inner) if function in _BASES:
            given = options_of(node).get("base")
            base = constant_of(given) if given else _BASES[function]
            return Logarithm(inner, math.log(base)) if base > 1 else None
    return None


def powers_in(variable: Node) -> list[Node]:
    """What is multiplied in it: x, x and z for I(x^2 * z)."""
    match node := unwrapped(variable):
        case PolyColumn(call, degree) if flag(call, "raw"):
            return powers_in(call.operand) * degree
        case Binary(Operator.TIMES, left, right) if names_in(left) and names_in(right):
            return powers_in(left) + powers_in(right)
        case Binary(Operator.POWER, base, exponent):
            count = exact_constant(exponent) or fmpq(0)
            if count.q == 1 and 1 <= count <= limits.POLY_DEGREE:
                return powers_in(base) * int(count)
    return [node]


def constant_of(node: Node) -> float:
    """0 for what is not a constant."""
    try:
        return 0 if names_in(node) else float(calculate(node, {}).number)
    except (NoValue, OverflowError):
        return 0
