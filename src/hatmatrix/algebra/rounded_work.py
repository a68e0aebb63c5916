"""Expressions for what the normal equations and QR arrive at, in arithmetic of a few digits."""

from enum import IntEnum

from flint import fmpq_mat

from hatmatrix.algebra.nodes import Derived
from hatmatrix.exact import few_digits
from hatmatrix.exact.matrix import Matrix


class WorkPart(IntEnum):
    """A field of `RoundedWork`."""

    SYSTEM = 0
    TRIANGLE = 1
    SOLUTION = 2


class Rounded(Derived):
    """(rows, columns, [A | b], digits, route, part)."""

    def of(self, *operands: Matrix) -> Matrix:
        digits, route, part = (int(number.scalar) for number in operands[1:])
        work = few_digits.SolvingMethod(route).method(few_digits.columns_in(operands[0]), digits)
        match WorkPart(part):
            case WorkPart.SYSTEM:
                found: fmpq_mat | None = work.system
            case WorkPart.TRIANGLE:
                found = work.triangle
            case WorkPart.SOLUTION:
                found = work.solution
        if found is None:
            raise ZeroDivisionError
        return Matrix(found)
