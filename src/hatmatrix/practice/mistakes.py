"""Known mistakes, each as a way to replay it on any data. To add one, list it in MISTAKES."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from flint import fmpq

from hatmatrix.notation import decimal
from hatmatrix.practice.working import BY_HAND, Changes, Working, diagonal
from hatmatrix.regression import Matrix
from hatmatrix.regression.matrix import Scalar, submatrix
from hatmatrix.syntax import read_number

Replay = Callable[[Working], Iterable[Matrix]]


@dataclass(frozen=True, eq=False)
class Mistake:
    name: str
    title: str
    advice: str
    """This and the title are templates for `Notation.say`."""

    replays: Mapping[str, Replay]
    """For each step where it can be made, the values that the step would then have."""

    misreadings: Callable[[Working], Iterable[Changes]] = lambda w: ()
    """For a mistake in setting up, the X and y that it starts from."""


def _built(like: Matrix, entry: Callable[[int, int, fmpq], Scalar]) -> Matrix:
    rows = [[entry(i, j, v) for j, v in enumerate(row)] for i, row in enumerate(like.tolist())]
    return Matrix.of(rows, like.exact)


def _column_sums(matrix: Matrix, w: Working) -> list[fmpq]:
    return (w.fit.ones.T @ matrix).tolist()[0]


def _without_ones(w: Working) -> Iterator[Changes]:
    if w.fit.leading_ones and w.fit.p > 1:
        yield {"X": w["X"].columns(range(1, w.fit.p))}


def _columns_reversed(w: Working) -> Iterator[Changes]:
    yield {"X": w["X"].columns(range(w.fit.p)[::-1])}


def _exchanged(w: Working) -> Iterator[Changes]:
    p = w.fit.p
    for j in range(w.fit.leading_ones, p if p <= 4 else 0):
        unit = Matrix.of([[int(k == j) for k in range(p)]])
        x = w["X"].column(j)
        yield {"X": w["X"] + (w["y"] - x) @ unit, "y": x}


def _squared_sums(w: Working) -> Iterator[Matrix]:
    sums, first = _column_sums(w["X"], w), w.fit.leading_ones
    yield _built(w["xtx"], lambda i, j, v: sums[i] ** 2 if i == j >= first else v)
    yield _built(w["xtx"], lambda i, j, v: sums[i] * sums[j] if min(i, j) >= first else v)
    for k in range(first, min(w.fit.p, 4)):
        changed = w["xtx"].tolist()
        changed[k][k] = sums[k] ** 2
        yield Matrix.of(changed, w["xtx"].exact)


def _multiplied_sums(w: Working) -> Iterator[Matrix]:
    sums, (total,) = _column_sums(w["X"], w), _column_sums(w["y"], w)
    yield _built(w["xty"], lambda i, _, v: sums[i] * total if i >= w.fit.leading_ones else v)


def _adjugate(w: Working) -> Iterator[Matrix]:
    if w["xtx"].shape[0] > 1:
        yield w["xtx"].inverse() * w["xtx"].core.det()


def _two_by_two(inverse: Callable[[fmpq, fmpq, fmpq, fmpq], tuple[fmpq, ...]]) -> Replay:
    """`inverse` gives the divisor and then the four entries."""

    def replay(w: Working) -> Iterator[Matrix]:
        if w["xtx"].shape == (2, 2):
            divisor, *entries = inverse(*w["xtx"].core.entries())
            yield Matrix.of([entries[:2], entries[2:]], w["xtx"].exact) * (1 / divisor)

    return replay


def _unsigned_cofactors(w: Working) -> Iterator[Matrix]:
    yield _built(w["xtx"].inverse(), lambda i, j, v: -v if (i + j) % 2 else v)


def _reciprocals(w: Working) -> Iterator[Matrix]:
    yield _built(w["xtx"], lambda i, j, v: 1 / v if v else 0)


def _entrywise(operands: Callable[[Working], tuple[Matrix, Matrix]]) -> Replay:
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


def _reversed_coefficients(w: Working) -> Iterator[Matrix]:
    beta = w["beta"]
    order = list(range(beta.shape[0]))
    for rows in (order[::-1], order[1:] + order[:1]):
        yield Matrix(submatrix(beta.core, rows, [0]), exact=beta.exact)


def _separate_slopes(w: Working) -> Iterator[Matrix]:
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


def _unsquared(w: Working) -> Iterator[Matrix]:
    residuals = w["residuals"]
    values = [value for row in residuals.tolist() for value in row]
    for total in (sum(values), sum(map(abs, values))):
        yield Matrix.of([[total]], residuals.exact)


def _rounded_inverses(w: Working) -> Iterator[Matrix]:
    inverse = w["xtx"].inverse()

    def to_places(places: int, offset: fmpq) -> Matrix:
        def rounded(i: int, j: int, v: fmpq) -> fmpq:
            size = fmpq((abs(v) * 10**places + offset).floor(), 10**places)
            return -size if v < 0 else size

        return _built(inverse, rounded)

    def to_digits(matrix: Matrix, digits: int) -> Matrix:
        return _built(matrix, lambda i, j, v: read_number(decimal(v, 0, digits).ascii).number)

    for places in range(1, 7):
        if not (rounded := to_places(places, fmpq(1, 2))).is_zero():
            yield rounded
    for places in range(2, 5):
        if not (cut := to_places(places, fmpq(0))).is_zero():
            yield cut
        yield to_digits(inverse, places)
    determinant = w["xtx"].core.det()
    for digits in (2, 3):
        factor = to_digits(Matrix.of([[1 / determinant]]), digits).scalar
        yield inverse * (determinant * factor)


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
        entry = right[min(flipped)]
        # −1 for 1 is as likely to be a slip in adding as a sign that has come from nowhere.
        if entry < 0 or (entry.p > 4 and right.shape != (1, 1)):
            yield _built(right, lambda i, j, v: -v if (i, j) in flipped else v)
    elif flipped:
        yield from (_built(right, lambda i, j, v: abs(v)), -right)


DROPPED_SIGN = Mistake(
    "dropped_sign", "a dropped sign", "The sizes are right, but a minus sign has gone astray.", {}
)
INVERSE_ROUNDED = Mistake(
    "inverse_rounded",
    "an inverse rounded too early",
    "The inverse was rounded too early, and its errors grow in each product. "
    "Keep 1/det in front, and divide last.",
    {"xtx_inv": _rounded_inverses},
)

_KNOWN = [
    Mistake(
        "xxt_for_xtx",
        "{X}{X}{T} for {X}{T}{X}",
        "This comes from {X}{X}{T}, which pairs the rows. {X}{T}{X} pairs the columns.",
        {"xtx": lambda w: [w["X"] @ w["X"].T] if w.fit.n <= BY_HAND else []},
    ),
    Mistake(
        "ones_left_out",
        "the column of ones left out",
        "The column of ones is left out. The model has an intercept, so {X} starts with one.",
        {},
        _without_ones,
    ),
    Mistake(
        "square_of_sum",
        "(Σx)² for Σx²",
        "This uses (Σx)² for Σx². Square each entry first, and then add.",
        {"xtx": _squared_sums},
    ),
    Mistake(
        "product_of_sums",
        "ΣxΣy for Σxy",
        "This uses ΣxΣy for Σxy. Multiply each pair first, and then add.",
        {"xty": _multiplied_sums},
    ),
    Mistake(
        "determinant_forgotten",
        "1/det forgotten",
        "The factor 1/det is missing. The inverse is the adjugate divided by the determinant.",
        {"xtx_inv": _adjugate},
    ),
    Mistake(
        "determinant_added",
        "ad + bc for the determinant",
        "This takes the determinant to be ad + bc. It is ad − bc.",
        {"xtx_inv": _two_by_two(lambda a, b, c, d: (a * d + b * c, d, -b, -c, a))},
    ),
    Mistake(
        "adjugate_signs",
        "the adjugate's signs missed",
        "The adjugate's signs are missed. They alternate like the squares of a chessboard.",
        {"xtx_inv": _unsigned_cofactors},
    ),
    Mistake(
        "adjugate_swap",
        "the adjugate's swap missed",
        "The two diagonal entries were not swapped. In the adjugate, a and d change places.",
        {"xtx_inv": _two_by_two(lambda a, b, c, d: (a * d - b * c, a, -b, -c, d))},
    ),
    Mistake(
        "adjugate_skipped",
        "the adjugate left out",
        "This only divides by the determinant. Also swap a and d, and change the signs of b and c.",
        {"xtx_inv": _two_by_two(lambda a, b, c, d: (a * d - b * c, a, b, c, d))},
    ),
    Mistake(
        "entrywise_inverse",
        "the inverse taken entry by entry",
        "This takes 1 over each entry. The inverse is the matrix whose product with "
        "{X}{T}{X} is {I}.",
        {"xtx_inv": _reciprocals},
    ),
    Mistake(
        "coefficients_reversed",
        "coefficients in the other order",
        "The order is changed. The entries follow the columns of {X}, from left to right.",
        {"beta": _reversed_coefficients},
        _columns_reversed,
    ),
    Mistake(
        "entrywise_product",
        "entrywise products",
        "This multiplies entry by entry. Each entry of a product is a whole row times a whole "
        "column, added up.",
        {
            "xtx": lambda w: [
                *_entrywise(lambda w: (w["X"].T, w["X"]))(w),
                *_entrywise(lambda w: (w["X"], w["X"]))(w),
            ],
            "xty": _entrywise(lambda w: (w["X"].T, w["y"])),
            "beta": _entrywise(lambda w: (w["xtx_inv"], w["xty"])),
            "fitted": _entrywise(lambda w: (w["X"], w["beta"])),
            "sse": _entrywise(lambda w: (w["residuals"], w["residuals"])),
        },
    ),
    Mistake(
        "x_y_exchanged",
        "x and y exchanged",
        "A predictor and the response have changed places. The response belongs in {y} alone.",
        {},
        _exchanged,
    ),
    Mistake(
        "separate_slopes",
        "each slope fitted on its own",
        "Each coefficient was fitted on its own. That works only when the columns are at right "
        "angles, so solve for all of them together.",
        {"beta": _separate_slopes},
    ),
    Mistake(
        "residuals_reversed",
        "{yhat} − {y} for {e}",
        "This uses {yhat} − {y}. A residual is observed minus fitted: {e} = {y} − {yhat}.",
        {"residuals": lambda w: [-w["residuals"]]},
    ),
    Mistake(
        "residuals_unsquared",
        "residuals summed unsquared",
        "The residuals were added without being squared. Square each one first.",
        {"sse": _unsquared},
    ),
    DROPPED_SIGN,
    INVERSE_ROUNDED,
]

MISTAKES = {mistake.name: mistake for mistake in _KNOWN}
"""Where two give the same numbers at the same step, the earlier one is named."""
