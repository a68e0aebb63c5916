"""The lines of a row reduction that are done."""

from qtpy.QtWidgets import QGridLayout, QLabel, QWidget

from hatmatrix.calculator.working.pieces import table
from hatmatrix.language import Statement
from hatmatrix.practice.reduction.moves import moves_text
from hatmatrix.practice.reduction.progress import ReductionProgress
from hatmatrix.ui.answering.typeset_view import TypesetView
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block


class ReductionHistory(QWidget):
    """The first matrix, and then each move beside the matrix that it gave."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._lines: list[tuple[QLabel, TypesetView]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(0)
        self._grid.setColumnStretch(1, 1)

    def show_progress(self, progress: ReductionProgress, move_width: int) -> None:
        reduction = progress.reduction
        shown = [("Start", reduction.start)]
        shown += [(moves_text(line.moves), rows) for line, rows in progress.stages]
        while len(self._lines) < len(shown):
            label, view = plain_label(self, wrap=True), TypesetView(self._workspace, self)
            self._grid.addWidget(label, len(self._lines), 0)
            self._grid.addWidget(view, len(self._lines), 1)
            self._lines.append((label, view))
        for (label, view), (move, rows) in zip(self._lines, shown, strict=False):
            label.setText(move.replace(",  ", "\n"))
            label.setFixedWidth(move_width)
            label.show()
            view.show_blocks([Block("rows", [Statement((table(rows, reduction.bar),))])])
        for label, view in self._lines[len(shown) :]:
            label.hide()
            view.show_blocks(())

    def text(self) -> str:
        shown = ((label, view) for label, view in self._lines if view.blocks)
        return "\n".join(f"{label.text()}: {view.text()}" for label, view in shown)
