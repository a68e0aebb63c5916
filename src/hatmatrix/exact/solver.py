"""The inverse of a matrix whose exact inverse would be very long."""

from flint import arb_mat, ctx, fmpq_mat

from hatmatrix.exact.rationals import short_fraction_in
from hatmatrix.exact.tables import identity, multiplied, submatrix
from hatmatrix.progress import checkpoint, paced

SPARE_BITS = 160
"""How many bits of a result should be left after all that cancels on the way to it."""

_FIRST_BITS = 256
_SOLUTIONS_KEPT = 8
_QUICK_INVERSE = 2 * 10**6
"""The `weight` of a matrix whose exact inverse takes about 50 ms."""


def determinant_bits(square: fmpq_mat) -> int:
    """Roughly, for a matrix whose largest entries are on the diagonal."""
    return sum(square[j, j].height_bits() for j in range(square.nrows()))


def weight(square: fmpq_mat) -> int:
    """Roughly the bits in all the numerators of its inverse."""
    return square.nrows() ** 2 * determinant_bits(square)


def rounded_up(bits: int) -> int:
    """To whole machine words, which cost no more."""
    return -(-bits // 64) * 64


class Solver:
    """The inverse of a short symmetric matrix, as balls, and exactly where it is applied."""

    def __init__(self, matrix: fmpq_mat) -> None:
        """The matrix must have an inverse."""
        self.matrix = matrix
        self.ball, self.bits = _inverse_ball(matrix)
        self._solutions: list[tuple[fmpq_mat, fmpq_mat]] = []
        self._inverse: fmpq_mat | None = None

    def same_as(self, other: "Solver") -> bool:
        return self is other or self.matrix == other.matrix

    def short_solution(self, right: fmpq_mat) -> fmpq_mat | None:
        """G⁻¹·right if its entries are short. They are guessed from balls, and checked exactly."""
        if right is self.matrix or right == self.matrix:
            return identity(right.nrows())
        width = right.ncols()
        with ctx.workprec(self.bits):
            balls = arb_mat(right)
            # If the sum of the columns is long, so is one of them.
            if width > 1 and _guess(self.ball * (balls * arb_mat([[1]] * width))) is None:
                return None
            guess = _guess(self.ball * balls)
        return guess if guess is not None and multiplied(self.matrix, guess) == right else None

    def solution(self, right: fmpq_mat) -> fmpq_mat:
        """G⁻¹·right."""
        if self._inverse is None and 2 * right.ncols() > right.nrows():
            self._inverse = self._inverted()
        if self._inverse is not None:
            return multiplied(self._inverse, right)
        for k, (asked, solved) in enumerate(self._solutions):
            if asked == right:
                self._solutions.insert(0, self._solutions.pop(k))
                return solved
        solved = self._by_columns(right)
        self._solutions = [(right, solved), *self._solutions[: _SOLUTIONS_KEPT - 1]]
        return solved

    def _inverted(self) -> fmpq_mat:
        if weight(self.matrix) < _QUICK_INVERSE:
            return self.matrix.inv()
        return self._by_columns(identity(self.matrix.nrows()))

    def _by_columns(self, right: fmpq_mat) -> fmpq_mat:
        rows = range(right.nrows())
        columns = [
            self.matrix.solve(submatrix(right, rows, [j])).entries()
            for j in paced(range(right.ncols()))
        ]
        return fmpq_mat(columns).transpose()


def _guess(balls: arb_mat) -> fmpq_mat | None:
    entries = []
    for ball in balls.entries():
        if (entry := short_fraction_in(ball)) is None:
            return None
        entries.append(entry)
    return fmpq_mat(balls.nrows(), balls.ncols(), entries)


def _inverse_ball(matrix: fmpq_mat) -> tuple[arb_mat, int]:
    """With the precision that it took. What the inverse loses, using it may lose once more."""
    size, bits = matrix.nrows(), _FIRST_BITS
    while True:
        checkpoint()
        with ctx.workprec(bits):
            inverse = arb_mat(matrix).inv(nonstop=True)
        if all(inverse[j, j].is_finite() for j in range(size)):
            sizes = [inverse[j, j] for j in range(size) if not inverse[j, j].contains(0)]
            lost = bits - min((entry.rel_accuracy_bits() for entry in sizes), default=bits)
            if bits >= SPARE_BITS + 2 * lost:
                return inverse, bits
            bits = rounded_up(SPARE_BITS + 2 * lost + 16)
        else:
            bits *= 3
