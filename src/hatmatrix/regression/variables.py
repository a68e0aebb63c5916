"""The numeric variables that a formula makes of the table's columns.

A variable is a constant root √s times what `values` gives, and s is usually 1. That keeps the
columns of poly(x, 2), of scale(x) and of cells such as 1/√2 exact.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from flint import fmpq, fmpq_poly

from hatmatrix.document import Document
from hatmatrix.errors import quoted
from hatmatrix.regression.block_cache import BlockCache
from hatmatrix.regression.columns import Columns, Labels, label_of
from hatmatrix.regression.recipes import Polynomials, Recipes
from hatmatrix.regression.sample import VariableSample
from hatmatrix.syntax import NoValue, Numbers, Value, read_number
from hatmatrix.syntax.arithmetic import calculator, square_root
from hatmatrix.syntax.bulk import calculate_run
from hatmatrix.syntax.numbers import too_fine
from hatmatrix.syntax.roots import common_root, without_root
from hatmatrix.syntax.tree import (
    Membership,
    Name,
    Node,
    Parameter,
    PolyColumn,
    is_condition,
    walk,
)

_ONE = fmpq(1)
_AtRow = Callable[[Mapping[Node, Value], Mapping[str, str]], Value]


class Variables:
    """Each list here has one item for each block of the table. A fault raises UserError."""

    def __init__(self, document: Document, columns: Columns, memo: BlockCache) -> None:
        self._table = document.table
        self._symbols = {name: read_number(text) for name, text in document.symbols.items()}
        self._columns = columns
        self._memo = memo
        self._values: dict[Node, tuple[list[Numbers], fmpq]] = {}
        self._samples: dict[Node, VariableSample] = {}
        self._polynomials: Polynomials = {}
        self._functions: dict[tuple[Node, ...], _AtRow] = {}

    @property
    def recipes(self) -> Recipes:
        """They refer back to this, so keeping them would keep old columns until a collection."""
        return Recipes(self._columns, self._symbols, self._sample, self._polynomials)

    def values(self, variable: Node) -> list[Numbers]:
        """Without the variable's constant root."""
        return self._worked_out(variable)[0]

    def square(self, variable: Node) -> fmpq:
        """The square of the variable's constant root."""
        return self._worked_out(variable)[1]

    def true_values(self, node: Node) -> list[Numbers]:
        """With any root multiplied in, and so rounded."""
        if self.square(node) == 1:
            return self.values(node)
        return _coarse(self._evaluated(self.recipes.plain(node), node))

    def at(self, variable: Node, numbers: Mapping[Node, Value], labels: Mapping[str, str]) -> Value:
        """Its true value at a new row, with the means and the basis of the table. Raises NoValue.

        `numbers` has columns, or any larger part of the variable. `labels` has columns of words.
        """
        if variable in numbers:
            return numbers[variable]
        key = (variable, *numbers)
        if key not in self._functions:
            self._functions[key] = self._function(variable, list(numbers))
        return self._functions[key](numbers, labels)

    def compared(self, variable: Node) -> list[Membership]:
        """Its tests of columns of words."""
        tests = map(self.recipes.plain, filter(is_condition, walk(variable)))
        return [node for test in tests for node in walk(test) if isinstance(node, Membership)]

    def _sample(self, node: Node) -> VariableSample:
        if node not in self._samples:
            self._samples[node] = VariableSample(
                self.true_values(node), self._table.blocks, self._memo
            )
        return self._samples[node]

    def _worked_out(self, variable: Node) -> tuple[list[Numbers], fmpq]:
        if variable not in self._values:
            if isinstance(variable, Name):
                runs, square = self._typed(variable.name)
            else:
                tree, square, polynomial, exact = self.recipes.recipe(variable)
                if polynomial is None:
                    runs = self._evaluated(tree, variable)
                else:
                    assert isinstance(variable, PolyColumn)
                    question = (exact, *polynomial.coeffs())
                    runs = [
                        self._memo.get(run, question, _applied, polynomial, run, exact)
                        for run in self.true_values(variable.operand.operand)
                    ]
            self._values[variable] = _coarse(runs), square
        return self._values[variable]

    def _typed(self, name: str) -> tuple[list[Numbers], fmpq]:
        """A column whose every number is a fraction times the same root is read without it."""
        runs, index = self._columns.numbers(name), self._table.names.index(name)
        pairs = [(r, b.columns[index]) for r, b in zip(runs, self._table.blocks, strict=True)]
        rounded = next((cells[min(run.approximate)] for run, cells in pairs if run.approximate), "")
        if not rounded or (square := common_root(rounded, self._symbols)) == 1:
            return runs, _ONE
        found = [
            self._memo.get(run, ("root", square), without_root, run, cells, square, self._symbols)
            for run, cells in pairs
        ]
        return (runs, _ONE) if None in found else ([run for run in found if run], square)

    def _evaluated(self, tree: Node, variable: Node) -> list[Numbers]:
        leaves = _leaves(tree)
        excuse = f"{label_of(variable)} has no value here."
        return [
            self._memo.get(
                runs[0],
                (tree, runs, excuse),
                calculate_run,
                tree,
                dict(zip(leaves, runs, strict=True)),
                excuse,
            )
            for runs in zip(*map(self._leaf, leaves), strict=True)
        ]

    def _leaf(self, leaf: Node) -> list[Numbers]:
        if isinstance(leaf, Membership):
            runs = self._columns.labels(leaf.column)
            return [self._memo.get(run, leaf, _indicator, run, leaf.labels) for run in runs]
        return self._columns.numbers(label_of(leaf))

    def _function(self, variable: Node, given: Sequence[Node]) -> _AtRow:
        tree, square, polynomial, basis_is_exact = self.recipes.recipe(variable, given)
        leaves, root = _leaves(tree), square_root(square)
        evaluate = calculator(tree, leaves)
        exact = root.exact and basis_is_exact
        sources = {self.recipes.plain(node, given): node for node in given}

        def at(numbers: Mapping[Node, Value], labels: Mapping[str, str]) -> Value:
            def known(leaf: Node) -> Value:
                if isinstance(leaf, Membership):
                    return Value(fmpq(int(labels[leaf.column] in leaf.labels)))
                if leaf not in sources:
                    raise NoValue(f"It needs a value of {quoted(label_of(leaf))}.")
                return numbers[sources[leaf]]

            value = evaluate(list(map(known, leaves)))
            number = value.number if polynomial is None else polynomial(value.number)
            return Value(number * root.number, value.exact and exact)

        return at


