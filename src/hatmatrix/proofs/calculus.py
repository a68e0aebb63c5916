"""The laws of expectations, variances and gradients, as rewrites."""

from collections.abc import Callable

from hatmatrix.language.sizes import ONE, SCALAR, Dimensions
from hatmatrix.proofs.laws import MULTIPLYING_OUT, TRANSPOSES, flipped, reversed_word
from hatmatrix.proofs.operations import covariance, expectation, rebuilt, trace, transposed
from hatmatrix.proofs.polynomials import (
    RANDOM,
    UNIT,
    Atom,
    Head,
    Polynomial,
    Word,
    chained,
    identity,
    total,
    zero,
)
from hatmatrix.proofs.rewriting import Rewrite, at_atoms

Turning = Callable[[Polynomial], Polynomial]


def _opened(core: Polynomial) -> Word:
    """The factors of one product, which may be an inner product."""
    ((numbers, word),) = core.terms
    return numbers[0].word or numbers if len(numbers) == 1 and not word else numbers + word


def _around_random(word: Word) -> tuple[Word, Word, Word]:
    """The constants in front, the factors from the first random one to the last, and the rest."""
    places = [k for k, atom in enumerate(word) if RANDOM in atom.marks]
    return word[: places[0]], word[places[0] : places[-1] + 1], word[places[-1] + 1 :]


def _expected_term(term: Polynomial) -> Polynomial:
    if RANDOM not in term.marks:
        return term
    factor, core = term.factored(keeping=RANDOM)
    before, middle, after = _around_random(_opened(core))
    atom = middle[0]
    if len(middle) == 1 and atom.head in (Head.TRACE, Head.TRANSPOSE, Head.SERIES):
        inner = rebuilt(atom, (expectation(atom.operands[0]), *atom.operands[1:]))
    else:
        inner = expectation(chained(*middle))
    result = chained(factor, *before, inner, *after)
    return result if result.shape == term.shape else expectation(term)


def _linear_expectation(opening: Turning) -> Rewrite:
    def change(atom: Atom) -> Polynomial:
        return total(map(_expected_term, opening(atom.operands[0]).split()), atom.shape)

    return at_atoms(change, Head.EXPECTATION)


LINEAR_EXPECTATION = (
    _linear_expectation(lambda inside: inside),
    _linear_expectation(MULTIPLYING_OUT),
)


def _without_lone_errors(atom: Atom) -> Polynomial:
    def is_linear(term: Polynomial) -> bool:
        if RANDOM not in term.marks:
            return False
        middle = _around_random(_opened(term.factored(keeping=RANDOM)[1]))[1]
        is_plain = middle[0].head in (Head.LETTER, Head.TRANSPOSE) and middle[0].size == 1
        return len(middle) == 1 and is_plain and "epsilon" in middle[0].marks

    terms = atom.operands[0].split()
    return expectation(total([term for term in terms if not is_linear(term)], atom.shape))


ERRORS_AVERAGE_ZERO = at_atoms(_without_lone_errors, Head.EXPECTATION)


def _linear_parts(vector: Polynomial) -> list[tuple[Polynomial, Polynomial]]:
    """Each random term, as a constant times a random vector."""
    parts = []
    for term in vector.split():
        if RANDOM in term.marks:
            factor, core = term.factored(keeping=RANDOM)
            word = _opened(core)
            if core.shape == SCALAR and RANDOM not in word[-1].marks:
                word = _opened(reversed_word(word))
            before, middle, after = _around_random(word)
            parts.append((chained(factor, *before), chained(*middle, *after)))
    return parts


def _linear_covariance(turned: Turning) -> Rewrite:
    def change(atom: Atom) -> Polynomial:
        left, right = map(_linear_parts, atom.operands)
        terms = [chained(a, covariance(u, v), turned(b)) for a, u in left for b, v in right]
        return total(terms, atom.shape)

    return at_atoms(change, Head.COVARIANCE)


LINEAR_COVARIANCE = (_linear_covariance(transposed), _linear_covariance(flipped))


