"""The factors of the SVD, the angle between vectors, and least squares in a few digits."""

from collections.abc import Callable

from hatmatrix.exact import few_digits
from hatmatrix.language import scalars, svd
from hatmatrix.language.effort import spend
from hatmatrix.language.faults import DoesNotExist
from hatmatrix.language.fitting import Fitter
from hatmatrix.language.operators.arithmetic import PRODUCT, RECIPROCAL
from hatmatrix.language.operators.geometry import DOT, NORM, rank_of
from hatmatrix.language.operators.rules import from_parts, of_values, same_rows, shaped
from hatmatrix.language.operators.statistics import ARCCOSINE
from hatmatrix.language.sizes import ONE, Dimensions, Size
from hatmatrix.language.tree import Apply, Builtin, Tree
from hatmatrix.language.values import MatrixValue

_MOST_DIGITS = 30


def angle_between(u: Tree, v: Tree) -> Tree:
    return ARCCOSINE(PRODUCT(DOT(u, v), RECIPROCAL(PRODUCT(NORM(u), NORM(v)))))


def _factor(
    name: str,
    shape: Callable[[Dimensions, Size], Dimensions],
    function: Callable[[MatrixValue], MatrixValue],
    summary: str = "",
) -> Builtin:
    """`shape` takes the matrix's shape and its rank."""
    return Builtin(
        name,
        (name,),
        shape=from_parts(lambda fitter, matrix: shape(matrix.shape, rank_of(fitter, matrix))),
        value=of_values(function),
        measured=True,
        summary=summary,
        example=f"{name}([3 0; 4 5])" if summary else "",
    )


def _fit_rounded(fitter: Fitter, tree: Apply) -> Tree:
    matrix, right = (fitter.firm(fitter.fit(part)) for part in tree.parts[:2])
    same_rows(fitter, matrix, right)
    parts = [matrix, right, fitter.number(tree.parts[2])]
    return shaped(tree, parts, Dimensions(matrix.shape.columns, ONE))


def _rounded(name: str, method: few_digits.Method, route: str) -> Builtin:
    def solution(matrix: MatrixValue, right: MatrixValue, count: MatrixValue) -> MatrixValue:
        digits = count.whole("The number of digits")
        if not 1 <= digits <= _MOST_DIGITS:
            raise DoesNotExist(f"Keep from 1 to {_MOST_DIGITS} digits.")
        if right.shape[1] != 1:
            raise DoesNotExist("The right-hand side must be one column.")
        rows, size = matrix.shape
        spend((rows + size) * (size + 3) ** 2)
        columns = [*matrix.T.rows(), right.flat()]
        work = method(few_digits.columns_of(map(scalars.approximate, c) for c in columns), digits)
        if work.solution is None:
            raise DoesNotExist("With so few digits a pivot becomes 0, and there is no answer.")
        return MatrixValue.of(work.solution).rounded()

    return Builtin(
        name,
        (name,),
        ("A", "b", "k"),
        _fit_rounded,
        of_values(solution),
        summary=f"Least squares by {route}, with every operation rounded to k digits",
        example=f"{name}([1 10; 1 11; 1 13], [1; 2; 2], 4)",
    )


FUNCTIONS = (
    _factor(
        "svdU",
        lambda shape, rank: Dimensions(shape.rows, rank),
        svd.left_vectors,
        "The U of the SVD: a column for each singular value above 0",
    ),
    _factor(
        "svdS",
        lambda shape, rank: Dimensions(rank, rank),
        svd.stretches,
        "The Σ of the SVD, so that A = svdU(A) svdS(A) svdV(A)'",
    ),
    _factor(
        "svdV",
        lambda shape, rank: Dimensions(shape.columns, rank),
        svd.right_vectors,
        "The V of the SVD: unit eigenvectors of A'A",
    ),
    _factor("fullU", lambda shape, rank: Dimensions(shape.rows, shape.rows), svd.all_left_vectors),
    _factor("fullS", lambda shape, rank: shape, svd.padded_stretches),
    _factor(
        "fullV",
        lambda shape, rank: Dimensions(shape.columns, shape.columns),
        svd.all_right_vectors,
    ),
    _factor("svdsquares", lambda shape, rank: Dimensions(rank, ONE), svd.squares),
    Builtin(
        "angle",
        ("angle",),
        ("u", "v"),
        expand=angle_between,
        summary="The angle between two vectors, in radians",
        example="angle([2; 1], [1; 3])",
    ),
    _rounded("normalsolve", few_digits.by_normal_equations, "the normal equations"),
    _rounded("qrsolve", few_digits.by_qr, "QR"),
)
