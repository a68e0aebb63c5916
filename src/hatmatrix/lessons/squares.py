"""Sums of squares: Pythagoras, R² as a squared cosine, and degrees of freedom as dimensions."""

from collections.abc import Sequence
from functools import cache

from sympy import Symbol, Trace

from hatmatrix.algebra import Expression, T, dot, equation, minus, over, plus, power, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, alias, bracket, named, value
from hatmatrix.algebra.symbols import SSE, H, I, X, betahat, e, n, ones, rank, y, yhat
from hatmatrix.lessons.phrases import SIZES, I_minus_H, Xty, say, worked, ybar, yty
from hatmatrix.lessons.step import Focus, Lesson, Step, section
from hatmatrix.regression import Fit


def _steps(fit: Fit) -> Sequence[Step]:
    return [
        *_shortcut(),
        *_split(fit.centred),
        *_cosine(fit.centred, varies=bool(fit.sst), explains=fit.sst != fit.sse),
        _dimensions(fit.centred),
    ]


def _about(vector: Expression, centred: bool) -> Expression:
    return minus(vector, times(ybar, ones)) if centred else vector


def sums_of_squares(centred: bool) -> tuple[Expression, Expression]:
    """The total sum of squares, and the model's."""
    whole, model = (SquaredLength(_about(vector, centred)) for vector in (y, yhat))
    return named(whole, "SST"), named(model, "SSM")


@cache
def _shortcut() -> tuple[Step, ...]:
    explained, ete = times(T(betahat), T(X), y), times(T(e), e)
    return (
        Step(
            say(
                SIZES
                + " By the normal equations, {e} is perpendicular to each column, and so to {yhat}."
            ),
            [equation(times(T(yhat), e), times(T(betahat), T(X), e), 0)],
            [equation(times(T(yhat), e), times(value(T(yhat)), value(e)), 0)],
            heading="The residual sum of squares",
            headline=[worked(SSE, ete, minus(yty, explained))],
            focus=("yhat", "e"),
        ),
        Step(
            say("{SSE} is the sum of the squared residuals. It can be found without them."),
            [
                equation(
                    SSE, ete, times(T(e), minus(y, yhat)), times(T(e), y), minus(yty, explained)
                )
            ],
            [worked(SSE, minus(value(yty), times(value(T(betahat)), value(Xty))))],
            focus=("e",),
        ),
    )


def _pythagoras() -> Step:
    return Step(
        say("{y} is {sum}, and the cross term is 0. That is Pythagoras.", sum=plus(yhat, e)),
        [
            equation(
                SquaredLength(y),
                plus(SquaredLength(yhat), times(2, dot(yhat, e)), SquaredLength(e)),
                plus(SquaredLength(yhat), SquaredLength(e)),
            )
        ],
        [equation(SquaredLength(y), plus(value(SquaredLength(yhat)), value(SSE)), value(yty))],
        focus=("y", "yhat", "e"),
    )


@cache
def _split(centred: bool) -> tuple[Step, ...]:
    whole, model = sums_of_squares(centred)
    fitted = _about(yhat, centred)
    names = (
        "the total sum of squares {whole} is the regression's, {model}, plus the residuals', {SSE}."
    )
    reason = (
        f"Pythagoras again: {names}"
        if centred
        else "The vector of ones is not in {col}, so the mean cannot be taken out. Measured from 0"
        f" (uncentred), {names}"
    )
    in_letters = equation(whole, plus(model, SSE))
    in_numbers = equation(value(whole), plus(value(model), value(SSE)))
    headline, parts = [in_letters, in_numbers], "The total is the regression's plus the residuals'."
    split = Step(
        say(reason, whole=whole, model=model),
        [
            equation(whole, whole.args[0]),
            equation(model, model.args[0]),
            in_letters,
        ],
        [in_numbers],
        focus=("y", "yhat", "e"),
    )
    if not centred:
        remark = say(parts + " They are measured from 0, since the ones are not in {col}.")
        return section("The split", headline, [_pythagoras(), split], remark)
    centring = Step(
        say(
            "The vector of ones {ones} is in {col}. So take the mean {ybar} out of both sides, and"
            " the right angle stays.",
            ybar=ybar,
        ),
        [equation(_about(y, True), plus(bracket(fitted), e)), equation(dot(fitted, e), 0)],
        [worked(ybar), equation(value(_about(y, True)), plus(value(fitted), value(e)))],
        focus=("y", "yhat", "e"),
    )
    return section("The split", headline, [_pythagoras(), centring, split], say(parts))


