"""The laws of matrix algebra, as rewrites: transposes, multiplying out, inverses and traces."""

import math
from collections.abc import Callable
from itertools import product as choices

from hatmatrix.language import operators as op
from hatmatrix.language.sizes import SCALAR
from hatmatrix.proofs.operations import (
    SYMMETRIC,
    count,
    covariance,
    function,
    inverted,
    rebuilt,
    trace,
    transposed,
)
from hatmatrix.proofs.polynomials import (
    MOST_TERMS,
    Atom,
    Head,
    Polynomial,
    TooManyTerms,
    Word,
    chained,
    divided_out,
    identity,
    number,
    product,
    total,
)
from hatmatrix.proofs.rewriting import Replacement, Rewrite, at_atoms


def reversed_word(word: Word) -> Polynomial:
    """Its transpose, one factor at a time."""
    return chained(*[transposed(atom.alone) for atom in reversed(word)])


def _transposed_product(atom: Atom) -> Polynomial | None:
    word = atom.operands[0].word
    return reversed_word(word) if len(word) > 1 else None


def _transposed_sum(atom: Atom) -> Polynomial | None:
    terms = atom.operands[0].split()
    return total(map(transposed, terms), atom.shape) if len(terms) > 1 else None


def _transposed_inverse(atom: Atom) -> Polynomial | None:
    inside = atom.operands[0].atom
    is_inverse = inside and inside.head is Head.INVERSE
    return inverted(transposed(inside.operands[0])) if inside and is_inverse else None


def _transposed_symmetric(atom: Atom) -> Polynomial | None:
    inside = atom.operands[0].atom
    if inside and inside.head is Head.COVARIANCE:
        return covariance(*reversed(inside.operands))
    is_symmetric = inside and inside.head is Head.LETTER and SYMMETRIC in inside.marks
    return inside.alone if inside and is_symmetric else None


def _transposed_anything(atom: Atom) -> Polynomial | None:
    cases = (_transposed_product, _transposed_sum, _transposed_inverse, _transposed_symmetric)
    return next(filter(None, (case(atom) for case in cases)), None)


TRANSPOSE_OF_PRODUCT = at_atoms(_transposed_product, Head.TRANSPOSE)
TRANSPOSE_OF_SUM = at_atoms(_transposed_sum, Head.TRANSPOSE)
TRANSPOSE_OF_INVERSE = at_atoms(_transposed_inverse, Head.TRANSPOSE)
TRANSPOSES = at_atoms(_transposed_anything, Head.TRANSPOSE)


def flipped(matrix: Polynomial) -> Polynomial:
    """Its transpose, taken right down to the letters."""
    return TRANSPOSES(transposed(matrix))


def _first_spelling(atom: Atom, other: Polynomial) -> Polynomial | None:
    """Of two ways to write one number, always the same one."""
    return other if other.key < atom.alone.key else None


def _turned_number(atom: Atom) -> Polynomial | None:
    return _first_spelling(atom, TRANSPOSES(reversed_word(atom.word)))


def _turned_trace(atom: Atom) -> Polynomial | None:
    return _first_spelling(atom, trace(flipped(atom.operands[0])))


TRANSPOSE_OF_NUMBER = at_atoms(_turned_number, Head.INNER, repeats=False)
TRANSPOSE_IN_TRACE = at_atoms(_turned_trace, Head.TRACE, repeats=False)


def _summands(atom: Atom) -> list[Polynomial]:
    if atom.head is Head.BRACKET:
        return atom.operands[0].split()
    spread = _transposed_sum(atom) if atom.head is Head.TRANSPOSE else None
    return spread.split() if spread else [atom.alone]


def _multiplied_out(word: Word, place: int) -> Replacement:
    if place or len(word) < 2 or not any(atom.operands for atom in word):
        return None
    sums = list(map(_summands, word))
    terms = math.prod(map(len, sums))
    if terms > MOST_TERMS:
        raise TooManyTerms
    if terms == 1:
        return None
    shape = chained(*word).shape
    return len(word), total([product(choice, shape) for choice in choices(*sums)], shape)


MULTIPLYING_OUT = Rewrite("", _multiplied_out)


