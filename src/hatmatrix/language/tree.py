"""What a typed line becomes: a statement, whose sides are small immutable trees.

A tree passes three stages. `parse` gives it as typed, `resolve` says what each name means, and
`fit` gives every part a shape. Two trees are equal whatever their places, shapes and brackets.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple, Self

from flint import fmpq

from hatmatrix.language.sizes import SCALAR, Dimensions, Size

if TYPE_CHECKING:
    from hatmatrix.language.environment import Environment
    from hatmatrix.language.fitting import Fitter
    from hatmatrix.language.values import MatrixValue


class TextRange(NamedTuple):
    """Where a part stands in the typed text, as a slice."""

    start: int = 0
    end: int = 0


class Joint(Enum):
    """What was typed between a factor and the one before it."""

    SPACE = auto()
    TOUCH = auto()
    STAR = auto()
    DOT = auto()
    """· or @ or %*%, which between two vectors is their dot product."""


class Role(StrEnum):
    """What kind of thing a name stands for."""

    UNRESOLVED = auto()
    QUANTITY = auto()
    """Of least squares. Its key is in QUANTITIES, and is the same in every notation."""

    DEFINED = auto()
    COLUMN = auto()
    INDEX = auto()
    ANY_NUMBER = auto()
    ANY_VECTOR = auto()
    ANY_MATRIX = auto()
    ANY_SYMMETRIC = auto()


LETTER_ROLES = frozenset({Role.ANY_NUMBER, Role.ANY_VECTOR, Role.ANY_MATRIX, Role.ANY_SYMMETRIC})


@dataclass(frozen=True, kw_only=True)
class Tree:
    """An expression: a NumberLiteral, a Identifier, a Known value, or an operator in an Apply."""

    span: TextRange = field(default=TextRange(), compare=False, repr=False)
    shape: Dimensions = field(default=SCALAR, compare=False, repr=False)
    """It means nothing until the tree is fitted."""

    joint: Joint = field(default=Joint.SPACE, compare=False, repr=False)
    bracketed: bool = field(default=False, compare=False, repr=False)
    written: "Tree | None" = field(default=None, compare=False, repr=False)
    """What is printed in its place, as xᵢ is for row i of X."""

    def changed(self, **fields: object) -> Self:
        """As dataclasses.replace, which takes four times as long."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, **fields)
        return copy

    def walk(self) -> Iterator["Tree"]:
        yield self

    def rewritten(self, change: Callable[["Tree"], "Tree"]) -> "Tree":
        """With `change` applied to every part, from the leaves up."""
        return change(self)

    def parts_of(self, operator: "Builtin") -> tuple["Tree", ...]:
        """Its parts if it applies `operator`, and otherwise none."""
        return ()

    def applies(self, *operators: "Builtin") -> bool:
        return False


@dataclass(frozen=True)
class NumberLiteral(Tree):
    """A number that is not negative."""

    value: fmpq
    digits: str = field(default="", compare=False, repr=False)
    """As typed, for a decimal."""


@dataclass(frozen=True)
class Identifier(Tree):
    """A name."""

    key: str
    role: Role = Role.UNRESOLVED
    extent: Size | None = field(default=None, compare=False, repr=False)
    """How far an index runs, once it is fitted."""


@dataclass(frozen=True)
class Known(Tree):
    """A value that is already worked out. It is printed as its numbers."""

    value: "MatrixValue"
    bar: int | None = None
    """If given, no common factor is taken out, and a bar follows that many columns."""

    decimals: bool = False
    """Whether it is printed in decimals, whichever way the switch stands."""


@dataclass(frozen=True)
class Apply(Tree):
    """An operator or a function, with its operands."""

    operator: "Builtin"
    parts: tuple[Tree, ...] = ()

    def walk(self) -> Iterator[Tree]:
        waiting: list[Tree] = [self]
        while waiting:
            yield (tree := waiting.pop())
            if isinstance(tree, Apply):
                waiting += tree.parts[::-1]

    def rewritten(self, change: Callable[[Tree], Tree]) -> Tree:
        parts = tuple(part.rewritten(change) for part in self.parts)
        same = all(new is old for new, old in zip(parts, self.parts, strict=True))
        return change(self if same else self.changed(parts=parts))

    def parts_of(self, operator: "Builtin") -> tuple[Tree, ...]:
        return self.parts if self.operator is operator else ()

    def applies(self, *operators: "Builtin") -> bool:
        return self.operator in operators


