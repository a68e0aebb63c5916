"""What the names in a line can stand for: a notation, perhaps data, and the user's definitions."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from hatmatrix.errors import TextError, UserError
from hatmatrix.language import operators as op
from hatmatrix.language.data import DocumentNumbers
from hatmatrix.language.environment import Environment
from hatmatrix.language.fitting import Fitter, Leanings
from hatmatrix.language.quantities import FREE, QUANTITIES, meaning_of
from hatmatrix.language.sizes import ONE, Dimensions, Size
from hatmatrix.language.tokens import Vocabulary
from hatmatrix.language.tree import (
    LETTER_ROLES,
    Apply,
    Identifier,
    NumberLiteral,
    Role,
    Statement,
    Tree,
    quantity,
)
from hatmatrix.language.values import MatrixValue
from hatmatrix.notation import Notation

if TYPE_CHECKING:
    from hatmatrix.regression import Snapshot

N, P = Size.named("n"), Size.named("p")


@dataclass(frozen=True, eq=False)
class DefinedName:
    """What a user's name stands for."""

    resolved: Tree
    fitted: Tree
    value: MatrixValue
    needs: frozenset[Identifier]


@dataclass(frozen=True, eq=False)
class Scope:
    """Made by `of`, `free` or `general`, and extended by `defining`."""

    notation: Notation
    counts: tuple[Size, Size, Size] | None = None
    """X's rows, columns and rank. Without them there is no X."""

    is_general: bool = False
    """Whether X and y are any, and not given numbers."""

    has_intercept: bool = False
    """Whether the first column of any X is the ones."""

    numbers: DocumentNumbers | None = None
    definitions: Mapping[str, DefinedName] = field(default_factory=dict)

    @classmethod
    def of(cls, snapshot: "Snapshot", notation: Notation | None = None) -> "Scope":
        """A document's fit, and its columns by name."""
        numbers = snapshot.result(_numbers_of, _SameFit(snapshot))
        fit = numbers.fit
        counts = (Size(fit.n), Size(fit.p), Size(fit.rank)) if fit else None
        return cls(notation or snapshot.document.notation, counts, numbers=numbers)

    @classmethod
    def strictly_of(cls, snapshot: "Snapshot", notation: Notation | None = None) -> "Scope":
        """For the commands and Python, which refuse a bad cell where the window marks it."""
        if snapshot.design and any(snapshot.design.problems()):
            snapshot.strict_fit()
        return cls.of(snapshot, notation)

    @classmethod
    def free(cls, notation: Notation | None = None) -> "Scope":
        """No data, so every name is free."""
        return cls(notation or Notation())

    @classmethod
    def general(
        cls, notation: Notation | None = None, columns: Size = P, has_intercept: bool = False
    ) -> "Scope":
        """Any X of full column rank, and any y."""
        return _general(notation or Notation(), columns, has_intercept)

    def defining(self, name: str, definition: DefinedName) -> "Scope":
        return replace(self, definitions={**self.definitions, name: definition})

    @cached_property
    def sizes(self) -> Mapping[str, Size]:
        if not self.counts:
            return {}
        n, p, r = self.counts
        return {
            "n": n,
            "p": p,
            "r": r,
            "k": p.plus(r, -1),
            "w": r.plus(ONE, -1),
            "m": n.plus(p, 1),
            "1": ONE,
        }

    @cached_property
    def parameters(self) -> Mapping[str, DefinedName]:
        """β and σ by their keys, where the user has defined them and they fit the model."""
        names = {"beta": str(self.notation.glyphs["beta"]), "sigma": "σ"} if self.counts else {}
        found = {key: self.definitions.get(name) for key, name in names.items()}
        return {
            key: definition
            for key, definition in found.items()
            if definition and Dimensions.of(*definition.value.shape) == self.shape_of(quantity(key))
        }

    @cached_property
    def vocabulary(self) -> Vocabulary:
        names = frozenset({*self.definitions, *(self.numbers.names if self.numbers else ())})
        own = (str(self.notation.glyphs[key]) for key in ("y", "beta", "betahat", "n"))
        return _vocabulary(names, frozenset({*"yenp", *own} if self.counts else ()))

    def vocabulary_with(self, names: Collection[str]) -> Vocabulary:
        return _vocabulary(self.vocabulary.names | {*names}, self.vocabulary.letters)

    def shape_of(self, variable: Identifier) -> Dimensions:
        if variable.role is Role.DEFINED:
            return Dimensions.of(*self.definitions[variable.key].value.shape)
        if variable.role is Role.COLUMN:
            assert self.numbers
            return self.numbers.shape(variable.key)
        return Dimensions(*(self.sizes[size] for size in QUANTITIES[variable.key].shape))

    def meaning(self, variable: Identifier) -> Tree | None:
        """The fitted tree that a name is worked out from."""
        if variable.role is Role.DEFINED:
            return self.definitions[variable.key].fitted
        if variable.role is not Role.QUANTITY:
            return None
        fit = self.numbers.fit if self.numbers else None
        return _fitted_meaning(variable.key, self.counts, bool(fit and fit.is_weighted))

    def needs(self, tree: Tree | Statement) -> frozenset[Identifier]:
        """Every name that its value depends on, through any number of meanings."""
        if isinstance(tree, Identifier):
            if tree.role is Role.DEFINED:
                return self.definitions[tree.key].needs | {tree}
            return _quantity_needs(tree.key) if tree.role is Role.QUANTITY else frozenset({tree})
        found: set[Identifier] = set()
        for part in tree.walk():
            if isinstance(part, Identifier):
                found |= self.needs(part)
            elif isinstance(part, Apply):
                found.update(*map(_quantity_needs, part.operator.uses))
        return frozenset(found)

    def has_letters(self, tree: Tree | Statement) -> bool:
        """Whether it depends on anything that the data do not settle."""
        return any(
            name.role in LETTER_ROLES or (name.role is Role.QUANTITY and name.key in FREE)
            for name in self.needs(tree)
        )

    def is_size(self, tree: Tree) -> bool:
        """Whether diag(x) means an identity, as R's diag(n) and diag(3) do."""
        return (
            isinstance(tree, NumberLiteral)
            or tree in [*map(quantity, "npr")]
            or _counted(tree) is not None
        )

    def size_of(self, tree: Tree) -> Size:
        """The size that a fitted number stands for. Raises TextError."""
        size = self._size(tree)
        if not size.terms and size.constant < 1:
            raise TextError("A size is a whole number from 1 upwards.", tree.span.start)
        return size

    def _size(self, tree: Tree) -> Size:
        if isinstance(tree, Identifier) and tree.role is Role.QUANTITY and tree.key in self.sizes:
            return self.sizes[tree.key]
        if counted := _counted(tree):
            return counted
        if terms := tree.parts_of(op.SUM) or tree.parts_of(op.NEGATIVE):
            total = Size()
            for term in terms:
                total = total.plus(self._size(term), -1 if tree.applies(op.NEGATIVE) else 1)
            return total
        if isinstance(tree, Identifier) and tree.role is Role.ANY_NUMBER:
            return Size.named(tree.key)
        try:
            if (self.is_general and self.needs(tree)) or self.has_letters(tree):
                raise UserError
            return Size(Environment(self).value(tree).whole("A size"))
        except UserError:
            reason = "A size is a whole number, or a size of the data such as n or p."
            raise TextError(reason, tree.span.start) from None


