"""Transposes, inverses and the other operations on polynomials, with only tidying done."""

from collections.abc import Callable, Mapping, Sequence

from hatmatrix.language.sizes import ONE, SCALAR, Dimensions, Size
from hatmatrix.proofs.polynomials import (
    RANDOM,
    Atom,
    Head,
    Polynomial,
    chained,
    number,
    product,
    total,
    zero,
)

SYMMETRIC = "symmetric"
"""The mark of a letter that is its own transpose."""


def letter(name: str, shape: Dimensions, *marks: str) -> Polynomial:
    return Atom(Head.LETTER, shape, name=name, marks=marks).alone


def ones(rows: Size) -> Polynomial:
    return letter("1", Dimensions(rows, ONE))


def count(size: Size) -> Polynomial:
    """A size such as n − 1, as a number."""
    named = [letter(name, SCALAR).scaled(times) for name, times in size.terms]
    return total([number(size.constant), *named], SCALAR)


def transposed(matrix: Polynomial) -> Polynomial:
    if not any(word for _, word in matrix.terms):
        return Polynomial(matrix.terms, matrix.shape.T)
    factor, core = matrix.factored()
    atom = core.atom
    if atom and atom.head is Head.TRANSPOSE:
        return chained(factor, atom.operands[0])
    # R⁻ᵀ is one spelling, so its two readings are the same.
    inside = atom.operands[0].atom if atom and atom.head is Head.INVERSE else None
    if inside and inside.size == 1:
        return chained(factor, inverted(transposed(inside.alone)))
    return chained(factor, Atom(Head.TRANSPOSE, core.shape.T, core))


def inverted(matrix: Polynomial) -> Polynomial:
    if not matrix.terms:
        return function("inverse", matrix.shape, matrix)
    factor, core = matrix.factored()
    (((numbers, _), coefficient),) = factor.terms.items()
    parts: list[Polynomial | Atom] = [number(1 / coefficient)]
    for atom in numbers:
        is_divisor = atom.head is Head.INVERSE
        parts.append(atom.operands[0] if is_divisor else Atom(Head.INVERSE, SCALAR, atom.alone))
    if core.size:
        parts.append(Atom(Head.INVERSE, core.shape, core))
    return product(parts, matrix.shape)


def trace(matrix: Polynomial) -> Polynomial:
    if matrix.shape == SCALAR or not matrix.terms:
        return Polynomial(matrix.terms, SCALAR)
    factor, core = matrix.factored()
    size = core.shape.rows.text() if any(not word for _, word in core.terms) else ""
    return chained(factor, Atom(Head.TRACE, SCALAR, core, name=size))


def expectation(value: Polynomial) -> Polynomial:
    if RANDOM not in value.marks:
        return value
    factor, core = value.factored(keeping=RANDOM)
    return chained(factor, Atom(Head.EXPECTATION, core.shape, core))


def covariance(u: Polynomial, v: Polynomial) -> Polynomial:
    """Var u is Cov(u, u)."""
    u, v = (transposed(w) if w.shape.rows == ONE else w for w in (u, v))
    shape = Dimensions(u.shape.rows, v.shape.rows)
    if not u.terms or not v.terms:
        return zero(shape)
    (a, u), (b, v) = u.factored(keeping=RANDOM), v.factored(keeping=RANDOM)
    return chained(a, b, Atom(Head.COVARIANCE, shape, u, v))


def function(name: str, shape: Dimensions, *operands: Polynomial) -> Polynomial:
    return Atom(Head.FUNCTION, shape, *operands, name=name).alone


_OPERATIONS: Mapping[Head, Callable[..., Polynomial]] = {
    Head.BRACKET: lambda inside: inside,
    Head.TRANSPOSE: transposed,
    Head.INVERSE: inverted,
    Head.TRACE: trace,
    Head.EXPECTATION: expectation,
    Head.COVARIANCE: covariance,
}


def rebuilt(atom: Atom, operands: Sequence[Polynomial]) -> Polynomial:
    """The same operation, on other operands."""
    if operation := _OPERATIONS.get(atom.head):
        return operation(*operands)
    return Atom(atom.head, atom.shape, *operands, name=atom.name).alone
