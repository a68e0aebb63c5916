"""The matrix symbols, their exact values, and whether two expressions are equal."""

from hatmatrix.algebra.build import (
    Expression,
    Symbolic,
    T,
    dot,
    entry,
    inv,
    minus,
    negative,
    over,
    plus,
    power,
    root,
    times,
)
from hatmatrix.algebra.evaluate import Values
from hatmatrix.algebra.line import Line, chain, equation, then

__all__ = [
    "Expression",
    "Line",
    "Symbolic",
    "T",
    "Values",
    "chain",
    "dot",
    "entry",
    "equation",
    "inv",
    "minus",
    "negative",
    "over",
    "plus",
    "power",
    "root",
    "then",
    "times",
]
