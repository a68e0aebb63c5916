"""What a derivation needs beyond SymPy's own expressions.

None holds data: `value(expression)` is filled in with the student's numbers when it is written.
So a lesson's steps are built once, and the numbers on screen come from the proved expressions.
"""

from collections.abc import Sequence
from typing import Any

from sympy import Expr, Integer, MatrixExpr, Symbol, Tuple

from hatmatrix.algebra import symbols
from hatmatrix.algebra.build import Expression


class ShownMatrix(MatrixExpr):
    """(meaning, manner, *details): has the value of `meaning`, and is written in some manner."""

    @property
    def shape(self) -> Any:
        return self.args[0].shape


class ShownScalar(Expr):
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


class Gradient(MatrixExpr):
    """Of a 1×1 expression, with respect to β."""

    shape = (symbols.p, Integer(1))


class Hessian(MatrixExpr):
    shape = (symbols.p, symbols.p)


class SquaredLength(Expr):
    """‖v‖²."""

    is_commutative = True


class Words(Symbol):
    """A user's text, such as a column's name. It is written as text in every format."""


DOTS = Symbol("⋯")


def _shown(meaning: Expression, manner: str, *details: Expression) -> Expression:
    kind = ShownMatrix if meaning.is_Matrix else ShownScalar
    return kind(meaning, Symbol(manner), *details)


def value(meaning: Expression) -> Expression:
    """Written as the student's numbers."""
    return _shown(meaning, "value")


def decimals(meaning: Expression) -> Expression:
    """The student's numbers as decimals, whichever way the switch stands."""
    return _shown(meaning, "decimals")


def entries(vector: Expression) -> Expression:
    """Written out in letters: β as the column β₀, β₁. Also takes a transposed vector."""
    return _shown(vector, "entries")


def bracket(meaning: Expression) -> Expression:
    """In brackets that the order of operations does not need."""
    return _shown(meaning, "bracket")


def tidy(total: Expression) -> Expression:
    """A sum, written without the terms whose number is 0 and without factors of 1."""
    return _shown(total, "tidy")


def alias(meaning: Expression, written: Expression) -> Expression:
    """A name or an abbreviation: `written` is shown, and `meaning` is evaluated."""
    return _shown(meaning, "alias", written)


def function_of(meaning: Expression, name: Expression, argument: Expression) -> Expression:
    """Written as name(argument)."""
    return _shown(meaning, "function", name, argument)


def row_of(matrix: Expression, index: Expression) -> Expression:
    return Row(matrix, Integer(index) if isinstance(index, int) else index)


def array(rows: Sequence[Sequence[Expression]], bar: int = 0) -> Expression:
    return Array(Tuple(*(Tuple(*row) for row in rows)), Integer(bar))
