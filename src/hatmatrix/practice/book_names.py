"""Parts of an expression as a book prints them: a₂ and not A[,2], β̂₁ and not β̂[2]."""

from hatmatrix.calculator.working.pieces import name
from hatmatrix.language import Apply, NumberLiteral, Tree
from hatmatrix.language import operators as op
from hatmatrix.language.sizes import ONE, SCALAR
from hatmatrix.language.tree import quantity, whole
from hatmatrix.practice.exercise import Exercise

_PERCENTILES = {op.CALLED["qt"]: "t", op.CALLED["qf"]: "F", op.CALLED["qnorm"]: "z"}


def as_books_have_it(exercise: Exercise, part: Tree) -> Tree:
    """The same part, to be printed another way."""
    if part == quantity("r") and exercise.fit.full_rank:
        return quantity("p")
    if not isinstance(part, Apply):
        return part
    if letter := _PERCENTILES.get(part.operator):
        return part.changed(written=op.SUBSCRIPT(name(letter), *part.parts))
    if part.applies(op.VARIANCES) and part.shape == SCALAR:
        return part.parts[0]
    # A name such as b1 loses its own spelling once β̂ in it stands for an earlier answer.
    match part.parts_of(op.INDEX) or (() if part.written else part.parts_of(op.SUBSCRIPT)):
        case (base, NumberLiteral() as row, NumberLiteral() as column):
            return part.changed(written=_entry(exercise, base, row, column))
        case (base, rows, NumberLiteral() as column) if rows.applies(op.BLANK):
            if base.applies(op.CALLED["null"]) and exercise.expressions.value(base).shape[1] == 1:
                return base.changed(shape=part.shape)
            return part.changed(written=_column(exercise, base, int(column.value)))
    return part


def _entry(exercise: Exercise, base: Tree, row: NumberLiteral, column: NumberLiteral) -> Tree:
    if _shown(base) == quantity("betahat"):
        first = exercise.notation.first_coefficient(exercise.fit.leading_ones)
        return op.SUBSCRIPT(_shown(base), whole(int(row.value) - 1 + first))
    places = (row,) if base.shape.columns == ONE else (row, column)
    return op.SUBSCRIPT(_shown(base), *places)


def _column(exercise: Exercise, base: Tree, place: int) -> Tree | None:
    """A column of X under its name in the table."""
    if base != quantity("X") or not 0 < place <= exercise.fit.p:
        return None
    if place == 1 and exercise.fit.leading_ones and exercise.document.model.intercept:
        return whole(1)
    own = exercise.fit.design.columns[place - 1].name
    return name(own) if own in exercise.document.table.names else None


def _shown(tree: Tree) -> Tree:
    return tree.written if tree.written and not isinstance(tree, Apply) else tree