def _expanded_square(atom: Atom) -> Polynomial | None:
    """‖u + v‖² = uᵀu + uᵀv + vᵀu + vᵀv, with each product's transpose taken."""
    first, last = atom.word[0], atom.word[-1]
    if len(atom.word) != 2 or last.head is not Head.BRACKET or transposed(last.alone).atom != first:
        return None
    return TRANSPOSES(MULTIPLYING_OUT(atom.alone))


EXPANDING_A_SQUARE = at_atoms(_expanded_square, Head.INNER)


def _undone_by(atom: Atom) -> Word:
    """The factors of which it is the inverse."""
    inside = atom.operands[0].atom if atom.head is Head.TRANSPOSE else None
    if inside and inside.head is Head.INVERSE:
        return flipped(inside.operands[0]).word
    return atom.operands[0].word if atom.head is Head.INVERSE and atom.shape != SCALAR else ()


def _cancelled(word: Word, place: int) -> Replacement:
    for k in range(place, len(word)):
        if Head.INVERSE in word[k].marks and (undone := _undone_by(word[k])):
            beside = word[k + 1 : k + 1 + len(undone)] if k == place else word[place:k]
            if beside == undone:
                return len(undone) + 1, identity(word[k].shape)
    return None


CANCELLING = Rewrite(Head.INVERSE.value, _cancelled, finish=divided_out)


def _is_square(atom: Atom) -> bool:
    return atom.shape.rows == atom.shape.columns


def _inverted_product(atom: Atom) -> Polynomial | None:
    """Only square factors come out, so (XᵀX)⁻¹ stays."""
    word = atom.operands[0].word if atom.shape != SCALAR else ()
    if len(word) == 1 and word[0].head is Head.INVERSE:
        return word[0].operands[0]
    for cut in range(1, len(word)):
        if word[cut].shape.rows == atom.shape.rows:
            return chained(inverted(chained(*word[cut:])), inverted(chained(*word[:cut])))
    return None


INVERSE_OF_PRODUCT = at_atoms(_inverted_product, Head.INVERSE)


def _term_by_term(atom: Atom) -> Polynomial:
    """A linear operation, done to each term of its first operand."""
    first, *others = atom.operands
    return total([rebuilt(atom, (term, *others)) for term in first.split()], atom.shape)


def _rotations(word: Word) -> list[Polynomial]:
    return [trace(chained(*word[k:], *word[:k])) for k in range(len(word))]


def _cycling(choose: Callable[[list[Polynomial]], Polynomial]) -> Rewrite:
    def change(atom: Atom) -> Polynomial | None:
        word = atom.operands[0].word
        return choose(_rotations(word)) if len(word) > 1 else None

    return at_atoms(change, Head.TRACE, repeats=False)


def _trace_of_identity(atom: Atom) -> Polynomial | None:
    return None if atom.operands[0].size else count(atom.operands[0].shape.rows)


CYCLIC_TRACE = (
    _cycling(lambda turns: min(turns, key=lambda turn: (Head.TRACE in turn.marks, turn.key))),
    _cycling(lambda turns: turns[1]),
    _cycling(lambda turns: turns[-1]),
)
TRACE_OF_IDENTITY = at_atoms(_trace_of_identity, Head.TRACE)


def _trace_of_sum(atom: Atom) -> Polynomial | None:
    """With n for the trace of an I among the terms, as in tr(I − H) = n − tr H."""
    return TRACE_OF_IDENTITY(_term_by_term(atom)) if len(atom.operands[0].terms) > 1 else None


LINEAR_TRACE = (at_atoms(_term_by_term, Head.TRACE), at_atoms(_trace_of_sum, Head.TRACE))


def _determinant(atom: Atom) -> Polynomial | None:
    def det(matrix: Polynomial) -> Polynomial:
        return function(atom.name, SCALAR, matrix)

    inside = atom.operands[0] if atom.name == op.DETERMINANT.name else None
    if not inside or inside.key != product(inside.word, inside.shape).key:
        return None
    word = inside.word
    if len(word) != 1:
        parts = [det(factor.alone) for factor in word]
        return chained(number(1), *parts) if all(map(_is_square, word)) else None
    if word[0].head is Head.INVERSE:
        return inverted(det(word[0].operands[0]))
    return det(word[0].operands[0]) if word[0].head is Head.TRANSPOSE else None


DETERMINANTS = at_atoms(_determinant, Head.FUNCTION)
