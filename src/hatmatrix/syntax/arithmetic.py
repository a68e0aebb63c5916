"""The value of a syntax tree: a fraction where one exists, otherwise about 40 digits."""

import operator
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq, fmpz

from hatmatrix import limits
from hatmatrix.syntax.calls import options_of
from hatmatrix.syntax.parser import TOO_BIG
from hatmatrix.syntax.tree import (
    Binary,
    Bracket,
    Call,
    Constant,
    Fixed,
    Function,
    Logical,
    Node,
    Number,
    Operator,
    Unary,
    write,
)

FUNCTIONS = tuple(map(Function, ["log", "log10", "log2", "exp", "sqrt", "abs", "sin", "cos"]))
"""Those that a cell may use."""

ROUNDED_BITS = 144
"""An approximate value keeps this many significant bits: 43 digits."""

_LARGEST = fmpq(10 ** (limits.MAGNITUDE + 1))
_HEIGHT_BITS = (10**limits.DIGITS).bit_length()
_TOO_LONG = f"A fraction can have at most {limits.DIGITS} digits above or below the line."

_Real = fmpq | arb
_Work = Callable[[Sequence[_Real]], _Real]
"""A tree made ready to be worked out, from the values of its inputs."""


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
    """Evaluate `tree`. `known` gives the names in it."""
    return calculator(tree, list(known))(list(known.values()))


def exact_constant(tree: Node) -> fmpq | None:
    """Its value, if that is exact and needs no column."""
    try:
        number, exact = calculate(tree, {})
    except NoValue:
        return None
    return number if exact else None


def square_root(square: fmpq) -> Value:
    return Value(square) if square == 1 else calculate(Call(Function.SQRT, Fixed(square)), {})


def calculator(tree: Node, inputs: Sequence[Node]) -> Callable[[Sequence[Value]], Value]:
    """`calculate` for many rows: the tree is read once, and then given the inputs' values."""
    work = _prepared(tree, {node: k for k, node in enumerate(inputs)})

    def evaluate(values: Sequence[Value]) -> Value:
        # The second precision covers the sine of the largest number allowed.
        for bits in (256, 2048):
            with ctx.workprec(bits):
                value = work([_real(*given) for given in values])
            if isinstance(value, fmpq):
                return Value(value)
            result = value
            if result.rel_accuracy_bits() >= ROUNDED_BITS - 8:
                return Value(rounded(result.mid().fmpq()), exact=False)
        if not result.is_finite() or (result.contains(0) and result.rad() > 1e-20):
            raise NoValue("This cannot be worked out accurately.")
        return Value(fmpq(0) if result.contains(0) else rounded(result.mid().fmpq()), exact=False)

    return evaluate


def _real(number: fmpq, exact: bool) -> _Real:
    return number if exact else arb(number) * arb(1, 2.0**-ROUNDED_BITS)


def _prepared(node: Node, places: Mapping[Node, int]) -> _Work:
    match node:
        case Number(value):
            return _prepared(Fixed(fraction(value)), places)
        case Logical(holds):
            return _prepared(Fixed(fmpq(int(holds))), places)
        case Fixed(number, exact):
            return lambda row: _real(number, exact)
        case Constant():
            return lambda row: arb.pi()
        case Bracket(inner) | Unary(Operator.PLUS, inner):
            return _prepared(inner, places)
        case Call(Function.AS_IS | Function.AS_NUMERIC, inner):
            return _prepared(inner, places)
        case Call(Function.IFELSE, condition):
            branches = options_of(node)
            test = _prepared(condition, places)
            yes, no = (_prepared(branches[name], places) for name in ("yes", "no"))
            return lambda row: yes(row) if _sign(test(row)) else no(row)
        case Call(function, first, options) if function in _FUNCTIONS:
            apply = _FUNCTIONS[function]
            parts = [_prepared(part, places) for part in (first, *(o.value for o in options))]
            return lambda row: _within_limits(apply(*[part(row) for part in parts]))
        case Unary(sign, inner):
            change, operand = _OPERATIONS[sign], _prepared(inner, places)
            return lambda row: change(fmpq(0), operand(row))
        case Binary(sign, left, right) if sign in _OPERATIONS:
            combine, a, b = _OPERATIONS[sign], _prepared(left, places), _prepared(right, places)
            return lambda row: _within_limits(combine(a(row), b(row)))
    if node in places:
        return operator.itemgetter(places[node])
    raise NoValue(f"{write(node)} is not arithmetic.")


