"""Fractions of polynomials in the student's letters, with a cap on the work that they may take."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpz
from sympy import Integer, Rational

from hatmatrix.algebra.build import Expression, negative, over, plus, power, times
from hatmatrix.algebra.nodes import Letter
from hatmatrix.syntax import (
    Binary,
    Bracket,
    Call,
    Function,
    Name,
    Node,
    NoValue,
    Operator,
    Unary,
    Value,
    calculate,
    write,
)
from hatmatrix.syntax.tree import is_condition, walk

Polynomial = fmpq_mpoly

MOST_DEGREE = 8
"""Of one entry of X or y."""

MOST_TERMS = 120
"""Above or below the line of one formula."""

_ENTRY_TERMS, _ENTRY_BITS, _FORMULA_BITS = 30, 128, 256
_WORK = 1_000_000
"""Products of one term by another. Counting work, not seconds, gives every machine one answer."""

_TOO_LONG = "The formulas would be too long to read. Try fewer letters, or simpler cells."


class NoFormula(Exception):
    """Why the results cannot be given in letters, as a sentence."""


class Ratio(NamedTuple):
    top: Polynomial
    bottom: Polynomial

    def expression(self) -> Expression:
        """Factored, with whole numbers."""
        if self.top.is_zero():
            return Integer(0)
        (above, tops), (below, bottoms) = factors(self.top), factors(self.bottom)
        scale = above / below
        top, bottom = _product(abs(scale.p), tops), _product(scale.q, bottoms)
        size = top if bottom == 1 else over(top, bottom)
        return negative(size) if scale < 0 else size


class Arithmetic:
    """Raises NoFormula before any step that would be too large."""

    def __init__(self, letters: Sequence[str]) -> None:
        # FLINT wants ASCII names, so each letter is spelt as the hexadecimal of its bytes.
        names = tuple(f"x{name.encode().hex()}" for name in letters)
        self.ring = fmpq_mpoly_ctx.get(names, "deglex")
        self.one = self.ring.constant(1)
        generators = zip(letters, self.ring.gens(), strict=True)
        self.letters: dict[Node, Ratio] = {Name(name): Ratio(x, self.one) for name, x in generators}
        self._work = _WORK

    def constant(self, number: fmpq | int) -> Ratio:
        return Ratio(self.ring.constant(number), self.one)

    def times(self, a: Polynomial, b: Polynomial) -> Polynomial:
        self._spend(len(a) * len(b))
        return a * b

    def dot(self, left: Iterable[Polynomial], right: Iterable[Polynomial]) -> Polynomial:
        return sum(map(self.times, left, right), self.ring.constant(0))

    def lowest(self, top: Polynomial, bottom: Polynomial) -> Ratio:
        self._spend(5 * len(top) * len(bottom))
        common = top.gcd(bottom)
        ratio = Ratio(top / common, bottom / common)
        if max(map(len, ratio)) > MOST_TERMS or max(map(_bits, ratio)) > _FORMULA_BITS:
            raise NoFormula(_TOO_LONG)
        return ratio

    def combine(self, sign: Operator, a: Ratio, b: Ratio) -> Ratio:
        if sign is Operator.OVER:
            if b.top.is_zero():
                raise NoFormula("A cell divides by zero, whatever the letters are.")
            b = Ratio(b.bottom, b.top)
        if sign in (Operator.TIMES, Operator.OVER):
            top = self.times(a.top, b.top)
        else:
            other = self.times(b.top, a.bottom)
            top = self.times(a.top, b.bottom) + (other if sign is Operator.PLUS else -other)
        return Ratio(*map(_small, self.lowest(top, self.times(a.bottom, b.bottom))))

    def cleared(self, column: Sequence[Ratio]) -> tuple[list[Polynomial], Polynomial]:
        """A column's entries over one denominator."""
        common = self.one
        for _, bottom in column:
            if not bottom.is_constant():
                common = _small(self.times(common, bottom / common.gcd(bottom)))
        return [_small(self.times(top, common / bottom)) for top, bottom in column], common

    def evaluate(self, node: Node, known: Mapping[Node, Ratio]) -> Ratio:
        """`known` gives the names in the tree, and any mean(…)."""
        if node in known:
            return known[node]
        inputs = {part: known[part] for part in walk(node) if part in known}
        if all(top.is_constant() and bottom.is_constant() for top, bottom in inputs.values()):
            return self._number(node, {part: Value(number_of(r)) for part, r in inputs.items()})
        match node:
            case Bracket(operand) | Call(Function.AS_IS, operand) | Unary(Operator.PLUS, operand):
                return self.evaluate(operand, known)
            case Unary(Operator.MINUS, operand):
                return self.combine(Operator.MINUS, self.constant(0), self.evaluate(operand, known))
            case Binary(Operator.POWER, left, right):
                return self._power(self.evaluate(left, known), self.evaluate(right, known))
            case Binary(sign, left, right) if not is_condition(node):
                return self.combine(sign, self.evaluate(left, known), self.evaluate(right, known))
        raise does_more(node)

    def _number(self, node: Node, known: Mapping[Node, Value]) -> Ratio:
        try:
            number, exact = calculate(node, known)
        except NoValue as error:
            raise NoFormula(str(error)) from None
        if not exact:
            raise NoFormula(f"Formulas need exact numbers, and {write(node)} has to be rounded.")
        return Ratio(_small(self.ring.constant(number)), self.one)

    def _power(self, base: Ratio, exponent: Ratio) -> Ratio:
        if not all(part.is_constant() for part in exponent) or number_of(exponent).q != 1:
            raise NoFormula("A letter can only be raised to a whole power, and cannot be a power.")
        count, result = int(number_of(exponent).p), self.constant(1)
        for _ in range(abs(count)):
            result = self.combine(Operator.TIMES if count > 0 else Operator.OVER, result, base)
        return result

    def _spend(self, work: int) -> None:
        self._work -= work + 10
        if self._work < 0:
            raise NoFormula(_TOO_LONG)


