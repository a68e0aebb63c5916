"""Expressions and sentences that many lessons use."""

from collections.abc import Callable
from string import Formatter
from typing import TypeVar

from sympy import Symbol

from hatmatrix.algebra import (
    Expression,
    Line,
    Symbolic,
    T,
    dot,
    entry,
    equation,
    inv,
    minus,
    over,
    plus,
    power,
    root,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import (
    DOTS,
    SquaredLength,
    alias,
    column_of,
    decimals,
    function_of,
    length,
    named,
    tidy,
    value,
)
from hatmatrix.algebra.symbols import X, beta, y
from hatmatrix.lessons.step import Prose
from hatmatrix.notation import Course
from hatmatrix.regression import Fit

_T = TypeVar("_T")
_MOST_ROWS_IN_A_HEADLINE = 6

XtX = times(T(X), X)
Xty = times(T(X), y)
yty = times(T(y), y)
Xbeta = times(X, beta)
XtX_inverse = inv(XtX)
I_minus_H = minus(s.I, s.H)
ybar = named(over(dot(s.ones, y), s.n), "ybar")
s_squared = alias(over(s.SSE, minus(s.n, s.rank)), power(Symbol("s"), 2))
e_of_beta = function_of(minus(y, Xbeta), s.e, beta)
squares = times(T(e_of_beta), e_of_beta)
"""e(β)ᵀe(β)."""

NORMAL_EQUATIONS = (
    equation(times(XtX, s.betahat), Xty),
    equation(times(value(XtX), s.betahat), value(Xty)),
)

_VOCABULARY = {
    **vars(s),
    "XtX": XtX,
    "Xty": Xty,
    "yty": yty,
    "Xbeta": Xbeta,
    "I_minus_H": I_minus_H,
    "s_squared": s_squared,
    "col": function_of(X, Symbol("col"), X),
}

SIZES = "{X} has {n} rows and {p} columns."
"""Every lesson opens with this, because courses count the columns in different ways."""


def say(template: str, **parts: str | Symbolic | Line) -> Prose:
    """Such as say("{e} is what {fit} leaves.", fit=…). The symbols are known by their names.

    A symbol is never spelt out in a template, so that it follows the course's notation.
    """
    prose: list[str | Symbolic | Line] = []
    for words, name, _, _ in Formatter().parse(template):
        prose += [words] if words else []
        prose += [parts[name] if name in parts else _VOCABULARY[name]] if name else []
    return tuple(prose)


def either(course: Course, statistics: _T, linear_algebra: _T) -> _T:
    return linear_algebra if course is Course.LINEAR_ALGEBRA else statistics


def is_short(fit: Fit) -> bool:
    """Whether a headline has room for a vector with an entry for each row, or for H."""
    return fit.n <= _MOST_ROWS_IN_A_HEADLINE


def measured(vector: Expression) -> Line:
    """Such as ‖e‖ = √6 ≈ 2.4495."""
    return equation(length(vector), root(value(SquaredLength(vector))), value(length(vector)))


def column(j: Expression) -> Expression:
    """Column j of X, numbered like its coefficient."""
    return named(column_of(X, j), "column_#", j, s.p)


def worked(quantity: Expression, *working: Expression) -> Line:
    """A quantity, the working for it, its value, and that value as a decimal."""
    return equation(quantity, *working, value(quantity), decimals(quantity))


def elided_sum(
    count: int, term: Callable[[int], Expression], total: Expression, most: int
) -> Expression:
    """term(0) + term(1) + …, which equals `total`. Past `most` terms, dots stand for the middle."""
    if count <= most:
        return plus(*map(term, range(count)))
    return alias(total, plus(*map(term, range(max(1, most - 2))), DOTS, term(count - 1)))


def worked_dot(left: Expression, right: Expression, size: int) -> Line:
    """leftᵀ·right, as a sum of products of the student's numbers, and its value."""

    def term(row: int) -> Expression:
        return times(value(entry(left, row)), value(entry(right, row)))

    product = dot(left, right)
    return equation(product, elided_sum(size, term, product, most=6), value(product))


def linear_form(weights: Expression, unknowns: Expression, size: int, most: int = 6) -> Expression:
    """weightsᵀ·unknowns, multiplied out with the student's numbers for the weights."""

    def term(k: int) -> Expression:
        return times(value(entry(weights, k)), entry(unknowns, k))

    return tidy(elided_sum(size, term, dot(weights, unknowns), most))
