"""The design: which rows are used, what the columns of X are, and their exact values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul

from flint import fmpq, fmpq_mat

from hatmatrix import limits
from hatmatrix.document import Document, RowBlock
from hatmatrix.errors import UserError, quoted
from hatmatrix.exact.frame import Frame, Scaled, Slab
from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.regression.block_cache import BlockCache
from hatmatrix.regression.coding import Column, code, too_many
from hatmatrix.regression.columns import CellProblem, Columns, Labels, label_of, level_order
from hatmatrix.syntax import Name, Node, Numbers, Value, calculate, names_in
from hatmatrix.syntax.column_types import CellFormat

_Run = Numbers | Labels


@dataclass(frozen=True, eq=False)
class _Usable:
    """What one block contributes, before its numbers are multiplied."""

    rows: Sequence[int]
    levels: Mapping[Node, set[str]]
    approximate: set[Node]


class Design:
    """Raises UserError if the formula cannot be read or X would be too wide."""

    def __init__(self, document: Document, columns: Columns, memo: BlockCache) -> None:
        self.model = model = document.model
        if len(model.terms) + model.intercept > limits.MODEL_COLUMNS:
            raise too_many({})
        self._table = table = document.table
        self._source = columns
        self._memo = memo
        self.categorical = tuple(filter(columns.is_categorical, model.variables))
        numeric = [
            node for node in (*model.variables, model.response) if node not in self.categorical
        ]
        self._typed = tuple(dict.fromkeys(name for node in numeric for name in names_in(node)))
        self._runs: dict[Node, Sequence[_Run]] = {
            **{node: columns.values(node) for node in (*map(Name, self._typed), *numeric)},
            **{node: columns.labels(node) for node in self.categorical},
        }
        self._nodes = tuple(self._runs)
        self._blocks = list(zip(*self._runs.values(), strict=True))
        self._usable = [
            memo.get(block, (self._nodes, runs), _usable, block, self._nodes, runs)
            for block, runs in zip(table.blocks, self._blocks, strict=True)
        ]
        self.n = sum(len(usable.rows) for usable in self._usable)
        self.levels = {node: self._levels(node, document.baselines) for node in self.categorical}
        self.columns = code(model, self.levels)
        self.response = Column.of(model.response)
        self._approximate = set[Node]().union(*(usable.approximate for usable in self._usable))

    @property
    def has_decimals(self) -> bool:
        return any(run.has_decimals for name in self._typed for run in self._source.numbers(name))

    @property
    def numeric_predictors(self) -> tuple[str, ...]:
        """The table's columns that enter X as numbers."""
        numeric = (node for node in self.model.variables if node not in self.categorical)
        return tuple(dict.fromkeys(name for node in numeric for name in names_in(node)))

    @cached_property
    def frame(self) -> Frame:
        """The ones, X, y, and the typed columns that they are built from."""
        if not self.columns:
            raise UserError("X has no columns. Switch on the intercept or a predictor.")
        if not self.n:
            raise UserError(self._why_no_rows())
        layout = tuple(self.places)
        pieces = [
            (self._memo.get(usable, layout, _slab, usable.rows, layout, self._nodes, runs), start)
            for usable, runs, start in zip(
                self._usable, self._blocks, self._table.starts, strict=False
            )
            if usable.rows
        ]
        return Frame([slab for slab, _ in pieces], [start for _, start in pieces])

    def matrix(self, columns: Sequence[Column]) -> Matrix:
        """Columns of X, the response or typed columns, side by side."""
        matrix = self.unscaled(columns)
        scales = list(map(self.scale, columns))
        for j, (column, scale) in enumerate(zip(columns, scales, strict=True)):
            matrix.core[self.places[column], j] = scale.number
        exact = matrix.exact and all(scale.exact for scale in scales)
        return Matrix(matrix.core, self.frame, exact=exact)

    def squared_scale(self, column: Column) -> fmpq:
        """The s for which a column is √s times its column of the frame. It is usually 1."""
        return fmpq(1)

    def scale(self, column: Column) -> Value:
        return Value(self.squared_scale(column))

    def unscaled(self, columns: Sequence[Column]) -> Matrix:
        """The columns without their constant roots. They span the same space, and may be exact."""
        core = fmpq_mat(self.frame.width, len(columns))
        for j, column in enumerate(columns):
            core[self.places[column], j] = 1
        return Matrix(core, self.frame, exact=all(map(self.is_exact, columns)))

    def typed(self, name: str) -> Matrix:
        return self.matrix([Column.of(Name(name))])

    def cell_format(self, name: str) -> CellFormat:
        """Whether a typed column holds dates, times or plain numbers, and how to write one."""
        return self._source.cell_format(name)

    def is_exact(self, column: Column) -> bool:
        return self._approximate.isdisjoint(column.term)

    def rounding(self, vector: Matrix, without: int | None = None) -> fmpq:
        """The squared length that the rounding of its ingredients could give a vector.

        Exact columns add nothing, however large they are. `without` leaves out one position.
        """
        frame = self.frame
        row = fmpq_mat(1, frame.width) if without is None else frame.rows_at([without])
        squares = (
            vector.core[j, 0] ** 2 * (frame.gram[j, j] - row[0, j] ** 2)
            for column, j in self.places.items()
            if not self.is_exact(column)
        )
        return NOISE * sum(squares)

    def row_at(self, numbers: Mapping[str, Value], levels: Mapping[Node, str]) -> Matrix:
        """The row of X for a new observation. Raises NoValue for, say, the log of 0."""
        known = self._means | {Name(name): value for name, value in numbers.items()}
        values = {
            node: calculate(node, known) for node in self.model.variables if node not in self.levels
        }
        row = [fmpq(1)] * len(self.columns)
        for j, column in enumerate(self.columns):
            for variable, level in column.parts:
                row[j] *= (
                    values[variable].number if level is None else int(levels[variable] == level)
                )
        return Matrix.of([row], exact=all(value.exact for value in values.values()))

    def labels(self, variable: Node) -> list[str]:
        """A categorical variable's level in each row that is used."""
        runs = zip(self._source.labels(variable), self._usable, strict=True)
        return [run.labels[i] for run, usable in runs for i in usable.rows]

    def problems(self) -> Iterator[CellProblem]:
        """The cells that the model needs but cannot read, in rows that are switched on."""
        for start, block, runs in zip(
            self._table.starts, self._table.blocks, self._blocks, strict=False
        ):
            for i in sorted({i for run in runs for i in run.problems} - block.switched_off):
                yield from self.problems_in(start + i)

    def problems_in(self, row: int) -> list[CellProblem]:
        """A value such as log 0 is no problem in a row that a blank leaves out anyway."""
        block, i = self._table.locate(row)
        runs = self._blocks[block]
        is_needed = not any(i in run.blank for run in runs)
        return [
            CellProblem(row, names_in(node)[0], run.problems[i])
            for node, run in zip(self._nodes, runs, strict=True)
            if i in run.problems and (is_needed or isinstance(node, Name))
        ]

    def why_left_out(self, row: int) -> str | None:
        """A sentence, or None for a row that is used."""
        if not self._table.is_on(row):
            return "It is switched off."
        if problems := self.problems_in(row):
            return problems[0].reason
        block, i = self._table.locate(row)
        for node, run in zip(self._nodes, self._blocks[block], strict=True):
            if i in run.blank:
                return f"{quoted(names_in(node)[0])} is blank."
        return None

    def left_out(self) -> Iterator[int]:
        for start, block, usable in zip(
            self._table.starts, self._table.blocks, self._usable, strict=False
        ):
            if len(usable.rows) < len(block):
                yield from (start + i for i in sorted(set(range(len(block))) - set(usable.rows)))

    @cached_property
    def places(self) -> dict[Column, int]:
        """Where each column stands in the frame."""
        typed = (Column.of(Name(name)) for name in self._typed)
        distinct = dict.fromkeys([Column(), *self.columns, self.response, *typed])
        return {column: place for place, column in enumerate(distinct)}

    @cached_property
    def _means(self) -> dict[Node, Value]:
        means = map(self._source.means_in, self.model.variables)
        return {node: value for found in means for node, value in found.items()}

    def _levels(self, variable: Node, baselines: Mapping[str, str]) -> list[str]:
        present = set[str]().union(*(usable.levels[variable] for usable in self._usable))
        if len(present) == 1:
            raise UserError(
                f"{quoted(label_of(variable))} has only one category in the rows that are used, "
                "so there is nothing to compare it with."
            )
        if len(present) > limits.MODEL_COLUMNS:
            raise too_many({variable: present})
        baseline = baselines.get(names_in(variable)[0])
        return sorted(present, key=lambda level: (level != baseline, level_order(level)))

    def _why_no_rows(self) -> str:
        for name in self._typed:
            if not any(run.count for run in self._source.numbers(name)):
                return f"Column {quoted(name)} has no numbers yet."
        return "No row is complete and switched on yet."


