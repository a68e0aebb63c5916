"""Single numbers: fractions, sums of square roots, rounded numbers, and formulas in letters."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Union

from flint import arb, ctx, fmpq, fmpz

from hatmatrix.language.effort import spend
from hatmatrix.language.faults import DoesNotExist, Refusal

if TYPE_CHECKING:
    from hatmatrix.language.letters import InLetters
    from hatmatrix.language.ratios import LetterRatio

Entry = Union[fmpq, "RootSum", "LetterRatio", "InLetters"]

ROUNDED = 0
"""In place of a radicand: the coefficient is a rounded value of the number itself."""

BITS = 192
DIGITS = 30
"""Of a rounded number, that are shown and compared."""

_SMALL_PRIMES = math.prod(k for k in range(2, 1000) if fmpz(k).is_prime())
_CANCELLED = fmpq(1, 10**DIGITS)
_SURELY_SQUARE_FREE = 2**48


def rounded_to_bits(ball: arb) -> fmpq:
    if not ball.is_finite():
        raise DoesNotExist("This has no finite real value.")
    if ball.contains(0):
        return fmpq(0)
    if not arb(10) ** -3000 < abs(ball) < arb(10) ** 3000:
        raise Refusal("This number is too large or too small to work with.")
    return ball.mid().fmpq()


@lru_cache(maxsize=512)
def root_of(radicand: int) -> fmpq:
    """√radicand, rounded. A rounded term's factor is 1."""
    return fmpq(math.isqrt(radicand << 2 * BITS), 1 << BITS) if radicand > 1 else fmpq(1)


