"""A tree worked out for a whole run of rows.

Sums, products, quotients, logs and powers are done a list at a time. Any other tree, and any row
that may be exact or have no value, goes through `calculator`, which has the last word.
"""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from flint import arb, ctx, fmpq, fmpz

from hatmatrix.progress import checkpoint
from hatmatrix.syntax.arithmetic import ROUNDED_BITS, NoValue, Value, calculator, exact_constant
from hatmatrix.syntax.numbers import Numbers, gather, too_fine
from hatmatrix.syntax.tree import Binary, Call, Function, Node, Operator, Unary, unwrapped

_MOST_BITS = 600
"""Well inside the limits on a number's size, which only `calculator` enforces."""

_HIGHEST_POWER = 20
_ZERO = Value(fmpq(0))
_LOG_BASES = {Function.LOG10: fmpq(10), Function.LOG2: fmpq(2)}


class _Run(NamedTuple):
    tops: list[int]
    bottom: int
    exact: bool = True


class _ByRow(Exception):
    """The tree cannot be worked out a list at a time."""


def calculate_run(tree: Node, inputs: Mapping[Node, Numbers], excuse: str) -> Numbers:
    """A row is blank where an input has no number. `excuse` opens the problem of a row."""
    runs = list(inputs.values())
    size = len(runs[0].numerators)
    blank = frozenset[int]().union(*(r.blank for r in runs), *(r.problems for r in runs))
    evaluate = calculator(tree, list(inputs))
    seen: dict[tuple[object, ...], Value | str] = {}

    def by_row(i: int) -> Value | str:
        key = tuple([(run.numerators[i], i in run.approximate) for run in runs])
        if key not in seen:
            if len(seen) % 100 == 99:
                checkpoint()
            try:
                seen[key] = evaluate([value for run in runs if isinstance(value := run[i], Value)])
            except NoValue as error:
                seen[key] = f"{excuse} {error}"
        return seen[key]

    lists = _Lists(inputs, size)
    try:
        tops, bottom, exact = lists.run(tree, last=True)
    except _ByRow:
        return gather([None if i in blank else by_row(i) for i in range(size)])
    apart = lists.doubtful.union(*(run.approximate for run in runs))
    approximate = frozenset() if exact else frozenset(range(size)) - apart - blank
    if not apart and not blank:
        return Numbers(tops, bottom, approximate=approximate)
    others = gather(
        [None if i in blank else by_row(i) if i in apart else _ZERO for i in range(size)]
    )
    common = math.lcm(bottom, others.denominator)
    widen = common // bottom
    merged = [top * widen for top in tops]
    for i in apart | blank:
        merged[i] = others.numerators[i] * (common // others.denominator)
    approximate |= others.approximate & apart
    return replace(others, numerators=merged, denominator=common, approximate=approximate)


class _Lists:
    """Only the last operation may round, so nothing can cancel to leave rounding behind."""

    def __init__(self, inputs: Mapping[Node, Numbers], size: int) -> None:
        self._inputs, self._size = inputs, size
        self.doubtful: set[int] = set()
        """The rows whose results are not to be used."""

    def run(self, tree: Node, last: bool = False) -> _Run:
        result = self._unchecked(unwrapped(tree))
        largest = max(max(result.tops), -min(result.tops), result.bottom)
        if largest.bit_length() > _MOST_BITS or not (last or result.exact):
            raise _ByRow
        return result

    def _unchecked(self, node: Node) -> _Run:
        if node in self._inputs:
            return _Run(self._inputs[node].numerators, self._inputs[node].denominator)
        if (number := exact_constant(node)) is not None:
            return _Run([int(number.p)] * self._size, int(number.q))
        match node:
            case Unary(Operator.MINUS, operand):
                tops, bottom, _ = self.run(operand)
                return _Run([-top for top in tops], bottom)
            case Binary(Operator.PLUS | Operator.MINUS as sign, left, right):
                a, b = self.run(left), self.run(right)
                bottom = math.lcm(a.bottom, b.bottom)
                j, k = bottom // a.bottom, bottom // b.bottom * (1 if sign is Operator.PLUS else -1)
                return _Run([j * x + k * y for x, y in zip(a.tops, b.tops, strict=True)], bottom)
            case Binary(Operator.TIMES, left, right):
                a, b = self.run(left), self.run(right)
                return _Run(list(map(operator.mul, a.tops, b.tops)), a.bottom * b.bottom)
            case Binary(Operator.OVER, left, right):
                return self._quotient(self.run(left), self.run(right))
            case Binary(Operator.POWER, base, exponent) if power := exact_constant(exponent):
                return self._power(self.run(base), power)
            case Call(Function.SQRT, operand):
                return self._power(self.run(operand), fmpq(1, 2))
            case Call(Function.EXP, operand):
                return self._smooth(self.run(operand), arb.exp)
            case Call(Function.LOG, operand, ()):
                return self._smooth(self.run(operand), arb.log)
            case Call(Function.LOG1P, operand):
                return self._smooth(self.run(operand), arb.log1p)
            case Call(Function.LOG, operand, [option]) if base_number := exact_constant(
                option.value
            ):
                return self._logarithm(self.run(operand), base_number)
            case Call(function, operand) if function in _LOG_BASES:
                return self._logarithm(self.run(operand), _LOG_BASES[function])
        raise _ByRow

    def _logarithm(self, run: _Run, base: fmpq) -> _Run:
        with ctx.workprec(2 * _MOST_BITS):
            factor = 1 / arb(base).log()
        return self._smooth(run, lambda x: x.log() * factor)

    def _power(self, run: _Run, power: fmpq) -> _Run:
        if abs(power) > _HIGHEST_POWER or power.q > 100:
            raise _ByRow
        count = abs(int(power.p))
        if power.q == 1:
            whole = _Run([top**count for top in run.tops], run.bottom**count)
            return whole if power > 0 else self._quotient(_Run([1] * self._size, 1), whole)
        # A rational root of top/bottom, times bottom, is a whole number.
        degree = int(power.q)
        for i, top in enumerate(run.tops):
            if top <= 0 or _is_power(top * run.bottom ** (degree - 1), degree):
                self.doubtful.add(i)
        return self._smooth(run, arb.sqrt if power == fmpq(1, 2) else lambda x: x**power)

    def _quotient(self, a: _Run, b: _Run) -> _Run:
        self.doubtful.update(i for i, top in enumerate(b.tops) if not top)
        pairs = [(x * b.bottom, (y or 1) * a.bottom) for x, y in zip(a.tops, b.tops, strict=True)]
        bottom = 1
        for own in {y // math.gcd(x, y) for x, y in pairs}:
            bottom = math.lcm(bottom, own)
            if too_fine(bottom):
                shift = ROUNDED_BITS + max(y.bit_length() - x.bit_length() for x, y in pairs if x)
                shift = max(shift + 2, 0)
                return _Run([(x << shift) // y for x, y in pairs], 1 << shift, exact=False)
        return _Run([x * bottom // y for x, y in pairs], bottom)

    def _smooth(self, run: _Run, function: Callable[[arb], arb]) -> _Run:
        """In fixed point, with enough places for every digit of the smallest value."""
        with ctx.workprec(ROUNDED_BITS + 40 + run.bottom.bit_length()):
            unit = 1 / arb(run.bottom)
            balls = {top: function(unit * top) for top in set(run.tops)}
            # The ball of a value that does not exist is the whole line, which has whole numbers.
            kept = {top: ball for top, ball in balls.items() if not ball.contains_integer()}
            if len(kept) < len(balls):
                self.doubtful.update(i for i, top in enumerate(run.tops) if top not in kept)
            sizes = [abs(float(ball)) for ball in kept.values()]
            if not sizes or min(sizes) < 1e-100:
                raise _ByRow
            shift = ROUNDED_BITS + max(0, 1 - math.frexp(min(sizes))[1])
            scale = arb(1 << shift)
            tops = {top: _floor(ball * scale) for top, ball in kept.items()}
        return _Run([tops.get(top, 0) for top in run.tops], 1 << shift, exact=False)


def _floor(ball: arb) -> int:
    mantissa, exponent = map(int, ball.mid().man_exp())
    return mantissa << exponent if exponent >= 0 else mantissa >> -exponent


def _is_power(number: int, degree: int) -> bool:
    return bool(fmpz(number).root(degree) ** degree == number)
