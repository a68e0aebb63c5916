"""Whether a fitted statement holds on given numbers, and where it fails if it does not."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from flint import fmpq

from hatmatrix.language import linear, scalars
from hatmatrix.language import operators as op
from hatmatrix.language.environment import Environment
from hatmatrix.language.faults import DoesNotExist
from hatmatrix.language.reading import each_index
from hatmatrix.language.scope import Scope
from hatmatrix.language.sizes import SCALAR
from hatmatrix.language.tree import (
    Apply,
    Identifier,
    NumberLiteral,
    Relation,
    Statement,
    Tree,
    quantity,
)
from hatmatrix.language.trials import Trial, extreme_sizes, trials
from hatmatrix.language.values import MatrixValue

_SIGNS: Mapping[Relation, tuple[int, ...]] = {
    Relation.LESS: (-1,),
    Relation.AT_MOST: (-1, 0),
    Relation.GREATER: (1,),
    Relation.AT_LEAST: (0, 1),
}
_NEAR = fmpq(1, 200)
"""How far apart the sides of ≈ may be, as a share of their size, if no decimals were typed."""


class FailedTrial(NamedTuple):
    """Numbers on which a claim fails."""

    environment: Environment
    link: int = 0
    """Which relation fails."""

    indices: tuple[Identifier, ...] = ()
    undefined: DoesNotExist | None = None
    """Why a side has no value, if that is so in every trial."""


def failure_on(line: Statement, environment: Environment) -> FailedTrial | None:
    """Raises DoesNotExist if a side has no value here."""
    environment.measure(line.sides)
    for link, relation in enumerate(line.relations):
        pair = line.sides[link : link + 2]
        indices = list(dict.fromkeys(i for side in pair for i in op.free_indices(side)))
        # Random rows are all alike, but an inequality may fail at just one.
        few = environment.scope.is_general and relation not in _SIGNS
        quick = [environment.hoisted(side, *indices) for side in pair] if indices else pair
        for each in each_index(environment, indices, few):
            if not _related(relation, pair, *map(each.value, quick)):
                return FailedTrial(each, link, tuple(indices))
    return None


def failure_among(line: Statement, scope: Scope, among: Iterable[Trial]) -> FailedTrial | None:
    """None if it holds in every trial where its sides exist, and there is one."""
    undefined, has_held = None, False
    for trial in among:
        environment = trial.environment(scope)
        try:
            if found := failure_on(line, environment):
                return found
            has_held = True
        except DoesNotExist as error:
            undefined = undefined or FailedTrial(environment, undefined=error)
    return None if has_held else undefined


def failure(line: Statement, scope: Scope, has_ones: bool = False) -> FailedTrial | None:
    """In general or on the scope's own numbers, with any letters drawn at random."""
    ranks = (op.RANK, op.PSEUDOINVERSE, op.NULL_SPACE, op.COLUMN_SPACE, op.PROJECTION)
    is_order = any(relation in _SIGNS for relation in line.relations)
    awkward = is_order or any(tree.applies(op.BARS, op.ROOT) for tree in line.walk())
    has_letters = scope.has_letters(line)
    singular = has_letters and any(tree.applies(*ranks, op.DETERMINANT) for tree in line.walk())
    among = list(trials(scope, has_ones, awkward, singular))
    if (
        is_order
        and all(t.shape == SCALAR for t in line.walk())
        and quantity("X") not in scope.needs(line)
    ):
        among += extreme_sizes(scope)
    varies = scope.is_general or has_letters or any(s.terms for t in line.walk() for s in t.shape)
    return failure_among(line, scope, among if varies else among[:1])


def holds_apart(line: Statement, scope: Scope, indices: tuple[Identifier, ...]) -> bool:
    """Whether a line about i and j holds wherever they differ."""
    for trial in trials(scope):
        environment = trial.environment(scope)
        environment.measure(line.sides)
        for each in each_index(environment, list(indices), few=True):
            first, second = map(each.number, indices)
            values = map(each.value, line.sides)
            if first != second and not _related(line.relations[0], line.sides, *values):
                return False
    return True


def is_space(tree: Tree) -> bool:
    return isinstance(tree, Apply) and tree.operator.spans


def _related(relation: Relation, sides: tuple[Tree, ...], a: MatrixValue, b: MatrixValue) -> bool:
    if relation in _SIGNS:
        return (0 if a.equals(b) else scalars.sign_of(a.entry - b.entry)) in _SIGNS[relation]
    if relation is Relation.ORTHOGONAL:
        product = a.T @ b
        return 0 in product.shape or product.equals(product.times(0))
    if relation is Relation.WITHIN:
        return _is_within(a, b)
    if relation is Relation.ROW_EQUIVALENT:
        return linear.echelon(a).reduced.equals(linear.echelon(b).reduced)
    if relation is Relation.NEAR:
        return _is_near(sides, a, b)
    same = _is_within(a, b) and _is_within(b, a) if any(map(is_space, sides)) else a.equals(b)
    return same == (relation is Relation.EQUAL)


def _is_within(vectors: MatrixValue, space: MatrixValue) -> bool:
    if not vectors.shape[1] or not space.shape[1]:
        return not vectors.shape[1] or vectors.is_zero()
    return (space @ (linear.solver(space) @ vectors)).equals(vectors)


def _is_near(sides: tuple[Tree, ...], a: MatrixValue, b: MatrixValue) -> bool:
    """To the last decimal that was typed."""
    left, right = (list(map(scalars.approximate, value.flat())) for value in (a, b))
    typed = (t.digits for side in sides for t in side.walk() if isinstance(t, NumberLiteral))
    places = [len(digits.partition(".")[2]) for digits in typed if digits and "e" not in digits]
    room = fmpq(1, 2 * 10 ** min(places)) if places else _NEAR * max(map(abs, left + right))
    return all(abs(x - y) <= room for x, y in zip(left, right, strict=True))
