"""What the grid shows for one snapshot: each cell's text and appearance."""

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
from hatmatrix.ui.features.grid.fields import Field, FieldKind, system_fields, table_fields


class _Number(NamedTuple):
    value: Rational
    exact: bool
    style: NumberStyle
    """The document's own, which decides how it is copied."""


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
        self.fields = system_fields(document) if in_brackets else table_fields(document, design)
        self._style = replace(style, places=0)
        self._hidden = hidden
        self._cells: dict[tuple[int, int], GridCell] = {}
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
        if (row, column) not in self._cells:
            if len(self._cells) > 5000:
                self._cells.clear()
                self._results.clear()
            inside = row < self.table.row_count
            self._cells[row, column] = (
                self._cell(row, self.fields[column]) if inside else GridCell()
            )
        return self._cells[row, column]

    def left_out(self, row: int) -> LeftOut | None:
        design = None if self.is_behind else self.snapshot.design
        return design.why_left_out(row) if design and row < self.table.row_count else None

    def why_left_out(self, row: int) -> str:
        reason = self.left_out(row)
        return f"Row {row + 1} is left out. {reason}" if reason else ""

    def _cell(self, row: int, field: Field) -> GridCell:
        if field.kind is FieldKind.NEW_COLUMN:
            return GridCell(note=field.about)
        if self.is_behind and field.column != Column():
            text = "" if field.index is None else self.table.cell(row, field.index)
            return GridCell("…" if field.index is None else text, text)
        fit = self.snapshot.fit
        position = fit.frame.position(row) if fit else None
        is_being_typed = self.in_brackets and fit is None and self.table.is_on(row)
        excuse = self.why_left_out(row) if position is None and not is_being_typed else ""
        if field.index is not None:
            text = self.table.cell(row, field.index)
            problem = self.snapshot.cell_problem(row, field.name)
            return GridCell(text, text, problem or excuse, problem is not None, bool(excuse))
        if field.column == Column():
            return GridCell("1", "1", excuse, left_out=bool(excuse))
        if fit is None or position is None:
            begun = any(self.table.cell(row, j) for j in range(len(self.table.names)))
            is_noted = begun and excuse and field.kind is FieldKind.FITTED and not self.in_brackets
            return GridCell("left out" if is_noted else "", note=excuse)
        if field.column:
            value, exact = self._built(fit, field.column, position)
            return GridCell(self._style.text(value, exact), _Number(value, exact, self._style))
        if (Finding.HAT if field.kind is FieldKind.LEVERAGE else Finding.SOLUTION) in self._hidden:
            return GridCell("?")
        value, exact = self._result(fit, field.kind, position)
        text = grouped(self._result_style.text(value, exact))
        return GridCell(text, _Number(value, exact, self._style))

    def _result(self, fit: Fit, kind: FieldKind, position: int) -> Flagged:
        """It is asked for twice: to choose between fractions and decimals, and to be written."""
        if (kind, position) not in self._results:
            self._results[kind, position] = _result(fit, kind, position)
        return self._results[kind, position]

    def _built(self, fit: Fit, column: Column, position: int) -> Flagged:
        if column not in self._vectors:
            self._vectors[column] = fit.design.matrix([column])
        vector = self._vectors[column]
        return vector[position, 0], vector.exact

    @cached_property
    def _result_style(self) -> NumberStyle:
        """ŷ, e and h are read together."""
        fit = self.snapshot.fit
        assert fit
        kinds = [field.kind for field in self.fields if not (field.takes_typing or field.column)]
        return table_style(
            fit.n,
            lambda position: (self._result(fit, kind, position) for kind in kinds),
            self._style,
        )


def _result(fit: Fit, kind: FieldKind, position: int) -> Flagged:
    if kind is FieldKind.LEVERAGE:
        return fit.leverage(position), fit.space.exact
    vector = fit.residuals if kind is FieldKind.RESIDUAL else fit.fitted
    if kind is FieldKind.WITH_OFFSET:
        vector = fit.design.with_offset(vector)
    return vector[position, 0], vector.exact
