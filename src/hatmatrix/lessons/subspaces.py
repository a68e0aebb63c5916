"""The four subspaces of X: a basis of each, the two complements, and where y and β̂ lie."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from sympy import Identity, Symbol, Trace, ZeroMatrix

from hatmatrix.algebra import Expression, Line, T, chain, equation, inv, minus, plus, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import (
    Beside,
    SquaredLength,
    column_of,
    function_of,
    named,
    unfactored,
    value,
)
from hatmatrix.algebra.subspaces import NullBasis, Padded, Rank
from hatmatrix.algebra.symbols import N, X, betahat, e, y, yhat
from hatmatrix.lessons.basis import WHOLE, Basis, needs_a_column
from hatmatrix.lessons.dependent import shortest_solution
from hatmatrix.lessons.phrases import SIZES, I_minus_H, is_short, measured, say, worked
from hatmatrix.lessons.step import Finding, Obstacle, Prose, Step, section
from hatmatrix.notation import counted, listed
from hatmatrix.regression import Fit

MOST_ROWS = 8
"""Of a matrix that is row reduced, or whose left null space is given a basis."""

_MOST_LISTED = 4


class _Space(NamedTuple):
    """A subspace as it is written, and columns that span it."""

    name: Expression
    columns: Expression

    def basis(self, count: int) -> Line:
        if count > _MOST_LISTED:
            parts, together = [value(self.columns)], self.columns
        else:
            parts = [unfactored(column_of(self.columns, k)) for k in range(count)]
            together = Beside(self.columns.shape[1], *parts)
        return equation(self.name, function_of(together, Symbol("span"), *parts))

    @property
    def dimension(self) -> Expression:
        return _dimension(self.name, Rank(1, 1, self.columns))


def _space(word: str, matrix: Expression, columns: Expression) -> _Space:
    return _Space(function_of(columns, Symbol(word), matrix), columns)


def _dimension(name: Expression, count: Expression) -> Expression:
    return function_of(count, Symbol("dim"), name)


def left_null_basis() -> Expression:
    return named(NullBasis(s.n, minus(s.n, s.rank), T(X)), "L")


def _rows(basis: Basis) -> Expression:
    """The rows of the reduced form that are not zero: how each column is made from the pivots."""
    return Identity(s.p) if basis == WHOLE else times(basis.inverse, T(basis.X), X)


def obstacle(fit: Fit) -> Obstacle | None:
    return needs_a_column(fit)


def steps(fit: Fit) -> Sequence[Step]:
    pivots = listed([j + 1 for j in fit.kept]) if not fit.full_rank else ""
    is_solvable = not fit.sse
    return [
        *_bases(Basis.of(fit), fit.n, fit.p, fit.rank, pivots),
        *_complements(Basis.of(fit), fit.n <= MOST_ROWS and fit.rank < fit.n),
        *_splitting(is_short(fit), is_solvable, not fit.fitted.dot(fit.fitted)),
        *_shortest(fit.full_rank),
    ]


@lru_cache(maxsize=8)
def _bases(basis: Basis, n: int, p: int, rank: int, pivots: str) -> tuple[Step, ...]:
    rows, L, is_small = _rows(basis), left_null_basis(), n <= MOST_ROWS
    column_space, row_space = _space("col", X, basis.X), _space("col", T(X), T(rows))
    null_space, left_null_space = _space("null", X, N), _space("null", T(X), L)
    names = {"rows": row_space.name, "null": null_space.name, "left": left_null_space.name}
    null_basis = [null_space.basis(p - rank)] if rank < p else []
    left_basis = [left_null_space.basis(n - rank)] if rank < n and is_small else []
    reduced = Padded(s.n, s.p, rows, s.n, s.p, 0)
    found = (
        f"Here the {'pivots are in columns' if rank > 1 else 'pivot is in column'} {pivots}."
        if pivots
        else "Here every column has a pivot."
    )
    remarks = []
    if rank == p:
        remarks.append("{null} holds only the zero vector.")
    if rank == n:
        remarks.append("{left} holds only the zero vector.")
    elif not is_small:
        remarks.append(f"{{left}} needs {counted(n - rank, 'vector')}, which are not written out.")
    steps = (
        Step(
            say(f"{SIZES} Row reduce it. The number of pivots is the rank {{rank}}. {found}"),
            numbers=[
                *([chain(value(X), "∼", unfactored(reduced))] if is_small else []),
                equation(s.rank, value(s.rank)),
            ],
            focus=("X",),
        ),
        Step(
            say(
                "The column space {col} holds every {Xbeta}. Its basis is the pivot columns of {X}"
                " itself, since row operations change the columns."
            ),
            [equation(column_space.dimension, s.rank)],
            [column_space.basis(rank)],
            focus=("X",),
        ),
        Step(
            say(
                "The row space {rows} holds every combination of the rows. Row operations keep it,"
                " so its basis is the reduced rows that are not zero, written as columns.",
                **names,
            ),
            [equation(row_space.dimension, s.rank)],
            [row_space.basis(rank)],
            focus=("X",),
        ),
        Step(
            say(
                "The null space {null} holds the vectors that {X} sends to zero. "
                + (
                    "For its basis, set one free variable to 1 and the rest to 0, and solve."
                    if null_basis
                    else "No variable is free, so it holds only the zero vector."
                ),
                **names,
            ),
            [equation(_null_dimension(basis), minus(s.p, s.rank))],
            null_basis,
            focus=("X",),
        ),
        Step(
            say(
                "The left null space {left} holds the weights that make the rows add up to zero. "
                + (
                    "For its basis, do the same with {Xt}."
                    if left_basis
                    else "The rows are independent, so it holds only the zero vector."
                    if rank == n
                    else f"Its basis is written out for at most {MOST_ROWS} rows."
                ),
                Xt=T(X),
                **names,
            ),
            [equation(_left_dimension(), minus(s.n, s.rank))],
            left_basis,
            focus=("X",),
        ),
    )
    headline = [column_space.basis(rank), *left_basis, row_space.basis(rank), *null_basis]
    return section("A basis for each", headline, steps, say(" ".join(remarks), **names))


def _null_dimension(basis: Basis) -> Expression:
    rest = minus(Identity(s.p), _row_projection(basis))
    return _dimension(_space("null", X, rest).name, Trace(rest))


def _left_dimension() -> Expression:
    return _dimension(_space("null", T(X), I_minus_H).name, Trace(I_minus_H))


def _row_projection(basis: Basis) -> Expression:
    rows = _rows(basis)
    return times(T(rows), inv(times(rows, T(rows))), rows)


@cache
def _complements(basis: Basis, has_left_basis: bool) -> tuple[Step, ...]:
    column_space, row_space = _space("col", X, basis.X), _space("col", T(X), T(_rows(basis)))
    null, left = _null_dimension(basis), _left_dimension()
    L = left_null_basis()

    def filling(space: _Space, other: Expression, size: Expression) -> tuple[Line, Line]:
        both = plus(space.dimension, other)
        counts = plus(value(s.rank), value(minus(size, s.rank)))
        return equation(both, size), equation(both, counts, value(size))

    def perpendicular(matrix: Expression, vectors: Expression) -> Line:
        product = times(matrix, vectors)
        return equation(product, times(value(matrix), value(vectors)), value(product))

    across, down = filling(row_space, null, s.p), filling(column_space, left, s.n)
    names = {"rows": row_space.name, "null": null.args[3], "left": left.args[3]}
    steps = (
        Step(
            say(
                "Each entry of {Xbeta} is one row times {beta}. So {null} is exactly what is"
                " perpendicular to every row: the orthogonal complement of {rows}.",
                **names,
            ),
            [
                *([] if basis == WHOLE else [equation(times(X, N), ZeroMatrix(s.n, s.nullity))]),
                across[0],
            ],
            [*([] if basis == WHOLE else [perpendicular(X, N)]), across[1]],
            focus=("X",),
        ),
        Step(
            say(
                "The rows of {Xt} are the columns of {X}. So {left} is the orthogonal complement"
                " of {col}." + (" Its basis stands side by side in {L}." if has_left_basis else ""),
                Xt=T(X),
                L=L,
                **names,
            ),
            [down[0]],
            [*([perpendicular(T(X), L)] if has_left_basis else []), down[1]],
            focus=("X",),
        ),
    )
    remark = say(
        "{col} is perpendicular to {left}, and {rows} to {null}. Each pair fills its space.",
        **names,
    )
    return section("Two orthogonal complements", [down[1], across[1]], steps, remark)


@cache
def _splitting(short: bool, is_solvable: bool, is_perpendicular: bool) -> tuple[Step, ...]:
    left, parts = _left_dimension().args[3], equation(y, plus(yhat, e))
    split = equation(y, plus(value(yhat), value(e)), value(y))
    squares = [SquaredLength(vector) for vector in (y, yhat, e)]
    here: Prose = ()
    if is_solvable:
        here = say(" Here {y} lies in {col}, so {e} is zero.")
    elif is_perpendicular:
        here = say(" Here {y} lies in {left}, so {yhat} is zero.", left=left)
    steps = (
        Step(
            say(
                "So {y} splits in just one way: its projection {yhat} in {col}, and the rest, {e},"
                " in {left}.",
                left=left,
            ),
            [parts, equation(yhat, times(X, betahat)), equation(times(T(X), e), s.zero_p)],
            [split],
            focus=("y", "yhat", "e"),
            finds=Finding.SOLUTION,
        ),
        Step(
            (*say("The two parts are perpendicular, so their squared lengths add."), *here),
            [equation(squares[0], plus(*squares[1:]))],
            [equation(squares[0], plus(*map(value, squares[1:])), value(squares[0]))],
            focus=("y", "yhat", "e"),
            needs_y=True,
        ),
    )
    headline = [equation(y, parts.sides[1], *(split.sides[1:2] if short else ()))]
    remark = say("{yhat} lies in {col}, and {e} in {left}.", left=left)
    return section("A part in each", headline, steps, remark)


@cache
def _shortest(full_rank: bool) -> tuple[Step, ...]:
    rows = _space("col", T(X), T(X)).name
    if full_rank:
        reason = say(
            "The null space holds only zero, so the row space {rows} is the whole space. {X} takes"
            " just one vector to {yhat}, and that is {betahat}.",
            rows=rows,
        )
        formula = equation(betahat, times(WHOLE.inverse, T(X), y))
        step = Step(reason, [formula], [worked(betahat)], focus=("yhat",))
        remark = say("There is only one, and it lies in {rows}.", rows=rows)
        headline = [equation(betahat, unfactored(betahat))]
        return section("The shortest solution", headline, [step], remark)
    shortest = shortest_solution()
    unseen = times(N, inv(times(T(N), N)), T(N), betahat)
    steps = (
        Step(
            say(
                "A solution {betahat} splits too: into a part in {rows}, and its projection onto"
                " the null space, whose basis stands side by side in {N}.",
                rows=rows,
            ),
            [equation(betahat, plus(shortest, unseen))],
            [equation(betahat, plus(value(shortest), value(unseen)), value(betahat))],
            focus=("yhat",),
        ),
        Step(
            say(
                "{X} sends the second part to zero, so the first is a solution by itself. The"
                " second only adds length, so the one in the row space is the shortest."
            ),
            [
                equation(times(X, shortest), yhat),
                equation(
                    SquaredLength(betahat), plus(SquaredLength(shortest), SquaredLength(unseen))
                ),
            ],
            [worked(shortest), measured(shortest), measured(betahat)],
            focus=("yhat",),
        ),
    )
    remark = say("Of infinitely many solutions, it is the only one in {rows}.", rows=rows)
    headline = [equation(shortest, unfactored(shortest))]
    return section("The shortest solution", headline, steps, remark)
