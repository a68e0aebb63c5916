"""Row reduction, and what is found by it: inverses, determinants, subspaces and eigenvalues."""

from collections.abc import Generator, Iterator, Sequence

from flint import fmpq

from hatmatrix.algebra.elimination import Operation, OperationKind, Rows, plan
from hatmatrix.calculator.display import Passage
from hatmatrix.calculator.working.pieces import (
    Operand,
    check_small,
    known,
    multiple,
    name,
    named,
    number,
    over,
    table,
    total,
)
from hatmatrix.language import MatrixValue, Message, Refusal, Relation, Statement, Tree, linear
from hatmatrix.language import operators as op
from hatmatrix.language.sizes import ONE
from hatmatrix.language.tree import equated, whole
from hatmatrix.lessons.hand_methods import operation_reason
from hatmatrix.notation import listed
from hatmatrix.progress import paced


def reduced_form(result: Operand, matrix: Operand) -> Iterator[Passage]:
    is_augmented = matrix.tree.applies(op.MATRIX) and _last_block_is_a_column(matrix.tree)
    bar = (matrix.value.shape[1] - 1) * is_augmented
    yield from _reducing(matrix, bar)
    pivots = linear.pivot_columns(result.value)
    yield Passage((f"This is the reduced form. {_pivots_are(pivots)}",), (result.equals(),))


def null_space(result: Operand, matrix: Operand) -> Iterator[Passage]:
    rows = yield from _reducing(matrix)
    pivots = linear.pivot_columns(matrix.value)
    free = [j for j in range(len(rows[0])) if j not in pivots]
    if not free:
        yield Passage(("Every column has a pivot, so only the zero vector is in the null space.",))
        return
    unknowns = [name(f"x_{j + 1}") for j in range(len(rows[0]))]
    solved = tuple(
        equated(unknowns[pivot], total([multiple(-row[j], unknowns[j]) for j in free if row[j]]))
        for row, pivot in zip(rows, pivots, strict=False)
    )
    reason = "The other unknowns are free. Read each row as an equation, with 0 on the right."
    yield Passage(
        (f"{_pivots_are(pivots)} {reason}" if pivots else "Every unknown is free.",), solved
    )
    terms = [
        op.PRODUCT(unknowns[j], known(linear.columns(result.value, [k])))
        for k, j in enumerate(free)
    ]
    yield Passage(
        ("Each free unknown multiplies one vector. Those vectors are a basis.",),
        (equated(name("x", result.value), total(terms)), result.equals()),
    )


def column_space(result: Operand, *blocks: Operand) -> Iterator[Passage]:
    value = linear.beside([block.value for block in blocks])
    yield from _reducing(blocks[0] if len(blocks) == 1 else named("M", value))
    pivots = linear.pivot_columns(value)
    if not pivots:
        yield Passage(("There is no pivot, so the space holds only the zero vector.",))
        return
    reason = "For a basis, take the pivots’ columns from the matrix as it was before."
    yield Passage((f"{_pivots_are(pivots)} {reason}",), (result.equals(),))


def eigenvalues(result: Operand, matrix: Operand) -> Iterator[Passage]:
    if matrix.value.shape != (2, 2):
        raise Refusal("Steps are shown for a 2 × 2 matrix.")
    (a, b), (c, d) = matrix.value.rows()
    root = name("λ")
    shifted = (total([number(entry), op.NEGATIVE(root)]) for entry in (a, d))
    crossed = total([op.PRODUCT(*shifted), op.NEGATIVE(op.PRODUCT(number(b), number(c)))])
    terms: list[Tree] = [op.POWER(root, whole(2))]
    terms += [multiple(-(a + d), root)] if a + d else []
    terms += [number(a * d - b * c)] if a * d - b * c else []
    reason = "Take λ from each diagonal entry, and set the determinant to 0."
    yield Passage((reason,), (equated(crossed, total(terms), whole(0)),))
    yield Passage(("The roots of this quadratic are the eigenvalues.",), (result.equals(),))


def inverse(result: Operand, matrix: Operand) -> Iterator[Passage]:
    size = matrix.value.shape[0]
    if size == 2:
        (a, b), (c, d) = matrix.value.rows()
        det = Operand(op.DETERMINANT(matrix.tree), MatrixValue.number(a * d - b * c))
        yield from determinant(det, matrix)
        swapped = op.PRODUCT(over(whole(1), det.written), table([[d, -b], [-c, a]]))
        reason = "Swap the diagonal, change the other two signs, and divide by the determinant."
        yield Passage((reason,), (result.equals(swapped),))
        return
    _check_reducible(matrix.value)
    rows = linear.beside([matrix.value, linear.unit(size)]).rows()
    reason = "Put the identity beside the matrix, and reduce the left part to the identity."
    yield Passage((reason,), (Statement((table(rows, size),)),))
    yield from operations(rows, plan(rows), size)
    yield Passage(("The right part is now the inverse.",), (result.equals(),))


