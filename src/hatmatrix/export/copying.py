"""Steps and whole matrices as text for other programs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from flint import fmpq

from hatmatrix.algebra import Line
from hatmatrix.errors import UserError
from hatmatrix.exact.rationals import exactly
from hatmatrix.export.cells import as_copied, keeps_fraction
from hatmatrix.export.results_csv import as_decimal
from hatmatrix.language import Message, Statement
from hatmatrix.lessons import Prose
from hatmatrix.notation import NumberStyle, Numeral
from hatmatrix.progress import paced
from hatmatrix.regression import Matrix
from hatmatrix.typeset import Printer
from hatmatrix.typeset.latex import Latex

MOST_ENTRIES = 1_000_000


def passage(printer: Printer, prose: Prose | Message, lines: Iterable[Line | Statement]) -> str:
    return "\n".join(filter(None, [printer.prose(prose), *map(printer.line, lines)]))


def r_matrix(cells: list[list[str]]) -> str:
    rows = [", ".join(row) for row in cells]
    if list(map(len, cells)) == [1]:
        return rows[0]
    return "matrix(c(\n  " + ",\n  ".join(rows) + f"\n), nrow = {len(rows)}, byrow = TRUE)"


def numpy_array(cells: list[list[str]]) -> str:
    rows = [", ".join(row) for row in cells]
    if list(map(len, cells)) == [1]:
        return rows[0]
    return "np.array([\n" + "".join(f"    [{row}],\n" for row in rows) + "], float)"


@dataclass(frozen=True)
class WholeMatrix:
    """A matrix as text, with every entry, however few the screen shows."""

    value: Matrix
    style: NumberStyle

    def spreadsheet(self) -> str:
        """In decimals, because a spreadsheet reads 9/7 as a date."""
        return "".join("\t".join(row) + "\n" for row in self._written(as_decimal))

    def r(self) -> str:
        return r_matrix(self._written(self._code))

    def numpy(self) -> str:
        return numpy_array(self._written(self._code))

    def latex(self) -> str:
        latex, (height, width) = Latex(), self.value.shape
        if height * width == 1:
            return self._typeset(exactly(self.value.scalar))
        flat = [number for row in self._rows() for number in row]
        denominator, numerals = self.style.factored(flat[:10_000], self.value.exact)
        if denominator == 1 or len(numerals) < len(flat):
            return latex.matrix(self._written(self._typeset))
        cells = list(map(latex.number, numerals))
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        return latex.beside(latex.fraction("1", str(denominator)), latex.matrix(rows))

    def _rows(self) -> Iterable[list[fmpq]]:
        height, width = self.value.shape
        if height * width > MOST_ENTRIES:
            raise UserError(
                f"This matrix is {height:,} × {width:,}, and at most {MOST_ENTRIES:,} entries can "
                "be copied. For the leverages, export the results table."
            )
        step, whole = max(1, 2000 // width), replace(self.value, stored=self.value.core)
        for start in paced(range(0, height, step)):
            rows = range(start, min(height, start + step))
            yield from (list(map(exactly, row)) for row in whole.entries(rows, range(width)))

    def _written(self, write: Callable[[fmpq], str]) -> list[list[str]]:
        return [list(map(write, row)) for row in self._rows()]

    def _code(self, number: fmpq) -> str:
        return as_copied(number, self.value.exact, self.style)

    def _typeset(self, number: fmpq) -> str:
        numeral = self.style.numeral(number, self.value.exact)
        if numeral.rounded and keeps_fraction(number, self.value.exact, self.style):
            below = str(number.q) if number.q > 1 else None
            numeral = Numeral(str(abs(number.p)), number < 0, below)
        return Latex().number(numeral)
