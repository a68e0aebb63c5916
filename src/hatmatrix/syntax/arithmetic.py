"""The value of a syntax tree: a fraction where one exists, otherwise about 40 digits."""

import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq, fmpz

from hatmatrix import limits
from hatmatrix.syntax.parser import TOO_BIG
from hatmatrix.syntax.tree import Binary, Bracket, Call, Constant, Name, Node, Number, Unary, write

FUNCTIONS = ("log", "exp", "sqrt", "abs", "sin", "cos")
ROUNDED_BITS = 144
"""An approximate value keeps this many significant bits: 43 digits."""

_LARGEST = fmpq(10 ** (limits.MAGNITUDE + 1))
_HEIGHT_BITS = (10**limits.DIGITS).bit_length()
_TOO_LONG = f"A fraction can have at most {limits.DIGITS} digits above or below the line."
_EXACT_AT = {("log", 1): 0, ("exp", 0): 1, ("sin", 0): 0, ("cos", 0): 1}
_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}

_Real = fmpq | arb


class Value(NamedTuple):
    number: fmpq
    exact: bool = True


class NoValue(Exception):
    """The arithmetic has no answer. The message says why, as a sentence."""


def fraction(value: Decimal | float) -> fmpq:
    return fmpq(*value.as_integer_ratio())


def rounded(value: fmpq) -> fmpq:
    """The nearest number with ROUNDED_BITS significant bits."""
    scale = fmpq(2) ** (ROUNDED_BITS - value.p.bit_length() + value.q.bit_length())
    return (value * scale + fmpq(1, 2)).floor() / scale


def calculate(tree: Node, known: Mapping[Node, Value]) -> Value:
    """Evaluate `tree`. `known` gives the names in it, and any mean(…)."""
    # The second precision covers the sine of the largest number allowed.
    for bits in (256, 2048):
        with ctx.workprec(bits):
            value = _evaluate(tree, known)
        if isinstance(value, fmpq):
            return Value(value)
        result = value
        if result.rel_accuracy_bits() >= ROUNDED_BITS - 8:
            break
    if not result.is_finite() or (result.contains(0) and result.rad() > 1e-20):
        raise NoValue("This cannot be worked out accurately.")
    return Value(fmpq(0) if result.contains(0) else rounded(result.mid().fmpq()), exact=False)


def _evaluate(node: Node, known: Mapping[Node, Value]) -> _Real:
    match node:
        case Number(value):
            return fraction(value)
        case Constant():
            return arb.pi()
        case Name() | Call("mean") if node in known:
            number, exact = known[node]
            return number if exact else arb(number) * arb(1, 2.0**-ROUNDED_BITS)
        case Bracket(operand) | Call("I", operand) | Unary("+", operand):
            return _evaluate(operand, known)
        case Unary("-", operand):
            return -_evaluate(operand, known)
        case Call(function, operand) if function in FUNCTIONS:
            return _within_limits(_apply(function, _evaluate(operand, known)))
        case Binary("^", left, right):
            return _within_limits(_power(_evaluate(left, known), _evaluate(right, known)))
        case Binary(sign, left, right) if sign in _OPERATIONS:
            a, b = _evaluate(left, known), _evaluate(right, known)
            if sign == "/" and _sign(b) == 0:
                raise NoValue("It divides by zero.")
            return _within_limits(_OPERATIONS[sign](a, b))
    raise NoValue(f"{write(node)} is not arithmetic.")


def _sign(value: _Real) -> int:
    """0 also for an approximate value that cannot be told from 0."""
    return (value > 0) - (value < 0)


def _size(value: _Real) -> _Real:
    return -value if value < 0 else value


def _apply(function: str, value: _Real) -> _Real:
    if function == "abs":
        return _size(value)
    if function == "sqrt":
        if _sign(value) < 0:
            raise NoValue("A negative number has no square root.")
        return _power(value, fmpq(1, 2))
    if function == "log" and _sign(value) <= 0:
        raise NoValue("Only a positive number has a logarithm.")
    if isinstance(value, fmpq) and value.q == 1 and (function, int(value)) in _EXACT_AT:
        return fmpq(_EXACT_AT[function, int(value)])
    result: arb = getattr(arb(value), function)()
    return result


def _power(base: _Real, exponent: _Real) -> _Real:
    if not _size(exponent) <= limits.POWER:
        raise NoValue(f"An exponent can be at most {limits.POWER} in size.")
    if _sign(base) == 0:
        if _sign(exponent) < 0:
            raise NoValue("It divides by zero.")
        result = 0 if _sign(exponent) else 1
        return fmpq(result) if isinstance(base, fmpq) else arb(result)
    if isinstance(exponent, fmpq) and exponent.q == 1:
        return _whole_power(base, exponent.p)
    if _sign(base) < 0:
        raise NoValue("A negative number can only be raised to a whole power.")
    if isinstance(base, fmpq) and isinstance(exponent, fmpq) and exponent.q <= limits.POWER:
        degree = int(exponent.q)
        root = fmpq(fmpz(base.p).root(degree), fmpz(base.q).root(degree))
        if root**degree == base:
            return _whole_power(root, exponent.p)
    return arb(base) ** arb(exponent)


def _whole_power(base: _Real, exponent: fmpz) -> _Real:
    """A power that is sure to be too long is refused before it is worked out."""
    if isinstance(base, fmpq) and (base.height_bits() - 1) * abs(exponent) > _HEIGHT_BITS:
        _within_limits(arb(base) ** exponent)
        raise NoValue(_TOO_LONG)
    return base**exponent


def _within_limits(value: _Real) -> _Real:
    if isinstance(value, fmpq) and value.height_bits() < 3 * limits.MAGNITUDE:
        return value
    size = _size(value)
    if not size < _LARGEST or (size > 0 and size * _LARGEST < 10):
        raise NoValue(TOO_BIG)
    if isinstance(value, fmpq) and value.height_bits() > _HEIGHT_BITS:
        raise NoValue(_TOO_LONG)
    return value
