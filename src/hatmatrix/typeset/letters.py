"""Symbols, indices and dimensions in the course's notation."""

from dataclasses import dataclass, field

import sympy

from hatmatrix.algebra import Expression, Values
from hatmatrix.algebra import symbols as s
from hatmatrix.notation import Glyph, Notation, NumberStyle
from hatmatrix.regression import Fit
from hatmatrix.typeset.dialect import Dialect

_ROLES = {"X": "X", "yhat": "fitted", "e": "residual"}


@dataclass(frozen=True)
class Context:
    """What an expression is written with: the student's numbers, and the course's habits."""

    values: Values = field(default_factory=lambda: Values({}))
    notation: Notation = field(default_factory=Notation)
    style: NumberStyle = field(default_factory=NumberStyle)
    fit: Fit | None = None

    @classmethod
    def of(cls, fit: Fit, notation: Notation, decimals: bool = False) -> "Context":
        return cls(
            Values.of_fit(fit), notation, NumberStyle(decimals, fit.design.has_decimals), fit
        )


class Letters:
    def __init__(self, dialect: Dialect, context: Context) -> None:
        self._dialect = dialect
        self._context = context

    def symbol(self, name: str, bold: bool = False, below: str = "") -> str:
        """What follows an underscore in the name is a subscript."""
        d, notation = self._dialect, self._context.notation
        stem, _, suffix = name.partition("_")
        written = d.letter(notation.glyphs.get(stem) or Glyph(stem), bold, _ROLES.get(stem))
        if stem == "p" and notation.columns == "p+1":
            written = d.brackets(d.beside(written, d.sign("+"), "1"))
        marks = [suffix] if suffix.isdigit() else map(d.sign, suffix)
        below = d.beside(*marks, below)
        return d.scripts(written, below) if below else written

    def element(self, matrix: Expression, row: Expression, column: Expression) -> str:
        """Such as β₀, eᵢ or h₂₃."""
        d = self._dialect
        sides = list(zip((row, column), matrix.shape, strict=True))
        indices = [self.index(index, size) for index, size in sides if size != 1]
        if len(indices) == 2 and max(map(len, indices)) > 1:
            indices.insert(1, d.sign(","))
        return self.symbol("h" if matrix == s.H else matrix.name, below=d.beside(*indices))

    def index(self, index: Expression, size: Expression) -> str:
        """Observations keep the numbers of their rows, and coefficients may start at 0."""
        fit = self._context.fit
        if not index.is_Integer:
            return self.symbol(index.name)
        if fit and size == s.n:
            return str(fit.frame.table_row(int(index)) + 1)
        if fit and size == s.p:
            return str(int(index) + self._context.notation.first_coefficient(fit.leading_ones))
        return str(int(index) + 1)

    def shape(self, rows: Expression, columns: Expression) -> str:
        sizes = [
            self.symbol(k.name) if isinstance(k, sympy.Symbol) else str(k) for k in (rows, columns)
        ]
        return self._dialect.beside(sizes[0], self._dialect.sign("×"), sizes[1])

    def transposed(self, base: str) -> str:
        d = self._dialect
        return (
            d.scripts(base, above="T") if self._context.notation.transpose == "T" else d.prime(base)
        )
