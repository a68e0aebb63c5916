"""The fitted value at a new observation x₀, and how far to trust it."""

from collections.abc import Mapping
from dataclasses import dataclass

from flint import fmpq

from hatmatrix.errors import UserError, quoted
from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.regression.fit import Dependency, Fit
from hatmatrix.regression.inference import Inference, Interval
from hatmatrix.regression.undefined import Undefined
from hatmatrix.syntax import Node, NotANumber, NoValue, Value, read_number


@dataclass(frozen=True)
class Prediction:
    fit: Fit
    row: Matrix
    """x₀ᵀ, as a row of X."""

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
        numbers = {}
        for name in fit.design.numeric_predictors:
            text = texts.get(name, "").strip()
            read = fit.design.cell_format(name).read
            try:
                numbers[name] = read(text, known) if text else mean_of(fit, name)
            except NotANumber as error:
                raise UserError(f"For {quoted(name)}: {error}") from None
        try:
            return cls(fit, fit.design.row_at(numbers, levels))
        except NoValue as error:
            raise UserError(f"The model has no value there. {error}") from None

    @property
    def exact(self) -> bool:
        return self.fit.exact and self.row.exact

    @property
    def broken(self) -> Dependency | None:
        """A relation among X's columns that x₀ does not share, so that x₀ᵀβ is not estimable."""
        dependencies = self.fit.dependencies
        return next((d for d in dependencies if self._times(self.fit.null_vector(d))), None)

    @property
    def value(self) -> fmpq:
        """x₀ᵀβ̂."""
        return self._times(self.fit.beta)

    @property
    def leverage(self) -> fmpq:
        """x₀ᵀ(XᵀX)⁻¹x₀."""
        return (self.row @ self.fit.inverse @ self.row.T).scalar

    def variance(self, new: bool) -> fmpq | Undefined:
        """Of the estimated mean, or with `new`, of the error in predicting one observation."""
        s2 = self.fit.sigma_squared
        return s2 if isinstance(s2, Undefined) else s2 * (self.leverage + int(new))

    def interval(self, level: float, new: bool) -> Interval | Undefined:
        return Inference(self.fit).interval(self.value, self.variance(new), level)

    def _times(self, vector: Matrix) -> fmpq:
        """x₀ᵀ·vector, and 0 if only the rounding of approximate data is left of its terms."""
        terms = list(map(fmpq.__mul__, self.row.core.entries(), vector.core.entries()))
        total = sum(terms, fmpq(0))
        if self.row.exact and vector.exact:
            return total
        return total if total**2 > NOISE * max(term**2 for term in terms) else fmpq(0)


def mean_of(fit: Fit, name: str) -> Value:
    """Of a column of the table, over the rows that are used."""
    column = fit.design.typed(name)
    return Value(fit.ones.dot(column) / fit.n, column.exact)
