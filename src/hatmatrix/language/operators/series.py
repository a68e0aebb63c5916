"""Sums: of a vector's entries, and over an index."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from typing import TYPE_CHECKING

from flint import fmpq

from hatmatrix.language import tree as trees
from hatmatrix.language.effort import spend
from hatmatrix.language.fitting import Fitter, Openness
from hatmatrix.language.operators.arithmetic import (
    ENTRYWISE_POWER,
    ENTRYWISE_PRODUCT,
    NEGATIVE,
    POWER,
    PRODUCT,
    SUM,
    TRANSPOSE,
    is_index,
)
from hatmatrix.language.operators.building import DIAGONAL
from hatmatrix.language.operators.indexing import INDEX, SUBSCRIPT
from hatmatrix.language.operators.rules import BLANK, by_entries, number_from_any, shaped
from hatmatrix.language.sizes import ONE, SCALAR, Dimensions, Size
from hatmatrix.language.tree import Apply, Builtin, Form, Identifier, Tree, whole
from hatmatrix.language.values import MatrixValue

if TYPE_CHECKING:
    from hatmatrix.language.environment import Environment

_MOST_MONOMIALS = 16

_Monomial = tuple[tuple[Tree, ...], tuple[Tree, ...]]
"""Factors that do not depend on the index, and the entries that do."""


def free_indices(tree: Tree) -> Iterator[Identifier]:
    """Those that no sum has taken, as often as they occur."""
    if isinstance(tree, Identifier) and is_index(tree):
        yield tree
    elif isinstance(tree, Apply):
        taken = tree.parts[1] if tree.operator is SERIES else None
        yield from (i for part in tree.parts for i in free_indices(part) if i != taken)


def _fit_series(fitter: Fitter, tree: Apply) -> Tree:
    term, index, *bounds = tree.parts
    if not isinstance(index, Identifier):
        return fitter.fit(TOTAL(term))
    outer = fitter.extents.get(index.key)
    extent = fitter.extents[index.key] = fitter.open(Openness.SPARE)
    term, index = fitter.firm(fitter.fit(term)), fitter.fit(index)
    assert isinstance(index, Identifier)
    if fitter.openness(extent) is Openness.SPARE and not bounds[1].applies(BLANK):
        fitter.join(extent, Size(0))
    del fitter.extents[index.key]
    if outer:
        fitter.extents[index.key] = outer
    return shaped(tree, [term, index, *map(fitter.number, bounds)], term.shape)


def _series(environment: "Environment", tree: Apply) -> MatrixValue:
    term, index, *bounds = tree.parts
    assert isinstance(index, Identifier) and index.extent
    extent = environment.size(index.extent)
    low, high, skipped = (
        default if bound.applies(BLANK) else environment.value(bound).whole("A limit of a sum")
        for bound, default in zip(bounds, (1, extent, None), strict=True)
    )
    assert low is not None and high is not None
    if extent and not low:
        # Coefficients are counted from 0, and entries from 1.
        low, high = 1, high + (not bounds[1].applies(BLANK))
    if (low, high, skipped) == (1, extent, None) and tree.shape == SCALAR:
        monomials = _monomials(term, index)
        if monomials is not None:
            return reduce(MatrixValue.__add__, (_summed(environment, m, index) for m in monomials))
    spend(20 * max(0, high - low))
    term, total = environment.hoisted(term, index), environment.filled(tree.shape, 0)
    for place in range(low, high + 1):
        if place != skipped:
            total += environment.where({index: MatrixValue.number(place)}).value(term)
    return total.checked()


def _monomials(term: Tree, index: Identifier) -> list[_Monomial] | None:
    """The term multiplied out, if it is at most quadratic in entries. Its sum needs no loop."""
    if index not in free_indices(term):
        return [((term,), ())]
    if not isinstance(term, Apply) or term.shape != SCALAR:
        return None
    if term.applies(SUBSCRIPT, INDEX):
        is_plain = all(i == index or index not in free_indices(i) for i in term.parts[1:])
        return [((), (term,))] if is_plain and index not in free_indices(term.parts[0]) else None
    is_square = term.applies(POWER) and term.parts[1] == whole(2)
    if not (is_square or term.applies(SUM, NEGATIVE, PRODUCT)):
        return None
    inner = [_monomials(part, index) for part in (term.parts[:1] * 2 if is_square else term.parts)]
    parts = [part for part in inner if part is not None]
    if len(parts) < len(inner) or any(part.shape != SCALAR for part in term.parts):
        return None
    if term.applies(SUM):
        return [monomial for part in parts for monomial in part]
    if term.applies(NEGATIVE):
        return [((NEGATIVE(whole(1)), *numbers), entries) for numbers, entries in parts[0]]
    if math.prod(map(len, parts)) > _MOST_MONOMIALS:
        return None
    found = [
        (sum((m[0] for m in choice), ()), sum((m[1] for m in choice), ()))
        for choice in product(*parts)
    ]
    return found if all(len(entries) <= 2 for _, entries in found) else None


def _summed(environment: "Environment", monomial: _Monomial, index: Identifier) -> MatrixValue:
    numbers, entries = monomial
    vectors = [_along(entry, index) for entry in entries]
    if len(vectors) == 2:
        total = environment.value(vectors[0]).T @ environment.value(vectors[1])
    elif vectors:
        total = _total_of(environment, vectors[0])
    else:
        total = MatrixValue.number(environment.size(index.extent or ONE))
    return reduce(MatrixValue.__matmul__, map(environment.value, numbers), total)


def _along(entry: Tree, index: Identifier) -> Tree:
    """The column of an entry's values as the index of the sum runs."""
    assert isinstance(entry, Apply)
    base, row, column = entry.parts
    if row == column:
        return DIAGONAL(base)
    return INDEX(base, BLANK(), column) if row == index else TRANSPOSE(INDEX(base, row, BLANK()))


