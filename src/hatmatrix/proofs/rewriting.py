"""Applies one pattern at every place in a polynomial where it fits."""

from collections.abc import Callable
from dataclasses import dataclass

from hatmatrix.proofs.operations import rebuilt
from hatmatrix.proofs.polynomials import Atom, Head, Polynomial, Word, product, total

Replacement = tuple[int, Polynomial] | None
"""How many factors are replaced, and by what."""

_MOST_SWEEPS = 8


@dataclass(frozen=True, eq=False)
class Rewrite:
    """One way of using a rule, in one direction."""

    needs: str
    """What the spelling of a polynomial or an atom contains, if it applies anywhere inside."""

    match: Callable[[Word, int], Replacement]
    """Looks at a word from one place onwards."""

    repeats: bool = True
    """Whether it goes on with what it has made."""

    finish: Callable[[Polynomial], Polynomial] | None = None
    """Done to each sum, after its terms."""

    def __call__(self, polynomial: Polynomial) -> Polynomial:
        return Rewriter(self)(polynomial)


class Rewriter:
    """Applies one rewrite. It remembers its words, since those of one search keep coming back."""

    def __init__(self, rewrite: Rewrite) -> None:
        self._rewrite, self._needs = rewrite, rewrite.needs
        self._words: dict[Word, list[Polynomial | Atom] | None] = {}
        self._atoms: dict[Atom, Polynomial | None] = {}

    def __call__(self, polynomial: Polynomial) -> Polynomial:
        """The very same object if nothing fits. Raises TooManyTerms."""
        for _ in range(_MOST_SWEEPS if self._rewrite.repeats else 1):
            before, polynomial = polynomial, self._in_sum(polynomial)
            if polynomial is before:
                break
        return polynomial

    def _in_sum(self, polynomial: Polynomial) -> Polynomial:
        if self._needs not in polynomial.key:
            return polynomial
        kept, changed = {}, []
        for (numbers, word), coefficient in polynomial.terms.items():
            runs = [*[(atom,) for atom in numbers], word]
            found = [self._in_word(run) if self._needs in " ".join(run) else None for run in runs]
            if any(found):
                parts = [part for new, old in zip(found, runs, strict=True) for part in new or old]
                changed.append(product(parts, polynomial.shape).scaled(coefficient))
            else:
                kept[numbers, word] = coefficient
        if changed:
            polynomial = total([Polynomial(kept, polynomial.shape), *changed], polynomial.shape)
        finish = self._rewrite.finish
        return finish(polynomial) if finish else polynomial

    def _in_word(self, word: Word) -> list[Polynomial | Atom] | None:
        if word in self._words:
            return self._words[word]
        parts: list[Polynomial | Atom] = []
        place, is_changed, match = 0, False, self._rewrite.match
        while place < len(word):
            length, new = match(word, place) or (1, self._inside(word[place]))
            parts.append(new or word[place])
            is_changed = is_changed or new is not None
            place += length
        self._words[word] = parts if is_changed else None
        return self._words[word]

    def _inside(self, atom: Atom) -> Polynomial | None:
        if self._needs not in atom:
            return None
        if atom not in self._atoms:
            self._atoms[atom] = self._within(atom)
        return self._atoms[atom]

    def _within(self, atom: Atom) -> Polynomial | None:
        if atom.word:
            parts = self._in_word(atom.word)
            return product(parts, atom.shape) if parts else None
        operands = tuple(map(self._in_sum, atom.operands))
        return None if operands == atom.operands else rebuilt(atom, operands)


def at_atoms(
    change: Callable[[Atom], Polynomial | None], head: Head, repeats: bool = True
) -> Rewrite:
    """A rewrite of single factors. `change` is asked only about those with that head."""

    def match(word: Word, place: int) -> Replacement:
        atom = word[place]
        new = change(atom) if atom.head is head else None
        return (1, new) if new and new.atom != atom else None

    return Rewrite(head.value, match, repeats)


def substitution(old: Polynomial, new: Polynomial) -> Rewrite | None:
    """From an equation. None unless its left side is one product, to be looked for."""
    if len(old.terms) != 1:
        return None
    (((numbers, word), coefficient),) = old.terms.items()
    if len(numbers) + bool(word) != 1:
        return None
    pattern = word or numbers[0].word or numbers
    found = (len(pattern), new.scaled(1 / coefficient))

    def match(factors: Word, place: int) -> Replacement:
        return found if factors[place : place + len(pattern)] == pattern else None

    return Rewrite(" ".join(pattern), match, repeats=new.size < old.size)
