"""Expressions as polynomials in factors that do not commute.

Two expressions have the same polynomial when they differ only by tidying: the order of terms,
like terms, arithmetic on numbers, I and 0, and needless brackets. A sum inside a product stays one
factor, because multiplying it out is a rule.
"""

from collections.abc import Hashable, Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Self

from flint import fmpq

from hatmatrix.language.sizes import ONE, SCALAR, Dimensions

MOST_TERMS = 100
RANDOM = "random"
"""The mark of whatever depends on the responses."""

_UNIT = fmpq(1)


class TooManyTerms(Exception):
    """Multiplying out would pass MOST_TERMS."""


class Head(StrEnum):
    """What an atom does to its operands."""

    LETTER = "letter"
    BRACKET = "bracket"
    INNER = "inner"
    """A run of factors from a row to a column, as eᵀe is. It is a number."""

    TRANSPOSE = "transpose"
    INVERSE = "inverse"
    TRACE = "trace"
    EXPECTATION = "expectation"
    COVARIANCE = "covariance"
    GRADIENT = "gradient"
    SERIES = "series"
    FUNCTION = "function"


class Atom(str):
    """One factor. It is its own canonical spelling, so words hash and sort at C speed."""

    head: Head
    name: str
    shape: Dimensions
    operands: tuple["Polynomial", ...]
    word: "Word"
    """The factors of an inner product."""

    size: int
    """How many letters it has."""

    marks: frozenset[Hashable]
    """The heads and names anywhere in it, so that it is quick to see what it depends on."""

    def __new__(
        cls,
        head: Head,
        shape: Dimensions,
        *operands: "Polynomial",
        name: str = "",
        word: "Word" = (),
        marks: Iterable[Hashable] = (),
    ) -> Self:
        inside = " ".join(word) or ",".join([operand.key for operand in operands])
        atom = super().__new__(
            cls, f"<{name}>" if head is Head.LETTER else f"{head}{name}({inside})"
        )
        atom.head, atom.name, atom.shape = head, name, shape
        atom.operands, atom.word = operands, word
        atom.marks = frozenset((head, name, *marks)).union(*[p.marks for p in operands or word])
        atom.size = sum([part.size for part in operands or word]) or 1
        if head in (Head.EXPECTATION, Head.COVARIANCE):
            atom.marks -= {RANDOM}
        return atom

    @cached_property
    def alone(self) -> "Polynomial":
        if self.head is Head.BRACKET:
            return self.operands[0]
        monomial = ((self,), ()) if self.shape == SCALAR else ((), (self,))
        return Polynomial({monomial: _UNIT}, self.shape)


Word = tuple[Atom, ...]
Monomial = tuple[Word, Word]
"""Sorted numbers, and then matrices in their order. No matrices means I."""


class Polynomial:
    """A sum of monomials, each with a coefficient that is not 0. It is never changed."""

    def __init__(self, terms: dict[Monomial, fmpq], shape: Dimensions) -> None:
        if len(terms) > MOST_TERMS:
            raise TooManyTerms
        self.terms = terms
        self.shape = shape

    @cached_property
    def key(self) -> str:
        """The same for two polynomials exactly when they have the same terms."""
        spelt = [f"{' '.join(n)}|{' '.join(w)}|{c}" for (n, w), c in self.terms.items()]
        return "+".join(sorted(spelt))

    @cached_property
    def marks(self) -> frozenset[Hashable]:
        return frozenset().union(*[atom.marks for n, w in self.terms for atom in n + w])

    @cached_property
    def size(self) -> int:
        return sum(atom.size for n, w in self.terms for atom in n + w)

    @property
    def word(self) -> Word:
        """The factors that it is within a product, leaving out any numbers."""
        if len(self.terms) == 1:
            return next(iter(self.terms))[1]
        return (Atom(Head.BRACKET, self.shape, self),)

    @property
    def atom(self) -> Atom | None:
        """The one factor that it is, if it is no more."""
        if len(self.terms) != 1:
            return None
        (((numbers, word), coefficient),) = self.terms.items()
        return (numbers + word)[0] if coefficient == 1 and len(numbers + word) == 1 else None

    def split(self) -> list["Polynomial"]:
        return [Polynomial({monomial: c}, self.shape) for monomial, c in self.terms.items()]

    def scaled(self, coefficient: fmpq | int, numbers: Word = ()) -> "Polynomial":
        if not numbers and coefficient == 1:
            return self
        terms = {(_sorted(n + numbers), w): c * coefficient for (n, w), c in self.terms.items()}
        return Polynomial(terms, self.shape)

    def minus(self, other: "Polynomial") -> "Polynomial":
        return total((self, other.scaled(-1)), self.shape)

    def factored(self, keeping: Hashable = None) -> tuple["Polynomial", "Polynomial"]:
        """The number that its terms share, and the rest. Atoms marked `keeping` stay in."""
        shared: list[Atom] | None = None
        for numbers, _ in self.terms:
            free = [atom for atom in numbers if keeping not in atom.marks]
            shared = free if shared is None else without(shared, without(shared, free))
        common = tuple(shared or ())
        rest = {(tuple(without(n, common)), w): c for (n, w), c in self.terms.items()}
        coefficient = rest[min(rest)]
        if not common and coefficient == 1:
            return UNIT, self
        core = Polynomial({monomial: c / coefficient for monomial, c in rest.items()}, self.shape)
        return number(coefficient, common), core


