"""The moves of a row reduction, and how they are written."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flint import fmpq

from hatmatrix.algebra.elimination import Operation, OperationKind, Rows
from hatmatrix.notation import subscript


class RowSwap(NamedTuple):
    """Two rows change places. Rows count from 0."""

    one: int
    other: int

    @property
    def changed(self) -> tuple[int, ...]:
        return tuple(sorted(self))

    def applied_to(self, rows: Rows) -> Rows:
        return Operation(OperationKind.SWAP, self.one, self.other, 0).applied_to(rows)

    def __str__(self) -> str:
        return f"{row_name(self.one)} ↔ {row_name(self.other)}"


class RowCombination(NamedTuple):
    """Row `target` is replaced by a sum of multiples of rows, one of which is itself."""

    target: int
    terms: tuple[tuple[int, fmpq], ...]
    """Each row with its multiplier, in the order written."""

    @property
    def changed(self) -> tuple[int, ...]:
        return (self.target,)

    def entry(self, rows: Rows, column: int) -> fmpq:
        return sum((times * rows[row][column] for row, times in self.terms), fmpq(0))

    def applied_to(self, rows: Rows) -> Rows:
        new = [self.entry(rows, column) for column in range(len(rows[0]))]
        return [new if k == self.target else row for k, row in enumerate(rows)]

    def arithmetic(self, rows: Rows, column: int) -> str:
        """The sum that gives one entry, such as 0 − 3 × 6."""
        (row, times), *others = self.terms
        if not others and abs(times.p) == 1 < times.q:
            return f"{number_text(rows[row][column])} ÷ {_bracketed(1 / times)}"
        terms = []
        for place, (row, times) in enumerate(self.terms):
            entry = rows[row][column]
            text = number_text(entry) if place == 0 and times == 1 else _bracketed(entry)
            terms.append((times, text if abs(times) == 1 else f"{abs(times)} × {text}"))
        return _signed_sum(terms)

    def __str__(self) -> str:
        terms = ((times, _multiplier(abs(times)) + row_name(row)) for row, times in self.terms)
        return f"{row_name(self.target)} ← {_signed_sum(terms)}"


RowMove = RowSwap | RowCombination


def move_for(operation: Operation, rows: Rows) -> RowMove:
    """An operation of the lessons, with the multiplier that it has on these rows."""
    kind, target, source, column = operation
    if kind == OperationKind.SWAP:
        return RowSwap(target, source)
    pivot = rows[source][column]
    if kind == OperationKind.SCALE:
        return RowCombination(target, ((target, 1 / pivot),))
    return RowCombination(target, ((target, fmpq(1)), (source, -rows[target][column] / pivot)))


def moves_on(row: int, rows: Rows, width: int) -> list[RowMove]:
    """Those that clear an entry of this row with another row's first entry, or make its own 1."""
    leads = [next((j for j in range(width) if each[j]), None) for each in rows]
    operations = [
        Operation(OperationKind.SCALE if k == row else OperationKind.CLEAR, row, k, j)
        for k, j in enumerate(leads)
        if j is not None and rows[row][j] not in (0, int(k == row))
    ]
    operations.sort(key=lambda operation: operation.column)
    return [move_for(operation, rows) for operation in operations]


def after(moves: Sequence[RowMove], rows: Rows) -> Rows:
    for move in moves:
        rows = move.applied_to(rows)
    return rows


def changed_rows(moves: Sequence[RowMove]) -> list[int]:
    return sorted({row for move in moves for row in move.changed})


def moves_text(moves: Sequence[RowMove]) -> str:
    return ",  ".join(map(str, moves))


def row_name(row: int) -> str:
    return f"R{subscript(row + 1)}"


def number_text(number: fmpq) -> str:
    return str(number).replace("-", "−")


def _bracketed(number: fmpq) -> str:
    return f"({number_text(number)})" if number < 0 else str(number)


def _multiplier(size: fmpq) -> str:
    return "" if size == 1 else str(size) if size.q == 1 else f"({size})"


def _signed_sum(terms: Iterable[tuple[fmpq, str]]) -> str:
    """Each text is added or taken away, by the sign of the number that comes with it."""
    (sign, first), *others = terms
    rest = (f" − {text}" if times < 0 else f" + {text}" for times, text in others)
    return "".join([f"−{first}" if sign < 0 else first, *rest])