def determinant(result: Operand, matrix: Operand) -> Iterator[Passage]:
    check_small(matrix.value)
    rows = matrix.value.rows()
    if len(rows) == 2:
        reason = "For the determinant, multiply down the diagonal and subtract the other product."
        yield Passage((reason,), (result.equals(_crossed(rows)),))
    elif len(rows) == 3 or matrix.value.lettered or not matrix.value.exact:
        yield from _by_cofactors(result, rows)
    else:
        yield from _by_a_triangle(result, rows)


def operations(
    rows: Rows, planned: Sequence[Operation], bar: int = 0
) -> Generator[Passage, None, Rows]:
    """A step for each operation. It returns the rows that they leave."""
    for operation in paced(planned):
        reason = (operation_reason(operation), " ", *_in_symbols(operation, rows))
        rows = operation.applied_to(rows)
        yield Passage(reason, (Statement((table(rows, bar),), (Relation.ROW_EQUIVALENT,), True),))
    return rows


def _reducing(matrix: Operand, bar: int = 0) -> Generator[Passage, None, Rows]:
    _check_reducible(matrix.value)
    rows = matrix.value.rows()
    caution = " A pivot with letters in it is taken not to be 0." if matrix.value.lettered else ""
    start = equated(*matrix.equals().sides[:-1], table(rows, bar))
    yield Passage((f"Reduce the rows, one column at a time from the left.{caution}",), (start,))
    return (yield from operations(rows, plan(rows, len(rows[0])), bar))


def _check_reducible(value: MatrixValue) -> None:
    check_small(value)
    if not all(value.shape):
        raise Refusal("The matrix has no columns.")
    if not value.exact:
        raise Refusal("Its numbers are rounded, so row operations would not leave exact zeros.")


def _in_symbols(operation: Operation, rows: Rows) -> Message:
    kind, target, source, column = operation
    changed, other, pivot = name(f"R_{target + 1}"), name(f"R_{source + 1}"), rows[source][column]
    if kind == OperationKind.SWAP:
        return changed, " ↔ ", other
    if kind == OperationKind.SCALE:
        return changed, " ← ", multiple(fmpq(1) / pivot, changed)
    return changed, " ← ", total([changed, multiple(-rows[target][column] / pivot, other)])


def _last_block_is_a_column(matrix: Tree) -> bool:
    """As in [A b]."""
    first, *others = matrix.parts_of(op.MATRIX)
    blocks = first.parts_of(op.ROW)
    return (
        not others
        and len(blocks) == 2
        and blocks[0].shape.columns != blocks[1].shape.columns == ONE
    )


def _pivots_are(pivots: Sequence[int]) -> str:
    places = listed([str(j + 1) for j in pivots], most=len(pivots)) if pivots else ""
    if len(pivots) < 2:
        return f"The only pivot is in column {places}." if pivots else "There is no pivot."
    return f"The pivots are in columns {places}."


def _crossed(rows: Rows) -> Tree:
    (a, b), (c, d) = ([number(entry) for entry in row] for row in rows)
    return total([op.PRODUCT(a, d), op.NEGATIVE(op.PRODUCT(b, c))])


def _by_cofactors(result: Operand, rows: Rows) -> Iterator[Passage]:
    i = min(range(len(rows)), key=lambda k: sum(map(bool, rows[k])))
    places = [j for j, entry in enumerate(rows[i]) if entry]
    minors = [[r[:j] + r[j + 1 :] for r in rows[:i] + rows[i + 1 :]] for j in places]
    written = [op.DETERMINANT(table(minor)) for minor in minors]
    values = [number(linear.determinant(MatrixValue.from_rows(minor))) for minor in minors]

    def expansion(factors: Sequence[Tree]) -> Tree:
        terms = [op.PRODUCT(number(rows[i][j]), f) for j, f in zip(places, factors, strict=True)]
        return total(
            [op.NEGATIVE(t) if (i + j) % 2 else t for j, t in zip(places, terms, strict=True)]
        )

    yield Passage(
        (
            f"Expand along row {i + 1}. Each entry multiplies the determinant that is left without"
            " its row and column, with signs that alternate like a chessboard.",
        ),
        (equated(result.tree, expansion(written)),),
    )
    if places:
        lines = (
            equated(first, *([_crossed(minor)] if len(minor) == 2 else []), last)
            for first, minor, last in zip(written, minors, values, strict=True)
        )
        yield Passage(("Work out the smaller determinants.",), tuple(lines))
        yield Passage(("Add up.",), (result.equals(expansion(values)),))


def _by_a_triangle(result: Operand, rows: Rows) -> Iterator[Passage]:
    reason = "Reduce it to a triangle. Adding a multiple of one row to another changes nothing."
    yield Passage((reason,), (Statement((table(rows),)),))
    factors = []
    for operation in plan(rows, upwards=False):
        if operation.kind != OperationKind.CLEAR:
            is_swap = operation.kind == OperationKind.SWAP
            factors.append(number(-1 if is_swap else rows[operation.source][operation.column]))
        rows = yield from operations(rows, [operation])
    taken = ", by −1 for each swap, and by what each row was divided by" if factors else ""
    diagonal = [number(row[k]) for k, row in enumerate(rows)]
    line = result.equals(op.PRODUCT(*diagonal, *factors))
    yield Passage((f"Multiply down the diagonal{taken}.",), (line,))