def _usable(block: RowBlock, nodes: Sequence[Node], runs: Sequence[_Run]) -> _Usable:
    out = block.switched_off.union(*(run.blank for run in runs), *(run.problems for run in runs))
    rows = [i for i in range(len(block)) if i not in out] if out else range(len(block))
    pairs = list(zip(nodes, runs, strict=True))
    return _Usable(
        rows,
        {node: {run.labels[i] for i in rows} for node, run in pairs if isinstance(run, Labels)},
        {node for node, run in pairs if isinstance(run, Numbers) and run.approximate - out},
    )


def _slab(
    rows: Sequence[int], layout: Sequence[Column], nodes: Sequence[Node], runs: Sequence[_Run]
) -> Slab:
    def scaled(column: Column) -> Scaled:
        product, denominator = [1] * len(rows), 1
        for k, (variable, level) in enumerate(column.parts):
            run = runs[nodes.index(variable)]
            if isinstance(run, Labels):
                factor = [int(run.labels[i] == level) for i in rows]
            else:
                whole = len(rows) == len(run.numerators)
                factor = run.numerators if whole else [run.numerators[i] for i in rows]
                denominator *= run.denominator
            product = list(map(mul, product, factor)) if k else factor
        return product, denominator

    return Slab(rows, [scaled(column) for column in layout])
