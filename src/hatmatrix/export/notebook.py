"""A fit as a notebook shows it: the solution as mathematics, above the summary."""

import re

from hatmatrix.algebra import Line, equation, inv, minus, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import decimals, value
from hatmatrix.algebra.weighting import inner, penalised
from hatmatrix.notation import Notation
from hatmatrix.regression import Fit
from hatmatrix.summary.text import summary_text
from hatmatrix.typeset import Context, Printer
from hatmatrix.typeset.latex import Latex

_MOST_WORKED = 4
"""With more columns, (XᵀX)⁻¹ in numbers is wider than a notebook."""


def equations(fit: Fit) -> str:
    """Symbols and numbers only: MathJax has no way to keep a column's name as plain text."""
    printer = Printer(Latex(), Context.of(fit, Notation(), False))
    lines = (printer.line(line).removeprefix(r"\[").removesuffix(r"\]") for line in _lines(fit))
    return "\n\n".join(f"$${line}$$" for line in lines)


def markdown(fit: Fit) -> str:
    summary = summary_text(fit)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", summary))])
    return f"{equations(fit)}\n\n{fence}\n{summary}\n{fence}"


def _lines(fit: Fit) -> list[Line]:
    gram = penalised(fit.is_weighted) if fit.ridge else inner(s.X, s.X, fit.is_weighted)
    inverse, right, steps = inv(gram), inner(s.X, s.y, fit.is_weighted), []
    if fit.full_rank or fit.ridge:
        steps.append(times(inverse, right))
        if fit.p <= _MOST_WORKED:
            steps.append(times(value(inverse), value(right)))
    return [
        equation(s.betahat, *steps, value(s.betahat), decimals(s.betahat)),
        equation(s.yhat, times(s.X, s.betahat), value(s.yhat)),
        equation(s.e, minus(s.y, s.yhat), value(s.e)),
    ]
