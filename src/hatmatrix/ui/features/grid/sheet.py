"""What the grid shows for one snapshot: its columns, and each cell's text and appearance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from hatmatrix.document import Document
from hatmatrix.exact.rationals import Rational
from hatmatrix.export.cells import as_copied
from hatmatrix.notation import NumberStyle, decimal_string
from hatmatrix.notation.alike import Flagged, grouped, table_style
from hatmatrix.notation.numerals import readable_fraction
from hatmatrix.regression import Design, Fit, Matrix, Snapshot
from hatmatrix.regression.coding import Column
from hatmatrix.regression.left_out import LeftOut
from hatmatrix.syntax import book_label, names_in


class Kind(Enum):
    TYPED = auto()
    BUILT = auto()
    FITTED = auto()
    WITH_OFFSET = auto()
    RESIDUAL = auto()
    LEVERAGE = auto()


@dataclass(frozen=True)
class Field:
    """One column of the grid."""

    kind: Kind
    name: str
    symbol: str = ""
    colour: str = "muted"
    """An attribute of Theme."""

    about: str = ""
    index: int | None = None
    """In the table, for a typed column."""

    column: Column | None = None
    switch: bool | None = None
    """The state of its tick box, if it has one."""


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


class Sheet:
    """The grid's content. While the snapshot is behind the document, only typed cells show."""

    def __init__(
        self, snapshot: Snapshot, document: Document, style: NumberStyle, concealed: bool
    ) -> None:
        self.snapshot = snapshot
        self.table = document.table
        self._is_behind = snapshot.document is not document
        before = snapshot.document
        same_model = (before.table.names, before.formula) == (self.table.names, document.formula)
        self.fields = _fields(document, snapshot.design if same_model else None)
        self._style = replace(style, places=0)
        self._concealed = concealed
        self._cells: dict[tuple[int, int], GridCell] = {}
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
            inside = row < self.table.row_count
            self._cells[row, column] = (
                self._cell(row, self.fields[column]) if inside else GridCell()
            )
        return self._cells[row, column]

    def left_out(self, row: int) -> LeftOut | None:
        design = None if self._is_behind else self.snapshot.design
        return design.why_left_out(row) if design and row < self.table.row_count else None

    def why_left_out(self, row: int) -> str:
        reason = self.left_out(row)
        return f"Row {row + 1} is left out. {reason}" if reason else ""

    def _cell(self, row: int, field: Field) -> GridCell:
        if self._is_behind and field.column != Column():
            text = "" if field.index is None else self.table.cell(row, field.index)
            return GridCell("…" if field.index is None else text, text)
        fit = self.snapshot.fit
        position = fit.frame.position(row) if fit else None
        excuse = self.why_left_out(row) if position is None else ""
        if field.index is not None:
            text = self.table.cell(row, field.index)
            problem = self.snapshot.cell_problem(row, field.name)
            return GridCell(text, text, problem or excuse, problem is not None, bool(excuse))
        if field.column == Column():
            return GridCell("1", "1", excuse, left_out=bool(excuse))
        if fit is None or position is None:
            begun = any(self.table.cell(row, j) for j in range(len(self.table.names)))
            is_noted = begun and excuse and field.kind is Kind.FITTED
            return GridCell("left out" if is_noted else "", note=excuse)
        if field.column:
            value, exact = self._built(fit, field.column, position)
            return GridCell(self._style.text(value, exact), _Number(value, exact, self._style))
        if self._concealed:
            return GridCell("?")
        value, exact = _result(fit, field.kind, position)
        text = grouped(self._result_style.text(value, exact))
        return GridCell(text, _Number(value, exact, self._style))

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
        kinds = [field.kind for field in self.fields if field.index is None and not field.column]
        return table_style(
            fit.n, lambda position: (_result(fit, kind, position) for kind in kinds), self._style
        )


def _result(fit: Fit, kind: Kind, position: int) -> Flagged:
    if kind is Kind.LEVERAGE:
        return fit.leverage(position), fit.space.exact
    vector = fit.residuals if kind is Kind.RESIDUAL else fit.fitted
    if kind is Kind.WITH_OFFSET:
        vector = fit.design.with_offset(vector)
    return vector[position, 0], vector.exact


def _fields(document: Document, design: Design | None) -> list[Field]:
    """The ones, then the table's columns, with the results after the last one in use."""
    model, say, names = document.model, document.notation.say, document.table.names
    responses, predictors = names_in(model.response), model.predictors
    columns = design.columns if design else ()
    in_x = {column.typed for column in columns}

    def typed(index: int, name: str) -> Field:
        if name in responses and name not in predictors:
            plain = Column.of(model.working_response).typed == name
            return Field(
                Kind.TYPED, name, say("{y}") if plain else "", "ink", "The response", index
            )
        used = name in model.sources
        about = "An offset" if used else "Not in the model. Tick it to make it a predictor."
        about = "A predictor" if name in predictors else about
        colour = "X" if name in in_x else "ink" if used else "muted"
        return Field(
            Kind.TYPED,
            name,
            say("{X}") if name in in_x else "",
            colour,
            about,
            index,
            switch=used,
        )

    def built(column: Column) -> Field:
        about = f"Built by the formula, where it is {column.name}"
        about = about if column.parts else "The column of ones, for the intercept"
        switch = True if column.parts else None
        return Field(Kind.BUILT, column.label, say("{X}"), "X", about, None, column, switch)

    results = [
        Field(
            Kind.FITTED,
            "fitted",
            say("{yhat}"),
            "fitted",
            say("The fitted value: {yhat} = {H}{y}"),
        ),
        Field(
            Kind.RESIDUAL,
            "residual",
            say("{e}"),
            "residual",
            say("The residual: {e} = {y} − {yhat}"),
        ),
        Field(
            Kind.LEVERAGE,
            "leverage",
            say("{h}ᵢᵢ"),
            "muted",
            say("The diagonal of {H}: how hard a row pulls on its own fitted value, from 0 to 1"),
        ),
    ]
    if design and model.offset:
        about = "The fitted value of the response itself, as R gives it"
        title = f"fitted + {Column.of(model.offset).label}"
        results.append(Field(Kind.WITH_OFFSET, title, colour="fitted", about=about))
    if design and not design.response.typed:
        title = book_label(model.working_response)
        about = "The response, less its offset" if model.offset else "The response"
        results.insert(
            0, Field(Kind.BUILT, title, say("{y}"), "ink", about, column=design.response)
        )
    fields = [typed(index, name) for index, name in enumerate(names)]
    end = 1 + max(map(names.index, model.sources))
    middle = 1 + max(map(names.index, predictors), default=-1)
    of_x = [
        fields[names.index(column.typed)] if column.typed else built(column)
        for column in columns
        if column.parts
    ]
    ones = [built(Column())] if model.intercept else []
    return [*ones, *_in_order(fields[:middle], of_x), *fields[middle:end], *results, *fields[end:]]


def _in_order(fields: list[Field], of_x: list[Field]) -> Iterator[Field]:
    """The columns of X take, in their own order, the places of its typed ones in `fields`."""
    waiting = iter(of_x)
    typed = {field.index for field in of_x}
    for field in fields:
        if field.index not in typed:
            yield field
            continue
        for column in waiting:
            yield column
            if column.index is not None:
                break
    yield from waiting
