"""The exact least squares fit. docs/mathematics.md states the conventions."""

from copy import copy
from dataclasses import replace
from functools import cached_property

from flint import fmpq

from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.regression import undefined
from hatmatrix.regression.coding import Column
from hatmatrix.regression.dependence import Dependency
from hatmatrix.regression.design import Design
from hatmatrix.regression.rounding import approximation
from hatmatrix.regression.space import Space
from hatmatrix.regression.span import Span
from hatmatrix.regression.undefined import Undefined


class Fit:
    """The projection of y onto the column space of X: β̂, ŷ, e and the sums of squares.

    With weights, lengths and angles are those of uᵀWv, as in R. With ridge, β̂ is the penalised one.

    With approximate data, whatever holds to within rounding is made to hold exactly, in X and in
    y, so everything downstream needs no tolerance of its own.
    """

    def __init__(self, design: Design, earlier: "Fit | None" = None) -> None:
        """`earlier` changes no result. Its space is kept if only y has changed."""
        self.design = design
        self.frame = design.frame
        if earlier:
            self.frame.reuse(earlier.frame)
        self.space: Space = (
            earlier.space if earlier and earlier.space.serves(design) else Space(design)
        )
        self.n: int = self.space.n
        self.p: int = self.space.p
        self.rank: int = self.space.rank
        self.kept: tuple[int, ...] = self.space.kept
        """The columns that do not depend on earlier ones."""
        self.dependencies = self.space.dependencies
        self.is_weighted: bool = self.space.is_weighted
        self.ridge: fmpq = self.space.ridge
        self.is_ordinary: bool = not (self.is_weighted or self.ridge)
        self.df_residual = self.n - self.rank
        self._unscaled = design.unscaled(design.columns)
        self.y: Matrix = design.matrix([design.response])
        self.ones = design.matrix([Column()])
        self.exact = self.space.X.exact and self.space.exact and self.y.exact
        """Whether everything is. ŷ, e and H may be exact without β̂, as their own `exact` says."""
        self.noise: Rational = fmpq(0)
        """A part of y whose squared length is no more than this is rounding."""
        self._project(self._weights(self.y))
        if not (self.space.exact and self.y.exact):
            self._remove_rounding()

    @cached_property
    def X(self) -> Matrix:
        return self.space.X if self.frame is self.space.frame else self.space.X_of(self.design)

    @property
    def xtx(self) -> Matrix:
        return self.space.xtx

    @cached_property
    def xty(self) -> Matrix:
        return self.space.products(self.X, self.y)

    @property
    def full_rank(self) -> bool:
        return self.rank == self.p

    @cached_property
    def leading_ones(self) -> bool:
        """Whether the first column is all ones, so that its coefficient is β₀."""
        first = self.X.column(0)
        return first.dot(first) == self.n == self.ones.dot(first)

    @cached_property
    def coefficients(self) -> list[Rational | Undefined]:
        solved = self.space.span.chosen
        return [self.beta[j, 0] if j in solved else undefined.DEPENDENT for j in range(self.p)]

    @property
    def inverse(self) -> Matrix:
        """(XᵀX)⁻¹. With dependent columns, that of the others, with 0 in their places."""
        return self.space.inverse

    @cached_property
    def hat(self) -> Matrix:
        return self.space.hat_on(self.frame)

    @cached_property
    def identity(self) -> Matrix:
        return Matrix.identity_on(self.frame)

    def solve(self, vector: Matrix) -> Matrix:
        """The least squares coefficients for any vector in the place of y."""
        return self.space.rescaled(self._weights(vector))

    def null_vector(self, dependency: Dependency) -> Matrix:
        return self.space.null_vector(dependency)

    def leverage(self, position: int) -> Rational:
        return self.space.leverage(position)

    def weight(self, position: int) -> fmpq:
        return self.space.weight(position)

    @property
    def unpenalised(self) -> "Fit":
        """The same fit with λ = 0, on the same frame."""
        # A fit that kept itself would keep its rows in memory until the collector came round.
        return self._without_penalty if self.ridge else self

    @cached_property
    def _without_penalty(self) -> "Fit":
        design = copy(self.design)
        design.ridge = fmpq(0)
        return Fit(design)

    @property
    def leverages(self) -> list[fmpq]:
        return self.space.leverages

    @cached_property
    def is_orthogonal(self) -> bool:
        """Whether XᵀWe = 0, checked exactly. Every column of X is a combination of these."""
        return self.space.products(self._unscaled.columns(self.kept), self.residuals).is_zero()

    @cached_property
    def centred(self) -> bool:
        """Whether the ones vector lies in col(X), however it got there."""
        if self.design.model.intercept or self.ridge:
            return self.design.model.intercept
        rest = self.ones - self._unscaled @ self._weights(self.ones)
        square = self._square(rest)
        return square <= self._noise(rest, square)

    @cached_property
    def mean(self) -> Rational:
        return self.ones.inner(self.y) / self._total_weight

    @cached_property
    def sst(self) -> Rational:
        """About the mean if the fit is centred, and otherwise about 0."""
        total = self._square(self.y)
        about_mean = total - self._total_weight * self.mean**2 if self.centred else total
        return about_mean if about_mean - self.sse > self.noise else self.sse

    @property
    def df_model(self) -> int:
        return self.rank - self.centred

    @property
    def sigma_squared(self) -> Rational | Undefined:
        if self.ridge:
            return undefined.RIDGE
        return self.sse / self.df_residual if self.df_residual else undefined.NO_DEGREES

    @property
    def r_squared(self) -> Rational | Undefined:
        return 1 - self.sse / self.sst if self.sst else undefined.CONSTANT_RESPONSE

    @property
    def _total_weight(self) -> Rational:
        return self._square(self.ones) if self.is_weighted else fmpq(self.n)

    def _square(self, vector: Matrix) -> Rational:
        return self.space.products(vector, vector).stored[0, 0]

    def _weights(self, vector: Matrix, span: Span | None = None) -> Matrix:
        """On the unscaled columns."""
        products = self.space.products(self._unscaled, vector)
        return Matrix((span or self.space.span).weights(products.stored), exact=products.exact)

    def _project(self, weights: Matrix) -> None:
        self.unscaled_beta: Matrix = weights
        """For the columns without their constant roots, so it may be exact where β̂ is not."""

        self.beta: Matrix = self.space.rescaled(weights)
        """With 0 for each dependent column."""
        self.fitted: Matrix = self._unscaled @ weights
        self.residuals: Matrix = self.y - self.fitted
        has_error = self.df_residual or self.ridge
        self.sse: Rational = self._square(self.residuals) if has_error else fmpq(0)

    def _noise(self, rest: Matrix, square: Rational) -> Rational:
        """Rounding moves a vector and its projection apart, and in X it also tilts col(X)."""
        if rest.exact:
            return fmpq(0)
        return approximation(self.design, rest) + (0 if self.space.exact else NOISE * square)

    def _remove_rounding(self) -> None:
        """Takes out of y the parts that rounding could account for."""
        if not self.space.exact and not self.design.model.intercept and self.centred:
            self.ones = self._unscaled @ self._weights(self.ones)
        self.y = replace(self.y, exact=False)
        if self.ridge:
            return
        self.noise = self._noise(self.residuals, self.sse)
        products = self.space.products(self._unscaled, self.y)
        span = self.space.span.pruned(products.stored, self.noise)
        is_perfect = self.sse <= self.noise
        if is_perfect or span is not self.space.span:
            weights = self._weights(self.y, span)
            fitted = self._unscaled @ weights
            self.y = fitted if is_perfect else fitted + self.residuals
            self._project(weights)
