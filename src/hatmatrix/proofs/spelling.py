"""From a polynomial back to a line that can be typed."""

from flint import fmpq

from hatmatrix.language.sizes import SCALAR
from hatmatrix.notation import Notation
from hatmatrix.proofs.polynomials import Atom, Head, Monomial, Polynomial

_FREE = "any "
_CALLS = {Head.TRACE: "tr", Head.EXPECTATION: "E", Head.COVARIANCE: "Cov"}
_LETTERS = {"sigma": "σ", **{name: name for name in ("1", "J", "Q", "R", "MSE")}}


class CannotSpell(Exception):
    """It has a part, such as a sum over an index, whose spelling the polynomial has not kept."""


def spelled(polynomial: Polynomial, notation: Notation) -> str:
    """Raises CannotSpell."""
    terms = [
        f"{'−' if times < 0 else '+'} {_term(monomial, abs(times), polynomial, notation)}"
        for monomial, times in sorted(polynomial.terms.items(), key=lambda term: term[1] < 0)
    ]
    return " ".join(terms).removeprefix("+ ") or "0"


def _term(monomial: Monomial, size: fmpq, whole: Polynomial, notation: Notation) -> str:
    numbers, word = monomial
    if len(numbers) == 1 and not word and whole.shape == SCALAR:
        numbers = numbers[0].word or numbers
    factors = [_factor(atom, notation) for atom in numbers + word]
    if not word and whole.shape != SCALAR:
        factors.append("I")
    if size != 1 or not factors:
        factors.insert(0, str(size) if size.q == 1 else f"({size})")
    return " ".join(factors).replace("σ σ", "σ²")


def _factor(atom: Atom, notation: Notation) -> str:
    if atom.head is Head.LETTER:
        if atom.name in notation.glyphs:
            return notation.say(f"{{{atom.name}}}")
        if atom.name.startswith(_FREE) or atom.name in _LETTERS:
            return _LETTERS.get(atom.name, atom.name.removeprefix(_FREE))
        raise CannotSpell
    if atom.head is Head.INNER:
        return f"({' '.join(_factor(each, notation) for each in atom.word)})"
    operands = [spelled(operand, notation) for operand in atom.operands]
    if atom.head is Head.COVARIANCE and operands[0] == operands[1]:
        return f"Var({operands[0]})"
    if atom.head in _CALLS:
        return f"{_CALLS[atom.head]}({', '.join(operands)})"
    marks = {Head.BRACKET: "", Head.TRANSPOSE: notation.say("{T}"), Head.INVERSE: "⁻¹"}
    if atom.head not in marks:
        raise CannotSpell
    inside = atom.operands[0].atom
    is_letter = inside is not None and inside.head is Head.LETTER
    return (operands[0] if is_letter else f"({operands[0]})") + marks[atom.head]
