"""The F test of Cβ = d, for the hypothesis that the student has typed or else a usual one."""

from collections.abc import Sequence
from functools import lru_cache

from flint import fmpq
from sympy import Integer, Rational, Symbol

from hatmatrix.algebra import Expression, T, entry, equation, inv, minus, plus, times
from hatmatrix.algebra.nodes import (
    Expectation,
    SquaredLength,
    Variance,
    alias,
    array,
    decimals,
    named,
    value,
)
from hatmatrix.algebra.symbols import SSE, y
from hatmatrix.errors import UserError
from hatmatrix.lessons.basis import Basis
from hatmatrix.lessons.error_model import (
    degrees,
    needs_scatter,
    stated_model,
    studied,
    truth,
    variance,
)
from hatmatrix.lessons.phrases import s_squared, say, worked
from hatmatrix.lessons.ratios import FRatio
from hatmatrix.lessons.step import Step, TypedHypothesis, section
from hatmatrix.notation import NumberStyle, listed
from hatmatrix.regression import Fit
from hatmatrix.regression.equations import Equation
from hatmatrix.regression.hypothesis import Hypothesis

obstacle = needs_scatter

_MOST_BY_DEFAULT = 3
_WHERE = "Test a hypothesis, in Analyse"


def steps(fit: Fit, typed: TypedHypothesis | None = None) -> Sequence[Step]:
    equations, note = _usual(fit), f" To follow your own, type it under {_WHERE}."
    if typed:
        try:
            equations, note = Hypothesis.typed(fit, *typed).equations, ""
        except UserError:
            note = f" The one that you typed cannot be tested: {_WHERE}, says why."
    style = NumberStyle(typed_decimals=True)
    words = listed([equation.text(fit.design.columns, style) for equation in equations], 4)
    return _argument(Basis.of(fit), fit.kept, equations, words, note)


def _usual(fit: Fit) -> tuple[Equation, ...]:
    """The last few coefficients but the intercept are 0."""
    tested = fit.kept[studied(fit) :][-_MOST_BY_DEFAULT:]
    return tuple(Equation(tuple(fmpq(int(k == j)) for k in range(fit.p))) for j in tested)


def _literal(rows: Sequence[Sequence[fmpq]], name: str) -> Expression:
    return named(array([[Rational(int(k.p), int(k.q)) for k in row] for row in rows]), name)


@lru_cache(maxsize=8)
def _argument(
    basis: Basis, kept: tuple[int, ...], equations: tuple[Equation, ...], claim: str, note: str
) -> tuple[Step, ...]:
    B, b, inverse = basis.X, basis.betahat, basis.inverse
    C = _literal([[equation.weights[j] for j in kept] for equation in equations], "C")
    d = _literal([[equation.constant] for equation in equations], "d")
    q = alias(Integer(len(equations)), Symbol("q"))
    gap, spread = minus(times(C, b), d), times(C, inverse, T(C))
    u = named(times(inv(spread), gap), "u")
    obeying = minus(b, times(inverse, T(C), u))
    misses = minus(y, times(B, obeying))
    rise = entry(times(T(gap), inv(spread), gap))
    Q = alias(rise, Symbol("SSH"))
    ratio = FRatio(Q, q)
    stated = [equation(C, value(C)), equation(d, value(d))]
    words = {"C": C, "d": d, "q": q, "u": u, "Q": Q, "F": ratio.F, "claim": claim, "gap": gap}
    words |= {"Cb": times(C, truth(basis)), "variance": variance, "degrees": degrees}
    varies = equation(Variance(gap), times(variance, spread))
    costs = equation(SquaredLength(misses), plus(SSE, entry(times(T(u), spread, u))))
    writing = [
        stated_model(basis),
        Step(
            say(
                "The hypothesis is {claim}, where each name stands for its coefficient. Write it as"
                " {Cb} = {d}. Each of its {q} independent equations is one row of {C}.",
                **words,
            ),
            numbers=[*stated, equation(q, value(q))],
            focus=("X",),
        ),
    ]
    measuring = [
        Step(
            say(
                "See how far the estimates are from obeying it. If it is true, this gap has mean 0."
            ),
            [equation(Expectation(gap), minus(words["Cb"], d))],
            [equation(gap, minus(times(value(C), value(b)), value(d)), value(gap))],
            focus=("yhat",),
        ),
        Step(
            say(
                "A gap is large only beside its own variance. {C} comes out on both sides.", **words
            ),
            [equation(Variance(gap), times(C, Variance(b), T(C)), times(variance, spread))],
            [equation(spread, times(value(C), value(inverse), value(T(C))), value(spread))],
            focus=("X",),
        ),
    ]
    forcing = [
        Step(
            say(
                "Now find the best fit that obeys the hypothesis. By Lagrange's condition, its"
                " normal equations are off by a combination {u} of the rows of {C}. Coefficients"
                " of this form do that.",
                **words,
            ),
            [equation(times(T(B), misses), times(T(C), u))],
            focus=("yhat", "e"),
        ),
        Step(
            say("Choose {u} to close the gap, so that this line equals {d}.", **words),
            [equation(times(C, obeying), minus(times(C, b), times(spread, u)))],
            [
                equation(u, u.args[0], times(value(inv(spread)), value(gap)), value(u)),
                equation(obeying, value(obeying)),
            ],
            focus=("yhat",),
        ),
        Step(
            say(
                "The fit moves inside {col}, at right angles to {e}. So {SSE}, the sum of the"
                " squared residuals, rises by the last term. Call that rise {Q}.",
                **words,
            ),
            [costs],
            [
                worked(Q, rise, times(value(T(gap)), value(u))),
                worked(plus(SSE, Q), plus(value(SSE), value(Q))),
            ],
            focus=("e",),
        ),
    ]
    testing = Step(
        say(
            "If the hypothesis is true and the errors are normal, {Q} over {variance} is χ² on {q}"
            " degrees of freedom, and independent of {s_squared}. So {F} has {q} and {degrees}"
            " degrees of freedom, and the p-value is the area to its right. The function pf gives"
            " the area to the left.",
            **words,
        ),
        numbers=[equation(ratio.F, ratio.formula), *ratio.working],
        focus=("yhat", "e"),
    )
    opening_remark = say(
        "The hypothesis is {claim}." + note + " Each equation is a row of {C}, and the estimates"
        " give its left side this value:",
        **words,
    )
    picked = equation(times(value(C), b), value(times(C, b)))
    test_remark = say(
        "{F} is {Q} divided by {qs}, where {q} counts the equations. ",
        qs=times(q, s_squared),
        **words,
    )
    return (
        *section("The hypothesis as a matrix", [picked], writing, opening_remark),
        *section(
            "The gap",
            [varies],
            measuring,
            say("If {Cb} = {d}, then the estimates miss {d} only by chance.", **words),
        ),
        *section(
            "The cost of obeying it",
            [],
            forcing,
            say("Forcing it to hold raises {SSE} by {line}.", line=equation(Q, rise, decimals(Q))),
        ),
        *section("The test", [], [testing], (*test_remark, *ratio.verdict)),
    )
