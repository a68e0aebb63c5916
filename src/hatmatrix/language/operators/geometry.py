"""Lengths, dot products, projections, and bases of subspaces."""

from collections.abc import Callable

from flint import fmpq

from hatmatrix.errors import TextError
from hatmatrix.language import elementary, linear, scalars
from hatmatrix.language import tree as trees
from hatmatrix.language.faults import Misfit, ShapeError
from hatmatrix.language.fitting import Fitter, Openness
from hatmatrix.language.operators.arithmetic import NEGATIVE, PRODUCT, SUM, TRANSPOSE
from hatmatrix.language.operators.building import MATRIX, ROW
from hatmatrix.language.operators.matrices import DETERMINANT, RANK
from hatmatrix.language.operators.rules import (
    from_parts,
    length_of,
    like_operand,
    number_from_any,
    number_of_values,
    of_values,
    same_rows,
    shaped,
)
from hatmatrix.language.scalars import Entry
from hatmatrix.language.sizes import ONE, Dimensions, Size
from hatmatrix.language.tree import Apply, Builtin, Form, HandMethod, Joint, Tree, quantity
from hatmatrix.language.values import MatrixValue


def rank_of(fitter: Fitter, matrix: Tree) -> Size:
    return fitter.scope.sizes["r"] if matrix == quantity("X") else fitter.open(Openness.MEASURED)


def _upright(fitter: Fitter, part: Tree) -> Tree:
    """A vector that was typed as a row, such as [1, 2, 3], as a column."""
    rows, columns = fitter.shape(fitter.fit(part))
    return TRANSPOSE(part) if rows == ONE != columns else part


def _fit_basis(fitter: Fitter, tree: Apply) -> Tree:
    """Of the span of one matrix's columns, or of several vectors."""
    parts = tree.parts
    if len(parts) > 1:
        parts = (MATRIX(ROW(*(_upright(fitter, p).changed(joint=Joint.TOUCH) for p in parts))),)
    matrix = fitter.widened(fitter.fit(parts[0]))
    return shaped(tree, [matrix], Dimensions(matrix.shape.rows, rank_of(fitter, matrix)))


def _fit_dot(fitter: Fitter, tree: Apply) -> Tree:
    """As numpy's dot: of two vectors, rows or columns alike, or else the matrix product."""
    a, b = (fitter.widened(fitter.fit(part)) for part in tree.parts)
    if ONE not in fitter.shape(a) or ONE not in fitter.shape(b):
        return fitter.fit(PRODUCT(tree.parts[0], tree.parts[1].changed(joint=Joint.DOT)))
    if not fitter.join(length_of(fitter, a), length_of(fitter, b)):
        raise ShapeError(Misfit.LENGTHS, a, b)
    if fitter.shape(a).rows != ONE:
        a = TRANSPOSE(a).changed(shape=a.shape.T)
    if fitter.shape(b).columns != ONE:
        b = TRANSPOSE(b).changed(shape=b.shape.T)
    return PRODUCT(a, b)


def _fit_bars(fitter: Fitter, tree: Apply) -> Tree:
    """|x| is a size, |v| a length and |A| a determinant."""
    part = fitter.firm(fitter.fit(tree.parts[0]))
    if ONE in fitter.shape(part):
        return tree.changed(parts=(part,)) if fitter.is_number(part) else NORM(part)
    fitter.square(part, Misfit.DETERMINANT)
    return DETERMINANT(part)


def _projection_shape(fitter: Fitter, first: Tree, onto: Tree | None = None) -> Dimensions:
    if onto is None:
        return Dimensions(first.shape.rows, first.shape.rows)
    same_rows(fitter, first, onto)
    return first.shape


def _fit_projection(fitter: Fitter, tree: Apply) -> Tree:
    """proj(b, A). A matrix and then a vector can only mean the same."""
    tree = tree.changed(parts=tuple(_upright(fitter, part) for part in tree.parts))
    fitted = from_parts(_projection_shape, vectors=True)(fitter, tree)
    parts = fitted.parts_of(PROJECTION)
    if [fitter.shape(part).columns == ONE for part in parts] == [False, True]:
        return shaped(tree, parts[::-1], parts[1].shape)
    return fitted


def _projection(first: MatrixValue, onto: MatrixValue | None = None) -> MatrixValue:
    if onto is None:
        return first @ linear.solver(first)
    return onto @ (linear.solver(onto) @ first)


def _orthonormal(matrix: MatrixValue) -> MatrixValue:
    return linear.normalised(linear.orthogonalised(matrix))


def _largest_sum(value: MatrixValue) -> Entry:
    sums = (sum(map(elementary.absolute, row), fmpq(0)) for row in value.rows())
    return max(sums, key=scalars.approximate)


def _norm(name: str, symbol: str, function: Callable[[MatrixValue], Entry]) -> Builtin:
    value = number_of_values(function)
    return Builtin(name, shape=number_from_any, value=value, form=Form.BARS, symbol=symbol)


