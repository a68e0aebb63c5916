"""A fit as plain Python values, and as JSON."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, starmap
from typing import TYPE_CHECKING, Any

from hatmatrix.exact import lowest_terms
from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.runs import Scaled
from hatmatrix.notation import Notation, exact_text
from hatmatrix.regression import Fit, Inference, Undefined, collinearity, criteria
from hatmatrix.regression.distributions import to_float
from hatmatrix.regression.every_row import EveryRow
from hatmatrix.summary.tabulation import Statistic
from hatmatrix.summary.text import summary_text

if TYPE_CHECKING:
    from hatmatrix.regression.hypothesis import Hypothesis

KEYS = (
    *("formula", "terms", "rows_used", "rank", "df_residual", "exact"),
    *("beta", "fitted", "residuals", "leverage", "sse", "sigma_squared", "r_squared"),
    *("cooks_distance", "std_errors", "t", "p_values", "f_statistic"),
    *("rstandard", "rstudent", "dffits", "covratio", "dfbetas"),
    *("adj_r_squared", "rmse", "press", "aic", "bic", "vif", "singular_values"),
)
_EXACT_FOR_EACH_ROW = ("fitted", "residuals", "leverage", "cooks_distance")


class FitResult:
    """Exact values are fractions, and undefined ones are None. Each is computed on first use."""

    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        self._inference = Inference(fit)
        self._rows = EveryRow(fit)
        self.formula = str(fit.design.model)
        self.terms = [column.name for column in fit.design.columns]
        self.rank = fit.rank
        self.df_residual = fit.df_residual
        self.exact = fit.exact
        self._is_projection_exact = fit.design.with_offset(fit.fitted).exact

    @cached_property
    def beta(self) -> list[Fraction | None]:
        return _fractions(self._fit.coefficients, self._fit.exact)

    @cached_property
    def sse(self) -> Fraction | None:
        return self._fractions([self._fit.sse])[0]

    @cached_property
    def sigma_squared(self) -> Fraction | None:
        return self._fractions([self._fit.sigma_squared])[0]

    @cached_property
    def r_squared(self) -> Fraction | None:
        return self._fractions([self._fit.r_squared])[0]

    @cached_property
    def rows_used(self) -> list[int]:
        return [row + 1 for row in self._fit.frame.table_rows()]

    @cached_property
    def fitted(self) -> list[Fraction | None]:
        return self._fractions(self._fit.design.with_offset(self._fit.fitted).values())

    @cached_property
    def residuals(self) -> list[Fraction | None]:
        return self._fractions(self._fit.residuals.values())

    @cached_property
    def leverage(self) -> list[Fraction | None]:
        return self._fractions(self._fit.leverages)

    @cached_property
    def cooks_distance(self) -> list[Fraction | None]:
        return self._fractions(row.cooks_distance for row in self._rows.influences)

    @cached_property
    def std_errors(self) -> list[float | None]:
        return _doubles(self._inference.std_errors)

    @cached_property
    def t(self) -> list[float | None]:
        return _doubles(self._inference.t)

    @cached_property
    def p_values(self) -> list[float | None]:
        return _doubles(self._inference.p_values)

    @cached_property
    def f_statistic(self) -> float | None:
        return _double(self._inference.f_statistic)

    @cached_property
    def rstandard(self) -> list[float | None]:
        return self._rows.measures.rstandard

    @cached_property
    def rstudent(self) -> list[float | None]:
        return self._rows.measures.rstudent

    @cached_property
    def dffits(self) -> list[float | None]:
        return self._rows.measures.dffits

    @cached_property
    def covratio(self) -> list[float | None]:
        return self._rows.measures.covratio

    @cached_property
    def dfbetas(self) -> list[list[float | None]]:
        """One list for each row used, with one entry for each term."""
        return self._rows.measures.dfbetas

    @cached_property
    def adj_r_squared(self) -> float | None:
        return _double(self._inference.adjusted_r_squared)

    @cached_property
    def rmse(self) -> float | None:
        """√(SSE/n)."""
        return _double(criteria.rmse(self._fit))

    @cached_property
    def press(self) -> float | None:
        return _double(self._rows.press)

    @cached_property
    def aic(self) -> float | None:
        return _double(criteria.aic(self._fit))

    @cached_property
    def bic(self) -> float | None:
        return _double(criteria.bic(self._fit))

    @cached_property
    def vif(self) -> list[float | None]:
        """For each term but the intercept."""
        return _doubles(collinearity.inflation_factors(self._fit).values())

    @cached_property
    def correlations(self) -> dict[str, dict[str, float | None]]:
        """Among the response and the terms but the intercept, by their two names."""
        rows = collinearity.correlations(self._fit)
        names = [column.name for column in rows]
        lines = (dict(zip(names, _doubles(row), strict=True)) for row in rows.values())
        return dict(zip(names, lines, strict=True))

    @cached_property
    def singular_values(self) -> list[float | None]:
        """Of X, largest first."""
        return _doubles(collinearity.singular_values(self._fit))

    @cached_property
    def meanings(self) -> list[str]:
        """One sentence for each term, which interprets its coefficient."""
        from hatmatrix.summary.meanings import coefficient_meanings

        return coefficient_meanings(self._fit)

    def test(self, *equations: str) -> dict[str, Any]:
        """The F test of linear equations in the terms' names, together. Raises UserError."""
        from hatmatrix.regression.hypothesis import Hypothesis

        return tested(Hypothesis.typed(self._fit, "\n".join(equations), Notation()))

    def to_json(self) -> dict[str, Any]:
        """What `hatmatrix fit --json` prints."""
        fit = self._fit
        sse, sigma_squared, r_squared = self._texts([fit.sse, fit.sigma_squared, fit.r_squared])
        texts = {
            "beta": _texts(fit.coefficients, fit.exact),
            **dict(zip(_EXACT_FOR_EACH_ROW, self._texts_for_each_row(), strict=True)),
            "sse": sse,
            "sigma_squared": sigma_squared,
            "r_squared": r_squared,
            "rows_used": self.rows_used,
        }
        return {key: texts[key] if key in texts else _finite(getattr(self, key)) for key in KEYS}

    def __repr__(self) -> str:
        return summary_text(self._fit)

    def _repr_latex_(self) -> str:
        """IPython looks for this and the next. They import SymPy, which nothing else here needs."""
        from hatmatrix.export.notebook import equations

        return equations(self._fit)

    def _repr_markdown_(self) -> str:
        from hatmatrix.export.notebook import markdown

        return markdown(self._fit)

    def _texts_for_each_row(self) -> list[Sequence[str | None]]:
        fit = self._fit
        fitted = fit.design.with_offset(fit.fitted)
        if not (self._is_projection_exact and fit.residuals.exact and fit.space.exact):
            rows = self._rows.influences
            return [
                self._texts(fitted.values()),
                self._texts(row.residual for row in rows),
                self._texts(fit.leverages),
                self._texts(row.cooks_distance for row in rows),
            ]
        blocks = starmap(lowest_terms.over_own_denominators, self._rows.cooks_fractions())
        vectors = fitted.runs(), self._rows.residuals, self._rows.leverages
        return [*map(_run_texts, vectors), list(chain(*blocks))]

    def _texts(self, values: Iterable[Rational | Undefined]) -> list[str | None]:
        """For what follows from the projection, which columns such as 1/√2 leave exact."""
        return _texts(values, self._is_projection_exact)

    def _fractions(self, values: Iterable[Rational | Undefined]) -> list[Fraction | None]:
        return _fractions(values, self._is_projection_exact)


