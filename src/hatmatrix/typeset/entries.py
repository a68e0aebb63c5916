"""Writes the calculator's values: fractions, roots, rounded numbers and formulas in letters."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from flint import fmpq

from hatmatrix.language import scalars
from hatmatrix.language.ratios import LetterRatio
from hatmatrix.language.scalars import Entry, RootSum
from hatmatrix.language.spelling import BAR, HAT
from hatmatrix.language.values import MatrixValue
from hatmatrix.notation import Glyph, NumberStyle, Numeral
from hatmatrix.notation.alike import alike
from hatmatrix.typeset.elision import dots, shown
from hatmatrix.typeset.parts import (
    Bracketed,
    Lettered,
    Numbered,
    OperatorName,
    Part,
    Quoted,
    Radical,
    Scripted,
    Sign,
    Stacked,
    beside,
    table,
)
from hatmatrix.typeset.precedence import (
    Binding,
    Written,
    added,
    operand,
    product,
    signed,
    whole_number,
)

_LONGEST_ROOTS = 30
"""Digits in a sum of roots, past which it is shown as a decimal."""

_ACCENTS = {HAT: "hat", BAR: "bar"}


def name_part(name: str, bold: bool = False, below: Part = "") -> Part:
    """A user's name: a letter with its accent and subscript, or else a word."""
    found = re.fullmatch(
        rf"([A-Za-zΑ-Ωα-ω])([{HAT}{BAR}]?)(?:_(\w+|[*⊥])|([0-9]+))?",
        unicodedata.normalize("NFD", name),
    )
    if not found:
        return Scripted(Quoted(name), below) if below else Quoted(name)
    letter = Lettered(Glyph(found[1], _ACCENTS.get(found[2], "")), bold)
    label = found[3] or found[4] or ""
    below = beside(label if label.isdigit() or not label else Quoted(label), below)
    return Scripted(letter, below) if below else letter


def _corner(value: MatrixValue) -> list[Entry]:
    places = ([k for k in shown(size) if k is not None] for size in value.shape)
    return [entry for row in value.block(*places) for entry in row]


def _is_decimal(entry: Entry, style: NumberStyle) -> bool:
    if not isinstance(entry, RootSum):
        is_nested = not isinstance(entry, fmpq | LetterRatio) and entry.is_real_number
        return is_nested and style.decimals
    length = sum(c.height_bits() + k.bit_length() for k, c in entry.terms.items())
    return scalars.is_rounded(entry) or style.decimals or length > 3.3 * _LONGEST_ROOTS


def _numerals(flat: list[Entry], style: NumberStyle) -> tuple[int, list[Numeral]] | None:
    """A common denominator and the entries, unless some are kept as roots or letters."""
    if not all(isinstance(entry, fmpq) or _is_decimal(entry, style) for entry in flat):
        return None
    numbers = list(map(scalars.approximate, flat))
    exact = all(isinstance(entry, fmpq) for entry in flat)
    if len(flat) == 1:
        return 1, [style.numeral(numbers[0], exact)]
    return style.factored(numbers, exact) if exact else (1, alike(numbers, exact, style))


def is_rounded_in(value: MatrixValue, style: NumberStyle) -> bool:
    """Whether what is written is not exactly the value."""
    flat = _corner(value)
    if flat and (found := _numerals(flat, style)):
        return any(numeral.rounded for numeral in found[1])
    if len(flat) == 1:
        return scalars.has_rounding(flat[0])
    return any(is_rounded_in(MatrixValue.number(entry), style) for entry in flat)


