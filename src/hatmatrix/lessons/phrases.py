"""Expressions that many lessons use."""

from collections.abc import Callable

from hatmatrix.algebra import Expression, T, entry, inv, plus, times
from hatmatrix.algebra.nodes import DOTS, alias, tidy, value
from hatmatrix.algebra.symbols import X, beta, y

XtX = times(T(X), X)
Xty = times(T(X), y)
yty = times(T(y), y)
Xbeta = times(X, beta)
XtX_inverse = inv(XtX)


def elided_sum(
    count: int, term: Callable[[int], Expression], total: Expression, most: int
) -> Expression:
    """term(0) + term(1) + …, which equals `total`. Past `most` terms, dots stand for the middle."""
    if count <= most:
        return plus(*map(term, range(count)))
    return alias(total, plus(*map(term, range(max(1, most - 2))), DOTS, term(count - 1)))


def linear_form(weights: Expression, unknowns: Expression, size: int) -> Expression:
    """weightsᵀ·unknowns, multiplied out with the student's numbers for the weights."""

    def term(k: int) -> Expression:
        return times(value(entry(weights, k)), entry(unknowns, k))

    return tidy(elided_sum(size, term, entry(times(T(weights), unknowns)), most=6))
