"""What leaving out one row would change, found without fitting again."""

from collections.abc import Sequence
from functools import cache, lru_cache

from flint import fmpq
from sympy import Determinant

from hatmatrix.algebra import (
    Expression,
    T,
    dot,
    entry,
    equation,
    inv,
    minus,
    over,
    power,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, Without, named, row_of, unfactored, value
from hatmatrix.algebra.symbols import SSE, H, e, n, rank, y
from hatmatrix.exact.rationals import nearly
from hatmatrix.lessons.basis import Basis, needs_a_column, opening
from hatmatrix.lessons.phrases import s_squared, say, worked
from hatmatrix.lessons.step import Lesson, Obstacle, Step, section
from hatmatrix.notation import listed
from hatmatrix.progress import paced
from hatmatrix.regression import Fit

_MOST_SEARCHED = 1000
"""Rows. With more, the check is on the first that can be left out."""

_NEARLY_ONE = 0.999

_TIE = 1 - fmpq(1, 10**20)


def _obstacle(fit: Fit) -> Obstacle | None:
    if fit.df_residual:
        return needs_a_column(fit)
    reason = "Every row has leverage 1: without it, the other rows could not fix the coefficients."
    return Obstacle(reason, "outlier")


def _steps(fit: Fit) -> Sequence[Step]:
    basis = Basis.of(fit)
    position, which, pinned = _choice(fit)
    steps = [*_every_row(basis), *_argument(basis, position, which, bool(fit.sse))]
    if pinned:
        rows = listed([fit.frame.table_row(k) + 1 for k in pinned])
        steps += _leverage_one(basis, pinned[0], rows, several=len(pinned) > 1)
    return steps


def _choice(fit: Fit) -> tuple[int, str, list[int]]:
    """The row that the check leaves out, words for it, and the rows found to have leverage 1."""

    def name(position: int) -> str:
        return f"row {fit.frame.table_row(position) + 1}"

    if fit.n > _MOST_SEARCHED:
        # Floats say which few rows are worth an exact look.
        high = ((fit.space.orthonormal_basis**2).sum(axis=1) > _NEARLY_ONE).nonzero()[0].tolist()
        found = [k for k in paced(high) if fit.leverage(k) == 1]
        first = next(k for k in range(fit.n) if k not in found)
        return first, f"{name(first)}, as an example", found
    pinned: list[int] = []
    distances: dict[int, fmpq] = {}
    for k in paced(range(fit.n)):
        if (h := fit.leverage(k)) == 1:
            pinned.append(k)
        else:
            distances[k] = nearly(h * (fit.residuals[k, 0] / (1 - h)) ** 2)
    least = max(distances.values()) * _TIE
    position, *tied = (k for k, distance in distances.items() if distance >= least)
    if not fit.sse:
        return position, f"{name(position)}, as an example", pinned
    which = f"{name(position)}, which {'shares' if tied else 'has'} the largest Cook's distance"
    return position, f"{which} of the rows that can be left out" if pinned else which, pinned


@cache
def _every_row(basis: Basis) -> tuple[Step, ...]:
    headline = [equation(basis.betahat, unfactored(basis.betahat))]
    return section("The fit with every row", headline, [opening(basis)])


class _Row:
    """What belongs to row i. The fit without it comes from taking its products out of the sums."""

    def __init__(self, basis: Basis, i: Expression) -> None:
        self.x = x = named(T(row_of(basis.X, i)), "v_#", i, n)
        self.y, self.e, self.h = entry(y, i), entry(e, i), entry(H, i, i)
        self.gram = minus(basis.gram, times(x, T(x)))
        self.right = minus(times(T(basis.X), y), times(x, self.y))
        self.betahat = named(times(inv(self.gram), self.right), "betahat_(#)", i, n)
        self.miss = named(minus(self.y, dot(x, self.betahat)), "d_#", i, n)
        self.change = minus(basis.betahat, self.betahat)
        moved = SquaredLength(times(basis.X, self.change))
        self.cook = named(over(moved, times(rank, s_squared)), "D_#", i, n)


@lru_cache(maxsize=64)
def _argument(basis: Basis, position: int, which: str, imperfect: bool) -> tuple[Step, ...]:
    row, here = _Row(basis, s.i), _Row(basis, position)
    rest_X = named(Without(basis.X, s.i), "X_(#)", s.i, n)
    rest_y = named(Without(y, s.i), "y_(#)", s.i, n)
    x, d = row.x, row.miss
    return (
        Step(
            say(
                "Write {xt} for row {i} of {X}. Leaving it out takes its products out of the sums."
                " The check leaves out {which}.",
                xt=T(x),
                which=which,
            ),
            [
                equation(times(T(rest_X), rest_X), row.gram),
                equation(times(T(rest_X), rest_y), row.right),
            ],
            [
                equation(
                    here.gram,
                    minus(value(basis.gram), times(value(here.x), value(T(here.x)))),
                    value(here.gram),
                ),
                equation(here.right, value(here.right)),
            ],
            heading="The fit without one row",
            headline=[
                equation(d, over(row.e, minus(1, row.h))),
                worked(here.miss, over(value(here.e), minus(1, value(here.h)))),
            ],
            remark=say("The check leaves out {which}.", which=which),
            focus=("X", "y"),
        ),
        Step(
            say(
                "The other rows give {b}, so long as the leverage {h} is below 1. It misses the"
                " row that was left out by {d}.",
                b=row.betahat,
                h=row.h,
                d=d,
            ),
            [equation(times(row.gram, row.betahat), row.right), equation(d, d.args[0])],
            [
                worked(here.betahat),
                worked(here.miss, minus(value(here.y), value(dot(here.x, here.betahat)))),
            ],
            focus=("y", "yhat"),
        ),
        Step(
            say("Subtract these normal equations from the full ones, and solve for the change."),
            [
                equation(
                    times(basis.gram, row.change),
                    minus(times(x, row.y), times(x, T(x), row.betahat)),
                    times(x, d),
                ),
                equation(row.change, times(basis.inverse, x, d)),
            ],
            [
                equation(
                    here.change,
                    times(value(here.miss), value(basis.inverse), value(here.x)),
                    value(here.change),
                )
            ],
            focus=("yhat",),
        ),
        Step(
            say("Multiply by {xt}. The left side is a difference of two residuals.", xt=T(x)),
            [
                equation(dot(x, row.change), minus(d, row.e)),
                equation(minus(d, row.e), times(T(x), basis.inverse, x, d), times(row.h, d)),
            ],
            [worked(here.e), worked(here.h)],
            focus=("e",),
        ),
        Step(
            say("Solve for {d}. It comes from the full fit alone, without fitting again.", d=d),
            [equation(d, over(row.e, minus(1, row.h)))],
            [worked(here.miss, over(value(here.e), minus(1, value(here.h))))],
            focus=("e",),
        ),
        *_cooks_distance(basis, row, here, imperfect),
    )


def _cooks_distance(basis: Basis, row: _Row, here: _Row, imperfect: bool) -> tuple[Step, ...]:
    def moved(at: _Row) -> Expression:
        return SquaredLength(times(basis.X, at.change))

    def closed(e: Expression, h: Expression, r: Expression, s2: Expression) -> Expression:
        return times(over(power(e, 2), times(r, s2)), over(h, power(minus(1, h), 2)))

    square, formula = power(row.miss, 2), closed(row.e, row.h, rank, s_squared)
    sandwich = times(square, T(row.x), basis.inverse, basis.gram, basis.inverse, row.x)
    movement = Step(
        say("This is how far all the fitted values move, as a squared length."),
        [equation(moved(row), sandwich, times(row.h, square))],
        [worked(moved(here), times(value(here.h), power(value(here.miss), 2)))],
        heading="Cook's distance",
        headline=[equation(row.cook, formula), worked(here.cook)] if imperfect else (),
        remark=() if imperfect else say("The fit is perfect, so it is undefined."),
        focus=("yhat",),
    )
    scaled = (
        "Cook's distance divides that by the rank and by {s_squared}, which comes from {SSE}, the"
        " sum of the squared residuals. "
    )
    variance = equation(s_squared, over(SSE, minus(n, rank)))
    if not imperfect:
        reason = say(scaled + "Here the fit is perfect, so that is 0 over 0, and undefined.")
        return movement, Step(reason, [variance], [worked(s_squared)], focus=("e",))
    return movement, Step(
        say(scaled + "It takes both a residual and leverage to make it large."),
        [variance, equation(row.cook, row.cook.args[0], formula)],
        [worked(here.cook, closed(*map(value, (here.e, here.h, rank, s_squared))))],
        focus=("yhat", "e"),
    )


@lru_cache(maxsize=8)
def _leverage_one(basis: Basis, position: int, rows: str, several: bool) -> tuple[Step, ...]:
    here = _Row(basis, position)
    remark = (
        "Rows {rows} have leverage 1. Each alone fixes part of the fit, and cannot be left out."
        if several
        else "Row {rows} has leverage 1. It alone fixes part of the fit, and cannot be left out."
    )
    facts = [equation(here.h, 1), equation(here.e, 0)]
    step = Step(
        say(
            remark + " The fit passes through such a row whatever its response is, so no row can"
            " have more pull. Without it the columns are dependent, so {d} and Cook's distance"
            " are 0 over 0, and undefined.",
            rows=rows,
            d=_Row(basis, s.i).miss,
        ),
        numbers=[*facts, equation(Determinant(here.gram), 0)],
        focus=("X", "yhat"),
    )
    return section("A leverage of 1", facts, [step], say(remark, rows=rows))


LESSON = Lesson("leave-one-out", "Leaving one out", _steps, _obstacle, needs_y=True)
