"""A model's variables, restated for a script whose data are only the rows that are used."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

from flint import fmpq

from hatmatrix.document import Table
from hatmatrix.export.results_csv import as_decimal
from hatmatrix.regression import Design
from hatmatrix.syntax import calculate, parse_expression
from hatmatrix.syntax.calls import STATISTICS, degree_of, flag
from hatmatrix.syntax.tree import (
    Binary,
    Bracket,
    Call,
    Fixed,
    Function,
    Logical,
    Name,
    Node,
    Number,
    Operator,
    Option,
    Parameter,
    Quotation,
    is_condition,
    with_children,
)


class ScriptModel:
    """mean(x), scale(x) and poly(x, 2) take in rows that a blank elsewhere leaves out.

    The script does not hold those rows, so it is then given the numbers that came from them.
    """

    def __init__(
        self,
        design: Design,
        table: Table,
        symbols: Mapping[str, str],
        identifier: Callable[[str], str],
    ) -> None:
        self._design, self._recipes = design, design.variables.recipes
        self._symbols = symbols
        self._has_every_row = design.n + len(table.switched_off) == table.row_count
        self.polynomials = [
            node
            for node in design.model.variables
            if isinstance(node, Call) and node.function is Function.POLY and not flag(node, "raw")
        ]
        self.bases = (
            {} if self._has_every_row else {p: identifier("basis") for p in self.polynomials}
        )
        """The script's name for the numbers that fix each orthogonal basis."""

    @cached_property
    def labelled(self) -> dict[Node, list[str]]:
        """The variables that the script holds as labels, with their levels."""
        design = self._design
        levels = {v: found for v, found in design.factor_levels.items() if not is_condition(v)}
        for name in design.inputs.worded:
            if name not in design.inputs.choices:
                levels[Name(name)] = sorted(set(design.labels(Name(name))))
        return levels

    def basis(self, poly: Call) -> tuple[list[str], list[str]]:
        """What R calls alpha and norm2."""
        found = self._recipes.sample(poly.operand).orthogonal(degree_of(poly))
        lengths = [fmpq(1), *(one.squared_length for one in found)]
        return [as_decimal(one.centre) for one in found[:-1]], list(map(as_decimal, lengths))

    def restated(self, node: Node, rename: Callable[[Node], str]) -> Node:
        """`rename` gives the script's name for a numeric column or a labelled variable."""
        inputs = self._design.inputs

        def visit(node: Node) -> Node:
            match node := self._recipes.comparable(node):
                case Name(name) if name in inputs.choices:
                    column = Name(rename(inputs.choices[name]))
                    if name in inputs.worded:
                        return column
                    return Bracket(Binary(Operator.EQUAL, column, Quotation("TRUE")))
                case Name():
                    return Name(rename(node))
                case Parameter(name):
                    return Parameter(self._symbols[name])
                case Logical(holds):
                    return Logical(holds)
                case Fixed():
                    return _literal(node)
                case Call(function) if function in STATISTICS and not self._has_every_row:
                    return _literal(self._recipes.statistic(node))
                case Call(Function.SCALE, operand) if not self._has_every_row:
                    numbers = map(_literal, self._recipes.centre_and_spread(node))
                    options = tuple(map(Option, ("center", "scale"), numbers))
                    return replace(node, operand=visit(operand), options=options)
                case Call(Function.POLY, operand, options) if node in self.bases:
                    coefs = Option("coefs", Parameter(self.bases[node]))
                    # With coefs, R takes the one-column matrix from scale(…) for several variables.
                    x = visit(operand)
                    x = x if isinstance(x, Name) else Call(Function.AS_NUMERIC, x)
                    return replace(node, operand=x, options=(*options, coefs))
            return with_children(node, visit)

        return visit(node)


def _literal(constant: Node) -> Node:
    tree = parse_expression(as_decimal(calculate(constant, {}).number))
    return tree if isinstance(tree, Number) else Bracket(tree)
