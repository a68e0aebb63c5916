"""Fractions of polynomials in letters, which FLINT works out many times faster than SymPy."""

from functools import cached_property
from typing import Any

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from hatmatrix.language.effort import check_bits, spend
from hatmatrix.language.faults import Refusal
from hatmatrix.language.scalars import Entry, NonFraction
from hatmatrix.language.spelling import GREEK

SPELT = {letter: word for word, letter in GREEK.items()} | {"λ": "lamda"}
"""Greek letters as SymPy's symbols are named."""

_MOST_TERMS = 400
"""Above or below the line. Nobody could read more."""


class LetterRatio(NonFraction):
    """A fraction in lowest terms with a letter in it. Beside a root it becomes a SymPy formula."""

    has_letters = True
    has_rounding = False

    def __init__(self, top: fmpq_mpoly, bottom: fmpq_mpoly) -> None:
        self.top = top
        self.bottom = bottom
        self.weight = len(top) + len(bottom)

    def __add__(self, other: Entry | int) -> Entry:
        if isinstance(other, fmpq | int):
            spend(self.weight)
            return LetterRatio(self.top + self.bottom * other, self.bottom)
        if not isinstance(other, LetterRatio):
            return self._in_sympy() + other
        a, b, c, d = self._beside(other)
        return _lowest(a + c, b) if b == d else _lowest(a * d + c * b, b * d)

    def __mul__(self, other: Entry | int) -> Entry:
        if isinstance(other, fmpq | int):
            spend(self.weight)
            return LetterRatio(self.top * other, self.bottom) if other else fmpq(0)
        if not isinstance(other, LetterRatio):
            return self._in_sympy() * other
        a, b, c, d = self._beside(other)
        return _lowest(a * c, b * d)

    def __rtruediv__(self, top: Entry | int) -> Entry:
        lead = self.top.leading_coefficient()
        return LetterRatio(self.bottom / lead, self.top / lead) * top

    def __str__(self) -> str:
        return str(self.tidied())

    def approximate(self) -> fmpq:
        raise Refusal("This needs numbers, and there are letters in it.")

    @cached_property
    def formula(self) -> Any:
        return self._converted(self.top, True) / self._converted(self.bottom, True)

    def tidied(self) -> Any:
        """As a person would leave it, in SymPy: a fraction is factored, with whole numbers."""
        import sympy

        if self.bottom.is_one():
            return self._converted(self.top)
        (above, tops), (below, bottoms) = self.top.factor(), self.bottom.factor()
        powers = [self._converted(factor) ** count for factor, count in tops]
        powers += [self._converted(factor) ** -count for factor, count in bottoms]
        scale = above / below
        return sympy.Mul(sympy.Rational(int(scale.p), int(scale.q)), *powers)

    def _converted(self, polynomial: fmpq_mpoly, signed: bool = False) -> Any:
        import sympy

        def symbol(code: str) -> Any:
            name = bytes.fromhex(code[1:]).decode()
            kind = {"positive" if name in ("σ", "λ") else "real": True} if signed else {}
            return sympy.Symbol(SPELT.get(name[0], name[0]) + name[1:], **kind)

        symbols = list(map(symbol, polynomial.context().names()))
        terms = (
            sympy.Mul(sympy.Rational(int(c.p), int(c.q)), *map(pow, symbols, map(int, powers)))
            for powers, c in polynomial.terms()
        )
        return sympy.Add(*terms)

    def _in_sympy(self) -> Entry:
        from hatmatrix.language.letters import InLetters

        spend(100 * self.weight)
        return InLetters(self.formula)

    def _beside(self, other: "LetterRatio") -> list[fmpq_mpoly]:
        """The tops and bottoms of both, in the same letters."""
        spend(15 + self.weight * other.weight / 4 + 3 * (self.weight + other.weight))
        parts = [self.top, self.bottom, other.top, other.bottom]
        if self.top.context() is other.top.context():
            return parts
        names = {*self.top.context().names(), *other.top.context().names()}
        spend(10 * len(names))
        ring = fmpq_mpoly_ctx.get(tuple(sorted(names)), "lex")
        return [part.project_to_context(ring) for part in parts]


def letter(name: str) -> LetterRatio:
    # FLINT wants names in ASCII.
    ring = fmpq_mpoly_ctx.get((f"x{name.encode().hex()}",), "lex")
    return LetterRatio(ring.gen(0), ring.constant(1))


def _lowest(top: fmpq_mpoly, bottom: fmpq_mpoly) -> Entry:
    if not bottom.is_one():
        spend(40 + 8 * (len(top) + len(bottom)))
        common = top.gcd(bottom)
        top, bottom = top / common, bottom / common
        top, bottom = top / bottom.leading_coefficient(), bottom / bottom.leading_coefficient()
    if top.is_constant() and bottom.is_one():
        return top.leading_coefficient()
    if max(len(top), len(bottom)) > _MOST_TERMS or top.total_degree() > _MOST_TERMS:
        raise Refusal("This formula would be too long to read. Try fewer letters.")
    check_bits(top.leading_coefficient().height_bits())
    return LetterRatio(top, bottom)
