"""Fractions that are too long to be worth making until all their digits are asked for."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from flint import arb, ctx, fmpq, fmpz

_T = TypeVar("_T")

_NEAR_BITS = 128
_SHORT_BITS = 53
"""Above and below the line of a fraction that is looked for in a ball. 10¹⁵ fits."""


class LongRational:
    """An exact fraction, held as a ball that contains it and a way to make it.

    It has the operators of `fmpq` and always gives the same answers: whatever the ball cannot
    settle, such as whether the number is 0, is settled by the fraction itself.
    """

    __slots__ = ("_exact", "_make", "_operands", "ball", "bits")

    def __init__(self, ball: arb, bits: int, make: Callable[..., fmpq], *operands: Any) -> None:
        """The fraction is `make` of the operands' fractions. Arithmetic on it keeps `bits`."""
        self.ball = ball
        self.bits = bits
        self._make = make
        self._operands = operands
        self._exact: fmpq | None = None

    def exact(self) -> fmpq:
        # A sum over all rows is a chain far deeper than Python's stack.
        pending = [self]
        while self._exact is None:
            if needed := pending[-1]._make_or_ask():
                pending += needed
            else:
                pending.pop()
        return self._exact

    @property
    def p(self) -> fmpz:
        return self.exact().p

    @property
    def q(self) -> fmpz:
        return self.exact().q

    def ends(self) -> tuple[fmpq, fmpq]:
        """Two fractions between which this one lies."""
        if self._exact is not None or not self.ball.is_finite():
            return self.exact(), self.exact()
        middle, radius = self.ball.mid().fmpq(), self.ball.rad().fmpq()
        return middle - radius, middle + radius

    def floor(self) -> fmpz:
        return decided(fmpq.floor, self)

    def __float__(self) -> float:
        return decided(float, self)

    def __int__(self) -> int:
        return decided(int, self)

    def __bool__(self) -> bool:
        return self._compared(0) != 0

    def __hash__(self) -> int:
        return hash(self.exact())

    def __repr__(self) -> str:
        return str(self.exact())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _NUMBERS) and self._compared(other) == 0

    def __lt__(self, other: "Operand") -> bool:
        return self._compared(other) < 0

    def __le__(self, other: "Operand") -> bool:
        return self._compared(other) <= 0

    def __gt__(self, other: "Operand") -> bool:
        return self._compared(other) > 0

    def __ge__(self, other: "Operand") -> bool:
        return self._compared(other) >= 0

    def __neg__(self) -> "Rational":
        return _applied(operator.neg, self)

    def __abs__(self) -> "Rational":
        return _applied(abs, self)

    def __add__(self, other: "Operand") -> "Rational":
        return _applied(operator.add, self, other)

    def __radd__(self, other: "Operand") -> "Rational":
        return self + other

    def __sub__(self, other: "Operand") -> "Rational":
        return fmpq(0) if other is self else _applied(operator.sub, self, other)

    def __rsub__(self, other: "Operand") -> "Rational":
        return _applied(operator.sub, other, self)

    def __mul__(self, other: "Operand") -> "Rational":
        if isinstance(other, fmpq | int) and not other:
            return fmpq(0)
        return _applied(operator.mul, self, other)

    def __rmul__(self, other: "Operand") -> "Rational":
        return self * other

    def __truediv__(self, other: "Operand") -> "Rational":
        return _quotient(self, other)

    def __rtruediv__(self, other: "Operand") -> "Rational":
        return _quotient(other, self)

    def __pow__(self, exponent: int) -> "Rational":
        if exponent <= 0:
            return 1 / self**-exponent if exponent else fmpq(1)
        if exponent == 1:
            return self
        # By products, since Arb's own power of a ball around 0 is not finite.
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def _compared(self, other: "Operand") -> int:
        if other is self:
            return 0
        gap = self.ball
        if not isinstance(other, int) or other:
            with ctx.workprec(self.bits):
                gap -= _ball(other)
        if not gap.contains(0):
            return 1 if gap > 0 else -1
        left, right = self.exact(), exactly(other)
        return (left > right) - (left < right)

    def _make_or_ask(self) -> list["LongRational"]:
        """Makes the fraction, or gives the operands that must be made first."""
        if self._exact is not None:
            return []
        long = [operand for operand in self._operands if isinstance(operand, LongRational)]
        waiting = [operand for operand in long if operand._exact is None]
        if self._make in (operator.mul, operator.truediv):
            # A factor of 0 is often quick to prove, and spares the other.
            if suspects := [operand for operand in waiting if operand.ball.contains(0)]:
                return suspects[:1]
            if any(operand._exact == 0 for operand in long):
                self._exact = fmpq(0)
                return []
        if not waiting:
            self._exact = self._make(*map(exactly, self._operands))
        return waiting


