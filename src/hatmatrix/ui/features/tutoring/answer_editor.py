"""A blank matrix to fill in: its size first, and then a factor and the cells."""

from itertools import chain

from qtpy.QtCore import QPointF, QRectF, Qt, Signal
from qtpy.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen, QPolygonF
from qtpy.QtWidgets import QGridLayout, QHBoxLayout, QLineEdit, QWidget

from hatmatrix import limits
from hatmatrix.document.document import Answer
from hatmatrix.practice import AnswerVerdict
from hatmatrix.practice.answers import place
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.theme import Theme
from hatmatrix.ui.features.tutoring.checked_answers import CellVerdicts
from hatmatrix.ui.features.tutoring.feedback import colour_of

_STEPS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
_THIN = (1.5, Qt.PenStyle.SolidLine)
_BORDERS = {
    AnswerVerdict.WRONG: (3.0, Qt.PenStyle.SolidLine),
    AnswerVerdict.FOLLOWS: (2.0, Qt.PenStyle.DashLine),
}


class AnswerCell(QLineEdit):
    """One entry of an answer. The arrow keys leave it once the cursor can go no further."""

    entered = Signal(QWidget)
    left = Signal(object, int, int)

    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setMaxLength(limits.CELL_CHARACTERS)
        self._border: QPen | None = None

    def show_verdict(self, verdict: AnswerVerdict | None, theme: Theme) -> None:
        self.setAccessibleDescription(verdict.value if verdict else "")
        colour = QColor(colour_of(verdict, theme))
        self._border = QPen(colour, *_BORDERS.get(verdict, _THIN)) if verdict else None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._border:
            with QPainter(self) as painter:
                painter.setPen(self._border)
                painter.drawRect(QRectF(self.rect()).adjusted(1, 1, -1, -1))

    def enter(self) -> None:
        self.setFocus()
        self.selectAll()
        self.entered.emit(self)

    def show_text(self, text: str) -> None:
        """Leaves the cursor alone if the text is the same."""
        if text != self.text():
            self.setText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        down, across = _STEPS.get(event.key(), (0, 0))
        edge = len(self.text()) if across > 0 else 0
        at_edge = self.selectedText() == self.text() or self.cursorPosition() == edge
        selecting = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if down or (across and at_edge and not selecting):
            self.left.emit(self, down, across)
        else:
            super().keyPressEvent(event)


class AnswerBrackets(QWidget):
    """The square brackets around the cells."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QPen(self.palette().text().color(), 2))
            for edge, lip in ((1, 7), (self.width() - 1, self.width() - 7)):
                corners = (lip, 1), (edge, 1), (edge, self.height() - 1), (lip, self.height() - 1)
                painter.drawPolyline(QPolygonF([QPointF(x, y) for x, y in corners]))


class AnswerEditor(QWidget):
    """A name, a common factor and a matrix of cells."""

    edited = Signal(object)
    entered = Signal(QWidget)
    finished = Signal()
    """Enter was pressed in the last cell, or in any cell once all are filled."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.cells: list[list[AnswerCell]] = []
        self._verdicts: dict[AnswerCell, AnswerVerdict | None] = {}
        self.name = plain_label(self)
        self.factor = self._cell("Common factor", self)
        self.factor.setPlaceholderText("factor")
        self.factor.setToolTip("A common factor, such as 1/56. Leave it blank for none.")
        self._brackets = AnswerBrackets(self)
        self._grid = QGridLayout(self._brackets)
        self._grid.setContentsMargins(7, 5, 7, 5)
        self._grid.setSpacing(3)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 4, 8, 4)
        for part in (self.name, self.factor, self._brackets):
            row.addWidget(part, 0, Qt.AlignmentFlag.AlignVCenter)
        row.addStretch()

    @property
    def answer(self) -> Answer:
        rows = tuple(tuple(cell.text() for cell in row) for row in self.cells)
        return Answer(rows, self.factor.text())

    def show_answer(self, answer: Answer, verdicts: CellVerdicts | None, theme: Theme) -> None:
        """`verdicts` has None for a cell that has not been marked."""
        if not self.cells or answer.shape != self.answer.shape:
            self._rebuild(answer.shape)
        self.factor.show_text(answer.factor)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.25)
        self.name.setFont(font)
        metrics, self._verdicts = self.fontMetrics(), {}
        least = metrics.horizontalAdvance("0" * (7 if answer.shape[1] < 5 else 4))
        for j, texts in enumerate(zip(*answer.rows, strict=True)):
            width = max(least, *(metrics.horizontalAdvance(text[:24]) for text in texts)) + 14
            for i, text in enumerate(texts):
                cell = self.cells[i][j]
                verdict = self._verdicts[cell] = verdicts[i][j] if verdicts else None
                cell.show_text(text)
                cell.setFixedSize(width, self.factor.sizeHint().height())
                cell.show_verdict(verdict, theme)
        longest = max(metrics.horizontalAdvance(text) for text in ("factor", answer.factor[:16]))
        self.factor.setFixedWidth(longest + 22)

    def enter(self) -> None:
        """Put the cursor in the first cell that needs it."""
        cells = list(chain(*self.cells))
        next(filter(self._needs_work, cells), cells[0]).enter()

    def _needs_work(self, cell: AnswerCell) -> bool:
        return not cell.text().strip() or self._verdicts.get(cell) is AnswerVerdict.WRONG

    def _rebuild(self, shape: tuple[int, int]) -> None:
        for cell in chain(*self.cells):
            self._grid.removeWidget(cell)
            cell.hide()
            cell.deleteLater()
        rows, columns = map(range, shape)
        self.cells = [
            [self._cell(place(i, j, shape), self._brackets) for j in columns] for i in rows
        ]
        for i, row in enumerate(self.cells):
            for j, cell in enumerate(row):
                self._grid.addWidget(cell, i, j)
                cell.show()

    def _cell(self, name: str, parent: QWidget) -> AnswerCell:
        cell = AnswerCell(name, parent)
        cell.textEdited.connect(self._announce)
        cell.returnPressed.connect(self._advance)
        cell.entered.connect(self.entered)
        cell.left.connect(self._move)
        return cell

    def _announce(self) -> None:
        self.edited.emit(self.answer)

    def _advance(self) -> None:
        cells = [self.factor, *chain(*self.cells)]
        at = next(k for k, cell in enumerate(cells) if cell is self.sender())
        if following := next(filter(self._needs_work, cells[at + 1 :]), None):
            following.enter()
        else:
            self.finished.emit()

    def _move(self, cell: AnswerCell, down: int, across: int) -> None:
        places = {c: (i, j) for i, row in enumerate(self.cells) for j, c in enumerate(row)}
        i, j = places.get(cell, (0, -1))
        i, j = i + down, j + across
        if j == -1:
            self.factor.enter()
        elif (i, j) in places.values():
            self.cells[i][j].enter()
