"""The F ratio, with its working and its p-value."""

from sympy import Symbol

from hatmatrix.algebra import Expression, Line, equation, minus, over, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import alias, decimals, value
from hatmatrix.algebra.probability import pf
from hatmatrix.lessons.error_model import degrees
from hatmatrix.lessons.phrases import s_squared, say, worked
from hatmatrix.lessons.step import Prose


class FRatio:
    """A sum of squares per dimension, over s²."""

    def __init__(self, squares: Expression, dimensions: Expression) -> None:
        self._squares, self._dimensions = squares, dimensions
        self.formula = over(squares, times(dimensions, s_squared))
        self.F = alias(self.formula, Symbol("F"))
        self._tail = minus(1, pf(self.F, dimensions, degrees))

    @property
    def working(self) -> list[Line]:
        mean_square = over(self._squares, self._dimensions)
        tail = minus(1, pf(decimals(self.F), value(self._dimensions), value(degrees)))
        return [
            worked(mean_square, over(value(self._squares), value(self._dimensions))),
            worked(s_squared, over(value(s.SSE), value(degrees))),
            worked(self.F, over(value(mean_square), value(s_squared))),
            equation(tail, value(self._tail)),
        ]

    @property
    def verdict(self) -> Prose:
        return say(
            "Here {f} on {top} and {bottom} degrees of freedom, and the p-value is {tail}.",
            f=equation(self.F, decimals(self.F)),
            top=value(self._dimensions),
            bottom=value(degrees),
            tail=value(self._tail),
        )
