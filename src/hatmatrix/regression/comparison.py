"""Two fits side by side, and the F test when one model lies inside the other."""

from dataclasses import dataclass
from enum import Enum

from flint import fmpq, fmpq_mat

from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.regression import undefined
from hatmatrix.regression.distributions import f_tail
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.inference import Inference
from hatmatrix.regression.undefined import Undefined


@dataclass(frozen=True)
class Nesting:
    """Two fits of the same y, where the smaller one's column space lies inside the larger's."""

    smaller: Fit
    larger: Fit
    smaller_fitted: Matrix
    """The smaller model's ŷ, as a vector that can be combined with the larger one's."""

    @property
    def df(self) -> int:
        return self.larger.rank - self.smaller.rank

    @property
    def f_statistic(self) -> Rational | Undefined:
        drop = max(fmpq(0), self.smaller.sse - self.larger.sse)
        return Inference(self.larger).f_ratio(drop, self.df)

    @property
    def p_value(self) -> float | Undefined:
        f = self.f_statistic
        return f if isinstance(f, Undefined) else f_tail(f, self.df, self.larger.df_residual)


class Mismatch(Enum):
    """Why two fits' sums of squares and likelihoods measure different things."""

    ROWS = "the two fits do not use the same rows"
    WEIGHTS = "the two fits do not have the same weights"
    RESPONSE = "the two fits do not have the same response values"


class _Pair:
    """Inner products between the vectors of two fits over the same rows."""

    def __init__(self, cross: fmpq_mat, exact: bool) -> None:
        self._cross = Matrix(cross)
        self.tolerance = 0 if exact else NOISE

    @classmethod
    def of(cls, left: Fit, right: Fit) -> "_Pair | None":
        cross = left.frame.cross(right.frame)
        return None if cross is None else cls(cross, left.exact and right.exact)

    def products(self, left: Matrix, right: Matrix) -> Matrix:
        return Matrix(left.stored).T @ self._cross @ Matrix(right.stored)

    def differ(self, left: Matrix, right: Matrix) -> bool:
        squares = left.dot(left) + right.dot(right)
        return squares - 2 * self.products(left, right).scalar > self.tolerance * squares


def mismatch(first: Fit, second: Fit) -> Mismatch | None:
    """None if their measures can be compared. An offset is part of a model, and does no harm."""
    if first is second:
        return None
    if not (pair := _Pair.of(first, second)):
        return Mismatch.ROWS
    if pair.differ(first.design.with_offset(first.y), second.design.with_offset(second.y)):
        return Mismatch.RESPONSE
    return Mismatch.WEIGHTS if pair.differ(first.ones.weighted, second.ones.weighted) else None


def nesting(first: Fit, second: Fit) -> Nesting | Undefined:
    """Decided from the numbers and not the formulas: y ~ I(a + b) lies inside y ~ a + b."""
    smaller, larger = sorted((first, second), key=lambda fit: fit.rank)
    if not (pair := _Pair.of(larger, smaller)):
        return Undefined(Mismatch.ROWS.value)
    if first.ridge or second.ridge:
        return undefined.RIDGE
    if pair.differ(larger.ones.weighted, smaller.ones.weighted):
        return Undefined(Mismatch.WEIGHTS.value)
    if pair.differ(larger.y, smaller.y):
        return Undefined(Mismatch.RESPONSE.value)
    overlap = pair.products(larger.X, smaller.X.weighted)
    weights = larger.inverse @ overlap
    slack = {dependency.column: dependency.slack for dependency in larger.dependencies}
    for j in smaller.kept:
        whole, projected = smaller.xtx[j, j], overlap.column(j).dot(weights.column(j))
        if whole - projected > pair.tolerance * whole + slack.get(smaller.design.columns[j], 0):
            return Undefined("neither model lies inside the other")
    if smaller.rank == larger.rank:
        return Undefined("the two models have the same column space, and so the same fit")
    return Nesting(smaller, larger, larger.X @ (weights @ smaller.beta))
