"""A field for a line of algebra, with its typeset preview and verdict as blocks for a page."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from qtpy.QtWidgets import QLineEdit, QWidget

from hatmatrix.algebra import Line
from hatmatrix.errors import UserError
from hatmatrix.notation import Notation
from hatmatrix.typeset import Context
from hatmatrix.ui.mathview.block import Block

if TYPE_CHECKING:
    from hatmatrix.practice.lines import Judgement


class LineEntry(QLineEdit):
    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setToolTip(
            "Transpose is ', inverse is ^-1, and β, β̂ and ŷ are beta, betahat and yhat."
        )
        self.judgement: Judgement | None = None
        self._last: Line | None = None
        self.textChanged.connect(self._forget)

    def blocks(self, read: Callable[[str, Notation], Line], notation: Notation) -> Iterator[Block]:
        """While a line is only half typed, the preview stays at the last that could be read."""
        try:
            self._last = read(self.text(), notation)
        except UserError:
            if self.judgement or not self.text().strip():
                self._last = None
        if self._last:
            yield Block("preview", [self._last], indented=True)
        if found := self.judgement:
            sign = {"true": "✓ ", "false": "✗ ", "shape": "✗ "}.get(found.verdict, "")
            yield Block("verdict", prose=(sign, *found.message), indented=True)
            if found.example:
                context = replace(Context(found.values), notation=notation)
                *data, outcome = found.example
                sides = tuple(side for line in data for side in line.sides)
                lines = [Line(sides, (("=", ",") * len(data))[:-1]), outcome]
                prose = ("A counterexample:",)
                yield Block("example", lines, prose, indented=True, boxed=True, context=context)

    def _forget(self) -> None:
        self.judgement = None
