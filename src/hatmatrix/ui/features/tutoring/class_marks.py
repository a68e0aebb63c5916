"""The marks of a folder of handed-in documents, as a table."""

from pathlib import Path

from qtpy.QtCore import Qt, Signal
from qtpy.QtGui import QColor
from qtpy.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from hatmatrix.practice import TASKS, ClassMarks
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.text import legible, tooltip
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.tutoring.feedback import SIGNS, colour_of, shown_verdict


class ClassMarksDialog(QDialog):
    """A row of signs and a score for each document, and the commonest mistakes."""

    opened = Signal(object)
    """The path of a document that the instructor wants to see."""

    def __init__(
        self, marks: ClassMarks, folder: Path, workspace: Workspace, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Marks")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._paths = [folder / marked.file for marked in marks.documents]
        names = [legible(task.label.say(workspace.notation)) for task in TASKS.values()]
        self.table = table = QTableWidget(len(marks.documents), len(names) + 2, self)
        table.setHorizontalHeaderLabels(["File", *names, "Score"])
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        for row, marked in enumerate(marks.documents):
            table.setItem(row, 0, _item(marked.file, marked.title))
            for key, found in marked.marks.items():
                item = _item(SIGNS[shown_verdict(found)], found.message)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setForeground(QColor(colour_of(shown_verdict(found), workspace.theme)))
                table.setItem(row, 1 + list(TASKS).index(key), item)
            table.setItem(row, len(names) + 1, _item(f"{marked.score} of {len(names)}"))
        table.resizeColumnsToContents()
        table.horizontalHeader().setSectionResizeMode(
            0, table.horizontalHeader().ResizeMode.Stretch
        )
        table.cellActivated.connect(self._open)
        self.notes = QPlainTextEdit("\n".join(marks.remarks(workspace.notation)), self)
        self.notes.setReadOnly(True)
        self.notes.setTabChangesFocus(True)
        key = "✓ right,  → right given an earlier error,  ✗ wrong.  Enter opens a document."
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, self)
        buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        for part, stretch in (
            (table, 2),
            (plain_label(self, key), 0),
            (self.notes, 1),
            (buttons, 0),
        ):
            column.addWidget(part, stretch)
        self.resize(780, 560)

    def _open(self, row: int) -> None:
        self.opened.emit(self._paths[row])


def _item(text: str, more: str = "") -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setToolTip(tooltip(more))
    return item
