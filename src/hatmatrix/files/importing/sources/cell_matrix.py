"""Matrices of cells, and the ways in which code puts them together."""

from typing import NamedTuple

from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.source import Row


class CellMatrix(NamedTuple):
    """A matrix whose entries are still text, perhaps with names for its columns."""

    rows: list[Row]
    """A vector is one row."""

    names: list[str] | None = None


class NotAMatrix(Exception):
    """The text is something else."""


def rectangle(rows: list[Row]) -> CellMatrix:
    for i, row in enumerate(rows):
        if "..." in row:
            raise UserError("This printout is shortened with “...”, so some numbers are missing.")
        if not row:
            raise NotAMatrix
        if len(row) != len(rows[0]):
            raise UserError(
                f"Row {i + 1} of the matrix has {len(row)} entries, but row 1 has {len(rows[0])}."
            )
    return CellMatrix(rows)


def stacked(parts: list[CellMatrix]) -> CellMatrix:
    return rectangle([row for part in parts for row in part.rows])


def transpose(matrix: CellMatrix) -> CellMatrix:
    return CellMatrix(list(zip(*matrix.rows, strict=True)))


def side_by_side(parts: list[tuple[str, CellMatrix]]) -> CellMatrix:
    """Vectors become columns, and a single number is repeated, as in cbind(1, x)."""
    columns: list[Row] = []
    names: list[str] = []
    for name, part in parts:
        own = part.rows if len(part.rows) == 1 and not part.names else transpose(part).rows
        numbered = [name and f"{name}{j + 1}" for j in range(len(own))]
        names += part.names or ([name] if len(own) == 1 else numbered)
        columns += own
        check_size(0, len(columns))
    height = max(map(len, columns))
    for name, column in zip(names, columns, strict=True):
        if len(column) not in (1, height):
            which = quoted(name) if name else "one"
            raise UserError(
                f"The vectors must be equally long, but {which} has only {len(column)} entries."
            )
    full = [list(column) * (height // len(column)) for column in columns]
    return CellMatrix(list(zip(*full, strict=True)), names if any(names) else None)