def _leaves(tree: Node) -> list[Node]:
    found = (node for node in walk(tree) if isinstance(node, Name | Membership | Parameter))
    return list(dict.fromkeys(found))


def _indicator(run: Labels, labels: frozenset[str]) -> Numbers:
    return Numbers([int(label in labels) for label in run.labels], blank=run.blank)


def _applied(polynomial: fmpq_poly, run: Numbers, exact: bool) -> Numbers:
    """By Horner's rule, in whole numbers."""
    *lower, leading = map(int, polynomial.numer().coeffs())
    xs = list(run.numerators)
    tops = [leading] * len(xs)
    for k, coefficient in enumerate(reversed(lower), 1):
        step = coefficient * run.denominator**k
        tops = [top * x + step for top, x in zip(tops, xs, strict=True)]
    bottom = int(polynomial.denom()) * run.denominator ** len(lower)
    approximate = run.approximate if exact else frozenset(range(len(tops)))
    return replace(run, numerators=tops, denominator=bottom, approximate=approximate)


def _coarse(runs: list[Numbers]) -> list[Numbers]:
    """Rounded, if their common denominator is past the limit."""
    common = 1
    for denominator in {run.denominator for run in runs}:
        common = math.lcm(common, denominator)
        if too_fine(common):
            return [run.rounded for run in runs]
    return runs
