"""Everything about a fit that depends on X alone, and so outlives an edit to y."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mat

from hatmatrix.exact.cores import product
from hatmatrix.exact.frame import Frame
from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.exact.rationals import Rational, exactly
from hatmatrix.exact.tables import identity, submatrix
from hatmatrix.regression.coding import Column
from hatmatrix.regression.dependence import Dependency, dependence
from hatmatrix.regression.design import Design
from hatmatrix.regression.span import Span
from hatmatrix.syntax import Name

if TYPE_CHECKING:
    from hatmatrix.exact.doubles import Floats

_LEVERAGES_KEPT = 5000


class Space:
    """The column space of X: its rank and dependencies, (XᵀX)⁻¹, H and the leverages.

    `X` and `hat` lie on the frame that the space was made with. To combine them with y, ŷ or e,
    use a fit's own `X` and `hat`, which have the same entries.

    With weights, XᵀX stands for XᵀWX throughout. With ridge, the inverse is of that plus the
    penalty, and H is the smoother, which takes y to ŷ but is no projection.
    """

    def __init__(self, design: Design) -> None:
        self.frame = design.frame
        self.columns = design.columns
        self.n, self.p = design.n, len(design.columns)
        self._places = [design.places[column] for column in design.columns]
        self._origin = _origin(design)
        self._scales = list(map(design.scale, design.columns))
        self._unscaled = design.unscaled(design.columns)
        self.is_weighted = design.weights is not None
        self.ridge = design.ridge
        self.exact = self._unscaled.weighted.exact
        """Whether H is. Columns such as 1/√2 span an exact space, though X itself is rounded."""
        span, self.dependencies = dependence(design, (self._unscaled.T @ self._unscaled).core)
        self.kept = span.chosen
        """The columns that do not depend on earlier ones."""
        self.rank = len(self.kept)
        self.span = self._solver(design) if self.is_weighted or self.ridge else span
        """Solves for weights on the unscaled columns."""
        self.X = self.X_of(design)
        self._leverages: dict[int, Rational] = {}

    def serves(self, design: Design) -> bool:
        """Whether another design has this very X, from the same cells."""
        places, *facts = _origin(design)
        return facts == list(self._origin[1:]) and design.frame.shares(
            places, self.frame, self._origin[0]
        )

    def products(self, left: Matrix, right: Matrix) -> Matrix:
        """The inner products of their columns, by which this space measures all distances."""
        return left.T @ right.weighted

    def X_of(self, design: Design) -> Matrix:
        """A column that is dependent but for rounding is replaced by that very combination."""
        X = design.matrix(self.columns)
        replaced = [d for d in self.dependencies if d.slack or not X.exact]
        if not replaced or self.ridge:
            return X
        mixing = identity(self.p)
        for dependency in replaced:
            mixing[dependency.index, dependency.index] = 0
            for weight, column in dependency.weights:
                mixing[self.columns.index(column), dependency.index] = exactly(weight)
        return X @ Matrix(mixing)

    @cached_property
    def xtx(self) -> Matrix:
        return self.products(self.X, self.X)

    @cached_property
    def inverse(self) -> Matrix:
        """(XᵀX)⁻¹. With dependent columns, that of the others, with 0 in their places."""
        return self.rescaled(self.rescaled(Matrix(self.span.inverse)).T).as_covariance()

    def rescaled(self, weights: Matrix) -> Matrix:
        """From weights on the unscaled columns to weights on those of X."""
        weights = replace(weights, exact=weights.exact and self.X.exact and self.exact)
        if all(scale.number == 1 for scale in self._scales):
            return weights
        shrinking = fmpq_mat(self.p, self.p)
        for j, scale in enumerate(self._scales):
            shrinking[j, j] = 1 / scale.number
        return Matrix(shrinking) @ weights

    @cached_property
    def hat(self) -> Matrix:
        """X(XᵀX)⁻¹Xᵀ. The independent columns of X are columns of the frame."""
        return self._hat_on(self.frame)

    def hat_on(self, frame: Frame) -> Matrix:
        if (frame.width, frame.weighting) == (self.frame.width, self.frame.weighting):
            return Matrix(self.hat.stored, frame, frame, exact=self.exact)
        return self._hat_on(frame)

    @cached_property
    def weights(self) -> Matrix:
        """The diagonal of W, as a vector. Without weights, the ones."""
        ones = fmpq_mat(self.frame.width, 1)
        ones[0, 0] = 1
        return Matrix(ones, self.frame).weighted

    @cached_property
    def weight_matrix(self) -> Matrix:
        """W with every entry stored. Raises UserError if there would be too many."""
        core = Matrix.identity_on(self.frame).dense().core
        for position in range(self.n):
            core[position, position] = self.weight(position)
        return Matrix(core, exact=self.weights.exact)

    def weight(self, position: int) -> fmpq:
        return exactly(self.weights[position, 0]) if self.is_weighted else fmpq(1)

    @cached_property
    def effective_df(self) -> Rational:
        """tr H, which is the rank unless ridge shrinks it."""
        return self.hat.trace() if self.ridge else fmpq(self.rank)

    def leverage(self, position: int) -> Rational:
        if position not in self._leverages:
            if len(self._leverages) > _LEVERAGES_KEPT:
                self._leverages.clear()
            row = self._unscaled.row(position).stored
            value: Rational = product(product(row, self.span.inverse), row.transpose())[0, 0]
            value = value * self.weight(position) if self.is_weighted else value
            self._leverages[position] = fmpq(1) if self._is_one(value) else value
        return self._leverages[position]

    @cached_property
    def leverages(self) -> list[fmpq]:
        """All of them, as whole fractions."""
        return [fmpq(1) if self._is_one(value) else value for value in self.hat.values()]

    @cached_property
    def is_projection(self) -> bool:
        """Whether HH = H, tr H = rank and WH is symmetric, each checked exactly."""
        if self.ridge:
            return False
        H, WH = self.hat, self.hat.weighted
        return WH.T.equals(WH) and (H @ H).equals(H) and H.trace() == self.rank

    @cached_property
    def orthonormal_basis(self) -> "Floats":
        """Q in floating point, n × rank, for which H = QQᵀ.

        With weights, H is W^(−1/2)·QQᵀ·W^(1/2), whose diagonal is the same. With ridge that still
        holds, but Q has a column for each of X's, and they are not orthonormal.
        """
        from hatmatrix.regression.orthonormal import orthonormal_basis, smoother_factor

        if self.is_weighted or self.ridge:
            chosen = self.span.chosen
            gram = submatrix(self.span.gram, chosen, chosen)
            return smoother_factor(self._unscaled.columns(chosen), gram, self.root_weights)
        gram = submatrix(self.span.gram, self.kept, self.kept)
        return orthonormal_basis(self._unscaled.columns(self.kept), gram)

    @cached_property
    def root_weights(self) -> "Floats":
        """√wᵢ for each row, in floating point."""
        from hatmatrix.regression.orthonormal import root_weights

        return root_weights(self.weights)

    def null_vector(self, dependency: Dependency) -> Matrix:
        """The z with Xz = 0 that has a 1 in the dependent column's place."""
        weights: dict[Column, Rational] = {column: -w for w, column in dependency.weights}
        weights[dependency.column] = fmpq(1)
        return Matrix.of([[weights.get(c, 0)] for c in self.columns], dependency.exact)

    def broken_by(self, row: Matrix) -> Dependency | None:
        """A relation among X's columns that a new row of X does not share."""
        for dependency in () if self.ridge else self.dependencies:
            z = self.null_vector(dependency)
            terms = [row[0, j] * z[j, 0] for j in range(self.p)]
            allowed: Rational = fmpq(0)
            if dependency.slack:
                allowed += dependency.slack * (1 + (row @ self.inverse @ row.T).scalar)
            if not (row.exact and z.exact):
                allowed += NOISE * sum(term**2 for term in terms)
            if sum(terms, fmpq(0)) ** 2 > allowed:
                return dependency
        return None

    def _hat_on(self, frame: Frame) -> Matrix:
        core = self.span.inverse_at([self._places[j] for j in self.span.chosen], frame.width)
        symmetric = Matrix(core, frame, frame, exact=self.exact)
        return symmetric.weighted.T if self.is_weighted else symmetric

    def _solver(self, design: Design) -> Span:
        """Ridge's penalty is on X's own coefficients, so a column's constant root divides it."""
        gram = fmpq_mat(self.products(self._unscaled, self._unscaled).core)
        if not self.ridge:
            return Span(gram, self.kept)
        for j, column in enumerate(self.columns):
            if column.parts:
                gram[j, j] += self.ridge / design.squared_scale(column)
        return Span(gram, range(self.p))

    def _is_one(self, leverage: Rational) -> bool:
        return not self.exact and 1 - leverage < NOISE


def _origin(design: Design) -> tuple[list[int], list[Column], list[bool], list[object]]:
    """Where X and the typed columns behind it stand in the frame, and all else that defines X."""
    columns = [*design.columns, *(Column.of(Name(name)) for name in design.numeric_predictors)]
    columns += [design.weights] if design.weights else []
    return (
        [design.places[column] for column in columns],
        columns,
        list(map(design.is_exact, columns)),
        [*map(design.squared_scale, columns), design.weights, design.ridge],
    )
