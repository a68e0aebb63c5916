"""Small dense matrices, which stay as balls where their fractions would be very long.

A `Core` is either kind, and the functions here take both, so the mathematics above is written once.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

from hatmatrix.exact import tables
from hatmatrix.exact.chains import Chains
from hatmatrix.exact.rationals import LongRational, Operand, Rational, exactly
from hatmatrix.exact.solver import Solver, determinant_bits, weight
from hatmatrix.exact.tables import Places
from hatmatrix.progress import checkpoint

_LONG_DETERMINANT = 500
_LONG_INVERSE = 60_000
"""Below either of these numbers of bits, fractions are as quick as balls."""


class LongMatrix:
    """An exact matrix, held as the operation that gives it.

    The operation is applied to the operands' balls for digits, and to their chains for the rest.
    """

    def __init__(
        self, shape: tuple[int, int], bits: int, operation: Callable[..., Any], *operands: Any
    ) -> None:
        self.shape = shape
        self.bits = bits
        self._operation = operation
        self._operands = operands
        self._ball: arb_mat | None = None
        self._chains: Chains | None = None

    @classmethod
    def enclosed(cls, ball: arb_mat, bits: int, chains: Callable[[], Chains]) -> "LongMatrix":
        """A matrix whose ball is at hand."""
        matrix = cls((ball.nrows(), ball.ncols()), bits, chains)
        matrix._ball = ball
        return matrix

    @classmethod
    def of(cls, short: fmpq_mat, bits: int) -> "LongMatrix":
        """For a short matrix that meets many long ones, so that it is rounded only once."""
        return cls((short.nrows(), short.ncols()), bits, lambda same: same, short)

    @property
    def ball(self) -> arb_mat:
        if self._ball is None:
            for matrix in self._missing(lambda matrix: matrix._ball):
                with ctx.workprec(matrix.bits):
                    matrix._ball = matrix._operation(*map(_as_ball, matrix._operands))
        assert self._ball is not None
        return self._ball

    @property
    def chains(self) -> Chains:
        for matrix in self._missing(lambda matrix: matrix._chains):
            matrix._chains = matrix._operation(*map(_as_chains, matrix._operands))
        assert self._chains is not None
        return self._chains

    def nrows(self) -> int:
        return self.shape[0]

    def ncols(self) -> int:
        return self.shape[1]

    def transpose(self) -> "LongMatrix":
        return _applied(self.shape[::-1], operator.methodcaller("transpose"), self)

    def tolist(self) -> list[list[Rational]]:
        return [[self[i, j] for j in range(self.ncols())] for i in range(self.nrows())]

    def __getitem__(self, index: tuple[int, int]) -> Rational:
        i, j = index
        ball = self.ball[i, j]
        if ball.is_zero():
            return fmpq(0)
        return LongRational(ball, self.bits, lambda: self._exact_entry(i, j))

    def _exact_entry(self, i: int, j: int) -> fmpq:
        whole = self.chains.is_short or self.shape == (1, 1)
        return self.chains.value[i, j] if whole else self.chains.picked([i], [j]).value[0, 0]

    def _missing(self, result: Callable[["LongMatrix"], object]) -> Iterator["LongMatrix"]:
        """This matrix and those that it needs, operands first, where they lack a result."""
        pending = [self]
        while pending:
            matrix = pending[-1]
            operands = (item for item in matrix._operands if isinstance(item, LongMatrix))
            if result(matrix) is not None:
                pending.pop()
            elif waiting := [operand for operand in operands if result(operand) is None]:
                pending += waiting
            else:
                checkpoint()
                yield matrix


Core = fmpq_mat | LongMatrix


def _as_ball(operand: Core | Operand) -> Any:
    if isinstance(operand, LongMatrix | LongRational):
        return operand.ball
    return arb_mat(operand) if isinstance(operand, fmpq_mat) else operand


def _as_chains(operand: Core | Operand) -> Chains | fmpq:
    if isinstance(operand, LongMatrix):
        return operand.chains
    return Chains.of(operand) if isinstance(operand, fmpq_mat) else exactly(operand)


def _applied(shape: tuple[int, int], operation: Callable[..., Any], *operands: Any) -> LongMatrix:
    bits = max(item.bits for item in operands if isinstance(item, LongMatrix | LongRational))
    return LongMatrix(shape, bits, operation, *operands)


def _shape(core: Core) -> tuple[int, int]:
    return core.nrows(), core.ncols()


def fractions(core: Core) -> fmpq_mat:
    """Every entry exactly, however long."""
    return core if isinstance(core, fmpq_mat) else core.chains.value


def from_rows(rows: Sequence[Sequence[Operand]]) -> Core:
    def exact() -> fmpq_mat:
        return fmpq_mat([list(map(exactly, row)) for row in rows])

    long = [entry.bits for row in rows for entry in row if isinstance(entry, LongRational)]
    if not long:
        return exact()
    with ctx.workprec(max(long)):
        ball = arb_mat([list(map(_as_ball, row)) for row in rows])
    return LongMatrix.enclosed(ball, max(long), lambda: Chains.of(exact()))


def picked(core: Core, rows: Places, columns: Places) -> Core:
    if isinstance(core, fmpq_mat):
        return tables.submatrix(core, rows, columns)
    if [*rows] == [*range(core.nrows())] and [*columns] == [*range(core.ncols())]:
        return core

    def pick(matrix: arb_mat | Chains) -> arb_mat | Chains:
        if isinstance(matrix, Chains):
            return matrix.picked(rows, columns)
        return tables.submatrix(matrix, rows, columns)

    return _applied((len(rows), len(columns)), pick, core)


def product(left: Core, right: Core) -> Core:
    if isinstance(left, fmpq_mat) and isinstance(right, fmpq_mat):
        return tables.multiplied(left, right)
    if left.ncols() != right.nrows():
        raise ValueError("incompatible shapes for matrix multiplication")
    height, width = left.nrows(), right.ncols()
    if isinstance(left, fmpq_mat) and (rows := tables.picked_rows(left, width)):
        return picked(right, rows, range(width))
    if isinstance(right, fmpq_mat) and (columns := tables.picked_columns(right, height)):
        return picked(left, range(height), columns)
    return _applied((height, width), operator.mul, left, right)


def added(left: Core, right: Core) -> Core:
    if isinstance(left, fmpq_mat) and isinstance(right, fmpq_mat):
        return left + right
    if _shape(left) != _shape(right):
        raise ValueError("incompatible shapes for matrix addition")
    return _applied(_shape(left), operator.add, left, right)


def scaled(core: Core, factor: Operand) -> Core:
    if isinstance(factor, LongRational):
        return _applied(_shape(core), operator.mul, core, factor)
    if isinstance(core, fmpq_mat):
        return core * factor
    return _applied(core.shape, operator.mul, core, factor) if factor else fmpq_mat(*core.shape)


def trace_of_product(left: Core, right: Core) -> Rational:
    """tr(left·right), without the product, whose every fraction would have to be reduced."""
    if isinstance(left, fmpq_mat) and isinstance(right, fmpq_mat):
        (a, under_a), (b, under_b) = left.numer_denom(), right.transpose().numer_denom()
        return fmpq(sum(map(operator.mul, a.entries(), b.entries())), under_a * under_b)
    whole = _applied((left.nrows(), right.ncols()), operator.mul, left, right)
    with ctx.workprec(whole.bits):
        pairs = _as_ball(left).entries(), _as_ball(right).transpose().entries()
        ball = sum(map(operator.mul, *pairs), arb(0))
    return LongRational(ball, whole.bits, lambda: whole.chains.trace())


def cancels(core: Core) -> bool:
    """Whether it is 0 with no inverse left to apply. If not, it may still be 0."""
    if isinstance(core, fmpq_mat):
        return not core
    return core.chains.is_short and not core.chains.value


def is_long(square: fmpq_mat) -> bool:
    """Whether its inverse is better kept as balls."""
    return determinant_bits(square) > _LONG_DETERMINANT and weight(square) > _LONG_INVERSE


def _is_symmetric(square: fmpq_mat) -> bool:
    return square == square.transpose()


class Inverse:
    """The inverse of a square matrix. Raises ZeroDivisionError if there is none."""

    def __init__(self, square: Core) -> None:
        square = fractions(square)
        self._solver: Solver | None = None
        self.core: Core
        if not (square.nrows() == square.ncols() and is_long(square) and _is_symmetric(square)):
            self.core = square.inv()
        elif square.rank() < square.nrows():
            raise ZeroDivisionError("matrix is singular")
        else:
            solver = self._solver = Solver(square)
            self.core = LongMatrix.enclosed(
                solver.ball, solver.bits, lambda: Chains.of_inverse(solver)
            )

    def times(self, right: Core) -> Core:
        """As fractions where they are short, as for a perfect fit."""
        if self._solver and isinstance(right, fmpq_mat):
            short = self._solver.short_solution(right)
            if short is not None:
                return short
        return product(self.core, right)
