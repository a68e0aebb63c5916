"""A tree worked out for a whole run of rows.

Arithmetic, comparisons and logs are done a list at a time. Any other tree, and any row
that may be exact or have no value, goes through `calculator`, which has the last word.
"""

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import compress
from typing import NamedTuple, cast

from flint import arb, ctx, fmpq, fmpz

from hatmatrix import limits
from hatmatrix.exact.runs import is_packed, longest, product
from hatmatrix.progress import checkpoint
from hatmatrix.syntax.arithmetic import (
    ROUNDED_BITS,
    NoValue,
    Value,
    calculate,
    calculator,
    exact_constant,
)
from hatmatrix.syntax.numbers import Numbers, gather, too_fine
from hatmatrix.syntax.tree import Binary, Call, Function, Node, Operator, Unary, children, unwrapped

_MOST_BITS = 3 * limits.DIGITS
_WIDEST_RANGE = 3 * limits.MAGNITUDE
"""Both are in bits, and inside the limits on a number, which only `calculator` enforces."""

_MOST_FACTORS = 4
"""A higher power of a packed run is sooner taken one number at a time."""

_SMOOTH = {Function.LOG1P: arb.log1p, Function.EXP: arb.exp}
_COMPARISONS = {
    Operator.LESS: operator.lt,
    Operator.AT_MOST: operator.le,
    Operator.GREATER: operator.gt,
    Operator.AT_LEAST: operator.ge,
    Operator.EQUAL: operator.eq,
    Operator.UNEQUAL: operator.ne,
}
_ZERO = Value(fmpq(0))
_LOG_BASES = {Function.LOG10: fmpq(10), Function.LOG2: fmpq(2)}


class _Fractions(NamedTuple):
    """A list of numerators over one denominator."""

    tops: Sequence[int]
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
        tops, bottom, exact = lists.run(tree)
    except _ByRow:
        return gather([None if i in blank else by_row(i) for i in range(size)])
    apart = lists.doubtful.union(*(run.approximate for run in runs))
    approximate = frozenset() if exact else _every_row(size)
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
    approximate = (approximate - apart - blank) | (others.approximate & apart)
    return replace(others, numerators=merged, denominator=common, approximate=approximate)


@lru_cache(maxsize=4)
def _every_row(size: int) -> frozenset[int]:
    """Shared, since it would take more room than a block's numbers."""
    return frozenset(range(size))


