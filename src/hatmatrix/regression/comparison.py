"""Two fits side by side, and the F test when one model lies inside the other."""

from dataclasses import dataclass

from flint import fmpq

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


def nesting(first: Fit, second: Fit) -> Nesting | Undefined:
    """Decided from the numbers and not the formulas: y ~ I(a + b) lies inside y ~ a + b."""
    smaller, larger = sorted((first, second), key=lambda fit: fit.rank)
    cross = larger.frame.cross(smaller.frame)
    if cross is None:
        return Undefined("the two fits do not use the same rows")
    if first.ridge or second.ridge:
        return undefined.RIDGE
    tolerance = 0 if first.exact and second.exact else NOISE

    def products(left: Matrix, right: Matrix) -> Matrix:
        return Matrix(left.stored).T @ Matrix(cross) @ Matrix(right.stored)

    diagonals = [fit.ones.weighted for fit in (larger, smaller)]
    squares = sum(w.dot(w) for w in diagonals)
    if squares - 2 * products(*diagonals).scalar > tolerance * squares:
        return Undefined("the two fits do not have the same weights")
    squares = larger.y.dot(larger.y) + smaller.y.dot(smaller.y)
    if squares - 2 * products(larger.y, smaller.y).scalar > tolerance * squares:
        return Undefined("the two fits do not have the same response values")
    overlap = products(larger.X, smaller.X.weighted)
    weights = larger.inverse @ overlap
    slack = {dependency.column: dependency.slack for dependency in larger.dependencies}
    for j in smaller.kept:
        whole, projected = smaller.xtx[j, j], overlap.column(j).dot(weights.column(j))
        if whole - projected > tolerance * whole + slack.get(smaller.design.columns[j], 0):
            return Undefined("neither model lies inside the other")
    if smaller.rank == larger.rank:
        return Undefined("the two models have the same column space, and so the same fit")
    return Nesting(smaller, larger, larger.X @ (weights @ smaller.beta))
