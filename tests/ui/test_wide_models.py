"""An edit to a wide model reaches every pane without one long fraction being made."""

import random

import numpy as np
import pytest
from driving import column, show

from hatmatrix.document import edits
from hatmatrix.exact.solver import Solver


@pytest.mark.parametrize(
    ("term", "function"), [("x{}", float), ("log(x{})", np.log)], ids=["doubles", "logs"]
)
def test_the_panes_show_certified_digits(tutor, monkeypatch, term, function):
    made = []
    solution = Solver.solution
    monkeypatch.setattr(Solver, "solution", lambda *given: made.append(1) or solution(*given))
    rng = random.Random(3)
    columns = {name: [rng.uniform(1, 9) for _ in range(30)] for name in [*"0123456789", "y"]}
    data = {name if name == "y" else f"x{name}": values for name, values in columns.items()}
    tutor.set_data(data, "y ~ " + " + ".join(map(term.format, range(10))))
    for k, name in enumerate(["hat_matrix", "summary", "anova", "influence"]):
        show(tutor, name)
        tutor.workspace.edit(edits.set_cell, k, 10 * (k % 2), "2.5")
        data["y" if k % 2 else "x0"][k] = 2.5
    *xs, y = data.values()
    X = np.column_stack([np.ones(30), *(list(map(function, x)) for x in xs)])
    shown = [float(text.strip("≈")) for text in column(tutor, "fitted")]
    assert shown == pytest.approx(X @ np.linalg.lstsq(X, y, rcond=None)[0], abs=5e-4)
    assert not made
