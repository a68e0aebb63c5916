"""Timings of the real widgets, from an edit or a mouse move to the last pixel painted."""

import gc
import os
import random
import statistics
from functools import partial

from baselines import Notebook
from measuring import bounded, compared, csv_file, milliseconds, random_columns, row
from qtpy.QtCore import QEvent, QPointF, Qt
from qtpy.QtGui import QMouseEvent
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

from hatmatrix.document.weighting import set_weights
from hatmatrix.lessons import LESSONS
from hatmatrix.ui import TutorWidget

OPENING = ("derivation", "fit_plot", "projection_plot", "hat_matrix")
_WEIGHTS = "1/(1 + x1^2)"


class Bench:
    def __init__(self):
        self.application = QApplication.instance() or QApplication([])
        self.tutor = TutorWidget()
        self.tutor.resize(1366, 768)
        self.tutor.show()
        QTest.qWaitForWindowExposed(self.tutor)
        self.tutor.settled.connect(self._note_settled)
        self.settled, self.turn = False, 0
        # As the `hatmatrix` command does. It spares the baseline the same collections.
        gc.freeze()
        gc.set_threshold(50_000)

    def load(self, columns):
        self.columns = columns
        self.tutor.set_data(columns)
        self.front(*OPENING)

    def front(self, *names):
        panes = [self.tutor.arrangement.bring_forward(name) for name in names]
        self._finish()
        return panes[-1]

    def until_painted(self, change):
        self.settled = False
        change()
        while not self.settled:
            self.application.processEvents()
        self.application.processEvents()

    def prepared_edit(self):
        """Goes to one of the first rows, in y and in a predictor by turns, and gives its edit."""
        grid = self.tutor.arrangement.places["data_pane"].pane.grid
        self.turn += 1
        name = "y" if self.turn % 2 else random.choice([*self.columns][:-1])
        row = random.randrange(min(len(self.columns[name]), 10))
        grid.go_to_typed(row, [*self.columns].index(name))
        self._finish()
        index = grid.currentIndex()
        new = old = index.data(Qt.ItemDataRole.EditRole)
        places = len(old.partition(".")[2])
        while float(new) == float(old):
            new = f"{float(self.columns[name][row]) + random.uniform(-4, 4):.{places}f}"
        return partial(self.until_painted, partial(grid.model().setData, index, new))

    def edit_time(self):
        return milliseconds(self.prepared_edit())

    def edits_beside(self, notebook, repeats, edits_each=1):
        """The median of each, taking turns so that both meet the same load. One turn warms up."""
        turns = [
            (
                statistics.mean(self.edit_time() for _ in range(edits_each)),
                milliseconds(partial(notebook.edit, 1, random.uniform(0, 9))),
            )
            for _ in range(repeats + 1)
        ]
        return tuple(map(statistics.median, zip(*turns[1:], strict=True)))

    def frames(self, plot, start, count=120):
        """The 95th percentile of the time for one move of the mouse."""

        def send(kind, place):
            left = Qt.MouseButton.LeftButton
            button = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseMove else left
            event = QMouseEvent(kind, place, place, button, left, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(plot.viewport(), event)
            self.application.processEvents()

        send(QEvent.Type.MouseButtonPress, start)
        places = (
            start + QPointF(random.uniform(-90, 90), random.uniform(-70, 70)) for _ in range(count)
        )
        times = [milliseconds(lambda at=at: send(QEvent.Type.MouseMove, at)) for at in places]
        send(QEvent.Type.MouseButtonRelease, start)
        return statistics.quantiles(times, n=20)[-1]

    def _finish(self):
        self.application.processEvents()
        while self.tutor.workspace.jobs.running:
            self.application.processEvents()
        self.application.processEvents()

    def _note_settled(self):
        self.settled = True


def edits(bench):
    for rows in (6, 100, 10_000, 100_000):
        bench.load(random_columns(rows))
        times = bench.edits_beside(Notebook(bench.columns), 30, edits_each=2)
        compared(f"Edit to painted, {rows:,} rows", *times, most=0.33)


def weighting(bench):
    workspace = bench.tutor.workspace

    for rows in (6, 100, 10_000, 100_000):
        bench.load(random_columns(rows))
        bench.until_painted(lambda: workspace.edit(set_weights, _WEIGHTS))
        times = bench.edits_beside(Notebook(bench.columns), 10, edits_each=2)
        compared(f"Edit with weights, {rows:,} rows", *times, most=1)


def opening(bench):
    logs = "y ~ log(x1) + log(x2) + log(x3) + log(x4)"
    for what, predictors, places, formula in ("20 columns", 19, 2, None), ("4 logs", 4, 16, logs):
        with csv_file(random_columns(100_000, predictors, places)) as path:
            show = partial(bench.tutor.set_data, path, formula)
            seconds = milliseconds(partial(bench.until_painted, show)) / 1000
        bounded(f"Opening 100,000 rows with {what}", seconds, 2, "s")


def views(bench):
    """Each other pane and lesson. The table gives the slowest, and EVERY_VIEW=1 all of them."""
    for rows, predictors, weights in (
        *((6, 1, ""), (100, 10, ""), (10_000, 10, ""), (100_000, 1, "")),
        *((100, 3, _WEIGHTS), (10_000, 1, _WEIGHTS)),
    ):
        bench.load(random_columns(rows, predictors))
        bench.tutor.workspace.edit(set_weights, weights)
        notebook, times = Notebook(bench.columns), {}
        for name, place in bench.tutor.arrangement.places.items():
            if place.applies is None or place.applies():
                bench.front(*OPENING, name)
                times[name] = bench.edits_beside(notebook, 2, edits_each=2)
        bench.front(*OPENING)
        for name in reversed(LESSONS):
            bench.front("derivation").choose(name)
            times[f"lesson {name}"] = bench.edits_beside(notebook, 2, edits_each=2)
        if os.environ.get("EVERY_VIEW"):
            print({name: round(ours / theirs, 2) for name, (ours, theirs) in times.items()})
        slowest = max(times, key=lambda name: times[name][0] / times[name][1])
        what = f"Slowest of {len(times)} views ({slowest}), {rows:,} × {predictors}"
        compared(f"{what}, with weights" if weights else what, *times[slowest], most=1)


def drags(bench):
    for rows in (6, 100, 10_000):
        bench.load(random_columns(rows))
        fit, projection = bench.front("fit_plot"), bench.front("projection_plot")
        point = fit.plot.canvas.point(fit.scatter.x[2], fit.scatter.y[2])
        bounded(
            f"Dragging a point, {rows:,} rows, 95% of frames", bench.frames(fit.plot, point), 16.7
        )
        turning = bench.frames(projection.plot, projection.plot.canvas.rect.center())
        bounded(f"Turning the projection, {rows:,} rows, 95% of frames", turning, 16.7)
        bowl = bench.front("bowl_plot").plot
        trial = bench.frames(bowl, bowl.canvas.rect.center())
        bounded(f"Dragging the trial β, {rows:,} rows, 95% of frames", trial, 16.7)


def limits(bench):
    """Ten times the rows should cost about ten times as much, and an edit much less."""
    for rows in (20_000, 200_000):
        columns = random_columns(rows, 49)
        opening = milliseconds(lambda columns=columns: bench.load(columns))
        edit = statistics.median(bench.edit_time() for _ in range(3))
        row(
            f"{rows:,} rows and 50 columns: to open; one edit",
            f"{opening / 1000:.1f} s; {edit:.0f} ms",
            "",
            "",
            "",
        )
