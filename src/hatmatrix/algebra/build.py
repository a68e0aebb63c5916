"""Expressions that stay as they are written. SymPy's own operators would reorder and simplify."""

from typing import Any, Protocol

from sympy import Add, Expr, Integer, Inverse, MatAdd, MatMul, Mul, Pow, Rational, Transpose
from sympy.matrices.expressions.matexpr import MatrixElement

Expression = Any
"""A SymPy expression. SymPy publishes no types."""


class Symbolic(Protocol):
    """What every SymPy expression has. Unlike `Expression`, it lets mypy refuse anything else."""

    is_Matrix: bool
    args: tuple[Expression, ...]


def _expression(item: Expression) -> Expression:
    return Integer(item) if isinstance(item, int) else item


def T(matrix: Expression) -> Expression:
    return Transpose(matrix)


def inv(matrix: Expression) -> Expression:
    return Inverse(matrix)


def times(*factors: Expression) -> Expression:
    items = list(map(_expression, factors))
    if len(items) == 1:
        return items[0]
    return MatMul(*items) if any(item.is_Matrix for item in items) else Mul(*items, evaluate=False)


def plus(*terms: Expression) -> Expression:
    """Among 1×1 matrices, a scalar counts as one too."""
    items = list(map(_expression, terms))
    if len(items) <= 1:
        return items[0] if items else Integer(0)
    if all(item.is_Matrix for item in items):
        return MatAdd(*items)
    return Add._from_args(items, is_commutative=True)


def negative(term: Expression) -> Expression:
    return times(-1, term)


def minus(first: Expression, *others: Expression) -> Expression:
    return plus(first, *map(negative, others))


def power(base: Expression, exponent: Expression) -> Expression:
    """Of a scalar. An exponent of Rational(1, 2) is written as a square root."""
    return Pow(_expression(base), _expression(exponent), evaluate=False)


def over(top: Expression, bottom: Expression) -> Expression:
    """A fraction of scalars."""
    return Mul._from_args([_expression(top), power(bottom, -1)], is_commutative=True)


def entry(matrix: Expression, row: Expression = 0, column: Expression = 0) -> Expression:
    """With no indices, a 1×1 matrix as a scalar."""
    # The constructor compares the indices with symbolic sizes, which is slow and decides nothing.
    return Expr.__new__(MatrixElement, matrix, _expression(row), _expression(column))


def dot(left: Expression, right: Expression) -> Expression:
    """leftᵀ·right, as a scalar."""
    return entry(times(T(left), right))


def root(square: Expression) -> Expression:
    return power(square, Rational(1, 2))
