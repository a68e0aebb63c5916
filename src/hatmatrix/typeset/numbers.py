"""The student's numbers as written: a common denominator in front, and long runs elided."""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq

from hatmatrix.algebra import Expression
from hatmatrix.notation import NumberStyle, Numeral
from hatmatrix.regression import Matrix
from hatmatrix.typeset.dialect import Dialect

MOST_SHOWN = 8


class Spot(NamedTuple):
    """One written number: which entry of what it is, and its whole value."""

    expression: Expression
    row: int
    column: int
    value: fmpq
    exact: bool
    observation: int | None = None
    """The position of the observation that it belongs to, if it belongs to one."""


def shown(count: int) -> Sequence[int | None]:
    """The indices that are written, with None for the dots."""
    return range(count) if count <= MOST_SHOWN else [0, 1, 2, None, count - 1]


def dots(row: int | None, column: int | None) -> str:
    return "⋯" if row is not None else "⋮" if column is not None else "⋱"


def corner(value: Matrix) -> list[fmpq]:
    """The entries that are written, row by row."""
    table = value.entries(*([k for k in shown(size) if k is not None] for size in value.shape))
    return [number for row in table for number in row]


def has_denominator(value: Matrix, style: NumberStyle) -> bool:
    if value.shape == (1, 1):
        return style.numeral(value.scalar, value.exact).denominator is not None
    return style.factored(corner(value), value.exact)[0] > 1


class NumberWriter:
    """Keeps a spot for each number that it writes, and notes whether it has had to round."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self.spots: list[Spot] = []
        self.rounded = False

    def scalar(self, expression: Expression, value: Matrix, numeral: Numeral) -> str:
        return self._spot(Spot(expression, 0, 0, value.scalar, value.exact), numeral)

    def matrix(self, expression: Expression, value: Matrix, style: NumberStyle) -> tuple[str, str]:
        """The factor in front (or nothing), and the matrix."""
        d = self._dialect
        rows, columns = map(shown, value.shape)
        flat = corner(value)
        denominator, numerals = style.factored(flat, value.exact)
        pending = iter(zip(flat, numerals, strict=True))

        def cell(i: int | None, j: int | None) -> str:
            if i is None or j is None:
                return d.sign(dots(i, j))
            number, numeral = next(pending)
            observation = i if value.left else j if value.right else None
            return self._spot(Spot(expression, i, j, number, value.exact, observation), numeral)

        factor = d.fraction("1", str(denominator)) if denominator > 1 else ""
        return factor, d.matrix([[cell(i, j) for j in columns] for i in rows])

    def augmented(self, expression: Expression, value: Matrix, style: NumberStyle, bar: int) -> str:
        def cell(i: int, j: int, number: fmpq) -> str:
            spot = Spot(expression, i, j, number, value.exact)
            return self._spot(spot, style.numeral(number, value.exact))

        rows = enumerate(value.tolist())
        return self._dialect.matrix(
            [[cell(i, *at) for at in enumerate(row)] for i, row in rows], bar
        )

    def _spot(self, spot: Spot, numeral: Numeral) -> str:
        self.spots.append(spot)
        self.rounded |= numeral.rounded
        return self._dialect.spot(len(self.spots) - 1, self._dialect.number(numeral))