def does_more(node: Node) -> NoFormula:
    return NoFormula(f"Letters can be added, multiplied and divided, but {write(node)} does more.")


def number_of(ratio: Ratio) -> fmpq:
    """Of a ratio without letters."""
    return ratio.top.leading_coefficient() / ratio.bottom.leading_coefficient()


def letters_of(polynomial: Polynomial) -> list[Expression]:
    """Every letter of its ring."""
    return [Letter(bytes.fromhex(name[1:]).decode()) for name in polynomial.context().names()]


def factors(polynomial: Polynomial) -> tuple[fmpq, list[tuple[Polynomial, int]]]:
    """A number, and irreducible factors with coprime whole coefficients and their powers."""
    scale, found = polynomial.factor()
    result = []
    for factor, count in sorted(found, key=lambda pair: (len(pair[0]), str(pair[0]))):
        monic = factor / factor.leading_coefficient()
        common = math.lcm(*(int(number.q) for number in monic.coeffs()))
        scale *= (factor.leading_coefficient() / common) ** count
        result.append((monic * common, int(count)))
    return scale, result


def expanded(polynomial: Polynomial) -> Expression:
    """As a sum of terms."""
    letters, terms = letters_of(polynomial), []
    for powers, number in polynomial.terms():
        parts = [
            x if k == 1 else power(x, int(k)) for x, k in zip(letters, powers, strict=True) if k
        ]
        if abs(number) != 1 or not parts:
            parts.insert(0, Rational(abs(int(number.p)), int(number.q)))
        terms.append(negative(times(*parts)) if number < 0 else times(*parts))
    return plus(*terms)


def _product(number: fmpz, found: list[tuple[Polynomial, int]]) -> Expression:
    parts = [expanded(f) if count == 1 else power(expanded(f), count) for f, count in found]
    return times(*parts) if number == 1 and parts else times(int(number), *parts)


def _bits(polynomial: Polynomial) -> int:
    return max((number.height_bits() for number in polynomial.coeffs()), default=0)


def _small(entry: Polynomial) -> Polynomial:
    if (
        entry.total_degree() > MOST_DEGREE
        or len(entry) > _ENTRY_TERMS
        or _bits(entry) > _ENTRY_BITS
    ):
        raise NoFormula(_TOO_LONG)
    return entry
