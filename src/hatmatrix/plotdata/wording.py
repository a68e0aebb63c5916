"""The equations and sums that captions give, in a course's letters and style of number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from flint import fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational, exactly, if_short
from hatmatrix.exact.roots import long_root, surd
from hatmatrix.notation import (
    Course,
    Notation,
    NumberStyle,
    Numeral,
    decimal,
    linear_combination,
    with_column_subscripts,
)
from hatmatrix.notation.alike import alike
from hatmatrix.plotdata.trial_beta import Split
from hatmatrix.regression.fit import Fit

_MOST_TERMS = 8
_LONGEST_EQUATION = 60
"""Characters: about one line of a caption."""


def lettered(label: str, notation: Notation) -> str:
    """A column's label in a picture. In linear algebra, the columns a1 and a2 are a₁ and a₂."""
    return label if notation.course is Course.STATISTICS else with_column_subscripts(label)


@dataclass(frozen=True)
class Wording:
    """How a picture speaks."""

    notation: Notation
    style: NumberStyle

    @property
    def for_trials(self) -> "Wording":
        """A dragged β is made of short decimals, and reads best that way."""
        return replace(self, style=replace(self.style, typed_decimals=True))

    def equation(self, fit: Fit, beta: Matrix, name: str) -> str:
        """Such as "ŷ = 9/7 + (15/14) x"."""
        terms: list[tuple[Numeral, str]] = []
        room = _LONGEST_EQUATION
        values = [beta[j, 0] for j in range(min(fit.p, _MOST_TERMS))]
        numerals = alike(values, beta.exact, self.style)
        for numeral, column in zip(numerals, fit.design.columns, strict=False):
            room -= len(numeral.bare) + len(column.label) + 4
            if terms and room < 0:
                break
            terms.append((numeral, lettered(column.label, self.notation) if column.parts else ""))
        sign = "≈" if any(numeral.rounded for numeral, _ in terms) else "="
        rest = " + ⋯" if len(terms) < fit.p else ""
        return f"{name} {sign} {linear_combination(terms)}{rest}"

    def sum(self, squares: Sequence[Rational], exact: bool) -> str:
        """The first of three numbers as the sum of the others."""
        numerals = [self.style.numeral(square, exact) for square in squares]
        if any(numeral.rounded for numeral in numerals):
            return "{} ≈ {} + {}".format(*(decimal(square, digits=6).bare for square in squares))
        if any(numeral.denominator for numeral in numerals):
            fractions = replace(self.style, typed_decimals=False)
            whole = [fractions.numeral(square, exact) for square in squares]
            numerals = numerals if any(numeral.rounded for numeral in whole) else whole
        return "{} = {} + {}".format(*numerals)

    def split(self, fit: Fit, beta: Matrix) -> tuple[str, str]:
        """SSE(β) = SSE(β̂) + ‖X(β − β̂)‖², and the same in numbers."""
        general = self.notation.either(
            "{SSE}({beta}) = {SSE}({betahat}) + ‖{X}({beta} − {betahat})‖²",
            "‖{y} − {X}{beta}‖² = ‖{e}‖² + ‖{X}{beta} − {yhat}‖²",
        )
        if fit.ridge:
            general = "Sum of squares = the least possible + the excess"
        return general, self.for_trials.sum(Split.at(fit, beta), fit.exact and beta.exact)

    def length(self, name: str, square: Rational, exact: bool) -> str:
        """Such as "‖e‖ = √6". The root is kept wherever a textbook would keep it."""
        number = surd(square, square) if exact else None
        if number and number.top_root == number.bottom_root == 1:
            return f"‖{name}‖ {self.style.numeral(fmpq(number.top, number.bottom)).equated}"
        if not number or self.style.decimals:
            return f"‖{name}‖ ≈ {decimal(long_root(square)).bare}"
        # √(26/3) is easier to read than 26/√78.
        if (short := if_short(square)) and short.q < number.bottom_root:
            return f"‖{name}‖ = √({short})"
        if number.bottom_root > exactly(square).q:
            return f"‖{name}‖ = √({exactly(square)})"
        top = _multiple(number.top, number.top_root)
        bottom = _multiple(number.bottom, number.bottom_root)
        if number.bottom != 1 and number.bottom_root != 1:
            bottom = f"({bottom})"
        return f"‖{name}‖ = {top}" if bottom == "1" else f"‖{name}‖ = {top}/{bottom}"


def _multiple(whole: int, square: int) -> str:
    if square == 1:
        return str(whole)
    return f"√{square}" if whole == 1 else f"{whole}√{square}"
