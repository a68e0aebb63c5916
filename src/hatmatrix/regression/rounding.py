"""How far rounding may have moved a combination of columns. docs/mathematics.md has the rules."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from flint import fmpq, fmpq_mat

from hatmatrix.exact.digits import Digits
from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.roots import long_root
from hatmatrix.progress import paced
from hatmatrix.regression.coding import Column
from hatmatrix.regression.design import Design
from hatmatrix.syntax import Name

ROUNDED_DIGITS = 9
"""A decimal with this many significant digits came from a computer."""

_DOUBLE = fmpq(1, 2**52)
_UNITS_OF_A_DOUBLE = 4
_UNITS_IN_A_CONSTANT = fmpq(3, 2)
"""Fewer, so that clock readings a microsecond apart are not taken for a constant."""

_DROPPED_ZEROS = 2
"""A cell that is shorter than its column's longest by more than this was not cut off."""

_MOST_THROUGH_A_FORMULA = fmpq(1, 10**6)
"""Of a column's spread. Beyond it, the estimate for built columns is too rough to go by."""


def approximation(
    design: Design, vector: Matrix, without: int | None = None, weighted: bool = True
) -> Rational:
    """The squared length that the rounding of values such as log 3 could give a vector.

    Exact columns add nothing, however large they are. `without` leaves out one position.
    The length is in the inner product of the weights, unless `weighted` is False.
    """
    frame = design.frame
    row = fmpq_mat(1, frame.width) if without is None else frame.rows_at([without])
    sources, factor, _ = (
        frame.weighting if frame.weighting and weighted else (range(frame.width), 1, True)
    )
    rounded = {j for column, j in design.places.items() if not design.is_exact(column)}
    squares = (
        vector.stored[j, 0] ** 2 * (frame.gram[j, k] - row[0, j] * row[0, k])
        for k, j in enumerate(sources)
        if j is not None and j in rounded
    )
    return sum(squares, fmpq(0)) * NOISE * factor


class SavedDigits:
    """The rounding of the table's columns by the program that computed or saved them."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._frame = design.frame
        typed = {name: Column.of(Name(name)) for name in design.numeric_predictors}
        self._places = {
            name: design.places[column] for name, column in typed.items() if design.is_exact(column)
        }
        self._errors: dict[str, fmpq] = {}

    @cached_property
    def may_matter(self) -> bool:
        """A quick test, which is False for nearly all data that people have typed."""
        sources = {name for column in self._design.columns for name in column.sources}
        if len(sources) == 1:
            return any(map(self.is_constant, self._design.columns))
        return any(map(self._may_be_rounded, self._places))

    def affects(self, column: Column) -> bool:
        return any(map(self._error, column.sources))

    def is_constant(self, column: Column) -> bool:
        """Whether a column of the table varies only as a total of shares does, in its last bit."""
        name = column.typed
        if name not in self._places or not self._may_be_rounded(name):
            return False
        values = self._design.unscaled([column])
        doubt = (_UNITS_IN_A_CONSTANT * _DOUBLE) ** 2 * values.dot(values)
        return self._variation(values) <= doubt and self.affects(column)

    def doubt(self, subject: Column, weights: Mapping[Column, Rational]) -> Rational:
        """The length that rounding could give a combination, which includes `subject`."""
        plain: Rational = fmpq(0)
        built: Rational = fmpq(0)
        for column, weight in weights.items():
            place = self._design.places[column]
            length = long_root(self._frame.gram[place, place])
            arithmetic = abs(weight) * (length * _UNITS_OF_A_DOUBLE * _DOUBLE)
            if column.typed or not column.parts:
                plain += arithmetic
            else:
                built += arithmetic
        for name in filter(self._error, self._places):
            using = {column: w for column, w in weights.items() if name in column.sources}
            if all(column.typed for column in using):
                plain += sum(map(abs, using.values()), fmpq(0)) * self._error(name)
            else:
                built += self._through_formula(name, using)
        spread = long_root(self._variation(self._design.unscaled([subject])))
        return plain + min(built, spread * _MOST_THROUGH_A_FORMULA)

    def _through_formula(self, name: str, weights: Mapping[Column, Rational]) -> fmpq:
        """Powers of one column share its error, so what counts is the slope of their sum."""
        source = self._variation(self._design.unscaled([Column.of(Name(name))]))
        if not source:
            return fmpq(0)
        total = self._design.unscaled(list(weights)) @ Matrix.of([[w] for w in weights.values()])
        return 4 * long_root(self._variation(total) / source) * self._error(name)

    def _variation(self, vector: Matrix) -> Rational:
        return (
            vector.dot(vector) - self._design.unscaled([Column()]).dot(vector) ** 2 / self._frame.n
        )

    def _may_be_rounded(self, name: str) -> bool:
        """Fewer than nine digits leave the numerators' sum of squares small."""
        place = self._places[name]
        bottom = max(slab.columns[place][1] for slab in self._frame.slabs)
        if bottom == 1:
            return False
        widest = bottom if str(bottom).rstrip("0") == "1" else 10 ** bottom.bit_length()
        return bool(self._frame.gram[place, place] * widest**2 >= 100 ** (ROUNDED_DIGITS - 1))

    def _error(self, name: str) -> fmpq:
        """The length of the vector of last digits, or 0 for a column that was not rounded."""
        if name not in self._errors:
            cells = Counter[Digits]()
            if name in self._places and self._may_be_rounded(name):
                for slab in paced(self._frame.slabs):
                    cells += slab.decimals(self._places[name])
            self._errors[name] = _last_digits(cells)
        return self._errors[name]


def _last_digits(cells: Counter[Digits]) -> fmpq:
    """Programs save a fixed number of digits or of places, so each cell gets the coarser unit."""
    longest = max((digits.significant for digits in cells), default=0)
    if longest < ROUNDED_DIGITS:
        return fmpq(0)
    finest = max(digits.places for digits in cells)
    square, total = fmpq(0), 0
    for digits, count in cells.items():
        dropped = min(longest - digits.significant, finest - digits.places)
        if dropped <= _DROPPED_ZEROS:
            square += count / fmpq(100) ** (digits.places + dropped)
            total += count
    # Rounding stays short of a whole unit, which is what someone who types 1.00000001 means.
    return long_root(square) * (fmpq(1, 2) if total == 1 else fmpq(9, 10))
