"""The data as points: where each one stands, its group, and the axes that hold them all."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np
from flint import fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.notation import Notation
from hatmatrix.plotdata.axis import Axis
from hatmatrix.plotdata.fit.curves import Path, Profile, Stretch
from hatmatrix.plotdata.fit.groups import Grouping
from hatmatrix.plotdata.fit.original_scale import inverse_of
from hatmatrix.plotdata.fit.predictors import Across, Predictors
from hatmatrix.plotdata.floats import Floats, Scale, floats, scale_around, scale_for
from hatmatrix.plotdata.wording import lettered
from hatmatrix.progress import paced
from hatmatrix.regression.coding import Column
from hatmatrix.regression.distributions import to_float
from hatmatrix.regression.left_out import Cause
from hatmatrix.syntax import Name, Node, NoValue, Value, book_label, names_in
from hatmatrix.syntax.column_types import CellFormat, ColumnType

_MOST_LEFT_OUT = 500
_REACH = 10
"""The axes take in a row that is left out, if it is within this many times the others' range."""


class Scatter:
    """The rows that are used, in `across`, `y` and `fitted`, and those left out, in `left_out`."""

    def __init__(self, predictors: Predictors, choice: Across, notation: Notation) -> None:
        self.predictors, self.choice, self.fit = predictors, choice, predictors.fit
        fit, design = self.fit, self.fit.design
        self._notation = notation
        self.profile = Profile(predictors, choice.variables)
        self.grouping = Grouping(predictors, choice.variables)
        self.inverse = inverse_of(design) if choice.original else None
        self.response = Column.of(self.inverse.column) if self.inverse else design.response
        shown = design.matrix([self.response]) if self.inverse else fit.y
        self.y_scale = scale_for(shown)
        self.model_scale = scale_for(fit.y) if self.inverse else self.y_scale
        """Of the response as the model has it."""
        self.y, self.fitted = floats(shown, self.y_scale), self.heights(fit.fitted)
        measures = [self._measure(node) for node in choice.variables] or [self._other()]
        self.across: list[Floats] = [values for values, _ in measures]
        self.x = self.across[0]
        self.left_out_rows = list(islice(design.left_out(), _MOST_LEFT_OUT))
        scales = [axis.scale for _, axis in measures]
        places = [self._place_of(row, scales) for row in paced(self.left_out_rows)]
        self.left_out: Floats = np.array(places, float).reshape(-1, len(scales) + 1).T
        """A row for each axis, with NaN where a point has no place."""
        self.axes = [
            axis if axis.categories else _holding(axis, [values], others)
            for (values, axis), others in zip(measures, self.left_out, strict=False)
        ]
        upright = self._axis_of(self.response, self.y_scale, self.y)
        self.y_axis = _holding(upright, [self.y, self.fitted], self.left_out[-1])

    def heights(self, vector: Matrix) -> Floats:
        """Of a vector on the model's scale, such as Xβ."""
        return self.shown(floats(vector, self.model_scale))

    def shown(self, heights: Floats, saturate: bool = False) -> Floats:
        """From heights in `model_scale` to those on the upright axis."""
        if not self.inverse:
            return heights
        model, shown = self.model_scale, self.y_scale
        with np.errstate(all="ignore"):
            values = to_float(model.origin) + heights * to_float(model.unit)
            typed = self.inverse.of(values, saturate)
            return (typed - to_float(shown.origin)) / to_float(shown.unit)

    def modelled(self, value: fmpq, tolerance: fmpq) -> tuple[fmpq, fmpq] | None:
        """From a value on the upright axis, and a tolerance there, to both on the model's scale."""
        if not self.inverse:
            return value, tolerance
        design, name = self.fit.design, self.inverse.column.name
        try:
            at, beside = (
                design.value_at(design.response.term[0], {name: Value(typed)}).number
                for typed in (value, value + tolerance)
            )
        except NoValue:
            return None
        return (at, abs(beside - at)) if at != beside else None

    def curve(self, path: Path, beta: Matrix) -> Floats:
        return self.shown(path.heights(beta, self.model_scale))

    @cached_property
    def held(self) -> list[Node]:
        """The variables that the curves hold still. With any, ŷ is not on the curves."""
        shown = {name for node in self.choice.variables for name in names_in(node)}
        return [
            node
            for node in (*self.predictors.variables, *self.fit.design.categorical)
            if node not in self.grouping.variables and not shown.issuperset(names_in(node))
        ]

    def stretches(self, axis: Axis, smooth: bool = False) -> list[Stretch]:
        """One for each group, across the part of the axis that is in view."""
        smooth = smooth or self.inverse is not None
        return [
            Stretch(group, *self._ends(k, axis), axis.scale, smooth)
            for k, group in enumerate([] if self.choice.by_fitted else self.grouping.groups)
        ]

    def _ends(self, group: int, axis: Axis) -> tuple[float, float]:
        """Where a group's line runs. A group that x itself decides has a line only where it is."""
        if axis.categories:
            return group + 0.65, group + 1.35
        shown = {name for node in self.choice.variables for name in names_in(node)}
        if any(shown.intersection(names_in(node)) for node in self.grouping.variables):
            own = self.x[self.grouping.members == group]
            return float(own.min()) - axis.span / 100, float(own.max()) + axis.span / 100
        return axis.low, axis.high

    def _measure(self, variable: Node) -> tuple[Floats, Axis]:
        design, column = self.fit.design, Column.of(variable)
        if column in design.places:
            vector = design.matrix([column])
            scale = scale_for(vector)
            values = floats(vector, scale)
        else:
            found = (design.value_in(variable, row) for row in self.fit.frame.table_rows())
            exact = [value.number for value in found if value]
            mean = sum(exact, fmpq(0)) / len(exact)
            scale = scale_around(mean, sum((v * v for v in exact), fmpq(0)) / len(exact) - mean**2)
            values = np.array(list(map(scale.plotted, exact)))
        is_indicator = [v.number for v in self.predictors.levels(variable) or ()] == [0, 1]
        axis = self._axis_of(column, scale, values)
        return values, replace(axis, whole=True) if is_indicator else axis

    def _axis_of(self, column: Column, scale: Scale, values: Floats) -> Axis:
        cells = self.fit.design.cell_format(column.typed) if column.typed else CellFormat()
        are_days = cells.type is ColumnType.DATE and np.abs(values - values.round()).max() < 1e-6
        whole = bool(are_days) or cells.type is ColumnType.LOGICAL
        return Axis(
            lettered(book_label(column.term[0]), self._notation),
            scale=scale,
            whole=whole,
            cells=cells,
        )

    def _other(self) -> tuple[Floats, Axis]:
        if self.choice.by_fitted:
            name = self._notation.either("fitted value {yhat}", "projection {yhat}")
            return self.fitted, Axis(name, scale=self.y_scale)
        if self.grouping.variables:
            names = tuple(str(*group.values.values()) for group in self.grouping.groups)
            title = book_label(self.grouping.variables[0])
            return self.grouping.members.astype(float) + 1, Axis(
                title, 0.4, len(names) + 0.6, categories=names
            )
        return np.fromiter(self.fit.frame.table_rows(), float) + 1, Axis("row", whole=True)

    def _place_of(self, row: int, scales: list[Scale]) -> list[float]:
        """Of a row that is left out."""
        design = self.fit.design

        def plotted(variable: Node, scale: Scale) -> float:
            value = design.value_in(variable, row)
            return scale.plotted(value.number) if value else np.nan

        height = plotted(self.response.term[0], self.y_scale)
        if self.choice.variables:
            return [*map(plotted, self.choice.variables, scales), height]
        if self.choice.by_fitted:
            return [self._prediction(row), height]
        if self.grouping.variables:
            (variable,), groups = self.grouping.variables, self.grouping.groups
            level = design.level_in(variable, row)
            places = (k + 1.0 for k, group in enumerate(groups) if group.values[variable] == level)
            return [next(places, np.nan), height]
        return [row + 1, height]

    def _prediction(self, row: int) -> float:
        design = self.fit.design
        if (reason := design.why_left_out(row)) and reason.cause is not Cause.SWITCHED_OFF:
            return np.nan
        cells = {name: design.value_in(Name(name), row) for name in design.numeric_predictors}
        labels = {node: design.level_in(node, row) for node in design.categorical}
        numbers = {name: value for name, value in cells.items() if value}
        levels = {node: v for node, v in labels.items() if v and v in design.levels[node]}
        if len(numbers) + len(levels) < len(cells) + len(labels):
            return np.nan
        try:
            return float(self.curve(Path([(0, design.row_at(numbers, levels))]), self.fit.beta)[0])
        except NoValue:
            return np.nan


def _holding(axis: Axis, values: Sequence[Floats], left_out: Floats) -> Axis:
    around = Axis.around(axis.name, *values, scale=axis.scale)
    near = left_out[np.abs(left_out - around.low) < _REACH * around.span]
    if len(near):
        around = Axis.around(axis.name, *values, near, scale=axis.scale)
    return replace(axis, low=around.low, high=around.high, content=around.content)
