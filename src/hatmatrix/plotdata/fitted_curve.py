"""The fitted model along one predictor, with the others held at typical values."""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from flint import fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.plotdata.floats import Floats, Scale
from hatmatrix.regression.distributions import root, t_quantile
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.undefined import Undefined
from hatmatrix.syntax import Name, NoValue, Value, names_in


def varying_predictors(fit: Fit) -> list[str]:
    """The numeric predictors, less any column of ones that was typed by hand."""

    def all_ones(name: str) -> bool:
        return fit.n > 1 and (fit.design.typed(name) - fit.ones).is_zero()

    return [name for name in fit.design.numeric_predictors if not all_ones(name)]


class Profile:
    """Other numbers stand at their means. The first factor has a curve for each of its levels,
    and other factors stand at their baselines.
    """

    def __init__(self, fit: Fit, predictor: str | None) -> None:
        self.fit = fit
        self.predictor = predictor
        design = fit.design
        typed = {
            name: design.typed(name) for name in design.numeric_predictors if name != predictor
        }
        self.means = {name: Value(fit.ones.dot(v) / fit.n, v.exact) for name, v in typed.items()}
        self.factor = next(iter(design.categorical), None)
        self.baselines = {variable: levels[0] for variable, levels in design.levels.items()}
        self.groups: Sequence[str | None] = design.levels[self.factor] if self.factor else [None]

    @property
    def straight(self) -> bool:
        using = (
            node for node in self.fit.design.model.variables if self.predictor in names_in(node)
        )
        return all(isinstance(node, Name) for node in using)

    def row(self, x: fmpq, group: str | None) -> Matrix:
        """The row of X at x. Raises NoValue."""
        numbers = self.means | ({self.predictor: Value(x)} if self.predictor else {})
        levels = self.baselines | ({self.factor: group} if self.factor and group else {})
        return self.fit.design.row_at(numbers, levels)

    def along(self, xs: Floats, scale: Scale, group: str | None) -> "Path":
        rows = {}
        for x in xs.tolist():
            with suppress(NoValue):
                rows[x] = self.row(scale.value(x), group).core.entries()
        return Path(np.array(list(rows)), Matrix.of(list(rows.values())) if rows else None)


class Path:
    """Rows of X at some places along the horizontal axis."""

    def __init__(self, x: Floats, rows: Matrix | None) -> None:
        self.x = x
        self._rows = rows

    def heights(self, beta: Matrix, scale: Scale) -> Floats:
        """Summed exactly and only then rounded, since rounded coefficients can be far off."""
        values = (self._rows.core * beta.core).entries() if self._rows else []
        return np.array(list(map(scale.plotted, values)))

    def margins(self, fit: Fit, level: float, scale: Scale) -> tuple[Floats, Floats] | None:
        """Half the widths of the confidence and prediction bands, where they exist."""
        s2 = fit.sigma_squared
        if self._rows is None or isinstance(s2, Undefined):
            return None
        rows = self._rows.core
        if any(rows * fit.null_vector(d).core for d in fit.dependencies):
            return None
        pairs = zip((rows * fit.inverse.core).tolist(), rows.tolist(), strict=True)
        spread = np.array([root(sum(map(fmpq.__mul__, a, b), fmpq(0))) for a, b in pairs])
        size = t_quantile(level, fit.df_residual) * root(s2 / scale.unit**2)
        return size * spread, size * np.hypot(1, spread)


def tidy_step(size: float) -> fmpq:
    """The largest of 1, 2, 5, 10, 20, … or 0.5, 0.2, 0.1, … that is at most `size`."""
    power = math.floor(math.log10(size) + 1e-9)
    leading = size / 10.0**power + 1e-9
    return fmpq(10) ** power * (5 if leading >= 5 else 2 if leading >= 2 else 1)


def snapped(value: fmpq, step: fmpq) -> fmpq:
    return (value / step + fmpq(1, 2)).floor() * step
