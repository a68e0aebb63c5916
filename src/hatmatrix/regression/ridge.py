"""How a ridge fit changes with λ."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational, nearly
from hatmatrix.progress import paced
from hatmatrix.regression import undefined
from hatmatrix.regression.distributions import to_float
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.span import Span
from hatmatrix.regression.undefined import Undefined
from hatmatrix.syntax.arithmetic import square_root

_STEPS = (fmpq(1), fmpq(3, 2), fmpq(2), fmpq(3), fmpq(5), fmpq(7))
_DECADES_BELOW, _DECADES_ABOVE = 4, 2
_MOST_DECADES = 12


class NormalEquations(NamedTuple):
    """All that β̂ depends on, but for λ. Two are equal when their numbers are."""

    gram: tuple[fmpq, ...]
    right: tuple[fmpq, ...]
    is_penalised: tuple[bool, ...]

    @classmethod
    def of(cls, fit: Fit) -> "NormalEquations":
        X = fit.design.matrix(fit.design.columns)
        gram, right = (fit.space.products(X, other).core.entries() for other in (X, fit.y))
        return cls(tuple(gram), tuple(right), tuple(bool(c.parts) for c in fit.design.columns))

    def penalties(self) -> list[fmpq]:
        """Round values of λ, from where it hardly matters to where little of β̂ is left."""
        size = len(self.right)
        squares = [self.gram[j * (size + 1)] for j in range(size) if self.is_penalised[j]]
        powers = [_power_of_ten(square) for square in squares if square] or [0]
        high = max(powers) + _DECADES_ABOVE
        low = max(min(powers) - _DECADES_BELOW, high - _MOST_DECADES)
        steps = [step * fmpq(10) ** power for power in range(low, high) for step in _STEPS]
        return [*steps, fmpq(10) ** high]

    def solution(self, penalty: fmpq) -> list[Rational]:
        """β̂ for a λ above 0."""
        size = len(self.right)
        gram = fmpq_mat(size, size, list(self.gram))
        for j in range(size):
            gram[j, j] += penalty if self.is_penalised[j] else 0
        beta = Matrix(Span(gram, range(size)).weights(fmpq_mat(size, 1, list(self.right))))
        return [beta[j, 0] for j in range(size)]


def penalty_matrix(fit: Fit) -> Matrix:
    """D: the identity, with 0 in the place of an intercept."""
    core = fmpq_mat(fit.p, fit.p)
    for j, column in enumerate(fit.design.columns):
        core[j, j] = int(bool(column.parts))
    return Matrix(core)


def stacked(fit: Fit) -> tuple[Matrix, Matrix]:
    """The X and y of the ordinary problem with the same β̂: √W·X above √λ·D, and √W·y above 0."""
    tops = fit.X.dense().tolist(), fit.y.dense().tolist()
    roots = [*map(square_root, map(fit.weight, range(fit.n))), *[square_root(fit.ridge)] * fit.p]

    def rooted(rows: list[list[fmpq]], exact: bool) -> Matrix:
        pairs = list(zip(roots, rows, strict=True))
        exact = exact and all(root.exact for root, row in pairs if any(row))
        return Matrix.of([[root.number * entry for entry in row] for root, row in pairs], exact)

    return (
        rooted(tops[0] + penalty_matrix(fit).tolist(), fit.X.weighted.exact),
        rooted(tops[1] + [[fmpq(0)]] * fit.p, fit.y.weighted.exact),
    )


def leave_one_out_error(fit: Fit) -> float | Undefined:
    """The mean of wᵢ(eᵢ / (1 − hᵢᵢ))²: each row predicted from the others, with the same λ."""
    residuals, leverages = _by_row(fit)
    if 1 in leverages:
        return undefined.SOME_LEVERAGE_ONE
    squares = (
        to_float(fit.weight(i) * (residuals[i] / (1 - leverages[i])) ** 2 / fit.n)
        for i in paced(range(fit.n))
    )
    return math.fsum(squares)


def _by_row(fit: Fit) -> tuple[Sequence[Rational], Sequence[Rational]]:
    """In bulk where the fractions are short."""
    if isinstance(fit.residuals.stored, fmpq_mat) and isinstance(fit.hat.stored, fmpq_mat):
        return fit.residuals.values(), fit.leverages
    rows = range(fit.n)
    return [fit.residuals[i, 0] for i in paced(rows)], list(map(fit.leverage, paced(rows)))


def _power_of_ten(size: Rational) -> int:
    near = nearly(size)
    return math.floor(math.log10(int(near.p)) - math.log10(int(near.q)))
