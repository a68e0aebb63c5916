"""Numbers of the form a/√b, written exactly and in lowest terms."""

from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.roots import Surd, surd
from hatmatrix.regression import Matrix
from hatmatrix.typeset.numbers import dots, shown
from hatmatrix.typeset.parts import Part, Radical, Sign, Stacked, beside


def over_roots(top: Matrix, diagonal: Matrix, by_rows: bool) -> list[list[Part]] | None:
    """The cells of `nodes.over_roots`, or None if one is approximate or too long to read."""
    if not top.exact or not diagonal.exact:
        return None
    squares: list[Rational] = [diagonal[k, k] for k in range(diagonal.shape[0])]
    table: list[list[Part]] = []
    for i in shown(top.shape[0]):
        table.append([])
        for j in shown(top.shape[1]):
            if i is None or j is None:
                table[-1].append(Sign(dots(i, j)))
            elif number := surd(top[i, j], squares[i if by_rows else j]):
                table[-1].append(_written(number))
            else:
                return None
    return table


def _written(number: Surd) -> Part:
    def part(whole: int, square: int) -> Part:
        if square == 1:
            return str(whole)
        return beside(str(whole) if whole > 1 else "", Radical(str(square)))

    top, bottom = part(abs(number.top), number.top_root), part(number.bottom, number.bottom_root)
    body = top if bottom == "1" else Stacked(top, bottom)
    return beside(Sign("-") if number.top < 0 else "", body)
