"""A simulation's results, as JSON and as text for the terminal."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from hatmatrix.exact.doubles import Floats
from hatmatrix.notation import Notation, decimal, plain_text
from hatmatrix.regression.distributions import to_float
from hatmatrix.simulation.drawing import Estimates, Simulation
from hatmatrix.simulation.experiment import Rival
from hatmatrix.simulation.verdicts import RIVAL_NAMES, Verdicts
from hatmatrix.summary.tabulation import Entry, StatisticsTable


def simulation_json(simulation: Simulation) -> dict[str, Any]:
    """Lists follow `terms`. What is undefined, or belongs to a column not fitted, is null."""
    experiment, variance = simulation.experiment, simulation.sigma**2
    coverage = simulation.covered.mean(axis=0) if simulation.solver.df else None
    result = {
        "simulated": True,
        "terms": [column.name for column in simulation.fit.design.columns],
        "draws": experiment.draws,
        "seed": experiment.seed,
        "beta": list(map(to_float, simulation.beta)),
        "sigma": simulation.sigma,
        "errors": experiment.flaw,
        "level": experiment.level,
        **_moments(simulation, simulation.least_squares),
        "coverage": _by_term(simulation, coverage),
        "mean_s_squared": _number(variance * simulation.variance_ratios.mean()),
        "expected_s_squared": _number(variance * simulation.expected_variance_ratio),
        "rival": None,
    }
    if simulation.rival:
        penalty = {"lambda": to_float(simulation.penalty)} if simulation.penalty else {}
        moments = _moments(simulation, simulation.rival)
        result["rival"] = {"name": experiment.rival, **penalty, **moments}
    return result


def simulation_text(simulation: Simulation, notation: Notation) -> str:
    verdicts, experiment = Verdicts(simulation, notation), simulation.experiment
    solver, variance = simulation.solver, simulation.sigma**2
    model = notation.say("{y} = {X}{beta} + {epsilon}")
    lines = [
        f"{verdicts.label} of {model}, with σ = {simulation.sigma:.6g} and seed {experiment.seed}.",
        verdicts.errors,
        *filter(None, [verdicts.dependence]),
        "",
        *_table(simulation, simulation.least_squares, verdicts),
        "",
    ]
    if solver.df:
        mean = variance * simulation.variance_ratios.mean()
        lines.append(f"s² averaged {mean:.4g}, and σ² is {variance:.4g}.")
    else:
        lines.append("There are no residual degrees of freedom, so no s² and no intervals.")
    lines += filter(None, verdicts.survival(solver.rank - 1))
    if simulation.rival:
        penalty = f" with λ = {plain_text(simulation.penalty)}"
        title = RIVAL_NAMES[experiment.rival] + (penalty if experiment.rival is Rival.RIDGE else "")
        lines += ["", f"The rival, {title}:", *_table(simulation, simulation.rival, verdicts)]
        lines += ["", verdicts.rivalry(solver.rank - 1)]
    return "\n".join(lines)


def _table(simulation: Simulation, estimates: Estimates, verdicts: Verdicts) -> list[str]:
    truth, solver = _truth(simulation), simulation.solver
    columns = {
        "": [simulation.fit.design.columns[j].name for j in solver.columns],
        "True": _figures(truth),
        "Mean": _figures(truth + estimates.errors.mean(axis=0)),
        "Mean in theory": _figures(truth + estimates.bias),
        "SD": _figures(np.sqrt(_covariance(estimates).diagonal())),
        "SD in theory": _figures(estimates.deviations),
    }
    if solver.df and estimates is simulation.least_squares:
        shares = map(simulation.coverage, range(solver.rank))
        columns[f"{verdicts.level} coverage"] = [f"{share:.1%}" for share in shares]
    rows = [list(map(Entry, row)) for row in zip(*columns.values(), strict=True)]
    return StatisticsTable(list(columns), rows).lines()


def _figures(values: Iterable[float]) -> list[str]:
    return ["undefined" if np.isnan(value) else decimal(float(value)).ascii for value in values]


def _truth(simulation: Simulation) -> Floats:
    return np.array(list(map(to_float, simulation.truth)))


def _covariance(estimates: Estimates) -> Floats:
    """Among the draws, with divisor N − 1."""
    centred = estimates.errors - estimates.errors.mean(axis=0)
    covariance: Floats = centred.T @ centred / (len(centred) - 1 or np.nan)
    return covariance


def _moments(simulation: Simulation, estimates: Estimates) -> dict[str, Any]:
    def square(values: Floats) -> list[list[float | None]]:
        rows = dict(zip(simulation.solver.columns, values, strict=True))
        return [_by_term(simulation, rows.get(j)) for j in range(simulation.fit.p)]

    truth = _truth(simulation)
    return {
        "mean": _by_term(simulation, truth + estimates.errors.mean(axis=0)),
        "covariance": square(_covariance(estimates)),
        "expected_mean": _by_term(simulation, truth + estimates.bias),
        "expected_covariance": square(estimates.covariance),
    }


def _by_term(simulation: Simulation, values: Floats | None) -> list[float | None]:
    found = {} if values is None else dict(zip(simulation.solver.columns, values, strict=True))
    return [_number(found.get(j, np.nan)) for j in range(simulation.fit.p)]


def _number(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
