"""What the grid shows for one snapshot: each cell's text and appearance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from hatmatrix.document import Document
from hatmatrix.exact.rationals import Rational
from hatmatrix.export.cells import as_copied
from hatmatrix.lessons import Finding
from hatmatrix.notation import NumberStyle, decimal_string
from hatmatrix.notation.alike import Flagged, grouped, table_style
from hatmatrix.notation.numerals import readable_fraction
from hatmatrix.regression import Fit, Matrix, Snapshot
from hatmatrix.regression.coding import Column
from hatmatrix.regression.left_out import LeftOut
from hatmatrix.ui.features.grid.fields import Coded, Field, FieldKind, system_fields, table_fields

_MOST_RUNS_KEPT = 1000
_FEW_ROWS = 12
"""So few that all are likely to be in view, and are best worked out together."""


class _Number(NamedTuple):
    value: Rational
    exact: bool
    style: NumberStyle
    """The document's own, which decides how it is copied."""


class _Standing(NamedTuple):
    """A row of the table, and its place among those that are used or its excuse for having none."""

    row: int
    position: int | None
    excuse: str


class GridCell(NamedTuple):
    """What one cell of the grid shows. A number's further digits are made only when asked for."""

    text: str = ""
    content: str | _Number = ""
    """The text as typed, or the number that was worked out."""

    note: str = ""
    problem: bool = False
    left_out: bool = False

    @property
    def shown(self) -> str:
        return f"⚠ {self.text}" if self.problem else self.text

    @property
    def look(self) -> tuple[str, bool, bool, bool]:
        """Two cells of a column with the same look are painted alike."""
        return self.text, self.problem, self.left_out, not self.content

    @property
    def whole(self) -> str:
        """What is copied: the text as typed, or a result with all the digits that are of use."""
        return self.content if isinstance(self.content, str) else as_copied(*self.content)

    @property
    def tip(self) -> str:
        if isinstance(self.content, str):
            return self.note
        value, exact, style = self.content
        if style.text(value, exact) == self.text and not style.numeral(value, exact).rounded:
            return ""
        fraction = readable_fraction(value) if exact else None
        return f"= {fraction}" if fraction else f"≈ {decimal_string(value)}"


@dataclass(frozen=True, eq=False)
class SheetData:
    """A document and the newest snapshot. Two are equal if the grid would show them alike."""

    snapshot: Snapshot
    document: Document

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, SheetData)
            and self.snapshot.columns is other.snapshot.columns
            and self.document.notation == other.document.notation
            and self.document.has_same_fit(other.document)
        )


