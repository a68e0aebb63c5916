"""What the worked steps are written with."""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq

from hatmatrix.language import Identifier, Known, MatrixValue, Refusal, Role, Statement, Tree
from hatmatrix.language import operators as op
from hatmatrix.language.scalars import Entry
from hatmatrix.language.sizes import SCALAR, Dimensions
from hatmatrix.language.tree import equated

LARGEST = 8
"""Rows or columns, of a matrix that is worked by hand."""


class Operand(NamedTuple):
    """A part of the line, and its value."""

    tree: Tree
    value: MatrixValue

    @property
    def written(self) -> Known:
        return known(self.value)

    @property
    def is_typed_out(self) -> bool:
        rows = self.tree.parts_of(op.MATRIX)
        return bool(rows) and all(e.shape == SCALAR for row in rows for e in row.parts_of(op.ROW))

    @property
    def T(self) -> "Operand":
        return Operand(op.TRANSPOSE(self.tree).changed(shape=self.tree.shape.T), self.value.T)

    def equals(self, *sides: Tree) -> Statement:
        """Itself, then `sides`, then its value. A matrix that is typed out is not said twice."""
        first = [] if self.is_typed_out or self.tree in sides else [self.tree]
        return equated(*first, *sides, self.written)

    def __matmul__(self, other: "Operand") -> "Operand":
        factors = (f for t in (self.tree, other.tree) for f in t.parts_of(op.PRODUCT) or [t])
        value = self.value @ other.value
        return Operand(op.PRODUCT(*factors).changed(shape=Dimensions.of(*value.shape)), value)


def known(value: MatrixValue) -> Known:
    """With no common factor taken out, so that each entry can be found in the working."""
    return Known(value, shape=Dimensions.of(*value.shape), bar=0)


def number(entry: Entry | int) -> Known:
    return Known(MatrixValue.number(entry))


def table(rows: Sequence[Sequence[Entry]], bar: int = 0) -> Known:
    """Entry by entry, with a bar after so many columns."""
    return known(MatrixValue.from_rows(rows)).changed(bar=bar)


def name(text: str, value: MatrixValue | None = None) -> Identifier:
    """It is bold if its value is a vector or a matrix."""
    return Identifier(text, Role.DEFINED, shape=Dimensions.of(*value.shape) if value else SCALAR)


def named(text: str, value: MatrixValue) -> Operand:
    return Operand(name(text, value), value)


def total(terms: Sequence[Tree]) -> Tree:
    return op.SUM(*terms) if len(terms) > 1 else terms[0] if terms else number(0)


def multiple(factor: Entry, tree: Tree) -> Tree:
    """As a term of a sum: −3R₁, and not + (−3)R₁ or −1R₁."""
    is_negative = isinstance(factor, fmpq) and factor < 0
    size = -factor if is_negative else factor
    term = tree if size == 1 else op.PRODUCT(number(size), tree)
    return op.NEGATIVE(term) if is_negative else term


def over(top: Tree, bottom: Tree) -> Tree:
    return op.PRODUCT(top, op.RECIPROCAL(bottom))


def check_small(value: MatrixValue) -> None:
    if max(value.shape) > LARGEST:
        raise Refusal(f"Steps are shown for up to {LARGEST} rows and {LARGEST} columns.")
