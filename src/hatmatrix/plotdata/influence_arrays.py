"""The measures of leverage and influence for all rows at once, in floats, and their flags."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.roots import long_root, root
from hatmatrix.plotdata.floats import Floats, unit_floats
from hatmatrix.regression import undefined
from hatmatrix.regression.distributions import to_float
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.influence import Influence, without_variance
from hatmatrix.regression.undefined import Undefined
from hatmatrix.syntax.arithmetic import fraction

Positions = NDArray[np.intp]

_DELICATE = 0.01
"""Where 1 − h, or the share of SSE that the other rows keep, is below this, floats cancel."""

_TIE = 1e-9
"""Values closer than this, relative to their size, count as equal."""


MeasureName = Literal[
    "leverage",
    "cooks_distance",
    "rstandard",
    "rstudent",
    "loo_residual",
    "dffits",
    "covratio",
    "dfbetas",
]


@dataclass(frozen=True)
class Measure:
    """One measure of leverage or influence, which has a value for each row."""

    name: MeasureName
    column: int | None = None
    """For DFBETAS, the column of X whose coefficient it is about."""

    def of(self, row: Influence) -> Rational | float | Undefined:
        match self.name:
            case "leverage":
                return row.leverage
            case "cooks_distance":
                return row.cooks_distance
            case "rstandard":
                return row.rstandard
            case "rstudent":
                return row.rstudent
            case "loo_residual":
                return row.loo_residual
            case "dffits":
                return row.dffits
            case "covratio":
                return row.covratio
            case "dfbetas":
                assert self.column is not None
                return row.dfbetas[self.column]


@dataclass(frozen=True)
class Rule:
    """A rule of thumb, which flags a row whose measure is further than `cutoff` from `centre`."""

    cutoff: Rational
    centre: int = 0


def rule_for(measure: Measure, fit: Fit) -> Rule | None:
    """Those with n in them are Belsley, Kuh and Welsch's."""
    mean_leverage = fmpq(fit.rank, fit.n)
    return {
        "leverage": Rule(2 * mean_leverage),
        "cooks_distance": Rule(fmpq(1)),
        "rstandard": Rule(fmpq(2)),
        "rstudent": Rule(fmpq(2)),
        "dffits": Rule(2 * long_root(mean_leverage)),
        "dfbetas": Rule(2 * long_root(fmpq(1, fit.n))),
        "covratio": Rule(3 * mean_leverage, centre=1),
    }.get(measure.name)


