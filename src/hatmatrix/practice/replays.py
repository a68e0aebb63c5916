"""What each known mistake makes of the working so far."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from flint import fmpq

from hatmatrix.exact.matrix import Scalar
from hatmatrix.exact.roots import long_root, rational_root
from hatmatrix.exact.tables import submatrix
from hatmatrix.practice.working import (
    BY_HAND,
    Changes,
    Rounding,
    Working,
    diagonal,
    inverted,
    to_digits,
    to_multiple,
)
from hatmatrix.regression import Matrix

Replay = Callable[[Working], Iterable[Matrix]]
_ROOT_BITS = 140
"""As many as a typed root is read to."""


def _built(like: Matrix, entry: Callable[[int, int, fmpq], Scalar]) -> Matrix:
    rows = [[entry(i, j, v) for j, v in enumerate(row)] for i, row in enumerate(like.tolist())]
    return Matrix.of(rows, like.exact)


def _column_sums(matrix: Matrix, w: Working) -> list[fmpq]:
    return (w.fit.ones.T @ matrix).tolist()[0]


def without_ones(w: Working) -> Iterator[Changes]:
    if w.fit.leading_ones and w.fit.p > 1:
        yield {"X": w["X"].columns(range(1, w.fit.p))}


def zero_intercept(w: Working) -> Iterator[Matrix]:
    for changes in without_ones(w):
        slopes = replace(w, changes=changes)["beta"]
        yield Matrix.of([[0], *slopes.tolist()], slopes.exact)


def columns_reversed(w: Working) -> Iterator[Changes]:
    yield {"X": w["X"].columns(range(w.fit.p)[::-1])}


def exchanged(w: Working) -> Iterator[Changes]:
    p = w.fit.p
    for j in range(w.fit.leading_ones, p if p <= 4 else 0):
        unit = Matrix.of([[int(k == j) for k in range(p)]])
        x = w["X"].column(j)
        yield {"X": w["X"] + (w["y"] - x) @ unit, "y": x}


def squared_sums(w: Working) -> Iterator[Matrix]:
    sums, first = _column_sums(w["X"], w), w.fit.leading_ones
    yield _built(w["xtx"], lambda i, j, v: sums[i] ** 2 if i == j >= first else v)
    yield _built(w["xtx"], lambda i, j, v: sums[i] * sums[j] if min(i, j) >= first else v)
    for k in range(first, min(w.fit.p, 4)):
        changed = w["xtx"].tolist()
        changed[k][k] = sums[k] ** 2
        yield Matrix.of(changed, w["xtx"].exact)


def multiplied_sums(w: Working) -> Iterator[Matrix]:
    sums, (total,) = _column_sums(w["X"], w), _column_sums(w["y"], w)
    yield _built(w["xty"], lambda i, _, v: sums[i] * total if i >= w.fit.leading_ones else v)


def adjugate(w: Working) -> Iterator[Matrix]:
    if w["xtx"].shape[0] > 1:
        yield inverted(w["xtx"]) * w["xtx"].core.det()


def two_by_two(inverse: Callable[[fmpq, fmpq, fmpq, fmpq], tuple[fmpq, ...]]) -> Replay:
    """`inverse` gives the divisor and then the four entries."""

    def replay(w: Working) -> Iterator[Matrix]:
        if w["xtx"].shape == (2, 2):
            divisor, *entries = inverse(*w["xtx"].core.entries())
            yield Matrix.of([entries[:2], entries[2:]], w["xtx"].exact) * (1 / divisor)

    return replay


def unsigned_cofactors(w: Working) -> Iterator[Matrix]:
    yield _built(inverted(w["xtx"]), lambda i, j, v: -v if (i + j) % 2 else v)


def reciprocals(w: Working) -> Iterator[Matrix]:
    yield _built(w["xtx"], lambda i, j, v: 1 / v if v else 0)


def entrywise(operands: Callable[[Working], tuple[Matrix, Matrix]]) -> Replay:
    """As * multiplies in R and numpy: a vector is repeated along the other's rows or columns."""

    def replay(w: Working) -> Iterator[Matrix]:
        if w.fit.n > BY_HAND:
            return
        left, right = operands(w)
        values, (rows, columns) = right.tolist(), left.shape
        if right.shape == left.shape:
            yield _built(left, lambda i, j, v: v * values[i][j])
        if right.shape == (columns, 1):
            spread = _built(left, lambda i, j, v: v * values[j][0])
            yield from (spread, spread.T)
            if rows == columns:
                yield diagonal(spread)
        if right.shape == (rows, 1):
            yield _built(left, lambda i, j, v: v * values[i][0])

    return replay


