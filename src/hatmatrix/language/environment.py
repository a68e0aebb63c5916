"""The evaluator: a fitted tree's value, where the names have values from some source."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mat

from hatmatrix.exact.matrix import Matrix
from hatmatrix.language import linear
from hatmatrix.language.effort import check_entries, spend
from hatmatrix.language.faults import DoesNotExist, LineError, Refusal
from hatmatrix.language.quantities import QUANTITIES
from hatmatrix.language.ratios import letter
from hatmatrix.language.scalars import Entry
from hatmatrix.language.sizes import SCALAR, Dimensions, Size
from hatmatrix.language.tree import Apply, Identifier, Known, NumberLiteral, Role, Tree, quantity
from hatmatrix.language.values import MatrixValue

if TYPE_CHECKING:
    from hatmatrix.exact.frame import Frame
    from hatmatrix.language.scope import Scope

Source = Callable[[Identifier, int, int], MatrixValue]
"""A value for a name that has none, given its rows and columns."""

_PER_NODE = 12
_FEW_ROWS = 12
"""Up to this many, I and the ones are as quick written out, and then fit any matrix."""


def _in_letters(name: str, rows: int, columns: int, first: int) -> MatrixValue:
    """A name that stays a letter, or a vector of letters counted from `first`."""
    if (rows, columns) == (1, 1):
        return MatrixValue.number(letter(name))
    spend(100 * rows)
    return MatrixValue.from_rows([[letter(f"{name}_{k + first}")] for k in range(rows)])


class Environment:
    """Values for a scope's names, each worked out when it is first needed."""

    def __init__(
        self,
        scope: "Scope",
        source: Source | None = None,
        sizes: Callable[[str], int] | None = None,
        settled: dict[Identifier, MatrixValue] | None = None,
    ) -> None:
        """Without a `source`, letters stay letters. `settled` keeps what needs no letters."""
        self.scope = scope
        self._source = source
        self._draw_size = sizes
        self._sizes: dict[str, int] = {}
        numbers = scope.numbers
        self._settled = settled if settled is not None else numbers.values if numbers else {}
        self._known: dict[Identifier, MatrixValue] = {}
        self._outer: Environment | None = None
        self._changed: frozenset[Identifier] = frozenset()

    def where(self, changes: Mapping[Identifier, MatrixValue]) -> "Environment":
        """With other values for some names, and so for all that is worked out from them."""
        inner = object.__new__(Environment)
        inner.__dict__.update(self.__dict__)
        inner._known, inner._outer, inner._changed = dict(changes), self, frozenset(changes)
        return inner

    def on_other_rows(self, X: MatrixValue, y: MatrixValue) -> "Environment":
        """For the same model's quantities, fitted to other observations."""
        fit = self.scope.numbers.fit if self.scope.numbers else None
        if fit and not fit.is_ordinary:
            raise Refusal(
                "Leaving a row out is worked here only with no weights or penalty. "
                "Switch the row off in the data instead."
            )
        counts = Size(X.shape[0]), Size(X.shape[1]), Size(self.size(self.scope.sizes["r"]))
        scope = replace(self.scope, counts=counts, numbers=None)
        given = [X, y, *map(MatrixValue.number, X.shape)]
        settled = dict(zip(map(quantity, "Xynp"), given, strict=True))
        return Environment(scope, lambda name, rows, columns: self.value(name), settled=settled)

    def value(self, tree: Tree) -> MatrixValue:
        """Raises DoesNotExist or Refusal, with the place of the part at fault."""
        try:
            if isinstance(tree, Identifier):
                return self._known.get(tree) or self._variable(tree)
            if isinstance(tree, Apply):
                spend(_PER_NODE)
                assert tree.operator.value
                value = tree.operator.value(self, tree)
                return self._measured(tree, value) if tree.operator.measured else value
            if isinstance(tree, Known):
                return tree.value
            assert isinstance(tree, NumberLiteral)
            if tree.shape == SCALAR:
                return MatrixValue.number(tree.value)
            return self.filled(tree.shape, int(tree.value))
        except LineError as error:
            if not error.span and tree.span.end:
                error.span = tree.span
            raise

    def number(self, tree: Tree) -> Entry:
        return tree.value if isinstance(tree, NumberLiteral) else self.value(tree).entry

    def measure(self, trees: Iterable[Tree]) -> None:
        """Learn the sizes that depend on values, before an I or a 0 needs one."""
        for tree in reversed([part for whole in trees for part in whole.walk()]):
            if isinstance(tree, Apply) and tree.operator.measured:
                has_index = any(name.role is Role.INDEX for name in self.scope.needs(tree))
                if any(map(self._lacks, tree.shape)) and not has_index:
                    self.value(tree)

    def size(self, size: Size) -> int:
        total = size.constant
        for name, count in size.terms:
            if name not in self._sizes:
                if not self._draw_size or name.startswith("#"):
                    raise Refusal("Nothing here says how large this is. Give a size, as in I(3).")
                self._sizes[name] = self._draw_size(name)
            total += count * self._sizes[name]
        if total < 0:
            raise DoesNotExist("No matrix has these sizes.")
        return total

    def dimensions(self, shape: Dimensions) -> tuple[int, int]:
        return self.size(shape.rows), self.size(shape.columns)

    def identity(self, size: int) -> MatrixValue:
        frame = self._frame(size)
        return MatrixValue.of(Matrix.identity_on(frame)) if frame else linear.unit(size)

    def filled(self, shape: Dimensions, entry: int) -> MatrixValue:
        """With 0 or 1 everywhere."""
        rows, columns = self.dimensions(shape)
        left, right = self._frame(rows), self._frame(columns)
        height, width = 1 if left else rows, 1 if right else columns
        check_entries(height, width)
        spend(height * width / 4)
        core = fmpq_mat(left.width if left else rows, right.width if right else columns)
        for i in range(height * entry):
            for j in range(width):
                core[i, j] = 1
        return MatrixValue.of(Matrix(core, left, right))

    def unit_at(self, rows: int, columns: int, i: int, j: int) -> MatrixValue:
        core = fmpq_mat(rows, columns)
        core[i, j] = fmpq(1)
        return MatrixValue.of(core)

    def degree(self, tree: Tree, variables: Collection[Identifier]) -> float:
        """As a polynomial in `variables`. It is infinite for what is no polynomial."""
        if isinstance(tree, Apply):
            degrees = [self.degree(part, variables) for part in tree.parts]
            return tree.operator.degree(tree, degrees)
        if not isinstance(tree, Identifier) or self.scope.needs(tree).isdisjoint(variables):
            return 0
        spend(_PER_NODE)
        meaning = self.scope.meaning(tree)
        return 1 if tree in variables or not meaning else self.degree(meaning, variables)

    def hoisted(self, tree: Tree, *variables: Identifier) -> Tree:
        """With each part that does not depend on `variables` worked out, ahead of a loop."""
        if not isinstance(tree, Apply) or not tree.parts:
            return tree
        if self.scope.needs(tree).isdisjoint(variables):
            return Known(self.value(tree), shape=tree.shape)
        if tree.operator.binds:
            return tree
        return tree.changed(parts=tuple(self.hoisted(part, *variables) for part in tree.parts))

    def _lacks(self, size: Size) -> bool:
        return any(name.startswith("#") and name not in self._sizes for name, _ in size.terms)

    def _measured(self, tree: Apply, value: MatrixValue) -> MatrixValue:
        for size, count in zip(tree.shape, value.shape, strict=True):
            if size.name and self._lacks(size):
                self._sizes[size.name] = count
            elif self.size(size) != count:
                rows, columns = value.shape
                raise DoesNotExist(f"This turns out to be {rows} × {columns}, which does not fit.")
        return value

    def _frame(self, size: int) -> "Frame | None":
        fit = self.scope.numbers.fit if self.scope.numbers else None
        return fit.frame if fit and size == fit.n and size > _FEW_ROWS else None

    def _variable(self, variable: Identifier) -> MatrixValue:
        scope = self.scope
        if self._outer and scope.needs(variable).isdisjoint(self._changed):
            value = self._outer.value(variable)
        elif self._outer or scope.has_letters(variable):
            value = self._worked_out(variable)
        elif variable.role is Role.DEFINED:
            value = scope.definitions[variable.key].value
        elif variable in self._settled:
            value = self._settled[variable]
        else:
            value = self._settled[variable] = self._given(variable) or self._worked_out(variable)
        self._known[variable] = value
        return value

    def _given(self, variable: Identifier) -> MatrixValue | None:
        numbers = self.scope.numbers
        if variable.role is Role.INDEX:
            raise Refusal(f"The index {variable.key} has no value here.")
        if not numbers:
            return None
        if variable.role is Role.COLUMN:
            return numbers.column(variable.key)
        return numbers.quantity(variable.key)

    def _worked_out(self, variable: Identifier) -> MatrixValue:
        if meaning := self.scope.meaning(variable):
            try:
                return self.value(meaning).checked()
            except LineError as error:
                # Its place is in another line.
                error.span = None
                raise
        is_quantity = variable.role is Role.QUANTITY
        if is_quantity and variable.key in self.scope.parameters:
            return self.scope.parameters[variable.key].value
        shape = self.dimensions(self.scope.shape_of(variable) if is_quantity else variable.shape)
        if self._source:
            return self._source(variable, *shape)
        fit = self.scope.numbers.fit if self.scope.numbers else None
        first = self.scope.notation.first_coefficient(bool(fit and fit.leading_ones))
        name = variable.key
        if is_quantity:
            name = QUANTITIES[name].symbol or str(self.scope.notation.glyphs.get(name, name))
        return _in_letters(name, *shape, first)