class Sheet:
    """The grid's content. While the snapshot is behind the document, only typed cells show."""

    def __init__(
        self, data: SheetData, style: NumberStyle, hidden: frozenset[Finding], in_brackets: bool
    ) -> None:
        snapshot, document = data.snapshot, data.document
        self.in_brackets = in_brackets
        self.snapshot = snapshot
        self.table = document.table
        self.is_behind = not snapshot.document.has_same_fit(document)
        before = snapshot.document
        same_model = (before.table.names, before.formula) == (self.table.names, document.formula)
        design = snapshot.design if same_model else None
        coded = Coded(design.columns, design.response, design.weights) if design else None
        about = self.table.names, document.notation
        self.fields = (
            snapshot.result(system_fields, *about)
            if in_brackets
            else snapshot.result(table_fields, *about, document.model, coded)
        )
        self._style = replace(style, places=0)
        self._hidden = hidden
        self._cells: dict[tuple[range, int], list[GridCell]] = {}
        self._standings: dict[range, list[_Standing]] = {}
        self._results: dict[tuple[FieldKind, int], Flagged] = {}
        self._vectors: dict[Column, Matrix] = {}

    @cached_property
    def typed(self) -> list[int]:
        """The places in the grid, from left to right, that hold the table's columns."""
        return [k for k, field in enumerate(self.fields) if field.index is not None]

    @cached_property
    def order(self) -> list[int]:
        """The table's columns as they are shown, which for those of X is the order of X."""
        return [field.index for field in self.fields if field.index is not None]

    def place_of(self, table_column: int) -> int:
        return self.typed[self.order.index(table_column)]

    def cell(self, row: int, column: int) -> GridCell:
        return self.cells(range(row, row + 1), column)[0]

    def cells(self, rows: range, column: int) -> list[GridCell]:
        """Down one column. A screenful is worked out together in little more time than one."""
        if (rows, column) not in self._cells:
            if len(self._cells) > _MOST_RUNS_KEPT:
                for kept in (self._cells, self._standings, self._results):
                    kept.clear()
            inside = range(rows.start, min(rows.stop, self.table.row_count))
            cells = self._column(inside, self.fields[column])
            self._cells[rows, column] = cells + [GridCell()] * (len(rows) - len(inside))
        return self._cells[rows, column]

    def left_out(self, row: int) -> LeftOut | None:
        design = None if self.is_behind else self.snapshot.design
        return design.why_left_out(row) if design and row < self.table.row_count else None

    def why_left_out(self, row: int) -> str:
        reason = self.left_out(row)
        return f"Row {row + 1} is left out. {reason}" if reason else ""

    def _column(self, rows: range, field: Field) -> list[GridCell]:
        if field.kind is FieldKind.NEW_COLUMN:
            return [GridCell(note=field.about)] * len(rows)
        are_ones = field.column is not None and not field.column.parts
        if self.is_behind and not are_ones:
            if field.index is None:
                return [GridCell("…")] * len(rows)
            texts = [self.table.cell(row, field.index) for row in rows]
            return [GridCell(text, text) for text in texts]
        if rows not in self._standings:
            self._standings[rows] = list(map(self._standing, rows))
        standings = self._standings[rows]
        if field.index is not None:
            return [self._typed(standing, field.index, field.name) for standing in standings]
        if are_ones:
            return [GridCell("1", "1", excuse, False, bool(excuse)) for _, _, excuse in standings]
        positions = [position for _, position, _ in standings if position is not None]
        numbers = iter(self._numbers(field, positions) if positions else ())
        return [
            self._without_number(standing, field) if standing.position is None else next(numbers)
            for standing in standings
        ]

    def _standing(self, row: int) -> _Standing:
        fit = self.snapshot.fit
        position = fit.frame.position(row) if fit else None
        is_being_typed = self.in_brackets and fit is None and self.table.is_on(row)
        excuse = self.why_left_out(row) if position is None and not is_being_typed else ""
        return _Standing(row, position, excuse)

    def _typed(self, standing: _Standing, index: int, name: str) -> GridCell:
        row, position, excuse = standing
        text = self.table.cell(row, index)
        # A row that is used has a number in each column that the fit takes as it was typed.
        is_sound = position is not None and name in self._fitted_names
        problem = None if is_sound else self.snapshot.cell_problem(row, name)
        return GridCell(text, text, problem or excuse, problem is not None, bool(excuse))

    @cached_property
    def _fitted_names(self) -> set[str | None]:
        design = self.snapshot.design
        return {design.response.typed, *design.numeric_predictors} if design else set()

    def _without_number(self, standing: _Standing, field: Field) -> GridCell:
        row, _, excuse = standing
        begun = any(self.table.cell(row, j) for j in range(len(self.table.names)))
        is_noted = begun and excuse and field.kind is FieldKind.FITTED and not self.in_brackets
        return GridCell("left out" if is_noted else "", note=excuse)

    def _numbers(self, field: Field, positions: list[int]) -> list[GridCell]:
        fit, style = self.snapshot.fit, self._style
        assert fit
        if field.column:
            if field.column not in self._vectors:
                self._vectors[field.column] = fit.design.matrix([field.column])
            built = _entries(self._vectors[field.column], positions)
            return [GridCell(style.text(*number), _Number(*number, style)) for number in built]
        if (Finding.HAT if field.kind is FieldKind.LEVERAGE else Finding.SOLUTION) in self._hidden:
            return [GridCell("?")] * len(positions)
        results, text = self._results_at(fit, field.kind, positions), self._result_style.text
        return [
            GridCell(grouped(text(value, exact)), _Number(value, exact, style))
            for value, exact in results
        ]

    def _result_at(self, fit: Fit, kind: FieldKind, position: int) -> Flagged:
        return self._results.get((kind, position)) or self._results_at(fit, kind, [position])[0]

    def _results_at(self, fit: Fit, kind: FieldKind, positions: Sequence[int]) -> list[Flagged]:
        """They are asked for twice: to choose between fractions and decimals, and to be written."""
        known = self._results
        if missing := [position for position in positions if (kind, position) not in known]:
            for position, result in zip(missing, _results(fit, kind, missing), strict=True):
                known[kind, position] = result
        return [known[kind, position] for position in positions]

    @cached_property
    def _result_style(self) -> NumberStyle:
        """ŷ, e and h are read together."""
        fit = self.snapshot.fit
        assert fit
        kinds = [field.kind for field in self.fields if not (field.takes_typing or field.column)]
        for kind in kinds if fit.n <= _FEW_ROWS else ():
            self._results_at(fit, kind, range(fit.n))
        return table_style(
            fit.n,
            lambda position: [self._result_at(fit, kind, position) for kind in kinds],
            self._style,
        )


def _results(fit: Fit, kind: FieldKind, positions: list[int]) -> list[Flagged]:
    if kind is FieldKind.LEVERAGE:
        return [(fit.leverage(position), fit.space.exact) for position in positions]
    vector = fit.residuals if kind is FieldKind.RESIDUAL else fit.fitted
    if kind is FieldKind.WITH_OFFSET:
        vector = fit.design.with_offset(vector)
    return _entries(vector, positions)


def _entries(vector: Matrix, positions: list[int]) -> list[Flagged]:
    return [(value, vector.exact) for (value,) in vector.entries(positions, [0])]
