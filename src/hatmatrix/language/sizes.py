"""Sizes such as 3, n and p + 1, and the shapes that are made of them."""

from collections.abc import Callable
from typing import NamedTuple


class Size(NamedTuple):
    """A count of rows or columns: a whole number plus multiples of named sizes."""

    constant: int = 0
    terms: tuple[tuple[str, int], ...] = ()

    @classmethod
    def named(cls, name: str) -> "Size":
        return cls(0, ((name, 1),))

    @property
    def name(self) -> str | None:
        """Of a size that is just one named size."""
        alone = not self.constant and len(self.terms) == 1 and self.terms[0][1] == 1
        return self.terms[0][0] if alone else None

    def plus(self, other: "Size", times: int = 1) -> "Size":
        counts = dict(self.terms)
        for name, count in other.terms:
            counts[name] = counts.get(name, 0) + count * times
        terms = tuple(sorted(term for term in counts.items() if term[1]))
        return Size(self.constant + other.constant * times, terms)

    def substituted(self, size_of: Callable[[str], "Size"]) -> "Size":
        if name := self.name:
            return size_of(name)
        total = Size(self.constant)
        for name, count in self.terms:
            total = total.plus(size_of(name), count)
        return total

    def text(self, spell: Callable[[str], str] = str) -> str:
        """Such as "(n − 1)"."""
        if not self.terms:
            return str(self.constant)
        pieces = [
            (count, (str(abs(count)) if abs(count) > 1 else "") + spell(name))
            for name, count in sorted(self.terms, key=lambda term: term[1] < 0)
        ]
        if self.constant:
            pieces.append((self.constant, str(abs(self.constant))))
        written = " ".join(f"{'+' if count > 0 else '−'} {piece}" for count, piece in pieces)
        return f"({written.removeprefix('+ ')})" if len(pieces) > 1 else pieces[0][1]


class Dimensions(NamedTuple):
    """Rows and columns. A number is 1 × 1."""

    rows: Size
    columns: Size

    @property
    def T(self) -> "Dimensions":
        return Dimensions(self.columns, self.rows)

    @classmethod
    def of(cls, rows: int, columns: int) -> "Dimensions":
        return cls(Size(rows), Size(columns))


ONE = Size(1)
SCALAR = Dimensions(ONE, ONE)
