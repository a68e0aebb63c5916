"""What a derivation needs beyond SymPy's own expressions.

None holds data: `value(expression)` is filled in with the student's numbers when it is written.
So a lesson's steps are built once, and the numbers on screen come from the proved expressions.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sympy import Add, Expr, Integer, MatrixExpr, Sum, Symbol, Tuple

from hatmatrix.algebra import symbols
from hatmatrix.algebra.build import Expression, entry, root, times

if TYPE_CHECKING:
    from hatmatrix.exact.matrix import Matrix
    from hatmatrix.language.values import MatrixValue


class Manner(StrEnum):
    """How a shown expression is written. The function of the same name below describes each."""

    VALUE = auto()
    DECIMALS = auto()
    UNFACTORED = auto()
    AUGMENTED = auto()
    ROOTS = auto()
    NAMED = auto()
    TOTAL = auto()
    TOTAL_OVER = auto()
    PARTIAL = auto()
    LENGTH = auto()
    ENTRIES = auto()
    BRACKET = auto()
    TIDY = auto()
    ALIAS = auto()
    FUNCTION = auto()
    IN_ROOTS = auto()
    DIGITS = auto()
    PSEUDOINVERSE = auto()


_MANNERS = {Symbol(manner.value): manner for manner in Manner}
"""An argument of a SymPy expression has to be an expression itself."""


class _Shown:
    """What is common to a matrix and a scalar that are written in some manner."""

    args: Any

    @cached_property
    def manner(self) -> Manner:
        return _MANNERS[self.args[1]]


class ShownMatrix(MatrixExpr, _Shown):
    """(meaning, manner, *details): has the value of `meaning`, and is written in some manner."""

    @property
    def shape(self) -> Any:
        return self.args[0].shape


class ShownScalar(Expr, _Shown):
    """The same for a scalar."""

    is_commutative = True


class Array(MatrixExpr):
    """(rows, bar): a matrix written out from scalar expressions, with a bar after `bar` columns."""

    @property
    def shape(self) -> Any:
        return Integer(len(self.args[0])), Integer(len(self.args[0][0]))


class Row(MatrixExpr):
    """(matrix, index): one row, as a matrix."""

    @property
    def shape(self) -> Any:
        return Integer(1), self.args[0].shape[1]


class ChosenColumns(MatrixExpr):
    """(matrix, count, *indices): some of the columns. `count` is how its width is written."""

    @property
    def shape(self) -> Any:
        return self.args[0].shape[0], self.args[1]


class Beside(MatrixExpr):
    """(count, *parts): matrices side by side, `count` columns in all."""

    @property
    def shape(self) -> Any:
        return self.args[1].shape[0], self.args[0]


class Without(MatrixExpr):
    """(matrix, index): with one row left out."""

    @property
    def shape(self) -> Any:
        return self.args[0].shape[0] - 1, self.args[0].shape[1]


class Derived(MatrixExpr):
    """(rows, columns, *operands): a matrix that a subclass works out from its operands' values."""

    @property
    def shape(self) -> Any:
        return self.args[:2]

    def of(self, *operands: "Matrix") -> "Matrix":
        raise NotImplementedError

    def in_roots(self, *operands: "Matrix") -> "MatrixValue":
        """The same value with its square roots kept, for a subclass that can give it."""
        raise NotImplementedError


class _SameShape(MatrixExpr):
    @property
    def shape(self) -> Any:
        return self.args[0].shape if self.args[0].is_Matrix else (Integer(1), Integer(1))


class Reduced(_SameShape):
    """(matrix, *operations): after row operations, each a tuple of an Operation's numbers."""


class InverseRoot(_SameShape):
    """D^(−1/2), for a diagonal D."""


class Expectation(_SameShape):
    """The mean of what is at most quadratic in y = Xβ + ε, where E ε = 0 and Var ε = σ²I."""


class Variance(MatrixExpr):
    """The variance of a vector or scalar that is linear in y."""

    @property
    def shape(self) -> Any:
        return (self.args[0].shape[0] if self.args[0].is_Matrix else Integer(1),) * 2


class Gradient(MatrixExpr):
    """The gradient of a 1×1 expression, with respect to β."""

    shape = (symbols.p, Integer(1))


class Hessian(MatrixExpr):
    """The second derivatives of a 1×1 expression, with respect to β."""

    shape = (symbols.p, symbols.p)


class SquaredLength(Expr):
    """‖v‖²."""

    is_commutative = True


class Words(Symbol):
    """A user's text, such as a column's name. It is written as text in every format."""


class Letter(Symbol):
    """A symbol from the student's cells. Notation leaves it alone, and y1 is written y₁."""


DOTS = Symbol("⋯")


