"""The judge's sentences about shapes and sizes, and its counterexamples."""

from collections.abc import Sequence

from hatmatrix.language import operators as op
from hatmatrix.language.faults import LineError, ShapeError
from hatmatrix.language.quantities import FREE
from hatmatrix.language.sizes import Dimensions, Size
from hatmatrix.language.testing import FailedTrial
from hatmatrix.language.tree import (
    LETTER_ROLES,
    Apply,
    Identifier,
    Known,
    Message,
    NumberLiteral,
    Relation,
    Role,
    Statement,
    Tree,
    equated,
    quantity,
    whole,
)
from hatmatrix.notation import Notation

_OPPOSITES = {
    Relation.EQUAL: Relation.UNEQUAL,
    Relation.NEAR: Relation.UNEQUAL,
    Relation.UNEQUAL: Relation.EQUAL,
    Relation.LESS: Relation.AT_LEAST,
    Relation.AT_MOST: Relation.GREATER,
    Relation.GREATER: Relation.AT_MOST,
    Relation.AT_LEAST: Relation.LESS,
}
_DATA = tuple(map(quantity, ("X", "y")))


def shape_text(shape: Dimensions, notation: Notation) -> str:
    """Such as "n × p", in the course's letters."""

    def spelt(name: str) -> str:
        return (
            notation.say(f"{{{name}}}")
            if name in ("n", "p")
            else "r"
            if name[0] == "#"
            else name.lstrip("_")
        )

    return " × ".join(size.text(spelt) for size in shape)


def misfit(error: ShapeError, notation: Notation) -> Message:
    first, *others = ((tree, f" is {shape_text(tree.shape, notation)}") for tree in error.culprits)
    between = (", but ", *others[0]) if others else ()
    return (*first, *between, f". {error.misfit.value}")


def sizes_taken(line: Statement, size: Size, spelt: str) -> list[str]:
    """Such as "I is n × n", for each letter that could have had another size."""
    notes = []
    for tree in line.walk():
        if tree.shape.rows != size:
            continue
        if isinstance(tree, Apply) and tree.applies(op.IDENTITY, op.ALL_ONES) and not tree.parts:
            notes.append(f"{tree.operator.symbol} is {spelt} × {spelt}")
        elif tree in (whole(1), op.ONES()):
            notes.append(f"the ones vector has {spelt} entries")
        elif isinstance(tree, Identifier) and tree.role is Role.ANY_MATRIX:
            notes.append(f"{tree.key} has {spelt} rows")
    return list(dict.fromkeys(notes))


def counterexample(line: Statement, found: FailedTrial) -> tuple[Statement, ...]:
    """Each number that was drawn, and last how the two sides stand."""
    environment, scope = found.environment, found.environment.scope
    left, right = line.sides[found.link : found.link + 2]
    needs = scope.needs(Statement((left, right)))
    typed = [tree for side in (left, right) for tree in side.walk() if isinstance(tree, Identifier)]
    data = [name for name in _DATA if name in needs and scope.is_general]
    sizes = [name for name in map(quantity, "np") if name in needs and scope.is_general]
    free = [name for name in map(quantity, sorted(FREE)) if name in needs]
    letters = [name for name in dict.fromkeys(typed) if name.role in LETTER_ROLES]
    letters += [name for name in needs if name.role is Role.ANY_NUMBER and name not in letters]
    names = [name.changed(shape=scope.shape_of(name)) for name in (*(data or sizes), *free)]
    try:
        drawn = [
            equated(name.changed(written=None), Known(environment.value(name)))
            for name in (*names, *letters, *found.indices)
        ]
        a, b = (Known(environment.value(side)) for side in (left, right))
    except LineError:
        return ()
    relation = line.relations[found.link]
    if relation is Relation.ORTHOGONAL:
        product = op.PRODUCT(op.TRANSPOSE(left), right)
        outcome = (product, Known(a.value.T @ b.value), whole(0))
        return (*drawn, Statement(outcome, (Relation.EQUAL, Relation.UNEQUAL)))
    if relation not in _OPPOSITES:
        return (*drawn, equated(left, a), equated(right, b))
    before, after = [left, a][is_written_out(left) :], [b, right][: 2 - is_written_out(right)]
    relations = [Relation.EQUAL] * (len(before) + len(after) - 1)
    relations[len(before) - 1] = _OPPOSITES[relation]
    return (*drawn, Statement((*before, *after), tuple(relations)))


def in_a_sentence(example: Sequence[Statement]) -> Message:
    """Such as " For X = … and y = …: Hy = … ≠ … = y."."""
    if not example:
        return ()
    *drawn, outcome = example
    words = [" For ", *[", "] * (len(drawn) - 2), " and "][: len(drawn)]
    opening = (part for pair in zip(words, drawn, strict=True) for part in pair)
    return (*opening, ": " if drawn else " ", outcome, ".")


def is_written_out(tree: Tree) -> bool:
    plain = (op.MATRIX, op.ROW, op.NEGATIVE)
    return all(
        isinstance(part, NumberLiteral | Known) or part.applies(*plain) for part in tree.walk()
    )
