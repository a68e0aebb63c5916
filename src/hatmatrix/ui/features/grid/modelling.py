"""The commands that change the model through a column, for someone who knows no R."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from qtpy.QtCore import QObject

from hatmatrix.document import edits
from hatmatrix.document.weighting import add_weights_column, set_weights
from hatmatrix.regression.categories import states_its_order
from hatmatrix.regression.columns import level_order
from hatmatrix.syntax import (
    Binary,
    Call,
    Function,
    Name,
    Node,
    Number,
    Operator,
    Term,
    names_in,
    write,
)
from hatmatrix.ui.core.commands import Command, Entry, Submenu, Title
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid.column_types import type_menu
from hatmatrix.ui.features.grid.view import Grid


class Modelling(QObject):
    """The Model menu's commands for the current column."""

    def __init__(self, workspace: Workspace, grid: Grid) -> None:
        super().__init__(grid)
        self._workspace = workspace
        self._grid = grid
        grid.column_header.switched.connect(self._switch)

    def commands(self) -> list[Entry]:
        grid = self._grid

        def worded(statistics: str, linear_algebra: str) -> Title:
            return lambda: self._workspace.notation.either(statistics, linear_algebra)

        def has_formula() -> bool:
            return not self._workspace.in_brackets

        def is_typed() -> bool:
            return grid.field.index is not None

        return [
            Command(
                worded("Make this column the response", "Make this column {y}"),
                self._choose_response,
                enabled=is_typed,
                applies=has_formula,
            ),
            Command(
                worded("Use this column as a predictor", "Use this column in {X}"),
                lambda: self._switch(grid.currentIndex().column(), not grid.field.switch),
                shortcut="Ctrl+Shift+X",
                enabled=lambda: grid.field.switch is not None,
                checked=lambda: bool(grid.field.switch),
                applies=has_formula,
            ),
            Submenu(
                "Build from this column",
                self._built,
                lambda: is_typed() and any(self._built()),
                has_formula,
            ),
            Submenu("Weight the rows by", self._weights, lambda: any(self._weights())),
            type_menu(self._workspace, grid),
            Submenu(
                "Baseline category", self._baselines, lambda: any(self._baselines()), has_formula
            ),
        ]

    def _choose_response(self) -> None:
        self._workspace.edit(edits.set_response, Name(self._grid.field.name))

    def _switch(self, section: int, on: bool) -> None:
        field = self._grid.sheet.fields[section]
        self._grid.finish_editing()
        if field.column:
            self._workspace.edit(edits.switch_term, field.column.term, on)
        else:
            self._workspace.edit(edits.switch_predictor, field.name, on)

    def _built(self) -> Iterator[Entry]:
        name, edit, snapshot = self._grid.field.name, self._workspace.edit, self._workspace.snapshot
        model, x = snapshot.document.model, Name(name)
        terms: dict[str, Term] = {}
        substitutes: dict[str, Node] = {}
        if name in names_in(model.response):
            responses: dict[str, Node] = {
                "Itself": x,
                "Log": Call(Function.LOG, x),
                "Square root": Call(Function.SQRT, x),
            }
            for title, node in responses.items():
                yield Command(f"{title}:  {write(node)}", partial(edit, edits.set_response, node))
            return
        if not snapshot.columns.is_text(name):
            terms = {
                "Square": (Call(Function.AS_IS, Binary(Operator.POWER, x, Number(Decimal(2)))),),
                "Log": (Call(Function.LOG, x),),
            }
            # These would be dependent beside the column itself, so they take its place.
            centred = Call(Function.AS_IS, Binary(Operator.MINUS, x, Call(Function.MEAN, x)))
            substitutes = {
                "Centred": centred,
                "Standardised": Call(Function.SCALE, x),
                "As categories": Call(Function.FACTOR, x),
            }
        terms |= {
            f"Product with {other}": (x, Name(other)) for other in model.predictors if other != name
        }
        for title, term in terms.items():
            text = ":".join(map(write, term))
            yield Command(f"{title}:  {text}", partial(edit, edits.switch_term, term, True))
        for title, node in substitutes.items():
            yield Command(
                f"{title}:  {write(node)}", partial(edit, edits.replace_variable, x, node)
            )

    def _weights(self) -> Iterator[Entry]:
        workspace, name = self._workspace, self._grid.field.name
        if self._grid.field.index is not None and not workspace.snapshot.columns.is_text(name):
            column = write(Name(name))
            for text in (column, f"1/{column}", f"1/{column}^2"):
                is_chosen = partial(text.__eq__, workspace.document.weights)
                yield Command(text, partial(workspace.edit, set_weights, text), checked=is_chosen)
        if workspace.document.table.row_count:
            yield Command("A new column, to type in", self._add_weights)

    def _add_weights(self) -> None:
        self._grid.finish_editing()
        table = self._workspace.latest.table
        if self._workspace.edit(add_weights_column, ["1"] * table.row_count):
            self._grid.go_to_typed(0, len(table.names))
            self._grid.setFocus()

    def _baselines(self) -> Iterator[Entry]:
        design, field = self._workspace.snapshot.design, self._grid.field
        sources = field.column.sources if field.column else {field.name}
        for variable, levels in design.levels.items() if design else ():
            name = names_in(variable)[0]
            is_coded = design and variable in design.model.variables
            if name in sources and is_coded and not states_its_order(variable):
                for level in sorted(levels, key=level_order):
                    choose = partial(self._workspace.edit, edits.set_baseline, name, level)
                    yield Command(level, choose, checked=partial(level.__eq__, levels[0]))
                return
