"""How many digits rounded numbers need, for the arithmetic on them to give the printed answer.

Rounded to four places, an inverse times Xᵀy can miss β̂ in its first digit. So the working is redone
here from the numbers as they would be printed, with more digits until it comes out.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

import sympy
from flint import fmpq
from sympy.matrices.expressions.matexpr import MatrixElement

from hatmatrix.algebra import Expression, Values, nodes
from hatmatrix.algebra.nodes import Manner, manner_of
from hatmatrix.exact.matrix import NOISE
from hatmatrix.exact.rationals import Rational, nearly
from hatmatrix.notation import NumberStyle, Numeral, decimal
from hatmatrix.regression import Matrix
from hatmatrix.typeset.elision import MOST_SHOWN
from hatmatrix.typeset.numbers import Spot, corner, corner_rows

USUAL_DIGITS = 4
MOST_DIGITS = 30
WORKED = (None, Manner.TIDY)
"""The manners of a side that may hold arithmetic."""

_NUMBERS = (Manner.VALUE, Manner.ROOTS)
_MOST_READABLE = 15
_DIGITS_ACROSS = 48
"""In one row of a matrix."""


class _NotArithmetic(Exception):
    """The expression has letters in it, or dots in place of numbers that it needs."""


class PrintedWorking:
    """One side of a line, which has been written with some of its numbers rounded."""

    def __init__(
        self, side: Expression, spots: Sequence[Spot], values: Values, style: NumberStyle
    ) -> None:
        self._side, self._values, self._style = side, values, style
        self._spots = spots
        self._tables: dict[Expression, list[list[Rational]]] = {}
        with suppress(_NotArithmetic):
            leaves = list(self._leaves(side))
            self._tables = {leaf: corner_rows(values.of(leaf)) for leaf in leaves}

    @property
    def readable_digits(self) -> int:
        """Past this many, the line is better without this side."""
        widest = max((len(rows[0]) for rows in self._tables.values()), default=1)
        return min(_MOST_READABLE, _DIGITS_ACROSS // widest)

    def digits(self, most: int) -> int | None:
        """The significant digits that make it come out, or None if that is more than `most`."""
        if not self._tables:
            return USUAL_DIGITS
        answer = self._values.of(self._side)
        numbers = corner(answer)
        # Where rounded roots cancel, what they leave is no digit of the answer.
        floor = fmpq(0) if answer.exact else NOISE * max(nearly(k) ** 2 for k in numbers)
        aims = [self._aim(k if nearly(k) ** 2 > floor else fmpq(0), answer.exact) for k in numbers]
        digits = USUAL_DIGITS
        while digits <= most:
            miss = self._miss(digits, aims)
            if miss <= 1:
                return digits
            digits += max(1, int(math.log10(int(miss.ceil()))) - 1)
        return None

    @cached_property
    def _rounded(self) -> set[Numeral]:
        return {_digits(spot.value) for spot in self._spots if spot.rounded}

    def _miss(self, digits: int, aims: list[tuple[fmpq, fmpq]]) -> fmpq:
        """The largest error in the redone working, as a multiple of what is allowed."""

        def printed(leaf: Expression, number: Rational) -> fmpq:
            if manner_of(leaf) in _NUMBERS and _digits(number) in self._rounded:
                return _read(decimal(number, self._style.places, digits))[0]
            return nearly(number)

        given = {
            leaf: Matrix.of([[printed(leaf, number) for number in row] for row in rows])
            for leaf, rows in self._tables.items()
        }
        try:
            redone = corner(Values(given).of(self._side))
        except ZeroDivisionError:
            return fmpq(10)
        pairs = zip(redone, aims, strict=True)
        return max(abs(nearly(got) - aim) / slack for got, (aim, slack) in pairs)

    def _aim(self, answer: Rational, exact: bool) -> tuple[fmpq, fmpq]:
        """An entry of the answer as a printed decimal, and half a unit in its last place."""
        places = self._style.places
        numeral = NumberStyle(decimals=True, places=places).numeral(answer, exact)
        number, unit = _read(numeral)
        if numeral.exponent is None:
            return number, min(unit, fmpq(1, 10**places)) / 2
        return number, min(unit, fmpq(10) ** (numeral.exponent + 1 - USUAL_DIGITS)) / 2

    def _leaves(self, expression: Expression) -> Iterator[Expression]:
        """The numbers, and named vectors whose numbers an earlier line has given."""
        manner, parts = manner_of(expression), expression.args
        if manner in _NUMBERS or (manner is Manner.NAMED and expression.is_Matrix):
            yield expression
            return
        is_whole_entry = isinstance(expression, MatrixElement) and parts[0].shape == (1, 1)
        if manner in (Manner.TIDY, Manner.BRACKET) or is_whole_entry:
            parts = parts[:1]
        elif isinstance(expression, nodes.Array):
            parts = [item for row in parts[0] for item in row]
        elif isinstance(expression, sympy.Mul):
            shapes = [self._shape(part) for part in parts if part.is_Matrix]
            if any(left[1] > MOST_SHOWN for left, _ in pairwise(shapes)):
                raise _NotArithmetic
        elif not isinstance(expression, sympy.Add | sympy.Pow | sympy.Rational):
            raise _NotArithmetic
        for part in parts:
            yield from self._leaves(part)

    def _shape(self, matrix: Expression) -> tuple[int, int]:
        # Walking it first refuses a matrix of unknowns, which has no value to take a shape from.
        for _ in self._leaves(matrix):
            pass
        return self._values.of(matrix).shape


def _digits(number: Rational) -> Numeral:
    """What a number is known by, since a long one is slow to compare exactly."""
    return decimal(number, digits=MOST_DIGITS)


def _read(numeral: Numeral) -> tuple[fmpq, fmpq]:
    """A printed decimal's value, and one unit in its last place."""
    number = Decimal(numeral.ascii)
    return fmpq(*number.as_integer_ratio()), fmpq(10) ** int(number.as_tuple().exponent)
