"""The real values of the letters at which det(XᵀX) is 0."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mat, fmpq_poly
from sympy import Integer

from hatmatrix.algebra.line import Line, equation
from hatmatrix.algebra.polynomial_ratios import Polynomial, expanded, factors, letters_of


class Drop(NamedTuple):
    """One way for the rank to drop: all of its equations hold."""

    equations: Sequence[Line]
    near: Sequence[fmpq] = ()
    """The solutions, rounded, where one letter has irrational ones."""


def rank_drops(determinant: Polynomial, denominators: Sequence[Polynomial]) -> list[Drop]:
    """`determinant` is never negative. Where a denominator is 0, X has no value and so no rank."""
    found = factors(determinant)[1]
    defined = [(f, k) for f, k in found if all(f.gcd(d).is_constant() for d in denominators)]
    return [drop for factor, count in defined if (drop := _zeros(factor, count))]


def _zeros(factor: Polynomial, count: int) -> Drop | None:
    degrees = factor.degrees()
    used = [k for k, degree in enumerate(degrees) if degree]
    if factor.total_degree() == 1:
        return _solved([factor], factor)
    if factor.total_degree() == 2 and count % 2:
        # It cannot change sign, so it is 0 only at its least value, where its gradient is 0.
        return _solved([factor.derivative(k) for k in used], factor)
    unsolved = [equation(expanded(factor), Integer(0))]
    if len(used) > 1:
        return Drop(unsolved)
    by_power = {int(sum(powers)): number for powers, number in factor.terms()}
    single = fmpq_poly([by_power.get(k, 0) for k in range(max(by_power) + 1)])
    roots: list[Any] = single.complex_roots()
    real = [root.real.mid().fmpq() for root, _ in roots if root.imag == 0]
    return Drop(unsolved, sorted(real)) if real else None


def _solved(linear: Sequence[Polynomial], factor: Polynomial) -> Drop | None:
    """Solve linear equations for their first letters, if that makes `factor` zero."""
    ring = factor.context()
    unknowns = [*ring.gens(), ring.constant(1)]
    table = fmpq_mat([[line[x.monoms()[0]] for x in unknowns] for line in linear])
    reduced, rank = table.rref()
    values, equations = list(ring.gens()), []
    for row in reduced.tolist()[:rank]:
        k = next(k for k, number in enumerate(row) if number)
        values[k] -= sum(
            (x * number for number, x in zip(row, unknowns, strict=True)), ring.constant(0)
        )
        equations.append(equation(letters_of(factor)[k], expanded(values[k])))
    return Drop(equations) if factor.compose(*values).is_zero() else None