def value_written(value: MatrixValue, style: NumberStyle, bar: int | None = None) -> Written:
    """With a `bar`, no factor is taken out, and a bar follows that many columns."""
    flat = _corner(value)
    if not flat:
        return Written([table([[""]])])
    if value.is_number:
        return entry_written(flat[0], style)
    denominator, numerals = (bar is None and _numerals(flat, style)) or (1, [])
    cells: Iterator[Part] = iter(
        [beside(Numbered(numeral)) for numeral in numerals]
        or [beside(*signed(entry_written(e, style))) for e in flat]
    )
    rows, columns = map(shown, value.shape)
    matrix = table(
        [
            [Sign(dots(i, j)) if i is None or j is None else next(cells) for j in columns]
            for i in rows
        ],
        (bar or 0) if None not in columns else 0,
    )
    if denominator == 1:
        return Written([matrix], tall=True)
    return Written([matrix], Binding.PRODUCT, tall=True, denominator=Stacked("1", str(denominator)))


def entry_written(entry: Entry, style: NumberStyle) -> Written:
    if found := _numerals([entry], style):
        numeral = found[1][0]
        is_simple = numeral.denominator is None and numeral.exponent is None
        part = Numbered(numeral._replace(negative=False))
        return Written([part], Binding.ATOM if is_simple else Binding.PRODUCT, numeral.negative, "")
    if isinstance(entry, RootSum):
        return added([_root_term(*term) for term in sorted(entry.terms.items())], tidy=False)
    assert not isinstance(entry, fmpq)
    return _formula(entry.tidied(), style)


def _root_term(radicand: int, factor: fmpq) -> Written:
    count = "" if abs(factor.p) == 1 and radicand > 1 else str(abs(factor.p))
    top = beside(count, Radical(str(radicand)) if radicand > 1 else "")
    return Written(
        [top if factor.q == 1 else Stacked(top, str(factor.q))], Binding.PRODUCT, factor < 0, ""
    )


def _formula(formula: Any, style: NumberStyle) -> Written:
    """A SymPy expression, of the kinds that arithmetic on letters makes."""
    import sympy

    from hatmatrix.language.letters import from_sympy, glyph_of

    def part(inner: Any) -> Part:
        return beside(*signed(_formula(inner, style)))

    if formula.is_Integer:
        return whole_number(str(abs(formula)), bool(formula < 0))
    if formula.is_Float:
        return entry_written(from_sympy(formula), style)
    if formula.is_Atom and not formula.is_Rational:
        name = {sympy.I: "i", sympy.pi: "π", sympy.E: "e"}.get(formula) or glyph_of(formula.name)
        return Written([name_part(name)])
    if formula.is_Add:
        terms = formula.as_ordered_terms()
        if terms[0].could_extract_minus_sign() and not terms[-1].could_extract_minus_sign():
            terms.reverse()
        return added([_formula(term, style) for term in terms], tidy=False)
    factor, rest = formula.as_coeff_Mul()
    top, bottom = sympy.fraction(rest)
    if factor.is_Rational and (bottom != 1 or factor.q != 1):
        above, below = (
            _times(k, rest, style) for k, rest in ((abs(factor.p), top), (factor.q, bottom))
        )
        fraction = Stacked(beside(*signed(above)), beside(*signed(below)))
        return Written([fraction], Binding.PRODUCT, bool(factor < 0), "", tall=True)
    if formula.is_Mul:
        return _times(abs(factor), rest, style)._replace(negative=bool(factor < 0))
    if formula.is_Pow and formula.exp == sympy.S.Half:
        return Written([Radical(part(formula.base))], Binding.POWER)
    if formula.is_Pow:
        base = operand(_formula(formula.base, style), Binding.ATOM)
        return Written([Scripted(base, above=part(formula.exp))], Binding.POWER)
    if isinstance(formula, sympy.Abs):
        return Written([Bracketed(part(formula.args[0]), "|")])
    arguments = [p for argument in formula.args for p in (Sign(","), part(argument))][1:]
    return Written([beside(OperatorName(type(formula).__name__), Bracketed(beside(*arguments)))])


def _times(count: Any, rest: Any, style: NumberStyle) -> Written:
    import sympy

    factors = [f for f in (sympy.S.One * count, *rest.as_ordered_factors()) if f != 1]
    written = [_formula(factor, style) for factor in factors] or [whole_number("1")]
    return product(written, negated=False, tidy=False) if len(written) > 1 else written[0]
