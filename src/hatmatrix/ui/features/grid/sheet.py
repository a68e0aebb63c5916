"""What the grid shows for one snapshot: its columns, and each cell's text and appearance."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from flint import fmpq

from hatmatrix.document import Document
from hatmatrix.notation import NumberStyle, exact_text
from hatmatrix.regression import Design, Snapshot
from hatmatrix.regression.coding import Column
from hatmatrix.syntax import names_in


class Kind(Enum):
    TYPED = auto()
    BUILT = auto()
    FITTED = auto()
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


class Cell(NamedTuple):
    text: str = ""
    whole: str = ""
    """As typed, or for a result its exact value: what is copied."""

    tip: str = ""
    problem: bool = False
    left_out: bool = False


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
        self._cells: dict[tuple[int, int], Cell] = {}

    @cached_property
    def typed(self) -> list[int]:
        """The place of each of the table's columns in the grid."""
        return [k for k, field in enumerate(self.fields) if field.index is not None]

    def cell(self, row: int, column: int) -> Cell:
        if (row, column) not in self._cells:
            if len(self._cells) > 5000:
                self._cells.clear()
            inside = row < self.table.row_count
            self._cells[row, column] = self._cell(row, self.fields[column]) if inside else Cell()
        return self._cells[row, column]

    def why_left_out(self, row: int) -> str:
        design = None if self._is_behind else self.snapshot.design
        reason = design.why_left_out(row) if design and row < self.table.row_count else None
        return f"Row {row + 1} is left out. {reason}" if reason else ""

    def _cell(self, row: int, field: Field) -> Cell:
        if self._is_behind and field.column != Column():
            text = "" if field.index is None else self.table.cell(row, field.index)
            return Cell("…" if field.index is None else text, text)
        fit = self.snapshot.fit
        position = fit.frame.position(row) if fit else None
        excuse = self.why_left_out(row) if position is None else ""
        if field.index is not None:
            text = self.table.cell(row, field.index)
            problem = self.snapshot.cell_problem(row, field.name)
            return Cell(text, text, problem or excuse, problem is not None, bool(excuse))
        if field.column == Column():
            return Cell("1", "1", excuse, left_out=bool(excuse))
        if fit is None or position is None:
            begun = any(self.table.cell(row, j) for j in range(len(self.table.names)))
            return Cell(
                "left out" * (begun and bool(excuse) and field.kind is Kind.FITTED), tip=excuse
            )
        if field.column:
            vector = fit.design.matrix([field.column])
            return self._number(vector[position, 0], vector.exact)
        if self._concealed:
            return Cell("?")
        if field.kind is Kind.LEVERAGE:
            return self._number(fit.leverage(position), fit.X.exact)
        vector = fit.fitted if field.kind is Kind.FITTED else fit.residuals
        return self._number(vector[position, 0], fit.exact)

    def _number(self, value: fmpq, exact: bool) -> Cell:
        numeral = self._style.numeral(value, exact)
        whole = exact_text(value, exact)
        return Cell(str(numeral), whole, f"{'=' if exact else '≈'} {whole}" * numeral.rounded)


def _fields(document: Document, design: Design | None) -> list[Field]:
    """The ones, then the table's columns in order, with the results after the last one in use."""
    model, say, names = document.model, document.notation.say, document.table.names
    responses, predictors = names_in(model.response), model.predictors
    columns = design.columns if design else ()
    in_x = {column.typed for column in columns}

    def typed(index: int, name: str) -> Field:
        if name in responses and name not in predictors:
            plain = Column.of(model.response).typed == name
            return Field(Kind.TYPED, name, say("{y}") * plain, "ink", "The response", index)
        used = name in predictors
        about = "A predictor" if used else "Not in the model. Tick it to make it a predictor."
        colour = "X" if name in in_x else "ink" if used else "muted"
        return Field(
            Kind.TYPED, name, say("{X}") * (name in in_x), colour, about, index, switch=used
        )

    def built(column: Column) -> Field:
        about = "Built by the formula" if column.parts else "The column of ones, for the intercept"
        switch = True if column.parts else None
        return Field(Kind.BUILT, column.label, say("{X}"), "X", about, None, column, switch)

    results = [
        Field(
            Kind.FITTED, "fitted", say("{yhat}"), "fitted", say("The fitted value: {yhat} = {H}{y}")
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
    if design and not design.response.typed:
        response = design.response
        results.insert(
            0, Field(Kind.BUILT, response.name, say("{y}"), "ink", "The response", column=response)
        )
    fields = [typed(index, name) for index, name in enumerate(names)]
    end = 1 + max(map(names.index, (*responses, *predictors)))
    middle = 1 + max(map(names.index, predictors), default=-1)
    made = [built(column) for column in columns if column.parts and not column.typed]
    ones = [built(Column())] if model.intercept else []
    return [*ones, *fields[:middle], *made, *fields[middle:end], *results, *fields[end:]]
