"""Least squares by calculus: from eᵀe to β̂, and on to H."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sympy import Sum

from hatmatrix.algebra import Expression, T, chain, entry, equation, minus, plus, then, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.build import negative, power
from hatmatrix.algebra.nodes import Hessian, SquaredLength, bracket, entries, tidy, value
from hatmatrix.algebra.symbols import X, beta, e, y
from hatmatrix.lessons.fitted import hat_section
from hatmatrix.lessons.gradient import gradient_steps
from hatmatrix.lessons.model import model_steps
from hatmatrix.lessons.phrases import (
    Xbeta,
    XtX,
    Xty,
    e_of_beta,
    either,
    elided_sum,
    linear_form,
    measured,
    say,
    squares,
    worked,
    yty,
)
from hatmatrix.lessons.solution import solution_section
from hatmatrix.lessons.step import Step, in_both_courses, section
from hatmatrix.notation import Course
from hatmatrix.regression import Fit

_MOST_COLUMNS_MULTIPLIED_OUT = 4
_MOST_COLUMNS_IN_A_HEADLINE = 2

_residual = minus(y, Xbeta)
_linear = times(T(beta), T(X), y)
_quadratic = times(T(beta), T(X), X, beta)


def _steps(course: Course, fit: Fit) -> Sequence[Step]:
    return [
        *model_steps(course, fit),
        *_expansion(course, fit.n, fit.p),
        *gradient_steps(fit.p),
        *solution_section(fit),
        *_minimum(course, fit.full_rank),
        *hat_section(course, fit),
    ]


@lru_cache(maxsize=8)
def _expansion(course: Course, n: int, p: int) -> tuple[Step, ...]:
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
    total = either(course, s.SSE, SquaredLength(e))
    reason = either(
        course,
        "The sum of the squared residuals, {SSE}, is {e} times itself.",
        "The error {e} should be as short as possible. Its squared length is {e} times itself.",
    )
    expanded, in_numbers = equation(squares, three), then(three, polynomial(p))
    steps = (
        Step(
            say(reason),
            [equation(total, Sum(power(entry(e, s.i), 2), (s.i, 0, s.last)), ete)],
            [equation(elided_sum(n, lambda k: power(entry(e, k), 2), entry(ete), 6), ete)],
            focus=("e",),
        ),
        Step(
            say(
                "Until {betahat} is found, write {residual} for any {beta}.",
                residual=equation(e_of_beta, _residual),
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
            [expanded],
            [in_numbers],
            focus=("e",),
        ),
    )
    headline = [expanded, in_numbers] if p <= _MOST_COLUMNS_IN_A_HEADLINE else [expanded]
    return section(either(course, "The sum of squares", "The squared error"), headline, steps)


def polynomial(p: int) -> Expression:
    """e(β)ᵀe(β), multiplied out in the student's numbers."""
    if p > _MOST_COLUMNS_MULTIPLIED_OUT:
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
def _minimum(course: Course, full_rank: bool) -> tuple[Step, ...]:
    hessian, Xv = times(2, XtX), times(X, s.v)
    curvature = chain(
        *(times(T(s.v), bracket(hessian), s.v), "=", times(2, SquaredLength(Xv))),
        *(">" if full_rank else "≥", 0),
    )
    reason = say(
        "{Xv} is not zero for any {v_not_zero}, so the Hessian is positive definite: a minimum."
        if full_rank
        else "It never curves down, so this is a minimum. It is flat along {z}, so not"
        " the only one.",
        Xv=Xv,
        v_not_zero=chain(s.v, "≠", s.zero_p),
    )
    second = equation(Hessian(squares), hessian)
    least = either(course, [worked(s.SSE, times(T(e), e))], [worked(SquaredLength(e)), measured(e)])
    steps = (
        Step(
            say("Differentiate again, to get the Hessian. It does not depend on {beta}."),
            [second],
            [then(hessian, value(hessian))],
            focus=("X",),
        ),
        Step(reason, [curvature], least, focus=("e",)),
    )
    remark = say("It curves up along every {v} but zero." if full_rank else "It never curves down.")
    return section("Why it is a minimum", [second, curvature], steps, remark)


LESSON = in_both_courses("calculus", ("Least squares by calculus",) * 2, _steps)
