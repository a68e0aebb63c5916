"""Entries, rows and columns, by brackets or by subscripts, and leaving a row out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from flint import fmpq

from hatmatrix.language import linear
from hatmatrix.language import tree as trees
from hatmatrix.language.effort import spend
from hatmatrix.language.faults import DoesNotExist, Misfit, ShapeError
from hatmatrix.language.fitting import Fitter
from hatmatrix.language.operators.arithmetic import NEGATIVE, is_index
from hatmatrix.language.operators.rules import BLANK, shaped
from hatmatrix.language.sizes import ONE, SCALAR, Dimensions, Size
from hatmatrix.language.tree import Apply, Builtin, Form, NumberLiteral, Tree, quantity, whole
from hatmatrix.language.values import MatrixValue

if TYPE_CHECKING:
    from hatmatrix.language.environment import Environment


def _fit_index(fitter: Fitter, tree: Apply) -> Tree:
    """Once it is fitted, it has a row and a column, either of which may be BLANK."""
    base = fitter.widened(fitter.fit(tree.parts[0]))
    indices, (rows, columns) = list(tree.parts[1:]), fitter.shape(base)
    written = tree.written
    if len(indices) == 1:
        written = written or tree.changed(parts=(base, *indices))
        indices = _both(tree, indices[0], base, Dimensions(rows, columns))
    if len(indices) != 2:
        raise ShapeError(Misfit.INDICES, base)
    fitted = [_fit_one(fitter, *pair) for pair in zip(indices, (rows, columns), strict=True)]
    parts = [base, *(index for index, _ in fitted)]
    return shaped(tree, parts, Dimensions(*(count for _, count in fitted))).changed(written=written)


def _both(tree: Apply, index: Tree, base: Tree, shape: Dimensions) -> list[Tree]:
    """The row and the column that one index stands for. A₂ is a column, and h₂₃ an entry."""
    if shape.columns == ONE:
        return [index, whole(1)]
    if shape.rows == ONE:
        return [whole(1), index]
    if tree.operator is INDEX:
        raise ShapeError(Misfit.INDICES, base)
    if isinstance(index, NumberLiteral) and 10 < index.value < 100:
        return list(map(whole, divmod(int(index.value), 10)))
    return [BLANK(), index]


def _fit_one(fitter: Fitter, index: Tree, size: Size) -> tuple[Tree, Size]:
    """An index, and how many it picks."""
    if index.applies(BLANK):
        return index, size
    fitted = fitter.firm(fitter.fit(index))
    if is_index(fitted):
        assert isinstance(fitted, trees.Identifier) and fitted.extent
        if not fitter.join(fitted.extent, size):
            runs = (fitted.changed(shape=Dimensions(each, ONE)) for each in (fitted.extent, size))
            raise ShapeError(Misfit.EXTENT, *runs)
    rows, columns = fitter.shape(fitted)
    count = columns if rows == ONE else rows
    return fitted, size.plus(count, -1) if index.applies(NEGATIVE) else count


def _places(environment: "Environment", index: Tree, size: int, what: str) -> Sequence[int]:
    if index.applies(BLANK):
        return range(size)
    dropped = index.parts_of(NEGATIVE)
    places, index = [], dropped[0] if dropped else index
    is_one = isinstance(index, NumberLiteral) or is_index(index)
    for entry in [environment.number(index)] if is_one else environment.value(index).flat():
        if not isinstance(entry, fmpq) or entry.q != 1:
            raise DoesNotExist("An index must be a whole number.")
        if not 1 <= entry <= size:
            place = str(entry) if entry.height_bits() < 40 else "so far out"
            raise DoesNotExist(f"There is no {what} {place}. They count from 1 to {size:,}.")
        places.append(int(entry) - 1)
    if not dropped:
        return places
    if len({*places}) < len(places) or len(places) == size:
        raise DoesNotExist(f"Leave each {what} out at most once, and keep at least one.")
    spend(size)
    return sorted({*range(size)} - {*places})


def _picked(environment: "Environment", tree: Apply) -> MatrixValue:
    base, row, column = tree.parts
    value = environment.value(base)
    words = ("entry", "entry") if 1 in value.shape else ("row", "column")
    rows = _places(environment, row, value.shape[0], words[0])
    columns = _places(environment, column, value.shape[1], words[1])
    if row.applies(BLANK):
        return linear.columns(value, columns)
    if column.applies(BLANK):
        return linear.columns(value.T, rows).T
    return MatrixValue.from_rows(value.block(rows, columns), value.digits)


def _fit_left_out(fitter: Fitter, tree: Apply) -> Tree:
    base, n = fitter.fit(tree.parts[0]), fitter.scope.sizes.get("n", ONE)
    index, _ = _fit_one(fitter, tree.parts[1], n)
    is_quantity = isinstance(base, trees.Identifier) and base.role is trees.Role.QUANTITY
    if not is_quantity or not fitter.match(index.shape, SCALAR):
        raise ShapeError(Misfit.LEFT_OUT, base)
    rows, columns = fitter.shape(base)
    is_coefficients = isinstance(base, trees.Identifier) and base.key.startswith("beta")
    rows = rows.plus(ONE, -1) if rows == n and not is_coefficients else rows
    columns = columns.plus(ONE, -1) if base == quantity("H") else columns
    return shaped(tree, [base, index], Dimensions(rows, columns))


def _left_out(environment: "Environment", tree: Apply) -> MatrixValue:
    base, index = tree.parts
    count = environment.value(quantity("y")).shape[0]
    kept = _places(environment, NEGATIVE(index), count, "row")
    X, y = (linear.columns(environment.value(quantity(key)).T, kept).T for key in "Xy")
    return environment.on_other_rows(X, y).value(base)


INDEX = Builtin("index", shape=_fit_index, value=_picked, form=Form.INDEX, degree=trees.linear)
SUBSCRIPT = Builtin(
    "subscript", shape=_fit_index, value=_picked, form=Form.SUBSCRIPT, degree=trees.linear
)
LEFT_OUT = Builtin(
    "left out",
    shape=_fit_left_out,
    value=_left_out,
    form=Form.LEFT_OUT,
    degree=trees.linear,
    uses=("X", "y"),
    binds=True,
)
"""A quantity of the fit without one observation, as in β̂₍ᵢ₎."""