def without(atoms: Iterable[Atom], taken: Iterable[Atom]) -> list[Atom]:
    """With one copy removed for each that is taken."""
    left = list(atoms)
    for atom in taken:
        if atom in left:
            left.remove(atom)
    return left


def _sorted(numbers: Iterable[Atom]) -> Word:
    return tuple(sorted(numbers))


def number(value: fmpq | int, numbers: Word = ()) -> Polynomial:
    return Polynomial({(numbers, ()): fmpq(value)} if value else {}, SCALAR)


UNIT = number(1)


def zero(shape: Dimensions) -> Polynomial:
    return Polynomial({}, shape)


def identity(shape: Dimensions) -> Polynomial:
    return Polynomial({((), ()): _UNIT}, shape)


def total(parts: Iterable[Polynomial], shape: Dimensions) -> Polynomial:
    terms: dict[Monomial, fmpq] = {}
    for part in parts:
        for monomial, coefficient in part.terms.items():
            terms[monomial] = terms[monomial] + coefficient if monomial in terms else coefficient
    return Polynomial({monomial: c for monomial, c in terms.items() if c}, shape)


def product(parts: Iterable[Polynomial | Atom], shape: Dimensions) -> Polynomial:
    coefficient = _UNIT
    numbers: list[Atom] = []
    word: list[Atom] = []
    sums: list[Polynomial] = []
    for part in parts:
        if isinstance(part, Atom):
            (numbers if part.shape == SCALAR else word).append(part)
        elif not part.terms:
            return zero(shape)
        elif len(words := {w for _, w in part.terms}) > 1:
            factor, core = part.factored()
            sums += [factor] if factor is not UNIT else []
            word += core.word
        elif len(part.terms) > 1:
            sums.append(Polynomial({(n, ()): c for (n, _), c in part.terms.items()}, SCALAR))
            word += words.pop()
        else:
            (((own_numbers, own_word), own_coefficient),) = part.terms.items()
            coefficient *= own_coefficient
            numbers += own_numbers
            word += own_word
    word = _taking_inner_products(word, numbers)
    if len(word) == 1 and word[0].head is Head.BRACKET:
        result = word[0].operands[0].scaled(coefficient, tuple(numbers))
    else:
        result = Polynomial({(_sorted(numbers), tuple(word)): coefficient}, shape)
    for factor in sums:
        result = total([result.scaled(c, n) for (n, _), c in factor.terms.items()], shape)
    return divided_out(result, sparing=Head.INNER) if numbers or sums else result


def chained(*parts: Polynomial | Atom) -> Polynomial:
    """The product, with the shape that its factors give it."""
    shapes = [part.shape for part in parts if part.shape != SCALAR] or [SCALAR]
    return product(parts, Dimensions(shapes[0].rows, shapes[-1].columns))


def _taking_inner_products(word: Sequence[Atom], numbers: list[Atom]) -> list[Atom]:
    """The word without them. They are added to `numbers`."""
    left: list[Atom] = []
    start = None
    for atom in word:
        if atom.shape.rows == ONE:
            start = len(left)
        left.append(atom)
        if start is not None and atom.shape.columns == ONE:
            numbers.append(Atom(Head.INNER, SCALAR, word=tuple(left[start:])))
            del left[start:]
            start = None
    return left


def divided_out(polynomial: Polynomial, sparing: Hashable = None) -> Polynomial:
    """With D/D = 1 for each divisor D that is not marked `sparing`.

    A divisor that is a sum replaces its leading term, which makes the result unique.
    """
    for monomial, coefficient in polynomial.terms.items():
        numbers, word = monomial
        for atom in numbers:
            if atom.head is not Head.INVERSE or sparing in atom.marks:
                continue
            divisor = atom.operands[0]
            leading = max(divisor.terms, key=lambda each: (len(each[0]), each))
            rest = tuple(without(numbers, (atom, *leading[0])))
            if len(rest) == len(numbers) - 1 - len(leading[0]):
                share = coefficient / divisor.terms[leading]
                cancelled = Polynomial({(rest, word): share}, polynomial.shape)
                undone = [cancelled.scaled(-c, (*n, atom)) for (n, _), c in divisor.terms.items()]
                changed = total([polynomial, cancelled, *undone], polynomial.shape)
                return divided_out(changed, sparing)
    return polynomial
