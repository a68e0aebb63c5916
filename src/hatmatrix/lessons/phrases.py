"""Expressions and sentences that many lessons use."""

from collections.abc import Callable
from string import Formatter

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
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import (
    DOTS,
    alias,
    column_of,
    decimals,
    function_of,
    named,
    tidy,
    value,
)
from hatmatrix.algebra.symbols import X, beta, y
from hatmatrix.lessons.step import Prose

XtX = times(T(X), X)
Xty = times(T(X), y)
yty = times(T(y), y)
Xbeta = times(X, beta)
XtX_inverse = inv(XtX)
I_minus_H = minus(s.I, s.H)
ybar = named(over(dot(s.ones, y), s.n), "ybar")
s_squared = alias(over(s.SSE, minus(s.n, s.rank)), power(Symbol("s"), 2))

_VOCABULARY = {
    **vars(s),
    "XtX": XtX,
    "Xty": Xty,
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


def linear_form(weights: Expression, unknowns: Expression, size: int) -> Expression:
    """weightsᵀ·unknowns, multiplied out with the student's numbers for the weights."""

    def term(k: int) -> Expression:
        return times(value(entry(weights, k)), entry(unknowns, k))

    return tidy(elided_sum(size, term, dot(weights, unknowns), most=6))
