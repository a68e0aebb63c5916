"""The two small fields in which the size of an answer is given."""

from qtpy.QtCore import QEvent, QObject, QRegularExpression, Qt, Signal
from qtpy.QtGui import QKeyEvent, QRegularExpressionValidator
from qtpy.QtWidgets import QHBoxLayout, QWidget

from hatmatrix.ui.answering.cells import AnswerCell
from hatmatrix.ui.core.pane import plain_label


class SizeEntry(QWidget):
    """Rows × columns."""

    given = Signal(int, int)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows, self.columns = self._cell("rows"), self._cell("columns")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for part in (plain_label(self, "Size"), self.rows, plain_label(self, "×"), self.columns):
            row.addWidget(part)
        row.addStretch()

    @property
    def is_being_typed(self) -> bool:
        return self.rows.hasFocus() or self.columns.hasFocus()

    def show_size(self, shape: tuple[int, int] | None) -> None:
        for cell, size in zip((self.rows, self.columns), shape or ("", ""), strict=True):
            cell.show_text(str(size))
            cell.setFixedWidth(self.fontMetrics().horizontalAdvance("columns") + 20)

    def submit(self) -> None:
        """Gives the size, or moves to the part of it that is still to come."""
        rows, columns = (int(cell.text() or 0) for cell in (self.rows, self.columns))
        if rows and columns and not self.rows.hasFocus():
            self.given.emit(rows, columns)
        else:
            (self.columns if rows else self.rows).enter()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if watched is self.columns and event.key() == Qt.Key.Key_Tab and self.columns.text():
                self.submit()
                return True
            if watched is self.rows and event.text() in ("x", "X", "×", "*", ",", " "):
                self.columns.enter()
                return True
        return False

    def _cell(self, name: str) -> AnswerCell:
        cell = AnswerCell(f"Number of {name}", self)
        cell.setPlaceholderText(name)
        cell.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,6}"), cell))
        cell.returnPressed.connect(self.submit)
        cell.left.connect(self._leave)
        cell.installEventFilter(self)
        return cell

    def _leave(self, cell: AnswerCell, down: int, across: int) -> None:
        if down > 0:
            self.submit()
        elif across:
            (self.columns if across > 0 else self.rows).enter()
