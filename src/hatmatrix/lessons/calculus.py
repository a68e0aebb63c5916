"""Least squares by calculus: from eᵀe to β̂, and on to H."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sympy import Sum

from hatmatrix.algebra import Expression, T, chain, entry, equation, minus, plus, then, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.build import negative, power
from hatmatrix.algebra.nodes import (
    Gradient,
    Hessian,
    SquaredLength,
    bracket,
    decimals,
    entries,
    function_of,
    tidy,
    value,
)
from hatmatrix.algebra.symbols import X, beta, betahat, e, y
from hatmatrix.lessons.model import model_steps
from hatmatrix.lessons.phrases import Xbeta, XtX, Xty, elided_sum, linear_form, say, yty
from hatmatrix.lessons.solution import hat_steps, solution_steps
from hatmatrix.lessons.step import Lesson, Step
from hatmatrix.regression import Fit

_residual = minus(y, Xbeta)
_e_beta = function_of(_residual, e, beta)
squares = times(T(_e_beta), _e_beta)
"""e(β)ᵀe(β)."""

_linear = times(T(beta), T(X), y)
_quadratic = times(T(beta), T(X), X, beta)


def _steps(fit: Fit) -> Sequence[Step]:
    return [
        *model_steps(fit),
        *_expansion(fit.n, fit.p),
        *_gradient(),
        *solution_steps(fit),
        *_minimum(fit.full_rank),
        *hat_steps(fit),
    ]


@lru_cache(maxsize=8)
def _expansion(n: int, p: int) -> tuple[Step, ...]:
    def row_squared(row: int) -> Expression:
        terms = (negative(times(value(entry(X, row, k)), entry(beta, k))) for k in range(p))
        return power(tidy(plus(value(entry(y, row)), *terms)), 2)

    ete = times(T(e), e)
    product = times(T(_residual), _residual)
    transposed = times(minus(T(y), times(T(beta), T(X))), _residual)
    other_linear = times(T(y), X, beta)
    four = plus(yty, negative(other_linear), negative(_linear), _quadratic)
    three = plus(yty, negative(times(2, _linear)), _quadratic)
    written_out = minus(value(y), times(value(X), entries(beta)))
    row, column = entries(T(beta)), entries(beta)
    return (
        Step(
            say("The sum of the squared residuals, {SSE}, is {e} times itself."),
            [equation(s.SSE, Sum(power(entry(e, s.i), 2), (s.i, 0, s.last)), ete)],
            [equation(elided_sum(n, lambda k: power(entry(e, k), 2), entry(ete), 6), ete)],
            heading="The sum of squares",
            focus=("e",),
        ),
        Step(
            say(
                "Until {betahat} is found, write {residual} for any {beta}.",
                residual=equation(_e_beta, _residual),
            ),
            [equation(squares, product)],
            [
                then(product, elided_sum(n, row_squared, entry(product), most=4))
                if p <= 3
                else then(product, SquaredLength(written_out))
            ],
            focus=("y", "e"),
        ),
        Step(
            ("Transposing a product reverses its order.",),
            [then(product, transposed)],
            [equation(T(_residual), minus(value(T(y)), times(row, value(T(X)))))],
            focus=("e",),
        ),
        Step(
            ("Multiply out, to get four terms.",),
            [then(transposed, four)],
            [
                then(
                    four,
                    plus(
                        value(yty),
                        negative(times(value(times(T(y), X)), beta)),
                        negative(times(T(beta), value(Xty))),
                        times(T(beta), value(XtX), beta),
                    ),
                )
            ],
            focus=("e",),
        ),
        Step(
            ("A 1 × 1 matrix is its own transpose, so the middle terms are equal.",),
            [equation(other_linear, T(other_linear), _linear)],
            [
                equation(
                    times(value(times(T(y), X)), column),
                    linear_form(Xty, beta, p),
                    times(row, value(Xty)),
                )
            ],
            focus=("X", "y"),
        ),
        Step(
            ("That leaves three terms: a quadratic in ", beta, "."),
            [equation(squares, three)],
            [then(three, polynomial(p))],
            focus=("e",),
        ),
    )


def polynomial(p: int) -> Expression:
    """e(β)ᵀe(β), multiplied out in the student's numbers."""
    if p > 4:
        linear = times(T(beta), value(times(2, Xty)))
        return plus(value(yty), negative(linear), times(T(beta), value(XtX), beta))
    terms = [value(entry(yty))]
    terms += [times(value(times(-2, entry(Xty, j))), entry(beta, j)) for j in range(p)]
    for j in range(p):
        terms.append(times(value(entry(XtX, j, j)), power(entry(beta, j), 2)))
        for k in range(j + 1, p):
            terms.append(times(value(times(2, entry(XtX, j, k))), entry(beta, j), entry(beta, k)))
    return tidy(plus(*terms))


@cache
def _gradient() -> tuple[Step, ...]:
    def gradient(at: Expression) -> Expression:
        return plus(times(-2, T(X), y), times(2, T(X), X, at))

    return (
        Step(
            ("First rule, for a linear term. Here ", s.c, " is ", Xty, "."),
            [equation(Gradient(times(T(beta), s.c)), s.c)],
            [equation(Xty, times(value(T(X)), value(y)), value(Xty))],
            heading="The normal equations",
            focus=("X", "y"),
        ),
        Step(
            ("Second rule, for a symmetric ", s.S, ". Here ", s.S, " is ", XtX, "."),
            [equation(Gradient(times(T(beta), s.S, beta)), times(2, s.S, beta))],
            [equation(XtX, times(value(T(X)), value(X)), value(XtX))],
            focus=("X",),
        ),
        Step(
            ("Apply both rules. The term ", yty, " has no ", beta, " in it, and drops out."),
            [equation(Gradient(squares), gradient(beta))],
            [
                then(
                    gradient(beta), plus(times(-2, value(Xty)), times(2, value(XtX), entries(beta)))
                )
            ],
            focus=("X", "y"),
        ),
        Step(
            say(
                "At the best {beta}, called {betahat}, the gradient is zero: the normal equations."
            ),
            [equation(gradient(betahat), s.zero_p), equation(times(T(X), X, betahat), Xty)],
            [equation(times(value(XtX), entries(betahat)), value(Xty))],
            focus=("yhat", "e"),
        ),
    )


@cache
def _minimum(full_rank: bool) -> tuple[Step, ...]:
    hessian, Xv = times(2, XtX), times(X, s.v)
    curvature = (times(T(s.v), bracket(hessian), s.v), "=", times(2, SquaredLength(Xv)))
    reason = say(
        "{Xv} is not zero for any {v_not_zero}, so the Hessian is positive definite: a minimum."
        if full_rank
        else "It never curves down, so this is a minimum. It is flat along {z}, so not"
        " the only one.",
        Xv=Xv,
        v_not_zero=chain(s.v, "≠", s.zero_p),
    )
    return (
        Step(
            ("Differentiate again, to get the Hessian. It does not depend on ", beta, "."),
            [equation(Hessian(squares), hessian)],
            [then(hessian, value(hessian))],
            heading="Why it is a minimum",
            focus=("X",),
        ),
        Step(
            reason,
            [chain(*curvature, ">" if full_rank else "≥", 0)],
            [equation(s.SSE, times(T(e), e), value(s.SSE), decimals(s.SSE))],
            focus=("e",),
        ),
    )


LESSON = Lesson("calculus", "Least squares by calculus", _steps)