def _total_of(environment: "Environment", tree: Tree) -> MatrixValue:
    pair: Sequence[Tree] = tree.parts_of(ENTRYWISE_PRODUCT)
    if (powers := tree.parts_of(ENTRYWISE_POWER)) and powers[1] == whole(2):
        pair = powers[:1] * 2
    if pair and all(part.shape.columns == ONE != part.shape.rows for part in pair):
        return environment.value(pair[0]).T @ environment.value(pair[1])
    if (whole_matrix := tree.parts_of(DIAGONAL)) and len({*whole_matrix[0].shape}) == 1:
        value = environment.value(whole_matrix[0])
        return MatrixValue.number(value.trace(), value.digits)
    value = environment.value(tree)
    left, right = (environment.filled(Dimensions.of(size, 1), 1) for size in value.shape)
    return left.T @ value @ right


def _mean(environment: "Environment", tree: Apply) -> MatrixValue:
    rows, columns = environment.dimensions(tree.parts[0].shape)
    return _total_of(environment, tree.parts[0]).times(fmpq(1, max(1, rows * columns)))


SERIES = Builtin(
    "series", shape=_fit_series, value=_series, form=Form.SERIES, degree=trees.linear, binds=True
)
"""Its parts are the term, the index, the two limits, and a value to skip. Any may be BLANK."""

TOTAL = Builtin(
    "sum",
    ("sum", "Sum", "SUM"),
    ("v", "…"),
    by_entries(number_from_any),
    lambda environment, tree: _total_of(environment, tree.parts[0]),
    degree=trees.linear,
    bare=True,
    summary="The sum of the entries, or a sum over an index, as in sum(e_i^2)",
    example="sum([1; 2; 3])",
)
MEAN = Builtin(
    "mean",
    ("mean", "average"),
    ("v",),
    by_entries(number_from_any),
    _mean,
    degree=trees.linear,
    summary="The mean of the entries",
    example="mean([1; 2; 6])",
)
