"""The groups that each get a line of their own: categories, and the values of a 0/1 predictor."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hatmatrix.notation import decimal
from hatmatrix.plotdata.fit.predictors import MOST_COMBINED, Predictors
from hatmatrix.plotdata.floats import floats, scale_for
from hatmatrix.plotdata.marks import Dash, Shape
from hatmatrix.regression.coding import Column
from hatmatrix.syntax import Name, Node, Value, book_label, names_in
from hatmatrix.syntax.column_types import CellFormat

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Group:
    """The rows that share a value of each grouping variable, and the way to tell them apart."""

    name: str
    values: Mapping[Node, str | Value]
    dash: Dash = Dash.SOLID
    shape: Shape = Shape.DISC


class _Splitter(NamedTuple):
    variable: Node
    values: tuple[str, ...] | tuple[Value, ...]
    cells: CellFormat = CellFormat()

    def name(self, k: int, alone: bool) -> str:
        value = self.values[k]
        if isinstance(value, Value):
            text = self.cells.write(value.number) or decimal(value.number).bare
            return f"{book_label(self.variable)} = {text}"
        speaks_for_itself = alone and isinstance(self.variable, Name)
        return value if speaks_for_itself else f"{book_label(self.variable)} = {value}"


class Grouping:
    """Splits the rows by as many variables as can be told apart, other than those `across`."""

    def __init__(self, predictors: Predictors, across: tuple[Node, ...]) -> None:
        self._fit = predictors.fit
        chosen: list[_Splitter] = []
        count = 1
        for splitter in _splitters(predictors, across):
            if not chosen or (across and count * len(splitter.values) <= MOST_COMBINED):
                chosen.append(splitter)
                count *= len(splitter.values)
        self.variables = [splitter.variable for splitter in chosen]
        self.groups = [Group("", {})]
        self.members: Indices = np.zeros(self._fit.n, np.intp)
        """Each point's index among the groups."""
        if chosen:
            sizes = [len(splitter.values) for splitter in chosen]
            codes = np.ravel_multi_index(list(map(self._codes, chosen)), sizes)
            present, self.members = np.unique(codes, return_inverse=True)
            combinations = np.transpose(np.unravel_index(present, sizes)).tolist()
            self.groups = [_group(k, chosen, picks) for k, picks in enumerate(combinations)]

    def _codes(self, splitter: _Splitter) -> Indices:
        design = self._fit.design
        if splitter.variable in design.categorical:
            index = {value: k for k, value in enumerate(splitter.values)}
            return np.array([index[label] for label in design.labels(splitter.variable)])
        column = design.matrix([Column.of(splitter.variable)])
        plotted = floats(column, scale_for(column))
        codes: Indices = (plotted > (plotted.min() + plotted.max()) / 2).astype(np.intp)
        return codes


def _splitters(predictors: Predictors, across: tuple[Node, ...]) -> Iterator[_Splitter]:
    design, shown = predictors.fit.design, {name for node in across for name in names_in(node)}
    for variable in design.categorical:
        yield _Splitter(variable, tuple(design.levels[variable]))
    for variable in predictors.variables if across else ():
        if (values := predictors.levels(variable)) and shown.isdisjoint(names_in(variable)):
            yield _Splitter(variable, values, design.cell_format(names_in(variable)[0]))


def _group(k: int, splitters: list[_Splitter], picks: list[int]) -> Group:
    pairs = list(zip(splitters, picks, strict=True))
    return Group(
        ", ".join(splitter.name(pick, len(pairs) == 1) for splitter, pick in pairs),
        {splitter.variable: splitter.values[pick] for splitter, pick in pairs},
        list(Dash)[k % len(Dash)],
        # Past the last pattern, the pairs of pattern and shape still differ.
        list(Shape)[(k + k // len(Dash)) % len(Shape)],
    )
