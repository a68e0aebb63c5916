"""Collinearity: why a column that the others nearly make has an uncertain coefficient."""

from collections.abc import Sequence
from functools import lru_cache

from sympy import Trace

from hatmatrix.algebra import (
    Expression,
    chain,
    dot,
    entry,
    equation,
    minus,
    over,
    power,
    root,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, Variance, alias, named, value
from hatmatrix.lessons.basis import Basis
from hatmatrix.lessons.error_model import name_of_column, variance
from hatmatrix.lessons.partition import Partition, centred, correlation
from hatmatrix.lessons.phrases import SIZES, column, say, worked
from hatmatrix.lessons.step import Obstacle, Step, section
from hatmatrix.notation import listed
from hatmatrix.regression import Fit

_MOST_SHOWN = 6


def obstacle(fit: Fit) -> Obstacle | None:
    if fit.leading_ones and fit.rank >= 3:
        return None
    reason = (
        "This takes an intercept and at least two more independent columns, so that one predictor"
        " can resemble another."
    )
    return Obstacle(reason, "sign-flip")


def steps(fit: Fit) -> Sequence[Step]:
    name, *others = (name_of_column(fit, j) for j in (*fit.kept[1:], 0))
    return _argument(Basis.of(fit), fit.kept, name, listed(others), fit.full_rank)


@lru_cache(maxsize=8)
def _argument(
    basis: Basis, kept: tuple[int, ...], name: str, names: str, full_rank: bool
) -> tuple[Step, ...]:
    def inflation(place: int) -> Expression:
        spread = SquaredLength(centred(column(kept[place])))
        return named(times(spread, entry(basis.inverse, place, place)), "VIF_#", kept[place], s.p)

    j = kept[1]
    x, W, M, x_rest = Partition.of(j, (0, *kept[2:]))
    slope, vif = entry(s.betahat, j), inflation(1)
    own, whole = SquaredLength(x_rest), SquaredLength(centred(x))
    share = alias(minus(1, over(own, whole)), power(named(s.n, "R_#", j, s.p), 2))
    words = {"x": x, "W": W, "rest": x_rest, "name": name, "names": names, "slope": slope}
    words |= {"vif": vif, "share": share, "root": root(vif)}
    dropped = "" if full_rank else " Dependent columns are left out: they are the extreme case."
    varies = equation(Variance(slope), over(variance, own))
    inflated = equation(Variance(slope), times(over(variance, whole), vif))
    alone = [
        Step(
            say(
                SIZES + " Single out {x}, which is {name}. Fit it on the others, {W}: {names}."
                " Its residuals {rest} are the part that is its own." + dropped,
                **words,
            ),
            [equation(M, M.args[0]), equation(x_rest, times(M, x))],
            [equation(x_rest, value(x_rest))],
            focus=("X",),
        ),
        Step(
            say(
                "By Frisch–Waugh–Lovell, {slope} comes from that part alone. With uncorrelated"
                " errors of one variance, the shorter the part, the more the estimate varies.",
                **words,
            ),
            [equation(slope, over(dot(x_rest, s.y), own)), varies],
            [worked(own)],
            focus=("X", "yhat"),
        ),
    ]
    compared = [
        Step(
            say(
                "If {x} were uncorrelated with the other predictors, they would take out only its"
                " mean. They can only take more.",
                **words,
            ),
            [chain(own, "≤", whole)],
            [worked(whole)],
            focus=("X",),
        ),
        Step(
            say("The ratio is the variance inflation factor. It is at least 1."),
            [equation(vif, over(whole, own)), inflated],
            [worked(vif, over(value(whole), value(own)))],
            focus=("X",),
        ),
        Step(
            say(
                "Books write it with {share}, the share of {name} that the other columns explain."
                " As that nears 1, the factor grows without limit.",
                **words,
            ),
            numbers=[
                worked(share, minus(1, over(value(own), value(whole)))),
                worked(vif, over(1, minus(1, share))),
            ],
            focus=("X",),
        ),
    ]
    if len(kept) == 3:
        r = correlation(x, column(kept[2]))
        compared.append(
            Step(
                say("With just two predictors, that share is their squared correlation."),
                [equation(vif, over(1, minus(1, power(r, 2))))],
                [equation(r, value(r))],
                focus=("X",),
            )
        )
    places = range(1, min(len(kept), _MOST_SHOWN + 1))
    factors = [worked(inflation(place)) for place in places]
    first = f" Here are the first {_MOST_SHOWN}." if len(kept) > _MOST_SHOWN + 1 else ""
    reading = [
        Step(
            say(
                "Each predictor has its own factor. One above 5 or 10 is often taken as a warning."
                + first
            ),
            numbers=factors,
            focus=("X",),
        ),
        Step(
            say(
                "The standard error is {root} times what it would be without the correlation."
                " Nothing is biased, and fitted values vary no more than before: in all, their"
                " variances depend only on the rank {rank}. What suffers is telling the predictors"
                " apart.",
                **words,
            ),
            [equation(Trace(Variance(s.yhat)), times(s.rank, variance))],
            [equation(root(vif), root(value(vif)), value(root(vif)))],
            focus=("X", "yhat"),
        ),
    ]
    return (
        *section(
            "What is a column's own",
            [varies],
            alone,
            say("{rest} is what is left of {name} after fitting it on {names}.", **words),
        ),
        *section(
            "The variance inflation factor",
            [equation(vif, over(whole, own)), inflated],
            compared,
            say(
                "The factor is {usual}, where {share} is from fitting {name} on the others.",
                usual=over(1, minus(1, share)),
                **words,
            ),
        ),
        *section(
            "What it does",
            factors,
            reading,
            say("Each standard error is multiplied by the root of its factor. Nothing is biased."),
        ),
    )
