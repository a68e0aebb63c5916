"""Least squares and its rivals. Each is linear in y, so its mean and variance are known."""

from typing import NamedTuple

import numpy as np
from flint import fmpq

from hatmatrix.errors import UserError
from hatmatrix.exact.doubles import Floats
from hatmatrix.simulation.noise import growing_spreads
from hatmatrix.simulation.solver import FloatSolver, check_range
from hatmatrix.syntax import read_number


class Estimator(NamedTuple):
    """An estimate β + σR⁻¹(weights·ε + offset), for errors ε in units of σ."""

    weights: Floats
    offset: Floats | float = 0


def least_squares(solver: FloatSolver) -> Estimator:
    return Estimator(solver.Q.T)


def end_points(solver: FloatSolver) -> Estimator:
    """The line through the first row with the least x and the first with the greatest."""
    if not solver.is_line:
        raise UserError(
            "The line through the end points needs a model with an intercept and one predictor. "
            "Choose another rival."
        )
    positions = solver.positions.round(12)
    rows = [int(positions.argmin()), int(positions.argmax())]
    weights = np.zeros(solver.Q.T.shape)
    weights[:, rows] = np.linalg.inv(solver.Q[rows])
    return Estimator(weights)


def weighted(solver: FloatSolver) -> Estimator:
    """With the weights that are right under unequal variance, and so wrong otherwise."""
    scaled = solver.Q.T / growing_spreads(solver) ** 2
    return Estimator(np.asarray(np.linalg.solve(scaled @ solver.Q, scaled), float))


def ridge(solver: FloatSolver, penalty: float, beta: Floats) -> Estimator:
    """With the intercept unpenalised. `beta` is the truth, in units of σ."""
    check_range(penalty)
    penalised = _penalised(solver)
    left, values, right = np.linalg.svd(solver.r_inverse[penalised], full_matrices=False)
    pulls = penalty * values / (1 + penalty * values**2)
    shrinking = np.eye(solver.rank) - right.T * (pulls * values) @ right
    return Estimator(shrinking @ solver.Q.T, -right.T * pulls @ left.T @ beta[penalised])


def telling_penalty(solver: FloatSolver) -> fmpq:
    """A round λ that shrinks the least certain coefficient by about a quarter."""
    widest = float(solver.spreads[_penalised(solver)].max())
    return read_number(f"{1 / (3 * widest**2):.0e}").number


def _penalised(solver: FloatSolver) -> list[int]:
    places = [k for k, j in enumerate(solver.columns) if solver.fit.design.columns[j].parts]
    if not places:
        raise UserError("Ridge leaves the intercept alone, so here it has nothing to shrink.")
    return places
