"""The value of an expression: a matrix, in which a number is 1 × 1.

Without letters it is Σ √k·M over a few radicands k, where each M is a matrix of fractions. So
roots cost little more than fractions, and a quantity with a row for each observation keeps its
Z·C form, in which products need no pass over the rows.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, cast

from flint import fmpq, fmpq_mat

from hatmatrix.exact.frame import Frame
from hatmatrix.exact.matrix import Matrix
from hatmatrix.language import framed, scalars
from hatmatrix.language.effort import check_bits, check_entries, spend
from hatmatrix.language.faults import DoesNotExist, Refusal
from hatmatrix.language.scalars import DIGITS, ROUNDED, Entry, RootSum

Rows = Sequence[Sequence[Entry]]


@dataclass(frozen=True, eq=False)
class MatrixValue:
    """Either `terms`, from radicand to matrix, or `lettered`, its rows of entries."""

    terms: Mapping[int, Matrix]
    lettered: Rows = ()
    digits: int = DIGITS
    """How many can be trusted in a rounded entry."""

    @classmethod
    def of(cls, matrix: Matrix | fmpq_mat) -> "MatrixValue":
        matrix = matrix if isinstance(matrix, Matrix) else Matrix(matrix)
        return cls({1 if matrix.exact else ROUNDED: matrix})

    @classmethod
    def number(cls, entry: Entry | int, digits: int = DIGITS) -> "MatrixValue":
        if isinstance(entry, fmpq | int):
            return cls({1: Matrix(fmpq_mat(1, 1, [entry]))}, (), digits)
        return cls.from_rows([[entry]], digits)

    @classmethod
    def from_rows(cls, rows: Rows, digits: int = DIGITS) -> "MatrixValue":
        height, width = len(rows), len(rows[0]) if rows else 0
        flat = [entry for row in rows for entry in row]
        spend(len(flat))
        if all(type(entry) is fmpq for entry in flat):
            return cls({1: Matrix(fmpq_mat(height, width, cast(list[fmpq], flat)))}, (), digits)
        cores: dict[int, fmpq_mat] = {}
        for place, entry in enumerate(flat):
            if not isinstance(entry, fmpq | RootSum):
                return cls({}, rows, digits)
            for radicand, coefficient in scalars.terms_of(entry).items():
                factor, radicand = scalars.like_root(radicand, cores)
                if radicand not in cores:
                    spend(len(flat) / 2)
                    cores[radicand] = fmpq_mat(height, width)
                cores[radicand][divmod(place, width)] = coefficient * factor
        return cls({k: Matrix(core, exact=k != ROUNDED) for k, core in cores.items()}, (), digits)

    @property
    def shape(self) -> tuple[int, int]:
        return (len(self.lettered), len(self.lettered[0])) if self.lettered else self._first.shape

    @property
    def is_number(self) -> bool:
        return self.shape == (1, 1)

    @property
    def exact(self) -> bool:
        if self.lettered:
            return not any(scalars.has_rounding(entry) for row in self.lettered for entry in row)
        return ROUNDED not in self.terms

    @property
    def fractions(self) -> Matrix | None:
        """The matrix itself, if every entry is exactly a fraction."""
        return self.terms.get(1) if len(self.terms) == 1 else None

    @property
    def frames(self) -> tuple[Frame | None, Frame | None]:
        """Those that its rows and its columns are kept in."""
        return (None, None) if self.lettered else (self._first.left, self._first.right)

    @property
    def entry(self) -> Entry:
        """Of a 1 × 1 matrix."""
        matrix = self.fractions
        if matrix and (core := framed.plain(matrix)) is not None:
            return core[0, 0]
        return self.block([0], [0])[0][0]

    @property
    def T(self) -> "MatrixValue":
        if self.lettered:
            return replace(self, lettered=list(zip(*self.lettered, strict=True)))
        return self.mapped(lambda matrix: matrix.T)

    def mapped(self, linear: Callable[[Matrix], Matrix]) -> "MatrixValue":
        """With a linear map applied to each term. It has no letters."""
        return MatrixValue({k: linear(m) for k, m in self.terms.items()}, (), self.digits)

    def block(self, rows: Sequence[int], columns: Sequence[int]) -> list[list[Entry]]:
        """Some of the entries, counted from 0."""
        if self.lettered:
            return [[self.lettered[i][j] for j in columns] for i in rows]
        check_entries(len(rows), len(columns))
        tables = {k: framed.entries(m, rows, columns) for k, m in self.terms.items()}
        if tables.keys() == {1}:
            return cast(list[list[Entry]], tables[1])

        def entry(i: int, j: int) -> Entry:
            terms = {k: table[i][j] for k, table in tables.items() if table[i][j]}
            if ROUNDED in terms or tables.keys() == {ROUNDED}:
                return scalars.rounded(scalars.approximate(RootSum(terms)))
            return RootSum(terms) if terms.keys() - {1} else terms.get(1, fmpq(0))

        spend(2 * len(rows) * len(columns) * len(tables))
        return [[entry(i, j) for j in range(len(columns))] for i in range(len(rows))]

    def rows(self) -> list[list[Entry]]:
        """Every entry. Raises Refusal if there are too many."""
        return self.block(*map(range, self.shape))

    def flat(self) -> list[Entry]:
        return [entry for row in self.rows() for entry in row]

    def entrywise(self, function: Callable[[Entry], Entry]) -> "MatrixValue":
        if 0 in self.shape:
            return self
        spend(3 * self.shape[0] * self.shape[1])
        return MatrixValue.from_rows([list(map(function, row)) for row in self.rows()], self.digits)

    def strings(self) -> list[list[str]]:
        """Every entry in SymPy's syntax."""
        return [[scalars.in_sympy_syntax(e, self.digits) for e in row] for row in self.rows()]

    def to_sympy(self) -> Any:
        """A SymPy number, or else a SymPy matrix."""
        import sympy

        from hatmatrix.language.letters import to_sympy

        flat = [
            to_sympy(entry, self.digits) if isinstance(entry, fmpq | RootSum) else entry.tidied()
            for entry in self.flat()
        ]
        return flat[0] if self.is_number else sympy.Matrix(*self.shape, flat)

    def whole(self, meaning: str) -> int:
        """Raises DoesNotExist, naming what it was to be, unless it is a whole number."""
        entry = self.entry if self.is_number else None
        if not isinstance(entry, fmpq) or entry.q != 1:
            raise DoesNotExist(f"{meaning} must be a whole number.")
        if entry.height_bits() > 62:
            raise Refusal(f"{meaning} is far too large.")
        return int(entry)

    def rounded(self) -> "MatrixValue":
        """With one rounded term, for a matrix without letters."""
        if self.terms.keys() == {ROUNDED}:
            return self
        parts = (m * scalars.root_of(k) if k > 1 else m for k, m in self.terms.items())
        total = replace(reduce(framed.added, parts), exact=False)
        return MatrixValue({ROUNDED: total}, (), self.digits)

    def __add__(self, other: "MatrixValue") -> "MatrixValue":
        digits = min(self.digits, other.digits)
        has_rounded = ROUNDED in self.terms or ROUNDED in other.terms
        if self.lettered or other.lettered or (has_rounded and not any(self.frames)):
            pairs = zip(self.rows(), other.rows(), strict=True)
            rows = [[a + b for a, b in zip(*pair, strict=True)] for pair in pairs]
            return MatrixValue.from_rows(rows, digits)
        a, b = (self.rounded(), other.rounded()) if has_rounded else (self, other)
        return _gathered([*a.terms.items(), *b.terms.items()], digits)

    def __neg__(self) -> "MatrixValue":
        return self.times(fmpq(-1))

    def __sub__(self, other: "MatrixValue") -> "MatrixValue":
        return self + -other

    def times(self, factor: Entry | int) -> "MatrixValue":
        if self.lettered or not isinstance(factor, fmpq | int | RootSum):
            return self.entrywise(lambda entry: entry * factor)
        if not isinstance(factor, RootSum):
            return self.mapped(lambda matrix: framed.scaled(matrix, fmpq(factor)))
        if ROUNDED in self.terms or ROUNDED in factor.terms:
            return self.rounded().times(scalars.approximate(factor))
        return _products(self.terms, factor.terms, framed.scaled, self.digits)

    def __matmul__(self, other: "MatrixValue") -> "MatrixValue":
        """The matrix product. A 1 × 1 factor multiplies as a number."""
        digits = min(self.digits, other.digits)
        left, right = self.fractions, other.fractions
        if left and right and left.shape[1] == right.shape[0] != 1:
            return MatrixValue({1: framed.multiplied(left, right)}, (), digits)
        if self.is_number or other.is_number:
            number, rest = (self, other) if self.is_number else (other, self)
            product = rest.times(number.entry)
            return product if product.digits == digits else replace(product, digits=digits)
        if self.lettered or other.lettered:
            check_entries(self.shape[0], other.shape[1])
            spend(self.shape[0] * self.shape[1] * other.shape[1] * 5)
            columns = other.T.rows()
            rows = [[_dot(row, column) for column in columns] for row in self.rows()]
            return MatrixValue.from_rows(rows, digits)
        if ROUNDED in self.terms or ROUNDED in other.terms:
            a, b = (v._first if v.fractions else v.rounded()._first for v in (self, other))
            return MatrixValue({ROUNDED: framed.multiplied(a, b)}, (), digits)
        return _products(self.terms, other.terms, framed.multiplied, digits)

    def trace(self) -> Entry:
        if self.lettered:
            return sum((row[k] for k, row in enumerate(self.lettered)), fmpq(0))
        parts = (RootSum({k: framed.trace(m)}) for k, m in self.terms.items())
        return sum(parts, fmpq(0))

    def squared_length(self) -> Entry:
        """The sum of the squares of the entries."""
        narrow = self if self.shape[0] >= self.shape[1] else self.T
        return (narrow.T @ narrow).trace()

    def is_zero(self) -> bool:
        if self.lettered:
            return False
        return all(m.is_zero() for m in (self if self.exact else self.rounded()).terms.values())

    def equals(self, other: "MatrixValue") -> bool:
        """Exactly, or to the digits that rounded entries can be trusted for."""
        if self.shape != other.shape:
            return False
        if self.fractions and other.fractions:
            cores = framed.plain(self.fractions), framed.plain(other.fractions)
            if all(c is not None for c in cores):
                return bool(cores[0] == cores[1])
        gap = self - other
        if gap.is_zero():
            return True
        if gap.exact:
            return False
        sizes = [scalars.approximate(value.squared_length()) for value in (gap, self, other)]
        scale = max(sizes[1:]) if min(sizes[1:]) else 1
        return sizes[0] * fmpq(100) ** (gap.digits - 4) <= scale

    def checked(self) -> "MatrixValue":
        """Raises Refusal if its numbers have grown too long."""
        for matrix in self.terms.values():
            check_bits(framed.bits(matrix))
        return self

    @property
    def _first(self) -> Matrix:
        return next(iter(self.terms.values()))


