"""Taking a constant square root out of a tree, so that what is left can stay exact."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from flint import fmpq

from hatmatrix.errors import TextError
from hatmatrix.syntax.arithmetic import Value, exact_constant, square_root
from hatmatrix.syntax.cells import read_tree
from hatmatrix.syntax.numbers import Numbers, Reading, gather
from hatmatrix.syntax.tree import (
    Binary,
    Call,
    Fixed,
    Function,
    Name,
    Node,
    Operator,
    Unary,
    rewrite,
    unwrapped,
)

_ONE = fmpq(1)
_HIGHEST_POWER = 20


def split_root(tree: Node) -> tuple[Node, fmpq]:
    """A tree t and a number s, for which `tree` is t·√s. √s is irrational, unless s is 1."""
    rest, square = _split(tree)
    if square == 1:
        return rest, square
    root = square_root(square)
    return (
        (Binary(Operator.TIMES, rest, Fixed(root.number)), _ONE) if root.exact else (rest, square)
    )


def common_root(cell: str, symbols: Mapping[str, Value]) -> fmpq:
    """The square of the root that a cell is a multiple of, or 1."""
    return split_root(_cell_tree(cell, symbols))[1]


def without_root(
    run: Numbers, cells: Sequence[str], square: fmpq, symbols: Mapping[str, Value]
) -> Numbers | None:
    """Each number over √square, if all of those are fractions."""
    root = Call(Function.SQRT, Fixed(square))
    readings: list[Reading] = []
    for i, cell in enumerate(cells):
        reading = run[i]
        if isinstance(reading, Value) and reading != Value(fmpq(0)):
            rest, left_over = split_root(Binary(Operator.OVER, _cell_tree(cell, symbols), root))
            if left_over != 1 or (number := exact_constant(rest)) is None:
                return None
            reading = Value(number)
        readings.append(reading)
    return gather(readings)


def _cell_tree(cell: str, symbols: Mapping[str, Value]) -> Node:
    """A cell that is not plain arithmetic, such as 2 kg, is left as a name without a value."""

    def fixed(node: Node) -> Node:
        if isinstance(node, Name) and node.name in symbols:
            return Fixed(*symbols[node.name])
        return node

    try:
        return rewrite(read_tree(cell.strip(), symbols), fixed)
    except TextError:
        return Name(cell)


def _split(tree: Node) -> tuple[Node, fmpq]:
    match node := unwrapped(tree):
        case Call(Function.SQRT, operand) if (square := exact_constant(operand)) and square > 0:
            return Fixed(_ONE), square
        case Unary(Operator.PLUS | Operator.MINUS as sign, operand):
            rest, square = _split(operand)
            return Unary(sign, rest), square
        case Binary(Operator.TIMES | Operator.OVER as sign, left, right):
            (a, s), (b, t) = _split(left), _split(right)
            return Binary(sign, a, b), (s * t if sign is Operator.TIMES else s / t)
        case Binary(Operator.POWER, base, exponent):
            power = exact_constant(exponent)
            if power and abs(power) <= _HIGHEST_POWER:
                rest, square = _split(base)
                if power.q == 1 and square.height_bits() < 1000:
                    return replace(node, left=rest), square**power.p
                if power.q == 2 and (number := exact_constant(base)) and number > 0:
                    return Fixed(_ONE), number**power.p
    return tree, _ONE
