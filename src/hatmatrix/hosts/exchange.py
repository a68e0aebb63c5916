"""What passes between a host's Python console and the tutor: data in, and results out."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from hatmatrix.document import Document, Table, new_document
from hatmatrix.errors import UserError
from hatmatrix.exact.rationals import Rational
from hatmatrix.files.importing.names import distinct_names
from hatmatrix.files.importing.objects import read_object
from hatmatrix.notation import counted
from hatmatrix.regression import Fit, Undefined
from hatmatrix.regression.distributions import to_float
from hatmatrix.regression.orthonormal import precise_basis
from hatmatrix.syntax.column_types import ColumnType
from hatmatrix.syntax.formula import Formula
from hatmatrix.syntax.tree import Name

_ACCURACY = 1e-17
MOST_ROWS_OF_H = 2000


@dataclass(frozen=True)
class Variable:
    name: str
    shape: tuple[int, ...]
    is_frame: bool = False


class Console(Protocol):
    """Each method raises UserError if the console cannot answer."""

    def variables(self) -> list[Variable]:
        """The data frames, series, arrays and lists."""

    def get(self, name: str) -> object: ...

    def has(self, name: str) -> bool: ...

    def put(self, values: dict[str, Any]) -> None: ...


@dataclass(frozen=True)
class Result:
    label: str
    name: str
    """The variable that is suggested for it."""

    value: Callable[[], Any]


def results(fit: Fit) -> list[Result]:
    """The exact values as arrays of doubles. A coefficient that R calls NA is NaN."""
    offered = [
        Result("Coefficients", "beta_hat", lambda: _array(fit.coefficients)),
        Result("Fitted values", "y_hat", lambda: _array(fit.fitted.values())),
        Result("Residuals", "e", lambda: _array(fit.residuals.values())),
        Result("Hat matrix", "H", lambda: _hat(fit))
        if fit.n <= MOST_ROWS_OF_H
        else Result("Leverages", "leverage", lambda: _array(fit.leverages)),
    ]
    if next(iter(fit.design.left_out()), None) is not None:
        offered.append(
            Result("Rows used, from 0", "rows", lambda: np.array([*fit.frame.table_rows()]))
        )
    return offered


def from_arrays(X: object, y: object, add_ones: bool) -> Document:
    """y on every column of X. A first column of ones is the intercept, and none is added twice."""
    predictors, baselines = _columns(X, "X")
    responses, _ = _columns(y, "y")
    if len(responses) != 1:
        raise UserError(f"y must be one column, but it has {len(responses)}.")
    ((response, ys),) = responses.items()
    rows = len(next(iter(predictors.values())))
    if rows != len(ys):
        raise UserError(f"X has {counted(rows, 'row')}, but y has {len(ys):,}.")
    ones = [name for name, cells in predictors.items() if set(cells) == {"1"}]
    intercept = add_ones and not ones
    if ones and ones[0] == next(iter(predictors)):
        intercept = True
        del predictors[ones[0]]
    headings = list(predictors)
    if not _is_labelled(X):
        headings = ["x"] if len(headings) == 1 else [f"x{j + 1}" for j in range(len(headings))]
    *names, response = distinct_names([*headings, response if _is_labelled(y) else "y"])
    table = Table.of(dict(zip([*names, response], [*predictors.values(), ys], strict=True)))
    formula = Formula(Name(response), tuple((Name(name),) for name in names), intercept)
    types = dict.fromkeys(baselines, ColumnType.CATEGORY)
    return replace(new_document(table, str(formula)), baselines=baselines, types=types)


def _is_labelled(data: object) -> bool:
    labels = getattr(data, "columns", [getattr(data, "name", None)])
    return all(isinstance(label, str) for label in labels)


def _columns(data: Any, role: str) -> tuple[dict[str, list[str]], dict[str, str]]:
    if hasattr(data, "to_frame"):
        data = data.to_frame()
    elif not hasattr(data, "columns"):
        data = np.array(data, dtype=object) if isinstance(data, list | tuple) else data
        data = np.asarray(data) if isinstance(data, np.matrix) else data
        if np.ndim(data) not in (1, 2) or any(np.ndim(cell) for cell in data.flat[:1]):
            raise UserError(f"{role} must be a vector, or a matrix whose rows are equally long.")
    if 0 in data.shape:
        raise UserError(f"{role} is empty.")
    table, baselines = read_object(data)
    return {name: table.column(j) for j, name in enumerate(table.names)}, baselines


def _hat(fit: Fit) -> Any:
    """QQᵀ. Q is made orthogonal before it is rounded, so ill-conditioning costs no digits."""
    Q = precise_basis(fit.X.columns(fit.kept), _ACCURACY)
    return Q @ Q.T


def _array(values: Iterable[Rational | Undefined]) -> Any:
    return np.array([math.nan if isinstance(v, Undefined) else to_float(v) for v in values])
