"""Long work on the window's own thread, with a way to cancel it."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QApplication, QLabel, QProgressDialog, QWidget

from hatmatrix.progress import watching

PATIENCE = 0.4
"""Seconds of work before the dialog appears."""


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
            label = QLabel(self._text, dialog)
            label.setTextFormat(Qt.TextFormat.PlainText)
            dialog.setLabel(label)
            dialog.setWindowModality(Qt.WindowModality.WindowModal)
            dialog.setMinimumWidth(340)
            dialog.setAutoReset(False)
            dialog.setMaximum(steps)
            dialog.show()
        self._dialog.setMaximum(steps)
        if steps:
            self._dialog.setValue(done)
        with watching(None):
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
        with watching(progress.pulse):
            yield progress
    finally:
        progress.close()
