"""Gauss–Jordan elimination, one row operation at a time, as a person would do it."""

from enum import IntEnum
from typing import Any, NamedTuple

from flint import fmpq

Rows = list[list[Any]]
"""Of fractions, or of other exact numbers that are false when they are zero."""


class OperationKind(IntEnum):
    """The three kinds of row operation."""

    SWAP = 0
    SCALE = 1
    CLEAR = 2


class Operation(NamedTuple):
    """Changes row `target`, for the sake of the pivot in row `source` and column `column`."""

    kind: int
    target: int
    source: int
    column: int

    def applied_to(self, rows: Rows) -> Rows:
        result = list(rows)
        target, source = rows[self.target], rows[self.source]
        if self.kind == OperationKind.SWAP:
            result[self.target], result[self.source] = source, target
        elif self.kind == OperationKind.SCALE:
            result[self.target] = [number / source[self.column] for number in target]
        else:
            ratio = target[self.column] / source[self.column]
            result[self.target] = [a - ratio * b for a, b in zip(target, source, strict=True)]
        return result


def plan(rows: Rows, width: int | None = None, upwards: bool = True) -> tuple[Operation, ...]:
    """What reduces the first `width` columns, or else the square left part. Fractions are put off.

    Without `upwards`, it stops at an echelon form.
    """
    operations: list[Operation] = []
    pivots: list[int] = []

    def do(kind: OperationKind, target: int, source: int, column: int) -> None:
        nonlocal rows
        needed = {
            OperationKind.SWAP: target != source,
            OperationKind.SCALE: rows[target][column] != 1,
            OperationKind.CLEAR: bool(rows[target][column]),
        }
        if needed[kind]:
            operations.append(Operation(kind, target, source, column))
            rows = operations[-1].applied_to(rows)

    for column in range(len(rows) if width is None else width):
        top = len(pivots)
        efforts = [(_effort(rows[top:], row, column), k) for k, row in enumerate(rows) if k >= top]
        if not any(row[column] for row in rows[top:]):
            continue
        do(OperationKind.SWAP, top, min(efforts)[1], column)
        if _divides(rows[top][column], rows[top]):
            do(OperationKind.SCALE, top, top, column)
        for below in range(top + 1, len(rows)):
            do(OperationKind.CLEAR, below, top, column)
        pivots.append(column)
    for row, column in reversed(list(enumerate(pivots))) if upwards else ():
        do(OperationKind.SCALE, row, row, column)
        for above in reversed(range(row)):
            do(OperationKind.CLEAR, above, row, column)
    return tuple(operations)


def _divides(pivot: Any, numbers: list[Any]) -> bool:
    ratios = (number / pivot for number in numbers)
    return all(isinstance(ratio, fmpq) and ratio.q == 1 for ratio in ratios)


def _effort(rest: Rows, row: list[Any], column: int) -> int:
    """A pivot of 1 is best, then one that brings in no fractions. 0 cannot be a pivot."""
    pivot = row[column]
    if not pivot:
        return 3
    if pivot in (1, -1):
        return 0
    return 1 if _divides(pivot, row) or _divides(pivot, [other[column] for other in rest]) else 2
