"""The size of A, as two numbers that can be stepped."""

from qtpy.QtWidgets import QHBoxLayout, QSpinBox, QWidget

from hatmatrix import limits
from hatmatrix.document.systems import resize
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.workspace import Workspace


class SystemSize(QWidget):
    """Boxes for the number of A's rows and columns."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.rows = self._box("Rows of A", limits.ROWS)
        self.columns = self._box("Columns of A", limits.MODEL_COLUMNS)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for part in (self.rows, plain_label(self, "×"), self.columns):
            row.addWidget(part)

    def follow(self) -> None:
        table = self._workspace.document.table
        for box, size in ((self.rows, table.row_count), (self.columns, len(table.names) - 1)):
            box.blockSignals(True)
            box.setValue(size)
            box.blockSignals(False)

    def _box(self, name: str, most: int) -> QSpinBox:
        box = QSpinBox(self)
        box.setAccessibleName(name)
        box.setToolTip(name)
        box.setRange(1, most)
        box.setKeyboardTracking(False)
        box.setMaximumWidth(56)
        box.valueChanged.connect(self._resize)
        return box

    def _resize(self) -> None:
        size = self.rows.value(), self.columns.value()
        self._workspace.finish_typing()
        self._workspace.edit(resize, *size)
