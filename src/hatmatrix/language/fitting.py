"""Gives every part of a tree its shape. I, 0, 1 and free letters take the sizes that fit."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import IntEnum
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

from hatmatrix.language.effort import spend
from hatmatrix.language.faults import Misfit, ShapeError
from hatmatrix.language.sizes import ONE, SCALAR, Dimensions, Size
from hatmatrix.language.tree import (
    Apply,
    Identifier,
    Known,
    NumberLiteral,
    Relation,
    Role,
    Statement,
    Tree,
)

if TYPE_CHECKING:
    from hatmatrix.language.scope import Scope

FREE_SIZES = tuple(f"_{letter}" for letter in "klqstwfghuvz")
"""The names of sizes that nothing settles. Those that must be measured start with #."""

_PER_NODE = 30


class Openness(IntEnum):
    """What a size that is not yet known belongs to. The lower gives way to the higher."""

    NUMBER = 0
    """A typed 0 or 1, which is just a number unless something says otherwise."""

    SPARE = 1
    """I, J or the ones vector."""

    LETTER = 2
    """A free letter, whose sizes are any but 1."""

    MEASURED = 3
    """Known only once a value is, as the width of a basis is."""


class Leanings(NamedTuple):
    """How to read what could be read in two ways."""

    spare: str = "n"
    """The size of an I that nothing else settles."""

    letters_spare: bool = False
    """Whether free letters take that size too, as in det(2A) = 2ⁿ det A."""

    ones_first: bool = True
    """Whether the 1 in H1 is the ones vector."""

    narrow: bool = False
    """Whether a free letter may have a size of 1."""

    zero_matrices: bool = False
    """Whether a 0 in a product is a matrix, as in Xᵀ0."""

    blocks: bool = True
    """Whether [A b] is two blocks, and not a product."""


