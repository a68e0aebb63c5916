"""The matrix symbols, their exact values, and whether two expressions are equal."""

from hatmatrix.algebra.build import Expression, T, entry, inv, minus, negative, over, plus, times
from hatmatrix.algebra.evaluate import Values
from hatmatrix.algebra.line import Line, chain, equation, then

__all__ = [
    "Expression",
    "Line",
    "T",
    "Values",
    "chain",
    "entry",
    "equation",
    "inv",
    "minus",
    "negative",
    "over",
    "plus",
    "then",
    "times",
]
