"""Dependent columns: many solutions, and one fit."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from sympy import ZeroMatrix

from hatmatrix.algebra import Expression, T, chain, entry, equation, inv, minus, plus, then, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, bracket, column_of, named, unfactored, value
from hatmatrix.algebra.symbols import H, M, N, X, betahat, t, y, yhat, z
from hatmatrix.lessons.basis import KEPT, dependencies
from hatmatrix.lessons.phrases import SIZES, XtX, Xty, either, elided_sum, measured, say, worked
from hatmatrix.lessons.step import Finding, Obstacle, Step, in_both_courses, section
from hatmatrix.notation import Course
from hatmatrix.regression import Fit


def _obstacle(fit: Fit) -> Obstacle | None:
    if not fit.full_rank:
        return None
    reason = "These columns are independent, so the normal equations have just one solution."
    return Obstacle(reason, "dependent-columns")


def _steps(course: Course, fit: Fit) -> Sequence[Step]:
    first, *rest = _argument(course, fit.p - fit.rank, bool(fit.rank))
    reason = say(
        SIZES
        + " The columns are dependent: {named}. Move a dependency to one side, and its weights"
        " make a vector {z} other than zero.",
        named=dependencies(fit),
    )
    remark = say("The columns are dependent: {named}.", named=dependencies(fit))
    return [replace(first, reason=reason, remark=remark), *rest]


@lru_cache(maxsize=8)
def _argument(course: Course, nullity: int, has_basis: bool) -> tuple[Step, ...]:
    return *_null_space(), *_solutions(course, nullity, has_basis), *_same_fit(course, has_basis)


@cache
def _null_space() -> tuple[Step, ...]:
    Xz = times(X, z)
    return (
        Step(
            (),
            [equation(Xz, s.zero_n)],
            [equation(Xz, times(value(X), value(z)), value(Xz))],
            heading="The null space",
            headline=[equation(times(X, N), ZeroMatrix(s.n, s.nullity)), equation(N, value(N))],
            focus=("X",),
        ),
        Step(
            say(
                "All such vectors form the null space. If {rank} columns are independent (the"
                " rank), each of the other {nullity} gives one column of a basis {N}."
            ),
            [
                equation(times(X, N), ZeroMatrix(s.n, s.nullity)),
                equation(s.nullity, minus(s.p, s.rank)),
            ],
            [
                equation(s.nullity, minus(value(s.p), value(s.rank)), value(s.nullity)),
                equation(N, value(N)),
            ],
            focus=("X",),
        ),
        Step(
            say(
                "If {XtX} sends any {v} to zero, then {Xv} has length 0. So {XtX} has"
                " the same null space, and no inverse.",
                Xv=times(X, s.v),
            ),
            [
                equation(times(T(s.v), XtX, s.v), SquaredLength(times(X, s.v))),
                equation(times(XtX, z), s.zero_p),
            ],
            [equation(times(XtX, N), times(value(XtX), value(N)), value(times(XtX, N)))],
            focus=("X",),
        ),
    )


def shortest_solution() -> Expression:
    return named(minus(betahat, times(N, inv(times(T(N), N)), T(N), betahat)), "betahat_min")


def _solutions(course: Course, nullity: int, has_basis: bool) -> tuple[Step, ...]:
    def direction(k: int) -> Expression:
        return times(entry(t, k), value(column_of(N, k)))

    Nt, shortest, length = times(N, t), shortest_solution(), SquaredLength
    general = plus(betahat, Nt)
    weights = times(inv(times(T(N), N)), T(N), betahat)
    if has_basis:
        choice = Step(
            say(
                either(
                    course,
                    "The program R keeps the independent columns {X_kept}, from left to right, and"
                    " prints NA for the rest. With 0 for each NA,",
                    "Keep the pivot columns {X_kept}. With 0 for each free variable,",
                )
                + " that gives {betahat}, one of infinitely many solutions."
            ),
            [equation(KEPT.betahat, times(KEPT.inverse, T(KEPT.X), y))],
            [
                then(
                    KEPT.betahat,
                    times(value(KEPT.inverse), value(times(T(KEPT.X), y))),
                    value(KEPT.betahat),
                ),
                worked(betahat),
            ],
            focus=("yhat",),
        )
    else:
        none = either(course, "The program R prints NA for each entry.", "Every variable is free.")
        reason = say(none + " Take {betahat} to be zero, one of infinitely many solutions.")
        choice = Step(reason, [equation(betahat, s.zero_p)], focus=("yhat",))
    every = equation(general, plus(value(betahat), elided_sum(nullity, direction, Nt, most=3)))
    sizes = [shortest, betahat]
    steps = (
        replace(choice, finds=Finding.SOLUTION),
        Step(
            say(
                "Adding a null vector gives another solution, and two solutions differ by a null"
                " vector. So these are all of them, with the free variables in {t}."
            ),
            [
                equation(
                    times(XtX, general),
                    plus(times(XtX, betahat), times(T(X), bracket(times(X, N)), t)),
                    Xty,
                )
            ],
            [every],
            focus=("X", "yhat"),
        ),
        Step(
            say("Take away the part of {betahat} that lies in the null space, by projecting."),
            [
                equation(shortest, shortest.args[0]),
                equation(times(T(N), shortest), ZeroMatrix(s.nullity, 1)),
            ],
            [worked(shortest, minus(value(betahat), value(times(N, weights))))],
            focus=("yhat",),
        ),
        Step(
            say("What is left is perpendicular to the null space, so it is the shortest solution."),
            [
                chain(
                    *(length(plus(shortest, Nt)), "=", plus(length(shortest), length(Nt))),
                    *("≥", length(shortest)),
                )
            ],
            either(course, [worked(length(one)) for one in sizes], list(map(measured, sizes))),
            focus=("yhat",),
        ),
    )
    return section("All the solutions", [every, equation(shortest, unfactored(shortest))], steps)


def _same_fit(course: Course, has_basis: bool) -> tuple[Step, ...]:
    shortest, B = shortest_solution(), KEPT.X
    fitted = Step(
        say("{X} sends the null vector to zero, so every solution has the same {yhat} and {e}."),
        [
            equation(
                times(X, plus(betahat, times(N, t))),
                plus(times(X, betahat), times(bracket(times(X, N)), t)),
                yhat,
            )
        ],
        [
            equation(times(X, one), times(value(X), value(one)), value(yhat))
            for one in (betahat, shortest)
        ],
        heading=either(course, "One fit", "One projection"),
        headline=[
            equation(times(X, plus(betahat, times(N, t))), yhat),
            equation(yhat, times(H, y)),
        ],
        focus=("yhat", "e"),
    )
    if not has_basis:
        reason = say("{col} holds only the zero vector, so {H} projects everything onto that.")
        return fitted, Step(
            reason, [equation(H, ZeroMatrix(s.n, s.n))], focus=("X",), finds=Finding.HAT
        )
    return fitted, Step(
        say(
            "Any other basis of {col} is {other} for an invertible {M}, which cancels. So {H} does"
            " not depend on which columns are kept.",
            other=times(B, M),
        ),
        [
            equation(
                times(B, M, inv(times(T(M), KEPT.gram, M)), T(M), T(B)),
                times(B, M, inv(M), KEPT.inverse, inv(T(M)), T(M), T(B)),
                KEPT.hat,
                H,
            )
        ],
        [equation(H, value(H))],
        finds=Finding.HAT,
        focus=("X", "yhat"),
    )


LESSON = in_both_courses("dependent", ("Dependent columns",) * 2, _steps, _obstacle)
