"""The fitted value at a new observation x₀, and how far to trust it."""

from collections.abc import Mapping
from dataclasses import dataclass

from flint import fmpq

from hatmatrix.errors import UserError, quoted
from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.exact.rationals import Rational, exactly
from hatmatrix.regression.dependence import Dependency
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.inference import Inference, Interval
from hatmatrix.regression.undefined import Undefined
from hatmatrix.syntax import Node, NotANumber, NoValue, Value, read_number

_NO_OFFSET = Value(fmpq(0))


@dataclass(frozen=True)
class Prediction:
    """What a fit says about a new observation."""

    fit: Fit
    row: Matrix
    """x₀ᵀ, as a row of X."""

    offset: Value = _NO_OFFSET

    @classmethod
    def typed(
        cls,
        fit: Fit,
        texts: Mapping[str, str],
        levels: Mapping[Node, str],
        symbols: Mapping[str, str],
    ) -> "Prediction":
        """A number is read as a cell is, and is the mean where it is blank. Raises UserError."""
        known = {name: read_number(text) for name, text in symbols.items()}
        design, numbers = fit.design, {}
        for name in design.inputs.numeric:
            text = texts.get(name, "").strip()
            read = design.cell_format(name).read
            try:
                numbers[name] = read(text, known) if text else mean_of(fit, name)
            except NotANumber as error:
                raise UserError(f"For {quoted(name)}: {error}") from None
        try:
            node = design.model.offset
            offset = design.value_at(node, numbers, levels) if node else _NO_OFFSET
            return cls(fit, design.row_at(numbers, levels), offset)
        except NoValue as error:
            raise UserError(f"The model has no value there. {error}") from None

    @property
    def exact(self) -> bool:
        return self.fit.beta.exact and self.row.exact and self.offset.exact

    @property
    def broken(self) -> Dependency | None:
        """A relation among X's columns that x₀ does not share, so that x₀ᵀβ is not estimable."""
        return self.fit.space.broken_by(self.row)

    @property
    def value(self) -> Rational:
        """x₀ᵀβ̂ plus any offset, and 0 if only the rounding of approximate data is left."""
        total = (self.row @ self.fit.beta).scalar + self.offset.number
        if self.exact:
            return total
        terms = (self.row[0, j] * self.fit.beta[j, 0] for j in range(self.fit.p))
        return total if total**2 > NOISE * max(term**2 for term in terms) else fmpq(0)

    @property
    def leverage(self) -> Rational:
        """x₀ᵀ(XᵀX)⁻¹x₀."""
        return (self.row @ self.fit.inverse @ self.row.T).scalar

    def variance(self, new: bool) -> Rational | Undefined:
        """Of the estimated mean, or with `new`, of the error in predicting one observation."""
        s2 = self.fit.sigma_squared
        return s2 if isinstance(s2, Undefined) else s2 * (self.leverage + int(new))

    def interval(self, level: float, new: bool) -> Interval | Undefined:
        return Inference(self.fit).interval(self.value, self.variance(new), level)


def mean_of(fit: Fit, name: str) -> Value:
    """Of a column of the table, over the rows that are used."""
    column = fit.design.typed(name)
    return Value(exactly(fit.ones.dot(column)) / fit.n, column.exact)
