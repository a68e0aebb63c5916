"""From orthogonal projections of normal errors to the χ², t and F distributions."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sympy import Symbol, Trace, ZeroMatrix

from hatmatrix.algebra import T, entry, equation, minus, negative, over, plus, power, root, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import Expectation, SquaredLength, Variance, alias, decimals, value
from hatmatrix.algebra.probability import pt
from hatmatrix.algebra.symbols import SSE, H, e, epsilon, n, ones, rank, sigma, y, yhat
from hatmatrix.lessons.basis import Basis
from hatmatrix.lessons.error_model import (
    degrees,
    name_of_column,
    needs_scatter,
    standard_error,
    stated_model,
    studied,
    truth,
    variance,
)
from hatmatrix.lessons.phrases import I_minus_H, Xbeta, s_squared, say, worked
from hatmatrix.lessons.ratios import FRatio
from hatmatrix.lessons.squares import sums_of_squares
from hatmatrix.lessons.step import Step, section
from hatmatrix.regression import Fit

obstacle = needs_scatter

_scaled = over(SSE, variance)


def steps(fit: Fit) -> Sequence[Step]:
    basis, j = Basis.of(fit), studied(fit)
    is_one_test = fit.df_model == 1 and (j == 1 or fit.rank == 1)
    return [
        *_projections(basis),
        *_chi_squared(),
        *_student(basis, j, name_of_column(fit, fit.kept[j])),
        *(_fisher(basis, fit.centred, j if is_one_test else None) if fit.df_model else ()),
    ]


@cache
def _projections(basis: Basis) -> tuple[Step, ...]:
    parts = [
        equation(minus(yhat, Xbeta), times(H, epsilon)),
        equation(e, times(I_minus_H, epsilon)),
    ]
    crossed = times(H, Variance(epsilon), T(I_minus_H))
    return section(
        "Two independent parts of the errors",
        parts,
        [
            stated_model(basis),
            Step(
                say(
                    "Assume that the errors are independent and normal, with mean 0 and variance"
                    " {variance}. Their part in {col} moves the fit off the truth. The rest shows"
                    " as the residuals.",
                    variance=variance,
                ),
                parts,
                [
                    equation(Trace(H), value(rank)),
                    equation(Trace(I_minus_H), degrees, value(degrees)),
                ],
                focus=("yhat", "e"),
            ),
            Step(
                say(
                    "The two parts are perpendicular, so their covariance, below, is 0. For normal"
                    " errors that makes them independent: {betahat} tells nothing about"
                    " {s_squared}."
                ),
                [equation(crossed, times(variance, H, I_minus_H), ZeroMatrix(n, n))],
                focus=("yhat", "e"),
            ),
        ],
        say("With normal errors, these two perpendicular parts are independent."),
    )


@cache
def _chi_squared() -> tuple[Step, ...]:
    scaled = equation(_scaled, over(times(degrees, s_squared), variance))
    words = {"scaled": _scaled, "degrees": degrees, "count": value(degrees)}
    return section(
        "A squared length is χ²",
        [scaled],
        [
            Step(
                say(
                    "Turn the axes so that {rank} of them lie in {col}. Normal errors look the same"
                    " from every direction, so the new coordinates are again independent and"
                    " normal. {SSE}, the sum of the squared residuals, adds the squares of the"
                    " other {degrees}.",
                    **words,
                ),
                [equation(SquaredLength(epsilon), plus(SquaredLength(times(H, epsilon)), SSE))],
                [worked(SSE)],
                focus=("e",),
            ),
            Step(
                say(
                    "Divided by {sigma}, each coordinate is standard normal. A sum of that many"
                    " squares is what χ² on {degrees} degrees of freedom means. Each adds 1 to"
                    " its mean.",
                    **words,
                ),
                [scaled, equation(Expectation(_scaled), degrees)],
                [equation(_scaled, over(value(SSE), variance)), equation(degrees, value(degrees))],
                focus=("e",),
            ),
        ],
        say("This has the χ² distribution on {degrees} = {count} degrees of freedom.", **words),
    )


@lru_cache(maxsize=8)
def _student(basis: Basis, j: int, name: str) -> tuple[Step, ...]:
    estimate, error = entry(basis.betahat, j), standard_error(basis, j)
    diagonal, t = entry(basis.inverse, j, j), over(estimate, error)
    any_estimate, any_true = entry(basis.betahat, s.j), entry(truth(basis), s.j)
    miss, any_diagonal = minus(any_estimate, any_true), entry(basis.inverse, s.j, s.j)
    normal = over(miss, times(sigma, root(any_diagonal)))
    split = equation(
        over(miss, standard_error(basis, s.j)), over(normal, root(over(s_squared, variance)))
    )
    size = root(power(t, 2))
    tails = times(2, pt(negative(decimals(size)), value(degrees)))
    words = {"name": name, "normal": normal, "degrees": degrees, "true": entry(truth(basis), j)}
    words |= {
        "t": Symbol("t"),
        "estimate": estimate,
        "tails": value(tails),
    }
    return section(
        "A normal over a length is t",
        [equation(t, value(t))],
        [
            Step(
                say(
                    "Each coefficient is a weighted sum of normal errors, and so is normal. With"
                    " its mean and variance taken out, {normal} is standard normal. The check takes"
                    " {estimate}, for {name}. Entries are numbered like the coefficients.",
                    **words,
                ),
                [
                    equation(Expectation(any_estimate), any_true),
                    equation(Variance(any_estimate), times(variance, any_diagonal)),
                ],
                [worked(diagonal)],
                focus=("yhat",),
            ),
            Step(
                say(
                    "{sigma} is unknown, so use the standard error. Then {sigma} cancels. What is"
                    " left is a standard normal over the root of an independent χ² per degree of"
                    " freedom. That is what {t} on {degrees} degrees of freedom means.",
                    **words,
                ),
                [split],
                [equation(error, root(times(value(s_squared), value(diagonal))), value(error))],
                focus=("yhat", "e"),
            ),
            Step(
                say(
                    "To test whether {true} is 0, put 0 in its place. The p-value is the chance of"
                    " a {t} at least this far from 0, on either side, if it is. The function pt"
                    " gives the area to the left.",
                    **words,
                ),
                numbers=[
                    equation(
                        alias(t, Symbol("t")), t, over(value(estimate), value(error)), value(t)
                    ),
                    equation(tails, value(tails)),
                ],
                focus=("yhat",),
            ),
        ],
        say(
            "If {true} is 0, this ratio has the {t} distribution. Its p-value is {tails}.", **words
        ),
    )


@lru_cache(maxsize=8)
def _fisher(basis: Basis, centred: bool, only: int | None) -> tuple[Step, ...]:
    """`only` is the place of the one coefficient that is tested, if there is just one."""
    model = sums_of_squares(centred)[1]
    onto = minus(H, times(over(1, n), ones, T(ones))) if centred else H
    dimensions = minus(rank, 1) if centred else rank
    ratio = FRatio(model, dimensions)
    claim = "every row has the same mean" if centred else "every coefficient is 0"
    words = {"model": model, "dimensions": dimensions, "claim": claim, "F": ratio.F}
    per_degree = over(over(model, times(dimensions, variance)), over(SSE, times(degrees, variance)))
    found = [
        Step(
            say(
                "Suppose that {claim}. Then the regression's sum of squares {model} is a projection"
                " of the errors alone, inside {col}. Over {variance} it is χ² too, on {dimensions}"
                " degrees of freedom, and independent of {SSE}.",
                variance=variance,
                **words,
            ),
            [equation(model, SquaredLength(times(onto, y))), equation(Trace(onto), dimensions)],
            [worked(model), equation(dimensions, value(dimensions))],
            focus=("yhat",),
        ),
        Step(
            say(
                "{F} is the ratio of two independent χ², each per degree of freedom. Again {sigma}"
                " cancels. A large ratio speaks against the supposition, so the p-value is the"
                " area to its right, which pf leaves out.",
                **words,
            ),
            [equation(ratio.F, per_degree, ratio.formula)],
            ratio.working,
            focus=("yhat", "e"),
        ),
    ]
    if only is not None:
        t = over(entry(basis.betahat, only), standard_error(basis, only))
        found.append(
            Step(
                say("With one coefficient to test, the two tests are the same."),
                [equation(ratio.F, power(t, 2))],
                [equation(power(t, 2), power(value(t), 2), decimals(ratio.F))],
                focus=("yhat",),
            )
        )
    remark = (*say("This tests whether {claim}. ", **words), *ratio.verdict)
    return section("A ratio of lengths is F", [equation(ratio.F, ratio.formula)], found, remark)
