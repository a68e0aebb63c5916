"""What kind of thing an expression is, as far as writing it goes."""

from collections.abc import Iterator

import sympy

from hatmatrix.algebra import Expression
from hatmatrix.algebra.nodes import Manner, manner_of


def name_of(expression: Expression) -> str:
    """Of a matrix that is written as one symbol. Empty for any other."""
    if manner_of(expression) is Manner.NAMED:
        return str(expression.args[2].name)
    return expression.name if isinstance(expression, sympy.MatrixSymbol) else ""


def is_fraction(expression: Expression) -> bool:
    if not isinstance(expression, sympy.Mul) or len(expression.args) != 2:
        return False
    return isinstance(expression.args[1], sympy.Pow) and bool(expression.args[1].exp == -1)


def factors_of(expression: Expression) -> Iterator[Expression]:
    """Products within products need no brackets. A fraction stays whole."""
    for factor in expression.args:
        if isinstance(factor, sympy.Mul) and not is_fraction(factor):
            yield from factors_of(factor)
        else:
            yield factor
