"""Numbers of the form a/√b, written exactly and in lowest terms."""

from flint import fmpq

from hatmatrix.notation.surds import Surd, surd
from hatmatrix.regression import Matrix
from hatmatrix.typeset.dialect import Dialect
from hatmatrix.typeset.numbers import dots, shown


def over_roots(d: Dialect, top: Matrix, diagonal: Matrix, by_rows: bool) -> list[list[str]] | None:
    """The cells of `nodes.over_roots`, or None if one is approximate or too long to read."""
    if not top.exact or not diagonal.exact:
        return None
    squares: list[fmpq] = [diagonal[k, k] for k in range(diagonal.shape[0])]
    table: list[list[str]] = []
    for i in shown(top.shape[0]):
        table.append([])
        for j in shown(top.shape[1]):
            if i is None or j is None:
                table[-1].append(d.sign(dots(i, j)))
            elif number := surd(top[i, j], squares[i if by_rows else j]):
                table[-1].append(_written(d, number))
            else:
                return None
    return table


def _written(d: Dialect, number: Surd) -> str:
    def part(whole: int, square: int) -> str:
        if square == 1:
            return str(whole)
        return d.beside(str(whole) if whole > 1 else "", d.root(str(square)))

    top, bottom = part(abs(number.top), number.top_root), part(number.bottom, number.bottom_root)
    body = top if bottom == "1" else d.fraction(top, bottom)
    return d.beside(d.sign("-") if number.top < 0 else "", body)
