"""What decides how kind a matrix is to a pencil."""

from dataclasses import dataclass
from functools import cached_property

from flint import fmpq, fmpq_mat

from hatmatrix.regression import Fit

CALCULATOR_WORK = 1000
"""Past this denominator nobody works in fractions, so there is no tidiness to keep."""

_ALWAYS_KIND = (20, 20, 60)
"""The denominators that any variant may have, as its freedom grows."""


def denominator(matrix: fmpq_mat) -> int:
    return int(matrix.numer_denom()[1])


@dataclass(frozen=True)
class PencilWork:
    """The matrices of a small fit that depend on X alone, with every entry written out."""

    fit: Fit

    @property
    def is_exact(self) -> bool:
        return self.fit.X.exact and self.fit.space.exact

    @cached_property
    def solver(self) -> fmpq_mat:
        """(XᵀX)⁻¹Xᵀ, which takes y to β̂."""
        return self._inverse * fmpq_mat(self.fit.X.weighted.tolist()).transpose()

    @cached_property
    def hat(self) -> fmpq_mat:
        return fmpq_mat(self.fit.X.tolist()) * self.solver

    def is_as_kind_as(self, other: "PencilWork", freedom: int, is_system: bool) -> bool:
        """The same rank and right angles, no longer fractions, and in a system no new roots."""
        mine, theirs = self.fit, other.fit
        if (mine.n, mine.p, mine.kept) != (theirs.n, theirs.p, theirs.kept):
            return False
        if not other.is_exact:
            return True
        if not self.is_exact or self._right_angles != other._right_angles:
            return False
        if self._trivial_rows > other._trivial_rows:
            return False
        if other._gram * other._gram == other._gram and self._gram != other._gram:
            return False  # Orthonormal columns stay so.
        floor = _ALWAYS_KIND[min(freedom, len(_ALWAYS_KIND) - 1)]
        for new, old in ((self._inverse, other._inverse), (self.hat, other.hat)):
            most = denominator(old)
            if most <= CALCULATOR_WORK and denominator(new) > max(most, floor):
                return False
        return not is_system or (
            self._has_rational_lengths >= other._has_rational_lengths
            and self._has_rational_eigenvalues >= other._has_rational_eigenvalues
        )

    @cached_property
    def _gram(self) -> fmpq_mat:
        return fmpq_mat(self.fit.xtx.tolist())

    @cached_property
    def _inverse(self) -> fmpq_mat:
        return fmpq_mat(self.fit.inverse.tolist())

    @cached_property
    def _right_angles(self) -> list[bool]:
        return [not entry for entry in self._gram.entries()]

    @cached_property
    def _trivial_rows(self) -> int:
        """Those of leverage 0 or 1, whose fitted value can be read off without any work."""
        return sum(self.hat[i, i] in (0, 1) for i in range(self.fit.n))

    @cached_property
    def _has_rational_lengths(self) -> bool:
        """Whether Gram–Schmidt meets no root: each leading minor is then a square."""
        kept = self.fit.kept
        corners = (kept[: size + 1] for size in range(len(kept)))
        minors = (fmpq_mat([[self._gram[i, j] for j in c] for i in c]).det() for c in corners)
        return all(map(_is_square, minors))

    @cached_property
    def _has_rational_eigenvalues(self) -> bool:
        _, factors = self._gram.charpoly().factor()
        return all(factor.degree() == 1 for factor, _ in factors)


def _is_square(value: fmpq) -> bool:
    return bool((value.p * value.q).is_square())
