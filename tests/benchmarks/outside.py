"""Timings of whole processes and of the Python interface."""

import gc
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pandas as pd
import statsmodels.formula.api as smf
from baselines import BARE_IMPORTS, R_SCRIPT
from measuring import alternate, bounded, compared, csv_file, milliseconds, random_columns, row
from practice import pencil

import hatmatrix
from hatmatrix.language import verify
from hatmatrix.practice import generate, make_problem, mark
from hatmatrix.regression import derive

HERE = Path(__file__).parent
FIT = sys.executable, "-m", "hatmatrix", "fit"
LINES = [
    "(y - X beta)'(y - X beta) = y'y - 2 beta'X'y + beta'X'X beta",
    "(y - X beta)'(y - X beta) = y'y - beta'X'y + beta'X'X beta",
    "(y - X beta)'(y - X beta) = y'y - y'X beta - X'beta'y + X'beta'X beta",
    "X(X'X)^-1 X'X(X'X)^-1 X' = X(X'X)^-1 X'",
    "X(X'X)^-1 X'X(X'X)^-1 X'yy'H = yy'X(X'X)^-1 X' + ee'",
    "(X'X)^-1 = X^-1 (X')^-1",
    "grad((y - X beta)'(y - X beta)) = -2X'y + X'X beta",
    "grad((y - X beta)'(y - X beta)) = -2X'y + 2X'X beta",
    "tr(I - H) = n - p",
]
FIRST_PICTURE = """
import os
from hatmatrix.cli import main, window

def run_until_painted(arguments, run=window.run):
    import gc; gc.disable()
    import hatmatrix.ui.shell
    from qtpy.QtWidgets import QApplication

    def until_painted(*_):
        (window,) = (w for w in QApplication.topLevelWidgets() if w.isVisible())
        QApplication.processEvents()
        while window.tutor.workspace.jobs.running:
            QApplication.processEvents()
        QApplication.processEvents()
        os._exit(0)

    QApplication.exec = until_painted
    run(arguments)

window.run = run_until_painted
main([])
"""


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True, cwd=HERE).stdout


def start():
    bare = f"{BARE_IMPORTS}, os; os._exit(0)"
    times = alternate(
        lambda: run(sys.executable, "-c", FIRST_PICTURE), lambda: run(sys.executable, "-c", bare), 9
    )
    compared("Start to first complete picture", *times, most=1.3)


def command():
    if not shutil.which("Rscript"):
        row("`hatmatrix fit`", "", "Rscript is not installed", "", "not measured")
        return
    for rows, predictors, places, repeats in (
        *((6, 3, None, 7), (100_000, 3, 2, 5)),
        *((100_000, 3, 16, 3), (100_000, 20, 2, 3)),
    ):
        with csv_file(random_columns(rows, predictors, places)) as path:
            times = alternate(
                partial(run, *FIT, path), partial(run, "Rscript", "-e", R_SCRIPT, path), repeats
            )
        digits = ", 17 digits" if places == 16 else ""
        compared(f"`hatmatrix fit`, {rows:,} × {predictors}{digits}", *times, most=1)


def json():
    with csv_file(random_columns(100_000, 3)) as path:
        seconds = milliseconds(partial(run, *FIT, path, "--json")) / 1000
    bounded("`hatmatrix fit --json`, 100,000 × 3", seconds, 1, "s")


def python():
    formula = "y ~ x1 + x2 + x3"
    for rows, repeats in ((6, 50), (100, 50), (1000, 50), (100_000, 5)):
        frame = pd.DataFrame(random_columns(rows, 3)).astype(float)
        times = alternate(
            lambda frame=frame: hatmatrix.fit(frame, formula).std_errors,
            lambda frame=frame: smf.ols(formula, frame).fit().bse,
            repeats,
        )
        compared(f"`hatmatrix.fit`, {rows:,} rows", *times, most=1)


def tutoring():
    problems = generate("mixed", random.randrange(10**6), 40)
    answers = [
        {key: pencil.typed(pencil.guess(m, random)) for key, m in pencil.solution(p).items()}
        for p in problems
    ]
    # The first call of each loads its modules.
    verify("H = H")
    mark(derive(problems[0].document).fit, answers[0])
    gc.freeze()
    for what, jobs in {
        "Marking nine wrong answers": [
            partial(mark, derive(p.document).fit, a) for p, a in zip(problems, answers, strict=True)
        ],
        "Judging a line": [partial(verify, line) for line in LINES],
        "Generating a problem": [partial(make_problem, p.kind, p.seed) for p in problems],
    }.items():
        bounded(f"{what}, the slowest of {len(jobs)}", max(map(milliseconds, jobs)), 50)


def memory():
    """The two run side by side, since they are not timed."""
    goals = {6: 250, 100_000: 500}
    with ThreadPoolExecutor() as pool:
        outputs = list(pool.map(partial(run, sys.executable, "memory.py"), map(str, goals)))
    for (rows, most), output in zip(goals.items(), outputs, strict=True):
        full, last = map(float, output.split())
        bounded(
            f"Memory after 10,000 edits, {rows:,} rows (after 2,000: {full:.0f} MB)",
            last,
            most,
            "MB",
        )
