"""The properties of H and of I − H."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sympy import Identity, Sum, Trace, ZeroMatrix

from hatmatrix.algebra import T, chain, entry, equation, inv, minus, plus, power, then, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, alias, bracket, row_of, total, value
from hatmatrix.algebra.symbols import H, I, X, e, i, j, ones, y, yhat
from hatmatrix.lessons.basis import WHOLE, Basis, needs_a_column, opening
from hatmatrix.lessons.phrases import I_minus_H, elided_sum, say
from hatmatrix.lessons.step import Lesson, Step
from hatmatrix.regression import Fit


def _steps(fit: Fit) -> Sequence[Step]:
    basis = Basis.of(fit)
    return [
        opening(basis, "A projection"),
        *_projection(basis),
        *_diagonal(basis, fit.n),
        *_complement(),
        *_ones(basis, fit.centred),
        *_splitting(basis, square=fit.rank == fit.n),
    ]


@cache
def _projection(basis: Basis) -> tuple[Step, ...]:
    B, inverse = basis.X, basis.inverse
    cancelling = bracket(times(inverse, basis.gram))
    keeps = [equation(times(H, B), times(B, cancelling), B)]
    if basis != WHOLE:
        keeps.append(equation(times(H, X), X))
    others = "" if basis == WHOLE else " The other columns are combinations of these."
    return (
        Step(
            say(
                "{H} is symmetric. Transposing reverses the order, and the inverse of the"
                " symmetric {gram} is symmetric.",
                gram=basis.gram,
            ),
            [equation(T(H), times(T(T(B)), T(inverse), T(B)), basis.hat, H)],
            [equation(T(H), value(T(H)), H)],
            focus=("X",),
        ),
        Step(
            say("{H} is idempotent: projecting twice does no more than projecting once."),
            [equation(times(H, H), times(B, cancelling, inverse, T(B)), basis.hat, H)],
            [then(times(H, H), times(value(H), value(H)), value(times(H, H)), H)],
            focus=("yhat",),
        ),
        Step(
            say("It leaves the columns as they are, because they already lie in {col}." + others),
            keeps,
            [equation(times(value(H), value(X)), value(times(H, X)), X)],
            focus=("X",),
        ),
        Step(
            say("It sends the residuals to zero."),
            [
                equation(
                    times(H, e),
                    times(H, minus(y, times(H, y))),
                    minus(times(H, y), times(H, H, y)),
                    s.zero_n,
                )
            ],
            [equation(times(value(H), value(e)), value(times(H, e)))],
            focus=("e",),
        ),
    )


@lru_cache(maxsize=8)
def _diagonal(basis: Basis, n: int) -> tuple[Step, ...]:
    w, scale = s.eigenvector, s.eigenvalue
    h, first = entry(H, i, i), entry(H, 0, 0)
    leverages = elided_sum(n, lambda k: value(entry(H, k, k)), Trace(H), most=6)
    row = SquaredLength(T(row_of(H, 0)))
    squares = elided_sum(n, lambda k: power(value(entry(H, 0, k)), 2), row, most=4)
    return (
        Step(
            say(
                "Its trace is the rank. Moving the first factor to the end keeps a trace, and"
                " leaves an identity with {rank} rows."
            ),
            [
                equation(
                    Trace(H),
                    Trace(basis.hat),
                    Trace(times(basis.inverse, basis.gram)),
                    Trace(Identity(s.rank)),
                    s.rank,
                )
            ],
            [equation(Trace(H), leverages, value(Trace(H)))],
            heading="Trace, eigenvalues and leverage",
            focus=("X",),
        ),
        Step(
            say(
                "If {pair} with {nonzero}, then {eigenvalue} is its own square: 0 or 1. The"
                " eigenvalues add up to the trace, so {rank} are 1 and the other {rest} are 0.",
                pair=equation(times(H, w), times(scale, w)),
                nonzero=chain(w, "≠", s.zero_n),
                rest=minus(s.n, s.rank),
            ),
            [equation(times(scale, w), times(H, w), times(H, H, w), times(power(scale, 2), w))],
            [
                equation(times(H, yhat), value(times(H, yhat)), times(1, yhat)),
                equation(times(H, e), value(times(H, e)), times(0, e)),
            ],
            focus=("yhat", "e"),
        ),
        Step(
            say(
                "Since {square}, a leverage is the sum of the squares in its row. So it is at"
                " least 0, and at least its own square.",
                square=equation(H, times(H, T(H))),
            ),
            [
                chain(h, "=", Sum(power(entry(H, i, j), 2), (j, 0, s.last)), "≥", power(h, 2)),
                chain(0, "≤", h, "≤", 1),
            ],
            [equation(first, squares, value(first))],
            focus=("X",),
        ),
    )


@cache
def _complement() -> tuple[Step, ...]:
    M, MX = I_minus_H, times(I_minus_H, X)
    return (
        Step(
            say("{I_minus_H} is symmetric and idempotent too. It projects {y} onto {e}."),
            [
                equation(T(M), minus(I, T(H)), M),
                equation(times(M, M), plus(I, times(-2, H), times(H, H)), M),
            ],
            [equation(times(M, y), times(value(M), value(y)), value(e), e)],
            heading="The other projection",
            focus=("y", "e"),
        ),
        Step(
            say("It removes everything in {col}."),
            [equation(MX, minus(X, times(H, X)), ZeroMatrix(s.n, s.p))],
            [equation(times(value(M), value(X)), value(MX))],
            focus=("X", "e"),
        ),
        Step(
            say("Its trace is the number of dimensions that are left for {e}."),
            [equation(Trace(M), minus(Trace(I), Trace(H)), minus(s.n, s.rank))],
            [then(Trace(M), minus(value(s.n), value(s.rank)), value(Trace(M)))],
            focus=("e",),
        ),
    )


@cache
def _ones(basis: Basis, centred: bool) -> tuple[Step, ...]:
    sums, Xc = times(H, ones), times(X, s.c)
    residuals = alias(entry(times(T(ones), e)), total(entry(e, i)))
    verdict = (
        "Here {ones} is in {col}: the rows sum to 1, and the residuals to 0 whatever {y} is."
        if centred
        else "Here {ones} is not in {col}: not every row sums to 1, and the residuals sum to 0"
        " only for special {y}."
    )
    return (
        Step(
            say(
                "The row sums make up {sums}, where {ones} is all ones. It always lies"
                " in {col}, and"
                " {H} keeps any {Xc}. So it is {ones} exactly when {ones} is in {col}.",
                sums=sums,
                Xc=Xc,
            ),
            [
                equation(sums, times(basis.X, bracket(times(basis.inverse, T(basis.X), ones)))),
                equation(times(H, bracket(Xc)), Xc),
            ],
            [equation(sums, times(value(H), value(ones)), value(sums))],
            heading="The ones vector",
            focus=("X",),
        ),
        Step(
            say("The residuals sum to 0 for every {y} exactly when the last bracket is zero."),
            [equation(residuals, times(T(ones), I_minus_H, y), times(T(minus(ones, sums)), y))],
            [equation(minus(ones, sums), value(minus(ones, sums)))],
            focus=("e",),
        ),
        Step(
            say(verdict),
            [chain(sums, "=" if centred else "≠", ones)],
            [equation(residuals, value(residuals))],
            focus=("X", "e"),
        ),
    )


@cache
def _splitting(basis: Basis, square: bool) -> tuple[Step, ...]:
    B = basis.X if square else s.M
    gram = times(T(B), B)
    split = [
        equation(inv(gram), times(inv(B), inv(T(B)))),
        equation(
            times(B, inv(gram), T(B)),
            times(bracket(times(B, inv(B))), bracket(times(inv(T(B)), T(B)))),
            Identity(s.rank),
        ),
    ]
    if square:
        reason = "Here {B} is square with independent columns, so it has an inverse of its own."
        last = Step(
            say("So {H} is the identity: {col} is the whole space, and every point is fitted."),
            [equation(H, I), equation(yhat, y)],
            [equation(H, value(H))],
            focus=("y", "yhat"),
        )
    else:
        reason = "For a square, invertible {B} the inverse splits in two, and everything cancels."
        last = Step(
            say(
                "But {B} has more rows than columns, so it has no inverse to split off. The traces"
                " show that {H} is not {I}.",
                B=basis.X,
            ),
            [chain(Trace(H), "=", s.rank, "<", s.n, "=", Trace(I))],
            [chain(Trace(H), "=", value(s.rank), "<", value(s.n), "=", Trace(I))],
            focus=("X", "e"),
        )
    numbers = [equation(inv(B), value(inv(B)))] if square else []
    return Step(say(reason, B=B), split, numbers, "Does the formula cancel?", focus=("X",)), last


LESSON = Lesson("hat", "Properties of the hat matrix", _steps, needs_a_column)
