"""Projections, and Gram–Schmidt."""

from collections.abc import Iterator

from flint import fmpq

from hatmatrix.algebra.elimination import plan
from hatmatrix.calculator.display import Passage
from hatmatrix.calculator.working import reduction
from hatmatrix.calculator.working.pieces import (
    LARGEST,
    Operand,
    known,
    multiple,
    name,
    named,
    over,
    table,
    total,
)
from hatmatrix.language import Identifier, MatrixValue, Refusal, Statement, linear, scalars
from hatmatrix.language import operators as op
from hatmatrix.language.tree import equated
from hatmatrix.lessons.hand_methods import gram_schmidt_reason


def projection(result: Operand, first: Operand, onto: Operand | None = None) -> Iterator[Passage]:
    """Of `first` onto the columns of `onto` or, without that, the matrix that projects onto it."""
    vector = _short(first, "v") if onto else None
    basis = _short(onto or first, "C" if (onto or first).value.shape[1] > 1 else "a")
    kept = linear.pivot_columns(basis.value)
    _check_narrow(basis.value)
    if not kept:
        yield Passage(("The columns are all zero, and so is the projection.",), (result.equals(),))
        return
    pairs = ((vector, first), (basis, onto or first))
    if new := tuple(short.equals() for short, long in pairs if short and short is not long):
        yield Passage(("Give the parts names.",), new)
    if len(kept) < basis.value.shape[1]:
        basis = named("B", linear.columns(basis.value, kept))
        yield Passage(
            ("Keep the independent columns, which span the same space.",), (basis.equals(),)
        )
    gram = basis.T @ basis
    if vector is None:
        yield from _projection_matrix(result, basis, gram)
        return
    right = basis.T @ vector
    products = (gram.equals(), right.equals())
    if gram.value.is_number and right.value.is_number:
        yield Passage(("The space is a line, so two dot products are enough.",), products)
        general = op.PRODUCT(over(right.tree, gram.tree), basis.tree)
        numbers = op.PRODUCT(right.written, op.RECIPROCAL(gram.written), basis.written)
        line = result.equals(general, numbers)
        yield Passage(("Their ratio says how far along the line to go.",), (line,))
    else:
        weights = named("c", linear.inverse(gram.value) @ right.value)
        yield from _normal_equations(gram, right, weights)
        line = result.equals((basis @ weights).tree, op.PRODUCT(basis.written, weights.written))
        yield Passage(("Combine the columns with those weights.",), (line,))
    error = named("r", vector.value - result.value)
    left_over = error.equals(total([vector.written, op.NEGATIVE(result.written)]))
    reason = "As a check, what is left over is perpendicular to the space."
    yield Passage((reason,), (left_over, (basis.T @ error).equals()))


def gram_schmidt(result: Operand, matrix: Operand) -> Iterator[Passage]:
    _check_narrow(matrix.value)
    kept, finished = linear.pivot_columns(matrix.value), linear.orthogonalised(matrix.value)
    vectors: list[Operand] = []
    for j in range(matrix.value.shape[1]):
        column = named(f"v_{j + 1}", linear.columns(matrix.value, [j]))
        rest = linear.columns(finished, [len(vectors)]) if j in kept else column.value.times(0)
        vector = named(f"u_{j + 1}", rest)
        before, _, after = gram_schmidt_reason(bool(vectors), j in kept).partition("{x}")
        yield Passage((before, column.tree, after), _subtracting(vector, column, vectors))
        vectors += [vector] if j in kept else []
    if result.tree.applies(op.ORTHONORMAL) and vectors:
        lines = (line for k, vector in enumerate(vectors) for line in _unit(vector, k))
        yield Passage(("Divide each vector by its length.",), tuple(lines))
    yield Passage(("Put the vectors side by side.",), (result.equals(),))


def _short(operand: Operand, letter: str) -> Operand:
    return operand if isinstance(operand.tree, Identifier) else named(letter, operand.value)


def _check_narrow(value: MatrixValue) -> None:
    if value.shape[1] > LARGEST:
        raise Refusal(f"Steps are shown for up to {LARGEST} columns.")


def _normal_equations(gram: Operand, right: Operand, weights: Operand) -> Iterator[Passage]:
    yield Passage(
        ("The columns' weights, ", weights.tree, ", solve the normal equations."),
        (equated((gram @ weights).tree, right.tree), gram.equals(), right.equals()),
    )
    if gram.value.exact and right.value.exact:
        rows, size = linear.beside([gram.value, right.value]).rows(), gram.value.shape[0]
        yield Passage(("Write them as one table.",), (Statement((table(rows, size),)),))
        yield from reduction.operations(rows, plan(rows), size)
    yield Passage(("Read off the weights.",), (weights.equals(),))


def _projection_matrix(result: Operand, basis: Operand, gram: Operand) -> Iterator[Passage]:
    inverse = Operand(op.INVERSE(gram.tree), linear.inverse(gram.value))
    yield Passage(("Multiply each column by each.",), (gram.equals(),))
    if not gram.value.is_number and gram.value.exact:
        yield from reduction.inverse(inverse, gram)
    factors = basis, inverse, basis.T
    line = result.equals(
        op.PRODUCT(*(f.tree for f in factors)), op.PRODUCT(*(f.written for f in factors))
    )
    yield Passage(("Put the inverse between the matrix and its transpose.",), (line,))


def _subtracting(vector: Operand, column: Operand, earlier: list[Operand]) -> tuple[Statement, ...]:
    if not earlier:
        return (vector.equals(column.tree),)
    ratios = [(other.T @ column, other.T @ other, other) for other in earlier]
    general = (op.PRODUCT(over(top.tree, bottom.tree), u.tree) for top, bottom, u in ratios)
    numbers = (multiple(-a.value.entry / b.value.entry, u.written) for a, b, u in ratios)
    return (
        *(dot.equals() for top, bottom, _ in ratios for dot in (top, bottom)),
        vector.equals(
            total([column.tree, *map(op.NEGATIVE, general)]), total([column.written, *numbers])
        ),
    )


def _unit(vector: Operand, place: int) -> tuple[Statement, Statement]:
    length = scalars.square_root(vector.value.squared_length())
    unit = vector.value.times(fmpq(1) / length)
    norm = Operand(op.NORM(vector.tree), MatrixValue.number(length))
    return norm.equals(), equated(
        name(f"q_{place + 1}", unit), over(vector.tree, norm.tree), known(unit)
    )
