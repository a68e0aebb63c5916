"""How β̂, e and a prediction vary from sample to sample."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sympy import Symbol, Trace

from hatmatrix.algebra import (
    Expression,
    T,
    dot,
    entry,
    equation,
    minus,
    over,
    plus,
    power,
    root,
    then,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import (
    Expectation,
    Variance,
    alias,
    entries,
    function_of,
    named,
    row_of,
    value,
)
from hatmatrix.algebra.symbols import SSE, H, I, beta, e, epsilon, n, rank, y
from hatmatrix.lessons.basis import WHOLE, Basis, needs_a_column, opening
from hatmatrix.lessons.phrases import I_minus_H, Xbeta, s_squared, say, worked
from hatmatrix.lessons.step import Lesson, Obstacle, Step, section
from hatmatrix.regression import Fit

_MOST_ERRORS_SHOWN = 6
_variance = power(s.sigma, 2)


def _obstacle(fit: Fit) -> Obstacle | None:
    if fit.df_residual:
        return needs_a_column(fit)
    reason = (
        "There are only as many rows as independent columns. The fit passes through every point,"
        " and nothing is left to estimate the errors from."
    )
    return Obstacle(reason, "first-line")


def _steps(fit: Fit) -> Sequence[Step]:
    basis = Basis.of(fit)
    return [
        *_estimator(basis),
        *_residuals(),
        _standard_errors(basis, fit.rank),
        *_prediction(basis),
    ]


def _truth(basis: Basis) -> Expression:
    """The β that can be estimated."""
    return beta if basis == WHOLE else named(times(basis.inverse, T(basis.X), Xbeta), "beta_*")


@cache
def _estimator(basis: Basis) -> tuple[Step, ...]:
    B, b, inverse, truth = basis.X, basis.betahat, basis.inverse, _truth(basis)
    weights = times(inverse, T(B))
    model = [plus(Xbeta, epsilon)] + ([] if basis == WHOLE else [plus(times(B, truth), epsilon)])
    reason = (
        "Assume that the model is right and {X} is fixed. The errors have mean 0, one variance"
        " {variance}, and no correlation. They need not be normal."
    )
    if basis != WHOLE:
        reason += " Not all of {beta} can be estimated, so write the model in {X_kept}."
    assumed = [
        equation(y, *model),
        equation(Expectation(epsilon), s.zero_n),
        equation(Variance(epsilon), times(_variance, I)),
    ]
    assumptions = Step(say(reason, variance=_variance), assumed, focus=("y",))
    return (
        *section("The assumptions", assumed, [opening(basis), assumptions]),
        Step(
            say(
                "Put the model into the formula. The estimate is the truth plus a mix"
                " of the errors."
            ),
            [equation(b, times(weights, model[-1]), plus(truth, times(weights, epsilon)))],
            [then(b, plus(truth, times(value(weights), entries(epsilon))))],
            heading="The coefficients",
            headline=[
                equation(Expectation(b), truth),
                equation(Variance(b), times(_variance, inverse), times(_variance, value(inverse))),
            ],
            focus=("yhat",),
        ),
        Step(
            say("The errors have mean 0, so the estimate is unbiased."),
            [equation(Expectation(b), plus(truth, times(weights, Expectation(epsilon))), truth)],
            focus=("yhat",),
        ),
        Step(
            say(
                "A fixed matrix comes out of a variance on the left, and its transpose"
                " on the right."
            ),
            [
                equation(
                    Variance(b),
                    times(weights, Variance(epsilon), B, inverse),
                    times(_variance, inverse, basis.gram, inverse),
                    times(_variance, inverse),
                )
            ],
            [then(times(_variance, inverse), times(_variance, value(inverse)))],
            focus=("X", "yhat"),
        ),
    )


@cache
def _residuals() -> tuple[Step, ...]:
    M, degrees = I_minus_H, minus(n, rank)
    return (
        Step(
            say("{I_minus_H} removes {Xbeta}, so the residuals are a projection of the errors."),
            [
                equation(e, times(M, plus(Xbeta, epsilon)), times(M, epsilon)),
                equation(Expectation(e), s.zero_n),
            ],
            heading="The residuals",
            headline=[
                equation(Variance(e), times(_variance, M)),
                worked(s_squared, over(SSE, degrees)),
            ],
            focus=("e",),
        ),
        Step(
            say(
                "It is symmetric and idempotent. So residuals can be correlated, and one with high"
                " leverage varies less than its error does."
            ),
            [
                equation(Variance(e), times(M, Variance(epsilon), T(M)), times(_variance, M)),
                equation(Variance(entry(e, s.i)), times(_variance, minus(1, entry(H, s.i, s.i)))),
            ],
            [equation(times(_variance, M), times(_variance, value(M)))],
            focus=("e",),
        ),
        Step(
            say(
                "{SSE} is the sum of the squared residuals. Its mean is the sum of their variances."
            ),
            [
                equation(
                    Expectation(SSE),
                    Trace(Variance(e)),
                    times(_variance, Trace(M)),
                    times(_variance, degrees),
                )
            ],
            [then(times(_variance, degrees), times(value(degrees), _variance))],
            focus=("e",),
        ),
        Step(
            say(
                "So dividing by {degrees}, not by {n}, gives an unbiased estimate of {variance}.",
                degrees=degrees,
                variance=_variance,
            ),
            [equation(s_squared, over(SSE, degrees)), equation(Expectation(s_squared), _variance)],
            [worked(s_squared, over(value(SSE), minus(value(n), value(rank))))],
            focus=("e",),
        ),
    )


@lru_cache(maxsize=8)
def _standard_errors(basis: Basis, count: int) -> Step:
    def error(j: Expression) -> Expression:
        spread = root(times(s_squared, entry(basis.inverse, j, j)))
        return function_of(spread, Symbol("se"), entry(basis.betahat, j))

    def here(j: int) -> Expression:
        return root(times(value(s_squared), value(entry(basis.inverse, j, j))))

    reason = (
        "A standard error is the square root of a variance on the diagonal, with {s_squared} in"
        " the place of {variance}."
    )
    if count > _MOST_ERRORS_SHOWN:
        reason += f" Here are the first {_MOST_ERRORS_SHOWN}."
    shown = range(min(count, _MOST_ERRORS_SHOWN))
    return Step(
        say(reason, variance=_variance),
        [equation(error(s.j), error(s.j).args[0])],
        [equation(error(j), here(j), value(error(j))) for j in shown],
        heading="Standard errors",
        headline=[equation(error(j), value(error(j))) for j in shown],
        focus=("yhat",),
    )


@cache
def _prediction(basis: Basis) -> tuple[Step, ...]:
    x, inverse = s.new_row, basis.inverse
    predicted = named(dot(x, basis.betahat), "yhat_new")
    observed = named(plus(dot(x, _truth(basis)), s.new_error), "y_new")
    distance = entry(times(T(x), inverse, x))
    row = row_of(basis.X, 0)
    h = entry(times(row, inverse, T(row)))
    # The check takes the first row for the new one.
    shown = alias(h, distance)
    proviso = "" if basis == WHOLE else " The new row must obey the dependencies."
    mean, single = times(s_squared, shown), times(s_squared, plus(1, shown))
    return (
        Step(
            say(
                "A prediction at a new row {xt} of {B} varies only because the estimate does. The"
                " check takes the first row in use, and {s_squared} for {variance}." + proviso,
                xt=T(x),
                B=basis.X,
                variance=_variance,
            ),
            [
                equation(predicted, predicted.args[0]),
                equation(
                    Variance(predicted),
                    times(T(x), Variance(basis.betahat), x),
                    times(_variance, distance),
                ),
            ],
            [
                equation(shown, times(value(row), value(inverse), value(T(row))), value(h)),
                worked(mean, times(value(s_squared), value(h))),
            ],
            heading="A prediction",
            headline=[
                equation(Variance(predicted), times(_variance, distance)),
                equation(Variance(minus(observed, predicted)), times(_variance, plus(1, distance))),
            ],
            focus=("yhat",),
        ),
        Step(
            say(
                "A new observation has an error of its own, uncorrelated with the rest."
                " Variances add."
            ),
            [
                equation(observed, observed.args[0]),
                equation(
                    Variance(minus(observed, predicted)),
                    plus(Variance(s.new_error), Variance(predicted)),
                    times(_variance, plus(1, distance)),
                ),
            ],
            [worked(single, times(value(s_squared), plus(1, value(h))))],
            focus=("y", "yhat"),
        ),
    )


LESSON = Lesson("uncertainty", "Uncertainty", _steps, _obstacle, needs_y=True)
