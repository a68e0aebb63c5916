"""The properties of H and of I − H."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sympy import Identity, Sum, Trace, ZeroMatrix

from hatmatrix.algebra import (
    Expression,
    T,
    chain,
    entry,
    equation,
    inv,
    minus,
    plus,
    power,
    then,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, bracket, row_of, value
from hatmatrix.algebra.symbols import H, I, X, e, i, j, y, yhat
from hatmatrix.lessons.basis import WHOLE, Basis, needs_a_column, opening
from hatmatrix.lessons.ones import ones_section
from hatmatrix.lessons.phrases import I_minus_H, either, elided_sum, is_short, say
from hatmatrix.lessons.step import Step, in_both_courses, section
from hatmatrix.notation import Course
from hatmatrix.regression import Fit


def _steps(course: Course, fit: Fit) -> Sequence[Step]:
    basis = Basis.of(fit)
    return [
        *_projection(course, basis, is_short(fit)),
        *_diagonal(course, basis, fit.n, _eigenvectors(fit)),
        *_complement(),
        *ones_section(course, basis, fit.centred),
        *_splitting(basis, square=fit.rank == fit.n),
    ]


def _eigenvectors(fit: Fit) -> tuple[tuple[Expression, int], ...]:
    """ŷ and e with their eigenvalues, except that a zero vector is no eigenvector."""
    squares = {(yhat, 1): fit.fitted.dot(fit.fitted), (e, 0): fit.sse}
    return tuple(pair for pair, square in squares.items() if square)


@cache
def _projection(course: Course, basis: Basis, short: bool) -> tuple[Step, ...]:
    B, inverse = basis.X, basis.inverse
    cancelling = bracket(times(inverse, basis.gram))
    keeps = [equation(times(H, B), times(B, cancelling), B)]
    if basis != WHOLE:
        keeps.append(equation(times(H, X), X))
    others = "" if basis == WHOLE else " The other columns are combinations of these."
    steps = (
        opening(basis),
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
            [equation(times(H, X), times(value(H), value(X)), value(times(H, X)), X)],
            focus=("X",),
        ),
        Step(
            say(either(course, "It sends the residuals to zero.", "It sends the error to zero.")),
            [
                equation(
                    times(H, e),
                    times(H, minus(y, times(H, y))),
                    minus(times(H, y), times(H, H, y)),
                    s.zero_n,
                )
            ],
            [equation(times(H, e), times(value(H), value(e)), value(times(H, e)))],
            focus=("e",),
        ),
    )
    headline = [
        equation(H, basis.hat, *([value(H)] if short else [])),
        equation(T(H), H),
        equation(times(H, H), H),
        equation(times(H, X), X),
        equation(times(H, e), s.zero_n),
    ]
    return section("A projection", headline, steps)


@lru_cache(maxsize=8)
def _diagonal(
    course: Course, basis: Basis, n: int, eigenvectors: tuple[tuple[Expression, int], ...]
) -> tuple[Step, ...]:
    w, scale = s.eigenvector, s.eigenvalue
    h, first = entry(H, i, i), entry(H, 0, 0)
    leverages = elided_sum(n, lambda k: value(entry(H, k, k)), Trace(H), most=6)
    row = SquaredLength(T(row_of(H, 0)))
    squares = elided_sum(n, lambda k: power(value(entry(H, 0, k)), 2), row, most=4)
    trace, bounds = equation(Trace(H), leverages, value(Trace(H))), chain(0, "≤", h, "≤", 1)
    steps = (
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
            [trace],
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
                equation(times(H, vector), value(times(H, vector)), times(eigenvalue, vector))
                for vector, eigenvalue in eigenvectors
            ],
            focus=("yhat", "e"),
        ),
        Step(
            say(
                "Since {square}, {entry} is the sum of the squares in its row. So it is at"
                " least 0, and at least its own square.",
                entry=either(course, "a leverage", "a diagonal entry"),
                square=equation(H, times(H, T(H))),
            ),
            [
                chain(h, "=", Sum(power(entry(H, i, j), 2), (j, 0, s.last)), "≥", power(h, 2)),
                bounds,
            ],
            [equation(first, squares, value(first))],
            focus=("X",),
        ),
    )
    heading = f"Trace, eigenvalues and {either(course, 'leverage', 'the diagonal')}"
    headline = [equation(Trace(H), s.rank, value(s.rank)), bounds]
    return section(heading, headline, steps, say("Every eigenvalue is 0 or 1."))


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
            headline=[
                equation(times(M, y), e),
                equation(Trace(M), minus(s.n, s.rank), value(Trace(M))),
            ],
            focus=("y", "e"),
        ),
        Step(
            say("It removes everything in {col}."),
            [equation(MX, minus(X, times(H, X)), ZeroMatrix(s.n, s.p))],
            [equation(MX, times(value(M), value(X)), value(MX))],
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
            say("So {H} is the identity: {col} is the whole space, and {yhat} is {y} itself."),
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
    steps = Step(say(reason, B=B), split, numbers, focus=("X",)), last
    answer = "Yes, since {B} is square." if square else "No, since {B} is not square."
    headline = last.general if square else last.numbers
    return section("Does the formula cancel?", headline, steps, say(answer, B=basis.X))


LESSON = in_both_courses(
    "hat",
    ("Properties of the hat matrix", "Properties of the projection matrix"),
    _steps,
    needs_a_column,
)
