"""The Gauss–Markov theorem: no linear unbiased estimator varies less than least squares."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sympy import Identity

from hatmatrix.algebra import (
    Expression,
    T,
    chain,
    dot,
    entry,
    equation,
    minus,
    over,
    plus,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import (
    Expectation,
    SquaredLength,
    Variance,
    alias,
    column_of,
    named,
    row_of,
    value,
)
from hatmatrix.algebra.symbols import H, I, X, a, betahat, epsilon, y
from hatmatrix.lessons.basis import Basis
from hatmatrix.lessons.error_model import (
    name_of_column,
    needs_spare_rows,
    stated_model,
    studied,
    variance,
)
from hatmatrix.lessons.phrases import I_minus_H, Xbeta, say, worked
from hatmatrix.lessons.step import Step, section
from hatmatrix.regression import Fit

obstacle = needs_spare_rows

_MOST_ROWS_WRITTEN = 50


class _Rival(NamedTuple):
    """Another unbiased estimator of one coefficient."""

    words: str
    rows: tuple[int, ...]
    """The two end points of a line, or else the one row that is ignored."""


def steps(fit: Fit) -> Sequence[Step]:
    j = studied(fit)
    name = name_of_column(fit, fit.kept[j])
    return _argument(Basis.of(fit), j, name, _rival(fit, j), fit.n <= _MOST_ROWS_WRITTEN)


def _rival(fit: Fit, j: int) -> _Rival:
    def number(position: int) -> int:
        return fit.frame.table_row(position) + 1

    if (fit.rank, j) == (2, 1) and fit.n <= _MOST_ROWS_WRITTEN:
        x = [fit.X[i, fit.kept[j]] for i in range(fit.n)]
        low, high = x.index(min(x)), x.index(max(x))
        words = f"the slope between the two end points, rows {number(low)} and {number(high)}"
        return _Rival(words, (low, high))
    # The leverages add up to the rank, so among these rows one is below 1.
    spare = [i for i in range(min(fit.n, fit.rank + 3)) if fit.leverage(i) != 1]
    weights = fit.X @ fit.inverse.column(fit.kept[j])
    row = next((i for i in spare if weights[i, 0]), spare[0])
    return _Rival(f"least squares with row {number(row)} ignored", (row,))


def _weights(basis: Basis, j: int, rival: _Rival) -> tuple[Expression, Expression, Expression]:
    """The rival's, its estimate, and its weights' squared distance from those of least squares."""
    own, units = times(basis.X, column_of(basis.inverse, j)), [column_of(I, i) for i in rival.rows]
    if len(units) == 2:
        low, high = (entry(basis.X, i, j) for i in rival.rows)
        weights = times(over(1, minus(high, low)), minus(units[1], units[0]))
        return weights, dot(weights, y), SquaredLength(times(I_minus_H, weights))
    row = row_of(basis.X, rival.rows[0])
    pull = entry(times(row, column_of(basis.inverse, j)))
    share = over(pull, minus(1, entry(times(row, basis.inverse, T(row)))))
    estimate = minus(entry(basis.betahat, j), times(share, entry(s.e, rival.rows[0])))
    return minus(own, times(share, I_minus_H, units[0])), estimate, times(share, pull)


@lru_cache(maxsize=8)
def _argument(basis: Basis, j: int, name: str, rival: _Rival, is_written: bool) -> tuple[Step, ...]:
    weights, estimate, extra = _weights(basis, j, rival)
    here, coefficient = named(weights, "a"), entry(basis.betahat, j)
    least = entry(basis.inverse, j, j)
    linear, ours, Ha = times(T(a), y), times(T(a), X, betahat), times(H, a)
    inside, outside = SquaredLength(Ha), SquaredLength(times(I_minus_H, a))
    theirs = alias(estimate, dot(here, y))
    words = {"linear": linear, "ours": ours, "Ha": Ha, "rival": rival.words, "name": name}
    words |= {"variance": variance, "target": times(T(a), Xbeta), "aX": times(T(a), X)}
    unbiased = equation(Expectation(linear), times(T(a), Expectation(y)), times(T(a), Xbeta))
    best = chain(Variance(linear), "≥", Variance(ours))
    picking = equation(times(T(here), basis.X), value(T(column_of(Identity(s.rank), j))))
    total = plus(least, extra)
    compared = [
        equation(alias(times(total, variance), Variance(theirs)), times(value(total), variance)),
        equation(
            alias(times(least, variance), Variance(coefficient)), times(value(least), variance)
        ),
    ]
    rivals = [
        stated_model(basis),
        Step(
            say(
                "Assume that {X} is fixed, and that the errors have mean 0, one variance {variance}"
                " and no correlation. They need not be normal.",
                **words,
            ),
            [
                equation(Expectation(y), Xbeta),
                equation(Variance(y), Variance(epsilon), times(variance, I)),
            ],
            focus=("y",),
        ),
        Step(
            say(
                "A linear estimator is a weighted sum {linear}, with weights that depend on {X}"
                " alone. As a rival for the coefficient of {name}, take {rival}.",
                **words,
            ),
            [equation(linear, plus(times(T(a), Xbeta), times(T(a), epsilon)))],
            [*([equation(T(here), value(T(here)))] if is_written else []), worked(theirs)],
            focus=("y",),
        ),
        Step(
            say(
                "Its mean is {target}, whatever {beta} is. So it is unbiased for one coefficient"
                " just when {aX} picks that coefficient out, as the rival's does.",
                **words,
            ),
            [unbiased],
            [picking] if is_written else [],
            focus=("X",),
        ),
    ]
    projected = [
        Step(
            say(
                "Least squares estimates the same thing by {ours}. That is linear too, and its"
                " weights are {Ha}: the rival's, projected onto {col}.",
                **words,
            ),
            [equation(ours, times(T(a), H, y), times(T(Ha), y))],
            [
                *([equation(T(times(H, here)), value(T(times(H, here))))] if is_written else []),
                worked(coefficient),
            ],
            focus=("X", "yhat"),
        ),
        Step(
            say("It is unbiased too, since {H} leaves {X} as it is."),
            [equation(Expectation(ours), times(T(a), H, Xbeta), times(T(a), Xbeta))],
            focus=("yhat",),
        ),
    ]
    shortest = [
        Step(
            say(
                "The variance of a weighted sum is {variance} times the squared length of its"
                " weights.",
                **words,
            ),
            [
                equation(
                    Variance(linear), times(T(a), Variance(y), a), times(variance, SquaredLength(a))
                ),
                equation(Variance(ours), times(variance, inside)),
            ],
            focus=("y",),
        ),
        Step(
            say(
                "By Pythagoras, a projection is never longer than the vector. The last term is"
                " weight that adds variance and does nothing for the mean."
            ),
            [equation(SquaredLength(a), plus(inside, outside))],
            [
                equation(
                    alias(total, SquaredLength(here)),
                    plus(value(least), value(extra)),
                    value(total),
                )
            ],
            focus=("X", "e"),
        ),
        Step(
            say(
                "So least squares is the best linear unbiased estimator. A rival ties with it only"
                " if {Ha} is {a}, and then it is least squares. A biased estimator, such as ridge,"
                " can still vary less.",
                **words,
            ),
            [
                chain(
                    Variance(linear),
                    "=",
                    plus(Variance(ours), times(variance, outside)),
                    "≥",
                    Variance(ours),
                )
            ],
            compared,
            focus=("yhat",),
        ),
    ]
    return (
        *section(
            "A rival to least squares",
            [equation(Expectation(linear), times(T(a), Xbeta))],
            rivals,
            say("For the coefficient of {name}, the rival here is {rival}.", **words),
        ),
        *section(
            "Least squares projects its weights", [equation(ours, times(T(Ha), y))], projected
        ),
        *section(
            "Shorter weights vary less",
            [best],
            shortest,
            say("Here {theirs}, and {own}.", theirs=compared[0], own=compared[1]),
        ),
    )
