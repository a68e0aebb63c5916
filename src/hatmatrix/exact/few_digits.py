"""Least squares on a calculator that keeps k significant digits.

Every number is rounded as it is read, and so is every sum, difference, product, quotient and
square root. A half is rounded away from 0, as it is by hand.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal, localcontext
from enum import IntEnum
from functools import lru_cache
from itertools import combinations_with_replacement
from operator import mul
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from hatmatrix.exact.matrix import Matrix
from hatmatrix.progress import paced

DIGITS = range(2, 17)
"""Those that a lesson offers. A double has about 16."""

USUAL_DIGITS = 4

Columns = tuple[tuple[fmpq, ...], ...]
"""Those of A, and then b."""

_Rows = list[list[Decimal]]


class RoundedWork(NamedTuple):
    """What one method arrives at."""

    system: fmpq_mat
    """[AᵀA | Aᵀb] or [R | Qᵀb]."""

    triangle: fmpq_mat
    """That system when it is ready to be solved from the last row upwards."""

    solution: fmpq_mat | None
    """None if it would divide by 0."""


Method = Callable[[Columns, int], RoundedWork]


class SolvingMethod(IntEnum):
    """A way to solve the problem."""

    NORMAL_EQUATIONS = 0
    QR = 1

    @property
    def method(self) -> Method:
        return by_qr if self is SolvingMethod.QR else by_normal_equations


def columns_in(*matrices: Matrix) -> Columns:
    return tuple(tuple(row) for matrix in matrices for row in matrix.dense().T.tolist())


@lru_cache(maxsize=len(DIGITS))
def by_normal_equations(columns: Columns, digits: int) -> RoundedWork:
    """Forms AᵀA and Aᵀb, and eliminates with the largest pivot of each column."""
    size = len(columns) - 1
    with _keeping(digits):
        vectors = _read(columns)
        pairs = paced(list(combinations_with_replacement(range(size + 1), 2)))
        sums = {(i, j): _dot(vectors[i], vectors[j]) for i, j in pairs if i < size}
        system = [[sums[min(i, j), max(i, j)] for j in range(size + 1)] for i in range(size)]
        rows = list(system)
        for j in range(size):
            best = max(range(j, size), key=lambda i: abs(rows[i][j]))
            rows[j], rows[best] = rows[best], rows[j]
            for i in range(j + 1, size) if rows[j][j] else ():
                rest = _less(rows[i][j + 1 :], rows[i][j] / rows[j][j], rows[j][j + 1 :])
                rows[i] = [*[Decimal(0)] * (j + 1), *rest]
        return RoundedWork(_fractions(system), _fractions(rows), _solved(rows))


@lru_cache(maxsize=len(DIGITS))
def by_qr(columns: Columns, digits: int) -> RoundedWork:
    """Modified Gram–Schmidt on [A | b], which is as accurate as Householder's reflections."""
    size, rows = len(columns) - 1, _Rows()
    with _keeping(digits):
        vectors = _read(columns)
        for j in paced(range(size)):
            length = _dot(vectors[j], vectors[j]).sqrt()
            unit = [entry / length for entry in vectors[j]] if length else vectors[j]
            rows.append([*[Decimal(0)] * j, length])
            for k in range(j + 1, size + 1):
                rows[j].append(_dot(unit, vectors[k]))
                vectors[k] = _less(vectors[k], rows[j][k], unit)
        return RoundedWork(_fractions(rows), _fractions(rows), _solved(rows))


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


def _read(columns: Columns) -> _Rows:
    return [[Decimal(int(v.p)) / Decimal(int(v.q)) for v in column] for column in columns]


def _dot(left: Iterable[Decimal], right: Iterable[Decimal]) -> Decimal:
    return sum(map(mul, left, right), Decimal(0))


def _less(vector: Sequence[Decimal], weight: Decimal, other: Sequence[Decimal]) -> list[Decimal]:
    return [a - weight * b for a, b in zip(vector, other, strict=True)]


def _solved(triangle: _Rows) -> fmpq_mat | None:
    solution: list[Decimal] = []
    for j, row in reversed(list(enumerate(triangle))):
        if not row[j]:
            return None
        solution.insert(0, (row[-1] - _dot(row[j + 1 : -1], solution)) / row[j])
    return _fractions([[entry] for entry in solution])


def _fractions(rows: _Rows) -> fmpq_mat:
    return fmpq_mat([[fmpq(*entry.as_integer_ratio()) for entry in row] for row in rows])
