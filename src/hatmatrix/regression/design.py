"""The design: which rows are used, what the columns of X are, and their exact values."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from flint import fmpq, fmpq_mat

from hatmatrix import limits
from hatmatrix.document import Document
from hatmatrix.errors import UserError, quoted
from hatmatrix.exact.frame import Frame, Weighting
from hatmatrix.exact.matrix import Matrix
from hatmatrix.regression.block_cache import BlockCache
from hatmatrix.regression.categories import Categories
from hatmatrix.regression.coding import Column, code, too_many
from hatmatrix.regression.columns import CellProblem, Columns, label_of
from hatmatrix.regression.inputs import Inputs
from hatmatrix.regression.left_out import Cause, LeftOut
from hatmatrix.regression.rows import Rows
from hatmatrix.regression.variables import Variables
from hatmatrix.syntax import Name, Node, NoValue, Numbers, Operator, Value, names_in
from hatmatrix.syntax.arithmetic import square_root
from hatmatrix.syntax.calls import columns_of
from hatmatrix.syntax.column_types import CellFormat
from hatmatrix.syntax.formula import for_arithmetic


class Design:
    """X and y, as a formula makes them from a table.

    Raises UserError if the formula cannot be read or X would be too wide.
    """

    def __init__(self, document: Document, columns: Columns, memo: BlockCache) -> None:
        self.model = model = document.model
        if len(model.terms) + model.intercept > limits.MODEL_COLUMNS:
            raise too_many({})
        self._table = document.table
        self._source = columns
        self._scales: dict[Column, Value] = {}
        self.variables = Variables(document, columns, memo)
        self._categories = categories = Categories(columns, self.variables, memo)
        factors = [node for node in model.variables if categories.is_categorical(node)]
        for nesting, nested in model.nestings:
            if not any(map(categories.is_categorical, nested)):
                reason = f"“{nesting.operator}” nests a term within categories, and there are none."
                is_ratio = nesting.operator is Operator.OVER
                raise UserError(f"{reason} {for_arithmetic(nesting)}" if is_ratio else reason)
        self.inputs = inputs = Inputs(model, factors, columns, self.variables)
        self.categorical = inputs.categorical
        """The variables whose level is chosen for a new row."""
        self.response = Column.of(model.working_response)
        """What is projected on col(X): the response, less any offset."""
        self.offset = Column.of(model.offset) if model.offset else None

        built = (part for v in model.variables if v not in factors for part in columns_of(v))
        numeric = [*map(Name, inputs.typed), *built, model.response]
        numeric += [model.offset, model.working_response] if model.offset else []
        labelled = [*map(Name, inputs.worded), *self.categorical, *factors]
        values = {node: self.variables.values(node) for node in numeric}
        self.ridge = document.read_ridge()
        """λ. It is 0 for ordinary least squares."""
        self._weights = weights = document.read_weights()
        self.weights = Column.of(weights) if weights else None
        if weights:
            values |= self._weight_values(weights, memo)
        self._rows = Rows(
            self._table,
            values,
            {node: categories.labels(node) for node in labelled},
            memo,
        )
        self.n = self._rows.count
        self.factor_levels = {
            node: self._levels(node, document.baselines, node in factors)
            for node in (*self.categorical, *factors)
        }
        """Of every categorical variable, with the baseline first."""
        self.levels = {node: self.factor_levels[node] for node in self.categorical}
        self.columns = code(model, {node: self.factor_levels[node] for node in factors})

    @property
    def has_decimals(self) -> bool:
        runs = (run for name in self.inputs.typed for run in self._source.numbers(name))
        return any(run.has_decimals for run in runs)

    @property
    def numeric_predictors(self) -> tuple[str, ...]:
        """The table's columns that enter X as numbers."""
        return self.inputs.predictors

    @cached_property
    def frame(self) -> Frame:
        """The ones, X, y, and the typed columns that they are built from."""
        if not self.columns:
            raise UserError("X has no columns. Switch on the intercept or a predictor.")
        if not self.n:
            raise UserError(self._why_no_rows())
        frame = self._rows.frame(tuple(self.places))
        if self.weights:
            sources = {self.places[self._weighted(c)]: self.places[c] for c in self._unweighted}
            scale = self.scale(self.weights)
            exact = scale.exact and self.is_exact(self.weights)
            frame.weighting = Weighting(
                list(map(sources.get, range(frame.width))), scale.number, exact
            )
        return frame

    @cached_property
    def places(self) -> dict[Column, int]:
        """Where each column stands in the frame. With weights, W times each is there too."""
        distinct = dict.fromkeys([*self._unweighted, *map(self._weighted, self._unweighted)])
        return {column: place for place, column in enumerate(distinct)}

    def matrix(self, columns: Sequence[Column]) -> Matrix:
        """Columns of X, the response or typed columns, side by side."""
        return self._placed(columns, list(map(self.scale, columns)))

    def unscaled(self, columns: Sequence[Column]) -> Matrix:
        """The columns without their constant roots. They span the same space, and may be exact."""
        return self._placed(columns, [Value(fmpq(1))] * len(columns))

    def squared_scale(self, column: Column) -> fmpq:
        """The s for which a column is √s times its column of the frame. It is usually 1."""
        numeric = (node for node, level in column.parts if level is None)
        return math.prod(map(self.variables.square, numeric), start=fmpq(1))

    def scale(self, column: Column) -> Value:
        if (scale := self._scales.get(column)) is None:
            scale = self._scales[column] = square_root(self.squared_scale(column))
        return scale

    def is_exact(self, column: Column) -> bool:
        """Whether its column of the frame is."""
        rounded = self._rows.approximate
        return not rounded or rounded.isdisjoint(n for n, level in column.parts if level is None)

    def typed(self, name: str) -> Matrix:
        return self.matrix([Column.of(Name(name))])

    def with_offset(self, fitted: Matrix) -> Matrix:
        """The fitted values of the response itself, as R gives them."""
        return fitted + self.matrix([self.offset]) if self.offset else fitted

    def cell_format(self, name: str) -> CellFormat:
        """Whether a typed column holds dates, times or plain numbers, and how to write one."""
        return self._source.cell_format(name)

    def row_at(
        self,
        numbers: Mapping[str, Value],
        levels: Mapping[Node, str],
        given: Mapping[Node, Value] | None = None,
    ) -> Matrix:
        """The row of X for a new observation. Raises NoValue for, say, the log of 0.

        `given` has values for parts of the formula, such as log(x), in the place of their columns.
        """
        known, labels = self.inputs.of_row(numbers, levels)
        known |= given or {}
        values: dict[Node, Value] = {}
        found: dict[Node, str | None] = dict(levels.items())
        row = [fmpq(1)] * len(self.columns)
        for j, column in enumerate(self.columns):
            for node, level in column.parts:
                if level is None:
                    if node not in values:
                        values[node] = self.variables.at(node, known, labels)
                    row[j] *= values[node].number
                    continue
                if node not in found:
                    found[node] = self._categories.at(node, known, labels)
                    if found[node] not in self.factor_levels[node]:
                        raise NoValue(f"No row has that category of {label_of(node)}.")
                row[j] *= int(found[node] == level)
        return Matrix.of([row], exact=all(value.exact for value in values.values()))

    def value_at(
        self, variable: Node, numbers: Mapping[str, Value], levels: Mapping[Node, str] | None = None
    ) -> Value:
        """One numeric variable at a new observation. Raises NoValue."""
        return self.variables.at(variable, *self.inputs.of_row(numbers, levels or {}))

    def value_in(self, variable: Node, row: int) -> Value | None:
        """A numeric variable in any row of the table, used or not."""
        block, i = self._table.locate(row)
        value = self.variables.values(variable)[block][i]
        if not isinstance(value, Value):
            return None
        root = square_root(self.variables.square(variable))
        return Value(value.number * root.number, value.exact and root.exact)

    def level_in(self, variable: Node, row: int) -> str | None:
        """A categorical variable in any row of the table, used or not."""
        block, i = self._table.locate(row)
        run = self._categories.labels(variable)[block]
        if i in run.blank or i in run.problems:
            return None
        return self.inputs.level_of(variable, run.labels[i])

    def labels(self, variable: Node) -> list[str]:
        """A categorical variable's level in each row that is used."""
        labels = self._rows.labels(variable)
        levels = {label: self.inputs.level_of(variable, label) for label in set(labels)}
        return [levels[label] for label in labels]

    def problems(self) -> Iterator[CellProblem]:
        """The cells that the model needs but cannot read, in rows that are switched on."""
        return self._rows.problems()

    def problems_in(self, row: int) -> list[CellProblem]:
        return self._rows.problems_in(row)

    def why_left_out(self, row: int) -> LeftOut | None:
        """None for a row that is used."""
        reason = self._rows.why_left_out(row)
        weight = self.value_in(self._weights, row) if reason and self._weights else None
        is_on = reason and reason.cause is not Cause.SWITCHED_OFF
        return LeftOut(Cause.ZERO_WEIGHT) if is_on and weight and not weight.number else reason

    def left_out(self) -> Iterator[int]:
        return self._rows.left_out()

    @cached_property
    def _unweighted(self) -> list[Column]:
        typed = [Column.of(Name(name)) for name in self.inputs.typed]
        offset = [self.offset] if self.offset else []
        return list(dict.fromkeys([Column(), *self.columns, self.response, *typed, *offset]))

    def _weighted(self, column: Column) -> Column:
        return Column((*column.parts, *self.weights.parts)) if self.weights else column

    def _weight_values(self, weights: Node, memo: BlockCache) -> dict[Node, list[Numbers]]:
        """With the columns that they are made of, so that a bad cell is pointed at."""
        worded = {test.column for test in self.variables.compared(weights)}
        typed = [Name(name) for name in names_in(weights) if name not in worded]
        values: dict[Node, list[Numbers]] = {node: self.variables.values(node) for node in typed}
        runs = self.variables.values(weights)
        return values | {weights: [memo.get(run, "as weights", _positive, run) for run in runs]}

    def _placed(self, columns: Sequence[Column], scales: Sequence[Value]) -> Matrix:
        core = fmpq_mat(self.frame.width, len(columns))
        for j, (column, scale) in enumerate(zip(columns, scales, strict=True)):
            core[self.places[column], j] = scale.number
        exact = all(map(self.is_exact, columns)) and all(scale.exact for scale in scales)
        return Matrix(core, self.frame, exact=exact)

    def _levels(self, variable: Node, baselines: Mapping[str, str], coded: bool) -> list[str]:
        """`coded` is for a variable that has dummy columns, and is not merely compared."""
        present = {self.inputs.level_of(variable, label) for label in self._rows.present(variable)}
        if coded and len(present) > limits.MODEL_COLUMNS:
            raise too_many({variable: present})
        levels = self._categories.ordered(variable, present, baselines.get(names_in(variable)[0]))
        if coded and len(levels) == 1:
            raise UserError(
                f"{quoted(label_of(variable))} has only one category in the rows that are used, "
                "so there is nothing to compare it with."
            )
        return levels

    def _why_no_rows(self) -> str:
        weights = names_in(self._weights) if self._weights else ()
        for name in (*self.inputs.typed, *weights):
            if not any(run.count for run in self._source.numbers(name)):
                return f"Column {quoted(name)} has no numbers yet."
        if any(self.why_left_out(row) == LeftOut(Cause.ZERO_WEIGHT) for row in self.left_out()):
            return "No row that is complete and switched on has a weight above 0."
        return "No row is complete and switched on yet."


def _positive(weights: Numbers) -> Numbers:
    """A weight of 0 leaves its row out, and a negative one is a problem."""
    if min(weights.numerators) > 0:
        return weights
    known = [(i, top) for i, top in enumerate(weights.numerators) if i not in weights.problems]
    zeros = frozenset(i for i, top in known if not top)
    negative = {i: "A weight cannot be negative." for i, top in known if top < 0}
    return replace(weights, blank=weights.blank | zeros, problems={**weights.problems, **negative})
