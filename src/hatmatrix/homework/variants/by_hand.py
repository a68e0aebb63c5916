"""Variants of a hand problem, with its size, rank, structure and kind of arithmetic."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from hatmatrix.document import Document, Table
from hatmatrix.homework.variants.arithmetic import PencilWork
from hatmatrix.homework.variants.predictors import PredictorColumns
from hatmatrix.homework.variants.response import Response
from hatmatrix.notation.symbols import Course
from hatmatrix.practice.dice import Dice
from hatmatrix.progress import checkpoint
from hatmatrix.regression import Fit, Snapshot, derive
from hatmatrix.syntax import names_in
from hatmatrix.syntax.column_types import ColumnType

Cells = Mapping[str, Sequence[str]]
_LAYOUT_TRIES, _HASTY_TRIES = 800, 15
_ONE_TERM = re.compile(r"-?[^-+−\s]+")
_ENOUGH_LAYOUTS = 150
_LAYOUTS_FOR_A_RESPONSE = 10


class HandVariants:
    """First X is drawn from a stock of suitable ones, and then y to suit it.

    Only the rows that the fit uses change. Categories, dates, weights and cells such as √2 stay.
    """

    def __init__(self, snapshot: Snapshot, fit: Fit, dice: Dice, is_hasty: bool) -> None:
        self._problem, self._dice = snapshot.document, dice
        self._tries = _HASTY_TRIES if is_hasty else _LAYOUT_TRIES
        self._original = PencilWork(fit)
        table, design, model = self._problem.table, fit.design, self._problem.model
        left_out = set(design.left_out())
        self._used = [row for row in range(table.row_count) if row not in left_out]
        self._cells = {
            name: [table.cell(row, j) for row in self._used] for j, name in enumerate(table.names)
        }
        responses = names_in(model.response)
        grouping = {name for variable in design.factor_levels for name in names_in(variable)}
        numeric = {
            name
            for name in (*design.numeric_predictors, *responses)
            if snapshot.columns.type_of(name) is ColumnType.NUMBER and name not in grouping
        }
        is_matrix = fit.p > 1 or self._problem.notation.course is Course.LINEAR_ALGEBRA
        # With a term such as x² or cos x, it is a curve through points, even without a constant.
        is_typed_out = all(column.name in table.names for column in design.columns)
        self._is_system = is_matrix and is_typed_out and not model.intercept and not grouping
        self._varied = varied = numeric - set(responses)
        self._predictors = PredictorColumns(
            {name: cells for name, cells in self._cells.items() if name in varied},
            fit.n,
            model.intercept or bool(grouping),
            self._is_system,
        )
        self._response_name = next((name for name in responses if name in numeric), "")
        self._is_linear = design.response.typed is not None
        self._response = None
        if self._response_name and snapshot.fit:
            cells = self._cells[self._response_name]
            self._response = Response(cells, self._original, self._is_linear, self._is_system)
        self._stocks: list[list[tuple[Cells, PencilWork]]] = []

    def draw(self, dice: Dice, freedom: int) -> Document:
        """More `freedom` allows larger numbers. If no y is found, it is the instructor's own."""
        for _ in range(_LAYOUTS_FOR_A_RESPONSE):
            cells, layout = dice.pick(self._stock(freedom))
            if self._response is None:
                return self._with(cells)
            if y := self._response.draw(dice, layout, freedom):
                variant = self._with({**cells, self._response_name: y})
                # A y that log y or 1/y has no value for would lose its row.
                if self._is_linear or ((fit := derive(variant).fit) and fit.n == layout.fit.n):
                    return variant
        return self._problem

    def _stock(self, freedom: int) -> list[tuple[Cells, PencilWork]]:
        """Each is made from the seed alone, so none depends on who is in the class."""
        while len(self._stocks) <= freedom:
            self._stocks.append(self._layouts(len(self._stocks)))
        return self._stocks[freedom]

    def _layouts(self, freedom: int) -> list[tuple[Cells, PencilWork]]:
        found: list[tuple[Cells, PencilWork]] = [({}, self._original)]
        tried = {repr(self._cells)}
        for _ in range(self._tries):
            checkpoint()
            cells = self._layout(freedom)
            if repr(cells) in tried:
                continue
            tried.add(repr(cells))
            snapshot = derive(self._with(cells))
            layout = PencilWork(fit) if (fit := snapshot.fit or snapshot.without_response) else None
            if layout and layout.is_as_kind_as(self._original, freedom, self._is_system):
                found.append((cells, layout))
            if len(found) == _ENOUGH_LAYOUTS:
                break
        return found

    def _layout(self, freedom: int) -> Cells:
        dice, is_bare = self._dice, self._predictors.is_bare
        drawn = None if is_bare and not dice.roll(0, 19) else self._predictors.draw(dice, freedom)
        cells = {name: list(column) for name, column in {**self._cells, **(drawn or {})}.items()}
        if not is_bare:
            return cells
        # The same rows, in another order or with other signs, are always as kind.
        entries = [cell for name in self._varied for cell in cells[name]]
        may_flip = all(map(_ONE_TERM.fullmatch, entries)) and (freedom or "-" in "".join(entries))
        for i in range(len(self._used)):
            for name in self._varied if may_flip and dice.roll(0, 1) else ():
                cells[name][i] = _negated(cells[name][i])
        order = sorted(range(len(self._used)), key=lambda _: dice.roll(0, 10**6))
        return {
            name: column if name == self._response_name else [column[i] for i in order]
            for name, column in cells.items()
        }

    def _with(self, cells: Cells) -> Document:
        table = self._problem.table
        columns = {name: table.column(j) for j, name in enumerate(table.names)}
        for name, new in cells.items():
            for row, cell in zip(self._used, new, strict=True):
                columns[name][row] = cell
        return replace(self._problem, table=Table.of(columns, table.switched_off))


def _negated(cell: str) -> str:
    if not cell.strip("0."):
        return cell
    return cell[1:] if cell.startswith("-") else f"-{cell}"