def _dot(row: Sequence[Entry], column: Sequence[Entry]) -> Entry:
    return sum((a * b for a, b in zip(row, column, strict=True)), fmpq(0))


def _products(
    left: Mapping[int, Matrix],
    right: Mapping[int, Any],
    multiply: Callable[[Matrix, Any], Matrix],
    digits: int,
) -> MatrixValue:
    terms = []
    for j, a in left.items():
        for k, b in right.items():
            factor, radicand = scalars.product_of_roots(j, k)
            product = multiply(a, b)
            terms.append((radicand, product if factor == 1 else product * factor))
    return _gathered(terms, digits)


def _gathered(terms: Iterable[tuple[int, Matrix]], digits: int) -> MatrixValue:
    total: dict[int, Matrix] = {}
    for radicand, matrix in terms:
        if radicand > 1:
            spend(len(total))
            factor, radicand = scalars.like_root(radicand, total)
            matrix = matrix if factor == 1 else matrix * factor
        total[radicand] = framed.added(total[radicand], matrix) if radicand in total else matrix
    if len(total) > 1 or 1 not in total:
        zero = next(iter(total.values()))
        total = {k: m for k, m in total.items() if not m.is_zero()}
        total = total or {1 if zero.exact else ROUNDED: zero * 0}
        if len({(id(m.left), id(m.right)) for m in total.values()}) > 1:
            total = {k: framed.dense(m) for k, m in total.items()}
    return MatrixValue(total, (), digits)
