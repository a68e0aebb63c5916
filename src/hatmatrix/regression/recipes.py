"""A formula's variables as plain arithmetic on one row, with means and the like filled in."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_poly

from hatmatrix.errors import UserError, quoted
from hatmatrix.regression.columns import Columns, label_of
from hatmatrix.regression.sample import VariableSample
from hatmatrix.syntax import NoValue, Value, calculate
from hatmatrix.syntax.arithmetic import square_root
from hatmatrix.syntax.calls import STATISTICS, degree_of, flag, items_of, options_of
from hatmatrix.syntax.numbers import too_fine
from hatmatrix.syntax.roots import split_root
from hatmatrix.syntax.tree import (
    COMPARISONS,
    Binary,
    Call,
    Fixed,
    Function,
    Logical,
    Membership,
    Name,
    Node,
    Number,
    Operator,
    Option,
    Parameter,
    PolyColumn,
    Quotation,
    Unary,
    unwrapped,
    with_children,
    write,
)

_ONE = fmpq(1)

Polynomials = dict[Node, list[tuple[fmpq_poly, fmpq]]]
"""Those that have been made for each call of poly."""


class Recipe(NamedTuple):
    """A variable as √square times a polynomial in plain arithmetic on one row."""

    tree: Node
    square: fmpq = _ONE
    polynomial: fmpq_poly | None = None
    exact: bool = True
    """Whether the polynomial came from exact numbers."""


class Recipes:
    """Turns variables into recipes. `sample` gives the numbers of a part. Raises UserError."""

    def __init__(
        self,
        columns: Columns,
        symbols: Mapping[str, Value],
        sample: Callable[[Node], VariableSample],
        polynomials: Polynomials,
    ) -> None:
        self._columns = columns
        self._symbols = symbols
        self.sample = sample
        self._polynomials = polynomials

    def recipe(self, variable: Node, given: Sequence[Node] = ()) -> Recipe:
        if not isinstance(variable, PolyColumn):
            return Recipe(*split_root(self.plain(variable, given)))
        call, degree = variable.operand, variable.degree
        x = self.plain(call.operand, given)
        if flag(call, "raw") or not self.sample(call.operand).count:
            return Recipe(*split_root(Binary(Operator.POWER, x, Fixed(fmpq(degree)))))
        if call not in self._polynomials:
            self._polynomials[call] = self._unit_polynomials(call)
        polynomial, square = self._polynomials[call][degree]
        return Recipe(x, square, polynomial, self.sample(call.operand).exact)

    def plain(self, node: Node, given: Sequence[Node] = ()) -> Node:
        """Arithmetic that needs only one row. A part that is `given` becomes a parameter."""
        if node in given:
            return node if isinstance(node, Name) else Parameter(write(node))
        match node := self.comparable(node):
            case Parameter(name):
                return Fixed(*self._symbols[name])
            case Call(function) if function in STATISTICS:
                return self.statistic(node)
            case Call(Function.SCALE, operand):
                centre, spread = self.centre_and_spread(node)
                centred = Binary(Operator.MINUS, self.plain(operand, given), centre)
                return Binary(Operator.OVER, centred, spread)
            case Binary(Operator.IN, left, right):
                items = items_of(right)
                if isinstance(items[0], Quotation):
                    return self._membership(left, items)
                x = self.plain(left, given)
                tests: list[Node] = [Binary(Operator.EQUAL, x, item) for item in items]
                return Call(Function.PMAX, tests[0], tuple(Option("", t) for t in tests[1:]))
            case Binary(sign, Quotation() as word, other) | Binary(
                sign, other, Quotation() as word
            ):
                if sign not in (Operator.EQUAL, Operator.UNEQUAL):
                    raise UserError(f"Categories have no order, so {label_of(node)} has no value.")
                test = self._membership(other, [word])
                return test if sign is Operator.EQUAL else Unary(Operator.NOT, test)
        return with_children(node, lambda child: self.plain(child, given))

    def statistic(self, call: Call) -> Node:
        """The number that mean(…) or one of its kind stands for. That of sd(…) is a root."""
        sample = self.sample(call.operand)
        match call.function:
            case Function.MEAN:
                return Fixed(sample.mean, sample.exact)
            case Function.VAR:
                return Fixed(sample.variance(sample.mean), sample.exact)
            case Function.SD:
                return Call(Function.SQRT, Fixed(sample.variance(sample.mean), sample.exact))
            case Function.MEDIAN:
                return Fixed(sample.median, sample.exact)
        return Fixed(sample.ordered[0 if call.function is Function.MIN else -1], sample.exact)

    def centre_and_spread(self, scale: Call) -> tuple[Node, Node]:
        """What scale(…) takes away, and what it then divides by."""
        options, sample = options_of(scale), self.sample(scale.operand)
        centre, spread = (self.plain(options.get(k, Logical(True))) for k in ("center", "scale"))
        if isinstance(centre, Logical):
            centre = Fixed(sample.mean, sample.exact) if centre.value else Fixed(fmpq(0))
        if not isinstance(spread, Logical):
            return centre, spread
        if not spread.value or not sample.count:
            return centre, Fixed(_ONE)
        try:
            about, exact = calculate(centre, {})
        except NoValue as error:
            raise UserError(f"{label_of(scale)} has no value. {error}") from None
        if not (variance := sample.variance(about)):
            raise UserError(
                f"{label_of(scale)} has no value, since {label_of(scale.operand)} does not vary."
            )
        return centre, Call(Function.SQRT, Fixed(variance, exact and sample.exact))

    def comparable(self, node: Node) -> Node:
        """A comparison whose values are of its column's kind: words for words, or else numbers."""
        if not isinstance(node, Binary) or node.operator not in (*COMPARISONS, Operator.IN):
            return node
        sides = map(unwrapped, (node.left, node.right))
        name = next((side.name for side in sides if isinstance(side, Name)), None)

        def converted(part: Node) -> Node:
            match part:
                case Call(Function.LIST):
                    return with_children(part, converted)
                case Number() | Logical() if name and self._columns.is_text(name):
                    return Quotation(write(part))
                case Quotation() if name is None:
                    raise UserError(f"In {label_of(node)}, text must be compared with a column.")
                case Quotation(text) if name and not self._columns.is_text(name):
                    return Fixed(*self._columns.cell_format(name).read(text))
            return part

        return with_children(node, converted)

    def _membership(self, column: Node, words: Sequence[Node]) -> Membership:
        name = label_of(unwrapped(column))
        labels = frozenset(word.text for word in words if isinstance(word, Quotation))
        if all(labels.isdisjoint(run.labels) for run in self._columns.labels(name)):
            raise UserError(f"{quoted(name)} has no category {quoted(min(labels))}.")
        return Membership(name, labels)

    def _unit_polynomials(self, call: Call) -> list[tuple[fmpq_poly, fmpq]]:
        """Each, times the root of the number beside it, is a column of length 1."""
        found = self.sample(call.operand).orthogonal(degree_of(call))
        if len(found) <= degree_of(call):
            raise UserError(
                f"{label_of(call)} needs {degree_of(call) + 1} different values of "
                f"{quoted(label_of(call.operand))}, and it has only {len(found)}."
            )
        results = []
        for monic, length, _ in found:
            # Whole coefficients over a power of 2 keep the column exact, and near 1 in size.
            factor = fmpq(monic.denom())
            size = length * factor**2
            factor /= fmpq(2) ** ((size.p.bit_length() - size.q.bit_length()) // 2)
            square = 1 / (length * factor**2)
            root = square_root(square)
            if root.exact and not too_fine(int(root.number.q)):
                factor, square = factor * root.number, _ONE
            results.append((monic * factor, square))
        return results