def manner_of(expression: Expression) -> Manner | None:
    return expression.manner if isinstance(expression, _Shown) else None


def _shown(meaning: Expression, manner: Manner, *details: Expression) -> Expression:
    kind = ShownMatrix if meaning.is_Matrix else ShownScalar
    return kind(meaning, Symbol(manner.value), *details)


def value(meaning: Expression) -> Expression:
    """Written as the student's numbers."""
    return _shown(meaning, Manner.VALUE)


def decimals(meaning: Expression) -> Expression:
    """The student's numbers as decimals, whichever way the switch stands."""
    return _shown(meaning, Manner.DECIMALS)


def unfactored(meaning: Expression) -> Expression:
    """The student's numbers with no common denominator in front: each entry is its own fraction."""
    return _shown(meaning, Manner.UNFACTORED)


def augmented(meaning: Expression, bar: int) -> Expression:
    """The student's numbers with nothing taken out or elided, and a bar after `bar` columns."""
    return _shown(meaning, Manner.AUGMENTED, Integer(bar))


def over_roots(top: Expression, diagonal: Expression, rows: bool = False) -> Expression:
    """Each column (or row) of `top` over the square root of its entry of `diagonal`, exactly."""
    scale = InverseRoot(diagonal)
    meaning = times(scale, top) if rows else times(top, scale)
    return _shown(meaning, Manner.ROOTS, top, diagonal, Integer(rows))


def in_roots(derived: Derived) -> Expression:
    """Written exactly, as in 4 + √10, whichever way the switch stands."""
    return _shown(derived, Manner.IN_ROOTS)


def to_digits(meaning: Expression, digits: int, bar: int = 0) -> Expression:
    """The student's numbers to that many significant digits, with a bar after `bar` columns."""
    return _shown(meaning, Manner.DIGITS, Integer(digits), Integer(bar))


def pseudoinverse(meaning: Expression, matrix: Expression) -> Expression:
    """Written as matrix⁺."""
    return _shown(meaning, Manner.PSEUDOINVERSE, matrix)


def named(
    meaning: Expression, name: str, index: Expression = 0, among: Expression = 0
) -> Expression:
    """Written as one symbol. `Letters.symbol` says how a name is read.

    A # in the name stands for `index`, numbered as the rows are if `among` is n, or as the
    coefficients are if it is p.
    """
    return _shown(meaning, Manner.NAMED, Symbol(name), Tuple(index, among))


def total(term: Expression, index: Expression = symbols.i) -> Expression:
    """The sum over all the observations, written without its limits."""
    return _shown(Sum(term, (index, 0, symbols.last)), Manner.TOTAL)


def total_over(term: Expression, index: Expression) -> Expression:
    """The sum over all the coefficients, written with its index alone."""
    last = Add._from_args((Integer(-1), symbols.p))
    return _shown(Sum(term, (index, 0, last)), Manner.TOTAL_OVER)


def length(vector: Expression) -> Expression:
    """‖v‖."""
    return _shown(root(SquaredLength(vector)), Manner.LENGTH, vector)


def partial(function: Expression, index: Expression) -> Expression:
    """The derivative with respect to one entry of β."""
    return _shown(entry(Gradient(function), index), Manner.PARTIAL)


def entries(vector: Expression) -> Expression:
    """Written out in letters: β as the column β₀, β₁. Also takes a transposed vector."""
    return _shown(vector, Manner.ENTRIES)


def bracket(meaning: Expression) -> Expression:
    """In brackets that the order of operations does not need."""
    return _shown(meaning, Manner.BRACKET)


def tidy(total: Expression) -> Expression:
    """A sum, written without the terms whose number is 0 and without factors of 1."""
    return _shown(total, Manner.TIDY)


def alias(meaning: Expression, written: Expression) -> Expression:
    """A name or an abbreviation: `written` is shown, and `meaning` is evaluated."""
    return _shown(meaning, Manner.ALIAS, written)


def function_of(meaning: Expression, name: Expression, *arguments: Expression) -> Expression:
    """Written as name(arguments)."""
    return _shown(meaning, Manner.FUNCTION, name, *arguments)


def row_of(matrix: Expression, index: Expression) -> Expression:
    return Row(matrix, Integer(index) if isinstance(index, int) else index)


def column_of(matrix: Expression, index: Expression) -> Expression:
    return columns_of(matrix, [index], 1)


def columns_of(matrix: Expression, indices: Sequence[Expression], count: Expression) -> Expression:
    return ChosenColumns(matrix, count, *indices)


def array(rows: Sequence[Sequence[Expression]], bar: int = 0) -> Expression:
    return Array(Tuple(*(Tuple(*row) for row in rows)), Integer(bar))
