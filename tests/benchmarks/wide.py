"""Edits to models whose exact results have thousands of digits, with a heartbeat for stalls."""

import math
import random
import time
import warnings
from itertools import pairwise
from typing import NamedTuple

from baselines import Notebook
from measuring import alternate, bounded, compared, row
from qtpy.QtCore import Qt, QTimer

from hatmatrix.document import edits

ROWS = 200


class Model(NamedTuple):
    name: str
    predictors: int
    terms: list[tuple[str, str, object]]
    """Each term's text, the column that it is made from, and its value in floating point."""

    most: float | None
    """The largest multiple of the baseline's time that is good enough."""


def floats(count, most):
    names = [f"x{j + 1}" for j in range(count)]
    return Model(f"{count} float columns", count, [(x, x, float) for x in names], most)


def logs(count, most):
    names = [f"x{j + 1}" for j in range(count)]
    return Model(f"{count} logs", count, [(f"log({x})", x, math.log) for x in names], most)


def polynomial(degree, most):
    powers = [(f"I(x1^{k})", "x1", lambda x, k=k: x**k) for k in range(2, degree + 1)]
    return Model(f"degree {degree}", 1, [("x1", "x1", float), *powers], most)


MODELS = [
    *(logs(20, 1), floats(20, 1), polynomial(15, 1)),
    *(floats(49, 3), logs(49, 3), polynomial(30, None)),
]


def any_double():
    return repr(random.uniform(1, 10))


class Heartbeat:
    """The longest time for which the event loop did not run a timer that is always due."""

    def __init__(self):
        self.longest = 0.0
        self._beats = []
        self._timer = QTimer()
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)

    def during(self, work):
        self._beats = [time.perf_counter()]
        self._timer.start(1)
        work()
        self._timer.stop()
        self._beat()
        self.longest = max(self.longest, *(1000 * (b - a) for a, b in pairwise(self._beats)))

    def _beat(self):
        self._beats.append(time.perf_counter())


def load(bench, model):
    """Gives the baseline, with the model's columns ready made."""
    names = [*(f"x{j + 1}" for j in range(model.predictors)), "y"]
    columns = {name: [any_double() for _ in range(ROWS)] for name in names}
    formula = "y ~ " + " + ".join(text for text, _, _ in model.terms)
    bench.until_painted(lambda: bench.tutor.set_data(columns, formula))
    made = {text: [f(float(cell)) for cell in columns[x]] for text, x, f in model.terms}
    return Notebook({**made, "y": columns["y"]})


def edit(bench, column):
    workspace = bench.tutor.workspace
    bench.until_painted(lambda: workspace.edit(edits.set_cell, 1, column, any_double()))


def wide(bench):
    # In doubles, statsmodels finds the high powers dependent, and says so at every fit.
    warnings.filterwarnings("ignore", message="The design matrix is rank-deficient")
    for model in MODELS:
        notebook, heartbeat = load(bench, model), Heartbeat()
        for name, column in (("x", 0), ("y", model.predictors)):
            ours, theirs = alternate(
                lambda c=column, h=heartbeat: h.during(lambda: edit(bench, c)),
                lambda n=notebook: n.edit(1, random.uniform(1, 10)),
                10,
            )
            what = f"Edit to {name}, {model.name}, {ROWS} rows"
            if model.most:
                compared(what, ours, theirs, model.most)
            else:
                row(what, f"{ours:.1f} ms", f"{theirs:.1f} ms", f"{ours / theirs:.2f}", "")
        bounded(f"Longest stall, {model.name}", heartbeat.longest, 100)
