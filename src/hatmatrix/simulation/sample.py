"""One draw as a fit of its own, which the plots can show in place of the data."""

import math
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from hatmatrix.document import Document
from hatmatrix.exact.matrix import Matrix
from hatmatrix.progress import checkpoint
from hatmatrix.regression import Fit, derive
from hatmatrix.simulation.drawing import Simulation
from hatmatrix.syntax import Name

_DIGITS = 4
"""Of the smallest error's standard deviation, to which a simulated y is rounded."""

_BETWEEN_CHECKPOINTS = 10_000


@dataclass(frozen=True, eq=False)
class DrawnSample:
    """A simulated y, fitted exactly on the user's X."""

    fit: Fit
    number: int
    source: Fit
    """The fit of the user's data."""

    beta: Matrix | None
    """The truth, if the fit has every column that it needs."""

    reach: tuple[float, float]
    """The range within which nearly every draw's y lies."""


def last_sample(simulation: Simulation, document: Document) -> DrawnSample:
    """It is fitted in a copy of the document, with one more column."""
    source, table, experiment = simulation.fit, document.table, simulation.experiment
    spreads = simulation.sigma / simulation.solver.root_weights
    places = _DIGITS - 1 - math.floor(math.log10(spreads.min()))
    up, down = 10 ** max(places, 0), 10 ** max(-places, 0)
    means: list[int] = []
    for tops, bottom in (source.X @ experiment.beta_column).runs():
        checkpoint()
        means += [(2 * top * up + bottom * down) // (2 * bottom * down) for top in tops]
    errors = (simulation.last_errors * spreads * 10.0**places).round().tolist()
    cells = [""] * table.row_count
    for i, row in enumerate(source.frame.table_rows()):
        cells[row] = f"{means[i] + int(errors[i])}e{-places}"
        if not i % _BETWEEN_CHECKPOINTS:
            checkpoint()

    stem = f"simulated {source.design.response.label}"
    names = (f"{stem} {k}" if k > 1 else stem for k in count(1))
    name = next(name for name in names if name not in table.names)
    width, model = len(table.names), source.design.model
    omitted = simulation.omitted
    gone = None if omitted is None else source.design.columns[omitted].term
    terms = tuple(term for term in model.terms if term != gone)
    copy = replace(
        document,
        table=table.insert_column(width, name).write(0, width, cells),
        formula=str(replace(model, response=Name(name), terms=terms, offsets=())),
    )
    heights = np.array(means, float) / 10.0**places
    return DrawnSample(
        derive(copy).strict_fit(),
        experiment.draws,
        source,
        Matrix.of([[value] for value in simulation.beta]) if omitted is None else None,
        (float((heights - 2.5 * spreads).min()), float((heights + 2.5 * spreads).max())),
    )
