"""A document's numbers, as the language sees them: the fit's quantities and the grid's columns."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mat

from hatmatrix.errors import quoted
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.language import scalars
from hatmatrix.language.effort import spend
from hatmatrix.language.faults import DoesNotExist, Refusal
from hatmatrix.language.sizes import SCALAR, Dimensions
from hatmatrix.language.tree import Identifier
from hatmatrix.language.values import MatrixValue
from hatmatrix.regression import undefined
from hatmatrix.regression.collinearity import inflation_factors
from hatmatrix.regression.ridge import penalty_matrix, stacked

if TYPE_CHECKING:
    from hatmatrix.regression import Fit, Snapshot

_MOST_ROOTS = 4
"""Columns. Each different root can double the terms of an exact entry."""


class DocumentNumbers:
    """What one snapshot gives. It is made again only when the data or the model change."""

    def __init__(self, snapshot: "Snapshot") -> None:
        self.fit = snapshot.fit or snapshot.without_response
        self.has_response = snapshot.fit is not None
        self.obstacle = snapshot.obstacle
        self._table = snapshot.document.table
        self._symbols = snapshot.document.symbols
        self._columns = snapshot.columns
        self.names = frozenset({*self._table.names, *self._symbols})
        self.values: dict[Identifier, MatrixValue] = {}
        """The quantities and columns that have been asked for."""
        self.settings = _settings(self.fit) if self.fit else {}
        """The keys of W, w, λ and D, by their letters, where the fit has them."""

    def quantity(self, key: str) -> MatrixValue | None:
        """None for one that is to be worked out from its meaning."""
        fit = self.fit
        assert fit
        if not fit.is_ordinary and (found := _beyond_ordinary(fit, key)):
            return found
        if key == "X" and _has_roots(fit):
            return MatrixValue.of(fit.design.unscaled(fit.design.columns)) @ _roots(fit, 1)
        if key == "betahat" and self.has_response and _has_roots(fit) and fit.is_ordinary:
            return _roots(fit, -1) @ MatrixValue.of(fit.unscaled_beta)
        if key in _OF_DESIGN:
            return _as_value(_OF_DESIGN[key](fit), fit.X.exact or key in ("n", "p", "r", "studied"))
        if key not in _OF_RESPONSE:
            return None
        if not self.has_response:
            raise Refusal(self.obstacle)
        return _as_value(_OF_RESPONSE[key](fit), fit.y.exact and fit.residuals.exact)

    def shape(self, name: str) -> Dimensions:
        return Dimensions.of(self._count, 1) if name in self._table.names else SCALAR

    def column(self, name: str) -> MatrixValue:
        """Over the rows that the fit uses. A letter of the cells is its slider's number."""
        if name not in self._table.names:
            from hatmatrix.syntax import read_number

            value = read_number(self._symbols[name])
            return _as_value(value.number, value.exact)
        if self.fit and self.has_response and name in self.fit.design.inputs.typed:
            return MatrixValue.of(self.fit.design.typed(name))
        if self._columns.is_text(name):
            raise Refusal(f"Column {quoted(name)} holds categories, not numbers.")
        spend(4 * self._count)
        runs, entries, exact = self._columns.numbers(name), [], True
        for row in self._rows:
            block, i = self._table.locate(row)
            cell = runs[block][i]
            if cell is None or isinstance(cell, str):
                raise Refusal(f"Row {row + 1} of column {quoted(name)} has no number.")
            entries.append(cell.number)
            exact &= cell.exact
        return MatrixValue.of(Matrix(fmpq_mat(len(entries), 1, entries), exact=exact))

    @cached_property
    def _rows(self) -> list[int]:
        if self.fit:
            return list(self.fit.frame.table_rows())
        return [row for row in range(self._table.row_count) if self._table.is_on(row)]

    @property
    def _count(self) -> int:
        return self.fit.n if self.fit else len(self._rows)


def _has_roots(fit: "Fit") -> bool:
    """Whether X is exact but for a typed root in some columns, such as 1/√2, and is narrow."""
    is_typed = all(column.typed or not column.parts for column in fit.design.columns)
    return is_typed and fit.space.exact and not fit.X.exact and fit.p <= _MOST_ROOTS


