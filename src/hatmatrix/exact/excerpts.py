"""Chosen rows and columns of a matrix, which are copied only if their entries are needed."""

from functools import cached_property
from itertools import compress, count, repeat
from operator import eq

from flint import fmpq_mat

from hatmatrix.exact.tables import Places, multiplied, submatrix


class Excerpt:
    """source[rows, columns]. A source of None is an identity matrix, so the excerpt only picks."""

    def __init__(
        self, source: fmpq_mat | None, rows: Places, columns: Places, is_turned: bool = False
    ) -> None:
        """With `is_turned`, it is an excerpt of the source's transpose."""
        self._source = source
        self._is_turned = is_turned
        self.rows, self.columns = list(rows), list(columns)

    @classmethod
    def whole(cls, matrix: fmpq_mat) -> "Excerpt":
        return cls(matrix, range(matrix.nrows()), range(matrix.ncols()))

    @classmethod
    def identity(cls, size: int) -> "Excerpt":
        return cls(None, range(size), range(size))

    @property
    def only_picks(self) -> bool:
        return self._source is None

    @cached_property
    def value(self) -> fmpq_mat:
        source = self._source
        if source is None:
            return _ones_where_equal(self.rows, self.columns)
        rows, columns = (self.columns, self.rows) if self._is_turned else (self.rows, self.columns)
        if (rows, columns) != ([*range(source.nrows())], [*range(source.ncols())]):
            source = submatrix(source, rows, columns)
        return source.transpose() if self._is_turned else source

    def transpose(self) -> "Excerpt":
        return Excerpt(self._source, self.columns, self.rows, not self._is_turned)

    def picked(self, rows: Places | None, columns: Places | None) -> "Excerpt":
        """None keeps them all."""
        chosen = _within(self.rows, rows), _within(self.columns, columns)
        return Excerpt(self._source, *chosen, self._is_turned)

    def same_as(self, other: "Excerpt") -> bool:
        alike = self._source is other._source and (
            self.only_picks or self._is_turned == other._is_turned
        )
        if alike and (self.rows, self.columns) == (other.rows, other.columns):
            return True
        return self.value == other.value

    def is_surely_zero(self) -> bool:
        """Only a row or a column is looked into."""
        return min(len(self.rows), len(self.columns)) <= 1 and not self.value

    def __mul__(self, other: "Excerpt") -> "Excerpt":
        if self.only_picks and (rows := _matches(self.rows, self.columns)) is not None:
            return other.picked(rows, None)
        if other.only_picks and (columns := _matches(other.columns, other.rows)) is not None:
            return self.picked(None, columns)
        return Excerpt.whole(multiplied(self.value, other.value))


def _ones_where_equal(rows: Places, columns: Places) -> fmpq_mat:
    result = fmpq_mat(len(rows), len(columns))
    for i, row in enumerate(rows):
        if row is not None:
            for j in compress(count(), map(eq, columns, repeat(row))):
                result[i, j] = 1
    return result


def _within(places: Places, chosen: Places | None) -> Places:
    return places if chosen is None else [None if k is None else places[k] for k in chosen]


def _matches(lines: Places, across: Places) -> Places | None:
    """For each line of an identity's excerpt, where its 1 is. None if a line may have two."""
    used = [(place, k) for k, place in enumerate(across) if place is not None]
    where: dict[int | None, int] = dict(used)
    return [where.get(line) for line in lines] if len(where) == len(used) else None
