"""A product, entry by entry."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from itertools import product as pairs

from hatmatrix.calculator.display import Passage
from hatmatrix.calculator.working.pieces import LARGEST, Operand, name, number, total
from hatmatrix.language import Known, Statement, Tree
from hatmatrix.language import operators as op
from hatmatrix.language.sizes import Dimensions
from hatmatrix.language.tree import equated, whole

_MOST_ENTRIES = 16


def product(result: Operand, *factors: Operand) -> Iterator[Passage]:
    """One that ends in a vector is worked from the right, which keeps every result a vector."""
    matrices = [factor for factor in factors if not factor.value.is_number]
    numbers = [factor for factor in factors if factor.value.is_number]
    from_right = matrices[-1].value.shape[1] == 1
    so_far, *rest = matrices[::-1] if from_right else matrices
    for other in rest:
        left, right = (other, so_far) if from_right else (so_far, other)
        yield from two_factors(left, right)
        so_far = left @ right
    if numbers:
        scale = reduce(Operand.__matmul__, numbers)
        line = result.equals(op.PRODUCT(scale.written, so_far.written))
        yield Passage(("Multiply by ", scale.tree, "."), (line,))


def at_once(result: Operand, *factors: Operand) -> Iterator[Passage]:
    """In one line, with common denominators in front, for a reader who can multiply."""
    *before, last = (
        Known(f.value, shape=Dimensions.of(*f.value.shape)) for f in (*factors, result)
    )
    yield Passage(lines=(equated(result.tree, op.PRODUCT(*before), last),))


def two_factors(left: Operand, right: Operand) -> Iterator[Passage]:
    result = left @ right
    height, width = result.value.shape
    both = op.PRODUCT(left.written, right.written)
    if result.value.is_number:
        line = result.equals(both, _sum_of_products(left, right, 0, 0))
        yield Passage(("Multiply entry by entry, and add.",), (_plain(line, left, right),))
        return
    places = islice(pairs(range(height), range(width)), _MOST_ENTRIES)
    label = name("Z") if _is_typed(left, right) else result.tree
    sums = tuple(
        equated(
            op.SUBSCRIPT(label, *(whole(k + 1) for k in ((i, j) if width > 1 else (i,)))),
            _sum_of_products(left, right, i, j),
            number(result.value.block([i], [j])[0][0]),
        )
        for i, j in places
    )
    sizes = " times ".join("{} × {}".format(*each.value.shape) for each in (left, right))
    opening = equated(name("Z", result.value) if _is_typed(left, right) else label, both)
    yield Passage((f"The shapes fit: {sizes} gives {height} × {width}.",), (opening,))
    some = f" These are the first {_MOST_ENTRIES}." if height * width > _MOST_ENTRIES else ""
    reason = "Each entry is a row of the first times a column of the second: multiply, and add."
    yield Passage((reason + some,), sums)
    yield Passage(
        ("Put the entries in their places.",), (equated(opening.sides[0], result.written),)
    )


def _is_typed(*factors: Operand) -> bool:
    """Whether a matrix is typed out in it, which makes it too large to carry a subscript."""
    return any(part.applies(op.MATRIX) for factor in factors for part in factor.tree.walk())


def _plain(line: Statement, *factors: Operand) -> Statement:
    is_repeated = all(factor.is_typed_out for factor in factors)
    return equated(*line.sides[is_repeated:])


def _sum_of_products(left: Operand, right: Operand, i: int, j: int) -> Tree:
    count = left.value.shape[1]
    kept = range(count) if count <= LARGEST else [0, 1, 2, count - 1]
    row, column = left.value.block([i], kept)[0], right.value.block(kept, [j])
    terms: list[Tree] = [
        op.PRODUCT(number(a), number(b)) for a, [b] in zip(row, column, strict=True)
    ]
    return total(terms if count <= LARGEST else [*terms[:-1], name("⋯"), terms[-1]])
