"""Ten times the usual size: whether time and memory grow any faster than the job."""

import random
import statistics
import tracemalloc
from dataclasses import replace
from functools import partial

from driving import finish_jobs
from measuring import milliseconds, random_columns, row

from hatmatrix.document.calculator import append_lines
from hatmatrix.files import load
from hatmatrix.proofs import prove
from hatmatrix.regression import derive
from hatmatrix.simulation.drawing import Simulation
from hatmatrix.simulation.experiment import Experiment

_MOST = 12
"""Times as much, for ten times the job. The rest is for noise."""


def _peak(work):
    """The most megabytes that Python and NumPy held for it at once."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def _grown(what, size, prepare):
    """`prepare` gives new work of a size, so that nothing is remembered from the last."""
    sizes = size, 10 * size
    times = [statistics.median(milliseconds(prepare(n)) for _ in range(3)) for n in sizes]
    peaks = [_peak(prepare(n)) for n in sizes]
    is_met = all(large <= _MOST * small for small, large in (times, peaks))
    row(
        what.format(f"{sizes[1]:,} against {size:,}"),
        f"{times[1]:.1f} ms, {peaks[1]:.2f} MB",
        f"{times[0]:.1f} ms, {peaks[0]:.2f} MB",
        f"{times[1] / times[0]:.1f}, {peaks[1] / peaks[0]:.1f}",
        f"≤ {_MOST}: {'met' if is_met else '**missed**'}",
    )


def _page(count):
    """Each line uses the data and the line before."""
    forms = ["v{1} = v{0} + {2} X'y", "v{1} = v{0} - {2} betahat", "v{1} = v{0} + X'X X'e/{2}"]
    lines = (forms[k % 3].format(k - 1, k, random.randint(2, 99)) for k in range(1, count))
    return ["v0 = X'y", *lines]


def _proof(links):
    """A true chain, with its own factor so that no link has been judged before."""
    k = random.randint(2, 10**6)
    sides = [f"{k} H y + {j} X betahat - {j} X betahat" for j in range(1, links // 2 + 2)]
    squared = [side.replace("H y", "H H y") for side in sides]
    return " = ".join(
        [each for pair in zip(squared, sides, strict=True) for each in pair][: links + 1]
    )


def _simulation(rows, draws):
    fit = derive(load(random_columns(rows)).document).fit
    experiment = replace(Experiment.like(fit), draws=draws)
    return lambda: Simulation(fit, experiment).covered


def growth(bench):
    def written(count):
        bench.load(random_columns(6))
        bench.front("calculator")
        return partial(bench.until_painted, partial(workspace.edit, append_lines, _page(count)))

    def followed(count):
        written(count)()
        finish_jobs(bench.tutor)
        return bench.prepared_edit()

    workspace = bench.tutor.workspace
    _grown("Pasting a calculator page, {} lines", 20, written)
    _grown("That page follows an edit, {} lines", 20, followed)
    _grown("Checking a proof, {} links", 4, lambda links: partial(prove, _proof(links)))
    _grown("Simulating 100 rows, {} draws", 1000, partial(_simulation, 100))
    _grown("Simulating 1,000 draws, {} rows", 1000, lambda rows: _simulation(rows, 1000))