def _roots(fit: "Fit", power: int) -> MatrixValue:
    """The diagonal matrix of each column's root, or with a power of −1 its inverse."""
    squares = map(fit.design.squared_scale, fit.design.columns)
    roots = [scalars.square_root(square**power) for square in squares]
    return MatrixValue.from_rows(
        [[root if i == j else fmpq(0) for j in range(fit.p)] for i, root in enumerate(roots)]
    )


def _settings(fit: "Fit") -> dict[str, str]:
    weights = {"W": "weights", "w": "each_weight"} if fit.is_weighted else {}
    return weights | {"λ": "penalty", "D": "penalised"} if fit.ridge else weights


_ONLY_ORDINARY = frozenset({"betahat_*", "beta_*", "betahat_W", "yhat_new", "y_new"}) | {
    "betahat_short",
    "δ",
    "column_⊥",
    "y_⊥",
}
_NOT_WITH_RIDGE = frozenset({"MSE", "MSR", "SSM", "cook", "theta", "deviance"})


def _beyond_ordinary(fit: "Fit", key: str) -> MatrixValue | None:
    """The quantities whose usual meanings do not hold with weights or a penalty."""
    if key in _ONLY_ORDINARY:
        raise DoesNotExist("This is defined only for a fit with no weights or penalty.")
    if fit.ridge and key in _NOT_WITH_RIDGE:
        raise DoesNotExist(f"This is undefined: {undefined.RIDGE.reason}.")
    match key:
        case "penalty":
            return _as_value(fit.ridge, exact=True)
        case "weights":
            return MatrixValue.of(fit.space.weight_matrix)
        case "each_weight":
            return MatrixValue.of(fit.ones.weighted)
        case "penalised":
            return MatrixValue.of(penalty_matrix(fit))
        case "X_aug" | "y_aug":
            return MatrixValue.of(stacked(fit)[key == "y_aug"])
    return None


def _as_value(found: Matrix | Rational | int, exact: bool) -> MatrixValue:
    return MatrixValue.of(found if isinstance(found, Matrix) else Matrix.of([[found]], exact))


def _studied(fit: "Fit") -> int:
    """Among the independent columns, the first that is not the ones."""
    return 2 if fit.rank > 1 and fit.X.column(fit.kept[0]).equals(fit.ones) else 1


def _predictor(fit: "Fit") -> Matrix:
    others = [j for j in range(fit.p) if not fit.X.column(j).equals(fit.ones)]
    if len(others) != 1 and "x" in fit.design.inputs.typed:
        return fit.design.typed("x")
    if len(others) != 1:
        raise Refusal("This is about a single predictor. Use a column's name instead.")
    return fit.X.column(others[0])


def _inflation(fit: "Fit") -> Matrix:
    """With 0 for the intercept and for a dependent column, which have none."""
    factors = map(inflation_factors(fit).get, fit.design.columns)
    return Matrix.of([[f if isinstance(f, Rational) else 0] for f in factors], fit.space.exact)


_Source = Callable[["Fit"], Matrix | Rational | int]

_OF_DESIGN: dict[str, _Source] = {
    "X": lambda fit: fit.X,
    "n": lambda fit: fit.n,
    "p": lambda fit: fit.p,
    "r": lambda fit: fit.rank,
    "H": lambda fit: fit.hat,
    "solver": lambda fit: fit.inverse @ fit.X.weighted.T,
    "X_*": lambda fit: fit.X.columns(fit.kept),
    "x": _predictor,
    "studied": _studied,
    "VIF": _inflation,
}
_OF_RESPONSE: dict[str, _Source] = {
    "y": lambda fit: fit.y,
    "betahat": lambda fit: fit.beta,
    "yhat": lambda fit: fit.fitted,
    "e": lambda fit: fit.residuals,
    "SSE": lambda fit: fit.sse,
    "SST": lambda fit: fit.sst,
    "SSM": lambda fit: fit.sst - fit.sse,
    "MSR": lambda fit: (fit.sst - fit.sse) / _degrees(fit.df_model),
}


def _degrees(count: int) -> int:
    if not count:
        raise DoesNotExist("The model has no degrees of freedom.")
    return count
