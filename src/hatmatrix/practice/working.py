"""A calculation, carried on from whatever values are put in the place of the right ones."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from flint import fmpq

from hatmatrix.document.document import MOST_ANSWER_CELLS
from hatmatrix.regression import Fit, Matrix

if TYPE_CHECKING:
    from hatmatrix.practice.method import Method

BY_HAND = 40
"""The most rows that anyone works through by hand."""

SLIGHT = fmpq(1, 50)
"""The part of an answer's length by which rounding may move it before that matters."""

_NOISE = fmpq(1, 10**28)

Changes = Mapping[str, Matrix]
"""Values for X, y or any task."""

IMPOSSIBLE = (ZeroDivisionError, ValueError)
"""What a route raises when it meets a singular matrix, or shapes that do not fit."""

Rounding = Callable[[fmpq], fmpq]


@dataclass(frozen=True)
class Route:
    """One way to work out a task's answer from X, y and the answers that it `needs`."""

    needs: tuple[str, ...]
    compute: Callable[["Working"], Matrix]
    rounds: bool = False
    """Whether numbers are rounded on the way, as when each is written down."""

    reads_itself: bool = False
    """Whether some entries of the answer are worked out from its other entries, as written."""


@dataclass(eq=False, slots=True)
class Working:
    """The values of a calculation, each worked out by its usual route when it is first asked for.

    `used` collects the changes that those values have drawn on.
    """

    fit: Fit
    methods: Mapping[str, "Method"]
    data: Changes
    changes: Changes = field(default_factory=dict)
    rounding: Rounding = fmpq
    """What happens to a number that is written down on the way."""

    written: Matrix | None = None
    """The answer that is being marked."""

    used: set[str] = field(default_factory=set, init=False)
    _known: dict[str, Matrix] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, fit: Fit, methods: Mapping[str, "Method"]) -> "Working":
        # For a few rows, stored entries are quicker than the form that stores nothing of size n.
        X, y = (matrix.dense() if fit.n <= BY_HAND else matrix for matrix in (fit.X, fit.y))
        return cls(fit, methods, {"X": X, "y": y})

    def where(self, changes: Changes) -> "Working":
        changes = {**self.changes, **changes}
        return Working(self.fit, self.methods, self.data, changes, self.rounding, self.written)

    def knowing(self, values: Changes) -> "Working":
        """With these taken as data: they are not worked out again, and do not count as used."""
        return replace(self, data={**self.data, **values})

    def __getitem__(self, name: str) -> Matrix:
        if name in self.changes:
            self.used.add(name)
            return self.changes[name]
        if name in self.data:
            return self.data[name]
        if name not in self._known:
            self._known[name] = self.methods[name].routes[0].compute(self)
        return self._known[name]

    def rounded(self, matrix: Matrix) -> Matrix:
        _check_by_hand(matrix)
        return Matrix.of([list(map(self.rounding, row)) for row in matrix.tolist()])

    def longhand(self, left: Matrix, right: Matrix) -> Matrix:
        """The product, with each term rounded before the terms are added."""
        _check_by_hand(left)
        columns = right.T.tolist()
        return Matrix.of(
            [
                [
                    sum(self.rounding(a * b) for a, b in zip(row, column, strict=True))
                    for column in columns
                ]
                for row in left.tolist()
            ]
        )


def _check_by_hand(matrix: Matrix) -> None:
    if max(matrix.shape) > MOST_ANSWER_CELLS:
        raise ValueError("Nobody writes down so many numbers.")


def denoised(matrix: Matrix) -> Matrix:
    """With 0 for what is left when rounded roots cancel."""
    if matrix.exact or max(matrix.shape) > BY_HAND:
        return matrix
    rows = matrix.tolist()
    least = _NOISE * max(abs(value) for row in rows for value in row)
    return Matrix.of([[v if abs(v) > least else 0 for v in row] for row in rows], exact=False)


def is_near(value: Matrix, aim: Matrix) -> bool:
    """Entry by entry for a few numbers, which may be in different units, and else by length."""
    if value.shape != aim.shape:
        return False
    if max(aim.shape) <= 3:
        pairs: Iterable[tuple[fmpq, fmpq]] = zip(
            value.dense().core.entries(), aim.dense().core.entries(), strict=True
        )
        return all(abs(a - b) <= SLIGHT * abs(b) for a, b in pairs if b)
    gap = value - aim
    return (gap.T @ gap).trace() <= SLIGHT**2 * (aim.T @ aim).trace()


def inverted(matrix: Matrix) -> Matrix:
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError("Only a square matrix has an inverse.")
    return matrix.inverse()


def diagonal(matrix: Matrix) -> Matrix:
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError("Only a square matrix has a diagonal.")
    values = matrix.values() if matrix.left else [matrix.core[i, i] for i in range(matrix.shape[0])]
    return Matrix.of([[value] for value in values], matrix.exact)


def to_multiple(value: fmpq, unit: fmpq, cut: bool = False) -> fmpq:
    """The nearest multiple of `unit`, with halves going away from 0, or the next towards 0."""
    size = (abs(value) / unit + fmpq(0 if cut else 1, 2)).floor() * unit
    return -size if value < 0 else size


def to_digits(value: fmpq, digits: int) -> fmpq:
    """Rounded to so many significant digits."""
    if not value:
        return value
    power = fmpq(10) ** (len(str(abs(value.p))) - len(str(value.q)))
    leading = power if power <= abs(value) else power / 10
    return to_multiple(value, leading / 10 ** (digits - 1))
