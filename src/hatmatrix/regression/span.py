"""Solving the normal equations on some independent columns of X."""

from collections.abc import Sequence
from functools import cached_property

from flint import fmpq, fmpq_mat

from hatmatrix.exact import cores
from hatmatrix.exact.cores import Core
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.tables import spread, submatrix


class Span:
    """The span of the `chosen` columns, known only by the inner products of all of them.

    So the inner product is the caller's choice. Weights have 0 for each column that is not chosen.
    """

    def __init__(self, gram: fmpq_mat, chosen: Sequence[int]) -> None:
        self.gram = gram
        self.chosen = tuple(chosen)
        self._inverse = cores.Inverse(submatrix(gram, chosen, chosen))

    @cached_property
    def inverse(self) -> Core:
        return self.inverse_at(self.chosen, self.gram.nrows())

    def inverse_at(self, places: Sequence[int], size: int) -> Core:
        """The inverse of the chosen columns' products, at `places` in a larger square of zeros."""
        lines = spread(places, size)
        return cores.picked(self._inverse.core, lines, lines)

    def weights(self, products: Core) -> Core:
        """Of the nearest combination to a vector, given its inner products with the columns."""
        solution = self._inverse.times(cores.picked(products, self.chosen, [0]))
        return cores.picked(solution, spread(self.chosen, self.gram.nrows()), [0])

    def inflation(self) -> Rational:
        """Σ (XᵀX)ⱼⱼ·(XᵀX)⁻¹ⱼⱼ. No combination's terms cancel, in square, by a larger factor."""
        pairs = enumerate(self.chosen)
        return sum((self._inverse.core[k, k] * self.gram[j, j] for k, j in pairs), fmpq(0))

    def pruned(self, products: Core, noise: Rational) -> "Span":
        """Without the columns that move a vector's projection by a square of at most `noise`."""
        full, inverse = Matrix(self.weights(products)), self._inverse.core
        doubtful = [
            j for k, j in enumerate(self.chosen) if full[j, 0] ** 2 <= noise * inverse[k, k]
        ]
        # Nearly parallel columns can stand in for each other, so not all of them may be spared.
        best = self
        for spared in [doubtful, *([j] for j in reversed(doubtful))]:
            others = tuple(j for j in best.chosen if j not in spared)
            if others != best.chosen:
                trial = Span(self.gram, others)
                change = Matrix(trial.weights(products)) - full
                if change.dot(Matrix(self.gram) @ change) <= noise:
                    best = trial
        return best
