"""The line in which the model is written as in R."""

from qtpy.QtCore import Qt, Signal
from qtpy.QtGui import QKeyEvent, QKeySequence
from qtpy.QtWidgets import QWidget

from hatmatrix.document import edits
from hatmatrix.document.locking import LOCKED
from hatmatrix.errors import TextError
from hatmatrix.ui.core.commands import Draft
from hatmatrix.ui.core.workspace import Workspace


class FormulaLine(Draft):
    """Every pane follows it as it is typed. A faulty text stays in it, to be mended."""

    read = Signal()
    """`error` may have changed."""

    left = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._shown = ""
        self.error: TextError | None = None
        self.setObjectName("formula")
        self.setAccessibleName("Model formula")
        self.setToolTip("The model, written as in R: y ~ x, y ~ 0 + a + b, y ~ x + I(x^2)")
        self.textEdited.connect(self._preview)
        self.editingFinished.connect(self._commit)
        self.interrupted.connect(self._commit)
        workspace.unfinished.keep(self, "formula", lambda: workspace.latest.formula)

    def follow(self) -> None:
        formula = self._workspace.document.formula
        if self.isReadOnly() != (self._workspace.document.student is not None):
            self.setReadOnly(not self.isReadOnly())
        if formula != self._shown:
            self._shown, self.error = formula, None
            if self.text() != formula:
                self.setText(formula)
                self.setCursorPosition(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Undo drops the typing if there is any, and else the last edit."""
        workspace, undo = self._workspace, event.matches(QKeySequence.StandardKey.Undo)
        entered = self.text() == workspace.history.current.formula
        if entered and undo:
            workspace.undo()
        elif entered and event.matches(QKeySequence.StandardKey.Redo):
            workspace.redo()
        elif undo or event.key() == Qt.Key.Key_Escape:
            self._drop()
            if entered:
                self.left.emit()
        else:
            super().keyPressEvent(event)
            if self.isReadOnly() and event.text() and not event.isAccepted():
                workspace.noticed.emit(LOCKED)

    def _is_readable(self) -> bool:
        try:
            self._workspace.document.read(self.text())
        except TextError as error:
            self.error = error
        else:
            self.error = None
        self.read.emit()
        return self.error is None

    def _preview(self) -> None:
        if self._is_readable():
            self._workspace.preview(edits.set_formula, self.text())

    def _commit(self) -> None:
        if self._is_readable():
            self._workspace.edit(edits.set_formula, self.text())
            return
        # The panes go back to the last model that was entered.
        self._shown = self._workspace.history.current.formula
        self._workspace.revert()
        if self.error and self.hasFocus():
            self.setCursorPosition(self.error.position)

    def _drop(self) -> None:
        self._shown = ""
        self._workspace.revert()
        self.follow()
        self.read.emit()