def _sign(value: _Real) -> int:
    """0 also for an approximate value that cannot be told from 0."""
    return (value > 0) - (value < 0)


def _size(value: _Real) -> _Real:
    return -value if value < 0 else value


def _quotient(top: Any, bottom: _Real) -> _Real:
    if _sign(bottom) == 0:
        raise NoValue("It divides by zero.")
    result: _Real = top / bottom
    return result


def _root(value: _Real) -> _Real:
    if _sign(value) < 0:
        raise NoValue("A negative number has no square root.")
    return _power(value, fmpq(1, 2))


def _logarithm(value: _Real, base: _Real | None = None) -> _Real:
    if _sign(value) <= 0:
        raise NoValue("Only a positive number has a logarithm.")
    natural = fmpq(0) if isinstance(value, fmpq) and value == 1 else arb(value).log()
    if base is None:
        return natural
    if _sign(base) <= 0 or _sign(base - 1) == 0:
        raise NoValue("The base of a logarithm must be positive, and other than 1.")
    result = arb(natural) / arb(base).log()
    whole = result.unique_fmpz()
    if whole is None or not isinstance(value, fmpq) or not isinstance(base, fmpq):
        return result
    if abs(whole) <= value.height_bits() and base**whole == value:
        return fmpq(whole)
    return result


def _smooth(function: Callable[[arb], arb], at_zero: int) -> Callable[[_Real], _Real]:
    """A function whose only exact value is at 0."""
    return lambda x: fmpq(at_zero) if isinstance(x, fmpq) and not x else function(arb(x))


def _comparison(*signs: int) -> Callable[[Any, Any], _Real]:
    """1 where a − b has one of these signs, and otherwise 0."""
    return lambda a, b: fmpq(int(_sign(a - b) in signs))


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


_OPERATIONS: dict[Operator, Callable[[Any, Any], _Real]] = {
    Operator.PLUS: operator.add,
    Operator.MINUS: operator.sub,
    Operator.TIMES: operator.mul,
    Operator.OVER: _quotient,
    Operator.POWER: _power,
    Operator.LESS: _comparison(-1),
    Operator.AT_MOST: _comparison(-1, 0),
    Operator.GREATER: _comparison(1),
    Operator.AT_LEAST: _comparison(0, 1),
    Operator.EQUAL: _comparison(0),
    Operator.UNEQUAL: _comparison(-1, 1),
    Operator.NOT: _comparison(0),
    Operator.AND: lambda a, b: fmpq(abs(_sign(a) * _sign(b))),
    Operator.OR: lambda a, b: fmpq(abs(_sign(a) or _sign(b))),
}
"""A sign in front is its operation with 0 on the left: −x is 0 − x, and !x is 0 == x."""

_FUNCTIONS: dict[Function, Callable[..., _Real]] = {
    Function.LOG: _logarithm,
    Function.LOG10: lambda x: _logarithm(x, fmpq(10)),
    Function.LOG2: lambda x: _logarithm(x, fmpq(2)),
    Function.LOG1P: lambda x: _logarithm(x + 1),
    Function.EXP: _smooth(arb.exp, 1),
    Function.SIN: _smooth(arb.sin, 0),
    Function.COS: _smooth(arb.cos, 1),
    Function.SQRT: _root,
    Function.ABS: _size,
    Function.PMAX: lambda *values: max(values),
    Function.PMIN: lambda *values: min(values),
}