def tested(hypothesis: "Hypothesis") -> dict[str, Any]:
    """A test as JSON. `df` counts the independent equations, and so is F's first."""
    source = hypothesis.source
    f, p_value = _doubles([source.f_statistic, source.p_value])
    return {"f": _finite(f), "df": source.df, "p_value": p_value}


def _texts(values: Iterable[Rational | Undefined], exact: bool) -> list[str | None]:
    return [None if isinstance(v, Undefined) else exact_text(v, exact) for v in values]


def _run_texts(runs: Iterable[Scaled]) -> list[str]:
    return list(chain(*starmap(lowest_terms.over_one_denominator, runs)))


def _fractions(values: Iterable[Rational | Undefined], exact: bool) -> list[Fraction | None]:
    """An approximate value keeps only the digits that can be trusted, as in the JSON."""
    if not exact:
        return [None if text is None else Fraction(text) for text in _texts(values, exact)]
    return [None if isinstance(v, Undefined) else Fraction(int(v.p), int(v.q)) for v in values]


def _finite(value: object) -> object:
    """JSON has no number for ∞."""
    if isinstance(value, list):
        is_nested = bool(value) and isinstance(value[0], list)
        entries = list(chain.from_iterable(value)) if is_nested else value
        return list(map(_finite, value)) if math.inf in entries or -math.inf in entries else value
    if isinstance(value, float) and math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return value


def _double(value: Statistic) -> float | None:
    if isinstance(value, float):
        return value
    return None if isinstance(value, Undefined) else to_float(value)


def _doubles(values: Iterable[Statistic]) -> list[float | None]:
    return list(map(_double, values))
