"""The symbols of the SVD, and the steps from the eigenvalues of XᵀX to the singular values."""

from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from sympy import Determinant, Identity, Symbol

from hatmatrix.algebra import (
    Expression,
    Line,
    T,
    chain,
    entry,
    equation,
    minus,
    plus,
    power,
    root,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import (
    Beside,
    InverseRoot,
    SquaredLength,
    column_of,
    decimals,
    function_of,
    in_roots,
    named,
    over_roots,
    tidy,
    unfactored,
    value,
)
from hatmatrix.algebra.spectral import (
    Characteristic,
    Eigenvalue,
    Eigenvalues,
    Eigenvector,
    SingularValue,
)
from hatmatrix.algebra.symbols import X
from hatmatrix.exact.eigen import Eigenpair, eigenpairs
from hatmatrix.lessons.basis import needs_a_column
from hatmatrix.lessons.phrases import SIZES, Xbeta, XtX, say
from hatmatrix.lessons.step import Obstacle, Step, section
from hatmatrix.notation import NumberStyle
from hatmatrix.regression import Fit

MOST_COLUMNS = 12
MOST_BY_HAND = 4
"""Columns for which the polynomial and each eigenvector's equations are written out."""

_LONGEST_WITH_ROOTS = 20
"""Bits in a number of an eigenvalue's polynomial, for its roots to be worth reading."""


class NumberForm(Enum):
    """How a number can be written."""

    FRACTION = auto()
    ROOTS = auto()
    DECIMAL = auto()


class Kind(NamedTuple):
    """How one eigenvalue, its square root and its eigenvector can be written."""

    eigenvalue: NumberForm
    singular_value: NumberForm
    eigenvector: NumberForm


def needs_few_columns(fit: Fit, example: str) -> Obstacle | None:
    if fit.p <= MOST_COLUMNS:
        return needs_a_column(fit)
    return Obstacle(
        f"This lesson finds the singular values for at most {MOST_COLUMNS} columns. Here there are"
        f" {fit.p}.",
        example,
    )


def kinds_of(fit: Fit) -> tuple[Kind, ...]:
    """For each eigenvalue above 0, largest first."""
    return tuple(_kind(pair, fit.xtx.exact) for pair in eigenpairs(fit.xtx))


def _kind(pair: Eigenpair, exact: bool) -> Kind:
    from hatmatrix.language import scalars, svd

    longest = max(c.height_bits() for c in pair.polynomial.coeffs())
    if exact and pair.degree == 1 and not NumberStyle().numeral(pair.value).rounded:
        is_fraction = not isinstance(svd.singular_value(pair), scalars.RootSum)
        stretch = NumberForm.ROOTS if longest <= _LONGEST_WITH_ROOTS else NumberForm.DECIMAL
        return Kind(
            NumberForm.FRACTION,
            NumberForm.FRACTION if is_fraction else stretch,
            NumberForm.FRACTION,
        )
    if not exact or pair.degree != 2 or longest > _LONGEST_WITH_ROOTS:
        return Kind(NumberForm.DECIMAL, NumberForm.DECIMAL, NumberForm.DECIMAL)
    stretch = (
        NumberForm.DECIMAL if scalars.is_rounded(svd.singular_value(pair)) else NumberForm.ROOTS
    )
    is_readable = pair.vector.nrows() == 2 or (longest <= 8 and not pair.is_repeated)
    return Kind(NumberForm.ROOTS, stretch, NumberForm.ROOTS if is_readable else NumberForm.DECIMAL)


def eigenvalue(k: int) -> Expression:
    return named(entry(Eigenvalue(1, 1, XtX, k)), "λ_#", k)


def singular_value(k: int) -> Expression:
    return named(entry(SingularValue(1, 1, XtX, k)), "σ_#", k)


class Factors(NamedTuple):
    """X = UΣVᵀ."""

    U: Expression
    Sigma: Expression
    V: Expression


class Decomposition:
    """The factors for one rank: in letters, in numbers, and a column at a time."""

    def __init__(self, rank: int) -> None:
        self.vectors = [Eigenvector(s.p, 1, XtX, k) for k in range(rank)]
        self.right = Beside(s.rank, *self.vectors)
        self.left = times(X, self.right)
        self.squares = Eigenvalues(s.rank, s.rank, XtX)
        self.numbers = Factors(
            unit_columns(self.left),
            over_roots(self.squares, self.squares),
            unit_columns(self.right),
        )
        self.transposed_left, self.transposed_right = map(unit_rows, (self.left, self.right))
        self.inverse_stretches = over_roots(Identity(s.rank), self.squares)
        pairs = zip(self.numbers, "UΣV", strict=True)
        self.letters = Factors(*(named(shown.args[0], letter) for shown, letter in pairs))

    def shrinking(self, k: int) -> Expression:
        """1 over a singular value, in numbers."""
        return entry(over_roots(Identity(1), Eigenvalue(1, 1, XtX, k)))

    def u(self, index: Expression) -> Expression:
        return named(column_of(self.letters.U, index), "u_#", index)

    def v(self, index: Expression) -> Expression:
        return named(column_of(self.letters.V, index), "v_#", index)

    @property
    def any_eigenvalue(self) -> Expression:
        return named(entry(self.squares, s.j, s.j), "λ_#", s.j)

    @property
    def any_singular_value(self) -> Expression:
        return named(entry(times(self.squares, InverseRoot(self.squares)), s.j, s.j), "σ_#", s.j)


@cache
def decomposition(rank: int) -> Decomposition:
    return Decomposition(rank)


def unit_columns(perpendicular: Expression) -> Expression:
    """Each column over its length, with the roots kept."""
    return over_roots(perpendicular, times(T(perpendicular), perpendicular))


def unit_rows(perpendicular: Expression) -> Expression:
    """The transpose of `unit_columns`."""
    return over_roots(T(perpendicular), times(T(perpendicular), perpendicular), rows=True)


def _forms(symbol: Expression, written: NumberForm) -> list[Expression]:
    """Exactly where that can be read, and as a decimal."""
    if written is NumberForm.ROOTS:
        return [in_roots(symbol.args[0].args[0]), decimals(symbol)]
    return [value(symbol), decimals(symbol)] if written is NumberForm.FRACTION else [value(symbol)]


def singular_value_line(k: int, kind: Kind) -> Line:
    sigma, exactly = singular_value(k), _forms(eigenvalue(k), kind.eigenvalue)[0]
    is_nested = kind.eigenvalue is NumberForm.ROOTS and kind.singular_value is NumberForm.DECIMAL
    return equation(
        sigma, *([root(exactly)] if is_nested else []), *_forms(sigma, kind.singular_value)
    )


def _polynomial(p: int) -> Line:
    unknown, coefficients = named(entry(s.c), "λ"), Characteristic(s.p + 1, 1, XtX)
    powers = [[], [unknown], *([power(unknown, k)] for k in range(2, p + 1))]
    terms = [times(value(entry(coefficients, k)), *powers[k]) for k in reversed(range(p + 1))]
    return equation(Determinant(minus(XtX, times(unknown, Identity(s.p)))), tidy(plus(*terms)))


@lru_cache(maxsize=16)
def singular_value_steps(p: int, kinds: tuple[Kind, ...]) -> tuple[Step, ...]:
    svd, zeros = decomposition(len(kinds)), p - len(kinds)
    values = [
        equation(eigenvalue(k), *_forms(eigenvalue(k), kind.eigenvalue))
        for k, kind in enumerate(kinds)
    ]
    roots = [singular_value_line(k, kind) for k, kind in enumerate(kinds)]
    others = {0: "", 1: " One more is 0, because the columns are dependent."}.get(
        zeros, f" The other {zeros} are 0, because the columns are dependent."
    )
    polynomial = _polynomial(min(p, MOST_BY_HAND))
    steps = (
        Step(
            say(
                SIZES + " The matrix {XtX} is symmetric, so it has a full set of perpendicular"
                " eigenvectors. No eigenvalue is negative, since no squared length is."
            ),
            [chain(times(T(s.beta), XtX, s.beta), "=", SquaredLength(Xbeta), "≥", 0)],
            [equation(XtX, value(XtX))],
            focus=("X",),
        ),
        Step(
            say(
                "Its eigenvalues are the numbers that make {determinant} zero. List those above 0,"
                " largest first. There are {rank} of them, the rank." + others,
                determinant=polynomial.sides[0],
            ),
            numbers=[*([polynomial] if p <= MOST_BY_HAND else []), *values],
            focus=("X",),
        ),
        Step(
            say("Their square roots are the singular values of {X}."),
            [equation(svd.any_singular_value, root(svd.any_eigenvalue))],
            roots,
            focus=("X",),
        ),
    )
    return section("The singular values", roots, steps)


def eigenvector_lines(k: int, p: int, kinds: tuple[Kind, ...]) -> list[Line]:
    """From the equations that an eigenvector solves to one of length 1."""
    svd, written = decomposition(len(kinds)), kinds[k].eigenvector
    vector = svd.vectors[k]
    unit = unit_columns(vector)
    if written is NumberForm.DECIMAL or p == 1:
        return [equation(svd.v(k), unit)]
    shown = in_roots(vector) if written is NumberForm.ROOTS else unfactored(vector)
    scaled = equation(svd.v(k), function_of(unit.args[0], Symbol("unit"), shown), unit)
    if written is NumberForm.ROOTS or p > MOST_BY_HAND:
        return [scaled]
    shifted = minus(XtX, times(eigenvalue(k), Identity(s.p)))
    return [equation(shifted, value(shifted)), scaled]
