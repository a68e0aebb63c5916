"""Exact matrices that never store anything of size n.

Every vector and matrix of least squares has the form Z·C, C·Zᵀ or c·I + Z·C·Zᵀ, where Z is the
frame and C is small. Products of these need only ZᵀZ, so HH = H is checked exactly in the same
time for 6 rows as for 200,000, and entries are worked out only when they are asked for.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import mul

from flint import arb, fmpq, fmpq_mat

from hatmatrix.exact.frame import Frame, Scaled

NOISE = fmpq(1, 10**64)
"""With approximate data, a squared quantity this far below its scale is rounding, and so 0."""

Scalar = fmpq | int


def identity(size: int) -> fmpq_mat:
    return fmpq_mat(size, size, [int(i == j) for i in range(size) for j in range(size)])


def submatrix(matrix: fmpq_mat, rows: Sequence[int], columns: Sequence[int]) -> fmpq_mat:
    return fmpq_mat(len(rows), len(columns), [matrix[i, j] for i in rows for j in columns])


def embedded(square: fmpq_mat, places: Sequence[int], size: int) -> fmpq_mat:
    """The opposite of `submatrix`, with 0 elsewhere. Multiplying would reduce every fraction."""
    result = fmpq_mat(size, size)
    for i, row in zip(places, square.tolist(), strict=True):
        for j, value in zip(places, row, strict=True):
            result[i, j] = value
    return result


def _through(left: fmpq_mat, gram: fmpq_mat, right: fmpq_mat) -> fmpq_mat:
    """left·gram·right, starting from the narrower end."""
    return left * gram * right if left.nrows() <= right.ncols() else left * (gram * right)


@dataclass(eq=False, slots=True)
class Matrix:
    """shift·I + left·core·rightᵀ, where a side that is None is left out. It is never changed."""

    core: fmpq_mat
    left: Frame | None = None
    right: Frame | None = None
    shift: fmpq = field(default_factory=fmpq)
    exact: bool = True
    noise: frozenset[tuple[int, int]] = frozenset()
    """Entries that differ from 0 only by the rounding of approximate data."""

    _lengths: list[fmpq] | None = field(default=None, init=False)

    @classmethod
    def of(cls, rows: Sequence[Sequence[Scalar]], exact: bool = True) -> "Matrix":
        return cls(fmpq_mat([list(row) for row in rows]), exact=exact)

    @classmethod
    def identity_on(cls, frame: Frame) -> "Matrix":
        return cls(fmpq_mat(frame.width, frame.width), frame, frame, fmpq(1))

    @property
    def shape(self) -> tuple[int, int]:
        return (
            self.left.n if self.left else self.core.nrows(),
            self.right.n if self.right else self.core.ncols(),
        )

    @property
    def T(self) -> "Matrix":
        return Matrix(self.core.transpose(), self.right, self.left, self.shift, self.exact)

    @property
    def scalar(self) -> fmpq:
        """The entry of a 1×1 matrix."""
        return self[0, 0]

    def __getitem__(self, index: tuple[int, int]) -> fmpq:
        if self.exact and not self.right:
            i, j = index
            return (self.left.rows_at([i]) * self.core)[0, j] if self.left else self.core[i, j]
        return self.entries([index[0]], [index[1]])[0][0]

    def entries(self, rows: Sequence[int], columns: Sequence[int]) -> list[list[fmpq]]:
        table = self._block(rows, columns).tolist()
        if self.exact:
            return table
        floors = self._noise_floors(columns)
        return [
            [
                fmpq(0) if (i, j) in self.noise else self._cleaned(value, i, j, floor)
                for j, value, floor in zip(columns, line, floors, strict=True)
            ]
            for i, line in zip(rows, table, strict=True)
        ]

    def tolist(self) -> list[list[fmpq]]:
        return self.entries(*map(range, self.shape))

    def column(self, j: int) -> "Matrix":
        return self.columns([j])

    def columns(self, chosen: Sequence[int]) -> "Matrix":
        if self.right:
            return self.dense().columns(chosen)
        core = submatrix(self.core, range(self.core.nrows()), chosen)
        return Matrix(core, self.left, exact=self.exact)

    def row(self, i: int) -> "Matrix":
        """Row i, as a matrix with one row."""
        if self.shift or not self.left:
            return self.T.column(i).T
        return Matrix(self.left.rows_at([i]) * self.core, None, self.right, exact=self.exact)

    def runs(self) -> Iterator[Scaled]:
        """All n entries of a vector, or the diagonal of Z·C·Zᵀ, as integers a block at a time."""
        assert self.left and not self.shift
        for slab in self.left.slabs:
            yield slab.quadratic(self.core) if self.right else slab.combine(self.core)

    def values(self) -> list[fmpq]:
        """The same entries as `runs`, as fractions."""
        values = [fmpq(top, denominator) for run, denominator in self.runs() for top in run]
        # A leverage is a sum of squares, in which nothing cancels.
        if self.exact or self.right:
            return values
        (floor,) = self._noise_floors([0])
        return [self._cleaned(value, i, 0, floor) for i, value in enumerate(values)]

    def dense(self) -> "Matrix":
        """With every entry stored. For small n only."""
        return Matrix(self._block(*map(range, self.shape)), exact=self.exact)

    def __add__(self, other: "Matrix") -> "Matrix":
        if self.left is not other.left or self.right is not other.right:
            return self.dense() + other.dense()
        exact = self.exact and other.exact
        return Matrix(
            self.core + other.core, self.left, self.right, self.shift + other.shift, exact
        )

    def __neg__(self) -> "Matrix":
        return self * -1

    def __sub__(self, other: "Matrix") -> "Matrix":
        return self + -other

    def __mul__(self, factor: Scalar) -> "Matrix":
        return replace(self, core=self.core * factor, shift=self.shift * factor)

    def __matmul__(self, other: "Matrix") -> "Matrix":
        if self.right is not other.left:
            return self.dense() @ other.dense()
        core = (
            _through(self.core, self.right.gram, other.core)
            if self.right
            else self.core * other.core
        )
        if self.shift:
            core += other.core * self.shift
        if other.shift:
            core += self.core * other.shift
        exact = self.exact and other.exact
        product = Matrix(core, self.left, other.right, self.shift * other.shift, exact)
        if exact or not self.right or self.left or other.right:
            return product
        return product._marking_noise(self.T._squared_lengths(), other._squared_lengths())

    def dot(self, other: "Matrix") -> fmpq:
        return (self.T @ other).scalar

    def inverse(self) -> "Matrix":
        """Raises ZeroDivisionError for a singular matrix."""
        return Matrix(self.dense().core.inv(), exact=self.exact).as_covariance()

    def as_covariance(self) -> "Matrix":
        """With the entries marked that are rounding noise beside the diagonal."""
        if self.exact:
            return self
        diagonal = [abs(self.core[j, j]) for j in range(self.core.nrows())]
        return self._marking_noise(diagonal, diagonal)

    def trace(self) -> fmpq:
        if self.left is not self.right:
            return self.dense().trace()
        if not self.left:
            return sum((self.core[j, j] for j in range(self.core.nrows())), fmpq(0))
        # tr(C·ZᵀZ) without the product, whose every fraction would have to be reduced.
        (a, under_a), (b, under_b) = self.core.numer_denom(), self.left.gram.numer_denom()
        total = sum(map(mul, a.entries(), b.entries()))
        return fmpq(total, under_a * under_b) + self.shift * self.left.n

    def is_zero(self) -> bool:
        if not self.core and not self.shift:
            return True
        # Z may have dependent columns, so the core alone does not tell; the sum of squares does.
        return bool(self.left or self.right) and (self.T @ self).trace() == 0

    def equals(self, other: "Matrix") -> bool:
        return self.shape == other.shape and (self - other).is_zero()

    def _block(self, rows: Sequence[int], columns: Sequence[int]) -> fmpq_mat:
        core = self.core
        is_vector = self.left and core.ncols() == 1
        if not (self.left and self.right) and not is_vector:
            core = submatrix(
                core,
                range(core.nrows()) if self.left else rows,
                range(core.ncols()) if self.right else columns,
            )
        if self.left:
            core = self.left.rows_at(rows) * core
        if self.right:
            core = core * self.right.rows_at(columns).transpose()
        if self.shift:
            ones = [int(i == j) for i in rows for j in columns]
            core += fmpq_mat(len(rows), len(columns), ones) * self.shift
        return core

    def _squared_lengths(self) -> list[fmpq]:
        assert self.left
        if self._lengths is None:
            squares = self.core.transpose() * self.left.gram * self.core
            self._lengths = [squares[j, j] for j in range(squares.nrows())]
        return self._lengths

    def _noise_floors(self, columns: Sequence[int]) -> list[fmpq]:
        if self.left and not self.right:
            return [NOISE * self._squared_lengths()[j] for j in columns]
        # The n×n matrices are projections, whose entries are on the scale of 1.
        return [NOISE if self.left else fmpq(0)] * len(columns)

    def _cleaned(self, value: fmpq, i: int, j: int, floor: fmpq) -> fmpq:
        """A tiny entry is rounding if its terms cancel. e⁻¹⁰⁰ in a column of e⁻ˣ is not."""
        if not value or value * value >= floor:
            return value
        if self.right or not self.left:
            return value if i == j and not self.shift and self.left is self.right else fmpq(0)
        row, gram = self.left.rows_at([i]), self.left.gram
        weights = ((k, self.core[k, j]) for k in range(self.left.width))
        terms = [weight * row[0, k] for k, weight in weights if weight**2 * gram[k, k] >= floor]
        total = sum(terms, fmpq(0))
        return total if total**2 > NOISE * sum(term**2 for term in terms) else fmpq(0)

    def _marking_noise(self, rows: Sequence[fmpq], columns: Sequence[fmpq]) -> "Matrix":
        noise = frozenset(
            (i, j)
            for i, a in enumerate(rows)
            for j, b in enumerate(columns)
            if arb(self.core[i, j]) ** 2 < arb(NOISE) * a * b
        )
        return replace(self, noise=noise)