class Form(Enum):
    """How an operator is printed. Most forms use its `symbol`."""

    FUNCTION = auto()
    LETTER = auto()
    SUM = auto()
    NEGATIVE = auto()
    PRODUCT = auto()
    RECIPROCAL = auto()
    INFIX = auto()
    TRANSPOSE = auto()
    SUPERSCRIPT = auto()
    POWER = auto()
    ROOT = auto()
    BARS = auto()
    SQUARED_BARS = auto()
    MATRIX = auto()
    SUBSCRIPT = auto()
    LEFT_OUT = auto()
    INDEX = auto()
    SERIES = auto()
    GRADIENT = auto()


class HandMethod(Enum):
    """The hand method that an operator unfolds into."""

    PRODUCT = auto()
    INVERSE = auto()
    DETERMINANT = auto()
    ROW_REDUCTION = auto()
    NULL_SPACE = auto()
    COLUMN_SPACE = auto()
    EIGENVALUES = auto()
    PROJECTION = auto()
    GRAM_SCHMIDT = auto()


def nonlinear(tree: Apply, degrees: Sequence[float]) -> float:
    return math.inf if any(degrees) else 0


def linear(tree: Apply, degrees: Sequence[float]) -> float:
    return max(degrees, default=0)


def multilinear(tree: Apply, degrees: Sequence[float]) -> float:
    return sum(degrees)


@dataclass(frozen=True, eq=False, repr=False)
class Builtin:
    """All that the language knows about one operator or function."""

    name: str
    spellings: tuple[str, ...] = ()
    """The words that call it, the usual one first."""

    parameters: tuple[str, ...] = ("A",)
    """Those that may be left out end in ?, and … stands for any number more."""

    shape: "Callable[[Fitter, Apply], Tree] | None" = None
    """The tree with shapes on it and on its parts. Raises ShapeError."""

    value: "Callable[[Environment, Apply], MatrixValue] | None" = None
    expand: Callable[..., Tree] | None = None
    """In place of a shape and a value, for another way to write something."""

    form: Form = Form.FUNCTION
    symbol: str = ""
    degree: Callable[[Apply, Sequence[float]], float] = nonlinear
    """As a polynomial in some variable, given its parts' degrees."""

    uses: tuple[str, ...] = ()
    """The keys of quantities that its value depends on, besides its operands."""

    binds: bool = False
    """Whether it works its operands out with other values for some names."""

    bare: bool = False
    """Whether it may be typed without brackets, as in tr H."""

    measured: bool = False
    """Whether its shape depends on its operands' values, as a basis's does."""

    spans: bool = False
    """Whether its value is a basis, and so stands for a subspace in a claim."""

    summary: str = ""
    """One line for the list of functions. Without it, it is not listed."""

    example: str = ""
    working: HandMethod | None = None

    @property
    def is_mark(self) -> bool:
        """Whether it is written after its first operand, as a transpose is."""
        return self.form in (Form.TRANSPOSE, Form.SUPERSCRIPT, Form.POWER)

    def __call__(self, *parts: Tree) -> Apply:
        """Applied to `parts`, at the place that they cover."""
        spans = [part.span for part in parts if part.span.end]
        span = TextRange(min(spans).start, max(s.end for s in spans)) if spans else TextRange()
        return Apply(self, parts, span=span)

    def __repr__(self) -> str:
        return self.name


class Relation(StrEnum):
    """What stands between two sides."""

    EQUAL = "="
    UNEQUAL = "≠"
    NEAR = "≈"
    LESS = "<"
    AT_MOST = "≤"
    GREATER = ">"
    AT_LEAST = "≥"
    ROW_EQUIVALENT = "∼"
    ORTHOGONAL = "⊥"
    WITHIN = "∈"


@dataclass(frozen=True)
class Statement:
    """A whole line: one expression, or sides with a relation between each two."""

    sides: tuple[Tree, ...]
    relations: tuple[Relation, ...] = ()
    continues: bool = False
    """It opened with its first relation, so it lacks the side before that."""

    def walk(self) -> Iterator[Tree]:
        for side in self.sides:
            yield from side.walk()

    def rewritten(self, change: Callable[[Tree], Tree]) -> "Statement":
        return replace(self, sides=tuple(side.rewritten(change) for side in self.sides))

    def after(self, first: Tree) -> "Statement":
        """A line that continues, with the side that it lacks."""
        return Statement((first, *self.sides), self.relations)


Message = tuple[str | Tree | Statement, ...]
"""A sentence, with mathematics among its words."""


def equated(*sides: Tree) -> Statement:
    return Statement(sides, (Relation.EQUAL,) * (len(sides) - 1))


def whole(number: int) -> NumberLiteral:
    return NumberLiteral(fmpq(number))


def quantity(key: str) -> Identifier:
    return Identifier(key, Role.QUANTITY)


def variables_in(whole_or_part: Tree | Statement) -> list[Identifier]:
    """Each once, in the order typed."""
    return list(dict.fromkeys(t for t in whole_or_part.walk() if isinstance(t, Identifier)))
