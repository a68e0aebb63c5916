"""How quickly a simulation follows a drag, and how it compares with R's replicate and lm."""

import random
import statistics
import subprocess
from dataclasses import replace

from driving import LEFT, drag, finish_jobs
from measuring import bounded, compared, milliseconds, random_columns
from qtpy.QtCore import QPointF, Qt
from qtpy.QtTest import QTest

from hatmatrix.plotdata.sampling.subjects import Subject
from hatmatrix.regression import derive
from hatmatrix.simulation.drawing import Simulation

_REPLICATE = """
x <- runif(100, 0, 10)
cat(1000 * system.time(replicate(10000, {y <- 3 + x + rnorm(100, 0, 2); coef(lm(y ~ x))}))[[3]])
"""


def _frame(bench, fit, pane):
    """The 95th percentile of the time from a move of the mouse until every pane is painted."""
    start, viewport = fit.plot.canvas.point(fit.scatter.x[2], fit.scatter.y[2]), fit.plot.viewport()

    def move():
        place = start + QPointF(random.uniform(-90, 90), random.uniform(-70, 70))
        QTest.mouseMove(viewport, place.toPoint())
        finish_jobs(bench.tutor)
        bench.application.processEvents()

    before = pane.simulation
    drag(fit.plot, start, release=False)
    times = [milliseconds(move) for _ in range(120)]
    assert before is not pane.simulation and pane.simulation.fit is bench.tutor.workspace.fit
    QTest.keyClick(fit.plot, Qt.Key.Key_Escape)
    QTest.mouseRelease(viewport, LEFT)
    finish_jobs(bench.tutor)
    return statistics.quantiles(times, n=20)[-1]


def sampling(bench):
    bench.load(random_columns(100))
    pane, fit = bench.front("sampling"), bench.front("fit_plot")
    for subject in Subject:
        pane.choose(subject)
        frame = _frame(bench, fit, pane)
        what = f"1,000 draws follow a drag ({subject.name.lower()}), 100 rows, 95% of frames"
        bounded(what, frame, 33.3)

    document, many = (
        bench.tutor.workspace.document,
        replace(pane.simulation.experiment, draws=10_000),
    )
    ours = statistics.median(
        milliseconds(lambda: Simulation(derive(document).fit, many).covered) for _ in range(5)
    )
    theirs = float(subprocess.check_output(["Rscript", "-e", _REPLICATE], text=True))
    compared("10,000 draws on 100 rows, beside R's `replicate` with `lm`", ours, theirs, most=0.1)
