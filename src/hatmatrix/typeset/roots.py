"""Numbers of the form a/√b, written exactly and in lowest terms."""

from collections.abc import Callable
from fractions import Fraction

from flint import fmpq

from hatmatrix.exact.rationals import Rational, nearly
from hatmatrix.exact.roots import Surd, surd
from hatmatrix.regression import Matrix
from hatmatrix.typeset.elision import dots, shown
from hatmatrix.typeset.parts import Part, Radical, Sign, Stacked, beside
from hatmatrix.typeset.precedence import Binding, Written, signed, whole_number

_LONGEST_SQUARE = 10**7
"""Above or below the line."""

_AGREEMENT = Fraction(1, 10**32)
"""Of the 43 digits that a typed root carries, those that a surd must match."""


def over_roots(top: Matrix, diagonal: Matrix, by_rows: bool) -> list[list[Written]] | None:
    """The cells of `nodes.over_roots`, or None if one is approximate or too long to read."""
    if not top.exact or not diagonal.exact:
        return None
    squares: list[Rational] = [diagonal[k, k] for k in range(diagonal.shape[0])]
    return _cells(top.shape, lambda i, j: surd(top[i, j], squares[i if by_rows else j]))


def as_roots(value: Matrix) -> list[list[Written]] | None:
    """The cells of a matrix made from typed roots, if the square of each is a short fraction."""
    return _cells(value.shape, lambda i, j: _recognised(value[i, j]))


def cell_part(cell: Written) -> Part:
    return beside(*signed(cell))


def _recognised(number: Rational) -> Surd | None:
    near = nearly(number)
    square = Fraction(int(near.p), int(near.q)) ** 2
    short = square.limit_denominator(_LONGEST_SQUARE)
    if short.numerator > _LONGEST_SQUARE or abs(square - short) > square * _AGREEMENT:
        return None
    exact = fmpq(short.numerator, short.denominator)
    return surd(-exact if near < 0 else exact, exact)


def _cells(
    shape: tuple[int, int], entry: Callable[[int, int], Surd | None]
) -> list[list[Written]] | None:
    rows: list[list[Written]] = []
    for i in shown(shape[0]):
        rows.append([])
        for j in shown(shape[1]):
            if i is None or j is None:
                rows[-1].append(Written([Sign(dots(i, j))]))
            elif number := entry(i, j):
                rows[-1].append(_written(number))
            else:
                return None
    return rows


def _written(number: Surd) -> Written:
    def part(whole: int, square: int) -> Part:
        if square == 1:
            return str(whole)
        return beside(str(whole) if whole > 1 else "", Radical(str(square)))

    top, bottom = part(abs(number.top), number.top_root), part(number.bottom, number.bottom_root)
    if bottom == "1" and isinstance(top, str):
        return whole_number(top, number.top < 0)
    body = top if bottom == "1" else Stacked(top, bottom)
    return Written([body], Binding.PRODUCT, number.top < 0, digits="")
