"""Least squares on a calculator that keeps k significant digits.

Every number is rounded as it is read, and so is every sum, difference, product, quotient and
square root. A half is rounded away from 0, as it is by hand.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal, localcontext
from enum import IntEnum
from functools import lru_cache
from itertools import repeat
from operator import mul, sub, truediv
from weakref import WeakKeyDictionary

from flint import fmpq, fmpq_mat

from hatmatrix.exact.matrix import Matrix
from hatmatrix.progress import paced

DIGITS = range(2, 17)
"""Those that a lesson offers. A double has about 16."""

USUAL_DIGITS = 4

MOST_ROWS = 500
"""That a lesson solves again."""

Column = tuple[tuple[int, int], ...]
"""Numerators and denominators, which are much quicker to look up than fractions."""

Columns = tuple[Column, ...]
"""Those of A, and then b."""

_Rows = list[list[Decimal]]
_MOST_VECTORS = 200
"""Enough for a lesson's columns in each of `DIGITS`. An edit changes only one of those columns."""


@dataclass(frozen=True, eq=False)
class RoundedWork:
    """What one method arrives at."""

    _system: _Rows
    _triangle: _Rows
    solution: fmpq_mat | None
    """None if it would divide by 0."""

    @property
    def system(self) -> fmpq_mat:
        """[AᵀA | Aᵀb] or [R | Qᵀb]."""
        return _fractions(self._system)

    @property
    def triangle(self) -> fmpq_mat:
        """That system when it is ready to be solved from the last row upwards."""
        return _fractions(self._triangle)


@dataclass(frozen=True, eq=False)
class _Vector:
    """Rounded entries. It is known by its identity, and so is quick to look up."""

    entries: list[Decimal]
    products: "WeakKeyDictionary[_Vector, Decimal]" = field(default_factory=WeakKeyDictionary)
    """With the others that it has been multiplied by."""


Method = Callable[[Columns, int], RoundedWork]


class SolvingMethod(IntEnum):
    """A way to solve the problem."""

    NORMAL_EQUATIONS = 0
    QR = 1

    @property
    def method(self) -> Method:
        return by_qr if self is SolvingMethod.QR else by_normal_equations


def columns_in(*matrices: Matrix) -> Columns:
    return columns_of(line for matrix in matrices for line in matrix.dense().T.tolist())


def columns_of(lines: Iterable[Iterable[fmpq]]) -> Columns:
    return tuple(tuple([(int(entry.p), int(entry.q)) for entry in line]) for line in lines)


@lru_cache(maxsize=len(DIGITS))
def by_normal_equations(columns: Columns, digits: int) -> RoundedWork:
    """Forms AᵀA and Aᵀb, and eliminates with the largest pivot of each column."""
    size = len(columns) - 1
    with _keeping(digits):
        vectors = _vectors(columns, digits)
        sums = {
            (i, j): _product(vectors[i], vectors[j])
            for i in paced(range(size))
            for j in range(i, size + 1)
        }
        system = [[sums[min(i, j), max(i, j)] for j in range(size + 1)] for i in range(size)]
        rows = list(system)
        for j in range(size):
            best = max(range(j, size), key=lambda i: abs(rows[i][j]))
            rows[j], rows[best] = rows[best], rows[j]
            for i in range(j + 1, size) if rows[j][j] else ():
                rest = _less(rows[i][j + 1 :], rows[i][j] / rows[j][j], rows[j][j + 1 :])
                rows[i] = [*[Decimal(0)] * (j + 1), *rest]
        return RoundedWork(system, rows, _solved(rows))


@lru_cache(maxsize=len(DIGITS))
def by_qr(columns: Columns, digits: int) -> RoundedWork:
    """Modified Gram–Schmidt on [A | b], which is as accurate as Householder's reflections."""
    size, units, found = len(columns) - 1, list[_Vector](), _Rows()
    with _keeping(digits):
        for vector in paced(_vectors(columns, digits)):
            weights, unit = _orthogonalised(vector, *units)
            found.append([*weights, *[Decimal(0)] * size])
            units.append(unit)
        rows = [[weights[j] for weights in found] for j in range(size)]
        return RoundedWork(rows, rows, _solved(rows))


def squared_error(found: fmpq_mat, exact: fmpq_mat) -> fmpq:
    """‖found − exact‖² / ‖exact‖², or the top alone if the exact solution is 0."""
    gap, whole = (sum((v * v for v in m.entries()), fmpq(0)) for m in (found - exact, exact))
    return gap / whole if whole else gap


def correct_digits(work: RoundedWork, exact: fmpq_mat, digits: int) -> float:
    """−log₁₀ of the relative error, kept between 0 and the digits that there are."""
    if work.solution is None:
        return 0
    if not (square := squared_error(work.solution, exact)):
        return digits
    return min(digits, max(0, (math.log10(int(square.q)) - math.log10(int(square.p))) / 2))


def _keeping(digits: int) -> AbstractContextManager[Context]:
    return localcontext(Context(digits, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX))


def _vectors(columns: Columns, digits: int) -> list[_Vector]:
    if len(columns[0]) > MOST_ROWS:
        # Hundreds of vectors as long as these must not pile up.
        _read.cache_clear()
        _orthogonalised.cache_clear()
    return [_read(column, digits) for column in paced(columns)]


@lru_cache(maxsize=_MOST_VECTORS)
def _read(column: Column, digits: int) -> _Vector:
    with _keeping(digits):
        return _Vector([Decimal(top) / bottom for top, bottom in column])


def _product(left: _Vector, right: _Vector) -> Decimal:
    if (product := left.products.get(right)) is None:
        product = left.products[right] = _dot(left.entries, right.entries)
    return product


@lru_cache(maxsize=_MOST_VECTORS)
def _orthogonalised(vector: _Vector, *units: _Vector) -> tuple[list[Decimal], _Vector]:
    """Its column of R, down to the diagonal, and the direction of what the units leave of it."""
    rest, weights = vector.entries, []
    for unit in units:
        weights.append(_dot(unit.entries, rest))
        rest = _less(rest, weights[-1], unit.entries)
    length = _dot(rest, rest).sqrt()
    return [*weights, length], _Vector(list(map(truediv, rest, repeat(length))) if length else rest)


def _dot(left: Iterable[Decimal], right: Iterable[Decimal]) -> Decimal:
    return sum(map(mul, left, right), Decimal(0))


def _less(vector: Sequence[Decimal], weight: Decimal, other: Sequence[Decimal]) -> list[Decimal]:
    return list(map(sub, vector, map(mul, repeat(weight), other)))


def _solved(triangle: _Rows) -> fmpq_mat | None:
    solution: list[Decimal] = []
    for j, row in reversed(list(enumerate(triangle))):
        if not row[j]:
            return None
        solution.insert(0, (row[-1] - _dot(row[j + 1 : -1], solution)) / row[j])
    return _fractions([[entry] for entry in solution])


def _fractions(rows: _Rows) -> fmpq_mat:
    return fmpq_mat([[fmpq(*entry.as_integer_ratio()) for entry in row] for row in rows])
