"""The five numbers that R prints for the residuals."""

import math
from collections.abc import Callable, Sequence
from functools import cache

from flint import arb, ctx, fmpq, fmpq_mat

from hatmatrix.exact.cores import LongMatrix
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import LongRational, Rational, nearly
from hatmatrix.exact.roots import long_root
from hatmatrix.progress import paced
from hatmatrix.regression.fit import Fit

_MOST_TIED = 0.01
"""The share of the rows up to which ties are sooner settled one by one than by sorting all."""


def residual_quartiles(fit: Fit, order: Sequence[int] | None = None) -> list[Rational]:
    """The minimum, the three quartiles and the maximum, interpolated as R does.

    With weights they are of √w·e.
    Given the positions in the order of their residuals, only the few that matter are worked out.
    """
    if order and not fit.is_weighted:
        return _quartiles(lambda k: fit.residuals[order[k], 0], fit)

    @cache
    def among_all() -> Callable[[int], Rational]:
        if fit.is_weighted:
            return _in_order(fit, range(fit.n)).__getitem__
        return _ranked(fit.residuals)

    near = None
    if fit.frame.is_packed:
        from hatmatrix.regression.ranking import neighbours

        near = neighbours(fit)

    @cache
    def ranked(k: int) -> Rational:
        rank, positions = near(k) if near else (0, [])
        if 0 < len(positions) < fit.n * _MOST_TIED:
            return _in_order(fit, positions)[rank]
        return among_all()(k)

    return _quartiles(ranked, fit)


def _in_order(fit: Fit, positions: Sequence[int]) -> list[Rational]:
    """√w·e at those positions, smallest first."""
    if not fit.is_weighted:
        return sorted(fit.residuals[i, 0] for i in paced(positions))
    return sorted(nearly(fit.residuals[i, 0] * long_root(fit.weight(i))) for i in paced(positions))


def _quartiles(ranked: Callable[[int], Rational], fit: Fit) -> list[Rational]:
    places = (divmod(k * (fit.n - 1), 4) for k in range(5))
    quartiles = (((4 - r) * ranked(i) + r * ranked(i + bool(r))) / 4 for i, r in places)
    return [value if value**2 > fit.noise else fmpq(0) for value in quartiles]


def _ranked(vector: Matrix) -> Callable[[int], Rational]:
    """The k-th smallest entry. Moving no entry by more than d moves none of these by more."""
    core, frame = vector.stored, vector.left
    if not isinstance(core, LongMatrix):
        return _ranked_exactly(vector)
    assert frame
    balls = core.ball.entries()
    near = _ranked_exactly(Matrix(fmpq_mat([[ball.mid().fmpq()] for ball in balls]), frame))
    doubt = sum(ball.rad() * arb(frame.gram[j, j]).sqrt() for j, ball in enumerate(balls))
    exact = cache(lambda: _ranked_exactly(vector))

    def ranked(k: int) -> Rational:
        with ctx.workprec(core.bits):
            return LongRational(arb(near(k)) + arb(0, 1) * doubt, core.bits, lambda: exact()(k))

    return ranked


def _ranked_exactly(vector: Matrix) -> Callable[[int], fmpq]:
    runs = list(vector.runs())
    common = math.lcm(*(denominator for _, denominator in runs))
    ordered: list[int] = []
    for run, denominator in runs:
        ordered += run if denominator == common else map((common // denominator).__mul__, run)
    ordered.sort()
    return lambda k: fmpq(ordered[k], common)
