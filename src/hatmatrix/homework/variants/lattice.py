"""The responses in whole steps whose coefficients come out as tidy as the instructor's."""

import math
from collections.abc import Sequence
from operator import mul

from flint import fmpq_mat, fmpz_mat

_HEAVY = 10**12
"""A weight under which basis reduction leaves no trace of a broken condition in a short vector."""


class Lattice:
    """The whole vectors k for which `whole`·k is whole and `zero`·k is 0.

    Trying vectors at random would find one in thousands. A reduced basis rounds any to a near one.
    """

    def __init__(self, n: int, whole: fmpq_mat | None, zero: fmpq_mat | None) -> None:
        conditions: list[list[int]] = []
        moduli = []
        for matrix, is_modular in ((whole, True), (zero, False)):
            if matrix is not None:
                numerators, denominator = matrix.numer_denom()
                conditions += [list(map(int, row)) for row in numerators.tolist()]
                moduli += [int(denominator) if is_modular else 0] * matrix.nrows()
        rows = [
            [*(int(i == j) for j in range(n)), *(_HEAVY * line[i] for line in conditions)]
            for i in range(n)
        ]
        rows += [
            [*[0] * n, *(_HEAVY * modulus if j == k else 0 for j in range(len(moduli)))]
            for k, modulus in enumerate(moduli)
            if modulus
        ]
        # In exact arithmetic, so that every machine finds the same basis.
        reduced = (
            list(map(int, row))
            for row in fmpz_mat(rows).lll(False, 0.99, 0.51, "zbasis", "exact").tolist()
        )
        self._n = n
        self._basis = [row[:n] for row in reduced if not any(row[n:])]
        self._coordinates: list[list[float]] = []
        if self._basis:
            basis = fmpq_mat(self._basis)
            solver = (basis * basis.transpose()).inv() * basis
            self._coordinates = [list(map(float, row)) for row in solver.tolist()]

    def near(self, target: Sequence[float]) -> list[int]:
        weights = [round(math.fsum(map(mul, row, target))) for row in self._coordinates]
        return [
            sum(weight * vector[i] for weight, vector in zip(weights, self._basis, strict=True))
            for i in range(self._n)
        ]
