"""Looser comparisons, for values that were reached through roundings that nobody wrote down."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from flint import fmpq

from hatmatrix.practice.answers import Agreements, ParsedAnswer, count_accepted
from hatmatrix.practice.compared_answer import ComparedAnswer
from hatmatrix.practice.method import Method
from hatmatrix.practice.mistakes import INVERSE_ROUNDED, Mistake
from hatmatrix.practice.rounded_coefficients import shortcut_squares
from hatmatrix.practice.working import BY_HAND, IMPOSSIBLE, Working, is_near
from hatmatrix.regression import Matrix

_FIVE_DIGITS = fmpq(1, 10**5)
"""A book's 166,402.65 is good to so much, whatever it prints."""

_THREE_DIGITS = fmpq(1, 400)
"""Near enough to tell which mistake was made, though not to earn a mark."""


def mistake_made(
    attempt: ComparedAnswer, slips: Iterator[tuple[Mistake, Matrix]], aims: list[Matrix]
) -> tuple[Mistake, Matrix] | None:
    """The slip that gives these numbers, or else nearly does, far from any right answer."""
    near = None
    for mistake, value in slips:
        if attempt.matches(value):
            return mistake, value
        is_candidate = not near and aims and mistake is not INVERSE_ROUNDED
        if is_candidate and _is_within(attempt.parsed, value, _THREE_DIGITS):
            near = None if any(is_near(value, aim) for aim in aims) else (mistake, value)
    return near


def by_the_shortcut(attempt: ComparedAnswer, right: Working, shows_beta: bool) -> Matrix | None:
    """The value behind an answer that comes of SSE = Syy − b₁Sxy, with a rounded slope.

    Unless the student `shows_beta`, that is believed only if it changes very little.
    """
    for squares in shortcut_squares(right):
        exact = right["sse"].scalar
        if not shows_beta and abs(squares.scalar - exact) > _THREE_DIGITS * exact:
            continue
        with suppress(*IMPOSSIBLE):
            value = right.where({"sse": squares})[attempt.method.key]
            if attempt.is_near(value) and _is_within(attempt.parsed, value, _FIVE_DIGITS):
                return value
    return None


def partly_rounded(attempt: ComparedAnswer, right: Working) -> Agreements | None:
    """How the cells compare once rounding on the way is allowed for, if that clears some."""
    parsed = attempt.parsed
    if attempt.is_one_value and parsed.decimals and not attempt.method.is_number:
        for value in islice(attempt.method.roughly(right, parsed), 1):
            compared = parsed.compare(value)
            if count_accepted(compared) > count_accepted(attempt.compared):
                return compared
    return None


def is_slight(right: Working, method: Method, value: Matrix, aim: Matrix) -> bool:
    """An intercept near 0 is a small difference of large numbers, so it goes by the line."""
    X = right["X"]
    is_line = method.key == "beta" and right.fit.leading_ones
    if not is_line or not value.shape == aim.shape == (X.shape[1], 1):
        return is_near(value, aim)
    slopes = list(zip(value.tolist(), aim.tolist(), strict=True))[1:]
    has_slopes = all(is_near(Matrix.of([own]), Matrix.of([other])) for own, other in slopes)
    return is_near(value, aim) or (has_slopes and is_near(X @ value, X @ aim))


def _is_within(parsed: ParsedAnswer, value: Matrix, share: fmpq) -> bool:
    """Whether each entry is a rounding of the value's, or has three digits and is so close."""
    if parsed.fault or value.shape != parsed.shape or max(value.shape) > BY_HAND:
        return False
    # Nearly every candidate fails at its first entry, which is quick to get.
    first = parsed.matrix[0, 0]
    if first and abs(first - value[0, 0]) > abs(first) / 2:
        return False
    rows = zip(parsed.cells, value.tolist(), parsed.compare(value), strict=True)
    return all(
        agreement.accepted
        or bool(
            cell
            and cell.digits > 2
            and not (cell.bare and aim.q == 1)
            and abs(cell.value * parsed.factor.value - aim) <= share * abs(aim)
        )
        for row in rows
        for cell, aim, agreement in zip(*row, strict=True)
    )
