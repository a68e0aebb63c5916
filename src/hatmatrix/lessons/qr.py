"""Gram–Schmidt and QR. The square roots come last, so that everything before them is a fraction."""

from collections.abc import Sequence
from functools import lru_cache

from sympy import Identity, Rational

from hatmatrix.algebra import (
    Expression,
    T,
    dot,
    entry,
    equation,
    inv,
    minus,
    negative,
    over,
    plus,
    power,
    then,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import (
    Beside,
    InverseRoot,
    alias,
    columns_of,
    entries,
    named,
    over_roots,
    tidy,
    unfactored,
    value,
)
from hatmatrix.algebra.symbols import H, X, y, yhat
from hatmatrix.lessons.basis import WHOLE, Basis, needs_a_column
from hatmatrix.lessons.hand_methods import gram_schmidt_reason
from hatmatrix.lessons.phrases import SIZES, column, is_short, measured, say, worked
from hatmatrix.lessons.step import Finding, Lesson, Obstacle, Step, section
from hatmatrix.regression import Fit

MOST_COLUMNS = 8

_ONE_OF_MANY = "With 0 for each dropped column, this is one of infinitely many solutions."


def _obstacle(fit: Fit) -> Obstacle | None:
    if fit.p <= MOST_COLUMNS:
        return needs_a_column(fit)
    return Obstacle(
        f"With {fit.p} columns, Gram–Schmidt takes up to {fit.p * (fit.p - 1) // 2} projections."
        f" This lesson writes them out for at most {MOST_COLUMNS} columns.",
        "two-predictors",
    )


def _steps(fit: Fit) -> Sequence[Step]:
    return _argument(Basis.of(fit), fit.p, fit.kept, is_short(fit))


@lru_cache(maxsize=8)
def _argument(basis: Basis, p: int, kept: tuple[int, ...], short: bool) -> tuple[Step, ...]:
    u = {j: _remainder(j, [k for k in kept if k < j]) for j in range(p)}
    steps = [_subtracting(j, u[j], [u[k] for k in kept if k < j], j in kept) for j in range(p)]
    headline = [equation(u[j], unfactored(u[j])) if short else measured(u[j]) for j in kept]
    return *section("Gram–Schmidt", headline, steps), *_factoring(basis, [u[j] for j in kept])


def _remainder(j: int, earlier: list[int]) -> Expression:
    """Column j less its projection onto the earlier columns."""
    rest = column(j)
    if earlier:
        E = columns_of(X, earlier, len(earlier))
        rest = minus(rest, times(E, inv(times(T(E), E)), T(E), rest))
    return named(rest, "u_#", j, s.p)


def _subtracting(j: int, u: Expression, earlier: list[Expression], independent: bool) -> Step:
    x = column(j)
    weights = [(over(dot(other, x), dot(other, other)), other) for other in earlier]
    reason = gram_schmidt_reason(bool(earlier), independent)
    parts = (times(value(negative(weight)), value(other)) for weight, other in weights)
    working = [tidy(plus(value(x), *parts))] if earlier else []
    return Step(
        say(reason if j else f"{SIZES} {reason}", x=x),
        [equation(u, minus(x, *(times(weight, other) for weight, other in weights)))],
        [then(u, *working, value(u))],
        focus=("X",),
    )


def _factoring(basis: Basis, vectors: list[Expression]) -> tuple[Step, ...]:
    B, b, unit = basis.X, basis.betahat, Identity(s.rank)
    U = named(Beside(s.rank, *vectors), "U")
    D = named(times(T(U), U), "D")
    Q = named(times(U, InverseRoot(D)), "Q")
    R = named(times(T(Q), B), "R")
    Q_here = over_roots(U, D)
    R_here, right_here = (over_roots(times(T(U), other), D, rows=True) for other in (B, y))
    scale = alias(InverseRoot(D), power(D, Rational(-1, 2)))
    kept = "" if basis == WHOLE else " {X_kept} is {X} without the columns that were dropped."
    last = entry(b, len(vectors) - 1)
    top, bottom = (dot(vectors[-1], other) for other in (y, vectors[-1]))
    parts = {"U": U, "Q": Q, "R": R, "B": B}
    return (
        Step(
            say(
                "Put the vectors side by side in {U}. They are perpendicular, so their products are"
                " 0 but for the squared lengths.",
                **parts,
            ),
            [equation(D, D.args[0])],
            [equation(U, value(U)), equation(D, value(D))],
            heading="The QR factors",
            headline=[equation(B, times(Q, R)), equation(Q, Q_here), equation(R, R_here)],
            focus=("X",),
        ),
        Step(
            say("Divide each by its length. The columns of {Q} are then orthonormal.", **parts),
            [equation(Q, times(U, scale)), equation(times(T(Q), Q), times(scale, D, scale), unit)],
            [*map(measured, vectors), equation(Q, Q_here)],
            focus=("X",),
        ),
        Step(
            say(
                "Each column of {B} is made of its own vector and earlier ones. So its weights, in"
                " {R}, form a triangle." + kept,
                **parts,
            ),
            [equation(B, times(Q, R)), equation(R, R.args[0])],
            [equation(R, R_here)],
            focus=("X",),
        ),
        Step(
            say("Put that into the normal equations. {Rt} has an inverse, so it cancels.", Rt=T(R)),
            [
                equation(basis.gram, times(T(R), T(Q), Q, R), times(T(R), R)),
                equation(times(T(R), R, b), times(T(R), T(Q), y)),
                equation(times(R, b), times(T(Q), y)),
            ],
            [equation(times(R_here, entries(b)), right_here)],
            heading="Least squares from QR",
            headline=[
                equation(times(R, b), times(T(Q), y)),
                equation(b, unfactored(b)),
                equation(H, times(Q, T(Q))),
            ],
            remark=() if basis == WHOLE else say(_ONE_OF_MANY),
            focus=("X", "y"),
        ),
        Step(
            say("Solve from the last row upwards. The square roots cancel."),
            [equation(last, over(top, bottom)), equation(b, times(inv(R), T(Q), y))],
            [equation(last, over(value(top), value(bottom)), value(last)), worked(b)],
            finds=Finding.SOLUTION,
            focus=("yhat",),
        ),
        Step(
            say("{H} needs no inverse now, and {yhat} is a sum of separate projections."),
            [
                equation(H, times(Q, R, inv(times(T(R), R)), T(R), T(Q)), times(Q, T(Q))),
                equation(yhat, plus(*(times(over(dot(u, y), dot(u, u)), u) for u in vectors))),
            ],
            [
                then(
                    yhat,
                    tidy(plus(*(times(value(over(dot(u, y), dot(u, u))), u) for u in vectors))),
                    value(yhat),
                ),
                equation(H, value(H)),
            ],
            focus=("y", "yhat"),
            finds=Finding.HAT,
        ),
    )


LESSON = Lesson("qr", "Orthogonal columns and QR", _steps, _obstacle)
