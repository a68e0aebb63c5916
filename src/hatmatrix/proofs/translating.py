"""From a fitted tree to its polynomial. Other spellings of one thing, as ‖v‖² of vᵀv, agree."""

from collections.abc import Callable, Mapping

from hatmatrix.language import Apply, Identifier, NumberLiteral, Role, Scope, Tree
from hatmatrix.language import operators as op
from hatmatrix.language.sizes import ONE, SCALAR, Dimensions, Size
from hatmatrix.language.tree import Builtin, quantity
from hatmatrix.proofs.operations import (
    SYMMETRIC,
    count,
    covariance,
    expectation,
    function,
    inverted,
    letter,
    ones,
    trace,
    transposed,
)
from hatmatrix.proofs.polynomials import (
    RANDOM,
    UNIT,
    Atom,
    Head,
    Polynomial,
    chained,
    identity,
    number,
    product,
    total,
    zero,
)

PICKER = "pick "
"""Starts the name of a column of I that picks an entry out."""

_HIGHEST_POWER = 8
_AT_FULL_RANK = {"X_*": "X", "betahat_*": "betahat", "beta_*": "beta", "r": "p"}


def polynomial_of(tree: Tree) -> Polynomial:
    """Raises TooManyTerms."""
    if isinstance(tree, Identifier):
        return _named(tree)
    if isinstance(tree, NumberLiteral):
        if not tree.value:
            return zero(tree.shape)
        return number(tree.value) if tree.shape == SCALAR else ones(tree.shape.rows)
    assert isinstance(tree, Apply)
    if special := _OF_TREES.get(tree.operator):
        return special(tree)
    operands = list(map(polynomial_of, tree.parts))
    if operation := _OF_OPERANDS.get(tree.operator):
        return operation(*operands)
    return function(tree.operator.name, tree.shape, *operands)


def _named(name: Identifier) -> Polynomial:
    if name.role is not Role.QUANTITY:
        marks = [SYMMETRIC] if name.role is Role.ANY_SYMMETRIC else []
        return letter(f"any {name.key}", name.shape, *marks)
    marks = [RANDOM] if quantity("y") in Scope.general().needs(name) else []
    return letter(_AT_FULL_RANK.get(name.key, name.key), name.shape, *marks)


def _squared_length(value: Polynomial) -> Polynomial:
    if value.shape.rows == ONE:
        value = transposed(value)
    return trace(chained(transposed(value), value))


def _root(value: Polynomial) -> Polynomial:
    return function(op.ROOT.name, value.shape, value)


def _power(tree: Apply) -> Polynomial:
    base, exponent = map(polynomial_of, tree.parts)
    times = exponent.terms.get(((), ()))
    if exponent.size or times is None or times.q != 1 or abs(times) > _HIGHEST_POWER:
        return function(op.POWER.name, tree.shape, base, exponent)
    return product([base if times > 0 else inverted(base)] * abs(int(times)), tree.shape)


def _picker(index: Tree, size: Size) -> Polynomial:
    """The column of I that picks a row or a column out, so that entries are products."""
    if index.applies(op.BLANK) or size == ONE:
        return UNIT
    name = index.key if isinstance(index, Identifier) else polynomial_of(index).key
    return letter(f"{PICKER}{name}", Dimensions(size, ONE))


def _entry(tree: Apply) -> Polynomial:
    base, row, column = tree.parts
    if any(index.shape != SCALAR or index.applies(op.NEGATIVE) for index in (row, column)):
        return function(tree.operator.name, tree.shape, *map(polynomial_of, tree.parts))
    left, right = transposed(_picker(row, base.shape.rows)), _picker(column, base.shape.columns)
    inside = polynomial_of(base)
    return total([chained(left, term, right) for term in inside.split()], tree.shape)


def _series(tree: Apply) -> Polynomial:
    term, index, *bounds = tree.parts
    assert isinstance(index, Identifier) and index.extent
    usual = (UNIT.key, count(index.extent).key, None)
    for bound, key in zip(bounds, usual, strict=True):
        if not bound.applies(op.BLANK) and polynomial_of(bound).key != key:
            return function(tree.operator.name, tree.shape, *map(polynomial_of, tree.parts))
    return Atom(Head.SERIES, tree.shape, polynomial_of(term), _picker(index, index.extent)).alone


def _summed(matrix: Polynomial) -> Polynomial:
    left, right = (UNIT if size == ONE else ones(size) for size in matrix.shape)
    return chained(transposed(left), matrix, right)


def _mean(matrix: Polynomial) -> Polynomial:
    return chained(_summed(matrix), *(inverted(count(size)) for size in matrix.shape))


def _gradient(tree: Apply) -> Polynomial:
    """Inside it, e is y − Xβ."""
    errors, scope = quantity("epsilon"), Scope.general()
    opened = tree.parts[0].rewritten(lambda t: (t == errors and scope.meaning(errors)) or t)
    return Atom(Head.GRADIENT, tree.shape, *map(polynomial_of, (opened, tree.parts[1]))).alone


def _all_ones(tree: Apply) -> Polynomial:
    rows, columns = tree.shape
    if rows == columns:
        return letter("J", tree.shape, SYMMETRIC)
    return ones(rows) if columns == ONE else chained(ones(rows), transposed(ones(columns)))


def _projected(first: Polynomial, onto: Polynomial | None = None) -> Polynomial:
    a, target = (onto, first) if onto else (first, UNIT)
    return chained(a, inverted(chained(transposed(a), a)), transposed(a), target)


_OF_TREES: Mapping[Builtin, Callable[[Apply], Polynomial]] = {
    op.SUM: lambda tree: total(map(polynomial_of, tree.parts), tree.shape),
    op.PRODUCT: lambda tree: product(map(polynomial_of, tree.parts), tree.shape),
    op.IDENTITY: lambda tree: identity(tree.shape),
    op.ZEROS: lambda tree: zero(tree.shape),
    op.ONES: _all_ones,
    op.ALL_ONES: _all_ones,
    op.POWER: _power,
    op.SUBSCRIPT: _entry,
    op.INDEX: _entry,
    op.SERIES: _series,
    op.GRADIENT: _gradient,
}
_OF_OPERANDS: Mapping[Builtin, Callable[..., Polynomial]] = {
    op.NEGATIVE: lambda value: value.scaled(-1),
    op.TRANSPOSE: transposed,
    op.INVERSE: inverted,
    op.RECIPROCAL: inverted,
    op.TRACE: trace,
    op.SQUARED_NORM: _squared_length,
    op.NORM: lambda value: _root(_squared_length(value)),
    op.EXPECTATION: expectation,
    op.VARIANCE: lambda *vectors: covariance(vectors[0], vectors[-1]),
    op.TOTAL: lambda matrix, *_: _summed(matrix),
    op.MEAN: _mean,
    op.PROJECTION: _projected,
}
