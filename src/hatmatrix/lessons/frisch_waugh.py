"""What "controlling for" the other columns means: the Frisch–Waugh–Lovell theorem."""

from collections.abc import Sequence
from functools import lru_cache

from sympy import ZeroMatrix

from hatmatrix.algebra import (
    Expression,
    T,
    dot,
    entry,
    equation,
    inv,
    minus,
    over,
    plus,
    then,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import columns_of, named, value
from hatmatrix.algebra.symbols import betahat, e, y
from hatmatrix.lessons.error_model import name_of_column, studied
from hatmatrix.lessons.partition import Partition
from hatmatrix.lessons.phrases import SIZES, say, worked
from hatmatrix.lessons.step import Finding, Lesson, Obstacle, Step
from hatmatrix.notation import listed
from hatmatrix.regression import Fit


def _obstacle(fit: Fit) -> Obstacle | None:
    if fit.rank >= 2:
        return None
    reason = "This takes two independent columns: one to study, and one to control for."
    return Obstacle(reason, "sign-flip")


def _steps(fit: Fit) -> Sequence[Step]:
    columns = fit.design.columns
    j = fit.kept[studied(fit)]
    others = tuple(k for k in fit.kept if k != j)
    names = listed([name_of_column(fit, k) for k in others])
    return _argument(j, others, columns[j].label, names, fit.full_rank)


@lru_cache(maxsize=8)
def _argument(
    j: int, others: tuple[int, ...], name: str, names: str, full_rank: bool
) -> tuple[Step, ...]:
    (x, W, M, x_rest), slope = Partition.of(j, others), entry(betahat, j)
    weights = named(T(columns_of(T(betahat), others, s.rank - 1)), "betahat_W")
    y_rest = named(times(M, y), "y_⊥")
    top, bottom = dot(x_rest, y_rest), dot(x_rest, x_rest)
    model = plus(times(W, weights), times(slope, x), e)
    dropped = "" if full_rank else " Dependent columns are left out."
    parts = {"x": x, "W": W, "M": M, "name": name, "names": names, "slope": slope}

    def less_fit(vector: Expression) -> Expression:
        return minus(value(vector), value(times(W, inv(times(T(W), W)), T(W), vector)))

    return (
        Step(
            say(
                SIZES + " Single out {x}, which is {name}. The rest, {W}, are controlled for:"
                " {names}." + dropped,
                **parts,
            ),
            [equation(y, model)],
            [equation(W, value(W)), equation(x, value(x))],
            heading="Take the other columns out",
            headline=[
                equation(M, M.args[0]),
                equation(x_rest, times(M, x)),
                equation(y_rest, times(M, y)),
            ],
            remark=say("{x} is {name}, and {W} holds {names}.", **parts),
            focus=("X",),
        ),
        Step(
            say(
                "{M} gives the residuals from a fit on {W} alone. It removes {W}, and keeps {e},"
                " which is already perpendicular to {W}.",
                **parts,
            ),
            [
                equation(M, M.args[0]),
                equation(times(M, W), ZeroMatrix(s.n, s.rank - 1)),
                equation(times(M, e), e),
            ],
            [equation(M, value(M))],
            focus=("X", "e"),
        ),
        Step(
            say("Keep the part of {x} that {W} cannot account for.", **parts),
            [equation(x_rest, times(M, x))],
            [then(x_rest, less_fit(x), value(x_rest))],
            focus=("X",),
        ),
        Step(
            say("Do the same for {y}."),
            [equation(y_rest, times(M, y))],
            [then(y_rest, less_fit(y), value(y_rest))],
            focus=("y",),
        ),
        Step(
            say(
                "Multiply the full fit by {M}. Only {slope} is left, with the same residuals.",
                **parts,
            ),
            [equation(y_rest, times(M, model), plus(times(slope, x_rest), e))],
            [equation(value(y_rest), plus(times(slope, value(x_rest)), value(e)))],
            heading="Fit what is left",
            headline=[worked(slope, over(top, bottom), over(value(top), value(bottom)))],
            focus=("y", "e"),
        ),
        Step(
            say(
                "Multiply by {xt}. The residuals drop out, since {x} is perpendicular to them.",
                xt=T(x_rest),
                x=x,
            ),
            [
                equation(dot(x_rest, e), times(T(x), M, e), dot(x, e), 0),
                equation(top, times(slope, bottom)),
            ],
            [equation(value(top), times(value(bottom), slope))],
            focus=("X", "e"),
        ),
        Step(
            say(
                "So {slope} is the slope of one set of residuals on the other, through the origin."
                " That is the Frisch–Waugh–Lovell theorem. The full fit has the same number.",
                **parts,
            ),
            [equation(slope, over(top, bottom))],
            [worked(over(top, bottom), over(value(top), value(bottom))), worked(slope)],
            finds=Finding.SOLUTION,
            focus=("yhat",),
        ),
    )


LESSON = Lesson("controlling", "Controlling for a variable", _steps, _obstacle, needs_y=True)
