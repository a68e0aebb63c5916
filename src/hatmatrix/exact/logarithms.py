"""The logarithms of a packed run of fractions, in fixed point, to about 180 bits.

Each number is multiplied by six short factors, whose logarithms are in tables, until it is within
2⁻⁴⁶ of a power of 2. What is left needs only the first terms of the series for log(1 + ε).
"""

import math
from functools import cache

import numpy as np
from flint import arb, ctx, fmpq
from numpy.typing import NDArray

from hatmatrix.exact.limbs import BITS, Limbs, Whole, combination

_PLACES = 12
"""Limbs after the point."""

_POINT = _PLACES * BITS
_STAGES = (8, 16, 24, 32, 40, 46)
"""A factor is 1 + j / 2^stage."""

_STEPS = range(-132, 257)
"""All that j can be."""

_MOST_SHIFT = 45
_NEAR = 1e-6


def logarithms(
    tops: Limbs, bottom: int, base: fmpq | None, bits: int
) -> tuple[Limbs, int, list[int]]:
    """Numerators over a power of 2 that leaves each `bits` bits, of which there may be 144.

    Last come the places whose results are not to be used: no logarithm exists, or it may be whole.
    """
    exists = tops.rounded() > 0
    lines = tops.lines * exists
    lines[0] += ~exists
    total = _natural(Limbs(lines), bottom)
    if base is not None:
        with ctx.workprec(2 * _POINT):
            total = _lowered(combination([total], [_fixed(1 / arb(base).log())]), _PLACES)
    values = total.rounded() / 2.0**_POINT
    is_sure = exists & (np.abs(values - np.rint(values)) > _NEAR)
    shift = bits + max(0, 1 - math.frexp(np.abs(values).min(initial=1, where=is_sure))[1])
    whole, part = divmod(shift, BITS)
    numerators = _lowered(total.times(is_sure * (1 << part)), _PLACES - whole)
    return numerators, 1 << shift, np.flatnonzero(~is_sure).tolist()


def _natural(tops: Limbs, bottom: int) -> Limbs:
    near_one, exponents = np.frexp(tops.rounded())
    with ctx.workprec(2 * _POINT):
        total = _lines([_fixed(arb(2).log())]) * exponents - _lines([_fixed(arb(bottom).log())])
    factors: list[Whole] = []
    for stage in _STAGES:
        factors.append(np.rint(2.0**stage / near_one).astype(np.int64))
        near_one = near_one * factors[-1] / 2.0**stage
    pairs = zip(_STAGES, factors, strict=True)
    total -= np.transpose(sum(_table(s).take(f - (2**s + _STEPS.start), axis=0) for s, f in pairs))
    limbs = max(-(-(int(exponents.max()) + sum(_STAGES)) // BITS), _PLACES)
    shifts = limbs * BITS - sum(_STAGES) - exponents.astype(np.int64)
    while shifts.any():
        step = np.minimum(shifts, _MOST_SHIFT)
        tops, shifts = tops.times(1 << step), shifts - step
    for factor in (factors[0] * factors[3], factors[1] * factors[2], *factors[4:]):
        tops = tops.times(factor)
    # The product is 1 + ε, so ε is its ten lowest limbs after the point, read with a sign.
    epsilon = _lowered(tops, limbs - _PLACES).lines[:10].astype(np.int32)
    epsilon[-1] = epsilon[-1].astype(np.int16)
    total[: len(epsilon)] += epsilon
    leading = Limbs(epsilon[3:])
    half_square = _lowered((leading * leading).times(np.array([1 << BITS - 1])), 7).lines
    total[: len(half_square)] -= half_square
    small = leading.rounded() * 2.0 ** (3 * BITS - _POINT)
    total[0] += np.rint(small**3 * (1 / 3 - small / 4) * 2.0**_POINT).astype(np.int64)
    return Limbs.carried(total)


def _lowered(numbers: Limbs, limbs: int) -> Limbs:
    """Divided by 65536^limbs, and rounded down."""
    lines = numbers.lines
    return Limbs(lines[limbs:] if limbs < len(lines) else (lines[-1:] >> BITS).astype(np.int32))


@cache
def _table(stage: int) -> NDArray[np.int32]:
    """The limbs of log(1 + j / 2^stage), a line for each j."""
    with ctx.workprec(_POINT + BITS):
        unit = arb(2) ** -stage
        return _lines([_fixed((unit * j).log1p()) for j in _STEPS]).T.astype(np.int32, order="C")


def _fixed(value: arb) -> int:
    digits, exponent = map(int, value.mid().man_exp())
    return digits << exponent + _POINT if exponent > -_POINT else digits >> -exponent - _POINT


def _lines(numbers: list[int]) -> Whole:
    """Their limbs, with one before the point."""
    return Limbs.of([*numbers, 1 << _POINT]).lines[:, :-1].astype(np.int64)
