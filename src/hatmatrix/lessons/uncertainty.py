"""How β̂, e and a prediction vary from sample to sample."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial

from sympy import Trace

from hatmatrix.algebra import (
    Expression,
    T,
    entry,
    equation,
    minus,
    over,
    plus,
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
    row_of,
    value,
)
from hatmatrix.algebra.symbols import SSE, H, I, e, epsilon, n, rank, y
from hatmatrix.lessons.basis import WHOLE, Basis, opening
from hatmatrix.lessons.error_model import (
    degrees,
    needs_spare_rows,
    new_values,
    standard_error,
    truth,
    variance,
)
from hatmatrix.lessons.phrases import I_minus_H, Xbeta, s_squared, say, worked
from hatmatrix.lessons.step import Lesson, Step, section
from hatmatrix.regression import Fit

_MOST_ERRORS_SHOWN = 6


def _steps(fit: Fit) -> Sequence[Step]:
    basis = Basis.of(fit)
    return [
        *_estimator(basis),
        *_residuals(),
        _standard_errors(basis, fit.rank),
        *_prediction(basis),
    ]


@cache
def _estimator(basis: Basis) -> tuple[Step, ...]:
    B, b, inverse, true = basis.X, basis.betahat, basis.inverse, truth(basis)
    weights = times(inverse, T(B))
    model = [plus(Xbeta, epsilon)] + ([] if basis == WHOLE else [plus(times(B, true), epsilon)])
    reason = (
        "Assume that the model is right and {X} is fixed. The errors have mean 0, one variance"
        " {variance}, and no correlation. They need not be normal."
    )
    if basis != WHOLE:
        reason += " Not all of {beta} can be estimated, so write the model in {X_kept}."
    assumed = [
        equation(y, *model),
        equation(Expectation(epsilon), s.zero_n),
        equation(Variance(epsilon), times(variance, I)),
    ]
    assumptions = Step(say(reason, variance=variance), assumed, focus=("y",))
    return (
        *section("The assumptions", assumed, [opening(basis), assumptions]),
        Step(
            say(
                "Put the model into the formula. The estimate is the truth plus a mix"
                " of the errors."
            ),
            [equation(b, times(weights, model[-1]), plus(true, times(weights, epsilon)))],
            [then(b, plus(true, times(value(weights), entries(epsilon))))],
            heading="The coefficients",
            headline=[
                equation(Expectation(b), true),
                equation(Variance(b), times(variance, inverse), times(variance, value(inverse))),
            ],
            focus=("yhat",),
        ),
        Step(
            say("The errors have mean 0, so the estimate is unbiased."),
            [equation(Expectation(b), plus(true, times(weights, Expectation(epsilon))), true)],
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
                    times(variance, inverse, basis.gram, inverse),
                    times(variance, inverse),
                )
            ],
            [then(times(variance, inverse), times(variance, value(inverse)))],
            focus=("X", "yhat"),
        ),
    )


@cache
def _residuals() -> tuple[Step, ...]:
    M = I_minus_H
    return (
        Step(
            say("{I_minus_H} removes {Xbeta}, so the residuals are a projection of the errors."),
            [
                equation(e, times(M, plus(Xbeta, epsilon)), times(M, epsilon)),
                equation(Expectation(e), s.zero_n),
            ],
            heading="The residuals",
            headline=[
                equation(Variance(e), times(variance, M)),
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
                equation(Variance(e), times(M, Variance(epsilon), T(M)), times(variance, M)),
                equation(Variance(entry(e, s.i)), times(variance, minus(1, entry(H, s.i, s.i)))),
            ],
            [equation(times(variance, M), times(variance, value(M)))],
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
                    times(variance, Trace(M)),
                    times(variance, degrees),
                )
            ],
            [then(times(variance, degrees), times(value(degrees), variance))],
            focus=("e",),
        ),
        Step(
            say(
                "So dividing by {degrees}, not by {n}, gives an unbiased estimate of {variance}.",
                degrees=degrees,
                variance=variance,
            ),
            [equation(s_squared, over(SSE, degrees)), equation(Expectation(s_squared), variance)],
            [worked(s_squared, over(value(SSE), minus(value(n), value(rank))))],
            focus=("e",),
        ),
    )


@lru_cache(maxsize=8)
def _standard_errors(basis: Basis, count: int) -> Step:
    error = partial(standard_error, basis)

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
        say(reason, variance=variance),
        [equation(error(s.j), error(s.j).args[0])],
        [equation(error(j), here(j), value(error(j))) for j in shown],
        heading="Standard errors",
        headline=[equation(error(j), value(error(j))) for j in shown],
        focus=("yhat",),
    )


@cache
def _prediction(basis: Basis) -> tuple[Step, ...]:
    x, inverse = s.new_row, basis.inverse
    predicted, observed = new_values(basis)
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
                variance=variance,
            ),
            [
                equation(predicted, predicted.args[0]),
                equation(
                    Variance(predicted),
                    times(T(x), Variance(basis.betahat), x),
                    times(variance, distance),
                ),
            ],
            [
                equation(shown, times(value(row), value(inverse), value(T(row))), value(h)),
                worked(mean, times(value(s_squared), value(h))),
            ],
            heading="A prediction",
            headline=[
                equation(Variance(predicted), times(variance, distance)),
                equation(Variance(minus(observed, predicted)), times(variance, plus(1, distance))),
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
                    times(variance, plus(1, distance)),
                ),
            ],
            [worked(single, times(value(s_squared), plus(1, value(h))))],
            focus=("y", "yhat"),
        ),
    )


LESSON = Lesson("uncertainty", "Uncertainty", _steps, needs_spare_rows, needs_y=True)
