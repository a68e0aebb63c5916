"""Eigenvalues and singular values: exact where their degree is 2 or less, and else rounded."""

from typing import cast

from flint import acb, ctx, fmpq, fmpq_poly

from hatmatrix.language import framed, linear, scalars
from hatmatrix.language.effort import spend
from hatmatrix.language.faults import DoesNotExist, Refusal
from hatmatrix.language.scalars import Entry
from hatmatrix.language.values import MatrixValue

_Root = tuple[tuple[fmpq, fmpq], Entry]
"""Its real and imaginary parts, roughly, and the number itself."""


def eigenvalues(value: MatrixValue) -> list[Entry]:
    """Largest first, each as often as it is repeated."""
    if 0 in value.shape:
        raise DoesNotExist("This matrix is empty.")
    if value.lettered:
        return _of_letters(value)
    matrix = value.fractions
    if not matrix and value.exact:
        polynomial = _characteristic(value)
        fractions = [c for c in polynomial if isinstance(c, fmpq)]
        if len(fractions) == len(polynomial):
            return _roots(fmpq_poly(fractions), exact=True)
    matrix = matrix or value.rounded().terms[scalars.ROUNDED]
    spare: list[Entry] = []
    if matrix.left and matrix.right and matrix.left.n > matrix.left.width:
        core, spare = framed.on_frame(matrix), [matrix.shift] * (matrix.left.n - matrix.left.width)
    else:
        matrix = framed.dense(matrix)
        core = matrix.core
    size = core.nrows()
    spend(size**3 * (1 + size * framed.bits(matrix) / 64) / 60)
    roots = _roots(core.charpoly(), matrix.exact)
    if not spare:
        return roots
    above = [root for root in roots if scalars.approximate(root) > matrix.shift]
    return [*above, *spare, *roots[len(above) :]]


def singular_values(value: MatrixValue) -> list[Entry]:
    """As many as the shorter side is long."""
    narrow = value if value.shape[0] >= value.shape[1] else value.T
    squares = eigenvalues(narrow.T @ narrow)
    spend(len(squares) * 5)
    return list(map(scalars.square_root, squares))


def _characteristic(value: MatrixValue) -> list[Entry]:
    """det(tI − A) by Faddeev–LeVerrier, from the constant up."""
    unit = linear.unit(value.shape[0])
    coefficients: list[Entry] = [fmpq(1)]
    step = unit
    for k in range(1, value.shape[0] + 1):
        product = value @ step
        coefficients.append(product.trace() / -k)
        step = product + unit.times(coefficients[-1])
    return coefficients[::-1]


def _roots(polynomial: fmpq_poly, exact: bool) -> list[Entry]:
    found: list[_Root] = []
    for factor, count in polynomial.factor()[1] if exact else polynomial.factor_squarefree()[1]:
        found += (_exactly(factor) if exact and factor.degree() < 3 else _roughly(factor)) * count
    found.sort(key=lambda root: root[0], reverse=True)
    if exact:
        return [number for _, number in found]
    noise = max(abs(real) for (real, _), _ in found) / 10**scalars.DIGITS
    zero = scalars.rounded(fmpq(0))
    return [zero if abs(real) + abs(side) < noise else number for (real, side), number in found]


def _exactly(factor: fmpq_poly) -> list[_Root]:
    if factor.degree() == 1:
        root = -factor[0] / factor[1]
        return [((root, fmpq(0)), root)]
    middle = -factor[1] / factor[2] / 2
    square = middle**2 - factor[0] / factor[2]
    half = scalars.square_root(abs(square))
    if square < 0:
        return [_complex(middle, side) for side in (half, -half)]
    return [((scalars.approximate(r), fmpq(0)), r) for r in (middle + half, middle - half)]


def _roughly(factor: fmpq_poly) -> list[_Root]:
    spend(factor.degree() ** 2 * 60)
    with ctx.workprec(128):
        roots = cast(list[tuple[acb, int]], factor.numer().complex_roots())
        balls = [root for root, _ in roots]
        parts = [[scalars.rounded_to_bits(part) for part in (b.real, b.imag)] for b in balls]
    return [
        _complex(scalars.rounded(real), scalars.rounded(side))
        if side
        else ((real, side), scalars.rounded(real))
        for real, side in parts
    ]


def _complex(real: Entry, imaginary: Entry) -> _Root:
    import sympy

    from hatmatrix.language import letters

    parts = (letters.to_sympy(part, scalars.DIGITS) for part in (real, imaginary))
    number = letters.InLetters(next(parts) + sympy.I * next(parts))
    return (scalars.approximate(real), scalars.approximate(imaginary)), number


def _of_letters(value: MatrixValue) -> list[Entry]:
    import sympy

    from hatmatrix.language import letters

    unknown = sympy.Dummy()
    coefficients = list(map(letters.to_sympy, _characteristic(value)))
    spend(20_000 + 20 * sum(sympy.count_ops(c) for c in coefficients) ** 2)
    polynomial = sympy.numer(
        sympy.together(sum(c * unknown**k for k, c in enumerate(coefficients)))
    )
    roots: list[Entry] = []
    for factor, count in sympy.factor_list(polynomial, unknown)[1]:
        terms = [letters.from_sympy(c) for c in sympy.Poly(factor, unknown).all_coeffs()]
        if len(terms) > 3:
            raise Refusal("With letters, eigenvalues are found only up to square roots.")
        if len(terms) == 2:
            roots += [-terms[1] / terms[0]] * count
        elif len(terms) == 3:
            half = letters.square_root(terms[1] * terms[1] - 4 * terms[0] * terms[2])
            roots += [(side - terms[1]) / (2 * terms[0]) for side in (half, -half)] * count
    return roots
