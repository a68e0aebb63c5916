"""Why Xβ = y has no solution: the row that says 0 = 1, and the right-hand sides that can be met."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sympy import Symbol, ZeroMatrix

from hatmatrix.algebra import Expression, T, chain, dot, equation, plus, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.blocks import side_by_side
from hatmatrix.algebra.elimination import Operation, OperationKind, plan
from hatmatrix.algebra.nodes import (
    Beside,
    SquaredLength,
    augmented,
    column_of,
    function_of,
    unfactored,
    value,
)
from hatmatrix.algebra.subspaces import Rank
from hatmatrix.algebra.symbols import X, betahat, e, y, yhat
from hatmatrix.exact.matrix import NOISE
from hatmatrix.lessons.by_hand import after_operations, operation_step
from hatmatrix.lessons.phrases import SIZES, is_short, linear_form, measured, say, worked
from hatmatrix.lessons.step import Finding, Obstacle, Prose, Step, section
from hatmatrix.lessons.subspaces import MOST_ROWS, left_null_basis
from hatmatrix.regression import Fit

MOST_COLUMNS = 6

_MOST_CONDITIONS = 3
"""In a sentence."""

_SYSTEM = "{Xbeta} = {y}"


def obstacle(fit: Fit) -> Obstacle | None:
    """Any system either has a solution or has none."""
    return None


def steps(fit: Fit) -> Sequence[Step]:
    is_solvable = not fit.sse
    is_small = fit.n <= MOST_ROWS and fit.p <= MOST_COLUMNS
    operations = _reduction(fit) if is_small else None
    if operations is not None:
        opening = _reducing(fit.p, fit.rank, fit.n, is_solvable, operations)
    elif is_small:
        why = "Its numbers are approximate, so row reduction would not give clean zeros."
        opening = _counting(is_solvable, why)
    else:
        why = f"Row reduction is written out for up to {MOST_ROWS} rows and {MOST_COLUMNS} columns."
        opening = _counting(is_solvable, why)
    return [
        *opening,
        *_conditions(fit.n, fit.rank),
        *(() if is_solvable else _instead(is_short(fit), fit.full_rank)),
    ]


def _reduction(fit: Fit) -> tuple[Operation, ...] | None:
    """As far as 0 = 1, or else to the reduced form. None if rounding would hide a zero."""
    rows = side_by_side([fit.X, fit.y]).dense().core.tolist()
    operations = plan(rows, fit.p + 1, upwards=False) if fit.sse else plan(rows, fit.p)
    for operation in () if fit.exact else operations:
        before, rows = rows[operation.target], operation.applied_to(rows)
        pairs = zip(before, rows[operation.target], strict=True)
        is_clearing = operation.kind == OperationKind.CLEAR
        if is_clearing and any(0 < new**2 < NOISE * old**2 for old, new in pairs):
            return None
    return operations


def _rank(matrix: Expression) -> Expression:
    return function_of(Rank(1, 1, matrix), Symbol("rank"), matrix)


@lru_cache(maxsize=32)
def _reducing(
    p: int, rank: int, n: int, is_solvable: bool, operations: tuple[Operation, ...]
) -> tuple[Step, ...]:
    start = Beside(s.p + 1, X, y)
    end = after_operations(start, operations)
    first = Step(
        say(
            f"{SIZES} Write the equations {_SYSTEM} as one table, with a row for each. Row"
            " operations keep its solutions."
        ),
        numbers=[equation(start, augmented(start, p))],
        focus=("X", "y"),
    )
    if is_solvable:
        count = "exactly one solution" if rank == p else "infinitely many solutions"
        outcome = f"No row says 0 = 1, so this system can be solved. It has {count}."
        free = "" if rank == p else " This one has 0 for each free variable."
        dare = " Change an entry of {y}, and it may have none." if rank < n else ""
        last = Step(
            say(outcome + free + dare),
            [equation(times(X, betahat), y)],
            [worked(betahat)],
            focus=("yhat",),
            finds=Finding.SOLUTION,
        )
    else:
        outcome = f"Row {rank + 1} says 0 = 1, so no {{beta}} satisfies every equation."
        last = Step(
            say(
                f"{outcome} Its left side is 0 times each unknown, whatever they are. So {{y}} is"
                " not a combination of the columns, and it adds a pivot of its own."
            ),
            [equation(_rank(start), plus(_rank(X), 1))],
            focus=("X", "y"),
        )
    between = (operation_step(start, p, operations[: k + 1]) for k in range(len(operations)))
    headline = [chain(start, "∼", augmented(end, p))]
    return section("Row reduction", headline, [first, *between, last], say(outcome), needs_y=True)


@cache
def _counting(is_solvable: bool, why: str) -> tuple[Step, ...]:
    both = _rank(Beside(s.p + 1, X, y))
    more = () if is_solvable else (1,)
    outcome = (
        "{y} is a combination of the columns, so this system can be solved."
        if is_solvable
        else "{y} adds a pivot of its own, in a row that says 0 = 1. So there is no solution."
    )
    step = Step(
        say(f"{SIZES} {why} The ranks tell how it would end. {outcome}"),
        [equation(both, plus(_rank(X), *more))],
        [equation(_rank(X), value(s.rank))],
        focus=("X", "y"),
    )
    return section("Counting the pivots", step.general, [step], say(outcome), needs_y=True)


@lru_cache(maxsize=16)
def _conditions(n: int, rank: int) -> tuple[Step, ...]:
    heading = "Which right-hand sides have a solution"
    if rank == n:
        every = say(f"Each row of {{X}} has a pivot, so {_SYSTEM} can be solved for every {{y}}.")
        filled = equation(_rank(X), s.n)
        return section(heading, [filled], [Step(every, [filled], focus=("X",))], every)
    short = chain(_rank(X), "<", s.n)
    opening = Step(
        say(
            "{X} has fewer pivots than rows, so some combinations of its rows come to zero. Its"
            " column space {col} is only a part of the whole space, and most {y} lie outside it."
        ),
        [short],
        [equation(_rank(X), value(s.rank)), equation(s.n, value(s.n))],
        focus=("X",),
    )
    remark = say(f"{_SYSTEM} can be solved exactly when {{y}} lies in {{col}}.")
    if n > MOST_ROWS:
        return section(heading, [short], [opening], remark)
    L = left_null_basis()
    weights = [column_of(L, k) for k in range(n - rank)]
    forms = [linear_form(weight, y, n, most=MOST_ROWS) for weight in weights]
    if len(forms) <= _MOST_CONDITIONS:
        remark = (*say(f"{_SYSTEM} can be solved exactly when "), *_all_zero(forms))
    steps = (
        opening,
        Step(
            (
                *say(
                    "Each column of {L} holds the weights of one such combination. The same"
                    " combination of the right-hand sides must be zero too. ",
                    L=L,
                ),
                *remark,
            ),
            [equation(times(T(L), X), ZeroMatrix(L.shape[1], s.p))],
            [equation(L, value(L))],
            focus=("X",),
        ),
        Step(
            say("Try that with this {y}."),
            numbers=[
                equation(form, value(dot(weight, y)))
                for form, weight in zip(forms, weights, strict=True)
            ],
            focus=("y",),
            needs_y=True,
        ),
    )
    return section(heading, [], steps, remark)


def _all_zero(forms: Sequence[Expression]) -> Prose:
    joints = [*[", "] * (len(forms) - 2), " and "][: len(forms) - 1]
    ending = " is 0." if len(forms) == 1 else " are both 0." if len(forms) == 2 else " are all 0."
    return tuple(part for pair in zip(forms, [*joints, ending], strict=True) for part in pair)


@cache
def _instead(short: bool, full_rank: bool) -> tuple[Step, ...]:
    solved = equation(times(X, betahat), yhat)
    many = "" if full_rank else " This is one of its infinitely many solutions."
    steps = (
        Step(
            say(
                "Put in place of {y} the nearest vector that can be reached: its projection {yhat}"
                " onto {col}. That system can be solved, and that is least squares." + many
            ),
            [solved],
            [equation(yhat, value(yhat)), worked(betahat)],
            focus=("y", "yhat"),
            finds=Finding.SOLUTION,
        ),
        Step(
            say(
                "The rest, {e}, shows the contradiction again. Add up the equations with its"
                " entries as weights: the left side comes to 0, and the right side does not."
            ),
            [
                equation(times(T(e), X, s.beta), 0),
                chain(dot(e, y), "=", SquaredLength(e), ">", 0),
            ],
            [equation(e, value(e)), equation(dot(e, y), value(dot(e, y))), measured(e)],
            focus=("e",),
        ),
    )
    headline = [solved, *([equation(yhat, unfactored(yhat))] if short else []), measured(e)]
    return section("The nearest system that has one", headline, steps, needs_y=True)
