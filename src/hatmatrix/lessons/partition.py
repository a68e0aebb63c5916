"""One column of X set against the others, and the averages of a single column."""

from typing import NamedTuple

from sympy import Symbol

from hatmatrix.algebra import Expression, T, dot, inv, minus, over, root, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, columns_of, function_of, named
from hatmatrix.lessons.phrases import column


class Partition(NamedTuple):
    """A column x, the other independent columns W, the M that removes them, and Mx."""

    x: Expression
    W: Expression
    M: Expression
    x_rest: Expression

    @classmethod
    def of(cls, j: int, others: tuple[int, ...]) -> "Partition":
        x, W = column(j), named(columns_of(s.X, others, s.rank - 1), "W")
        M = named(minus(s.I, times(W, inv(times(T(W), W)), T(W))), "M")
        return cls(x, W, M, named(times(M, x), "column_⊥"))


def mean(vector: Expression) -> Expression:
    return function_of(over(dot(s.ones, vector), s.n), Symbol("mean"), vector)


def centred(vector: Expression) -> Expression:
    return minus(vector, times(mean(vector), s.ones))


def deviation(vector: Expression) -> Expression:
    spread = root(over(SquaredLength(centred(vector)), minus(s.n, 1)))
    return function_of(spread, Symbol("sd"), vector)


def correlation(left: Expression, right: Expression) -> Expression:
    u, v = centred(left), centred(right)
    cosine = over(dot(u, v), root(times(SquaredLength(u), SquaredLength(v))))
    return function_of(cosine, Symbol("cor"), left, right)
