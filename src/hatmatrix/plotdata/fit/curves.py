"""The fitted model along the predictors on show, with the others held at typical values."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.roots import root
from hatmatrix.plotdata.fit.groups import Group
from hatmatrix.plotdata.fit.predictors import Predictors
from hatmatrix.plotdata.fit.tracing import traced
from hatmatrix.plotdata.floats import Floats, Scale
from hatmatrix.progress import paced
from hatmatrix.regression.distributions import t_quantile
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.undefined import Undefined
from hatmatrix.syntax import Name, Node, NoValue, Value, names_in
from hatmatrix.syntax.calls import STATISTICS
from hatmatrix.syntax.tree import (
    Binary,
    Call,
    Function,
    Number,
    Operator,
    Parameter,
    Unary,
    is_condition,
    unwrapped,
    walk,
)

_SAMPLES = 61
_ELEMENTARY = frozenset(
    map(Function, ["I", "log", "log2", "log10", "exp", "sqrt", "abs", "sin", "cos"])
)


class Stretch(NamedTuple):
    """Where along an axis one group's line is wanted."""

    group: Group
    low: float
    high: float
    scale: Scale
    smooth: bool
    """Whether even a straight line is sampled closely, as its bands need."""


class Profile:
    """Rows of X for new observations that differ only in the variables `across`.

    Other predictors stand at their means, and categories that are no group's at their baselines.
    """

    def __init__(self, predictors: Predictors, across: tuple[Node, ...]) -> None:
        self.fit, self.across = predictors.fit, across
        self._predictors = predictors
        self._shown = {name for node in across for name in names_in(node)}
        self._moving = [
            node
            for node in self.fit.design.model.variables
            if node not in self.fit.design.categorical and self._shown.intersection(names_in(node))
        ]

    def __eq__(self, other: object) -> bool:
        """Its paths outlive an edit to y, and for a formula such as x + x² an edit to x too."""
        return isinstance(other, Profile) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        design = self.fit.design
        parts = (part for variable in design.model.variables for part in walk(variable))
        needs_data = bool(design.categorical) or any(map(self._needs_data, parts))
        return self.fit.space if needs_data else design.columns, self.across

    def _needs_data(self, node: Node) -> bool:
        """Whether a row of X takes more for this part than the values across."""
        match node:
            case Name(name):
                return name not in self._shown
            case Call(function):
                return function not in _ELEMENTARY
        return isinstance(node, Parameter) or is_condition(node)

    @property
    def straight(self) -> bool:
        return all(node in self.across for node in self._moving)

    def own(self, group: Group) -> Group | None:
        """Another model's group, as far as this one can tell it. None if it has no such rows."""
        design = self.fit.design
        values = {
            node: value
            for node, value in group.values.items()
            if node in design.levels or set(names_in(node)) & set(design.model.predictors)
        }
        for node, value in values.items():
            if isinstance(value, str) and value not in design.levels.get(node, ()):
                return None
        return replace(group, values=values)

    def _typical(self, group: Group) -> dict[Node, str | Value]:
        """What every variable that is not across stands at."""
        moving = self._shown.union(*map(names_in, group.values))
        held: dict[Node, str | Value] = {
            node: mean
            for node, mean in self._predictors.means.items()
            if isinstance(node, Name) or moving.isdisjoint(names_in(node))
        }
        held |= {variable: levels[0] for variable, levels in self.fit.design.levels.items()}
        return held | dict(group.values)

    def rows(self, group: Group) -> Callable[[Sequence[fmpq]], Matrix | None]:
        """A function from the values across to the row of X, or to None where it has no value."""
        typical = self._typical(group)
        levels = {node: value for node, value in typical.items() if isinstance(value, str)}
        held = {node: value for node, value in typical.items() if isinstance(value, Value)}

        def row(values: Sequence[fmpq]) -> Matrix | None:
            known = held | dict(zip(self.across, map(Value, values), strict=False))
            numbers = {node.name: value for node, value in known.items() if isinstance(node, Name)}
            try:
                return self.fit.design.row_at(numbers, levels, known)
            except NoValue:
                return None

        return row

    def paths(self, stretches: Sequence[Stretch]) -> list["Path"]:
        return list(map(self._path, paced(stretches)))

    def _path(self, stretch: Stretch) -> "Path":
        group, low, high, scale, smooth = stretch
        row = self.rows(group)
        return self.along(lambda x: row([scale.value(x)]), low, high, smooth)

    def along(
        self, row: Callable[[float], Matrix | None], low: float, high: float, smooth: bool
    ) -> "Path":
        if all(_is_polynomial(node, self.across) for node in self._moving):
            xs = np.linspace(low, high, 2 if self.straight and not smooth else _SAMPLES)
            return Path([(x, row(x)) for x in paced(xs.tolist())])
        return Path(traced(row, low, high))


class Path:
    """Rows of X at places along an axis. At a place with no row, the curve is broken."""

    def __init__(self, samples: Sequence[tuple[float, Matrix | None]]) -> None:
        self.x: Floats = np.array([x for x, _ in samples])
        self._drawn = np.array([row is not None for _, row in samples], bool)
        self._each = [row for _, row in samples if row is not None]
        self._rows = Matrix(fmpq_mat([row.core.entries() for row in self._each]))

    @property
    def breaks(self) -> Floats:
        return np.compress(~self._drawn, self.x)

    def heights(self, beta: Matrix, scale: Scale) -> Floats:
        """Summed exactly and only then rounded, since rounded coefficients can be far off."""
        values = (self._rows @ beta).entries(range(len(self._each)), [0]) if self._each else []
        return self._spread([scale.plotted(value) for (value,) in values])

    def margins(self, fit: Fit, level: float, scale: Scale) -> tuple[Floats, Floats] | None:
        """Half the widths of the confidence and prediction bands, where they exist."""
        s2, rows = fit.sigma_squared, self._each
        if not rows or isinstance(s2, Undefined) or any(map(fit.space.broken_by, rows)):
            return None
        spread = self._spread([root((row @ fit.inverse @ row.T).scalar) for row in paced(rows)])
        size = t_quantile(level, fit.df_residual) * root(s2 / scale.unit**2)
        with np.errstate(all="ignore"):
            return size * spread, size * np.hypot(1, spread)

    def _spread(self, values: list[float]) -> Floats:
        result = np.full(len(self.x), np.nan)
        result[self._drawn] = values
        return result


def _is_polynomial(node: Node, across: tuple[Node, ...]) -> bool:
    if node in across or not names_in(node):
        return True
    match unwrapped(node):
        case Name():
            return True
        case Unary(Operator.PLUS | Operator.MINUS, inner) | Call(
            Function.POLY | Function.SCALE, inner
        ):
            return _is_polynomial(inner, across)
        case Call(function):
            return function in STATISTICS
        case Binary(Operator.POWER, base, Number(power)):
            return power == int(power) and _is_polynomial(base, across)
        case Binary(Operator.PLUS | Operator.MINUS | Operator.TIMES, left, right):
            return _is_polynomial(left, across) and _is_polynomial(right, across)
    return False