class Measures:
    """Every row's measures in floating point, for sorting, flagging and plotting.

    NaN stands for undefined, and `row` gives the reason.
    """

    def __init__(self, fit: Fit) -> None:
        self.fit = fit
        self._rows: dict[int, Influence] = {}
        self._floats: dict[Measure, Floats] = {}
        self._flags: dict[Measure, NDArray[np.bool_]] = {}

    def row(self, position: int) -> Influence:
        """The exact values for one row."""
        if position not in self._rows:
            self._rows[position] = Influence.at(self.fit, position)
        return self._rows[position]

    def floats(self, measure: Measure) -> Floats:
        """Leave-one-out residuals come in units of ‖e‖, which no data can make overflow."""
        if measure not in self._floats:
            with np.errstate(all="ignore"):
                values = self._floats[measure] = self._estimate(measure)
            unit = long_root(self.fit.sse) if measure.name == "loo_residual" else None
            for position in self._delicate:
                values[position] = _as_float(measure.of(self.row(position)), unit or fmpq(1))
        return self._floats[measure]

    def flags(self, measure: Measure) -> NDArray[np.bool_]:
        if measure not in self._flags:
            rule, values = rule_for(measure, self.fit), self.floats(measure)
            flags = self._flags[measure] = np.zeros(self.fit.n, bool)
            if rule:
                flags |= np.abs(values - rule.centre) > float(rule.cutoff) * (1 + _TIE)
            if measure.name == "leverage":
                # With few rows, twice the mean leverage is more than any row can have.
                flags |= values == 1
        return self._flags[measure]

    def gaps(self, measure: Measure) -> dict[Undefined, Positions]:
        """Where the measure is undefined, by reason."""
        missing = np.isnan(self.floats(measure))
        groups = [np.array([position]) for position in self._delicate if missing[position]]
        # Whatever leaves an ordinary row without a value is a fact about the whole fit.
        missing[self._delicate] = False
        if missing.any():
            groups.append(np.flatnonzero(missing))
        gaps: dict[Undefined, Positions] = {}
        for positions in groups:
            reason = measure.of(self.row(int(positions[0])))
            assert isinstance(reason, Undefined)
            gaps[reason] = np.sort(np.concatenate([gaps.get(reason, positions[:0]), positions]))
        return gaps

    def order(self, measure: Measure, descending: bool) -> Positions:
        """Undefined values come last, and equal ones in the order of their rows."""
        fraction, exponent = np.frexp(self.floats(measure))
        keys = np.ldexp(np.round(fraction * 2.0**30), exponent - 30)
        order: Positions = np.argsort(-keys if descending else keys, kind="stable")
        return order

    @property
    def press(self) -> Rational | Undefined:
        """Σwᵢ(eᵢ/(1 − hᵢᵢ))², to about nine digits."""
        missed = self.floats(Measure("loo_residual")) * self.fit.space.root_weights
        if np.isnan(missed).any():
            return undefined.SOME_LEVERAGE_ONE
        return fraction(float(missed @ missed)) * self.fit.sse

    @cached_property
    def _leverage(self) -> Floats:
        basis = self.fit.space.orthonormal_basis
        leverage: Floats = np.einsum("ij,ij->i", basis, basis)
        return leverage

    @cached_property
    def _unit_residuals(self) -> Floats:
        return self._unit(self.fit.residuals) if self.fit.sse else np.zeros(self.fit.n)

    def _unit(self, vector: Matrix) -> Floats:
        """√W·vector, divided by its length."""
        if not self.fit.is_weighted:
            return unit_floats(vector)
        stretch = root(vector.dot(vector) / vector.inner(vector))
        return unit_floats(vector) * (self.fit.space.root_weights * stretch)

    @cached_property
    def _kept(self) -> Floats:
        """SSE without each row, over SSE."""
        with np.errstate(all="ignore"):
            return 1 - self._unit_residuals**2 / (1 - self._leverage)

    @cached_property
    def _delicate(self) -> list[int]:
        """The rows that are worked out exactly. There are at most about twice the rank of them."""
        delicate = (1 - self._leverage < _DELICATE) | (self._kept < _DELICATE)
        return list(map(int, np.flatnonzero(delicate)))

    def _estimate(self, measure: Measure) -> Floats:
        fit, h, df = self.fit, self._leverage, self.fit.df_residual
        spare = 1 - h
        if measure.name == "leverage":
            return h.copy()
        if measure.name == "loo_residual":
            return self._unit_residuals / (spare * fit.space.root_weights)
        if without_variance(fit) or measure.column not in (None, *fit.kept):
            return np.full(fit.n, math.nan)
        rstandard = self._unit_residuals * np.sqrt(df / spare)
        shrinkage = self._kept * (df / (df - 1) if df > 1 else math.nan)
        formulas: dict[MeasureName, Callable[[], Floats]] = {
            "rstandard": lambda: rstandard,
            "cooks_distance": lambda: rstandard**2 * h / (fit.rank * spare),
            "rstudent": lambda: rstandard / np.sqrt(shrinkage),
            "dffits": lambda: rstandard * np.sqrt(h / (shrinkage * spare)),
            "dfbetas": lambda: rstandard * self._pulls(measure) / np.sqrt(shrinkage * spare),
            "covratio": lambda: shrinkage ** (fit.rank - 1) * shrinkage / spare,
        }
        return formulas[measure.name]()

    def _pulls(self, measure: Measure) -> Floats:
        assert measure.column is not None
        return self._unit(self.fit.X @ self.fit.inverse.column(measure.column))


def _as_float(value: Rational | float | Undefined, unit: Rational) -> float:
    if isinstance(value, Undefined):
        return math.nan
    return value if isinstance(value, float) else to_float(value / unit)
