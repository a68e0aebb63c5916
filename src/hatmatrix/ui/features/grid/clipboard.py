"""Cut, copy, paste and clear, on the grid's selection."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from qtpy.QtCore import QObject
from qtpy.QtWidgets import QApplication

from hatmatrix.document import Document, edits, pasting
from hatmatrix.files import Pasted
from hatmatrix.progress import paced
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid.view import Grid
from hatmatrix.ui.importing.importer import Put
from hatmatrix.ui.widgets.copying import copy_cells


class Clipboard(QObject):
    def __init__(self, workspace: Workspace, grid: Grid, read: Callable[[Put], None]) -> None:
        super().__init__(grid)
        self._workspace = workspace
        self._grid = grid
        self._read = read
        self._copied: dict[str, Pasted] = {}
        """The text last copied, and the cells that it stands for when it comes back."""

    def commands(self) -> list[Entry]:
        return [
            Command(title, run, shortcut=keys, scope=self._grid)
            for title, run, keys in (
                ("Cut", self.cut, "Ctrl+X"),
                ("Copy", self.copy, "Ctrl+C"),
                ("Paste", self.paste, "Ctrl+V"),
                ("Clear", self.clear, "Del; Backspace"),
            )
        ]

    def copy(self) -> None:
        self._copy(then_clear=False)

    def cut(self) -> None:
        self._copy(then_clear=True)

    def _copy(self, then_clear: bool) -> None:
        """Other programs get every column. The grid takes back only the typed ones, if any."""
        self._workspace.finish_refit()
        (rows, columns), sheet = self._grid.selection, self._grid.sheet
        cleared = self._grid.table_columns

        def work() -> list[list[str]]:
            return [[sheet.cell(row, column).whole for column in columns] for row in paced(rows)]

        def done(lines: list[list[str]]) -> None:
            kept = [k for k in columns if k in sheet.typed] or columns
            cells = [[line[k - columns.start] for line in lines] for k in kept]
            self._copied = {copy_cells(lines): Pasted(None, cells)}
            if then_clear:
                self._workspace.edit(pasting.fill, rows, cleared, "")

        self._workspace.jobs.start(
            Job(title="Copying…", work=work, done=done, yields_to_edits=then_clear)
        )

    def clear(self) -> None:
        self._workspace.edit(pasting.fill, self._grid.selection[0], self._grid.table_columns, "")

    def paste(self) -> None:
        """The cells go where the cursor is now, however long they take to read."""
        grid = self._grid
        put = partial(self._put, grid.selection[0], grid.table_columns, self._left())
        if copied := self._copied.get(QApplication.clipboard().text()):
            put(copied)
        else:
            self._read(put)

    def _put(self, rows: range, targets: Sequence[int], left: int, pasted: Pasted) -> bool:
        edit, (names, columns) = self._workspace.edit, (pasted.names, pasted.columns)
        if not any(columns):
            return False
        if names is None and list(map(len, columns)) == [1] and rows and targets:
            return edit(pasting.fill, rows, targets, columns[0][0])
        if names and pasted.is_bare_system:
            if self._workspace.in_brackets:
                names = tuple(re.sub(r"^A(?=[0-9]+$)", "a", name) for name in names)
            top, left, is_done = 0, 0, edit(pasting.paste_system, columns, names)
        else:
            top = rows.start
            is_done = edit(_paste_as_shown, self._grid.sheet.order, top, left, pasted)
        if is_done:
            self._grid.go_to(top, self._grid.sheet.typed[left])
        return is_done

    def _left(self) -> int:
        """Cells pasted on a worked-out column become new columns, and overwrite nothing."""
        if targets := self._grid.table_columns:
            return self._grid.sheet.order.index(targets[0])
        typed = self._grid.sheet.typed
        return 0 if self._grid.selection[1].start < typed[0] else len(typed)


def _paste_as_shown(
    document: Document, order: list[int], top: int, left: int, pasted: Pasted
) -> Document:
    """Cells go under the columns that the user sees, which the model may have put in its order."""
    names = document.table.names
    if pasted.names or order == sorted(order):
        whole = left == 0 and len(pasted.columns) > 1
        start = left if whole or left == len(order) else order[left]
        return pasting.paste(document, top, start, pasted.columns, pasted.names, pasted.types)
    shown = edits.arrange_columns(document, [names[j] for j in order])
    filled = pasting.paste(shown, top, left, pasted.columns, None, pasted.types)
    return edits.arrange_columns(filled, names)
