"""Gram–Schmidt without square roots, worked on the columns' products with each other."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from flint import arb_mat, ctx, fmpq_mat

from hatmatrix.exact import cores
from hatmatrix.exact.chains import Chains
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import LongRational, Rational, exactly
from hatmatrix.exact.solver import SPARE_BITS, rounded_up
from hatmatrix.exact.tables import pivots, submatrix
from hatmatrix.progress import checkpoint

_Entry = Any
"""Fractions or balls, but all of one kind."""


class Orthogonalised(NamedTuple):
    """Perpendicular columns that span the same space as A's, made from them in order."""

    kept: tuple[int, ...]
    """The columns of A that are not combinations of earlier ones. Each gives one here."""

    columns: Matrix
    """Each is a column of A, less its projection onto the earlier ones."""

    squares: list[Rational]
    """Their squared lengths."""

    mixing: Matrix
    """The unit upper triangular U for which `columns` is A[:, kept]·U."""


def gram_schmidt(matrix: Matrix, weighted: bool = False) -> Orthogonalised:
    """With `weighted`, in the inner product of its frame's weights."""
    return orthogonalise(matrix, (matrix.T @ (matrix.weighted if weighted else matrix)).core)


def orthogonalise(matrix: Matrix, gram: fmpq_mat) -> Orthogonalised:
    """In whichever inner product gives its columns the products `gram`."""
    kept = pivots(gram)
    gram = submatrix(gram, kept, kept)
    core, squares = _in_balls(gram) if cores.is_long(gram) else _in_fractions(gram)
    mixing = Matrix(core, exact=matrix.exact)
    return Orthogonalised(kept, matrix.columns(kept) @ mixing, squares, mixing)


def eliminate(
    rows: list[list[_Entry]], keeps: Callable[[int, Sequence[_Entry]], bool] | None = None
) -> None:
    """Turns the lower triangle of AᵀA into the results of Gram–Schmidt, in place.

    Row j then holds the weights of the earlier columns in column j's perpendicular part, and last
    that part's squared length. `keeps` sees each finished row, and may have its column passed over.
    """
    for j, pivot_row in enumerate(rows):
        checkpoint()
        if keeps and not keeps(j, pivot_row):
            for row in rows[j + 1 :]:
                row[j] = 0
            continue
        line = [*pivot_row, *(row[j] for row in rows[j + 1 :])]
        for row in rows[j + 1 :]:
            ratio = row[j] / pivot_row[j]
            row[:] = [a - ratio * b for a, b in zip(row, line, strict=False)]
            row[j] = -ratio


def lower_triangle(table: list[list[_Entry]]) -> list[list[_Entry]]:
    return [row[: j + 1] for j, row in enumerate(table)]


def _mixing(rows: list[list[_Entry]]) -> list[_Entry]:
    size = len(rows)
    return [rows[j][i] if i < j else int(i == j) for i in range(size) for j in range(size)]


def _in_fractions(gram: fmpq_mat) -> tuple[fmpq_mat, list[Rational]]:
    rows = lower_triangle(gram.tolist())
    eliminate(rows)
    return fmpq_mat(len(rows), len(rows), _mixing(rows)), [row[-1] for row in rows]


def _in_balls(gram: fmpq_mat) -> tuple[cores.LongMatrix, list[Rational]]:
    bits = 3 * SPARE_BITS
    while True:
        with ctx.workprec(bits):
            rows = lower_triangle(arb_mat(gram).tolist())
            eliminate(rows)
            ball = arb_mat(len(rows), len(rows), _mixing(rows))
        lost = bits - max(0, min(row[-1].rel_accuracy_bits() for row in rows))
        if bits >= SPARE_BITS + 2 * lost:
            break
        bits = rounded_up(SPARE_BITS + 2 * lost + 16)
    exact = cache(lambda: _in_fractions(gram))

    def square(j: int) -> Rational:
        return LongRational(rows[j][j], bits, lambda: exactly(exact()[1][j]))

    mixing = cores.LongMatrix.enclosed(ball, bits, lambda: Chains.of(exact()[0]))
    return mixing, list(map(square, range(len(rows))))
