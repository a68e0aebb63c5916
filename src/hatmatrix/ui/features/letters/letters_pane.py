"""The fit as formulas in the student's letters."""

from collections.abc import Iterator

from hatmatrix.algebra import equation
from hatmatrix.algebra.nodes import value
from hatmatrix.algebra.polynomial_ratios import NoFormula
from hatmatrix.algebra.symbolic import MOST_ROWS, Formulas
from hatmatrix.algebra.symbols import H, betahat, yhat
from hatmatrix.regression import Fit, Snapshot
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.letters.formulas import FormulaBlocks
from hatmatrix.ui.mathview.page import Block, Page


class LettersPane(Pane):
    """β̂, the leverages, ŷ and H as formulas in the letters that the cells hold."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "letters")
        self.page = Page(workspace, self)
        self.page.setAccessibleName("Formulas")
        self.column.addWidget(self.page, 1)
        self.setFocusProxy(self.page)

    def redraw(self) -> None:
        workspace = self.workspace
        if workspace.obstacle or not workspace.fit:
            self.page.show_message(workspace.obstacle)
        else:
            self.page.show_blocks(list(self._blocks(workspace.fit)))

    def _blocks(self, fit: Fit) -> Iterator[Block]:
        formulas = self.result(_formulas, _InLetters(self.workspace.snapshot))
        if isinstance(formulas, FormulaBlocks):
            yield from formulas.blocks(fit.rank, self.workspace.position)
            return
        yield Block("notice", prose=(formulas, " These are the numbers at the present values."))
        for symbol in (betahat, yhat, H):
            yield Block(symbol.name, [equation(symbol, value(symbol))], indented=True)


class _InLetters:
    """A snapshot that equals any other with the same formulas, whatever the letters' values."""

    def __init__(self, snapshot: Snapshot) -> None:
        document, fit = snapshot.document, snapshot.fit
        assert fit
        self.snapshot = snapshot
        rows = list(fit.frame.table_rows()) if fit.n <= MOST_ROWS else None
        self._key = document.table, document.formula, [*document.symbols], fit.design.columns, rows

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _InLetters) and self._key == other._key


def _formulas(problem: _InLetters) -> FormulaBlocks | str:
    """Or why there are none."""
    try:
        return FormulaBlocks(Formulas(problem.snapshot))
    except NoFormula as error:
        return str(error)
