"""Where many answers are right: which of them a student meant."""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.practice.answers import ParsedAnswer, count_accepted
from hatmatrix.practice.working import denoised
from hatmatrix.progress import checkpoint
from hatmatrix.regression import Fit, Matrix

_Vector = list[fmpq]
_Directions = dict[int, _Vector]
"""By an entry's place, a vector that moves it by 1 and leaves the other such entries alone."""


class Member(NamedTuple):
    """The right answer that is nearest to a student's, and what else is wrong with theirs."""

    matrix: Matrix
    objection: str = ""

    def is_written_in(self, parsed: ParsedAnswer) -> bool:
        return not self.objection and parsed.matches(self.matrix)


def nearest_member(form: AnswerForm, parsed: ParsedAnswer, value: Matrix, fit: Fit) -> Member:
    """Of the answers that `value` stands for in this form."""
    if parsed.fault:
        return Member(value)
    if form is AnswerForm.BASIS:
        return _basis(parsed, value)
    if form is AnswerForm.GENERAL_SOLUTION:
        return _general_solution(parsed, value)
    if parsed.shape != value.shape:
        return Member(value)
    if form is AnswerForm.DIRECTION:
        return _multiple(parsed, value)
    if form is AnswerForm.SOLUTION and not fit.full_rank and value.shape == (fit.p, 1):
        directions = {d.index: _columns(fit.null_vector(d))[0] for d in fit.dependencies}
        return Member(_gathered([_nearest(parsed, 0, _columns(value)[0], directions)], value))
    return Member(value)


def _multiple(parsed: ParsedAnswer, value: Matrix) -> Member:
    """Of each column. If none fits, the one that most entries agree with, to find the slip."""
    best, columns = _columns(value), _columns(parsed.matrix)
    for j, (right, typed) in enumerate(zip(_columns(value), columns, strict=True)):
        if any(right) and not any(typed):
            return Member(value, "Any multiple will do, except 0.")
        meant = _nearest(parsed, j, [fmpq(0)] * len(right), _directions([right]))
        scaled = (
            [a / b * entry for entry in right] for a, b in zip(typed, right, strict=True) if a * b
        )
        options = [[*best[:j], v, *best[j + 1 :]] for v in (right, meant, *scaled) if any(v)]
        best = max(
            options or [best],
            key=lambda each: count_accepted(parsed.compare(_gathered(each, value))),
        )
    return Member(_gathered(best, value))


def _basis(parsed: ParsedAnswer, value: Matrix) -> Member:
    length, count = parsed.shape
    if length != value.shape[0]:
        return Member(value, f"Each vector needs {value.shape[0]} entries.")
    directions = _directions(_columns(value))
    meant = [_nearest(parsed, j, [fmpq(0)] * length, directions) for j in range(count)]
    member = _gathered(meant, value)
    if (outside := _first_outside(parsed, member)) is not None:
        which = f"Vector {outside + 1}" if count > 1 else "This vector"
        return Member(member, f"{which} is not in the space.")
    if not all(map(any, meant)):
        return Member(member, "The zero vector is in no basis, since it is not independent.")
    if len(_directions(meant)) < count:
        return Member(member, "These are in the space, but are not independent. Leave one out.")
    if count < len(directions):
        is_one = (
            "This is in the space, but does" if count == 1 else "These are in the space, but do"
        )
        return Member(member, f"{is_one} not span it. More are needed.")
    return Member(member)


def _general_solution(parsed: ParsedAnswer, value: Matrix) -> Member:
    """The answer's columns are its constants, and then what each of its letters multiplies."""
    length, count = parsed.shape
    if length != value.shape[0]:
        return Member(value, f"It needs {value.shape[0]} entries.")
    start, *others = _columns(value)
    directions = _directions(others)
    meant = [_nearest(parsed, j, [v * (j == 0) for v in start], directions) for j in range(count)]
    member, outside = _gathered(meant, value), _first_outside(parsed, _gathered(meant, value))
    if outside == 0:
        where = "With every letter at 0, this" if count > 1 else "This"
        return Member(member, f"{where} is not a solution.")
    if outside:
        reason = "what a letter multiplies must be in the null space."
        return Member(member, f"With every letter at 0 this is a solution, but {reason}")
    if len(_directions(meant[1:])) < len(directions):
        some = "These are solutions" if count > 1 else "This is one solution"
        return Member(member, f"{some}, but there are more. Give each free variable a letter.")
    return Member(member)


def _first_outside(parsed: ParsedAnswer, member: Matrix) -> int | None:
    columns = zip(*parsed.compare(member), strict=True)
    return next((j for j, cells in enumerate(columns) if not all(c.accepted for c in cells)), None)


def _columns(matrix: Matrix) -> list[_Vector]:
    return matrix.T.tolist()


def _gathered(columns: Sequence[_Vector], like: Matrix) -> Matrix:
    return denoised(Matrix.of(list(zip(*columns, strict=True)), like.exact))


def _directions(vectors: Sequence[_Vector]) -> _Directions:
    if not vectors:
        return {}
    reduced, rank = fmpq_mat(list(vectors)).rref()
    return {next(k for k, v in enumerate(row) if v): row for row in reduced.tolist()[:rank]}


def _nearest(parsed: ParsedAnswer, column: int, start: _Vector, directions: _Directions) -> _Vector:
    """A point of the set that rounds to that column, or else the one with its free entries."""
    cells = [cell for row in parsed.cells if (cell := row[column])]
    point, factor = list(start), parsed.factor.value
    for free, direction in directions.items():
        step = cells[free].value * factor - point[free]
        point = [value + step * move for value, move in zip(point, direction, strict=True)]
    for padded in (True, False):
        bounds = [sorted(end * factor for end in cell.span(padded)) for cell in cells]
        if found := _within(bounds, point, directions):
            return found
    return point


def _within(bounds: Sequence[_Vector], point: _Vector, directions: _Directions) -> _Vector | None:
    """`point` plus a combination of the directions, with every entry within its bounds.

    This is the simplex method's search for a feasible point, with Bland's rule so that it ends.
    """
    moves = dict(directions)
    while True:
        checkpoint()
        outside = (k for k, (low, high) in enumerate(bounds) if not low <= point[k] <= high)
        if (k := next(outside, None)) is None:
            return point
        gap = bounds[k][point[k] > bounds[k][1]] - point[k]
        helpful = (
            free
            for free, move in sorted(moves.items())
            if move[k] and point[free] != bounds[free][move[k] * gap > 0]
        )
        if (free := next(helpful, None)) is None:
            return None
        move = moves.pop(free)
        move = [value / move[k] for value in move]
        point = [value + gap * step for value, step in zip(point, move, strict=True)]
        moves = {
            other: [value - old[k] * step for value, step in zip(old, move, strict=True)]
            for other, old in moves.items()
        }
        moves[k] = move