class _Lists:
    """Arithmetic on whole lists of numerators."""

    def __init__(self, inputs: Mapping[Node, Numbers], size: int) -> None:
        self._inputs, self._size = inputs, size
        self.doubtful: set[int] = set()
        """The rows whose results are not to be used."""

    def run(self, tree: Node) -> _Fractions:
        result = self._unchecked(unwrapped(tree))
        bits, unit = longest(result.tops), result.bottom.bit_length()
        if max(bits, unit) > _MOST_BITS or bits - unit > _WIDEST_RANGE:
            raise _ByRow
        if unit > _WIDEST_RANGE:
            shortest = min(map(int.bit_length, filter(None, result.tops)), default=unit)
            if unit - shortest > _WIDEST_RANGE:
                raise _ByRow
        return result

    def _exact(self, tree: Node) -> _Fractions:
        """For an operation that could magnify rounding."""
        run = self.run(tree)
        if not run.exact:
            raise _ByRow
        return run

    def _unchecked(self, node: Node) -> _Fractions:
        if node in self._inputs:
            return _Fractions(self._inputs[node].numerators, self._inputs[node].denominator)
        with suppress(NoValue):
            number, exact = calculate(node, {})
            return _Fractions([int(number.p)] * self._size, int(number.q), exact)
        match node:
            case Unary(Operator.MINUS, operand):
                return _negated(self.run(operand))
            case Binary(Operator.PLUS, left, right):
                return self._sum(self.run(left), self.run(right))
            case Binary(Operator.MINUS, left, right):
                return self._sum(self.run(left), _negated(self.run(right)))
            case Binary(Operator.TIMES, left, right):
                a, b = self.run(left), self.run(right)
                return _Fractions(*product(a[:2], b[:2]), a.exact and b.exact)
            case Binary(Operator.OVER, left, right):
                return self._quotient(self.run(left), self.run(right))
            case Binary(Operator.POWER, base, exponent) if power := exact_constant(exponent):
                return self._power(self.run(base) if power.q == 1 else self._exact(base), power)
            case Binary(sign, left, right) if sign in _COMPARISONS:
                lists, _ = _aligned([self._exact(left), self._exact(right)])
                return _Fractions(list(map(int, map(_COMPARISONS[sign], *lists))), 1)
            case Call(Function.PMAX | Function.PMIN as function, _, [_, *_]):
                lists, bottom = _aligned(list(map(self._exact, children(node))))
                return _Fractions(
                    list(map(max if function is Function.PMAX else min, *lists)), bottom
                )
            case Call(Function.SQRT, operand):
                return self._power(self._exact(operand), fmpq(1, 2))
            case Call(Function.LOG, operand, ()):
                return self._logarithm(self._exact(operand), None)
            case Call(function, operand, ()) if function in _SMOOTH:
                return self._smooth(self._exact(operand), _SMOOTH[function])
            case Call(Function.LOG, operand, [option]) if radix := exact_constant(option.value):
                return self._logarithm(self._exact(operand), radix)
            case Call(function, operand) if function in _LOG_BASES:
                return self._logarithm(self._exact(operand), _LOG_BASES[function])
        raise _ByRow

    def _sum(self, left: _Fractions, right: _Fractions) -> _Fractions:
        """Where rounded terms nearly cancel, what is left may be only their rounding."""
        (a, b), bottom = _aligned([left, right])
        tops, exact = list(map(operator.add, a, b)), left.exact and right.exact
        if not exact:
            self.doubtful.update(i for i, top in enumerate(tops) if abs(top) << 8 <= abs(a[i]))
        return _Fractions(tops, bottom, exact)

    def _logarithm(self, run: _Fractions, base: fmpq | None) -> _Fractions:
        """With no base, the natural one."""
        if (
            is_packed(run.tops)
            and (base is None or base >= 2)
            and longest(run.tops) < _WIDEST_RANGE
        ):
            from hatmatrix.exact.logarithms import logarithms

            tops, bottom, doubtful = logarithms(run.tops, run.bottom, base, ROUNDED_BITS)
            self.doubtful.update(doubtful)
            return _Fractions(tops, bottom, exact=False)
        if base is None:
            return self._smooth(run, arb.log)
        with ctx.workprec(2 * ROUNDED_BITS):
            factor = 1 / arb(base).log()
        return self._smooth(run, lambda x: x.log() * factor)

    def _power(self, run: _Fractions, power: fmpq) -> _Fractions:
        bits = max(longest(run.tops), run.bottom.bit_length())
        height = max(abs(int(power.p)), int(power.q))
        if height > limits.POWER or bits * height > 2 * _MOST_BITS:
            raise _ByRow
        count = abs(int(power.p))
        if power.q == 1:
            if is_packed(run.tops) and count <= _MOST_FACTORS:
                whole = _Fractions(*reduce(product, [run[:2]] * count), run.exact)
            else:
                whole = _Fractions([top**count for top in run.tops], run.bottom**count, run.exact)
            return whole if power > 0 else self._quotient(_Fractions([1] * self._size, 1), whole)
        # A rational root of top/bottom, times bottom, is a whole number.
        degree = int(power.q)
        for i, top in enumerate(run.tops):
            if top <= 0 or _is_power(top * run.bottom ** (degree - 1), degree):
                self.doubtful.add(i)
        return self._smooth(run, arb.sqrt if power == fmpq(1, 2) else lambda x: x**power)

    def _quotient(self, a: _Fractions, b: _Fractions) -> _Fractions:
        self.doubtful.update(i for i, top in enumerate(b.tops) if not top)
        pairs = [(x * b.bottom, (y or 1) * a.bottom) for x, y in zip(a.tops, b.tops, strict=True)]
        bottom = 1
        for own in {y // math.gcd(x, y) for x, y in pairs}:
            bottom = math.lcm(bottom, own)
            if too_fine(bottom):
                shift = ROUNDED_BITS + max(y.bit_length() - x.bit_length() for x, y in pairs if x)
                shift = max(shift + 2, 0)
                return _Fractions([(x << shift) // y for x, y in pairs], 1 << shift, exact=False)
        return _Fractions([x * bottom // y for x, y in pairs], bottom, a.exact and b.exact)

    def _smooth(self, run: _Fractions, function: Callable[[arb], arb]) -> _Fractions:
        """In fixed point, with enough places for every digit of the smallest value."""
        run = run._replace(tops=list(run.tops))
        distinct = list(set(run.tops))
        with ctx.workprec(ROUNDED_BITS + 24 + run.bottom.bit_length()):
            balls = list(map(function, map((1 / arb(run.bottom)).__mul__, distinct)))
            # The ball of a value that does not exist is the whole line, which has whole numbers.
            if any(wholes := list(map(arb.contains_integer, balls))):
                apart = set(compress(distinct, wholes))
                self.doubtful.update(i for i, top in enumerate(run.tops) if top in apart)
                balls = [arb(1) if whole else x for x, whole in zip(balls, wholes, strict=True)]
            smallest = min(map(abs, map(float, balls)))
            if smallest < 1e-100:
                raise _ByRow
            shift = ROUNDED_BITS + max(0, 1 - math.frexp(smallest)[1])
            floors = map(arb.floor, map(arb.mid, map(arb(1 << shift).__mul__, balls)))
            numerators = cast(Iterable[fmpz], map(arb.unique_fmpz, floors))
            tops = dict(zip(distinct, map(int, numerators), strict=True))
        return _Fractions(list(map(tops.__getitem__, run.tops)), 1 << shift, exact=False)


def _negated(run: _Fractions) -> _Fractions:
    return run._replace(tops=[-top for top in run.tops])


def _aligned(runs: Sequence[_Fractions]) -> tuple[list[list[int]], int]:
    """Their numerators over one denominator."""
    bottom = math.lcm(*(run.bottom for run in runs))
    return [list(map((bottom // run.bottom).__mul__, run.tops)) for run in runs], bottom


def _is_power(number: int, degree: int) -> bool:
    return bool(fmpz(number).root(degree) ** degree == number)
