"""Under normal errors, least squares is maximum likelihood."""

from collections.abc import Sequence
from functools import cache

from sympy import Symbol

from hatmatrix.algebra import chain, entry, equation, minus, negative, over, plus, power, times
from hatmatrix.algebra.nodes import Expectation, SquaredLength, alias, bracket, total, value
from hatmatrix.algebra.probability import PI, log
from hatmatrix.algebra.symbols import SSE, X, beta, betahat, e, epsilon, i, n, rank, sigma, y
from hatmatrix.lessons.basis import WHOLE, Basis, opening
from hatmatrix.lessons.error_model import degrees, needs_scatter, variance
from hatmatrix.lessons.phrases import Xbeta, s_squared, say, worked
from hatmatrix.lessons.step import Step, section
from hatmatrix.regression import Fit

obstacle = needs_scatter

_misses = SquaredLength(minus(y, Xbeta))
_twice = times(2, variance)
_spread = times(over(n, 2), log(times(2, PI, variance)))
_height = minus(negative(_spread), over(_misses, _twice))
_likelihood = alias(_height, Symbol("ℓ"))
_estimate = over(SSE, n)
_log_at_top = log(times(2, PI, _estimate))
_top = negative(times(over(n, 2), plus(_log_at_top, 1)))


def steps(fit: Fit) -> Sequence[Step]:
    basis = Basis.of(fit)
    return [*_density(basis), *_coefficients(basis), *_variance(), *_criteria()]


@cache
def _density(basis: Basis) -> tuple[Step, ...]:
    one = minus(
        negative(times(over(1, 2), log(times(2, PI, variance)))),
        over(power(entry(epsilon, i), 2), _twice),
    )
    whole = equation(_likelihood, _height)
    in_numbers = minus(
        negative(times(value(over(n, 2)), log(times(2, PI, variance)))), over(_misses, _twice)
    )
    return section(
        "The log-likelihood",
        [whole],
        [
            opening(basis),
            Step(
                say(
                    "Assume that the errors are independent and normal, with mean 0 and variance"
                    " {variance}. The likelihood of {beta} and {variance} is the density of the"
                    " data: one factor for each row. Its log, {ell}, is a sum of the logs of"
                    " normal densities.",
                    variance=variance,
                    ell=_likelihood,
                ),
                [equation(epsilon, minus(y, Xbeta)), equation(_likelihood, total(one))],
                focus=("y",),
            ),
            Step(
                say("The first term is the same in every row, and the squares add up to a length."),
                [whole],
                [equation(_likelihood, in_numbers)],
                focus=("y", "X"),
            ),
        ],
        say("This assumes errors that are independent and normal, with one variance."),
    )


@cache
def _coefficients(basis: Basis) -> tuple[Step, ...]:
    gap = times(X, minus(betahat, beta))
    ties = "" if basis == WHOLE else " So does any other solution of the normal equations."
    return section(
        "The best coefficients",
        [chain(_misses, "≥", SSE)],
        [
            Step(
                say(
                    "{beta} is only in the squared length, which is subtracted. So the likeliest"
                    " {beta} makes that length least. Split the vector into two perpendicular"
                    " parts."
                ),
                [equation(minus(y, Xbeta), plus(e, gap))],
                focus=("e", "yhat"),
            ),
            Step(
                say(
                    "By Pythagoras it is at least {SSE}, the sum of the squared residuals."
                    " {betahat} reaches that, whatever {variance} is." + ties,
                    variance=variance,
                ),
                [chain(_misses, "=", plus(SSE, SquaredLength(gap)), "≥", SSE)],
                [equation(betahat, value(betahat)), worked(SSE)],
                focus=("e",),
            ),
        ],
        say("The likeliest {beta} makes this length least, and so is the least squares {betahat}."),
    )


@cache
def _variance() -> tuple[Step, ...]:
    fourth = times(2, power(sigma, 4))
    slope = plus(negative(over(n, _twice)), over(SSE, fourth))
    shrunk = equation(Expectation(_estimate), times(over(degrees, n), variance))
    words = {"variance": variance, "estimate": _estimate, "ell": _likelihood, "degrees": degrees}
    return section(
        "The best variance",
        [worked(_estimate), shrunk],
        [
            Step(
                say(
                    "Put {betahat} into {ell}, and differentiate with respect to {variance}. The"
                    " derivative, below, is positive until {variance} reaches {estimate} and"
                    " negative after. So that is the maximum.",
                    **words,
                ),
                [equation(slope, times(over(n, fourth), minus(_estimate, variance)))],
                [worked(_estimate, over(value(SSE), value(n)))],
                focus=("e",),
            ),
            Step(
                say(
                    "This estimate is too small on average, because the fit has bent towards the"
                    " data. {s_squared} divides by {degrees} instead, and is unbiased.",
                    **words,
                ),
                [shrunk, equation(Expectation(s_squared), variance)],
                [worked(over(degrees, n)), worked(s_squared, over(value(SSE), value(degrees)))],
                focus=("e",),
            ),
        ],
        say("The likeliest {variance} divides by {n}, and so is too small on average.", **words),
    )


@cache
def _criteria() -> tuple[Step, ...]:
    top, count = alias(_top, Symbol("ℓ_max")), bracket(plus(rank, 1))
    aic = alias(plus(times(-2, top), times(2, count)), Symbol("AIC"))
    bic = alias(plus(times(-2, top), times(count, log(n))), Symbol("BIC"))
    deviance, parameters = value(times(-2, top)), value(plus(rank, 1))
    bound = chain(_likelihood, "≤", _top)
    return section(
        "The height of the maximum",
        [bound],
        [
            Step(
                say(
                    "Put both estimates into {ell}. Its last term becomes {half}.",
                    ell=_likelihood,
                    half=over(n, 2),
                ),
                [bound],
                [
                    worked(_log_at_top),
                    worked(top, negative(times(value(over(n, 2)), plus(value(_log_at_top), 1)))),
                ],
                focus=("e",),
            ),
            Step(
                say(
                    "Another column can never lower the maximum. So to compare models of the same"
                    " data, {aic} and {bic} charge for each of the {count} parameters, {variance}"
                    " among them. Smaller is better.",
                    aic=aic,
                    bic=bic,
                    count=plus(rank, 1),
                    variance=variance,
                ),
                [equation(times(-2, bracket(_top)), plus(times(n, _log_at_top), n))],
                [
                    worked(aic, aic.args[0], plus(deviance, times(2, parameters))),
                    worked(bic, bic.args[0], plus(deviance, times(parameters, value(log(n))))),
                ],
                focus=("X", "e"),
            ),
        ],
        say("Here {top}, {aic} and {bic}.", top=worked(top), aic=worked(aic), bic=worked(bic)),
    )
