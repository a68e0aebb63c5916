"""The weights as typed, and λ with its slider."""

from bisect import bisect_right
from collections.abc import Callable

from flint import fmpq
from qtpy.QtCore import Qt
from qtpy.QtWidgets import QHBoxLayout, QLineEdit, QSlider, QToolButton, QWidget

from hatmatrix.document import Document
from hatmatrix.document.weighting import set_ridge, set_weights
from hatmatrix.errors import TextError, UserError
from hatmatrix.notation import plain_text
from hatmatrix.regression.ridge import NormalEquations
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.workspace import Workspace


class _Setting(QWidget):
    """A label, a box for one of the document's texts, and a button that clears it."""

    def __init__(
        self,
        workspace: Workspace,
        label: str,
        name: str,
        change: Callable[[Document, str], Document],
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self._workspace, self._change = workspace, change
        self.box = QLineEdit(self)
        self.box.setAccessibleName(name)
        self.box.editingFinished.connect(self._type)
        self.remove_button = QToolButton(self)
        self.remove_button.setText("Remove")
        self.remove_button.setAccessibleName(f"Remove: {name}")
        self.remove_button.clicked.connect(self._remove)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(6, 2, 6, 2)
        for control in (plain_label(self, label), self.box, self.remove_button):
            self.row.addWidget(control)

    def show_text(self, text: str) -> None:
        self.setVisible(bool(text))
        if not (self.box.hasFocus() and self.box.isModified()):
            self.box.setText(text)

    def _type(self) -> None:
        """What is refused stays in the box, to be mended."""
        if not self.box.isModified():
            return
        self.box.setModified(False)
        text = self.box.text()
        try:
            self._change(self._workspace.latest, text)
        except UserError as error:
            self._refuse(error)
        else:
            self._workspace.edit(self._change, text)

    def _refuse(self, error: UserError) -> None:
        if isinstance(error, TextError):
            self.box.setCursorPosition(error.position)
        self._workspace.noticed.emit(error.reason if isinstance(error, TextError) else str(error))

    def _remove(self) -> None:
        self._workspace.edit(self._change, "")


class WeightingControls(Pane):
    """A row for the weights and a row for λ, each while the document has it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "weighting")
        self.weights = _Setting(workspace, "Weights", "The weights", set_weights, self)
        self.weights.box.setToolTip("A column, or arithmetic on columns such as 1/x^2")
        self.ridge = _Setting(workspace, "λ =", "The penalty λ", set_ridge, self)
        self.ridge.box.setMaximumWidth(90)
        self.slider = QSlider(Qt.Orientation.Horizontal, self.ridge)
        self.slider.setAccessibleName("Slide λ")
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(self._let_go)
        self.ridge.row.insertWidget(2, self.slider)
        self.setTabOrder(self.ridge.box, self.slider)
        self.column.addWidget(self.weights)
        self.column.addWidget(self.ridge)
        self._notches = [fmpq(0)]

    def redraw(self) -> None:
        document, fit = self.workspace.document, self.workspace.fit
        if fit and document.ridge and not self.slider.isSliderDown():
            self._notches = [fmpq(0), *self.result(NormalEquations.of, fit).penalties()]
            self.slider.blockSignals(True)
            self.slider.setRange(0, len(self._notches) - 1)
            self.slider.setValue(bisect_right(self._notches, fit.ridge) - 1)
            self.slider.blockSignals(False)
        self.slider.setEnabled(fit is not None)
        self.weights.show_text(document.weights)
        self.ridge.show_text(document.ridge)

    def _slide(self, notch: int) -> None:
        """While the handle is held this only previews, so that a whole slide is one undo."""
        change = self.workspace.preview if self.slider.isSliderDown() else self.workspace.edit
        change(set_ridge, plain_text(self._notches[notch]))

    def _let_go(self) -> None:
        self.workspace.edit(set_ridge, self.workspace.document.ridge)
