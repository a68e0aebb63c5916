"""Choosing a problem by its kind and seed."""

from qtpy.QtCore import QRegularExpression, Qt
from qtpy.QtGui import QRegularExpressionValidator
from qtpy.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from hatmatrix.notation import Notation
from hatmatrix.practice import kind_titles
from hatmatrix.ui.features.practise.session import Session


class ProblemDialog(QDialog):
    """A kind of problem and, if wanted, its seed."""

    def __init__(self, session: Session, notation: Notation, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.setWindowTitle("Choose a problem")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.kinds = QComboBox(self)
        for name, title in kind_titles(notation).items():
            self.kinds.addItem(title, name)
        self.kinds.setCurrentIndex(self.kinds.findData(session.kind))
        self.seed = QLineEdit(self)
        self.seed.setPlaceholderText("any")
        self.seed.setToolTip("The same kind and seed give the same problem on every computer")
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,9}"), self))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        buttons.addButton("Start", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(self._start)
        form = QFormLayout(self)
        form.addRow("&Kind", self.kinds)
        form.addRow("&Seed", self.seed)
        form.addRow(buttons)

    def _start(self) -> None:
        self._session.kind = self.kinds.currentData()
        self._session.start_problem(int(self.seed.text()) if self.seed.text() else None)
