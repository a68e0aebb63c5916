"""What the fit can be plotted against."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from flint import fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import exactly
from hatmatrix.plotdata.floats import floats, scale_for
from hatmatrix.regression.coding import Column
from hatmatrix.regression.design import Design
from hatmatrix.regression.fit import Fit
from hatmatrix.syntax import Name, Node, Value, names_in
from hatmatrix.syntax.tree import Constant, rewrite

MOST_COMBINED = 8
"""Groups that are made by crossing two variables or more."""

_SCREENED = 6
_MOST_ROWS_BESIDE = 2000


@dataclass(frozen=True)
class Across:
    """One predictor, or two for a plane. With none: ŷ, or else the categories or the rows."""

    variables: tuple[Node, ...] = ()
    by_fitted: bool = False
    original: bool = False
    """Whether the response is shown as it was typed, and not as the model transforms it."""

    @property
    def sources(self) -> tuple[bool, list[tuple[str, ...]]]:
        """What stays the same when x becomes log x."""
        return self.by_fitted, list(map(names_in, self.variables))


class Predictors:
    """A fit's numeric predictors, each on the scale that the model uses: log x for y ~ log(x)."""

    def __init__(self, fit: Fit) -> None:
        self.fit = fit
        design = fit.design
        names = design.numeric_predictors
        first = fit.frame.rows_at(range(min(fit.n, _SCREENED)))
        self._two_valued: dict[str, tuple[Value, Value]] = {}
        varying = []
        for name in names:
            j = design.places[Column.of(Name(name))]
            seen = {(first[i, j].p, first[i, j].q) for i in range(first.nrows())}
            values = _distinct(design.typed(name)) if len(seen) <= 2 else {}
            # A column of ones that was typed by hand is no predictor.
            if fit.n == 1 or list(values) != [1]:
                varying.append(name)
            if len(values) == 2 and (list(values) == [0, 1] or min(values.values()) > 1):
                low, high = (Value(value, design.typed(name).exact) for value in values)
                self._two_valued[name] = low, high
        modelled = _as_modelled(design)
        self.variables = tuple(dict.fromkeys(modelled.get(name, Name(name)) for name in varying))

    def levels(self, variable: Node) -> tuple[Value, Value] | None:
        """The two values of a predictor that only tells two groups apart, such as 0 and 1."""
        return self._two_valued.get(variable.name) if isinstance(variable, Name) else None

    @cached_property
    def means(self) -> dict[Node, Value]:
        """Of each column, and of each predictor on the model's scale."""
        fit, design = self.fit, self.fit.design
        nodes = list(dict.fromkeys([*map(Name, design.numeric_predictors), *self.variables]))
        columns = list(map(Column.of, nodes))
        sums = (design.matrix([Column()]).T @ design.matrix(columns)).core.entries()
        return {
            node: Value(total / fit.n, design.matrix([column]).exact)
            for node, column, total in zip(nodes, columns, sums, strict=True)
        }

    @cached_property
    def telling(self) -> Across | None:
        """The axis along which every fitted value lies on a drawn curve, if there is one."""
        design = self.fit.design
        if not self.variables:
            return Across() if len(design.categorical) <= 1 else None
        measured = [node for node in self.variables if not self.levels(node)]
        if not measured and len(self.variables) > 1 and not self.fit.centred:
            # These are the columns of a bare matrix, and not groups.
            return None
        lines = [len(design.levels[node]) for node in design.categorical]
        lines += [2] * (len(self.variables) - 1)
        if len(measured) > 1 or (len(lines) > 1 and np.prod(lines, dtype=float) > MOST_COMBINED):
            return None
        return Across(((measured or self.variables)[0],))


def spare_predictor(fit: Fit, names: tuple[str, ...]) -> Node | None:
    """For a model with no predictor: the first of these columns with a number in every row."""
    if fit.n > _MOST_ROWS_BESIDE:
        return None
    rows = list(fit.frame.table_rows())
    full = (name for name in names if all(fit.design.value_in(Name(name), row) for row in rows))
    return next(map(Name, full), None)


def uses_only(variables: Iterable[Node], inner: Node) -> bool:
    """Whether these variables see the columns in `inner` through it alone."""
    names = set(names_in(inner))
    rests = (rewrite(v, lambda node: Constant() if node == inner else node) for v in variables)
    return isinstance(inner, Name) or all(names.isdisjoint(names_in(rest)) for rest in rests)


def _as_modelled(design: Design) -> dict[str, Node]:
    """For each column that the model sees through one function alone, that function."""
    built = [node for node in design.model.variables if not isinstance(node, Name)]
    sources = {node: set(names_in(node)) for node in design.model.variables} if built else {}
    found: dict[str, Node] = {}
    for variable in built:
        names = sources[variable]
        if Column.of(variable) in design.places and names <= set(design.numeric_predictors):
            sharing = (other for other, theirs in sources.items() if names & theirs)
            if uses_only(sharing, variable):
                found = dict.fromkeys(names, variable) | found
    return found


def _distinct(column: Matrix) -> dict[fmpq, int]:
    """The values in order, with their counts, or nothing if there are more than two."""
    plotted = floats(column, scale_for(column))
    _, places, counts = np.unique(plotted, return_index=True, return_counts=True)
    if len(places) > 2:
        return {}
    return {exactly(column[int(i), 0]): int(count) for i, count in zip(places, counts, strict=True)}
