"""Long matrices multiplied out into their short factors, where inverses can cancel unmade.

Every long number of least squares comes from an inverse, so a long matrix is a sum of chains
A·G⁻¹·B·G⁻¹·C… of short ones. In HH, the B between the two inverses is G itself. Seeing that
takes only short fractions, and proves HH = H. What does not cancel is solved exactly.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from hatmatrix.exact.excerpts import Excerpt
from hatmatrix.exact.solver import Solver
from hatmatrix.exact.tables import Places, identity, multiplied
from hatmatrix.progress import checkpoint

_MOST_CHAINS = 12
_ONE = fmpq(1)


class _Chain(NamedTuple):
    """multiple·factors[0]·solvers[0]·factors[1]·…, where each solver stands for its inverse."""

    factors: tuple[Excerpt, ...]
    solvers: tuple[Solver, ...] = ()
    multiple: fmpq = _ONE

    def transpose(self) -> "_Chain":
        factors = tuple(factor.transpose() for factor in self.factors[::-1])
        return _Chain(factors, self.solvers[::-1], self.multiple)

    def with_factor(self, place: int, factor: Excerpt) -> "_Chain":
        factors = list(self.factors)
        factors[place] = factor
        return self._replace(factors=tuple(factors))

    def joined(self, other: "_Chain") -> "_Chain":
        factors = (*self.factors[:-1], self.factors[-1] * other.factors[0], *other.factors[1:])
        chain = _Chain(factors, self.solvers + other.solvers, self.multiple * other.multiple)
        return chain.cancelled_at(len(self.solvers))

    def cancelled_at(self, place: int, thorough: bool = False) -> "_Chain":
        """Without an inverse that stands beside this factor, if their product is short.

        Unless `thorough`, a factor that is larger than the inverse waits until it is cut down.
        """
        factors, solvers, factor = self.factors, self.solvers, self.factors[place]
        height, width = len(factor.rows), len(factor.columns)
        if factor.only_picks:
            return self
        if place and (thorough or width <= height):
            short = solvers[place - 1].short_solution(factor.value)
            if short is not None:
                return self._without(place - 1, factors[place - 1] * _excerpt(short))
        if place < len(solvers) and (thorough or height <= width):
            short = solvers[place].short_solution(factor.value.transpose())
            if short is not None:
                return self._without(place, _excerpt(short).transpose() * factors[place + 1])
        return self

    def reduced(self) -> "_Chain":
        """With the factors at its ends cancelled that have had to wait."""
        chain = self
        if len(chain.factors[0].rows) > len(chain.factors[0].columns):
            chain = chain.cancelled_at(0, thorough=True)
        if len(chain.factors[-1].columns) > len(chain.factors[-1].rows):
            chain = chain.cancelled_at(len(chain.solvers), thorough=True)
        return chain

    def merged(self, other: "_Chain") -> "_Chain | None":
        """The sum as one chain, if the two differ in at most one factor."""
        if len(self.solvers) != len(other.solvers):
            return None
        if not all(map(Solver.same_as, self.solvers, other.solvers)):
            return None
        pairs = enumerate(zip(self.factors, other.factors, strict=True))
        match [place for place, (ours, theirs) in pairs if not ours.same_as(theirs)]:
            case []:
                return self._replace(multiple=self.multiple + other.multiple)
            case [place]:
                ours, theirs = (c.factors[place].value * c.multiple for c in (self, other))
                chain = self.with_factor(place, Excerpt.whole(total := ours + theirs))
                return chain._replace(multiple=_ONE if total else fmpq(0)).cancelled_at(place)
        return None

    def value(self) -> fmpq_mat:
        if self.solvers and len(self.factors[0].rows) < len(self.factors[-1].columns):
            return self.transpose().value().transpose()
        result = self.factors[-1].value
        for factor, solver in zip(self.factors[-2::-1], self.solvers[::-1], strict=True):
            result = multiplied(factor.value, solver.solution(result))
            checkpoint()
        return result if self.multiple == 1 else result * self.multiple

    def _without(self, solver: int, factor: Excerpt) -> "_Chain":
        factors = (*self.factors[:solver], factor, *self.factors[solver + 2 :])
        solvers = self.solvers[:solver] + self.solvers[solver + 1 :]
        return _Chain(factors, solvers, self.multiple).cancelled_at(solver)


def _excerpt(short: fmpq_mat) -> Excerpt:
    size = short.nrows()
    return Excerpt.identity(size) if short == identity(size) else Excerpt.whole(short)


class Chains:
    """A matrix as a sum of chains. It has the operators of FLINT's matrices."""

    def __init__(self, rows: int, columns: int, chains: Iterable[_Chain]) -> None:
        self._shape = rows, columns
        self._chains: list[_Chain] = []
        for chain in chains:
            checkpoint()
            self._add(chain)
        if len(self._chains) > _MOST_CHAINS:
            self._chains = [_Chain((Excerpt.whole(_total(self._chains)),))]

    @classmethod
    def of(cls, matrix: fmpq_mat) -> "Chains":
        return cls(matrix.nrows(), matrix.ncols(), [_Chain((Excerpt.whole(matrix),))])

    @classmethod
    def of_inverse(cls, solver: Solver) -> "Chains":
        size = solver.matrix.nrows()
        return cls(size, size, [_Chain((Excerpt.identity(size),) * 2, (solver,))])

    @property
    def is_short(self) -> bool:
        """Whether every inverse has cancelled."""
        return not any(chain.solvers for chain in self._reduced)

    @cached_property
    def value(self) -> fmpq_mat:
        return _total(self._reduced) if self._reduced else fmpq_mat(*self._shape)

    def transpose(self) -> "Chains":
        return Chains(self._shape[1], self._shape[0], map(_Chain.transpose, self._chains))

    def picked(self, rows: Places, columns: Places) -> "Chains":
        def pick(chain: _Chain) -> _Chain:
            if list(rows) != [*range(self._shape[0])]:
                chain = chain.with_factor(0, chain.factors[0].picked(rows, None)).cancelled_at(0)
            if list(columns) != [*range(self._shape[1])]:
                chain = chain.with_factor(-1, chain.factors[-1].picked(None, columns))
                chain = chain.cancelled_at(len(chain.solvers))
            return chain

        return Chains(len(rows), len(columns), map(pick, self._chains))

    def trace(self) -> fmpq:
        """tr(A·G⁻¹·B) is tr(G⁻¹·BA), in which the inverse may cancel."""
        total = fmpq(0)
        for chain in self._chains:
            if chain.solvers:
                first = chain.factors[0]
                turned = chain.with_factor(0, Excerpt.identity(len(first.columns)))
                chain = turned.joined(_Chain((first,)))
            square = chain.value()
            total += sum(square[j, j] for j in range(square.nrows()))
        return total

    def __add__(self, other: "Chains") -> "Chains":
        return Chains(*self._shape, [*self._chains, *other._chains])

    def __mul__(self, other: "Chains | fmpq") -> "Chains":
        if isinstance(other, Chains):
            products = (left.joined(right) for left in self._chains for right in other._chains)
            return Chains(self._shape[0], other._shape[1], products)
        scaled = (chain._replace(multiple=chain.multiple * other) for chain in self._chains)
        return Chains(*self._shape, scaled)

    @cached_property
    def _reduced(self) -> list[_Chain]:
        return Chains(*self._shape, map(_Chain.reduced, self._chains))._chains

    def _add(self, chain: _Chain) -> None:
        if not chain.multiple or any(map(Excerpt.is_surely_zero, chain.factors)):
            return
        for k, earlier in enumerate(self._chains):
            if total := earlier.merged(chain):
                del self._chains[k]
                self._add(total)
                return
        self._chains.append(chain)


def _total(chains: list[_Chain]) -> fmpq_mat:
    first, *others = (chain.value() for chain in chains)
    return sum(others, first)