def product_of_roots(a: int, b: int) -> tuple[int, int]:
    """k and c with √a·√b = k√c."""
    common = math.gcd(a, b)
    return common, (a // common) * (b // common)


def like_root(radicand: int, among: Iterable[int]) -> tuple[fmpq | int, int]:
    """k and c with √radicand = k√c, where c is one of `among` if any will do.

    Long radicands are not factored fully, so two of them can differ by a square.
    """
    for other in among:
        if other and max(other, radicand) > _SURELY_SQUARE_FREE and other != radicand:
            both = fmpz(other * radicand)
            if both.is_square():
                return fmpq(both.isqrt(), other), other
    return 1, radicand


class NonFraction(ABC):
    """An entry that is not an fmpq, with the arithmetic that follows from +, × and 1/x."""

    __slots__ = ()

    @abstractmethod
    def __add__(self, other: Entry | int) -> Entry: ...

    @abstractmethod
    def __mul__(self, other: Entry | int) -> Entry: ...

    @abstractmethod
    def __rtruediv__(self, top: Entry | int) -> Entry: ...

    def __radd__(self, other: Entry | int) -> Entry:
        return self.__add__(other)

    def __rmul__(self, other: Entry | int) -> Entry:
        return self.__mul__(other)

    def __neg__(self) -> Entry:
        return self * -1

    def __sub__(self, other: Entry | int) -> Entry:
        return self + -other

    def __rsub__(self, other: Entry | int) -> Entry:
        return -self + other

    def __truediv__(self, other: Entry | int) -> Entry:
        return self * (fmpq(1) / other)


class RootSum(NonFraction):
    """A number Σ c·√k that is not a fraction, or a rounded number. `terms` maps k to c."""

    __slots__ = ("terms",)

    def __init__(self, terms: Mapping[int, fmpq]) -> None:
        self.terms = terms

    def __add__(self, other: Entry | int) -> Entry:
        if not isinstance(other, RootSum | fmpq | int):
            return NotImplemented
        if is_rounded(self) or is_rounded(other):
            a, b = approximate(self), approximate(other)
            return rounded(a + b if abs(a + b) > _CANCELLED * abs(a) else fmpq(0))
        return gathered([*self.terms.items(), *terms_of(other).items()])

    def __mul__(self, other: Entry | int) -> Entry:
        if not isinstance(other, RootSum | fmpq | int):
            return NotImplemented
        if is_rounded(self) or is_rounded(other):
            return rounded(approximate(self) * approximate(other))
        pairs = [(a, b) for a in self.terms.items() for b in terms_of(other).items()]
        products = ((product_of_roots(j, k), c * d) for (j, c), (k, d) in pairs)
        return gathered([(radicand, factor * c) for (factor, radicand), c in products])

    def __rtruediv__(self, top: Entry | int) -> Entry:
        """By conjugates, each of which rids the denominator of one root."""
        if is_rounded(self):
            return top * rounded(1 / approximate(self))
        prime = max(self.terms)
        for radicand in sorted(self.terms) * 2:
            prime = math.gcd(prime, radicand) if math.gcd(prime, radicand) > 1 else prime
        conjugate = RootSum({k: c if k % prime else -c for k, c in self.terms.items()})
        return top * conjugate / (self * conjugate)

    def __bool__(self) -> bool:
        return any(self.terms.values())


def rounded(value: fmpq) -> RootSum:
    if value.height_bits() > 4 * BITS:
        with ctx.workprec(2 * BITS):
            value = arb(value).mid().fmpq()
    return RootSum({ROUNDED: value})


def is_rounded(entry: Entry | int) -> bool:
    return isinstance(entry, RootSum) and ROUNDED in entry.terms


def has_rounding(entry: Entry) -> bool:
    """Whether it is a rounded number, or a formula with one in it."""
    return is_rounded(entry) if isinstance(entry, fmpq | RootSum) else entry.has_rounding


def has_letters(entry: Entry) -> bool:
    return not isinstance(entry, fmpq | RootSum) and entry.has_letters


def terms_of(entry: RootSum | fmpq | int) -> Mapping[int, fmpq]:
    return entry.terms if isinstance(entry, RootSum) else {1: fmpq(entry)}


def gathered(terms: list[tuple[int, fmpq]]) -> Entry:
    total: dict[int, fmpq] = {}
    spend(3 + sum(2 + (c.height_bits() / 600) ** 2 for _, c in terms) + len(terms) ** 2 / 50)
    for radicand, coefficient in terms:
        factor, radicand = like_root(radicand, total)
        total[radicand] = total.get(radicand, 0) + coefficient * factor
    total = {radicand: c for radicand, c in total.items() if c}
    return RootSum(total) if total.keys() - {1} else total.get(1, fmpq(0))


def approximate(entry: Entry | int) -> fmpq:
    """Raises Refusal for letters, and DoesNotExist for a complex number."""
    if isinstance(entry, fmpq | int):
        return fmpq(entry)
    if isinstance(entry, RootSum):
        return sum((c * root_of(radicand) for radicand, c in entry.terms.items()), fmpq(0))
    return entry.approximate()


def sign_of(entry: Entry) -> int:
    value = approximate(entry) if entry else 0
    return (value > 0) - (value < 0)


def square_root(entry: Entry) -> Entry:
    """Exact unless the number is rounded. Raises DoesNotExist for a negative number."""
    if isinstance(entry, fmpq | RootSum) and sign_of(entry) < 0:
        raise DoesNotExist("A negative number has no real square root.")
    if isinstance(entry, fmpq):
        (above, top), (below, bottom) = _square_part(entry.p), _square_part(entry.q)
        return gathered([(top * bottom, fmpq(above, below * bottom))])
    if is_rounded(entry):
        with ctx.workprec(BITS):
            return rounded(rounded_to_bits(arb(approximate(entry)).sqrt()))
    from hatmatrix.language import letters

    return letters.square_root(entry)


def _square_part(number: fmpz) -> tuple[int, int]:
    """a and b with number = a²b."""
    if number.is_square():
        return int(number.isqrt()), 1
    bits = number.bit_length()
    spend(20 + bits)
    outside, inside = 1, 1
    for prime, count in number.factor() if bits < 64 else _small_factors(number):
        outside *= int(prime) ** (count // 2)
        inside *= int(prime) ** (count % 2)
    return outside, inside


def _small_factors(number: fmpz) -> list[tuple[fmpz, int]]:
    """The primes below 1000, and then all the rest as one factor or one square."""
    factors = []
    for prime, _ in number.gcd(_SMALL_PRIMES).factor():
        count = 0
        while not number % prime:
            number, count = number // prime, count + 1
        factors.append((prime, count))
    return [*factors, (number.isqrt(), 2) if number.is_square() else (number, 1)]


def in_sympy_syntax(entry: Entry, digits: int = DIGITS) -> str:
    """Such as "9/7" or "2*sqrt(6)/3", or a decimal for a rounded number."""
    if not isinstance(entry, RootSum):
        return str(entry)
    if is_rounded(entry):
        from hatmatrix.notation import decimal

        return decimal(entry.terms[ROUNDED], digits=digits).ascii

    def term(radicand: int, c: fmpq) -> str:
        if radicand == 1:
            return str(abs(c))
        top = "" if abs(c.p) == 1 else f"{abs(c.p)}*"
        return f"{top}sqrt({fmpz(radicand)})" + ("" if c.q == 1 else f"/{c.q}")

    pieces = (f"{'-' if c < 0 else '+'} {term(k, c)}" for k, c in sorted(entry.terms.items()))
    text = " ".join(pieces)
    return text[2:] if text[0] == "+" else f"-{text[2:]}"
