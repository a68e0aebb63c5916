"""What a matrix has: a trace, a determinant, a rank, eigenvalues, and solutions."""

from collections.abc import Callable, Sequence

from hatmatrix.language import linear, spectrum
from hatmatrix.language import tree as trees
from hatmatrix.language.faults import DoesNotExist, Misfit
from hatmatrix.language.fitting import Fitter, Openness
from hatmatrix.language.operators.arithmetic import INVERSE, PRODUCT, TRANSPOSE
from hatmatrix.language.operators.rules import (
    from_parts,
    like_operand,
    number_from_any,
    number_from_square,
    number_of_values,
    of_values,
    same_rows,
)
from hatmatrix.language.scalars import Entry
from hatmatrix.language.sizes import ONE, Dimensions
from hatmatrix.language.tree import Builtin, Form, HandMethod, Tree
from hatmatrix.language.values import MatrixValue


def _least_squares(matrix: MatrixValue, right: MatrixValue | None = None) -> MatrixValue:
    return linear.solver(matrix) @ right if right else linear.solver(matrix)


def _solution_shape(fitter: Fitter, matrix: Tree, right: Tree | None = None) -> Dimensions:
    if right is None:
        return matrix.shape.T
    same_rows(fitter, matrix, right)
    return Dimensions(matrix.shape.columns, right.shape.columns)


def _solved(matrix: MatrixValue, right: MatrixValue) -> MatrixValue:
    if linear.rank(matrix) < matrix.shape[1]:
        raise DoesNotExist(
            "The columns are dependent, so there is no single solution. "
            "Try rref([A b]), or lstsq(A, b) with null(A)."
        )
    solution = linear.solver(matrix) @ right
    if not (matrix @ solution).equals(right):
        raise DoesNotExist("There is no exact solution. For least squares, write lstsq(A, b).")
    return solution


def _spectrum(function: Callable[[MatrixValue], Sequence[Entry]]) -> Callable[..., MatrixValue]:
    return lambda value: MatrixValue.from_rows([[entry] for entry in function(value)], value.digits)


def _shorter_side(fitter: Fitter, matrix: Tree) -> Dimensions:
    rows, columns = fitter.shape(matrix)
    is_open = (rows.terms or columns.terms) and rows != columns
    return Dimensions(fitter.open(Openness.MEASURED) if is_open else min(rows, columns), ONE)


def _condition(value: MatrixValue) -> Entry:
    largest, *_, smallest = spectrum.singular_values(value) * 2
    if not smallest:
        raise DoesNotExist("The columns are dependent, so the condition number is infinite.")
    return largest / smallest


TRACE = Builtin(
    "tr",
    ("tr", "trace", "Tr", "Trace"),
    shape=number_from_square(Misfit.TRACE),
    value=number_of_values(MatrixValue.trace),
    degree=trees.linear,
    bare=True,
    summary="The trace: the sum of the diagonal",
    example="tr([1 2; 3 4])",
)
DETERMINANT = Builtin(
    "det",
    ("det", "Det"),
    shape=number_from_square(Misfit.DETERMINANT),
    value=number_of_values(linear.determinant),
    bare=True,
    summary="The determinant",
    example="det([1 2; 3 4])",
    working=HandMethod.DETERMINANT,
)
RANK = Builtin(
    "rank",
    ("rank", "Rank", "rk", "matrix_rank", "dim"),
    shape=number_from_any,
    value=number_of_values(linear.rank),
    bare=True,
    summary="The number of independent columns",
    example="rank([1 2; 2 4])",
)
ROW_REDUCED = Builtin(
    "rref",
    ("rref", "RREF"),
    shape=like_operand,
    value=of_values(lambda matrix: linear.echelon(matrix).reduced),
    summary="The reduced row echelon form",
    example="rref([1 2 3; 4 5 6])",
    working=HandMethod.ROW_REDUCTION,
)
PSEUDOINVERSE = Builtin(
    "pinv",
    ("pinv", "ginv"),
    shape=from_parts(lambda fitter, matrix: matrix.shape.T),
    value=of_values(linear.pseudoinverse),
    form=Form.SUPERSCRIPT,
    symbol="+",
    summary="The pseudoinverse, also typed A^+",
    example="pinv([1 2; 2 4])",
)
LEAST_SQUARES = Builtin(
    "lstsq",
    ("lstsq", "qr.solve"),
    ("A", "b?"),
    from_parts(_solution_shape),
    of_values(_least_squares),
    degree=lambda tree, d: trees.nonlinear(tree, d) if d[0] else d[-1],
    summary="The least squares solution, also typed A\\b. A dependent column gets 0",
    example="lstsq([1 0; 1 1; 1 2], [6; 0; 0])",
)
SOLUTION = Builtin(
    "solve", (), ("A", "b"), LEAST_SQUARES.shape, of_values(_solved), degree=LEAST_SQUARES.degree
)
COLUMN_COUNT = Builtin(
    "ncol", ("ncol",), shape=number_from_any, value=number_of_values(lambda value: value.shape[1])
)
FUNCTIONS = (
    COLUMN_COUNT,
    *(TRACE, DETERMINANT, RANK, ROW_REDUCED, PSEUDOINVERSE),
    Builtin(
        "solve",
        ("solve",),
        ("A", "b?"),
        expand=lambda matrix, *right: SOLUTION(matrix, *right) if right else INVERSE(matrix),
        summary="The x with Ax = b, where there is exactly one",
        example="solve([1 2; 3 4], [5; 6])",
    ),
    LEAST_SQUARES,
    Builtin(
        "eigvals",
        ("eigvals", "eig", "eigenvalues", "eigenvals", "eigvalsh"),
        shape=from_parts(lambda fitter, matrix: Dimensions(fitter.square(matrix).rows, ONE)),
        value=of_values(_spectrum(spectrum.eigenvalues)),
        summary="The eigenvalues, largest first",
        example="eigvals([2 1; 1 3])",
        working=HandMethod.EIGENVALUES,
    ),
    Builtin(
        "svdvals",
        ("svdvals",),
        shape=from_parts(_shorter_side),
        value=of_values(_spectrum(spectrum.singular_values)),
        measured=True,
        summary="The singular values, largest first",
        example="svdvals([3 0; 4 5])",
    ),
    Builtin("cond", ("cond",), shape=number_from_any, value=number_of_values(_condition)),
    Builtin(
        "crossprod",
        ("crossprod",),
        ("A", "B?"),
        expand=lambda *parts: PRODUCT(TRANSPOSE(parts[0]), parts[-1]),
    ),
    Builtin(
        "outer",
        ("tcrossprod", "outer"),
        ("A", "B?"),
        expand=lambda *parts: PRODUCT(parts[0], TRANSPOSE(parts[-1])),
    ),
    *(
        Builtin(words[0], words, shape=number_from_any, value=number_of_values(count))
        for words, count in (
            (("nrow",), lambda value: value.shape[0]),
            (("length", "len"), lambda value: value.shape[0] * value.shape[1]),
        )
    ),
)