def _counted(tree: Tree) -> Size | None:
    """The size that nrow(X), ncol(X) or length(y) stands for."""
    if not isinstance(tree, Apply) or tree.operator.name not in ("nrow", "ncol", "length"):
        return None
    rows, columns = tree.parts[0].shape
    return columns if tree.operator.name == "ncol" or rows == ONE else rows


class _SameFit:
    """A snapshot that equals another if they have the same columns and fit."""

    def __init__(self, snapshot: "Snapshot") -> None:
        self.snapshot = snapshot

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameFit) and self.snapshot.columns is other.snapshot.columns

    def __hash__(self) -> int:
        return id(self.snapshot.columns)


def _numbers_of(key: _SameFit) -> DocumentNumbers:
    return DocumentNumbers(key.snapshot)


@lru_cache(maxsize=32)
def _general(notation: Notation, columns: Size, has_intercept: bool) -> Scope:
    return Scope(notation, (N, columns, columns), is_general=True, has_intercept=has_intercept)


@lru_cache(maxsize=256)
def _vocabulary(names: frozenset[str], letters: frozenset[str]) -> Vocabulary:
    return Vocabulary(names, letters)


@cache
def _quantity_needs(key: str) -> frozenset[Identifier]:
    meaning = meaning_of(key)
    return frozenset({quantity(key), *(Scope.free().needs(meaning) if meaning else ())})


@lru_cache(maxsize=256)
def _fitted_meaning(key: str, counts: tuple[Size, Size, Size], is_weighted: bool) -> Tree | None:
    meaning = meaning_of(key, is_weighted)
    if meaning is None:
        return None
    scope = Scope(Notation(), counts)
    statement = Statement((meaning,))
    return Fitter(scope, Leanings(narrow=True)).statement(statement).sides[0]
