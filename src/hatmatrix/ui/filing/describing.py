"""Edits a document's title and note."""

from qtpy.QtCore import Qt, Signal
from qtpy.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from hatmatrix.document import Document


class DescriptionDialog(QDialog):
    edited = Signal(str, str)
    """The title and the note, after each keystroke."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Title and note")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.title = QLineEdit(document.title, self)
        self.note = QPlainTextEdit(document.note, self)
        self.note.setTabChangesFocus(True)
        self.note.setPlaceholderText("What this example shows. It appears under the data.")
        self.title.textEdited.connect(self._announce)
        self.note.textChanged.connect(self._announce)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel, self
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow("Title", self.title)
        form.addRow("Note", self.note)
        form.addRow(buttons)
        self.resize(480, 240)

    @property
    def description(self) -> tuple[str, str]:
        return self.title.text().strip(), self.note.toPlainText().strip()

    def _announce(self) -> None:
        self.edited.emit(*self.description)
