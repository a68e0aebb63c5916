"""A line's worked steps. Each method in it is done by hand, from the inside outwards."""

from collections.abc import Callable, Iterator, Mapping

from hatmatrix.calculator.display import Passage
from hatmatrix.calculator.working import orthogonal, products, reduction
from hatmatrix.calculator.working.pieces import Operand
from hatmatrix.errors import UserError
from hatmatrix.language import Apply, Environment, Known, LineResult, NumberLiteral, Scope, Tree
from hatmatrix.language import operators as op
from hatmatrix.language.effort import allowance
from hatmatrix.language.sizes import SCALAR
from hatmatrix.language.tree import HandMethod, equated
from hatmatrix.progress import paced

_METHODS: Mapping[HandMethod, Callable[..., Iterator[Passage]]] = {
    HandMethod.PRODUCT: products.product,
    HandMethod.INVERSE: reduction.inverse,
    HandMethod.DETERMINANT: reduction.determinant,
    HandMethod.ROW_REDUCTION: reduction.reduced_form,
    HandMethod.NULL_SPACE: reduction.null_space,
    HandMethod.COLUMN_SPACE: reduction.column_space,
    HandMethod.EIGENVALUES: reduction.eigenvalues,
    HandMethod.PROJECTION: orthogonal.projection,
    HandMethod.GRAM_SCHMIDT: orthogonal.gram_schmidt,
}
_MOST_STEPS = 150
_HIGHEST_POWER = 4


def has_working(result: LineResult) -> bool:
    return bool(result.statement and result.value and any(_methods(result.statement.sides[-1])))


def working(result: LineResult) -> tuple[Passage, ...]:
    """What cannot be done by hand is said to be so, and the steps go on from its value."""
    assert result.statement and result.value
    whole = result.statement.sides[-1]
    steps = worked_parts(whole, result.scope)
    if len(steps) > _MOST_STEPS or list(_methods(whole))[-1] == whole:
        return steps
    return *steps, Passage(("The whole line is then:",), (equated(whole, Known(result.value)),))


def worked_parts(whole: Tree, scope: Scope, brief: bool = False) -> tuple[Passage, ...]:
    """The steps of each part that has a hand method. With `brief`, a product is one line."""
    environment = Environment(scope)
    steps: list[Passage] = []
    for tree in paced(list(dict.fromkeys(_methods(whole)))):
        try:
            with allowance():
                environment.measure([whole])
                steps += _steps(tree, environment, brief)
        except UserError as error:
            steps.append(Passage((tree, f" is not worked here. {error}")))
        if len(steps) > _MOST_STEPS:
            rest = Passage(("The rest is left out. Give each part a line of its own to see it.",))
            return (*steps[:_MOST_STEPS], rest)
    return tuple(steps)


def _steps(tree: Apply, environment: Environment, brief: bool) -> list[Passage]:
    parts = _repeated(tree) or tree.parts
    operands = [Operand(part, environment.value(part)) for part in parts]
    method = tree.operator.working or HandMethod.PRODUCT
    worker = products.at_once if brief and method is HandMethod.PRODUCT else _METHODS[method]
    return list(worker(Operand(tree, environment.value(tree)), *operands))


def _methods(tree: Tree) -> Iterator[Apply]:
    """The parts that have a hand method, each after those that it needs."""
    if not isinstance(tree, Apply) or tree.operator.binds or tree.written:
        return
    if any(True for _ in op.free_indices(tree)):
        return
    for part in tree.parts:
        yield from _methods(part)
    matrices = [part for part in _repeated(tree) or tree.parts if part.shape != SCALAR]
    if (tree.operator.working or _repeated(tree)) and len(matrices) > tree.applies(op.PRODUCT):
        yield tree


def _repeated(tree: Apply) -> tuple[Tree, ...]:
    """The factors of a small power, such as A²."""
    match tree.parts_of(op.POWER):
        case (base, NumberLiteral(value=count)) if count.q == 1 and 1 < count <= _HIGHEST_POWER:
            return (base,) * int(count)
    return ()
