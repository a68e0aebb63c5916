"""Putting matrices together and taking them apart."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from flint import fmpq

from hatmatrix.errors import TextError
from hatmatrix.language import linear
from hatmatrix.language import tree as trees
from hatmatrix.language.effort import check_entries
from hatmatrix.language.faults import DoesNotExist, Misfit, ShapeError
from hatmatrix.language.fitting import Fitter, Openness
from hatmatrix.language.operators.arithmetic import (
    ENTRYWISE_POWER,
    IDENTITY,
    ONES,
    PRODUCT,
    RECIPROCAL,
    TRANSPOSE,
)
from hatmatrix.language.operators.matrices import COLUMN_COUNT
from hatmatrix.language.operators.rules import BLANK, of_values, shaped
from hatmatrix.language.sizes import ONE, Dimensions, Size
from hatmatrix.language.tree import Apply, Builtin, Form, Joint, NumberLiteral, Tree, whole
from hatmatrix.language.values import MatrixValue

if TYPE_CHECKING:
    from hatmatrix.language.environment import Environment


def _lined_up(fitter: Fitter, parts: Sequence[Tree], misfit: Misfit, across: bool) -> Dimensions:
    """Side by side if `across`, and otherwise one above another."""
    shapes = [part.shape if across else part.shape.T for part in parts]
    for part, shape in zip(parts[1:], shapes[1:], strict=True):
        if not fitter.join(shapes[0].rows, shape.rows):
            raise ShapeError(misfit, parts[0], part)
    total = Size()
    for shape in shapes:
        total = total.plus(shape.columns)
    return Dimensions(shapes[0].rows, total) if across else Dimensions(total, shapes[0].rows)


def _fit_row(fitter: Fitter, tree: Apply) -> Tree:
    if all(isinstance(part, NumberLiteral) for part in tree.parts):
        return tree.changed(shape=Dimensions.of(1, len(tree.parts)))
    with fitter.by_entries():
        parts = list(map(fitter.fit, tree.parts))
    return shaped(tree, parts, _lined_up(fitter, parts, Misfit.BESIDE, across=True))


def _fit_matrix(fitter: Fitter, tree: Apply) -> Tree:
    first = tree.parts[0].parts_of(ROW)
    is_spaced = len(tree.parts) == 1 and all(part.joint is Joint.SPACE for part in first)
    if is_spaced and not fitter.leanings.blocks and not isinstance(first[-1], NumberLiteral):
        return fitter.fit(PRODUCT(*first))
    rows = list(map(fitter.fit, tree.parts))
    grid = [row.parts_of(ROW) for row in rows]
    if len({*map(len, grid)}) == 1:
        # A block of zeros is as wide as the block above or below it.
        for column in zip(*grid, strict=True):
            widths = [fitter.shape(block).columns for block in column]
            soft = [w for w in widths if fitter.openness(w) is Openness.NUMBER]
            for width in soft:
                fitter.join(width, next((w for w in widths if w not in soft), ONE))
    for row in rows:
        for part in row.parts_of(ROW):
            fitter.firm(part)
    return shaped(tree, rows, _lined_up(fitter, rows, Misfit.STACKED, across=False))


def _row(environment: "Environment", tree: Apply) -> MatrixValue:
    values = list(map(environment.value, tree.parts))
    return linear.beside(values)


def _matrix(environment: "Environment", tree: Apply) -> MatrixValue:
    grid = [row.parts_of(ROW) for row in tree.parts]
    if Dimensions.of(len(grid), len(grid[0])) == tree.shape and len({*map(len, grid)}) == 1:
        return MatrixValue.from_rows([list(map(environment.number, row)) for row in grid])
    return linear.beside([environment.value(row).T for row in tree.parts]).T


def _column(*entries: Tree) -> Tree:
    return MATRIX(*map(ROW, entries))


def _array(listed: Tree, kind: Tree | None = None) -> Tree:
    """numpy's array, in which one list is a vector."""
    rows = listed.parts_of(MATRIX)
    return _column(*rows[0].parts_of(ROW)) if len(rows) == 1 and not listed.bracketed else listed


def _listed(*parts: Tree) -> Sequence[Tree]:
    """numpy's hstack takes its blocks in one list."""
    rows = parts[0].parts_of(MATRIX) if len(parts) == 1 else ()
    return [part for row in rows for part in row.parts_of(ROW)] or parts


def _beside(*parts: Tree) -> Tree:
    return MATRIX(ROW(*(part.changed(joint=Joint.TOUCH) for part in _listed(*parts))))


