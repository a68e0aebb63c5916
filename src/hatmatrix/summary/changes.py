"""In words: a natural step in one variable of a model, and the place where the variable is 0."""

import math
from typing import NamedTuple

from flint import fmpq

from hatmatrix.notation import plain_text
from hatmatrix.regression import Design
from hatmatrix.regression.coding import Column, Part
from hatmatrix.regression.scales import logarithm_of
from hatmatrix.syntax import Node, book_label
from hatmatrix.syntax.arithmetic import exact_constant, fraction
from hatmatrix.syntax.calls import options_of
from hatmatrix.syntax.column_types import ColumnType
from hatmatrix.syntax.tree import Binary, Call, Function, Name, Operator, is_condition, unwrapped

_ONE = fmpq(1)
_OPPOSITES = {
    Operator(a): Operator(b)
    for pair in (("<", ">="), (">", "<="), ("==", "!="))
    for a, b in (pair, pair[::-1])
}
_TIME_UNITS = {ColumnType.DATE: "day", ColumnType.TIME: "hour"}


class Change(NamedTuple):
    """A step that a reader can picture, and how far it moves the variable's column."""

    words: str
    size: fmpq = _ONE


def change_in(part: Part, design: Design) -> Change:
    node = unwrapped(part.variable)
    if part.level is not None:
        baseline = design.factor_levels[part.variable][0]
        ends = (level_of(part.variable, level) for level in (baseline, part.level))
        return Change("going from {} to {}".format(*ends))
    if log := logarithm_of(node):
        if math.isclose(log.of_base, math.log(2)):
            return Change(f"each doubling of {book_label(log.of)}")
        step = fraction(math.log1p(0.01) / log.of_base)
        return Change(f"each 1% rise in {book_label(log.of)}", step)
    match node:
        case Call(Function.SCALE, inner) if not options_of(node):
            return Change(f"each extra standard deviation of {book_label(inner)}")
        case Binary(Operator.MINUS, inner, _) if _centre(node):
            return change_in(Part(inner), design)
        case Name(name):
            cells = design.cell_format(name)
            return Change(
                f"each extra {_TIME_UNITS.get(cells.type) or cells.unit or 'unit'} of {name}"
            )
    return Change(f"each extra unit of {Column.of(node).label}")


def level_of(variable: Node, level: str) -> str:
    """Such as "group = b", or "x > 3"."""
    match unwrapped(variable):
        case Binary(operator, left, right) if operator in _OPPOSITES and level == "FALSE":
            variable, level = Binary(_OPPOSITES[operator], left, right), "TRUE"
    label = Column((Part(variable, level),)).label[1:-1]
    return label if "=" in label or is_condition(variable) else f"“{label}”"


def zero_of(part: Part, design: Design) -> str:
    """Such as "x = 1" for log x, or "group = a" for the dummy of any other level."""
    node = unwrapped(part.variable)
    if part.level is not None:
        return level_of(part.variable, design.factor_levels[part.variable][0])
    if log := logarithm_of(node):
        return f"{book_label(log.of)} = 1"
    match node:
        case Call(Function.SCALE, inner) if "center" not in options_of(node):
            return f"{book_label(inner)} is at its mean"
        case Binary(Operator.MINUS, inner, _) if centre := _centre(node):
            return f"{book_label(inner)} {centre}"
        case Call(Function.SQRT, inner):
            return zero_of(Part(inner), design)
        case Binary(Operator.POWER, inner, power) if (exact_constant(power) or 0) > 0:
            return zero_of(Part(inner), design)
        case Name(name) if design.cell_format(name).type in _TIME_UNITS:
            return f"{name} = {design.cell_format(name).write(fmpq(0))}"
    return f"{book_label(node)} = 0"


def _centre(difference: Binary) -> str:
    """For x − 3 or x − mean(x), where x is when that is 0."""
    if difference.right == Call(Function.MEAN, difference.left):
        return "is at its mean"
    number = exact_constant(difference.right)
    return "" if number is None else f"= {plain_text(number)}"
