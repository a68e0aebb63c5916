"""Formulas that need SymPy: roots or functions of letters, nested roots, and complex numbers."""

from collections.abc import Callable
from typing import Any

import sympy
from flint import fmpq

from hatmatrix.language.effort import spend
from hatmatrix.language.faults import DoesNotExist, Refusal
from hatmatrix.language.ratios import SPELT, LetterRatio
from hatmatrix.language.scalars import (
    DIGITS,
    ROUNDED,
    Entry,
    NonFraction,
    RootSum,
    gathered,
    is_rounded,
    rounded,
)

SympyValue = Any
"""SymPy publishes no types."""

_PLACES = 2 * DIGITS


class InLetters(NonFraction):
    """A SymPy formula, kept as one fraction in lowest terms."""

    __slots__ = ("formula", "weight")

    def __init__(self, formula: SympyValue) -> None:
        self.formula = formula
        self.weight = _weight(formula)
        """About how many terms it has."""

    def __add__(self, other: Entry | int) -> Entry:
        return _combined(self, other, sympy.Add) if other else self

    def __mul__(self, other: Entry | int) -> Entry:
        return _combined(self, other, sympy.Mul) if other else fmpq(0)

    def __rtruediv__(self, top: Entry | int) -> Entry:
        return _combined(InLetters(1 / self.formula), top, sympy.Mul)

    def __str__(self) -> str:
        return str(self.tidied())

    @property
    def has_letters(self) -> bool:
        return bool(self.formula.free_symbols)

    @property
    def has_rounding(self) -> bool:
        return bool(self.formula.has(sympy.Float))

    @property
    def is_real_number(self) -> bool:
        return not self.has_letters and not self.formula.has(sympy.I)

    def tidied(self) -> SympyValue:
        """As a person would leave it: with common factors taken out, and plain symbols."""
        formula = self.formula
        if self.weight < 60 and formula.free_symbols and not formula.is_polynomial():
            formula = sympy.factor(formula)
        shorter = {f: sympy.Float(f, DIGITS) for f in formula.atoms(sympy.Float)}
        return formula.xreplace(shorter | {s: sympy.Symbol(s.name) for s in formula.free_symbols})

    def approximate(self) -> fmpq:
        if self.formula.free_symbols:
            raise Refusal("This needs numbers, and there are letters in it.")
        number = self.formula.evalf(_PLACES, chop=True)
        if not number.is_real:
            raise DoesNotExist("This is a complex number.")
        ratio = sympy.Rational(number)
        return fmpq(ratio.p, ratio.q)


def glyph_of(name: str) -> str:
    """The name of a symbol as it was typed: β_0 for beta_0."""
    stem, line, rest = name.partition("_")
    return {word: glyph for glyph, word in SPELT.items()}.get(stem, stem) + line + rest


def to_sympy(entry: Entry | int, digits: int = _PLACES) -> SympyValue:
    if isinstance(entry, InLetters | LetterRatio):
        return entry.formula
    if is_rounded(entry):
        assert isinstance(entry, RootSum)
        return sympy.Float(to_sympy(entry.terms[ROUNDED]), digits)
    if isinstance(entry, RootSum):
        return sympy.Add(*(to_sympy(c) * _root(k) for k, c in entry.terms.items()))
    return sympy.Rational(int(fmpq(entry).p), int(fmpq(entry).q))


def _root(radicand: int) -> SympyValue:
    # SymPy would try to factor a long radicand.
    if radicand.bit_length() < 200:
        return sympy.sqrt(radicand)
    return sympy.Pow(radicand, sympy.S.Half, evaluate=False)


def from_sympy(formula: SympyValue) -> Entry:
    """The simplest kind of entry that can hold it."""
    if formula.has(sympy.zoo, sympy.nan, sympy.oo):
        raise DoesNotExist("This divides by zero.")
    if formula.has(sympy.sin) and formula.has(sympy.cos):
        squares = {s**2: 1 - sympy.cos(*s.args) ** 2 for s in formula.atoms(sympy.sin)}
        formula = min(formula, sympy.expand(formula.xreplace(squares)), key=_weight)
    if formula.free_symbols:
        return InLetters(formula)
    if formula.has(sympy.Float) and not formula.has(sympy.I):
        return rounded(InLetters(formula).approximate())
    terms = []
    for term in sympy.Add.make_args(formula):
        factor, rest = term.as_coeff_Mul()
        is_root = rest == 1 or (rest.is_Pow and rest.exp == sympy.S.Half and rest.base.is_Integer)
        if not (is_root and factor.is_Rational):
            return InLetters(formula) if formula.evalf(_PLACES, chop=True) != 0 else fmpq(0)
        terms.append((int(rest**2), fmpq(factor.p, factor.q)))
    return gathered(terms)


def square_root(entry: Entry) -> Entry:
    formula = to_sympy(entry)
    spend(3000 + 100 * _weight(formula) ** 2)
    if formula.free_symbols:
        return from_sympy(sympy.sqrt(sympy.factor(formula)))
    root = sympy.sqrt(formula)
    return from_sympy(sympy.expand(sympy.sqrtdenest(root)) if _weight(formula) < 8 else root)


def applied(function: Callable[..., SympyValue], *entries: Entry) -> Entry:
    spend(2000)
    return from_sympy(function(*map(to_sympy, entries)))


def _weight(formula: SympyValue) -> int:
    return sum(map(_weight, formula.args)) if formula.args else 1


def _combined(first: InLetters, other: Entry | int, operation: SympyValue) -> Entry:
    a, b = first.formula, to_sympy(other)
    weights = first.weight, other.weight if isinstance(other, InLetters | LetterRatio) else 1
    divides = any(power.exp.is_negative for part in (a, b) for power in part.atoms(sympy.Pow))
    size = weights[0] * weights[1] if divides or operation is sympy.Mul else sum(weights)
    spend((1200 + 25 * size + 120 * sum(weights)) if divides else (60 + 15 * size))
    formula = operation(a, b)
    if not divides:
        return from_sympy(sympy.expand(formula) if operation is sympy.Mul else formula)
    # Cancelling treats a root as a letter, so its square is only seen by multiplying out again.
    top, bottom = map(sympy.expand, sympy.fraction(sympy.cancel(formula)))
    return from_sympy(top / bottom)