class Fitter:
    """Solves the linear equations between sizes that the operators' shape rules state."""

    def __init__(self, scope: "Scope", leanings: Leanings) -> None:
        self.scope = scope
        self.leanings = leanings
        self.entrywise = False
        """Whether v^2 and u*v mean each entry's, as inside sum( )."""

        self.extents: dict[str, Size] = {}
        """How far each index runs."""

        self.took_spare = False
        self.has_free_sizes = False
        self._openness: dict[str, Openness] = {}
        self._links: dict[str, Size] = {}
        self._several: set[str | None] = set()
        self._letters: dict[Identifier, Dimensions] = {}
        self._free_names = cycle(FREE_SIZES)

    def statement(self, statement: Statement) -> Statement:
        """Raises ShapeError."""
        try:
            sides = list(map(self.fit, statement.sides))
            for k, relation in enumerate(statement.relations):
                self._relate(sides[k], relation, sides[k + 1])
        except ShapeError as error:
            raise ShapeError(error.misfit, *map(self._settled, error.culprits)) from None
        return replace(statement, sides=tuple(map(self._settled, sides)))

    def fit(self, tree: Tree) -> Tree:
        """Its shapes may hold open sizes, so read them through `shape`."""
        if isinstance(tree, Apply):
            spend(_PER_NODE)
            assert tree.operator.shape
            fitted = tree.operator.shape(self, tree)
            if fitted.span is tree.span:
                return fitted
            kept = tree.written or fitted.written
            return fitted.changed(span=tree.span, bracketed=tree.bracketed, written=kept)
        if isinstance(tree, Identifier):
            return self._variable(tree)
        if isinstance(tree, Known):
            return tree.changed(shape=Dimensions.of(*tree.value.shape))
        assert isinstance(tree, NumberLiteral)
        if tree.digits or tree.value not in (0, 1):
            return tree
        rows = self.open(Openness.NUMBER)
        return tree.changed(
            shape=Dimensions(rows, ONE if tree.value else self.open(Openness.NUMBER))
        )

    def number(self, tree: Tree, misfit: Misfit = Misfit.NUMBER) -> Tree:
        """Fit what must be a number."""
        fitted = self.fit(tree)
        if not self.match(fitted.shape, SCALAR):
            raise ShapeError(misfit, fitted)
        return fitted

    def firm(self, tree: Tree) -> Tree:
        """With a typed 0 or 1 taken to be just that number."""
        for size in self.shape(tree):
            if self.openness(size) is Openness.NUMBER:
                self.join(size, ONE)
        return tree

    def widened(self, tree: Tree) -> Tree:
        """With a typed 1 or 0 taken to be a vector."""
        rows, columns = self.shape(tree)
        if self.openness(rows) is Openness.NUMBER:
            is_one = isinstance(tree, NumberLiteral) and tree.value == 1
            self.join(rows, self.length_of_ones() if is_one else self.open(Openness.SPARE))
        if self.openness(columns) is Openness.NUMBER:
            self.join(columns, ONE)
        return tree

    def shape(self, tree: Tree) -> Dimensions:
        return Dimensions(self.find(tree.shape.rows), self.find(tree.shape.columns))

    def is_number(self, tree: Tree) -> bool:
        return tree.shape is SCALAR or self.shape(tree) == SCALAR

    def open(self, openness: Openness) -> Size:
        name = f"?{len(self._openness)}"
        self._openness[name] = openness
        return Size.named(name)

    def length_of_ones(self) -> Size:
        """In general it is more than 1, or 11ᵀ = 1 would be true."""
        size = self.open(Openness.SPARE)
        if self.scope.is_general:
            self._several.add(size.name)
        return size

    def openness(self, size: Size) -> Openness | None:
        return self._openness.get(self.find(size).name or "")

    def find(self, size: Size) -> Size:
        if not size.terms or not any(name in self._links for name, _ in size.terms):
            return size
        return size.substituted(
            lambda name: self.find(self._links[name]) if name in self._links else Size.named(name)
        )

    def join(self, a: Size, b: Size) -> bool:
        """Make two sizes the same, if they can be."""
        a, b = self.find(a), self.find(b)
        if a == b:
            return True
        gap = a.plus(b, -1)
        unknown = [(self._openness[n], n, c) for n, c in gap.terms if n[0] == "?" and abs(c) == 1]
        if not unknown:
            return False
        openness, name, count = min(unknown)
        size = Size.named(name).plus(gap, -count)
        is_wide = openness is Openness.LETTER and not self.leanings.narrow
        least = 2 if is_wide or name in self._several else int(openness is Openness.LETTER)
        if not size.terms and size.constant < least:
            return False
        if size.terms and size.constant <= 0 and all(count < 0 for _, count in size.terms):
            return False
        self._links[name] = size
        if name in self._several:
            self._several.add(size.name)
        return True

    def match(self, a: Dimensions, b: Dimensions) -> bool:
        return self.join(a.rows, b.rows) and self.join(a.columns, b.columns)

    def same(self, misfit: Misfit, parts: Sequence[Tree]) -> None:
        for part in parts[1:]:
            if not self.match(parts[0].shape, part.shape):
                raise ShapeError(misfit, parts[0], part)

    def square(self, tree: Tree, misfit: Misfit = Misfit.SQUARE) -> Dimensions:
        if not self.join(*tree.shape):
            raise ShapeError(misfit, tree)
        return tree.shape

    def size_in(self, tree: Tree) -> Size:
        """The size that an operand such as the 3 of I(3), or the n of 1ₙ, stands for."""
        return self.scope.size_of(self._settled(self.number(tree)))

    @contextmanager
    def by_entries(self) -> Iterator[None]:
        outer, self.entrywise = self.entrywise, True
        yield
        self.entrywise = outer

    def _variable(self, variable: Identifier) -> Tree:
        if variable.role is Role.INDEX:
            if variable.key not in self.extents:
                self.extents[variable.key] = self.open(Openness.SPARE)
            return variable.changed(extent=self.extents[variable.key])
        if variable.role is Role.ANY_NUMBER:
            return variable
        if variable.role in (Role.QUANTITY, Role.DEFINED, Role.COLUMN):
            return variable.changed(shape=self.scope.shape_of(variable))
        if variable not in self._letters:
            rows = self.open(Openness.LETTER)
            columns = {Role.ANY_VECTOR: ONE, Role.ANY_SYMMETRIC: rows}.get(variable.role)
            self._letters[variable] = Dimensions(rows, columns or self.open(Openness.LETTER))
        return variable.changed(shape=self._letters[variable])

    def _relate(self, left: Tree, relation: Relation, right: Tree) -> None:
        spans = any(isinstance(side, Apply) and side.operator.spans for side in (left, right))
        spans &= relation in (Relation.EQUAL, Relation.UNEQUAL)
        if spans or relation in (Relation.ORTHOGONAL, Relation.WITHIN):
            if not self.join(self.widened(left).shape.rows, self.widened(right).shape.rows):
                raise ShapeError(Misfit.LENGTHS, left, right)
        elif relation in (Relation.EQUAL, Relation.UNEQUAL, Relation.NEAR, Relation.ROW_EQUIVALENT):
            self.same(Misfit.EQUATION, (left, right))
        elif not all(self.match(side.shape, SCALAR) for side in (left, right)):
            culprits = [side for side in (left, right) if not self.is_number(side)]
            raise ShapeError(Misfit.ORDER, culprits[0])

    def _settled(self, tree: Tree) -> Tree:
        def settled(part: Tree) -> Tree:
            if isinstance(part, Identifier) and part.extent:
                part = part.changed(extent=self._size(part.extent))
            if not part.shape.rows.terms and not part.shape.columns.terms:
                return part
            return part.changed(shape=Dimensions(*map(self._size, part.shape)))

        return tree.rewritten(settled)

    def _size(self, size: Size) -> Size:
        for name, _ in self.find(size).terms:
            if name in self._openness and name not in self._links:
                self._links[name] = self._default(name)
        return self.find(size)

    def _default(self, name: str) -> Size:
        openness = self._openness[name]
        if openness is Openness.NUMBER:
            return ONE
        if openness is Openness.MEASURED:
            return Size.named(f"#r{name[1:]}")
        if self.scope.sizes and (openness is Openness.SPARE or self.leanings.letters_spare):
            self.took_spare |= openness is Openness.SPARE
            return self.scope.sizes[self.leanings.spare]
        self.has_free_sizes = True
        return Size.named(next(self._free_names))
