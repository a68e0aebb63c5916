"""From text to a statement with meanings and shapes, and on to its value."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from hatmatrix.errors import TextError
from hatmatrix.language import linear
from hatmatrix.language import operators as op
from hatmatrix.language.effort import allowance, spend
from hatmatrix.language.environment import Environment
from hatmatrix.language.faults import DoesNotExist, Refusal, ShapeError
from hatmatrix.language.fitting import Fitter, Leanings
from hatmatrix.language.parser import parse_line
from hatmatrix.language.resolving import interpretations
from hatmatrix.language.scope import Scope
from hatmatrix.language.tree import Identifier, Joint, Statement, Tree, quantity, whole
from hatmatrix.language.values import MatrixValue


class Fitted(NamedTuple):
    """A statement with shapes, and what was taken for granted on the way."""

    statement: Statement
    leanings: Leanings
    took_spare: bool
    """Whether nothing settled the size of some I or ones vector."""

    has_free_sizes: bool


def parse(text: str, scope: Scope, names: Collection[str] = ()) -> Statement:
    """The line as typed, where `names` are words besides the scope's. Raises TextError."""
    return parse_line(text, scope.vocabulary_with(names) if names else scope.vocabulary)


def resolve(text: str, scope: Scope) -> Statement:
    """With the likeliest meaning for each name, and no shapes. Raises TextError."""
    return next(interpretations(parse(text, scope), scope)).statement


def fit(resolved: Statement, scope: Scope, leanings: Leanings | None = None) -> Fitted:
    """With shapes. Raises ShapeError, or TextError for a size that is no size."""
    failure = None
    for each in [leanings] if leanings else _leanings(resolved, scope):
        fitter = Fitter(scope, each)
        try:
            statement = fitter.statement(resolved)
        except ShapeError as error:
            failure = failure or error
        else:
            return Fitted(statement, each, fitter.took_spare, fitter.has_free_sizes)
    assert failure
    raise failure


def _leanings(line: Statement, scope: Scope) -> Iterator[Leanings]:
    ones = [f for tree in line.walk() for f in tree.parts_of(op.PRODUCT) if f == whole(1)]
    is_number = not scope.counts or any(one.joint is Joint.STAR for one in ones)
    firsts = [not is_number, is_number] if ones else [True]
    blocks = [True, False] if any(tree.applies(op.MATRIX) for tree in line.walk()) else [True]
    narrows = [False, True] if scope.numbers and scope.has_letters(line) else [False]
    has_zero = any(whole(0) in tree.parts_of(op.PRODUCT) for tree in line.walk())
    for narrow, zero, block, first in product(
        narrows, [False, True][: 1 + has_zero], blocks, firsts
    ):
        yield Leanings(ones_first=first, narrow=narrow, zero_matrices=zero, blocks=block)


def understood(line: Statement, scope: Scope) -> tuple[Statement, Statement]:
    """The likeliest reading of a parsed line whose shapes fit: resolved, and then fitted."""
    if line.continues:
        raise TextError("There is no line above for this to carry on from.", 0)
    failure = None
    for each in interpretations(line, scope):
        if not each.only_if_true:
            try:
                return each.statement, fit(each.statement, each.scope).statement
            except ShapeError as error:
                failure = failure or error
    assert failure
    raise failure


def read(text: str, scope: Scope) -> Statement:
    """The line with its meanings and shapes. Raises TextError, ShapeError or Refusal."""
    with allowance():
        return understood(parse(text, scope), scope)[1]


def evaluate(fitted: Tree, environment: Environment) -> MatrixValue:
    """With a free index, as in eᵢ or hᵢᵢ, it is the column of the values."""
    environment.measure([fitted])
    indices = list(dict.fromkeys(op.free_indices(fitted)))
    if not indices:
        return environment.value(fitted).checked()
    if len(indices) > 1 or environment.dimensions(fitted.shape) != (1, 1):
        raise Refusal(f"Give the index {indices[0].key} a value, or sum over it.")
    return linear.beside([each.value(fitted) for each in each_index(environment, indices)]).T


def each_index(
    environment: Environment, indices: list[Identifier], few: bool = False
) -> Iterator[Environment]:
    """With every combination of the indices' values, or with `few` just the first two and last."""
    sizes = [environment.size(index.extent) for index in indices if index.extent]
    ranges = [(1, 2, size) if few and size > 3 else range(1, size + 1) for size in sizes]
    count = 1
    for values in ranges:
        count *= len(values)
    if not count:
        raise DoesNotExist("The index has no entries to run over.")
    spend(40 * count)
    for values_now in product(*ranges):
        numbers = map(MatrixValue.number, values_now)
        yield (
            environment.where(dict(zip(indices, numbers, strict=True))) if indices else environment
        )


def value_of(
    text: str, scope: Scope, given: Mapping[str, MatrixValue] | None = None
) -> MatrixValue:
    """The value of one expression. Raises UserError.

    `given` has other values for some quantities, by key, such as a student's own "betahat".
    """
    line = read(text, scope)
    if line.relations:
        raise TextError("This is a claim, and an expression is needed.", line.sides[-1].span.start)
    environment = Environment(scope)
    if given:
        environment = environment.where({quantity(key): value for key, value in given.items()})
    with allowance():
        return evaluate(line.sides[0], environment)