@cache
def _cosine(centred: bool, varies: bool, explains: bool) -> tuple[Step, ...]:
    whole, model = sums_of_squares(centred)
    observed, fitted = _about(y, centred), _about(yhat, centred)
    r_squared = alias(over(model, whole), power(Symbol("R"), 2))
    words = {"r2": power(Symbol("R"), 2), "whole": whole, "a": observed, "b": fitted}
    heading = "The share that is explained"
    focus: tuple[Focus, ...] = ("y", "yhat")
    if not varies:
        reason = say("{r2} is a share of {whole}. Here that is 0, so {r2} is undefined.", **words)
        return (Step(reason, [equation(whole, 0)], heading=heading, focus=focus, remark=reason),)
    label = "{r2}" if centred else "The uncentred {r2}"
    share = Step(
        say(label + " is the regression's share of the total.", **words),
        [equation(r_squared, over(model, whole), minus(1, over(SSE, whole)))],
        [worked(r_squared, over(value(model), value(whole)))],
        heading=heading,
        headline=[worked(r_squared, over(model, whole))],
        focus=focus,
    )
    if not explains:
        reason = say(
            "In general it is the squared cosine of the angle between {a} and {col}. Here that is"
            " a right angle.",
            **words,
        )
        return share, Step(reason, [equation(times(T(X), observed), s.zero_p)], focus=focus)
    angle = Symbol("θ")
    squared = over(power(dot(observed, fitted), 2), times(whole.args[0], model.args[0]))
    cosine = alias(squared, times(power(Symbol("cos"), 2), angle))
    here = over(power(value(dot(observed, fitted)), 2), times(value(whole), value(model)))
    return share, Step(
        say(
            "It is the squared cosine of the angle {angle} between {a} and {b}.",
            angle=angle,
            **words,
        ),
        [
            equation(dot(observed, fitted), dot(plus(fitted, e), fitted), model),
            equation(
                cosine,
                squared,
                over(power(model, 2), times(bracket(whole), bracket(model))),
                r_squared,
            ),
        ],
        [worked(cosine, here)],
        focus=focus,
    )


@cache
def _dimensions(centred: bool) -> Step:
    def less_mean(matrix: Expression) -> Expression:
        return minus(matrix, times(over(1, n), ones, T(ones))) if centred else matrix

    def less_one(size: Expression) -> Expression:
        return minus(size, 1) if centred else size

    rest, model = minus(n, rank), less_one(rank)
    general = []
    for vector, onto, size in [
        (_about(y, centred), less_mean(I), less_one(n)),
        (_about(yhat, centred), less_mean(H), model),
        (e, I_minus_H, rest),
    ]:
        general += [equation(vector, times(onto, y)), equation(Trace(onto), size)]
    counted = equation(
        less_one(n),
        plus(bracket(model) if centred else model, bracket(rest)),
        plus(value(model), value(rest)),
        value(less_one(n)),
    )
    return Step(
        say(
            "Each of the three vectors is a projection of {y}. Its degrees of freedom are the"
            " dimension of its space, which is the trace. {rank} is the rank of {X}."
        ),
        general,
        [counted],
        headline=[counted],
        heading="Degrees of freedom",
        focus=("y", "yhat", "e"),
    )


LESSON = Lesson("squares", "Sums of squares", _steps, needs_y=True)
