"""Sums over an index, rewritten as products. An entry eᵢ is eᵀ times column i of I."""

from hatmatrix.language.sizes import ONE
from hatmatrix.proofs.laws import MULTIPLYING_OUT, flipped, reversed_word
from hatmatrix.proofs.operations import count, ones, rebuilt, trace, transposed
from hatmatrix.proofs.polynomials import Atom, Head, Polynomial, Word, chained, number, total
from hatmatrix.proofs.rewriting import at_atoms
from hatmatrix.proofs.translating import PICKER


def _ending_with(picker: Atom, word: Word) -> Polynomial | None:
    """The A for which the word, or its transpose, is A times the picker."""
    for factors in (word, _factors_of(reversed_word(word))):
        if factors[-1] == picker and not any(picker.name in a.marks for a in factors[:-1]):
            return chained(*factors[:-1]) if factors[1:] else None
    return None


def _factors_of(term: Polynomial) -> Word:
    """Of one product, or of the inner product that it is."""
    return term.word or next(iter(term.terms))[0][0].word


def _summed_term(term: Polynomial, picker: Atom) -> Polynomial | None:
    """Σ aᵢ = aᵀ1, Σ aᵢbᵢ = aᵀb and Σ Aᵢᵢ = tr A."""
    (((numbers, word), coefficient),) = term.terms.items()
    steady = [atom for atom in numbers if picker.name not in atom.marks]
    runs = [atom.word for atom in numbers if atom not in steady]
    row, size = transposed(picker.alone).atom, picker.shape.rows
    moving = any(picker.name in atom.marks for atom in word)
    rest = chained(number(coefficient), *steady, *(() if moving else word))
    if not moving and not runs:
        return chained(rest, count(size))
    if not moving and len(runs) == 1 and runs[0][:1] == (row,) and runs[0][-1] == picker:
        return chained(rest, trace(chained(*runs[0][1:-1])))
    if moving and picker in word[:-1]:
        place = word.index(picker)
        is_outer = not runs and word[place + 1] == row
        return chained(rest, *word[:place], *word[place + 2 :]) if is_outer else None
    ends = [
        _ending_with(picker, run) if run else None for run in ([word, *runs] if moving else runs)
    ]
    sides = [end for end in ends if end]
    if len(sides) != len(ends) or len(sides) > 2:
        return None
    summed = chained(sides[0], flipped(sides[1]) if sides[1:] else ones(size))
    return chained(rest, transposed(summed) if moving and term.shape.rows == ONE else summed)


def _series_as_product(atom: Atom) -> Polynomial | None:
    picker = atom.operands[1].atom
    if not picker:
        return None
    terms = MULTIPLYING_OUT(atom.operands[0]).split()
    return total(
        [_summed_term(term, picker) or rebuilt(atom, (term, picker.alone)) for term in terms],
        atom.shape,
    )


def _entry_of_identity(atom: Atom) -> Polynomial | None:
    *before, last = atom.word
    is_picked = str(last.name).startswith(PICKER) and before == [transposed(last.alone).atom]
    return number(1) if is_picked else None


ENTRY_OF_IDENTITY = at_atoms(_entry_of_identity, Head.INNER)
SERIES_AS_PRODUCT = at_atoms(_series_as_product, Head.SERIES, repeats=False)
