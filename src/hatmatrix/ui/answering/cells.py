"""The cells in which a matrix is typed."""

from collections.abc import Callable, Sequence
from itertools import chain

from qtpy.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from qtpy.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen, QPolygonF
from qtpy.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from hatmatrix import limits
from hatmatrix.practice import AnswerVerdict
from hatmatrix.practice.answers import place
from hatmatrix.ui.answering.feedback import colour_of
from hatmatrix.ui.core.theme import Theme
from hatmatrix.ui.core.workspace import Workspace

CellVerdicts = Sequence[Sequence[AnswerVerdict | None]]
"""With None for a cell that has not been marked."""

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
_EDGE = 7
"""From a bracket's outer side to its cells."""


class AnswerCell(QLineEdit):
    """One entry of an answer. The arrow keys leave it once the cursor can go no further."""

    left = Signal(object, int, int)
    """The cell, and the steps down and across."""

    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setMaxLength(limits.CELL_CHARACTERS)
        self.verdict: AnswerVerdict | None = None
        self._border: QPen | None = None

    @property
    def needs_work(self) -> bool:
        return not self.text().strip() or self.verdict is AnswerVerdict.WRONG

    def show_verdict(self, verdict: AnswerVerdict | None, theme: Theme) -> None:
        self.verdict = verdict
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


class CellGrid(QWidget):
    """Cells between square brackets. A single cell has none."""

    edited = Signal()
    finished = Signal()
    """Enter was pressed, and no later cell needs work."""

    left = Signal(int, int)
    """An arrow key would lead out of the grid, by these steps down and across."""

    def __init__(self, workspace: Workspace, parent: QWidget, as_vectors: bool = False) -> None:
        """With `as_vectors`, each column has its own brackets, and Enter goes down."""
        super().__init__(parent)
        self._workspace, self._as_vectors = workspace, as_vectors
        self.cells: list[list[AnswerCell]] = []
        self.digits = 7
        """The least that a cell has room for."""

        self.on_enter: Callable[[AnswerCell], None] = self.advance
        """What Enter does in a cell."""

        self._bar = 0
        self._grid = QGridLayout(self)
        self._grid.setVerticalSpacing(3)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(cell.text() for cell in row) for row in self.cells)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0]) if self.cells else 0

    def show_rows(
        self, rows: Sequence[Sequence[str]], verdicts: CellVerdicts | None = None, bar: int = 0
    ) -> None:
        """A line is drawn after `bar` columns."""
        shape, metrics, self._bar = (len(rows), len(rows[0])), self.fontMetrics(), bar
        if shape != self.shape:
            self._reshape(shape)
        edges = (0, 0) if self._is_bare else (_EDGE, 5)
        self._grid.setContentsMargins(*edges, *edges)
        self._grid.setHorizontalSpacing(4 * _EDGE if self._as_vectors else 7 if bar else 3)
        digits = 2 * self.digits if self._is_bare else self.digits if shape[1] < 5 else 4
        for j, texts in enumerate(zip(*rows, strict=True)):
            width = max(metrics.horizontalAdvance(text[:24]) for text in ("0" * digits, *texts))
            for i, text in enumerate(texts):
                cell = self.cells[i][j]
                cell.show_text(text)
                cell.setFixedSize(width + 14, cell.sizeHint().height())
                cell.show_verdict(verdicts[i][j] if verdicts else None, self._workspace.theme)
        self.update()

    def enter(self) -> None:
        """Put the cursor in the first cell that needs it."""
        cells = self._in_order()
        next((cell for cell in cells if cell.needs_work), cells[0]).enter()

    def advance(self, after: AnswerCell | None = None) -> None:
        """On to the next cell that needs work, if there is one."""
        cells = self._in_order()
        later = cells[cells.index(after) + 1 :] if after else cells
        if following := next((cell for cell in later if cell.needs_work), None):
            following.enter()
        else:
            self.finished.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_bare or not self.cells:
            return
        first, bottom = self.cells[0], self.height() - 1
        spans = [(cell, cell) for cell in first] if self._as_vectors else [(first[0], first[-1])]
        with QPainter(self) as painter:
            painter.setPen(QPen(self.palette().text().color(), 2))
            for start, end in spans:
                for lip, way in ((start.x(), -1), (end.x() + end.width(), 1)):
                    edge = lip + way * (_EDGE - 1)
                    corners = (lip, 1), (edge, 1), (edge, bottom), (lip, bottom)
                    painter.drawPolyline(QPolygonF([QPointF(x, y) for x, y in corners]))
            if 0 < self._bar < len(first):
                painter.setPen(self.palette().text().color())
                painter.drawLine(
                    QLineF(first[self._bar].x() - 4, 3, first[self._bar].x() - 4, bottom - 3)
                )

    @property
    def _is_bare(self) -> bool:
        return self.shape == (1, 1) and not self._as_vectors

    def _in_order(self) -> list[AnswerCell]:
        return list(chain(*(zip(*self.cells, strict=True) if self._as_vectors else self.cells)))

    def _reshape(self, shape: tuple[int, int]) -> None:
        """Cells that are in both shapes stay, and so does the cursor."""
        old = {(i, j): cell for i, row in enumerate(self.cells) for j, cell in enumerate(row)}
        rows, columns = map(range, shape)
        self.cells = [
            [old.pop((i, j)) if (i, j) in old else self._cell(i, j) for j in columns] for i in rows
        ]
        for i, row in enumerate(self.cells):
            for j, cell in enumerate(row):
                vector = f"Vector {j + 1}, entry {i + 1}"
                cell.setAccessibleName(vector if self._as_vectors else place(i, j, shape))
        for cell in old.values():
            if cell.hasFocus():
                self.cells[-1][-1].enter()
            self._grid.removeWidget(cell)
            cell.hide()
            cell.deleteLater()

    def _cell(self, row: int, column: int) -> AnswerCell:
        cell = AnswerCell("", self)
        cell.textEdited.connect(self.edited)
        cell.returnPressed.connect(self._advance_from_sender)
        cell.left.connect(self._move)
        self._grid.addWidget(cell, row, column)
        cell.show()
        return cell

    def _advance_from_sender(self) -> None:
        self.on_enter(next(cell for cell in self._in_order() if cell is self.sender()))

    def _move(self, cell: AnswerCell, down: int, across: int) -> None:
        places = {c: (i, j) for i, row in enumerate(self.cells) for j, c in enumerate(row)}
        i, j = places[cell]
        if (i + down, j + across) in places.values():
            self.cells[i + down][j + across].enter()
        else:
            self.left.emit(down, across)
