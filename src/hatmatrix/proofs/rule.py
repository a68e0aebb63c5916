"""What a rule is: a name, and the rewrites that it allows."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property

from hatmatrix.language import Message, Scope, Statement, read
from hatmatrix.progress import checkpoint
from hatmatrix.proofs.laws import TRANSPOSES, flipped, reversed_word
from hatmatrix.proofs.polynomials import Polynomial, chained
from hatmatrix.proofs.rewriting import Rewrite, substitution
from hatmatrix.proofs.translating import polynomial_of

_ASIDES: frozenset[Hashable] = frozenset({"Q", "R", "epsilon"})


class Standing(Enum):
    """Why a rule may be used."""

    LAW = auto()
    """It holds for any matrices."""

    DEFINITION = auto()
    GIVEN = auto()
    """An assumption of the model, or a fact that no goal asks for."""

    RESULT = auto()
    """A goal that is proved earlier."""


@dataclass(frozen=True, eq=False)
class ProofRule:
    """One reason why two expressions are equal. Its mathematics is in the statistics notation."""

    standing: Standing
    words: str = ""
    """What it is called. Without them, it is called by its first equation."""

    equations: tuple[str, ...] = ()
    """The forms that it takes. The left side of each is one product."""

    laws: tuple[Rewrite, ...] = ()
    cases: tuple["ProofRule", ...] = ()
    """Narrower rules, whose names are used where one of them is enough."""

    after: tuple["ProofRule", ...] = ()
    """The results that it follows from, none of which may be proved from it."""

    needs_ones: bool = False
    """Whether it holds only if the ones vector is in the column space of X."""

    @property
    def name(self) -> Message:
        if self.standing is Standing.DEFINITION and not self.words:
            return "the definition of ", statement_of(self.equations[0]).sides[0]
        return (self.words or statement_of(self.equations[0]),)

    @cached_property
    def forms(self) -> tuple[tuple[Polynomial, Polynomial], ...]:
        """Its equations, and those of a result that come from transposing both sides."""
        checkpoint()
        stated = [_sides(equation) for equation in self.equations]
        is_turned = self.standing is not Standing.DEFINITION
        turned = [form for pair in stated for form in _transposes(*pair)] if is_turned else []
        distinct = {(a.key, b.key): (a, b) for a, b in stated + turned if a.key != b.key}
        return tuple(distinct.values())

    @cached_property
    def rewrites(self) -> tuple[Rewrite, ...]:
        return (*self.laws, *filter(None, (substitution(*form) for form in self.forms)))

    @cached_property
    def asides(self) -> frozenset[Hashable]:
        """Which of Q, R and ε it cannot be stated without."""
        marks = (left.marks | right.marks for left, right in self.forms)
        return _ASIDES.intersection(*marks) if self.forms else frozenset()

    def follows_from(self, other: "ProofRule") -> bool:
        return self is other or any(earlier.follows_from(other) for earlier in self.after)


@cache
def statement_of(text: str) -> Statement:
    return read(text, Scope.general())


def _sides(equation: str) -> tuple[Polynomial, Polynomial]:
    left, right = statement_of(equation).sides
    return polynomial_of(left), polynomial_of(right)


def _transposes(left: Polynomial, right: Polynomial) -> Iterator[tuple[Polynomial, Polynomial]]:
    """Factor by factor, and as it is written by someone who knows that H is symmetric."""

    def turned(side: Polynomial) -> Polynomial:
        word = side.atom.word if side.atom else ()
        return TRANSPOSES(reversed_word(word)) if word else flipped(side)

    symmetry = _symmetry()
    yield symmetry(turned(left)), symmetry(turned(right))
    if len(left.terms) == 1 and len(left.word) > 1:
        factor = left.factored()[0]
        yield chained(factor, reversed_word(left.word)), flipped(right)


@cache
def _symmetry() -> Rewrite:
    rewrite = substitution(*_sides("H' = H"))
    assert rewrite
    return rewrite
