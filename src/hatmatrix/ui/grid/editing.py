"""The commands that act on the grid's selection: the clipboard, rows and columns."""

import csv
import io
from collections.abc import Callable

from qtpy.QtCore import QObject, Qt
from qtpy.QtWidgets import QApplication, QInputDialog

from hatmatrix.document import edits, pasting
from hatmatrix.files import Pasted
from hatmatrix.ui.commands import Command, Entry
from hatmatrix.ui.grid.view import Grid
from hatmatrix.ui.workspace import Workspace


class Editing(QObject):
    def __init__(
        self, workspace: Workspace, grid: Grid, clipboard: Callable[[], Pasted | None]
    ) -> None:
        super().__init__(grid)
        self._workspace = workspace
        self._grid = grid
        self._clipboard = clipboard
        grid.column_header.sectionDoubleClicked.connect(self.rename)
        grid.row_header.switched.connect(self._switch_row)

    def history_commands(self) -> list[Entry]:
        workspace = self._workspace
        return [
            self._command("Undo", workspace.undo, "Ctrl+Z", lambda: workspace.history.can_undo),
            self._command(
                "Redo", workspace.redo, "Ctrl+Y; Ctrl+Shift+Z", lambda: workspace.history.can_redo
            ),
        ]

    def clipboard_commands(self) -> list[Entry]:
        return [
            Command(title, run, keys, scope=self._grid)
            for title, run, keys in (
                ("Cut", self.cut, "Ctrl+X"),
                ("Copy", self.copy, "Ctrl+C"),
                ("Paste", self.paste, "Ctrl+V"),
                ("Clear", self.clear, "Del; Backspace"),
            )
        ]

    def row_commands(self) -> list[Entry]:
        def any_rows() -> bool:
            return bool(self._rows)

        def all_on() -> bool:
            return all(map(self._grid.sheet.table.is_on, self._rows[:1]))

        return [
            self._command("Insert row above", self._insert_rows, "Ctrl+I"),
            self._command(
                "Delete row",
                lambda: self._workspace.edit(edits.delete_rows, self._rows),
                "Ctrl+K",
                any_rows,
            ),
            Command(
                "Use this row in the fit",
                lambda: self._workspace.edit(edits.switch_rows, self._rows, not all_on()),
                "Ctrl+U",
                any_rows,
                all_on,
            ),
        ]

    def column_commands(self) -> list[Entry]:
        return [
            Command("Add a predictor column", self.add_predictor, "Ctrl+Shift+I"),
            Command(
                "Insert a column to the left",
                lambda: self._insert_predictor(self._columns[0]),
                enabled=lambda: bool(self._columns),
            ),
            self._command("Rename column…", self.rename, "Ctrl+R", self._is_typed),
            self._command("Delete column", self._delete_columns, "Ctrl+Shift+K", self._is_typed),
        ]

    def copy(self) -> None:
        rows, columns = self._grid.selection
        sheet, text = self._grid.sheet, io.StringIO()
        writer = csv.writer(text, "excel-tab", lineterminator="\n")
        writer.writerows([sheet.cell(row, column).whole for column in columns] for row in rows)
        QApplication.clipboard().setText(text.getvalue().removesuffix("\n"))

    def cut(self) -> None:
        self.copy()
        self.clear()

    def clear(self) -> None:
        self._workspace.edit(pasting.fill, self._rows, self._columns, "")

    def paste(self) -> None:
        self._grid.finish_editing()
        pasted = self._clipboard()
        if pasted is None or not any(pasted.columns):
            return
        (rows, columns), fields = self._grid.selection, self._grid.sheet.fields
        onward = (field.index for field in fields[columns.start :] if field.index is not None)
        left = next(onward, len(self._grid.sheet.table.names))
        if (
            pasted.names is None
            and list(map(len, pasted.columns)) == [1]
            and rows
            and self._columns
        ):
            done = self._workspace.edit(pasting.fill, rows, self._columns, pasted.columns[0][0])
        else:
            done = self._workspace.edit(
                pasting.paste, rows.start, left, pasted.columns, pasted.names
            )
        if done and pasted.notices:
            self._workspace.noticed.emit("\n".join(pasted.notices))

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

    @property
    def _columns(self) -> list[int]:
        """The selected columns of the table."""
        fields = (self._grid.sheet.fields[k] for k in self._grid.selection[1])
        return [field.index for field in fields if field.index is not None]

    def _is_typed(self) -> bool:
        return self._grid.field.index is not None

    def _command(
        self,
        title: str,
        run: Callable[[], object],
        keys: str,
        enabled: Callable[[], bool] | None = None,
    ) -> Command:
        def after_editing() -> None:
            self._grid.finish_editing()
            run()

        return Command(title, after_editing, keys, enabled)

    def _insert_rows(self) -> None:
        self._workspace.edit(edits.insert_rows, self._rows.start, max(1, len(self._rows)))

    def _delete_columns(self) -> None:
        self._workspace.edit(edits.delete_columns, self._columns)

    def _renamed(self, name: str) -> None:
        if (index := self._grid.field.index) is not None:
            self._workspace.edit(edits.rename_column, index, name)

    def _switch_row(self, row: int, on: bool) -> None:
        self._grid.finish_editing()
        self._workspace.edit(edits.switch_rows, [row], on)
