"""The student's numbers as written: a common denominator in front, and long runs elided."""

from typing import NamedTuple

from hatmatrix.algebra import Expression
from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import NumberStyle, Numeral, decimal
from hatmatrix.notation.alike import alike
from hatmatrix.records import record
from hatmatrix.regression import Matrix
from hatmatrix.typeset.elision import dots, shown
from hatmatrix.typeset.parts import Part, Sign, Spotted, Stacked, beside, table


class Spot(NamedTuple):
    """One written number: which entry of what it is, and its whole value."""

    expression: Expression
    row: int
    column: int
    value: Rational
    exact: bool
    observation: int | None = None
    """The position of the observation that it belongs to, if it belongs to one."""

    rounded: bool = False


@record
class SignificantStyle(NumberStyle):
    """Decimals with a given number of significant digits, however many that is."""

    decimals: bool = True
    significant: int = 4

    def numeral(self, number: Rational, exact: bool = True) -> Numeral:
        numeral = decimal(number, digits=self.significant)
        return numeral if exact else numeral._replace(rounded=True)


def corner_rows(value: Matrix) -> list[list[Rational]]:
    """The entries that are written."""
    return value.entries(*([k for k in shown(size) if k is not None] for size in value.shape))


def corner(value: Matrix) -> list[Rational]:
    """The entries that are written, row by row."""
    return [number for row in corner_rows(value) for number in row]


def has_denominator(value: Matrix, style: NumberStyle) -> bool:
    if value.shape == (1, 1):
        return style.numeral(value.scalar, value.exact).denominator is not None
    return style.factored(corner(value), value.exact)[0] > 1


class NumberWriter:
    """Turns values into parts. It keeps a spot for each number that it writes."""

    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self.digits: int | None = None
        """Significant digits for a number that has to be rounded, if it needs more than usual."""
        self.marking = False
        """Whether a rounded number carries its own ≈, because no equals sign can."""

    def scalar(self, expression: Expression, value: Matrix, style: NumberStyle) -> Numeral:
        """The numeral of a new spot, which is then the last of `spots`."""
        number, exact = value[0, 0], value.exact
        return self._kept(
            Spot(expression, 0, 0, number, exact), style.numeral(number, exact), style
        )

    def matrix(
        self, expression: Expression, value: Matrix, style: NumberStyle, factored: bool = True
    ) -> tuple[Part, Part]:
        """The factor in front (or nothing), and the matrix."""
        rows, columns = map(shown, value.shape)
        flat = corner(value)
        denominator, numerals = (
            style.factored(flat, value.exact) if factored else (1, alike(flat, value.exact, style))
        )
        pending = iter(zip(flat, numerals, strict=True))

        def cell(i: int | None, j: int | None) -> Part:
            if i is None or j is None:
                return Sign(dots(i, j))
            number, numeral = next(pending)
            observation = i if value.left else j if value.right else None
            spot = Spot(expression, i, j, number, value.exact, observation)
            return self._cell(self._kept(spot, numeral, style), slashed=not factored)

        factor = Stacked("1", str(denominator)) if denominator > 1 else ""
        return factor, table([cell(i, j) for j in columns] for i in rows)

    def augmented(
        self, expression: Expression, value: Matrix, style: NumberStyle, bar: int
    ) -> Part:
        def cell(i: int, j: int, number: Rational) -> Part:
            spot = Spot(expression, i, j, number, value.exact)
            return self._cell(self._kept(spot, style.numeral(number, value.exact), style))

        rows = enumerate(value.tolist())
        return table(([cell(i, *at) for at in enumerate(row)] for i, row in rows), bar)

    def _cell(self, numeral: Numeral, slashed: bool = False) -> Part:
        number = Spotted(len(self.spots) - 1, numeral, slashed)
        return beside(Sign("≈"), number) if self.marking and numeral.rounded else number

    def _kept(self, spot: Spot, numeral: Numeral, style: NumberStyle) -> Numeral:
        if not numeral.rounded:
            self.spots.append(spot)
            return numeral
        self.spots.append(spot._replace(rounded=True))
        if self.digits is None:
            return numeral
        return decimal(spot.value, style.places, self.digits)._replace(rounded=True)
