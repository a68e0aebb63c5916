"""A value of the calculator as text for other programs, with its roots and letters."""

import re
from dataclasses import dataclass

from hatmatrix.calculator.placing import typed_entries
from hatmatrix.export.copying import WholeMatrix, numpy_array, r_matrix
from hatmatrix.export.results_csv import as_decimal
from hatmatrix.language import MatrixValue, scalars
from hatmatrix.notation import NumberStyle
from hatmatrix.progress import paced
from hatmatrix.typeset.entries import entry_written
from hatmatrix.typeset.latex import Latex
from hatmatrix.typeset.parts import beside, render
from hatmatrix.typeset.precedence import signed

_FUNCTION = re.compile(r"\b(?=[a-z]+\()")


@dataclass(frozen=True)
class WholeValue:
    """Every entry, however few the screen shows."""

    value: MatrixValue
    style: NumberStyle

    def text(self) -> str:
        """As it would be typed in the calculator."""
        rows = "; ".join(", ".join(row) for row in typed_entries(self.value))
        return rows if self.value.is_number else f"[{rows}]"

    def latex(self) -> str:
        if fractions := self._fractions:
            return fractions.latex()
        latex = Latex()
        cells = [
            [render(beside(*signed(entry_written(entry, self.style))), latex) for entry in row]
            for row in paced(self.value.rows())
        ]
        return cells[0][0] if self.value.is_number else latex.matrix(cells)

    def spreadsheet(self) -> str:
        """In decimals, because a spreadsheet reads 9/7 as a date."""
        cells = (
            typed_entries(self.value)
            if self.value.lettered
            else [[as_decimal(scalars.approximate(e)) for e in row] for row in self.value.rows()]
        )
        return "".join("\t".join(row) + "\n" for row in cells)

    def r(self) -> str:
        fractions = self._fractions
        return fractions.r() if fractions else r_matrix(typed_entries(self.value))

    def numpy(self) -> str:
        if fractions := self._fractions:
            return fractions.numpy()
        return numpy_array([[_FUNCTION.sub("np.", e) for e in row] for row in self.value.strings()])

    @property
    def _fractions(self) -> WholeMatrix | None:
        matrix = self.value.fractions
        return WholeMatrix(matrix, self.style) if matrix and all(matrix.shape) else None