def _fit_reshaped(fitter: Fitter, tree: Apply) -> Tree:
    data, rows, columns, by_row = (*tree.parts, BLANK(), BLANK(), BLANK())[:4]
    data = fitter.firm(fitter.fit(data))
    shape = fitter.shape(data)
    count = shape.rows.constant * shape.columns.constant
    given = [None if size == BLANK() else fitter.size_in(size) for size in (rows, columns)]
    if not any(given):
        return data
    other = Size(max(1, count // max(1, (given[0] or given[1] or ONE).constant)))
    parts = [data, whole(0) if by_row == BLANK() else by_row]
    return shaped(tree, parts, Dimensions(given[0] or other, given[1] or other)).changed(
        written=tree
    )


def _reshaped(environment: "Environment", tree: Apply) -> MatrixValue:
    """R's matrix(), which fills column by column unless byrow is set."""
    data, by_row = map(environment.value, tree.parts)
    rows, columns = environment.dimensions(tree.shape)
    if data.is_number:
        return environment.filled(tree.shape, 1) @ data
    flat = data.T.flat()
    if len(flat) != rows * columns:
        raise DoesNotExist(f"{len(flat)} numbers do not fill a {rows} × {columns} matrix.")
    if by_row.entry:
        return MatrixValue.from_rows([flat[i * columns : (i + 1) * columns] for i in range(rows)])
    return MatrixValue.from_rows([flat[i::rows] for i in range(rows)])


def _fit_range(fitter: Fitter, tree: Apply) -> Tree:
    first, last = map(fitter.size_in, tree.parts)
    count = last.plus(first, -1).plus(ONE)
    if not count.terms and count.constant < 1:
        raise TextError("A range goes upwards, as in 1:3.", tree.span.start)
    return shaped(tree, list(map(fitter.number, tree.parts)), Dimensions(count, ONE))


def _range(first: MatrixValue, last: MatrixValue) -> MatrixValue:
    numbers = range(first.whole("The start of a range"), last.whole("The end of a range") + 1)
    check_entries(len(numbers), 1)
    return MatrixValue.from_rows([[fmpq(number)] for number in numbers])


def _fit_diagonal(fitter: Fitter, tree: Apply) -> Tree:
    if len(tree.parts) > 1:
        return fitter.fit(DIAGONAL(_column(*tree.parts)))
    part = fitter.firm(fitter.fit(tree.parts[0]))
    rows, columns = fitter.shape(part)
    if rows == columns == ONE and fitter.scope.is_size(part):
        return fitter.fit(IDENTITY(part))
    if ONE in (rows, columns):
        length = columns if rows == ONE else rows
        return shaped(tree, [part], Dimensions(length, length))
    if rows.terms or columns.terms:
        fitter.square(part)
    return shaped(tree, [part], Dimensions(min(rows, columns), ONE))


def _diagonal(value: MatrixValue) -> MatrixValue:
    if 1 in value.shape:
        check_entries(max(value.shape), max(value.shape))
        return linear.diagonal_matrix(value.flat(), value.digits)
    return linear.diagonal(value)


def _row_means(part: Tree) -> Tree:
    return PRODUCT(part, ONES(), RECIPROCAL(COLUMN_COUNT(part)))


ROW = Builtin("row of a matrix", shape=_fit_row, value=_row, form=Form.MATRIX, degree=trees.linear)
MATRIX = Builtin("matrix", shape=_fit_matrix, value=_matrix, form=Form.MATRIX, degree=trees.linear)
"""Its parts are ROWs, of numbers or of blocks."""

RANGE = Builtin("range", shape=_fit_range, value=of_values(_range), form=Form.INFIX, symbol=":")
DIAGONAL = Builtin(
    "diag",
    ("diag", "diagonal", "Diag"),
    ("A", "…"),
    _fit_diagonal,
    of_values(_diagonal),
    degree=trees.linear,
    summary="The diagonal of a matrix, or the diagonal matrix of a vector",
    example="diag([1; 2; 3])",
)
FUNCTIONS = (
    DIAGONAL,
    Builtin("c", ("c",), ("a", "…"), expand=_column),
    Builtin("array", ("array", "asarray", "Matrix"), ("list", "dtype?"), expand=_array),
    Builtin("cbind", ("cbind", "hstack", "column_stack"), ("A", "…"), expand=_beside),
    Builtin(
        "rbind",
        ("rbind", "vstack"),
        ("A", "…"),
        expand=lambda *parts: MATRIX(*map(ROW, map(_lying, _listed(*parts)))),
    ),
    Builtin(
        "rep",
        ("rep",),
        ("x", "times"),
        expand=lambda x, n: ONES(n) if x == whole(1) else PRODUCT(x, ONES(n)),
    ),
    Builtin(
        "matrix",
        ("matrix",),
        ("data", "nrow?", "ncol?", "byrow?"),
        _fit_reshaped,
        _reshaped,
        degree=trees.linear,
    ),
    Builtin("rowSums", ("rowSums",), expand=lambda part: PRODUCT(part, ONES())),
    Builtin("colSums", ("colSums",), expand=lambda part: PRODUCT(TRANSPOSE(part), ONES())),
    Builtin("rowMeans", ("rowMeans",), expand=_row_means),
    Builtin("colMeans", ("colMeans",), expand=lambda part: _row_means(TRANSPOSE(part))),
    Builtin("square", ("square",), expand=lambda part: ENTRYWISE_POWER(part, whole(2))),
    Builtin("drop", ("drop", "as.numeric", "as.vector", "as.matrix"), expand=lambda part: part),
)


def _lying(part: Tree) -> Tree:
    """In rbind, a typed vector is a row."""
    rows = part.parts_of(MATRIX)
    return TRANSPOSE(part) if rows and all(len(row.parts_of(ROW)) == 1 for row in rows) else part
