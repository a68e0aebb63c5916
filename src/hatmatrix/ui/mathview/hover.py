"""What is said and lit when the mouse rests on a typeset number."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from sympy import MatMul

from hatmatrix.algebra import Expression, Line
from hatmatrix.algebra.nodes import value
from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import NumberStyle, Numeral, decimal, decimal_string
from hatmatrix.notation.numerals import readable_fraction
from hatmatrix.typeset import Context, Spot
from hatmatrix.typeset.elision import shown


def explain(
    spot: Spot, lines: Sequence[Line], context: Context
) -> tuple[str, Callable[[Spot], bool]]:
    """The whole value, or for an entry of a product its sum; and which spots made it."""
    fraction = readable_fraction(spot.value) if spot.exact else None
    text = (fraction or f"≈ {decimal_string(spot.value)}").replace("-", "−")
    if fraction and "/" in fraction:
        text += f" {decimal(spot.value, digits=10).equated}"
    factors = _factors(spot.expression, lines)
    if factors is None:
        return text, lambda other: other is spot
    left, right = factors

    def involved(other: Spot) -> bool:
        in_row = other.expression == left and other.row == spot.row
        return (
            other is spot or in_row or (other.expression == right and other.column == spot.column)
        )

    a, b = context.values.of(left), context.values.of(right)

    def term(k: int | None) -> str:
        if k is None:
            return "⋯"
        pair = (
            _factor(a[spot.row, k], a.exact, context.style),
            _factor(b[k, spot.column], b.exact, context.style),
        )
        return "·".join(
            f"({n})" if n.negative or n.denominator or n.rounded else str(n) for n in pair
        )

    total = " + ".join(map(term, shown(a.shape[1])))
    heading = f"Row {spot.row + 1} times column {spot.column + 1}:"
    return f"{heading}\n{total} {'= ' if fraction else ''}{text}", involved


def _factor(number: Rational, exact: bool, style: NumberStyle) -> Numeral:
    """If it is rounded, then to enough digits for the sum to be checked on a calculator."""
    numeral = style.numeral(number, exact)
    return decimal(number, digits=12)._replace(rounded=True) if numeral.rounded else numeral


def _factors(product: Expression, lines: Sequence[Line]) -> tuple[Expression, Expression] | None:
    """The two matrices that are multiplied to give `product`, in these lines or by its form."""
    for line in lines:
        for before, after in pairwise(line.sides):
            if after == value(product) and _is_pair(before):
                inner = [factor.args[0] for factor in before.args]
                if list(before.args) == list(map(value, inner)):
                    return inner[0], inner[1]
    return (product.args[0], product.args[1]) if _is_pair(product) else None


def _is_pair(expression: Expression) -> bool:
    args = expression.args
    return isinstance(expression, MatMul) and len(args) == 2 and all(arg.is_Matrix for arg in args)
