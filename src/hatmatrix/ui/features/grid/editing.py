"""The commands that act on the grid's selection: rows and columns, and undo."""

from collections.abc import Callable
from functools import partial
from itertools import product

from qtpy.QtCore import QObject, Qt
from qtpy.QtWidgets import QInputDialog

from hatmatrix.document import Table, edits
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid.view import Grid


class Editing(QObject):
    """The Edit menu's commands."""

    def __init__(self, workspace: Workspace, grid: Grid) -> None:
        super().__init__(grid)
        self._workspace = workspace
        self._grid = grid
        grid.column_header.sectionDoubleClicked.connect(self.rename)
        grid.row_header.switched.connect(self._switch_row)

    def history_commands(self) -> list[Entry]:
        workspace = self._workspace
        undo, redo = (partial(self._travel, step) for step in (workspace.undo, workspace.redo))
        return [
            Command("Undo", undo, shortcut="Ctrl+Z", enabled=lambda: workspace.history.can_undo),
            Command(
                "Redo",
                redo,
                shortcut="Ctrl+Y; Ctrl+Shift+Z",
                enabled=lambda: workspace.history.can_redo,
            ),
        ]

    def row_commands(self) -> list[Entry]:
        def any_rows() -> bool:
            return bool(self._rows)

        def all_on() -> bool:
            return all(map(self._grid.sheet.table.is_on, self._rows[:1]))

        return [
            Command("Insert row above", self._insert_rows, shortcut="Ctrl+I"),
            Command(
                "Delete row",
                lambda: self._workspace.edit(edits.delete_rows, self._rows),
                shortcut="Ctrl+K",
                enabled=any_rows,
            ),
            Command(
                "Use this row",
                lambda: self._workspace.edit(edits.switch_rows, self._rows, not all_on()),
                shortcut="Ctrl+U",
                enabled=any_rows,
                checked=all_on,
            ),
        ]

    def column_commands(self) -> list[Entry]:
        return [
            Command(
                lambda: self._workspace.notation.either(
                    "Add a predictor column", "Add a column to {X}"
                ),
                self.add_predictor,
                shortcut="Ctrl+Shift+I",
            ),
            Command(
                "Insert a column to the left",
                lambda: self._insert_predictor(self._grid.table_columns[0]),
                enabled=lambda: bool(self._grid.table_columns),
            ),
            Command(
                "Rename column…",
                self.rename,
                shortcut="Ctrl+R",
                enabled=self._is_typed,
                applies=lambda: not self._workspace.in_brackets,
            ),
            Command(
                "Delete column",
                self._delete_columns,
                shortcut="Ctrl+Shift+K",
                enabled=self._is_typed,
            ),
        ]

    def add_predictor(self) -> None:
        """After the last one."""
        document = self._workspace.document
        places = map(document.table.names.index, document.model.predictors)
        self._insert_predictor(1 + max(places, default=-1))

    def _insert_predictor(self, at: int) -> None:
        self._grid.finish_editing()
        if self._workspace.edit(edits.insert_predictor, at):
            self._grid.go_to_typed(0, at)
            self._grid.setFocus()

    def rename(self) -> None:
        field = self._grid.field
        if field.index is not None:
            dialog = QInputDialog(self._grid)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.setWindowTitle("Rename column")
            dialog.setLabelText("Name")
            dialog.setTextValue(field.name)
            dialog.textValueSelected.connect(self._renamed)
            dialog.open()

    @property
    def _rows(self) -> range:
        return self._grid.selection[0]

    def _is_typed(self) -> bool:
        return self._grid.field.index is not None

    def _travel(self, step: Callable[[], None]) -> None:
        """The cursor goes to the cell that changed, which may have been out of sight."""
        before = self._grid.sheet.table
        step()
        if place := _first_change(before, self._grid.sheet.table):
            self._grid.go_to_typed(*place)

    def _insert_rows(self) -> None:
        self._workspace.edit(edits.insert_rows, self._rows.start, max(1, len(self._rows)))

    def _delete_columns(self) -> None:
        self._workspace.edit(edits.delete_columns, self._grid.table_columns)

    def _renamed(self, name: str) -> None:
        if (index := self._grid.field.index) is not None:
            self._workspace.edit(edits.rename_column, index, name)

    def _switch_row(self, row: int, on: bool) -> None:
        self._grid.finish_editing()
        self._workspace.edit(edits.switch_rows, [row], on)


def _first_change(before: Table, after: Table) -> tuple[int, int] | None:
    if before.names != after.names:
        return None
    for start, old, new in zip(after.starts, before.blocks, after.blocks, strict=False):
        if old.columns != new.columns:
            changed = [j for j, cells in enumerate(new.columns) if cells is not old.columns[j]]
            for i, j in product(range(min(len(old), len(new))), changed):
                if old.columns[j][i] != new.columns[j][i]:
                    return start + i, j
            break
    return None
