"""Long work on the window's own thread, with a way to cancel it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from time import monotonic

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QApplication, QProgressDialog, QWidget

from hatmatrix.document import Document, Table
from hatmatrix.errors import UserError
from hatmatrix.regression import Snapshot, derive
from hatmatrix.regression.columns import Columns
from hatmatrix.regression.design import Design
from hatmatrix.regression.memo import Memo
from hatmatrix.ui.pane import plain_label

PATIENCE = 0.4
"""Seconds of work before the dialog appears."""

_COLUMNS_IN_VIEW = 8


class Cancelled(Exception):
    pass


class Progress:
    def __init__(self, parent: QWidget, text: str) -> None:
        self._parent, self._text = parent, text
        self._due = monotonic() + PATIENCE
        self._dialog: QProgressDialog | None = None

    def pulse(self, done: int = 0, steps: int = 0) -> None:
        """With no steps, the bar only shows that work goes on. Raises Cancelled."""
        if monotonic() >= self._due:
            self.show(done, steps)

    def show(self, done: int = 0, steps: int = 0) -> None:
        # Events are handled only behind a modal dialog, so nothing can start a second open.
        if self._dialog is None:
            self._dialog = dialog = QProgressDialog(self._parent)
            dialog.setWindowTitle("Hat Matrix")
            dialog.setLabel(plain_label(dialog, self._text))
            dialog.setWindowModality(Qt.WindowModality.WindowModal)
            dialog.setMinimumWidth(340)
            dialog.setAutoReset(False)
            dialog.setMaximum(steps)
            dialog.show()
        self._dialog.setMaximum(steps)
        if steps:
            self._dialog.setValue(done)
        QApplication.processEvents()
        if self._dialog.wasCanceled() or not self._dialog.isVisible():
            raise Cancelled
        self._due = monotonic() + 0.03

    def close(self) -> None:
        if self._dialog:
            self._dialog.reset()
            self._dialog.hide()
            self._dialog.deleteLater()


@contextmanager
def watched(parent: QWidget, text: str) -> Iterator[Progress]:
    progress = Progress(parent, text)
    try:
        yield progress
    finally:
        progress.close()


def derive_gradually(document: Document, progress: Progress) -> Snapshot:
    """`derive`, once each block of a long table has been worked out into the memo on its own."""
    names, blocks = document.table.names, document.table.blocks
    if len(blocks) < 2:
        return derive(document)
    memo = Memo()
    for done, block in enumerate(blocks):
        progress.pulse(done, len(blocks))
        part = replace(document, table=Table(names, (block,)))
        columns = Columns(part, memo)
        for name in names[:_COLUMNS_IN_VIEW]:
            columns.is_text(name)
        # What stops one block, such as having a single category, may not stop the whole.
        with suppress(UserError):
            _ = Design(part, columns, memo).frame
    return Snapshot(document, Memo(memo))
