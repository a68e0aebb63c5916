"""What ∇ means, why its two rules hold, and the normal equations that they give."""

from functools import lru_cache

from sympy import Symbol

from hatmatrix.algebra import Expression, T, entry, equation, plus, then, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import Gradient, entries, partial, tidy, total_over, value
from hatmatrix.algebra.symbols import S, X, beta, betahat, c, i, j, y
from hatmatrix.lessons.phrases import NORMAL_EQUATIONS, XtX, Xty, say, squares
from hatmatrix.lessons.step import Step, section

_MOST_PARTIALS = 4


def partial_derivative(k: int, p: int) -> Expression:
    """Of e(β)ᵀe(β) with respect to βₖ, in the student's numbers."""
    slopes = (times(value(times(2, entry(XtX, k, m))), entry(beta, m)) for m in range(p))
    return tidy(plus(value(times(-2, entry(Xty, k))), *slopes))


@lru_cache(maxsize=8)
def gradient_steps(p: int) -> tuple[Step, ...]:
    def gradient(at: Expression) -> Expression:
        return plus(times(-2, T(X), y), times(2, T(X), X, at))

    k = s.other
    linear, quadratic = times(T(beta), c), times(T(beta), S, beta)
    along_row, down_column = (
        total_over(times(entry(S, *place), entry(beta, k)), k) for place in ((j, k), (k, j))
    )
    every_pair = total_over(total_over(times(entry(S, i, k), entry(beta, i), entry(beta, k)), k), i)
    words = {"one": entry(beta, j), "weight": entry(c, j), "nabla": Symbol("∇")}
    written = range(p if p <= _MOST_PARTIALS else 0)
    steps = (
        Step(
            say(
                "The gradient {nabla} is the column of partial derivatives: entry {j} is the slope"
                " when {one} alone changes. At a lowest point, every slope is 0.",
                **words,
            ),
            [equation(entry(Gradient(squares), j), partial(squares, j))],
            [equation(partial(squares, m), partial_derivative(m, p)) for m in written],
            focus=("e",),
        ),
        Step(
            say(
                "First rule. In a linear term, {one} is only multiplied by {weight}, so that is"
                " its slope. Here {c} is {Xty}.",
                **words,
            ),
            [
                equation(entry(linear), total_over(times(entry(beta, k), entry(c, k)), k)),
                equation(Gradient(linear), c),
            ],
            [equation(Xty, times(value(T(X)), value(y)), value(Xty))],
            focus=("X", "y"),
        ),
        Step(
            say(
                "Second rule. In a quadratic term, {one} meets row {j} and column {j} of {S}. If"
                " {S} is symmetric, those are the same. Here {S} is {XtX}, which is symmetric.",
                **words,
            ),
            [
                equation(entry(quadratic), every_pair),
                equation(partial(quadratic, j), plus(along_row, down_column), times(2, along_row)),
                equation(Gradient(quadratic), times(2, S, beta)),
            ],
            [equation(XtX, times(value(T(X)), value(X)), value(XtX))],
            focus=("X",),
        ),
        Step(
            say("Apply both rules. The term {yty} has no {beta} in it, and drops out."),
            [equation(Gradient(squares), gradient(beta))],
            [
                then(
                    gradient(beta), plus(times(-2, value(Xty)), times(2, value(XtX), entries(beta)))
                )
            ],
            focus=("X", "y"),
        ),
        Step(
            say("At a best {beta}, called {betahat}, the gradient is zero: the normal equations."),
            [equation(gradient(betahat), s.zero_p), equation(times(T(X), X, betahat), Xty)],
            [equation(times(value(XtX), entries(betahat)), value(Xty))],
            focus=("yhat", "e"),
        ),
    )
    return section("The normal equations", NORMAL_EQUATIONS, steps)
