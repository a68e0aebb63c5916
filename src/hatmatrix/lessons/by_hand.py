"""Solving by hand: sums of products, then row reduction one operation at a time."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from sympy import Determinant, Identity, Sum, Tuple

from hatmatrix.algebra import (
    Expression,
    Line,
    T,
    chain,
    dot,
    entry,
    equation,
    inv,
    negative,
    over,
    plus,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.blocks import side_by_side
from hatmatrix.algebra.elimination import Operation, OperationKind, plan
from hatmatrix.algebra.nodes import (
    Beside,
    Reduced,
    augmented,
    columns_of,
    named,
    row_of,
    tidy,
    unfactored,
    value,
)
from hatmatrix.algebra.symbols import X, betahat, y
from hatmatrix.exact.tables import identity
from hatmatrix.lessons.basis import needs_a_column
from hatmatrix.lessons.hand_methods import operation_reason
from hatmatrix.lessons.phrases import SIZES, XtX, Xty, column, linear_form, say, worked, worked_dot
from hatmatrix.lessons.step import Finding, Lesson, Obstacle, Step
from hatmatrix.regression import Fit, Matrix

MOST_COLUMNS = 5


def _obstacle(fit: Fit) -> Obstacle | None:
    if fit.p <= MOST_COLUMNS:
        return needs_a_column(fit)
    return Obstacle(
        f"With {fit.p} columns, row reduction takes up to {fit.p**2} operations on long fractions."
        f" This lesson works by hand with at most {MOST_COLUMNS} columns.",
        "two-predictors",
    )


def _steps(fit: Fit) -> Sequence[Step]:
    solve, invert = (
        plan(side_by_side([fit.xtx, right]).tolist())
        for right in (fit.xty, Matrix(identity(fit.p)))
    )
    return [
        *_products(fit.n, fit.p),
        *_solving(fit.p, fit.rank, solve),
        *_inverting(fit.p, fit.rank, invert),
    ]


@lru_cache(maxsize=8)
def _products(n: int, p: int) -> tuple[Step, ...]:
    def down(term: Expression) -> Expression:
        return Sum(term, (s.i, 0, s.last))

    j, k = s.j, s.other
    pairs = combinations_with_replacement(map(column, range(p)), 2)
    return (
        Step(
            say(
                SIZES + " Each entry of {XtX} is one column {x} times another: multiply row by"
                " row, and add.",
                x=column(j),
            ),
            [
                equation(
                    entry(XtX, j, k),
                    dot(column(j), column(k)),
                    down(times(entry(X, s.i, j), entry(X, s.i, k))),
                )
            ],
            [worked_dot(left, right, n) for left, right in pairs],
            heading="Sums of products",
            headline=[equation(XtX, value(XtX)), equation(Xty, value(Xty))],
            focus=("X",),
        ),
        Step(
            say("The order of the two columns does not matter, so {XtX} is symmetric."),
            [equation(T(XtX), XtX)],
            [equation(XtX, value(XtX))],
            focus=("X",),
        ),
        Step(
            say("Each entry of {Xty} is one column times {y}."),
            [
                equation(
                    entry(Xty, j), dot(column(j), y), down(times(entry(X, s.i, j), entry(y, s.i)))
                )
            ],
            [worked_dot(column(place), y, n) for place in range(p)],
            focus=("X", "y"),
        ),
    )


@lru_cache(maxsize=32)
def _solving(p: int, rank: int, operations: tuple[Operation, ...]) -> tuple[Step, ...]:
    start = Beside(s.p + 1, XtX, Xty)
    end = after_operations(start, operations)
    if rank == p:
        last = Step(
            say("The left part is now the identity, so the last column is {betahat}."),
            [chain(start, "∼", Beside(s.p + 1, Identity(s.p), betahat))],
            [worked(betahat)],
            focus=("yhat",),
            finds=Finding.SOLUTION,
        )
    else:
        left = columns_of(end, range(p), s.p)
        last = Step(
            say(
                "A column with no pivot depends on earlier ones, and its unknown is free. So there"
                " are infinitely many solutions. This one takes each free unknown to be 0."
            ),
            numbers=[
                *(
                    equation(linear_form(T(row_of(left, k)), betahat, p), value(entry(end, k, p)))
                    for k in range(rank)
                ),
                worked(betahat),
            ],
            focus=("yhat",),
            finds=Finding.SOLUTION,
        )
    first = Step(
        say(
            "Write the normal equations as one table. Row operations keep its solutions. A number"
            " too long to read is shown with ≈, but the work does not round it."
        ),
        [equation(times(XtX, betahat), Xty)],
        [equation(start, augmented(start, p))],
        heading="Solving the normal equations",
        headline=[
            chain(start, "∼", augmented(end, p)),
            equation(betahat, unfactored(betahat)),
        ],
        remark=() if rank == p else say("This is one of infinitely many solutions."),
        focus=("X", "y"),
    )
    return (
        first,
        *(operation_step(start, p, operations[: k + 1]) for k in range(len(operations))),
        last,
    )


@lru_cache(maxsize=32)
def _inverting(p: int, rank: int, operations: tuple[Operation, ...]) -> tuple[Step, ...]:
    unit = Identity(s.p)
    start, singular = Beside(2 * s.p, XtX, unit), equation(Determinant(XtX), 0)
    first = Step(
        say(
            "To invert {XtX}, put the identity beside it. The operations that turn the left part"
            " into {unit} turn {unit} into the inverse.",
            unit=unit,
        ),
        numbers=[equation(start, augmented(start, p))],
        heading="Finding the inverse",
        headline=[equation(inv(XtX), value(inv(XtX))) if rank == p else singular],
        remark=() if rank == p else say("There is no inverse."),
        focus=("X",),
    )
    if rank == p:
        last = Step(
            say("The right part is the inverse. Multiplying by {Xty} gives {betahat} again."),
            [
                chain(start, "∼", Beside(2 * s.p, unit, inv(XtX))),
                equation(betahat, times(inv(XtX), Xty)),
            ],
            [
                equation(inv(XtX), value(inv(XtX))),
                equation(betahat, times(value(inv(XtX)), value(Xty)), value(betahat)),
            ],
            focus=("yhat",),
        )
    else:
        last = Step(
            say(
                "The left part has a row of zeros, so it cannot become {unit}: there is"
                " no inverse.",
                unit=unit,
            ),
            [singular],
            focus=("X",),
        )
    return (
        first,
        *(operation_step(start, p, operations[: k + 1]) for k in range(len(operations))),
        last,
    )


def after_operations(start: Expression, operations: Sequence[Operation]) -> Expression:
    return Reduced(start, *(Tuple(*map(int, operation)) for operation in operations))


@lru_cache(maxsize=512)
def operation_step(start: Expression, p: int, so_far: tuple[Operation, ...]) -> Step:
    kind, target, source, place = so_far[-1]
    before, after = after_operations(start, so_far[:-1]), after_operations(start, so_far)
    pivot = entry(before, source, place)

    def row(matrix: Expression, k: int) -> Expression:
        return named(row_of(matrix, k), f"R_{k + 1}")

    if kind == OperationKind.SWAP:
        change = chain(row(after, target), "↔", row(before, source))
    elif kind == OperationKind.SCALE:
        change = chain(row(after, target), "←", times(value(over(1, pivot)), row(before, target)))
    else:
        multiple = times(
            value(negative(over(entry(before, target, place), pivot))), row(before, source)
        )
        change = chain(row(after, target), "←", tidy(plus(row(before, target), multiple)))
    result = Line((before, augmented(after, p)), ("∼",), continues=True)
    return Step((operation_reason(so_far[-1]),), numbers=[change, result], focus=("X",))


LESSON = Lesson("by-hand", "Solving by hand", _steps, _obstacle)
