"""What residuals can be plotted against: any column of the table or of X, or the order of rows."""

from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from hatmatrix.plotdata.axis import Axis
from hatmatrix.plotdata.floats import Floats, floats, scale_around, scale_for
from hatmatrix.progress import paced
from hatmatrix.regression import Fit
from hatmatrix.regression.coding import Column
from hatmatrix.regression.columns import Columns, level_order
from hatmatrix.syntax import Name, Value


@dataclass(frozen=True, eq=False)
class Placing:
    """Where each row that is used stands along an axis. NaN is for a row with no value."""

    values: Floats
    axis: Axis


def across_choices(fit: Fit, names: tuple[str, ...]) -> dict[str, Column | None]:
    """By title: the predictors, what X makes of them, the other columns, and None for row order."""
    design = fit.design
    used = [name for name in names if any(name in column.sources for column in design.columns)]
    unused = [name for name in names if name not in design.model.sources]
    built = [c for c in design.columns if c.parts and all(p.level is None for p in c.parts)]
    return {
        **{name: Column.of(Name(name)) for name in used},
        **{column.label: column for column in built if not column.typed},
        **{f"{name} (not in the model)": Column.of(Name(name)) for name in unused},
        "Order of the rows": None,
    }


def placing_along(fit: Fit, table: Columns, column: Column | None) -> Placing:
    rows = np.fromiter(fit.frame.table_rows(), np.intp)
    if column is None:
        values = rows.astype(np.float64) + 1
        return Placing(values, replace(Axis.around("row", values), whole=True))
    name = column.typed
    if name and table.is_categorical(name):
        return _of_categories(table, name, rows)
    if column in fit.design.places:
        vector = fit.design.matrix([column])
        scale = scale_for(vector)
        values = floats(vector, scale)
    else:
        assert name
        cells = [run[i] for run in paced(table.numbers(name)) for i in range(len(run.numerators))]
        numbers = [
            cell.number if isinstance(cell := cells[k], Value) else None for k in map(int, rows)
        ]
        known = [number for number in numbers if number is not None] or [fmpq(0)]
        scale = scale_around((min(known) + max(known)) / 2, (max(known) - min(known)) ** 2 / 16)
        values = np.array([np.nan if v is None else scale.plotted(v) for v in paced(numbers)])
    axis = Axis.around(name or column.label, values, scale=scale)
    return Placing(values, replace(axis, cells=table.cell_format(name)) if name else axis)


def _of_categories(table: Columns, name: str, rows: NDArray[np.intp]) -> Placing:
    labels = list(
        chain.from_iterable(
            (None if i in run.blank else label for i, label in enumerate(run.labels))
            for run in paced(table.labels(name))
        )
    )
    used = [labels[k] for k in rows]
    levels = sorted({label for label in used if label is not None}, key=level_order)
    places: dict[str | None, float] = {level: k + 1.0 for k, level in enumerate(levels)}
    values = np.array([places.get(label, np.nan) for label in used])
    return Placing(values, Axis(name, 0.4, len(levels) + 0.6, categories=tuple(levels)))
