"""The eigenvalues and eigenvectors of a Gram matrix AᵀA, from which the SVD is made.

A rational eigenvalue and its eigenvectors are exact. Any other is found in ball arithmetic, with
more bits until every entry is certain.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from flint import arb, arb_mat, arb_poly, ctx, fmpq, fmpq_mat, fmpq_poly, fmpz

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import short_fraction_in
from hatmatrix.exact.roots import long_root
from hatmatrix.progress import checkpoint

_CERTAIN_BITS = 200
"""Beyond those that are lost when A multiplies a vector that it nearly sends to 0."""

_DATA_ROUNDING = fmpq(1, 10**39)


class Eigenpair(NamedTuple):
    """A positive eigenvalue and an eigenvector, which are rounded unless `degree` is 1."""

    value: fmpq
    vector: fmpq_mat
    """In whole numbers if it is exact, and otherwise with 1 as its first entry other than 0."""

    polynomial: fmpq_poly
    """The irreducible one that has this root."""

    is_repeated: bool

    @property
    def degree(self) -> int:
        return int(self.polynomial.degree())


def eigenpairs(gram: Matrix) -> Sequence[Eigenpair]:
    """Largest first, and none for 0. The vectors are perpendicular, for equal eigenvalues too."""
    core = gram.core if gram.exact else _without_rounding(gram.core)
    return _eigenpairs(core.nrows(), tuple(core.entries()))


def _without_rounding(gram: fmpq_mat) -> fmpq_mat:
    """Columns such as 1/√2 give fractions but for rounding, which would split equal eigenvalues."""
    size, short = gram.nrows(), fmpq_mat(gram)
    lengths = [long_root(gram[k, k]) for k in range(size)]
    with ctx.workprec(192):
        for i in range(size):
            for j in range(size):
                ball = arb(gram[i, j], lengths[i] * lengths[j] * _DATA_ROUNDING)
                if (fraction := short_fraction_in(ball)) is None:
                    return gram
                short[i, j] = fraction
    return short if short.rank() == gram.rank() else gram


@lru_cache(maxsize=4)
def _eigenpairs(size: int, entries: tuple[fmpq, ...]) -> tuple[Eigenpair, ...]:
    gram = fmpq_mat(size, size, list(entries))
    characteristic = gram.charpoly()
    factors = characteristic.factor()[1]
    minimal = reduce(fmpq_poly.__mul__, (factor for factor, _ in factors))
    # (Σλ)(Σ1/λ), which is at least the largest eigenvalue over the least.
    coefficients = [abs(c) for c in characteristic.coeffs() if c]
    spread = coefficients[-2] * coefficients[1] / coefficients[0] if len(coefficients) > 1 else 1
    certain = _CERTAIN_BITS + int(fmpq(spread).ceil().bit_length())
    found: list[Eigenpair] = []
    for factor, count in factors:
        if factor.degree() > 1:
            found += _irrational(gram, minimal, factor, count, certain)
        elif value := -factor[0] / factor[1]:
            vectors = _eigenvectors(gram, (minimal // factor).coeffs(), count)
            found += [Eigenpair(value, _whole(vector), factor, count > 1) for vector in vectors]
    return tuple(sorted(found, key=lambda pair: -pair.value))


def _eigenvectors(gram: Any, others: Sequence[Any], count: int) -> Iterator[Any]:
    """Gram–Schmidt on the columns of q(AᵀA), where q vanishes at every other eigenvalue.

    That matrix is a multiple of the projection onto this eigenvalue's eigenvectors. The numbers
    are all fractions, or all balls.
    """
    size, earlier = gram.nrows(), list[Any]()
    for j in range(size):
        unit = type(gram)(size, 1, [int(i == j) for i in range(size)])
        vector = unit * 0
        for coefficient in reversed(others):
            vector = gram * vector + unit * coefficient
        for other in earlier:
            vector -= other * (_dot(other, vector) / _dot(other, other))
        # A ball is neither positive nor negative while it contains 0.
        if vector[j, 0] > 0 or vector[j, 0] < 0:
            earlier.append(vector * (1 / vector[j, 0]))
            yield earlier[-1]
        if len(earlier) == count:
            return


def _dot(left: Any, right: Any) -> Any:
    return (left.transpose() * right)[0, 0]


def _whole(vector: fmpq_mat) -> fmpq_mat:
    return vector * reduce(fmpz.lcm, (entry.q for entry in vector.entries()))


def _irrational(
    gram: fmpq_mat, minimal: fmpq_poly, factor: fmpq_poly, count: int, certain: int
) -> list[Eigenpair]:
    bits, found = 2 * certain, list[Eigenpair]()
    while len(found) < count * factor.degree():
        bits, found = math.ceil(1.5 * bits), []
        with ctx.workprec(bits):
            roots: list[Any] = factor.numer().complex_roots()
        for root in (each.real for each, _ in roots):
            checkpoint()
            with ctx.workprec(bits):
                others = arb_poly(minimal.coeffs()) // arb_poly([-root, 1])
                vectors = list(_eigenvectors(arb_mat(gram), others.coeffs(), count))
            rounded = [_certified(vector, certain) for vector in vectors]
            value = root.mid().fmpq()
            found += [Eigenpair(value, v, factor, count > 1) for v in rounded if v is not None]
    return found


def _certified(vector: arb_mat, bits: int) -> fmpq_mat | None:
    """None unless each entry is good to that many bits, or is 0 to twice as many."""
    entries = []
    for ball in vector.entries():
        if ball.contains(0) and ball.rad() < arb(2) ** (-2 * bits):
            entries.append(fmpq(0))
        elif ball.rel_accuracy_bits() >= bits:
            with ctx.workprec(bits + 8):
                entries.append((+ball).mid().fmpq())
        else:
            return None
    return fmpq_mat(len(entries), 1, entries)
