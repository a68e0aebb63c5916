"""Confidence and prediction intervals by hand, from the quantile of t."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sympy import Rational, Symbol

from hatmatrix.algebra import (
    Expression,
    Line,
    T,
    entry,
    equation,
    minus,
    over,
    plus,
    root,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import Variance, alias, decimals, function_of, row_of, value
from hatmatrix.algebra.probability import qt
from hatmatrix.lessons.basis import WHOLE, Basis
from hatmatrix.lessons.error_model import (
    degrees,
    name_of_column,
    needs_scatter,
    new_values,
    standard_error,
    stated_model,
    studied,
    truth,
    variance,
)
from hatmatrix.lessons.phrases import s_squared, say, worked
from hatmatrix.lessons.step import Prose, Step, section
from hatmatrix.regression import Fit

obstacle = needs_scatter

_BELOW = Rational(975, 1000)
_quantile = qt(_BELOW, degrees)


def steps(fit: Fit) -> Sequence[Step]:
    basis, j = Basis.of(fit), studied(fit)
    return [
        *_the_quantile(basis),
        *_coefficient(basis, j, name_of_column(fit, fit.kept[j])),
        *_at_a_row(basis, fit.frame.table_row(0) + 1),
    ]


def _ends(centre: Expression, error: Expression) -> list[Line]:
    """The margin, and then each end."""
    margin = times(_quantile, error)
    return [
        equation(margin, times(value(_quantile), value(error)), value(margin)),
        *(
            equation(
                join(centre, margin),
                join(value(centre), value(margin)),
                value(join(centre, margin)),
            )
            for join in (minus, plus)
        ),
    ]


def _interval(opening: str, centre: Expression, error: Expression, **words: Expression) -> Prose:
    margin = times(_quantile, error)
    return say(
        opening + " is {centre} ± {margin}: from {low} to {high}.",
        centre=decimals(centre),
        margin=value(margin),
        low=value(minus(centre, margin)),
        high=value(plus(centre, margin)),
        **words,
    )


@cache
def _the_quantile(basis: Basis) -> tuple[Step, ...]:
    found = equation(_quantile, qt(_BELOW, value(degrees)), value(_quantile))
    return section(
        "The quantile",
        [found],
        [
            stated_model(basis),
            Step(
                say(
                    "Assume that the errors are independent and normal, with one variance. Estimate"
                    " it from {SSE}, the sum of the squared residuals."
                ),
                [equation(s_squared, over(s.SSE, degrees))],
                [worked(s_squared, over(value(s.SSE), minus(value(s.n), value(s.rank))))],
                focus=("e",),
            ),
            Step(
                say(
                    "An estimate's miss, counted in standard errors, has the {t} distribution on"
                    " {degrees} degrees of freedom. For 95%, leave 2.5% in each tail: look up 0.975"
                    " in a table, or ask qt. The result is above the normal's 1.96, since"
                    " {variance} is only estimated. For 90% take 0.95, and for 99% take 0.995.",
                    t=Symbol("t"),
                    degrees=degrees,
                    variance=variance,
                ),
                numbers=[found],
                focus=("e",),
            ),
        ],
        say("In 95% of samples, an estimate is within this many standard errors of the truth."),
    )


@lru_cache(maxsize=8)
def _coefficient(basis: Basis, j: int, name: str) -> tuple[Step, ...]:
    estimate, error = entry(basis.betahat, j), standard_error(basis, j)
    diagonal, true = entry(basis.inverse, j, j), entry(truth(basis), j)
    margin = times(_quantile, error)
    any_error = standard_error(basis, s.j)
    words = {"name": name, "estimate": estimate, "true": true, "margin": margin}
    return section(
        "For a coefficient",
        [equation(margin, value(margin))],
        [
            Step(
                say(
                    "Find the standard error of {estimate}, the coefficient of {name}. Entries of"
                    " the inverse are numbered like the coefficients.",
                    **words,
                ),
                [equation(any_error, any_error.args[0])],
                [
                    worked(diagonal),
                    equation(error, root(times(value(s_squared), value(diagonal))), value(error)),
                ],
                focus=("X",),
            ),
            Step(
                say(
                    "In 95% of samples {estimate} is within {margin} of {true}, and then {true} is"
                    " within that of {estimate}. It is the interval that varies from sample to"
                    " sample: this one either holds {true} or does not.",
                    **words,
                ),
                numbers=_ends(estimate, error),
                focus=("yhat",),
            ),
        ],
        _interval("The 95% interval for {true}", estimate, error, true=true),
    )


@lru_cache(maxsize=8)
def _at_a_row(basis: Basis, number: int) -> tuple[Step, ...]:
    v, inverse, row = s.new_row, basis.inverse, row_of(basis.X, 0)
    predicted, observed = new_values(basis)
    distance, h = entry(times(T(v), inverse, v)), entry(times(row, inverse, T(row)))
    miss = minus(observed, predicted)
    # The check takes the first row for the new one.
    centre = alias(entry(times(row, basis.betahat)), predicted)

    def error(of: Expression, share: Expression) -> Expression:
        return function_of(root(times(s_squared, share)), Symbol("se"), of)

    of_mean, of_one = error(predicted, h), error(miss, plus(1, h))
    mean = equation(error(predicted, distance), root(times(s_squared, distance)))
    single = equation(error(miss, plus(1, distance)), root(times(s_squared, plus(1, distance))))
    proviso = "" if basis == WHOLE else " It must obey the dependencies."
    at = f"At the values of row {number}, the 95%"
    for_mean = [
        Step(
            say(
                "Take a new row {vt} of {B}." + proviso + f" The check takes row {number} again."
                " Predict, in Analyse, takes any other.",
                vt=T(v),
                B=basis.X,
            ),
            [equation(predicted, predicted.args[0])],
            [worked(centre, times(value(row), value(basis.betahat)))],
            focus=("yhat",),
        ),
        Step(
            say("It estimates the mean response there, and varies only because {betahat} does."),
            [equation(Variance(predicted), times(variance, distance)), mean],
            [
                worked(alias(h, distance), times(value(row), value(inverse), value(T(row)))),
                equation(of_mean, root(times(value(s_squared), value(h))), value(of_mean)),
            ],
            focus=("X", "yhat"),
        ),
        Step(
            say("Go the same number of standard errors to each side."),
            numbers=_ends(centre, of_mean),
            focus=("yhat",),
        ),
    ]
    for_one = [
        Step(
            say("One new observation also has an error of its own. That adds the 1."),
            [equation(Variance(miss), times(variance, plus(1, distance))), single],
            [equation(of_one, root(times(value(s_squared), plus(1, value(h)))), value(of_one))],
            focus=("y",),
        ),
        Step(
            say(
                "The centre is the same, and the interval is wider. More rows can narrow the"
                " interval for the mean towards nothing, but never this one."
            ),
            numbers=_ends(centre, of_one),
            focus=("y", "yhat"),
        ),
    ]
    return (
        *section(
            "For the mean response",
            [mean],
            for_mean,
            _interval(at + " confidence interval", centre, of_mean),
        ),
        *section(
            "For one new observation",
            [single],
            for_one,
            _interval(at + " prediction interval", centre, of_one),
        ),
    )
