"""Exact matrices that never store anything of size n.

Every vector and matrix of least squares has the form Z·C, C·Zᵀ or c·I + Z·C·Zᵀ, where Z is the
frame and C is small. Products of these need only ZᵀZ, so HH = H is checked exactly in the same
time for 6 rows as for 200,000, and entries are worked out only when they are asked for.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import repeat

from flint import arb_mat, fmpq, fmpq_mat, fmpz

from hatmatrix import limits
from hatmatrix.errors import UserError
from hatmatrix.exact import cores
from hatmatrix.exact.cores import Core, LongMatrix
from hatmatrix.exact.frame import Frame
from hatmatrix.exact.rationals import Rational, exactly, nearly
from hatmatrix.exact.runs import Scaled
from hatmatrix.exact.tables import picked_columns, picked_rows, submatrix
from hatmatrix.progress import paced

NOISE = fmpq(1, 10**64)
"""With approximate data, a squared quantity this far below its scale is rounding, and so 0."""

_ZERO = fmpq(0)
_NARROW = 5
"""Columns of a frame, up to which looking for a shorter way takes longer than the product."""

Scalar = Rational | int


@dataclass(eq=False, slots=True)
class Matrix:
    """shift·I + left·core·rightᵀ, where a side that is None is left out. It is never changed.

    Products, entries and tests are quick however long the fractions. `core`, `tolist`, `runs` and
    `values` make the fractions themselves, which takes seconds for a wide model.
    """

    stored: Core
    left: Frame | None = None
    right: Frame | None = None
    shift: fmpq = _ZERO
    exact: bool = True
    is_noise: Callable[[int, int], bool] | None = None
    """Whether an entry differs from 0 only by the rounding of approximate data."""

    _lengths: dict[int, Rational] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, rows: Sequence[Sequence[Scalar]], exact: bool = True) -> "Matrix":
        return cls(cores.from_rows(rows), exact=exact)

    @classmethod
    def identity_on(cls, frame: Frame) -> "Matrix":
        return cls(fmpq_mat(frame.width, frame.width), frame, frame, fmpq(1))

    @property
    def core(self) -> fmpq_mat:
        return cores.fractions(self.stored)

    @property
    def shape(self) -> tuple[int, int]:
        return (
            self.left.n if self.left else self.stored.nrows(),
            self.right.n if self.right else self.stored.ncols(),
        )

    @property
    def T(self) -> "Matrix":
        return Matrix(self.stored.transpose(), self.right, self.left, self.shift, self.exact)

    @property
    def scalar(self) -> Rational:
        """The entry of a 1×1 matrix."""
        return self[0, 0]

    def __getitem__(self, index: tuple[int, int]) -> Rational:
        i, j = index
        if not self.left and not self.right:
            return fmpq(0) if self.is_noise and self.is_noise(i, j) else self.stored[i, j]
        value: Rational = self._block([i], [j])[0, 0]
        return value if self.exact else self._cleaned(value, i, j)

    def entries(self, rows: Sequence[int], columns: Sequence[int]) -> list[list[Rational]]:
        block, across = self._block(rows, columns), range(len(columns))
        # FLINT's own `tolist` takes three times as long.
        table: list[list[Rational]] = [[block[i, j] for j in across] for i in range(len(rows))]
        if self.exact:
            return table
        return [
            [self._cleaned(value, i, j) for j, value in zip(columns, line, strict=True)]
            for i, line in zip(rows, table, strict=True)
        ]

    def tolist(self) -> list[list[fmpq]]:
        if self.exact and not (self.left or self.right):
            return self.core.tolist()
        table = replace(self, stored=self.core).entries(*map(range, self.shape))
        return [list(map(exactly, line)) for line in table]

    def column(self, j: int) -> "Matrix":
        return self.columns([j])

    def columns(self, chosen: Sequence[int]) -> "Matrix":
        if self.shift:
            _check_size(self.shape[0], len(chosen))
            return Matrix(self._block(range(self.shape[0]), chosen), exact=self.exact)
        if self.right:
            core = cores.product(self.stored, self.right.rows_at(chosen).transpose())
        else:
            core = cores.picked(self.stored, range(self.stored.nrows()), chosen)
        return Matrix(core, self.left, exact=self.exact)

    def row(self, i: int) -> "Matrix":
        """Row i, as a matrix with one row."""
        return self.T.column(i).T

    def runs(self) -> Iterator[Scaled]:
        """All n entries of a vector, or the diagonal of Z·C·Zᵀ, as integers a block at a time."""
        assert self.left and not self.shift
        for slab in paced(self.left.slabs):
            yield slab.quadratic(self.core) if self.right else slab.combine(self.core)

    def values(self) -> list[fmpq]:
        """The same entries as `runs`, as fractions."""
        values: list[fmpq] = []
        for run, denominator in self.runs():
            values += map(fmpq, run, repeat(fmpz(denominator)))
        # A leverage is a sum of squares, in which nothing cancels.
        if self.exact or self.right:
            return values
        floor = NOISE * nearly(self._squared_length(0))
        return [
            value if value * value > 2 * floor else exactly(self._cleaned(value, i, 0))
            for i, value in enumerate(values)
        ]

    def dense(self) -> "Matrix":
        """With every entry stored. Raises UserError if there would be too many."""
        if not self.left and not self.right:
            return Matrix(self.stored, exact=self.exact)
        _check_size(*self.shape)
        return Matrix(self._block(*map(range, self.shape)), exact=self.exact)

    def __add__(self, other: "Matrix") -> "Matrix":
        if self.left is not other.left or self.right is not other.right:
            return self.dense() + other.dense()
        core, exact = cores.added(self.stored, other.stored), self.exact and other.exact
        return Matrix(core, self.left, self.right, self.shift + other.shift, exact)

    def __neg__(self) -> "Matrix":
        return self * -1

    def __sub__(self, other: "Matrix") -> "Matrix":
        return self + -other

    def __mul__(self, factor: Scalar) -> "Matrix":
        core = cores.scaled(self.stored, factor)
        shift = exactly(self.shift * factor) if self.shift else _ZERO
        return Matrix(core, self.left, self.right, shift, self.exact, self.is_noise)

    def __matmul__(self, other: "Matrix") -> "Matrix":
        if self.right is not other.left:
            return self.dense() @ other.dense()
        core = (
            _through(self.stored, self.right, other.stored)
            if self.right
            else cores.product(self.stored, other.stored)
        )
        if self.shift:
            core = cores.added(core, cores.scaled(other.stored, self.shift))
        if other.shift:
            core = cores.added(core, cores.scaled(self.stored, other.shift))
        exact = self.exact and other.exact
        product = Matrix(core, self.left, other.right, self.shift * other.shift, exact)
        if exact or not self.right or self.left or other.right:
            return product
        return product._marking_noise(self.T._squared_length, other._squared_length)

    def dot(self, other: "Matrix") -> Rational:
        ours, theirs, frame = self.stored, other.stored, self.left
        if (
            frame
            and frame is other.left
            and self.exact
            and other.exact
            and not (self.right or other.right)
        ):
            return _through(ours.transpose(), frame, theirs)[0, 0]
        return (self.T @ other).scalar

    @property
    def weighted(self) -> "Matrix":
        """W times these columns, for the weights of their frame. Without weights, themselves.

        The frame has W times X, y and the ones, so it must not be applied twice.
        """
        if not self.left or not self.left.weighting:
            return self
        sources, factor, exact = self.left.weighting
        assert not self.shift
        core = cores.picked(self.stored, sources, range(self.stored.ncols()))
        core = core if factor == 1 else cores.scaled(core, factor)
        return Matrix(core, self.left, self.right, exact=self.exact and exact)

    def inner(self, other: "Matrix") -> Rational:
        """uᵀWv: the dot product in which a weighted fit is a perpendicular projection."""
        return self.dot(other.weighted)

    def inverse(self) -> "Matrix":
        """Raises ZeroDivisionError for a singular matrix."""
        return Matrix(cores.Inverse(self.dense().stored).core, exact=self.exact).as_covariance()

    def as_covariance(self) -> "Matrix":
        """With the entries marked that are rounding noise beside the diagonal."""

        def size(j: int) -> Rational:
            return abs(self.stored[j, j])

        return self if self.exact else self._marking_noise(size, size)

    def trace(self) -> Rational:
        if self.left is not self.right:
            return self.dense().trace()
        if not self.left:
            return sum((self.stored[j, j] for j in range(self.stored.nrows())), fmpq(0))
        gram = self.left.gram_beside(self.stored)
        return cores.trace_of_product(self.stored, gram) + self.shift * self.left.n

    def is_zero(self) -> bool:
        core = self.stored
        # For an n×n matrix, cancelling is quicker than the sum of squares.
        is_quick = (self.left and self.right) or isinstance(core, fmpq_mat)
        if is_quick and not self.shift and cores.cancels(core):
            return True
        if self.left or self.right:
            # Z may have dependent columns, so only the sum of squares tells.
            tall = self if self.left else self.T
            return (tall.T @ tall).trace() == 0
        return isinstance(core, LongMatrix) and _may_be_zero(core.ball) and not self.core

    def equals(self, other: "Matrix") -> bool:
        return self.shape == other.shape and (self - other).is_zero()

    def _block(self, rows: Sequence[int], columns: Sequence[int]) -> Core:
        core = self.stored
        is_vector = self.left and core.ncols() == 1 == len(columns)
        if not (self.left and self.right) and not is_vector:
            core = cores.picked(
                core,
                range(core.nrows()) if self.left else rows,
                range(core.ncols()) if self.right else columns,
            )
        if self.left:
            core = cores.product(self.left.rows_at(rows), core)
        if self.right:
            core = cores.product(core, self.right.rows_at(columns).transpose())
        if self.shift:
            ones = [int(i == j) for i in rows for j in columns]
            core = cores.added(core, fmpq_mat(len(rows), len(columns), ones) * self.shift)
        return core

    def _squared_length(self, j: int) -> Rational:
        assert self.left
        if j not in self._lengths:
            column = self.column(j).stored
            self._lengths[j] = _through(column.transpose(), self.left, column)[0, 0]
        return self._lengths[j]

    def _cleaned(self, value: Rational, i: int, j: int) -> Rational:
        """A tiny entry is rounding if its terms cancel. e⁻¹⁰⁰ in a column of e⁻ˣ is not."""
        if not self.left:
            return fmpq(0) if self.is_noise and self.is_noise(i, j) else value
        # The n×n matrices are projections, whose entries are on the scale of 1.
        floor = NOISE if self.right else NOISE * self._squared_length(j)
        if value * value >= floor:
            return value
        if self.right:
            return value if i == j and not self.shift and self.left is self.right else fmpq(0)
        row, gram = self.left.rows_at([i]), self.left.gram
        weights = ((k, self.stored[k, j]) for k in range(self.left.width))
        terms = [weight * row[0, k] for k, weight in weights if weight**2 * gram[k, k] >= floor]
        total = sum(terms, fmpq(0))
        return total if total**2 > NOISE * sum(term**2 for term in terms) else fmpq(0)

    def _marking_noise(
        self, row_scale: Callable[[int], Rational], column_scale: Callable[[int], Rational]
    ) -> "Matrix":
        @cache
        def is_noise(i: int, j: int) -> bool:
            return self.stored[i, j] ** 2 < NOISE * row_scale(i) * column_scale(j)

        return Matrix(self.stored, exact=False, is_noise=is_noise)


def _through(left: Core, frame: Frame, right: Core) -> Core:
    """left·ZᵀZ·right, starting from the narrower end."""
    if isinstance(left, fmpq_mat) and isinstance(right, fmpq_mat):
        if frame.width <= _NARROW:
            return left * frame.gram * right
        rows = picked_rows(left, frame.width)
        if rows and (columns := picked_columns(right, frame.width)):
            return submatrix(frame.gram, rows, columns)
    if left.nrows() <= right.ncols():
        return cores.product(cores.product(left, frame.gram_beside(left)), right)
    return cores.product(left, cores.product(frame.gram_beside(right), right))


def _may_be_zero(ball: arb_mat) -> bool:
    return all(entry.contains(0) for entry in ball.entries())


def _check_size(rows: int, columns: int) -> None:
    if rows * columns > limits.DENSE_ENTRIES:
        raise UserError(
            f"This needs every entry of a {rows:,} × {columns:,} matrix, "
            f"and at most {limits.DENSE_ENTRIES:,} entries can be written out."
        )