def _about_the_means(atom: Atom) -> Polynomial:
    u, v = (vector.minus(expectation(vector)) for vector in atom.operands)
    return expectation(chained(u, transposed(v)))


def _by_moments(atom: Atom) -> Polynomial:
    u, v = atom.operands
    means = chained(expectation(u), transposed(expectation(v)))
    return expectation(chained(u, transposed(v))).minus(means)


MEANING_OF_COVARIANCE = tuple(
    at_atoms(change, Head.COVARIANCE) for change in (_about_the_means, _by_moments)
)


def _quadratic_form(atom: Atom) -> tuple[Polynomial, Polynomial, Polynomial] | None:
    """The u, A and v of E(uᵀAv)."""
    inner = atom.operands[0].atom
    if not inner or not inner.word:
        return None
    first, *middle, last = inner.word
    if RANDOM not in first.marks & last.marks or any(RANDOM in each.marks for each in middle):
        return None
    between = chained(*middle) if middle else identity(Dimensions(*[last.shape.rows] * 2))
    return transposed(first.alone), between, last.alone


def _expected_quadratic(atom: Atom) -> Polynomial | None:
    if not (form := _quadratic_form(atom)):
        return None
    u, a, v = form
    at_means = chained(transposed(expectation(u)), a, expectation(v))
    return total([trace(chained(a, covariance(v, u))), at_means], SCALAR)


def _quadratic_as_trace(atom: Atom) -> Polynomial | None:
    form = _quadratic_form(atom)
    return expectation(trace(chained(form[1], form[2], transposed(form[0])))) if form else None


EXPECTED_QUADRATIC = at_atoms(_expected_quadratic, Head.EXPECTATION)
QUADRATIC_AS_TRACE = at_atoms(_quadratic_as_trace, Head.EXPECTATION)


def _slope(vector: Polynomial, by: Atom) -> Polynomial | None:
    """The A for which the vector is A·by plus a constant."""
    terms = []
    for term in MULTIPLYING_OUT(vector).split():
        if by.name in term.marks:
            ((numbers, word),) = term.terms
            if word[-1:] != (by,) or any(by.name in a.marks for a in numbers + word[:-1]):
                return None
            unit = identity(Dimensions(by.shape.rows, by.shape.rows))
            terms.append(chained(term.factored()[0], *word[:-1], unit))
    return total(terms, Dimensions(vector.shape.rows, by.shape.rows))


def _gradient_of_term(term: Polynomial, by: Atom) -> Polynomial | None:
    """By the product rule, for a number whose row and column are each linear in `by`."""
    if by.name not in term.marks:
        return zero(by.shape)
    factor, core = term.factored(keeping=by.name)
    word = core.atom.word if core.atom else ()
    if not word or any(by.name in atom.marks for atom in word[1:-1]):
        return None
    halves = []
    for *before, last in (word, _opened(reversed_word(word))):
        slope = _slope(last.alone, by)
        if slope is None:
            return None
        halves.append(chained(factor, flipped(chained(*before, slope))))
    return total(halves, by.shape)


def _differentiated(atom: Atom) -> Polynomial | None:
    function, by = TRANSPOSES(atom.operands[0]), atom.operands[1].atom
    if not by or by.head is not Head.LETTER or by.shape.columns != ONE or by.shape == SCALAR:
        return None
    if function.shape != SCALAR:
        slope = _slope(flipped(function) if function.shape.rows == ONE else function, by)
        return flipped(slope) if slope else None
    terms = function.split()
    done = [_gradient_of_term(term, by) or rebuilt(atom, (term, by.alone)) for term in terms]
    return total(done, atom.shape)


def _factor_out(atom: Atom) -> Polynomial:
    """∇(af + g) = a∇f + ∇g."""
    function, by = atom.operands
    parts = [term.factored(keeping=by.atom.name if by.atom else None) for term in function.split()]
    terms = [chained(a, rebuilt(atom, (f, by))) for a, f in parts if f.key != UNIT.key]
    return total(terms, atom.shape)


DIFFERENTIATING = (
    at_atoms(_differentiated, Head.GRADIENT),
    at_atoms(_factor_out, Head.GRADIENT, repeats=False),
)