Rational = fmpq | LongRational
"""An exact number. FLINT's own functions need `exactly` of it, or `nearly`."""

Operand = Rational | fmpz | int

_NUMBERS = (LongRational, fmpq, fmpz, int)


def exactly(value: Operand) -> fmpq:
    """The fraction itself, which may have thousands of digits and be slow to make."""
    if isinstance(value, LongRational):
        return value.exact()
    return value if isinstance(value, fmpq) else fmpq(value)


def nearly(value: Rational) -> fmpq:
    """A fraction that agrees with `value` to 128 bits, and so is 0 only if it is."""
    if isinstance(value, LongRational) and value.ball.rel_accuracy_bits() >= _NEAR_BITS:
        return value.ball.mid().fmpq()
    return exactly(value)


def decided(steps: Callable[[fmpq], _T], value: Rational) -> _T:
    """`steps(value)`, for a function that never returns to a result that it has left.

    Rounding is such a function: if both ends of a ball round alike, so does all between them.
    """
    if isinstance(value, LongRational) and not value.ball.contains(0):
        low, high = value.ends()
        if (result := steps(low)) == steps(high):
            return result
    return steps(exactly(value))


def if_short(value: Rational) -> fmpq | None:
    """The fraction, or None if it is certain to have over 53 bits above or below the line."""
    if isinstance(value, fmpq):
        return value
    if isinstance(value, LongRational) and value.ball.rel_accuracy_bits() >= _NEAR_BITS:
        return None if short_fraction_in(value.ball) is None else value.exact()
    return exactly(value)


def short_fraction_in(ball: arb) -> fmpq | None:
    """In a ball that is good to 128 bits, any short fraction is a convergent of the midpoint."""
    if ball.contains(0):
        return fmpq(0)
    middle = ball.mid().fmpq()
    top, bottom = abs(int(middle.p)), int(middle.q)
    p, q, earlier_p, earlier_q = 1, 0, 0, 1
    while bottom:
        (whole, bottom), top = divmod(top, bottom), bottom
        next_p, next_q = whole * p + earlier_p, whole * q + earlier_q
        if (next_p | next_q) >> _SHORT_BITS:
            break
        p, q, earlier_p, earlier_q = next_p, next_q, p, q
    if not q:
        return None
    found = fmpq(p if middle > 0 else -p, q)
    return found if abs(found - middle) <= ball.rad().fmpq() else None


def _ball(value: Operand) -> arb:
    return value.ball if isinstance(value, LongRational) else arb(value)


def _applied(operation: Callable[..., Any], *operands: Operand) -> Rational:
    bits = 0
    for operand in operands:
        if isinstance(operand, LongRational):
            bits = max(bits, operand.bits)
        elif not isinstance(operand, _NUMBERS):
            return NotImplemented
    # `ctx.workprec` would take longer than the arithmetic.
    before, ctx.prec = ctx.prec, bits
    try:
        return LongRational(operation(*map(_ball, operands)), bits, operation, *operands)
    finally:
        ctx.prec = before


def _quotient(top: Operand, bottom: Operand) -> Rational:
    if not bottom:
        raise ZeroDivisionError("division by zero")
    if isinstance(top, fmpq | int) and not top:
        return fmpq(0)
    return _applied(operator.truediv, top, bottom)