def reversed_coefficients(w: Working) -> Iterator[Matrix]:
    beta = w["beta"]
    order = list(range(beta.shape[0]))
    for rows in (order[::-1], order[1:] + order[:1]):
        yield Matrix(submatrix(beta.core, rows, [0]), exact=beta.exact)


def separate_slopes(w: Working) -> Iterator[Matrix]:
    fit, xtx, xty = w.fit, w.fit.xtx, w.fit.xty
    if fit.leading_ones and fit.p > 2:
        means = {j: xtx[0, j] / fit.n for j in range(1, fit.p)}
        slopes = {
            j: (xty[j, 0] - mean * xty[0, 0]) / (xtx[j, j] - mean * xtx[0, j])
            for j, mean in means.items()
        }
        shifts = [slopes[j] * means[j] for j in means]
        intercepts = [fit.mean - shift for shift in (sum(shifts), 0, *shifts[:3])]
        for intercept in (*intercepts, fit.beta[0, 0]):
            yield Matrix.of([[intercept], *([slope] for slope in slopes.values())], fit.exact)
    yield _built(xty, lambda j, _, v: v / xtx[j, j])


def unsquared(w: Working) -> Iterator[Matrix]:
    residuals = w["residuals"]
    signed = sizes = fmpq(0)
    is_long = residuals.left is not None and residuals.exact
    for run, denominator in residuals.runs() if is_long else [(residuals.T.tolist()[0], 1)]:
        signed += fmpq(1, denominator) * sum(run)
        sizes += fmpq(1, denominator) * sum(map(abs, run))
    for total in (signed, sizes):
        yield Matrix.of([[total]], residuals.exact)


def length_of_residuals(w: Working) -> Iterator[Matrix]:
    if (square := w["sse"].scalar) > 0:
        root = rational_root(square)
        yield Matrix.of(
            [[root or long_root(square, _ROOT_BITS)]], w["sse"].exact and root is not None
        )


def rounded_inverses(w: Working) -> Iterator[Matrix]:
    inverse = inverted(w["xtx"])
    units = [fmpq(1, 10**places) for places in range(1, 7)]
    roundings: list[Rounding] = [partial(to_multiple, unit=unit) for unit in units]
    for digits in range(2, 5):
        roundings.append(partial(to_multiple, unit=units[digits - 1], cut=True))
        roundings.append(partial(to_digits, digits=digits))
    for rounding in roundings:
        if not (rounded := replace(w, rounding=rounding).rounded(inverse)).is_zero():
            yield rounded
    determinant = w["xtx"].core.det()
    for digits in (2, 3):
        yield inverse * (determinant * to_digits(1 / determinant, digits))


def with_signs_of(typed: Matrix, right: Matrix) -> Iterator[Matrix]:
    """`right` with the sign slips that `typed` suggests: one, a mirrored pair, or all of a kind."""
    if typed.shape != right.shape:
        return
    signs = typed.tolist()
    flipped = {
        (i, j)
        for i, row in enumerate(right.tolist())
        for j, value in enumerate(row)
        if value * signs[i][j] < 0
    }
    if len({frozenset(cell) if typed.shape[1] > 1 else cell for cell in flipped}) == 1:
        yield _built(right, lambda i, j, v: -v if (i, j) in flipped else v)
    elif flipped:
        yield from (_built(right, lambda i, j, v: abs(v)), -right)
