"""The Letters tab: a slider for each symbol, and the fit as formulas in them."""

from collections.abc import Iterator

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from hatmatrix.algebra import equation
from hatmatrix.algebra.nodes import value
from hatmatrix.algebra.polynomial_ratios import NoFormula
from hatmatrix.algebra.symbolic import MOST_LETTERS, MOST_ROWS, Formulas
from hatmatrix.algebra.symbols import H, betahat, yhat
from hatmatrix.regression import Fit
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.letters.formulas import FormulaBlocks
from hatmatrix.ui.features.letters.sliders import SymbolRow
from hatmatrix.ui.mathview.page import Block, Page

_SLIDERS_IN_VIEW = 4
_INVITATION = (
    "Type a letter such as a in a cell, and choose “Make a a symbol”. The fit then appears here as"
    " formulas in that letter, with a slider for its value. A column of y1, y2, … shows the fit as"
    " linear combinations."
)


class LettersPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "letters")
        self.rows: list[SymbolRow] = []
        self._sliders = QScrollArea(self)
        self._sliders.setAccessibleName("The letters’ values")
        self._sliders.setWidgetResizable(True)
        self._sliders.setFrameShape(QFrame.Shape.NoFrame)
        self._sliders.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._panel = QWidget(self._sliders)
        self._stack = QVBoxLayout(self._panel)
        self._stack.setContentsMargins(0, 2, 0, 2)
        self._stack.setSpacing(0)
        self._sliders.setWidget(self._panel)
        self.page = Page(workspace, self)
        self.page.setAccessibleName("Formulas")
        self.column.addWidget(self._sliders)
        self.column.addWidget(self.page, 1)
        self.setFocusProxy(self.page)
        self._question: object = None
        self._answer: FormulaBlocks | str = ""

    def redraw(self) -> None:
        workspace = self.workspace
        self._show_sliders(list(workspace.document.symbols)[:MOST_LETTERS])
        if not self.rows:
            self.page.show_message(_INVITATION)
        elif workspace.obstacle or not workspace.fit:
            self.page.show_message(workspace.obstacle)
        else:
            self.page.show_blocks(list(self._blocks(workspace.fit)))

    def _show_sliders(self, names: list[str]) -> None:
        if names != [row.name for row in self.rows]:
            for row in self.rows:
                row.hide()
                row.deleteLater()
            self.rows = [SymbolRow(self.workspace, name, self._panel) for name in names]
            for row in self.rows:
                self._stack.addWidget(row)
        for row in self.rows:
            row.redraw()
        heights = [row.sizeHint().height() for row in self.rows[:_SLIDERS_IN_VIEW]]
        self._sliders.setFixedHeight(sum(heights) + 4)
        self._sliders.setVisible(bool(names))

    def _blocks(self, fit: Fit) -> Iterator[Block]:
        document = self.workspace.document
        rows = list(fit.frame.table_rows()) if fit.n <= MOST_ROWS else None
        question = document.table, document.formula, [*document.symbols], fit.design.columns, rows
        if question != self._question:
            self._question = question
            try:
                self._answer = FormulaBlocks(Formulas(self.workspace.snapshot))
            except NoFormula as error:
                self._answer = str(error)
        if isinstance(self._answer, FormulaBlocks):
            yield from self._answer.blocks(fit.rank, self.workspace.position)
            return
        yield Block("notice", prose=(self._answer, " These are the numbers at the present values."))
        for symbol in (betahat, yhat, H):
            yield Block(symbol.name, [equation(symbol, value(symbol))], indented=True)
