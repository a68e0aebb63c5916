"""Shorthands for writing operators' shape rules and values."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from hatmatrix.language.faults import Misfit, ShapeError
from hatmatrix.language.fitting import Fitter
from hatmatrix.language.scalars import Entry
from hatmatrix.language.sizes import ONE, SCALAR, Dimensions, Size
from hatmatrix.language.tree import Apply, Builtin, Form, Tree
from hatmatrix.language.values import MatrixValue

if TYPE_CHECKING:
    from hatmatrix.language.environment import Environment

ShapeRule = Callable[[Fitter, Apply], Tree]
ValueRule = Callable[["Environment", Apply], MatrixValue]

BLANK = Builtin(
    "blank",
    shape=lambda fitter, tree: tree,
    value=lambda environment, tree: MatrixValue.number(0),
    form=Form.LETTER,
)
"""An operand that is left out, as the row is in X[,1]."""


def shaped(tree: Apply, parts: Sequence[Tree], shape: Dimensions) -> Apply:
    return tree.changed(parts=tuple(parts), shape=shape)


def from_parts(rule: Callable[..., Dimensions], vectors: bool = False) -> ShapeRule:
    """`rule` takes the fitter and the fitted parts. With `vectors`, a 1 is the ones vector."""

    def fit(fitter: Fitter, tree: Apply) -> Tree:
        settle = fitter.widened if vectors else fitter.firm
        parts = [settle(fitter.fit(part)) for part in tree.parts]
        return shaped(tree, parts, rule(fitter, *parts))

    return fit


def number_from_square(misfit: Misfit) -> ShapeRule:
    return from_parts(lambda fitter, matrix: fitter.square(matrix, misfit) and SCALAR)


def of_numbers(fitter: Fitter, tree: Apply) -> Tree:
    return shaped(tree, list(map(fitter.number, tree.parts)), SCALAR)


def by_entries(rule: ShapeRule) -> ShapeRule:
    """Within such a function, v^2 and u*v mean each entry's, as they do in R and numpy."""

    def fit(fitter: Fitter, tree: Apply) -> Tree:
        with fitter.by_entries():
            return rule(fitter, tree)

    return fit


number_from_any = from_parts(lambda fitter, *parts: SCALAR, vectors=True)
like_operand = from_parts(lambda fitter, matrix: matrix.shape)


def length_of(fitter: Fitter, vector: Tree) -> Size:
    """Of a row or a column."""
    rows, columns = fitter.shape(vector)
    if rows == ONE:
        return columns
    if not fitter.join(columns, ONE):
        raise ShapeError(Misfit.VECTOR, vector)
    return rows


def same_rows(fitter: Fitter, a: Tree, b: Tree) -> None:
    if not fitter.join(a.shape.rows, b.shape.rows):
        raise ShapeError(Misfit.LENGTHS, a, b)


def of_values(function: Callable[..., MatrixValue]) -> ValueRule:
    return lambda environment, tree: function(*map(environment.value, tree.parts))


def number_of_values(function: Callable[..., Entry | int]) -> ValueRule:
    def value(*values: MatrixValue) -> MatrixValue:
        return MatrixValue.number(function(*values), min(each.digits for each in values))

    return of_values(value)


def as_column(vector: MatrixValue) -> MatrixValue:
    return vector.T if vector.shape[0] == 1 else vector
