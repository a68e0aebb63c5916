"""The grid's columns: which there are for a document, in what order, and what each is called."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from hatmatrix.notation import Notation
from hatmatrix.plotdata.marks import Colour
from hatmatrix.regression.coding import Column
from hatmatrix.syntax import Formula, book_label, names_in

_WEIGHTS = "The weights: each squared residual is multiplied by its row’s"


class FieldKind(IntEnum):
    """Where a column's cells come from."""

    TYPED = auto()
    NEW_COLUMN = auto()
    BUILT = auto()
    FITTED = auto()
    WITH_OFFSET = auto()
    RESIDUAL = auto()
    LEVERAGE = auto()


@dataclass(frozen=True)
class Field:
    """One column of the grid."""

    kind: FieldKind
    name: str
    symbol: str = ""
    colour: Colour = Colour.MUTED
    about: str = ""
    index: int | None = None
    """In the table, for a typed column."""

    column: Column | None = None
    switch: bool | None = None
    """The state of its tick box, if it has one."""

    @property
    def is_result(self) -> bool:
        return self.kind in (FieldKind.FITTED, FieldKind.RESIDUAL, FieldKind.LEVERAGE)

    @property
    def takes_typing(self) -> bool:
        return self.kind in (FieldKind.TYPED, FieldKind.NEW_COLUMN)


class Coded(NamedTuple):
    """The columns that a formula has made. An edit to a cell seldom changes which they are."""

    columns: Sequence[Column]
    response: Column
    weights: Column | None


def system_fields(names: Sequence[str], notation: Notation) -> list[Field]:
    """A, room for it to grow, b, and the two parts of b."""
    say, (*columns, b) = notation.say, names
    about = say("A column of {X}")
    return [
        *(
            Field(FieldKind.TYPED, name, say("{X}"), Colour.X, about, j)
            for j, name in enumerate(columns)
        ),
        Field(FieldKind.NEW_COLUMN, "+", about=say("Type here to give {X} another column")),
        Field(FieldKind.TYPED, b, say("{y}"), Colour.INK, "The right-hand side", len(columns)),
        *_results(notation)[:2],
    ]


def table_fields(
    names: Sequence[str], notation: Notation, model: Formula, design: Coded | None
) -> list[Field]:
    """The ones, then the table's columns, with the results after the last one in use."""
    say, either = notation.say, notation.either
    responses, predictors = names_in(model.response), model.predictors
    columns = design.columns if design else ()
    weights = design.weights if design else None
    in_x = {column.typed for column in columns}

    def typed(index: int, name: str) -> Field:
        if name in responses and name not in predictors:
            plain = Column.of(model.working_response).typed == name
            return Field(
                FieldKind.TYPED,
                name,
                say("{y}") if plain else "",
                Colour.INK,
                either("The response", "The right-hand side"),
                index,
            )
        used = name in model.sources
        if not used and weights and weights.typed == name:
            return Field(FieldKind.TYPED, name, "w", Colour.INK, _WEIGHTS, index, switch=False)
        about = "An offset" if used else "Not in the model. Tick it to use it."
        about = either("A predictor", "A column of {X}") if name in predictors else about
        colour = Colour.X if name in in_x else Colour.INK if used else Colour.MUTED
        return Field(
            FieldKind.TYPED,
            name,
            say("{X}") if name in in_x else "",
            colour,
            about,
            index,
            switch=used,
        )

    def built(column: Column) -> Field:
        about = f"Built by the formula, where it is {column.name}"
        about = about if column.parts else either("The ones, for the intercept", "The ones")
        switch = True if column.parts else None
        return Field(
            FieldKind.BUILT, column.label, say("{X}"), Colour.X, about, None, column, switch
        )

    results = _results(notation)
    if design and model.offset:
        about = "The fitted value of the response itself, as R gives it"
        title = f"fitted + {Column.of(model.offset).label}"
        results.append(Field(FieldKind.WITH_OFFSET, title, colour=Colour.FITTED, about=about))
    if design and not design.response.typed:
        title = book_label(model.working_response)
        about = "The response, less its offset" if model.offset else "The response"
        results.insert(
            0, Field(FieldKind.BUILT, title, say("{y}"), Colour.INK, about, column=design.response)
        )
    if weights and (not weights.typed or weights.typed in model.sources):
        title = book_label(weights.term[0])
        results.insert(0, Field(FieldKind.BUILT, title, "w", Colour.INK, _WEIGHTS, column=weights))
    fields = [typed(index, name) for index, name in enumerate(names)]
    end = 1 + max(map(names.index, [*model.sources, *(weights.sources if weights else ())]))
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


def _results(notation: Notation) -> list[Field]:
    say, either = notation.say, notation.either
    fitted = either("The fitted value: {yhat} = {H}{y}", "The projection: {yhat} = {H}{y}")
    residual = either("The residual: {e} = {y} − {yhat}", "The error: {e} = {y} − {yhat}")
    leverage = either(
        "The diagonal of {H}: how hard a row pulls on its own fitted value, from 0 to 1",
        "The diagonal of {H}, from 0 to 1",
    )
    return [
        Field(
            FieldKind.FITTED, either("fitted", "projection"), say("{yhat}"), Colour.FITTED, fitted
        ),
        Field(
            FieldKind.RESIDUAL, either("residual", "error"), say("{e}"), Colour.RESIDUAL, residual
        ),
        Field(
            FieldKind.LEVERAGE, either("leverage", "diagonal"), say("{h}ᵢᵢ"), Colour.MUTED, leverage
        ),
    ]
