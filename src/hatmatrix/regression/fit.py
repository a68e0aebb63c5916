"""The exact least squares fit. docs/mathematics.md states the conventions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

from hatmatrix.exact.matrix import NOISE, Matrix, embedded, identity, submatrix
from hatmatrix.notation import NumberStyle, linear_combination
from hatmatrix.regression import undefined
from hatmatrix.regression.coding import Column
from hatmatrix.regression.design import Design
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

    A column that is dependent but for rounding is replaced by that very combination, and y
    likewise, so everything downstream needs no tolerance of its own.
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
        self.kept = _independent(self.xtx, list(map(design.is_exact, design.columns)))
        """The columns that do not depend on earlier ones."""
        self.rank = len(self.kept)
        self.df_residual = self.n - self.rank
        self.dependencies = tuple(map(self._dependency, sorted({*range(self.p)} - {*self.kept})))
        self.noise = fmpq(0)
        """A part of y whose squared length is no more than this is rounding."""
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
        return self._solve(vector, self.kept)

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
        return about_mean if about_mean - self.sse > self.noise else self.sse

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
    def _kept_inverse(self) -> fmpq_mat:
        return submatrix(self.xtx.core, self.kept, self.kept).inv()

    @cached_property
    def _own_squares(self) -> dict[int, fmpq]:
        """Roughly 1/(XᵀX)⁻¹ⱼⱼ, the squared length of column j's part outside the others' span."""
        with ctx.workprec(_working_bits(self.xtx)):
            gram = arb_mat(submatrix(self.xtx.core, self.kept, self.kept))
            inverse = gram.solve(arb_mat(identity(self.rank)), algorithm="approx")
        with ctx.workprec(53):
            return {j: (1 / inverse[k, k]).mid().fmpq() for k, j in enumerate(self.kept)}

    def _solve(self, vector: Matrix, chosen: Sequence[int]) -> Matrix:
        """With 0 for each column that is not chosen."""
        core = fmpq_mat(self.p, 1)
        if chosen:
            right = submatrix((self.X.T @ vector).core, chosen, [0])
            weights = submatrix(self.xtx.core, chosen, chosen).solve(right)
            for j, weight in zip(chosen, weights.entries(), strict=True):
                core[j, 0] = weight
        return Matrix(core, exact=self.X.exact and vector.exact)

    def _leverage(self, value: fmpq) -> fmpq:
        return fmpq(1) if not self.X.exact and 1 - value < NOISE else value

    def _noise(self, rest: Matrix) -> fmpq:
        """Rounding moves a vector and its projection apart, and in X it also tilts col(X)."""
        if rest.exact:
            return fmpq(0)
        return self.design.rounding(rest) + (0 if self.X.exact else NOISE * rest.dot(rest))

    def _in_span(self, vector: Matrix) -> bool:
        rest = vector - self.X @ self.solve(vector)
        return rest.dot(rest) <= self._noise(rest)

    def _significant(self, vector: Matrix) -> Matrix:
        """`solve`, without the columns whose part rounding in the data could account for."""
        full = weights = self.solve(vector)
        if full.exact:
            return full
        noise = self._noise(vector - self.X @ full)
        doubtful = [j for j in self.kept if full[j, 0] ** 2 * self._own_squares[j] <= noise]
        # Nearly parallel columns can stand in for each other, so not all of them may be spared.
        chosen = list(self.kept)
        for spared in [doubtful, *([j] for j in reversed(doubtful))]:
            others = [j for j in chosen if j not in spared]
            if others != chosen:
                trial = self._solve(vector, others)
                if (trial - full).dot(self.xtx @ (trial - full)) <= noise:
                    chosen, weights = others, trial
        return weights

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
        self.noise = self._noise(residuals)
        fitted = self.X @ self._significant(self.y)
        is_perfect = residuals.dot(residuals) <= self.noise
        self.y = replace(fitted if is_perfect else fitted + residuals, exact=False)


def _working_bits(xtx: Matrix) -> int:
    """Enough for floating point to see every digit of the data, and the rounding beyond them."""
    return 512 + 2 * max(xtx.core[j, j].height_bits() for j in range(xtx.shape[0]))


def _independent(xtx: Matrix, exact: Sequence[bool]) -> tuple[int, ...]:
    """The columns that are not combinations of earlier ones. `exact` has an entry for each."""
    size = xtx.shape[0]
    if xtx.exact:
        echelon, rank = xtx.core.rref()
        return tuple(next(j for j in range(i, size) if echelon[i, j]) for i in range(rank))
    kept: list[int] = []
    bits = _working_bits(xtx)
    with ctx.workprec(bits):
        rows = [list(map(arb, row)) for row in xtx.core.tolist()]
        # An exact column is in doubt only by the rounding of this elimination.
        doubts = [rows[j][j] * (arb(2) ** (64 - bits) if exact[j] else NOISE) for j in range(size)]
        for j, pivot_row in enumerate(rows):
            # Left of the diagonal, a row holds the weights of the columns taken out of it.
            if pivot_row[j] > doubts[j] + sum(pivot_row[k] ** 2 * doubts[k] for k in kept):
                kept.append(j)
                for row in rows[j + 1 :]:
                    ratio = (row[j] / pivot_row[j]).mid()
                    row[:] = [(a - ratio * b).mid() for a, b in zip(row, pivot_row, strict=True)]
                    row[j] = -ratio
    return tuple(kept)
