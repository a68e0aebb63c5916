"""Symbols, indices and dimensions in the course's notation."""

from dataclasses import dataclass, field

import sympy

from hatmatrix.algebra import Expression, Values
from hatmatrix.algebra import symbols as s
from hatmatrix.notation import Glyph, Notation, NumberStyle
from hatmatrix.regression import Fit
from hatmatrix.typeset.dialect import INKS
from hatmatrix.typeset.parts import (
    Bracketed,
    Lettered,
    Part,
    Primed,
    Quoted,
    Scripted,
    Sign,
    beside,
)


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

    @property
    def has_typed_roots(self) -> bool:
        """Whether X is exact but for factors such as 1/√2, each of a whole column."""
        return self.fit is not None and self.fit.space.exact and not self.fit.X.exact


class Letters:
    """Writes symbols, their indices and their dimensions."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def symbol(self, name: str, bold: bool = False, below: Part = "", index: Part = "") -> Part:
        """A key of `Notation.glyphs` or a letter, then perhaps an underscore and a subscript.

        A subscript may be in brackets. Its parts are separated by commas, and # is `index`.
        """
        notation = self._context.notation
        stem, _, suffix = name.partition("_")
        written: Part = Lettered(notation.glyphs.get(stem) or Glyph(stem), bold, INKS.get(stem))
        if stem == "p" and notation.columns == "p+1":
            written = Bracketed(beside(written, Sign("+"), "1"))
        parts = filter(None, suffix.strip("()").split(","))
        marks = beside(*(index if part == "#" else self._mark(part) for part in parts))
        below = beside(Bracketed(marks) if suffix.startswith("(") else marks, below)
        return Scripted(written, below) if below else written

    def _mark(self, part: str) -> Part:
        glyphs = self._context.notation.glyphs
        if not part.isalpha():
            return part if part.isdigit() else Sign(part)
        return Lettered(glyphs[part]) if part in glyphs else Quoted(part)

    def typed(self, name: str) -> Part:
        """A symbol from the cells, with the digits at its end as a subscript."""
        stem = name.rstrip("0123456789")
        written = Quoted(stem.removesuffix("_") or stem)
        return Scripted(written, name[len(stem) :]) if stem != name else written

    def element(self, name: str, matrix: Expression, row: Expression, column: Expression) -> Part:
        """Such as β₀, eᵢ or h₂₃."""
        name = "h" if name == "H" else name.removesuffix("_*")
        return self.symbol(name, below=self.indices(matrix, row, column))

    def indices(self, matrix: Expression, row: Expression, column: Expression) -> Part:
        sides = zip((row, column), matrix.shape, strict=True)
        indices = [self.index(index, size) for index, size in sides if size != 1]
        if len(indices) == 2 and any(isinstance(k, str) and len(k) > 1 for k in indices):
            indices.insert(1, Sign(","))
        return beside(*indices)

    def index(self, index: Expression, size: Expression) -> Part:
        """Observations keep the numbers of their rows, and coefficients may start at 0."""
        fit = self._context.fit
        if not index.is_Integer:
            return self.symbol(index.name)
        if fit and size == s.n:
            return str(fit.frame.table_row(int(index)) + 1)
        if fit and size == s.rank:
            return self.index(sympy.Integer(fit.kept[int(index)]), s.p)
        if fit and size == s.p:
            return str(int(index) + self._context.notation.first_coefficient(fit.leading_ones))
        return str(int(index) + 1)

    def shape(self, rows: Expression, columns: Expression) -> Part:
        return beside(self._size(rows), Sign("×"), self._size(columns))

    def _size(self, size: Expression) -> Part:
        """A number, a letter, or a letter and one more, as in n − 1 and n − r."""
        if isinstance(size, sympy.Symbol):
            return self.symbol(size.name)
        if not isinstance(size, sympy.Add):
            return str(size)
        more, letter = size.as_coeff_Add()
        if not more:
            first, second = size.args
            return Bracketed(beside(self._size(first), Sign("−"), self._size(-second)))
        sign = Sign("+" if more > 0 else "−")
        return Bracketed(beside(self._size(letter), sign, str(abs(more))))

    def transposed(self, base: Part) -> Part:
        return (
            Scripted(base, above="T") if self._context.notation.transpose == "T" else Primed(base)
        )
