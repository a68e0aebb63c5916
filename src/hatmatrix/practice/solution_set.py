"""Which of the many solutions of the normal equations a student meant."""

from collections.abc import Sequence

from flint import fmpq

from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.progress import checkpoint
from hatmatrix.regression import Fit, Matrix


def intended_solution(fit: Fit, parsed: ParsedAnswer) -> Matrix:
    """A solution that rounds to the answer, or else the one with its free coefficients."""
    directions = {d.index: fit.null_vector(d) for d in fit.dependencies}
    solution = fit.beta
    for free, direction in directions.items():
        solution += direction * parsed.matrix[free, 0]
    if parsed.fault or parsed.matches(solution):
        return solution
    for padded in (True, False):
        spans = [cell.span(padded) for (cell,) in parsed.cells if cell]
        bounds = [sorted(end * parsed.factor.value for end in span) for span in spans]
        if (found := _within(bounds, solution, directions)) and parsed.matches(found):
            return found
    return solution


def _within(
    bounds: Sequence[Sequence[fmpq]], start: Matrix, directions: dict[int, Matrix]
) -> Matrix | None:
    """`start` plus a combination of the directions, with every entry within its bounds.

    This is the simplex method's search for a feasible point, with Bland's rule so that it ends.
    Each direction moves its own entry by 1, and leaves those of the other directions alone.
    """
    point = [value for (value,) in start.tolist()]
    moves = {free: [value for (value,) in d.tolist()] for free, d in directions.items()}
    while True:
        checkpoint()
        outside = (k for k, (low, high) in enumerate(bounds) if not low <= point[k] <= high)
        if (k := next(outside, None)) is None:
            return Matrix.of([[value] for value in point], start.exact)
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
