"""Timings of whole processes and of the Python interface."""

import csv
import random
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd
import statsmodels.formula.api as smf
from baselines import BARE_IMPORTS, R_SCRIPT
from measuring import alternate, bounded, compared, milliseconds, random_columns, row
from practice import pencil

import hatmatrix
from hatmatrix.language import verify
from hatmatrix.practice import generate, make_problem, mark
from hatmatrix.regression import derive

HERE = Path(__file__).parent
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
    for rows in (6, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            path, columns = Path(folder, "data.csv"), random_columns(rows, 3)
            with path.open("w", newline="") as file:
                csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
            times = alternate(
                lambda path=path: run(sys.executable, "-m", "hatmatrix", "fit", path),
                lambda path=path: run("Rscript", "-e", R_SCRIPT, path),
                7,
            )
        compared(f"`hatmatrix fit`, {rows:,} rows", *times, most=2)


def python():
    formula = "y ~ x1 + x2 + x3"
    for rows, most in ((6, 0.5), (100, 0.5), (1000, 2)):
        frame = pd.DataFrame(random_columns(rows, 3)).astype(float)
        times = alternate(
            lambda frame=frame: hatmatrix.fit(frame, formula).std_errors,
            lambda frame=frame: smf.ols(formula, frame).fit().bse,
            50,
        )
        compared(f"`hatmatrix.fit`, {rows:,} rows", *times, most=most)


def tutoring():
    problems = generate("mixed", random.randrange(10**6), 40)
    answers = [
        {key: pencil.typed(pencil.guess(m, random)) for key, m in pencil.solution(p).items()}
        for p in problems
    ]
    verify("H = H")
    for what, jobs in {
        "Marking nine wrong answers": [
            partial(mark, derive(p.document).fit, a) for p, a in zip(problems, answers, strict=True)
        ],
        "Judging a line": [partial(verify, line) for line in LINES],
        "Generating a problem": [partial(make_problem, p.kind, p.seed) for p in problems],
    }.items():
        bounded(f"{what}, the slowest of {len(jobs)}", max(map(milliseconds, jobs)), 50)


def memory():
    for rows, most in ((6, 250), (100_000, 500)):
        full, last = map(float, run(sys.executable, "memory.py", str(rows)).split())
        bounded(
            f"Memory after 10,000 edits, {rows:,} rows (after 2,000: {full:.0f} MB)",
            last,
            most,
            "MB",
        )
