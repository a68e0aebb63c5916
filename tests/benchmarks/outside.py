"""Timings of whole processes and of the Python interface."""

import gc
import random
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pandas as pd
import statsmodels.formula.api as smf
from baselines import R_SCRIPT
from measuring import alternate, bounded, compared, csv_file, milliseconds, random_columns, row
from practice import pencil

import hatmatrix
from hatmatrix.language import verify
from hatmatrix.practice import Exercise, generate, make_problem, mark_exercise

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


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True, cwd=HERE).stdout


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
    mark_exercise(Exercise.of(problems[0].document), answers[0])
    gc.freeze()
    for what, jobs in {
        "Marking nine wrong answers": [
            partial(mark_exercise, Exercise.of(p.document), a)
            for p, a in zip(problems, answers, strict=True)
        ],
        "Judging a line": [partial(verify, line) for line in LINES],
        "Generating a problem": [partial(make_problem, p.kind, p.seed) for p in problems],
    }.items():
        bounded(f"{what}, the slowest of {len(jobs)}", max(map(milliseconds, jobs)), 50)
