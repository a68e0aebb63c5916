"""Long matrices multiplied out into their short factors, where inverses can cancel unmade.

Every long number of least squares comes from an inverse, so a long matrix is a sum of chains
A·G⁻¹·B·G⁻¹·C… of short ones. In HH, the B between the two inverses is G itself. Seeing that
takes only short fractions, and proves HH = H. What does not cancel is solved exactly.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from flint import arb_mat, ctx, fmpq, fmpq_mat

from hatmatrix.exact.rationals import short_fraction_in
from hatmatrix.exact.tables import Places, identity, multiplied, submatrix
from hatmatrix.progress import checkpoint, paced

SPARE_BITS = 160
"""How many bits of a result should be left after all that cancels on the way to it."""

_FIRST_BITS = 256
_MOST_CHAINS = 12
_SOLUTIONS_KEPT = 8
_QUICK_INVERSE = 2 * 10**6
"""The `weight` of a matrix whose exact inverse takes about 50 ms."""


def determinant_bits(square: fmpq_mat) -> int:
    """Roughly, for a matrix whose largest entries are on the diagonal."""
    return sum(square[j, j].height_bits() for j in range(square.nrows()))


def weight(square: fmpq_mat) -> int:
    """Roughly the bits in all the numerators of its inverse."""
    return square.nrows() ** 2 * determinant_bits(square)


def rounded_up(bits: int) -> int:
    """To whole machine words, which cost no more."""
    return -(-bits // 64) * 64


class Solver:
    """The inverse of a short symmetric matrix, as balls, and exactly where it is applied."""

    def __init__(self, matrix: fmpq_mat) -> None:
        """The matrix must have an inverse."""
        self.matrix = matrix
        self.ball, self.bits = _inverse_ball(matrix)
        self._solutions: list[tuple[fmpq_mat, fmpq_mat]] = []
        self._inverse: fmpq_mat | None = None

    def same_as(self, other: "Solver") -> bool:
        return self is other or self.matrix == other.matrix

    def short_solution(self, right: fmpq_mat) -> fmpq_mat | None:
        """G⁻¹·right if its entries are short. They are guessed from balls, and checked exactly."""
        if right is self.matrix or right == self.matrix:
            return identity(right.nrows())
        width = right.ncols()
        with ctx.workprec(self.bits):
            balls = arb_mat(right)
            # If the sum of the columns is long, so is one of them.
            if width > 1 and _guess(self.ball * (balls * arb_mat([[1]] * width))) is None:
                return None
            guess = _guess(self.ball * balls)
        return guess if guess is not None and multiplied(self.matrix, guess) == right else None

    def solution(self, right: fmpq_mat) -> fmpq_mat:
        """G⁻¹·right."""
        if self._inverse is None and 2 * right.ncols() > right.nrows():
            self._inverse = self._inverted()
        if self._inverse is not None:
            return multiplied(self._inverse, right)
        for k, (asked, solved) in enumerate(self._solutions):
            if asked == right:
                self._solutions.insert(0, self._solutions.pop(k))
                return solved
        solved = self._by_columns(right)
        self._solutions = [(right, solved), *self._solutions[: _SOLUTIONS_KEPT - 1]]
        return solved

    def _inverted(self) -> fmpq_mat:
        if weight(self.matrix) < _QUICK_INVERSE:
            return self.matrix.inv()
        return self._by_columns(identity(self.matrix.nrows()))

    def _by_columns(self, right: fmpq_mat) -> fmpq_mat:
        rows = range(right.nrows())
        columns = [
            self.matrix.solve(submatrix(right, rows, [j])).entries()
            for j in paced(range(right.ncols()))
        ]
        return fmpq_mat(columns).transpose()


def _guess(balls: arb_mat) -> fmpq_mat | None:
    entries = []
    for ball in balls.entries():
        if (entry := short_fraction_in(ball)) is None:
            return None
        entries.append(entry)
    return fmpq_mat(balls.nrows(), balls.ncols(), entries)


def _inverse_ball(matrix: fmpq_mat) -> tuple[arb_mat, int]:
    """With the precision that it took. What the inverse loses, using it may lose once more."""
    size, bits = matrix.nrows(), _FIRST_BITS
    while True:
        checkpoint()
        with ctx.workprec(bits):
            inverse = arb_mat(matrix).inv(nonstop=True)
        if all(inverse[j, j].is_finite() for j in range(size)):
            sizes = [inverse[j, j] for j in range(size) if not inverse[j, j].contains(0)]
            lost = bits - min((entry.rel_accuracy_bits() for entry in sizes), default=bits)
            if bits >= SPARE_BITS + 2 * lost:
                return inverse, bits
            bits = rounded_up(SPARE_BITS + 2 * lost + 16)
        else:
            bits *= 3


class _Chain(NamedTuple):
    """factors[0]·solvers[0]·factors[1]·…·factors[−1], where each solver stands for its inverse."""

    factors: tuple[fmpq_mat, ...]
    solvers: tuple[Solver, ...] = ()

    def transpose(self) -> "_Chain":
        return _Chain(tuple(f.transpose() for f in self.factors[::-1]), self.solvers[::-1])

    def with_factor(self, place: int, factor: fmpq_mat) -> "_Chain":
        factors = list(self.factors)
        factors[place] = factor
        return _Chain(tuple(factors), self.solvers)

    def joined(self, other: "_Chain") -> "_Chain":
        joint = multiplied(self.factors[-1], other.factors[0])
        chain = _Chain(
            (*self.factors[:-1], joint, *other.factors[1:]), self.solvers + other.solvers
        )
        return chain.cancelled_at(len(self.solvers))

    def cancelled_at(self, place: int) -> "_Chain":
        """Without an inverse that stands beside this factor, if their product is short."""
        factors, solvers, factor = self.factors, self.solvers, self.factors[place]
        if place and (short := solvers[place - 1].short_solution(factor)) is not None:
            return self._without(place - 1, multiplied(factors[place - 1], short))
        if place < len(solvers):
            short = solvers[place].short_solution(factor.transpose())
            if short is not None:
                return self._without(place, multiplied(short.transpose(), factors[place + 1]))
        return self

    def merged(self, other: "_Chain") -> "_Chain | None":
        """The sum as one chain, if the two differ in at most one factor, apart from signs."""
        if len(self.solvers) != len(other.solvers):
            return None
        if not all(map(Solver.same_as, self.solvers, other.solvers)):
            return None
        sign, differing = 1, []
        for place, (ours, theirs) in enumerate(zip(self.factors, other.factors, strict=True)):
            if ours != theirs and ours == -theirs:
                sign = -sign
            elif ours != theirs:
                differing.append(place)
        if len(differing) > 1:
            return None
        if not differing:
            return self.with_factor(0, self.factors[0] * (1 + sign))
        (place,) = differing
        total = self.factors[place] + other.factors[place] * sign
        return self.with_factor(place, total).cancelled_at(place)

    def value(self) -> fmpq_mat:
        if self.factors[0].nrows() < self.factors[-1].ncols():
            return self.transpose().value().transpose()
        result = self.factors[-1]
        for factor, solver in zip(self.factors[-2::-1], self.solvers[::-1], strict=True):
            result = multiplied(factor, solver.solution(result))
            checkpoint()
        return result

    def _without(self, solver: int, factor: fmpq_mat) -> "_Chain":
        factors = (*self.factors[:solver], factor, *self.factors[solver + 2 :])
        return _Chain(factors, self.solvers[:solver] + self.solvers[solver + 1 :]).cancelled_at(
            solver
        )


class Chains:
    """A matrix as a sum of chains. It has the operators of FLINT's matrices."""

    def __init__(self, rows: int, columns: int, chains: Iterable[_Chain]) -> None:
        self._shape = rows, columns
        self._chains: list[_Chain] = []
        for chain in chains:
            checkpoint()
            self._add(chain)
        if len(self._chains) > _MOST_CHAINS:
            self._chains = [_Chain((self.value,))]

    @classmethod
    def of(cls, matrix: fmpq_mat) -> "Chains":
        return cls(matrix.nrows(), matrix.ncols(), [_Chain((matrix,))])

    @classmethod
    def of_inverse(cls, solver: Solver) -> "Chains":
        size = solver.matrix.nrows()
        return cls(size, size, [_Chain((identity(size), identity(size)), (solver,))])

    @property
    def is_short(self) -> bool:
        """Whether every inverse has cancelled."""
        return not any(chain.solvers for chain in self._chains)

    @cached_property
    def value(self) -> fmpq_mat:
        values = [chain.value() for chain in self._chains]
        return sum(values[1:], values[0]) if values else fmpq_mat(*self._shape)

    def transpose(self) -> "Chains":
        return Chains(self._shape[1], self._shape[0], map(_Chain.transpose, self._chains))

    def picked(self, rows: Places, columns: Places) -> "Chains":
        def pick(chain: _Chain) -> _Chain:
            first = chain.factors[0]
            chain = chain.with_factor(0, submatrix(first, rows, range(first.ncols())))
            last = chain.factors[-1]
            chain = chain.with_factor(-1, submatrix(last, range(last.nrows()), columns))
            chain = chain.cancelled_at(0)
            return chain.cancelled_at(len(chain.solvers))

        return Chains(len(rows), len(columns), map(pick, self._chains))

    def trace(self) -> fmpq:
        """tr(A·G⁻¹·B) is tr(G⁻¹·BA), in which the inverse may cancel."""
        total = fmpq(0)
        for chain in self._chains:
            if chain.solvers:
                first = chain.factors[0]
                chain = chain.with_factor(0, identity(first.ncols())).joined(_Chain((first,)))
            square = chain.value()
            total += sum(square[j, j] for j in range(square.nrows()))
        return total

    def __add__(self, other: "Chains") -> "Chains":
        return Chains(*self._shape, [*self._chains, *other._chains])

    def __mul__(self, other: "Chains | fmpq") -> "Chains":
        if isinstance(other, Chains):
            products = (left.joined(right) for left in self._chains for right in other._chains)
            return Chains(self._shape[0], other._shape[1], products)
        scaled = (chain.with_factor(0, chain.factors[0] * other) for chain in self._chains)
        return Chains(*self._shape, scaled)

    def _add(self, chain: _Chain) -> None:
        if not all(chain.factors):
            return
        for k, earlier in enumerate(self._chains):
            if total := earlier.merged(chain):
                del self._chains[k]
                self._add(total)
                return
        self._chains.append(chain)