def _basis(
    spellings: tuple[str, ...],
    function: Callable[[MatrixValue], MatrixValue],
    summary: str,
    example: str,
    working: HandMethod,
) -> Builtin:
    is_a_space = working is HandMethod.COLUMN_SPACE
    return Builtin(
        spellings[0], spellings, ("A", "…"), _fit_basis, of_values(function),
        bare=is_a_space, measured=True, spans=is_a_space,
        summary=summary, example=example, working=working,
    )  # fmt: skip


NULL_SPACE = Builtin(
    "null",
    ("null", "Null", "Nul", "nul", "nullspace", "null_space", "ker"),
    shape=from_parts(lambda fitter, a: Dimensions(a.shape.columns, fitter.open(Openness.MEASURED))),
    value=of_values(linear.null_space),
    bare=True,
    measured=True,
    spans=True,
    summary="A basis of the null space, as columns",
    example="null([1 2; 2 4])",
    working=HandMethod.NULL_SPACE,
)
COMPLEMENT = Builtin(
    "orthogonal complement",
    shape=from_parts(lambda fitter, a: Dimensions(a.shape.rows, fitter.open(Openness.MEASURED))),
    value=of_values(lambda basis: linear.null_space(basis.T)),
    form=Form.SUPERSCRIPT,
    symbol="⊥",
    measured=True,
    spans=True,
)
COLUMN_SPACE = _basis(
    ("col", "Col", "colspace", "span", "Span", "range"),
    linear.column_space,
    "A basis of the column space: the pivot columns",
    "col([1 2; 2 4])",
    HandMethod.COLUMN_SPACE,
)


def _two_factors(matrix: Tree) -> Tree:
    raise TextError("QR has two factors. Ask for qrQ(A) or qrR(A).", matrix.span.start)


GRAM_SCHMIDT = _basis(
    ("gs", "gramschmidt", "gram_schmidt", "GramSchmidt"),
    linear.orthogonalised,
    "Gram–Schmidt: orthogonal columns with the same span",
    "gs([1 1; 1 2; 1 3])",
    HandMethod.GRAM_SCHMIDT,
)
ORTHONORMAL = _basis(
    ("orth", "orthonormal", "qrQ"),
    _orthonormal,
    "Gram–Schmidt with columns of length 1: the Q of QR",
    "orth([1 1; 1 2; 1 3])",
    HandMethod.GRAM_SCHMIDT,
)
PROJECTION = Builtin(
    "proj",
    ("proj", "Proj", "project", "projection"),
    ("b", "A?"),
    _fit_projection,
    of_values(_projection),
    degree=lambda tree, d: d[0] if len(d) == 2 and not d[1] else trees.nonlinear(tree, d),
    summary="The projection of b onto the columns of A. proj(A) is its matrix",
    example="proj([6; 0; 0], [1 0; 1 1; 1 2])",
    working=HandMethod.PROJECTION,
)
DOT = Builtin(
    "dot",
    ("dot", "inner", "matmul"),
    ("u", "v"),
    _fit_dot,
    summary="The dot product, also typed u'v or u·v",
    example="dot([1; 2], [3; 4])",
)
NORM = Builtin(
    "norm",
    ("norm", "Norm"),
    ("v",),
    number_from_any,
    number_of_values(lambda value: scalars.square_root(value.squared_length())),
    form=Form.BARS,
    symbol="‖",
    summary="The length, also typed ||v||. For a matrix, that of all its entries",
    example="norm([1; -2; 1])",
)
SQUARED_NORM = Builtin(
    "squared norm",
    shape=number_from_any,
    value=number_of_values(MatrixValue.squared_length),
    form=Form.SQUARED_BARS,
    symbol="‖",
    degree=lambda tree, degrees: 2 * degrees[0],
)
ONE_NORM = _norm("1-norm", "‖1", lambda value: _largest_sum(value.T))
MAX_NORM = _norm("max norm", "‖∞", _largest_sum)
BARS = Builtin(
    "bars",
    shape=_fit_bars,
    value=of_values(lambda value: value.entrywise(elementary.absolute)),
    form=Form.BARS,
    symbol="|",
)
FUNCTIONS = (
    *(DOT, NORM, PROJECTION, NULL_SPACE, COLUMN_SPACE, GRAM_SCHMIDT, ORTHONORMAL),
    Builtin(
        "unit",
        ("unit", "normalize", "normalise"),
        ("v",),
        like_operand,
        of_values(lambda v: linear.normalised(v.T).T if v.shape[0] == 1 else linear.normalised(v)),
        summary="A vector over its length, or each column over its own",
        example="unit([1; -2; 1])",
    ),
    Builtin("dist", ("dist",), ("u", "v"), expand=lambda u, v: NORM(SUM(u, NEGATIVE(v)))),
    Builtin("qr", ("qr",), expand=_two_factors),
    Builtin("qrR", ("qrR",), expand=lambda a: PRODUCT(TRANSPOSE(ORTHONORMAL(a)), a)),
    Builtin(
        "row", ("row", "Row", "rowspace"), expand=lambda a: COLUMN_SPACE(TRANSPOSE(a)), bare=True
    ),
    Builtin("nullity", ("nullity",), expand=lambda matrix: RANK(NULL_SPACE(matrix))),
)
