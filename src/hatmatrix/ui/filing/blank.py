"""Asks for the size of a blank example."""

from qtpy.QtCore import Qt, Signal
from qtpy.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from hatmatrix import limits
from hatmatrix.document import edits


class BlankDialog(QDialog):
    """Asks for the rows and predictors of a new table."""

    chosen = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New blank example")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.rows, self.predictors = QSpinBox(self), QSpinBox(self)
        self.rows.setRange(1, 1000)
        self.rows.setValue(4)
        self.rows.selectAll()
        self.predictors.setRange(0, limits.MODEL_COLUMNS - 1)
        self.predictors.setValue(1)
        self.ones = QCheckBox("Add a column of ones (the intercept)", self)
        self.ones.setChecked(True)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel, self
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(self._choose)
        form = QFormLayout(self)
        form.addRow("Rows", self.rows)
        form.addRow("Predictor columns", self.predictors)
        form.addRow(self.ones)
        form.addRow(buttons)

    def _choose(self) -> None:
        size = self.rows.value(), self.predictors.value()
        self.chosen.emit(edits.blank(*size, self.ones.isChecked()))
