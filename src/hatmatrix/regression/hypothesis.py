"""The F test of a linear hypothesis Cβ = d."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from flint import fmpq, fmpq_mat

from hatmatrix.errors import UserError, quoted
from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import Notation, NumberStyle
from hatmatrix.regression import undefined
from hatmatrix.regression.anova import VariationSource
from hatmatrix.regression.equations import Equation, read_equations
from hatmatrix.regression.fit import Fit


@dataclass(frozen=True)
class Hypothesis:
    """Independent equations about a fit's coefficients, each of which the data can speak to."""

    fit: Fit
    equations: tuple[Equation, ...]
    repeated: int = 0
    """How many more were typed, which follow from these."""

    @classmethod
    def typed(cls, fit: Fit, text: str, notation: Notation) -> "Hypothesis":
        """Raises UserError."""
        if fit.ridge:
            raise UserError(f"There is no F test here, because {undefined.RIDGE.reason}.")
        columns, style = fit.design.columns, NumberStyle(typed_decimals=True)
        given = read_equations(text, columns, notation.first_coefficient(fit.leading_ones))
        kept: list[Equation] = []
        for equation in given:
            written = quoted(equation.text(columns, style))
            if _rank([each.weights for each in (*kept, equation)]) > len(kept):
                kept.append(equation)
            elif _rank([(*each.weights, each.constant) for each in (*kept, equation)]) > len(kept):
                fault = "hold with the equations before it" if any(equation.weights) else "hold"
                raise UserError(f"The hypothesis contradicts itself: {written} cannot {fault}.")
        if not kept:
            raise UserError(
                "That holds whatever the coefficients are, so there is nothing to test."
            )
        for equation in kept:
            if broken := fit.space.broken_by(Matrix.of([equation.weights], equation.exact)):
                raise UserError(
                    f"{quoted(equation.text(columns, style))} cannot be tested, because its left "
                    f"side cannot be estimated. In every row {broken.text(style, r_names=True)}, "
                    "so coefficients that fit equally well give it different values. "
                    f"Take {broken.column.name} out of the model, or test another combination."
                )
        return cls(fit, tuple(kept), len(given) - len(kept))

    @cached_property
    def C(self) -> Matrix:
        return Matrix.of([equation.weights for equation in self.equations], self._is_exact)

    @cached_property
    def d(self) -> Matrix:
        return Matrix.of([[equation.constant] for equation in self.equations], self._is_exact)

    @cached_property
    def estimates(self) -> Matrix:
        """Cβ̂."""
        return self.C @ self.fit.beta

    @cached_property
    def spread(self) -> Matrix:
        """C(XᵀX)⁻¹Cᵀ, which is the variance of Cβ̂ over σ²."""
        return self.C @ self.fit.inverse @ self.C.T

    @cached_property
    def source(self) -> VariationSource:
        """The rise in SSE when the fit has to obey the equations, with its F test."""
        gap = self.estimates - self.d
        rise: Rational = (gap.T @ self.spread.inverse() @ gap).scalar
        floor = 0 if gap.exact else self.fit.noise + NOISE * self.fit.sst
        return VariationSource(self.fit, len(self.equations), rise if rise > floor else fmpq(0))

    @property
    def _is_exact(self) -> bool:
        return all(equation.exact for equation in self.equations)


def _rank(rows: Sequence[Sequence[fmpq]]) -> int:
    return int(fmpq_mat(rows).rank())
