"""Omitted-variable bias: what leaving out the last column does to the other coefficients."""

from collections.abc import Sequence
from functools import lru_cache

from hatmatrix.algebra import Expression, T, entry, equation, inv, plus, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import Expectation, Variance, columns_of, named, value
from hatmatrix.algebra.symbols import X, beta, betahat, e, y
from hatmatrix.lessons.error_model import name_of_column, studied, variance
from hatmatrix.lessons.phrases import SIZES, column, say
from hatmatrix.lessons.step import Obstacle, Step, section
from hatmatrix.notation import listed
from hatmatrix.regression import Fit


def obstacle(fit: Fit) -> Obstacle | None:
    if not fit.full_rank:
        reason = "This follows each coefficient, so it takes columns that are independent."
    elif fit.p - studied(fit) < 2:
        reason = "This takes two predictors: one to leave out, and one to see the effect on."
    else:
        return None
    return Obstacle(reason, "sign-flip")


def steps(fit: Fit) -> Sequence[Step]:
    *names, last = (name_of_column(fit, j) for j in range(fit.p))
    j = studied(fit)
    return _argument(fit.p - 1, j, last, listed(names), names[j])


@lru_cache(maxsize=8)
def _argument(last: int, j: int, omitted: str, names: str, name: str) -> tuple[Step, ...]:
    def first_entries(vector: Expression, label: str) -> Expression:
        return named(T(columns_of(T(vector), range(last), s.p - 1)), label)

    S, x = named(columns_of(X, range(last), s.p - 1), "X_short"), column(last)
    inverse = inv(times(T(S), S))
    short = named(times(inverse, T(S), y), "betahat_short")
    delta = named(times(inverse, T(S), x), "δ")
    long, true = first_entries(betahat, "betahat_long"), first_entries(beta, "beta_long")
    effect, true_effect = entry(betahat, last), entry(beta, last)
    shifted = plus(long, times(effect, delta))
    words = {"S": S, "x": x, "omitted": omitted, "names": names, "name": name, "long": long}
    words |= {"short": short, "delta": delta, "effect": true_effect, "true": true}
    biased = equation(Expectation(short), plus(true, times(true_effect, delta)))
    spread = equation(
        Variance(long), plus(Variance(short), times(delta, Variance(effect), T(delta)))
    )
    fits = [
        Step(
            say(
                SIZES + " Its last column, {x}, is {omitted}. The rest make {S}: {names}. Their"
                " coefficients in the full fit are {long}.",
                **words,
            ),
            [equation(y, plus(times(S, long), times(effect, x), e))],
            [equation(long, value(long)), equation(effect, value(effect))],
            focus=("X",),
        ),
        Step(
            say("Leave {omitted} out, and fit again.", **words),
            [equation(short, short.args[0])],
            [equation(short, times(value(inverse), value(times(T(S), y))), value(short))],
            focus=("X", "y"),
        ),
    ]
    linked = [
        Step(
            say(
                "Fit the missing column itself on the others. {delta} says how much of it each of"
                " them carries.",
                **words,
            ),
            [equation(delta, delta.args[0])],
            [equation(delta, times(value(inverse), value(times(T(S), x))), value(delta))],
            focus=("X",),
        ),
        Step(
            say(
                "Put the full fit in the place of {y}. The residuals drop out, being perpendicular"
                " to every column. So the columns that stay take the credit for {omitted}, as far"
                " as they carry it.",
                **words,
            ),
            [
                equation(
                    short, times(inverse, T(S), plus(times(S, long), times(effect, x), e)), shifted
                )
            ],
            [
                equation(
                    shifted, plus(value(long), times(value(effect), value(delta))), value(short)
                )
            ],
            focus=("X", "e"),
        ),
    ]
    averaged = [
        Step(
            say(
                "If the full model is right, its estimates are unbiased. So the short ones are off"
                " by {effect} times {delta}, and more rows like these do not help. A coefficient"
                " escapes only if {effect} or its own entry of {delta} is 0.",
                **words,
            ),
            [equation(Expectation(long), true), biased],
            [equation(times(true_effect, delta), times(true_effect, value(delta)))],
            focus=("yhat",),
        ),
        Step(
            say(
                "In return, no short estimate varies more than its long one. So leaving out a"
                " column that matters little can still pay."
            ),
            [equation(Variance(short), times(variance, inverse)), spread],
            [equation(times(variance, inverse), times(variance, value(inverse)))],
            focus=("X", "yhat"),
        ),
    ]
    moves = say(
        "Without {omitted}, the coefficient of {name} is {after}. With it, it is {before}.",
        before=value(entry(long, j)),
        after=value(entry(short, j)),
        **words,
    )
    return (
        *section("A long fit and a short one", [equation(short, short.args[0])], fits, moves),
        *section(
            "How they are linked",
            [equation(short, shifted), equation(delta, value(delta))],
            linked,
            say("{delta} holds the coefficients from fitting {omitted} on {names}.", **words),
        ),
        *section(
            "The bias",
            [biased],
            averaged,
            say(
                "It takes both: the missing column must matter, and be related to those that stay."
            ),
        ),
    )
