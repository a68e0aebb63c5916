"""From a place in the plot back to what the cells must hold for a point to stand there."""

import math
from typing import NamedTuple

import numpy as np
from flint import fmpq

from hatmatrix.document import Table
from hatmatrix.notation import decimal, plain_text
from hatmatrix.plotdata.axis import Axis
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.floats import power_of_ten
from hatmatrix.plotdata.marks import Place
from hatmatrix.plotdata.rounding import snapped
from hatmatrix.regression.design import Design
from hatmatrix.regression.distributions import to_float
from hatmatrix.syntax import Name, Node, NoValue, Value, names_in
from hatmatrix.syntax.column_types import ColumnType

_MOST_STEPS = 200


class Direction(NamedTuple):
    """An axis, and the variable that it measures, if it measures one."""

    design: Design
    variable: Node | None
    axis: Axis

    @property
    def column(self) -> str | None:
        """The one column of the table that a move along the axis changes."""
        names = names_in(self.variable) if self.variable else ()
        return names[0] if len(names) == 1 else None

    def cell(self, plotted: float, near: int | None = None) -> dict[str, str]:
        """The tidy number that puts a point about there, if there is one.

        Through a function such as x², it is the one that is reached from the row `near`.
        """
        name, wanted, step = self.column, self.axis.scale.value(float(plotted)), self.axis.step
        if name is None:
            return {}
        if isinstance(self.variable, Name):
            return {name: self.axis.cell(snapped(wanted, step))}

        def miss(value: fmpq) -> float:
            assert self.variable
            try:
                found = self.design.value_at(self.variable, {name: Value(value)})
            except NoValue:
                return math.inf
            return to_float(abs(found.number - wanted) / step)

        start = None if near is None else self.design.value_in(Name(name), near)
        value = start.number if start else fmpq(1)
        stride, least = abs(value) / 4 or fmpq(1, 4), miss(value)
        for _ in range(_MOST_STEPS):
            if least < 0.05:
                if written := _written(self.design, name, value):
                    return {name: written}
                power = power_of_ten(abs(value) or step) + 1
                rounded = (snapped(value, fmpq(10) ** (power - digits)) for digits in range(30))
                return next(({name: plain_text(v)} for v in rounded if miss(v) <= 0.5), {})
            nearer, moved = min((miss(value + move), value + move) for move in (stride, -stride))
            if nearer < least:
                value, least, stride = moved, nearer, stride * 2
            else:
                stride /= 4
        return {}


def directions(scatter: Scatter, x: Axis, y: Axis) -> tuple[Direction, Direction]:
    design, across = scatter.fit.design, next(iter(scatter.choice.variables), None)
    return Direction(design, across, x), Direction(design, scatter.response.term[0], y)


def new_cells(scatter: Scatter, table: Table, x: Axis, y: Axis, place: Place) -> dict[str, str]:
    """A row for a point there, or nothing. It joins the group of the point that is nearest.

    Numeric columns that the plot does not show take their means.
    """
    sideways = (scatter.x - place[0]) / x.span
    distances = np.hypot(sideways * (1e6 if x.categories else 1), (scatter.y - place[1]) / y.span)
    row, design = scatter.fit.frame.table_row(int(distances.argmin())), scatter.fit.design
    across, up = directions(scatter, x, y)
    first, second = across.cell(place[0], row), up.cell(place[1], row)
    if not second or (across.variable and not first) or scatter.choice.by_fitted:
        return {}
    means = {
        name: scatter.predictors.means[Name(name)].number for name in design.numeric_predictors
    }
    texts = {name: _written(design, name, v) or decimal(v).ascii for name, v in means.items()}
    copied = (
        name for v in (*design.categorical, *scatter.grouping.variables) for name in names_in(v)
    )
    texts |= {name: table.cell(row, table.names.index(name)) for name in copied}
    return texts | first | second


def _written(design: Design, name: str, value: fmpq) -> str | None:
    """As the nearest date, minute or truth, in a column that holds those."""
    cells = design.cell_format(name)
    return cells.write(snapped(value, fmpq(1) if cells.type is ColumnType.DATE else fmpq(1, 60)))
