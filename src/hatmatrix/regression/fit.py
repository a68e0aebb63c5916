"""The exact least squares fit. docs/mathematics.md states the conventions."""

from dataclasses import dataclass, replace
from functools import cached_property

from flint import arb, ctx, fmpq, fmpq_mat

from hatmatrix.notation import NumberStyle, linear_combination
from hatmatrix.regression import undefined
from hatmatrix.regression.coding import Column
from hatmatrix.regression.design import Design
from hatmatrix.regression.matrix import NOISE, Matrix, embedded, identity, submatrix
from hatmatrix.regression.undefined import Undefined


@dataclass(frozen=True)
class Dependency:
    """A column of X, as a combination of earlier ones."""

    index: int
    column: Column
    weights: tuple[tuple[fmpq, Column], ...]
    exact: bool

    def text(self, style: NumberStyle) -> str:
        """Such as "total = quiz + exam"."""
        terms = [(style.numeral(weight, self.exact), other) for weight, other in self.weights]
        right = linear_combination((n, other.name if other.parts else "") for n, other in terms)
        rounded = any(numeral.rounded for numeral, _ in terms)
        return f"{self.column.label} {'≈' if rounded else '='} {right}"


class Fit:
    """With approximate data, whatever holds to within rounding is made to hold exactly.

    A column that is dependent to 32 digits is replaced by that very combination, and y likewise,
    so everything downstream needs no tolerance of its own.
    """

    def __init__(self, design: Design) -> None:
        self.design = design
        self.frame = design.frame
        self.n, self.p = design.n, len(design.columns)
        self.X = design.matrix(design.columns)
        self.y = design.matrix([design.response])
        self.ones = design.matrix([Column()])
        self.exact = self.X.exact and self.y.exact
        self.xtx = self.X.T @ self.X
        self.kept = _independent(self.xtx)
        """The columns that do not depend on earlier ones."""
        self.rank = len(self.kept)
        self.df_residual = self.n - self.rank
        self.dependencies = tuple(map(self._dependency, sorted({*range(self.p)} - {*self.kept})))
        if not self.exact:
            self._remove_rounding()
        self.xty = self.X.T @ self.y
        self.beta = self.solve(self.y)
        """With 0 for each dependent column."""
        self.fitted = self.X @ self.beta
        self.residuals = self.y - self.fitted
        self.sse = self.residuals.dot(self.residuals)

    @property
    def full_rank(self) -> bool:
        return self.rank == self.p

    @cached_property
    def leading_ones(self) -> bool:
        """Whether the first column is all ones, so that its coefficient is β₀."""
        return self.xtx.core[0, 0] == self.n == self.ones.dot(self.X.column(0))

    @cached_property
    def coefficients(self) -> list[fmpq | Undefined]:
        return [self.beta[j, 0] if j in self.kept else undefined.DEPENDENT for j in range(self.p)]

    @cached_property
    def inverse(self) -> Matrix:
        """(XᵀX)⁻¹. With dependent columns, that of the others, with 0 in their places."""
        core = embedded(self._kept_inverse, self.kept, self.p)
        return Matrix(core, exact=self.X.exact).as_covariance()

    @cached_property
    def hat(self) -> Matrix:
        """X(XᵀX)⁻¹Xᵀ. The independent columns of X are columns of the frame."""
        places = [self.design.places[self.design.columns[j]] for j in self.kept]
        core = embedded(self._kept_inverse, places, self.frame.width)
        return Matrix(core, self.frame, self.frame, exact=self.X.exact)

    @cached_property
    def identity(self) -> Matrix:
        return Matrix.identity_on(self.frame)

    def solve(self, vector: Matrix) -> Matrix:
        """The least squares coefficients for any vector in the place of y."""
        right = self._spread.transpose() * (self.X.T @ vector).core
        core = self._spread * self._kept_xtx.solve(right) if self.rank else fmpq_mat(self.p, 1)
        return Matrix(core, exact=self.X.exact and vector.exact)

    def null_vector(self, dependency: Dependency) -> Matrix:
        """The z with Xz = 0 that has a 1 in the dependent column's place."""
        weights = {column: -weight for weight, column in dependency.weights}
        weights[dependency.column] = fmpq(1)
        return Matrix.of([[weights.get(c, 0)] for c in self.design.columns], dependency.exact)

    def leverage(self, position: int) -> fmpq:
        return self._leverage(self.hat[position, position])

    @cached_property
    def leverages(self) -> list[fmpq]:
        return list(map(self._leverage, self.hat.values()))

    @cached_property
    def centred(self) -> bool:
        """Whether the ones vector lies in col(X), however it got there."""
        return self.design.model.intercept or self._in_span(self.ones)

    @cached_property
    def mean(self) -> fmpq:
        return self.ones.dot(self.y) / self.n

    @cached_property
    def sst(self) -> fmpq:
        """About the mean if the fit is centred, and otherwise about 0."""
        total = self.y.dot(self.y)
        about_mean = total - self.n * self.mean**2 if self.centred else total
        if not self.exact and about_mean - self.sse < NOISE * total:
            return self.sse
        return about_mean

    @property
    def df_model(self) -> int:
        return self.rank - self.centred

    @property
    def sigma_squared(self) -> fmpq | Undefined:
        return self.sse / self.df_residual if self.df_residual else undefined.NO_DEGREES

    @property
    def r_squared(self) -> fmpq | Undefined:
        return 1 - self.sse / self.sst if self.sst else undefined.CONSTANT_RESPONSE

    @cached_property
    def _spread(self) -> fmpq_mat:
        """p × rank: puts each kept column's coefficient in its place."""
        return submatrix(identity(self.p), range(self.p), self.kept)

    @cached_property
    def _kept_xtx(self) -> fmpq_mat:
        return submatrix(self.xtx.core, self.kept, self.kept)

    @cached_property
    def _kept_inverse(self) -> fmpq_mat:
        return self._kept_xtx.inv()

    def _leverage(self, value: fmpq) -> fmpq:
        return fmpq(1) if not self.X.exact and 1 - value < NOISE else value

    def _in_span(self, vector: Matrix) -> bool:
        rest = vector - self.X @ self.solve(vector)
        return rest.dot(rest) <= (0 if rest.exact else NOISE * vector.dot(vector))

    def _significant(self, vector: Matrix) -> Matrix:
        """`solve`, with 0 for each coefficient that rounding in the data could account for."""
        weights = self.solve(vector)
        if weights.exact:
            return weights
        floor, pairs = NOISE * vector.dot(vector), enumerate(weights.core.entries())
        cleaned = [[w if w * w >= floor * self.inverse.core[j, j] else 0] for j, w in pairs]
        return Matrix.of(cleaned, exact=False)

    def _dependency(self, index: int) -> Dependency:
        columns = self.design.columns
        weights = self._significant(self.X.column(index))
        terms = zip(weights.core.entries(), columns, strict=True)
        return Dependency(index, columns[index], tuple(t for t in terms if t[0]), weights.exact)

    def _remove_rounding(self) -> None:
        if self.dependencies and not self.X.exact:
            mixing = identity(self.p)
            for dependency in self.dependencies:
                mixing[dependency.index, dependency.index] = 0
                for weight, column in dependency.weights:
                    mixing[self.design.columns.index(column), dependency.index] = weight
            self.X = self.X @ Matrix(mixing)
            self.xtx = self.X.T @ self.X
        if not self.X.exact and not self.design.model.intercept and self.centred:
            self.ones = self.X @ self.solve(self.ones)
        residuals = self.y - self.X @ self.solve(self.y)
        fitted = self.X @ self._significant(self.y)
        self.y = replace(fitted if self._in_span(self.y) else fitted + residuals, exact=False)


def _independent(xtx: Matrix) -> tuple[int, ...]:
    """The columns that are not combinations of earlier ones, found from XᵀX."""
    size = xtx.shape[0]
    if xtx.exact:
        echelon, rank = xtx.core.rref()
        return tuple(next(j for j in range(i, size) if echelon[i, j]) for i in range(rank))
    kept = []
    with ctx.workprec(1024):
        rows = [list(map(arb, row)) for row in xtx.core.tolist()]
        for j, pivot_row in enumerate(rows):
            if pivot_row[j] > xtx.core[j, j] * NOISE:
                kept.append(j)
                for row in rows[j + 1 :]:
                    ratio = (row[j] / pivot_row[j]).mid()
                    row[j:] = [a - ratio * b for a, b in zip(row[j:], pivot_row[j:], strict=True)]
    return tuple(kept)
